// The page follows the address, and the address follows the page. Only names from the page's own lists go into it,
// and the snippet that it came with.
import { $$ } from "./dom.js";
import { pageData, isLanguage } from "./i18n.js";
import { follow, state } from "./state.js";
import { watch } from "./watch.js";

function browserSystem() {
  if (/Android|iPhone|iPad/.test(navigator.userAgent)) return "";
  return { Windows: "windows", Mac: "macos", Linux: "linux" }[/Windows|Mac|Linux/.exec(navigator.userAgent)] ?? "";
}

const PARTS = {
  task: { usual: "check", allows: (task) => $$("[data-go]").some(({ dataset }) => dataset.go === task) },
  client: { usual: "", allows: (client) => pageData().clients.some(({ id }) => id === client) },
  os: { usual: browserSystem(), allows: (os) => $$("#os option").some(({ value }) => value === os) },
  lang: { usual: navigator.languages.map((tag) => tag.split("-")[0]).find(isLanguage) ?? "en", allows: isLanguage },
  rule: { usual: "", allows: (rule) => pageData().rules.includes(rule) },
};
const NAMES = Object.keys(PARTS);
const byName = (valueOf) => Object.fromEntries(NAMES.map((name) => [name, valueOf(name)]));
const fragment = () => new URLSearchParams(location.hash.slice(1));
const usual = (name, add) => (name === "task" && add ? "add" : PARTS[name].usual);

/** The part that made the newest entry of the history. Going through a menu makes one entry, not one for each option. */
let lastWritten = null;

function read() {
  const given = fragment();
  // Python decodes it, so it is taken as it stands.
  const add = /[#&]add=([^&]*)/.exec(location.hash)?.[1] ?? "";
  return { ...byName((name) => (PARTS[name].allows(given.get(name)) ? given.get(name) : usual(name, add))), add };
}

function write(now) {
  const [old, given] = [read(), fragment()];
  const changed = Object.keys(now)
    .filter((name) => now[name] !== old[name])
    .join();
  if (!changed) return;
  const isSaid = (name) => now[name] !== usual(name, now.add) || (now[name] && given.get(name) === now[name]);
  const parts = [...NAMES.filter(isSaid), ...(now.add ? ["add"] : [])].map((name) => `${name}=${now[name]}`).join("&");
  // Back closes a rule's dialog, and never opens one that was closed.
  const isNewEntry = changed === "rule" ? Boolean(now.rule) : changed !== lastWritten || changed === "task";
  history[isNewEntry ? "pushState" : "replaceState"](null, "", parts ? `#${parts}` : location.href.split("#")[0]);
  lastWritten = changed;
}

export function followAddress() {
  lastWritten = null;
  follow(read());
}

watch(() => ({ ...byName((name) => state[name]), add: state.arriving || state.snippet.link }), write);
addEventListener("hashchange", followAddress);
