from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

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
    AllowList,
    Bounds,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Entry,
    Field,
    FileView,
    Flag,
    Gates,
    Grammar,
    Host,
    Installer,
    Layout,
    Location,
    Move,
    Naming,
    Pairs,
    Parser,
    ServerView,
    Setting,
    Shape,
    Signs,
    Start,
    Stop,
    Stops,
    Store,
    Strictness,
    Transports,
    Variables,
    _,
    choice,
    identities,
    in_xcode,
    of_project,
    project,
    project_entry,
    record,
    repair,
    replace,
    step_for,
    system,
    user,
    variable_name,
    waits_for_trust,
)

if TYPE_CHECKING:
    from pathlib import PurePath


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
    variables=replace(NO_VARIABLES, files=("~/.codex/.env", "$CODEX_HOME/.env")),
    start=Start(working_folder="project", inherits_env=False),
    quirks=(_literal_token,),
)


# A plugin's file has the common root key, with Codex's own fields and the common ones.
PLUGIN = replace(
    DIALECT,
    fields=(*DIALECT.fields, Field("type", TEXT), Field("headers", TEXT_MAP, "headers", "remote")),
    strictness=Strictness(),
    bad_entry_costs="unknown",
    start=replace(DIALECT.start, working_folder="unknown"),
    variables=Variables(),
)


def _for_everyone(name: str, rank: int | None = None) -> Location:
    return system(name, linux="/etc/codex", macos="/etc/codex", windows=r"%ProgramData%\OpenAI\Codex", rank=rank)


OWN = user(".codex/config.toml", Move("CODEX_HOME", "{}/config.toml"), rank=2)
SYSTEM = _for_everyone("config.toml", rank=1)
MANAGED = Location("system", dict.fromkeys(("linux", "macos"), "/etc/codex/managed_config.toml"), rank=4)
PROFILES = user(
    ".codex/*.config.toml",
    Move("CODEX_HOME", "{}/*.config.toml"),
    only_when=(_("Codex reads this file only as a profile."), _("Start Codex with --profile and the profile's name.")),
)
PLUGINS = user(
    ".codex/plugins/cache/*/*/*/.mcp.json",
    Move("CODEX_HOME", "{}/plugins/cache/*/*/*/.mcp.json"),
    rank=0,
    is_add_on=True,
)
SETTINGS = Store((MANAGED, OWN, SYSTEM), "toml")
REQUIREMENTS = Store((_for_everyone("requirements.toml"),), "toml")


def _trust(host: Host, files: Sequence[Entry]) -> Stops:
    """Pass over an untrusted project's files. Each goes by its folder's own key, or else by the repository's."""
    for file in of_project(files):
        folders = filter(None, (host.named(str(file.folder)), host.repository, host.main_repository))
        levels = (
            project_entry(host, table, folder).at("trust_level")
            for folder in folders
            for table in SETTINGS.at("projects")(host)
        )
        level = next((level for level in levels if level.node), None)
        if level is None:
            yield file, waits_for_trust(host, CLIENT.name, host.usual(SETTINGS)._replace(node=None))
        elif level.value != "trusted":
            step = step_for(level, _('Set trust_level to "trusted" there, if you trust the project.'))
            yield file, Stop("blocked", _("The folder is marked as not trusted."), step, level)


def _plugin_setting(host: Host, path: PurePath, *keys: str) -> Setting:
    """Read a setting of the plugin whose file lies in MARKET/NAME/VERSION."""
    plugin = "{1}@{0}".format(*path.parts[-4:])
    return next(iter(SETTINGS.at("plugins", plugin, *keys)(host)), host.usual(SETTINGS)._replace(node=None))


def _plugin_on(host: Host, files: Sequence[Entry]) -> Stops:
    for file in (file for file in files if file.location.is_add_on):
        table, switch = _plugin_setting(host, file.path), _plugin_setting(host, file.path, "enabled")
        if table.node is None or switch.value is False:
            step = step_for(switch, _("In Codex, run /plugins and enable it."))
            yield file, Stop("off", _("Its plugin is not turned on."), step, switch)


def _plugin_server_on(host: Host, entries: Sequence[Entry]) -> Stops:
    for entry in (entry for entry in entries if entry.location.is_add_on):
        switch = _plugin_setting(host, entry.path, "mcp_servers", entry.subject.name, "enabled")
        if switch.value is False:
            yield (
                entry,
                Stop("off", _("It was turned off in the app."), step_for(switch, _("Set that to true.")), switch),
            )


def _is_live(host: Host, path: PurePath) -> bool:
    """Whether this is the version in use: the one named "local", or else the highest."""
    versions = host.names(path.parents[1]) or [path.parent.name]
    newest = max(versions, key=lambda name: (name == "local", [int(part) for part in re.findall(r"\d+", name)], name))
    return path.parent.name == newest


GATES = Gates(
    files=(_trust, _plugin_on),
    entries=(_plugin_server_on,),
    winners=(AllowList(REQUIREMENTS.at("mcp_servers"), identities, covers=lambda entry: not entry.location.is_add_on),),
    stores=(REQUIREMENTS,),
    is_live=_is_live,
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


CONFIG = ConfigFile(
    DIALECT,
    signs=Signs(
        names=(".codex/config.toml", "etc/codex/config.toml", "openai/codex/config.toml", "codex/managed_config.toml"),
        shared_names=("*.config.toml", "requirements.toml"),
        recognises=lambda root: "mcp_servers" in root.members,
        settings=("model", "model_*", "approval_policy", "sandbox_mode", "projects"),
    ),
    locations=(OWN, project(".codex/config.toml", rank=3, reach="repository")),
    syntax="toml",
    parser=Parser(tolerates=BOM, may_be_blank=True, duplicates="rejected"),
    roots=(("mcp_servers",),),
    layout=SETTINGS_FILE,
    rare_locations=(SYSTEM, MANAGED, PROFILES),
    is_vital=True,
)

CLIENT = Client(
    id="codex",
    name="Codex",
    files=(
        CONFIG,
        replace(
            CONFIG,
            signs=Signs(names=("codingassistant/codex/config.toml",)),
            locations=(in_xcode("codex/config.toml"),),
            label=_("The agent inside Xcode"),
            rare_locations=(),
        ),
    ),
    extra_files=(
        ConfigFile(
            PLUGIN,
            Signs(names=(".codex/plugins/**/.mcp.json",)),
            label=_("A plugin's servers"),
            layout=Layout(root_required=False, bare="map"),
            rare_locations=(PLUGINS,),
        ),
    ),
    gates=GATES,
    unread=(".codex/mcp.json", ".codex/config.json"),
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
