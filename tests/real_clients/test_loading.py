"""Real clients load what `convert`, `add` and `fix` wrote, and the mock receives what was meant."""

import shlex

import pytest

import mcpconf
from mcpconf.clients import get_client
from real_clients.mock import HEADER, VARIABLE
from real_clients.probes import LITERALS, MEANINGS, Probe, carrying, controls, judge, local, remote
from support.configs import config, entries

pytestmark = pytest.mark.real_clients


def common(probes):
    return config(**{probe.name: probe.entry for probe in probes})


def as_written_for(client, probes):
    """In the client's own shape, with each value as it is."""
    if client != "opencode":
        return config(client, **{probe.name: probe.entry for probe in probes})
    servers = {
        name: {**entry, "type": "remote"}
        if "url" in entry
        else {"type": "local", "command": [entry["command"], *entry["args"]], "environment": entry.get("env", {})}
        for name, entry, *_meant in probes
    }
    return config(client, **servers)


@pytest.mark.parametrize("source", MEANINGS)
def test_converted_values(sandbox, source, record_property):
    probes = [*controls(sandbox.log), *carrying(sandbox.log, MEANINGS[source])]
    result = mcpconf.convert(as_written_for(source, probes), client=source, to=sandbox.client)
    judge(sandbox, result.text, probes, result.losses, record_property)


def test_converted_settings(sandbox, record_property):
    log, folder = sandbox.log, str(sandbox.home)
    bearer = {"Authorization": "Bearer ${env:SEA}"}
    probes = [
        *controls(log),
        Probe("old-transport", remote("old-transport", "sse", headers={HEADER: "a"}), {"header": "a"}, ("url",)),
        Probe("login", remote("login", headers=bearer), {"login": "Bearer north"}, ("Authorization",)),
        Probe("in-address", remote("in-address", "mcp?a=${env:SEA}"), {"query": "a=north"}, ("url",)),
        Probe("folder", local(log, "folder", cwd=folder), {"cwd": folder}, ("cwd",)),
        Probe("in-home", local(log, "in-home", "${userHome}/a"), {"args": [f"{folder}/a"]}, ("args",)),
        Probe(
            "blanks", local(log, "blanks", "", " a ", env={VARIABLE: ""}), {"args": ["", " a "], "env": ""}, ("args",)
        ),
        Probe(
            "lines", local(log, "lines", "a\nb", env={VARIABLE: "a\nb"}), {"args": ["a\nb"], "env": "a\nb"}, ("args",)
        ),
    ]
    result = mcpconf.convert(as_written_for("vscode", probes), client="vscode", to=sandbox.client)
    judge(sandbox, result.text, probes, result.losses, record_property)


def test_a_server_that_was_off_does_not_start(sandbox):
    if not sandbox.program.connects:
        pytest.skip("it starts no server without an account")
    servers = {"is-on": local(sandbox.log, "is-on"), "is-off": local(sandbox.log, "is-off", disabled=True)}
    converted = mcpconf.convert(config("cline", **servers), client="cline", to=sandbox.client)
    assert list(sandbox.load(converted.text)[1]) == ["is-on"]


def own_file(sandbox):
    """With the controls in it, a comment where the client allows one, and Windows line ends."""
    text = mcpconf.convert(common(controls(sandbox.log)), to=sandbox.client).text
    file = get_client(sandbox.client).files[0]
    comment = "# mine\n" if file.syntax != "json" else "// mine\n" * ("comment" in file.parser.tolerates)
    return (comment + text).replace("\n", "\r\n")


def test_values_typed_into_an_added_snippet(sandbox, record_property):
    typed = {f"YOUR_{number}_HERE": text for number, text in enumerate(LITERALS)}
    probes = list(carrying(sandbox.log, typed.items()))
    snippet, options = common(probes), {"into": own_file(sandbox), "client": sandbox.client}
    values = {need["name"]: typed[need["example"]] for need in mcpconf.add(snippet, **options).needs}
    result = mcpconf.add(snippet, values=values, **options)
    judge(sandbox, result.text, [*controls(sandbox.log), *probes], result.losses, record_property)


def test_added_command_lines(sandbox, record_property):
    probes = list(carrying(sandbox.log, ((text, text) for text in LITERALS), ("args", "env")))
    text, losses = own_file(sandbox), []
    for name, entry, *_meant in probes:
        env = [word for pair in entry.get("env", {}).items() for word in ("--env", "=".join(pair))]
        line = shlex.join(["codex", "mcp", "add", name, *env, "--", entry["command"], *entry["args"]])
        result = mcpconf.add(line, into=text, client=sandbox.client)
        text, losses = result.text, [*losses, *result.losses]
    judge(sandbox, text, [*controls(sandbox.log), *probes], losses, record_property)


def test_repaired_syntax(sandbox, record_property):
    probes = [*controls(sandbox.log), *carrying(sandbox.log, [(text, text) for text in LITERALS], ("env",))]
    sound = mcpconf.convert(as_written_for("claude-desktop", probes), client="claude-desktop", to=sandbox.client)
    broken = sound.text.replace('"stdio",\n', '"stdio"\n').replace('"a"', "“a”").replace('"b"\n  ', '"b",\n  ')
    broken = f"```\n{broken}```\n"
    assert not mcpconf.check(broken, client=sandbox.client).valid
    fixed = mcpconf.fix(broken, client=sandbox.client).text
    judge(sandbox, fixed, probes, sound.losses, record_property)


def test_repaired_entries(sandbox, record_property):
    """Entries as people paste them from another app's steps. A fault may stay only where the user is told of it."""
    log, client = sandbox.log, sandbox.client
    line = local(log, "one-line", "a")
    probes = [
        Probe("one-line", {"command": " ".join([line["command"], *line["args"]])}, {"args": ["a"]}),
        Probe("number", local(log, "number", 8080, env={VARIABLE: 1}), {"args": ["8080"], "env": "1"}),
        Probe("notation", local(log, "notation", env={VARIABLE: "${env:SEA}"}), {"env": "north"}),
        Probe("misspelt", local(log, "misspelt", environment={VARIABLE: "a"}), {"env": "a"}),
        Probe("other-type", remote("other-type", type="streamableHttp", headers={HEADER: "a"}), {"header": "a"}),
        Probe("no-type", {"url": remote("no-type")["url"]}, {"query": ""}),
        Probe("other-key", {"serverUrl": remote("other-key")["url"]}, {"query": ""}),
    ]
    sound = entries(mcpconf.convert(common(controls(log)), to=client).text, client)
    repaired, losses = {}, []
    for probe in probes:
        fixed = mcpconf.fix(config(client, **{probe.name: probe.entry}), client=client, unsafe=True)
        report = mcpconf.check(fixed.text, client=client)
        repaired |= entries(fixed.text, client) if report.valid else {}
        if report.to_dict()["summary"]["outcome"] != "ok" or any(step["follow_up"] for step in fixed.applied):
            losses.append({"server": probe.name, "field": "finding"})
    probes = [*controls(log), *(probe._replace(fields=("finding",)) for probe in probes)]
    judge(sandbox, config(client, **sound, **repaired), probes, losses, record_property)
