"""All that a file of causes needs, under one import."""

from mcpconf.base.messages import _
from mcpconf.diagnosis import answers, connection_events, cures
from mcpconf.diagnosis.cause import Advice, Cause, Cure, guess, hint, likely, proof, rules, sign

__all__ = [
    "Advice",
    "Cause",
    "Cure",
    "_",
    "answers",
    "connection_events",
    "cures",
    "guess",
    "hint",
    "likely",
    "proof",
    "rules",
    "sign",
]
