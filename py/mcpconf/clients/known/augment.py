from __future__ import annotations

from collections.abc import Iterator

from mcpconf.clients.terms import (
    ARGS,
    COMMAND,
    CWD,
    ENV,
    FLAG,
    HEADERS,
    HELP,
    JSONC,
    SCALAR,
    SCHEMA,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Flag,
    Form,
    Grammar,
    Installer,
    Pairs,
    Parser,
    ServerView,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    or_null,
    per_system,
    project,
    replace,
    system,
    user,
)


def _folder_in_headers(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    for role, node in server.strings:
        if role == "headers" and any(
            found.form is Form.EDITOR for found in DIALECT.variables.expanded_in(node.value, role)
        ):
            yield Diagnostic(
                "unexpanded-variable",
                node,
                _("Augment does not expand the project's folder in a header."),
                _("Write the full path or value instead."),
            )


# Its schema checks every field, whichever transport the entry has.
DIALECT = Dialect(
    fields=(
        TYPE,
        COMMAND,
        replace(ARGS, shape=replace(TEXT_LIST, each=SCALAR)),
        replace(ENV, shape=replace(TEXT_MAP, each=or_null(SCALAR))),
        CWD,
        URL,
        HEADERS,
        Field("disabled", FLAG, "disabled"),
        *(Field(key, TEXT) for key in ("clientId", "name", "title")),
    ),
    transports=Transports(
        types={"stdio": "stdio", "http": "http", "sse": "sse"}, untyped_url="http", command_and_url="remote"
    ),
    strictness=replace(SCHEMA, other_side_fields="checked"),
    bad_entry_costs="file",
    variables=Variables(
        known=True,
        editor_names=frozenset({"workspaceFolder"}),
        caveat=_("Augment does not start a server if one of its variables is not set and has no default."),
    ),
    start=Start(uses_shell=True, inherits_env=False, finds_cmd_scripts=True),
    quirks=(_folder_in_headers,),
)


def _installer() -> Installer:
    settings = (*(Flag(flags, "setting", takes="none") for flags in ("--replace -r", "--project", "--local")), HELP)
    add = Grammar(
        ("auggie",),
        (
            Flag("--transport -t", "transport", pattern="stdio|http|sse"),
            Flag("--url -u", "url"),
            Flag("--command -c", "command"),
            Flag("--args", "args", holds="spaces"),
            Flag("--env -e", "env"),
            Flag("--header -H", "headers"),
            *settings,
        ),
        parser="commander",
        env=Pairs("=", "dropped"),
        headers=Pairs(":", "dropped", "both"),
        entries={"stdio": {"type": "stdio", "env": {}}, "http": {"type": "http"}, "sse": {"type": "sse"}},
        forbidden=r"\.+",
        refuses=frozenset({"any-help"}),
        splits="arguments",
    )
    add_json = replace(add, options=settings, subcommand="mcp add-json", launch="in-json", parser=None)
    return Installer((add, add_json), aliases=("Augment", "Augment Code", "Auggie"))


CLIENT = Client(
    id="augment",
    name="Augment",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=(".augment/settings.json", ".augment/settings.local.json", "augment/settings.json"),
                settings=("toolPermissions", "indexingAllowDirs"),
            ),
            (
                user(".augment/settings.json"),
                project(".augment/settings.json"),
                project(".augment/settings.local.json", "local"),
                system("settings.json", linux="/etc/augment", macos="/etc/augment", windows=r"%ProgramData%\augment"),
            ),
            parser=Parser(tolerates=JSONC, may_be_blank=True, duplicates="last wins"),
            layout=SETTINGS_FILE,
        ),
    ),
    evidence="observed",
    version="Auggie CLI 0.36.0",
    checked="2026-12-26",
    sources=("https://github.com/augmentcode/auggie",),
    restart=_("In a session, run /restart-mcp."),
    logs=per_system(posix="/tmp/augment-log.txt", macos="$TMPDIR/augment-log.txt", windows=r"%TEMP%\augment-log.txt"),
    status_command="auggie mcp list",
    graphical=False,
    advice=(_("Only Augment's command line reads the file. Its editor extensions have a settings panel for servers."),),
    installer=_installer,
)
