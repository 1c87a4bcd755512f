// The dialogs that show one answer each: a redacted copy, a bug report, a conversion, a rule.
import { $, $$, copy, download, element, fill, list, sentences, stamp } from "./dom.js";
import { _ } from "./i18n.js";

const DRAW = {
  redact(dialog, { masked, segments, notice }) {
    fill(dialog, { notice, count: _("Values masked: {count}", { count: masked }) });
    list($("pre", dialog), segments, ({ text, masked }) => element(masked ? "mark" : "span", text), 2000);
  },
  bug_report: (dialog, { text, notice }) => fill(dialog, { text, notice }),
  convert(dialog, { text, filename, losses, advice, notice }) {
    const summary = losses.length ? _("Dropped or altered") : _("Nothing was dropped or altered");
    fill(dialog, { text, filename, notice, summary });
    list($(".losses", dialog), losses, ({ server, field, message }) => stamp("loss", { server, field, message }));
    sentences($(".advice", dialog), advice);
    $(".download", dialog).onclick = () => download(text, filename);
  },
  explain(dialog, { id, summary, reason, client_name, bad, good }) {
    fill(dialog, { id, summary, reason, bad, good, client: _("Example for: {name}", { name: client_name }) });
  },
};

/** The sentence to show in place of an answer, if it is not one. */
export function problemWith(answer) {
  return answer.failed ? _("The checker gave no answer.") : answer.error;
}

/** Opens the dialog for `request.op` at once, and fills it when the answer comes. */
export async function showDialog(checker, request) {
  const dialog = $(`#${request.op}-dialog`);
  $(".answer", dialog).hidden = true;
  fill(dialog, { progress: _("Working…") });
  if (!dialog.open) dialog.showModal();

  const answer = await checker.ask(request);
  if (!answer) return;
  fill(dialog, { progress: problemWith(answer) });
  if (problemWith(answer)) return;
  DRAW[request.op](dialog, answer);
  $(".answer", dialog).hidden = false;
  for (const button of $$(".copy", dialog)) button.onclick = () => copy(answer.text, $(".copied", dialog));
}

for (const dialog of $$("dialog")) $(".close", dialog).onclick = () => dialog.close();
