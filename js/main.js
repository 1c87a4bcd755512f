// Wires the text, the menus and the checker together.
import { Checker } from "./checker.js";
import { problemWith, showDialog } from "./dialogs.js";
import { $, $$, copy, download, fill } from "./dom.js";
import { mark, recount, select } from "./editor.js";
import { _, lang } from "./i18n.js";
import { drawChange, drawEverywhere, drawReport } from "./report.js";
import { offerFiles, request, watchSettings } from "./settings.js";
import { setText, source, watchSource } from "./source.js";

const TYPING_PAUSE_MS = matchMedia("(pointer: coarse)").matches ? 500 : 200;

const results = $("#results");
const checker = new Checker(showState);
// Trying every client is slow on a large file. In a worker of its own it can never hold up a verdict.
const surveyor = new Checker();

let pause;
/** The request whose report is on show, or null while that is out of date. */
let shown = null;
/** The request and answer of each fix applied since the last edit, oldest first. */
let fixes = [];

function showState(state, detail) {
  for (const line of $$("#state [data-state]")) line.hidden = !line.dataset.state.split(" ").includes(state);
  fill($("#state"), { detail });
  document.body.dataset.checker = state;
}

function check(delay = 0) {
  clearTimeout(pause);
  checker.cancel("check");
  surveyor.cancel("everywhere");
  shown = null;
  offerFiles();
  const blank = !/\S/.test(source.text);
  fill(results, { failure: "" }).ariaBusy = String(!blank);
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
  fill(results, { failure: problemWith(report) }).ariaBusy = "false";
  $("#report").hidden = Boolean(problemWith(report));
  if (problemWith(report)) return;
  shown = asked;
  drawReport(report, actions);
  mark(report.findings);
  results.dataset.verdict = report.valid ? "valid" : "invalid";
  survey();
}

async function survey() {
  drawEverywhere([], actions);
  if (!shown || !$("#everywhere").open) return;
  fill($("#everywhere"), { progress: _("Trying each app…") });
  const answer = await surveyor.ask({ ...shown, op: "everywhere" });
  if (!answer) return;
  fill($("#everywhere"), { progress: problemWith(answer) });
  drawEverywhere(answer.clients ?? [], actions);
}

async function fix(options) {
  if (!shown) return;
  const before = shown;
  const asked = { ...before, op: "fix", ...options };
  results.ariaBusy = "true";
  const answer = await checker.ask(asked);
  if (!answer || shown !== before) return;
  fill(results, { failure: problemWith(answer) }).ariaBusy = "false";
  if (problemWith(answer)) return;
  fixes.push({ asked, answer });
  $("#change .download").onclick = () => download(source.text, answer.filename);
  showFix(answer.text);
}

function showFix(text) {
  setText(text);
  recount();
  check();
  $("#change").hidden = $("#last-fix").hidden = $("#undo").hidden = fixes.length === 0;
  describeLastFix();
  (fixes.length ? $("#change") : results).focus();
}

async function describeLastFix(last = fixes.at(-1)) {
  if (!last) return;
  if (last.asked.lang !== lang) {
    const asked = { ...last.asked, lang };
    const answer = await checker.ask(asked);
    if (answer && !problemWith(answer)) Object.assign(last, { asked, answer });
  }
  if (last === fixes.at(-1)) drawChange(last.answer);
}

const actions = {
  fix,
  select: (place) => shown && select(place),
  explain: (rule) => showDialog(checker, { op: "explain", lang, rule }),
  choose(client) {
    $("#client").value = client;
    check();
    results.focus();
  },
  convert(to) {
    $("#target").value = to;
    showDialog(checker, { ...request("convert"), to });
  },
};

$("#retry").onclick = () => (checker.warmUp(), check());
$("#everywhere").ontoggle = survey;
$("#fix-all").onclick = () => fix({ unsafe: false });
$("#fix-unsafe").onclick = () => fix({ unsafe: true });
$("#undo").onclick = () => showFix(fixes.pop().asked.text);
$("#change .copy").onclick = () => copy(source.text, $("#change .copied"));
$("#redact").onclick = () => showDialog(checker, request("redact"));
$("#bug-report").onclick = () => showDialog(checker, request("bug_report"));
$("#convert").onclick = $("#target").onchange = () => actions.convert($("#target").value);
$("#self-download").hidden = location.protocol === "file:";

checker.warmUp();
watchSource(({ replaced, typed }) => {
  // Undoing a fix now would lose this edit too.
  fixes = [];
  $("#last-fix").hidden = $("#undo").hidden = true;
  if (replaced) $("#change").hidden = true;
  recount();
  check(typed && !replaced ? TYPING_PAUSE_MS : 0);
});
watchSettings(() => (check(), describeLastFix()), actions.explain);
recount();
