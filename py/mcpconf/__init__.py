"""Check, repair, change and compare MCP client config files. Nothing is run, visited or sent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mcpconf.base.errors import RefusedError

# Each function imports its own part, so that a check does not wait for conversion to load.
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from mcpconf.diagnosis import Diagnosis
    from mcpconf.edits.add import AddResult
    from mcpconf.edits.convert import ConvertResult
    from mcpconf.edits.edit import EditResult
    from mcpconf.edits.fix import FixResult
    from mcpconf.report.comparison import Comparison
    from mcpconf.report.redaction import RedactResult
    from mcpconf.report.report import Report
    from mcpconf.tool_review import Review

__all__ = ["RefusedError", "add", "check", "compare", "convert", "diagnose", "edit", "fix", "redact", "review"]
__version__ = "0.2.0"


def check(
    text: str, *, client: str | None = None, os: str | None = None, filename: str | None = None, lang: str = "en"
) -> Report:
    """Say whether the client can read `text`. Any string gets a report; only a wrong argument raises."""
    from mcpconf.analysis import Settings, analyse
    from mcpconf.report.report import Report

    return Report(analyse(text, Settings(client, os, filename)), lang)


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


def edit(
    text: str,
    server: str,
    *,
    remove: bool = False,
    enabled: bool | None = None,
    name: str | None = None,
    version: str | None = None,
    values: Mapping[str, str] | None = None,
    project: str | None = None,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
) -> EditResult:
    """Remove the server of that name, or change it. Values stay real. Raises `RefusedError` if it cannot."""
    from mcpconf.analysis import Settings, analyse
    from mcpconf.edits.edit import Request, edit_server, the_server

    before = analyse(text, Settings(client, os, filename))
    request = Request(remove, enabled, name, version, values or {})
    return edit_server(before, the_server(before, server, project, lang), request, lang)[0]


def compare(
    old: str,
    new: str,
    *,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
    new_client: str | None = None,
    new_filename: str | None = None,
) -> Comparison:
    """Say what changed between two configs. `new_client` and `new_filename` are for a `new` of another app."""
    from mcpconf.analysis import Settings, analyse
    from mcpconf.report.comparison import compare_configs

    settings = Settings(client, os, filename)
    other = Settings(new_client, os, new_filename) if new_client or new_filename else settings
    return compare_configs(analyse(old, settings), analyse(new, other), lang)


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
    server: str | None = None,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
) -> Diagnosis:
    """Name the cause that an error or a log shows. `filename` is the config's. Past a limit, `RefusedError`."""
    from mcpconf.analysis import Settings
    from mcpconf.diagnosis import Diagnosis

    return Diagnosis(log, config, Settings(client, os, filename), lang, server=server)


def review(
    output: str,
    *,
    config: str | None = None,
    server: str | None = None,
    against: str | None = None,
    client: str | None = None,
    os: str | None = None,
    filename: str | None = None,
    lang: str = "en",
) -> Review:
    """Say what the tools in a pasted tool list claim to do. Raises `RefusedError` if the text holds no such list."""
    from mcpconf.analysis import Settings
    from mcpconf.tool_review import Review

    return Review(output, config, Settings(client, os, filename), lang, server=server, against=against)
