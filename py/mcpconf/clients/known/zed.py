from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    ENV,
    FLAG,
    HEADERS,
    JSONC,
    NO_VARIABLES,
    SECONDS,
    SETTINGS_FILE,
    TRUST_FOLDER,
    URL,
    WHOLE,
    Client,
    ConfigFile,
    Dialect,
    Field,
    KeyPath,
    Node,
    Parser,
    Signs,
    Start,
    Strictness,
    Transports,
    _,
    nested_under,
    or_null,
    per_system,
    project,
    replace,
    user,
    xdg,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    if entry.at(("command", "path")):
        return MIGRATED
    return EXTENSION if "settings" in entry.members and not entry.members.keys() & {"command", "url"} else None


OPTIONAL_ENV = replace(ENV, shape=or_null(ENV.shape))
SETTINGS = (
    Field("enabled", FLAG, "enabled"),
    Field("timeout", or_null(WHOLE), "timeout", milliseconds=SECONDS),
    Field("remote", FLAG),
    Field("settings"),
    Field("source"),
)

DIALECT = Dialect(
    fields=(COMMAND, ARGS, OPTIONAL_ENV, URL, HEADERS, Field("oauth", side="remote"), *SETTINGS),
    transports=Transports(types={}, untyped_url="http", command_and_url="local"),
    strictness=Strictness(other_side_fields="ignored", unknown_fields="ignored"),
    variables=NO_VARIABLES,
    start=Start(working_folder="project", finds_cmd_scripts=True),
    variant=_variant,
)
EXTENSION = replace(DIALECT, builtin=True)
# The old form, which Zed rewrites.
MIGRATED = replace(
    DIALECT,
    fields=(*nested_under("command", (replace(COMMAND, key="path"), ARGS, OPTIONAL_ENV)), *SETTINGS),
)

CLIENT = Client(
    id="zed",
    name="Zed",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(
                names=(".zed/settings.json", "zed/settings.json"),
                recognises=lambda root: "context_servers" in root.members,
                marks=("// Zed settings", "zed.dev/docs/configuring-zed"),
                settings=(
                    "ui_font_*",
                    "buffer_font_*",
                    "base_keymap",
                    "vim_mode",
                    "language_models",
                    "agent_servers",
                    "lsp",
                    "project_panel",
                ),
            ),
            locations=(
                user(
                    per_system(posix="~/.config/zed/settings.json", windows=r"%APPDATA%\Zed\settings.json"),
                    xdg("zed/settings.json", ("linux",)),
                    rank=1,
                ),
                project(".zed/settings.json", rank=2),
            ),
            parser=Parser(tolerates=JSONC, untested=BOM, may_be_blank=True),
            roots=(("context_servers",),),
            layout=SETTINGS_FILE,
        ),
    ),
    menu=_('In the command palette, run "zed: open settings file" or "zed: open project settings".'),
    evidence="source",
    version=None,
    asks_shell=True,
    checked="2026-12-25",
    sources=("https://github.com/zed-industries/zed",),
    logs=per_system(
        macos="~/Library/Logs/Zed/Zed.log",
        posix="~/.local/share/zed/logs/Zed.log",
        windows=r"%LOCALAPPDATA%\Zed\logs\Zed.log",
    ),
    unread=("library/application support/zed/settings.json",),
    advice=(
        TRUST_FOLDER,
        _('Versions from before mid-2026 need "args", even if it is empty.'),
    ),
)
