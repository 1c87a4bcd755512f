"""Rules on a text that is no config file: an `mcp add` line, an install link, a registry file, a log."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.rules.findings import Finding, finding_of

_GOOD_LINE = "claude mcp add notes -- npx -y notes-server@1.0.0"
_LINK = "https://kiro.dev/launch/mcp/add?name=notes&config=%7B%22command%22%3A%22notes-server%22{}%7D"
_REGISTRY_FILE = """{
  "name": "com.example/notes",
  "packages": [
    {
      "registryType": "npm",
      "identifier": "notes-server",
      "version": "1.0.0",
      "PLACEArguments": [{"type": "named", "name": "--mode", "value": "read"}]
    }
  ]
}
"""

# The readers in `inputs/` report these.
RULES = (
    Rule(
        "refused-command",
        "structure",
        _("The client refuses this mcp add line"),
        _("Each client's command has its own options and its own order, so a line that one takes can fail in another."),
        bad="claude mcp add notes npx -y notes-server@1.0.0",
        good=_GOOD_LINE,
        fixable=True,
        client=None,
    ),
    Rule(
        "misread-command",
        "connection",
        _("The client takes this mcp add line, but adds another server than was meant"),
        _("It may take an address for a program, or a server's option for its own, and still report success."),
        bad="claude mcp add notes https://example.com/mcp",
        good="claude mcp add --transport http notes https://example.com/mcp",
        fixable=True,
        client=None,
    ),
    Rule(
        "shell-quoting",
        "connection",
        _("The shell changes the line before the client sees it"),
        _("Outside quotes, signs such as & and $ are the shell's own, and a line continues only after its last sign."),
        bad="codex mcp add notes --url https://example.com/mcp?team=blue&mode=read",
        good="codex mcp add notes --url 'https://example.com/mcp?team=blue&mode=read'",
        fixable=True,
        client=None,
    ),
    Rule(
        "broken-install-link",
        "structure",
        _("The install link does not give its server as meant"),
        _("A link holds a server's entry in encoded form, so a slip in it cannot be seen until someone clicks."),
        bad=_LINK.format("%2C"),
        good=_LINK.format(""),
        fixable=True,
        client=None,
    ),
    Rule(
        "no-usable-launch",
        "structure",
        _("The registry file gives nothing that a client can start or reach"),
        _("A client needs a package that it can start with one command, or the address of a remote server."),
        bad='{"name": "com.example/notes", "packages": []}',
        good=_REGISTRY_FILE.replace("PLACE", "package"),
        client=None,
    ),
    Rule(
        "server-argument-for-launcher",
        "connection",
        _("A registry file gives the server's arguments to its launcher"),
        _("Clients put runtimeArguments before the package's name, and packageArguments after it."),
        bad=_REGISTRY_FILE.replace("PLACE", "runtime"),
        good=_REGISTRY_FILE.replace("PLACE", "package"),
        fixable=True,
        client=None,
    ),
    Rule(
        "partly-checked",
        "structure",
        _("A part of the text was not checked"),
        _("A report is about one app that mcpconf knows, and about servers that a config file can hold."),
        bad=f"{_GOOD_LINE}\ncodex mcp add notes -- npx -y notes-server@1.0.0",
        good=_GOOD_LINE,
        client=None,
    ),
    Rule(
        "not-a-config",
        "structure",
        _("The text is a bare command, an address or a log"),
        _("No app reads such a text as its config. mcpconf can add the server to your file, or explain the error."),
        bad="npx -y notes-server@1.0.0",
        good='{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-server@1.0.0"]}}}',
        client=None,
    ),
)


def check_file(config: Config) -> Iterator[Finding]:
    for flaw in config.source.reading.flaws if config.source.reading else ():
        server = config.server_holding(flaw.entry) if flaw.entry else None
        seen = finding_of(flaw, server)
        if flaw.damage:
            yield seen.as_error("entry" if server else "unread", certain=True, consequence=flaw.consequence)
        else:
            yield seen.as_note() if flaw.rule == "partly-checked" else seen.as_warning(flaw.consequence)
