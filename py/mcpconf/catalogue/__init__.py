"""What is known of published servers."""

from __future__ import annotations

_ARCHIVED_NPM = "aws-kb-retrieval brave-search everart gdrive github gitlab google-maps postgres puppeteer redis slack"
_ARCHIVED = {
    *(("npm", f"@modelcontextprotocol/server-{name}") for name in _ARCHIVED_NPM.split()),
    ("pypi", "mcp-server-sentry"),
    ("pypi", "mcp-server-sqlite"),
}


def is_archived(ecosystem: str, name: str) -> bool:
    return (ecosystem, name) in _ARCHIVED
