from dataclasses import replace

from mcpconf.base.messages import _
from mcpconf.base.references import Form
from mcpconf.clients.expanding import Variables
from mcpconf.clients.model import (
    ARGS,
    BOM,
    COMMAND,
    COMMON_FIELDS,
    CWD,
    ENV,
    HEADERS,
    MILLISECONDS,
    RELOAD_EDITOR,
    SCHEMA,
    SETTINGS_FILE,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Layout,
    Parser,
    Signs,
    Start,
    Transports,
    in_home,
    in_project,
)
from mcpconf.clients.shapes import OBJECT, POSITIVE, TEXT
from mcpconf.syntax.tree import KeyPath, Node


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    return HUB_BLOCK if "uses" in entry.members else None


def _lists_servers(root: Node) -> bool:
    servers = root.members.get("mcpServers")
    return servers is not None and servers.kind == "array"


REQUEST_OPTIONS = (
    "timeout",
    "verifySsl",
    "caBundlePath",
    "proxy",
    "extraBodyProperties",
    "noProxy",
    "clientCertificate",
)

YAML = Dialect(
    fields=(
        Field("name", TEXT, "name", required=True),
        TYPE,
        COMMAND,
        ARGS,
        ENV,
        CWD,
        URL,
        replace(HEADERS, key="requestOptions.headers"),
        *(Field(f"requestOptions.{key}", side="remote") for key in REQUEST_OPTIONS),
        Field("apiKey", TEXT, "bearer_token", "remote"),
        Field("connectionTimeout", POSITIVE, "startup_timeout", milliseconds=MILLISECONDS),
        Field("serverName", TEXT),
        Field("faviconUrl", TEXT),
    ),
    transports=Transports(types={"stdio": "stdio", "streamable-http": "http", "sse": "sse"}, command_and_url="local"),
    strictness=SCHEMA._replace(bad_urls="unknown"),
    variables=Variables(
        forms=(Form.SECRETS,),
        known=True,
        caveat=_("Continue looks secrets up in .env, .continue/.env and ~/.continue/.env, not in your shell."),
    ),
    start=Start(
        withheld_env=frozenset({"PATH"}),
        working_folder="project",
        inherits_env=False,
        finds_cmd_scripts=True,
        through_cmd=("npx", "uv", "uvx", "pnpx", "dlx", "nx", "bunx"),
    ),
    variant=_variant,
)
HUB_BLOCK = replace(
    YAML, builtin=True, fields=(Field("uses", TEXT, "name"), Field("with", OBJECT), Field("override", OBJECT))
)
JSON = replace(
    YAML,
    fields=COMMON_FIELDS,
    transports=YAML.transports._replace(
        types={"stdio": "stdio", "http": "http", "sse": "sse"}, command_and_url="remote"
    ),
    bad_entry_costs="file",
    variables=Variables(),
    variant=None,
)

CLIENT = Client(
    id="continue",
    name="Continue",
    files=(
        ConfigFile(
            YAML,
            signs=Signs(
                names=(".continue/config.yaml", ".continue/mcpservers/*.yaml", ".continue/mcpservers/*.yml"),
                recognises=_lists_servers,
            ),
            locations=(in_home(".continue/config.yaml"), in_project(".continue/mcpServers/*.yaml")),
            syntax="yaml",
            parser=Parser(tolerates=BOM),
            layout=SETTINGS_FILE._replace(
                servers_listed=True,
                root_fields=(
                    Field("name", TEXT, required=True, usual="MCP servers"),
                    Field("version", TEXT, required=True, usual="1.0.0"),
                    Field("schema", TEXT, usual="v1"),
                ),
            ),
        ),
        ConfigFile(
            JSON,
            signs=Signs(names=(".continue/mcpservers/*.json",)),
            locations=(in_project(".continue/mcpServers/*.json"), in_home(".continue/mcpServers/*.json")),
            parser=Parser(tolerates=frozenset({"comment"}), untested=BOM | {"trailing-comma"}),
            layout=Layout(bare="server"),
        ),
    ),
    evidence="source",
    version="config-yaml 1.42.0",
    checked="2026-12-25",
    sources=("https://github.com/continuedev/continue",),
    restart=RELOAD_EDITOR,
    logs=in_home(".continue/logs/core.log"),
)
