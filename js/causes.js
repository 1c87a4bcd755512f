// A cause of failure: its cure where that is a change to the config, and its steps.
import { editors } from "./boxes.js";
import { makeChange } from "./change.js";
import { $, fill, onEnter, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";
import { drawSteps } from "./records.js";
import { changesFrom, state, update } from "./state.js";

function offerCure(item, { cause, line, server, fix, asks }, about) {
  const isCured =
    state.task === "diagnose" && changesFrom("log").some(({ of }) => of.cause === cause && of.server === server);
  const area = show($(".cure", item), fix && !isCured);
  const field = $("input", area);
  const key = `${cause} ${server}`;
  fill(area, { asks, cure: fix?.title, problem: "" });
  show(field.parentElement, asks);
  field.value = state.replies[key] ?? "";
  field.oninput = () => update({ replies: { ...state.replies, [key]: field.value } });
  const cure = async () => {
    const problem = await makeChange({ ...about("cure"), of: { cause, line, server }, answer: field.value });
    fill(area, { problem });
  };
  $("button", area).onclick = cure;
  onEnter(area, cure);
}

/** `query` gave the record, and `about(op)` makes another request on the same texts. */
export function drawCause(record, { query, about }) {
  const { cause, tone, line, server, message, entry, in_log, in_config, is_aside, wholes } = record;
  const steps = record.steps.map((step) => ({ ...step, whole: wholes[step.command] }));
  if (is_aside) {
    const aside = stamp("no-failure", {}, { cause });
    drawSteps($("ol", aside), steps);
    return aside;
  }
  const words = {
    message,
    server,
    quote: record.quote,
    "in-log": in_log && _("Line {line} of the log", { line: String(line) }),
    "in-config": entry && _("Line {line} of your config", { line: String(entry.line) }),
  };
  const item = stamp("cause", words, { cause, tone });
  $("[data-slot=in-log]", item).onclick = () => query.fresh && editors.log.select({ line, ...in_log });
  $("[data-slot=in-config]", item).onclick = () => query.fresh && editors.config.select({ ...entry, ...in_config });
  drawSteps($("ol", item), steps);
  offerCure(item, record, about);
  return item;
}
