"""Reads a command line through its shells and other wrappers, down to the launcher."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mcpconf.base.patterns import regex
from mcpconf.base.shell_lexer import split_line as split_line
from mcpconf.shell.launchers import LAUNCHERS, PREFIX_COMMANDS, RUNTIMES
from mcpconf.shell.model import POSIX_SHELLS, POWERSHELLS, Border, Launch, Word, program_name
from mcpconf.shell.targets import read_options, read_target

_WRAPPERS = POSIX_SHELLS | POWERSHELLS | {"cmd", *PREFIX_COMMANDS}
_OTHER_PROGRAMS = {"dotnet", "cargo", "mcp-remote", "cd", "source"}
KNOWN_PROGRAMS = frozenset(name for name in LAUNCHERS if " " not in name) | _WRAPPERS | _OTHER_PROGRAMS

_MAX_WRAPPERS = 8
_MAX_COMMANDS = 20
_ASSIGNMENT = regex(r"[A-Za-z_]\w*=")
# A path whose last step has no ending and is no program, and a word that may go on from it.
_OPEN_PATH = regex(r"(?:--[\w-]++=)?(?:[/~]|[A-Za-z]:[\\/])(?!.*\b(?:bin|Scripts)[\\/][^\\/]*+$)(?:.*[\\/])?[^.\\/]++")
_PATH_TAIL = regex(r"(?![A-Za-z]:|\w++[=:])(?:[A-Z(]|\w[\w-]*+[\\/])")
_REDIRECTION = regex(r"\d?>")
_SEPARATORS = ("&&", ";", "&", "|", "||")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "fi", "for", "while", "until", "do", "done", "case", "{", "}"})
# What only feeds, filters or follows the server.
_PLUMBING = frozenset({"echo", "printf", "cat", "tee", "grep", "exit", "true", "sleep", "chcp", "["})


def split_as_meant(line: str) -> list[str]:
    """Split a line that was typed with no quotes, keeping whole a path or a name that seems to have a space in it."""
    words: list[str] = []
    for word in split_line(line):
        last = words[-1] if words else ""
        follows_path = len(last) < 500 and _OPEN_PATH.fullmatch(last) and _PATH_TAIL.match(word)
        follows_name = words[-2:-1] and words[-2].startswith("--") and last[:1].isupper() and word.istitle()
        if (follows_path or follows_name) and f"{last} {word}" in line:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def read_launch(words: Sequence[Word]) -> Launch | None:
    return _read(words, _MAX_WRAPPERS) if words else None


def _read(words: Sequence[Word], depth: int) -> Launch:
    first = words[0]
    is_line = depth and " " in first.text and program_name(first.text.partition(" ")[0]) in KNOWN_PROGRAMS
    meant = [*_pieces(first), *words[1:]] if is_line else words
    launch = Launch(words, meant, meant)
    if is_line:
        launch.inner = _main_command(launch, meant, depth) or meant
    for left in range(depth, 0, -1):
        launch.program = program_name(launch.inner[0].text)
        inner = _unwrap(launch, left - 1) if launch.program in _WRAPPERS else None
        if not inner:
            break
        launch.wrappers.append(launch.program)
        launch.inner = inner
    launch.program = program_name(launch.inner[0].text)
    read_target(launch)
    if depth and not launch.is_container and (handed_on := _handed_on(launch)):
        launch.handed_on = _read(handed_on, depth // 2)
        launch.others.append(launch.handed_on)
    return launch


def _handed_on(launch: Launch) -> Sequence[Word]:
    """The command that a program such as a proxy or a secrets manager is told to start."""
    words = launch.arguments
    for index, (before, word) in enumerate(pairwise([launch.inner[0], *words])):
        if before.text == "--stdio" and launch.tool == "supergateway":
            return _pieces(word)
        is_value = before.text[:1] == "-" and before.text not in ("--", "-c")
        if word.text in RUNTIMES and word.text != "go" and index + 1 < len(words) and not is_value:
            return words[index:]
    return ()


def _pieces(word: Word) -> list[Word]:
    return [Word(text, word.node, False) for text in split_line(word.text.replace("\n", " ; "))]


def _unwrap(launch: Launch, depth: int) -> Sequence[Word]:
    program, rest = launch.program, launch.inner[1:]
    if program in ("wsl", "ssh"):
        return _cross_border(launch, depth)
    if program in PREFIX_COMMANDS:
        return _after_assignments(launch, read_options(rest, PREFIX_COMMANDS[program])[1])
    switch = next((index for index, word in enumerate(rest[:8]) if _runs_next(program, word.text.lower())), None)
    if switch is None:
        return ()
    launch.shell = "posix" if program in POSIX_SHELLS else "cmd" if program == "cmd" else "powershell"
    return _read_script(launch, rest[switch + 1 : switch + 2] if launch.shell == "posix" else rest[switch + 1 :], depth)


def _runs_next(program: str, switch: str) -> bool:
    if program == "cmd":
        return switch in ("/c", "/k")
    if program in POWERSHELLS:
        return switch in ("-c", "-command")
    return switch.startswith("-") and not switch.startswith("--") and "c" in switch and " " not in switch


def _cross_border(launch: Launch, depth: int) -> Sequence[Word]:
    program, words = launch.program, launch.inner
    options, rest = read_options(words[1:], PREFIX_COMMANDS[program])
    values = {option.name: option.value_word for option in options}
    if program == "ssh":
        place, rest = rest[0] if rest else None, read_options(rest[1:], PREFIX_COMMANDS[program])[1]
        # It expands the paths in its own options, as a shell would.
        launch.read_again += words[1:]
    else:
        place = values.get("-d") or values.get("--distribution")
        launch.folder = values.get("--cd") or launch.folder
    launch.border = launch.border or Border(program, words[: len(words) - len(rest)], place)
    if program == "wsl" and values.keys() & {"-e", "--exec"}:
        return rest
    launch.shell = "posix"
    return _read_script(launch, rest, depth)


def _read_script(launch: Launch, script: Sequence[Word], depth: int) -> Sequence[Word]:
    launch.script_words = script
    launch.read_again += script
    return _main_command(launch, _pieces(script[0]) if len(script) == 1 else script, depth)


def _main_command(launch: Launch, words: Sequence[Word], depth: int) -> Sequence[Word]:
    """Find the server in `cd x && build && server | tee log`. The rest is noted in `launch`."""
    commands: list[tuple[str, Sequence[Word]]] = []
    for separator, written in _commands(words):
        if written[0].text in _KEYWORDS or any("$(" in word.text or "`" in word.text for word in written):
            launch.may_run_more = True
        has_keyword = written[0].text in _KEYWORDS | {"export", "set"}
        command = _after_assignments(launch, written[1:] if has_keyword else written)
        if command and command[0].text == "cd":
            launch.folder = command[-1]
        elif command and written[0].text not in ("export", "set", "for", "case") and not _sets_variable(command):
            commands.append((separator, command))
    if not commands:
        return ()
    main, is_taken = 0, False
    for index, (separator, command) in enumerate(commands):
        # What follows `|` or `||` only reads from, or stands in for, what precedes it.
        is_taken = is_taken and separator in ("|", "||")
        if not is_taken and command[0].text not in _PLUMBING:
            main, is_taken = index, True
    others = [command for index, (_separator, command) in enumerate(commands) if index != main]
    room = max(_MAX_COMMANDS - len(launch.others), 0)
    launch.may_run_more |= len(others) > room
    launch.others += [_read(command, depth // 2) for command in others[:room]]
    return commands[main][1]


def _commands(words: Sequence[Word]) -> Iterator[tuple[str, Sequence[Word]]]:
    """Each command up to its redirections, with the separator before it."""
    separator, command, is_over = "", list[Word](), False
    for word in words:
        if word.text in _SEPARATORS:
            if command:
                yield separator, command
            separator, command, is_over = word.text, [], False
        elif is_over or _REDIRECTION.match(word.text):
            is_over = True
        else:
            command.append(word)
    if command:
        yield separator, command


def _sets_variable(command: Sequence[Word]) -> bool:
    """Tell whether a command is PowerShell's `$name = value`."""
    return command[0].text[:1] == "$" and any("=" in word.text for word in command[:2])


def _after_assignments(launch: Launch, words: Sequence[Word]) -> Sequence[Word]:
    start = next((index for index, word in enumerate(words) if not _ASSIGNMENT.match(word.text)), len(words))
    launch.assigned |= dict(word.text.partition("=")[::2] for word in words[:start])
    return words[start:]
