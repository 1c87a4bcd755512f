"""One server's open row: its card, and the changes to it."""

from __future__ import annotations

import re
from typing import NotRequired, TypedDict

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.printable import printable
from mcpconf.edits.edit import Request, edit_server
from mcpconf.edits.values import Value, named_values
from mcpconf.model.servers import Server
from mcpconf.report.card.checklist import StepRecord, checklist
from mcpconf.report.card.permissions import RowRecord, credential_labels, review
from mcpconf.report.masked import MaskedServer
from mcpconf.web.changes import ChangeView, diff_lines, loss_deeds
from mcpconf.web.follow_ups import follow_up
from mcpconf.web.requests import FileRequest, typed_value
from mcpconf.web.rows import entry_id, row_ids, server_of
from mcpconf.web.variables import Step, how_to_set, variables_of

_ADDRESSES = ("url", "database")
_TERMINALS = {
    "windows": _('To get a PowerShell window, open Start, type "PowerShell" and press Enter.'),
    "macos": _('To get a terminal, press Cmd+Space, type "Terminal" and press Return.'),
}


class Settable(TypedDict):
    key: str
    label: str
    # None for a likely secret, which is not put on show.
    value: str | None
    # What to put in the field, where it starts empty.
    hint: str


class Card(TypedDict):
    row: str
    entry: str
    name: str
    can_edit: bool
    values: list[Settable]
    facts: list[RowRecord]
    steps: list[Step]
    has_test: bool
    how_to_set: list[StepRecord]
    terminal: str | None


class RowRequest(FileRequest):
    row: str


class EditRequest(RowRequest):
    remove: NotRequired[bool]
    enabled: NotRequired[bool]
    name: NotRequired[str]
    values: NotRequired[dict[str, str]]


def card(request: RowRequest) -> Card:
    analysis, server = server_of(request, request["row"])
    config, say = analysis.config, analysis.translator(request["lang"])
    masked, steps = MaskedServer(server, config.masks), steps_of(analysis, server, say.lang)
    # A key inside an address is changed more often than the address.
    values = sorted(named_values(server), key=lambda value: value.name in _ADDRESSES)
    has_test = any(step.get("is_test") for step in steps)
    return {
        "row": request["row"],
        "entry": entry_id(server),
        "name": server.name.value,
        "can_edit": config.kind == "config",
        "values": list({value.name: _settable(analysis, value, say) for value in values}.values()),
        "facts": review(masked, credential_labels(config).get(server, ()), say)["summary"],
        # The last step says where to give the output, and the row has its own box for that.
        "steps": steps[:-1] if has_test else steps,
        "has_test": has_test,
        "how_to_set": how_to_set(variables_of(analysis, [server]), config.client, config.os, say),
        "terminal": say(_TERMINALS[config.os]) if has_test and config.os in _TERMINALS else None,
    }


def steps_of(analysis: Analysis, server: Server, lang: str) -> list[Step]:
    """The steps that test a server, each command both as it is shown and as it is copied."""
    config, say = analysis.config, analysis.translator(lang)
    shown, whole = (checklist(config, MaskedServer(server, config.masks), say, whole=real) for real in (False, True))
    return [{**step, "whole": real["command"]} for step, real in zip(shown, whole, strict=True)]


def _settable(analysis: Analysis, value: Value, say: Translator) -> Settable:
    return {
        "key": value.name,
        "label": say(_label(value.name)),
        "value": None if analysis.config.holds_secret(value.node) else value.text,
        "hint": say(_("Paste the whole new address") if value.name in _ADDRESSES else _("Paste the new value")),
    }


def _label(name: str) -> Message:
    """A value's name in words, where the name is not one that the user wrote."""
    if folder := re.fullmatch(r"folder(?:-(\d+))?", name):
        return _("Its folder number {number}", number=folder[1]) if folder[1] else _("Its folder")
    words = {
        "url": _("Its address"),
        "database": _("The database's address"),
        "password": _("Its password"),
        "cwd": _("The folder that it starts in"),
    }
    return words.get(name) or _("{key}", key=printable(name))


def edit(request: EditRequest) -> ChangeView:
    """Remove the row's server, turn it off or on, rename it, or set one of its values."""
    (before, server), say = server_of(request, request["row"]), Translator(request["lang"])
    values = {name: typed_value(value) for name, value in request.get("values", {}).items()}
    if not all(values.values()):
        raise RefusedError(say(_("Type the new value first.")))
    if any("://" not in values.get(name, "://") and "$" not in values[name] for name in _ADDRESSES):
        raise RefusedError(say(_("Give the whole address, with its start, such as https://.")))
    name = request["name"].strip() if "name" in request else None
    wish = Request(request.get("remove", False), request.get("enabled"), name, values=values)
    key = next(key for key, meaning in before.meaning.servers.items() if meaning.server is server)
    result, after = edit_server(before, key, wish, say.lang)
    if result.text == request["text"]:
        raise RefusedError(say(_("The config already says that.")))
    changed = [one for one in after.servers if one.name.value == (name or key.name)]
    known = variables_of(before, [server])
    steps = [
        say(_("Set the variable {name} on your computer, then start the app again.", name=variable))
        for variable in variables_of(after, changed if values else ())
        if variable not in known
    ]
    return {
        "text": result.text,
        "title": _title(before, server, wish, say.lang),
        "deeds": loss_deeds(result.losses),
        "follow_ups": [follow_up(step, after, changed) for step in steps],
        "diff": diff_lines(request["text"], result.text),
        "row": next(
            (row for one, row in row_ids(after).items() if one in changed and one.container == server.container), None
        ),
    }


def _title(before: Analysis, server: Server, wish: Request, lang: str) -> str:
    if wish.remove:
        title = _('"{server}" was removed', server=server.name)
    elif wish.name is not None:
        title = _('"{server}" is now called "{name}"', server=server.name, name=printable(wish.name))
    elif wish.values:
        title = _('A value of "{server}" was changed', server=server.name)
    elif wish.enabled:
        title = _('"{server}" was turned on', server=server.name)
    else:
        title = _('"{server}" was turned off', server=server.name)
    return before.translator(lang)(title)
