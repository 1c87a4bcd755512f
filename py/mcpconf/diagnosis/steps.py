"""What the user is told to do, for their app and system."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from string import Formatter

from mcpconf.base.messages import Message, Translator, _
from mcpconf.clients.locations import SYSTEM_NAMES, all_locations, for_system
from mcpconf.clients.model import SYSTEMS
from mcpconf.diagnosis.cases import Case
from mcpconf.diagnosis.cause import Advice, holds
from mcpconf.diagnosis.causes.apps import CONFIG_INVALID
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE, TEST_NOT_RUN
from mcpconf.report.card.checklist import StepRecord, checklist
from mcpconf.report.masked import MaskedServer
from mcpconf.shell.quoting import command_line

_OPEN = {
    "windows": _("Open PowerShell: press the Windows key, type PowerShell, and press Enter."),
    "macos": _("Open Terminal: press Command and Space, type Terminal, and press Enter."),
    "linux": _("Open a terminal: look for Terminal among your applications."),
    None: _("Open the program called Terminal or, on Windows, PowerShell."),
}


def filled(message: Message, names: Mapping[str, str]) -> Message | None:
    """Put the names into a message. Return None if it needs a name that is not known."""
    return message._replace(params=names) if _slots(message.template) <= names.keys() else None


def _slots(template: str) -> set[str]:
    return {name for _text, name, _format, _conversion in Formatter().parse(template) if name}


def step_records(case: Case, say: Translator) -> list[StepRecord]:
    steps = [*_from_config(case), *(one for step in case.cause.steps for one in _for_systems(case, step))]
    if case.cause is CAUSE_NOT_SHOWN:
        steps += _where_the_log_is(case)
    elif case.cause not in (NO_FAILURE, TEST_NOT_RUN):
        steps += _closing(case)
    records: list[StepRecord] = [{"text": say(text), "command": command} for text, command in steps]
    if case.cause is CAUSE_NOT_SHOWN:
        records += _by_hand(case, say)
    first = next((index for index, record in enumerate(records) if record["command"]), None)
    if first is not None:
        records.insert(first, {"text": say(_OPEN[case.os]), "command": None})
    return records


def _for_systems(case: Case, step: Advice) -> Iterator[tuple[Message, str | None]]:
    """Yield a step for the user's system. With that unknown, one that does not hold everywhere says where it does."""
    text = filled(step.text, case.names)
    if text is None or not _slots(" ".join(step.command)) <= case.names.keys():
        return
    candidates = [case.os] if case.os else sorted(SYSTEMS, key=lambda system: system == "windows")
    systems: dict[str | None, list[str]] = {}
    for system in candidates:
        if holds(step.when, case.facts(system)):
            words = [word.format_map(case.names) for word in (system == "windows" and step.windows) or step.command]
            systems.setdefault(command_line(words, system) if words else None, []).append(SYSTEM_NAMES[system])
    for command, names in systems.items():
        yield (
            text if len(names) == len(candidates) else _("{systems}: {step}", systems=", ".join(names), step=text),
            command,
        )


def _from_config(case: Case) -> Iterator[tuple[Message, None]]:
    if case.analysis is None or case.cause is NO_FAILURE:
        return
    if case.finding:
        yield (
            _(
                "The config has a fault that may explain this. {fault} {help}",
                fault=case.finding.message,
                help=case.finding.help,
            ),
            None,
        )
    elif case.is_mended:
        text = _(
            "The config has the cure for this already, so the log may be older. Quit the app fully, open it again, "
            "and look at the newest lines. Go on with these steps only if the error comes back."
        )
        yield text, None
    elif case.cause is CONFIG_INVALID:
        yield _("mcpconf finds no error in this config. It may be mended, or the app may read another file."), None
    elif case.analysis.errors:
        yield _("The config also has errors. Repair those first."), None
    elif not case.servers and "server" in case.names:
        yield (
            _(
                'The config has no server called "{server}". The app may read another file.',
                server=case.names["server"],
            ),
            None,
        )


def _closing(case: Case) -> Iterator[tuple[Message, None]]:
    places = dict.fromkeys(place for file in case.client.files for place in all_locations(file, case.os))
    if places and case.analysis is None and (case.cause.cures or case.cause.rules):
        yield _("{client} looks for its config at: {paths}", client=case.client.name, paths="; ".join(places)), None
    yield case.client.restart, None
    if not case.verdict.is_certain:
        yield from _where_the_log_is(case)


def _where_the_log_is(case: Case) -> Iterator[tuple[Message, None]]:
    logs = case.client.logs
    if isinstance(logs, Message):
        yield logs, None
    elif logs and (path := for_system(logs, case.os)):
        yield _("The log is at: {path}", path=path), None
    elif case.client.is_generic and case.cause is CAUSE_NOT_SHOWN:
        yield _("Say which app this is, to be told where it keeps that log."), None


def _by_hand(case: Case, say: Translator) -> list[StepRecord]:
    if not case.verdict.topics.isdisjoint(("by-hand", "probe")):
        return []
    if case.analysis is None or len(case.servers) != 1:
        text = _("To test the server by hand, check its config with mcpconf, and run the command on the server's card.")
        return [{"text": say(text), "command": None}]
    config = case.analysis.config
    return checklist(config, MaskedServer(case.servers[0], config.masks), say)
