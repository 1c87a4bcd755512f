import copy
import datetime
import json
import math
from itertools import pairwise

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from mcpconf.base.positions import LINE_END
from mcpconf.syntax import can_hold, comments, dump, editor, read
from mcpconf.syntax.tree import apply_edits

LAYOUTS = [
    ("json", '{"mcp":{"servers":{"a":{"command":"x","args":["1","2","3"],"env":{}}},"k":[]},"z":null}'),
    ("json", '{ "mcp": { "mcp": { "a": { "args": [ 1, 2 ] } }, "b": {"c": {"d": 1}} } }'),
    (
        "json",
        '\ufeff// top\n{\n\t"mcp": { // one\n\t\t"servers": {\n\t\t\t"a": 1, // two\n\t\t\t/* three */ "args": [\n'
        '\t\t\t\t"-e", "X", // four\n\t\t\t\t"y",\n\t\t\t],\n\t\t}, // five\n'
        '\t},\n\t"e": {\n\t},\n\t"f": [ /* six */ ]\n}',
    ),
    ("json", '{\n  "a": 1\n  , "b": [1\n  , 2]\n  , "c": {"d": 1,\n    "e": 2}\n}\n'),
    (
        "toml",
        '# top\nmodel = "m" # one\n\n[mcp.servers.a] # two\nargs = [\n  "1", # three\n  "2",\n]\n\n'
        '[mcp.servers.a.env]\nA = "1"\n\n[other]\n\n'
        '[mcp.servers.b]\nenv = { A = "1", B.c = 2, B.d = 3 }\nx.y = 1\nx.z = 2',
    ),
    ("toml", "\ufeff[mcp]\n[mcp.mcp.a]\nk = [1, 2]\ne = {}\n[mcp.b]\n  c.d.e = 1\n[[list]]\nn = 1\n[[list]]\nn = 2\n"),
    ("toml", "a.b.c = 1\nk = 2\na.b.d = { e = { f = 1 } }\n[a.b.g]\nh = 1\n[mcp]\nservers = { s = { t = 1 } }\n"),
    (
        "yaml",
        "# top\nmcp: # one\n  # two\n  servers:\n    - name: a # three\n      args:\n      - x\n      - y\n      env:\n"
        "    - name: b\n      text: |\n        line\n\n      args: [1, 2] # four\nz: {a: 1, b: {c: []}}\ne: {}",
    ),
    (
        "yaml",
        "\ufeffmcp:\n    mcp:\n        a:\n            - - 1\n"
        "              - 2\n            -\n    b:\n        c: 'd'\n",
    ),
    ("toml", 'a = { s = """x\n# no\n""", b = [1, # one\n  2] }\nc = [ # two\n]\n'),
    ("yaml", "a: | # one\n  # no\nb:\n  # two\n  c: ['x\n    # no', [1, # three\n    2]]\n  d: &e # four\n    f\n"),
    ("yaml", "---\n{a: [1, 2], b: {c: {d: 1}}}\n"),
]
LAYOUTS += [(syntax, text.replace("\n", "\r\n")) for syntax, text in LAYOUTS if "\n" in text]
LAYOUTS += [(syntax, text.replace("\r\n", "\r")) for syntax, text in LAYOUTS if "\r" in text and syntax != "toml"]

words = st.sampled_from(["a", "b", "mcp", "servers", "new", "x.y", "@s/p", "no", "1", "", "é: #"]) | st.text(max_size=4)
values = st.recursive(
    words | st.integers(-9, 9) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)
layouts = st.sampled_from(LAYOUTS)


def places(node, path=()):
    yield path, node
    for step, child in [*node.members.items(), *enumerate(node.items)]:
        yield from places(child, (*path, step))


def at(data, path):
    for step in path:
        data = data[step]
    return data


def choose(layout, data, wanted):
    document = read(layout[1], layout[0])
    path, node = data.draw(st.sampled_from([place for place in places(document.root) if wanted(*place)]))
    return document, document.root.data(), path, node


def edited(document, edits):
    ordered = sorted(edits, key=lambda edit: edit[:2])
    assert all(one.end <= other.start for one, other in pairwise(ordered))
    return apply_edits(document.text, edits)


def remarks(document):
    return sorted(document.text[start:end] for start, end in comments(document))


def assert_gives(document, edits, expected):
    text = edited(document, edits)
    after = read(text, document.syntax)
    assert {slip.rule for slip in after.slips} <= {slip.rule for slip in document.slips}, text
    assert not after.duplicates
    assert json.dumps(after.root.data() if after.root else {}, sort_keys=True) == json.dumps(expected, sort_keys=True)
    assert set(LINE_END.findall(text)) <= (set(LINE_END.findall(document.text)) or {"\n"})
    assert remarks(after) == remarks(document), text
    return text


def in_table_list(path):
    return path[:1] == ("list",)


@given(layouts, st.data(), values)
def test_replace(layout, data, value):
    document, expected, path, node = choose(layout, data, lambda path, node: not in_table_list(path[:-1]))
    if path:
        at(expected, path[:-1])[path[-1]] = value
    else:
        expected = value = {"new": value}
    assert_gives(document, editor(document).replace(node, value), expected)


@given(layouts, st.data(), words)
def test_rename(layout, data, name):
    document, expected, path, node = choose(layout, data, lambda path, node: node.key)
    parent = at(expected, path[:-1])
    name += "2" * (name in parent)
    parent[name] = parent.pop(path[-1])
    assert_gives(document, editor(document).rename(node, name), expected)


@given(layouts, st.data())
def test_update(layout, data):
    document, expected, path, node = choose(layout, data, lambda path, node: node.kind == "object")
    names = st.sampled_from([*node.members, "absent"])
    put, remove = data.draw(st.dictionaries(names | words, values, max_size=3)), data.draw(st.lists(names, max_size=3))
    for name in remove:
        at(expected, path).pop(name, None)
    at(expected, path).update(put)
    assert_gives(document, editor(document).update(node, put, remove), expected)


@given(layouts, st.data(), st.lists(values, max_size=3))
def test_splice(layout, data, new):
    document = read(layout[1], layout[0])
    arrays = [place for place in places(document.root) if place[1].kind == "array" and not in_table_list(place[0])]
    if arrays:
        (path, node), expected = data.draw(st.sampled_from(arrays)), document.root.data()
        start = data.draw(st.integers(0, len(node.items)))
        stop = data.draw(st.integers(start, len(node.items)))
        at(expected, path)[start:stop] = new
        assert_gives(document, editor(document).splice(node, start, stop, new), expected)


def moved(data, source, target):
    """The plain-data meaning of `move`."""
    holder = {"": copy.deepcopy(data)}
    source, target = ("", *source), ("", *target)
    value = at(holder, source[:-1]).pop(source[-1])
    while (source := source[:-1]) and not at(holder, source):
        del at(holder, source[:-1])[source[-1]]
    parent = holder
    for name in target[:-1]:
        parent = parent.setdefault(name, {})
    parent[target[-1]] = {**parent[target[-1]], **value} if target[-1] in parent else value
    return holder[""]


@given(layouts, st.data())
def test_move_is_faithful_or_refused(layout, data):
    document, before, source, _ = choose(layout, data, lambda path, node: all(isinstance(step, str) for step in path))
    stem = source[: data.draw(st.integers(0, len(source)))]
    target = (*stem, *data.draw(st.lists(st.sampled_from(["mcp", "servers", "a", "b", "x.y", "other"]), max_size=2)))
    edits = editor(document).move(source, target)
    if edits is not None:
        assert_gives(document, edits, moved(before, source, target))


SERVER = {"command": "x", "env": {"A": "1"}}


@pytest.mark.parametrize("syntax", ["json", "toml", "yaml"])
@pytest.mark.parametrize(
    ("data", "source", "target"),
    [
        ({"servers": {"a": SERVER}, "k": 1}, ("servers",), ("mcpServers",)),
        ({"a": SERVER, "b": SERVER}, (), ("mcpServers",)),
        (SERVER, (), ("mcpServers", "name")),
        ({"mcp": {"servers": {"a": SERVER}}}, ("mcp", "servers"), ("servers",)),
        ({"mcp": {"servers": {"a": SERVER}, "k": 1}}, ("mcp", "servers"), ("servers",)),
        ({"mcpServers": {"mcpServers": {"a": SERVER}}}, ("mcpServers", "mcpServers"), ("mcpServers",)),
        ({"s": {"s": {"a": SERVER}, "b": SERVER}}, ("s", "s"), ("s",)),
        ({"mcpServers": {"a": SERVER}}, ("mcpServers",), ("mcp", "servers")),
        ({"mcp": {"k": 1}, "mcpServers": {"a": SERVER}}, ("mcpServers",), ("mcp", "servers")),
        ({"mcp": {"a": SERVER}}, ("mcp",), ("mcp", "servers")),
        ({"s": {"my": {"server": SERVER}, "b": SERVER}}, ("s", "my", "server"), ("s", "my.server")),
        ({"wrapper": {"s": {"a": SERVER}}}, ("wrapper",), ()),
    ],
)
def test_moves_that_fixes_need(syntax, data, source, target):
    document = read(dump(data, syntax), syntax)
    assert_gives(document, editor(document).move(source, target), moved(data, source, target))


@pytest.mark.parametrize(
    ("syntax", "text", "change", "expected"),
    [
        (
            "json",
            '{\r\n\t"a": 1 // why\r\n}',
            lambda edit, root: edit.update(root, {"env": {"A": "1"}, "args": ["x", "y"]}),
            '{\r\n\t"a": 1, // why\r\n\t"env": {\r\n\t\t"A": "1"\r\n\t},\r\n\t"args": ["x", "y"]\r\n}',
        ),
        ("json", '{\n  "a": 1,\n  "b": 2\n}', lambda edit, root: edit.update(root, {}, ["b"]), '{\n  "a": 1\n}'),
        ("json", '{"a": 1, "b": 2, "a": 3}', lambda edit, root: edit.update(root, {}, ["a"]), '{"b": 2}'),
        ("json", '["run", "x"]', lambda edit, root: edit.splice(root, 1, 1, ["-i"]), '["run", "-i", "x"]'),
        ("json", '["a", "b"]', lambda edit, root: edit.splice(root, 0, 1, []), '["b"]'),
        ("json", '[\n  "a",\n]', lambda edit, root: edit.splice(root, 1, 1, ["b"]), '[\n  "a",\n  "b",\n]'),
        (
            "json",
            '{\n  "a": {} // why\n}',
            lambda edit, root: edit.move((), ("s",)),
            '{\n  "s": {\n    "a": {} // why\n  }\n}',
        ),
        (
            "json",
            '{\n  "mcp": { // why\n    "servers": {\n      "a": 1\n    }\n  }\n}',
            lambda edit, root: edit.move(("mcp", "servers"), ("servers",)),
            '{\n  // why\n  "servers": {\n    "a": 1\n  }\n}',
        ),
        (
            "toml",
            "[mcp.servers.a] # why\nk = 1\n[mcp.servers.a.env]\n",
            lambda edit, root: edit.move(("mcp", "servers"), ("mcp_servers",)),
            "[mcp_servers.a] # why\nk = 1\n[mcp_servers.a.env]\n",
        ),
        (
            "toml",
            '# why\ncommand = "x"\n[env]\n',
            lambda edit, root: edit.move((), ("mcp_servers", "a")),
            '# why\n[mcp_servers.a]\ncommand = "x"\n[mcp_servers.a.env]\n',
        ),
        (
            "toml",
            "[a]\nk = 1 # why\n[a.env]\nA = 1\n",
            lambda edit, root: edit.update(root.members["a"], {"h": {"A": "1"}}, ["env"]),
            '[a]\nk = 1 # why\nh = { A = "1" }\n',
        ),
        (
            "yaml",
            "- type: x\n  name: a # why\n",
            lambda edit, root: edit.update(root.items[0], {"args": ["-y", "@s/p"]}, ["type"]),
            '- name: a # why\n  args:\n    - -y\n    - "@s/p"\n',
        ),
        (
            "yaml",
            "a: # why\n  k: 1\n",
            lambda edit, root: edit.move((), ("extensions",)),
            "extensions:\n  a: # why\n    k: 1\n",
        ),
    ],
)
def test_edits_follow_the_style_of_the_file(syntax, text, change, expected):
    document = read(text, syntax)
    assert edited(document, change(editor(document), document.root)) == expected


def test_shared_yaml_values_are_not_changed():
    document = read("a: &base\n  k: 1\nb:\n  <<: *base\n  own: 2\nc: *base\n", "yaml")
    edit, root = editor(document), document.root
    assert [edit.replace(root.at(path), 5) for path in (["a", "k"], ["b", "k"], ["c", "k"], ["a"])] == [None] * 4
    assert edit.update(root, {}, ["a"]) is None
    assert_gives(
        document, edit.replace(root.at(["b", "own"]), 5), {"a": {"k": 1}, "b": {"k": 1, "own": 5}, "c": {"k": 1}}
    )


@pytest.mark.parametrize(
    ("value", "holders"),
    [
        (None, ["json", "yaml"]),
        (math.inf, ["toml", "yaml"]),
        (math.nan, ["toml", "yaml"]),
        ("\ud800", ["json"]),
        ({"\ud800": 1}, ["json"]),
        (datetime.time(7, 32), ["toml"]),
        pytest.param(16**5000, [], id="huge"),
    ],
)
@pytest.mark.parametrize("syntax", ["json", "toml", "yaml"])
def test_what_a_syntax_cannot_hold_is_foreseen_and_refused(syntax, value, holders):
    document, data = read(dump({"a": 1}, syntax), syntax), {"a": [value]}
    edits = editor(document).replace(document.root.members["a"], [value])
    assert can_hold(data, syntax) == (edits is not None) == (syntax in holders)
    assert syntax not in holders or repr(read(dump(data, syntax), syntax).root.data()) == repr(data)


@pytest.mark.parametrize(
    ("syntax", "text", "expected"),
    [
        ("json", '{"a": "// no", /* one */ "b": 1} // two\r\n', ["/* one */", "// two"]),
        ("toml", "# one\n[\"#\"]\na = '''\n# no\n''' # it's two\r\n", ["# one", "# it's two"]),
        ("yaml", "\ufeff# one\na: b#no # two\nc: >- # three\n  # no\nc: ' # no'", ["# one", "# two", "# three"]),
    ],
)
def test_comments_are_told_from_strings(syntax, text, expected):
    assert [text[start:end] for start, end in comments(read(text, syntax))] == expected


@pytest.mark.parametrize(
    ("syntax", "text"), [("json", '{"env": {"K": "v"}, "b": 1, "env": null}'), ("yaml", "env:\n  K: v\nb: 1\nenv:\n")]
)
def test_one_of_two_members_with_the_same_key_is_removed(syntax, text):
    document = read(text, syntax)
    [(earlier, later)], root = document.duplicates, document.root
    assert_gives(document, editor(document).remove(root, later), {"env": {"K": "v"}, "b": 1})
    assert_gives(document, editor(document).remove(root, earlier), {"env": None, "b": 1})
    assert editor(document).remove(root, earlier.members["K"]) is None


@given(
    st.dictionaries(st.text(), values | st.text() | st.sampled_from(["on", "1_0", "0o7", "1:30", "2024-01-01", "~"]))
)
def test_dump_is_read_back_by_other_readers(data):
    assert json.loads(dump(data, "json")) == tomli.loads(dump(data, "toml")) == data
    for version in ("1.1", "1.2"):
        assert YAML(typ="safe", pure=True).load(f"%YAML {version}\n---\n{dump(data, 'yaml')}") == data
    assert read(dump(data, "yaml"), "yaml").root.data() == data


def test_dump_is_tidy():
    assert dump({"é": "\ud800"}, "json") == '{\n  "é": "\\ud800"\n}\n'
    assert dump({"z": [{"b": "a " * 60 + "z", "a": "no"}]}, "yaml") == f'z:\n  - b: {"a " * 60}z\n    a: "no"\n'
