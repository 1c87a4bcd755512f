import re
from pathlib import Path

from ruamel.yaml import YAML

from mcpconf.clients import named_clients
from mcpconf.clients.file_names import hook_pattern

HOOK, DOCS_HOOK = YAML(typ="safe").load(Path(__file__).parents[2] / ".pre-commit-hooks.yaml")


def test_the_hook_s_pattern_is_made_from_the_clients():
    assert HOOK["files"] == hook_pattern()


def test_the_hook_covers_every_client_s_project_files_and_no_others():
    places = [place for client in named_clients() for file in client.files for place in file.locations]
    in_project = {place.paths["linux"].replace("*", "notes") for place in places if place.scope == "project"}
    assert ".vscode/mcp.json" in in_project
    assert [path for path in in_project if not re.search(HOOK["files"], f"app/{path}")] == []
    others = ("package.json", "settings.json", "config.toml", "manifest.json")
    assert not any(re.search(HOOK["files"], path) for path in others)


def test_the_hook_for_docs_takes_markdown_only():
    assert [bool(re.search(DOCS_HOOK["files"], name)) for name in ("README.md", "a/b.mdx", "a.json")] == [
        True,
        True,
        False,
    ]
