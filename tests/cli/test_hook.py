import re
from pathlib import Path

from ruamel.yaml import YAML

from mcpconf.clients import named_clients

[HOOK] = YAML(typ="safe").load(Path(__file__).parents[2] / ".pre-commit-hooks.yaml")


def test_the_hook_covers_every_client_s_project_files_and_no_others():
    paths = {paths.get("linux", "~") for client in named_clients() for file in client.files for paths in file.locations}
    in_project = {path.replace("*", "notes") for path in paths if not path.startswith("~")}
    assert ".vscode/mcp.json" in in_project
    assert [path for path in in_project if not re.search(HOOK["files"], f"app/{path}")] == []
    assert not any(re.search(HOOK["files"], path) for path in ("package.json", "settings.json", "config.toml"))
