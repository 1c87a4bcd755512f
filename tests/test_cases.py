"""Recorded cases. `observed` is what six real clients did with each text. `reports` is faults from public bug
reports, rewritten as broken and repaired pairs, and model-labelled."""

import json
from collections import Counter
from pathlib import Path

import pytest

import mcpconf
from support.configs import loading, rules

# Their repairs need a path that only the user knows.
BEYOND_REPAIR = {"claude-desktop-uv-run-no-directory", "claude-desktop-home-variable"}


def each_case(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return pytest.mark.parametrize("case", [json.loads(line) for line in lines], ids=lambda case: case["id"])


def setting(case):
    return {"client": case["client"], "os": case.get("os"), "filename": case["filename"]}


@each_case("observed")
def test_the_verdict_is_what_the_client_did(case):
    report = mcpconf.check(case["text"], **setting(case))
    loaded = [name for name, loads in loading(report).items() if loads]
    assert {
        "loads": report.valid and loaded,
        "loads-with-warning": report.valid and loaded,
        "loads-but-unusable": rules(report),
        "no-servers-found": rules(report) and not loaded,
        "server-dropped": not report.valid and loaded == ["good"],
        "file-rejected": not report.valid and not loaded,
    }[case["outcome"]], (rules(report), loaded)


@each_case("reports")
def test_a_reported_fault_is_found_where_it_stands_and_repaired(case):
    broken, twin = (mcpconf.check(case[text], **setting(case)) for text in ("broken", "fixed"))
    new = Counter(rules(broken)) - Counter(rules(twin))
    first, last = case["lines"]
    assert any(first - 1 <= found["line"] <= last + 1 for found in broken.findings if found["rule"] in new)
    assert twin.valid

    repaired = mcpconf.check(mcpconf.fix(case["broken"], unsafe=True, **setting(case)).text, **setting(case))
    assert len(repaired.servers) >= len(twin.servers)
    assert bool(set(rules(repaired)) - set(rules(twin))) == (case["id"] in BEYOND_REPAIR)
