"""What a change leaves for the user to do, for as long as it is still to do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from mcpconf.analysis import Analysis
from mcpconf.base.messages import _
from mcpconf.base.placeholders import MASK
from mcpconf.model.servers import Server
from mcpconf.report.card.checklist import StepRecord
from mcpconf.web.requests import FileRequest, analysis_of
from mcpconf.web.variables import Step, how_to_set, variables_of


class FollowUp(TypedDict):
    """It stands while one of `servers` is there, holds one of `values` and needs one of `variables`.

    An empty list asks for nothing.
    """

    text: str
    servers: list[str]
    values: list[str]
    variables: list[str]
    # The key that the change took out of the file, for the user to copy into its variable.
    key: NotRequired[str]


class TodoRequest(FileRequest):
    follow_ups: list[FollowUp]


class Todo(TypedDict):
    steps: list[str]
    how_to_set: list[StepRecord | Step]


def follow_up(text: str, analysis: Analysis, servers: Sequence[Server], values: Iterable[str] = ()) -> FollowUp:
    """`servers` are those of the changed file that it is about."""
    values = list(values)
    return {
        "text": text,
        "servers": [server.name.value for server in servers],
        "values": values,
        "variables": [] if values else [name for name in variables_of(analysis, servers) if name in text],
    }


def texts_of(servers: Iterable[Server]) -> set[str]:
    return {node.value for server in servers for node in server.node.walk() if node.kind == "string"}


def todo(request: TodoRequest) -> Todo:
    analysis = analysis_of(request)
    steps, variables, keys = dict[str, None](), dict[str, None](), dict[str, str]()
    for one in request["follow_ups"]:
        servers = [server for server in analysis.servers if server.name.value in one["servers"]]
        needed = [name for name in variables_of(analysis, servers) if name in one["variables"]]
        is_done = (
            (one["servers"] and not servers)
            or (one["values"] and texts_of(servers).isdisjoint(one["values"]))
            or (one["variables"] and not needed)
        )
        # In a broken text, what seems to be gone may only be unread.
        if not is_done or not analysis.config.parses:
            steps[one["text"]] = None
            variables |= dict.fromkeys(needed)
            keys |= dict.fromkeys(needed, one["key"]) if "key" in one else {}
    config, say = analysis.config, analysis.translator(request["lang"])
    copies: list[Step] = [
        {"text": say(_("Copy the value for {name} from here.", name=name)), "command": MASK, "whole": key}
        for name, key in keys.items()
    ]
    how = how_to_set(list(variables), config.client, config.os, say)
    return {"steps": list(steps), "how_to_set": [*how[:-1], *copies, *how[-1:]]}
