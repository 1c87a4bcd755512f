// Files that are opened or dropped.
import { $, $$, revealResults } from "./dom.js";
import { _, pageData } from "./i18n.js";
import { report } from "./queries.js";
import { replace, state, update } from "./state.js";
import { watch } from "./watch.js";

const NOT_UTF8 = () =>
  _(
    "The file is not UTF-8 text. PowerShell often writes UTF-16: open the file in Notepad or your editor, choose Save As with the UTF-8 encoding, and open it here again.",
  );

/** A config must be what its app can read. A log or a snippet is only looked at, so it may be UTF-16 too. */
async function decode(file, box) {
  if (box === "config")
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await file.arrayBuffer());
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

async function read(file, box) {
  if (file.size > pageData().max_bytes) return { why: () => pageData().too_large };
  try {
    return { text: await decode(file, box) };
  } catch (error) {
    return { why: error instanceof TypeError ? NOT_UTF8 : () => _("The file could not be read. Is it a folder?") };
  }
}

/** The config that was opened last, until it has been checked. */
let unchecked = null;

// A file that plainly is another app's brings its app with it. An app that is picked afterwards stands.
watch(
  () => ({ answer: report.fresh }),
  ({ answer }) => {
    if (!answer || state.config !== unchecked) return;
    unchecked = null;
    if (!answer.is_overruled) return;
    const [owner] = answer.owners;
    const remark = () => _("The file belongs to {name}, so that app is now picked.", owner);
    // This changes the state, which must wait until every watcher has seen the present one.
    queueMicrotask(() => update({ client: owner.id, opening: { box: "config", remark } }));
  },
);

async function open(box, [file, ...others]) {
  if (!file) return;
  const { text, why } = await read(file, box);
  const names = others.map(({ name }) => name).join(", ");
  const isEmpty = !why && !/\S/.test(text);
  const remark = () =>
    isEmpty ? _("{name} is empty.", file) : names && _("One file is read at a time. Not opened: {names}", { names });
  if (!why) replace(box, text, { filename: file.name });
  if (!why && box === "config") unchecked = state.config;
  update({ opening: { box, remark, problem: why && (() => `${file.name} — ${why()}`) } });
  if (!why && !names) revealResults();
}

for (const area of $$(".box")) {
  const picker = $("[type=file]", area);
  $(".open", area).onclick = () => picker.click();
  picker.onchange = () => {
    open($("textarea", area).id, [...picker.files]);
    picker.value = "";
  };
}

function dragging(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const usual = state.task === "diagnose" ? $("#log-box") : $$(".box:not([hidden])").at(-1);
  const area = event.target.closest?.(".box") ?? usual;
  for (const box of $$(".box")) box.classList.toggle("dropping", box === area && event.type === "dragover");
  if (event.type === "drop") open($("textarea", area).id, [...event.dataTransfer.files]);
}

for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, dragging);
