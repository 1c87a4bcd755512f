"""Tells a snippet that the docs show as an example of what not to do."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.inputs.markdown.outline import Piece

_CROSS = r"[❌✗✘✖🚫⛔👎]|:(?:x|no_entry(?:_sign)?):"
_BAD = (
    r"wrong|incorrect(?:e|ly)?|bad|invalide?|broken|faulty|mistakes?|anti-?patterns?|mauvaise?|faux"
    r"|(?:do(?: not|n['’]t)|never)(?: (?:do|use|write) (?:this|that|it))?|avoid(?: this)?|not (?:like )?this"
    r"|what not to do|(?:this )?(?:will not|won['’]t|does not|doesn['’]t) work|before|old|à éviter"
)
_THING = r"(?: (?:example|exemple|way|config(?:uration)?|format|syntax|usage|json))?"
# A label stands alone, or is followed by a reason: "Wrong (a comma too many):".
_LABEL = regex(rf"^\W*+(?:(?:a |an |the )?(?:common )?(?:{_BAD}){_THING}\s*+(?:$|[:(!.,—–-]))|{_CROSS}", re.IGNORECASE)
_VERDICT = regex(
    r"\b(?:is (?:wrong|incorrect|invalid|broken)|(?:will not|won['’]t|does not|doesn['’]t) (?:work|load|parse)"
    r"|will fail|(?:do not|don['’]t|never) (?:do|write|use) (?:this|it like this|the following))\b[^.]*+$",
    re.IGNORECASE,
)
# Such a sentence brings in the cure, whatever else it says.
_CURE = regex(r"[✅✓✔👍]|\b(?:if|when|instead|try|correct|right|good|after|should|fix(?:ed)?)\b", re.IGNORECASE)
_COMMENT = regex(r"(?:^|\s)(?://|#)([^\n]{0,200}+)")


def is_counterexample(piece: Piece) -> bool:
    """Whether its caption, a comment in it, or the words just before it mark it as wrong."""
    if any(map(_LABEL.search, (piece.caption, *_COMMENT.findall(piece.trace.text)))):
        return True
    lead = piece.sentence.rpartition("\n")[2]
    last = re.split(r"(?<=[.!?]) ", lead)[-1]
    if _LABEL.search(last):
        return not re.search("[✅✓✔👍]", last)
    if _CURE.search(lead):
        return False
    # A title marks only the first block under it, as the right form often follows.
    return bool(_VERDICT.search(last) or _LABEL.search(lead) or (piece.is_first and _LABEL.search(piece.title.text)))
