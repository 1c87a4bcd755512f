"""Builds the `mcp-remote` command that lets a client reach a server whose transport it lacks."""

from __future__ import annotations

from collections.abc import Mapping

from mcpconf.base.addresses import Transport, parse_url
from mcpconf.base.references import Form, deliberate_references, variable_name

PACKAGE = "mcp-remote@0.15.1"


def needs_allow_http(url: str) -> bool:
    address = parse_url(url)
    return address is not None and address.scheme == "http" and address.host not in ("localhost", "127.0.0.1")


def relayed_header(name: str, value: str) -> tuple[str, dict[str, str]]:
    """The argument for one header, and the variable that carries its value.

    Some clients mangle an argument that holds a space, and other users can see arguments.
    """
    if any(reference.form is Form.BRACES for reference in deliberate_references(value)):
        # mcp-remote expands these itself, but only once.
        return f"{name}:{value}", {}
    variable = variable_name(f"{name}_header")
    return f"{name}:{Form.BRACES.spell(variable)}", {variable: value}


def through_mcp_remote(
    url: str, transport: Transport | None, headers: Mapping[str, str]
) -> tuple[list[str], dict[str, str]]:
    """The command line and its environment."""
    words = ["npx", "-y", PACKAGE, url]
    env: dict[str, str] = {}
    if transport == "sse":
        words += ["--transport", "sse-only"]
    if needs_allow_http(url):
        words.append("--allow-http")
    for name, value in headers.items():
        argument, variables = relayed_header(name, value)
        words += ["--header", argument]
        env |= variables
    return words, env
