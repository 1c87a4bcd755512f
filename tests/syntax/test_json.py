import json
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.syntax import read
from support.damage import TOKEN, damage
from support.examples import assert_example
from support.repairing import repaired

A, B = '"a": {"command": "x"}', '"b": {"command": "y"}'

# In each text, «» marks the span of the one slip.
EXAMPLES = [
    ("trailing-comma", '{"a": [1«,»]}', '{"a": [1]}'),
    ("trailing-comma", '{\r\n  "é😀": 1«,»\r\n}', '{\r\n  "é😀": 1\r\n}'),
    ("missing-comma", '["a", «"b"» "c"]', '["a", "b", "c"]'),
    ("missing-comma", '{"a": {«}»\n"b": 1}', '{"a": {},\n"b": 1}'),
    ("extra-comma", "[1,«,,»2]", "[1,2]"),
    ("extra-comma", "[«,»]", "[]"),
    ("extra-comma", '{"a": 1}«,»', '{"a": 1}'),
    ("misplaced-comma", '{"a": [\n 1«,\n]»\n"b": 2}', '{"a": [\n 1\n],\n"b": 2}'),
    ("wrong-separator", '{"a": 1«;» "b": 2; "c": 3}', '{"a": 1, "b": 2, "c": 3}'),
    ("wrong-separator", '{"a" «=» 1}', '{"a": 1}'),
    ("wrong-separator", '{"a"«,» "b"}', '{"a": "b"}'),
    ("missing-colon", '{«"a"» "b"}', '{"a": "b"}'),
    ("missing-colon", '{«"a"»false,"b":1}', '{"a":false,"b":1}'),
    ("comment", '{\n  «// it\'s "x"»\n  "a": "//"\n}', '{\n  "a": "//"\n}'),
    ("comment", "[1 «/* a\nb */»]", "[1 ]"),
    ("hash-comment", "[1 «# a»\n]", "[1 // a\n]"),
    ("byte-order-mark", "«\ufeff»{}", "{}"),
    ("invisible-character", '{«\xa0»"a":\u200b"\xa0"}', '{ "a":"\xa0"}'),
    ("single-quotes", "{«'a'»: 'it's \"b\"', 'c': 'd\\'e'}", '{"a": "it\'s \\"b\\"", "c": "d\'e"}'),
    ("single-quotes", r"[«'C:\new\tools'»]", r'["C:\\new\\tools"]'),
    ("curly-quotes", '{«“a”»: "b”, "c": "“d”"}', '{"a": "b", "c": "“d”"}'),
    ("unquoted-key", "{«a»: 1, my-b: 2}", '{"a": 1, "my-b": 2}'),
    ("unquoted-value", '{"a": «https://x.test/a?b=c», "d": 1}', '{"a": "https://x.test/a?b=c", "d": 1}'),
    ("unquoted-value", "[«mcp/x:1», 2]", '["mcp/x:1", 2]'),
    ("unquoted-variable", '{"a": «{env:X}»}', '{"a": "{env:X}"}'),
    ("unquoted-variable", '{"a": «{file:~/k}»}', '{"a": "{file:~/k}"}'),
    ("unquoted-variable", "[«${X}»]", '["${X}"]'),
    ("foreign-literal", "[«True», 1]", "[true, 1]"),
    ("foreign-literal", '{"a": «None»}', '{"a": null}'),
    ("invalid-number", "[«+.5»]", "[0.5]"),
    ("single-backslash", r'[«"C:\Users\new\tools"»]', r'["C:\\Users\\new\\tools"]'),
    ("single-backslash", r'[«"D:\\Work\Garden"»]', r'["D:\\Work\\Garden"]'),
    ("single-backslash", r'[«"\\host\share\new"»]', r'["\\\\host\\share\\new"]'),
    ("single-backslash", r'[«"C:\temp\"», "-y"]', r'["C:\\temp\\", "-y"]'),
    ("single-backslash", '{"a": «"C:\\\\x\\"»\n}', '{"a": "C:\\\\x\\\\"\n}'),
    ("needless-backslash", '[«"it\\\'s"»]', '["it\'s"]'),
    ("missing-quote", '{"a": «"${X}»,\n"b": 1}', '{"a": "${X}",\n"b": 1}'),
    ("missing-quote", '{«"args»: ["x"]}', '{"args": ["x"]}'),
    ("missing-quote", '{"a": «b c"»}', '{"a": "b c"}'),
    ("unescaped-quote", '[«"say "hi" now"», "x"]', r'["say \"hi\" now", "x"]'),
    ("unescaped-quote", '[«"{"k":"v","n":1}"»]', r'["{\"k\":\"v\",\"n\":1}"]'),
    ("unescaped-quote", '[«"npx""»]', '["npx"]'),
    ("line-break-in-string", '[«"-----BEGIN A\r\nb\r\n-----END A"»]', r'["-----BEGIN A\nb\n-----END A"]'),
    ("markdown-escape", r'{«"MY\_TAG"»: 1}', '{"MY_TAG": 1}'),
    ("markdown-escape", r'[«"/my\_notes"»]', '["/my_notes"]'),
    ("single-backslash", r'[«"C:\_notes"»]', r'["C:\\_notes"]'),
    ("markdown-fence", '{"a": 1,\n«```»\nAnd then:\n```json\n"b": 2}', '{"a": 1,\n"b": 2}'),
    ("markdown-fence", "- Open it\r1. Add:\r«```»\r{}\r```\r> Restart", "{}\r"),
    ("line-break-in-string", '[«"key\n  "»]', '["key"]'),
    ("control-character", '[«"a\tb"»]', r'["a\tb"]'),
    ("ellipsis", '{\n  "a": 1,\n  «...»\n}', '{\n  "a": 1\n}'),
    ("ellipsis", '{\n  «...»,\n  "a": 1\n}', '{\n  "a": 1\n}'),
    ("markdown-fence", "Add this:\n«```json»\n{}\n```\nThen restart.", "{}\n"),
    ("markdown-fence", "{}\n«```»", "{}\n"),
    ("missing-bracket", '{"a": {"b": [1«]»', '{"a": {"b": [1]}}'),
    ("missing-bracket", '{\r\n "a": [«]»', '{\r\n "a": []\r\n}'),
    ("missing-bracket", '{\r "a": [«]»', '{\r "a": []\r}'),
    ("missing-bracket", '{"a": [«"x"», "b": 1}', '{"a": ["x"], "b": 1}'),
    ("missing-bracket", '{\n  "a": {\n    "x": «1»\n  "b": 2\n}', '{\n  "a": {\n    "x": 1\n  },\n  "b": 2\n}'),
    ("missing-bracket", f'{{"mcpServers": {{"a": {{"command": «"x"», {B}}}}}', f'{{"mcpServers": {{{A}, {B}}}}}'),
    ("missing-bracket", '{"args": «"x"», "y"]}', '{"args": ["x", "y"]}'),
    ("missing-bracket", '{"env":\n  «"A"»: "b"\n}}', '{"env": {\n  "A": "b"\n}}'),
    ("extra-bracket", f'{{"mcpServers": {{{A}«}}», {B}}}}}', f'{{"mcpServers": {{{A}, {B}}}}}'),
    (
        "extra-bracket",
        '{\n "a": {\n  "x": {}\n  «}»,\n  "y": 2\n }\n}',
        '{\n "a": {\n  "x": {}\n  ,\n  "y": 2\n }\n}',
    ),
    ("extra-bracket", "{}\n«}»\n", "{}\n"),
    ("mismatched-bracket", '{"a": ["x"«}», "b": 1}', '{"a": ["x"], "b": 1}'),
    ("mismatched-bracket", '{"a": [1«}»]', '{"a": [1]}'),
    ("mismatched-bracket", '{"env": «[»"A": "b"]}', '{"env": {"A": "b"}}'),
    ("missing-outer-braces", '«"a"»: {\n  "b": 1\n},\n', '{\n  "a": {\n    "b": 1\n  }\n}\n'),
    ("missing-outer-braces", '  «"a"»: {\n  }\n}', '{\n  "a": {\n  }\n}'),
    (
        "multiple-documents",
        f'{{\n "mcpServers": {{\n  {A}\n }}\n}}\n«{{»\n "mcpServers": {{\n  {B}\n }},\n "k": 1\n}}\n',
        f'{{\n "mcpServers": {{\n  {A},\n  {B}\n }},\n "k": 1\n}}\n',
    ),
    ("multiple-documents", f'{{"mcpServers": {{{A}}}}},«"b"»{B[3:]}', f'{{"mcpServers": {{{A}, {B}}}}}'),
    ("multiple-documents", '{"k": "same"}«{»"k": "same", "b": 1}', '{"k": "same", "b": 1}'),
    ("nested-document", f'{{"mcpServers": {{{A},«{{»"mcpServers": {{{B}}}}}}}}}', f'{{"mcpServers": {{{A}, {B}}}}}'),
    ("nested-document", f'{{"mcpServers": {{«{{»{A}}}}}}}', f'{{"mcpServers": {{{A}}}}}'),
]
GUESSES = [
    ("missing-value", '{«"a":», "b": 1}', '{"a": "", "b": 1}'),
    ("missing-value", '{«"a: b"», "c": 1}', '{"a": "b", "c": 1}'),
    ("unescaped-quote", '[«"https"://a.test"»]', '["https://a.test"]'),
    ("missing-name", '{"mcpServers": {«{»"url": "x"}}}', '{"mcpServers": {"server-1": {"url": "x"}}}'),
    ("invalid-number", "[«NaN», 1]", '["NaN", 1]'),
    ("invalid-number", "[«-Infinity»]", '["-Infinity"]'),
    ("unquoted-value", '{"a": «process.env.KEY»}', '{"a": "process.env.KEY"}'),
    ("needless-backslash", r'[«"/my\ notes"»]', '["/my notes"]'),
    ("markdown-escape", r'[«"C:\\node\_modules"»]', r'["C:\\node_modules"]'),
    ("markdown-escape", r'[«"src\_old"»]', '["src_old"]'),
    ("line-break-in-string", '[«"@a/mcp-\r\n  server"»]', '["@a/mcp-server"]'),
    ("line-break-in-string", '[«"Run it:\n```sh\nmake\n```"»]', r'["Run it:\n```sh\nmake\n```"]'),
    ("unclosed-comment", "[1 «/* a»\n]", "[1\n]"),
    ("stray-text", "«mcp.json»\n{}", "{}"),
    ("stray-text", "{}\n«Then restart the app.»", "{}\n"),
    ("ellipsis", '{"a": «...»}', '{"a": ""}'),
    ("ellipsis", '{"a": 1, «...others»}', '{"a": 1 }'),
    ("missing-bracket", '{"a": {"b": [«1»', '{"a": {"b": [1]}}'),
    ("missing-bracket", '{"a": {"b": «"c"»\n', '{"a": {"b": "c"}}\n'),
    ("multiple-documents", f'{{"mcp": {{{A}}}}}«{{»"mcp": {{{A}}}}}', f'{{"mcp": {{{A}, {A}}}}}'),
    ("multiple-documents", '{"k": 1}«{»"k": 2}', '{"k": 1, "k": 2}'),
    ("multiple-documents", '{"s": [{"name": "a"}]}«{»"s": [{"name": "a"}]}', '{"s": [{"name": "a"}, {"name": "a"}]}'),
    ("multiple-documents", f'{{"mcp": {{{A}}}}}«{{»"url": "y"}}', f'{{"mcp": {{{A}, "server-2": {{"url": "y"}}}}}}'),
]


@pytest.mark.parametrize(("rule", "marked", "mended"), EXAMPLES)
def test_slip_with_a_safe_repair(rule, marked, mended):
    assert_example("json", rule, marked, mended, safe=True)


@pytest.mark.parametrize(("rule", "marked", "mended"), GUESSES)
def test_slip_whose_repair_is_a_guess(rule, marked, mended):
    assert_example("json", rule, marked, mended, safe=False)


@pytest.mark.parametrize(
    "text", ["npx -y notes", "[mcp_servers.a]\ncommand = 'x'\n", "extensions:\n  a:\n    cmd: x\n"]
)
def test_text_of_another_kind_is_one_slip(text):
    document = read(text, "json")
    assert ([slip.rule for slip in document.slips], document.root) == (["not-json"], None)


def test_two_servers_with_no_names_are_not_merged():
    (slip,) = read('{"command": "x"}\n{"command": "y"}', "json").slips
    assert (slip.rule, slip.repair) == ("multiple-documents", None)


@pytest.mark.parametrize("text", ['{"a": ["/Users/bob/', '{"a": tru', '{"a": [{},', '{"a": "b", "c', '"a": "b'])
def test_nothing_is_sure_where_the_text_was_cut_off(text):
    slips = [slip for slip in read(text, "json").slips if slip.rule not in ("missing-outer-braces", "extra-comma")]
    assert slips
    assert not any(slip.repair.safe for slip in slips)


def test_merging_keeps_comments():
    text = '{"mcp": {"a": {}}}\n{ // one\n"mcp": {"b": { /* two */ }}}'
    (merge,) = [slip.repair for slip in read(text, "json").slips if slip.rule == "multiple-documents"]
    assert all(comment in "".join(edit.replacement for edit in merge.edits) for comment in ("// one", "/* two */"))


def test_a_missing_brace_is_placed_despite_careless_indentation():
    text = '{\n"mcpServers": {\n    "a": {\n  "command": "x",\n"env": {\n"K": "v"\n},\n        ' + B + "\n}\n}"
    assert json.loads(repaired(text)) == {
        "mcpServers": {"a": {"command": "x", "env": {"K": "v"}}, "b": {"command": "y"}}
    }


@pytest.mark.parametrize("tail", ["", ","])
def test_duplicates_are_not_slips(tail):
    document = read(f'{{"a": 1, "a": 2{tail}}}', "json")
    assert [(earlier.value, later.value) for earlier, later in document.duplicates] == [(1, 2)]
    assert (document.root.data(), len(document.slips)) == ({"a": 2}, len(tail))


def test_a_bare_variable_is_an_unknown_value():
    node = read('{"a": {env:X}}', "json").root.members["a"]
    assert (node.kind, node.value) == ("unknown", "{env:X}")


awkward_text = st.text() | st.text("\"\\'“”‘’,:{}[]/*#`. a1\n\t;=")
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | awkward_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(awkward_text, inner, max_size=4),
    max_leaves=10,
)
json_texts = st.builds(json.dumps, json_values, indent=st.sampled_from([None, 2, "\t"]), ensure_ascii=st.booleans())
PIECES = [*"{}[],:\"'\\ \n\t;=#“\xa0\x00-", '"a"', '"a":', "//", "/*", "*/", "...", "1", "true", "NaN", "x", "```"]


@st.composite
def nearly_json(draw):
    text = draw(json_texts)
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[start + draw(st.integers(0, 2)) :]
    return text


any_texts = nearly_json() | st.lists(st.sampled_from(PIECES)).map("".join)


def strict(text):
    def refuse(constant):
        raise ValueError(constant)

    return json.loads(text, parse_constant=refuse)


@given(any_texts)
def test_no_slip_exactly_when_strict_json_accepts(text):
    document = read(text, "json")
    try:
        value = strict(text)
    except ValueError:
        assert document.slips or (document.root is None and not text.strip(" \t\r\n"))
    else:
        assert not document.slips
        assert repr(document.root.data()) == repr(value)


@given(json_texts)
def test_spans_hold_their_values(text):
    for node in read(text, "json").root.walk():
        assert json.loads(text[node.start : node.end]) == node.data()
        assert node.key is None or json.loads(text[node.key.start : node.key.end]) == node.key.value


@given(json_texts, st.randoms(use_true_random=True))
def test_comments_and_trailing_commas_change_nothing_else(text, generator):
    extras = ["", "", " // it's \"a\n", "/* a\n```\n> {\n*/", "/*\n- [\n*/"]
    tokens = TOKEN.findall(text)
    commas = [after in "]}" and token not in "[{" for token, after in pairwise([*tokens, "end"])]
    pieces = [token + "," * comma + generator.choice(extras) for token, comma in zip(tokens, commas, strict=True)]
    document = read("".join(pieces), "json")
    assert {slip.rule for slip in document.slips} <= {"comment", "trailing-comma"}
    assert repr(document.root.data()) == repr(json.loads(text))


CONFIG = {
    "mcpServers": {
        "files": {
            "command": "npx",
            "args": ["-y", "@example/files@1.2.0", "C:\\Users\\me\\My notes"],
            "disabled": False,
        },
        "db": {"command": "docker", "args": ["run", "-i", "-e", "DB", "mcp/db:1"], "env": {"DB": "${DB_URL}"}},
        "web": {"type": "http", "url": "https://example.com/mcp?a=b", "headers": {"X-Mode": "a, b"}, "timeout": 30},
    },
    "inputs": [{"id": "key", "description": "The server's key", "password": True}],
}


def outcome(text, unsafe):
    try:
        return "restored" if json.loads(repaired(text, unsafe=unsafe)) == CONFIG else "other data"
    except ValueError:
        return "still broken"


@pytest.mark.parametrize(("indent", "share"), [(2, 0.98), ("\t", 0.98), (None, 0.96)])
def test_repairs_restore_damaged_configs_and_the_safe_ones_rarely_guess_wrong(indent, share):
    texts = [damage(json.dumps(CONFIG, indent=indent), seed).text for seed in range(400)]
    safely, at_all = (Counter(outcome(text, unsafe) for text in texts) for unsafe in (False, True))
    assert at_all["restored"] >= 400 * share
    assert safely["restored"] >= 400 * 0.96
    assert safely["other data"] <= 400 * (0.01 if indent else 0.03)


def test_brackets_that_the_indentation_contradicts_are_only_a_guess():
    text = '"a": {\n  "b": {\n    "c": "d"\n  ]\n}\n}\n'
    assert [slip.repair.safe for slip in read(text, "json").slips] == [False, False]


def test_one_slip_gives_one_finding_and_the_tree_that_was_meant():
    for seed in range(400):
        damaged = damage(json.dumps(CONFIG, indent=2), seed, count=1)
        document = read(damaged.text, "json")
        assert (len(document.slips), document.root.data()) == (1, CONFIG), damaged


@pytest.mark.parametrize("duplicates", [0, 1])
def test_a_long_text_is_recovered_like_a_short_one(duplicates):
    history = json.dumps({"history": [{"display": "a" * 900, "twice": 1}] * 120}, indent=2)
    head = history.removesuffix("\n}").replace('"twice": 1', '"twice": 0, "twice": 1', duplicates) + ","
    for seed in range(150):
        damaged = damage(json.dumps(CONFIG, indent=2), seed, count=1)
        if damaged.text.startswith("{\n"):
            document = read(head + damaged.text[1:], "json")
            assert (len(document.slips), len(document.duplicates)) == (1, duplicates), damaged
            assert document.root.data() == json.loads(history) | CONFIG, damaged
