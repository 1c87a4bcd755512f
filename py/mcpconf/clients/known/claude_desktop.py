from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.clients.model import (
    COMMON_FIELDS,
    NO_VARIABLES,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Quirk,
    Start,
    per_system,
)
from mcpconf.syntax.tree import Node


def _switched_off(root: Node) -> Iterator[Quirk]:
    switch = root.at(("features", "isLocalDevMcpEnabled"))
    if switch and switch.value is False:
        yield Quirk(
            switch,
            _("This setting is reported to turn off every server in the file."),
            _("Set it to true, or remove it."),
        )


DIALECT = Dialect(
    fields=(*COMMON_FIELDS, Field("extensionId")),
    writes_type=False,
    remote=False,
    bad_entry_costs="entry",
    variables=NO_VARIABLES,
    start=Start(working_folder="undefined", mangles_spaces=True),
)

CLIENT = Client(
    id="claude-desktop",
    name="Claude Desktop",
    files=(
        ConfigFile(
            DIALECT,
            names=("claude_desktop_config.json",),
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
            disputed={
                "byte-order-mark": _(
                    "Claude Desktop refused such a file until at least July 2026, and could erase its servers. "
                    "Newer builds are reported to accept it."
                )
            },
            root_required=False,
            holds_other_settings=True,
            quirks=_switched_off,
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
