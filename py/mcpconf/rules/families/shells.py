"""Rules on a command line that a POSIX shell, or the client's own, reads."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import POSIX_SHELLS, SHELL_OPERATORS, Launch, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS

_USES_ARGUMENTS = regex(r"\$\{?[\d@*]|\$argv")
_CUT = regex(r"[ &;|]")


def check(config: Config, server: Server) -> Iterator[Finding]:
    launch = server.launch
    if launch is None:
        return
    if server.dialect.start.uses_shell:
        yield from _unquoted(config, server, launch)
    elif finding := _script_in_pieces(config, server, launch) or _no_switch(config, server, launch):
        yield finding


SHELL_SCRIPT_IN_PIECES = Rule(
    "shell-script-in-pieces",
    "connection",
    _("A shell is not given its command as one string after -c"),
    _("sh and bash run the one string that follows -c, and pass over the rest. Without -c, they look for a file."),
    bad={"command": "sh", "args": ["-c", "notes-server", "--stdio"]},
    good={"command": "sh", "args": ["-c", "notes-server --stdio"]},
    fixable=True,
)


def _script_in_pieces(config: Config, server: Server, launch: Launch) -> Finding | None:
    if not POSIX_SHELLS.intersection(launch.wrappers) or len(launch.script_words) != 1:
        return None
    script = launch.script_words[0]
    rest = launch.words[launch.words.index(script) + 1 :] if script in launch.words else ()
    if not rest or _USES_ARGUMENTS.search(script.text) or rest[0].text in POSIX_SHELLS:
        return None
    quoted = (
        word.text if word.text in SHELL_OPERATORS or "$" in word.text else shlex.quote(word.text) for word in rest
    )
    changes = {script: [" ".join([script.text, *quoted])], **dict.fromkeys(rest, ())}
    fix = reworded(config, server, _("Join them into one string"), changes)
    message = _("The shell runs only the string after -c, so this argument is lost.")
    return warning(SHELL_SCRIPT_IN_PIECES, server, rest[0].node, message, _("Write the command as one string."), fix)


def _no_switch(config: Config, server: Server, launch: Launch) -> Finding | None:
    word = launch.script
    if launch.program not in POSIX_SHELLS or word is None or " " not in word.text:
        return None
    if program_name(word.text.partition(" ")[0]) not in KNOWN_PROGRAMS:
        return None
    fix = reworded(config, server, _("Add {words}", words="-c"), {word: ["-c", word.text]})
    message = _("Without -c, the shell looks for a file that has this whole name.")
    return warning(SHELL_SCRIPT_IN_PIECES, server, word.node, message, _('Add "{words}".', words="-c"), fix)


CUT_BY_SHELL = Rule(
    "cut-by-shell",
    "connection",
    _("The client's shell will cut an argument"),
    _("Some clients join the command and its arguments into one line for a shell, and quote nothing."),
    bad={"command": "node", "args": ["/opt/my notes/index.js"]},
    good={"command": "node", "args": ['"/opt/my notes/index.js"']},
    fixable=True,
    client="augment",
)


def _unquoted(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    for word in launch.words[1:]:
        text = word.text
        # An option and its value in one string come apart as they should.
        is_meant = text in SHELL_OPERATORS or '"' in text or "'" in text or re.match(r"--?[\w-]++ [^&]*+$", text)
        if _CUT.search(text) and not is_meant:
            fix = reworded(config, server, _("Put it in quotes"), {word: [f'"{text}"']})
            message = _(
                "{client} hands this to a shell without quotes, which cuts it at a space or an ampersand.",
                client=config.client.name,
            )
            yield warning(CUT_BY_SHELL, server, word.node, message, _("Put quotes inside the string."), fix)
