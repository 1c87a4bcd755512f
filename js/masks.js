// A copy for sharing, with its masks marked. Each value can be revealed or masked.
import { $, $$, element, list } from "./dom.js";
import { _ } from "./i18n.js";
import { state, update } from "./state.js";

const PIECES_AT_ONCE = 2000;
const MOVES = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The pieces on show. A new answer changes them in place, so that the focus and the scrolling stay. */
let shown = [];

const isInPlace = ({ id, text }, index) => id === shown[index].id && (id !== null || text === shown[index].text);

function drawPiece({ text, masked, id }) {
  const piece = element(masked ? "mark" : "span", text);
  if (id === null) return piece;
  piece.dataset.id = id;
  piece.toggleAttribute("data-flipped", state.flipped.includes(id));
  const title = masked ? _("Reveal this value") : _("Mask this value");
  return Object.assign(piece, { role: "button", tabIndex: -1, title });
}

export function drawMasked(area, pieces, isAfterFlip) {
  const keepsItsShape = isAfterFlip && pieces.length === shown.length && pieces.every(isInPlace);
  if (!keepsItsShape) return list(area, (shown = pieces), drawPiece, PIECES_AT_ONCE);
  for (const [index, piece] of pieces.entries()) {
    if (piece.masked === shown[index].masked) continue;
    shown[index] = piece;
    const [old, drawn] = [$(`[data-id="${piece.id}"]`, area), drawPiece(piece)];
    const hadFocus = old === document.activeElement;
    old.replaceWith(drawn);
    if (hadFocus) drawn.focus();
  }
}

function flip({ dataset }) {
  if (!dataset.id) return;
  const id = Number(dataset.id);
  const others = state.flipped.filter((other) => other !== id);
  update({ flipped: others.length < state.flipped.length ? others : [...others, id] });
}

for (const area of $$(".shared pre")) {
  area.onclick = ({ target }) => flip(target);
  area.onkeydown = (event) => {
    const isPress = (event.key === "Enter" || event.key === " ") && event.target.dataset.id;
    if (!isPress && !MOVES[event.key]) return;
    event.preventDefault();
    if (isPress) return flip(event.target);
    const values = $$("[data-id]", area);
    values[values.indexOf(event.target) + MOVES[event.key]]?.focus();
  };
}
