"""Examples for the rules that need several files."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from mcpconf.base.keys import USUAL_ROOT_KEY


def file_listing(files: Mapping[str, str]) -> str:
    return "\n".join(f"==> {path} <==\n{text}\n" for path, text in files.items())


def servers_file(root: str = USUAL_ROOT_KEY, /, **servers: Mapping[str, Any]) -> str:
    entries = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in servers.items())
    return f'{{"{root}": {{\n{entries}\n}}}}'


NOTES = servers_file(notes={"command": "notes-server"})
