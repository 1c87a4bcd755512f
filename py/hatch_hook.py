"""Compile the message catalogues whenever a wheel is built. The tests do so too, before they start."""

from __future__ import annotations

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


def refresh_catalogues(root: Path) -> None:
    for source in (root / "py/mcpconf/locale").rglob("*.po"):
        compiled, target = compile_catalogue(source), source.with_suffix(".mo")
        # A current file is left alone, as another process may be reading it.
        if not target.exists() or target.read_bytes() != compiled:
            target.write_bytes(compiled)


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        refresh_catalogues(Path(self.root))
