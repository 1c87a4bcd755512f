// The task of explaining an error: each cause, its steps, and its cure where that is a change to the config.
import { editors } from "./boxes.js";
import { makeChange } from "./change.js";
import { $, announce, fill, goToResults, list, sentences, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";
import { aboutLog, diagnosis } from "./queries.js";
import { drawSteps } from "./records.js";
import { changesFrom, hasLedToChange, isBlank, move, state, update } from "./state.js";
import { watch } from "./watch.js";
import { appsQuestion } from "./whereabouts.js";

function offerCure(item, { cause, line, server, fix, asks }) {
  const isCured = changesFrom("log").some(({ of }) => of.cause === cause && of.server === server);
  const area = show($(".cure", item), fix && !isCured);
  const field = $("input", area);
  const key = `${cause} ${server}`;
  fill(area, { asks, cure: fix?.title, problem: "" });
  show(field.parentElement, asks);
  field.value = state.replies[key] ?? "";
  field.oninput = () => update({ replies: { ...state.replies, [key]: field.value } });
  const cure = async () => {
    const problem = await makeChange({ ...aboutLog("cure"), of: { cause, line, server }, answer: field.value });
    fill(area, { problem });
  };
  $("button", area).onclick = cure;
  field.onkeydown = ({ key }) => {
    if (key === "Enter") cure();
  };
}

function drawCause(record, isHealthy) {
  const { cause, certain, line, server, message, steps, entry, in_log, in_config } = record;
  const isShown = !isHealthy && cause !== "cause-not-shown";
  const words = {
    message,
    server,
    "in-log": isShown && _("Line {line} of the log", { line: String(line) }),
    "in-config": entry && _("Line {line} of your config", { line: String(entry.line) }),
  };
  const tone = isHealthy ? "passed" : !isShown ? "depends" : certain ? "fails" : "attention";
  const item = stamp("cause", words, { cause, tone });
  $("[data-slot=in-log]", item).onclick = () => diagnosis.fresh && editors.log.select({ line, ...in_log });
  $("[data-slot=in-config]", item).onclick = () => diagnosis.fresh && editors.config.select({ ...entry, ...in_config });
  drawSteps($("ol", item), steps);
  offerCure(item, record);
  return item;
}

watch(
  () => ({ isBlank: isBlank("log"), isCured: hasLedToChange("log") }),
  ({ isBlank, isCured }) => {
    show($("#diagnosing .welcome"), isBlank);
    show($("#old-log"), isCured);
  },
);

watch(
  () => ({ answer: diagnosis.answer }),
  ({ answer }) => {
    show($("#diagnosis"), answer);
    if (!answer) return;
    const { client, healthy, causes, notices, is_config } = answer;
    show($("#not-a-log"), is_config);
    list($("#causes"), is_config ? [] : causes, (cause) => drawCause(cause, healthy));
    const question = appsQuestion(_("Pick it, and the steps will fit your app."));
    show($("#diagnosis .apps-question"), !client && !healthy && !is_config).replaceChildren(question);
    show($("#no-config"), isBlank("config") && !healthy && !is_config);
    sentences($("#diagnosis .notices"), notices);
    announce(causes[0].message);
  },
);

watch(
  () => ({ answer: diagnosis.fresh, text: state.log.text }),
  ({ answer }) => {
    const shown = answer?.healthy ? [] : answer?.causes.filter(({ cause }) => cause !== "cause-not-shown");
    editors.log.mark(shown?.map(({ line, certain }) => ({ kind: certain ? "error" : "warning", line })) ?? []);
    if (shown?.length && state.log.how === "replaced") editors.log.scrollTo(shown[0].line);
  },
);

$("#not-a-log button").onclick = () => (move("log", "config", "check"), goToResults());
