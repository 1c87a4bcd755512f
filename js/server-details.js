// What an open row shows: the changes on offer, what the server is given, and its test.
import { editors } from "./boxes.js";
import { drawCause } from "./causes.js";
import { makeChange } from "./change.js";
import { $, $$, announce, fill, list, onEnter, put, setValue, show } from "./dom.js";
import { _ } from "./i18n.js";
import { Query, report } from "./queries.js";
import { drawFact, drawHow, drawState, drawSteps } from "./records.js";
import { drawReview } from "./review.js";
import { state, update } from "./state.js";
import { watch } from "./watch.js";

export const panel = $("#server-panel");
const [printed, valueMenu] = [$("#printed"), $("#value-name")];

const openRow = () => (state.task === "check" && report.answer?.rows.find(({ id }) => id === state.opened)) || null;
// It is about the text that the rows were drawn from, which may be behind the one being typed.
const aboutRow = (op) => ({ ...report.answered, op, row: state.opened });
const outputOf = (row) => (row && state.tests[row.entry]?.output) || "";
const aboutTest = (op) => ({ ...aboutRow(op), log: outputOf(openRow()) });

/** What the user's test says of a row's server, until its entry changes. */
export const resultOf = ({ entry }) => state.tests[entry]?.result;
const keepTest = (entry, test) => update({ tests: { ...state.tests, [entry]: test } });

const card = new Query(() => openRow() && aboutRow("card"));
const trial = new Query(() => (/\S/.test(outputOf(openRow())) ? aboutTest("trial") : null), {
  isTyped: (now, before) => Math.abs(now.log.length - before.log.length) === 1,
});

/** A query's answer, unless that is about the row that was open before. */
const ownAnswer = ({ answer }) => (answer?.row === state.opened && answer.entry === openRow()?.entry ? answer : null);

function openForm(wanted) {
  for (const opener of $$("[aria-controls]", panel)) {
    opener.ariaExpanded = String(opener === wanted);
    show($(`#${opener.getAttribute("aria-controls")}`), opener === wanted);
  }
  fill(panel, { problem: "" });
}

function showValue() {
  const { value, hint } = card.answer.values[valueMenu.selectedIndex] ?? {};
  Object.assign($("#new-value"), { value: value ?? "", placeholder: hint ?? "" });
}

watch(
  () => ({ answer: ownAnswer(card), problem: card.problem, lang: state.lang }),
  ({ answer, problem }) => {
    fill(panel, { progress: problem ?? (!answer && _("Working…")) });
    show($(".answer", panel), answer);
    openForm(null);
    if (!answer) return;
    const { name, can_edit, values, facts, steps, has_test, how_to_set, terminal } = answer;
    for (const button of $$("#server-actions button:not(.link)")) show(button, can_edit);
    $("#switch").textContent = openRow().is_off ? _("Turn on") : _("Turn off");
    show($("[aria-controls=value-form]"), can_edit && values.length);
    valueMenu.replaceChildren(...values.map(({ label, key }) => new Option(label, key)));
    showValue();
    $("#new-name").value = name;
    list($("dl", panel), facts, drawFact);
    show(fill($("#test"), { terminal }), steps.length);
    for (const part of [$("#how-to-limit"), printed.parentElement]) show(part, has_test);
    drawSteps($("#test > ol"), steps);
    drawHow($("#test > .how"), how_to_set);
  },
);

watch(
  () => ({ output: outputOf(openRow()) }),
  ({ output }) => setValue(printed, output),
);

watch(
  () => ({ answer: ownAnswer(trial), refusal: trial.problem }),
  ({ answer, refusal }) => {
    fill(panel, { refusal });
    show($("#trial"), answer);
    const { state: found, review, causes = [] } = answer ?? {};
    put($("#trial > .state"), found && drawState({ ...found, name: null }));
    put($("#trial > .place"), review && drawReview(review, () => aboutTest("keep")));
    list($("#trial > .causes"), causes, (cause) => drawCause(cause, { query: trial, about: aboutTest }));
    if (answer) announce(...[found?.message, review?.summary].filter(Boolean));
  },
);

watch(
  () => ({ answer: trial.fresh, output: trial.request?.log }),
  // This changes the state, which must wait until every watcher has seen the present one.
  ({ answer, output }) => answer && queueMicrotask(() => keepTest(answer.entry, { output, result: answer.state })),
);

async function edit(wish) {
  if (report.fresh) fill(panel, { problem: await makeChange({ ...aboutRow("edit"), ...wish }) });
}

for (const opener of $$("[aria-controls]", panel)) {
  opener.onclick = () => {
    openForm(opener.ariaExpanded === "true" ? null : opener);
    const field = $(".form:not([hidden]) :is(select, input)", panel);
    field?.focus();
    field?.select?.();
  };
}
for (const [form, wish] of [
  [$("#value-form"), () => ({ values: { [valueMenu.value]: $("#new-value").value } })],
  [$("#name-form"), () => ({ name: $("#new-name").value })],
]) {
  $("button", form).onclick = () => edit(wish());
  onEnter(form, () => edit(wish()));
}
valueMenu.onchange = showValue;
printed.oninput = () => keepTest(openRow().entry, { output: printed.value });
$("#switch").onclick = () => edit({ enabled: openRow().is_off });
$("#remove").onclick = () => edit({ remove: true });
$("#show-entry").onclick = () => report.fresh && editors.config.select(openRow());
