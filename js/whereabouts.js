// Which app the user has, and where its file and its log are. The build supplies that, so it does not wait for Python.
import { $, $$, button, element, goToResults, list, show, stamp } from "./dom.js";
import { embeddedText } from "./embedded.js";
import { _, pageData } from "./i18n.js";
import { drawHow, drawStep, drawSteps } from "./records.js";
import { clientNamed } from "./settings.js";
import { state, update } from "./state.js";
import { refresh } from "./watch.js";

let guides = null;
embeddedText("guides.json").then(
  (json) => ((guides = JSON.parse(json)), refresh()),
  // A page that is cut short says so when Python fails to start.
  () => {},
);

/** For an app's usual file, or for the one that the user has picked. */
export function whereaboutsOf(client) {
  const place = (client === state.client && state.place) || clientNamed(client)?.files[0].place;
  return guides?.[state.lang][client]?.[place][state.os] ?? null;
}

/** The button is drawn again or goes, so the focus passes to its successor or to the card that held it. */
function choose(client, { currentTarget }) {
  const [welcome, card] = [
    currentTarget.closest(".welcome, #empty-file"),
    currentTarget.closest("#decision, #put-back"),
  ];
  update({ client });
  const successor = welcome ? $(`[data-app="${client}"]`, welcome) : card;
  if (successor) successor.focus({ preventScroll: true });
  else goToResults();
}

/** The main apps, one click away. `rows` say how each takes the text, in the colour that its verdict will have. */
export function appButtons(rows = []) {
  const draw = ({ id, name }) => {
    const row = rows.find((other) => other.id === id);
    const app = stamp("app", { name, label: row?.label }, row ? { app: id, tone: row.outcome } : { app: id });
    show($(".sign", app), row);
    return Object.assign(app, { ariaPressed: String(id === state.client), onclick: (event) => choose(id, event) });
  };
  const openMenu = () => {
    $("#client").focus();
    $("#client").showPicker?.();
  };
  const main = pageData().clients.filter(({ is_main }) => is_main);
  return [...main.map(draw), button(_("Another app…"), openMenu, "link")];
}

export function appsQuestion(why) {
  const question = stamp("apps", { why });
  $(".apps", question).append(...appButtons());
  return question;
}

function panel(title, { how, menu, restart, hints = [], how_to_open = [] }) {
  const drawn = stamp("whereabouts", { title, how, menu, restart });
  list($(".hints", drawn), hints, (hint) => element("p", hint));
  drawHow(
    $(".how", drawn),
    how_to_open.map((text) => ({ text })),
  );
  show($(".others", drawn), false);
  return drawn;
}

/** With `how`, it is worded for a file that the user is about to put there. */
export function filePanel({ app, menu, locations, hints, restart, how_to_open }, how) {
  const drawn = panel(how ? _("Where it goes in {app}", { app }) : _("Where {app} keeps this file", { app }), {
    how,
    menu,
    hints,
    how_to_open,
    restart: restart && _("After saving: {restart}", { restart }),
  });
  list($(".locations", drawn), locations, ({ path, scope_label, systems }) =>
    drawStep({ text: systems ? `${scope_label} (${systems})` : scope_label, command: path }),
  );
  return drawn;
}

function logPanel({ app, logs }) {
  const drawn = panel(_("Where to find the errors of {app}", { app }), {});
  drawSteps($(".locations", drawn), logs);
  return drawn;
}

function offerOtherFiles(drawn, { label }) {
  const pick = (place) => (update({ place }), $("#results").focus({ preventScroll: true }));
  const others = clientNamed(state.client).files.filter((file) => file.label !== label);
  const links = others.map((file) => button(file.label, () => pick(file.place), "link small"));
  show($(".others", drawn), others.length && !state.config.filename).append(...links);
  return drawn;
}

/** For a welcome: the question, and the answer for the chosen app. */
export function drawFinders(found) {
  for (const finder of $$(":is(.welcome, #empty-file) .finder")) {
    const isForLog = finder.closest("#diagnosing");
    const why = isForLog ? _("Pick it to see where its log is.") : _("Pick it to see where its file is.");
    finder.replaceChildren(appsQuestion(!found?.app && why));
    if (!found?.app) continue;
    const files = { ...found, locations: [...found.locations, ...found.elsewhere] };
    finder.append(isForLog ? logPanel(found) : offerOtherFiles(filePanel(files), found));
  }
}

/** What to know about saving a file that holds real values. */
export const savingNotice = (found) => [pageData().real_values, found?.download_hint].filter(Boolean).join(" ");
