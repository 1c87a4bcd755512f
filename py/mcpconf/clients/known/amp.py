from __future__ import annotations

from mcpconf.clients.terms import (
    APPROVE_SERVERS,
    ARGS,
    COMMAND,
    ENV,
    HEADERS,
    HELP,
    JSONC,
    RELOADS_ITSELF,
    SETTINGS_FILE,
    TEXT_LIST,
    UNCHECKED,
    URL,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Flag,
    Form,
    Grammar,
    Installer,
    Move,
    Node,
    Pairs,
    Parser,
    ServerView,
    Signs,
    Transports,
    Variables,
    _,
    crashes_on,
    in_home,
    project,
    system,
    user,
    xdg,
)

ROOT_KEY = f"amp.{USUAL_ROOT_KEY}"


def _no_object(server: ServerView) -> Node | None:
    return server.node if server.node.kind in ("null", "string") else None


DIALECT = Dialect(
    fields=(COMMAND, ARGS, ENV, URL, HEADERS, Field("includeTools", TEXT_LIST, "included_tools")),
    transports=Transports(types={}, untyped_url="http", falls_back=("http",), command_and_url="remote"),
    strictness=UNCHECKED,
    bad_entry_costs="entry",
    variables=Variables(forms=(Form.BRACES,), known=True),
    quirks=(crashes_on(_no_object),),
)

OWN = user(
    ".config/amp/settings.json",
    Move("AMP_SETTINGS_FILE"),
    xdg("amp/settings.json"),
)
IN_PROJECT = project(".amp/settings.json", reach="above")


def _installer() -> Installer:
    add = Grammar(
        ("amp",),
        (
            Flag("--env", "env"),
            Flag("--header", "headers"),
            Flag("--workspace", "setting", takes="none"),
            *(Flag(flag, "setting") for flag in ("--settings-file", "--log-level", "--log-file")),
            HELP,
        ),
        parser="commander",
        address="by-its-look",
        env=Pairs("=", needs_value=True),
        headers=Pairs("=", needs_value=True),
        entries={"stdio": {}, "http": {}, "sse": {}},
        forbidden=r"[^A-Za-z0-9_@/-]+",
        refuses=frozenset({"other-side", "extra-words"}),
        splits="at-last-dashes",
    )
    return Installer((add,))


CLIENT = Client(
    id="amp",
    name="Amp",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=(
                    "amp/settings.json",
                    "amp/settings.jsonc",
                    ".amp/settings.json",
                    ".amp/settings.jsonc",
                    "ampcode/managed-settings.json",
                ),
                recognises=lambda root: ROOT_KEY in root.members,
                settings=("amp.*",),
            ),
            (
                OWN,
                IN_PROJECT,
                user(".config/amp/settings.jsonc", xdg("amp/settings.jsonc"), hidden_by=(OWN,)),
                project(".amp/settings.jsonc", reach="above"),
                system(
                    "managed-settings.json",
                    linux="/etc/ampcode",
                    macos="/Library/Application Support/ampcode",
                    windows=r"%ProgramData%\ampcode",
                ),
            ),
            parser=Parser(tolerates=JSONC, duplicates="last wins"),
            roots=((ROOT_KEY,),),
            layout=SETTINGS_FILE,
        ),
    ),
    evidence="observed",
    version="0.0.1790142911",
    checked="2026-12-26",
    sources=("https://ampcode.com/docs/customize/mcp",),
    menu=_("The command palette opens the settings in an editor."),
    restart=RELOADS_ITSELF,
    logs=in_home(".cache/amp/logs/cli.log"),
    status_command="amp mcp list",
    graphical=False,
    advice=(APPROVE_SERVERS,),
    installer=_installer,
)
