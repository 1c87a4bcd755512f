"""Sound files, from which each slip's rule makes its examples."""

from __future__ import annotations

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
SAMPLE_TASKS = '"tasks": {"url": "https://example.com/tasks"}'


def examples(good: str, right: str, wrong: str) -> tuple[str, str]:
    """A rule's bad and good example. The bad one is the good one with `wrong` in the place of `right`."""
    return good.replace(right, wrong, 1), good


def with_args(args: str) -> str:
    return SAMPLE_LOCAL.replace('"/opt/notes/index.js", "--title", "My notes"', args)


def with_field(field: str) -> str:
    return SAMPLE_JSON.replace('"type": "http"', field)
