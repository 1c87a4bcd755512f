"""Every rule's examples, as `explain` and the docs show them."""

import pytest

import mcpconf
from mcpconf.report.examples import example_text
from mcpconf.rules import all_rules
from support.configs import rules

# The others need files: see tests/cli/test_file_examples.py.
RULES = [rule for rule in all_rules().values() if rule.command is None]
ANY = ("error", "warning", "note")
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def setting(rule, filename=None):
    return {"client": rule.client, "os": rule.os, "filename": filename}


def check_bad(rule, **options):
    return mcpconf.check(example_text(rule, rule.bad), **setting(rule, rule.bad_filename), **options)


@each_rule
def test_the_bad_example_draws_the_rule(rule):
    found = [one for one in check_bad(rule).findings if one["rule"] == rule.id]
    assert found
    assert (found[0]["fix"] is not None) == rule.fixable
    assert found[0]["question"] == ("structure" if found[0]["severity"] == "error" else rule.question)


@each_rule
def test_the_good_example_is_valid_and_does_not(rule):
    report = mcpconf.check(example_text(rule, rule.good), **setting(rule, rule.good_filename))
    assert report.valid
    assert rule.id not in rules(report, *ANY)


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.fixable], ids=lambda rule: rule.id)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_the_fix_removes_the_finding_and_settles(rule, line_end):
    text, options = example_text(rule, rule.bad).replace("\n", line_end), setting(rule, rule.bad_filename)
    before = mcpconf.check(text, **options)
    fixed = mcpconf.fix(text, unsafe=True, only=[rule.id] if "secret" in rule.traits else (), **options)
    after = mcpconf.check(fixed.text, **options)
    assert rule.id in [step["rule"] for step in fixed.applied]
    assert rule.id not in rules(after, *ANY)
    assert after.valid
    assert len(after.servers) >= len(before.servers)
    assert mcpconf.fix(fixed.text, unsafe=True, **options).text == fixed.text
    if line_end in text:
        assert "\n" not in fixed.text.replace(line_end, "")


@each_rule
def test_only_the_words_change_with_the_language(rule):
    english, french = check_bad(rule).findings, check_bad(rule, lang="fr").findings
    for one, other in zip(english, french, strict=True):
        assert (one["rule"], one["line"], one["column"]) == (other["rule"], other["line"], other["column"])
        assert one["message"] != other["message"]
