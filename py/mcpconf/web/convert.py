"""A config rewritten for another app."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.messages import Translator
from mcpconf.clients import get_client
from mcpconf.edits.change import LossRecord
from mcpconf.edits.convert import convert_config
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.web.requests import FileRequest, analysis_of
from mcpconf.web.whereabouts import Whereabouts, whereabouts


class ConvertRequest(FileRequest):
    to: str


class Converted(TypedDict):
    text: str
    losses: list[LossRecord]
    whereabouts: Whereabouts


def convert(request: ConvertRequest) -> Converted:
    result = convert_config(analysis_of(request), get_client(request["to"]), request["lang"])
    target = read_config(Source(""), request["to"], request.get("os"))
    found = whereabouts(target, None, Translator(request["lang"]))
    return {"text": result.text, "losses": result.losses, "whereabouts": found}
