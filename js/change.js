// Changing the user's file, and showing the change with what is left to do. Every task shares these two cards.
import { editors } from "./boxes.js";
import { $, fill, goToResults, list, sentences, show } from "./dom.js";
import { _ } from "./i18n.js";
import { Query, ask, checker, inConfig, problemWith, report, work } from "./queries.js";
import { drawDeed, drawDiff, drawHow } from "./records.js";
import { aboutFile, applyChange, hasLedToChange, isBlank, state, undo, update } from "./state.js";
import { refresh, watch } from "./watch.js";

const card = $("#change");
/** A config that was changed from a row, far below the verdict. Its change is scrolled to once it is checked. */
let toReveal = null;

/** Resolves to the reason, if it was refused. A change is dropped if a text has changed in the meantime. */
export async function makeChange(request) {
  const before = { ...state };
  const change = await ask(request);
  if (!change || ["config", "snippet", "log"].some((box) => state[box] !== before[box])) return;
  if (problemWith(change)) return problemWith(change);
  if (change.needs_review) return update({ dialog: "fix", repair: null });
  applyChange(request, change);
  goToResults();
  if (request.row) toReveal = state.config;
}

/** For a change that has no field beside which to say why it was refused. */
export async function makeChangeOrComplain(request) {
  Object.assign(work, { problem: null, about: { ...state } });
  work.problem = await makeChange(request);
  refresh();
  if (work.problem) goToResults();
}

/** Why the last change was refused, until the user does something else. */
export const refusal = () =>
  ["task", "client", "config", "snippet", "answers"].every((part) => work.about?.[part] === state[part]) &&
  work.problem;

/** Moves a card that the tasks share to its place in the one on show. */
export function place(part, isShown, which = "") {
  const home = isShown && $(`#results > [data-tasks=${state.task}] .place-for.${part.id}${which}`);
  if (home && part.parentElement !== home) home.append(part);
  return show(part, home);
}

const worded = ({ request, answers }) => answers[state.lang] ?? answers[request.lang];
const lastChange = () => (state.config.how === "changed" ? worded(state.config.changes.at(-1)) : null);
const isShown = () =>
  Boolean(lastChange()) &&
  { check: true, add: hasLedToChange("snippet"), diagnose: state.config.changes.at(-1).task === "diagnose" }[
    state.task
  ];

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

let followUps = [];
watch(
  () => state.config.changes.map(worded),
  (changes) => (followUps = changes.flatMap(({ follow_ups }) => follow_ups)),
);

const todo = new Query(
  () => (followUps.length && !isBlank("config") ? { ...aboutFile("todo"), follow_ups: followUps } : null),
  { isTyped: inConfig },
);

export const hasToDo = () => Boolean(todo.answer?.steps.length);

/** Whether a change that is on show outside the check has left something out, or something to do. */
const isUnfinished = () =>
  state.task !== "check" && isShown() && Boolean(lastChange().has_left_out || (todo.answer?.steps ?? followUps).length);

/** The file's outcome, but never "ok" beside a change that is unfinished. */
export function standing(answer) {
  const outcome = answer?.summary.outcome;
  return isUnfinished() && ["ok", "depends"].includes(outcome) ? "attention" : outcome;
}

watch(
  () => ({ task: state.task, answer: todo.answer }),
  ({ answer }) => {
    sentences($("#todo ul"), answer?.steps ?? []);
    drawHow($("#todo .how"), answer?.how_to_set ?? []);
    // The answer to a log comes before what an earlier task left.
    place($("#todo"), answer?.steps.length && (state.task !== "diagnose" || isShown()));
  },
);

watch(
  () => ({ task: state.task, change: isShown() && lastChange(), hasErrors: report.answer?.valid === false }),
  ({ task, change, hasErrors }) => {
    // An error that is left comes before the change, so that it is in view.
    place(card, change, task === "check" && hasErrors ? ".after-errors" : "");
    const { title, deeds = [], diff = [] } = change || {};
    fill(card, { title });
    list($("ul", card), deeds, (deed) => drawDeed(deed, false), 8);
    drawDiff($("#diff"), diff);
  },
);

watch(
  () => ({ change: lastChange(), home: card.parentElement, isReported: Boolean(report.answer) }),
  () => {
    const lineAbove = $("#diff :is(ins, del)")?.previousElementSibling?.offsetTop ?? 0;
    $("#diff").scrollTop = lineAbove < $("#diff").clientHeight / 3 ? 0 : lineAbove;
  },
);

watch(
  () => ({ isChecked: Boolean(report.fresh), isListed: !todo.isPending }),
  ({ isChecked, isListed }) => {
    if (!isChecked || !isListed || toReveal !== state.config) return;
    toReveal = null;
    // By then every watcher has drawn what stands above it.
    queueMicrotask(() => card.scrollIntoView({ block: "nearest" }));
  },
);

watch(
  () => ({ answer: report.answer, task: state.task, tone: standing(report.answer), change: lastChange() }),
  ({ answer, task, tone, change }) => {
    const why = change?.has_left_out
      ? _("But part of what you gave was left out: see above.")
      : _("But something is left for you to do: see above.");
    const words = { sentence: answer?.summary.message, but: tone !== answer?.summary.outcome && why };
    show(fill($("#standing"), words), answer && task !== "check").dataset.tone = tone;
  },
);

watch(
  () => ({ change: lastChange(), answer: report.fresh, text: state.config.text }),
  ({ change, answer }) => {
    const added = change?.diff.filter(({ kind }) => kind === "added") ?? [];
    // What is folded away is no reason to stripe the text.
    const found = answer?.findings.flatMap(({ severity, line, column }, index) => {
      const { start, end, is_folded } = answer.placings[index];
      return is_folded || answer.lead === "path" ? [] : [{ kind: severity, line, column, start, end }];
    });
    editors.config.mark([...added, ...(found ?? [])]);
  },
);

$("#undo-change").onclick = () => (undo("config"), goToResults());
$("#standing button").onclick = () => (update({ task: "check" }), goToResults());
