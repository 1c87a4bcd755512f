"""Rules on how a command line is cut into words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.bridge import bridged_header, needs_allow_http
from mcpconf.config import Config
from mcpconf.launch import KNOWN_PROGRAMS, SHELL_OPERATORS, Launch, Word, program_name, split_line
from mcpconf.messages import _
from mcpconf.placeholders import has_placeholder
from mcpconf.rules.edits import combined, put_roles, replace_words
from mcpconf.rules.finding import Finding, note, repair, warning
from mcpconf.rules.rule import Rule
from mcpconf.servers import Server

_FLAG_AND_VALUE = re.compile(r"--?[A-Za-z][\w-]*+ +\S")
_LEADING_SUBCOMMAND = re.compile(r"(?:run|exec|dlx|tool|/c|@[\w.-]++/[\w.@-]++) +\S")
_CMD_METACHARACTER = re.compile(r"(?<!\^)[&|<>]|\^(?![&|<>^])")

COMMAND_LINE_IN_COMMAND = Rule(
    "command-line-in-command",
    "connection",
    _("A whole command line is given as the program"),
    _("Clients start the program directly, without a shell, so they look for one file with that whole name."),
    bad={"command": "notes-server --stdio"},
    good={"command": "notes-server", "args": ["--stdio"]},
    fixable=True,
)
EMPTY_COMMAND = Rule(
    "empty-command",
    "connection",
    _("The command is empty"),
    _("Some clients accept an empty command, but have nothing to start."),
    bad={"command": ""},
    good={"command": "notes-server"},
    client="codex",
)
JOINED_ARGUMENTS = Rule(
    "joined-arguments",
    "connection",
    _("Several arguments are in one string"),
    _("Each item of the list reaches the program as one argument, spaces and all."),
    bad={"command": "notes-server", "args": ["--port 8080"]},
    good={"command": "notes-server", "args": ["--port", "8080"]},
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
STRAY_WHITESPACE = Rule(
    "stray-whitespace",
    "connection",
    _("A value starts or ends with a space"),
    _("A space or a line break copied along with a value becomes part of it."),
    bad={"command": "notes-server "},
    good={"command": "notes-server"},
    fixable=True,
)
PLACEHOLDER = Rule(
    "placeholder",
    "connection",
    _("A placeholder was left in"),
    _("READMEs mark what you must fill in with text such as /path/to/ or YOUR_API_KEY."),
    bad={"command": "node", "args": ["/path/to/index.js"]},
    good={"command": "node", "args": ["/opt/notes/index.js"]},
)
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
MCP_REMOTE_HEADER = Rule(
    "mcp-remote-header",
    "connection",
    _("A header for mcp-remote may not arrive whole"),
    _(
        "On Windows, Claude Desktop and Cursor are reported to split an argument at its spaces. "
        "mcp-remote can take the value from a variable instead."
    ),
    bad={"command": "npx", "args": ["mcp-remote@0.15.1", "https://example.com/mcp", "--header", "X-Team: night shift"]},
    good={
        "command": "npx",
        "args": ["mcp-remote@0.15.1", "https://example.com/mcp", "--header", "X-Team:${TEAM}"],
        "env": {"TEAM": "night shift"},
    },
    fixable=True,
    client="claude-desktop",
    os="windows",
)
MCP_REMOTE_PLAIN_HTTP = Rule(
    "mcp-remote-plain-http",
    "connection",
    _("mcp-remote refuses plain http"),
    _("Unless the host is localhost or 127.0.0.1, mcp-remote needs https or the option --allow-http."),
    bad={"command": "npx", "args": ["mcp-remote@0.15.1", "http://example.com/mcp"]},
    good={"command": "npx", "args": ["mcp-remote@0.15.1", "https://example.com/mcp"]},
    fixable=True,
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    yield from _values(config, server)
    launch, command = server.launch, server.roles.get("command")
    if command and server.side == "local" and not server.field_of("command").shape.mismatches(command):
        if not (launch and launch.words[0].text) and command.kind != "unknown":
            yield warning(
                EMPTY_COMMAND,
                server,
                command,
                _("The command is empty, so there is nothing to start."),
                _("Give the program's name or full path."),
            )
        elif launch and (finding := _whole_line(config, server, launch.words[0])):
            yield finding
    if launch is None:
        return
    for word in launch.words:
        if word.node not in server.script_nodes and (finding := _word(config, server, launch, word)):
            yield finding
    if launch.shell == "cmd" or launch.program == "cmd":
        yield from _cmd(config, server, launch)
    if launch.is_bridge:
        yield from _mcp_remote(config, server, launch)


def _values(config: Config, server: Server) -> Iterator[Finding]:
    for role, node in server.strings:
        text = node.value
        if has_placeholder(text) and node not in server.script_nodes:
            report = note if server.is_off else warning
            yield report(
                PLACEHOLDER,
                server,
                node,
                _("This looks like a placeholder from a README."),
                _("Replace it with your own value."),
            )
        elif text != (trimmed := text.strip()) and trimmed and (role != "args" or " " not in trimmed):
            fix = repair(_("Trim it"), config.editor.replace(node, trimmed), safe=role in ("command", "url"))
            message = _("This value starts or ends with a space or a line break, which counts as part of it.")
            yield warning(STRAY_WHITESPACE, server, node, message, _("Remove it, unless it is meant."), fix)


def _whole_line(config: Config, server: Server, command: Word) -> Finding | None:
    text = command.text.strip()
    if " " not in text or server.dialect.uses_shell or _is_quoted(text):
        return None
    words = split_line(text)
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
    needs_shell = "=" in words[0] or not SHELL_OPERATORS.isdisjoint(words)
    edits = None if needs_shell else replace_words(config, server, command, 1, words)
    message = _("This is a whole command line, but it is looked up as the name of one program.")
    if needs_shell:
        advice = _("It needs a shell: put it in a script, and give that script as the command.")
    else:
        advice = _("Give the program alone, and each of its arguments as a separate string.")
    return warning(
        COMMAND_LINE_IN_COMMAND, server, command.node, message, advice, repair(_("Split the command line"), edits)
    )


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" and text[0] not in text[1:-1]


def _word(config: Config, server: Server, launch: Launch, word: Word) -> Finding | None:
    text = word.text
    if " " in text and word is not launch.words[0]:
        is_first = word is launch.words[1] and launch.program in KNOWN_PROGRAMS
        if _FLAG_AND_VALUE.match(text) or (is_first and _LEADING_SUBCOMMAND.match(text)):
            fix = repair(_("Split it at the spaces"), replace_words(config, server, word, 1, split_line(text)))
            message = _("This string holds several arguments, but the program receives it as one.")
            return warning(JOINED_ARGUMENTS, server, word.node, message, _("Make each one a separate string."), fix)
    if server.dialect.uses_shell:
        return None
    if _is_quoted(text):
        fix = repair(_("Remove the inner quotes"), config.editor.replace(word.node, text[1:-1]))
        message = _("No shell removes the inner quotes, so they become part of the value.")
        return warning(
            SHELL_SYNTAX, server, word.node, message, _("Remove them: a space inside one string needs no quoting."), fix
        )
    if text in SHELL_OPERATORS:
        message = _("This is shell syntax, but no shell reads it: the program receives it as an argument.")
        return warning(
            SHELL_SYNTAX,
            server,
            word.node,
            message,
            _("It needs a shell: put it in a script, and give that script as the command."),
        )
    return None


def _cmd(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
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
            repair(_('Use "/c"'), edits),
        )
    # One string after /c is a script that was written for cmd.
    words = launch.script_words if len(launch.script_words) > 1 else ()
    altered = [
        word
        for word in words
        if " " not in word.text and word.text not in SHELL_OPERATORS and _CMD_METACHARACTER.search(word.text)
    ]
    direct = (
        server.dialect.finds_cmd_scripts
        and len(launch.words) == len(words) + 2
        and not any(word.text in SHELL_OPERATORS or "%" in word.text for word in words)
    )
    fix = (
        repair(_("Start it without cmd"), replace_words(config, server, launch.words[0], 2, []))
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
    if words and " " in words[0].text and "\\" in words[0].text and any(" " in word.text for word in words[1:]):
        message = _("When another argument has a space too, cmd cuts this path at its first space.")
        yield warning(
            CMD_QUOTING, server, words[0].node, message, _("Give the program itself as the command, without cmd."), fix
        )


def _mcp_remote(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    url = launch.bridged_url
    if url and needs_allow_http(url.text) and all(word.text != "--allow-http" for word in launch.arguments):
        fix = repair(_("Add --allow-http"), replace_words(config, server, url, 1, [url.text, "--allow-http"]))
        message = _("mcp-remote refuses a plain http address on another host.")
        yield warning(
            MCP_REMOTE_PLAIN_HTTP,
            server,
            url.node,
            message,
            _("Use https or, on a network that you trust, add --allow-http."),
            fix,
        )
    for header in launch.bridged_headers:
        name, colon, value = header.text.partition(":")
        if not colon and "$" not in name:
            message = _("mcp-remote ignores a header with no colon between its name and its value.")
            yield warning(MCP_REMOTE_HEADER, server, header.node, message, _("Write it as Name:value."))
        elif (
            " " in header.text and header.is_whole and server.dialect.mangles_spaces and config.os in ("windows", None)
        ):
            argument, variables = bridged_header(name.strip(), value.strip())
            env = server.roles["env"].data() if server.members("env") else {}
            edits = None
            if " " not in argument and not env.keys() & variables.keys():
                edits = combined(
                    config.editor.replace(header.node, argument),
                    put_roles(config, server, {"env": env | variables}) if variables else (),
                )
            message = _(
                "On Windows, {client} is reported to split this header at its space.", client=config.client.name
            )
            advice = _('Put the whole value in "env", and write {form} here, with no space.', form="Name:${VARIABLE}")
            report = warning if config.os else note
            yield report(
                MCP_REMOTE_HEADER,
                server,
                header.node,
                message,
                advice,
                repair(_("Move the value into a variable"), edits),
            )
