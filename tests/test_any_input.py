"""Properties that hold whatever the text is. `--hypothesis-profile long` turns them into a campaign."""

import json
from contextlib import suppress

from hypothesis import example, given

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.clients import named_clients
from mcpconf.model.source import Source
from mcpconf.report.everywhere import everywhere
from mcpconf.rules import find_all
from support.configs import config, rules
from support.strategies import clients, faulty_configs


@given(faulty_configs())
def test_check_returns_a_consistent_report(case):
    options, text = case
    report = mcpconf.check(text, **options)
    assert report.valid == (not rules(report, "error"))
    assert report.servers or rules(report)
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False)) == report.to_dict()
    for finding in report.findings:
        assert (1, 1) <= (finding["line"], finding["column"]) <= (finding["end_line"], finding["end_column"])
    assert len(everywhere(Source(text), options["os"], "fr")) == len(named_clients())


@given(faulty_configs())
def test_fixes_settle_keep_every_server_and_never_spoil_a_valid_file(case):
    options, text = case
    before = mcpconf.check(text, **options)
    for unsafe in (False, True):
        fixed = mcpconf.fix(text, unsafe=unsafe, **options)
        after = mcpconf.check(fixed.text, **options)
        assert bool(fixed.applied) == (fixed.text != text)
        assert mcpconf.fix(fixed.text, unsafe=unsafe, **options).text == fixed.text
        assert sum(bool(s["transport"]) for s in after.servers) >= sum(bool(s["transport"]) for s in before.servers)
        assert after.valid or not before.valid


@given(faulty_configs())
@example(({"client": "claude-desktop"}, config("claude-desktop", s={"url": "https://example.com", "args": ["notes"]})))
def test_every_repair_declares_the_words_that_it_loses(case):
    options, text = case
    analysis = analyse(text, Settings(**options))
    if not analysis.config.document.is_broken:
        found = find_all(analysis.config, with_trust=True)
        repairs = [(finding.rule.id, repair) for finding in found for repair in (finding.repair, *finding.choices)]
        assert [rule for rule, repair in repairs if repair and not analysis.guard.vetted(repair)] == []


@given(faulty_configs())
def test_redacting_keeps_the_lines(case):
    text = case[1]
    assert mcpconf.redact(text).text.count("\n") == text.count("\n")


@given(faulty_configs(), clients)
def test_convert_refuses_or_gives_a_file_with_no_error(case, target):
    options, text = case
    fixed = mcpconf.fix(text, unsafe=True, **options).text
    converted = None
    with suppress(mcpconf.RefusedError):
        converted = mcpconf.convert(fixed, to=target, **options)
    assert (converted is not None) == mcpconf.check(fixed, **options).valid
    assert converted is None or rules(mcpconf.check(converted.text, client=target), "error") == []
