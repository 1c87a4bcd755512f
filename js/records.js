// The small records that several views draw.
import { $, announce, copy, element, list, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";

export const severityName = (severity) => ({ error: _("Error"), warning: _("Warning"), note: _("Note") })[severity];
export const lineName = (line) => _("Line {line}", { line: String(line) });
export const drawFact = ({ label, text }) => stamp("fact", { label, text });
export const drawLoss = ({ server, field, message }) => stamp("loss", { server, field, message });

/** A command that is shown masked is copied `whole`. */
export function drawStep({ text, command, whole = command }) {
  const step = stamp("step", { text, command });
  const button = $("button", step);
  show($(".copyable", step), command);
  show($(".whole", step), whole !== command);
  if (command) button.ariaLabel = _("Copy {text}", { text: command });
  button.onclick = () => copy(whole, button, _("Copy")).then(() => announce(button.textContent));
  return step;
}

export const drawSteps = (container, steps) => list(container, steps, drawStep);

/** Fills a fold that says how to do something, and hides it if there are no steps. */
export const drawHow = (fold, steps) => drawSteps($("ol", show(fold, steps.length)), steps);

export const drawRemark = ({ rule, severity, message, help }) =>
  stamp("remark", { severity: severityName(severity), message, help }, { rule, severity });

const CONNECTION_TONES = { connected: "ok", failed: "fails", "needs-auth": "attention", "not-tried": "open" };
export const connectionTone = ({ connection }) => CONNECTION_TONES[connection];

/** What a pasted text says of one server's connection. */
export const drawState = ({ name, message, connection }) =>
  stamp("state", { name, message }, { connection, tone: CONNECTION_TONES[connection] });

/** The ways in which a snippet offers its server. */
export function drawChoices(menu, labels, chosen) {
  menu.replaceChildren(new Option(_("The usual one"), ""), ...labels.map((label, index) => new Option(label, index)));
  menu.value = chosen ?? "";
  show(menu.parentElement, labels.length);
}

export function drawDiff(container, lines) {
  const tags = { removed: "del", added: "ins" };
  container.style.setProperty("--digits", String(lines.findLast(({ line }) => line)?.line ?? 1).length);
  const draw = ({ kind, text, line }) => {
    const row = element(tags[kind] ?? "span", text, { className: kind });
    row.dataset.line = line ?? "";
    return row;
  };
  list(container, lines, draw, 500);
}

/** With `isReviewed`, a repair that needs review comes with its own change. */
export function drawDeed({ title, line, server, safe, diff }, isReviewed) {
  const caution = safe ? "" : _("needs review");
  const deed = stamp("deed", { title, place: line && lineName(line), server, caution });
  drawDiff($("pre", deed), isReviewed ? diff : []);
  return deed;
}
