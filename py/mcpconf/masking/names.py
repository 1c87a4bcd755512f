"""Tells a variable's name from a password, a slip of the hand from another word, and finds the users' names."""

from __future__ import annotations

from collections.abc import Set

from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.base.references import EDITOR_NAMES, variable_name
from mcpconf.masking import keywords

_WORDS_IN_CAPITALS = regex(r"_*+[A-Z][A-Z\d]*+(?:_++[A-Z\d]++)*?_++[A-Z]++\d?(?:_++[A-Z\d]++)*+")
_DIGIT_ENDING = regex(r"\d\d|\d\W*$")
_HOME = regex(r"[/\\](?:[Uu]sers|home)[/\\]++([^\W\d_][\w.-]{2,40}+)")
_WORD = regex(r"[^\W_]++")


def ends_as_a_name(name: str) -> bool:
    """Whether its last word is one that variables end with."""
    return name in EDITOR_NAMES or name.lower().replace("-", "_").rpartition("_")[2] in keywords.NAME_ENDINGS


def is_variable_name(name: str, *, is_secret: bool) -> bool:
    """Whether what stands in a reference's braces is a name. Where a credential belongs, it must plainly be one."""
    if name in ("", MASK) or _WORDS_IN_CAPITALS.fullmatch(name) or ends_as_a_name(name):
        return True
    if _DIGIT_ENDING.search(name):
        return ends_as_a_name(variable_name(name).rstrip("0123456789").removesuffix("_")) and "_" in name
    return not is_secret or ends_as_a_name(variable_name(name)) or name.endswith(("KEY", "TOKEN"))


def is_near(word: str, meant: str) -> bool:
    """Whether one letter more, less or other, or two swapped, makes a word the one that was meant."""
    if abs(len(word) - len(meant)) > 1 or not word.replace("-", "").isalpha():
        return False
    same = next((index for index, pair in enumerate(zip(word, meant, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return True
    rest, wanted = word[same:], meant[same:]
    return wanted in (rest[1:], wanted[0] + rest, wanted[0] + rest[1:], rest[1::-1] + rest[2:])


def user_names(text: str) -> frozenset[str]:
    """The names of the home folders that a text mentions, and the words in them, in lower case."""
    words = {word for name in set(_HOME.findall(text)) for word in _WORD.findall(name.lower()) if len(word) > 2}
    return frozenset(words - keywords.SHARED_HOMES - keywords.USUAL_ACCOUNTS - keywords.FILLERS - {MASK.lower()})


def names_user(step: str, users: Set[str]) -> bool:
    """Whether a step of a path has a user's name among its words."""
    return bool(users) and not users.isdisjoint(_WORD.findall(step.lower()))
