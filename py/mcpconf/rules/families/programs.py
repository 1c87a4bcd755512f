"""Rules on whether a program suits what it is given to run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from mcpconf.base.addresses import transport_meant
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import is_literal
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import Changes, reworded, with_launcher
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.mcp_remote import PACKAGE as MCP_REMOTE
from mcpconf.shell.mixups import (
    CANNOT_RUN,
    PYTHON,
    RUNS_A_FILE,
    RUNS_WHAT_IT_INSTALLS,
    SERVER_ADDRESS,
    SETTING_UP,
    UVX,
    WEB_SERVERS,
)
from mcpconf.shell.model import Launch
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node

# Words that can only be a package or an image, and what runs each.
_PACKAGES = (
    (regex(r"@[\w.-]++/[\w.-]++(?:@[\w.^~-]++)?|[\w-]++@(?:latest|\d[\w.-]*+)"), "npx -y"),
    (regex(r"[\w.-]++==\d[\w.]*+"), "uvx"),
    (regex(r"(?:ghcr\.io|docker\.io|quay\.io|mcr\.microsoft\.com)/[\w./:@-]++"), "docker run -i --rm"),
)
_RELAY = regex("proxy|remote|bridge|gateway|relay|client|connect")
_TRANSPORT_NAME = regex(r"(?:\w+_)?MCP_TRANSPORT(?:_TYPE|_MODE)?|TRANSPORT(?:_TYPE|_MODE)?")
_MODULE_PATH = regex(r"[a-z_]\w*+(?:\.[a-z_]\w*+)*\.(?:server|main|__main__|cli)")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    rule = _not_a_module if launch.module else _wrong_launcher if launch.launcher else _not_a_program
    yield from filter(None, [rule(config, server, launch)])
    yield from _not_on_stdio(config, server, launch)
    yield from _setting_up(config, server, launch)


def _file_runner(config: Config, path: str) -> str | None:
    runner = RUNS_A_FILE.get("." + path.rpartition(".")[2].lower()) if "." in path else None
    is_windows = config.os == "windows" or (config.os is None and path[1:2] == ":")
    return "python3" if runner == "python" and not is_windows else runner


def _package_runner(text: str) -> str | None:
    return next((runner for pattern, runner in _PACKAGES if pattern.fullmatch(text)), None)


SCRIPT_AS_COMMAND = Rule(
    "script-as-command",
    "connection",
    _("A script is given as the program"),
    _("A script starts by itself only if it is executable and begins with a #! line, and on Windows often not then."),
    bad=entry("/opt/notes/index.js"),
    good=entry("node /opt/notes/index.js"),
    fixable=True,
)

PACKAGE_AS_COMMAND = Rule(
    "package-as-command",
    "connection",
    _("A package is given as the program"),
    _("A package or an image is not a program of this computer. A launcher such as npx fetches it and starts it."),
    bad=entry("@example/notes-server@1.0.0"),
    good=entry("npx -y @example/notes-server@1.0.0"),
    fixable=True,
)


def _not_a_program(config: Config, server: Server, launch: Launch) -> Finding | None:
    word = launch.inner[0]
    text = word.text
    is_script = _('"{word}" is a script, and may not start without the program that runs it.', word=word.node)
    if runner := _package_runner(text):
        rule = PACKAGE_AS_COMMAND
        message = _('"{word}" is a package or an image, but it is looked up as a program.', word=word.node)
    elif launch.shell or "://" in text or " " in text.replace("\\", "/").rpartition("/")[2] or " /" in text:
        return None
    elif runner := _file_runner(config, text):
        rule, message = SCRIPT_AS_COMMAND, is_script
    elif text.endswith(".sh") and config.os == "windows" and not launch.border:
        return warning(SCRIPT_AS_COMMAND, server, word.node, is_script, _("Run it with the bash of Git or of WSL."))
    else:
        return None
    fix = reworded(config, server, _("Use {words}", words=runner), {word: [*runner.split(), text]})
    return warning(rule, server, word.node, message, _('Start it with "{words}".', words=runner), fix)


WRONG_LAUNCHER = Rule(
    "wrong-launcher",
    "connection",
    _("A launcher is given something that it cannot run"),
    _("node runs JavaScript files, and python Python files. npx runs npm packages, and uvx those of PyPI."),
    bad=entry("uvx @example/notes-server@1.0.0"),
    good=entry("npx -y @example/notes-server@1.0.0"),
    fixable=True,
)


def _wrong_launcher(config: Config, server: Server, launch: Launch) -> Finding | None:
    word, name = launch.target, launch.launcher or ""
    if word is None or launch.has_inline_code or (name == "node" and launch.named("-y", "-m")):
        return None
    text, runner = word.text, None
    is_file = launch.script is not None and launch.script.text == text
    if SERVER_ADDRESS.match(text) and name in ("npx", "node", *UVX, *PYTHON):
        runner = f"npx -y {MCP_REMOTE}"
    elif text.endswith(CANNOT_RUN.get(name, ())) and (is_file or (name == "npx" and text.endswith(".py"))):
        runner = "uv run" if name in UVX and text.endswith(".py") else _file_runner(config, text)
    elif name == "java" and text.endswith(".jar") and not launch.named("-jar"):
        runner = "java -jar"
    elif name in ("node", *PYTHON) or (name in UVX and text[:1] == "@"):
        runner = _package_runner(text) or (f"{name} -m" if name in PYTHON and _MODULE_PATH.fullmatch(text) else None)
        runner = "uvx" if runner and name in PYTHON and "@" in text[1:] and text[0] != "@" else runner
    if runner is None:
        return None
    changes: Changes
    if runner in (f"{name} -m", f"{name} -jar"):
        changes = {word: [runner.split()[-1], text]}
    else:
        idle = [option.word for option in launch.named("-y", "--yes")]
        changes = {**with_launcher(launch, runner), **dict.fromkeys(idle, ())}
    fix = reworded(config, server, _("Use {words}", words=runner), changes)
    message = _('{launcher} does not run "{word}" in this way.', launcher=name, word=word.node)
    return warning(WRONG_LAUNCHER, server, word.node, message, _('Start it with "{words}".', words=runner), fix)


NOT_A_MODULE = Rule(
    "not-a-module",
    "connection",
    _("python -m is given a file or a package's name"),
    _("-m takes the name that Python imports, which has dots and underscores, and no slash, hyphen or ending."),
    bad=entry("python3 -m notes-server"),
    good=entry("python3 -m notes_server"),
    fixable=True,
)


def _not_a_module(config: Config, server: Server, launch: Launch) -> Finding | None:
    word = launch.module
    assert word is not None
    switch = next((other for other in launch.inner if other.text == "-m"), None)
    if switch and word.text.endswith(".py"):
        fix = reworded(config, server, _("Remove {option}", option="-m"), {switch: ()})
    elif is_literal(word.text) and re.fullmatch(r"\w[\w.]*+[/-][\w./-]++", word.text):
        imported = word.text.replace("-", "_").replace("/", ".")
        fix = reworded(config, server, _("Write it as a module's name"), {word: [imported]})
    else:
        return None
    message = _('"{word}" is not written as Python writes the name of a module.', word=word.node)
    advice = _("Give a file without -m, or a module with dots and underscores.")
    return warning(NOT_A_MODULE, server, word.node, message, advice, fix)


NOT_ON_STDIO = Rule(
    "server-not-on-stdio",
    "connection",
    _("A server that the client starts is told to listen on a port"),
    _("A client talks to the program that it starts over standard input and output, and waits there in vain."),
    bad=entry("notes-server --transport sse"),
    good=entry("notes-server --transport stdio"),
    fixable=True,
)


def _not_on_stdio(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    # A relay is told the transport of the server behind it.
    if _RELAY.search(launch.inner[0].text[-200:] + launch.tool) or any("://" in word.text for word in launch.arguments):
        return
    advice = _("Leave that out; or start the server yourself, and give its address in the entry.")
    title = _("Use {words}", words="stdio")
    for before, word in pairwise([launch.inner[0], *launch.arguments]):
        lead = "--transport=" if word.text.startswith("--transport=") else ""
        if (lead or before.text in ("--transport", "-t")) and _is_on_a_port(word.text.removeprefix(lead)):
            fix = reworded(config, server, title, {word: [lead + "stdio"]})
        elif word.text in ("--sse", "--http", "--streamable-http") and word is launch.arguments[-1]:
            fix = reworded(config, server, _("Remove {option}", option=word.text), {word: ()})
        else:
            continue
        yield warning(NOT_ON_STDIO, server, word.node, _listens(word.node), advice, fix)
    is_overridden = launch.is_container or any("stdio" in word.text for word in launch.arguments)
    for name, node in server.members("env").items() if not is_overridden else ():
        if _TRANSPORT_NAME.fullmatch(name[:100]) and _is_on_a_port(node.text or ""):
            fix = repair(title, config.editor.replace(node, "stdio"), respells=[node])
            yield warning(NOT_ON_STDIO, server, node, _listens(node), advice, fix)
    word, first = launch.module or launch.executable or launch.target or launch.inner[0], launch.arguments[:1]
    names = {launch.tool, word.text, *(f"{launch.tool} {one.text}" for one in first)}
    if not names.isdisjoint(WEB_SERVERS) or word.text.startswith("@modelcontextprotocol/inspector"):
        advice = _("Give the command that starts the server itself; or start this yourself, and give its address.")
        yield warning(NOT_ON_STDIO, server, word.node, _listens(word.node), advice)


def _is_on_a_port(transport: str) -> bool:
    return transport_meant(transport) in ("http", "sse") and transport.lower() not in ("url", "remote", "https")


def _listens(node: Node) -> Message:
    return _('With "{word}", the program listens on a port, and does not answer the app that starts it.', word=node)


INSTALLER_AS_SERVER = Rule(
    "installer-as-server",
    "connection",
    _("The entry holds a command that is meant to be run once"),
    _("READMEs give one command that sets a server up, and another that starts it. The entry needs the second."),
    bad=entry("npx -y @smithery/cli@1.0.0 install notes"),
    good=entry("npx -y @smithery/cli@1.0.0 run notes"),
    fixable=True,
)


def _setting_up(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    words = launch.arguments[:2]
    phrases = (" ".join(word.text for word in words[:count]) for count in (1, 2))
    found = next((phrase for phrase in phrases if phrase in SETTING_UP), None)
    # A launcher's own subcommands have a rule of their own.
    if found is None or (words[0] is launch.target and found != "compose up") or launch.others:
        return
    can_run = found == "install" and (launch.package.name if launch.package else launch.tool) in RUNS_WHAT_IT_INSTALLS
    fix = reworded(config, server, _("Use {words}", words="run"), {words[0]: ["run"]}) if can_run else None
    message = _('"{words}" sets something up, and starts no server that the app can talk to.', words=found)
    advice = _("Run it once in a terminal, and give the command that starts the server here.")
    yield warning(INSTALLER_AS_SERVER, server, words[0].node, message, advice, fix)
