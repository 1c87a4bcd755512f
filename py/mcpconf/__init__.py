"""Check, repair, redact and convert MCP client config files. Nothing is run, visited or sent."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mcpconf.base.errors import RefusedError

# Each function imports its own part, so that a check does not wait for conversion to load.
if TYPE_CHECKING:
    from mcpconf.operations.conversion import ConvertResult
    from mcpconf.operations.fixing import FixResult
    from mcpconf.operations.redaction import RedactResult
    from mcpconf.reporting.report import Report

__all__ = ["RefusedError", "check", "convert", "fix", "redact"]
__version__ = "0.1.0"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A tree has no cycles, so the collector's passes over it free nothing, and cost more the larger it grows."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def check(
    text: str, *, client: str | None = None, os: str | None = None, filename: str | None = None, lang: str = "en"
) -> Report:
    """Say whether the client can read `text`. Any string gets a report; only a wrong argument raises."""
    from mcpconf.analysis import analyse
    from mcpconf.reporting.report import Report, report_record

    return Report(report_record(analyse(text, client, os, filename), lang))


@_collector_paused()
def fix(
    text: str,
    *,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
    unsafe: bool = False,
) -> FixResult:
    """Apply the safe repairs, and with `unsafe` those that guess or change what gets run. Values stay real."""
    from mcpconf.analysis import analyse
    from mcpconf.operations.fixing import fix_all

    return fix_all(analyse(text, client, os, filename), lang, unsafe=unsafe)[0]


@_collector_paused()
def redact(text: str, *, filename: str | None = None, lang: str = "en") -> RedactResult:
    """Make a copy for sharing, which can miss things. Raises `RefusedError` past the size limit."""
    from mcpconf.base.messages import Translator
    from mcpconf.config.source import Source
    from mcpconf.operations.redaction import redact_text

    return redact_text(Source(text, filename), Translator(lang))


@_collector_paused()
def convert(
    text: str,
    *,
    to: str,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
) -> ConvertResult:
    """Rewrite the servers for the client `to`. Values stay real. Raises `RefusedError` if the config has errors."""
    from mcpconf.analysis import analyse
    from mcpconf.clients import get_client
    from mcpconf.operations.conversion import convert_config

    target = get_client(to)
    return convert_config(analyse(text, client, os, filename), target, lang)
