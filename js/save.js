// Putting the file back: the bar with Copy and Download, and the card that says where the file goes.
import { place } from "./change.js";
import { $, copy, download, fill, put, show } from "./dom.js";
import { _ } from "./i18n.js";
import { diagnosis, preview, report } from "./queries.js";
import { isUnsaved, state } from "./state.js";
import { watch } from "./watch.js";
import { appsQuestion, filePanel, savingNotice, whereaboutsOf } from "./whereabouts.js";

const [bar, card] = [$("#save"), $("#put-back")];

/** A log may tell the app where the config does not. */
function whereabouts() {
  const own = report.answer?.whereabouts;
  return (!own?.app && whereaboutsOf(diagnosis.answer?.client)) || own;
}

function drawBar({ answer, found, isNew, name, isAdding }) {
  const isConfig = answer.kind === "config";
  const path = isConfig && found.app && found.locations[0]?.path;
  const words = {
    title: name
      ? _("{name} was not changed on your disk.", { name })
      : isNew
        ? _("Your new file is not saved yet.")
        : _("Your changes are not saved yet."),
    where: isNew && !name ? path && _("It usually goes in") : path && _("Put it back where it came from, usually"),
    path,
  };
  fill(bar, words);
  $(".copy", bar).classList.toggle("primary", answer.valid && !isAdding);
  show($(".download", bar), isConfig || name);
  show($("#how-to-save"), isConfig);
}

function drawCard({ found, isNew }) {
  const how = isNew
    ? _("If a file is there already, do not replace it: undo, and paste that file here first.")
    : _("Keep a copy of the old file. Then press Copy, open the file, select all of its text, paste, and save.");
  put($(".finder", card), found.app ? filePanel(found, how) : appsQuestion(_("Pick it to see where this file goes.")));
  fill(card, { saving: savingNotice(found) });
}

watch(
  () => ({
    isUnsaved: isUnsaved(),
    task: state.task,
    answer: report.answer,
    found: whereabouts(),
    isNew: !/\S/.test(state.config.given),
    name: state.config.filename,
    isAdding: Boolean(preview.request),
  }),
  (now) => {
    const { isUnsaved, task, answer } = now;
    const isAstray = ["log", "launch"].includes(answer?.kind) || answer?.lead === "path";
    const isShown = isUnsaved && answer && !isAstray && task !== "snippets";
    show(bar, isShown);
    place(card, isShown && answer.kind === "config");
    if (!isShown) return;
    drawBar(now);
    drawCard(now);
  },
);

$(".copy", bar).onclick = () => copy(state.config.text, $(".copied", bar));
$(".download", bar).onclick = () => download(state.config.text, whereabouts().download_name);
$("#how-to-save").onclick = () => {
  for (const fold of card.querySelectorAll("details:not([hidden])")) fold.open = true;
  card.focus({ preventScroll: true });
  card.scrollIntoView();
};
