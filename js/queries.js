// Questions to Python that follow the state: each is asked again when its request changes.
import { Checker } from "./checker.js";
import { $, $$, fill } from "./dom.js";
import { _ } from "./i18n.js";
import { aboutFile, hasLedToChange, isBlank, noteAsConfig, state } from "./state.js";
import { refresh, watch } from "./watch.js";

const TYPING_PAUSE_MS = matchMedia("(pointer: coarse)").matches ? 500 : 200;
// Trying every client is slow past this length. In a worker of its own it can never hold up a verdict.
const LONG_TEXT = 30_000;
const SHORT_TEXT = 5_000;

function showState(now, detail) {
  for (const line of $$("#state [data-state]")) line.hidden = !line.dataset.state.split(" ").includes(now);
  fill($("#state"), { detail });
  document.body.dataset.checker = now;
}

export const checker = new Checker(showState);
const surveyor = new Checker();
export const queries = [];

/** The sentence to show in place of an answer, if it is not one. */
export const problemWith = (answer) => (answer.failed ? _("The checker gave no answer.") : answer.error);

/** The request that a button has made, why the last change could not be made, and the state that this was `about`. */
export const work = { isPending: false, problem: null, about: null };

/** For a button's request. It resolves to null if another has been made since. */
export async function ask(request) {
  work.isPending = true;
  refresh();
  const answer = await checker.ask(request, work);
  if (!answer) return null;
  work.isPending = false;
  // By then the caller has acted on the answer, so the page is not seen idle in between.
  setTimeout(refresh);
  return answer;
}

export class Query {
  request = null;
  /** While another is awaited, the last one stays, so that the page does not flicker. */
  answer = null;
  /** The request that `answer` is to. */
  answered = null;
  problem = null;
  isPending = false;
  #pause;
  #worker = checker;

  /**
   * `read` gives the request, or null while there is nothing to ask. `isTyped(now, before)` holds its answer back for a
   * pause, during which one that `isQuick` is already worked out. The results are not busy with one `isInBackground`.
   */
  constructor(
    read,
    { isTyped = () => false, isQuick = () => false, workerFor = () => checker, isInBackground = false } = {},
  ) {
    queries.push(this);
    this.isInBackground = isInBackground;
    watch(read, (request, before) => {
      clearTimeout(this.#pause);
      this.#worker.cancel(this);
      Object.assign(this, { request, problem: null, isPending: Boolean(request) });
      if (request?.op !== before?.op) this.answer = null;
      if (!request) return;
      this.#worker = workerFor(request);
      const pause = before && isTyped(request, before) ? TYPING_PAUSE_MS : 0;
      if (pause && isQuick(request)) this.ask(new Promise((over) => setTimeout(over, pause)));
      else this.#pause = setTimeout(() => this.ask(), pause);
    });
  }

  /** The answer, unless it is about an earlier state. */
  get fresh() {
    return this.isPending ? null : this.answer;
  }

  /** The answer is not taken up before `pause` is over. */
  async ask(pause) {
    const { request } = this;
    const [answer] = await Promise.all([this.#worker.ask(request, this), pause]);
    if (!answer || this.request !== request) return;
    const problem = problemWith(answer);
    Object.assign(this, { answer: problem ? null : answer, answered: request, problem, isPending: false });
    refresh();
  }
}

const wasTyped = (box, key) => (now, before) => now[key] !== before[key] && state[box].how === "typed";
export const inConfig = wasTyped("config", "text");
export const isRefused = () => state.opening?.box === "config" && Boolean(state.opening.problem);

export const report = new Query(() => (isBlank("config") || isRefused() ? null : aboutFile("check")), {
  isTyped: inConfig,
  isQuick: ({ text }) => text.length < SHORT_TEXT,
});
watch(
  () => ({ fresh: report.fresh, content: state.config }),
  ({ fresh, content }) => fresh?.kind === "config" && fresh.rows.length && noteAsConfig(content),
);

/** How each app takes the text, while `isWanted`. */
export const survey = (isWanted, more = {}) =>
  new Query(() => (report.fresh && isWanted() ? { ...report.request, op: "everywhere", ...more } : null), {
    isInBackground: true,
    workerFor: ({ text }) => (text.length > LONG_TEXT ? surveyor : checker),
  });

export function aboutSnippet(op) {
  const { text, own } = state.snippet;
  return { ...aboutFile(op), snippet: text, own, answers: state.answers };
}

export const linked = new Query(() =>
  state.arriving ? { op: "linked", lang: state.lang, payload: state.arriving } : null,
);

const isToAdd = () => state.task === "add" && !state.arriving && !isBlank("snippet") && !hasLedToChange("snippet");

export const preview = new Query(() => (isToAdd() ? aboutSnippet("preview") : null), {
  isTyped: (now, before) =>
    inConfig(now, before) ||
    wasTyped("snippet", "snippet")(now, before) ||
    (now.snippet === before.snippet && now.answers !== before.answers),
});

export const aboutLog = (op) => ({ ...aboutFile(op), log: state.log.text, server: state.reviewed || null });

export const diagnosis = new Query(() => (state.task !== "diagnose" || isBlank("log") ? null : aboutLog("diagnose")), {
  isTyped: (now, before) => inConfig(now, before) || wasTyped("log", "log")(now, before),
});

export const section = new Query(() => {
  const { task, sectionFor, snippet, lang } = state;
  return task === "snippets" && sectionFor ? { op: "section", lang, snippet: snippet.text, ...sectionFor } : null;
});

$("#retry").onclick = () => {
  checker.warmUp();
  for (const query of queries) if (query.problem) query.ask();
};
