"""Adding a server: what it would do and what it needs, and then the user's whole file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NotRequired, TypedDict

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.printable import listing, printable
from mcpconf.base.records import replace
from mcpconf.base.references import Form, find_references
from mcpconf.base.rule import Severity
from mcpconf.edits.add import Addition, AddRefusedError, Refusal, Wishes
from mcpconf.edits.add.needs import NeedRecord
from mcpconf.edits.convert.batch import LossRecord
from mcpconf.model.source import Source
from mcpconf.report.card.permissions import RowRecord, review
from mcpconf.report.card.preview import what_it_does
from mcpconf.report.masked import MaskedServer
from mcpconf.report.report import finding_message
from mcpconf.rules.findings import Finding
from mcpconf.web.changes import Change, insertion_lines
from mcpconf.web.requests import FileRequest, FileSetting, analysis_of, settings_of


class Answers(TypedDict, total=False):
    name: str
    replace: bool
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


class Preview(TypedDict):
    servers: list[Newcomer]
    fields: list[NeedRecord]
    # The name that it has unless the user gives one.
    name: str | None
    choices: list[str]
    losses: list[LossRecord]
    obstacle: Obstacle | None
    # Whether the file has a server of that name.
    is_taken: bool
    is_log: bool


def preview(request: AddRequest) -> Preview:
    """Whatever is wrong with the user's file or answers, it shows as much of the snippet as can be read."""
    before, lang = analysis_of(request), request["lang"]
    blank = filled = obstacle = None
    is_taken = False
    try:
        blank = _into_nothing(request, before)
        asked = _asked(request, blank)
        try:
            filled = Addition(request["snippet"], before, replace(asked, replace=False), lang)
        except AddRefusedError as refusal:
            if refusal.about != "name":
                raise
            filled, is_taken = Addition(request["snippet"], before, replace(asked, replace=True), lang), True
            if not asked.replace:
                raise
    except AddRefusedError as refusal:
        obstacle = Obstacle(about=refusal.about, message=str(refusal))
    shown, reading = filled or blank, Source(request["snippet"]).reading
    return {
        "servers": list(_newcomers(shown, blank, lang)) if shown and blank else [],
        "fields": blank.fields if blank else [],
        "name": printable(blank.result.added[0]) if blank else None,
        "choices": blank.result.choices if blank else _other_choices(request, before),
        "losses": shown.result.losses if shown else [],
        "obstacle": obstacle,
        "is_taken": is_taken,
        "is_log": reading is not None and reading.kind == "log",
    }


def add(request: AddRequest) -> Change:
    before, say = analysis_of(request), Translator(request["lang"])
    asked = _asked(request, _into_nothing(request, before))
    addition = Addition(request["snippet"], before, asked, say.lang)
    text, names = addition.result.text, addition.result.added
    title = n_(
        "Your file, with {names} added", "Your file, with these added: {names}", len(names), names=listing(names)
    )
    return {
        "text": text,
        "title": say(title),
        "deeds": [
            {"title": loss["message"], "line": None, "server": loss["server"], "safe": True, "diff": []}
            for loss in addition.result.losses
        ],
        "follow_ups": [say(step) for step in _follow_ups(addition, asked)],
        "notice": None,
        "diff": insertion_lines(request["text"], text, with_removed=asked.replace),
    }


def _into_nothing(request: AddRequest, before: Analysis) -> Addition:
    """The snippet as it stands, in an empty file of the same kind."""
    config, own = before.config, request.get("own")
    empty = analyse("", Settings(config.client.id, config.os, config.file.menu_name))
    asked = Wishes(choice=request.get("answers", {}).get("choice"), own=settings_of(own) if own else None)
    return Addition(request["snippet"], empty, asked, request["lang"])


def _other_choices(request: AddRequest, before: Analysis) -> list[str]:
    """The way back from a choice that cannot be used."""
    with suppress(AddRefusedError):
        return _into_nothing({**request, "answers": {}}, before).result.choices
    return []


def _asked(request: AddRequest, blank: Addition) -> Wishes:
    """An answer to a field that is no longer offered is passed over."""
    answers, own, values = request.get("answers", {}), request.get("own"), {}
    for field in blank.fields:
        name = field["name"]
        reference = field["reference"] if name in answers.get("outside", ()) else None
        if value := reference or answers.get("values", {}).get(name, "").strip():
            values[name] = value
    return Wishes(
        name=(answers.get("name", "").strip() or None) if len(blank.servers) == 1 else None,
        values=values,
        replace=answers.get("replace", False),
        own=settings_of(own) if own else None,
        choice=answers.get("choice"),
    )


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
    return finding.rule.id == "likely-secret"


def _follow_ups(addition: Addition, asked: Wishes) -> Iterator[Message]:
    for need in addition.result.needs:
        yield _("{name} still needs its value. Write it in the file, or undo and fill in its field.", name=need["name"])
    for field in addition.fields:
        if field["reference"] and asked.values.get(field["name"]) == field["reference"]:
            [reference] = find_references(field["reference"])
            if reference.form is Form.INPUT:
                yield _("Have {name} at hand: the app asks for it when it starts the server.", name=field["name"])
            else:
                yield _("Set the variable {name} on your computer, then start the app again.", name=reference.name)
