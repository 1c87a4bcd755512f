"""Rules on what does not cross into WSL, or over SSH."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.repairs import put_roles
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import Border, Launch
from mcpconf.syntax.repairs import repair

# These are for the program that makes the crossing.
_OWN_VARIABLES = regex(r"WSL|SSH_|(?:PATH|HOME|USERPROFILE|APPDATA|PROGRAMDATA|SYSTEMROOT|TERM|LANG)$|LC_", re.I)
_DRIVE = regex(r"(?P<lead>--?[\w-]++=)?(?P<drive>[A-Za-z]):[\\/]++(?P<rest>.*+)")
_SHARE = regex(r"(?P<lead>--?[\w-]++=)?[\\/]{2}wsl(?:\$|\.localhost)[\\/](?P<place>[^\\/]++)(?P<rest>.*+)", re.I)
_MOUNTED = regex(r"(?P<lead>--?[\w-]++=)?/mnt/(?P<drive>[a-z])/(?P<rest>.*+)")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if launch.border is None:
        yield from _linux_paths(config, server, launch)
        return
    yield from _left_behind(config, server, launch, launch.border)
    if launch.border.program == "wsl" and not launch.inner[0].text.lower().endswith(".exe"):
        yield from _windows_paths(config, server, launch)


ENV_LEFT_BEHIND = Rule(
    "env-left-behind",
    "connection",
    _("A variable does not reach WSL or the other computer"),
    _("The client sets variables for wsl or ssh itself. WSL passes on those that WSLENV lists, and ssh nearly none."),
    bad=entry("wsl notes-server", REGION="north"),
    good=entry("wsl notes-server", REGION="north", WSLENV="REGION"),
    fixable=True,
    os="windows",
)


def _left_behind(config: Config, server: Server, launch: Launch, border: Border) -> Iterator[Finding]:
    env = server.members("env")
    listed = env["WSLENV"].text or "" if "WSLENV" in env else ""
    passed = {*launch.assigned, *(item.partition("/")[0] for item in listed.split(":"))}
    missing = [name for name in env if name.isidentifier() and name not in passed and not _OWN_VARIABLES.match(name)]
    # A wrapper on this side may use them, and ssh can be told to send them.
    if not missing or launch.wrappers[:1] != [border.program] or any("SendEnv" in word.text for word in border.words):
        return
    if border.program == "wsl":
        shared = ":".join(filter(None, [listed, *missing]))
        fix = repair(_("List it in WSLENV"), put_roles(config, server, {"env": server.env_data() | {"WSLENV": shared}}))
        advice = _('Add a variable "WSLENV" that lists the names to pass on, with colons between them.')
    else:
        fix, advice = None, _("Set it on the other computer, unless your SSH settings send it.")
    for name in missing:
        message = _(
            '"{name}" is set for {program} itself, and does not reach the server.',
            name=env[name].label,
            program=border.program,
        )
        yield warning(ENV_LEFT_BEHIND, server, env[name].label, message, advice, fix)


PATH_ACROSS_WSL = Rule(
    "path-across-wsl",
    "connection",
    _("A path is written for the other side of WSL"),
    _("What Windows calls C:\\notes, WSL calls /mnt/c/notes. Windows starts a Linux program only through wsl."),
    bad=entry("wsl node C:\\notes\\index.js"),
    good=entry("wsl node /mnt/c/notes/index.js"),
    fixable=True,
    os="windows",
)


def _windows_paths(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    for word in launch.inner[:1] if launch.is_container else launch.inner:
        if match := _DRIVE.fullmatch(word.text):
            path = f"/mnt/{match['drive'].lower()}/{match['rest']}"
        elif match := _SHARE.fullmatch(word.text):
            path = match["rest"] or "/"
        else:
            continue
        better = (match["lead"] or "") + re.sub(r"\\+", "/", path)
        fix = reworded(config, server, _("Write it as WSL does"), {word: [better]})
        message = _('"{word}" has a Windows path, but the program that gets it runs in WSL.', word=word.node)
        yield warning(PATH_ACROSS_WSL, server, word.node, message, _("Write C:\\notes as /mnt/c/notes."), fix)


def _linux_paths(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    program = launch.words[0]
    if (share := _SHARE.fullmatch(program.text)) and "." not in re.split(r"[\\/]", program.text)[-1].rstrip(
        ".0123456789"
    ):
        words = ["wsl", "-d", share["place"], "-e", share["rest"].replace("\\", "/")]
        fix = reworded(config, server, _("Use {words}", words="wsl"), {program: words})
        message = _('"{word}" is a Linux program in WSL, which Windows cannot start by itself.', word=program.node)
        yield warning(PATH_ACROSS_WSL, server, program.node, message, _('Start it with "{words}".', words="wsl"), fix)
    for word in launch.inner if config.os == "windows" and not launch.is_container else ():
        if match := _MOUNTED.fullmatch(word.text):
            better = f"{match['lead'] or ''}{match['drive'].upper()}:/{match['rest']}"
            fix = reworded(config, server, _("Write it as Windows does"), {word: [better]})
            message = _(
                '"{word}" has a path as WSL writes it, but the program that gets it runs in Windows.', word=word.node
            )
            yield warning(PATH_ACROSS_WSL, server, word.node, message, _("Write /mnt/c/notes as C:/notes."), fix)
