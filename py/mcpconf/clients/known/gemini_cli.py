from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from mcpconf.clients.terms import (
    ARGS,
    ASK_ADMINISTRATOR,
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
    USUAL_ROOT_KEY,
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
    Grammar,
    Host,
    Installer,
    Location,
    Move,
    Naming,
    Pairs,
    Parser,
    Role,
    Rule,
    ServerView,
    Setting,
    Shape,
    Signs,
    Source,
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
    every,
    find_references,
    fits_stars,
    is_deliberate,
    kept_out_by,
    names,
    null_entry,
    project,
    repair,
    replace,
    substituted,
    system,
    user,
    waits_for_trust,
)

if TYPE_CHECKING:
    from pathlib import PurePath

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


def _for_everyone(name: str, *moves: Move, rank: int) -> Location:
    folders = {
        "linux": "/etc/gemini-cli",
        "macos": "/Library/Application Support/GeminiCli",
        "windows": r"C:\ProgramData\gemini-cli",
    }
    return system(name, *moves, rank=rank, **folders)


def _own(path: str, *moves: Move, **more: Any) -> Location:
    return user(f".gemini/{path}", *moves, Move("GEMINI_CLI_HOME", "{}/.gemini/" + path), **more)


OWN = _own("settings.json", rank=3)
IN_PROJECT = project(".gemini/settings.json", rank=4, reach="folder")
SYSTEM = _for_everyone("settings.json", Move("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), rank=5)
DEFAULTS = _for_everyone(
    "system-defaults.json",
    Move("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"),
    Move("GEMINI_CLI_SYSTEM_SETTINGS_PATH", "{}/../system-defaults.json"),
    rank=2,
)
MANIFESTS = _own("extensions/*/gemini-extension.json", rank=1, is_add_on=True, lends_fields=True)
COMMENTS = frozenset({"comment"})
ALL_SETTINGS = Store((SYSTEM, IN_PROJECT, OWN, DEFAULTS), tolerates=COMMENTS)
FOLDERS = Store((_own("trustedFolders.json", Move("GEMINI_CLI_TRUSTED_FOLDERS_PATH")),), tolerates=COMMENTS)
ENABLEMENT = Store((_own("mcp-server-enablement.json"),), tolerates=frozenset())
EXTENSIONS = Store((_own("extensions/extension-enablement.json"),), tolerates=frozenset())


def _settings(*keys: str) -> Source:
    """Read a setting, but not from the system files that the app does not trust."""
    return lambda host: [
        found for found in ALL_SETTINGS.at(*keys)(host) if found.scope != "system" or not host.open_to_users(found.path)
    ]


def _trust(host: Host, entries: Sequence[Entry]) -> Stops:
    """Hold back every server, the user's too, until the folder is trusted. The longest rule that covers it wins."""
    told, why = host.variable("GEMINI_CLI_TRUST_WORKSPACE"), _("The folder is marked as not trusted.")
    if told == "false" or host.variable("GEMINI_RESTRICTED_MODE") == "true":
        step = _("Unset GEMINI_CLI_TRUST_WORKSPACE and GEMINI_RESTRICTED_MODE.")
        return every(entries, Stop("blocked", why, step, None))
    asks = [found.value for found in _settings("security", "folderTrust", "enabled")(host) if found.scope != "project"]
    if told == "true" or asks[:1] == [False]:
        return ()
    file, covering = host.usual(FOLDERS), []
    for written, rule in file.node.members.items() if file.node else ():
        folder = host.named(written)
        if folder and host.folder.is_relative_to(folder.parent if rule.value == "TRUST_PARENT" else folder):
            covering.append(written)
    if not covering:
        return every(entries, waits_for_trust(host, CLIENT.name, file._replace(node=None)))
    decider = file.at(max(covering, key=len))
    if decider.value in ("TRUST_FOLDER", "TRUST_PARENT"):
        return ()
    return every(entries, Stop("blocked", why, _("In Gemini CLI, run /permissions trust."), decider))


def _enablement(host: Host, entries: Sequence[Entry]) -> Stops:
    for file in host.files(ENABLEMENT):
        if file.node is None:
            why = _(
                "The file of switches cannot be read, and {client} then turns every server off.", client=CLIENT.name
            )
            yield from every(entries, Stop("blocked", why, _("Mend that file, or delete it."), file))
        for entry in entries:
            if (switch := file.at(entry.subject.name.lower().strip(), "enabled")).value is False:
                step = _("In Gemini CLI, run /mcp enable with its name.")
                yield entry, Stop("off", _("It was turned off in the app."), step, switch)


def _extension_on(host: Host, files: Sequence[Entry]) -> Stops:
    """An extension is on unless the last of its rules that covers the working folder starts with `!`."""
    folder = "/" + host.folder.as_posix().strip("/") + "/"
    why, step = _("Its extension is turned off here."), _("Run `gemini extensions enable` with the extension's name.")
    for file in (file for file in files if file.location.is_add_on):
        name = host.beside(file.path).at("name").value or file.path.parent.name
        rules = host.usual(EXTENSIONS).at(str(name), "overrides")
        texts = (rule for rule in (rules.node.items if rules.node else ()) if rule.text)
        covering = [rule for rule in texts if fits_stars(rule.value.removeprefix("!"), folder)]
        if covering and covering[-1].value.startswith("!"):
            yield file, Stop("off", why, step, rules._replace(node=covering[-1]))


def _linked_extensions(host: Host) -> Iterator[tuple[Location, PurePath]]:
    """Find the extensions that stay in their own folders, as `gemini extensions link` leaves them."""
    for record in map(host.beside, host.found_at(_own("extensions/*/.gemini-extension-install.json"))):
        if record.at("type").value == "link" and (folder := host.named(str(record.at("source").value))):
            yield MANIFESTS, folder / "gemini-extension.json"


def _safe_system_files(host: Host, files: Sequence[Entry]) -> Stops:
    for file in files:
        if file.location.scope == "system" and (path := host.open_to_users(file.path)):
            why = _(
                "{client} skips this system file, as others than root can change {path}.",
                client=CLIENT.name,
                path=host.shown(path),
            )
            yield file, Stop("blocked", why, ASK_ADMINISTRATOR, Setting(file.path, "system"))


def _safe_system_scripts(host: Host, entries: Sequence[Entry]) -> Stops:
    """Drop a system server whose script users can change, and the other entries of its name."""
    why = _("A system file's server of this name runs a file that others than root can change.")
    step = _("Ask your administrator to move that file to a folder that only root can change.")
    for entry in (entry for entry in entries if entry.location.scope == "system"):
        paths = filter(None, map(host.named, (entry.subject.words or ())[:2]))
        if any(map(host.open_to_users, paths)):
            namesakes = (other for other in entries if other.subject.name == entry.subject.name)
            yield from every(
                namesakes, Stop("blocked", why, step, host.beside(entry.path).at(USUAL_ROOT_KEY, entry.subject.name))
            )


GATES = Gates(
    files=(_safe_system_files, _extension_on),
    winners=(
        _safe_system_scripts,
        DenyList(_settings("mcp", "excluded")),
        AllowList(_settings("mcp", "allowed"), several="common"),
        _enablement,
        _trust,
    ),
    stores=(ALL_SETTINGS, ENABLEMENT),
    unread_lists={
        "excludeMCPServers": _('The list is now "{key}" under "mcp".', key="excluded"),
        "allowMCPServers": _('The list is now "{key}" under "mcp".', key="allowed"),
    },
    linked=_linked_extensions,
    has_plain_mcp_lists=True,
)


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
            (OWN, IN_PROJECT, SYSTEM, DEFAULTS),
            _("Settings"),
            parser=Parser(tolerates=COMMENTS, duplicates="last wins"),
            layout=SETTINGS_FILE,
            switched_off=kept_out_by(names),
            off_list=lambda container: ("mcp", "excluded"),
            is_vital=True,
        ),
        ConfigFile(
            EXTENSION,
            Signs(
                names=("gemini-extension.json",),
                marks=(Form.EDITOR.spell("extensionPath"),),
                settings=("author", "repository"),
            ),
            (MANIFESTS,),
            _("An extension's manifest"),
            parser=Parser(untested=JSONC | BOM, duplicates="last wins"),
            layout=SETTINGS_FILE,
        ),
    ),
    gates=GATES,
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
    unread=(".mcp.json", ".gemini/mcp.json", ".gemini/settings.local.json"),
    advice=(
        TRUST_FOLDER,
        _('A variable with TOKEN in its name reaches a server only if "env" refers to it.'),
    ),
    installer=_installer,
)
