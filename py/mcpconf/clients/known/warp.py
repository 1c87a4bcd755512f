from __future__ import annotations

from collections.abc import Iterator

from mcpconf.clients.terms import (
    APPROVE_SERVERS,
    ARGS,
    COMMAND,
    CWD,
    ENV,
    ENVIRONMENT_FORMS,
    FATAL_REFERENCE,
    HEADERS,
    RELOADS_ITSELF,
    SCHEMA,
    TEXT,
    URL,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    Layout,
    Node,
    Parser,
    ServerView,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    find_references,
    or_null,
    per_system,
    project,
    repair,
    replace,
    substituted,
    user,
)

# Warp takes the first of these that the file has.
ROOTS = (("mcp", "servers"), ("servers",), (USUAL_ROOT_KEY,), ("mcp_servers",))
# It looks up whatever stands between the braces, and no variable has a name like these.
_NO_NAMES = (Form.DEFAULT, Form.ENV_PREFIX, Form.INPUT, Form.EDITOR, Form.SETTING, Form.FILE, Form.USER_CONFIG)


def _first_root(root: Node) -> ConfigFile | None:
    return next((replace(FILE, roots=(path,)) for path in ROOTS if root.at(path)), None)


def _fatal_references(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    for node in server.node.walk():
        if fatal := [found for found in find_references(node.text or "") if found.form in _NO_NAMES]:
            plain = substituted(node.value, ((found, Form.BRACES.spell(found.name)) for found in fatal))
            edits = (
                file.editor.replace(node, plain) if all(found.form in ENVIRONMENT_FORMS for found in fatal) else None
            )
            yield Diagnostic(
                FATAL_REFERENCE,
                node,
                _("Warp takes all the text between these braces for a variable's name, and finds no such variable."),
                _("Write the value itself, or a plain {form}.", form=Form.BRACES.value),
                repair(_("Use this client's notation"), edits, drops=[node]),
                damage="file",
            )


DIALECT = Dialect(
    fields=(
        COMMAND,
        ARGS,
        # A value that is no string is left out of these two.
        replace(ENV, firm=False),
        replace(CWD, key="working_directory", shape=or_null(TEXT)),
        URL,
        replace(URL, key="serverUrl"),
        replace(HEADERS, firm=False),
        Field("description", or_null(TEXT), "description", firm=False),
    ),
    transports=Transports(types={}, untyped_url="http", falls_back=("http",), command_and_url="local"),
    strictness=SCHEMA,
    bad_entry_costs="entry",
    variables=Variables(
        forms=(Form.BRACES,),
        known=True,
        caveat=_("If one variable is not set, or is empty, Warp loads no server from this file."),
    ),
    start=Start(working_folder="project", finds_cmd_scripts=True, through_cmd=("*",)),
    quirks=(_fatal_references,),
)

FILE = ConfigFile(
    DIALECT,
    Signs(names=(".warp/.mcp.json", ".agents/.mcp.json")),
    (user(".warp/.mcp.json"), project(".warp/.mcp.json"), project(".agents/.mcp.json", is_borrowed=True)),
    parser=Parser(tolerates=frozenset({"missing-outer-braces"})),
    layout=Layout(root_required=False),
    variant=_first_root,
)

CLIENT = Client(
    id="warp",
    name="Warp",
    files=(FILE,),
    evidence="source",
    version=None,
    asks_shell=True,
    checked="2026-12-26",
    sources=("https://github.com/warpdotdev/warp", "https://github.com/warpdotdev/docs"),
    menu=_("Open Settings, Agents, MCP servers."),
    restart=RELOADS_ITSELF,
    logs=per_system(
        posix="~/.local/state/warp-terminal/mcp/*.log",
        windows=r"%LOCALAPPDATA%\warp\Warp\data\logs\mcp\*.log",
        macos="~/Library/Group Containers/2BBY89MBSN.dev.warp/"
        "Library/Application Support/dev.warp.Warp-Stable/mcp/*.log",
    ),
    advice=(APPROVE_SERVERS,),
)
