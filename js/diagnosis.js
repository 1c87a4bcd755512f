// The task of explaining an error: each server's state, its tools, and the causes of failure.
import { editors } from "./boxes.js";
import { drawCause } from "./causes.js";
import { $, announce, fill, goToResults, list, put, sentences, show } from "./dom.js";
import { fix } from "./findings.js";
import { _ } from "./i18n.js";
import { aboutLog, diagnosis, report } from "./queries.js";
import { drawState } from "./records.js";
import { drawReview } from "./review.js";
import { hasLedToChange, isBlank, move, state, swap, update } from "./state.js";
import { watch } from "./watch.js";
import { appsQuestion } from "./whereabouts.js";

const isConfigALog = () => report.answer?.lead === "log";

/** Shows a card that has a sentence and one button, or hides it if there is no `offer`. */
function drawOffer(card, offer) {
  show(card, offer);
  if (!offer) return;
  const { go, ...words } = offer;
  $("button", fill(card, words)).onclick = () => (go(), goToResults());
}

function wrongBox(isConfigALog, isLogAConfig) {
  if (isConfigALog && isLogAConfig)
    return { title: _("The config and the log are in each other's box"), action: _("Swap them"), go: swap };
  if (isConfigALog) {
    const action = isBlank("log") ? _("Move it to the box above") : _("Add it to the log above");
    return { title: _("The box for your config holds a log"), action, go: () => move("config", "log", "diagnose") };
  }
  if (!isLogAConfig) return null;
  const action = isBlank("config") ? _("Check it") : _("Check it in place of my config");
  return { title: _("The box for the error holds a config"), action, go: () => move("log", "config", "check") };
}

function slipOffer({ summary, fixable }) {
  const message = summary.next_step;
  if (fixable.safe + fixable.unsafe) return { message, action: _("Repair it first"), go: () => fix({ unsafe: false }) };
  return { message, action: _("See the check"), go: () => update({ task: "check" }) };
}

function drawTools(review) {
  show($("#log-review"), review);
  put($("#log-review .place"), review && drawReview(review, () => aboutLog("keep")));
  if (!review) return;
  const menu = $("#reviewed");
  menu.replaceChildren(new Option(_("Not specified"), ""), ...review.servers.map((name) => new Option(name, name)));
  menu.value = state.reviewed || (review.server ?? "");
  show(menu.parentElement, review.servers.length && (state.reviewed || !review.server));
}

watch(
  () => ({ isBlank: isBlank("log") && !isConfigALog(), isCured: hasLedToChange("log") }),
  ({ isBlank, isCured }) => {
    show($("#diagnosing .welcome"), isBlank);
    show($("#old-log"), isCured);
  },
);

watch(
  () => ({ checked: report.answer, answer: diagnosis.answer, lang: state.lang }),
  ({ checked, answer }) => {
    const astray = wrongBox(isConfigALog(), answer?.is_config);
    drawOffer($("#wrong-box"), astray);
    const hasSlip = answer && !astray && checked?.kind === "config" && !checked.valid;
    drawOffer($("#config-slip"), hasSlip && slipOffer(checked));
  },
);

watch(
  () => ({ answer: diagnosis.answer }),
  ({ answer }) => {
    show($("#diagnosis"), answer && !answer.is_config);
    drawTools(answer?.review);
    if (!answer) return;
    const { client, healthy, servers, review, causes, notices } = answer;
    list($("ul", show($("#states"), servers.length)), servers, drawState);
    list($("#causes"), causes, (cause) => drawCause(cause, { query: diagnosis, about: aboutLog }));
    const question = appsQuestion(_("Pick it, and the steps will fit your app."));
    show($("#diagnosis .apps-question"), !client && !healthy).replaceChildren(question);
    show($("#no-config"), isBlank("config") && !healthy);
    sentences($("#log-notices"), notices);
    announce(review?.summary ?? causes[0].message);
  },
);

watch(
  () => ({ answer: diagnosis.fresh, text: state.log.text }),
  ({ answer }) => {
    const shown = answer?.causes.filter(({ in_log }) => in_log) ?? [];
    editors.log.mark(shown.map(({ line, certain }) => ({ kind: certain ? "error" : "warning", line })));
    if (shown.length && state.log.how === "replaced") editors.log.scrollTo(shown[0].line);
  },
);

$("#reviewed").onchange = () => update({ reviewed: $("#reviewed").value });
