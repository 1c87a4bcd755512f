"""Tickets, notes, designs, chat and payments."""

from __future__ import annotations

from mcpconf.catalogue import DATE, reach
from mcpconf.catalogue.model import Citation, Listing, NeedsWords, OldPath, Outdated, Reads, Scope, Superseded

_ATLASSIAN_SETUP = Citation("sooperset/mcp-atlassian 01c201d9", DATE)
_NOTION = Citation("makenotion/notion-mcp-server 1d384207", "2026-07-25")


def _on_cloud(product: str) -> tuple[Reads, Reads]:
    """A personal token serves only a self-hosted site."""
    scope = Scope(when=f"{product}_URL~.atlassian.net", source=_ATLASSIAN_SETUP)
    others = "ATLASSIAN_OAUTH_CLOUD_ID", "ATLASSIAN_OAUTH_ENABLE", "--env-file"
    token = f"{product}_API_TOKEN", f"--{product.lower()}-token", *others
    user = f"{product}_USERNAME", f"--{product.lower()}-username", *others
    return (
        Reads(token, mistaken=(f"{product}_PERSONAL_TOKEN",), has_other_source=True, scope=scope),
        Reads(user, mistaken=(f"{product}_EMAIL",), has_other_source=True, scope=scope),
    )


SERVERS = (
    Listing(
        "Atlassian",
        Citation("atlassian/atlassian-mcp-server 94a30436", "2026-07-27"),
        "host:mcp.atlassian.com",
        reach.ACCOUNT,
        (OldPath("/v1/sse", "deprecated"),),
        path="/v1/mcp",
    ),
    Listing(
        "mcp-atlassian",
        Citation("sooperset/mcp-atlassian 436b37e4", "2026-08-21"),
        "pypi:mcp-atlassian image:ghcr.io/sooperset/mcp-atlassian",
        reach.ACCOUNT,
        (*_on_cloud("JIRA"), *_on_cloud("CONFLUENCE")),
        read_only=("READ_ONLY_MODE", "--read-only"),
    ),
    Listing(
        "Linear",
        Citation("linear/cursor-plugin c2c4cb2a", "2026-02-09"),
        "host:mcp.linear.app",
        reach.ACCOUNT,
        (
            OldPath(
                "/sse",
                "removed",
                Scope(source=Citation("the server's own refusal, quoted in OpenHands/agent-canvas#1132", "2026-06-04")),
            ),
        ),
        path="/mcp",
    ),
    Listing("Notion", _NOTION, "host:mcp.notion.com", reach.ACCOUNT, path="/mcp"),
    Listing(
        "notion-mcp-server",
        _NOTION,
        "npm:@notionhq/notion-mcp-server image:mcp/notion",
        reach.ACCOUNT,
        (Superseded("host:mcp.notion.com"), Reads(("NOTION_TOKEN", "OPENAPI_MCP_HEADERS"))),
    ),
    Listing(
        "Figma",
        Citation("figma/mcp-server-guide 7f6562c4", "2026-08-20"),
        "host:mcp.figma.com",
        reach.ACCOUNT,
        path="/mcp",
    ),
    Listing(
        "Framelink Figma",
        Citation("GLips/Figma-Context-MCP c083d65c", "2026-06-24"),
        "npm:figma-developer-mcp",
        reach.ACCOUNT,
        (
            NeedsWords("--stdio", "--stdio|NODE_ENV=cli", ("stdio",)),
            Reads(
                ("FIGMA_API_KEY", "--figma-api-key", "FIGMA_OAUTH_TOKEN", "--figma-oauth-token", "--env"),
                has_other_source=True,
            ),
        ),
        runtime="Node.js 20.20",
    ),
    Listing(
        "Slack",
        Citation("slackapi/slack-mcp-plugin 5a4ffe5e", "2026-03-09"),
        "host:mcp.slack.com",
        reach.ACCOUNT,
        path="/mcp",
    ),
    Listing(
        "slack-mcp-server",
        Citation("korotovsky/slack-mcp-server b24b1b08", "2026-03-03"),
        "npm:slack-mcp-server image:ghcr.io/korotovsky/slack-mcp-server",
        reach.ACCOUNT,
        (
            Reads(("SLACK_MCP_XOXP_TOKEN", "SLACK_MCP_XOXB_TOKEN", "SLACK_MCP_XOXC_TOKEN SLACK_MCP_XOXD_TOKEN")),
            NeedsWords("--transport stdio", "--transport|-t", scope=Scope(("image",))),
        ),
    ),
    Listing(
        "Obsidian",
        Citation("MarkusPfundstein/mcp-obsidian eb33932a", "2026-08-20"),
        "pypi:mcp-obsidian",
        reach.NOTES,
        (Reads(("OBSIDIAN_API_KEY",), has_other_source=True),),
    ),
    Listing(
        "Basic Memory",
        Citation("basicmachines-co/basic-memory 4d1dfdb7", "2026-08-21"),
        "pypi:basic-memory program:basic-memory",
        reach.NOTES,
        (NeedsWords("mcp"),),
    ),
    Listing(
        "Stripe",
        Citation("stripe/ai bad904b0", "2026-08-21"),
        "npm:@stripe/mcp host:mcp.stripe.com",
        reach.PAYMENTS,
        (Reads(("STRIPE_SECRET_KEY", "--api-key")), Outdated("--tools")),
        runtime="Node.js 18",
    ),
)
