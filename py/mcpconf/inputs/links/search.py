"""Finds the install links in a text, bare or inside Markdown or HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mcpconf.base.limits import MAX_FORM
from mcpconf.base.patterns import regex
from mcpconf.clients import client_ids, get_client, installer
from mcpconf.clients.installers import LinkForm
from mcpconf.clients.model import Client
from mcpconf.inputs.bounds import TOO_LONG
from mcpconf.inputs.links.encodings import parameters, percent_decoded
from mcpconf.inputs.traced import Traced
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Span

# By the sign before the link.
_QUERIES = {
    '"': regex(r'[^"\r\n]*+'),
    "'": regex(r"[^'\r\n]*+"),
    "<": regex(r"[^>\r\n]*+"),
    "`": regex(r"[^`\r\n]*+"),
    "(": regex(r"(?:[^\s()]++|\([^\s()]*+\))*+"),
}
_BARE_QUERY = regex(r'(?:[^\s.,;"]++|[.,;]++(?=\S)|"[^"\r\n]{0,2000}+")*+')


class Link(NamedTuple):
    client: Client
    form: LinkForm
    span: Span
    query: Traced
    # Where the fixed parts of the link are written.
    plain: list[Span]
    # Whether it is the parameter of another link, and so encoded once more.
    is_wrapped: bool = False
    is_retired: bool = False


@cache
def _forms() -> tuple[re.Pattern[str], list[tuple[str, LinkForm]]]:
    forms = [(client, form) for client in client_ids() for form in installer(client).links]
    starts = "|".join(f"({form.pattern})" for _client, form in forms)
    return re.compile(rf"(?<![\w=])(?:{starts})/?\?"), forms


def _form_at(head: re.Match[str]) -> tuple[Client, LinkForm]:
    client, form = _forms()[1][(head.lastindex or 0) - 1]
    return get_client(client), form


def find_links(text: str) -> Iterator[Link]:
    source, position = Traced.whole(text), 0
    while head := _forms()[0].search(text, position):
        start = head.start()
        query = _QUERIES.get(text[start - 1 : start], _BARE_QUERY).match(text, head.end())
        assert query is not None
        position = query.end()
        if position - start > MAX_FORM:
            raise LimitError(TOO_LONG, start)
        link = Link(*_form_at(head), (start, position), source[head.end() : position].partition("#")[0], [head.span()])
        if link.form.payload != "wrapped":
            yield link._replace(is_retired=head[0].rstrip("/?") == link.form.retired)
        elif inner := _unwrapped(link):
            yield inner


def _unwrapped(link: Link) -> Link | None:
    for name, value in parameters(link.query):
        target = percent_decoded(value)
        head = _forms()[0].match(target.text) if name.text == "url" else None
        if head and _form_at(head)[1].payload == "whole":
            plain = [*link.plain, name.span, target[: head.end()].span]
            return Link(*_form_at(head), link.span, target[head.end() :], plain, is_wrapped=True)
    return None
