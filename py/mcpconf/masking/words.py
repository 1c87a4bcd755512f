"""What is known to be harmless in a command line, and in `NAME=value` and `Name: value`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mcpconf.base.hints import Hint, hint_of
from mcpconf.base.limits import MAX_ITEMS
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK, repeats_its_name
from mcpconf.base.shell_lexer import word_spans
from mcpconf.masking import keywords
from mcpconf.masking.names import ends_as_a_name
from mcpconf.masking.pieces import Kept, is_keyword
from mcpconf.shell.model import CONTAINER_ENGINES, SCRIPT_ENDINGS, SHELL_OPERATORS, Launch, Word, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS, read_launch
from mcpconf.syntax.tree import Node

_OPTION = regex(
    r"(?:(?:--|[–—−]-?)[A-Za-z][A-Za-z0-9-]{0,59}+|-[itdPqe]{2,4}|-[A-Za-z])(?==|$)|(?:--|/[cCkKdDsS]|-3\.\d\d?)$"
)
_VARIABLE = regex(r"(?:\$env:)?[A-Z][A-Z0-9_]{0,99}+")
_ANY_NAME = regex(r"[A-Za-z_][\w.-]{0,99}+")
_HEADER = regex(r"(?P<name>[A-Za-z][\w-]{0,63}+):(?!//)")
_NUMBER = regex(r"\d{1,9}(?:\.\d{1,3})?")
_PORTS = regex(r"(?:[\d.]{7,15}:)?\d{1,5}(?::\d{1,5})?(?:/tcp|/udp)?")
_COUNTED = regex(
    r"(?i:timeout|ttl|threshold|verify|unauthorized)|(?:_sec|_ms|Ms|Seconds|_bytes|[vV]ersion|python|[-_](?i:tokens))$"
)
_PORT_NAME = regex(r"(?:^|[-_])(?i:port)$|[a-z]Port$")
_NAME_AND_VERSION = regex(
    r"""(?P<name>(?:github:|(?:[\w.-]++@)?(?:npm|jsr):@?|@|[\w.-]++:\d{1,5}/)?[\w.-]++(?:/[\w.-]++){0,5}(?:\[[\w,-]{1,60}\])?)
    (?::[\w.-]{1,100})?
    (?:(?:@|\#|\ ?[=<>~]=?\ ?)
      (?:v?\d[\w.+*-]{0,40}|[\^~]\d[\d.]*+|latest|next|beta|canary|stable|main|sha256:[0-9a-f]{64}))?""",
    re.VERBOSE,
)
_SURE_PACKAGE = regex(r"@[a-z0-9-]++/[a-z0-9._-]++(?:@|$)|[a-z][a-z0-9./-]*+(?:@latest$|@sha256:|==\d++\.\d)")
# Where it is not surely what is run, this may as well be a password.
_VERSIONED = regex(r"(?P<name>[a-z][a-z0-9./-]*+)@\d++\.\d")
_FLAKE = regex(r"(?:nixpkgs|\.|(?:github|gitlab):[\w.-]++/[\w.-]++)#[\w.-]++")
_TAGGED_IMAGE = regex(r"[a-z][a-z0-9.-]*+(?:/[a-z0-9._-]++)++:(?:latest|v?\d++\.[\d.]++)")
_NAMED_FOR_MCP = regex(r"(?:^|[-_./])mcp[-_./]|[-_./]mcp(?:$|[@:=])")
_FORGE = r"(?:github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)"
_REPOSITORY = regex(
    rf"(?:https://(?={_FORGE}/)|git\+(?:https|ssh)://(?:git@|(?P<login>[^/@]++)@)?|git@)"
    r"[\w-]++(?:\.[\w-]++)++[/:][\w.-]++/[\w.-]++(?:[@#](?:[0-9a-f]{7,40}|v?[\d.]++|main)$)?"
)
_RELATIVE_PATH = regex(r"(?P<first>[\w.-]++)(?:[/\\][\w.-]*+)*+")
_MOUNT_PART = regex(r"(?:[A-Za-z]:(?=[\\/]))?(?:\$?\{[^{}]*+\}|[^:,])++")
_MOUNT_KEY = regex(r"(?:type|src|source|dst|destination|target)=")
_SCRIPT_SWITCHES = ("-c", "-lc", "-ic", "-lic", "/c", "/k", "-command")
_CMD_SIGN = regex(r"[&|<>^]")
_FLAT_PATH = regex(rf"[C-Hc-h]:(?:[^\\/]*\.(?:[mc]?js|py|exe)|{MASK})$")
_WSL_SHARE = "\\\\wsl$\\"
_MOST_LAUNCHES = 8


class _Word(NamedTuple):
    kept: Kept
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.kept.text[self.start : self.end]


def named_value(kept: Kept, start: int, end: int, name: str) -> None:
    """Judge the value of a variable, a header, an option or a field by its name."""
    text = kept.text[start:end]
    if hint_of(name) in (Hint.SECRET, Hint.DOUBTFUL) and name not in ("-t", "-a"):
        kept.credential(start, end)
    elif is_counted(name, text):
        kept.keep(start, end)
    else:
        kept.value(start, end)
    if repeats_its_name(name, text.removeprefix("$")):  # A placeholder, or a reference.
        kept.keep(start, end)


def is_counted(name: str, text: str) -> bool:
    """A port, a time limit and their like. Any other number may be a PIN."""
    if _PORT_NAME.search(name[-20:]):
        return _PORTS.fullmatch(text) is not None
    return _COUNTED.search(name[-100:]) is not None and _NUMBER.fullmatch(text) is not None


def pair(kept: Kept, start: int, end: int, *, is_expected: bool) -> bool:
    """Keep the harmless parts of a pair, if the text is one:

    `NAME=value` or `Name: value`. Where none is expected, only a name in capitals or a header's is taken for one.
    """
    start, end = kept.unquoted(start, end)
    text = kept.text
    name = (_ANY_NAME if is_expected else _VARIABLE).match(text, start, end)
    if name and text.startswith("=", name.end(), end) and (name[0].isupper() or text[name.end() : end].strip("=")):
        kept.name(start, name.end() + 1)
        named_value(kept, name.end() + 1, end, name[0])
        return True
    header = _HEADER.match(text, start, end)
    if header and (
        header["name"].lower().startswith(("authorization", "x-")) or (is_expected and header[0][0].isupper())
    ):
        kept.name(*header.span())
        header_value(kept, header.end(), end, header["name"])
        return True
    return False


def header_value(kept: Kept, start: int, end: int, name: str) -> None:
    start, end = kept.stripped(start, end)
    if is_keyword(kept.text[start : min(end, start + 40)]) and hint_of(name) is Hint.PLAIN:
        kept.keep(start, end)
        return
    kept.credential(start, end)
    if name.lower() == "authorization" and kept.text.count(" ", start, end) == 1:
        space = kept.text.index(" ", start)  # It has a scheme, if not a known one.
        kept.keep(space, space + 1)


def variable_name_only(kept: Kept, start: int, end: int) -> None:
    """Keep a variable's name where one belongs. People put the value there too."""
    text = kept.text[start:end]
    if text.isidentifier() and ((text.isupper() and "_" in text) or ends_as_a_name(text)):
        kept.name(start, end)
    kept.stand_ins(start, end)


def command_line(strings: Sequence[Kept], *, has_program: bool) -> None:
    words = list(_words(strings, has_program))
    texts = [word.text for word in words]
    launches = _launches(texts)
    programs = _programs(texts, launches, has_program) | _after_operators(words)
    borders = (launch.border for launch, _start, _end in launches if launch.border and launch.border.program == "ssh")
    for index in (border.place.node.start for border in borders if border.place):
        # After an option that ssh does not have, the word may be its value.
        if not (texts[index - 1].startswith("-") and len(texts[index - 1]) > 2):
            _ssh_host(words[index])
    engine = next((index for index, text in enumerate(texts) if program_name(text) in CONTAINER_ENGINES), len(texts))
    for index, word in enumerate(words):
        previous = texts[index - 1] if index and _is_option(texts[index - 1]) else ""
        option = _OPTION.match(texts[index])
        follows_secret = hint_of(previous) is Hint.SECRET
        if option and not (follows_secret and not texts[index].partition("=")[0].replace("-", "").isalpha()):
            value = word._replace(start=min(word.start + option.end() + 1, word.end))
            word.kept.name(word.start, value.start)
            if not (index in programs and option[0] in keywords.BEFORE_A_PROGRAM and _program(value)):
                _argument(value, option[0], index > engine)
        elif _is_option(texts[index]) or texts[index] in SHELL_OPERATORS:
            word.kept.keep(word.start, word.end)
        elif not (index in programs and not follows_secret and _program(word)):
            after_name = index > 1 and not previous and hint_of(texts[index - 1].rstrip(":= ")) is Hint.SECRET
            _argument(word, texts[index - 1] if after_name and len(texts[index - 1]) < 40 else previous, index > engine)
    if texts and program_name(texts[0]) == "cmd":
        # The signs that cmd acts on are the fault, where there is one.
        for kept, start, end in words:
            if sign := _CMD_SIGN.search(kept.text, start, end):
                kept.keep(*sign.span())


def lone_word(kept: Kept, end: int, *, is_program: bool) -> None:
    """A word outside any command line, such as a path, an address or a package in a log."""
    word = _Word(kept, 0, end)
    if option := _OPTION.match(word.text):
        value = word._replace(start=min(option.end() + 1, end))
        kept.name(0, value.start)
        _argument(value, option[0], in_container=False)
    elif not (is_program and _program(word)):
        _argument(word, "", in_container=False)


def _is_option(text: str) -> bool:
    return _OPTION.fullmatch(text) is not None or text.lower() in keywords.LONG_OPTIONS_WITH_ONE_DASH


def _words(strings: Sequence[Kept], has_program: bool) -> Iterator[_Word]:
    previous = ""
    for index, kept in enumerate(strings):
        start, end = kept.unquoted(0, len(kept.text))
        parts = list(islice(word_spans(kept.text, start, end), MAX_ITEMS))
        texts = [kept.text[first:last] for first, last in parts]
        if len(parts) > 1 and _is_line(texts, previous, has_program and index == 0):
            yield from (_Word(kept, *kept.unquoted(*part)) for part in parts)
        elif kept.text.endswith(",", start + 1, end) and hint_of(previous) is Hint.PLAIN:
            kept.keep(end - 1, end)  # It was meant to separate, and is the fault.
            yield _Word(kept, start, end - 1)
        else:
            yield _Word(kept, start, end)
        previous = kept.text if len(kept.text) < 64 else ""


def _is_line(parts: Sequence[str], previous: str, is_program: bool) -> bool:
    """Whether a string holds several words of the command line, and is not one value with spaces in it."""
    first = parts[0]
    if previous.lower() in _SCRIPT_SWITCHES:
        return True
    if _is_option(previous) and hint_of(previous) is not Hint.PLAIN:
        return False
    if (
        _is_option(first)
        or program_name(first) in KNOWN_PROGRAMS
        or _SURE_PACKAGE.match(first)
        or _VERSIONED.match(first)
    ):
        return True
    if "/" in first or "\\" in first:
        return first.endswith(SCRIPT_ENDINGS) or any(_OPTION.match(part) or part[0] == "/" for part in parts[1:])
    return is_program or first in keywords.SUBCOMMANDS


def _launches(texts: Sequence[str]) -> list[tuple[Launch, int, int]]:
    """Each command that starts with a known program, and its span. A word's node has the word's index."""
    starts = [index for index, text in enumerate(texts) if program_name(text) in KNOWN_PROGRAMS][:_MOST_LAUNCHES]
    words = [Word(text, Node("string", index, index)) for index, text in enumerate(texts)] if starts else []
    ends = (
        next((end for end in range(start, len(texts)) if texts[end] in SHELL_OPERATORS), len(texts)) for start in starts
    )
    return [
        (launch, start, end)
        for start, end in zip(starts, ends, strict=True)
        if (launch := read_launch(words[start:end]))
    ]


def _after_operators(words: Sequence[_Word]) -> set[int]:
    """The programs of a script's later commands. An operator with no space before it may be part of a password."""
    return {
        index + 1
        for index, (kept, start, end) in enumerate(words[:-1])
        if kept.text[start:end] in ("&&", "||", "|", ";") and kept.text[start - 1 : start] in ("", " ")
    }


def _ssh_host(word: _Word) -> None:
    kept, start, end = word
    if host := re.fullmatch(r"(?:[\w.-]++(?=@))?(@?)([\w.-]++)", word.text):
        kept.keep(start + host.start(1), start + host.start(2))
        kept.host(start + host.start(2), end)


def _programs(texts: Sequence[str], launches: Sequence[tuple[Launch, int, int]], has_program: bool) -> set[int]:
    """Which words surely name what is run: a program, a package, an image or a module."""
    first = next((index for index, text in enumerate(texts) if "=" not in text), 0)
    found = {first, *_tasks(texts, first)} if has_program else set()
    for launch, start, end in launches:
        found.add(start)
        for index in {word.node.start for word in _named(launch)} - {start}:
            before = texts[index - 1].lower()
            is_sure = not _is_option(before) or before in keywords.BEFORE_A_PROGRAM
            # After a misplaced value, any word can pass for the image.
            in_doubt = index < end - 1 or hint_of(texts[index - 1]) is not Hint.PLAIN
            if launch.is_container and in_doubt and not {"/", ":"} & set(texts[index]):
                is_sure = False
            if is_sure and index > start:
                found.add(index)
    return found


def _tasks(texts: Sequence[str], first: int) -> Iterator[int]:
    """The task or the program that a runner such as `npm run` or `cargo run --bin` starts."""
    if not texts or program_name(texts[first]) not in keywords.TASK_RUNNERS:
        return
    for index in range(first + 1, len(texts)):
        if texts[index] == "--":
            return
        if texts[index] not in keywords.BEFORE_A_TASK and texts[index] not in keywords.BEFORE_A_PROGRAM:
            if not texts[index].startswith("-"):
                yield index
            return


def _named(launch: Launch) -> Iterator[Word]:
    yield launch.inner[0]
    yield from (package.word for package in (launch.package, *launch.extra_packages) if package)
    yield from filter(None, (launch.script, launch.module, launch.executable, launch.started_server))
    if launch.border and launch.border.place and launch.border.program == "wsl":
        yield launch.border.place
    if launch.is_container and launch.target:
        yield launch.target


def _program(word: _Word) -> bool:
    kept, start, end = word
    if repository := _REPOSITORY.match(kept.text, start, end):
        kept.keep(*repository.span())
        if repository["login"]:
            kept.hide(*repository.span("login"))
            kept.stand_ins(*repository.span("login"))
    elif _FLAKE.fullmatch(kept.text, start, end):
        kept.name(start, end)
    elif (match := _NAME_AND_VERSION.fullmatch(kept.text, start, end)) and not re.search(r"(?i)users|home/", match[0]):
        kept.name(*match.span("name"))
        kept.keep(match.end("name"), end)
    else:
        return False
    return True


def _argument(word: _Word, option: str, in_container: bool) -> None:
    kept, start, end = word
    text, hint = word.text, hint_of(option)
    if hint is Hint.SETTINGS or option in ("-ie", "-ite"):
        if not pair(kept, start, end, is_expected=True):
            variable_name_only(kept, start, end)
    elif hint is Hint.VARIABLE_NAMES:
        variable_name_only(kept, start, end)
    elif in_container and option in ("-v", "--volume", "--mount"):
        _mount(kept, start, end)
    elif in_container and option in ("-p", "--publish") and _PORTS.fullmatch(text):
        kept.keep(start, end)
    elif hint in (Hint.SECRET, Hint.DOUBTFUL) or not pair(kept, start, end, is_expected=False):
        named_value(kept, start, end, option)
        is_package = _SURE_PACKAGE.match(text) or (_NAMED_FOR_MCP.search(text[:200]) and text.islower() and not option)
        versioned = _VERSIONED.match(text)
        is_package = is_package or (versioned and versioned["name"] in KNOWN_PROGRAMS)
        is_package = is_package or (in_container and _TAGGED_IMAGE.fullmatch(text))
        if hint is not Hint.SECRET and (_REPOSITORY.match(text) or is_package) and "/" not in text[:1]:
            _program(word)
        elif not option and (re.match(rf"-(?!{MASK})[A-Za-z]", text) or _FLAT_PATH.match(text)):
            kept.keep(start, start + 2)
        elif _is_relative_folder(text, option):
            kept.name(start, end)
        elif text.lower().startswith(_WSL_SHARE):
            kept.keep(start, start + len(_WSL_SHARE))


def working_folder(kept: Kept) -> None:
    """The value of a field that names a folder or a file of variables."""
    kept.value(0, len(kept.text))
    if _is_relative_folder(kept.text, "--dir"):
        kept.name(0, len(kept.text))


def _is_relative_folder(text: str, option: str) -> bool:
    """Whether a word is a folder. A login can look like one, so it needs a usual name or an option that says so."""
    path = _RELATIVE_PATH.fullmatch(text)
    if path is None or re.search(r"(?i)users|home/", text):
        return False
    if keywords.FOLDER_OPTION.fullmatch(option[:100]):
        return path["first"] != text or text in keywords.USUAL_FOLDERS
    return not option and path["first"] in keywords.USUAL_FOLDERS


def _mount(kept: Kept, start: int, end: int) -> None:
    for part in _MOUNT_PART.finditer(kept.text, start, end):
        key = _MOUNT_KEY.match(kept.text, *part.span())
        first = key.end() if key else part.start()
        kept.keep(max(part.start() - 1, start), first)
        kept.value(first, part.end())
