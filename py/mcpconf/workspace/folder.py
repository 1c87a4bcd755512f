"""Sorts the files of a folder by the project that they belong to, and compares those of each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from mcpconf.base.printable import printable
from mcpconf.clients import named_clients
from mcpconf.clients.file_names import match_length
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client
from mcpconf.workspace import Placed, Workspace
from mcpconf.workspace.clashes import Layer, hidden_by, ignored_file, settle
from mcpconf.workspace.drift import find_drift

Reader = tuple[Client, Location]


@cache
def _readers() -> dict[str, list[Reader]]:
    """By path in the project, the apps that read a file."""
    readers = defaultdict(list)
    for client in named_clients():
        for place in (place for file in client.files for place in file.locations):
            if place.scope in ("project", "local") and place.root is None and "linux" in place.paths:
                readers[place.paths["linux"].lower()].append((client, place))
    return readers


def compared(workspace: Workspace) -> Workspace:
    """Add what only shows when the files of one project are set side by side."""
    projects = defaultdict[tuple[str, ...], dict[str, list[Reader]]](dict)
    for path, analysis in workspace.items():
        config = analysis.config
        # A manifest describes one server, and is nobody's list.
        if config.is_unread_file or config.kind != "config" or not (config.file.locations or config.client.is_generic):
            continue
        length, ending = max((match_length(config.filename, [ending]), ending) for ending in _readers())
        folder = (config.filename or "").replace("\\", "/").split("/")[: -max(length, 1)]
        projects[tuple(folder)][path] = _readers()[ending] if length else []
    parts = (_compared_project(Workspace({path: workspace[path] for path in one}), one) for one in projects.values())
    return Workspace({**workspace, **{path: analysis for part in parts for path, analysis in part.items()}})


def _compared_project(workspace: Workspace, readers: Mapping[str, Sequence[Reader]]) -> Workspace:
    layers = defaultdict[Client, list[Layer]](list)
    for path, analysis in workspace.items():
        for client, place in readers[path]:
            layers[client].append(Layer(path, printable(path), place, analysis.servers))
    # An app that could read a shared file is only taken to be in use if it has a file of its own.
    in_use = dict.fromkeys(analysis.config.client for analysis in workspace.values())
    for client in in_use:
        hidden = _hidden(client, layers[client])
        settled = settle(client, workspace, [layer for layer in layers[client] if layer.path not in hidden])
        ignored = [hidden[layer.path] for layer in layers[client] if layer.path in hidden and layer.servers]
        workspace = workspace.revised([*ignored, *settled.added], settled.withdrawn)
    also_read = {client.id: {layer.path for layer in layers[client]} for client in in_use}
    return workspace.revised(find_drift(workspace, also_read))


def _hidden(client: Client, layers: Sequence[Layer]) -> dict[str, Placed]:
    """By path, the finding on each file that the app passes over for another."""
    shown = {layer.location: layer.shown for layer in layers}
    return {
        layer.path: Placed(layer.path, ignored_file(hidden_by(client, shown[place]), shown[place]))
        for layer in layers
        for place in layer.location.hidden_by
        if place in shown
    }
