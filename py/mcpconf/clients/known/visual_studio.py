from mcpconf.clients.known import vscode
from mcpconf.clients.terms import (
    BOM,
    JSONC,
    LIST,
    RELOAD_EDITOR,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Installer,
    Layout,
    LinkForm,
    Parser,
    Signs,
    Transports,
    _,
    project,
    user,
)

DIALECT = Dialect(transports=Transports(types={"stdio": "stdio", "http": "http", "sse": "sse"}))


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
            layout=Layout(root_required=False, root_fields=(Field("inputs", LIST, firm=False),)),
        ),
    ),
    evidence="docs",
    version="17.14",
    checked="2026-12-31",
    sources=("https://learn.microsoft.com/visualstudio/ide/mcp-servers",),
    menu=_("A project's file goes in the folder of the solution."),
    restart=RELOAD_EDITOR,
    installer=_installer,
)
