"""A README's snippets are compared with each other, and with the server.json beside it."""

import json

import pytest

from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.rules.disagreements import disagreements
from support.configs import config

PACKAGE = "@example/tides@1.2.0"
SERVER_JSON = json.dumps(
    {
        "name": "com.example/tides",
        "packages": [
            {
                "registryType": "npm",
                "identifier": "@example/tides",
                "version": "1.2.0",
                "transport": {"type": "stdio"},
                "environmentVariables": [{"name": "TIDES_API_KEY", "isRequired": True}, {"name": "TIDES_PORT"}],
            }
        ],
        "remotes": [{"type": "streamable-http", "url": "https://tides.example.com/mcp"}],
    }
)


def npx(package=PACKAGE, *variables):
    return {"command": "npx", "args": ["-y", package], "env": dict.fromkeys(variables or ["TIDES_API_KEY"], "")}


def readme(*entries, name="tides", prose=""):
    return f"# Tides\n\n{prose}\n\n" + "".join(f"```json\n{config(**{name: entry})}```\n\n" for entry in entries)


def flagged(text, server_json=None):
    found = disagreements(read_config(Source(text, "README.md"), None, None).parts, text, server_json)
    return [text[finding.node.start : finding.node.end].strip('"') for finding in found]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([npx(), npx("@example/tide", "TIDES_KEY")], ["@example/tide", "TIDES_KEY"]),
        ([npx("@example/tide"), npx(), npx()], ["@example/tide"]),
        ([npx(), npx("@example/tides@1.1.0")], ["@example/tides@1.1.0"]),
        ([npx(), npx(PACKAGE, "TIDES_APIKEY"), npx(PACKAGE, "TIDE_API_KEY")], ["TIDES_APIKEY", "TIDE_API_KEY"]),
        (
            [{"url": "https://tides.example.com/mcp"}, {"url": "https://tide.example.com/mcp"}],
            ["https://tide.example.com/mcp"],
        ),
        ([npx(), npx("@example/tides"), npx("@example/tides@latest")], []),
        ([npx(), npx(PACKAGE, "TIDES_API_URL"), npx(PACKAGE, "TIDES_API_KEY_FILE")], []),
        ([npx(PACKAGE, "TIDES_TOKEN"), npx(PACKAGE, "TIDES_TOKEN", "TIDES_REFRESH_TOKEN")], []),
        ([npx(PACKAGE, "XOXB_TOKEN"), npx(PACKAGE, "XOXP_TOKEN")], []),
        ([{"url": "https://tides.example.com/mcp"}, {"url": "https://eu.tides.example.com/sse"}], []),
        ([npx(), {"command": "docker", "args": ["run", "-i", "example/tides:2.0.0"]}], []),
    ],
)
def test_blocks_are_compared_with_each_other(entries, expected):
    assert flagged(readme(*entries)) == expected


def test_two_variables_that_the_prose_explains_are_two():
    entries = npx(PACKAGE, "TIDES_TOKEN"), npx(PACKAGE, "TIDES_ADMIN_TOKEN")
    assert flagged(readme(*entries, prose="Set `TIDES_TOKEN` or `TIDES_ADMIN_TOKEN`.")) == []
    assert flagged(readme(*entries, prose="Set `TIDES_ADMIN_TOKEN`.")) == ["TIDES_TOKEN"]


@pytest.mark.parametrize(
    ("entry", "name", "expected"),
    [
        (npx(), "tides", []),
        (npx("@example/tides@latest", "TIDES_API_KEY", "DEBUG"), "tides", []),
        (npx("@example/tide", "TIDES_KEY"), "sea", ["@example/tide", "TIDES_KEY"]),
        (npx("@example/tides@1.1.0"), "tides", ["@example/tides@1.1.0"]),
        (npx("old-name"), "tides", ["old-name"]),
        (npx(PACKAGE, "TIDES_PORT"), "tides", [PACKAGE]),
        (npx("@other/maps", "MAPS_KEY"), "maps", []),
        ({"url": "https://tides.exmple.com/mcp"}, "tides", ["https://tides.exmple.com/mcp"]),
        ({"url": "https://tides.example.com/sse"}, "tides", ["https://tides.example.com/sse"]),
        ({"url": "https://tides.example.org/mcp"}, "tides", ["https://tides.example.org/mcp"]),
        ({"url": "https://tides.example.com/mcp/readonly"}, "tides", []),
        ({"url": "http://localhost:3000/mcp"}, "tides", []),
    ],
)
def test_blocks_are_compared_with_server_json(entry, name, expected):
    assert flagged(readme(entry, name=name), SERVER_JSON) == expected


@pytest.mark.parametrize("text", ["", "{", "[]", '{"port": 80}'])
def test_a_server_json_that_is_none_is_passed_over(text):
    assert flagged(readme(npx("@example/tide")), text) == []


def test_an_older_version_that_the_prose_names_is_there_on_purpose():
    text = readme(npx(), npx("@example/tides@0.9.1"), prose="The second block is for 0.9.1 and below.")
    assert flagged(text) == flagged(text, SERVER_JSON) == []


def test_a_slip_in_server_json_does_not_end_the_comparison():
    assert flagged(readme(npx("@example/tide")), f"\ufeff{SERVER_JSON[:-1]},}}") == ["@example/tide"]
