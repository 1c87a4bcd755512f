"""Sound files, from which each slip's rule makes its examples."""

from __future__ import annotations

from collections.abc import Collection

from mcpconf.base.messages import Message
from mcpconf.base.rule import Rule, Trait

SAMPLE_JSON = """{
  "mcpServers": {
    "notes": {
      "type": "http",
      "url": "https://example.com/mcp"
    }
  }
}
"""
SAMPLE_LOCAL = """{
  "mcpServers": {
    "notes": {
      "command": "node",
      "args": ["/opt/notes/index.js", "--title", "My notes"]
    }
  }
}
"""
SAMPLE_TWO_SERVERS = """{
  "mcpServers": {
    "notes": {"url": "https://example.com/notes"},
    "tasks": {"url": "https://example.com/tasks"}
  }
}
"""
SAMPLE_TOML = """[mcp_servers.notes]
url = "https://example.com/mcp"
"""
SAMPLE_YAML = """extensions:
  notes:
    name: notes
    type: stdio
    enabled: true
    cmd: npx
    args:
      - -y
      - "@example/notes@1.0.0"
"""
_CLIENTS = {"toml": "codex", "yaml": "goose", "json": "generic"}
SAMPLE_TASKS = '"tasks": {"url": "https://example.com/tasks"}'


def slip_rule(
    rule: str,
    summary: Message,
    reason: Message,
    good: str,
    right: str,
    wrong: str,
    fixable: bool = True,
    traits: Collection[Trait] = (),
) -> str:
    """Defines a rule and gives its id. The bad example is the good one with `wrong` in the place of `right`."""
    syntax = "toml" if "[mcp_servers" in good else "yaml" if "extensions:" in good else "json"
    return Rule(
        rule,
        "structure",
        summary,
        reason,
        good.replace(right, wrong, 1),
        good,
        fixable,
        traits,
        client=_CLIENTS[syntax],
    ).id


def with_args(args: str) -> str:
    return SAMPLE_LOCAL.replace('"/opt/notes/index.js", "--title", "My notes"', args)


def with_field(field: str) -> str:
    return SAMPLE_JSON.replace('"type": "http"', field)
