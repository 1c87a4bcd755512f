import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.syntax import read
from support.examples import assert_example

A = "[mcp_servers.a]\n"
EXAMPLES = [
    ("single-backslash", 'a = «"C:\\Users\\new"»\r\n', 'a = "C:\\\\Users\\\\new"\r\n', True),
    ("single-backslash", r'a = [«"C:\temp\"», "b"]', r'a = ["C:\\temp\\", "b"]', True),
    ("curly-quotes", "a = [«“b”», “c”]", 'a = ["b", "c"]', True),
    ("unquoted-name", "[mcp_servers.«@s/p»]", '[mcp_servers."@s/p"]', True),
    ("unquoted-name", "[mcp_servers.«my café»]", '[mcp_servers."my café"]', True),
    ("slash-comment", "a = 1 «// b»\n", "a = 1 # b\n", True),
    ("foreign-literal", "a = «True»", "a = true", True),
    ("unquoted-value", "a = «npx» # b", 'a = "npx" # b', True),
    ("unquoted-value", "a = «30s»", 'a = "30s"', False),
    ("colon-for-equals", 'e = {"A"«:» "b", "C": "d"}', 'e = {"A" = "b", "C" = "d"}', True),
    ("missing-comma", 'a = [\n  «"b"»\n  "c",\n]', 'a = [\n  "b",\n  "c",\n]', True),
    ("missing-quote", 'a = «"b»\nc = 1', 'a = "b"\nc = 1', True),
    ("missing-bracket", 'a = ["b«"»\n\n[c]\nd = 1', 'a = ["b"]\n\n[c]\nd = 1', True),
    ("missing-bracket", "a = { b = «1»\nc = 2", "a = { b = 1}\nc = 2", True),
    ("missing-bracket", "a = [[1«]»\n", "a = [[1]]\n", True),
    ("missing-bracket", 'a = ["b«"»\n', 'a = ["b"]\n', False),
    ("missing-bracket", "a = [[1]«,»\n", "a = [[1],]\n", False),
    ("missing-quote", 'a = «"/Users/bob/»', 'a = "/Users/bob/"', False),
    ("unquoted-value", "a = «tr»", 'a = "tr"', False),
    ("comma-ending-line", 'a = "b"«,» # c\nd = 1,\ne = [2,\n],', 'a = "b" # c\nd = 1\ne = [2,\n]', True),
    ("markdown-escape", r"[«mcp\_servers».a]", "[mcp_servers.a]", True),
    ("markdown-escape", r'a = «"${MY\_TAG}"»', 'a = "${MY_TAG}"', True),
    ("line-break-in-string", 'a = [«"@a/mcp-\nserver"»]', 'a = ["@a/mcp-server"]', False),
    ("markdown-fence", "a = 1\n«```»\nb = '''\n```\n'''", "a = 1\nb = '''\n```\n'''", True),
    (
        "foreign-literal",
        'a = """\n```\n> b = 1\n```\n"""\nc = «True»',
        'a = """\n```\n> b = 1\n```\n"""\nc = true',
        True,
    ),
    ("invisible-character", "a«\xa0»= 1", "a = 1", True),
    ("byte-order-mark", "«\ufeff»a = 1", "a = 1", True),
    ("markdown-fence", "«```toml»\na = 1\n```\n", "a = 1\n", True),
    ("duplicate-table", f"{A}k = 1\n«[mcp_servers.a]»\nk = 1\n", f"{A}k = 1\n", True),
    (
        "duplicate-table",
        f"{A}k = 1\n«[mcp_servers.a]»\nk = 2\n[mcp_servers.a.env]\n",
        f"{A}k = 1\n[mcp_servers.a-2]\nk = 2\n[mcp_servers.a-2.env]\n",
        False,
    ),
    ("duplicate-table", "[f]\na = 1\n[g]\n«[f]»\nb = 2\n", "[f]\na = 1\nb = 2\n[g]\n", False),
    ("key-set-twice", "a = 1\n«a» = 1\n", "a = 1\n", True),
    ("key-set-twice", "a = [ # b\n]\n«a» = [ # b\n]\n", "a = [ # b\n]\n# b\n", True),
    ("key-set-twice", 'e = { a = "one", «a» = "two" }', 'e = { a = "two" }', False),
    ("key-set-twice", "a = 1\n«a» = 2\n", "# a = 1\na = 2\n", False),
]


@pytest.mark.parametrize(("rule", "marked", "mended", "safe"), EXAMPLES)
def test_slip(rule, marked, mended, safe):
    assert_example("toml", rule, marked, mended, safe)


def test_several_slips_in_one_pass():
    document = read('// a\n[s.@p]\ncommand: npx\nargs = ["C:\\Users" "b"]\n', "toml")
    assert len(document.slips) == 6
    assert document.root.data() == {"s": {"@p": {"command": "npx", "args": ["C:\\Users", "b"]}}}


def test_any_other_mistake_is_placed_in_the_original_text():
    text = 'a = "C:\\Users"\r\nb = 1\r\n[c\r\n'
    document = read(text, "toml")
    assert [(slip.rule, slip.start) for slip in document.slips] == [("single-backslash", 4), ("invalid-toml", 24)]
    assert document.root is None


def test_positions():
    text = '# é😀\r\n[s."a b"]\r\nenv.K = { x = [1, "]"] } # c\r\n\r\n[t]\r\n'
    server = read(text, "toml").root.at(["s", "a b"])
    inline = server.at(["env", "K"])
    spans = [text[node.start : node.end] for node in (server.key, server, inline.key, inline.members["x"].items[1])]
    assert spans == ['"a b"', '[s."a b"]\r\nenv.K = { x = [1, "]"] }', "K", '"]"']


KEYS = st.sampled_from(["a", "b", "mcp_servers", "1", '"a"', "'a b'", '"\\u00e9"', '""', "true"])
PATHS = st.builds(str.join, st.sampled_from([".", " . "]), st.lists(KEYS, min_size=1, max_size=3))
SCALARS = ["1", "-0.5e3", "0xff", "1_0", "+inf", "true", '"a#]"', "'C:\\x'", '"\\e\\x41\\""', '""', '"“a”, b"', "07:32"]
SCALARS += ["1979-05-27 07:32:00Z", '"""\n[a]\n```\n\\\n  b""""', "'''a\r\n'b'''''", '"a\\\\"', "'\xa0'"]
SCALARS += ['"""\n```sh\n+ a = 1\n> b = &quot;\n```\n"""', '"“:“"', "'“a”'"]
VALUES = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: (
        st.builds("[{}]".format, st.builds(str.join, st.sampled_from([",", ", # c\n"]), st.lists(inner, max_size=3)))
        | st.builds("{{\n{} = {},\n}}".format, PATHS, inner)
        | st.builds("{{ {} = {}\n, {} = {} }}".format, PATHS, inner, PATHS, inner)
    ),
    max_leaves=4,
)
LINES = st.builds(str.format, st.sampled_from(["[{}]", "[[ {} ]]", "{} = {}", "\t{}={} # c", "# {}"]), PATHS, VALUES)


@given(st.lists(LINES, max_size=6), st.sampled_from(["\n", "\r\n"]))
def test_no_slip_exactly_when_tomli_accepts(lines, newline):
    text = newline.join(lines)
    document = read(text, "toml")
    try:
        value = tomli.loads(text)
    except tomli.TOMLDecodeError:
        assert document.slips
    else:
        assert not document.slips
        assert (document.root.data() if document.root else {}) == value


def test_a_lone_carriage_return_is_reported_inside_the_text():
    assert [(slip.start, slip.end) for slip in read("\r", "toml").slips] == [(0, 1)]
