"""What does not depend on the user's text. The build puts the page data and the guides into the page."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.errors import RefusedError
from mcpconf.base.limits import MAX_BYTES
from mcpconf.base.messages import Translator, _
from mcpconf.clients import client_ids, get_client
from mcpconf.clients.model import SYSTEMS, Client, ConfigFile
from mcpconf.edits.fix import REAL_VALUES
from mcpconf.model.config import read_config
from mcpconf.model.source import TOO_LARGE, Source
from mcpconf.report.explanation import explanation
from mcpconf.rules import all_rules
from mcpconf.web.requests import FileSetting, Request
from mcpconf.web.whereabouts import Whereabouts, menu_order, whereabouts


class FileOption(TypedDict):
    place: str
    label: str


class ClientOption(TypedDict):
    id: str
    name: str
    is_main: bool
    files: list[FileOption]


class PageData(TypedDict):
    clients: list[ClientOption]
    rules: list[str]
    max_bytes: int
    too_large: str
    real_values: str


class ExplainRequest(Request, FileSetting):
    rule: str


def page_data(request: Request) -> PageData:
    say = Translator(request["lang"])
    clients: list[ClientOption] = [
        {
            "id": client.id,
            "name": say(client.title),
            "is_main": client.is_main,
            "files": [{"place": file.menu_name, "label": say(file.title)} for file in client.files],
        }
        for client in sorted(map(get_client, client_ids()), key=menu_order)
    ]
    return {
        "clients": clients,
        "rules": list(all_rules()),
        "max_bytes": MAX_BYTES,
        "too_large": say(TOO_LARGE),
        "real_values": say(REAL_VALUES),
    }


def guides(request: Request) -> dict[str, dict[str, dict[str, Whereabouts]]]:
    """Where each file is, by client, by place and by system. An empty string stands for any system."""
    say = Translator(request["lang"])

    def by_system(client: Client, file: ConfigFile) -> dict[str, Whereabouts]:
        source = Source("", file.menu_name)
        return {os or "": whereabouts(read_config(source, client.id, os), None, say) for os in (None, *SYSTEMS)}

    return {
        client.id: {file.menu_name: by_system(client, file) for file in client.files}
        for client in map(get_client, client_ids())
    }


def explain(request: ExplainRequest) -> dict[str, str]:
    say, rule = Translator(request["lang"]), all_rules().get(request["rule"])
    if rule is None:
        raise RefusedError(say(_("There is no rule of that name.")))
    return explanation(rule, say, request.get("client"), request.get("os"))
