// All that the user has given or chosen, and its history. Only this module changes it, and none of it is stored.
import { refresh } from "./watch.js";

const TYPING_BURST_MS = 1000;
const MOST_REMEMBERED = { steps: 500, characters: 100_000_000 };

/**
 * The content of a box. `text` has the file's own line ends, and was `given` before any edit. `changes` are those that mcpconf made to it, oldest
 * first, and `how` says what last happened to it: "replaced", "typed", "changed" or "renamed". A snippet may be the
 * user's `own` config for another app, or have come from a `link`.
 */
const draft = (text = "", more = {}) => ({
  text,
  given: text,
  filename: null,
  own: null,
  link: "",
  changes: [],
  how: "replaced",
  ...more,
});
const NO_ANSWERS = { name: "", decisions: {}, choice: null, values: {}, outside: [] };
// What the user said about a text does not carry over to another.
const ABOUT = {
  // `opened` is the row that is open, and `tests` what was pasted there, by the entry that it is about.
  config: { flipped: [], opened: null, tests: {} },
  snippet: { answers: NO_ANSWERS, sectionFor: null },
  // `reviewed` is the server that a list of tools is from.
  log: { replies: {}, reviewed: "" },
};
// This much does not outlast an edit either. Leave to replace one server is no leave to replace another.
const UPON_EDIT = {
  config: () => ({ flipped: [] }),
  snippet: () => ({ answers: { ...state.answers, decisions: {}, choice: null }, sectionFor: null }),
  log: () => ({}),
};

export const state = {
  // These stand in the address.
  task: "check",
  client: "",
  os: "",
  lang: "en",
  rule: "",
  /** What follows `add=`, until it has been read into the snippet. */
  arriving: "",

  place: "",
  config: draft(),
  snippet: draft(),
  log: draft(),
  ...ABOUT.config,
  ...ABOUT.snippet,
  ...ABOUT.log,
  /** The snippet that waits to be added while the user repairs their file. */
  waiting: null,
  /** What became of the file that was last opened: `{ box, problem, remark }`, the last two being functions. */
  opening: null,
  /** The `op` of the open dialog, the one repair that it reviews, and the app that a conversion is for. */
  dialog: null,
  repair: null,
  /** The box whose text `flipped` is about. */
  shared: "config",
  target: "",
};

// A step is the part of the state to put back.
const histories = Object.fromEntries(Object.keys(ABOUT).map((box) => [box, { past: [], future: [], typedAt: 0 }]));
const knownConfigs = new WeakSet();

export const isBlank = (box) => !/\S/.test(state[box].text);
/** The requests of the changes that were made from what now stands in `box`. */
export const changesFrom = (box) =>
  state.config.changes.filter(({ source }) => source === state[box]).map(({ request }) => request);
export const hasLedToChange = (box) => changesFrom(box).length > 0;
export const isUnsaved = () => state.config.text !== state.config.given && !isBlank("config");
export const canUndo = (box) => histories[box].past.length > 0;

/** What every request says of the user's file. */
export function aboutFile(op) {
  const { lang, client, os, place, config } = state;
  const { text, filename } = config;
  return { op, lang, text, filename, client: client || null, os: os || null, place: (!filename && place) || null };
}

export function update(patch) {
  const isAnotherApp = "client" in patch && patch.client !== state.client;
  Object.assign(state, isAnotherApp && { place: "" }, patch);
  refresh();
}

export const answer = (patch) => update({ answers: { ...state.answers, ...patch } });

const present = (patch) => Object.fromEntries(Object.keys(patch).map((key) => [key, state[key]]));

function record(box, patch, isTyping = false) {
  const history = histories[box];
  const { past } = history;
  if (!isTyping || Date.now() - history.typedAt > TYPING_BURST_MS) past.push(present(patch));
  Object.assign(history, { future: [], typedAt: isTyping ? Date.now() : 0 });
  let characters = past.reduce((sum, step) => sum + step[box].text.length, 0);
  while (past.length > MOST_REMEMBERED.steps || characters > MOST_REMEMBERED.characters) {
    // Typing is forgotten first: an opened file, or one from before a repair, may hold the only copy of a key.
    const oldest = Math.max(
      0,
      past.slice(0, -1).findIndex((step) => step[box].how === "typed"),
    );
    characters -= past.splice(oldest, 1)[0][box].text.length;
  }
  update({ opening: null, dialog: null, ...(box === "snippet" && { arriving: "" }), ...patch });
}

/** Another text takes the box. `also` is changed with it, and undone with it. */
export function replace(box, text, more = {}, also = {}) {
  if (text === "" && state[box].text === "") update({ [box]: draft(text, more), opening: null, ...also });
  else record(box, { [box]: draft(text, more), ...ABOUT[box], ...also });
}

/** Takes on what the address says. The snippet of a link comes and goes with it. */
export function follow({ add, ...parts }) {
  const { link } = state.snippet;
  Object.assign(state, parts.client !== state.client && { place: "" }, parts, { dialog: null });
  state.arriving = add === link ? "" : add;
  if (link && !add) replace("snippet", "");
  else refresh();
}

export function edit(box, text, isTyping) {
  record(box, { [box]: { ...state[box], text, how: "typed" }, ...UPON_EDIT[box]() }, isTyping);
}

/** Opens a copy for sharing. What was revealed in one text is not revealed in another. */
export function share(box, dialog) {
  update({ dialog, shared: box, ...((box === "log" || state.shared === "log") && { flipped: [] }) });
}

export function forgetName() {
  record("config", { config: { ...state.config, filename: null, how: "renamed" } });
}

/** `answers` holds the change as it is worded in each language that it has been asked for in. */
const changeRecord = (request, change, source, task) => ({
  request,
  source,
  task,
  answers: { [request.lang]: change },
});

export function applyChange(request, change) {
  const source = request.row ? null : { add: state.snippet, cure: state.log }[request.op];
  const changes = [...state.config.changes, changeRecord(request, change, source, state.task)];
  const config = { ...state.config, text: change.text, changes, how: "changed" };
  if (request.op === "add") state.waiting = null;
  record("config", { config, ...UPON_EDIT.config(), ...("row" in change && { opened: change.row }) });
}

/** Puts `remade`, pairs of a request and its answer, in place of as many of the last changes. It adds no step to undo. */
export function amendChanges(remade) {
  const { changes } = state.config;
  const first = changes.length - remade.length;
  const others = remade.map((pair, at) => changeRecord(...pair, changes[first + at].source, changes[first + at].task));
  const config = { ...state.config, text: remade.at(-1)[1].text, changes: [...changes.slice(0, first), ...others] };
  update({ config, ...UPON_EDIT.config() });
}

function travel(box, from, to) {
  const history = histories[box];
  const step = history[from].pop();
  if (!step) return;
  history[to].push(present(step));
  history.typedAt = 0;
  update({ opening: null, ...step });
}

export const undo = (box) => travel(box, "past", "future");
export const redo = (box) => travel(box, "future", "past");

export const noteAsConfig = (content) => knownConfigs.add(content);

/** Moves a text that was put in the wrong box. A config that it was pasted over comes back. */
export function move(from, to, task) {
  const { text } = state[from];
  const isHome = (content) => content.text === "" || knownConfigs.has(content);
  const earlier = histories[from].past.map((step) => step[from]).findLast(isHome);
  record(from, { [from]: earlier ?? draft(), ...ABOUT[from] });
  // One log does not take the place of another.
  replace(to, to === "log" && !isBlank("log") ? `${state.log.text.trimEnd()}\n${text}` : text);
  update({ task });
}

/** The config and the log were each put in the other's box. */
export function swap() {
  const { config, log } = state;
  replace("config", log.text, { filename: log.filename });
  replace("log", config.text);
}

/** The config becomes the snippet, to be added to the user's file for another app. */
export function mergeInto(target) {
  const { text, client, os, filename, place } = aboutFile();
  replace("snippet", text, { own: { client, os, filename, place } });
  replace("config", "", {}, { client: target, place: "" });
  update({ task: "add" });
}
