"""The page's example configs, rewritten for the app that the user has chosen."""

from __future__ import annotations

import re
from typing import TypedDict

from mcpconf.analysis import Settings, analyse
from mcpconf.clients import get_client
from mcpconf.edits.convert import convert_config
from mcpconf.edits.fix import fix_all
from mcpconf.web.requests import Request


class ExampleRequest(Request):
    text: str
    client: str
    os: str | None


class Example(TypedDict):
    text: str


def example(request: ExampleRequest) -> Example:
    """An example that has typing slips gets one that the app's own format allows."""
    given, client = analyse(request["text"], Settings(os=request["os"])), get_client(request["client"])
    sound = fix_all(given, request["lang"], unsafe=True)[1] if given.errors else given
    text = convert_config(sound, client, request["lang"]).text
    if not given.errors:
        return {"text": text}
    if client.files[0].syntax == "yaml":
        return {"text": re.sub(r"(?m)^ +(?=.*\n?\Z)", "\t", text)}
    return {"text": re.sub(r'"([^"\n]*)"(?=[^"]*\Z)', r"“\1”", text)}
