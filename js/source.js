// Where the text comes from: typing, a file or an example; and what is known about its file.
import { $, $$, fill } from "./dom.js";
import { textarea } from "./editor.js";
import { _, catalog } from "./i18n.js";

/** `text` has the file's own line ends, which the textarea turns into LF. */
export const source = { text: "", filename: null };

export function setText(text) {
  source.text = text;
  Object.assign(textarea, { value: text, scrollTop: textarea.scrollTop });
}

function setFilename(name) {
  source.filename = name;
  fill($("#opened"), { name }).hidden = !name;
}

async function read(opened) {
  if (opened.size > catalog().max_bytes) return { problem: catalog().too_large };
  try {
    return { text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await opened.arrayBuffer()) };
  } catch (error) {
    const notUtf8 = _(
      "This file is not UTF-8 text. PowerShell often writes UTF-16: open the file in Notepad or your editor, choose Save As with the UTF-8 encoding, and open it here again.",
    );
    return { problem: error instanceof TypeError ? notUtf8 : _("This file could not be read. Is it a folder?") };
  }
}

/** `changed({ replaced })` is called after each change; `replaced` means that it is now another config. */
export function watchSource(changed) {
  const showProblem = (problem) => fill($("#source"), { problem });
  const replace = (text, filename = null) => {
    setText(text);
    textarea.setSelectionRange(0, 0);
    textarea.scrollTo(0, 0);
    setFilename(filename);
    showProblem("");
    changed({ replaced: true });
  };
  const open = async (opened) => {
    const { text, problem } = await read(opened);
    if (problem) showProblem(`${opened.name} — ${problem}`);
    else replace(text, opened.name);
  };

  // A slow host lets the user type before this script has arrived.
  source.text = textarea.value;
  let allSelected = false;
  textarea.addEventListener("beforeinput", () => {
    allSelected = textarea.selectionEnd - textarea.selectionStart === textarea.textLength;
  });
  textarea.addEventListener("input", () => {
    const replaced = allSelected || textarea.textLength === 0;
    if (replaced) setFilename(null);
    const crlf = !replaced && source.text.includes("\r\n");
    source.text = crlf ? textarea.value.replaceAll("\n", "\r\n") : textarea.value;
    showProblem("");
    changed({ replaced, typed: true });
  });

  const picker = $("#file");
  $("#open").onclick = () => picker.click();
  picker.onchange = () => open(picker.files[0]).then(() => (picker.value = ""));
  $("#clear").onclick = () => (replace(""), textarea.focus());
  $("#opened button").onclick = () => (setFilename(null), textarea.focus(), changed({}));

  const examples = $$("pre", $("#examples").content);
  let next = 0;
  for (const button of $$(".example")) {
    button.onclick = () => replace(examples[button.dataset.example ?? next++ % examples.length].textContent);
  }

  const dragging = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("#editor").classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, dragging);
}
