from collections.abc import Iterator
from dataclasses import replace

from mcpconf.base.messages import _
from mcpconf.clients.model import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    HEADERS,
    JSONC,
    MILLISECONDS,
    RESTART_COMMAND,
    SCHEMA,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Layout,
    Naming,
    Parser,
    Signs,
    Transports,
    in_home,
    in_project,
)
from mcpconf.clients.quirks import FileView, Quirk, ServerView, pitfall
from mcpconf.clients.shapes import FLAG, LIST, NUMBER, POSITIVE_WHOLE, TEXT, TEXT_LIST, choice, or_null

STAYS_ENABLED = pitfall(
    "stays-enabled",
    "copilot-cli",
    _("A disabled server is still listed as enabled"),
    _('Copilot CLI checks that "disabled" is true or false, but was not seen to obey it.'),
    bad={"command": "notes-server", "disabled": True},
    good={"command": "notes-server"},
)


def _stays_enabled(server: ServerView, file: FileView) -> Iterator[Quirk]:
    switch = server.node.members.get("disabled")
    if switch and switch.value is True:
        yield Quirk(
            STAYS_ENABLED,
            switch,
            _("Copilot CLI accepts this setting but still lists the server as enabled."),
            _("To be sure that it is off, take the entry out of the file."),
        )


# From the package's API schema. A value of another kind was seen to drop the entry; null was not tried.
API_FIELDS = (
    Field("displayName", TEXT),
    Field("excludeTools", LIST),
    Field("disableToolCache", FLAG),
    Field("disableSecretMasking", FLAG),
    Field("slowConnectionThresholdMs", NUMBER),
    Field("oauthScopes", LIST, side="remote"),
    Field("oauthPublicClient", FLAG, side="remote"),
    Field("headersRefreshTtlMs", NUMBER, side="remote"),
    Field("oauthGrantType", choice("authorization_code", "client_credentials"), side="remote"),
    Field("deferTools", choice("auto", "never")),
)

DIALECT = Dialect(
    fields=(
        TYPE,
        replace(COMMAND, shape=TEXT),
        ARGS,
        ENV,
        CWD,
        URL,
        HEADERS,
        Field("tools", TEXT_LIST, "included_tools", usual=["*"]),
        Field("timeout", POSITIVE_WHOLE, "timeout", milliseconds=MILLISECONDS),
        Field("disabled", FLAG),
        Field("oauthClientId", TEXT, side="remote"),
        Field("oauth", side="remote"),
        *(replace(known, shape=or_null(known.shape)) for known in API_FIELDS),
        *map(Field, ("auth", "oidc", "filterMapping", "events", "notifications")),
    ),
    transports=Transports(
        types={"stdio": "stdio", "local": "stdio", "http": "http", "streamable-http": "http", "sse": "sse"},
        untyped_url="http",
        command_and_url="local",
    ),
    strictness=SCHEMA._replace(bad_urls="rejected"),
    bad_entry_costs="entry",
    naming=Naming(
        forbidden=r"^\s*$|[\t}]|^/+|//+",
        description=_(
            "A name cannot be blank, start with a slash, or hold a tab, a closing brace or two slashes in a row."
        ),
    ),
    quirks=(_stays_enabled,),
)

CLIENT = Client(
    id="copilot-cli",
    name="Copilot CLI",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".copilot/mcp-config.json",)),
            locations=(in_home(".copilot/mcp-config.json"),),
            parser=Parser(tolerates=JSONC | BOM | {"missing-comma"}, duplicates="last wins"),
        ),
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".github/mcp.json",), shared_names=(".mcp.json",)),
            locations=(in_project(".mcp.json"), in_project(".github/mcp.json")),
            parser=Parser(duplicates="last wins"),
            layout=Layout(root_required=False, bare="map"),
        ),
    ),
    evidence="observed",
    version="1.0.102",
    checked="2026-12-25",
    sources=("https://github.com/github/copilot-cli",),
    restart=RESTART_COMMAND,
    status_command="copilot mcp list",
    graphical=False,
    unread=(".vscode/mcp.json",),
    advice=(_("A project's servers start only once you trust its folder."),),
)
