"""Whatever a log holds, it gets an answer in linear time, and the answer repeats nothing that may be a secret."""

import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.base.limits import MAX_BYTES
from mcpconf.diagnosis.causes import CAUSES
from support.configs import config

EXAMPLES = [wording.example for cause in CAUSES for wording in cause.wordings]
FRAMES = [
    "{}",
    "2026-01-05T09:30:00.120Z [tides] [error] {}",
    '[ERROR] MCP server "tides" Server stderr: {}',
    "MCP client for `tides` failed to start: {}",
    "tides: npx -y tides-mcp - ✘ Failed to connect — {}",
]
logs = st.builds(str.format, st.sampled_from(FRAMES), st.sampled_from(EXAMPLES))
GENERATED = ["q7Zk2Xw9Rb4Tn8Vc3Lm5", "9f8a7b6c5d4e3f2a1b0c9d8e7f6a5b4c", "Q7ZK2XW9RB4TN8VC_3LM5K9X2P7W4"]


def said(log, **settings):
    return json.dumps(mcpconf.diagnose(log, **settings).to_dict())


@given(logs, st.sampled_from(GENERATED), st.data())
def test_a_generated_word_is_never_quoted_wherever_it_stands(log, word, data):
    start = data.draw(st.integers(0, len(log)))
    end = start + data.draw(st.integers(0, 12))
    assert word[4:16] not in said(log[:start] + word + log[end:])


@pytest.mark.parametrize("word", GENERATED)
@pytest.mark.parametrize(
    "log",
    [
        "spawn {} ENOENT",
        "MCP {}: Server disconnected",
        "getaddrinfo ENOTFOUND {}.example.org",
        "No module named '{}'",
        "Error: KEY_{} is not set",
    ],
)
def test_a_generated_word_is_not_quoted_even_as_a_name(log, word):
    assert word[4:16] not in said(log.format(word))


@given(logs, st.sampled_from(["--password {}", "KEY={}", "https://ada:{}@tides.dev/{}", "Bearer {}"]), st.data())
def test_a_plain_password_is_never_quoted(log, place, data):
    words = log.split(" ")
    words.insert(data.draw(st.integers(0, len(words))), place.replace("{}", "marmalade"))
    entry = {"command": "npx", "args": ["tides-mcp", "--password", "marmalade"], "env": {"TIDES_KEY": "marmalade"}}
    assert "marmalade" not in said(" ".join(words), config=config(tides=entry))


@given(st.lists(st.one_of(logs, st.text()), max_size=4).map("\n".join), st.one_of(st.none(), st.text()))
def test_any_text_gets_a_cause_on_one_of_its_lines(log, text):
    causes = mcpconf.diagnose(log, config=text).causes
    assert causes
    assert all(1 <= cause["line"] <= len(log.splitlines()) + 1 for cause in causes)


@pytest.mark.parametrize(
    "unit",
    [
        "\n".join(EXAMPLES),
        "a",
        "a\n",
        "spawn /",
        "cannot find module '/",
        '"\\',
        "[",
        "A_",
        "warning: ",
        "x" * 50 + "\n",
        '"tools":[{"',
        "a: b - ✘ Failed to connect\n",
        "Name Url Bearer Status Auth\na" + " disabled" * 1000 + "\n",
    ],
    ids=lambda unit: repr(unit[:12]),
)
def test_ten_times_the_text_takes_about_ten_times_as_long(unit):
    def seconds(size):
        text, start = unit * (size // len(unit)), time.process_time()
        mcpconf.diagnose(text)
        return time.process_time() - start

    seconds(10_000)
    assert seconds(100_000) < 30 * seconds(10_000)


def test_a_log_past_the_limit_is_refused():
    with pytest.raises(mcpconf.RefusedError, match="10 MB"):
        mcpconf.diagnose("a" * (MAX_BYTES + 1))


def test_failures_past_the_list_are_counted():
    record = mcpconf.diagnose("\n".join(f"MCP s{number}: Server disconnected" for number in range(23))).to_dict()
    assert (len(record["causes"]), record["notices"][0]) == (20, "3 more failures are not listed.")


@pytest.mark.parametrize("wrong", [{"client": "nope"}, {"os": "beos"}, {"lang": "xx"}])
def test_a_wrong_argument_raises(wrong):
    with pytest.raises(ValueError, match="unknown"):
        mcpconf.diagnose("spawn uvx ENOENT", **wrong)
