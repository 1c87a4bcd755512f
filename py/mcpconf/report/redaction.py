"""The copies that are made for sharing."""

from __future__ import annotations

import re
from dataclasses import dataclass

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.keys import COMMAND_KEYS, ROOT_KEYS, URL_KEYS
from mcpconf.base.messages import Translator, _
from mcpconf.base.patterns import regex
from mcpconf.base.positions import Lines, Range
from mcpconf.base.printable import without_controls
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.clients.locations import SYSTEM_NAMES
from mcpconf.masking import Masks
from mcpconf.model.config import read_config
from mcpconf.model.source import TOO_LARGE, Source
from mcpconf.report.report import finding_message, listed_findings

NOTICE = _("Masking can miss things. Read the copy before you share it.")
_COMPLAINT = regex(r"(?i)\s*+(?![{#/\"'])[^\r\n]{0,200}?\b(?:error|failed|warnings?|timed out|info|should)\b")
_CONFIG_KEY = regex(
    rf"""(?m)(?:mcpServers|^[ \t{{"'-]*+(?:{"|".join((*ROOT_KEYS, *COMMAND_KEYS, *URL_KEYS))}))["']?[ \t]*+[:=]"""
)


@dataclass(frozen=True)
class RedactResult:
    text: str
    # Where each mask stands in `text`: line, column, end_line and end_column.
    masked: list[Range]
    notice: str


def masks_of_copy(source: Source, say: Translator) -> Masks:
    """The masks that make a text's copy for sharing, whatever the text is and whichever app is chosen."""
    if source.too_large:
        raise RefusedError(say(TOO_LARGE))
    if source.is_markdown:
        return read_config(source, None, None).masks
    if _is_log(source):
        from mcpconf.masking.logs import LogMasks

        return LogMasks(source.document())
    return source.masks(source.document())


def _is_log(source: Source) -> bool:
    """An error can be worded in any way, so prose counts too, and any complaint that holds no piece of a config."""
    if source.reading:
        return source.reading.kind == "log"
    if source.looks_like is None:
        return "\0" not in source.text
    return _COMPLAINT.match(source.text) is not None and _CONFIG_KEY.search(source.text) is None


def redact_text(source: Source, say: Translator) -> RedactResult:
    text, spans = masks_of_copy(source, say).redacted()
    lines = Lines(text)
    return RedactResult(text, [lines.range(start, end) for start, end in spans], say(NOTICE))


def fenced(text: str, language: str) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def bug_report(analysis: Analysis, lang: str, copy: str | None = None) -> str:
    """Write Markdown that leads with the errors. `copy` is the redacted copy, if the user has adjusted its masks."""
    config, say = analysis.config, analysis.translator(lang)
    if config.masks.on_screen:
        raise ValueError("a bug report is for sharing, so its analysis must not be one for the screen")
    if copy is None:
        copy = masks_of_copy(config.source, say).redacted()[0]
    lines = Lines(config.document.text)
    findings = [
        f"{lines.position(finding.node.start)[0]}: {say(SEVERITY_NAMES[severity])} "
        f"[{finding.rule.id}] {finding_message(finding, say)}"
        for severity in ("error", "warning")
        for finding in listed_findings(analysis)
        if finding.severity == severity
    ]
    system = SYSTEM_NAMES[config.os] if config.os else say(_("not given"))
    parts = [
        say(_("Findings, by line:") if findings else _("No error or warning. Only its structure was checked.")),
        # Findings quote keys from the config, so they stand in a fence too.
        *([fenced("\n".join(findings), "text")] if findings else []),
        f"- {say(_('Client: {client}', client=config.client.title))}\n"
        f"- {say(_('Operating system: {system}', system=system))}",
        say(_("The config, redacted by mcpconf:")),
        fenced(without_controls(copy), config.document.syntax),
    ]
    return "\n\n".join(parts) + "\n"
