from mcpconf.clients.terms import COMMON_FIELDS, URL, Client, ConfigFile, Dialect, KeyPath, Node, Signs, replace

# Some apps give the address under these keys.
OTHER_ADDRESSES = (replace(URL, key="httpUrl", implies="http"), replace(URL, key="serverUrl"))


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    keys = entry.members.keys()
    is_other = not keys & {"command", "url"} and any(known.key in keys for known in OTHER_ADDRESSES)
    return OTHER_ADDRESS if is_other else None


DIALECT = Dialect(variant=_variant)
OTHER_ADDRESS = replace(DIALECT, fields=(*COMMON_FIELDS, *OTHER_ADDRESSES))

CLIENT = Client(
    id="generic",
    name="mcpServers",
    files=(ConfigFile(DIALECT, Signs(shared_names=("mcp.json",))),),
    evidence="convention",
    version=None,
    checked="2026-12-25",
    sources=("https://github.com/modelcontextprotocol/modelcontextprotocol/pull/2633",),
)
