// The task of adding a server: what it would do, what it needs, and the button that adds it.
import { makeChangeOrComplain } from "./change.js";
import { $, $$, announce, fill, goToResults, list, onEnter, put, revealResults, setValue, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";
import { aboutSnippet, ask, linked, preview, problemWith } from "./queries.js";
import { drawChoices, drawFact, drawLoss, drawRemark } from "./records.js";
import { clientNamed } from "./settings.js";
import { amendChanges, answer, hasLedToChange, isBlank, move, replace, state, update } from "./state.js";
import { watch } from "./watch.js";
import { appsQuestion, filePanel, whereaboutsOf } from "./whereabouts.js";

function drawNewcomer({ name, does, facts, remarks }) {
  const item = stamp("newcomer", { name, does });
  list($("ul", item), remarks, drawRemark);
  list($("dl", item), facts, drawFact);
  return item;
}

function drawNeed({
  name,
  label,
  description,
  example,
  secret,
  required,
  spare,
  variable,
  choices,
  default: usual,
  reference,
}) {
  const isOptional = spare || !(required || variable);
  const about = [description, isOptional && _("(optional)")].filter(Boolean).join(" ");
  const item = stamp("need", { label, about }, { need: name });
  const [text, menu, tick] = $$("input, select", item);
  const field = choices.length ? menu : text;
  (choices.length ? text : menu).remove();
  menu.append(new Option(usual ?? "", ""), ...choices.filter((one) => one !== usual).map((one) => new Option(one)));
  text.placeholder = usual ?? example ?? "";
  show(tick.parentElement, secret && reference);

  const drawFate = () => {
    const isOutside = tick.checked && !tick.parentElement.hidden;
    const typed = [
      secret && _("What you type goes into your file as plain text."),
      variable && _("If you leave it blank, you must set the variable {variable} on your computer.", { variable }),
    ];
    const fate = isOutside
      ? _("The file will hold {reference} in its place.", { reference })
      : typed.filter(Boolean).join(" ");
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

/** The three things that can be done about a name that the file already has. */
function drawClash({ name, shown, suggested }) {
  const item = stamp("clash", { name: shown }, { clash: shown });
  const field = $("[type=text]", item);
  const decided = state.answers.decisions[name];
  const drawField = () => show(field.parentElement, $("[value=rename]", item).checked);
  for (const radio of $$("[type=radio]", item))
    Object.assign(radio, { name: `clash ${name}`, checked: radio.value === decided?.action });
  field.value = decided?.name ?? suggested;
  item.oninput = () => {
    const decision = { action: $(":checked", item).value, name: field.value };
    answer({ decisions: { ...state.answers.decisions, [name]: decision } });
    drawField();
  };
  drawField();
  return item;
}

/** The additions that the file ends with, if nothing else has changed it since the first of them. */
function lastAdditions() {
  const additions = [];
  let { text } = state.config;
  for (const { request, answers } of [...state.config.changes].reverse()) {
    if (request.op !== "add" || answers[request.lang].text !== text) break;
    additions.unshift(request);
    text = request.text;
  }
  return additions;
}

/** Writes the servers that were just added anew, for the app that has now been picked. */
async function addAgain() {
  const { config, client, os, place, lang } = state;
  const remade = [];
  for (const earlier of lastAdditions()) {
    const text = remade.at(-1)?.[1].text ?? earlier.text;
    const request = { ...earlier, text, lang, client, os: os || null, place: (!config.filename && place) || null };
    const change = await ask(request);
    if (!change || problemWith(change) || state.config !== config) return;
    remade.push([request, change]);
  }
  if (remade.length) amendChanges(remade);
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
    show($("#preview"), shown && !shown.is_path);
    list($("#newcomers > ul"), shown?.servers ?? [], drawNewcomer);
    if (!shown) return;
    const { servers, fields, choices, losses, clashes, obstacle, is_log } = shown;
    show($("#newcomers"), servers.length + choices.length);
    list($("#losses ul"), losses, drawLoss);
    show($("#losses"), losses.length);
    drawChoices($("#choice"), choices, state.answers.choice);

    const canBeNamed = servers.length === 1 && (!clashes.length || state.answers.name);
    show($("#details"), fields.length || canBeNamed);
    show($("#name").parentElement, canBeNamed);
    // The user knows their own servers, so the button does not wait behind them.
    const [newcomers, neighbour] = [$("#newcomers"), state.snippet.own ? null : $("#details")];
    if (newcomers.nextElementSibling !== neighbour) $("#preview").insertBefore(newcomers, neighbour);
    $("#name").placeholder = shown.name;

    show(fill($("#obstacle"), { message: obstacle?.message }), obstacle);
    show($("#repair-first"), obstacle?.about === "file");
    show($("#explain-instead"), is_log);
    if (!obstacle && !document.activeElement.closest("#details, #clashes"))
      announce(...servers.slice(0, 3).map(({ does }) => does));
  },
);

// The fields stay as they are while the user types in them.
watch(
  () => ({ fields: JSON.stringify(preview.answer?.fields), snippet: state.snippet, lang: state.lang }),
  () => {
    // A new name can change the fields just after the user has moved to one.
    const fields = () => $$("#needs :is(input, select)");
    const focused = fields().indexOf(document.activeElement);
    list($("#needs"), preview.answer?.fields ?? [], drawNeed);
    fields()[focused]?.focus();
  },
);

watch(
  () => ({ clashes: JSON.stringify(preview.answer?.clashes), snippet: state.snippet, lang: state.lang }),
  () => {
    const clashes = preview.answer?.clashes ?? [];
    list($(".stack", show($("#clashes"), clashes.length)), clashes, drawClash);
  },
);

watch(
  () => ({ name: state.answers.name }),
  ({ name }) => setValue($("#name"), name),
);

watch(
  () => ({ client: state.client, os: state.os, place: state.place }),
  ({ client }, before) => before && client && queueMicrotask(addAgain),
);

watch(
  () => ({
    shown: preview.answer,
    client: state.client,
    isNew: isBlank("config"),
    found: whereaboutsOf(state.client),
  }),
  ({ shown, client, isNew, found }) => {
    if (!shown) return;
    const app = clientNamed(shown.client);
    const isReadable = shown.servers.length > 0;
    const isUnknown = !client && app.id === "generic";
    const why = isNew
      ? _("Each app wants its own kind of file.")
      : _("Pick it, so that the server is written as your app wants it.");
    // Someone who has not given their file may not know where it is.
    const help = isUnknown ? appsQuestion(why) : isNew && found?.app && filePanel({ ...found, restart: null });
    put($("#decision .finder"), isReadable && help);
    show($("#no-file"), isReadable && isNew);
    const canAdd = !shown.obstacle && !(isNew && isUnknown);
    show($("#add"), canAdd).textContent = isNew ? _("Create my file") : _("Add to my file");
    // Someone who asked to merge has a file, which must come first.
    $("#add").classList.toggle("primary", !(isNew && state.snippet.own));
    fill($("#decision"), { target: canAdd && _("Written for: {name}", app) });
  },
);

$("#choice").onchange = () => answer({ choice: $("#choice").value ? Number($("#choice").value) : null, decisions: {} });
$("#name").oninput = () => answer({ name: $("#name").value, decisions: {} });
$("#add").onclick = () => preview.request && makeChangeOrComplain(aboutSnippet("add"));
// Where the button is not on offer, what stands in its place says why.
onEnter($("#preview"), () => ($("#add").hidden && !preview.isPending ? $("#decision").focus() : $("#add").click()));
$("#repair-first").onclick = () => (update({ task: "check", waiting: state.snippet }), goToResults());
$("#explain-instead").onclick = () => (move("snippet", "log", "diagnose"), goToResults());
$("#add-another button").onclick = () => (replace("snippet", ""), $("#snippet").focus());
