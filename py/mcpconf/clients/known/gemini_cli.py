import re
from collections.abc import Iterator, Sequence

from mcpconf.base.messages import _
from mcpconf.base.references import Form, find_references, is_deliberate, substituted
from mcpconf.base.rule import Rule
from mcpconf.clients.expanding import Variables
from mcpconf.clients.model import (
    ARGS,
    COMMAND,
    CWD,
    ENV,
    HEADERS,
    MILLISECONDS,
    RESTART_COMMAND,
    SETTINGS_FILE,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Naming,
    Parser,
    Signs,
    Start,
    Strictness,
    Transports,
    in_home,
    in_project,
)
from mcpconf.clients.quirks import FileView, Quirk, ServerView, listed_names, mending, pitfall
from mcpconf.clients.roles import Role
from mcpconf.clients.shapes import OBJECT, POSITIVE, TEXT, TEXT_LIST, Shape, choice
from mcpconf.syntax.tree import Node

CRASHING_VALUE = pitfall(
    "crashing-value",
    "gemini-cli",
    _("A value crashes the client"),
    _("A client that does not check its entries can stop on one that is null, or whose arguments are one string."),
    bad={"command": "notes-server", "args": "--quiet"},
    good={"command": "notes-server", "args": ["--quiet"]},
)


def _crashes(server: ServerView, file: FileView) -> Iterator[Quirk]:
    entry, args = server.node, server.roles.get("args")
    culprit = entry if entry.kind == "null" else args if args and args.kind == "string" else None
    if culprit:
        yield Quirk(
            CRASHING_VALUE,
            culprit,
            _("Gemini CLI crashes on this value when it lists its servers."),
            _('Every server must be an object, and "args" a list of strings.'),
            damage="file",
        )


EATEN_DOLLAR = Rule(
    "eaten-dollar",
    "connection",
    _("A dollar sign will be taken for a variable"),
    _(
        "Gemini CLI reads a dollar sign and the word after it as a variable, and removes both if it is not set. "
        "That cuts passwords short."
    ),
    bad={"command": "notes-server", "env": {"CURRENCY": "us$dollar"}},
    good={"command": "notes-server", "env": {"CURRENCY": "us\\$dollar"}},
    fixable=True,
    client="gemini-cli",
).id
# These are expanded a second time, by a reader that cuts out an unset `$word` and knows an escape.
_EXPANDED_TWICE = ("env", "headers")


def _protect(text: str, place: Role) -> str:
    return text.replace("$", "\\$") if place in _EXPANDED_TWICE else text


def _unprotect(text: str, place: Role) -> list[str]:
    return re.split(r"\\(\$)", text) if place in _EXPANDED_TWICE else [text]


def _eaten_dollar(server: ServerView, file: FileView) -> Iterator[Quirk]:
    for role, node in server.strings:
        text = node.value
        eaten = [
            (found, _protect(text[found.start : found.end], role))
            for found in (find_references(text) if role in _EXPANDED_TWICE else ())
            if found.form is Form.BARE and not is_deliberate(found, text) and not text.endswith("\\", 0, found.start)
        ]
        if eaten:
            yield Quirk(
                EATEN_DOLLAR,
                node,
                _(
                    "{client} reads the dollar sign and the word after it as a variable, "
                    "and cuts both out if it is not set.",
                    client=CLIENT.name,
                ),
                _("To keep it, put two backslashes before the dollar sign."),
                mending(_("Protect the dollar sign"), file.editor.replace(node, substituted(text, eaten))),
            )


def _excluded_servers(root: Node, servers: Sequence[ServerView]) -> Iterator[ServerView]:
    lists = [root.at(("mcp", key)) for key in ("allowed", "excluded")]
    allowed, excluded = ({name.lower() for name in listed_names(node)} for node in lists)
    for server in servers:
        if server.name.value.lower() in excluded or (lists[0] and server.name.value.lower() not in allowed):
            yield server


# Strings are coerced to these.
TIMEOUT = POSITIVE._replace(kinds=("number", "string"))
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
    transports=Transports(
        types={"stdio": "stdio", "http": "http", "sse": "sse"},
        type_decides=False,
        writes_type=False,
        untyped_url="http",
        command_and_url="remote",
    ),
    strictness=Strictness(
        other_types="ignored",
        other_side_fields="ignored",
        unknown_fields="ignored",
        wrong_values="ignored",
        bad_urls="ignored",
    ),
    bad_entry_costs="entry",
    naming=Naming(reserved=("__proto__",)),
    variables=Variables(
        forms=(Form.BRACES, Form.DEFAULT, Form.BARE),
        known=True,
        protect=_protect,
        unprotect=_unprotect,
    ),
    start=Start(withheld_env=frozenset(WITHHELD_ENV.split()), working_folder="project"),
    quirks=(_crashes, _eaten_dollar),
)

CLIENT = Client(
    id="gemini-cli",
    name="Gemini CLI",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".gemini/settings.json", "gemini-cli/settings.json")),
            locations=(in_home(".gemini/settings.json"), in_project(".gemini/settings.json")),
            parser=Parser(tolerates=frozenset({"comment"}), duplicates="last wins"),
            layout=SETTINGS_FILE,
            switched_off=_excluded_servers,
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
