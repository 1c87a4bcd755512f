"""Check, repair, redact and convert MCP client config files. Nothing is run, visited or sent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mcpconf.base.errors import RefusedError

# Each function imports its own part, so that a check does not wait for conversion to load.
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from mcpconf.diagnosis import Diagnosis
    from mcpconf.edits.add import AddResult
    from mcpconf.edits.convert import ConvertResult
    from mcpconf.edits.fix import FixResult
    from mcpconf.report.redaction import RedactResult
    from mcpconf.report.report import Report

__all__ = ["RefusedError", "add", "check", "convert", "diagnose", "fix", "redact"]
__version__ = "0.1.0"


def check(
    text: str, *, client: str | None = None, os: str | None = None, filename: str | None = None, lang: str = "en"
) -> Report:
    """Say whether the client can read `text`. Any string gets a report; only a wrong argument raises."""
    from mcpconf.analysis import Settings, analyse
    from mcpconf.report.report import Report, report_record

    return Report(report_record(analyse(text, Settings(client, os, filename)), lang))


def fix(
    text: str,
    *,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
    unsafe: bool = False,
    only: Collection[str] = (),
) -> FixResult:
    """Apply the safe repairs, and with `unsafe` those that guess or change what gets run. Values stay real.

    `only` names the rules whose repairs to apply instead, whatever they take out or let a server do.
    """
    from mcpconf.analysis import Settings, analyse
    from mcpconf.edits.fix import fix_all, fix_rules

    before = analyse(text, Settings(client, os, filename))
    return (fix_rules(before, only, lang) if only else fix_all(before, lang, unsafe=unsafe))[0]


def add(
    snippet: str,
    *,
    into: str = "",
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
    name: str | None = None,
    values: Mapping[str, str] | None = None,
    replace: bool = False,
    choice: int | None = None,
) -> AddResult:
    """Insert the snippet's servers into the config `into`. Values stay real. Raises `RefusedError` if it cannot."""
    from mcpconf.analysis import Settings, analyse
    from mcpconf.edits.add import Addition, Wishes

    before = analyse(into, Settings(client, os, filename))
    return Addition(snippet, before, Wishes(name, values or {}, replace, choice=choice), lang).result


def redact(text: str, *, filename: str | None = None, lang: str = "en") -> RedactResult:
    """Make a copy for sharing, which can miss things. Raises `RefusedError` past the size limit."""
    from mcpconf.base.messages import Translator
    from mcpconf.model.source import Source
    from mcpconf.report.redaction import redact_text

    return redact_text(Source(text, filename), Translator(lang))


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
    from mcpconf.analysis import Settings, analyse
    from mcpconf.clients import get_client
    from mcpconf.edits.convert import convert_config

    target = get_client(to)
    return convert_config(analyse(text, Settings(client, os, filename)), target, lang)


def diagnose(
    log: str,
    *,
    config: str | None = None,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
) -> Diagnosis:
    """Name the cause that an error or a log shows. `filename` is the config's. Past a limit, `RefusedError`."""
    from mcpconf.analysis import Settings
    from mcpconf.diagnosis import Diagnosis

    return Diagnosis(log, config, Settings(client, os, filename), lang)
