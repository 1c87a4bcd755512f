"""For servers' authors: a README's install section, and the snippet that one of its links brings."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.edits.change import LossRecord
from mcpconf.install_docs import install_section
from mcpconf.install_docs.add_links import snippet_of_link
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.web.requests import Request


class SectionRequest(Request):
    snippet: str
    # The address of a hosted copy of the page, or an empty string for no link.
    page: str
    all_clients: bool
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
        all_clients=request["all_clients"],
        page=request["page"].strip() or None,
        choice=request["choice"],
        lang=request["lang"],
    )
    return {"text": made.text, "losses": made.losses, "warnings": made.warnings, "choices": made.choices}


def linked(request: LinkRequest) -> Linked:
    """The snippet that a link brings. One that stops in the middle of a block was cut off on its way."""
    snippet = snippet_of_link(request["payload"], request["lang"])
    config = read_config(Source(snippet), None, None)
    is_json = config.kind == "config" and snippet.lstrip().startswith("{")
    if is_json and not config.parses and snippet.count("{") > snippet.count("}"):
        cut_off = _("The link was cut short: the server in it stops midway. Open the link again, whole.")
        raise RefusedError(Translator(request["lang"])(cut_off))
    return {"snippet": snippet}
