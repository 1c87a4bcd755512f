// The task of adding a server: what it would do, what it needs, and the button that adds it.
import { makeChange } from "./change.js";
import { $, $$, announce, fill, goToResults, list, put, revealResults, setValue, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";
import { aboutSnippet, linked, preview, report } from "./queries.js";
import { drawChoices, drawFact, drawLoss, severityName } from "./records.js";
import { clientNamed } from "./settings.js";
import { answer, hasLedToChange, isBlank, move, replace, state, update } from "./state.js";
import { watch } from "./watch.js";
import { appsQuestion, filePanel, whereaboutsOf } from "./whereabouts.js";

function drawNewcomer({ name, does, facts, remarks }) {
  const item = stamp("newcomer", { name, does });
  list($("ul", item), remarks, ({ rule, severity, message, help }) =>
    stamp("remark", { severity: severityName(severity), message, help }, { rule, severity }),
  );
  list($("dl", item), facts, drawFact);
  return item;
}

function drawNeed({ name, description, example, secret, required, choices, default: usual, reference }) {
  const about = [description, !required && _("(optional)")].filter(Boolean).join(" ");
  const item = stamp("need", { name, about }, { need: name });
  const [text, menu, tick] = $$("input, select", item);
  const field = choices.length ? menu : text;
  (choices.length ? text : menu).remove();
  menu.append(new Option(usual ?? "", ""), ...choices.filter((one) => one !== usual).map((one) => new Option(one)));
  text.placeholder = usual ?? example ?? "";
  show(tick.parentElement, secret && reference);

  const drawFate = () => {
    const isOutside = tick.checked && !tick.parentElement.hidden;
    const fate = isOutside
      ? _("The file will hold {reference} in its place.", { reference })
      : secret && _("What you type goes into your file as plain text.");
    show(field, !isOutside);
    fill(item, { fate });
  };
  field.value = state.answers.values[name] ?? "";
  tick.checked = state.answers.outside.includes(name);
  field.oninput = () => answer({ values: { ...state.answers.values, [name]: field.value } });
  tick.onchange = () => {
    answer({ outside: [...state.answers.outside.filter((other) => other !== name), ...(tick.checked ? [name] : [])] });
    drawFate();
  };
  drawFate();
  return item;
}

function receive({ snippet }) {
  replace("snippet", snippet, { link: state.arriving });
  revealResults();
}

watch(
  () => ({ arrived: linked.fresh }),
  // This changes the state, which must wait until every watcher has seen the present one.
  ({ arrived }) => arrived && queueMicrotask(() => receive(arrived)),
);

watch(
  () => ({
    isBlank: isBlank("snippet") && !state.arriving,
    isDone: hasLedToChange("snippet"),
    link: state.snippet.link,
  }),
  ({ isBlank, isDone, link }) => {
    show($("#adding .welcome"), isBlank);
    show($("#from-link"), link);
    show($("#add-another"), isDone);
  },
);

watch(
  () => ({ shown: preview.answer }),
  ({ shown }) => {
    show($("#preview"), shown);
    list($("#newcomers > ul"), shown?.servers ?? [], drawNewcomer);
    if (!shown) return;
    const { servers, fields, choices, losses, obstacle, is_taken, is_log } = shown;
    show($("#newcomers"), servers.length + choices.length);
    list($("#losses ul"), losses, drawLoss);
    show($("#losses"), losses.length);
    drawChoices($("#choice"), choices, state.answers.choice);

    show($("#details"), fields.length || servers.length === 1);
    show($("#name").parentElement, servers.length === 1);
    $("#name").placeholder = shown.name;

    show(fill($("#obstacle"), { message: obstacle?.message }), obstacle);
    show($("#repair-first"), obstacle?.about === "file");
    show($("#explain-instead"), is_log);
    show($("#replace").parentElement, is_taken);
    if (!obstacle && !$("#details").contains(document.activeElement))
      announce(...servers.slice(0, 3).map(({ does }) => does));
  },
);

// The fields stay as they are while the user types in them.
watch(
  () => ({ fields: JSON.stringify(preview.answer?.fields), snippet: state.snippet, lang: state.lang }),
  () => list($("#needs"), preview.answer?.fields ?? [], drawNeed),
);

watch(
  () => state.answers,
  ({ name, replace }) => {
    setValue($("#name"), name);
    $("#replace").checked = replace;
  },
);

watch(
  () => ({
    shown: preview.answer,
    checked: report.answer,
    client: state.client,
    isNew: isBlank("config"),
    found: whereaboutsOf(state.client),
  }),
  ({ shown, checked, client, isNew, found }) => {
    if (!shown) return;
    const app = clientNamed(client || checked?.client);
    const isReadable = shown.servers.length > 0;
    const isUnknown = !client && (!app || app.id === "generic");
    const why = isNew
      ? _("Each app wants its own kind of file.")
      : _("Pick it, so that the server is written as your app wants it.");
    // Someone who has not given their file may not know where it is.
    const help = isUnknown ? appsQuestion(why) : isNew && found?.app && filePanel({ ...found, restart: null });
    put($("#decision .finder"), isReadable && help);
    show($("#no-file"), isReadable && isNew);
    const canAdd = !shown.obstacle && !(isNew && isUnknown);
    show($("#add"), canAdd).textContent = isNew ? _("Create my file") : _("Add to my file");
    fill($("#decision"), { target: canAdd && app && _("Written for: {name}", app) });
  },
);

$("#choice").onchange = () =>
  answer({ choice: $("#choice").value ? Number($("#choice").value) : null, replace: false });
// Leave to replace one server is no leave to replace another.
$("#name").oninput = () => answer({ name: $("#name").value, replace: false });
$("#replace").onchange = () => answer({ replace: $("#replace").checked });
$("#add").onclick = () => preview.request && makeChange(aboutSnippet("add"));
$("#repair-first").onclick = () => (update({ task: "check" }), goToResults());
$("#explain-instead").onclick = () => (move("snippet", "log", "diagnose"), goToResults());
$("#add-another button").onclick = () => (replace("snippet", ""), $("#snippet").focus());
