"""Names that people, and models, take for a server's. None was looked up in a registry, where anyone can take one."""

from __future__ import annotations

from mcpconf.catalogue.known.reference import CURRENT
from mcpconf.catalogue.model import Citation, Misnomer

_REFERENCE = "npm:@modelcontextprotocol/server-"

# These look official. They hold real packages too, so only a name made from a known server's counts as invented.
OFFICIAL_LOOKING_SCOPES = ("@modelcontextprotocol", "@anthropic", "@anthropic-ai")

MISNOMERS = {
    f"{_REFERENCE}google-drive": Misnomer(f"{_REFERENCE}gdrive", CURRENT),
    f"{_REFERENCE}postgresql": Misnomer(f"{_REFERENCE}postgres", CURRENT),
    **{f"{_REFERENCE}{name}": Misnomer(None, CURRENT) for name in ("youtube", "hubspot", "docker")},
    "npm:mcp-server-time": Misnomer("pypi:mcp-server-time", CURRENT),
    "npm:@microsoft/playwright-mcp": Misnomer(
        "npm:@playwright/mcp", Citation("microsoft/playwright-mcp 7e0457a7", "2026-08-07")
    ),
    "npm:@upstreamapi/context7": Misnomer(
        "npm:@upstash/context7-mcp", Citation("upstash/context7 c3248289", "2026-08-21")
    ),
    "npm:task-master-mcp": Misnomer(
        "npm:task-master-ai", Citation("eyaltoledano/claude-task-master c0c98d36", "2026-04-23")
    ),
    "pypi:serena": Misnomer("pypi:serena-agent", Citation("oraios/serena 7fcbca7e", "2026-08-20")),
    "pypi:mcp-remote": Misnomer("npm:mcp-remote", Citation("geelen/mcp-remote d26e5a82", "2026-08-21")),
    "image:mcp/sequential-thinking": Misnomer(
        "image:mcp/sequentialthinking", Citation("docker/mcp-registry 818bf169", "2026-07-08")
    ),
}
