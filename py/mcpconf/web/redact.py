"""The copies that are made for sharing, in pieces that the page can mark."""

from __future__ import annotations

import re
from typing import NotRequired, TypedDict

from mcpconf.base.messages import Translator
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import without_controls
from mcpconf.masking import Segment
from mcpconf.model.source import Source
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
    """The redacted copy. A masked value is in the answer only once the user has asked to see it."""
    return _copy(_pieces(request, _segments(request)), request["lang"])


def bug_report(request: RedactRequest) -> SharedCopy:
    """The findings and the redacted copy. What the user has masked in the copy is masked in the findings too."""
    segments = _segments(request)
    pieces, analysis = _pieces(request, segments), analysis_of(request, on_screen=False)
    for piece in pieces:
        piece["text"] = without_controls(piece["text"])
    copy = "".join(piece["text"] for piece in pieces)
    head, _body, tail = redaction.bug_report(analysis, request["lang"], copy).rpartition(f"{copy.rstrip()}\n")
    pieces[-1]["text"] = pieces[-1]["text"].rstrip() + "\n"
    flipped = set(request.get("flipped", ()))
    by_hand = (request["text"][one.start : one.end] for one in segments if one.start in flipped and not one.is_masked)
    hidden = sorted(by_hand, key=len, reverse=True)
    parts = re.split(f"({'|'.join([MASK, *map(_as_a_word, hidden)])})", head)
    before: list[CopyPiece] = [
        {"text": MASK if at % 2 else part, "masked": at % 2 == 1, "id": None} for at, part in enumerate(parts)
    ]
    return _copy([*before, *pieces, {"text": tail, "masked": False, "id": None}], request["lang"])


def _as_a_word(text: str) -> str:
    return rf"(?<!\w){re.escape(text)}(?!\w)"


def _segments(request: RedactRequest) -> list[Segment]:
    source = Source(request["text"], request.get("filename"))
    return redaction.masks_of_copy(source, Translator(request["lang"])).segments()


def _pieces(request: RedactRequest, segments: list[Segment]) -> list[CopyPiece]:
    text, flipped, position, pieces = request["text"], set(request.get("flipped", ())), 0, list[CopyPiece]()
    for start, end, mask, is_masked in segments:
        masked = is_masked != (start in flipped)
        pieces.append({"text": text[position:start], "masked": False, "id": None})
        pieces.append({"text": mask if masked else text[start:end], "masked": masked, "id": start})
        position = end
    return [*pieces, {"text": text[position:], "masked": False, "id": None}]


def _copy(pieces: list[CopyPiece], lang: str) -> SharedCopy:
    return {
        "text": "".join(piece["text"] for piece in pieces),
        "pieces": pieces,
        "masked": sum(piece["masked"] for piece in pieces),
        "notice": Translator(lang)(redaction.NOTICE),
    }
