"""The examples of the rules that need several files or a computer."""

import json

import pytest

from mcpconf.rules import all_rules

RULES = [rule for rule in all_rules().values() if rule.command]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def findings(computer, rule, example, *options):
    made = computer(rule.os or "linux")
    made.install("/usr/bin/maps-server", *["/usr/bin/notes-server"] * ("/notes-server <==" not in example))
    made.unpack(example)
    out = made.run(rule.command, made.local("."), "--format", "json", *options)[1]
    files = json.loads(out)["files"] if rule.command == "doctor" else json.loads(out)
    return [finding for file in files for finding in file["findings"]]


@each_rule
def test_the_bad_example_draws_the_rule_in_both_languages(computer, rule):
    english, french = (
        next(found for found in findings(computer, rule, rule.bad, "--lang", lang) if found["rule"] == rule.id)
        for lang in ("en", "fr")
    )
    assert (english["fix"] is not None) == rule.fixable
    assert english["question"] == rule.question
    assert english["message"] != french["message"]


@each_rule
def test_the_good_example_has_no_error_and_does_not(computer, rule):
    assert [f for f in findings(computer, rule, rule.good) if f["rule"] == rule.id or f["severity"] == "error"] == []


@each_rule
def test_it_can_be_ignored(computer, rule):
    assert rule.id not in [found["rule"] for found in findings(computer, rule, rule.bad, "--ignore", rule.id)]
