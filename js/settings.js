// The tasks, the menus and the language switch.
import { $, $$, element, goToResults, revealResults, show } from "./dom.js";
import { _, pageData, setLanguage } from "./i18n.js";
import { isBlank, state, update } from "./state.js";
import { watch } from "./watch.js";

export const clientNamed = (wanted) => pageData().clients.find(({ id }) => id === wanted);

function setOptions(menu, options) {
  menu.replaceChildren(...$$("[data-fixed]", menu), ...options);
}

function clientOptions() {
  const group = (label, isMain) => {
    const options = element("optgroup", "", { label });
    const members = pageData().clients.filter(({ is_main }) => is_main === isMain);
    options.append(...members.map(({ name, id }) => new Option(name, id)));
    return options;
  };
  return [group(_("Most used"), true), group(_("Others"), false)];
}

watch(
  () => ({ lang: state.lang }),
  ({ lang }) => {
    setLanguage(lang);
    for (const button of $$("#language button")) button.ariaPressed = String(button.lang === lang);
    for (const menu of [$("#client"), $("#target")]) setOptions(menu, clientOptions());
  },
);

// Pasted text has no name, so where an app has several files the user can say which it is.
watch(
  () => ({ files: clientNamed(state.client)?.files, filename: state.config.filename }),
  ({ files = [], filename }) => {
    setOptions(
      $("#place"),
      files.map(({ label, place }) => new Option(label, place)),
    );
    show($("#place").parentElement, files.length > 1 && !filename);
  },
);

for (const menu of $$("#settings select")) {
  watch(
    () => ({ value: state[menu.id], lang: state.lang, filename: state.config.filename }),
    ({ value }) => (menu.value = value),
  );
  menu.onchange = () => {
    update({ [menu.id]: menu.value });
    if (state.task === "check" && !isBlank("config")) revealResults();
  };
}

watch(
  () => ({ task: state.task }),
  ({ task }) => {
    document.body.dataset.task = task;
    for (const part of $$("[data-tasks]")) show(part, part.dataset.tasks.split(" ").includes(task));
    for (const button of $$("#tasks button")) button.ariaCurrent = button.dataset.go === task ? "page" : null;
  },
);

for (const button of $$("[data-go]")) {
  button.onclick = () => {
    update({ task: button.dataset.go });
    if (!button.closest("#tasks")) goToResults();
  };
}
for (const button of $$("#language button")) button.onclick = () => update({ lang: button.lang });
