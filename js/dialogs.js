// The dialogs that show one answer each: a redacted copy, a bug report, a conversion, repairs to review, a rule.
import { $, $$, copy, download, fill, goToResults, list, put, sentences, show } from "./dom.js";
import { _, pageData } from "./i18n.js";
import { drawMasked } from "./masks.js";
import { Query, report } from "./queries.js";
import { drawDeed, drawDiff, drawLoss } from "./records.js";
import { aboutFile, applyChange, mergeInto, share, state, update } from "./state.js";
import { watch } from "./watch.js";
import { filePanel, savingNotice } from "./whereabouts.js";

function drawSharedCopy(dialog, { masked, pieces, notice }, isRedrawn) {
  fill(dialog, { notice, count: _("Values masked: {count}", { count: masked }) });
  drawMasked($("pre", dialog), pieces, isRedrawn);
}

const DRAW = {
  redact: drawSharedCopy,
  bug_report: drawSharedCopy,
  convert(dialog, { text, losses, whereabouts }) {
    const summary = losses.length ? _("Dropped or altered") : _("Nothing was dropped or altered");
    fill(dialog, { text, summary, saving: savingNotice(whereabouts) });
    list($(".losses", dialog), losses, drawLoss);
    put($(".finder", dialog), whereabouts.app && filePanel(whereabouts));
    $(".download", dialog).onclick = () => download(text, whereabouts.download_name);
  },
  fix(dialog, { deeds, diff, follow_ups }) {
    // One repair is shown as one change, with whatever completes it.
    list($(".deeds", dialog), deeds, (deed) => drawDeed(deed, !state.repair));
    drawDiff($(".whole", dialog), state.repair ? diff : []);
    sentences(
      $(".follow-ups", dialog),
      follow_ups.map(({ text }) => text),
    );
    $("#apply").textContent = state.repair ? _("Apply it") : _("Apply them all");
  },
  explain: (dialog, { id, summary, reason, setting, good_setting, bad, good }) =>
    fill(dialog, { id, summary, reason, setting, good_setting, bad, good }),
};

function request() {
  const { rule, dialog, lang, os, client, target, flipped, repair } = state;
  if (rule) return { op: "explain", lang, rule, os: os || null, client: client || report.answer?.client || null };
  const more = {
    redact: { flipped, ...(state.shared === "log" && { text: state.log.text, filename: null }) },
    bug_report: { flipped },
    convert: { to: target },
    fix: repair ? { repair } : { unsafe: true },
  }[dialog];
  return dialog && { ...aboutFile(dialog), ...more };
}

const query = new Query(request, { isInBackground: true });

watch(
  () => ({ op: query.request?.op, answer: query.answer, problem: query.problem }),
  ({ op, answer, problem }, before) => {
    if (before?.op && before.op !== op) {
      const old = $(`#${before.op}-dialog`);
      old.close();
      // A value that was revealed does not stay in the page.
      for (const preview of $$("pre", old)) preview.replaceChildren();
    }
    if (!op) return;
    const dialog = fill($(`#${op}-dialog`), { progress: problem ?? (!answer && _("Working…")) });
    show($(".answer", dialog), answer);
    if (answer) DRAW[op](dialog, answer, before?.op === op && Boolean(before.answer));
    if (!dialog.open) dialog.showModal();
  },
);

watch(
  () => ({ target: state.target, lang: state.lang }),
  ({ target }) => ($("#target").value = target),
);

for (const dialog of $$("dialog")) {
  const dismiss = () => update({ dialog: null, rule: "" });
  $(".close", dialog).onclick = dismiss;
  dialog.oncancel = dismiss;
  // A browser may close it without asking.
  dialog.onclose = () => !dialog.open && dialog.id === `${query.request?.op}-dialog` && dismiss();
  // Just after a value is masked, the answer on hand still shows it.
  for (const button of $$(".copy", dialog)) {
    button.onclick = () => query.fresh && copy(query.fresh.text, $(".copied", dialog));
  }
}

function usualTarget() {
  return pageData().clients.find(({ id, is_main }) => is_main && id !== report.answer?.client).id;
}

$("#redact").onclick = () => share("config", "redact");
$("#redact-log").onclick = () => share("log", "redact");
$("#bug-report").onclick = () => share("config", "bug_report");
$("#fix-unsafe").onclick = () => update({ dialog: "fix", repair: null });
$("#convert").onclick = () => update({ dialog: "convert", target: state.target || usualTarget() });
$("#target").onchange = () => update({ target: $("#target").value });
$("#merge").onclick = () => (mergeInto(state.target), scrollTo(0, 0), $("#config").focus());
$("#apply").onclick = () => {
  const { request, fresh } = query;
  if (!fresh) return;
  applyChange(request, fresh);
  goToResults();
};
