"""The keys that MCP configs use by convention, for reading a text whose client is not known or not to be trusted."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

USUAL_ROOT_KEY = "mcpServers"
TOML_ROOT_KEY = "mcp_servers"
ROOT_KEYS = (USUAL_ROOT_KEY, "servers", "mcp", "context_servers", TOML_ROOT_KEY, "extensions")
COMMAND_KEYS = ("command", "cmd")
ARGS_KEYS = ("args",)
URL_KEYS = ("url", "serverUrl", "httpUrl", "uri")
# What READMEs, and apps that mcpconf does not cover, write in their place.
COMMAND_MISNOMERS = ("executable",)
ADDRESS_MISNOMERS = ("baseUrl", "endpoint")
# Tables of variables and of headers.
SETTINGS_KEYS = ("env", "envs", "environment", "headers", "http_headers")


def squashed(word: str) -> str:
    """A word without its case, spaces and separators."""
    return re.sub(r"[\W_]+", "", word).lower()


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    return _nearest(squashed(word[:100]), tuple(candidates))


@lru_cache(maxsize=256)
def _nearest(word: str, candidates: tuple[str, ...]) -> str | None:
    from difflib import get_close_matches

    by_squashed = {squashed(candidate): candidate for candidate in candidates}
    matches = get_close_matches(word, by_squashed, n=1, cutoff=0.74)
    if matches:
        return by_squashed[matches[0]]
    # Two swapped letters score too low in a short word.
    return next((name for plain, name in by_squashed.items() if sorted(plain) == sorted(word)), None)
