from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.references import Form
from mcpconf.clients.model import (
    ARGS,
    COMMAND,
    CWD,
    ENV,
    HEADERS,
    MILLISECONDS,
    RESTART_COMMAND,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Quirk,
    Start,
    Variables,
    in_home,
    in_project,
)
from mcpconf.clients.shapes import OBJECT, TEXT, TEXT_LIST, Shape, choice
from mcpconf.syntax.tree import Node


def _crashes(entry: Node) -> Iterator[Quirk]:
    args = entry.members.get("args")
    culprit = entry if entry.kind == "null" else args if args and args.kind == "string" else None
    if culprit:
        yield Quirk(
            culprit,
            _("Gemini CLI crashes on this value when it lists its servers."),
            _('Every server must be an object, and "args" a list of strings.'),
            fatal=True,
        )


# Strings are coerced to these.
TIMEOUT = Shape(_("a number above 0"), ("number", "string"), lambda value: isinstance(value, str) or value > 0)
TRUST = Shape(_("true or false"), ("boolean", "string"))

WITHHELD_ENV = """
    PYTHONPATH PYTHONSTARTUP NODE_OPTIONS NODE_PATH NODE_CLI_FLAGS _FORCE_NODE_OPTIONS ELECTRON_RUN_AS_NODE
    RUBYOPT RUBYLIB PERL5OPT PERL5LIB PERL5DB LD_PRELOAD LD_AUDIT LD_DEBUG LD_PROFILE LD_LIBRARY_PATH
    DYLD_INSERT_LIBRARIES DYLD_FORCE_FLAT_NAMESPACE DYLD_LIBRARY_PATH DYLD_FRAMEWORK_PATH DYLD_FALLBACK_LIBRARY_PATH
    DYLD_FALLBACK_FRAMEWORK_PATH BASH_ENV ENV JAVA_TOOL_OPTIONS _JAVA_OPTIONS CLASSPATH DOTNET_STARTUP_HOOKS
    CORECLR_PROFILER_PATH CORECLR_ENABLE_PROFILING
"""

DIALECT = Dialect(
    fields=(
        TYPE,
        COMMAND,
        ARGS,
        ENV,
        CWD,
        Field("httpUrl", TEXT, "url", "remote", implies="http"),
        URL,
        HEADERS,
        Field("tcp", TEXT),
        Field("description", TEXT, "description"),
        Field("timeout", TIMEOUT, "timeout", milliseconds=MILLISECONDS),
        Field("trust", TRUST, "approve_all", usual=True),
        Field("includeTools", TEXT_LIST, "included_tools"),
        Field("excludeTools", TEXT_LIST, "excluded_tools"),
        Field("oauth", OBJECT),
        Field("extension", OBJECT),
        Field("targetAudience", TEXT),
        Field("targetServiceAccount", TEXT),
        Field("authProviderType", choice("dynamic_discovery", "google_credentials", "service_account_impersonation")),
    ),
    types={"stdio": "stdio", "http": "http", "sse": "sse"},
    type_decides=False,
    writes_type=False,
    untyped_url="http",
    command_and_url="remote",
    other_types="ignored",
    other_side_fields="ignored",
    unknown_fields="ignored",
    wrong_values="ignored",
    bad_urls="ignored",
    bad_entry_costs="entry",
    reserved_names=("__proto__",),
    variables=Variables(
        forms=(Form.BRACES, Form.DEFAULT, Form.BARE),
        known=True,
        dollar_eaten_in=("env", "headers"),
        literal_dollar="\\$",
    ),
    start=Start(withheld_env=frozenset(WITHHELD_ENV.split()), working_folder="project"),
    quirks=_crashes,
)

CLIENT = Client(
    id="gemini-cli",
    name="Gemini CLI",
    files=(
        ConfigFile(
            DIALECT,
            names=(".gemini/settings.json", "gemini-cli/settings.json"),
            locations=(in_home(".gemini/settings.json"), in_project(".gemini/settings.json")),
            tolerates=frozenset({"comment"}),
            duplicates="last wins",
            root_required=False,
            holds_other_settings=True,
        ),
    ),
    evidence="observed",
    version="0.72.0",
    checked="2026-12-25",
    sources=("https://github.com/google-gemini/gemini-cli",),
    restart=RESTART_COMMAND,
    status_command="gemini mcp list",
    graphical=False,
    unread=(".mcp.json",),
    advice=(
        _("A project's servers start only once you trust its folder."),
        _('A variable with TOKEN in its name reaches a server only if "env" refers to it.'),
    ),
)
