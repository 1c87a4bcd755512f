"""Rules on a command line that a shell reads."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.base.shell_lexer import split_line
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import POSIX_SHELLS, SHELL_OPERATORS, Launch, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.syntax.repairs import repair

_USES_ARGUMENTS = regex(r"\$\{?[\d@*]|\$argv")
_LONGEST_SCRIPT = 2000
_FIRST = r"(?:^|&&|;)\s*+"
_POSIX_ONLY = regex(rf"{_FIRST}(?:export [A-Za-z_]\w*+=|source |[A-Z][A-Z0-9_]*+=\S*+ ++\w)")
_SOURCE = regex(rf"({_FIRST})source ")
_SPACE_IN_SET = regex(rf'(?i){_FIRST}set \w++=[^&"]*\s&&')
_OTHER_DRIVE = regex(rf'(?i){_FIRST}cd ++"?[D-Z]:')
_INTERACTIVE_ONLY = regex(rf"{_FIRST}(nvm|conda(?= activate)) ")
_LOADS_PROFILE = regex(rf"{_FIRST}(?:source|\\?\.|eval) ")
_PRINTS = regex(rf"{_FIRST}(echo|(?:npm|pnpm|yarn|pip3?) (?:install|ci|(?:run )?build))\b(?P<rest>[^&;]*+)(?=&&|;)")
_DIVERTED = regex(r"(?<![\d&>])(?:&|1)?>>?+(?![&(])[^|;&]*+(?:&1\s*+)?$|2>&1\s*+$|(?<![&>])&\s*+$")
_CUT = regex(r"[ &;|]")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if server.dialect.start.uses_shell:
        yield from _unquoted(config, server, launch)
    elif finding := _script_in_pieces(config, server, launch) or _no_switch(config, server, launch):
        yield finding
    elif launch.shell and len(script := " ".join(word.text for word in launch.script_words)) < _LONGEST_SCRIPT:
        yield from _wrong_shell(config, server, launch, script)
        if len(launch.script_words) == 1 and not launch.may_run_more:
            yield from _disturbances(config, server, launch, script)


SHELL_SCRIPT_IN_PIECES = Rule(
    "shell-script-in-pieces",
    "connection",
    _("A shell is not given its command as one string after -c"),
    _("sh and bash run the one string that follows -c, and pass over the rest. Without -c, they look for a file."),
    bad=entry("sh -c notes-server --stdio"),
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


WRONG_SHELL = Rule(
    "wrong-shell",
    "connection",
    _("A script is written for another shell than the one that reads it"),
    _(
        "cmd and PowerShell have no export or source, and Linux's sh has no source. nvm and conda activate exist only "
        "in a shell that has read your profile."
    ),
    bad={"command": "sh", "args": ["-c", "source /opt/notes/env && notes-server"]},
    good={"command": "sh", "args": ["-c", ". /opt/notes/env && notes-server"]},
    fixable=True,
    os="linux",
)


def _wrong_shell(config: Config, server: Server, launch: Launch, script: str) -> Iterator[Finding]:
    node, fix = launch.script_words[0].node if launch.script_words else server.name, None
    in_env = _('Set variables in "{key}", and give programs by their full path.', key=server.dialect.key_for("env"))
    switches = "".join(word.text for word in launch.words if word.text[:1] == "-" and word.text[1:2] != "-")
    if launch.shell != "posix" and _POSIX_ONLY.search(script):
        shell = "cmd" if launch.shell == "cmd" else "PowerShell"
        message, advice = _("The script is written for a Unix shell, but {shell} reads it.", shell=shell), in_env
    elif launch.shell == "cmd" and _SPACE_IN_SET.search(script):
        message, advice = _('cmd keeps the space before "&&" at the end of the value that "set" gives.'), in_env
    elif launch.shell == "cmd" and _OTHER_DRIVE.search(script):
        message, advice = _('Without /d, "cd" does not move to another drive.'), _('Write "cd /d".')
        change = next((word for word in launch.script_words if word.text == "cd"), None)
        if change or script == node.value:
            edits = config.editor.replace(node, re.sub(r"\bcd ", "cd /d ", script, count=1))
            title = _("Add {words}", words="/d")
            fix = reworded(config, server, title, {change: ["cd", "/d"]}) if change else repair(title, edits)
    elif launch.wrappers[-1:] == ["powershell"] and "&&" in split_line(script):
        message, advice = _('Windows PowerShell has no "&&".'), _('Write ";" in its place.')
    elif launch.wrappers[-1:] == ["sh"] and (config.os == "linux" or launch.border) and _SOURCE.search(script):
        message, advice = _('On many Linux systems, sh has no "source".'), _("Write a dot in its place, or use bash.")
        edits = config.editor.replace(node, _SOURCE.sub(r"\1. ", script)) if script == node.value else None
        fix = repair(_("Write a dot in its place"), edits, respells=[node])
    elif launch.shell == "posix" and (found := _INTERACTIVE_ONLY.search(script)) and not set("il") & set(switches):
        if _LOADS_PROFILE.search(script[: found.end()]):
            return
        message = _("The shell does not read your profile here, so {program} is not set up.", program=found[1])
        advice = _("Give the full path of the program in that environment, such as its python.")
    else:
        return
    yield warning(WRONG_SHELL, server, node, message, advice, fix)


SCRIPT_IN_THE_WAY = Rule(
    "script-in-the-way",
    "connection",
    _("A script disturbs the server's messages"),
    _("The app reads the server's answers from what the script prints, so nothing else may print there, or divert it."),
    bad={"command": "sh", "args": ["-c", "echo Starting && notes-server"]},
    good={"command": "sh", "args": ["-c", "echo Starting >&2 && notes-server"]},
    fixable=True,
)


def _disturbances(config: Config, server: Server, launch: Launch, script: str) -> Iterator[Finding]:
    node = launch.script_words[0].node
    noisy = (
        found for found in _PRINTS.finditer(script) if not re.search(r"[>|]|--silent|--quiet| -[sq]", found["rest"])
    )
    if _DIVERTED.search(script):
        message = _(
            "The script sends the server's messages elsewhere, mixes its log into them, or does not wait for it."
        )
        yield warning(SCRIPT_IN_THE_WAY, server, node, message, _('To keep a log, end it with "2> FILE" alone.'))
    elif found := next(noisy, None):
        end = found.start("rest") + len(found["rest"].rstrip())
        can_divert = launch.shell != "powershell" and script == node.value
        edits = config.editor.replace(node, f"{script[:end]} >&2{script[end:]}") if can_divert else None
        message = _('What "{words}" prints gets among the server\'s messages.', words=found[1])
        fix = repair(_("Send it to the log"), edits)
        yield warning(SCRIPT_IN_THE_WAY, server, node, message, _('Add "{words}".', words=">&2"), fix)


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
                '{client} hands "{word}" to a shell without quotes, which cuts it at a space or an ampersand.',
                word=word.node,
                client=config.client.name,
            )
            yield warning(CUT_BY_SHELL, server, word.node, message, _("Put quotes inside the string."), fix)
