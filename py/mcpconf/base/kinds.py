"""The kinds of fact in a config's meaning, and so of difference between two configs."""

from typing import Literal

Kind = Literal[
    # Of a whole server.
    "added",
    "removed",
    "renamed",
    "enabled",
    "place",
    # What it runs or reaches.
    "origin",
    "version",
    "arguments",
    "address",
    "transport",
    # What it is given.
    "folder",
    "host",
    "credential",
    "variable",
    "header",
    # What holds it back.
    "read-only",
    "tool-limit",
    "approval",
    # The rest of the entry. A timeout and a description are "detail".
    "detail",
    "field",
    # Of the file.
    "prompt",
    "setting",
]
