from mcpconf.clients.model import Client, ConfigFile, Dialect, Signs

CLIENT = Client(
    id="generic",
    name="mcpServers",
    files=(ConfigFile(Dialect(), signs=Signs(shared_names=("mcp.json",))),),
    evidence="convention",
    version=None,
    checked="2026-12-25",
    sources=("https://github.com/modelcontextprotocol/modelcontextprotocol/pull/2633",),
)
