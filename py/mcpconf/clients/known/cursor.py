from __future__ import annotations

from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    OBJECT,
    TEXT,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Form,
    Gates,
    Installer,
    LinkForm,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    project,
    user,
)

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("envFile", TEXT, "env_file", "local", firm=False),
        Field("auth", OBJECT, side="remote", firm=False),
    ),
    transports=Transports(writes_type=False),
    variables=Variables(
        forms=(Form.ENV_PREFIX,),
        known=True,
        editor_names=frozenset({"userHome", "workspaceFolder", "workspaceFolderBasename", "pathSeparator", "/"}),
    ),
    start=Start(mangles_spaces=True),
)


def _installer() -> Installer:
    # GitHub does not let a README link to cursor://.
    web = r"https://(?:www\.)?cursor\.com/(?:(?:[a-z]{2}(?:-[A-Z]{2})?/)?install-mcp|link/mcp(?:%2F|/)install)"
    links = (
        LinkForm(web, "base64", written="https://cursor.com/en/install-mcp", joins_command=True),
        LinkForm(r"cursor://anysphere\.cursor-deeplink/mcp/install", "base64", joins_command=True),
    )
    return Installer(links=links)


CLIENT = Client(
    id="cursor",
    name="Cursor",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".cursor/mcp.json",)),
            locations=(user(".cursor/mcp.json", rank=1), project(".cursor/mcp.json", rank=2)),
            # A trailing comma broke the file in August 2025.
            parser=Parser(untested=BOM | {"comment"}),
        ),
    ),
    is_main=True,
    menu=_("Open Cursor Settings, Tools & MCPs, New MCP Server. Newer versions list servers under Customize, MCPs."),
    gates=Gates(has_unseen=True),
    switch=_("In Cursor, each server has a switch under Cursor Settings, Tools & MCPs."),
    evidence="second-hand",
    version=None,
    checked="2026-12-25",
    sources=("https://cursor.com/docs/mcp.md", "https://github.com/upstash/context7/issues/563"),
    logs=_('For the log, open the Output panel and pick "MCP Logs".'),
    installer=_installer,
)
