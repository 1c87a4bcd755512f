// The task of checking: the verdict, and all that lies beneath it.
import { editors } from "./boxes.js";
import { hasToDo, standing } from "./change.js";
import { $, $$, announce, button, fill, goToResults, list, put, sentences, show, stamp } from "./dom.js";
import { cardsByRow, drawFindings, fix } from "./findings.js";
import { _ } from "./i18n.js";
import { ask, isRefused, problemWith, report, survey } from "./queries.js";
import { drawSteps, lineName } from "./records.js";
import { drawServers, failedTests, testedAnswer } from "./servers.js";
import { clientNamed } from "./settings.js";
import { isBlank, move, replace, state, update } from "./state.js";
import { refresh, watch } from "./watch.js";
import { appButtons, filePanel } from "./whereabouts.js";

const mainApps = survey(() => state.task === "check" && report.fresh.summary.outcome === "depends", {
  only_main: true,
});
const allApps = survey(() => state.task === "check" && $("#everywhere").open);

const isEmptyFile = () => isBlank("config") && Boolean(state.config.filename) && !isRefused();

function choose(client) {
  update({ client });
  goToResults();
}

const offerApp = (className) => (app) => button(_("Check for {name}", app), () => choose(app.id), className);

async function separate() {
  const before = state.config;
  const parts = await ask({ ...report.request, op: "separate" });
  if (!parts || problemWith(parts) || state.config !== before) return;
  replace("config", parts.config, { filename: before.filename });
  replace("snippet", parts.snippet);
  update({ task: "add" });
}

const toAdding = () => move("config", "snippet", "add");
const leads = () => ({
  log: { label: _("Explain this error"), go: () => move("config", "log", "diagnose"), isFirst: true },
  snippet: { label: _("Add it to my file"), go: toAdding, isFirst: true },
  entry: {
    label: _("Add it to my file"),
    hint: _("If this comes from a server's instructions, have it added to your own file."),
    go: toAdding,
  },
  beside: {
    label: _("Add that server properly"),
    instead: _("A server's snippet seems to have been pasted beside your config."),
    go: separate,
    isFirst: true,
  },
});

/** Such a text is not wrong, and has no findings to show. */
const isInWrongBox = ({ kind }) => kind === "log" || kind === "launch";

function drawQuestions(checked) {
  const { valid, summary, questions } = checked;
  list($("#questions"), isInWrongBox(checked) ? [] : Object.entries(questions), ([name, question]) => {
    const ofStructure = !valid ? "fails" : summary.outcome === "ok" ? "ok" : "passed";
    const usual = { ...question, tone: name === "structure" ? ofStructure : question.count ? "attention" : "open" };
    const { answer, message, tone } = (name === "connection" && testedAnswer(checked)) || usual;
    const words = { title: _("{question}:", { question: question.title }), answer: `${answer}.`, message };
    return stamp("question", words, { question: name, tone });
  });
}

/** The outcome, given what the page knows and the check does not: a test that failed, or a change that is unfinished. */
export function outcomeOf(checked) {
  const outcome = standing(checked);
  return failedTests(checked).length && outcome !== "fails" ? "attention" : outcome;
}

function nextStep(checked) {
  const { outcome, next_step } = checked.summary;
  const names = failedTests(checked).join(", ");
  if (outcome === "fails" || outcome === "attention") return next_step;
  if (names) return _("But your test did not connect to: {names}. Open its row to see why.", { names });
  return hasToDo() ? `${_("First do what is listed under “Left for you to do”.")} ${next_step}` : next_step;
}

function drawVerdict(answer) {
  const { summary, is_alarming, fixable, owners, is_overruled, client_name } = answer;
  const [isAstray, outcome] = [isInWrongBox(answer), outcomeOf(answer)];
  const lead = leads()[answer.lead];
  const verdict = fill($("#verdict"), {
    sentence: summary.message,
    next: lead?.instead ?? (!isAstray && nextStep(answer)),
    lead: lead?.hint,
  });
  // A file can load well and still give a server the whole disk. That is no moment for green.
  verdict.dataset.tone = isAstray ? "note" : outcome === "ok" && is_alarming ? "passed" : outcome;
  show($("#particulars"), !isAstray);

  const doubt = !is_overruled && _("It looks like another app's, but was checked for {name}.", { name: client_name });
  show(fill($("#owners"), { doubt }), owners.length);
  list($("#owners .row"), owners, offerApp("primary"));

  show($("#fix-all"), fixable.safe).classList.toggle("primary", !owners.length && !lead?.isFirst);
  show($("#fix-unsafe"), fixable.unsafe).textContent = _("Fix all, including what needs review ({count})", {
    count: fixable.unsafe,
  });
  const handOver = show($("#hand-over"), lead);
  handOver.textContent = lead?.label;
  handOver.className = lead?.isFirst ? "primary" : "";
  handOver.onclick = async () => report.fresh && (await lead.go(), goToResults());
}

function drawSnippet({ line, kind, client, valid }) {
  const form = { command: _("Command"), link: _("Install link") }[kind] ?? _("Config block");
  const words = {
    place: lineName(line),
    form,
    app: clientNamed(client).name,
    label: valid ? _("No error") : _("Error"),
  };
  const item = stamp("snippet", words, { tone: valid ? "passed" : "fails" });
  $("button", item).onclick = () => editors.config.goTo(line);
  return item;
}

function drawParticulars(answer) {
  const { kind, summary, detection, omitted_message, snippets, whereabouts, notices } = answer;
  const isConfig = kind === "config";
  fill($("#particulars"), { detection: detection.message, omitted: omitted_message });
  list($("#suggested"), summary.outcome === "depends" ? [] : detection.suggested, offerApp("small"));

  const cards = cardsByRow(answer);
  drawFindings(cards.get(null), $("#file-findings ul"), $("#file-notes"));
  show($("#file-findings"), cards.get(null)?.inView.length);
  drawServers(answer, cards);

  show(fill($("#snippets"), { count: String(snippets.length) }), snippets.length);
  list($("#snippets ul"), snippets, drawSnippet);

  show($("#convert"), kind !== "markdown");
  show($("#everywhere"), isConfig);
  show($("#next-steps"), isConfig);
  put($("#next-steps .finder"), whereabouts.app && filePanel(whereabouts));
  drawSteps($("#next-steps .steps"), whereabouts.logs);
  sentences($("#notices"), notices);
}

function drawClient({ id, name, status, outcome, label, reason }) {
  const item = stamp("client", { name, label, reason }, { client: id, status, tone: outcome });
  const [check, convert] = $$("button", item);
  check.onclick = () => choose(id);
  convert.onclick = () => update({ dialog: "convert", target: id });
  convert.ariaLabel = _("Convert to {name}", { name });
  return item;
}

watch(
  () => ({ answer: report.answer }),
  ({ answer }) => {
    show($("#report"), answer && answer.lead !== "path");
    if (!answer) return;
    drawParticulars(answer);
    const { summary, questions } = answer;
    if (state.task === "check")
      announce(summary.message, summary.next_step, `${questions.structure.title} ${questions.structure.answer}`);
  },
);

watch(
  () => ({ answer: report.answer, tests: state.tests, hasToDo: hasToDo(), task: state.task }),
  ({ answer }) => answer && (drawVerdict(answer), drawQuestions(answer)),
);

watch(
  () => ({ isBlank: isBlank("config"), isRefused: isRefused(), isEmptyFile: isEmptyFile() }),
  ({ isBlank, isRefused, isEmptyFile }) => {
    show($("#welcome"), isBlank && !isEmptyFile);
    show($("#empty-file"), isEmptyFile);
    show($("#refused"), isRefused && !isBlank);
  },
);

watch(
  () => ({ answer: report.answer, rows: mainApps.answer }),
  ({ answer, rows }) =>
    put($("#which-app"), ...(answer?.summary.outcome === "depends" ? appButtons(rows?.clients) : [])),
);

watch(
  () => ({ rows: allApps.fresh, isPending: allApps.isPending, problem: allApps.problem }),
  ({ rows, isPending, problem }) => {
    fill($("#everywhere"), { progress: isPending ? _("Trying each app…") : problem });
    list($("#everywhere ul"), rows?.clients ?? [], drawClient);
  },
);

// Adding sends the user here to repair their file first.
const isSnippetWaiting = () => state.waiting === state.snippet;
watch(
  () => ({ isReady: report.answer?.valid && report.answer.kind === "config" && isSnippetWaiting() }),
  ({ isReady }) => show($("#resume"), isReady),
);

$("#fix-all").onclick = () => fix({ unsafe: false });
$("#resume").onclick = () => (update({ task: "add" }), goToResults());
$("#refused button").onclick = () => (update({ opening: null }), goToResults());
$("#everywhere").ontoggle = refresh;
