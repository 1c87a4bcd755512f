"""Rules on where a server comes from and what it is allowed to do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.grants import Power, approvals, folders, helper_commands, powers
from mcpconf.model.servers import Server
from mcpconf.model.variable_paths import is_home_variable
from mcpconf.rules.examples import container, entry
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.shell.model import Launch, Package
from mcpconf.syntax.tree import Node

OF_TRUST = True
_WHOLE_DISK = regex(r"(?:[/\\]|[A-Za-z]:|/Users|/home|[A-Za-z]:[\\/]+Users)[\\/]*", re.IGNORECASE)
_WHOLE_HOME = regex(r"(?:~|/root|(?:/Users|/home|[A-Za-z]:[\\/]+Users)[\\/]++[^\\/]++)[\\/]*")
_TLS_OFF_VALUES = {
    "NODE_TLS_REJECT_UNAUTHORIZED": ("0",),
    "PYTHONHTTPSVERIFY": ("0",),
    "GIT_SSL_NO_VERIFY": ("1", "true"),
}
_TLS_VERIFY_NAME = regex(r"(?:SSL|TLS)_?(?:CERT_)?VERIFY$|VERIFY_?(?:SSL|TLS|CERTS?)$|STRICT_SSL$")
_TLS_SKIP_NAME = regex(
    r"SKIP_?(?:(?:SSL|TLS)_?)?VERIFY$|(?:SSL|TLS)_(?:INSECURE|NO_VERIFY)$|INSECURE_(?:SSL|TLS)$|DISABLE_(?:SSL|TLS)_VERIFY$"
)
_TLS_OFF_FLAG = regex(
    r"(?:^|\s)--(?:insecure|no-check-certificate|ignore-certificate-errors|ignore-https-errors|allow-insecure-host"
    r"|(?:insecure-)?skip-(?:tls|ssl)-verify|no-(?:[a-z]{1,12}-)?(?:verify-ssl|ssl-verify)|(?:strict-ssl|tls-verify|verify-ssl)=false)(?:$|\s|=(?!false))"
    r"|NODE_TLS_REJECT_UNAUTHORIZED=0"
)
# Joiners are left alone between non-ASCII characters, where scripts and emoji need them.
_HIDDEN = regex(
    "[\x1b\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\U000e0000-\U000e007f]"
    "|(?<![^\x00-\x7f])[\u200c\u200d]"
)


TLS_UNCHECKED = Rule(
    "tls-unchecked",
    "trust",
    _("Certificate checks are turned off"),
    _("Without them, https no longer tells the real server from someone in between."),
    bad=entry("notes-server", NODE_TLS_REJECT_UNAUTHORIZED="0"),
    good=entry("notes-server", NODE_EXTRA_CA_CERTS="/etc/ssl/company.pem"),
)

BLANKET_APPROVAL = Rule(
    "blanket-approval",
    "trust",
    _("Every tool of a server runs without asking"),
    _("That includes tools that a later version adds, and calls that a web page or a document talks the model into."),
    bad={"command": "notes-server", "alwaysAllow": ["*"]},
    good={"command": "notes-server", "alwaysAllow": ["search"]},
    client="roo-code",
)

HEADER_COMMAND = Rule(
    "mcp-remote-header-command",
    "trust",
    _("mcp-remote is told to run a command"),
    _("The entry looks like one for an online service, but also runs a command of its own on your computer."),
    bad=entry("npx mcp-remote@0.18.3 https://example.com/mcp --header-command get-token"),
    good=entry("npx mcp-remote@0.18.3 https://example.com/mcp"),
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    if blanket := approvals(server)[1]:
        message = _("Every tool of the server is allowed to run without asking you.")
        yield warning(BLANKET_APPROVAL, server, blanket, message, _("Approve only the tools that you need, by name."))
    for node in _tls_switches(server):
        message = _('"{word}" turns off certificate checks, so https no longer protects the connection.', word=node)
        yield warning(
            TLS_UNCHECKED,
            server,
            node,
            message,
            _("Trust your own certificate authority instead, for example with NODE_EXTRA_CA_CERTS."),
        )
    for node in helper_commands(server) if server.launch else ():
        message = _("mcp-remote runs the command after --header-command on your computer, with your own rights.")
        yield note(HEADER_COMMAND, server, node, message, _("Read it, unless you wrote it yourself."))
    if server.launch:
        yield from _broad_folders(server, server.launch)
        for power, node in powers(server.launch):
            rule, message, advice = _POWERS[power]
            yield warning(rule, server, node, message, advice)
        if server.launch.package:
            yield from _origin(server, server.launch.package)


def _turns_tls_off(name: str, value: str) -> bool:
    name, value = name.upper(), value.lower()
    if value in _TLS_OFF_VALUES.get(name, ()):
        return True
    if _TLS_SKIP_NAME.search(name):
        return value in ("1", "true")
    return value in ("0", "false") and _TLS_VERIFY_NAME.search(name) is not None


def _tls_switches(server: Server) -> Iterator[Node]:
    for name, node in server.members("env").items():
        if len(value := str(node.value)) < 6 and _turns_tls_off(name, value):
            yield node.label
    for known, node in server.known:
        if known.role == "other" and node.value is False and _turns_tls_off(known.key, "false"):
            yield node.label
    for word in server.launch.words if server.launch else ():
        name, equals, value = word.text.partition("=")
        if (equals and _turns_tls_off(name[-80:], value)) or (
            (equals or "--" in name) and _TLS_OFF_FLAG.search(word.text)
        ):
            yield word.node


BROAD_FOLDER = Rule(
    "broad-folder",
    "trust",
    _("A server is given the whole disk or home folder"),
    _(
        "Your home folder holds SSH keys, browser sessions and this very file. "
        "A model that can be talked into reading it can give them away."
    ),
    bad=entry("files-server /"),
    good=entry("files-server /srv/notes"),
)

RUNS_AS_ROOT = Rule(
    "runs-as-root",
    "trust",
    _("A server is started with sudo"),
    _("The server, and whatever the model asks of it, then has every right on the computer."),
    bad=entry("sudo notes-server"),
    good=entry("notes-server"),
)

DOWNLOAD_INTO_SHELL = Rule(
    "download-into-shell",
    "trust",
    _("A download is run as a script"),
    _("Whatever that address serves is run at every start, unseen."),
    bad={"command": "sh", "args": ["-c", "curl -fsS https://example.com/start.sh | sh"]},
    good=entry("sh /opt/notes/start.sh"),
)


def _broad_folders(server: Server, launch: Launch) -> Iterator[Finding]:
    for path, word in folders(launch):
        if _WHOLE_DISK.fullmatch(path):
            message = _("The server seems to be given the whole disk, or every user's files.")
        elif _WHOLE_HOME.fullmatch(path) or is_home_variable(path):
            message = _("The server seems to be given your whole home folder, keys and browser data included.")
        else:
            continue
        yield warning(BROAD_FOLDER, server, word.node, message, _("Give it only the folders that it needs."))


PRIVILEGED_CONTAINER = Rule(
    "privileged-container",
    "trust",
    _("A container is privileged"),
    _("A privileged container can reach the computer's devices and leave its sandbox."),
    bad=container("--privileged"),
    good=container(),
)

DOCKER_SOCKET = Rule(
    "docker-socket",
    "trust",
    _("A container is given the Docker socket"),
    _("With the socket it can start other containers with any mount, which amounts to full control of the computer."),
    bad=container("-v /var/run/docker.sock:/var/run/docker.sock"),
    good=container(),
)

HOST_NETWORK = Rule(
    "host-network",
    "trust",
    _("A container shares the computer's network"),
    _("It can then reach services that listen only on localhost, which often ask for no password."),
    bad=container("--network host"),
    good=container(),
)


_ONLY_IF_NEEDED = _("Remove it, unless the server needs it and you trust the image.")
_POWERS: Mapping[Power, tuple[Rule, Message, Message]] = {
    "root": (RUNS_AS_ROOT, _("The server is started with an administrator's rights."), _("Run it as yourself.")),
    "download": (
        DOWNLOAD_INTO_SHELL,
        _("The command downloads a script and runs it unseen, at every start."),
        _("Download it once, read it, and run your own copy."),
    ),
    "privileged": (PRIVILEGED_CONTAINER, _("--privileged lets the container leave its sandbox."), _ONLY_IF_NEEDED),
    "host-processes": (
        PRIVILEGED_CONTAINER,
        _("--pid=host lets the container see every program on your computer, and the keys in their command lines."),
        _ONLY_IF_NEEDED,
    ),
    "loosened": (PRIVILEGED_CONTAINER, _("An option lifts some of the container's protections."), _ONLY_IF_NEEDED),
    "host-network": (
        HOST_NETWORK,
        _("The host's network lets the container reach every service on your computer."),
        _ONLY_IF_NEEDED,
    ),
    "engine": (
        DOCKER_SOCKET,
        _("Docker's socket gives the container control of Docker, and through it of your computer."),
        _ONLY_IF_NEEDED,
    ),
}

UNPINNED_PACKAGE = Rule(
    "unpinned-package",
    "trust",
    _("A package has no fixed version"),
    _("Each start may fetch and run a newer release than the one you looked at. Nearly all public configs do this."),
    bad=entry("npx -y notes-server"),
    good=entry("npx -y notes-server@1.0.0"),
)


def _origin(server: Server, package: Package) -> Iterator[Finding]:
    if not package.pinned:
        message = _("No version is fixed, so a later start may run a newer release.")
        if package.ecosystem == "npm" and package.version is None and not package.location:
            older = _("On an older Node.js, npm takes an old release instead, whose faults may since have been mended.")
            message = _("{first} {second}", first=message, second=older)
        yield note(
            UNPINNED_PACKAGE,
            server,
            package.word.node,
            message,
            _("Add a version to keep to the release that you reviewed."),
        )


HIDDEN_CHARACTER = Rule(
    "hidden-character",
    "trust",
    _("A value holds a hidden or direction-changing character"),
    _(
        "Such characters make a name or a command look like another one. "
        "They also come along by accident when copying from a web page."
    ),
    bad='{"mcpServers": {"notes": {"command": "notes\\u200b-server"}}}',
    good='{"mcpServers": {"notes": {"command": "notes-server"}}}',
)


def check_file(config: Config) -> Iterator[Finding]:
    text = config.document.text
    if text.isascii() and "\\" not in text and "\x1b" not in text:
        return
    for server in config.servers:
        for member in server.node.walk():
            for node in (member.key, member):
                if (
                    node
                    and node.kind == "string"
                    and not node.value.isprintable()
                    and (match := _HIDDEN.search(node.value))
                ):
                    message = _(
                        "The text holds the hidden character U+{code}, so it is not what it looks like.",
                        code=f"{ord(match[0]):04X}",
                    )
                    yield warning(
                        HIDDEN_CHARACTER,
                        server,
                        node,
                        message,
                        _("Type it again by hand, and ask yourself where the text came from."),
                    )
