"""Text that is huge, deep or odd. How long each takes is measured by the benchmark, not here."""

import json
import re
import subprocess
import sys

import pytest

import mcpconf
from benchmarks.bad_input import BAD_INPUTS
from mcpconf.base import limits
from support.configs import LOCAL, config


@pytest.mark.parametrize("name", BAD_INPUTS)
def test_bad_input_is_answered(name):
    text, filename = BAD_INPUTS[name]
    report = mcpconf.check(text, filename=filename)
    assert report.findings
    assert len(json.dumps(report.to_dict(), ensure_ascii=False).encode()) < 100_000


def servers(count):
    return json.dumps({"mcpServers": dict.fromkeys(map(str, range(count)), LOCAL)})


@pytest.mark.parametrize(
    ("make", "limit", "named"),
    [
        (lambda size: config(a=LOCAL).ljust(size), limits.MAX_BYTES, "10 MB"),
        (lambda depth: '{"a":' * depth + "1" + "}" * depth, limits.MAX_DEPTH, "100 levels"),
        (lambda count: config(a={**LOCAL, "args": ["a"] * count}), limits.MAX_ITEMS, "items"),
        (servers, limits.MAX_SERVERS, "servers"),
        (lambda count: "[" + "{} " * count + "{}]", limits.MAX_SLIPS, "syntax mistakes"),
        (lambda count: "a: &a 1\nextensions:\n" + "- *a\n" * count, limits.MAX_ALIAS_NODES, "aliases"),
        (lambda count: "extensions:\n" + "- 1\n" * (count - 3), limits.MAX_YAML_NODES, "keys and values"),
    ],
    ids=["size", "depth", "items", "servers", "slips", "aliases", "yaml"],
)
def test_past_a_limit_the_only_finding_names_it(make, limit, named):
    [finding] = mcpconf.check(make(limit + 1)).findings
    assert (finding["rule"], finding["severity"]) == ("limit-exceeded", "error")
    assert named in finding["message"]
    assert mcpconf.fix(make(limit + 1), unsafe=True).text == make(limit + 1)


@pytest.mark.parametrize(
    "text",
    [config(a=LOCAL).ljust(limits.MAX_BYTES), config(a={**LOCAL, "args": ["a"] * limits.MAX_ITEMS})],
    ids=["size", "items"],
)
def test_at_a_limit_the_text_is_checked(text):
    assert mcpconf.check(text).valid


def test_size_is_counted_in_bytes_and_nothing_past_it_is_redacted():
    with pytest.raises(mcpconf.RefusedError, match="10 MB"):
        mcpconf.redact("é" * (limits.MAX_BYTES // 2 + 1))


def test_past_the_number_of_findings_the_errors_are_kept_and_the_rest_counted():
    warned = {str(number): {**LOCAL, "colour": "red"} for number in range(limits.MAX_FINDINGS + 4)}
    report = mcpconf.check(config(**warned, last={})).to_dict()
    assert (len(report["findings"]), report["omitted"], report["valid"]) == (limits.MAX_FINDINGS, 5, False)
    assert report["findings"][-1]["server"] == "last"
    assert "5 more findings" in report["omitted_message"]


def test_fences_left_at_the_end_go_in_one_repair():
    assert len(mcpconf.fix(config(a=LOCAL) + "```\n" * 100).applied) == 1


def test_a_check_loads_only_what_it_needs():
    code = "import sys, mcpconf.cli; mcpconf.cli.main(['check', '--client', 'cursor', '-']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], input=config(a=LOCAL).encode()).decode().split()
    assert "mcpconf.clients.known.cursor" in loaded
    assert not {"tomli", "ruamel.yaml", "mcpconf.edits.convert", "mcpconf.clients.known.goose"} & set(loaded)
    assert not {"dataclasses", "inspect", "pathlib", "pkgutil", "shutil", "datetime"} & set(loaded)


def test_the_copy_of_a_text_that_was_not_read_shows_no_word():
    text = '{"plum-otter": "https://heron.example.com", "deep": ' + "[" * (limits.MAX_DEPTH + 1)
    assert set(re.findall(r"\w+", mcpconf.redact(text).text)) == {"REDACTED"}


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_log_of_too_many_lines_is_refused(line_end):
    with pytest.raises(mcpconf.RefusedError, match="lines"):
        mcpconf.diagnose(f"a{line_end}" * (limits.MAX_LOG_LINES + 1))
