from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcpconf.clients.terms import (
    APPROVE_SERVERS,
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    FLAG,
    HEADERS,
    JSONC,
    MILLISECONDS,
    NO_VARIABLES,
    OBJECT,
    POSITIVE,
    RESTART_COMMAND,
    SCALAR,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    TYPE,
    UNCHECKED,
    URL,
    AllowList,
    Client,
    ConfigFile,
    DenyList,
    Diagnostic,
    Dialect,
    Entry,
    Field,
    FileView,
    Flag,
    Form,
    Gates,
    Host,
    Installer,
    Move,
    Parser,
    Rule,
    ServerView,
    Setting,
    Signs,
    Start,
    Stop,
    Stops,
    Store,
    Transports,
    Variables,
    _,
    args_as_text,
    choice,
    crashes_on,
    in_home,
    installer,
    kept_out_by,
    null_entry,
    of_project,
    project,
    project_entry,
    repair,
    replace,
    system,
    transport_meant,
    user,
    waits_for_approval,
    wildcard_names,
)

HTTP_URL = replace(URL, key="httpUrl", implies="http")

TYPE_WITHOUT_EFFECT = Rule(
    "type-without-effect",
    "structure",
    _("The type does not decide how the server is reached"),
    _('Qwen Code goes by the key alone: "url" is SSE and "httpUrl" is Streamable HTTP, whatever "type" says.'),
    bad={"type": "http", "url": "https://example.com/notes"},
    good={"httpUrl": "https://example.com/notes"},
    fixable=True,
    client="qwen-code",
).id


def _type_without_effect(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    kind, url = server.node.members.get("type"), server.roles.get("url")
    if kind and url and url.label.value == "url" and transport_meant(kind.text or "") == "http":
        edits = file.editor.update(server.node, {HTTP_URL.key: url.data()}, ["type", "url"])
        yield Diagnostic(
            TYPE_WITHOUT_EFFECT,
            kind.label,
            _('Qwen Code ignores "type", and uses SSE for an address under "url".'),
            _('The key here is "{key}".', key=HTTP_URL.key),
            repair(_('Use "{key}"', key=HTTP_URL.key), edits, respells=[url.label], drops=[kind]),
        )


FIELDS = (
    COMMAND,
    replace(ARGS, shape=replace(TEXT_LIST, each=SCALAR)),
    replace(ENV, shape=replace(TEXT_MAP, each=SCALAR)),
    CWD,
    HTTP_URL,
    URL,
    replace(HEADERS, shape=replace(TEXT_MAP, each=SCALAR)),
    Field("description", TEXT, "description"),
    Field("timeout", POSITIVE, "timeout", milliseconds=MILLISECONDS),
    Field("discoveryTimeoutMs", POSITIVE, "startup_timeout", milliseconds=MILLISECONDS),
    Field("trust", FLAG, "approve_all", usual=True),
    Field("includeTools", TEXT_LIST, "included_tools"),
    Field("excludeTools", TEXT_LIST, "excluded_tools"),
    Field("oauth", OBJECT),
    Field("versionNegotiation", choice("auto", "legacy")),
    *(Field(key, TEXT) for key in ("authProviderType", "targetAudience", "targetServiceAccount")),
)

DIALECT = Dialect(
    fields=FIELDS,
    transports=Transports(types={}, untyped_url="sse", command_and_url="remote"),
    strictness=UNCHECKED,
    bad_entry_costs="entry",
    variables=Variables(forms=(Form.BRACES, Form.BARE), known=True),
    start=Start(working_folder="project"),
    quirks=(crashes_on(null_entry, args_as_text), _type_without_effect),
)
# In the file that it shares with other apps, the type counts and nothing is expanded.
SHARED = replace(
    DIALECT,
    fields=(TYPE, *FIELDS),
    transports=replace(DIALECT.transports, types={"stdio": "stdio", "http": "http", "sse": "sse"}, type_decides=False),
    variables=NO_VARIABLES,
    quirks=(),
)


OWN = user(".qwen/settings.json", Move("QWEN_HOME", "{}/settings.json"))
IN_PROJECT = project(".qwen/settings.json")
SYSTEM = system(
    "settings.json",
    linux="/etc/qwen-code",
    macos="/Library/Application Support/QwenCode",
    windows=r"C:\ProgramData\qwen-code",
)
SETTINGS = Store((SYSTEM, IN_PROJECT, OWN), tolerates=BOM | {"comment"})
APPROVALS = Store(
    (user(".qwen/mcpApprovals.json", Move("QWEN_CODE_MCP_APPROVALS_PATH"), Move("QWEN_HOME", "{}/mcpApprovals.json")),),
    tolerates=SETTINGS.tolerates,
)


def _approval(host: Host, entries: Sequence[Entry]) -> Stops:
    for entry in of_project(entries):
        answer = project_entry(host, host.usual(APPROVALS), entry.folder).at(entry.subject.name, "status")
        if answer.value == "rejected":
            yield (
                entry,
                Stop("off", _("It was turned off in the app."), _("Run `qwen mcp approve` with its name."), answer),
            )
        elif answer.value != "approved":
            yield entry, waits_for_approval(CLIENT.name, answer)


def _allow_list(host: Host) -> Sequence[Setting]:
    return [listed for listed in SETTINGS.at("mcp", "allowed")(host)[:1] if listed.node and listed.node.items]


GATES = Gates(
    winners=(
        DenyList(SETTINGS.at("mcp", "excluded"), wildcard_names),
        AllowList(_allow_list, wildcard_names),
        _approval,
    ),
    # An approval lapses when the entry changes.
    has_unseen=True,
)


def _installer() -> Installer:
    gemini = installer("gemini-cli").commands[0]
    oauth = {
        "client-id": "clientId",
        "client-secret": "clientSecret",
        "redirect-uri": "redirectUri",
        "authorization-url": "authorizationUrl",
        "token-url": "tokenUrl",
    }
    options = (
        *(option for option in gemini.options if option.written not in ("--transport", "--debug")),
        Flag("--transport -t", "transport", pattern="stdio|http|sse"),
        *(Flag(f"--oauth-{flag}", "field", f"oauth.{key}", side="remote") for flag, key in oauth.items()),
        Flag("--oauth-scopes", "field", "oauth.scopes", holds="commas", side="remote"),
    )
    add = replace(
        gemini,
        programs=("qwen",),
        options=options,
        address="unless-told",
        env=replace(gemini.env, cuts_value=False),
        entries={"stdio": {"args": []}, "http": {}, "sse": {}},
        keys={},
    )
    return Installer((add,), aliases=("Qwen", "Qwen Coder"))


CLIENT = Client(
    id="qwen-code",
    name="Qwen Code",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=(".qwen/settings.json", "qwen-code/settings.json", "qwencode/settings.json"),
                settings=(
                    "$version",
                    "modelProviders",
                    "env",
                    "general",
                    "ui",
                    "security",
                    "context",
                    "tools",
                    "mcp",
                    "model",
                    "ide",
                    "privacy",
                    "telemetry",
                    "advanced",
                ),
            ),
            (OWN, IN_PROJECT, SYSTEM),
            _("Settings"),
            parser=Parser(tolerates=BOM | {"comment"}, duplicates="last wins"),
            layout=SETTINGS_FILE,
            switched_off=kept_out_by(wildcard_names),
            off_list=lambda container: ("mcp", "excluded"),
        ),
        ConfigFile(
            SHARED,
            Signs(shared_names=(".mcp.json",)),
            (project(".mcp.json", is_borrowed=True),),
            _("A project's servers, shared with other apps"),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
    gates=GATES,
    evidence="observed",
    version="0.24.4",
    checked="2026-12-26",
    sources=("https://github.com/QwenLM/qwen-code",),
    restart=RESTART_COMMAND,
    logs=in_home(".qwen/debug/latest"),
    status_command="qwen mcp list",
    graphical=False,
    advice=(APPROVE_SERVERS, _("Qwen Code writes its log only when it is started with --debug.")),
    installer=_installer,
)
