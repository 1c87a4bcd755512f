"""The speed of `check`, against the pure-Python JSON decoder."""

import json
from json import decoder, scanner

import mcpconf
from benchmarks.measuring import time_ratio


def entry(number):
    """Four common sorts of server, with no two values alike."""
    match number % 4:
        case 0:
            return {"command": "npx", "args": ["-y", f"@example/notes-{number}", f"/srv/notes/{number}"]}
        case 1:
            env = {"NOTES_API_KEY": f"${{NOTES_KEY_{number}}}", "REGION": f"north-{number}"}
            return {"command": "uvx", "args": [f"notes-{number}==1.2.0"], "env": env}
        case 2:
            headers = {"Authorization": f"Bearer ${{TOKEN_{number}}}"}
            return {"type": "http", "url": f"https://notes-{number}.example.com/mcp", "headers": headers}
    args = ["run", "-i", "--rm", "-e", "DB_PASSWORD", f"example/notes-{number}:1.0"]
    return {"command": "docker", "args": args, "env": {"DB_PASSWORD": f"plum-otter-{number}"}}


def sound(servers):
    return json.dumps({"mcpServers": {f"notes-{number}": entry(number) for number in range(servers)}}, indent=2)


def broken(servers):
    """With a trailing comma in every server, and a number in the place of a string in every fourth."""
    return sound(servers).replace("\n    }", ",\n    }").replace('"--rm"', "1")


def pure_python_decode(text):
    """`json.loads` with both of its C parts, for values and for keys, swapped for their Python twins."""
    pure = json.JSONDecoder()
    pure.parse_string = decoder.py_scanstring
    pure.scan_once = scanner.py_make_scanner(pure)
    native, decoder.scanstring = decoder.scanstring, decoder.py_scanstring
    try:
        return pure.decode(text)
    finally:
        decoder.scanstring = native


# What stands in the place of one member, nine tenths of the way through the large file.
MEMBER = '"hasTrust": true,'
SLIPS = {
    "a missing comma": '"hasTrust": true',
    "a trailing comma": '"hasTrust": [1,],',
    "a comment": '"hasTrust": true, // yes',
    "single quotes": "'hasTrust': true,",
    "a lone backslash": r'"hasTrust": "C:\Users",',
    "an open bracket": '"hasTrust": [1,',
}


def large_claude_json(member=MEMBER):
    """4 MB of small values, and one server."""
    projects = {
        f"/home/ada/p{number}": {
            "allowedTools": [],
            "history": [{"display": f"fix the bug {number}-{turn}", "pastedContents": {}} for turn in range(5)],
            "mcpServers": {},
            "hasTrust": True,
            "lastCost": 0.5,
            "lastDuration": number,
        }
        for number in range(5500)
    }
    text = json.dumps({"numStartups": 3, "projects": projects, "mcpServers": {"notes": entry(0)}}, indent=2)
    start = text.index(MEMBER, len(text) * 9 // 10)
    return text[:start] + member + text[start + len(MEMBER) :]


def check_claude_json(text):
    return mcpconf.check(text, filename=".claude.json").to_dict()


def measure(rounds):
    """Rows of a name, a ratio and its target."""
    text = sound(2000)
    for name, function, target in (
        ("a named client", lambda text: mcpconf.check(text, client="claude-code"), 25),
        ("a named client, findings shown", lambda text: mcpconf.check(text, client="claude-code").findings, None),
        ("no client", mcpconf.check, None),
        ("no client, every card", lambda text: mcpconf.check(text).to_dict(), None),
    ):
        ratio = time_ratio((function, text), (pure_python_decode, text), rounds)
        yield f"check, 2,000 servers, {name} / pure-Python decoder", ratio, target
    decoding = pure_python_decode, large_claude_json()
    for name, member in {"sound": MEMBER, **SLIPS}.items():
        ratio = time_ratio((check_claude_json, large_claude_json(member)), decoding, rounds)
        yield f"check, 4 MB .claude.json, {name} / pure-Python decoder", ratio, 3 if member == MEMBER else 6
