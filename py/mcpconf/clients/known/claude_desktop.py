from collections.abc import Iterator

from mcpconf.clients.terms import (
    COMMON_FIELDS,
    NO_VARIABLES,
    OBJECT,
    SETTINGS_FILE,
    UNDEFINED_VARIABLE,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    Node,
    Parser,
    Rule,
    ServerView,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    find_references,
    per_system,
    replace,
    user,
)

LOCAL_SERVERS_OFF = Rule(
    "local-servers-off",
    "structure",
    _("A setting turns off every server in the file"),
    _("Claude Desktop is reported to start none of the file's servers while isLocalDevMcpEnabled is false."),
    bad='{"features": {"isLocalDevMcpEnabled": false}, "mcpServers": {"notes": {"command": "notes-server"}}}',
    good='{"mcpServers": {"notes": {"command": "notes-server"}}}',
    client="claude-desktop",
).id


def _main_switch_off(root: Node) -> Node | None:
    switch = root.at(("features", "isLocalDevMcpEnabled"))
    return switch if switch and switch.value is False else None


def _switched_off(root: Node, file: FileView) -> Iterator[Diagnostic]:
    if switch := _main_switch_off(root):
        yield Diagnostic(
            LOCAL_SERVERS_OFF,
            switch,
            _('Setting "isLocalDevMcpEnabled" to false is reported to turn off every server in the file.'),
            _("Set it to true, or remove it."),
        )


def _is_bundle(root: Node) -> bool:
    """Whether the manifest is a server bundle's. Browser extensions have a manifest_version too."""
    return "server" in root.members and bool(root.members.keys() & {"manifest_version", "dxt_version"})


def _undeclared_settings(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    declared = file.document.root.at(("user_config",)) if file.document.root else None
    for _role, node in server.strings:
        names = {found.name for found in find_references(node.value) if found.form is Form.USER_CONFIG}
        if any(declared is None or name not in declared.members for name in names):
            yield Diagnostic(
                UNDEFINED_VARIABLE,
                node,
                _('The value refers to a setting that "user_config" does not define, so nothing asks for it.'),
                _('Add it to "user_config", or correct the name.'),
            )


DIALECT = Dialect(
    fields=(*COMMON_FIELDS, Field("extensionId")),
    transports=Transports({"stdio": "stdio"}, writes_type=False, untyped_url=None),
    bad_entry_costs="entry",
    variables=NO_VARIABLES,
    start=Start(working_folder="undefined", inherits_env=False, mangles_spaces=True),
)

BUNDLE_NAMES = frozenset({"__dirname", "HOME", "DESKTOP", "DOCUMENTS", "DOWNLOADS", "pathSeparator", "/"})
BUNDLE = replace(
    DIALECT,
    fields=(*COMMON_FIELDS, Field("platform_overrides", OBJECT, firm=False)),
    variables=Variables(forms=(Form.USER_CONFIG,), known=True, editor_names=BUNDLE_NAMES),
    quirks=(_undeclared_settings,),
)

NAME = "claude_desktop_config.json"
PACKAGED = user(
    {"windows": rf"%LOCALAPPDATA%\Packages\Claude_pzs8sxrjxfjjc\LocalCache\Roaming\Claude\{NAME}"},
    note=_(
        "On Windows, Claude Desktop may keep a second file under Packages. Paste that path into the address bar of "
        "File Explorer: if the file is there, it is the one that counts, even if Edit Config opens the other. "
        "If only its Claude folder is there, put the file in it."
    ),
)
USUAL = per_system(
    macos=f"~/Library/Application Support/Claude/{NAME}",
    windows=rf"%APPDATA%\Claude\{NAME}",
    posix=f"~/.config/Claude/{NAME}",
)

CLIENT = Client(
    id="claude-desktop",
    name="Claude Desktop",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=(NAME,),
                settings=("preferences", "globalShortcut", "isUsingBuiltInNodeForMcp", "cowork*", "isDxt*"),
            ),
            (user(USUAL, hidden_by=(PACKAGED,)), PACKAGED),
            _("Your own settings"),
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
        ConfigFile(
            BUNDLE,
            Signs(shared_names=("manifest.json",), recognises=_is_bundle),
            label=_("A bundle's manifest (MCPB)"),
            roots=(("server", "mcp_config"),),
            layout=replace(SETTINGS_FILE, one_server=True),
        ),
    ),
    menu=_("In the Claude menu, open Settings, Developer, Edit Config."),
    is_main=True,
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
    other_logs=(
        {"windows": r"%LOCALAPPDATA%\Claude\logs\mcp*.log"},
        {"windows": r"%LOCALAPPDATA%\Packages\Claude_*\LocalCache\Roaming\Claude\logs\mcp*.log"},
    ),
)
