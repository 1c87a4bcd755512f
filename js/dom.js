// Filling templates. Text only ever goes in through textContent, so nothing from a config becomes markup.
import { _ } from "./i18n.js";

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Puts each value in the element with that `data-slot`, and hides the element when there is none. */
export function fill(root, values) {
  for (const [name, value] of Object.entries(values)) {
    const slot = $(`[data-slot="${name}"]`, root);
    slot.textContent = value ?? "";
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

export const button = (label, onclick) => element("button", label, { type: "button", onclick });

/** Draws `items` in `container`, `batch` at a time, with a button for the rest. */
export function list(container, items, draw, batch = 200) {
  container.replaceChildren();
  container.hidden = items.length === 0;
  const drawFrom = (start) => {
    const end = start + batch;
    container.append(...items.slice(start, end).map(draw));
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

export const sentences = (container, items) => list(container, items, (text) => element("li", text));

export async function copy(text, status) {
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
  setTimeout(() => copied && status.replaceChildren(), 3000);
}

export function download(text, filename) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", "", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
