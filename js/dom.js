// Filling templates. Text only ever goes in through textContent, so nothing from a config becomes markup.
import { _ } from "./i18n.js";

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Puts each value in the element with that `data-slot`, and hides the element when there is none. */
export function fill(root, values) {
  for (const [name, value] of Object.entries(values)) {
    const slot = $(`[data-slot="${name}"]`, root);
    slot.textContent = value || "";
    slot.hidden = !value;
  }
  return root;
}

export function stamp(template, values = {}, dataset = {}) {
  const element = $(`#${template}-template`).content.firstElementChild.cloneNode(true);
  Object.assign(element.dataset, dataset);
  return fill(element, values);
}

export function element(tag, textContent, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}

export const button = (label, onclick, className = "") =>
  element("button", label, { type: "button", onclick, className });

/** Shows the element if `isShown` is truthy, and returns it. */
export const show = (target, isShown) => Object.assign(target, { hidden: !isShown });

/** Sets a field's value, unless it has it: that would move the caret. */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

/** Calls `action` when Enter is pressed in a text field inside `area`. */
export function onEnter(area, action) {
  area.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target.matches("input")) action();
  });
}

/** Draws `items` in `container`, `batch` at a time, with a button for the rest. */
export function list(container, items, draw, batch = 200) {
  container.replaceChildren();
  container.hidden = items.length === 0;
  const drawFrom = (start) => {
    const end = start + batch;
    container.append(...items.slice(start, end).map((item) => draw(item)));
    if (end >= items.length) return;
    const more = element(container.matches("ul, ol") ? "li" : "span", "", { className: "more" });
    const showMore = () => {
      drawFrom(end);
      Object.assign(more.nextElementSibling ?? container, { tabIndex: -1 }).focus({ preventScroll: true });
      more.remove();
    };
    more.append(button(_("Show more ({count} left)", { count: items.length - end }), showMore));
    container.append(more);
  };
  drawFrom(0);
}

/** Puts these in `container`, but for the falsy ones, and hides it if that leaves none. */
export const put = (container, ...parts) => list(container, parts.filter(Boolean), (part) => part);

export const sentences = (container, items) => list(container, items, (text) => element("li", text));

export const announce = (...texts) => $("#announcer").replaceChildren(...texts.map((text) => element("p", text)));

/** Says in `status` that it was copied, and after a while puts `usual` back there. */
export async function copy(text, status, usual = "") {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served over plain HTTP has no Clipboard API.
    document.oncopy = (event) => (event.clipboardData.setData("text/plain", text), false);
    copied = document.execCommand("copy");
    document.oncopy = null;
  }
  status.textContent = copied ? _("Copied.") : _("The browser refused to copy. Select the text and copy it yourself.");
  if (copied) setTimeout(() => status.replaceChildren(usual), 3000);
}

/** Scrolls only if the top of the results is out of view. */
export function revealResults() {
  const { top } = $("#output").getBoundingClientRect();
  if (top >= 0 && top < innerHeight - 200) return;
  const isBesideEditor = $("#output").offsetTop === $("#workspace").offsetTop;
  (isBesideEditor ? document.body : $("#output")).scrollIntoView();
}

/** For a button that its own click removes. */
export function goToResults() {
  $("#results").focus({ preventScroll: true });
  revealResults();
}

export function download(content, filename) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", "", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
