"""The reference of errors, made from the causes' own declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from mcpconf.base.messages import Message, Translator
from mcpconf.base.printable import without_controls
from mcpconf.clients import client_ids, get_client
from mcpconf.clients.locations import SYSTEM_NAMES
from mcpconf.diagnosis.cause import Advice, Cause
from mcpconf.diagnosis.causes import CAUSES
from mcpconf.diagnosis.names import SLOTS
from mcpconf.report.redaction import fenced
from mcpconf.shell.quoting import command_line

_NAMES = {kind: kind.upper() for kind in (*SLOTS, "server", "version", "others")}
_say = Translator("en")


def _text(message: Message) -> str:
    return _say(message._replace(params=_NAMES))


def _condition(when: str) -> str:
    """Name the system and the app of a condition. A step that goes with one wording says so itself."""
    titles = {**SYSTEM_NAMES, **{client: get_client(client).name for client in client_ids()}}
    terms = ((term.startswith("!"), term.lstrip("!").split("|")) for term in when.split())
    known = ((absent, [titles[fact] for fact in facts if fact in titles]) for absent, facts in terms)
    return "; ".join(f"{'not ' if absent else ''}{', '.join(names)}" for absent, names in known if names)


def _step(step: Advice, escaped: Callable[[str], str]) -> str:
    condition = _condition(step.when)
    usual, windows = (
        command_line([word.format_map(_NAMES) for word in words], system) if words else None
        for words, system in ((step.command, None), (step.windows, "windows"))
    )
    parts = (condition and f"({condition})", escaped(_text(step.text)), usual and f"`{usual}`")
    return "- " + " ".join(filter(None, (*parts, windows and f"or, on Windows, `{windows}`")))


def _cause(cause: Cause, escaped: Callable[[str], str]) -> Iterator[str]:
    yield f"## {cause.id}"
    yield escaped(_text(cause.messages[-1]))
    yield fenced("\n\n".join(without_controls(wording.example) for wording in cause.wordings), "text")
    yield "\n".join(dict.fromkeys(_step(step, escaped) for step in cause.steps))
    if cause.rules:
        yield "In the config: " + ", ".join(f"[{link.id}](rules.md#{link.id})" for link in cause.rules) + "."


def errors(table: Callable[..., str], escaped: Callable[[str], str]) -> list[str]:
    """Return the blocks of docs/errors.md, written with the table and the escaping of the other references."""
    rows = (
        (f"[{cause.id}](#{cause.id})", escaped(_text(cause.messages[-1])), "yes" if cause.cures or cause.rules else "")
        for cause in CAUSES
    )
    return [
        "# Errors and logs",
        "`mcpconf diagnose LOG` names one of these causes for each server that fails. The latest attempt of a server\n"
        "counts, and a connection clears what came before it. Each section shows some of the cause's wordings and all\n"
        "of its steps; a diagnosis gives only the steps that fit the wording, the app and the system. With\n"
        "`--config`, it also points at the entry, and offers a repair where the cure is an edit.",
        table(("Cause", "Meaning", "Repair"), *rows),
        *(block for cause in CAUSES for block in _cause(cause, escaped)),
    ]
