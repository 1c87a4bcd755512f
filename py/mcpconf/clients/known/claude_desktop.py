from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.clients.expanding import NO_VARIABLES
from mcpconf.clients.model import (
    COMMON_FIELDS,
    SETTINGS_FILE,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Parser,
    Signs,
    Start,
    Transports,
    per_system,
)
from mcpconf.clients.quirks import FileView, Quirk, pitfall
from mcpconf.syntax.tree import Node

LOCAL_SERVERS_OFF = pitfall(
    "local-servers-off",
    "claude-desktop",
    _("A setting turns off every server in the file"),
    _("Claude Desktop is reported to start none of the file's servers while isLocalDevMcpEnabled is false."),
    bad='{"features": {"isLocalDevMcpEnabled": false}, "mcpServers": {"notes": {"command": "notes-server"}}}',
    good='{"mcpServers": {"notes": {"command": "notes-server"}}}',
)


def _main_switch_off(root: Node) -> Node | None:
    switch = root.at(("features", "isLocalDevMcpEnabled"))
    return switch if switch and switch.value is False else None


def _switched_off(root: Node, file: FileView) -> Iterator[Quirk]:
    if switch := _main_switch_off(root):
        yield Quirk(
            LOCAL_SERVERS_OFF,
            switch,
            _("This setting is reported to turn off every server in the file."),
            _("Set it to true, or remove it."),
        )


DIALECT = Dialect(
    fields=(*COMMON_FIELDS, Field("extensionId")),
    transports=Transports({"stdio": "stdio"}, writes_type=False, untyped_url=None),
    bad_entry_costs="entry",
    variables=NO_VARIABLES,
    start=Start(working_folder="undefined", inherits_env=False, mangles_spaces=True),
)

CLIENT = Client(
    id="claude-desktop",
    name="Claude Desktop",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=("claude_desktop_config.json",)),
            locations=(
                per_system(
                    macos="~/Library/Application Support/Claude/claude_desktop_config.json",
                    windows=r"%APPDATA%\Claude\claude_desktop_config.json",
                    posix="~/.config/Claude/claude_desktop_config.json",
                ),
                {
                    "windows": r"%LOCALAPPDATA%\Packages\Claude_pzs8sxrjxfjjc\LocalCache\Roaming\Claude"
                    r"\claude_desktop_config.json"
                },
            ),
            parser=Parser(
                disputed={
                    "byte-order-mark": _(
                        "Claude Desktop refused such a file until at least July 2026, and could erase its servers. "
                        "Newer builds are reported to accept it."
                    )
                }
            ),
            layout=SETTINGS_FILE,
            quirks=(_switched_off,),
            switched_off=lambda root, servers: servers if _main_switch_off(root) else (),
        ),
    ),
    evidence="docs",
    version="2.16120",
    checked="2026-12-25",
    sources=(
        "https://github.com/modelcontextprotocol/modelcontextprotocol",
        "https://github.com/anthropics/claude-code/issues/26073",
        "https://github.com/cboxdk/statamic-mcp/issues/20",
        "https://github.com/tradesdontlie/tradingview-mcp/issues/406",
    ),
    logs={"macos": "~/Library/Logs/Claude/mcp*.log", "windows": r"%APPDATA%\Claude\logs\mcp*.log"},
    advice=(
        _(
            "On Windows, an MSIX install reads only the file under Packages and logs to {logs}. "
            "The Linux path is that of an unofficial build.",
            logs=r"%LOCALAPPDATA%\Claude\logs",
        ),
    ),
)
