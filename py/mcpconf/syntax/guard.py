"""The guard on every change: it compares words before and after, and trusts neither the rule nor the reader."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from mcpconf.base.addresses import transport_meant
from mcpconf.base.keys import ROOT_KEYS
from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.escapes import CODE
from mcpconf.syntax.format_detection import DIFF_HEADER
from mcpconf.syntax.tree import Edit, Edits, Repair, Span, apply_edits

_WORD = regex(r"[^\W_]+")
_WORD_PART = regex(r"[\w\\]{0,256}")
_IDLE = regex(rf"[_\\]|(?!\s)[{spacing.INVISIBLE}]")
_ESCAPE = regex(rf"(?:\\(?:{CODE}))++|\\.")
_AFTER_KEY = regex(r"""["'”]?[ \t]*+[:=.\]]""")
_HEADER = regex(r"^[ \t]*+\[[^\n=,]{1,500}\][ \t\r]*+$", re.MULTILINE)
# Literals, and the fixed parts of variable references.
_KEYWORDS = frozenset({"true", "false", "null", "none", "undefined", "env", "secrets", "inputs", "process", "bearer"})
_ENTITY_OR_LINE_NUMBER = regex(r"&#?\w{1,8};|(?m:(?:^|(?<=[\r\ufeff]))[^\w\r\n]*+\d{1,6}+[^\w\r\n]*+)")
_DECORATION = regex(
    rf"""^[ \t]*+(?:(?:```++|~~~++)\w*+(?: \w++="[\w./ ~-]*+")?|(?:{DIFF_HEADER})[\w ./,+@-]*+)""", re.MULTILINE
)
_PIECE_OF_CONFIG = regex(
    r"""[{}\[\]="“”] | '[^']*+'\s*+[,:] | :// | (?<![\w-])--?[A-Za-z] | \w@\w | (?<!\w)@[\w-]++/ | [A-Z]_[A-Z]
    | (?<!\w)(?:(?=[^\W\d]*+\d)(?=\d*+[^\W\d])\w{5}|[^\W_]{21}|\d{5})
    | (?i:key|token|secret|password|pass|pwd|command|cmd|args|url|uri)(?:\s*+:\s*+|\ (?:is|was)\ )[^\s`]""",
    re.VERBOSE,
)


def _decoded(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if len(escape[0]) == 2:
            return " "
        try:
            return escape[0].encode().decode("unicode_escape").encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            return " "

    return _ESCAPE.sub(character, text)


def _unpacked(text: str) -> str:
    """What an install link holds: JSON, encoded for an address and perhaps in base64."""
    for _layer in range(3):
        text = re.sub(
            r"(?:%[0-9A-Fa-f]{2})++", lambda run: bytes.fromhex(run[0].replace("%", "")).decode("latin-1"), text
        )
    return re.sub(r"(?<![\w+/])eyJ[A-Za-z0-9+/]{8,}+", _from_base64, text)


def _from_base64(run: re.Match[str]) -> str:
    from binascii import a2b_base64

    return a2b_base64(run[0][: len(run[0]) - (len(run[0]) % 4 == 1)] + "==").decode("latin-1")


# One word can be spelt in several ways: `C:\tools` and `C:\\tools`, a tab and `\t`, `60_000` and `60000`.
_SPELLINGS: tuple[Callable[[str], str], ...] = (str, _decoded, lambda text: _IDLE.sub("", text), _unpacked)


def words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def holds_config(remark: str) -> bool:
    """Whether prose or a comment may hold a setting or a value."""
    return _PIECE_OF_CONFIG.search(remark) is not None


class Guard:
    def __init__(self, text: str) -> None:
        self._text = text
        self._vetted: dict[int, tuple[Repair, Repair | None]] = {}

    def vetted(self, repair: Repair) -> Repair | None:
        """Judge a repair by its words.

        None if it loses a word that it does not declare. It stays safe only if nothing of value goes.
        """
        # By identity: many findings may carry one long repair.
        if id(repair) not in self._vetted:
            self._vetted[id(repair)] = repair, self._vet(repair)
        return self._vetted[id(repair)][1]

    def _vet(self, repair: Repair) -> Repair | None:
        old, new = self._around(repair.edits)
        declared = (*repair.respells, *repair.drops, *repair.repeats)
        for spelling in _SPELLINGS:
            lost = words(spelling(old)) - words(spelling(new))
            # Each of TOML's headers repeats the names of the tables around it.
            for word in _WORD.findall(spelling(" ".join(_HEADER.findall(old)))):
                if 0 < lost[word] < self._all_words[word]:
                    del lost[word]
            if lost and not lost.keys() <= self._words_in(declared, spelling):
                continue
            if repair.safe and lost and not lost.keys() <= self._words_in(self._harmless(repair, lost), spelling):
                return repair._replace(safe=False)
            return repair
        return None

    def lost_by(self, repair: Repair) -> Counter[str]:
        old, new = self._around(repair.edits)
        return words(old) - words(new)

    def agrees(self, repairs: Iterable[Repair], after: str) -> bool:
        """Whether these repairs together lose no more than each does alone."""
        lost = self._all_words - words(after)
        for repair in repairs if lost else ():
            lost.subtract(self.lost_by(repair))
        return not +lost

    @cached_property
    def _all_words(self) -> Counter[str]:
        return words(self._text)

    def _words_in(self, spans: Iterable[Span], spelling: Callable[[str], str]) -> set[str]:
        return {word for start, end in spans for word in _WORD.findall(spelling(self._text[start:end]))}

    def _harmless(self, repair: Repair, lost: Counter[str]) -> Iterator[Span]:
        text = self._text
        for start, end in repair.respells:
            if (
                _AFTER_KEY.match(text, end)
                or _ENTITY_OR_LINE_NUMBER.fullmatch(text, start, end)
                or transport_meant(text[start:end])
                or all(word.lower() in _KEYWORDS for word in _WORD.findall(text, start, end) if word in lost)
            ):
                yield start, end
        yield from (span for span in repair.drops if not holds_config(_DECORATION.sub("", text[slice(*span)])))
        for span in repair.repeats:
            is_root_key = text[slice(*span)].strip('"') in ROOT_KEYS
            if is_root_key or all(self._all_words[word] > lost[word] for word in _WORD.findall(text, *span)):
                yield span

    def _around(self, edits: Edits) -> tuple[str, str]:
        """The stretches that the edits touch, out to whole words: as they are, and as they will be."""
        text, groups = self._text, list[tuple[int, int, list[Edit]]]()
        for edit in sorted(edits, key=lambda edit: edit[:2]):
            start = edit.start - _reach(text[max(edit.start - 256, 0) : edit.start][::-1])
            end = edit.end + _reach(text[edit.end : edit.end + 256])
            inside: list[Edit] = []
            if groups and start <= groups[-1][1]:
                start, last_end, inside = groups.pop()
                end = max(end, last_end)
            inside.append(Edit(edit.start - start, edit.end - start, edit.replacement))
            groups.append((start, end, inside))
        old = [text[start:end] for start, end, _inside in groups]
        return "\n".join(old), "\n".join(apply_edits(part, group[2]) for part, group in zip(old, groups, strict=True))


def _reach(text: str) -> int:
    return _WORD_PART.match(text).end()  # type: ignore[union-attr]
