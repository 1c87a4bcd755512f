from mcpconf.base.messages import _
from mcpconf.base.references import Form
from mcpconf.clients.expanding import Variables
from mcpconf.clients.model import (
    BOM,
    COMMON_FIELDS,
    JSONC,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Parser,
    Signs,
    Start,
    Transports,
    in_home,
)
from mcpconf.clients.shapes import OBJECT

DIALECT = Dialect(
    fields=(*COMMON_FIELDS, Field("auth", OBJECT, side="remote", firm=False)),
    transports=Transports(writes_type=False),
    # Its docs say that it follows Cursor's notation, but not whether that includes variables.
    variables=Variables(forms=(Form.ENV_PREFIX,)),
    start=Start(working_folder="undefined"),
)

CLIENT = Client(
    id="lm-studio",
    name="LM Studio",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".lmstudio/mcp.json", "lm-studio/mcp.json")),
            locations=(in_home(".lmstudio/mcp.json"), in_home(".cache/lm-studio/mcp.json")),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
    evidence="docs",
    version="0.3.17",
    checked="2026-12-25",
    sources=("https://github.com/lmstudio-ai/docs", "https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/1371"),
    logs=_("A server's output appears in the developer log."),
)
