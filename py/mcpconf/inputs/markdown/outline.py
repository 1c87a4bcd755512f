"""A Markdown text as its pieces of code and prose, each under the titles that stand over it."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END, Lines
from mcpconf.base.records import Record, fresh
from mcpconf.inputs.markdown.blocks import block_tokens
from mcpconf.inputs.markdown.snippet import Surroundings
from mcpconf.inputs.traced import Traced, joined, spliced
from mcpconf.syntax.spacing import newline

_BOXES = "details|Tab|TabItem|Accordion|Step|Card|Expandable|Collapsible"
_MARK = regex(
    rf"""(?P<ticks>`++)(?P<code>[^`\r\n](?:[^`\r\n]|(?!(?P=ticks))`){{0,5000}}+)(?P=ticks)
    | <(?P<box>{_BOXES})(?P<attributes>\s[^<>]{{0,1000}}+)?> | </(?P<end>{_BOXES})>
    | <summary\b[^<>]{{0,200}}+>(?P<summary>(?s:.){{0,1000}}?)</summary>
    | <h(?P<level>[1-6])\b[^<>]{{0,200}}+>(?P<heading>(?s:.){{0,1000}}?)</h[1-6]>
    | <(?P<tag>pre|code)\b[^<>]{{0,200}}+> | (?P<comment><!--|\{{/\*)
    | (?<![^\r\n])[ \t>]{{0,80}}+(?:(?P<row>\|)|(?:===|\?\?\?\+?\ \w++)\ "(?P<tab>[^"\r\n]{{1,200}}+)"
        | (?:[-*]\ |\d++\.\ )?(?:\*\*|__)(?P<bold>[^*_\r\n]{{1,80}}+)(?:\*\*|__):?[ \t]*+(?![^\r\n]))""",
    re.VERBOSE,
)
_TITLE_ATTRIBUTE = regex(r"""\b(?:title|label|name|value)=\{?["']([^"']*+)""")
_MARKUP = regex(r"!\[[^\]]{0,200}+\]\([^)]{0,2000}+\)|\]\([^)]{0,5000}+\)|<[^<>]{0,5000}+>|[\[*`]")
_IN_HTML = regex(r"</?(?:code|span|b|i|em|strong|br)\b[^<>]{0,200}+>|&#?\w{2,8};|\r\n?")
_FRONT_MATTER = regex(r"\ufeff?---\r?\n(?:(?:title:(?P<title>.*+)|(?!---).*+)\n){0,200}+---")
# Ranks beyond those of the six headings.
_BOX, _TAB, _BOLD = 0, 7, 8
_LONGEST_TITLE, _LONGEST_SENTENCE, _DEEPEST = 200, 600, 40


class Title(Record):
    """A heading, a tab's name, a summary, or a line in bold."""

    text: str
    rank: int
    parent: Title | None
    # Its own children, by rank.
    children: dict[int, list[Title]] = fresh(dict)
    depth: int = 0

    def lineage(self) -> Iterator[Title]:
        title = self
        while title.parent:
            yield title
            title = title.parent


class Piece(NamedTuple):
    kind: Literal["block", "inline", "prose"]
    trace: Traced
    frame: Surroundings
    title: Title
    # What a fence says: its language, and the rest, such as a title.
    language: str = ""
    caption: str = ""
    # The prose since the last title or block.
    sentence: str = ""
    # No block stands between it and its title.
    is_first: bool = True


def plain(markdown: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub("", markdown)).split())


class MarkdownOutline:
    def __init__(self, text: str) -> None:
        self.pieces: list[Piece] = []
        self.lines = Lines(text)
        self._text, self._source = text, Traced.whole(text)
        self._title = Title("", _BOX, None)
        self._sentence = self._cell = ""
        self._with_block: set[Title] = set()
        # Up to here the text has been dealt with: it is front matter, a comment or a <pre>.
        self._done = 0
        self._unclosed: set[str] = set()
        if front := _FRONT_MATTER.match(text):
            self._enter(front["title"] or "", 1)
            self._done = front.end()
        self._read()

    def _read(self) -> None:
        tokens = block_tokens(self._text, self.lines)
        for index, token in enumerate(tokens):
            if token.map is None or token.type not in ("fence", "heading_open", "paragraph_open"):
                continue
            first, last = token.map
            start, end = self.lines.bounds(first + 1)[0], self.lines.bounds(last)[1]
            if end <= self._done:
                continue
            if token.type == "fence":
                self._fence(first + 2, token.content, token.info)
            elif token.type == "heading_open" and (token.markup[0] == "#" or last - first == 2):
                self._enter(tokens[index + 1].content, int(token.tag[1]))
                self._add("prose", self._source[start:end], Surroundings())
            elif token.level == 0 and self._text.startswith(("    {", "\t{", "    [mcp"), start):
                self._fence(first + 1, re.sub(r"(?m)^(?:    |\t)", "", LINE_END.sub("\n", self._text[start:end])), "")
            else:
                self._prose(max(start, self._done), end)

    def _enter(self, text: str, rank: int) -> None:
        parent = self._title
        while parent.parent and (parent.depth >= _DEEPEST or parent.rank >= (rank or _TAB)):
            parent = parent.parent
        self._title = Title(plain(text[: _LONGEST_TITLE * 10])[:_LONGEST_TITLE], rank, parent, depth=parent.depth + 1)
        parent.children.setdefault(rank, []).append(self._title)
        self._sentence = ""

    def _leave_box(self) -> None:
        box = next((title for title in self._title.lineage() if title.rank == _BOX), None)
        self._title, self._sentence = box.parent if box and box.parent else self._title, ""

    def _add(
        self, kind: Literal["block", "inline", "prose"], trace: Traced, frame: Surroundings, info: str = ""
    ) -> None:
        language, _space, caption = re.sub(r"[:{]", " ", info.strip(), count=1).partition(" ")
        words = language.lower(), caption or self._cell, self._sentence
        self.pieces.append(Piece(kind, trace, frame, self._title, *words, self._title not in self._with_block))
        if kind == "block":
            self._with_block.add(self._title)
            self._sentence = ""

    def _fence(self, first_line: int, content: str, info: str) -> None:
        parts: list[Traced] = []
        margin = None
        for number, line in enumerate(content.removesuffix("\n").split("\n") if content else (), first_line):
            start, end = self.lines.bounds(number)
            # The parser turns a tab in the margin into spaces.
            is_exact = self._text.endswith(line, start, end)
            own = max(start, end - len(line if is_exact else line.lstrip()))
            if margin is None and line.strip():
                margin = self._text[start:own]
            parts += [
                self._source[own:end],
                Traced.standing_at("\n", (end, end + 1 + self._text.startswith("\r\n", end))),
            ]
        if margin is not None:
            self._add("block", joined(parts[:-1]), Surroundings(newline(self._text, parts[0].span[0]) + margin), info)

    def _prose(self, start: int, end: int) -> None:
        text, position, said = self._text, start, start
        self._cell = ""
        while position < end and (mark := _MARK.search(text, position, end)):
            position = mark.end()
            if mark["code"]:
                self._inline(mark, said)
                continue
            self._passage(said, mark.start())
            said = position = max(self._follow(mark), position)
            if mark["summary"] or mark["heading"] or mark["bold"]:
                self._add("prose", self._source[mark.start() : position], Surroundings())
        self._passage(said, end)
        self._cell = ""

    def _passage(self, start: int, end: int) -> None:
        if start < end:
            self._add("prose", self._source[start:end], Surroundings())
            if words := plain(self._text[max(start, end - _LONGEST_SENTENCE * 10) : end]):
                self._sentence = f"{self._sentence}\n{words}"[-_LONGEST_SENTENCE:]

    def _inline(self, mark: re.Match[str], said: int) -> None:
        code = self._source[mark.start("code") : mark.end("code")].strip()
        if self._cell:
            code = spliced(code, ((bar.start(), bar.start() + 1, "") for bar in re.finditer(r"\\\|", code.text)))
        frame = Surroundings(is_inline=True, is_cell=bool(self._cell))
        sentence = (
            plain(self._text[max(said, mark.start() - _LONGEST_SENTENCE) : mark.start()]) if "{" in code.text else ""
        )
        self.pieces.append(Piece("inline", code, frame, self._title, caption=self._cell, sentence=sentence))

    def _follow(self, mark: re.Match[str]) -> int:
        """Act on a tag or a title, and say where the prose goes on."""
        if mark["box"] and not mark[0].endswith("/>"):
            titles = _TITLE_ATTRIBUTE.findall(mark["attributes"] or "")
            self._enter(max(titles, key=lambda title: not title.islower(), default=""), _BOX)
        elif mark["end"]:
            self._leave_box()
        elif mark["summary"]:
            self._title.text = self._title.text or plain(mark["summary"])[:_LONGEST_TITLE]
        elif mark["heading"] or mark["tab"] or mark["bold"]:
            rank = int(mark["level"] or (_TAB if mark["tab"] else _BOLD))
            self._enter(mark["heading"] or mark["tab"] or mark["bold"], rank)
        elif mark["row"]:
            self._cell = plain(re.split(r"[|\r\n]", self._text[mark.end() : mark.end() + _LONGEST_TITLE])[0]) or " "
        elif mark["tag"] or mark["comment"]:
            return self._enclosed(mark)
        return mark.end()

    def _enclosed(self, mark: re.Match[str]) -> int:
        closer = f"</{mark['tag']}>" if mark["tag"] else "-->" if mark[0] == "<!--" else "*/}"
        end = -1 if closer in self._unclosed else self._text.find(closer, mark.end())
        if end < 0:
            self._unclosed.add(closer)
            return mark.end()
        self._done = end + len(closer)
        if mark["tag"]:
            code = self._source[mark.end() : end]
            changes = (
                (*found.span(), _as_text(found[0], code[slice(*found.span())]))
                for found in _IN_HTML.finditer(code.text)
            )
            line_break = None if mark["tag"] == "code" else "<br>" if self._cell else newline(self._text, end)
            frame = Surroundings(line_break, is_html=True, is_cell=bool(self._cell))
            decoded = spliced(code, changes).strip()
            self._add("block" if mark["tag"] == "pre" else "inline", decoded[:], frame)
        return self._done


def _as_text(markup: str, written: Traced) -> Traced:
    text = "\n" if markup.startswith(("<br", "\r")) else "" if markup[0] == "<" else html.unescape(markup)
    return Traced.standing_at(text.replace("\xa0", " "), written.span)
