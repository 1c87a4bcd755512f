"""The Model Context Protocol project's reference servers."""

from __future__ import annotations

from mcpconf.base.messages import Message
from mcpconf.catalogue import reach
from mcpconf.catalogue.model import Citation, Fact, Listing, Outdated, Reads, Scope, Superseded

CURRENT = Citation("modelcontextprotocol/servers 76d64c82", "2026-07-29")
_ARCHIVE = Citation("modelcontextprotocol/servers 1f705677", "2025-05-29")
_NPM = "npm:@modelcontextprotocol/server-"
_ARCHIVED = Superseded(is_archived=True)


def _archived(name: str, reaches: Message, *facts: Fact, image: str = "", successor: Superseded = _ARCHIVED) -> Listing:
    return Listing(f"server-{name}", _ARCHIVE, f"{_NPM}{name} {image}", reaches, (successor, *facts))


SERVERS = (
    Listing("Filesystem", CURRENT, f"{_NPM}filesystem image:mcp/filesystem", reach.FILES, takes_folders=True),
    Listing("Memory", CURRENT, f"{_NPM}memory image:mcp/memory", reach.ONE_FILE),
    Listing("Sequential thinking", CURRENT, f"{_NPM}sequential-thinking image:mcp/sequentialthinking", reach.NOTHING),
    Listing("Everything", CURRENT, f"{_NPM}everything", None),
    Listing("Fetch", CURRENT, "pypi:mcp-server-fetch image:mcp/fetch", reach.ANY_ADDRESS),
    Listing("Git", CURRENT, "pypi:mcp-server-git image:mcp/git", reach.REPOSITORIES),
    Listing("Time", CURRENT, "pypi:mcp-server-time image:mcp/time", reach.NOTHING),
    _archived(
        "github",
        reach.ACCOUNT,
        Reads(("GITHUB_PERSONAL_ACCESS_TOKEN",), required=False, mistaken=("GITHUB_TOKEN",)),
        image="image:mcp/github",
        successor=Superseded("image:ghcr.io/github/github-mcp-server", is_archived=True),
    ),
    _archived(
        "brave-search",
        reach.WEB,
        Reads(("BRAVE_API_KEY",)),
        successor=Superseded("npm:@brave/brave-search-mcp-server", is_same=True, is_archived=True),
    ),
    _archived("postgres", reach.DATABASE, Reads(("<postgresql://…>",))),
    _archived("puppeteer", reach.BROWSER, image="image:mcp/puppeteer"),
    _archived("slack", reach.ACCOUNT, Reads(("SLACK_BOT_TOKEN",)), Reads(("SLACK_TEAM_ID",)), image="image:mcp/slack"),
    _archived("gitlab", reach.ACCOUNT, Reads(("GITLAB_PERSONAL_ACCESS_TOKEN",))),
    _archived("google-maps", reach.WEB, Reads(("GOOGLE_MAPS_API_KEY",))),
    _archived("gdrive", reach.ACCOUNT, Outdated("GOOGLE_CLIENT_ID|GOOGLE_CLIENT_SECRET", scope=Scope())),
    _archived("redis", reach.DATABASE),
    _archived("everart", reach.ACCOUNT),
    _archived("aws-kb-retrieval", reach.CLOUD),
    Listing("SQLite", _ARCHIVE, "pypi:mcp-server-sqlite", reach.DATABASE, (_ARCHIVED,)),
    Listing("mcp-server-sentry", _ARCHIVE, "pypi:mcp-server-sentry", reach.ACCOUNT, (_ARCHIVED,)),
)
