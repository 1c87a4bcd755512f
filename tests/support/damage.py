"""Seeded, realistic damage to a valid JSON config. No slip made here destroys information."""

import json
import random
import re
from typing import NamedTuple

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}\[\]:,]|[^\s{}\[\]:,"]+')


class Damaged(NamedTuple):
    text: str
    slips: list[str]


def _is_key(tokens, index):
    return tokens[index + 1 : index + 2] == [":"]


def _is_simple(tokens, index):
    return re.fullmatch(r'"[^"\'\\]+"', tokens[index])


def _is(*signs):
    return lambda tokens, index: tokens[index] in signs


def _is_last_value(tokens, index):
    return tokens[index + 1 : index + 2] in (["}"], ["]"]) and tokens[index] not in "{["


def _is_path(tokens, index):
    """One that is no longer JSON once its backslashes are single."""
    return re.match(r'"[A-Z]:\\\\', tokens[index]) and re.search(r'\\\\[^\\/"bfnrtu]', tokens[index])


# Name: (which tokens it can befall, what the token becomes).
TOKEN_SLIPS = {
    "trailing comma": (_is_last_value, lambda token: token + ","),
    "missing comma": (_is(","), lambda token: ""),
    "doubled comma": (_is(","), lambda token: ",,"),
    "semicolon": (_is(","), lambda token: ";"),
    "block comment": (_is("{", ","), lambda token: token + " /* the key */"),
    "line comment": (_is("{", ","), lambda token: token + " // it's mine\n"),
    "hash comment": (_is("{", ","), lambda token: token + " # note\n"),
    "single quotes": (_is_simple, lambda token: f"'{token[1:-1]}'"),
    "curly quotes": (_is_simple, lambda token: f"“{token[1:-1]}”"),
    "missing closing quote": (_is_simple, lambda token: token[:-1]),
    "missing opening quote": (_is_simple, lambda token: token[1:]),
    "unquoted key": (lambda *at: _is_key(*at) and re.fullmatch(r'"\w+"', at[0][at[1]]), lambda token: token[1:-1]),
    "single backslashes": (_is_path, lambda token: token.replace("\\\\", "\\")),
    "missing colon": (_is(":"), lambda token: ""),
    "equals sign": (_is(":"), lambda token: " ="),
    "missing closer": (_is("}", "]"), lambda token: ""),
    "missing opener": (_is("{", "["), lambda token: ""),
    "extra closer": (_is("}", "]"), lambda token: token * 2),
    "wrong closer": (_is("}", "]"), {"}": "]", "]": "}"}.get),
    "python literal": (_is("true", "false", "null"), {"true": "True", "false": "False", "null": "None"}.get),
    "non-breaking space": (_is(":", ","), lambda token: token + "\xa0"),
    "zero-width space": (_is("{", ","), lambda token: token + "\u200b"),
    "ellipsis": (_is(","), lambda token: ", ...,"),
}
FILE_SLIPS = {
    "byte order mark": lambda text: "\ufeff" + text,
    "markdown fence": lambda text: f"```json\n{text}\n```\n",
}


def damage(text, seed, count=None):
    """`text` with `count` slips, or one to three. The result is never valid JSON."""
    generator = random.Random(seed)
    while True:
        damaged = _damage(text, generator, count or generator.randint(1, 3))
        try:
            json.loads(damaged.text)
        except ValueError:
            return damaged


def _damage(text, generator, count):
    tokens, gaps = TOKEN.findall(text), TOKEN.split(text)
    changed, names = {}, []
    while len(names) < count:
        name = generator.choice([*TOKEN_SLIPS, *FILE_SLIPS])
        if name in TOKEN_SLIPS:
            fits, change = TOKEN_SLIPS[name]
            places = [index for index in range(len(tokens)) if index not in changed and fits(tokens, index)]
            if places:
                index = generator.choice(places)
                changed[index] = change(tokens[index])
                names.append(name)
        elif name not in names:
            names.append(name)
    text = gaps[0]
    for index, token in enumerate(tokens):
        new, gap = changed.get(index, token), gaps[index + 1]
        text += (new.removesuffix("\n") if "\n" in gap else new) + gap
    for name in reversed(FILE_SLIPS):
        text = FILE_SLIPS[name](text) if name in names else text
    return Damaged(text, names)
