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

# What a server runs and is given, as against whether it is on and what holds it back.
CONTENTS: frozenset[Kind] = frozenset(
    (
        "origin",
        "version",
        "arguments",
        "address",
        "transport",
        "folder",
        "host",
        "credential",
        "variable",
        "header",
        "detail",
        "field",
    )
)
RESTRAINTS: frozenset[Kind] = frozenset(("enabled", "read-only", "tool-limit", "approval"))
# What can differ once damage from pasting is undone, which YAML may have read as something else without complaint.
MISREAD: frozenset[Kind] = CONTENTS | frozenset[Kind](("added", "removed", "renamed", "place", "setting"))
