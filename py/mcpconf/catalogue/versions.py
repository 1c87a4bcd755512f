"""Ranges of versions, such as `>=1.0.0 <2.0.0-beta.17 | =0.0.1`. A date is a version with a large first number."""

from __future__ import annotations

import operator

from mcpconf.base.patterns import regex

LATEST = "latest"
_VERSION = regex(r"=?v?(\d{1,9}+(?:\.\d{1,9}+){1,3})(?:[-.]?(a|b|rc|alpha|beta|dev)\.?(\d{0,9})(?![a-z]))?")
_BOUND = regex(r"([<>]?=?)(\S+)")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_STAGES = {"dev": 0, "a": 1, "alpha": 1, "b": 2, "beta": 2, "rc": 3, None: 4}


def _key(version: str) -> tuple[int, ...] | None:
    if version == LATEST:
        return (10**10,)
    if match := _VERSION.match(version):
        numbers = [*map(int, match[1].split(".")), 0, 0, 0][:4]
        return *numbers, _STAGES[match[2]], int(match[3] or 0)
    return None


def is_within(version: str | None, versions: str) -> bool:
    """Tell whether a version is in a range. An empty range holds all, and is the only one to hold None."""
    key = _key(version or "")
    return not versions or any(
        key and all(_COMPARISONS[sign or "="](key, _key(bound) or ()) for sign, bound in _BOUND.findall(alternative))
        for alternative in versions.split("|")
    )
