import copy
import datetime
import json
import math

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from mcpconf.syntax import can_hold, comments, dump, editor, read
from support.editing import assert_gives, at, edited, layouts, places, values, words


def choose(layout, data, wanted):
    document = read(layout[1], layout[0])
    path, node = data.draw(st.sampled_from([place for place in places(document.root) if wanted(*place)]))
    return document, document.root.data(), path, node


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
