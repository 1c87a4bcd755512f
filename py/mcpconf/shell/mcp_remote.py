"""Builds the `mcp-remote` command that lets a client reach a server whose transport it lacks."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import chain, count, pairwise

from mcpconf.base.addresses import Transport, parse_url
from mcpconf.base.references import Form, deliberate_references, variable_name

PACKAGE = "mcp-remote@0.15.1"


def needs_allow_http(url: str, *, is_newer: bool = False) -> bool:
    """Tell whether mcp-remote refuses the address as plain http. Releases after `PACKAGE` know more local hosts."""
    address = parse_url(url)
    if address is None or address.scheme != "http" or address.host in ("localhost", "127.0.0.1"):
        return False
    return not (is_newer and (address.host == "[::1]" or address.host.endswith(".localhost")))


def relayed_header(name: str, value: str, taken: Collection[str] = ()) -> tuple[str, dict[str, str]]:
    """The argument for one header, and the variable that carries its value, under a name that is not `taken`.

    Some clients mangle an argument that holds a space, and other users can see arguments.
    """
    references = [found for found in deliberate_references(value) if found.form is Form.BRACES]
    # mcp-remote expands a header only once, so a reference stays in the argument, and the text around it moves.
    edges = [0, *(edge for found in references for edge in (found.start, found.end)), len(value)]
    variables: dict[str, str] = {}
    argument = f"{name}:"
    for index, (start, end) in enumerate(pairwise(edges)):
        part = value[start:end]
        if index % 2 == 0 and (" " in part or not references):
            variable = _free_name(variable_name(f"{name}_prefix" if references else f"{name}_header"), taken, variables)
            variables[variable], part = part, Form.BRACES.spell(variable)
        argument += part
    return argument, variables


def _free_name(name: str, *taken: Collection[str]) -> str:
    candidates = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(candidate for candidate in candidates if not any(candidate in names for names in taken))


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
    taken = {found.name for value in headers.values() for found in deliberate_references(value)}
    for name, value in headers.items():
        argument, variables = relayed_header(name, value, taken)
        taken.update(variables)
        words += ["--header", argument]
        env |= variables
    return words, env
