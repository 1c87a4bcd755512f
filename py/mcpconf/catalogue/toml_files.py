"""Parses the catalogue's files. The page's build replaces this module by their contents, already parsed."""

from __future__ import annotations

import json
import os
from binascii import crc32
from contextlib import suppress
from functools import cache
from typing import Any


@cache
def read(stem: str) -> dict[str, Any]:
    """Read a file, from the JSON copy that the build made of it if that is current: JSON loads far sooner."""
    # The loader also reads from a zip, and `importlib.resources` is slow to import.
    loader: Any = __spec__.loader
    path = os.path.join(os.path.dirname(__file__), stem)  # noqa: PTH118, PTH120
    source = loader.get_data(f"{path}.toml")
    with suppress(OSError, ValueError):
        copy = json.loads(loader.get_data(f"{path}.json"))
        if copy["crc32"] == crc32(source):
            return dict(copy["contents"])
    import tomli

    return tomli.loads(source.decode())
