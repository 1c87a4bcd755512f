"""The copies that are made for sharing."""

from __future__ import annotations

import re
from dataclasses import dataclass

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.positions import Lines, Range
from mcpconf.base.printable import without_controls
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.clients.locations import SYSTEM_NAMES
from mcpconf.model.config import read_config
from mcpconf.model.source import TOO_LARGE, Source
from mcpconf.report.report import finding_message, listed_findings

NOTICE = _("Masking can miss things. Read the copy before you share it.")


@dataclass(frozen=True)
class RedactResult:
    text: str
    # Where each mask stands in `text`: line, column, end_line and end_column.
    masked: list[Range]
    notice: str


def redacted(source: Source, say: Translator) -> tuple[str, list[tuple[int, int]]]:
    if source.too_large:
        raise RefusedError(say(TOO_LARGE))
    masks = read_config(source, None, None).masks if source.is_markdown else source.masks(source.document())
    return masks.redacted()


def redact_text(source: Source, say: Translator) -> RedactResult:
    text, spans = redacted(source, say)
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
        copy = redacted(config.source, say)[0]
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
