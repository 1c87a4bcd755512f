"""Generated configs: sound ones in any client's dialect, and ones with every sort of fault."""

from functools import reduce

from hypothesis import strategies as st

import mcpconf
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.report.examples import example_text
from mcpconf.rules import all_rules
from mcpconf.syntax import dump
from support.configs import URL, config, entries

clients = st.sampled_from(client_ids())
systems = st.sampled_from([None, "windows", "macos", "linux"])

names = st.sampled_from(["notes", "my notes", "my-notes", "a.b", "é", "workspace", "__proto__", "servers", "1", "no"])
words = st.sampled_from(
    [
        *("-y", "notes@1.0.0", "run", "-it", "--name", "--port 80", "--header", "A: b c", "/c", "-c", "mcp-remote"),
        *("${A}", "${env:A}", "{env:A}", "${A:-b}", "$A", "pa$word", "${input:a}", "${{ secrets.A }}", "%PATH%"),
        *(
            "${workspaceFolder}/a",
            "~/a",
            "./a.js",
            "C:\\tools\\a",
            "it's",
            '"a"',
            "",
            " ",
            "true",
            "1.0",
            "é😀",
            "a\nb",
        ),
        *("Bearer ${A}", URL, "# a", "plum-otter-41"),
    ]
)
programs = st.sampled_from(["npx", "docker", "uv", "cmd", "sh", "node", "npx -y notes", "/opt/my notes/server"])
urls = st.sampled_from([URL, "https://example.com/sse", "http://example.com/a?b=c", "https://${HOST}/mcp", "${URL}"])
tables = st.dictionaries(st.sampled_from(["A", "API_KEY", "PATH", "Authorization", "X-Team"]), words, max_size=3)

_common_entries = st.fixed_dictionaries(
    {"command": programs}, optional={"args": st.lists(words, max_size=4), "env": tables}
) | st.fixed_dictionaries({"url": urls}, optional={"headers": tables, "type": st.sampled_from(["http", "sse"])})
_SETTINGS = {
    "enabled": st.booleans(),
    "disabled": st.booleans(),
    "timeout": st.sampled_from([1, 60, 1500]),
    "startup_timeout": st.sampled_from([1, 60, 1500]),
    "cwd": st.sampled_from(["/opt/notes", "~/notes"]),
    "approved_tools": st.lists(st.sampled_from(["search", "write", "*"]), unique=True),
    "excluded_tools": st.just(["write"]),
    "included_tools": st.just(["search"]),
    "description": st.just("Notes"),
}


@st.composite
def sound_configs(draw):
    """A client and a file that has no error for it."""
    client = draw(clients)
    common = config(**draw(st.dictionaries(names, _common_entries, min_size=1, max_size=3)))
    plain = mcpconf.convert(common, to=client).text
    servers = entries(plain, client)
    for entry in servers.values():
        for known in get_client(client).files[0].dialect.fields:
            if known.role in _SETTINGS and draw(st.booleans()):
                entry[known.key] = draw(_SETTINGS[known.role])
    text = config(client, **servers)
    return client, text if mcpconf.check(text, client=client).valid else plain


_KEYS = sorted({known.key.partition(".")[0] for client in named_clients() for known in client.files[0].dialect.fields})
_keys = st.sampled_from(["command", "args", "env", "url", "type", "headers"]) | st.sampled_from(_KEYS)
_types = st.sampled_from(["stdio", "http", "sse", "ws", "local", "remote", "streamableHttp", "builtin"])
_scalars = words | programs | urls | _types | st.sampled_from([True, False, 0, -1, 60, 60000, 1.5])
_values = st.recursive(
    _scalars | tables,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_keys, inner, max_size=3),
    max_leaves=6,
)
_entries = st.builds(dict.__or__, _common_entries | st.just({}), st.dictionaries(_keys, _values, max_size=3))
_roots = st.sampled_from(["mcpServers", "mcp_servers", "servers", "mcp", "context_servers", "extensions", "inputs"])
_EXAMPLES = [example_text(rule, rule.bad) for rule in all_rules().values()]
_DEBRIS = st.sampled_from([*"{}[],:\"'\\\n\t#=-&*“\ufeff\ud800", "//", "null", "```", "\r\n", "  ", ""])


@st.composite
def faulty_configs(draw):
    """Options for `check`, and a text in any of the three formats with faults of dialect, and perhaps of syntax."""
    client = draw(st.none() | clients)
    files = get_client(client or "generic").files
    file = draw(st.just(files[0]) | st.sampled_from(files))
    filename = draw(st.sampled_from([None, ".mcp.json", "settings.json"])) if client is None else None
    servers = draw(st.dictionaries(names, _entries | _values, max_size=3) | st.lists(_entries, max_size=2) | _entries)
    data = draw(
        st.sampled_from(
            [reduce(lambda inner, key: {key: inner}, reversed(file.roots[0]), servers)] * 4
            + [{draw(_roots): servers}, {"a": 1, **dict.fromkeys(["mcpServers", "servers"], servers)}]
        )
    )
    written = dump(data, draw(st.sampled_from([file.syntax] * 3 + ["json", "toml", "yaml"])))
    text = draw(st.sampled_from([written] * 5 + [draw(st.sampled_from(_EXAMPLES))]))
    for _ in range(draw(st.sampled_from([0, 0, 0, 1, 2]))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(_DEBRIS) + text[start + draw(st.integers(0, 2)) :]
    return {"client": client, "os": draw(systems), "filename": filename if file is files[0] else file.menu_name}, text
