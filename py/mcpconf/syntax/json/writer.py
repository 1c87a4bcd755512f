"""Plain data as JSON text."""

from __future__ import annotations

import json
from typing import Any

from mcpconf.syntax.capacity import SURROGATE


def json_text(data: Any, indent: str | None = None) -> str:
    """Raises ValueError for NaN and infinity. A date becomes text."""
    text = json.dumps(data, indent=indent, ensure_ascii=False, allow_nan=False, default=str)
    return SURROGATE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
