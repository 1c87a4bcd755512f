// Changing the user's file, and showing the change with what is left to do. Every task shares these two cards.
import { editors } from "./boxes.js";
import { $, copy, download, fill, goToResults, list, sentences, show } from "./dom.js";
import { _ } from "./i18n.js";
import { checker, diagnosis, problemWith, report } from "./queries.js";
import { drawDeed, drawDiff } from "./records.js";
import { applyChange, hasLedToChange, state, undo, update } from "./state.js";
import { refresh, watch } from "./watch.js";
import { appsQuestion, filePanel, savingNotice, whereaboutsOf } from "./whereabouts.js";

const card = $("#change");

/** The change that is being made, and why the last one could not be. */
export const work = { isPending: false, problem: null, about: null };

/** Resolves to the reason, if it was refused. A change is dropped if a text has changed in the meantime. */
export async function makeChange(request) {
  const before = { ...state };
  work.isPending = true;
  refresh();
  const change = await checker.ask(request, work);
  if (!change) return;
  work.isPending = false;
  const isStale = ["config", "snippet", "log"].some((box) => state[box] !== before[box]);
  if (isStale || problemWith(change)) return (refresh(), problemWith(change));
  applyChange(request, change);
  goToResults();
}

/** For a change that has no field beside which to say why it was refused. */
export async function makeChangeOrComplain(request) {
  Object.assign(work, { problem: null, about: state.config });
  work.problem = await makeChange(request);
  refresh();
}

const worded = ({ request, answers }) => answers[state.lang] ?? answers[request.lang];
const lastChange = () => (state.config.how === "changed" ? worded(state.config.changes.at(-1)) : null);
const isNewFile = () => state.config.changes[0]?.request.text.trim() === "";
const isShown = () =>
  ({ check: state.config.changes.length > 0, add: hasLedToChange("snippet"), diagnose: hasLedToChange("log") })[
    state.task
  ];

/** A log may tell the app where the config does not. */
function whereabouts() {
  const own = report.answer?.whereabouts;
  return (!own?.app && whereaboutsOf(diagnosis.answer?.client)) || own;
}

// A change is worded when it is made, so another language needs it made again.
watch(
  () => ({ lang: state.lang, changes: state.config.changes }),
  async ({ lang, changes }) => {
    const wanted = (change) => change === changes.at(-1) || worded(change).follow_ups.length;
    for (const change of changes.filter((change) => !change.answers[lang] && wanted(change))) {
      const answer = await checker.ask({ ...change.request, lang }, card);
      if (!answer || problemWith(answer)) return;
      change.answers[lang] = answer;
      refresh();
    }
  },
);

watch(
  () => ({ task: state.task, isShown: isShown(), ...state.config.changes.map(worded) }),
  ({ task, isShown }) => {
    const steps = isShown ? [...new Set(state.config.changes.flatMap((change) => worded(change).follow_ups))] : [];
    sentences($("#todo ul"), steps);
    for (const [part, isWanted] of [
      [$("#todo"), steps.length],
      [card, isShown],
    ]) {
      const place = isShown && $(`#results > [data-tasks=${task}] .place-for.${part.id}`);
      if (place && part.parentElement !== place) place.append(part);
      show(part, isWanted);
    }
  },
);

watch(
  () => ({ change: lastChange(), task: state.task, isReported: Boolean(report.answer) }),
  ({ change }) => {
    show($("#undo-change"), change);
    show($("#last-fix"), change);
    const { title, notice, deeds = [], diff = [] } = change ?? {};
    fill(card, { title, notice });
    list($("ul", card), deeds, (deed) => drawDeed(deed, false), 8);
    drawDiff($("#diff"), diff);
    const lineAbove = $("#diff :is(ins, del)")?.previousElementSibling?.offsetTop ?? 0;
    $("#diff").scrollTop = lineAbove < $("#diff").clientHeight / 3 ? 0 : lineAbove;
  },
);

watch(
  () => ({ found: whereabouts(), answer: report.answer, task: state.task, isNew: isNewFile() }),
  ({ found, answer, task, isNew }) => {
    const { outcome, message } = answer?.summary ?? {};
    const isConfig = answer?.kind === "config";
    show(fill($("#standing"), { sentence: message }), answer && task !== "check").dataset.tone = outcome;
    $(".copy", card).classList.toggle("primary", outcome !== "fails");
    show($(".download", card), found && (isConfig || state.config.filename));
    fill(card, { saving: savingNotice(found) });
    const how = isNew
      ? _("This is a new file. If there is one there already, do not replace it: undo, and paste that file here first.")
      : _("Keep a copy of the old file, then put this text in place of the text that you gave here.");
    const guide = found?.app ? filePanel(found, how) : appsQuestion(_("Pick it to see where this file goes."));
    show($(".finder", card), isConfig).replaceChildren(guide);
  },
);

watch(
  () => ({ change: lastChange(), answer: report.fresh, text: state.config.text }),
  ({ change, answer }) => {
    const added = change?.diff.filter(({ kind }) => kind === "added") ?? [];
    const found = answer?.findings.map(({ severity, line, column }, index) => {
      const { start, end } = answer.placings[index];
      return { kind: severity, line, column, start, end };
    });
    // Among new lines, a mere note would break the run that shows what was inserted.
    const isNew = new Set(added.map(({ line }) => line));
    editors.config.mark([...added, ...(found ?? []).filter(({ kind, line }) => kind !== "note" || !isNew.has(line))]);
  },
);

$(".copy", card).onclick = () => copy(state.config.text, $(".copied", card));
$(".download", card).onclick = () => download(state.config.text, whereabouts().download_name);
$("#undo-change").onclick = () => (undo("config"), goToResults());
$("#standing button").onclick = () => (update({ task: "check" }), goToResults());
