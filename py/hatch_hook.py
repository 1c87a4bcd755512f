"""Compile the translations and the catalogue of servers whenever a wheel is built. The tests do so too, first."""

from __future__ import annotations

import json
import tomllib
from binascii import crc32
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogue(source: Path) -> bytes:
    with source.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    # Babel would stamp the present time, and no two builds would be alike.
    catalogue.creation_date = datetime.fromtimestamp(0, UTC)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def json_copy(source: Path) -> bytes:
    """Write a file of the catalogue of servers as catalogue/toml_files.py reads it."""
    data = source.read_bytes()
    return json.dumps({"crc32": crc32(data), "contents": tomllib.loads(data.decode())}).encode()


def refresh_catalogues(root: Path) -> None:
    package = root / "py/mcpconf"
    made = {source.with_suffix(".mo"): compile_catalogue(source) for source in package.glob("locale/**/*.po")}
    made |= {source.with_suffix(".json"): json_copy(source) for source in package.glob("catalogue/*.toml")}
    for target, compiled in made.items():
        # A current file is left alone, as another process may be reading it.
        if not target.exists() or target.read_bytes() != compiled:
            target.write_bytes(compiled)


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        refresh_catalogues(Path(self.root))
        build_data["artifacts"].append("py/mcpconf/catalogue/*.json")
