"""Rules on arguments that are wrongly joined, split or quoted."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import takewhile

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.base.shell_lexer import split_line
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.repairs import put_roles, replace_words
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import SCRIPT_ENDINGS, SHELL_OPERATORS, Launch, Word, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS, split_as_meant
from mcpconf.syntax.escapes import WINDOWS_PATH
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Repair

_FLAG_AND_VALUE = regex(r"--?[A-Za-z][\w-]*+ +\S")
# One option of the server's, and a value in which no other option, path or quote follows.
_OPTION_AND_WORDS = regex(r"""(--[A-Za-z][\w-]*+) ++([^\s"'-][^\s"']*+(?: (?![A-Z]:)\w[^\s"']*+)++)""")
_LEADING_SUBCOMMAND = regex(r"(?:run|exec|dlx|tool|/c|@[\w.-]++/[\w.@-]++) +\S")
_SCRIPT_AND_MORE = regex(rf"(?:{'|'.join(map(re.escape, SCRIPT_ENDINGS))})(?= \S)")
_WORD_THEN_WORD = regex(r"\S++ ++[\w/~.$-]")
# Web pages put these between the words of a command.
_ODD_SPACE = regex("[\xa0\u2002-\u200a\u202f\u3000]")
_NAME_AND_EQUALS = regex(r"(?:--[\w-]++|[A-Z][A-Z0-9_]*+)=")
_NEEDS_SHELL = _("It needs a shell: put it in a script, and give that script as the command.")
_LONG_DASH = regex(r"[–—−]-?(?=[A-Za-z][\w-]*+(?:=|$))")
_LEFT_OVER = ("", ",", "\\", "^", "`")
# These exist only inside a shell.
_BUILT_INS = frozenset({"source", ".", "cd", "export", "set", "exec", "eval", "nvm", "pushd", "call", "start"})
_SECOND_FOLDER = regex(r"(?:, ?| )(?=/(?:Users|home)/|~/|[A-Za-z]:[\\/])")


EMPTY_COMMAND = Rule(
    "empty-command",
    "connection",
    _("The command is empty"),
    _("Some clients accept an empty command, but have nothing to start."),
    bad={"command": ""},
    good=entry("notes-server"),
    client="codex",
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    launch, command = server.launch, server.roles.get("command")
    if command and server.side == "local" and not server.field_of("command").shape.mismatches(command):
        if not (launch and launch.words[0].text.strip()) and command.kind != "unknown":
            yield warning(
                EMPTY_COMMAND,
                server,
                command,
                _("The command is empty, so there is nothing to start."),
                _("Give the program's name or full path."),
            )
        elif launch and (finding := _program(config, server, launch.words)):
            yield finding


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    words = [word for word in launch.words if word.is_whole and word.node not in server.script_nodes]
    found = (_word(config, server, launch, word) or _stray_sign(config, server, launch, word) for word in words)
    yield from filter(None, found)
    if not server.dialect.start.uses_shell:
        yield from _shell_syntax(config, server, words)
        yield from _joined_for_wsl(config, server, launch)


REPEATED_PROGRAM = Rule(
    "repeated-program",
    "connection",
    _("The program is repeated as its own first argument"),
    _("The arguments are what follows the program on a command line. They do not include it."),
    bad=entry("npx npx notes-server@1.0.0"),
    good=entry("npx notes-server@1.0.0"),
    fixable=True,
)

ADDRESS_AS_COMMAND = Rule(
    "address-as-command",
    "connection",
    _("An address is given as the program"),
    _("A command names a program on this computer. A remote server's address goes in a field of its own."),
    bad=entry("https://example.com/mcp"),
    good={"url": "https://example.com/mcp"},
    fixable=True,
)


def _program(config: Config, server: Server, words: Sequence[Word]) -> Finding | None:
    command, name = words[0], program_name(words[0].text)
    if command.text.startswith(("http://", "https://")):
        key = server.dialect.key_for("url")
        movable = len(words) == 1 and "url" not in server.roles
        dropped = [server.roles[role] for role in ("command", "args", "type") if role in server.roles]
        fix = repair(
            _('Use "{key}"', key=key), put_roles(config, server, {"url": command.text}, dropped), respells=dropped
        )
        message = _('"{word}" is an address, but it is looked up as the name of a program.', word=command.node)
        advice = _('For a remote server, give the address in "{key}".', key=key)
        return warning(ADDRESS_AS_COMMAND, server, command.node, message, advice, fix if movable else None)
    if len(words) > 1 and name in KNOWN_PROGRAMS and words[1].text == name:
        fix = repair(_("Remove it"), replace_words(config, server, words[1], 1, []), repeats=[words[1].node])
        message = _("The program's own name is repeated here, and reaches it as an argument.")
        return warning(REPEATED_PROGRAM, server, words[1].node, message, _("Start with the word after it."), fix)
    return _whole_line(config, server, command) or _built_in(server, words)


SHELL_COMMAND_AS_PROGRAM = Rule(
    "shell-command-as-program",
    "connection",
    _("A shell's own command is given as the program"),
    _(
        "source, cd, export and nvm exist only inside a shell, and activating an environment starts nothing. "
        "A program that is started from an environment's own folder needs no activation."
    ),
    bad=entry("source /opt/notes/.venv/bin/activate"),
    good=entry("/opt/notes/.venv/bin/python /opt/notes/server.py"),
)


def _built_in(server: Server, words: Sequence[Word]) -> Finding | None:
    command, texts = words[0], [word.text for word in words]
    if not SHELL_OPERATORS.isdisjoint(texts) or any("&&" in text for text in texts[:1]):
        return None
    if any(program_name(text) in ("activate", "activate.ps1") for text in texts[:2]):
        message = _("The command only activates an environment, and starts no server.")
        advice = _("Give the full path of the program in that environment, such as its python.")
    elif command.text in _BUILT_INS and not (server.dialect.start.uses_shell or server.dialect.start.through_cmd):
        message = _('"{word}" exists only inside a shell, and the app starts none.', word=command.node)
        advice = _("Give the server's own program as the command.")
    else:
        return None
    return warning(SHELL_COMMAND_AS_PROGRAM, server, command.node, message, advice)


COMMAND_LINE_IN_COMMAND = Rule(
    "command-line-in-command",
    "connection",
    _("A whole command line is given as the program"),
    _("Clients start the program directly, without a shell, so they look for one file with that whole name."),
    bad={"command": "notes-server --stdio"},
    good=entry("notes-server --stdio"),
    fixable=True,
)


def _whole_line(config: Config, server: Server, command: Word) -> Finding | None:
    text, start = _ODD_SPACE.sub(" ", command.text.strip()), server.dialect.start
    if " " not in text or start.uses_shell or start.splits_command or _is_quoted(text):
        return None
    words = split_as_meant(text)
    if len(words) < 2:
        return None
    # Anything else may be one path with a space in it.
    is_line = (
        program_name(words[0]) in KNOWN_PROGRAMS
        or not any(mark in words[0] for mark in "/\\${%")
        or text.startswith(('"', "'"))
        or any(word.startswith(("/", "--", "@")) or (word[:1] == "-" and word[1:2].isalpha()) for word in words[1:])
    )
    if not is_line:
        return None
    message = _('"{word}" is a whole command line, but it is looked up as the name of one program.', word=command.node)
    if not SHELL_OPERATORS.isdisjoint(words):
        return warning(COMMAND_LINE_IN_COMMAND, server, command.node, message, _NEEDS_SHELL, _in_shell(config, server))
    assigned = dict(word.split("=", 1) for word in takewhile(lambda word: "=" in word, words[:-1]))
    env = server.env_data()
    if assigned and server.launch and not env.keys() & assigned.keys():
        program, *rest = [*words[len(assigned) :], *(word.text for word in server.launch.words[1:])]
        edits = put_roles(config, server, {"command": program, "args": rest, "env": env | assigned})
    else:
        edits = None if assigned else replace_words(config, server, command, 1, words)
    advice = _("Give the program alone, and each of its arguments as a separate string.")
    fix = repair(_("Split the command line"), edits)
    return warning(COMMAND_LINE_IN_COMMAND, server, command.node, message, advice, fix)


def _in_shell(config: Config, server: Server) -> Repair | None:
    """Hand the whole line to a shell, if it is clear which."""
    assert server.launch is not None
    first, *rest = server.launch.words
    texts = [first.text, *(word.text for word in rest)]
    if server.launch.meant[0].text in ("nvm", "conda"):
        return None  # Only an interactive shell has these.
    is_windows = config.os == "windows" or (config.os is None and any(WINDOWS_PATH.search(text) for text in texts))
    if is_windows:
        words = ["cmd", "/c", *split_line(first.text), *texts[1:]] if ";" not in texts else None
    elif config.os or any(word.text.startswith("/") for word in server.launch.meant):
        quoted = (text if text in SHELL_OPERATORS else shlex.quote(text) for text in texts[1:])
        shell = "bash" if server.launch.meant[0].text == "source" else "sh"
        words = [shell, "-c", " ".join([first.text, *quoted])] if not any("$" in text for text in texts[1:]) else None
    else:
        return None
    return repair(_("Run it in a shell"), replace_words(config, server, first, len(texts), words) if words else None)


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" and text[0] not in text[1:-1]


def _joined(launch: Launch, word: Word) -> list[str] | None:
    """The arguments that one string holds, if it holds several."""
    text = _ODD_SPACE.sub(" ", word.text)
    if word is launch.words[0] or _is_quoted(text):
        return None
    if launch.launcher and text.startswith("-y,") and text[3:].strip():
        return re.split(r", ?", text)
    if launch.tool == "server-filesystem" and word in launch.arguments and _SECOND_FOLDER.search(text):
        return _SECOND_FOLDER.split(text)
    if " " not in text:
        return None
    if word is launch.script and (ending := _SCRIPT_AND_MORE.search(text)) and not text.endswith(SCRIPT_ENDINGS):
        return [text[: ending.end()], *split_as_meant(text[ending.end() :])]
    is_first = word is launch.words[1] and launch.program in KNOWN_PROGRAMS
    # A requirement of Python's may have spaces of its own, as in `notes >= 1`.
    is_package = launch.package is not None and word is launch.package.word and _WORD_THEN_WORD.match(text)
    if (pair := _OPTION_AND_WORDS.fullmatch(text)) and word in launch.arguments:
        return [pair[1], pair[2]]
    if _FLAG_AND_VALUE.match(text) or is_package or (is_first and _LEADING_SUBCOMMAND.match(text)):
        return split_as_meant(text)
    return None


JOINED_ARGUMENTS = Rule(
    "joined-arguments",
    "connection",
    _("Several arguments are in one string"),
    _("Each item of the list reaches the program as one argument, spaces and all."),
    bad={"command": "notes-server", "args": ["--port 8080"]},
    good=entry("notes-server --port 8080"),
    fixable=True,
)

SHELL_SYNTAX = Rule(
    "shell-syntax",
    "connection",
    _("Shell syntax is used without a shell"),
    _("Quotes around a path, && and | mean something only to a shell. Without one they reach the program as they are."),
    bad={"command": "node", "args": ['"/opt/my notes/index.js"']},
    good={"command": "node", "args": ["/opt/my notes/index.js"]},
    fixable=True,
)

LONG_DASH = Rule(
    "long-dash",
    "connection",
    _("An option starts with a long dash"),
    _("Word processors and blogs turn hyphens into dashes, which no program takes for the start of an option."),
    bad=entry("notes-server –verbose"),
    good=entry("notes-server --verbose"),
    fixable=True,
)


def _several(config: Config, server: Server, word: Word, words: Sequence[str]) -> Finding:
    fix = repair(_("Split it"), replace_words(config, server, word, 1, words))
    message = _('"{word}" holds several arguments, but the program receives it as one.', word=word.node)
    return warning(JOINED_ARGUMENTS, server, word.node, message, _("Make each one a separate string."), fix)


def _joined_for_wsl(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    """Report a command given to wsl as one string. Unlike ssh, it keeps the quotes that the app adds."""
    rest = launch.words[len(launch.border.words) :] if launch.border and launch.wrappers[:1] == ["wsl"] else ()
    words = split_line(rest[0].text) if len(rest) == 1 and rest[0].is_whole else []
    if len(words) > 1 and words[0] in KNOWN_PROGRAMS:
        yield _several(
            config, server, rest[0], words if SHELL_OPERATORS.isdisjoint(words) else ["bash", "-c", rest[0].text]
        )


STRAY_SIGN = Rule(
    "stray-sign",
    "connection",
    _("An argument holds a sign that was only meant to separate"),
    _("A comma typed in an app's form, or the backslash that continues a line in a terminal, reaches the program."),
    bad=entry("npx -y, notes-server@1.0.0"),
    good=entry("npx -y notes-server@1.0.0"),
    fixable=True,
)


def _stray_sign(config: Config, server: Server, launch: Launch, word: Word) -> Finding | None:
    text, names_server = word.text, word is launch.target
    if text in _LEFT_OVER and (names_server or (text == "\\" and word is not launch.words[0])):
        message = _("An argument is empty, or holds only a sign from a command line.")
        fix = reworded(config, server, _("Remove it"), {word: ()})
    elif text.endswith(",") and (names_server or re.fullmatch(r"--?[\w-]++,|(?:/|https?://|[A-Z]:)[^,]++,", text)):
        message = _('"{word}" ends with a comma, which the program takes as part of it.', word=word.node)
        fix = reworded(config, server, _("Remove the comma"), {word: [text[:-1]]})
    else:
        return None
    return warning(STRAY_SIGN, server, word.node, message, _("Remove it."), fix)


def _word(config: Config, server: Server, launch: Launch, word: Word) -> Finding | None:
    text, node = word.text, word.node
    if not server.dialect.start.uses_shell and (words := _joined(launch, word)):
        return _several(config, server, word, words)
    if dash := _LONG_DASH.match(text):
        name = text[dash.end() :]
        fix = repair(_("Use hyphens"), config.editor.replace(node, ("-" if len(name) == 1 else "--") + name))
        message = _('"{word}" starts with a long dash, so the program does not take it for an option.', word=node)
        return warning(LONG_DASH, server, node, message, _("Type plain hyphens in its place."), fix)
    if server.dialect.start.uses_shell:
        return None
    no_quoting = _("Remove them: a space inside one string needs no quoting.")
    lead = named[0] if (named := _NAME_AND_EQUALS.match(text)) else ""
    if _is_quoted(text.removeprefix(lead)):
        fix = repair(_("Remove the inner quotes"), config.editor.replace(node, lead + text[len(lead) + 1 : -1]))
        message = _("No shell removes the inner quotes, so they become part of the value.")
        return warning(SHELL_SYNTAX, server, node, message, no_quoting, fix)
    if "\\ " in text and text.startswith(("/", "~")):
        fix = repair(_("Remove the backslashes"), config.editor.replace(node, text.replace("\\ ", " ")))
        message = _("No shell removes the backslashes before the spaces, so they become part of the path.")
        return warning(SHELL_SYNTAX, server, node, message, no_quoting, fix)
    return None


def _shell_syntax(config: Config, server: Server, words: Sequence[Word]) -> Iterator[Finding]:
    found = [word for word in words if word.text in SHELL_OPERATORS]
    fix = _in_shell(config, server) if found else None
    for word in found:
        message = _(
            '"{word}" means something only to a shell, and the program receives it as an argument.', word=word.node
        )
        yield warning(SHELL_SYNTAX, server, word.node, message, _NEEDS_SHELL, fix)
