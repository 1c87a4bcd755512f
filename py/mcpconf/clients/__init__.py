"""The clients, one module each under `known/`, loaded when first asked for."""

from __future__ import annotations

import importlib
from functools import cache

from mcpconf.base.modules import module_names
from mcpconf.clients import known
from mcpconf.clients.installers import Installer
from mcpconf.clients.model import Client


@cache
def client_ids() -> tuple[str, ...]:
    ids = (name.replace("_", "-") for name in module_names(known))
    return tuple(sorted(ids, key=lambda client_id: (client_id != "generic", client_id)))


def get_client(client_id: str) -> Client:
    if client_id not in client_ids():
        raise ValueError(f"unknown client {client_id!r}; use one of {', '.join(client_ids())}")
    client: Client = importlib.import_module(f"{known.__name__}.{client_id.replace('-', '_')}").CLIENT
    return client


@cache
def named_clients() -> tuple[Client, ...]:
    """Every client but `generic`."""
    return tuple(get_client(client_id) for client_id in client_ids()[1:])


@cache
def installer(client_id: str) -> Installer:
    return get_client(client_id).installer()
