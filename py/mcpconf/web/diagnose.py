"""A log or a test's output explained, and its cure or its limit on tools applied to the user's file."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from mcpconf.base.messages import Translator, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.positions import Lines, Range
from mcpconf.base.printable import shortened
from mcpconf.clients import get_client
from mcpconf.diagnosis import CauseRecord, Diagnosis, apply_cure
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE
from mcpconf.diagnosis.states import StateRecord
from mcpconf.inputs.tool_lists import find_tool_lists
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.tool_review import Review, ToolReviewRecord
from mcpconf.web.changes import ChangeView, diff_lines
from mcpconf.web.fix import change_of
from mcpconf.web.requests import FileRequest, analysis_of, settings_of
from mcpconf.web.rows import Tone, entry_id, server_of
from mcpconf.web.server_details import steps_of
from mcpconf.web.textarea import Selection, Textarea
from mcpconf.web.wrong_box import lead_of

_LONGEST_QUOTE = 300


class LogRequest(FileRequest):
    log: str
    # The row into whose test the text was pasted; or else the server that the user says its tools are from.
    row: NotRequired[str]
    server: NotRequired[str | None]


class CauseName(TypedDict):
    cause: str
    line: int
    server: str | None


class CureRequest(LogRequest):
    of: CauseName
    answer: str


class KeepRequest(LogRequest):
    # Positions among the reviewed tools. None stands for those that only read.
    kept: list[int] | None


class PlacedCause(CauseRecord):
    # For each command that is shown masked, the real one. It is for the clipboard only.
    wholes: dict[str, str | None]
    tone: Tone
    # The line that shows it, for a row, whose box has no line numbers.
    quote: str | None
    # True where a server's state has said that it connects, so that only the steps are left to offer.
    is_aside: bool
    in_log: Selection | None
    in_config: Selection | None


class DiagnoseAnswer(TypedDict):
    # The app that the steps are for, if one is known.
    client: str | None
    healthy: bool
    servers: list[StateRecord]
    review: ToolReviewRecord | None
    causes: list[PlacedCause]
    notices: list[str]
    # What was given as a log is a config.
    is_config: bool


class Trial(TypedDict):
    row: str
    entry: str
    # None where the text says nothing of this server.
    state: StateRecord | None
    review: ToolReviewRecord | None
    causes: list[PlacedCause]


def diagnose(request: LogRequest) -> DiagnoseAnswer:
    diagnosis = _diagnosis(request)
    review = _review(request).to_dict() if find_tool_lists(request["log"]) else None
    has_cause = diagnosis.causes[0]["cause"] not in (CAUSE_NOT_SHOWN.id, NO_FAILURE.id)
    return {
        "client": None if get_client(diagnosis.client).is_generic else diagnosis.client,
        "healthy": diagnosis.healthy,
        "servers": diagnosis.servers,
        "review": review,
        "causes": _placed(diagnosis, request),
        "notices": diagnosis.to_dict()["notices"],
        "is_config": not (has_cause or review) and _is_config(request["log"]),
    }


def trial(request: LogRequest) -> Trial:
    """What a text that was pasted into a row's test says of that row's server."""
    found, server = diagnose(request), server_of(request, request["row"])[1]
    name = server.name.value
    states = [state for state in found["servers"] if state["name"] in (name, None)]
    return {
        "row": request["row"],
        "entry": entry_id(server),
        "state": states[-1] if states else None,
        "review": found["review"],
        "causes": [_quoted(cause, request["log"]) for cause in found["causes"] if cause["server"] in (name, None)],
    }


def _quoted(cause: PlacedCause, log: str) -> PlacedCause:
    line = log[slice(*Lines(log).bounds(cause["line"]))] if cause["in_log"] else ""
    return {**cause, "in_log": None, "quote": shortened(line.strip(), _LONGEST_QUOTE)}


def cure(request: CureRequest) -> ChangeView:
    diagnosis = _diagnosis(request)
    names = [CauseName(cause=one["cause"], line=one["line"], server=one["server"]) for one in diagnosis.causes]
    index = names.index(request["of"]) if request["of"] in names else -1
    return change_of(request, apply_cure(diagnosis, index, request["answer"]))


def keep(request: KeepRequest) -> ChangeView:
    result = _review(request).keep(request["kept"])
    return {
        "text": result.text,
        "title": Translator(request["lang"])(_("What changed")),
        "deeds": [{"title": result.message, "line": None, "server": None, "safe": True, "diff": []}],
        "follow_ups": [],
        "diff": diff_lines(request["text"], result.text),
    }


def _server_name(request: LogRequest) -> str | None:
    if "row" in request:
        return str(server_of(request, request["row"])[1].name.value)
    # The config may have lost the server that was picked.
    names = (server.name.value for server in analysis_of(request).servers)
    return next((name for name in names if name == request.get("server")), None)


def _config_text(request: LogRequest) -> str:
    """The text of the config box, unless that holds another log."""
    return "" if lead_of(analysis_of(request)) in ("log", "path") else request["text"]


def _diagnosis(request: LogRequest) -> Diagnosis:
    settings, server = settings_of(request), _server_name(request)
    return Diagnosis(request["log"], _config_text(request), settings, request["lang"], server=server)


def _review(request: LogRequest) -> Review:
    settings, server = settings_of(request), _server_name(request)
    return Review(request["log"], _config_text(request), settings, request["lang"], server=server)


def _placed(diagnosis: Diagnosis, request: LogRequest) -> list[PlacedCause]:
    log_lines, log_area = Lines(request["log"]), Textarea(request["log"])
    lines, area = Lines(request["text"]), Textarea(request["text"])
    has_connected = any(state["connection"] == "connected" for state in diagnosis.servers)

    def in_config(entry: Range) -> Selection:
        start, end = (lines.bounds(entry[line])[0] for line in ("line", "end_line"))
        return area.selection(start + entry["column"] - 1, end + entry["end_column"] - 1)

    def placed(cause: CauseRecord) -> PlacedCause:
        of_no_line: dict[str, Tone] = {NO_FAILURE.id: "passed", CAUSE_NOT_SHOWN.id: "depends"}
        tone: Tone = "passed" if cause["mended"] else "fails" if cause["certain"] else "attention"
        return {
            **cause,
            "quote": None,
            "wholes": _whole_commands(diagnosis, cause, request["lang"]),
            "tone": of_no_line.get(cause["cause"], tone),
            "is_aside": cause["cause"] == NO_FAILURE.id and has_connected,
            "in_log": None if cause["cause"] in of_no_line else log_area.selection(*log_lines.bounds(cause["line"])),
            "in_config": in_config(cause["entry"]) if cause["entry"] else None,
        }

    return list(map(placed, diagnosis.causes))


def _whole_commands(diagnosis: Diagnosis, cause: CauseRecord, lang: str) -> dict[str, str | None]:
    analysis, entry = diagnosis.analysis, cause["entry"]
    if not (analysis and entry and any(MASK in (step["command"] or "") for step in cause["steps"])):
        return {}
    servers = (server for server in analysis.servers if analysis.config.masks.shown(server.name) == entry["server"])
    steps = (step for server in servers for step in steps_of(analysis, server, lang))
    return {step["command"]: step["whole"] for step in steps if step["command"]}


def _is_config(text: str) -> bool:
    config = read_config(Source(text), None, None)
    return config.kind == "config" and bool(config.places.read)
