from dataclasses import replace

from mcpconf.base.messages import _
from mcpconf.clients.model import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    MILLISECONDS,
    NO_VARIABLES,
    RESTART_COMMAND,
    SECONDS,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    NameRule,
    Start,
    in_home,
    in_project,
)
from mcpconf.clients.shapes import (
    FLAG,
    LIST,
    OBJECT,
    POSITIVE_WHOLE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    WHOLE,
    Shape,
    choice,
    record,
)

VARIABLE = Shape(
    _("a variable's name"), ("string", "object"), fields={"name": TEXT, "source": choice("local", "remote")}
)
NOT_NEGATIVE = Shape(_("a number, 0 or more"), ("number",), lambda value: value >= 0)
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
        Field("startup_readiness", TEXT),
        Field("tool_input_schema_max_bytes", POSITIVE_WHOLE),
        Field("http_headers_helper", side="remote"),
        Field("http_headers_helper_env_vars"),
        Field("omit_tools_from", LIST),
    ),
    types={},
    untyped_url="http",
    command_and_url="rejected",
    other_side_fields="rejected",
    unknown_fields="ignored",
    wrong_values="rejected",
    bad_urls="ignored",
    refused_fields=("bearer_token",),
    bad_entry_costs="file",
    name_rule=NameRule(r"[^A-Za-z0-9_.:@/-]+|^$", _("Use only unaccented letters, digits and _ - . : @ /")),
    variables=NO_VARIABLES,
    start=Start(working_folder="project"),
)

CLIENT = Client(
    id="codex",
    name="Codex",
    files=(
        ConfigFile(
            DIALECT,
            names=(".codex/config.toml",),
            locations=(in_home(".codex/config.toml"), in_project(".codex/config.toml")),
            recognises=lambda root: "mcp_servers" in root.members,
            syntax="toml",
            tolerates=BOM,
            may_be_blank=True,
            duplicates="rejected",
            roots=(("mcp_servers",),),
            root_required=False,
            holds_other_settings=True,
        ),
    ),
    evidence="observed",
    version="0.177.3",
    checked="2026-12-25",
    sources=("https://github.com/openai/codex",),
    restart=RESTART_COMMAND,
    status_command="codex mcp list",
    graphical=False,
    advice=(
        _("A project's servers start only once you trust its folder."),
        _('Servers get a minimal environment: name any other variable in "env_vars".'),
    ),
)
