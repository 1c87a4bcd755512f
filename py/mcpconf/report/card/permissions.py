"""The rows of a server's card: where it comes from and what it is given. It gives no score."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypedDict

from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import listing, shortened
from mcpconf.model.config import Config
from mcpconf.model.grants import Power, approvals, has_no_network, helper_commands, mounts, powers
from mcpconf.model.servers import Server
from mcpconf.model.variable_paths import is_anchored
from mcpconf.report.card.origin import OriginRecord, description, origin, vouched_matches
from mcpconf.report.masked import MaskedServer
from mcpconf.shell.model import Launch

_OWN_RIGHTS = _("It runs on your computer with your own rights: it can read and change whatever you can.")
_POWERS: Mapping[Power, Message] = {
    "privileged": _("The container is privileged, so it can reach the whole computer."),
    "engine": _("The container controls Docker, and through it the whole computer."),
    "host-processes": _("It sees every program that runs on the computer, with their command lines."),
    "loosened": _("Some of the container's protections are lifted, so it may be able to leave it."),
    "download": _("A script that is downloaded at each start runs with these rights, and can do anything with them."),
    "host-network": _("It can reach every service that listens on the computer."),
}
_WITH_LOGIN = regex(r"(?P<scheme>[a-z][\w+]{1,20}://)[^/@]*+@(?P<host>[\w.-]*+)")
_ADDRESS_HOST = regex(r"[a-z][\w+]{1,20}+://(?:[^/\s]*@)?([\w.-]++)")
_HOST_NAME = regex(r"(?i)(?:^|_)(?:host|hostname|domain|endpoint|url|server)$")
_BARE_HOST = regex(r"(localhost|[\w-]++(?:\.[\w-]++)++)(?:[:/].*)?")
_CAPABILITY = regex(
    r"(?i)(?:cap_)?(?:all|bpf|chown|fowner|kill|mknod|perfmon|set[ug]id|ipc_lock|dac_(?:override|read_search)"
    r"|net_(?:admin|raw|bind_service)|sys_(?:admin|boot|chroot|module|nice|ptrace|rawio|resource|time))"
)
_PARAMETER = regex(r"[?&]([\w.-]{1,40}+)=")


class RowRecord(TypedDict):
    label: str
    text: str


class ReviewRecord(TypedDict):
    description: str
    origin: OriginRecord
    also_runs: list[str]
    folders: list[str]
    hosts: list[str]
    env_files: list[str]
    credentials: list[str]
    approved_tools: list[str]
    summary: list[RowRecord]


def credential_labels(config: Config) -> dict[Server, list[str | Message]]:
    """List, by server, the names under which a likely secret stands in it."""
    labels: dict[Server, list[str | Message]] = {}
    for secret in config.masks.secrets:
        if (node := secret.node) and (server := config.server_holding(node)):
            if not node.key and _WITH_LOGIN.search(config.masks.shown(node)):
                continue  # It is listed by its address.
            index = config.index_in(config.parent_of(node), node)
            unnamed = config.masks.shown(node.label) if index is None else _("argument {number}", number=index + 1)
            labels.setdefault(server, []).append(secret.label or unnamed)
    return labels


def review(masked: MaskedServer, secret_labels: Iterable[str | Message], say: Translator) -> ReviewRecord:
    def said(sentences: Iterable[Message]) -> str:
        return " ".join(map(say, sentences))

    server, (origin_record, origin_sentences) = masked.server, origin(masked)
    names = [*_credential_names(masked), *(label if isinstance(label, str) else say(label) for label in secret_labels)]
    # An option can come with its dashes and without.
    credentials = list({name.lstrip("-"): name for name in reversed(names)}.values())[::-1]
    tools, blanket = approvals(server)
    approved = ["*"] if blanket else [masked.show(tool) for tool in tools]
    also_runs = list(_also_runs(masked))
    hidden_commands = server.launch and server.launch.may_run_more
    more = [say(_("perhaps more, which cannot be told from the text"))] if hidden_commands else []
    hosts = list(dict.fromkeys(_hosts(masked)))
    rows = (
        (_("Origin"), said(origin_sentences)),
        (_("Also runs"), "; ".join([*map(shortened, also_runs), *more])),
        (_("Rights"), said(_rights(masked))),
        (_("Can reach"), said(_reach(masked))),
        (_("Hosts it is given"), listing(hosts)),
        (_("Read-only mode"), said(_read_only(masked))),
        (_("Folders and files"), listing(list(_places(masked, say)))),
        (_("Variables from"), listing(masked.env_files)),
        (_("Credentials"), listing(credentials)),
        (_("Runs without asking"), say(_("Every tool")) if blanket else _tools(approved, say)),
        (_("State"), said(_state(server))),
    )
    return {
        "description": say(description(masked)),
        "origin": origin_record,
        "also_runs": also_runs,
        "folders": masked.folders,
        "hosts": hosts,
        "env_files": masked.env_files,
        "credentials": credentials,
        "approved_tools": approved,
        "summary": [{"label": say(label), "text": text} for label, text in rows if text],
    }


def _also_runs(masked: MaskedServer) -> Iterator[str]:
    for command in masked.launch.others if masked.launch else ():
        yield " ".join(word.text for word in command.words)
    yield from map(masked.show, helper_commands(masked.server))


def _rights(masked: MaskedServer) -> Iterator[Message]:
    launch, real = masked.launch, masked.server.launch
    if masked.server.side == "remote":
        yield _("It receives whatever the app sends to its tools.")
        if helper_commands(masked.server):
            yield _("The command that supplies its headers runs on your computer with your own rights.")
    if launch is None or real is None:
        return
    found, border = dict(powers(real)), launch.border
    if border and border.program == "ssh":
        host = border.place.text.rpartition("@")[2] if border.place else "?"
        yield _("It runs over SSH on {host}, with the rights of the account there.", host=shortened(host))
    elif border:
        yield _("It runs in WSL, from where it can read and change your Windows files too.")
    if "root" in found:
        yield _("It is started with an administrator's rights, so it can read and change everything.")
    if not real.is_container:
        yield from [_OWN_RIGHTS] if not (border or "root" in found) else ()
    else:
        yield from _container(launch, real, found)
    if real.is_container and real.others:
        yield _("The other commands run outside the container.")
    yield from (sentence for power, sentence in _POWERS.items() if power in found)


def _container(launch: Launch, real: Launch, found: Collection[Power]) -> Iterator[Message]:
    if "privileged" in found or "engine" in found:
        return
    if has_no_network(real):
        yield _("It runs in a container, which sees what is mounted and has no network.")
    else:
        yield _("It runs in a container, which sees what is mounted and can use the network.")
    if added := [option.value or "" for option in real.named("--cap-add")]:
        names = [name if _CAPABILITY.fullmatch(name) else MASK for name in added]
        yield _("It is given extra rights over the system: {names}.", names=listing(names))
    if devices := [(option.value or "").partition(":")[0] for option in launch.named("--device")]:
        yield _("It can use these devices of the computer: {names}.", names=listing(devices))


def _reach(masked: MaskedServer) -> Iterator[Message]:
    if not (masked.server.launch and has_no_network(masked.server.launch)):
        yield from (match.listing.reach for match in vouched_matches(masked) if match.listing.reach)


def _hosts(masked: MaskedServer) -> Iterator[str]:
    """The hosts that a local server's variables and arguments name."""
    launch = masked.launch
    if launch is None:
        return
    given = [(name, masked.show(node)) for name, node in masked.server.members("env").items() if node.text]
    passed = (option.value or "" for option in launch.named("-e", "--env"))
    given += [*launch.assigned.items(), *(text.partition("=")[::2] for text in passed)]
    given += [("", word.text) for word in launch.arguments if word is not launch.relayed_url]
    for name, value in given:
        yield from _ADDRESS_HOST.findall(value[:2000])
        if _HOST_NAME.search(name[-20:]) and (bare := _BARE_HOST.fullmatch(value)) and bare[1] != "0.0.0.0":
            yield bare[1]


def _read_only(masked: MaskedServer) -> Iterator[Message]:
    for match in vouched_matches(masked):
        switches = match.read_only_switches
        mounted = mounts(masked.server.launch) if masked.server.launch and match.listing.takes_folders else []
        if used := next(filter(match.receives, switches), None):
            yield _("Asked for, with {switch}.", switch=used.replace(":=", ": "))
        elif mounted and all(mount.is_read_only for mount in mounted):
            yield _("Every folder is mounted read-only.")
        elif switches:
            yield _("Not asked for here. The switch is {switch}.", switch=switches[0])


def _places(masked: MaskedServer, say: Translator) -> Iterator[str]:
    mounted = mounts(masked.launch) if masked.launch else []
    writable = {mount.source for mount in mounted if not mount.is_read_only}
    for path in masked.folders:
        shown = path if is_anchored(path) else say(_("{path} (from the folder it starts in)", path=path))
        yield say(_("{path} (read-only)", path=shown)) if mounted and path not in writable else shown
    volumes = (mount.source for mount in mounted if mount.is_volume)
    yield from (say(_("the volume {name}", name=name)) for name in volumes)


def _tools(names: list[str], say: Translator) -> str:
    shown = [name for name in names if name != MASK]
    masked = n_("{count} whose name is masked", "{count} whose names are masked", len(names) - len(shown))
    return ", ".join(filter(None, [listing(shown), say(masked) if MASK in names else ""]))


def _state(server: Server) -> Iterator[Message]:
    if server.is_off and server.starts:
        yield _("Marked as turned off, but this app starts it all the same.")
    elif server.is_off:
        yield _("Turned off.") if server.starts is False else _("Marked as turned off, but the app may start it.")


def _credential_names(masked: MaskedServer) -> Iterator[str]:
    server, launch = masked.server, masked.launch
    nodes = [node.label for role in ("env", "headers", "header_variables") for node in server.members(role).values()]
    nodes += server.roles["forwarded_env"].items if "forwarded_env" in server.roles else ()
    yield from (masked.show(node) for node in nodes if node.kind == "string" and is_secret_name(node.value))
    yield from [masked.show(server.roles["bearer_variable"])] if server.text("bearer_variable") else ()
    texts = [word.text for word in launch.inner] if launch else [masked.url or ""]
    if launch:
        passed = [*launch.assigned, *(option.value or "" for option in launch.named("-e", "--env"))]
        passed += [word.text.replace(":", "=") for word in launch.relayed_headers]
        passed += [
            text for text, after in pairwise([*texts, "-"]) if text[:2] == "--" and ("=" in text or after[:1] != "-")
        ]
        yield from filter(is_secret_name, (text.partition("=")[0] for text in passed))
    for text in texts:
        yield from (
            login["scheme"] + login["host"] for login in _WITH_LOGIN.finditer(text) if "://git@" not in login[0]
        )
        yield from filter(is_secret_name, _PARAMETER.findall(text))
