// A row for each server, with its three marks and its findings. One row at a time is open.
import { $, $$, list, show, stamp } from "./dom.js";
import { drawFindings } from "./findings.js";
import { _ } from "./i18n.js";
import { report } from "./queries.js";
import { connectionTone } from "./records.js";
import { panel, resultOf } from "./server-details.js";
import { state, update } from "./state.js";
import { watch } from "./watch.js";

const ROWS_AT_ONCE = 30;
const FAILURES = ["failed", "needs-auth"];

/** The record that each drawn row shows. */
const drawn = new WeakMap();

function testedLabel({ connection, tools }) {
  if (connection === "connected" && tools === null) return _("Connected");
  if (connection === "connected")
    return tools === 1 ? _("Connected, 1 tool") : _("Connected, {tools} tools", { tools });
  return { failed: _("Failed"), "needs-auth": _("Needs a sign-in or a key") }[connection];
}

function drawMarks(item) {
  const row = drawn.get(item);
  const result = resultOf(row);
  const tested = result && testedLabel(result) && { tone: connectionTone(result), label: testedLabel(result) };
  const marks = Object.entries({ ...row.marks, ...(tested && { connection: tested }) });
  list($(".marks", item), marks, ([question, { tone, label }]) => {
    const title = _("{question}:", { question: report.answer.questions[question].title });
    return stamp("mark", { title, label }, { question, tone });
  });
}

function drawOpening(item) {
  const isOpen = drawn.get(item).id === state.opened;
  $(".head", item).ariaExpanded = String(isOpen);
  show($(".opened", item), isOpen);
  if (isOpen && !item.contains(panel)) $(".opened > .place", item).append(show(panel, true));
}

function drawRow(row, cards) {
  const { id, name, about, project, is_off } = row;
  const words = {
    name: name || _("(no name)"),
    about,
    off: is_off && _("Turned off"),
    project: project && _("Only in the project {project}", { project }),
  };
  const item = stamp("server", words, { server: name });
  drawn.set(item, row);
  drawMarks(item);
  drawFindings(cards, $(".in-view", item), $(".notes", item));
  drawOpening(item);
  $(".head", item).onclick = () => {
    update({ opened: state.opened === id ? null : id });
    // Closing a row above this one moves it.
    item.scrollIntoView({ block: "nearest" });
    if (state.opened) $(".opened", item).scrollIntoView({ block: "nearest" });
  };
  return item;
}

export function drawServers({ rows }, cards) {
  // Those that have a fault come first. So do the others that need a look, if not all rows are drawn at once.
  const rank = ({ id }) => {
    const inView = cards.get(id)?.inView ?? [];
    if (inView.some(([{ question }]) => question !== "trust")) return 0;
    return rows.length > ROWS_AT_ONCE && (inView.length || id === state.opened) ? 1 : 2;
  };
  const ordered = [...rows].sort((a, b) => rank(a) - rank(b));
  const focused = panel.contains(document.activeElement) && document.activeElement;
  $("#results").append(show(panel, false));
  show($("#servers"), rows.length);
  list($("#servers > ul"), ordered, (row) => drawRow(row, cards.get(row.id)), ROWS_AT_ONCE);
  if (focused) focused.focus({ preventScroll: true });
}

/** The names of the servers whose test did not connect. */
export const failedTests = (checked) =>
  (checked?.rows ?? []).filter((row) => FAILURES.includes(resultOf(row)?.connection)).map(({ name }) => name);

/** The answer to the question of connection, once the user has tested some servers. */
export function testedAnswer(checked) {
  const { rows, questions } = checked;
  const failed = failedTests(checked).length;
  const good = rows.filter((row) => resultOf(row)?.connection === "connected").length;
  const rest = rows.length - good - failed;
  if (!good && !failed) return null;
  const parts = [
    failed && _("{count} failed", { count: failed }),
    good && _("{count} connected", { count: good }),
    rest && _("{count} not tested", { count: rest }),
  ];
  const said = _("According to what you pasted: {counts}.", { counts: parts.filter(Boolean).join(", ") });
  const message = questions.connection.count ? `${said} ${questions.connection.message}` : said;
  const tone = failed || questions.connection.count ? "attention" : rest ? "open" : "passed";
  return { answer: _("Tested by you"), message, tone };
}

watch(
  () => ({ opened: state.opened }),
  () => $$("#servers .server").forEach(drawOpening),
);

watch(
  () => ({ tests: state.tests }),
  () => report.answer && $$("#servers .server").forEach(drawMarks),
);
