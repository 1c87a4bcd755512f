"""The names that a diagnosis may quote from a log. Nothing else of a log is ever repeated."""

from __future__ import annotations

import re

from mcpconf.base.hints import is_secret_name
from mcpconf.masking.pieces import Kept
from mcpconf.secrets.literals import looks_random
from mcpconf.secrets.tokens import token_hits
from mcpconf.shell.launchers import RUNTIMES
from mcpconf.shell.model import program_name

# What each takes in a pattern. `harmless` is stricter.
SLOTS = {
    "program": r"[^\s']{1,260}",
    "package": r"@?[\w.-]{1,100}+(?:/[\w.-]{1,100}+)?",
    "host": r"[\w.-]{1,200}+",
    "port": r"\d{2,5}+",
    "count": r"\d{1,5}+",
    "variable": r"\b[a-z][a-z0-9]{0,30}+_[a-z0-9_]{1,60}+",
}
_SHAPES = {
    "server": r"(?:[\w.-]{1,40}:){0,2}[\w@][\w.@/+-]{0,63}(?: [\w.()&+-]{1,30}){0,7}",
    "program": r"[A-Za-z][A-Za-z_-]{0,40}(?:\d(?:\.\d{1,2})?|64|32)?(?:\.[A-Za-z]{2,3})?",
    "package": r"(?:@[a-z0-9][a-z0-9._-]{0,40}/)?[a-z_][a-z0-9._-]{0,60}",
    "host": r"localhost|(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,12}",
    "port": r"\d{2,5}",
    "variable": r"[A-Z][A-Z0-9]{0,19}(?:_[A-Z0-9]{1,20}){1,8}",
}
_TOOLS = ("bash", "cmd", "curl", "dirname", "git", "php", "pip", "powershell", "realpath", "sh", "ssh", "tsx", "wsl")


def harmless(kind: str, text: str) -> str | None:
    """Return the name, if it has its kind's shape and nothing in it looks generated or follows a word like "token"."""
    name = re.split(r"[/\\]", text)[-1] if kind == "program" else text.rstrip(".")
    if not re.fullmatch(_SHAPES[kind], name) or looks_random(name) or any(token_hits(name)):
        return None
    if any(map(is_secret_name, name.split()[:-1])):
        return None
    kept = Kept(name)
    kept.name(0, len(name))
    return None if kept.hidden() else name


def is_usual_program(name: str) -> bool:
    """Tell whether a word is a launcher, a common tool, or by its wording a server."""
    return program_name(name) in (*RUNTIMES, *_TOOLS) or bool(re.search(r"mcp|[_-]server", name))
