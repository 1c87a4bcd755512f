"""What a command line gives a server beyond the usual. The trust rules and the card both read it from here."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from mcpconf.base.patterns import regex
from mcpconf.shell.model import Launch
from mcpconf.syntax.tree import Node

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
