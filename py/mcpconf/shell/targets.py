"""Reads a launcher's options, and what it is asked to start."""

from __future__ import annotations

from collections.abc import Sequence

from mcpconf.base.patterns import regex
from mcpconf.shell.launchers import LAUNCHERS, Launcher
from mcpconf.shell.model import INTERPRETERS, SCRIPT_ENDINGS, Launch, Option, Word, program_name
from mcpconf.shell.packages import read_package

_PACKAGE_LIKE = regex(r"^@\w|^\w[\w.-]*+(?:@|==)(?:\d|latest)|^(?=\w)[\w.-]{0,60}(?:mcp|server)[\w.-]*+$")


def read_options(words: Sequence[Word], launcher: Launcher) -> tuple[list[Option], Sequence[Word]]:
    """The leading options, and the words after them."""
    options: list[Option] = []
    index = 0
    while index < len(words) and words[index].text.startswith("-"):
        word = words[index]
        index += 1
        if word.text == "--":
            break
        name, equals, value = word.text.partition("=")
        option = Option(name, value if equals else None, word)
        if (
            not equals
            and index < len(words)
            and (launcher.takes_value(name) or _is_value(launcher, name, words, index))
        ):
            option = Option(name, words[index].text, word, words[index])
            index += 1
        options += _apart(option, launcher.letters) if launcher.switches else [option]
    return options, words[index:]


def _is_value(launcher: Launcher, option: str, words: Sequence[Word], index: int) -> bool:
    """Tell whether a word is the value of a server's option that stands too early: a likelier package follows."""
    if not launcher.lacks(option) or words[index].text.startswith("-") or _PACKAGE_LIKE.search(words[index].text):
        return False
    return any(_PACKAGE_LIKE.search(word.text) for word in words[index + 1 : index + 20])


def _apart(option: Option, letters: str) -> list[Option]:
    """Take short options apart: `-it` is two, and `-eNAME` holds its value."""
    text = option.word.text
    if text.startswith("--") or len(option.name) == 2:
        return [option]
    rest = text[1:].lstrip(letters)
    switches = [Option(f"-{letter}", None, option.word) for letter in dict.fromkeys(text[1 : len(text) - len(rest)])]
    return [*switches, option._replace(name=f"-{rest[0]}", value=rest[1:] or option.value)] if rest else switches


def read_target(launch: Launch) -> None:
    name, words = launch.program, launch.inner[1:]
    launch.arguments = words
    if name not in LAUNCHERS:
        return
    early: list[Option] = []
    options, rest = read_options(words, LAUNCHERS[name])
    while rest and " " not in rest[0].text and f"{name} {rest[0].text}" in LAUNCHERS:
        name, launch.subcommands = f"{name} {rest[0].text}", [*launch.subcommands, rest[0]]
        early += options
        options, rest = read_options(rest[1:], LAUNCHERS[name])
    launcher = LAUNCHERS[name]
    launch.launcher, launch.early_options, launch.options = name, early, early + options
    launch.target = rest[0] if rest else None
    if launcher.takes == "subcommand":
        return
    launch.arguments = rest[1:]
    launch.has_inline_code = bool(launch.named(*launcher.inline))
    added = launch.named(*launcher.extras) + launch.named(*launcher.sources)[1:]
    extras = (read_package(launcher.ecosystem or "pypi", option.value or "", option.words[-1]) for option in added)
    launch.extra_packages = [package for package in extras if package and package.name]
    if launch.named(*launcher.module):
        launch.module = launch.target
    elif launcher.takes == "package":
        _read_package(launch, launcher, rest)
    elif launcher.takes == "program":
        _read_program(launch, rest[1:] if launch.is_container else rest)
    elif launch.program == "deno" and rest and rest[0].text.startswith("npm:"):
        launch.package = read_package("npm", rest[0].text, rest[0])
    elif not launch.has_inline_code:
        launch.script = launch.target


def _read_package(launch: Launch, launcher: Launcher, rest: Sequence[Word]) -> None:
    assert launcher.ecosystem is not None
    source = next((option for option in launch.named(*launcher.sources) if option.value), None)
    if source and source.value:
        spec, word = source.value, source.words[-1]
        _read_program(launch, rest)
    elif rest:
        spec, word = rest[0].text, rest[0]
    else:
        return
    launch.package = read_package(launcher.ecosystem, spec, word)
    if launch.package is None:
        launch.script = Word(spec, word.node, word.is_whole and spec == word.text)
    elif not source and launch.package.name in INTERPRETERS and not launch.is_container:
        _read_interpreted(launch, [word._replace(text=launch.package.name), *rest[1:]])


def _read_program(launch: Launch, command: Sequence[Word]) -> None:
    if not command:
        return
    launch.executable, launch.arguments = command[0], command[1:]
    if launch.is_container:
        return
    if program_name(command[0].text) in INTERPRETERS:
        _read_interpreted(launch, command)
    elif not launch.named(*LAUNCHERS[launch.launcher or ""].sources):
        # As in `uv run server.py` and `uv run mcp run server.py`.
        launch.script = next((word for word in command[:3] if word.text.endswith(SCRIPT_ENDINGS)), None)


def _read_interpreted(launch: Launch, command: Sequence[Word]) -> None:
    launcher = LAUNCHERS[program_name(command[0].text)]
    options, rest = read_options(command[1:], launcher)
    names = {option.name for option in options}
    if names & set(launcher.inline):
        launch.has_inline_code = True
    elif rest and names & set(launcher.module):
        launch.module, launch.arguments = rest[0], rest[1:]
    else:
        launch.script = next((word for word in rest if word.text.endswith(SCRIPT_ENDINGS)), None)
