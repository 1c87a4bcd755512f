// The three text boxes: typing, pasting, examples and undoing. The state owns their texts and their history.
import { $, $$, fill, goToResults, revealResults, show } from "./dom.js";
import { Editor } from "./editor.js";
import { ask } from "./queries.js";
import { canUndo, edit, forgetName, redo, replace, state, undo } from "./state.js";
import { watch } from "./watch.js";

const PANES = { config: "#checking", snippet: "#adding", log: "#diagnosing" };

/** Whether what stays outside the selection is nothing, or only what stands around a JSON file's braces. */
function selectsTheWhole({ value, selectionStart, selectionEnd }) {
  const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
  if (!/\S/.test(before + after)) return true;
  const holdsBraces = /^\s*\{/.test(value.slice(selectionStart, selectionEnd)) && /(^|\n)\s*$/.test(before.slice(-200));
  return holdsBraces && !before.includes("{") && !after.includes("}");
}

/** Puts the caret where two texts begin to differ. */
function showDifference(editor, before) {
  const { value } = editor.textarea;
  let at = 0;
  while (at < value.length && value[at] === before[at]) at++;
  editor.textarea.setSelectionRange(at, at);
  editor.scrollTo(value.slice(0, at).split("\n").length);
}

async function forChosenApp(text) {
  const { lang, client, os } = state;
  const answer = await ask({ op: "example", lang, text, client, os: os || null });
  return answer && (answer.text ?? text);
}

function connect(box) {
  const [area, textarea] = [$(`#${box}-box`), $(`#${box}`)];
  const editor = new Editor(textarea);
  // The state's text as the textarea has it, but for its line ends.
  let shown = "";
  let replacesAll = false;

  textarea.addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)(box);
  });
  textarea.addEventListener("beforeinput", (event) => {
    const travel = { historyUndo: undo, historyRedo: redo }[event.inputType];
    replacesAll = selectsTheWhole(textarea);
    if (!travel) return;
    event.preventDefault();
    travel(box);
  });
  textarea.addEventListener("input", ({ inputType, data }) => {
    const isAnother = replacesAll || !shown || !textarea.value;
    const isTyping = !/Paste|Drop|Cut/.test(inputType) && !(data?.length > 20);
    replacesAll = false;
    shown = !isAnother && shown.includes("\r\n") ? textarea.value.replaceAll("\n", "\r\n") : textarea.value;
    if (isAnother) replace(box, shown);
    else edit(box, shown, isTyping);
    // The browser is about to scroll to the end of the last pasted line, which may leave all the others out of view.
    if (isAnother && !isTyping) requestAnimationFrame(() => (textarea.scrollLeft = 0));
    // After a snippet comes the user's file, which is just beneath it.
    if ((isAnother || box === "log") && !isTyping && shown && !(box === "snippet" && !state.config.text))
      revealResults();
  });

  $(".clear", area).onclick = () => (replace(box, ""), textarea.focus());
  $(".undo", area).onclick = () => (undo(box), canUndo(box) || textarea.focus());
  const examples = $$("pre", $(`#${box}-examples`).content);
  let next = 0;
  for (const button of [...$$(".example", area), ...$$(`${PANES[box]} .example`)]) {
    button.onclick = async () => {
      const { textContent } = examples[button.dataset.example ?? next++ % examples.length];
      const before = state[box];
      const text = box === "config" && state.client ? await forChosenApp(textContent) : textContent;
      if (!text || state[box] !== before) return;
      replace(box, text, {}, box === "config" ? { place: "" } : {});
      (area.contains(button) ? revealResults : goToResults)();
    };
  }

  watch(
    () => ({ text: state[box].text }),
    ({ text }) => {
      const before = textarea.value;
      const isOwn = text === shown;
      if (!isOwn) textarea.value = shown = text;
      if (!isOwn && state[box].how === "replaced") textarea.scrollLeft = 0;
      editor.recount();
      if (!isOwn)
        showDifference(editor, state[box].how === "replaced" && textarea !== document.activeElement ? "" : before);
    },
  );
  watch(
    () => ({ content: state[box], opening: state.opening, lang: state.lang }),
    ({ content, opening }) => {
      const told = opening?.box === box ? opening : {};
      fill(area, { problem: told.problem?.(), remark: told.remark?.() });
      $(".undo", area).disabled = !canUndo(box);
      if (box === "config") show(fill($("#opened"), { name: content.filename }), content.filename);
    },
  );
  return editor;
}

export const editors = Object.fromEntries(Object.keys(PANES).map((box) => [box, connect(box)]));

watch(
  () => ({ client: state.client }),
  ({ client }) => show($("#codex-example"), !client),
);

$("#opened button").onclick = () => (forgetName(), $("#config").focus());
