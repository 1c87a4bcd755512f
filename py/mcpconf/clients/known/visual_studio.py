from mcpconf.clients.known import vscode
from mcpconf.clients.terms import (
    BOM,
    JSONC,
    LIST,
    RELOAD_EDITOR,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Installer,
    Layout,
    LinkForm,
    Node,
    Parser,
    Signs,
    Start,
    Transports,
    _,
    project,
    replace,
    user,
)

DIALECT = Dialect(
    transports=Transports(types={"stdio": "stdio", "http": "http", "sse": "sse"}), start=Start(finds_cmd_scripts=True)
)


def _with_common_root(root: Node) -> ConfigFile | None:
    """Whether it takes the common root key is not known, so such servers are read, and draw a warning."""
    is_common = USUAL_ROOT_KEY in root.members and "servers" not in root.members
    return replace(CLIENT.files[0], roots=((USUAL_ROOT_KEY,),)) if is_common else None


def _installer() -> Installer:
    return Installer(links=(LinkForm(r"vsweb\+mcp:/install", "whole"),))


CLIENT = Client(
    id="visual-studio",
    name="Visual Studio",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=(".vs/mcp.json",),
                shared_names=(".mcp.json", ".vscode/mcp.json", ".cursor/mcp.json"),
                # It has VS Code's shape, so only the name .mcp.json tells the two apart.
                recognises=vscode.CLIENT.files[0].signs.recognises,
            ),
            (
                project(".mcp.json", is_borrowed=True),
                user({"windows": r"%USERPROFILE%\.mcp.json"}, is_borrowed=True),
                project(".vs/mcp.json", "local"),
                project(".vscode/mcp.json", is_borrowed=True),
                project(".cursor/mcp.json", is_borrowed=True),
            ),
            parser=Parser(untested=JSONC | BOM),
            roots=(("servers",),),
            variant=_with_common_root,
            layout=Layout(root_required=False, root_fields=(Field("inputs", LIST, firm=False),)),
        ),
    ),
    evidence="docs",
    version="17.14",
    checked="2026-12-31",
    sources=("https://learn.microsoft.com/visualstudio/ide/mcp-servers",),
    menu=_("A project's file goes in the folder of the solution."),
    restart=RELOAD_EDITOR,
    only_system="windows",
    installer=_installer,
)
