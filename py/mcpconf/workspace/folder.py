"""Sorts the files of a folder by the project that they belong to, and compares those of each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from mcpconf.clients import named_clients
from mcpconf.clients.file_names import match_length
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client
from mcpconf.workspace.clashes import Layer, hidden_by, ignored_file, settle
from mcpconf.workspace.drift import Checked, find_drift

Reader = tuple[Client, Location]


@cache
def _readers() -> dict[str, list[Reader]]:
    """By path in the project."""
    readers = defaultdict(list)
    for client in named_clients():
        for place in (place for file in client.files for place in file.locations):
            if place.scope in ("project", "local") and place.root is None:
                readers[place.paths["linux"].lower()].append((client, place))
    return readers


def compare(files: Iterable[Checked]) -> None:
    """Adds what it finds to their analyses."""
    projects = defaultdict[tuple[str, ...], list[tuple[Checked, list[Reader]]]](list)
    for file in files:
        config = file.analysis.config
        # A manifest describes one server, and is nobody's list.
        if config.is_unread_file or config.kind != "config" or not (config.file.locations or config.client.is_generic):
            continue
        length, ending = max((match_length(config.filename, [ending]), ending) for ending in _readers())
        folder = (config.filename or "").replace("\\", "/").split("/")[: -max(length, 1)]
        projects[tuple(folder)].append((file, _readers()[ending] if length else []))
    for project in projects.values():
        _compare_project(project)


def _compare_project(files: Sequence[tuple[Checked, list[Reader]]]) -> None:
    layers = defaultdict[Client, list[Layer]](list)
    for (path, analysis), readers in files:
        for client, place in readers:
            layers[client].append(Layer(path, place, analysis, analysis.servers))
    # An app that could read a shared file is only taken to be in use if it has a file of its own.
    in_use = dict.fromkeys(file.analysis.config.client for file, _readers in files)
    for client in in_use:
        settle(client, _not_hidden(client, layers[client]))
    also_read = {client.id: {layer.path for layer in layers[client]} for client in in_use}
    find_drift([file for file, _readers in files if _is_legible(file)], also_read)


def _not_hidden(client: Client, layers: Sequence[Layer]) -> Iterable[Layer]:
    paths = {id(layer.location): layer.path for layer in layers}
    for layer in layers:
        other = next((paths[id(place)] for place in layer.location.hidden_by if id(place) in paths), None)
        if other is None:
            yield layer
        elif layer.servers:
            layer.analysis.revise([ignored_file(hidden_by(client, other), other)])


def _is_legible(file: Checked) -> bool:
    """Otherwise a server may only seem to be missing."""
    return file.analysis.config.parses and file.analysis.config.excess is None
