"""Plain data as TOML text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from mcpconf.base.patterns import regex
from mcpconf.syntax.tree import KeyPath

_BARE_KEY = regex(r"[A-Za-z0-9_-]+")


def dump_toml(data: Any) -> str:
    """Write data as a TOML file. Raises TypeError for what TOML cannot hold, such as None."""
    # tomli-w puts a short list of tables on one line, which joins the last table of a file that it is pasted into.
    listed = {key: value for key, value in data.items() if _is_list_of_tables(value)}
    rest = _by_library({key: value for key, value in data.items() if key not in listed})
    tables = (
        "\n".join(table_lines((key,), table, is_item=True, nests=False)) + "\n"
        for key in listed
        for table in listed[key]
    )
    return "\n".join(filter(None, [rest, *tables]))


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, Mapping) for item in value)


def _by_library(data: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(data)


def key_text(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else value_text(name)


def value_text(value: Any) -> str:
    """Write a value on one line. tomli-w only writes containers over several."""
    if isinstance(value, Mapping):
        pairs = ", ".join(pair_lines("", value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return _by_library({"value": value}).removeprefix("value = ").removesuffix("\n")


def path_text(path: KeyPath) -> str:
    return ".".join(map(key_text, path))


def pair_lines(prefix: str, members: Mapping[str, Any]) -> list[str]:
    return [f"{prefix}{key_text(name)} = {value_text(value)}" for name, value in members.items()]


def table_lines(path: KeyPath, table: Mapping[str, Any], *, is_item: bool, nests: bool) -> Iterator[str]:
    """Write a table under its header.

    If it `nests`, the tables inside it have headers too. Otherwise they are inline.
    """
    yield f"[[{path_text(path)}]]" if is_item else f"[{path_text(path)}]"
    inner = {name: value for name, value in table.items() if nests and isinstance(value, Mapping) and value}
    yield from pair_lines("", {name: value for name, value in table.items() if name not in inner})
    for name, value in inner.items():
        yield ""
        yield from table_lines((*path, name), value, is_item=False, nests=False)
