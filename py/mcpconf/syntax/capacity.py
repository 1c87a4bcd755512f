"""Which values each syntax has a way to write."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from mcpconf.base.patterns import regex
from mcpconf.syntax.tree import Syntax

SURROGATE = regex("[\ud800-\udfff]")
# Python refuses to write an integer much longer than this.
_MAX_BITS = 14_000


def can_hold(data: Any, syntax: Syntax) -> bool:
    """Whether the data can be written so that it is read back the same."""
    if isinstance(data, str):
        return syntax == "json" or not SURROGATE.search(data)
    if isinstance(data, Mapping):
        return all(can_hold(name, syntax) and can_hold(value, syntax) for name, value in data.items())
    if isinstance(data, list | tuple):
        return all(can_hold(item, syntax) for item in data)
    if isinstance(data, float):
        return syntax != "json" or math.isfinite(data)
    if isinstance(data, int):
        return data.bit_length() <= _MAX_BITS
    if data is None:
        return syntax != "toml"
    from datetime import date, time

    return syntax == "toml" or not isinstance(data, date | time)
