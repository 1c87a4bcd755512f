"""Rules on `cmd /c`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.rule import Rule
from mcpconf.config.edits import repair, replace_words
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.launch.model import SHELL_OPERATORS
from mcpconf.rules.finding import Finding, warning

_CMD_METACHARACTER = re.compile(r"(?<!\^)[&|<>]|\^(?![&|<>^])")


CMD_WITHOUT_SWITCH = Rule(
    "cmd-without-switch",
    "connection",
    _("cmd is started without /c"),
    _("Without /c, cmd waits for input instead of running the server. Git Bash can turn a typed /c into C:/."),
    bad={"command": "cmd", "args": ["C:/", "notes-server"]},
    good={"command": "cmd", "args": ["/c", "notes-server"]},
    fixable=True,
    os="windows",
)

CMD_QUOTING = Rule(
    "cmd-quoting",
    "connection",
    _("cmd will alter an argument"),
    _(
        "Behind cmd /c, the characters & | < > and ^ are read as instructions, and a program path with a space loses "
        "its quotes when another argument has some."
    ),
    bad={"command": "cmd", "args": ["/c", "npx", "notes-server@1.0.0", "--filter", "a&b"]},
    good={"command": "npx", "args": ["notes-server@1.0.0", "--filter", "a&b"]},
    fixable=True,
    client="claude-code",
    os="windows",
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    launch = server.launch
    if launch is None or "cmd" not in (launch.shell, launch.program):
        return
    if launch.shell is None and len(launch.inner) > 1 and not launch.inner[1].text.lower().startswith("/c "):
        first = launch.inner[1]
        mangled = first.text.lower() in ("c:/", "c:\\", "-c", "\\c", "c")
        edits = replace_words(config, server, first, 1, ["/c"] if mangled else ["/c", first.text])
        message = _("cmd has no /c here, so it does not run what follows.")
        yield warning(
            CMD_WITHOUT_SWITCH,
            server,
            first.node,
            message,
            _('Make "/c" the first argument.'),
            repair(_('Use "/c"'), edits, respells=[first.node]),
        )
    # One string after /c is a script that was written for cmd.
    words = launch.script_words if len(launch.script_words) > 1 else ()
    altered = [
        word
        for word in words
        if " " not in word.text and word.text not in SHELL_OPERATORS and _CMD_METACHARACTER.search(word.text)
    ]
    direct = (
        server.dialect.start.finds_cmd_scripts
        and len(launch.words) == len(words) + 2
        and not any(word.text in SHELL_OPERATORS or "%" in word.text for word in words)
    )
    fix = (
        repair(
            _("Start it without cmd"),
            replace_words(config, server, launch.words[0], 2, []),
            drops=[word.node for word in launch.words[:2]],
        )
        if direct and words
        else None
    )
    for word in altered:
        if not has_placeholder(word.text):
            message = _("cmd reads & | < > and ^ as instructions, so this argument arrives altered.")
            yield warning(
                CMD_QUOTING,
                server,
                word.node,
                message,
                _("Pass the value in an environment variable, or start the program without cmd."),
                fix,
            )
    for word in words:
        if len(word.text) > 2 and word.text[0] == word.text[-1] == '"':
            message = _("The app quotes each argument itself, and cmd does not understand the quotes that result.")
            advice = _("Remove them: a space inside one string needs no quoting.")
            unquote = repair(_("Remove the inner quotes"), config.editor.replace(word.node, word.text[1:-1]))
            yield warning(CMD_QUOTING, server, word.node, message, advice, unquote)
    if words and " " in words[0].text and "\\" in words[0].text and any(" " in word.text for word in words[1:]):
        message = _("When another argument has a space too, cmd cuts this path at its first space.")
        yield warning(
            CMD_QUOTING, server, words[0].node, message, _("Give the program itself as the command, without cmd."), fix
        )
