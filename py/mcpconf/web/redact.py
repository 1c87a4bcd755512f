"""The copies that are made for sharing, in pieces that the page can mark."""

from __future__ import annotations

import re
from typing import NotRequired, TypedDict

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator
from mcpconf.base.placeholders import MASK
from mcpconf.model.source import TOO_LARGE
from mcpconf.report import redaction
from mcpconf.web.requests import FileRequest, analysis_of


class CopyPiece(TypedDict):
    text: str
    masked: bool
    # What to put in `flipped` to reveal it or to mask it. None for what is no value.
    id: int | None


class SharedCopy(TypedDict):
    text: str
    pieces: list[CopyPiece]
    masked: int
    notice: str


class RedactRequest(FileRequest):
    flipped: NotRequired[list[int]]


def redact(request: RedactRequest) -> SharedCopy:
    """A masked value is in the answer only once the user has asked to see it."""
    config, flipped = analysis_of(request).config, set(request.get("flipped", ()))
    source = config.source
    if source.too_large:
        raise RefusedError(Translator(request["lang"])(TOO_LARGE))
    masks = config.masks if source.is_markdown else source.masks(source.document())
    text, position, pieces = source.text, 0, list[CopyPiece]()
    for start, end, mask, is_masked in masks.segments():
        masked = is_masked != (start in flipped)
        pieces.append({"text": text[position:start], "masked": False, "id": None})
        pieces.append({"text": mask if masked else text[start:end], "masked": masked, "id": start})
        position = end
    return _copy([*pieces, {"text": text[position:], "masked": False, "id": None}], request["lang"])


def bug_report(request: FileRequest) -> SharedCopy:
    parts = re.split(f"({MASK})", redaction.bug_report(analysis_of(request), request["lang"]))
    return _copy([{"text": part, "masked": part == MASK, "id": None} for part in parts], request["lang"])


def _copy(pieces: list[CopyPiece], lang: str) -> SharedCopy:
    return {
        "text": "".join(piece["text"] for piece in pieces),
        "pieces": pieces,
        "masked": sum(piece["masked"] for piece in pieces),
        "notice": Translator(lang)(redaction.NOTICE),
    }
