"""What the lines of an error ask for: which variables, and which version of Python."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from itertools import takewhile

from mcpconf.base.patterns import regex
from mcpconf.diagnosis.names import harmless

_VARIABLE = regex(r"\b[A-Z][A-Z0-9]{0,19}+(?:_[A-Z0-9]{1,20}+){1,8}+\b(?!=)")
_LIST_ITEM = regex(r"(?:.{0,80}\] )?[-*•]? ?[A-Z][A-Z0-9]*+_")
_REQUIREMENT = regex(r"(?i)(?:not in|python(?: version)?) ?['`]?(?=[<>=~])([<>=~!\d.,* ]{1,60})")
_BOUND = regex(r"([<>=~]=?) ?3\.(\d{1,2})")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq}
_MINOR_VERSIONS = range(8, 30)
_LONGEST_LINE = 2_000


def variables_asked_for(lines: Sequence[str]) -> list[str]:
    """List the variables that the first line names, or lists below it. Where any one of them will do, list none."""
    first = lines[0][:_LONGEST_LINE]
    if re.search(r"(?i)\b(?:or|either|one of)\b", first):
        return []
    text = " ".join([first, *(line[:_LONGEST_LINE] for line in takewhile(_LIST_ITEM.match, lines[1:]))])
    return [name for name in dict.fromkeys(_VARIABLE.findall(text)) if harmless("variable", name)]


def python_asked_for(lines: Sequence[str], usual: int) -> str:
    """Return the version of Python nearest to 3.`usual` that the first requirement in these lines allows."""
    requirement = _REQUIREMENT.search(" ".join(line[:_LONGEST_LINE] for line in lines))
    bounds = _BOUND.findall(requirement[1]) if requirement else []
    allowed = (
        minor
        for minor in _MINOR_VERSIONS
        if all(_COMPARISONS.get(sign, operator.ge)(minor, int(bound)) for sign, bound in bounds)
    )
    return f"3.{min(allowed, key=lambda minor: abs(minor - usual), default=usual)}"
