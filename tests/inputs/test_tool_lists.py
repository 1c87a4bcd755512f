import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.inputs.tool_lists import find_tool_lists, latest_lists

TOOLS = [
    {"name": "read_note", "description": 'Reads "tools": [{ and ]}.', "inputSchema": {"type": "object"}},
    {"name": "save_note", "inputSchema": {"type": "object", "default": {"tools": [{"name": "inner"}]}}},
]
REPLY = json.dumps({"jsonrpc": "2.0", "id": 2, "result": {"tools": TOOLS}})
INDENTED = json.dumps({"tools": TOOLS}, indent=2)


@pytest.mark.parametrize(
    "text",
    [
        INDENTED,
        f"Notes server running on stdio\r\n{INDENTED}\nSchema portability: 0 errors".replace("\n", "\r\n"),
        REPLY,
        f"[{REPLY}]",
        f"HTTP/1.1 200 OK\n\nevent: message\ndata: {REPLY}\n\n",
        json.dumps({"debug": f"Received {REPLY}"}),
        "\ufeff" + json.dumps(TOOLS, indent=2),
        "\n".join(textwrap.wrap(REPLY, 37, drop_whitespace=False)),
    ],
)
def test_a_list_is_found_in_each_form(text):
    (found,) = find_tool_lists(text)
    assert [tool.data for tool in found.tools] == TOOLS
    assert (found.is_whole, found.has_more, found.server) == (True, False, None)


def test_each_tool_has_its_place():
    (found,) = find_tool_lists(INDENTED)
    assert [json.loads(INDENTED[tool.start : tool.end]) for tool in found.tools] == TOOLS


def test_a_list_that_breaks_off_keeps_its_first_tools_and_hides_no_later_list():
    lead = "2026-01-05T10:00:00.000Z [{}] [info] Message from server: "
    cut = REPLY[: REPLY.index("save_note") + 3]
    first, second = find_tool_lists(f"{lead.format('a')}{cut}\n{lead.format('b')}{REPLY}")
    assert (first.server, len(first.tools), first.is_whole) == ("a", 1, False)
    assert (second.server, len(second.tools), second.is_whole) == ("b", 2, True)


@pytest.mark.parametrize("page", [{"nextCursor": "p2", "tools": TOOLS}, {"tools": TOOLS, "nextCursor": "p2"}])
def test_a_cursor_means_that_more_follows(page):
    assert find_tool_lists(json.dumps(page, indent=2))[0].has_more


@pytest.mark.parametrize("text", ['{"tools": ["*"]}', '{"capabilities": {"tools": {}}}', '[{"name": "notes"}]', ""])
def test_other_json_is_no_list(text):
    assert find_tool_lists(text) == []


def test_a_later_list_of_a_server_replaces_its_earlier_one():
    def line(server, **page):
        return f"2026-01-05T10:00:00.000Z [{server}] [info] Message from server: {json.dumps({'result': page})}\n"

    text = line("a", tools=TOOLS) + line("b", tools=TOOLS) + line("a", tools=TOOLS[:1], nextCursor="2")
    found = latest_lists(find_tool_lists(text + line("a", tools=[])))
    assert [(one.server, len(one.tools)) for one in found] == [("b", 2), ("a", 1), ("a", 0)]


@given(st.lists(st.sampled_from(['"tools":[', '\\"tools\\":[', '{"name":"a"', *'{}[]",\\\n', "\\u12", "9" * 5000])))
def test_any_text_gives_lists_in_order(pieces):
    text = "".join(pieces)
    places = [place for found in find_tool_lists(text) for place in (found.start, found.end)]
    assert places == sorted(places)
    assert all(place <= len(text) for place in places)
