"""Whether a text may be another app's file, or no MCP config at all. Such a text is left alone."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mcpconf.base.keys import ROOT_KEYS, squashed
from mcpconf.base.patterns import regex
from mcpconf.clients.detection import by_filename, file_named, joint_readers
from mcpconf.clients.file_names import base_name, is_own_file, path_matches
from mcpconf.clients.owners import files_called, has_others_settings, has_own_name, namesakes
from mcpconf.model.places import find_places, is_surely_server, looks_like_server
from mcpconf.model.servers import Server

if TYPE_CHECKING:
    from mcpconf.model.config import Config

_CONFIG_ENDING = regex(r"\.(?:json[c5]?|toml|ya?ml|code-workspace|txt|rtf)(?:\.\w++)?$|^[^.]*+$")
_SERVERS_KEY = regex(r"""(?i)(?:mcp[_. -]?servers?|context_servers)["']?[ \t]*+[:=.\]]""")


def is_app_in_doubt(config: Config) -> bool:
    """True unless the name, the format and the other settings all fit the app that the text is checked for."""
    client, filename = config.client, config.filename
    if config.kind != "config" or config.document.root is None:
        return False
    if not config.has_right_format or config.is_unread_file:
        return True
    if has_own_name(client, filename):
        return False
    if filename and _name_points_elsewhere(config, filename):
        return True
    if config.how != "chosen":
        return _departs_from_guess(config)
    holders = {place.path[0] for place in config.places.read + config.places.unread if place.path}
    # Another app's settings beside the common root key are what the common format is chosen for.
    is_excused = client.is_generic and not config.places.unread
    return not is_excused and has_others_settings(client, config.document, holders)


def _name_points_elsewhere(config: Config, filename: str) -> bool:
    if named := by_filename(filename):
        return named.client is not config.client
    others = [file for _client, file in namesakes(filename) if file is not config.file]
    if config.how == "chosen" and not config.client.is_generic and not files_called(config.client, filename):
        return bool(others)
    root = config.document.root
    assert root is not None
    readings = (
        find_places(root, file, is_shared=file.layout.holds_other_settings)
        for file in others
        if file.syntax == config.document.syntax
    )
    unread = {place.node for place in config.places.unread}
    return bool(unread) and any(place.node in unread for places in readings for place in places.read)


def _departs_from_guess(config: Config) -> bool:
    """What does not fit a guess may be sound in an app that mcpconf does not know."""
    if config.places.unread or (config.how == "root-key" and joint_readers(config.filename)):
        return True
    if config.client.is_generic:
        return False
    return any(server.unknown or ("type" in server.roles and not server.declared) for server in config.servers)


def is_unrelated(config: Config) -> bool:
    """True for a text that is no MCP config at all, such as a settings file with no MCP part."""
    name, text = config.filename, config.source.text.replace("\0", "")
    if config.kind == "markdown":
        return not config.parts and config.excess is None
    if config.kind != "config":
        return config.kind == "log" or (config.kind != "registry" and name is not None)
    is_apps_file = name is not None and _is_apps_file(config, name)
    if (is_apps_file and not config.holds_other_settings) or path_matches(name, [".mcp.json"]):
        return bool(name and base_name(name) == "mcp.json" and not is_own_file(name) and _lists_none(config, text))
    if not is_apps_file:
        return not _CONFIG_ENDING.search(base_name(name or "")) or _lists_none(config, text)
    if config.servers or config.excess or config.places.lists:
        return False
    if config.parses and config.document.root:
        # An empty table of servers says nothing, but a malformed one does.
        return not config.file_quirks and all(_is_empty_table(config, place.node.kind) for place in config.places.read)
    # A broken settings file may hide its servers, but not the word for them.
    return not re.search(rf"(?i)mcp.?servers|\b(?:mcp|{re.escape(config.file.roots[0][0])})\b", text)


def may_be_another_file(config: Config) -> bool:
    """Whether to pass over a text that nobody asked about, as an editor or a hook meets every file.

    Under a name that says nothing, it counts as a config only if it has a server where some known app reads one.
    """
    if config.is_unrelated:
        return True
    name = config.filename
    is_guess = config.kind == "config" and config.how == "default" and not (name is None or "mcp" in base_name(name))
    has_server = config.has_right_format and any(server.is_read and server.side for server in config.servers)
    return is_guess and config.parses and not has_server and not is_own_file(name or "")


def _is_empty_table(config: Config, kind: str) -> bool:
    return kind == ("array" if config.file.layout.servers_listed else "object")


def is_other_kind_of_file(config: Config) -> bool:
    """True for a file of no known name that holds only other things, as docker-compose.yml or tasks.json does."""
    name, root = config.filename, config.document.root
    if name is None or root is None or not root.members or config.kind != "config" or config.holds_only_lists:
        return False
    if not _lists_none(config, config.source.text):
        return False
    return not (base_name(name).endswith("mcp.json") or _is_apps_file(config, name))


def _is_apps_file(config: Config, name: str) -> bool:
    """Whether the name is some app's own, or one that the known app gives this file in another folder."""
    if is_own_file(name) or file_named(config.client, name):
        return True
    return config.how in ("chosen", "filename") and (config.client, config.file) in namesakes(name)


def _lists_none(config: Config, text: str) -> bool:
    """Whether a file of no known name has no MCP server. Its commands and addresses may be anything."""
    if config.places.lists or config.excess or _SERVERS_KEY.search(text):
        return False
    is_named_for_mcp = config.filename is None or "mcp" in base_name(config.filename)
    return not any(_is_mcp_server(server, is_named_for_mcp=is_named_for_mcp) for server in config.servers)


def _is_mcp_server(server: Server, *, is_named_for_mcp: bool) -> bool:
    """Whether the entry's own fields and the key above it, taken together, make it an MCP server."""
    key = squashed(server.container[-1]) if server.container else None
    if key and "mcp" in key:
        return looks_like_server(server.node)
    is_sure = is_surely_server(server.node)
    if key is None or key in map(squashed, ROOT_KEYS):
        return is_sure or (looks_like_server(server.node) and server.side == "local")
    # Tasks and launch settings stand in lists, and may well start an MCP server.
    is_named_program = server.node.key is not None and server.side == "local"
    says_mcp = is_named_program and any("mcp" in node.value.lower() for _role, node in server.strings)
    return is_sure and (is_named_for_mcp or says_mcp)
