"""Adding a server: what it would do and what it needs, and then the user's whole file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NotRequired, TypedDict

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _, n_
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.printable import listing, printable
from mcpconf.base.records import replace
from mcpconf.base.rule import Severity
from mcpconf.edits.add import Addition, AddRefusedError, Decision, Refusal, Wishes
from mcpconf.edits.add.needs import NeedRecord
from mcpconf.edits.change import LossRecord
from mcpconf.inputs.launches import is_config_path
from mcpconf.model.source import Source
from mcpconf.report.card.permissions import RowRecord, review
from mcpconf.report.card.preview import what_it_does
from mcpconf.report.masked import MaskedServer
from mcpconf.report.report import finding_message
from mcpconf.rules.findings import Finding
from mcpconf.web.changes import ChangeView, insertion_lines, loss_deeds
from mcpconf.web.follow_ups import FollowUp, follow_up, texts_of
from mcpconf.web.requests import FileRequest, FileSetting, analysis_of, settings_of, typed_value

_UNDECIDED = _("Say above what to do with each name that your file already uses.")
_NOTHING_NEW = _("You keep every server that you have, so there is nothing to add.")


class ClashAnswer(TypedDict):
    action: Literal["keep", "replace", "rename"]
    name: str


class Answers(TypedDict, total=False):
    name: str
    # By each name that the file has already.
    decisions: dict[str, ClashAnswer]
    choice: int | None
    values: dict[str, str]
    # The fields whose values stay out of the file.
    outside: list[str]


class AddRequest(FileRequest):
    snippet: str
    answers: NotRequired[Answers]
    # Given where the snippet is the user's own config for another app.
    own: NotRequired[FileSetting | None]


class Remark(TypedDict):
    rule: str
    severity: Severity
    message: str
    help: str


class Newcomer(TypedDict):
    name: str
    # In full, with its real values.
    does: str
    facts: list[RowRecord]
    remarks: list[Remark]


class Obstacle(TypedDict):
    about: Refusal
    message: str


class Clash(TypedDict):
    name: str
    shown: str
    # A name that is free.
    suggested: str


class Preview(TypedDict):
    # The app that the entry is written for.
    client: str
    servers: list[Newcomer]
    fields: list[NeedRecord]
    # The name that it has unless the user gives one.
    name: str | None
    choices: list[str]
    losses: list[LossRecord]
    obstacle: Obstacle | None
    clashes: list[Clash]
    is_log: bool
    # What was given as a snippet is the path of a config.
    is_path: bool


def preview(request: AddRequest) -> Preview:
    """Show as much of the snippet as can be read, whatever is wrong with the user's file or answers."""
    before, lang = analysis_of(request), request["lang"]
    blank = filled = obstacle = None
    clashes: dict[str, str] = {}
    try:
        blank = _into_nothing(request, before)
        named = _named(request, blank)
        blank = Addition(request["snippet"], before, named, lang)
        clashes = blank.clashes
        filled = Addition(request["snippet"], before, _with_values(request, named, blank), lang)
        if not filled.servers:
            obstacle = Obstacle(about="name", message=Translator(lang)(_NOTHING_NEW))
    except AddRefusedError as refusal:
        clashes = refusal.clashes or clashes
        is_undecided = not clashes.keys() <= request.get("answers", {}).get("decisions", {}).keys()
        message = Translator(lang)(_UNDECIDED) if is_undecided else str(refusal)
        obstacle = Obstacle(about=refusal.about, message=message)
    shown, reading = filled or blank, Source(request["snippet"]).reading
    return {
        "client": before.config.client.id,
        "servers": list(_newcomers(shown, blank, lang)) if shown and blank else [],
        "fields": [*blank.fields, *blank.extras] if blank else [],
        "name": printable(blank.result.added[0]) if blank and blank.result.added else None,
        "choices": blank.result.choices if blank else _other_choices(request, before),
        "losses": shown.result.losses if shown else [],
        "obstacle": obstacle,
        "clashes": [{"name": name, "shown": printable(name), "suggested": free} for name, free in clashes.items()],
        "is_log": reading is not None and reading.kind == "log",
        "is_path": is_config_path(request["snippet"]),
    }


def add(request: AddRequest) -> ChangeView:
    before, say = analysis_of(request), Translator(request["lang"])
    named = _named(request, _into_nothing(request, before))
    asked = _with_values(request, named, Addition(request["snippet"], before, named, say.lang))
    addition = Addition(request["snippet"], before, asked, say.lang)
    result, names = addition.result, addition.result.added
    if not names:
        raise RefusedError(say(_NOTHING_NEW))
    title = n_(
        "Your file, with {names} added", "Your file, with these added: {names}", len(names), names=listing(names)
    )
    return {
        "text": result.text,
        "title": say(title),
        "deeds": loss_deeds(result.losses),
        "follow_ups": list(_follow_ups(addition, say)),
        "has_left_out": addition.has_left_out,
        "diff": insertion_lines(request["text"], result.text, with_removed=bool(result.replaced)),
    }


def _into_nothing(request: AddRequest, before: Analysis) -> Addition:
    """The snippet as it stands, in an empty file of the same kind."""
    config, own = before.config, request.get("own")
    empty = analyse("", Settings(config.client.id, config.os, config.file.menu_name, on_screen=True))
    asked = Wishes(choice=request.get("answers", {}).get("choice"), own=settings_of(own) if own else None)
    return Addition(request["snippet"], empty, asked, request["lang"])


def _other_choices(request: AddRequest, before: Analysis) -> list[str]:
    """The way back from a choice that cannot be used."""
    with suppress(AddRefusedError):
        return _into_nothing({**request, "answers": {}}, before).result.choices
    return []


def _named(request: AddRequest, blank: Addition) -> Wishes:
    """What the user has said of the servers' names."""
    answers, own = request.get("answers", {}), request.get("own")
    return Wishes(
        name=(answers.get("name", "").strip() or None) if len(blank.servers) == 1 else None,
        decisions={
            name: Decision(said["action"], said["name"].strip()) for name, said in answers.get("decisions", {}).items()
        },
        own=settings_of(own) if own else None,
        choice=answers.get("choice"),
    )


def _with_values(request: AddRequest, named: Wishes, blank: Addition) -> Wishes:
    """Add what the user has typed. An answer to a field that is no longer offered is passed over."""
    answers, values, outside = request.get("answers", {}), {}, []
    for field in (*blank.fields, *blank.extras):
        name = field["name"]
        value = typed_value(answers.get("values", {}).get(name, ""))
        if field["reference"] and name in answers.get("outside", ()):
            outside.append(name)
        elif value or field["spare"]:
            values[name] = value
    return replace(named, values=values, outside=outside)


def _newcomers(addition: Addition, blank: Addition, lang: str) -> Iterator[Newcomer]:
    config, say = addition.after.config, addition.after.translator(lang)
    # The field for a key says what becomes of it, so only a key that came with the snippet is remarked on.
    came_with_key = any(map(_is_of_a_key, blank.findings))
    findings = [finding for finding in addition.findings if came_with_key or not _is_of_a_key(finding)]
    for server in addition.servers:
        said = {finding_message(finding, say): finding for finding in findings if finding.server is server}
        yield {
            "name": printable(server.name.value),
            "does": say(what_it_does(server)),
            "facts": review(MaskedServer(server, config.masks), (), say)["summary"],
            "remarks": [
                {"rule": finding.rule.id, "severity": finding.severity, "message": message, "help": say(finding.help)}
                for message, finding in sorted(said.items(), key=lambda pair: pair[1].severity == "note")
            ],
        }


def _is_of_a_key(finding: Finding) -> bool:
    return "secret" in finding.rule.traits


def _follow_ups(addition: Addition, say: Translator) -> Iterator[FollowUp]:
    after, servers = addition.after, addition.servers
    for need in addition.result.needs:
        own = [server for server in servers if server.name.value == need["server"]] or servers
        step = _(
            'In "{server}", a value is still to be filled in: {label}. '
            "Write it in the file, or undo and fill in its field.",
            server=need["server"],
            label=need["label"],
        )
        texts = texts_of(own)
        blanks = [text for text in texts if (need["example"] in text if need["example"] else not text)]
        yield follow_up(say(step), after, own, blanks or filter(has_placeholder, texts))
    for step_text in addition.result.steps:
        yield follow_up(step_text, after, servers)
