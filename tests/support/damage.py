"""Seeded, realistic damage to a valid config. Only a cut destroys information."""

import html
import itertools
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


def _replacing(pattern, replacement):
    """Changes one match, if there is any."""

    def change(text, generator):
        matches = list(re.finditer(pattern, text, re.MULTILINE))
        match = matches and generator.choice(matches)
        return text[: match.start()] + match.expand(replacement) + text[match.end() :] if match else text

    return change


# For each syntax, functions of a text and a random generator.
SLIPS = {
    "json": {"typing": lambda text, generator: _damage(text, generator, generator.randint(1, 2)).text},
    "toml": {
        "comma ending a line": _replacing(r'^\w+ = "[^"\n]+"$', r"\g<0>,"),
        "missing comma": _replacing(r'",(?=\n +")', '"'),
        "curly quotes": _replacing(r'(?<= )"([^"\n\\]+)"(?=,?$)', r"“\1”"),
        "missing quote": _replacing(r'^(\w+ = "[^"\n]+)"$', r"\1"),
        "no quotes": _replacing(r'^(command = )"(\w+)"$', r"\1\2"),
        "colon": _replacing(r"^(command|url) =", r"\1:"),
        "missing bracket": _replacing(r"^\]\n", ""),
        "single backslashes": _replacing(r"C:\\\\Users\\\\", r"C:\\Users\\"),
        "non-breaking space": _replacing(r"(?<=\w) =", "\xa0="),
        "repeated line": _replacing(r'^(command|url) = ".*\n', r"\g<0>\g<0>"),
    },
    "yaml": {
        "missing space": _replacing(r"^( +(?:cmd|command|type):) ", r"\1"),
        "no quotes": _replacing(r'"(@[^"\n]+)"', r"\1"),
        "curly quote": _replacing(r'"(@[^"\n]+)"', r'"\1”'),
        "single backslashes": _replacing(r"C:\\\\Users\\\\", r"C:\\Users\\"),
        "tabs": lambda text, generator: re.sub(r"(?m)^(?:  )+", lambda indent: "\t" * (len(indent[0]) // 2), text),
    },
}


def _prefixed(text, prefixes, first=0, stop=None):
    lines = text.splitlines(keepends=True)
    lines[first:stop] = map(str.__add__, prefixes, lines[first:stop])
    return "".join(lines)


def _some_lines(text, generator):
    length = len(text.splitlines()) or 1  # Earlier damage may have left nothing.
    first = generator.randrange(length)
    return first, generator.randint(first + 1, length)


def _on_all_lines(*prefixes):
    return lambda text, generator: _prefixed(text, itertools.repeat(generator.choice(prefixes)))


def _on_some_lines(*prefixes):
    return lambda text, generator: _prefixed(
        text, itertools.repeat(generator.choice(prefixes)), *_some_lines(text, generator)
    )


def _hunk(text, generator):
    first, stop = _some_lines(text, generator)
    marked = _prefixed(text, ("+" if first <= index < stop else " " for index in itertools.count()))
    return generator.choice(["", "@@ -1,4 +1,9 @@\n", "--- a/config\n+++ b/config\n@@ -1,4 +1,9 @@\n"]) + marked


def _line_numbers(text, generator):
    form = generator.choice(["{} ", "{:>3} ", "{:<3} ", "{:>6}\t", "{}: ", "{}. ", "{:>2} | ", "{:>5}→", "{}\n"])
    return _prefixed(text, map(form.format, itertools.count(1)))


def _entities(text, generator):
    escaped = html.escape(text)
    return generator.choice([escaped, escaped.replace("&quot;", "&#34;"), escaped.replace("  ", "&nbsp;&nbsp;")])


def _in_prose(text, generator):
    before = generator.choice(
        ["", "Add this to your config:\n\n", "1. Open the file.\n2. Example:\n", "Note: paste it\n"]
    )
    after = generator.choice(["", "\nThen restart the app.\n", "That's all, it's done!"])
    return f"{before}```{generator.choice(['', 'text'])}\n{text.removeprefix(BOM).rstrip()}\n```\n{after}"


BOM = "\ufeff"
PASTES = {
    "plus on all lines": _on_all_lines("+", "+ "),
    "plus on some lines": _on_some_lines("+", "+ "),
    "hunk": _hunk,
    "quote marks": _on_all_lines("> ", ">", "> > "),
    "quote marks on some lines": _on_some_lines("> "),
    "line numbers": _line_numbers,
    "entities": _entities,
    "underscores": lambda text, generator: text.replace("_", "\\_"),
    "fence in the middle": _replacing(r"^(?= *(?:\"?(?:command|cmd|args|env|url)|\[mcp))", "```\n"),
    "two code blocks": _replacing(r"^(?= *(?:\"?(?:command|cmd|args|env|url)|\[mcp))", "```\nAnd then:\n```text\n"),
    "fence and prose": _in_prose,
    "carriage returns": lambda text, generator: text.replace("\n", "\r"),
    "windows line ends": lambda text, generator: text.replace("\n", "\r\n"),
}
# After these, only the user knows what was meant.
DOUBTS = {
    "cut": lambda text, generator: text[: generator.randrange(1, len(text))],
    "minus on some lines": _on_some_lines("-", "- "),
    "broken string": _replacing(r"@example/", "@example/\n"),
    "bare prose": lambda text, generator: generator.choice([f"Add this\n{text}", f"{text}\nThen restart it\n"]),
}
