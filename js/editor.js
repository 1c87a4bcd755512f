// The textarea's line numbers and marks. Only the lines in view are drawn, so a large file costs no more.
import { $, stamp } from "./dom.js";

const SEVERITIES = ["error", "warning", "note"];
const LONGEST_UNDERLINED_LINE = 5000;

export const textarea = $("#config");
const backdrop = $("#backdrop");
let lineCount = 1;
let marks = new Map();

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

function drawLine(number) {
  const mark = marks.get(number);
  if (!mark) return stamp("line", { number: String(number) });
  return stamp("line", { number: String(number), before: mark.before, span: mark.span }, { mark: mark.severity });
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

/** Marks each line with its most severe finding. */
export function mark(findings) {
  const text = textarea.value;
  // Blanks of the same width place the underline without putting a second copy of the text in the page.
  const blanks = (start, end) => text.slice(start, end).replace(/[ -~]/g, " ");
  marks = new Map();
  for (const severity of SEVERITIES) {
    for (const { line, column, start, end } of findings.filter((finding) => finding.severity === severity)) {
      if (marks.has(line)) continue;
      const near = column < LONGEST_UNDERLINED_LINE;
      const before = near ? blanks(start && text.lastIndexOf("\n", start - 1) + 1, start) : "";
      const span = near ? blanks(start, Math.min(end, start + LONGEST_UNDERLINED_LINE)).split("\n")[0] || " " : "";
      marks.set(line, { severity, before, span });
    }
  }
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
