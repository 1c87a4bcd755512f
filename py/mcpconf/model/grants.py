"""What a server is given: folders, approvals and powers. The trust rules and the card both read it from here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.clients.vocabulary import role_meant
from mcpconf.masking.keywords import FOLDER_OPTION
from mcpconf.model.servers import Server
from mcpconf.model.variable_paths import leading_reference, starts_with_folder
from mcpconf.shell.model import SCRIPT_ENDINGS, Launch, Word
from mcpconf.syntax.tree import Node

_PATH = regex(r"/(?![a-z]$)|~(?:$|[/\\])|\.\.?(?:$|[/\\])|[A-Za-z]:(?:$|[\\/])|\\\\")
_MOUNT_FIELD = regex(r"(?:^|,)(?:(?P<source>source|src)|target|destination|dst)=(?P<path>[^,]*)")
_DRIVE = regex(r"[A-Za-z]:[\\/]")

Power = Literal["root", "download", "privileged", "host-network", "engine", "host-processes", "loosened"]

_DOWNLOAD = regex(r"\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|downloadstring)\b")
_INTO_SHELL = regex(
    r"\|\s*+(?:sudo\s++)?(?:/[\w/]{1,20}/)?(?:(?:ba|z|da)?sh|iex|invoke-expression|python3?|node|pwsh)\b"
    r"|(?:sh|source|eval|-c)\s++\"?(?:<\(|\$\()\s*+(?:curl|wget)|\biex\s*+\("
)
_ENGINE_SOCKET = regex(r"(?:docker|podman)\.sock|docker_engine")

# Each of these takes away a wall of the container.
_LOOSENING = regex(
    r"(?i)--cap-add=(?:.*,)?(?:cap_)?(?:all|sys_(?:admin|module|ptrace|rawio)|dac_read_search)(?:,|$)"
    r"|--security-opt=(?:(?:seccomp|apparmor|systempaths)[=:]unconfined|label[=:]disable)|--(?:userns|cgroupns)=host"
)


class Folder(NamedTuple):
    path: str
    word: Word


class Mount(NamedTuple):
    # A path of this computer, or the name of a volume.
    source: str
    inside: str
    word: Word

    @property
    def is_read_only(self) -> bool:
        return re.search(r"[:,](?:ro|readonly)(?:=(?:true|1))?(?:,|$)", self.word.text) is not None

    @property
    def is_volume(self) -> bool:
        return re.fullmatch(r"\w[\w.-]*", self.source) is not None


def folders(launch: Launch, *, all_arguments: bool = False) -> list[Folder]:
    """Paths that are mounted into the server's container, or given to it as arguments."""
    if launch.is_container:
        return [Folder(mount.source, mount.word) for mount in mounts(launch) if not mount.is_volume]
    found, previous = [], ""
    for word in launch.arguments:
        option, _equals, path = word.text.partition("=") if word.text.startswith("-") else (previous, "", word.text)
        is_named = FOLDER_OPTION.fullmatch(option[:100]) or (all_arguments and not option)
        is_path = _PATH.match(path) or starts_with_folder(path) or (path and is_named and "://" not in path)
        if is_path and not path.endswith(SCRIPT_ENDINGS) and option != "--env-file":
            found.append(Folder(path, word))
        previous = word.text if word.text.startswith("-") and not path else ""
    return found


def mounts(launch: Launch) -> list[Mount]:
    found = []
    for option in launch.named("-v", "--volume", "--mount") if launch.is_container else ():
        value = (option.value or "").strip()
        if option.name == "--mount":
            paths = {bool(field["source"]): field["path"] for field in _MOUNT_FIELD.finditer(value)}
            source, inside = paths.get(True, ""), paths.get(False, "")
        else:
            reference = leading_reference(value)
            colon = value.find(":", reference.end if reference else len("C:") if _DRIVE.match(value) else 0)
            source, inside = (value[:colon], value[colon + 1 :].partition(":")[0]) if colon > 0 else (value, "")
        found += [Mount(source, inside, option.words[-1])] if source else []
    return found


def approvals(server: Server) -> tuple[list[Node], Node | None]:
    """The tools that run without asking, and the value that approves every tool, if there is one.

    Where it is not known which fields a client obeys, other apps' fields count too.
    """
    lists = [server.roles["approved_tools"]] if "approved_tools" in server.roles else []
    switch = server.roles.get("approve_all")
    blanket = switch if switch and switch.value in (server.field_of("approve_all").usual, "true") else None
    for member in server.unknown if server.dialect.strictness.unknown_fields == "unknown" else ():
        if role_meant(member.label.value) in ("approved_tools", "approve_all"):
            lists.append(member)
    tools = [item for node in lists for item in node.items if item.kind == "string"]
    for known, node in server.known:
        # A table of tools, each with a setting of its own.
        if known.key == "tools":
            tools += [
                one.label
                for one in node.members.values()
                if "approve" in (inner.value for inner in one.members.values())
            ]
    wildcard = next((node for node in (*tools, *lists) if node.value in ("*", "approve") or node.value is True), None)
    return tools, blanket or wildcard


def helper_commands(server: Server) -> list[Node]:
    """List the commands that the client, or mcp-remote, runs to get a remote server's headers."""
    relayed = [word.node for word in server.launch.header_commands] if server.launch else []
    return [node for known, node in server.known if known.key.lower().endswith("helper") and node.text] + relayed


def has_no_network(launch: Launch) -> bool:
    networks = launch.named("--network", "--net") if launch.is_container else []
    return bool(networks) and all(option.value == "none" for option in networks)


def powers(launch: Launch) -> Iterator[tuple[Power, Node]]:
    whole_line = launch.shell or " " in launch.words[0].text
    line = " ".join(word.text for word in launch.words).lower() if whole_line else ""
    culprit = (launch.script_words or launch.words)[0].node
    if "sudo" in launch.wrappers or "doas" in launch.wrappers or " sudo " in f" {line}":
        yield "root", culprit
    if line and _DOWNLOAD.search(line) and _INTO_SHELL.search(line):
        yield "download", culprit
    for option in launch.options if launch.is_container else ():
        value = option.value or ""
        if option.name == "--privileged" and value != "false":
            yield "privileged", option.word.node
        elif option.name in ("--network", "--net") and value == "host":
            yield "host-network", option.word.node
        elif option.name == "--pid" and value == "host":
            yield "host-processes", option.word.node
        elif _LOOSENING.match(f"{option.name}={value[:200]}"):
            yield "loosened", option.word.node
        elif option.name == "--use-api-socket" or (
            option.name in ("-v", "--volume", "--mount") and _ENGINE_SOCKET.search(value)
        ):
            yield "engine", option.words[-1].node
