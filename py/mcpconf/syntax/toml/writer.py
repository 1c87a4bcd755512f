"""Plain data as TOML text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from mcpconf.base.patterns import regex
from mcpconf.syntax.tree import KeyPath

_BARE_KEY = regex(r"[A-Za-z0-9_-]+")


def dump_toml(data: Any) -> str:
    """Raises TypeError for what TOML cannot hold, such as None."""
    import tomli_w

    return tomli_w.dumps(data)


def key_text(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else value_text(name)


def value_text(value: Any) -> str:
    """On one line. tomli-w only writes containers over several."""
    if isinstance(value, Mapping):
        pairs = ", ".join(pair_lines("", value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return dump_toml({"value": value}).removeprefix("value = ").removesuffix("\n")


def path_text(path: KeyPath) -> str:
    return ".".join(map(key_text, path))


def pair_lines(prefix: str, members: Mapping[str, Any]) -> list[str]:
    return [f"{prefix}{key_text(name)} = {value_text(value)}" for name, value in members.items()]
