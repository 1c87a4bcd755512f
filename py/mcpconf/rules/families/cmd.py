"""Rules on `cmd /c`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import SHELL_OPERATORS, Launch, Word
from mcpconf.syntax.repairs import repair

_CMD_METACHARACTER = regex(r"(?<!\^)[&|<>]|\^(?![&|<>^])")
_IN_A_VARIABLE = _("Pass the value in an environment variable.")


CMD_WITHOUT_SWITCH = Rule(
    "cmd-without-switch",
    "connection",
    _("cmd is started without /c"),
    _("Without /c, cmd waits for input instead of running the server. Git Bash can turn a typed /c into C:/."),
    bad=entry("cmd C:/ notes-server"),
    good=entry("cmd /c notes-server"),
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
    bad=entry("cmd /c npx notes-server@1.0.0 --filter a&b"),
    good=entry("npx notes-server@1.0.0 --filter a&b"),
    fixable=True,
    client="claude-code",
    os="windows",
)


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if launch.program == "cmd" and len(launch.inner) > 1 and not launch.inner[1].text.lower().startswith("/c "):
        yield from _without_switch(config, server, launch)
    if launch.shell == "cmd":
        # One string after /c is a script that was written for cmd.
        yield from _quoting(config, server, launch, launch.script_words if len(launch.script_words) > 1 else ())
    elif config.os == "windows" and launch.program != "cmd" and _is_wrapped(server, launch.words[0]):
        message = _(
            "{client} starts this program through cmd, which reads & | < > and ^ as instructions.",
            client=config.client.name,
        )
        for word in _altered(launch.words[1:]):
            yield warning(CMD_QUOTING, server, word.node, message, _IN_A_VARIABLE)


def _is_wrapped(server: Server, program: Word) -> bool:
    """Whether the client puts `cmd /c` before this program."""
    return not {"*", program.text}.isdisjoint(server.dialect.start.through_cmd)


def _without_switch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    first = launch.inner[1]
    if first.text.lower() not in ("/c", "/k"):
        mangled = first.text.lower() in ("c:/", "c:\\", "-c", "\\c", "c")
        fix = reworded(config, server, _('Use "/c"'), {first: ["/c"] if mangled else ["/c", first.text]})
        message = _("cmd has no /c here, so it does not run what follows.")
        yield warning(CMD_WITHOUT_SWITCH, server, first.node, message, _('Make "/c" the first argument.'), fix)


def _altered(words: Sequence[Word]) -> list[Word]:
    plain = (word for word in words if " " not in word.text and word.text not in SHELL_OPERATORS)
    return [word for word in plain if _CMD_METACHARACTER.search(word.text) and not has_placeholder(word.text)]


def _quoting(config: Config, server: Server, launch: Launch, words: Sequence[Word]) -> Iterator[Finding]:
    if not words:
        return
    fix, advice = None, _("Pass the value in an environment variable, or start the program without cmd.")
    if _is_wrapped(server, words[0]):
        advice = _IN_A_VARIABLE
    elif (
        server.dialect.start.finds_cmd_scripts
        and len(launch.words) == len(words) + 2
        and not any(word.text in SHELL_OPERATORS or "%" in word.text for word in words)
    ):
        fix = reworded(config, server, _("Start it without cmd"), dict.fromkeys(launch.words[:2], ()))
    for word in _altered(words):
        message = _("cmd reads & | < > and ^ as instructions, so this argument arrives altered.")
        yield warning(CMD_QUOTING, server, word.node, message, advice, fix)
    for word in words:
        if len(word.text) > 2 and word.text[0] == word.text[-1] == '"':
            message = _("The app quotes each argument itself, and cmd does not understand the quotes that result.")
            advice = _("Remove them: a space inside one string needs no quoting.")
            unquote = repair(_("Remove the inner quotes"), config.editor.replace(word.node, word.text[1:-1]))
            yield warning(CMD_QUOTING, server, word.node, message, advice, unquote)
    if " " in words[0].text and "\\" in words[0].text and any(" " in word.text for word in words[1:]):
        message = _("When another argument has a space too, cmd cuts this path at its first space.")
        yield warning(
            CMD_QUOTING, server, words[0].node, message, _("Give the program itself as the command, without cmd."), fix
        )
