"""What ten times the input costs, in time and in memory."""

import contextlib
import json
import os
import tempfile
from functools import partial
from pathlib import Path

import mcpconf
from benchmarks.library import broken, entry, sound
from benchmarks.measuring import peak_bytes, time_ratio
from mcpconf.analysis import Settings, analyse
from mcpconf.cli import main
from mcpconf.edits.sync import Rules, sync_into

ATTEMPT = """\
2026-01-05T10:00:00.000Z [notes-{0}] [info] Initializing server...
2026-01-05T10:00:00.100Z [notes-{0}] [info] Message from client: {{"method":"initialize","id":{1}}}
2026-01-05T10:00:00.200Z [notes-{0}] [error] spawn uvx ENOENT
2026-01-05T10:00:00.300Z [notes-{0}] [info] Server transport closed
"""


def add_into(text):
    return mcpconf.add("npx -y @example/tides", into=text, client="claude-code")


def whole_report(text, **options):
    return mcpconf.check(text, **options).to_dict()


def add_all(text):
    return mcpconf.add(text, client="claude-code")


def remove_one(text):
    return mcpconf.edit(text, "notes-1", remove=True, client="claude-code")


def compare_with_newer(text):
    return mcpconf.compare(text, text.replace("1.2.0", "1.3.0").replace("/srv/", "/opt/"), client="claude-code")


def sync_to_codex(text):
    return sync_into(analyse(text, Settings("claude-code")), analyse("", Settings("codex")), Rules(), "en")


def log(attempts):
    return "".join(ATTEMPT.format(number % 10, number) for number in range(attempts))


def readme(blocks):
    servers = (json.dumps({"mcpServers": {f"notes-{number}": entry(number)}}, indent=2) for number in range(blocks))
    return "".join(f"## Cursor\n\nAdd this to your file:\n\n```json\n{block}\n```\n\n" for block in servers)


def repository(parent, projects):
    """Each project has two files that differ."""
    root = parent / str(projects)
    for number in range(projects):
        (root / f"p{number}/.cursor").mkdir(parents=True)
        (root / f"p{number}/.cursor/mcp.json").write_text(sound(4))
        (root / f"p{number}/.mcp.json").write_text(sound(3))
    return root


def check_folder(root):
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
        main(["check", str(root)])


def measure(rounds):
    """Rows of a name, a ratio and its target."""
    with tempfile.TemporaryDirectory() as folder:
        for name, function, make, count in (
            ("check, servers", whole_report, sound, 500),
            ("fix, servers", mcpconf.fix, broken, 500),
            ("redact, servers", mcpconf.redact, sound, 500),
            ("add, servers in the file", add_into, sound, 200),
            ("add, servers added", add_all, sound, 10),
            ("edit, servers in the file", remove_one, sound, 200),
            ("compare, servers", compare_with_newer, sound, 200),
            ("sync, servers", sync_to_codex, sound, 50),
            ("diagnose, attempts", mcpconf.diagnose, log, 500),
            ("Markdown, blocks", partial(whole_report, filename="README.md"), readme, 50),
            ("a folder, projects", check_folder, partial(repository, Path(folder)), 20),
        ):
            large, small = (function, make(10 * count)), (function, make(count))
            yield f"{name}: {10 * count:,} / {count}, time", time_ratio(large, small, rounds), 13
            yield f"{name}: {10 * count:,} / {count}, memory", peak_bytes(*large) / peak_bytes(*small), 13
