"""Recorded cases. `observed` is what real clients did with each text. `reports` is faults from public bug
reports, rewritten as broken and repaired pairs, and model-labelled."""

import json
from collections import Counter
from pathlib import Path

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.syntax import read
from support.configs import rules


def each_case(name):
    paths = sorted((Path(__file__).parent / "cases").glob(f"{name}*.jsonl"))
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    return pytest.mark.parametrize("case", [json.loads(line) for line in lines], ids=lambda case: case["id"])


def setting(case):
    return {"client": case["client"], "os": case.get("os"), "filename": case["filename"]}


def names_written(case):
    """Read with no knowledge of the client: the names of whatever stands beside the first server."""
    syntax = {"toml": "toml", "yaml": "yaml"}.get(case["filename"].rpartition(".")[2], "json")
    for node in read(case["text"], syntax).root.walk():
        entries = node.items or node.members.values()
        if any(entry.members.keys() & {"command", "url", "httpUrl"} for entry in entries):
            names = (entry.key or entry.members.get("name") for entry in entries)
            return {name.value if name else str(index) for index, name in enumerate(names)} - {"$schema"}
    return set()


@each_case("observed")
def test_the_verdict_is_what_the_client_did(case):
    report, outcome = mcpconf.check(case["text"], **setting(case)), case["outcome"]
    # The report masks an odd name, so the names come from the analysis.
    names = [server.name.value for server in analyse(case["text"], Settings(**setting(case))).servers]
    verdicts = {name: server["loads"] for name, server in zip(names, report.servers, strict=True)}
    loaded = {name for name, loads in verdicts.items() if loads is not False}
    if outcome in ("loads", "loads-with-warning"):
        assert (report.valid, loaded) == (True, names_written(case))
        assert None not in verdicts.values()
    elif outcome == "loads-but-unusable":
        assert rules(report)
        assert loaded == names_written(case)
    else:
        assert rules(report, "error", *["warning"] * (outcome == "no-servers-found"))
        assert loaded == ({"good"} if outcome == "server-dropped" else set())


@each_case("reports")
def test_a_reported_fault_is_found_where_it_stands_and_repaired(case):
    broken, twin = (mcpconf.check(case[text], **setting(case)) for text in ("broken", "fixed"))
    new = Counter(rules(broken)) - Counter(rules(twin))
    first, last = case["lines"]
    assert any(first - 1 <= found["line"] <= last + 1 for found in broken.findings if found["rule"] in new)
    assert twin.valid

    repaired = mcpconf.check(mcpconf.fix(case["broken"], unsafe=True, **setting(case)).text, **setting(case))
    assert len(repaired.servers) >= len(twin.servers)
    assert bool(set(rules(repaired)) - set(rules(twin))) == case.get("beyond_repair", False)
