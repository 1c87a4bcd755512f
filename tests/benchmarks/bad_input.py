"""The slowest and the largest answer to texts that no one should bring."""

import mcpconf
from benchmarks.measuring import peak_bytes, seconds
from benchmarks.scaling import whole_report

# Each stands where a server's arguments would.
VALUES = {
    "open brackets": "[" * 200_000,
    "open braces": "{" * 200_000,
    "commas": "[" + "," * 1_000_000 + "]",
    "quotes and backslashes": '"\\' * 500_000,
    "quotes": '"' * 1_000_000,
    "long number": "[" + "1" * 100_000 + "]",
    "long argument": '["' + "a" * 1_000_000 + '"]',
    "lone surrogate": '["\ud800"]',
}
FILES = {
    "mcp.json": '{"mcpServers": {"a": {"command": "a", "args": %s}}}',
    "config.toml": '[mcp_servers.a]\ncommand = "a"\nargs = %s\n',
    "config.yaml": "extensions:\n  a:\n    cmd: a\n    args: %s\n",
}
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
BAD_INPUTS = {
    **{f"{name} in {file}": (frame % value, file) for file, frame in FILES.items() for name, value in VALUES.items()},
    "nested aliases": (ALIASES, "config.yaml"),
}


def measure(rounds):
    """Rows of a name, a figure and its target. Each text is run once."""
    calls = [
        (f"{function.__name__}, {name}", lambda text, function=function, file=file: function(text, filename=file), text)
        for name, (text, file) in BAD_INPUTS.items()
        for function in (whole_report, mcpconf.fix, mcpconf.redact)
    ]
    slowest, name = max((seconds(call, text), name) for name, call, text in calls)
    yield f"slowest bad input, s ({name})", slowest, 5
    yield "most memory for a bad input, GB", max(peak_bytes(call, text) for _, call, text in calls) / 1e9, 1
