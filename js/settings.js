// The menus and the language switch, and the parts of the address that preset them.
import { $, $$ } from "./dom.js";
import { catalog, isLanguage, lang, setLanguage } from "./i18n.js";
import { source } from "./source.js";

/** What every request about the config carries. */
export function request(op) {
  const [client, os, place] = ["#client", "#os", "#place"].map((menu) => $(menu).value || null);
  return { op, lang, text: source.text, client, os, filename: source.filename ?? place };
}

function choose(menu, value) {
  if ([...menu.options].some((option) => option.value === value)) menu.value = value;
}

function setOptions(menu, options) {
  const { value } = menu;
  menu.replaceChildren(...$$("[data-fixed]", menu), ...options);
  choose(menu, value);
}

/** Pasted text has no name, so where an app has several files the user can say which it is. */
export function offerFiles() {
  const files = catalog().clients.find(({ id }) => id === $("#client").value)?.files ?? [];
  const offered = files.length > 1 && !source.filename;
  setOptions($("#place"), offered ? files.map((name) => new Option(name)) : []);
  $("#place").parentElement.hidden = !offered;
}

function useLanguage(code) {
  setLanguage(code);
  for (const button of $$("#language button")) button.ariaPressed = String(button.lang === code);
  const options = () => catalog().clients.map(({ name, id }) => new Option(name, id));
  for (const menu of [$("#client"), $("#target")]) setOptions(menu, options());
}

function browserSystem() {
  if (/Android|iPhone|iPad/.test(navigator.userAgent)) return "";
  return { Windows: "windows", Mac: "macos", Linux: "linux" }[/Windows|Mac|Linux/.exec(navigator.userAgent)];
}

/** Starts from the browser's language and system, then the address. `changed()` is called at once, and on each change. */
export function watchSettings(changed, showRule) {
  const followFragment = () => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    if (isLanguage(fragment.get("lang"))) useLanguage(fragment.get("lang"));
    for (const name of ["client", "os"]) choose($(`#${name}`), fragment.get(name));
    changed();
    if (fragment.get("rule")) showRule(fragment.get("rule"));
  };
  for (const menu of $$("#settings select")) menu.onchange = () => changed();
  for (const button of $$("#language button")) button.onclick = () => (useLanguage(button.lang), changed());
  addEventListener("hashchange", followFragment);

  useLanguage(navigator.languages.map((tag) => tag.split("-")[0]).find(isLanguage) ?? "en");
  choose($("#os"), browserSystem());
  followFragment();
}
