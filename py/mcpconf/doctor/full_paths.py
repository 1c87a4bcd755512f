"""Applies the one repair that needs the computer: a program's full path."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from mcpconf.analysis import Analysis
from mcpconf.base.records import replace
from mcpconf.doctor.machine import Machine
from mcpconf.doctor.programs import PROGRAM_OFF_PATH, Programs
from mcpconf.doctor.values import Situation
from mcpconf.edits.fix import FixResult, fix_all
from mcpconf.model.config import Config
from mcpconf.rules.findings import Finding


def fix_with_full_paths(machine: Machine, before: Analysis, lang: str, *, unsafe: bool) -> tuple[FixResult, Analysis]:
    """As `fix_all`, but this repair is made even without `unsafe`."""
    programs = Programs(machine)

    def check(config: Config) -> Iterator[Finding]:
        for server in (server for server in config.servers if server.starts is not False):
            found = programs.check(Situation(machine, config, server, None), config.filename or "")
            yield from (finding for finding in found if finding.rule is PROGRAM_OFF_PATH)

    def examined(analysis: Analysis) -> Analysis:
        return Analysis(analysis.config, replace(analysis.settings, checks=[check]))

    # In two steps, so that the safe repairs are held to what safe ones promise.
    first, mended = fix_all(before, lang, unsafe=unsafe)
    second, after = fix_all(
        examined(mended), lang, unsafe=True, wanted=lambda _now, step: step[0].rule is PROGRAM_OFF_PATH
    )
    return dataclasses.replace(second, applied=first.applied + second.applied, notice=first.notice), after
