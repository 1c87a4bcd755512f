"""Parses the catalogue's files. The page's build replaces this module by their contents, already parsed."""

from __future__ import annotations

from functools import cache
from typing import Any


@cache
def read(stem: str) -> dict[str, Any]:
    import tomli

    # The loader also reads from a zip, and `importlib.resources` is slow to import.
    loader: Any = __spec__.loader
    return tomli.loads(loader.get_data(f"{__file__.rpartition('files.')[0]}{stem}.toml").decode())
