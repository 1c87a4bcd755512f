// For a server's author: the install section of their README.
import { $, copy, download, fill, list, sentences, show } from "./dom.js";
import { _ } from "./i18n.js";
import { section } from "./queries.js";
import { drawChoices, drawLoss } from "./records.js";
import { isBlank, state, update } from "./state.js";
import { watch } from "./watch.js";

const card = $("#section");

watch(
  () => ({ answer: section.answer }),
  ({ answer }) => {
    show(card, answer);
    if (!answer) return;
    fill(card, { text: answer.text });
    drawChoices($("select", card), answer.choices, state.sectionFor.choice);
    sentences($(".warnings", card), answer.warnings);
    list($(".losses", card), answer.losses, drawLoss);
    show($(".caution", card), answer.warnings.length + answer.losses.length);
  },
);

watch(
  () => ({ problem: section.problem, isPending: section.isPending }),
  ({ problem, isPending }) => fill($("#authoring"), { problem, progress: isPending && _("Working…") }),
);

// Writing it for every app is too slow to do at each keystroke.
$("#generate").onclick = () => {
  if (isBlank("snippet")) return $("#snippet").focus();
  update({ sectionFor: { page: $("#page").value, all_clients: $("#all-apps").checked, choice: null } });
};
$("#page").oninput = $("#all-apps").onchange = () => update({ sectionFor: null });
$("select", card).onchange = ({ target: { value } }) =>
  update({ sectionFor: { ...state.sectionFor, choice: value ? Number(value) : null } });
$(".copy", card).onclick = () => section.fresh && copy(section.fresh.text, $(".copied", card));
$(".download", card).onclick = () => section.fresh && download(section.fresh.text, "install.md");
