"""A client is one file, and adding one changes nothing for the others."""

import json
import subprocess
import sys

import pytest

from support.configs import LOCAL, URL, config

HEAD = "from mcpconf.base.records import replace\nfrom mcpconf.clients.model import *\n"
TAIL = "evidence='docs', version=None, checked='', sources=())"
TRIALS = {
    # It sorts first, and has the format and root key of another.
    "aardvark": "ConfigFile(Dialect(), Signs(('a.toml',)), syntax='toml', roots=(('mcp_servers',),))",
    "nested": "ConfigFile(Dialect(), Signs(('n.json',)), roots=(('tools', 'mcp'),))",
    "untyped": "ConfigFile(Dialect((COMMAND, ARGS, replace(URL, key='address'), Field('serverUrl', role='cwd')),"
    " Transports({}, untyped_url='http')), Signs(('u.json',)))",
}
PROGRAM = """
import json, sys, mcpconf.clients.known
mcpconf.clients.known.__path__.append(sys.argv[1])
texts, common = json.load(sys.stdin)
reports = [mcpconf.check(text).to_dict() for text in texts]
converted = {to: mcpconf.convert(common, to=to).text for to in sys.argv[2:]}
print(json.dumps([[[report["client"], report["valid"]] for report in reports], converted]))
"""
EXPECTED = {
    config("codex", a=LOCAL): ["codex", True],
    '[mcp_servers.a]\ncommand = "x\n[': ["codex", False],
    config(a={"address": URL}): ["generic", False],
    config(a={"serverUrl": URL}): ["generic", True],
}


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("known")
    for name, file in TRIALS.items():
        (folder / f"{name}.py").write_text(f"{HEAD}CLIENT = Client('{name}', '{name}', ({file},), {TAIL}")
    given = json.dumps([list(EXPECTED), config(a=LOCAL, b={"url": URL})])
    return json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM, folder, *TRIALS], input=given, text=True))


def test_no_file_changes_its_client_or_its_verdict(trial):
    assert trial[0] == list(EXPECTED.values())


def test_a_nested_root_is_written_nested(trial):
    assert list(json.loads(trial[1]["nested"])["tools"]["mcp"]) == ["a", "b"]


def test_a_dialect_needs_no_type(trial):
    assert json.loads(trial[1]["untyped"]) == {"mcpServers": {"a": LOCAL, "b": {"address": URL}}}
