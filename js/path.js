// A config's path that was pasted in place of its text.
import { place } from "./change.js";
import { $, copy, fill } from "./dom.js";
import { _ } from "./i18n.js";
import { preview, report } from "./queries.js";
import { drawHow } from "./records.js";
import { state } from "./state.js";
import { watch } from "./watch.js";
import { whereaboutsOf } from "./whereabouts.js";

const card = $("#only-a-path");

const boxWithPath = () =>
  ({ check: report.answer?.lead === "path" && "config", add: preview.answer?.is_path && "snippet" })[state.task];

watch(
  () => ({ box: boxWithPath(), found: whereaboutsOf("generic"), os: state.os, lang: state.lang }),
  ({ box, found, os }) => {
    place(card, box);
    if (!box) return;
    const hint = {
      macos: _("In the window that opens, press Cmd+Shift+G, paste the path, and press Return."),
      linux: _("In the window that opens, press Ctrl+L, paste the path, and press Enter."),
      windows: _("In the window that opens, paste the path as the file's name, and press Enter."),
    }[os];
    fill(card, { hint });
    drawHow($(".how", card), found?.how_to_open.map((text) => ({ text })) ?? []);
  },
);

$("button", card).onclick = () => {
  copy(state[boxWithPath()].text.trim(), $("#announcer"));
  $("#file").click();
};
