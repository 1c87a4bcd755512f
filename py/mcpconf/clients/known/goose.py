from __future__ import annotations

from collections.abc import Iterator

from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    FLAG,
    HEADERS,
    SCHEMA,
    SECONDS,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    TYPE,
    UNDEFINED_VARIABLE,
    URL,
    WHOLE,
    Client,
    ConfigFile,
    Declaration,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    Installer,
    KeyPath,
    LinkForm,
    Move,
    Node,
    Parser,
    Reference,
    ServerView,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    or_null,
    per_system,
    repair,
    replace,
    system,
    user,
    xdg,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    kind = entry.members.get("type")
    return BUILTIN if kind and kind.value in ("builtin", "platform", "frontend", "inline_python") else None


def _declaration(reference: Reference) -> Declaration:
    """References see only the variables that the entry itself names."""
    return Declaration("env_keys", reference.name, reference.name, in_entry=True)


def _undeclared(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    listed, secret = server.roles.get("forwarded_env"), server.node.members.get("client_secret_key")
    for role, node in server.strings:
        references = (
            found
            for found in DIALECT.variables.expanded_in(node.value, role)
            if not secret or found.name != secret.value
        )
        if missing := next((found for found in references if found.name not in server.own_variables), None):
            key, names = "env_keys", [item.data() for item in listed.items] if listed else []
            yield Diagnostic(
                UNDEFINED_VARIABLE,
                node,
                _(
                    "{client} expands only the variables that this entry names, and this is not one of them.",
                    client=CLIENT.name,
                ),
                _('List its name in "{key}".', key=key),
                repair(_('Add it to "{key}"', key=key), file.editor.update(server.node, {key: [*names, missing.name]})),
            )


WITHHELD_ENV = """
    PATH PATHEXT SYSTEMROOT WINDIR COMSPEC SESSIONNAME APPINIT_DLLS TEMP TMP LOCALAPPDATA USERPROFILE HOMEDRIVE HOMEPATH
    LD_LIBRARY_PATH LD_PRELOAD LD_AUDIT LD_DEBUG LD_BIND_NOW LD_ASSUME_KERNEL
    DYLD_LIBRARY_PATH DYLD_INSERT_LIBRARIES DYLD_FRAMEWORK_PATH
    PYTHONPATH PYTHONHOME NODE_OPTIONS RUBYOPT GEM_PATH GEM_HOME CLASSPATH GO111MODULE GOROOT
"""

DIALECT = Dialect(
    fields=(
        Field("enabled", FLAG, "enabled", required=True, usual=True),
        TYPE,
        Field("name", TEXT, "name"),
        replace(COMMAND, key="cmd"),
        replace(ARGS, required=True, usual=[]),
        Field("envs", TEXT_MAP, "env"),
        Field("env", TEXT_MAP, "env"),
        Field("env_keys", TEXT_LIST, "forwarded_env"),
        replace(CWD, shape=or_null(TEXT)),
        replace(URL, key="uri"),
        HEADERS,
        Field("socket", or_null(TEXT), side="remote"),
        Field("client_id", or_null(TEXT), side="remote"),
        Field("client_secret_key", or_null(TEXT), side="remote"),
        Field("scopes", side="remote"),
        Field("description", or_null(TEXT), "description"),
        Field("timeout", or_null(WHOLE), "timeout", milliseconds=SECONDS),
        Field("available_tools", TEXT_LIST, "included_tools", usual=[]),
        Field("bundled", or_null(FLAG)),
        Field("display_name"),
    ),
    transports=Transports(
        types={"stdio": "stdio", "streamable_http": "http"},
        type_required=True,
        untyped_url=None,
        command_and_url="local",
    ),
    strictness=replace(SCHEMA, bad_urls="unknown"),
    bad_entry_costs="entry",
    variables=Variables(
        forms=(Form.BRACES, Form.BARE), places=("url", "headers", "cwd"), known=True, declaration=_declaration
    ),
    start=Start(withheld_env=frozenset(WITHHELD_ENV.split())),
    variant=_variant,
    quirks=(_undeclared,),
)
BUILTIN = replace(DIALECT, builtin=True)


def _installer() -> Installer:
    link = LinkForm(
        r"goose://extension|https://(?:goose-docs\.ai|block\.github\.io/goose)/extension",
        "fields",
        written="https://goose-docs.ai/extension",
        retired="https://block.github.io/goose/extension",
        programs=("npx", "npx.cmd", "uvx", "docker", "jbang", "cu", "goosed", "i-ching-mcp-server"),
    )
    return Installer(links=(link,))


CLIENT = Client(
    id="goose",
    name="Goose",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(
                names=("goose/config.yaml", "goose/config/config.yaml"),
                recognises=lambda root: "extensions" in root.members,
                settings=("GOOSE_*", "active_provider"),
            ),
            locations=(
                user(
                    per_system(
                        posix="~/.config/goose/config.yaml", windows=r"%APPDATA%\Block\goose\config\config.yaml"
                    ),
                    Move("GOOSE_PATH_ROOT", "{}/config/config.yaml"),
                    xdg("goose/config.yaml"),
                    rank=3,
                ),
            ),
            syntax="yaml",
            parser=Parser(tolerates=BOM, may_be_blank=True),
            roots=(("extensions",),),
            layout=SETTINGS_FILE,
            rare_locations=(
                system("config.yaml", linux="/etc/goose", macos="/etc/goose", windows=r"%PROGRAMDATA%\goose", rank=1),
                user({}, Move("GOOSE_ADDITIONAL_CONFIG_FILES", is_list=True), rank=2),
            ),
        ),
    ),
    menu=_("In the sidebar, Extensions lets you add a server without opening the file."),
    evidence="source",
    version=None,
    checked="2026-12-25",
    sources=("https://github.com/aaif-goose/goose",),
    logs=per_system(posix="~/.local/state/goose/logs/**/*.log", windows=r"%APPDATA%\Block\goose\data\logs\**\*.log"),
    installer=_installer,
)
