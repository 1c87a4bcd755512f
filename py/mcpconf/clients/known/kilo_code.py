"""Kilo Code, which has opencode's older format."""

from collections.abc import Iterator

from mcpconf.clients.known import opencode
from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    ENV,
    FATAL_REFERENCE,
    FLAG,
    HEADERS,
    JSONC,
    NO_VARIABLES,
    RELOAD_EDITOR,
    SETTINGS_FILE,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    Installer,
    KeyPath,
    Naming,
    Node,
    Parser,
    Signs,
    Strictness,
    Transports,
    Variables,
    _,
    find_references,
    in_home,
    installer,
    project,
    replace,
    user,
)


def _with_switches(dialect: Dialect) -> Dialect:
    """Picks an entry's dialect. One with "enabled" can pass for a bare on/off switch, so a bad one just vanishes."""
    switch, dropped = replace(dialect, builtin=True), replace(dialect, bad_entry_costs="entry")

    def variant(entry: Node, container: KeyPath) -> Dialect | None:
        enabled = entry.members.get("enabled")
        if enabled is None or enabled.kind != "boolean":
            return None
        return switch if len(entry.members) == 1 else dropped

    return replace(dialect, variant=variant)


def _references_in_project(root: Node, file: FileView) -> Iterator[Diagnostic]:
    headers = {node for server in file.servers for node in server.members("headers").values()}
    for node in root.walk():
        if any(found.form in (Form.CURLY_ENV, Form.ENV_PREFIX) for found in find_references(node.text or "")):
            yield Diagnostic(
                FATAL_REFERENCE,
                node,
                _("Kilo Code allows no environment variable in a project's file, and gives no message."),
                _("Move this server to your own file, in .config/kilo, where variables work."),
                damage="entry" if node in headers else "file",
            )


OWN = replace(
    opencode.OLDER,
    fields=(*(known for known in opencode.OLDER.fields if known.role != "cwd"), ENV),
    naming=Naming(),
    variant=None,
)
IN_PROJECT = replace(OWN, variables=Variables(forms=(Form.CURLY_FILE,), known=True))
LEGACY = Dialect(
    fields=(TYPE, COMMAND, ARGS, replace(ENV, firm=False), URL, HEADERS, Field("disabled", FLAG, "disabled")),
    transports=Transports(
        types={"stdio": "stdio", "streamable-http": "http", "sse": "sse"}, untyped_url=None, falls_back=("http", "sse")
    ),
    strictness=Strictness(unknown_fields="ignored", other_types="rejected"),
    bad_entry_costs="entry",
    variables=NO_VARIABLES,
)

NAMES = ("kilo.json", "kilo.jsonc")
OWN_FILE = ConfigFile(
    _with_switches(OWN),
    Signs(names=(*(f"kilo/{name}" for name in NAMES), "kilo/opencode.json", "kilo/opencode.jsonc"), schema="kilo.ai"),
    tuple(user(f".config/kilo/{name}", rank=1) for name in NAMES),
    _("Your own settings"),
    parser=Parser(tolerates=JSONC | BOM | {"unquoted-variable"}, may_be_blank=True),
    roots=(("mcp",),),
    layout=SETTINGS_FILE,
)


def _installer() -> Installer:
    return Installer((replace(installer("opencode").commands[0], programs=("kilo", "kilocode")),), aliases=("Kilo",))


CLIENT = Client(
    id="kilo-code",
    name="Kilo Code",
    files=(
        OWN_FILE,
        replace(
            OWN_FILE,
            dialect=_with_switches(IN_PROJECT),
            signs=Signs(names=NAMES, shared_names=("opencode.json", "opencode.jsonc")),
            locations=tuple(project(folder + name, rank=2) for folder in ("", ".kilo/") for name in NAMES),
            label=_("A project's settings"),
            quirks=(_references_in_project,),
        ),
        ConfigFile(
            LEGACY,
            Signs(
                names=(".kilocode/mcp.json", ".kilo/mcp.json", "kilocode.kilo-code/settings/mcp_settings.json"),
                shared_names=("mcp_settings.json",),
            ),
            (project(".kilocode/mcp.json"), project(".kilo/mcp.json")),
            _("The older list of servers"),
        ),
    ),
    evidence="observed",
    version="CLI 7.7.9",
    asks_shell=True,
    checked="2026-12-26",
    sources=("https://github.com/Kilo-Org/kilocode",),
    menu=_("Open Settings, Agent Behaviour, MCP Servers."),
    restart=RELOAD_EDITOR,
    logs=in_home(".local/share/kilo/log/*.log"),
    status_command="kilo mcp list",
    installer=_installer,
)
