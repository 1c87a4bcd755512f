"""An error or a log explained, and its cure applied to the user's file."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.positions import Lines, Range
from mcpconf.clients import get_client
from mcpconf.diagnosis import CauseRecord, Diagnosis, apply_cure
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.web.changes import Change
from mcpconf.web.fix import change_of
from mcpconf.web.requests import FileRequest, settings_of
from mcpconf.web.textarea import Selection, Textarea


class DiagnoseRequest(FileRequest):
    log: str


class CauseName(TypedDict):
    cause: str
    line: int
    server: str | None


class CureRequest(DiagnoseRequest):
    of: CauseName
    answer: str


class PlacedCause(CauseRecord):
    in_log: Selection
    in_config: Selection | None


class DiagnoseAnswer(TypedDict):
    # The app that the steps are for, if one is known.
    client: str | None
    healthy: bool
    causes: list[PlacedCause]
    notices: list[str]
    # What was given as a log is a config.
    is_config: bool


def _diagnosis(request: DiagnoseRequest) -> Diagnosis:
    return Diagnosis(request["log"], request["text"], settings_of(request), request["lang"])


def diagnose(request: DiagnoseRequest) -> DiagnoseAnswer:
    diagnosis, log = _diagnosis(request), request["log"]
    log_lines, log_area = Lines(log), Textarea(log)
    lines, area = Lines(request["text"]), Textarea(request["text"])

    def in_config(entry: Range) -> Selection:
        start, end = (lines.bounds(entry[line])[0] for line in ("line", "end_line"))
        return area.selection(start + entry["column"] - 1, end + entry["end_column"] - 1)

    return {
        "client": None if get_client(diagnosis.client).is_generic else diagnosis.client,
        "healthy": diagnosis.healthy,
        "causes": [
            {
                **cause,
                "in_log": log_area.selection(*log_lines.bounds(cause["line"])),
                "in_config": in_config(cause["entry"]) if cause["entry"] else None,
            }
            for cause in diagnosis.causes
        ],
        "notices": diagnosis.to_dict()["notices"],
        "is_config": diagnosis.causes[0]["cause"] in ("cause-not-shown", "no-failure") and _is_config(log),
    }


def _is_config(text: str) -> bool:
    config = read_config(Source(text), None, None)
    return config.kind == "config" and bool(config.places.read)


def cure(request: CureRequest) -> Change:
    diagnosis = _diagnosis(request)
    names = [CauseName(cause=one["cause"], line=one["line"], server=one["server"]) for one in diagnosis.causes]
    index = names.index(request["of"]) if request["of"] in names else -1
    return change_of(request["text"], apply_cure(diagnosis, index, request["answer"]), request["lang"])
