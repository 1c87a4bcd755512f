import re

import pytest

import mcpconf
from support.configs import LOCAL, URL, config


@pytest.mark.parametrize(
    ("servers", "variables"),
    [
        ({"tides": {"type": "http", "url": URL, "headers": {"TIDES_API_KEY": "plum-otter-41"}}}, ["TIDES_API_KEY"]),
        (
            {
                "tides-mcp": {**LOCAL, "env": {"API_KEY": "plum-otter-41"}},
                "sea": {**LOCAL, "env": {"API_KEY": "fig-heron-77"}},
            },
            ["TIDES_API_KEY", "SEA_API_KEY"],
        ),
        (
            {"db": {**LOCAL, "args": ["${DB_PASSWORD}"], "env": {"DB_PASSWORD": "plum-otter-41"}}},
            ["DB_PASSWORD", "DB_PASSWORD_2"],
        ),
    ],
)
def test_a_key_moves_into_a_free_variable_that_is_named_after_its_server(servers, variables):
    text = mcpconf.fix(config(**servers), client="claude-code", only=["likely-secret"]).text
    assert re.findall(r"\$\{(\w+)\}", text) == variables


@pytest.mark.parametrize(
    ("options", "severity"), [({}, "warning"), ({"client": "cursor"}, "note"), ({"filename": ".mcp.json"}, "note")]
)
def test_a_sensitive_place_is_a_warning_only_with_no_app_and_no_file_name(options, severity):
    findings = mcpconf.check(config(a={**LOCAL, "args": ["harbours"]}), **options).findings
    assert [found["severity"] for found in findings if found["rule"] == "sensitive-place"] == [severity]
