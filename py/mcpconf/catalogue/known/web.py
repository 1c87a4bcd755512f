"""Documentation, search and browsers."""

from __future__ import annotations

from mcpconf.catalogue import DATE, reach
from mcpconf.catalogue.model import Citation, Listing, NeedsWords, OldPath, Outdated, Reads, Refuses, Scope, Superseded

_BRAVE = Citation("npm @brave/brave-search-mcp-server 2.1.4", DATE)
_FIRECRAWL = Citation("firecrawl/firecrawl-mcp-server 678c92a4", "2026-08-21")
_PERPLEXITY = Citation("perplexityai/modelcontextprotocol df5e29a5", "2026-07-30")
_BROWSER_URL, _ENDPOINT = "--browserUrl|--browser-url", "--wsEndpoint|--ws-endpoint"
_EXECUTABLE, _PROFILE = "--executablePath|--executable-path", "--userDataDir|--user-data-dir"
_AUTO_CONNECT = "--autoConnect|--auto-connect"

SERVERS = (
    Listing(
        "Context7",
        Citation("upstash/context7 c3248289", "2026-08-21"),
        "npm:@upstash/context7-mcp program:context7-mcp host:mcp.context7.com",
        reach.PUBLIC,
        (
            Reads(("CONTEXT7_API_KEY", "--api-key"), required=False),
            Refuses("--port", removable=True, scope=Scope(versions="latest")),
            Outdated("DEFAULT_MINIMUM_TOKENS"),
            OldPath("/sse", "removed"),
        ),
        path="/mcp",
        runtime="Node.js 20.18.1",
    ),
    Listing(
        "Microsoft Learn",
        Citation("MicrosoftDocs/mcp caa3d670", "2026-05-10"),
        "host:learn.microsoft.com",
        reach.PUBLIC,
        path="/api/mcp",
    ),
    Listing(
        "DeepWiki",
        Citation("docs.devin.ai", DATE),
        "host:mcp.deepwiki.com",
        reach.PUBLIC,
        (OldPath("/sse", "deprecated"),),
        path="/mcp",
    ),
    Listing(
        "OpenAI Docs",
        Citation("copies of OpenAI's page", DATE, is_primary=False),
        "host:developers.openai.com",
        reach.PUBLIC,
        path="/mcp",
    ),
    Listing(
        "Nuxt",
        Citation("nuxt/nuxt.com a38a8bdc", "2026-08-20"),
        "host:nuxt.com host:ui.nuxt.com",
        reach.PUBLIC,
        path="/mcp",
    ),
    Listing(
        "Svelte",
        Citation("sveltejs/mcp 802b379f", "2026-05-22"),
        "npm:@sveltejs/mcp host:mcp.svelte.dev",
        reach.PUBLIC,
        path="/mcp",
    ),
    Listing(
        "Brave",
        _BRAVE,
        "npm:@brave/brave-search-mcp-server image:mcp/brave-search",
        reach.WEB,
        (
            Reads(("BRAVE_API_KEY", "--brave-api-key", "BRAVE_API_KEY_FILE", "--brave-api-key-file")),
            NeedsWords("--transport stdio", "--transport|BRAVE_MCP_TRANSPORT", scope=Scope(("npm",), ">=1.0 <2.0")),
        ),
    ),
    Listing(
        "Exa",
        Citation("exa-labs/exa-mcp-server 15ffb505", "2026-08-20"),
        "npm:exa-mcp-server host:mcp.exa.ai",
        reach.WEB,
        (Reads(("EXA_API_KEY",), required=False),),
        path="/mcp",
        runtime="Node.js 20",
    ),
    Listing(
        "Tavily",
        Citation("tavily-ai/tavily-mcp 7bcf9075", "2026-04-24"),
        "npm:tavily-mcp host:mcp.tavily.com",
        reach.WEB,
        (Reads(("TAVILY_API_KEY",), required=False),),
        path="/mcp",
    ),
    Listing(
        "Firecrawl",
        _FIRECRAWL,
        "npm:firecrawl-mcp host:mcp.firecrawl.dev",
        reach.WEB,
        (Reads(("FIRECRAWL_API_KEY",), required=False),),
        path="/v2/mcp",
        runtime="Node.js 22",
    ),
    Listing(
        "mcp-server-firecrawl",
        _FIRECRAWL,
        "npm:mcp-server-firecrawl",
        reach.WEB,
        (Superseded("npm:firecrawl-mcp", True),),
    ),
    Listing(
        "Perplexity",
        _PERPLEXITY,
        "npm:@perplexity-ai/mcp-server",
        reach.WEB,
        (Reads(("PERPLEXITY_API_KEY",)),),
        runtime="Node.js 18",
    ),
    Listing(
        "server-perplexity-ask",
        _PERPLEXITY,
        "npm:server-perplexity-ask",
        reach.WEB,
        (Superseded("npm:@perplexity-ai/mcp-server", is_same=True),),
    ),
    Listing(
        "DuckDuckGo",
        Citation("nickclyde/duckduckgo-mcp-server 959bb84c", "2026-05-08"),
        "pypi:duckduckgo-mcp-server image:mcp/duckduckgo",
        reach.WEB,
    ),
    Listing(
        "Playwright",
        Citation("microsoft/playwright-mcp 7e0457a7", "2026-08-07"),
        "npm:@playwright/mcp program:playwright-mcp image:mcr.microsoft.com/playwright/mcp image:mcp/playwright",
        reach.BROWSER,
        (Refuses("--port", removable=True), Outdated("--vision", "--caps=vision")),
        runtime="Node.js 20",
    ),
    Listing(
        "Chrome DevTools",
        Citation("ChromeDevTools/chrome-devtools-mcp ebf58f2f", "2026-08-21"),
        "npm:chrome-devtools-mcp",
        reach.BROWSER,
        tuple(
            Refuses(setting, scope=Scope(versions="latest", when=rivals))
            for setting, rivals in (
                (_BROWSER_URL, _ENDPOINT),
                (f"{_BROWSER_URL}|{_ENDPOINT}", f"{_EXECUTABLE}|{_PROFILE}|--channel"),
                ("--isolated", f"{_PROFILE}|{_AUTO_CONNECT}"),
                (_EXECUTABLE, f"--channel|{_AUTO_CONNECT}"),
            )
        ),
        runtime="Node.js 20.19 / 22.12",
    ),
    Listing(
        "ExecuteAutomation Playwright",
        Citation("executeautomation/mcp-playwright 2349c289", "2025-12-13"),
        "npm:@executeautomation/playwright-mcp-server",
        reach.BROWSER,
    ),
    Listing(
        "Hugging Face",
        Citation("huggingface/hf-mcp-server e83f3350", "2026-08-21"),
        "host:huggingface.co npm:@llmindset/hf-mcp-server",
        reach.ACCOUNT,
        path="/mcp",
    ),
    Listing(
        "Apify",
        Citation("apify/apify-mcp-server 91ee491b", "2026-08-21"),
        "npm:@apify/actors-mcp-server host:mcp.apify.com",
        reach.ACCOUNT,
        (Reads(("APIFY_TOKEN",), has_other_source=True), OldPath("/sse", "removed")),
        runtime="Node.js 22",
    ),
)
