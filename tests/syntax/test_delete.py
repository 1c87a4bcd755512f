"""`delete`, which takes an entry with its own comments, and undoes `add` and `append`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.syntax import editor, read
from support.editing import LAYOUTS, assert_gives, at, edited, places, remarks, values, words

# The entry is `b`, or the item that is named so. What stands between « and » goes.
MARKED = [
    ("json", '{"s": {"a": 1, «"b": {"k": [1]}, »"c": 2}}'),
    ("json", '{"s": {«\n  // About b\n  "b": 1 // b\n»}}'),
    ("json", '{"s": { // all\n  "a": 1«,» // a\n«\n  /* About\n   b */\n  "b": { // in\n  } // b\n»}}'),
    ("json", '{"s": {\n  // "old": {\n  // },\n«  // About b\n  "b": 1, // b\n»  // About c\n  "c": 2,\n}}'),
    ("json", '{"s": {\n  // --- Data ---\n«  "b": 1,\n»  "c": 2\n  // end\n}}'),
    ("json", '{"s": [\n«  // About b\n  {"name": "b"},\n»  {"name": "c"}\n]}'),
    ("toml", "«# About b\n[s.b] # b\n# in\nk = 1\n# k = 2\n\n»# About c\n[s.c]\n"),
    ("toml", "# My config\n«[s.b]\n»[s.c]\n"),
    ("toml", "#:schema x.json\n«[s.b]\n»[s.c]\n"),
    ("toml", "k = 1\n\n# MCP servers\n«[s.b]\n»\n[s.c]\n"),
    ("toml", "[s.a]\n«\n[s.b]\n# k = 1\n[s.b.env]\n»\n[t]\n«\n# More\n[s.b.h]\nA = 1\n»\n# The end\n"),
    ("toml", "[s.a]\n«[s.b]\n»# [s.old]\n# k = 1\n"),
    ("toml", '[[s]]\nname = "a"\n[s.env]\n«\n# About b\n[[s]]\nname = "b"\n»\n[t]\n«[s.env]\nA = 1\n»[[s]]\n'),
    ("toml", "[s]\n«# About b\nb.k = 1 # b\n»a.k = 1\n«b.env.A = 1\n»"),
    ("toml", "s.a.k = 1«\ns.b = { k = 1 } # b»"),
    ("toml", "s = { «b.k = 1, »a = 1«, b.l = 2» } # all\n"),
    ("toml", 's = [\n  { name = "a" },\n«  # About b\n  { name = "b" }, # b\n»]\n'),
    (
        "yaml",
        "s: # all\n  a:\n    k: 1\n    # k: 2\n«  # About b\n  b: # b\n    k: 1\n    # k: 2\n»  # About c\n  c: 1\n",
    ),
    ("yaml", "s:\n  # old:\n  #   k: 1\n«  b: 1\n»  c: 1\n"),
    ("yaml", "s:\n- name: a\n«\n# About b\n- # b\n  name: b\n»\nt: 1\n"),
    ("yaml", "t: &t {k: 1}\ns:\n  a: *t\n«  b:\n    <<: *t\n»"),
    ("yaml", "s:\n  a: |\n    text\n«  b: 1»"),
    ("yaml", "s: {a: 1«, b: {k: 1}»} # all\n"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("syntax", "marked"), MARKED, ids=lambda value: value[:40])
def test_an_entry_goes_with_its_own_comments_and_nothing_else(syntax, marked, newline):
    marked = marked.replace("\n", newline)
    document = read(re.sub("[«»]", "", marked), syntax)
    parent = document.root.members["s"]
    entry = parent.members.get("b") or next(item for item in parent.items if item.data().get("name") == "b")
    assert edited(document, editor(document).delete(parent, entry)) == re.sub("(?s)«.*?»", "", marked)


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("json", '{"s": {"b": 1, "b": 2}}'),
        ("yaml", "s:\n  b: &b {k: 1}\n  c: *b\n"),
        ("yaml", "s: &s\n  b: 1\nt: *s\n"),
        ("yaml", "t: &t {b: 1}\ns:\n  <<: *t\n"),
    ],
)
def test_an_entry_that_something_else_depends_on_is_refused(syntax, text):
    document = read(text, syntax)
    assert editor(document).delete(document.root.members["s"], document.root.at(["s", "b"])) is None


def test_the_key_of_a_shared_yaml_value_can_be_renamed():
    document = read("a: &a {k: 1}\nb: *a\nc:\n  <<: *a\n", "yaml")
    edit, root, value = editor(document), document.root, {"k": 1}
    assert_gives(document, edit.rename(root.at("a"), "x"), {"x": value, "b": value, "c": value})
    assert_gives(document, edit.rename(root.at("b"), "x"), {"a": value, "x": value, "c": value})
    assert [edit.rename(root.at([name, "k"]), "x") for name in "abc"] == [None] * 3


def pruned(data):
    """Without what is empty, since an emptied table may be gone."""
    if isinstance(data, dict):
        return {key: pruned(value) for key, value in data.items() if pruned(value) is not None} or None
    return [pruned(item) for item in data] or None if isinstance(data, list) else data


SOUND = LAYOUTS + [(syntax, re.sub("[«»]", "", marked)) for syntax, marked in MARKED if "*t" not in marked]
SOUND += [("toml", "k = 1\n\n\n"), ("toml", "[s.a]\n# k = 1"), ("yaml", "s:\n  a: |+\n    b\n\n  c: 1\n\nd: 1\n")]


@given(st.sampled_from(SOUND), st.data())
def test_only_that_entry_goes(layout, data):
    document = read(layout[1], layout[0])
    nodes, expected = dict(places(document.root)), document.root.data()
    path = data.draw(st.sampled_from([*nodes][1:]))
    del at(expected, path[:-1])[path[-1]]
    after = read(edited(document, editor(document).delete(nodes[path[:-1]], nodes[path])), layout[0])
    assert not after.is_broken
    assert pruned(after.root and after.root.data()) == pruned(expected)
    assert set(remarks(after)) <= set(remarks(document))


@given(st.sampled_from(SOUND), st.data(), st.dictionaries(words, values))
def test_add_then_delete_gives_back_the_bytes(layout, data, entry):
    syntax, text = layout
    document = read(text, syntax)
    hosts = [
        (path, node)
        for path, node in places(document.root)
        if all(isinstance(step, str) for step in path) and (node.members or node.items or is_bare(text, node))
    ]
    path, host = data.draw(st.sampled_from(hosts))
    edit = editor(document)
    edits = edit.append(path, entry) if host.kind == "array" else edit.add((*path, "added"), entry)
    if edits:
        added = read(edited(document, edits), syntax)
        parent = added.root.at(path)
        new = parent.items[-1] if parent.items else parent.members["added"]
        assert edited(added, editor(added).delete(parent, new)) == text


def is_bare(text, node):
    """Empty, with no spaces between its brackets, which nothing could remember."""
    return text[node.start : node.end] in ("{}", "[]")


@pytest.mark.parametrize("text", ["s:\n", "s: # all\n  # None yet\nt: 1\n", "s:\n# About t\nt: 1"])
def test_an_emptied_yaml_table_is_not_left_null(text):
    document = read(text, "yaml")
    added = read(edited(document, editor(document).add(("s", "b"), {"k": 1})), "yaml")
    assert edited(added, editor(added).delete(added.root.members["s"], added.root.at(["s", "b"]))) == text.replace(
        "s:", "s: {}"
    )
