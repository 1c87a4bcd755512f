"""Servers that each carry one awkward value, and the judging of what arrived."""

from typing import NamedTuple

from real_clients.mock import HEADER, PORT, VARIABLE
from real_clients.sandbox import MOCK

# Set for every client. UNSET is not.
VARIABLES = {"SEA": "north", "VAR": "oops", "UPER_S3CRET": "oops", "SPACED": "a b", VARIABLE: "inherited"}
LITERALS = [
    *("cost$VAR", "$UPER_S3CRET", "pa$word", "a$", "$$", "$1", "two words", "it's", '"quoted"', "`id`", "a;b&c|d>e"),
    *("C:\\new\\tools\\", "a\\$VAR", "\\\\host\\share", "50%", "a=b,c:d", "#a #b", "{a}", "*", "3.10", "true", "é😀"),
]
# As each app writes a value, and what its user means by it.
MEANINGS = {
    "claude-desktop": [(text, text) for text in LITERALS],
    "claude-code": [
        *(("${SEA}", "north"), ("a-${SEA}-b", "a-north-b"), ("${SEA}${SEA}", "northnorth"), ("${SPACED}", "a b")),
        *(("${SEA:-south}", "north"), ("${UNSET:-south}", "south"), ("${UNSET:-a b}/c", "a b/c")),
        *(("${MOCK_VALUE}", "inherited"), ("$5 ${SEA}", "$5 north"), ("C:\\${SEA}", "C:\\north")),
    ],
    "vscode": [("${env:SEA}", "north"), ("${env:SEA}_b", "north_b"), ("cost$VAR", "cost$VAR")],
    "gemini-cli": [("$SEA", "north"), ("$SEA/a", "north/a")],
    "opencode": [("{env:SEA}", "north"), ("a{env:SEA}b", "anorthb")],
}


class Probe(NamedTuple):
    name: str
    # In the common format.
    entry: dict
    meant: dict
    # A loss excuses a difference only if it is about one of these fields, or leaves the server out.
    fields: tuple = ()


def local(log, name, *arguments, **more):
    return {"command": MOCK[0], "args": [*MOCK[1:], "stdio", str(log), name, *arguments], **more}


def remote(name, endpoint="mcp", **more):
    kind = "sse" if endpoint == "sse" else "http"
    return {"type": kind, "url": f"http://127.0.0.1:{PORT}/{name}/{endpoint}", **more}


def controls(log):
    """No loss excuses these."""
    return [
        Probe("plain-local", local(log, "plain-local", "a", env={VARIABLE: "b"}), {"args": ["a"], "env": "b"}),
        Probe(
            "plain-remote",
            remote("plain-remote", "mcp?a=1&b=%20", headers={HEADER: "c"}),
            {"query": "a=1&b=%20", "header": "c"},
        ),
    ]


def carrying(log, meanings, places=("args", "env", "header")):
    """One server for each value in each place."""
    for number, (written, meant) in enumerate(meanings):
        name = f"v{number:02}"
        if "args" in places:
            entry = local(log, f"{name}-args", written, "last")
            yield Probe(f"{name}-args", entry, {"args": [meant, "last"]}, ("args", "command"))
        if "env" in places:
            yield Probe(f"{name}-env", local(log, f"{name}-env", env={VARIABLE: written}), {"env": meant}, (VARIABLE,))
        if "header" in places and meant.isascii():
            entry = remote(f"{name}-header", headers={HEADER: written})
            yield Probe(f"{name}-header", entry, {"header": meant}, (HEADER,))


def judge(sandbox, config, probes, losses, record_property):
    """Fails on each difference that no loss tells of. A client that only lists its servers must list each."""
    said, received = sandbox.load(config)
    silent, outcomes = [], {"as meant": 0, "differed with a loss": 0, "listed": 0}
    for probe in probes:
        told = [loss for loss in losses if loss["server"] == probe.name]
        is_left_out = probe.name not in config
        is_excused = probe.fields and any(is_left_out or loss["field"] in probe.fields for loss in told)
        got = {key: received.get(probe.name, {}).get(key, "(never reached)") for key in probe.meant}
        if not sandbox.program.connects and f'"{probe.name}"' in said:
            outcomes["listed"] += 1
        elif got == probe.meant:
            outcomes["as meant"] += 1
        elif is_excused and (sandbox.program.connects or is_left_out):
            outcomes["differed with a loss"] += 1
        else:
            silent.append(f"{probe.name}: meant {probe.meant}, got {got}")
    for outcome, count in {**outcomes, "differed in silence": len(silent)}.items():
        record_property(outcome, count)
    assert not silent, "\n".join([*silent, "" if received else said[-1500:]])
