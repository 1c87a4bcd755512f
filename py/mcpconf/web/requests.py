"""What the page says of the user's file in each request, and that file's analysis."""

from __future__ import annotations

from functools import lru_cache
from typing import TypedDict

from mcpconf.analysis import Analysis, Settings, analyse


class Request(TypedDict):
    op: str
    lang: str


class FileSetting(TypedDict, total=False):
    client: str | None
    os: str | None
    # The name of the file that was opened.
    filename: str | None
    # For pasted text, the `menu_name` of the app's file that the user picked.
    place: str | None


class FileRequest(Request, FileSetting):
    text: str


def settings_of(setting: FileSetting) -> Settings:
    """The editor shows the real text, so what stands beside it masks only likely secrets."""
    filename = setting.get("filename") or setting.get("place")
    return Settings(setting.get("client"), setting.get("os"), filename, on_screen=True)


def analysis_of(request: FileRequest, *, on_screen: bool = True) -> Analysis:
    """The analysis of the user's file. What is to be shared must not be made from one that is `on_screen`."""
    settings = settings_of(request)
    return _analysis(request["text"], settings.client, settings.os, settings.filename, on_screen)


# Most requests are about the text that was just checked.
@lru_cache(maxsize=1)
def _analysis(text: str, client: str | None, os: str | None, filename: str | None, on_screen: bool) -> Analysis:
    return analyse(text, Settings(client, os, filename, on_screen=on_screen))


def typed_value(text: str) -> str:
    """A field's text, without the spaces around it or the quotes that Windows' "Copy as path" adds."""
    value = text.strip()
    is_quoted_path = len(value) > 2 and value[0] == value[-1] == '"' and ("\\" in value or "/" in value)
    return value[1:-1] if is_quoted_path and '"' not in value[1:-1] else value
