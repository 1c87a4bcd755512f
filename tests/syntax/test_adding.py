"""`add` and `append`, which only insert."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.syntax import editor, read
from mcpconf.syntax.base_editor import nest
from support.editing import LAYOUTS, assert_gives, at, edited, places, values, words

BLANKS = [(syntax, text) for syntax in ("json", "toml", "yaml") for text in ("", "\ufeff", "\r\n", " ")]
BLANKS += [("json", "// a"), ("json", "/* a */\n"), ("toml", "# a"), ("yaml", "# a\r\n"), ("yaml", "---\n# a")]
BLOCKS = [("yaml", f"a:\n  - b: |{sign}\n      c{end}") for sign in ("", "-", "+") for end in ("\n", "\n\n # d\n")]
BLOCKS += [("yaml", "a:\n  b: >2\n    c"), ("yaml", "a: { }\nb:  # c\n  # d\ne: [\n  ]\nf: {g: , h: 1}")]


def add(document, path, value, is_item):
    edits = (editor(document).append if is_item else editor(document).add)(path, value)
    assert all(edit.start == edit.end for edit in edits)
    return edits


@given(st.sampled_from(LAYOUTS + BLANKS + BLOCKS), st.data(), values | st.dictionaries(words, values), st.booleans())
def test_the_data_is_the_old_plus_the_new(layout, data, value, is_item):
    document = read(layout[1], layout[0])
    expected = document.root.data() if document.root else {}
    hosts = [
        path
        for path, node in (places(document.root) if document.root else ())
        if all(isinstance(step, str) for step in path)
        and (node.kind == "object" or node.start == node.end or (is_item and node.kind == "array"))
        and (path != ("list",) or isinstance(value, dict))
    ]
    path = data.draw(st.sampled_from(hosts or [()]))
    host = at(expected, path)
    if isinstance(host, list):
        host.append(value)
    else:
        first = data.draw(words.filter(lambda name: name not in (host or {})))
        rest = (first, *data.draw(st.lists(words, max_size=2)))
        rest = () if host is None and is_item and data.draw(st.booleans()) else rest
        new = nest(rest, [value] if is_item else value)
        if host is None:
            at(expected, path[:-1])[path[-1]] = new
        else:
            host.update(new)
        path += rest
    assert_gives(document, add(document, path, value, is_item), expected)


NEW = {"args": ["x"], "env": {"K": "v"}}
JSON = '"b": {\n      "args": ["x"],\n      "env": {\n        "K": "v"\n      }\n    }'
TOML = 'args = ["x"]\nenv = { K = "v" }\n'
YAML = "args:\n      - x\n    env:\n      K: v\n"
FLOW = "{args: [x], env: {K: v}}"

# What stands between « and » is inserted.
MEMBERS = [
    ("json", f'«{{\n  "s": {{\n    {JSON}\n  }}\n}}\n»'),
    ("json", f'{{«\n  "s": {{\n    {JSON}\n  }}\n»}}\n'),
    ("json", f'{{\n  "s": {{«\n    {JSON}\n  »}}\n}}'),
    ("json", f'{{\n  "s": {{«\n    {JSON}\n » }}\n}}'),
    ("json", f'{{\n  "s": {{\n    "a": 1«,» // why«\n    {JSON}»\n  }}\n}}'),
    ("json", f'/* {"long " * 999}*/\n{{\n  "s": {{\n    "a": 1,«\n    {JSON},»\n  }},\n}}'),
    ("json", '{"s":{"a":1«,"b":{"args":["x"],"env":{"K":"v"}}»}}'),
    ("json", '{"s": {«"b": {"args": ["x"], "env": {"K": "v"}}»}}'),
    ("toml", f"«[s.b]\n{TOML}»"),
    ("toml", f"k = 1«\n\n[s.b]\n{TOML.rstrip()}»"),
    ("toml", f"[s.a]\nk = 1\n# k = 2\n«\n[s.b]\n{TOML}»\n# About t\n[t]\n"),
    ("toml", f"[s.a]\nk = 1\n«[s.b]\n{TOML}»# About t\n[t]\n"),
    ("toml", '[s.a]\n[t]\n[s.a.env]\n«\n[s.b]\nargs = ["x"]\n\n[s.b.env]\nK = "v"\n»'),
    ("toml", '[s]\na = { k = 1 }\n«b = { args = ["x"], env = { K = "v" } }\n»'),
    ("toml", 's.a.k = 1\n«s.b = { args = ["x"], env = { K = "v" } }\n»[t]\n'),
    ("yaml", f"# why\n«s:\n  b:\n    {YAML}»"),
    ("yaml", f"s: # why\n«  b:\n    {YAML}»t: 1\n"),
    ("yaml", f"s:\n  a:\n    k: 1\n    # k: 2\n«  b:\n    {YAML}»\n# About t\nt: 1\n"),
    ("yaml", "s:\n    a:\n    - 1\n«    b:\n        args:\n        - x\n        env:\n            K: v\n»"),
    ("yaml", f"s: {{«b: {FLOW}»}}\n"),
]
ITEMS = [
    ("json", '{\n  "s": [«\n    ' + JSON.removeprefix('"b": ') + "\n  »]\n}"),
    ("toml", f"k = 1\n«\n[[s]]\n{TOML}»"),
    ("toml", f"[[s]]\nk = 1\n«\n[[s]]\n{TOML}»\n[t]\n"),
    ("toml", 's = [«{ args = ["x"], env = { K = "v" } }»]\n'),
    ("yaml", f"k: 1\n«s:\n  - {YAML}»"),
    ("yaml", f"s:«\n  - {YAML.rstrip()}»"),
    ("yaml", f"s:\n  - k: 1\n«  - {YAML}»t: 1\n"),
    ("yaml", f"s: [«{FLOW}»]\n"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("syntax", "marked"), MEMBERS + ITEMS, ids=lambda value: value[:40])
def test_what_is_added_follows_the_style_of_the_file(syntax, marked, newline):
    is_item, old = (syntax, marked) in ITEMS, re.sub("(?s)«.*?»", "", marked)
    newline = newline if "\n" in old else "\n"
    document = read(old.replace("\n", newline), syntax)
    text = edited(document, add(document, ("s",) if is_item else ("s", "b"), NEW, is_item))
    assert text == re.sub("[«»]", "", marked).replace("\n", newline)


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("json", '{"s": {"b": 1}}'),
        ("json", '{"s": null}'),
        ("json", '{"s": {'),
        ("json", "npx -y notes"),
        ("toml", "s = 1"),
        ("toml", "[s"),
        ("yaml", "s: 1"),
        ("yaml", "t: &t {}\ns: *t"),
        ("yaml", "---\n...\n"),
    ],
)
def test_a_place_that_is_taken_or_unread_is_refused(syntax, text):
    edit = editor(read(text, syntax))
    assert (edit.add(("s", "b"), NEW), edit.append(("s",), NEW)) == (None, None)
