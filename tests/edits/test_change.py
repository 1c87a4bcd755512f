"""Each check of the verifier refuses a bad change that no other check would."""

import json

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.base.kinds import CONTENTS, RESTRAINTS
from mcpconf.base.messages import _
from mcpconf.edits.change import Change, Intent, UnverifiedError, verify
from mcpconf.syntax.tree import Edit, Repair
from support.configs import LOCAL, config

ANYTHING = [Intent({*CONTENTS, *RESTRAINTS, "added", "removed", "place", "setting"}, is_asked_for=True)]
LIMITED = {**LOCAL, "args": ["--read-only"], "env": {"API_KEY": "plum-otter-41"}, "disabledTools": ["erase"]}


def reason(old, new, intents, client="roo-code", **more):
    try:
        verify(analyse(old, Settings(client)), Change(new, intents, **more))
    except UnverifiedError as error:
        return error.reason.template
    return None


@pytest.mark.parametrize(
    "servers",
    [
        {"a": LIMITED},
        {"a": LIMITED, "b": {**LOCAL, "disabled": True}, "c": LOCAL},
        {"a": LIMITED, "b": LOCAL},
        {"a": LIMITED, "b": {**LOCAL, "disabled": True, "env": LIMITED["env"]}},
        {"a": {**LIMITED, "args": []}, "b": {**LOCAL, "disabled": True}},
        {"a": {**LIMITED, "disabledTools": []}, "b": {**LOCAL, "disabled": True}},
        {"a": {**LIMITED, "alwaysAllow": ["erase"]}, "b": {**LOCAL, "disabled": True}},
    ],
    ids=["loses", "adds", "starts", "gives-a-key", "drops-read-only", "drops-a-limit", "approves"],
)
def test_a_difference_that_was_not_declared_is_refused(servers):
    old, new = config(a=LIMITED, b={**LOCAL, "disabled": True}), config(**servers)
    declared = [Intent(CONTENTS, "a"), Intent({*RESTRAINTS, "removed"})]
    assert "more than was asked for" in reason(old, new, declared)
    assert reason(old, new, ANYTHING) is None


def test_an_intent_may_be_limited_to_one_value():
    old, new = (config(a={**LOCAL, "env": {"A": "1", "B": value}}) for value in "12")
    assert reason(old, new, [Intent(["variable"], "a", "A")])
    assert reason(old, new, [Intent(["variable"], "a", "B")]) is None


def test_another_setting_of_the_file_may_not_change():
    old, new = (json.dumps({"theme": theme, "mcpServers": {"a": LOCAL}}) for theme in ("dark", "light"))
    assert "more than was asked for" in reason(old, new, [Intent(CONTENTS)], "gemini-cli")


def test_layout_order_and_comments_need_no_intent():
    new = '{"servers": {\n  // Mine\n  "b": {"command": "y"}, "a": {"args": [], "command": "x"}}}'
    assert reason('{"servers":{"a":{"command":"x"},"b":{"command":"y"}}}', new, [], "vscode") is None


def test_the_result_must_parse():
    assert "could not be read back" in reason(config(a=LOCAL), config(a=LOCAL)[:-3], ANYTHING)


def test_what_loads_must_still_load():
    assert "no longer load" in reason(config(a=LOCAL), config(a={**LOCAL, "args": "x"}), ANYTHING)


def test_a_safe_change_starts_no_server_that_stood_in_another_setting():
    old = json.dumps({"security": {"mcpServers": {"a": LOCAL}}})
    assert "may not be meant to run" in reason(old, config(a=LOCAL), ANYTHING, "gemini-cli", is_safe=True)
    assert reason(old, config(a=LOCAL), ANYTHING, "gemini-cli") is None


def test_a_parked_server_is_started_only_when_asked_for():
    old = json.dumps({"_mcpServers": {"a": LOCAL}})
    assert "more than was asked for" in reason(old, config(a=LOCAL), [Intent(["place"])])
    assert reason(old, config(a=LOCAL), [Intent(["place"], is_asked_for=True)]) is None


def test_a_safe_change_writes_no_fault():
    new = config(a={"command": "npx -y notes"})
    assert "a new mistake" in reason(config(a=LOCAL), new, ANYTHING, is_safe=True)
    assert reason(config(a=LOCAL), new, ANYTHING) is None


def test_in_a_broken_text_the_words_stand_in_for_the_meaning():
    old = '{"mcpServers": {"a": {"command": "x" "args": ["kept"]}}}'
    comma = Repair(_("Trim it"), (Edit(old.index(' "args"'), old.index(' "args"'), ","),))
    mended = old.replace(' "args"', ', "args"')
    assert reason(old, mended, [], repairs=[comma]) is None
    assert "lack a word" in reason(old, mended.replace('"kept"', ""), [], repairs=[comma])
    assert "must be repaired first" in reason(old, mended, ANYTHING)
