"""Applies the readers' repairs the way `fix` does: those that do not overlap, pass after pass."""

from mcpconf.syntax import read
from mcpconf.syntax.tree import apply_edits


def overlap(edits, others):
    return any(one.start < other.end and other.start < one.end for one in edits for other in others)


def repaired(text, syntax="json", unsafe=True):
    for _ in range(20):
        taken = []
        for slip in read(text, syntax).slips:
            if slip.repair and (unsafe or slip.repair.safe) and not overlap(slip.repair.edits, taken):
                taken += slip.repair.edits
        if not taken:
            return text
        text = apply_edits(text, taken)
    raise AssertionError("the repairs do not settle")
