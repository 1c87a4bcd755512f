from collections.abc import Iterator

from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    FLAG,
    HELP,
    LIST,
    MILLISECONDS,
    NO_VARIABLES,
    OBJECT,
    POSITIVE_WHOLE,
    RESTART_COMMAND,
    SCHEMA,
    SECONDS,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    TRUST_FOLDER,
    URL,
    WHOLE,
    Bounds,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Flag,
    Grammar,
    Installer,
    Move,
    Naming,
    Pairs,
    Parser,
    ServerView,
    Shape,
    Signs,
    Start,
    Transports,
    _,
    choice,
    project,
    record,
    repair,
    replace,
    user,
    variable_name,
)


def _literal_token(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    token = server.node.members.get("bearer_token")
    if token is None:
        return
    key, name = "bearer_token_env_var", variable_name(f"{file.shown(server.name)}_token")
    edits = file.editor.update(server.node, {key: name}, ["bearer_token"]) if server.side == "remote" else None
    follow_up = _("Set the variable {name} to the value that was in the file.", name=name)
    yield Diagnostic(
        "foreign-field",
        token.label,
        _('"{key}" is no longer allowed in this file.', key=token.label),
        _('Put the token in an environment variable, and give that variable\'s name in "{key}".', key=key),
        repair(_('Use "{key}"', key=key), edits, drops=[token], follow_up=follow_up),
        damage="file",
    )


VARIABLE = Shape(
    _("a variable's name"),
    ("string", "object"),
    fields={"name": TEXT, "source": choice("local", "remote")},
    required=("name",),
    closed=True,
)
NOT_NEGATIVE = Shape(_("a number, 0 or more"), ("number",), Bounds(0))
APPROVAL_MODE = choice("auto", "prompt", "writes", "approve")

DIALECT = Dialect(
    fields=(
        replace(COMMAND, shape=TEXT),
        ARGS,
        ENV,
        Field("env_vars", Shape(_("a list of names"), ("array",), each=VARIABLE), "forwarded_env", "local"),
        CWD,
        URL,
        Field("http_headers", TEXT_MAP, "headers", "remote"),
        Field("env_http_headers", TEXT_MAP, "header_variables", "remote"),
        Field("bearer_token_env_var", TEXT, "bearer_variable", "remote"),
        Field("oauth", OBJECT, side="remote"),
        Field("enabled", FLAG, "enabled"),
        Field("required", FLAG),
        Field("supports_parallel_tool_calls", FLAG),
        Field("startup_timeout_sec", NOT_NEGATIVE, "startup_timeout", milliseconds=SECONDS),
        Field("startup_timeout_ms", WHOLE, "startup_timeout", milliseconds=MILLISECONDS),
        Field("tool_timeout_sec", NOT_NEGATIVE, "timeout", milliseconds=SECONDS),
        Field("enabled_tools", TEXT_LIST, "included_tools"),
        Field("disabled_tools", TEXT_LIST, "excluded_tools"),
        Field("scopes", TEXT_LIST),
        Field("oauth_resource", TEXT, side="remote"),
        Field("tools", replace(OBJECT, each=record(approval_mode=APPROVAL_MODE))),
        Field("default_tools_approval_mode", APPROVAL_MODE, "approve_all", usual="approve"),
        Field("name", TEXT),
        Field("auth", TEXT),
        Field("environment_id", TEXT),
        Field("startup_readiness", TEXT),
        Field("tool_input_schema_max_bytes", POSITIVE_WHOLE),
        Field("http_headers_helper", side="remote"),
        Field("http_headers_helper_env_vars"),
        Field("omit_tools_from", LIST),
    ),
    transports=Transports(types={}, untyped_url="http", command_and_url="rejected"),
    strictness=replace(SCHEMA, other_types="unknown", other_side_fields="rejected"),
    bad_entry_costs="file",
    naming=Naming(
        forbidden=r"[^A-Za-z0-9_.:@/-]+|^$", description=_("Use only unaccented letters, digits and _ - . : @ /")
    ),
    variables=NO_VARIABLES,
    start=Start(working_folder="project", inherits_env=False),
    quirks=(_literal_token,),
)


def _installer() -> Installer:
    add = Grammar(
        ("codex",),
        (
            Flag("--url", "url"),
            Flag("--env", "env"),
            Flag("--bearer-token-env-var", "field", "bearer_token_env_var", side="remote"),
            Flag("--oauth-resource", "field", "oauth_resource", side="remote"),
            Flag("--oauth-client-id", "field", "oauth.client_id", side="remote"),
            Flag("--oauth-client-secret", "field", "oauth.client_secret", side="remote"),
            Flag("--oauth-client-registration", "setting", side="remote"),
            *(Flag(flags, "setting") for flags in ("--config -c", "--enable", "--disable")),
            HELP,
        ),
        parser="clap",
        launch="last",
        address="never",
        env=Pairs("=", trims="name"),
        forbidden=r"[^A-Za-z0-9_.:@/-]+",
        refuses=frozenset({"other-side", "extra-words", "repeats"}),
    )
    return Installer((add,))


CLIENT = Client(
    id="codex",
    name="Codex",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(
                names=(".codex/config.toml",),
                recognises=lambda root: "mcp_servers" in root.members,
                settings=("model", "model_*", "approval_policy", "sandbox_mode", "projects"),
            ),
            locations=(
                user(".codex/config.toml", Move("CODEX_HOME", "{}/config.toml"), rank=1),
                project(".codex/config.toml", rank=2),
            ),
            syntax="toml",
            parser=Parser(tolerates=BOM, may_be_blank=True, duplicates="rejected"),
            roots=(("mcp_servers",),),
            layout=SETTINGS_FILE,
        ),
    ),
    is_main=True,
    menu=_("In the editor extension, click the gear, then Codex Settings, then Open config.toml."),
    merges="fields",
    evidence="observed",
    version="0.177.3",
    checked="2026-12-25",
    sources=("https://github.com/openai/codex",),
    restart=RESTART_COMMAND,
    status_command="codex mcp list",
    graphical=False,
    advice=(
        TRUST_FOLDER,
        _('Servers get a minimal environment: name any other variable in "env_vars".'),
    ),
    installer=_installer,
)
