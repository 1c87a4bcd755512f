from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    ENV,
    FLAG,
    JSONC,
    OBJECT,
    RELOAD_EDITOR,
    SETTINGS_FILE,
    TEXT_LIST,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Form,
    Installer,
    KeyPath,
    Layout,
    LinkForm,
    Move,
    Node,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    project,
    replace,
    user,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    return REGISTRY if (kind := entry.members.get("type")) and kind.value == "registry" else None


def _has_powers(root: Node) -> bool:
    """Whether Kiro has registered the servers of its Powers here, which it manages itself."""
    return root.at(("powers", USUAL_ROOT_KEY)) is not None


DIALECT = Dialect(
    fields=(
        *(replace(known, side=None) if known is ENV else known for known in COMMON_FIELDS),
        Field("disabled", FLAG, "disabled", firm=False),
        Field("autoApprove", TEXT_LIST, "approved_tools", firm=False),
        Field("disabledTools", TEXT_LIST, "excluded_tools", firm=False),
        Field("oauth", side="remote"),
        Field("oauthScopes", TEXT_LIST, side="remote", firm=False),
    ),
    transports=Transports(writes_type=False),
    variables=Variables(
        forms=(Form.BRACES,),
        known=True,
        caveat=_(
            "Kiro's IDE expands only the variables approved in its settings. "
            "Some versions of its command line need {form} instead.",
            form=Form.ENV_PREFIX.value,
        ),
    ),
    # One report has it resolve a relative path from its own install folder.
    start=Start(working_folder="undefined"),
    variant=_variant,
)
REGISTRY = replace(DIALECT, builtin=True)

MCP_JSON = ConfigFile(
    DIALECT,
    signs=Signs(names=(".kiro/settings/mcp.json",), recognises=_has_powers),
    locations=(
        user(".kiro/settings/mcp.json", Move("KIRO_HOME", "{}/settings/mcp.json"), rank=1),
        project(".kiro/settings/mcp.json", rank=2),
    ),
    label=_("Servers for every agent"),
    parser=Parser(untested=JSONC | BOM),
    layout=Layout(root_required=False, root_fields=(Field("powers", OBJECT, firm=False),)),
)


def _installer() -> Installer:
    link = LinkForm(r"https://kiro\.dev/launch/mcp/add", "json", written="https://kiro.dev/launch/mcp/add")
    return Installer(links=(link,))


CLIENT = Client(
    id="kiro",
    name="Kiro",
    files=(
        MCP_JSON,
        replace(
            MCP_JSON,
            signs=Signs(names=(".kiro/agents/*.json",)),
            locations=(user(".kiro/agents/*.json", Move("KIRO_HOME", "{}/agents/*.json"), rank=3),),
            label=_("One agent's settings"),
            layout=SETTINGS_FILE,
        ),
    ),
    menu=_('In the command palette, run "Kiro: Open user MCP config (JSON)", or its twin for the workspace.'),
    evidence="docs",
    version=None,
    checked="2026-12-25",
    sources=(
        "https://kiro.dev/docs/mcp/configuration",
        "https://github.com/kirodotdev/Kiro/issues/3909",
        "https://github.com/kirodotdev/Kiro/issues/7953",
    ),
    restart=RELOAD_EDITOR,
    advice=(_("Kiro is reported to accept plain http only for localhost."),),
    installer=_installer,
)
