"""For servers' authors: a README's install section, and the snippet that one of its links brings."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.clients import named_clients
from mcpconf.edits.convert.batch import LossRecord
from mcpconf.install_docs import install_section
from mcpconf.install_docs.add_links import snippet_of_link
from mcpconf.web.requests import Request


class SectionRequest(Request):
    snippet: str
    # The address of a hosted copy of the page, or an empty string for no link.
    page: str
    only_main: bool
    choice: int | None


class SectionRecord(TypedDict):
    text: str
    losses: list[LossRecord]
    warnings: list[str]
    choices: list[str]


class LinkRequest(Request):
    # What follows `add=`, as it stands in the address.
    payload: str


class Linked(TypedDict):
    snippet: str


def section(request: SectionRequest) -> SectionRecord:
    made = install_section(
        request["snippet"],
        clients=[client.id for client in named_clients() if client.is_main and request["only_main"]],
        page=request["page"].strip() or None,
        choice=request["choice"],
        lang=request["lang"],
    )
    return {"text": made.text, "losses": made.losses, "warnings": made.warnings, "choices": made.choices}


def linked(request: LinkRequest) -> Linked:
    return {"snippet": snippet_of_link(request["payload"], request["lang"])}
