"""`mcpconf lsp` as an editor meets it."""

import json
import sys

import pytest

import mcpconf
from mcpconf.cli import main
from support.configs import LOCAL, config
from support.lsp import Editor

SOUND = config(notes=LOCAL)
BROKEN = '{\r\n  "mcpServers": {\r\n    "é🌊\u2028": {"comand": "notes", "args": ["a",]}\r\n  }\r\n}\r\n'
MISSPELT = '{"mcpServers": {"é🌊\u2028": {"command": "notes", "evn": {}}}}'


@pytest.fixture(scope="module")
def editor():
    started = Editor()
    yield started
    assert started.quit() == 0


@pytest.fixture
def uri(tmp_path):
    """Gives the address of a file that need not exist, in a folder whose name must be escaped."""
    return lambda name=".mcp.json": (tmp_path / "my été" / name).as_uri()


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def actions(editor, uri, span, **context):
    context = {"diagnostics": [], **context}
    return editor.ask("textDocument/codeAction", textDocument={"uri": uri}, range=span, context=context)


def test_findings_are_those_of_check_and_go_once_mended(editor, uri):
    editor.open(uri(), BROKEN)
    assert codes(editor.diagnostics(uri())) == [
        finding["rule"] for finding in mcpconf.check(BROKEN, filename=".mcp.json").findings
    ]
    editor.change(uri(), SOUND[:-9])
    editor.change(uri(), SOUND)
    assert editor.diagnostics(uri()) == []


def test_closing_a_file_clears_its_findings(editor, uri):
    editor.open(uri(), BROKEN)
    assert editor.diagnostics(uri())
    editor.tell("textDocument/didClose", textDocument={"uri": uri()})
    assert editor.diagnostics(uri()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_places_and_edits_are_in_the_editors_encoding(encoding, uri):
    editor = Editor(encoding=encoding, workspace={"workspaceEdit": {"documentChanges": True}})
    assert editor.capabilities["positionEncoding"] == encoding
    editor.open(uri(), MISSPELT)
    [span] = [found["range"] for found in editor.diagnostics(uri()) if found["code"] == "unknown-field"]
    assert MISSPELT[editor.offset(MISSPELT, span["start"]) : editor.offset(MISSPELT, span["end"])] == '"evn"'
    [change] = actions(editor, uri(), span, only=["quickfix"])[0]["edit"]["documentChanges"]
    assert change["textDocument"]["version"] == 0
    assert editor.edited(MISSPELT, *change["edits"]) == MISSPELT.replace("evn", "env")
    assert editor.quit() == 0


def test_fix_all_is_the_safe_fix(editor, uri):
    editor.open(uri(), BROKEN)
    [action] = actions(editor, uri(), editor.diagnostics(uri())[0]["range"], only=["source.fixAll"])
    fixed = editor.edited(BROKEN, *action["edit"]["changes"][uri()])
    assert BROKEN != fixed == mcpconf.fix(BROKEN, filename=".mcp.json").text


def test_an_unsafe_fix_says_so_and_is_in_no_fix_all(editor, uri):
    file = uri(".cursor/mcp.json")
    editor.open(file, config(notes={**LOCAL, "env": {"NOTES_API_KEY": "q7Zk2Xw9Rb4Tn8Vc3Lm5"}}))
    diagnostics = editor.diagnostics(file)
    assert "q7Zk2" not in json.dumps(diagnostics)
    offered = [action for found in diagnostics for action in actions(editor, file, found["range"])]
    assert {(one["kind"], one["isPreferred"], one["title"][-18:]) for one in offered} == {
        ("quickfix", False, "(check the result)")
    }
    command = offered[0]["command"]
    editor.ask("workspace/executeCommand", command=command["command"], arguments=command["arguments"])
    shown = editor.wait_for(lambda message: message.get("method") == "window/showMessage")
    assert "NOTES_API_KEY" in shown["params"]["message"]


def test_hover_explains_the_rule_under_the_cursor(editor, uri):
    editor.open(uri(), MISSPELT)

    def hover(word):
        position = editor.position(MISSPELT, MISSPELT.index(word))
        return editor.ask("textDocument/hover", textDocument={"uri": uri()}, position=position)

    assert "`unknown-field`" in hover("evn")["contents"]["value"]
    assert hover("notes") is None


@pytest.mark.parametrize(
    ("name", "typed", "chosen", "written", "absent"),
    [
        (
            ".gemini/settings.json",
            '{"mcpServers": {"a": {"command": "x", "in|"}}}',
            "includeTools",
            '"includeTools": ',
            "url",
        ),
        (".cursor/mcp.json", '{"mcpServers": {"a": {"command": "x"\n|\n}}}', "env", '"env": ', "includeTools"),
        (".cursor/mcp.json", '{"mcpServers": {"a": {"u|": "x"}}}', "url", '"url"', "mcpServers"),
        (".vscode/mcp.json", '{"servers": {"a": {"type": "|', "http", '"http"', "command"),
        (".vscode/mcp.json", "{|}", "servers", '"servers": ', "mcpServers"),
        (
            ".codex/config.toml",
            '[mcp_servers.a]\ncommand = "x"\nena|\n',
            "enabled_tools",
            "enabled_tools = ",
            "command",
        ),
        (".codex/config.toml", '[mcp_servers.a]\ncommand = "x"\nenabled = |\n', "false", "false", "stdio"),
        (
            ".codex/config.toml",
            '[mcp_servers.a]\nurl = "x"\n[mcp_servers.a.tools.b]\n|',
            "approval_mode",
            "approval_mode = ",
            "url",
        ),
        (".config/goose/config.yaml", "extensions:\n  a:\n    type: stdio\n    c|\n", "cmd", "cmd: ", "uri"),
        (".config/goose/config.yaml", "extensions:\n  a:\n    type: |\n", "streamable_http", "streamable_http", "http"),
    ],
)
def test_completion_is_of_what_this_app_reads(editor, uri, name, typed, chosen, written, absent):
    text = typed.replace("|", "")
    editor.open(uri(name), text)
    position = editor.position(text, typed.index("|"))
    items = editor.ask("textDocument/completion", textDocument={"uri": uri(name)}, position=position)
    edits = {item["label"]: item["textEdit"] for item in items}
    assert edits[chosen]["newText"] == written
    assert absent not in edits


@pytest.mark.parametrize(
    "typed",
    [
        '{"mcpServers": {"|"}}',
        '{"mcpServers": {"a": {"command": "x", "env": {"|"}}}}',
        '{"mcpServers": {"a": {"command": "x", "args": ["|"]}}}',
        '{"mcpServers": {"a": {"command": "my |notes"}}}',
    ],
)
def test_nothing_is_proposed_where_the_words_are_the_users(editor, uri, typed):
    text = typed.replace("|", "")
    editor.open(uri(), text)
    position = editor.position(text, typed.index("|"))
    assert editor.ask("textDocument/completion", textDocument={"uri": uri()}, position=position) == []


def test_it_is_silent_on_other_files(editor, uri):
    others = {
        uri("package.json"): "{,",
        uri("tsconfig.json"): '{"include": ["mcp"],}',
        uri("mcpconf.toml"): 'ignore = ["unknown-field"]',
        uri("server.py"): f"CONFIG = {SOUND}",
        uri(".vscode/settings.json"): '{"editor.tabSize": 2,,}',
        uri().replace("file:", "git:"): BROKEN,
    }
    for other, text in others.items():
        editor.open(other, text)
    editor.open(uri(), SOUND)
    editor.diagnostics(uri())
    assert not [message for message in editor.unread if message["params"].get("uri") in others]
    start = {"line": 0, "character": 1}
    assert editor.ask("textDocument/completion", textDocument={"uri": uri("package.json")}, position=start) == []


def test_a_change_to_the_project_file_counts_at_once(editor, tmp_path):
    project, uri = tmp_path / "mcpconf.toml", (tmp_path / ".mcp.json").as_uri()
    editor.open(uri, MISSPELT)
    assert "unknown-field" in codes(editor.diagnostics(uri))

    def after(settings):
        project.write_text(settings)
        editor.tell("workspace/didChangeWatchedFiles", changes=[{"uri": project.as_uri(), "type": 2}])
        return editor.diagnostics(uri)

    assert "unknown-field" not in codes(after('ignore = ["unknown-field"]'))
    assert "mcpconf.toml" in after("ignore = [")[0]["message"]
    other = (tmp_path / "package.json").as_uri()
    editor.open(other, '{"name": "mcp-notes"}')
    assert after("ignore = [,")
    assert not [message for message in editor.unread if message["params"].get("uri") == other]
    assert after('exclude = [".mcp.json"]') == []


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert main(["lsp"]) == 2
    assert 'pip install ".[lsp]"' in capsys.readouterr().err
