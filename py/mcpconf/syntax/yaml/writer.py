"""Plain data as YAML text that versions 1.1 and 1.2 read alike."""

from __future__ import annotations

import io
import re
import sys
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import SafeRepresenter

from mcpconf.base.patterns import regex

# Text that starts like no number, date or indicator, and has nothing that would end it early.
_PLAIN = regex(r"(?:[A-Za-z_/]|\.{1,2}/|--?[A-Za-z])(?:[\w./@=+-]|:(?=[\w/])| (?=\w))*", re.ASCII)
_OTHER_TYPE = regex(r"y|n|yes|no|on|off|true|false|null|[-_\d]+|e[-+]?\d+", re.IGNORECASE)


class _Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        plain = _PLAIN.fullmatch(text) and not _OTHER_TYPE.fullmatch(text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if plain else '"')


_Representer.add_representer(str, _Representer.represent_text)


def dump_yaml(data: Any, flow: bool = False, indent: int = 2) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.default_flow_style = flow
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = sys.maxsize
    yaml.indent(mapping=indent, sequence=indent + 2, offset=indent)
    stream = io.StringIO()
    yaml.dump(data, stream)
    return stream.getvalue()


def inline_text(value: Any) -> str:
    """Write a value on one line, valid both between brackets and in a block."""
    return dump_yaml([value], flow=True).strip()[1:-1]
