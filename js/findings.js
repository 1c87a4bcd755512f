// A report's findings. Those that say the same thing share a card, which lists their places.
import { editors } from "./boxes.js";
import { makeChangeOrComplain } from "./change.js";
import { $, element, fill, list, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";
import { report } from "./queries.js";
import { lineName, severityName } from "./records.js";
import { update } from "./state.js";

const PLACES_AT_ONCE = 12;

// While the text is being checked again, the places on show are out of date.
const select = (place) => report.fresh && editors.config.select(place);
export const fix = (options) => report.fresh && makeChangeOrComplain({ ...report.request, op: "fix", ...options });

function drawPlace(template, { rule, severity, server, line, column, fix: only, choices, placing }) {
  const place = _("Line {line}, column {column}", { line: String(line), column: String(column) });
  // Under a row, the server is named already.
  const item = stamp(template, { place, server: !placing.row && server }, { rule, severity });
  // The whole card is a target for the mouse; its "Line" button serves the keyboard.
  item.onclick = (event) => {
    const selectingWords = !getSelection().isCollapsed && item.contains(getSelection().anchorNode);
    event.stopPropagation();
    if (event.target.matches(".place") || !(event.target.closest("button") || selectingWords))
      select({ line, ...placing });
  };
  list($(".repairs", item), [...(only ? [only] : choices).entries()], ([index, { title, safe }]) => {
    const repair = stamp("repair", { title, caution: safe ? "" : _("needs review") });
    const name = placing.repairs[index];
    const review = () => report.fresh && update({ dialog: "fix", repair: name });
    return Object.assign(repair, { onclick: safe ? () => fix({ repair: name }) : review });
  });
  return item;
}

function drawCard([first, ...others]) {
  const { rule, severity, message, help, related, placing } = first;
  const card = fill(drawPlace("finding", first), { severity: severityName(severity), message, help, rule });
  $("[data-slot=rule]", card).onclick = () => update({ rule });
  const [before, at, after] = placing.excerpt ?? [];
  show($(".excerpt", card), at).append(...(at ? [before, element("mark", at), after] : []));
  list($(".related", card), [...related.entries()], ([index, { line, message }]) => {
    const row = stamp("related", { place: lineName(line), message });
    $("button", row).onclick = () => select({ line, ...placing.related[index] });
    return row;
  });
  list($(".elsewhere", card), others, (other) => drawPlace("elsewhere", other), PLACES_AT_ONCE);
  return card;
}

/** The cards of each row, errors first, by the row's id. Those about the whole file are under null. */
export function cardsByRow({ findings, placings, cards }) {
  const all = cards.map((indexes) => indexes.map((index) => ({ ...findings[index], placing: placings[index] })));
  all.sort(([a], [b]) => (b.severity === "error") - (a.severity === "error"));
  const rows = new Map();
  for (const card of all) {
    const { row, is_folded } = card[0].placing;
    if (!rows.has(row)) rows.set(row, { inView: [], folded: [] });
    rows.get(row)[is_folded ? "folded" : "inView"].push(card);
  }
  return rows;
}

/** Draws some cards in the list `container`, and the others in `fold`. */
export function drawFindings({ inView = [], folded = [] } = {}, container, fold) {
  list(container, inView, drawCard);
  list($("ul", fold), folded, drawCard);
  show(fill(fold, { count: String(folded.length) }), folded.length);
}
