from __future__ import annotations

from collections.abc import Sequence

from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    DISABLED,
    ENV,
    FLAG,
    HEADERS,
    HELP,
    JSONC,
    LIST,
    MILLISECONDS,
    NUMBER,
    POSITIVE_WHOLE,
    RESTART_COMMAND,
    SCHEMA,
    TEXT,
    TEXT_LIST,
    TRUST_FOLDER,
    TYPE,
    URL,
    Client,
    ConfigFile,
    DenyList,
    Dialect,
    Entry,
    Field,
    Flag,
    Form,
    Gates,
    Grammar,
    Host,
    Installer,
    Layout,
    Location,
    Move,
    Naming,
    Pairs,
    Parser,
    Shape,
    Signs,
    Stops,
    Store,
    Transports,
    Variables,
    _,
    choice,
    every,
    listed_names,
    object_lists,
    of_project,
    or_null,
    project,
    replace,
    user,
    waits_for_trust,
)

# From the package's API schema. A value of another kind was seen to drop the entry; null was not tried.
API_FIELDS = (
    Field("displayName", TEXT),
    Field("excludeTools", LIST, "excluded_tools"),
    Field("disableToolCache", FLAG),
    Field("disableSecretMasking", FLAG),
    Field("slowConnectionThresholdMs", NUMBER),
    Field("oauthScopes", LIST, side="remote"),
    Field("oauthPublicClient", FLAG, side="remote"),
    Field("headersRefreshTtlMs", NUMBER, side="remote"),
    Field("oauthGrantType", choice("authorization_code", "client_credentials"), side="remote"),
    Field("deferTools", choice("auto", "never")),
)

SWITCH_OR_SETTINGS = Shape(_("true, false or an object"), ("boolean", "object"))
FILTER = choice("none", "markdown", "hidden_characters")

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
        Field("disabled", FLAG, "disabled"),
        Field("oauthClientId", TEXT, side="remote"),
        Field("oauth", side="remote"),
        *(replace(known, shape=or_null(known.shape)) for known in API_FIELDS),
        Field("auth", SWITCH_OR_SETTINGS),
        Field("oidc", SWITCH_OR_SETTINGS),
        Field("filterMapping", replace(FILTER, kinds=("string", "object"), each=FILTER)),
        *map(Field, ("events", "notifications")),
    ),
    transports=Transports(
        types={"stdio": "stdio", "local": "stdio", "http": "http", "streamable-http": "http", "sse": "sse"},
        untyped_url="http",
        command_and_url="local",
    ),
    strictness=replace(SCHEMA, bad_urls="rejected"),
    bad_entry_costs="entry",
    naming=Naming(
        forbidden=r"^\s*$|[\t}]|^/+|//+",
        description=_(
            "A name cannot be blank, start with a slash, or hold a tab, a closing brace or two slashes in a row."
        ),
    ),
    variables=Variables(
        forms=(Form.BRACES, Form.DEFAULT, Form.BARE), known=True, expands_tilde=lambda place: place == "cwd"
    ),
)

SHARED = project(".mcp.json", rank=2, reach="repository")


def _own(name: str, rank: int | None = None) -> Location:
    return user(f".copilot/{name}", Move("COPILOT_HOME", "{}/" + name), rank=rank)


IN_REPOSITORY = (
    project(f".github/copilot/{name}.json", reach="folder-and-root") for name in ("settings.local", "settings")
)
SETTINGS = Store((*IN_REPOSITORY, _own("settings.json")), tolerates=JSONC | BOM)
STATE = Store((_own("config.json"),), tolerates=JSONC | BOM)
POLICY = Store((Location("system", {"linux": "/etc/github-copilot/managed-settings.json"}),), tolerates=JSONC | BOM)


def _trust(host: Host, files: Sequence[Entry]) -> Stops:
    """Pass over a project's files until its folder, or one above it, is trusted."""
    listed = host.usual(STATE).at("trustedFolders")
    folders = filter(None, map(host.named, listed_names(listed.node)))
    if host.variable("COPILOT_ALLOW_ALL") == "true" or any(map(host.folder.is_relative_to, folders)):
        return ()
    return every(of_project(files), waits_for_trust(host, CLIENT.name, listed))


GATES = Gates(
    files=(_trust,),
    winners=(
        *object_lists(POLICY),
        DenyList(SETTINGS.at(DISABLED), step=_("Take it off that list, or run `copilot mcp enable` with its name.")),
    ),
    stores=(POLICY, SETTINGS),
)


def _installer() -> Installer:
    add = Grammar(
        ("copilot",),
        (
            Flag("--transport", "transport", pattern="stdio|http|sse"),
            Flag("--env", "env"),
            Flag("--header", "headers"),
            Flag("--tools", "field", "tools", holds="commas"),
            Flag("--timeout", "field", "timeout", holds="number", pattern=r"[1-9]\d{0,9}"),
            *(Flag(flag, "setting", takes="none") for flag in ("--json", "--show-secrets")),
            HELP,
        ),
        parser="clap",
        address="by-its-look",
        env=Pairs("=", trims="both"),
        headers=Pairs(":=", trims="both"),
        entries={
            "stdio": {"tools": ["*"], "type": "local", "args": []},
            "http": {"tools": ["*"], "type": "http"},
            "sse": {"tools": ["*"], "type": "sse"},
        },
        refuses=frozenset({"bad-address"}),
    )
    return Installer((add,))


CLIENT = Client(
    id="copilot-cli",
    name="Copilot CLI",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".copilot/mcp-config.json",)),
            locations=(_own("mcp-config.json", rank=1),),
            label=_("Your own servers"),
            parser=Parser(tolerates=JSONC | BOM | {"missing-comma"}, duplicates="last wins"),
        ),
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".github/mcp.json",), shared_names=(".mcp.json",)),
            locations=(
                SHARED,
                project(
                    ".github/mcp.json",
                    rank=2,
                    reach="repository",
                    hidden_by=(SHARED,),
                    note=_("While .mcp.json exists, all of .github/mcp.json is ignored."),
                ),
            ),
            label=_("A project's servers"),
            parser=Parser(duplicates="last wins"),
            layout=Layout(root_required=False, bare="map"),
        ),
    ),
    menu=_("In a session, /mcp add and /mcp edit open a form."),
    gates=GATES,
    merges="entries",
    evidence="observed",
    version="1.0.102",
    checked="2026-12-25",
    sources=("https://github.com/github/copilot-cli",),
    restart=RESTART_COMMAND,
    status_command="copilot mcp list",
    graphical=False,
    unread=(".vscode/mcp.json", ".copilot/mcp.json"),
    advice=(TRUST_FOLDER,),
    installer=_installer,
)
