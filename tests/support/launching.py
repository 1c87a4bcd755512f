"""Entries written as command lines."""

import shlex

import mcpconf
from support.configs import config, entries, faults


def launched(line, **fields):
    """`NAME=value` words before the program become `env`. A backslash is an ordinary character."""
    words = [word.replace("\0", "\\") for word in shlex.split(line.replace("\\", "\0"))]
    env = {}
    while "=" in words[0] and words[0].partition("=")[0].isupper():
        name, _equals, env[name] = words.pop(0).partition("=")
    return {"command": words[0], "args": words[1:], **({"env": env} if env else {}), **fields}


def assert_mended(broken, rule, mended, client="claude-code", os=None):
    """The fault is named, also in the redacted copy, and `fix` gives `mended`. With None, there is no repair."""
    text, options = config(client, notes=broken), {"client": client, "os": os}
    assert rule in faults(mcpconf.check(text, **options))
    assert rule in faults(mcpconf.check(mcpconf.redact(text).text, **options))
    fixed = mcpconf.fix(text, unsafe=True, **options).text
    assert {"args": [], **entries(fixed, client)["notes"]} == {"args": [], **(mended or broken)}
    assert not mended or faults(mcpconf.check(fixed, **options)) == []
