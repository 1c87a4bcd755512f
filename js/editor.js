// The textarea's line numbers and marks. Only the lines in view are drawn, so a large file costs no more.
import { $, stamp } from "./dom.js";

const MILDEST_FIRST = ["note", "warning", "error"];
const LAST_UNDERLINED_COLUMN = 2000;

export const textarea = $("#config");
const backdrop = $("#backdrop");
let lineCount = 1;
let marked = [];
let markedText = "";

function metrics() {
  const style = getComputedStyle(textarea);
  const padding = parseFloat(style.paddingTop);
  // Browsers round a zoomed line height. Measuring it keeps the error from adding up over many lines.
  const overflows = textarea.scrollHeight > textarea.clientHeight;
  return {
    padding,
    height: overflows ? (textarea.scrollHeight - 2 * padding) / lineCount : parseFloat(style.lineHeight),
  };
}

function drawUnderline({ severity, column, start, end }) {
  // Blanks of the same width place the underline without putting a second copy of the text in the page.
  const blanks = (from, to) => markedText.slice(from, to).replace(/[ -~]/g, " ");
  const before = blanks(start && markedText.lastIndexOf("\n", start - 1) + 1, start);
  const span = blanks(start, Math.min(end, start + LAST_UNDERLINED_COLUMN - column)).split("\n")[0] || " ";
  return stamp("underline", { before, span }, { mark: severity });
}

function drawLine(number) {
  const here = marked.filter(({ line }) => line === number);
  const line = stamp("line", { number: String(number) }, here.length ? { mark: here.at(-1).severity } : {});
  $(".window", line).append(...here.filter(({ column }) => column < LAST_UNDERLINED_COLUMN).map(drawUnderline));
  return line;
}

function draw() {
  const { padding, height } = metrics();
  const first = Math.max(0, Math.floor((textarea.scrollTop - padding) / height));
  const length = Math.min(lineCount - first, Math.ceil(textarea.clientHeight / height) + 1);
  backdrop.style.setProperty("--top", `${padding + first * height - textarea.scrollTop}px`);
  backdrop.style.setProperty("--left", `${-textarea.scrollLeft}px`);
  backdrop.style.setProperty("--height", `${height}px`);
  backdrop.replaceChildren(...Array.from({ length }, (_, index) => drawLine(first + index + 1)));
}

/** Call when the text has changed: the old marks no longer fit it. */
export function recount() {
  const text = textarea.value;
  lineCount = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineCount++;
  $("#editor").style.setProperty("--digits", Math.max(2, String(lineCount).length));
  mark([]);
}

/** Underlines each finding, and gives its line the sign of the gravest. */
export function mark(findings) {
  markedText = textarea.value;
  marked = MILDEST_FIRST.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
  draw();
}

export function select({ line, start, end }) {
  // Browsers scroll sideways to a caret when the field takes focus, but not to a selection made afterwards.
  textarea.blur();
  textarea.setSelectionRange(start, start);
  textarea.focus();
  textarea.setSelectionRange(start, end);
  textarea.scrollTop = (line - 0.5) * metrics().height - textarea.clientHeight / 2;
  textarea.scrollIntoView({ block: "nearest" });
}

textarea.addEventListener("scroll", draw);
new ResizeObserver(draw).observe(textarea);
