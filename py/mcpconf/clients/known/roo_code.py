from __future__ import annotations

from collections.abc import Iterator

from mcpconf.clients.terms import (
    COMMON_FIELDS,
    FLAG,
    RELOAD_EDITOR,
    SCHEMA,
    SECONDS,
    TEXT,
    TEXT_LIST,
    Bounds,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    Parser,
    Rule,
    ServerView,
    Shape,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    in_vs_code,
    project,
    replace,
    user,
)

UNTYPED_ADDRESS = Rule(
    "untyped-address",
    "structure",
    _("An address with no type is read in two ways"),
    _("Roo Code takes it for SSE when the whole file is sound, and refuses it when it loads entry by entry."),
    bad={"url": "https://example.com/sse"},
    good={"type": "sse", "url": "https://example.com/sse"},
    client="roo-code",
).id


def _untyped_url(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    url = server.roles.get("url")
    if url and not server.roles.keys() & {"type", "command"} and not (url.text or "").endswith("/mcp"):
        yield Diagnostic(
            UNTYPED_ADDRESS,
            url.label,
            _('With no "type", Roo Code uses SSE or refuses the entry, depending on how it loads the file.'),
            _('Add "type": "streamable-http" or "type": "sse".'),
        )


STORAGE = "globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json"
TIMEOUT = Shape(_("a number of seconds from 1 to 3600"), ("number",), Bounds(1, 3600))

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("cwd", TEXT, "cwd"),
        Field("disabled", FLAG, "disabled"),
        Field("timeout", TIMEOUT, "timeout", milliseconds=SECONDS),
        Field("alwaysAllow", TEXT_LIST, "approved_tools"),
        Field("disabledTools", TEXT_LIST, "excluded_tools"),
        Field("watchPaths", TEXT_LIST),
    ),
    transports=Transports(
        types={"stdio": "stdio", "streamable-http": "http", "sse": "sse"}, untyped_url="sse", command_and_url="rejected"
    ),
    strictness=replace(SCHEMA, other_side_fields="rejected", bad_urls="rejected"),
    bad_entry_costs="file",
    variables=Variables(forms=(Form.ENV_PREFIX,), known=True, editor_names=frozenset({"workspaceFolder"})),
    start=Start(working_folder="project", inherits_env=False, finds_cmd_scripts=True, through_cmd=("*",)),
    quirks=(_untyped_url,),
)

CLIENT = Client(
    id="roo-code",
    name="Roo Code",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".roo/mcp.json",)),
            locations=(project(".roo/mcp.json", rank=2),),
            label=_("A project's servers"),
            parser=Parser(duplicates="last wins"),
        ),
        ConfigFile(
            # The global file loads entry by entry at start-up, but not on a reload.
            replace(DIALECT, bad_entry_costs="unknown"),
            signs=Signs(
                names=("rooveterinaryinc.roo-cline/settings/mcp_settings.json",), shared_names=("mcp_settings.json",)
            ),
            locations=(
                user(
                    in_vs_code(STORAGE),
                    rank=1,
                    note=_("The setting roo-cline.customStoragePath moves this file."),
                ),
            ),
            rare_locations=tuple(
                user(in_vs_code(STORAGE, editor), rank=1, is_apart=True)
                for editor in ("Code - Insiders", "VSCodium", "Cursor", "Windsurf")
            ),
            label=_("Your own servers"),
            parser=Parser(duplicates="last wins"),
        ),
    ),
    menu=_("In the MCP settings view, click Edit Global MCP or Edit Project MCP."),
    merges="entries",
    evidence="source",
    version="3.52.1",
    asks_shell=True,
    checked="2026-12-25",
    sources=("https://github.com/RooCodeInc/Roo-Code",),
    restart=RELOAD_EDITOR,
)
