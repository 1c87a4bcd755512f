import re
from collections.abc import Iterator, Sequence

from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    HEADERS,
    HELP,
    JSONC,
    MILLISECONDS,
    OBJECT,
    POSITIVE,
    RESTART_COMMAND,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TRUST_FOLDER,
    TYPE,
    UNCHECKED,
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
    Location,
    Move,
    Naming,
    Node,
    Pairs,
    Parser,
    Role,
    Rule,
    ServerView,
    Shape,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    args_as_text,
    choice,
    crashes_on,
    find_references,
    is_deliberate,
    listed_names,
    null_entry,
    project,
    repair,
    replace,
    substituted,
    system,
    user,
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


def _eaten_dollar(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    for role, node in server.strings:
        text = node.value
        eaten = [
            (found, _protect(text[found.start : found.end], role))
            for found in (find_references(text) if role in _EXPANDED_TWICE else ())
            if found.form is Form.BARE and not is_deliberate(found, text) and not text.endswith("\\", 0, found.start)
        ]
        if eaten:
            yield Diagnostic(
                EATEN_DOLLAR,
                node,
                _(
                    "{client} reads the dollar sign and the word after it as a variable, "
                    "and cuts both out if it is not set.",
                    client=CLIENT.name,
                ),
                _("To keep it, put two backslashes before the dollar sign."),
                repair(_("Protect the dollar sign"), file.editor.replace(node, substituted(text, eaten))),
            )


def _excluded_servers(root: Node, servers: Sequence[ServerView]) -> Iterator[ServerView]:
    """A chat matches names with their case, and takes an empty allow list for no limit. `mcp list` does neither."""
    allowed, excluded = (listed_names(root.at(("mcp", key))) for key in ("allowed", "excluded"))
    for server in servers:
        if server.name.value in excluded or (allowed and server.name.value not in allowed):
            yield server


# Strings are coerced to these.
TIMEOUT = replace(POSITIVE, kinds=("number", "string"))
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
    strictness=UNCHECKED,
    bad_entry_costs="entry",
    naming=Naming(reserved=("__proto__",)),
    variables=Variables(
        forms=(Form.BRACES, Form.DEFAULT, Form.BARE),
        known=True,
        files=(".gemini/.env", ".env", "~/.gemini/.env", "~/.env"),
        protect=_protect,
        unprotect=_unprotect,
    ),
    start=Start(withheld_env=frozenset(WITHHELD_ENV.split()), working_folder="project"),
    quirks=(crashes_on(null_entry, args_as_text), _eaten_dollar),
)

EXTENSION = replace(
    DIALECT,
    fields=tuple(known for known in DIALECT.fields if known.key != "trust"),
    variables=replace(DIALECT.variables, editor_names=frozenset({"extensionPath", "workspacePath", "/"})),
)
SETTINGS = ("general", "ui", "security", "context", "tools", "mcp", "model", "ide", "privacy", "telemetry", "advanced")
OLDER_SETTINGS = ("selectedAuthType", "contextFileName", "preferredEditor", "autoAccept", "checkpointing")


def _for_everyone(name: str, variable: str, rank: int) -> Location:
    folders = {
        "linux": "/etc/gemini-cli",
        "macos": "/Library/Application Support/GeminiCli",
        "windows": r"C:\ProgramData\gemini-cli",
    }
    return system(name, Move(variable), rank=rank, **folders)


def _installer() -> Installer:
    add = Grammar(
        ("gemini",),
        (
            Flag("--transport -t --type", "transport", pattern="stdio|http|sse"),
            Flag("--env -e", "env"),
            Flag("--header -H", "headers"),
            Flag("--timeout", "field", "timeout", holds="number"),
            Flag("--trust", "field", "trust", takes="none"),
            Flag("--no-trust", "field", "trust", takes="none", sets=False),
            Flag("--description", "field", "description"),
            Flag("--include-tools --includeTools", "field", "includeTools", takes="many"),
            Flag("--exclude-tools --excludeTools", "field", "excludeTools", takes="many"),
            Flag("--scope -s", "setting", pattern="user|project"),
            # Its parser takes the names of the command's own arguments for options, and forgets them.
            Flag("--name", "nothing"),
            Flag("--args", "nothing", takes="none"),
            Flag("--debug -d", "nothing", takes="none"),
            Flag("--version -v", "stop", takes="none"),
            HELP,
        ),
        parser="yargs",
        launch="before-dashes",
        env=Pairs("=", "dropped", needs_value=True, cuts_value=True),
        headers=Pairs(":", "dropped", "both", needs_value=True),
        entries={"stdio": {"args": []}, "http": {"type": "http"}, "sse": {"type": "sse"}},
        keys={"url": "url"},
        numbers="respelt",
        knows_negatives=True,
    )
    return Installer((add,), aliases=("Gemini",))


CLIENT = Client(
    id="gemini-cli",
    name="Gemini CLI",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=(".gemini/settings.json", "gemini-cli/settings.json", "geminicli/settings.json"),
                shared_names=("system-defaults.json",),
                settings=(*SETTINGS, *OLDER_SETTINGS),
            ),
            (
                user(".gemini/settings.json", Move("GEMINI_CLI_HOME", "{}/.gemini/settings.json"), rank=3),
                project(".gemini/settings.json", rank=4),
                _for_everyone("settings.json", "GEMINI_CLI_SYSTEM_SETTINGS_PATH", rank=5),
                _for_everyone("system-defaults.json", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", rank=2),
            ),
            _("Settings"),
            parser=Parser(tolerates=frozenset({"comment"}), duplicates="last wins"),
            layout=SETTINGS_FILE,
            switched_off=_excluded_servers,
            off_list=lambda container: ("mcp", "excluded"),
        ),
        ConfigFile(
            EXTENSION,
            Signs(
                names=("gemini-extension.json",),
                marks=(Form.EDITOR.spell("extensionPath"),),
                settings=("author", "repository"),
            ),
            (
                user(
                    ".gemini/extensions/*/gemini-extension.json",
                    Move("GEMINI_CLI_HOME", "{}/.gemini/extensions/*/gemini-extension.json"),
                    rank=1,
                    is_add_on=True,
                ),
            ),
            _("An extension's manifest"),
            parser=Parser(untested=JSONC | BOM, duplicates="last wins"),
            layout=SETTINGS_FILE,
        ),
    ),
    switch=_('For Gemini CLI, name the server in the list "excluded" under "mcp" in ~/.gemini/settings.json.'),
    merges="entries",
    is_main=True,
    evidence="observed",
    version="0.72.0",
    checked="2026-12-25",
    sources=("https://github.com/google-gemini/gemini-cli",),
    restart=RESTART_COMMAND,
    status_command="gemini mcp list",
    graphical=False,
    unread=(".mcp.json",),
    advice=(
        TRUST_FOLDER,
        _('A variable with TOKEN in its name reaches a server only if "env" refers to it.'),
    ),
    installer=_installer,
)
