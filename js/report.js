// Draws the bridge's records. `actions` holds what the buttons do.
import { $, $$, button, element, fill, list, sentences, stamp } from "./dom.js";
import { _ } from "./i18n.js";

const SERVERS_AT_ONCE = 20;

const severityName = (severity) => ({ error: _("Error"), warning: _("Warning"), note: _("Note") })[severity];
const drawStep = ({ text, command }) => stamp("step", { text, command });

function drawFinding(finding, index, actions) {
  const { rule, severity, server, line, column, message, help, fix, choices, related } = finding;
  const place = _("Line {line}, column {column}", { line: String(line), column: String(column) });
  const item = stamp(
    "finding",
    { severity: severityName(severity), place, server, message, help, rule },
    { rule, severity },
  );
  // The whole card is a target for the mouse; its "Line" button serves the keyboard.
  item.onclick = ({ target }) => {
    const selectingWords = !getSelection().isCollapsed && item.contains(getSelection().anchorNode);
    if (target.matches(".place") || !(target.closest("button") || selectingWords)) actions.select(finding);
  };
  $("[data-slot=rule]", item).onclick = () => actions.explain(rule);
  list($(".related", item), related, (other) => {
    const row = stamp("related", { place: _("Line {line}", { line: String(other.line) }), message: other.message });
    $("button", row).onclick = () => actions.select(other);
    return row;
  });
  const drawRepair = ({ title, safe }, choice) => {
    const repair = stamp("repair", { title, caution: safe ? "" : _("needs review") });
    repair.onclick = () => actions.fix({ finding: index, choice });
    return repair;
  };
  list($(".repairs", item), fix ? [fix] : choices, drawRepair);
  return item;
}

function drawServer({ name, transport, loads, review, checklist }) {
  const [status, label] = { true: ["loads", _("Loads")], false: ["fails", _("Does not load")] }[loads] ?? [];
  const card = stamp("server", { name, transport, label }, { status: status ?? "unknown" });
  list($("dl", card), review.summary, ({ label, text }) => stamp("fact", { label, text }));
  list($("ol", card), checklist, drawStep);
  $("details", card).hidden = checklist.length === 0;
  return card;
}

function drawQuestions(questions, valid) {
  list($("#questions"), Object.entries(questions), ([name, { title, answer, message, count }]) => {
    const tone = name === "structure" ? (valid ? "good" : "bad") : count ? "attention" : "open";
    return stamp("question", { title, answer, message }, { question: name, tone });
  });
}

export function drawReport(report, actions) {
  const { questions, detection, findings, fixable, servers } = report;
  drawQuestions(questions, report.valid);
  fill($("#report"), { detection: detection.message, omitted: report.omitted_message });
  const offer = ({ id, name }) => button(_("Check for {name}", { name }), () => actions.choose(id));
  list($("#suggested"), detection.suggested, offer);

  $("#fix-all").hidden = !fixable.safe;
  $("#fix-unsafe").hidden = !fixable.unsafe;
  $("#fix-unsafe").textContent = _("Fix all, including what needs review ({count})", { count: fixable.unsafe });

  const errorsFirst = [...findings].sort((a, b) => (b.severity === "error") - (a.severity === "error"));
  for (const section of $$("[data-group]")) {
    const members = errorsFirst.filter(({ group }) => group === section.dataset.group);
    fill(section, { count: String(members.length) }).hidden = members.length === 0;
    list($("ul", section), members, (finding) => drawFinding(finding, findings.indexOf(finding), actions));
  }

  fill($("#servers"), { count: String(servers.length) }).hidden = servers.length === 0;
  list($("#servers > ul"), servers, drawServer, SERVERS_AT_ONCE);
  list($("#next-steps ol"), report.next_steps, drawStep);
  $("#next-steps").hidden = report.next_steps.length === 0;
  sentences($("#notices"), report.notices);

  const spoken = Object.values(questions).flatMap(({ title, answer, message }) => [title, answer, message]);
  $("#announcer").replaceChildren(...spoken.map((text) => element("p", text)));
}

export function drawEverywhere(clients, actions) {
  list($("#everywhere ul"), clients, ({ id, name, status, label, reason }) => {
    const row = stamp("client", { name, label, reason }, { client: id, status });
    const [choose, convert] = $$("button", row);
    choose.onclick = () => actions.choose(id);
    convert.onclick = () => actions.convert(id);
    convert.ariaLabel = _("Convert to {name}", { name });
    return row;
  });
}

export function drawChange({ applied, withheld, notice, diff }) {
  const title = applied.length ? _("What changed") : _("Nothing was changed");
  const left = _("Fixes left for you to review, as they guess or change what gets run: {count}", { count: withheld });
  const panel = fill($("#change"), { title, withheld: withheld ? left : "", notice });
  list($("ul", panel), applied, ({ title, follow_up }) => stamp("applied", { title, "follow-up": follow_up }), 8);
  const tags = { removed: "del", added: "ins" };
  list($("pre", panel), diff, ({ kind, text }) => element(tags[kind] ?? "span", text, { className: kind }), 500);
}
