// A textarea's line numbers and marks. Only the lines in view are drawn, so a large file costs no more.
import { $, $$, stamp } from "./dom.js";

const MILDEST_FIRST = ["added", "warning", "error"];
const LAST_UNDERLINED_COLUMN = 2000;

export class Editor {
  #frame;
  #backdrop;
  #text = "";
  #lineCount = 1;
  #marks = [];

  constructor(textarea) {
    this.textarea = textarea;
    this.#frame = textarea.parentElement;
    this.#backdrop = $(".backdrop", this.#frame);
    textarea.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(textarea);
  }

  /** Call when the text has changed: the old marks no longer fit it. */
  recount() {
    const text = (this.#text = this.textarea.value);
    this.#lineCount = 1;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#lineCount++;
    this.#frame.style.setProperty("--digits", Math.max(2, String(this.#lineCount).length));
    this.mark([]);
  }

  /** A line takes the sign of its gravest mark. Those with a `column` are underlined from `start` to `end`. */
  mark(marks) {
    this.#marks = MILDEST_FIRST.flatMap((wanted) => marks.filter(({ kind }) => kind === wanted));
    this.#draw();
  }

  scrollTo(line) {
    this.textarea.scrollTop = (line - 0.5) * this.#metrics().height - this.textarea.clientHeight / 2;
  }

  select({ line, start, end }) {
    const { textarea } = this;
    // Browsers scroll sideways to a caret when the field takes focus, but not to a selection made afterwards.
    textarea.blur();
    textarea.setSelectionRange(start, start);
    textarea.focus();
    textarea.setSelectionRange(start, end);
    this.scrollTo(line);
    textarea.scrollIntoView({ block: "nearest" });
  }

  goTo(line) {
    const start = this.#text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    this.select({ line, start, end: start });
  }

  #metrics() {
    const { scrollHeight, clientHeight } = this.textarea;
    const style = getComputedStyle(this.textarea);
    const padding = parseFloat(style.paddingTop);
    // Browsers round a zoomed line height. Measuring it keeps the error from adding up over many lines.
    const overflows = scrollHeight > clientHeight && this.#text;
    return {
      padding,
      height: overflows ? (scrollHeight - 2 * padding) / this.#lineCount : parseFloat(style.lineHeight),
    };
  }

  #drawUnderline({ kind, column, start, end }) {
    // Blanks of the same width place the underline without putting a second copy of the text in the page.
    const blanks = (from, to) => this.#text.slice(from, to).replace(/[ -~]/g, " ");
    const before = blanks(start && this.#text.lastIndexOf("\n", start - 1) + 1, start);
    const span = blanks(start, Math.min(end, start + LAST_UNDERLINED_COLUMN - column)).split("\n")[0] || " ";
    return stamp("underline", { before, span }, { mark: kind });
  }

  #drawLine(number) {
    const here = this.#marks.filter(({ line }) => line === number);
    const line = stamp("line", { number: String(number) }, here.length ? { mark: here.at(-1).kind } : {});
    const underlined = here.filter(({ column }) => column < LAST_UNDERLINED_COLUMN);
    $(".window", line).append(...underlined.map((mark) => this.#drawUnderline(mark)));
    line.classList.toggle("beyond", here.at(-1)?.column >= LAST_UNDERLINED_COLUMN);
    return line;
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth, offsetWidth } = this.textarea;
    if (!clientHeight) return;
    const { padding, height } = this.#metrics();
    const first = Math.max(0, Math.floor((scrollTop - padding) / height));
    const length = Math.min(this.#lineCount - first, Math.ceil(clientHeight / height) + 1);
    const scrollbar = offsetWidth - clientWidth;
    const sizes = { top: padding + first * height - scrollTop, left: -scrollLeft, height, scrollbar };
    for (const [name, pixels] of Object.entries(sizes)) this.#backdrop.style.setProperty(`--${name}`, `${pixels}px`);
    this.#backdrop.replaceChildren(...Array.from({ length }, (_, index) => this.#drawLine(first + index + 1)));

    const edge = this.#backdrop.getBoundingClientRect().right - scrollbar;
    const underlines = $$(":is([data-mark=error], [data-mark=warning]) > .underline", this.#backdrop);
    const unseen = underlines.filter((underline) => underline.getBoundingClientRect().left > edge - 8);
    for (const underline of unseen) underline.closest(".line").classList.add("beyond");
  }
}
