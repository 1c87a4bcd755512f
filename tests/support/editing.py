"""Documents in many layouts, and what must hold after any edit to one."""

import json
from itertools import pairwise

from hypothesis import strategies as st

from mcpconf.base.positions import LINE_END
from mcpconf.syntax import comments, read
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
