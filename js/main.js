// Wires the menus, the text and the checker together.
import { Checker } from "./checker.js";
import { problemWith, showDialog } from "./dialogs.js";
import { $, $$, copy, fill } from "./dom.js";
import { mark, recount, select, textarea } from "./editor.js";
import { _, catalog, isLanguage, lang, setLanguage } from "./i18n.js";
import { drawChange, drawEverywhere, drawReport } from "./report.js";
import { openedName, save, watchSource } from "./source.js";

const TYPING_PAUSE_MS = matchMedia("(pointer: coarse)").matches ? 500 : 200;

const results = $("#results");
const checker = new Checker(showState);
// Trying every client is slow on a large file. In a worker of its own it can never hold up a verdict.
const surveyor = new Checker();

let pause;
/** The request and answer on show, or null while they are out of date. */
let shown = null;
/** The fixes applied since the last edit, oldest first. */
let fixes = [];

const filesOf = (client) => catalog().clients.find(({ id }) => id === client)?.files ?? [];

function showState(state, detail) {
  for (const line of $$("#state [data-state]")) line.hidden = !line.dataset.state.split(" ").includes(state);
  fill($("#state"), { detail });
  document.body.dataset.checker = state;
}

function request(op) {
  const [client, os, place] = ["#client", "#os", "#place"].map((menu) => $(menu).value || null);
  return { op, lang, text: textarea.value, client, os, filename: openedName() ?? place };
}

function check({ delay = 0 } = {}) {
  clearTimeout(pause);
  checker.cancel("check");
  surveyor.cancel("everywhere");
  shown = null;
  const blank = !/\S/.test(textarea.value);
  fill(results, { failure: "" });
  results.ariaBusy = String(!blank);
  if (blank) {
    results.dataset.verdict = "empty";
    $("#report").hidden = true;
    $("#announcer").replaceChildren();
  } else {
    delete results.dataset.verdict;
    pause = setTimeout(showVerdict, delay);
  }
}

async function showVerdict() {
  const asked = request("check");
  const report = await checker.ask(asked);
  if (!report) return;
  results.ariaBusy = "false";
  fill(results, { failure: problemWith(report) });
  $("#report").hidden = Boolean(problemWith(report));
  if (problemWith(report)) return;
  shown = { asked, report };
  drawReport(report, actions);
  mark(report.findings);
  results.dataset.verdict = report.valid ? "valid" : "invalid";
  survey();
}

async function survey() {
  drawEverywhere([], actions);
  if (!shown || !$("#everywhere").open) return;
  fill($("#everywhere"), { progress: _("Trying each app…") });
  const answer = await surveyor.ask({ ...shown.asked, op: "everywhere" });
  if (!answer) return;
  fill($("#everywhere"), { progress: problemWith(answer) });
  drawEverywhere(answer.clients ?? [], actions);
}

async function fix(options) {
  if (!shown) return;
  const before = shown;
  const asked = { ...before.asked, op: "fix", ...options };
  const answer = await checker.ask(asked);
  if (!answer || shown !== before) return;
  if (problemWith(answer)) return fill(results, { failure: problemWith(answer) });
  fixes.push({ asked, answer });
  const filename = asked.filename ?? filesOf(before.report.client)[0].filename;
  $("#change .download").onclick = () => save(filename);
  showFix(answer.text);
}

function showFix(text) {
  const { scrollTop } = textarea;
  Object.assign(textarea, { value: text, scrollTop });
  recount();
  check();
  $("#change").hidden = $("#last-fix").hidden = $("#undo").hidden = fixes.length === 0;
  if (fixes.length) drawChange(fixes.at(-1).answer);
  (fixes.length ? $("#change") : results).focus();
}

async function retranslateFix(last = fixes.at(-1)) {
  last.answer = (await checker.ask({ ...last.asked, lang })) ?? last.answer;
  if (last === fixes.at(-1) && !problemWith(last.answer)) drawChange(last.answer);
}

function setOptions(menu, options) {
  const { value } = menu;
  menu.replaceChildren(...$$("[data-fixed]", menu), ...options.map(([label, id]) => new Option(label, id)));
  choose(menu, value);
}

function choose(menu, value) {
  if ([...menu.options].some((option) => option.value === value)) menu.value = value;
}

function offerFiles() {
  const files = filesOf($("#client").value);
  const offered = files.length > 1 && !openedName();
  setOptions($("#place"), offered ? files.map(({ label, filename }) => [label, filename]) : []);
  $("#place").parentElement.hidden = !offered;
}

function useLanguage(code) {
  setLanguage(code);
  for (const button of $$("#language button")) button.ariaPressed = String(button.lang === code);
  const clients = catalog().clients.map(({ name, id }) => [name, id]);
  for (const menu of [$("#client"), $("#target")]) setOptions(menu, clients);
  if (fixes.length) retranslateFix();
}

function settingsChanged() {
  offerFiles();
  check();
}

function followFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (isLanguage(fragment.get("lang"))) useLanguage(fragment.get("lang"));
  for (const name of ["client", "os"]) choose($(`#${name}`), fragment.get(name));
  settingsChanged();
  if (fragment.get("rule")) actions.explain(fragment.get("rule"));
}

function browserSystem() {
  if (/Android|iPhone|iPad/.test(navigator.userAgent)) return "";
  return { Windows: "windows", Mac: "macos", Linux: "linux" }[/Windows|Mac|Linux/.exec(navigator.userAgent)];
}

const actions = {
  fix,
  select: (place) => shown && select(place),
  explain: (rule) => showDialog(checker, { op: "explain", lang, rule }),
  choose(client) {
    $("#client").value = client;
    settingsChanged();
    results.focus();
  },
  convert(to) {
    $("#target").value = to;
    showDialog(checker, { ...request("convert"), to });
  },
};

watchSource(({ replaced, typed }) => {
  // Undoing a fix now would lose this edit too.
  fixes = [];
  $("#last-fix").hidden = $("#undo").hidden = true;
  if (replaced) $("#change").hidden = true;
  recount();
  offerFiles();
  check({ delay: typed && !replaced ? TYPING_PAUSE_MS : 0 });
});

for (const menu of $$("#settings select")) menu.onchange = settingsChanged;
for (const button of $$("#language button")) button.onclick = () => (useLanguage(button.lang), settingsChanged());
$("#retry").onclick = () => (checker.warmUp(), check());
$("#everywhere").ontoggle = survey;
$("#fix-all").onclick = () => fix({ unsafe: false });
$("#fix-unsafe").onclick = () => fix({ unsafe: true });
$("#undo").onclick = () => showFix(fixes.pop().asked.text);
$("#change .copy").onclick = () => copy(textarea.value, $("#change .copied"));
$("#redact").onclick = () => showDialog(checker, request("redact"));
$("#bug-report").onclick = () => showDialog(checker, request("bug_report"));
$("#convert").onclick = $("#target").onchange = () => actions.convert($("#target").value);
$("#self-download").hidden = location.protocol === "file:";
addEventListener("hashchange", followFragment);

checker.warmUp();
useLanguage(navigator.languages.map((tag) => tag.split("-")[0]).find(isLanguage) ?? "en");
choose($("#os"), browserSystem());
followFragment();
recount();
