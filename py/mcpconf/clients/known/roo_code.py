from collections.abc import Iterator
from dataclasses import replace

from mcpconf.base.messages import _
from mcpconf.base.references import Form
from mcpconf.clients.model import (
    COMMON_FIELDS,
    RELOAD_EDITOR,
    SECONDS,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Quirk,
    Start,
    Variables,
    in_project,
)
from mcpconf.clients.shapes import FLAG, TEXT, TEXT_LIST, Shape
from mcpconf.syntax.tree import Node


def _untyped_url(entry: Node) -> Iterator[Quirk]:
    url = entry.members.get("url")
    if url and not entry.members.keys() & {"type", "command"} and not (url.text or "").endswith("/mcp"):
        yield Quirk(
            url.label,
            _('With no "type", Roo Code uses SSE or refuses the entry, depending on how it loads the file.'),
            _('Add "type": "streamable-http" or "type": "sse".'),
        )


TIMEOUT = Shape(_("a number of seconds from 1 to 3600"), ("number",), lambda value: 1 <= value <= 3600)

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("cwd", TEXT, "cwd"),
        Field("disabled", FLAG, "disabled"),
        Field("timeout", TIMEOUT, "timeout", milliseconds=SECONDS),
        Field("alwaysAllow", TEXT_LIST, "approved_tools"),
        Field("disabledTools", TEXT_LIST, "excluded_tools"),
        Field("watchPaths", TEXT_LIST),
    ),
    types={"stdio": "stdio", "streamable-http": "http", "sse": "sse"},
    untyped_url="sse",
    command_and_url="rejected",
    other_types="rejected",
    other_side_fields="rejected",
    unknown_fields="ignored",
    wrong_values="rejected",
    bad_urls="rejected",
    bad_entry_costs="file",
    variables=Variables(forms=(Form.ENV_PREFIX,), known=True, editor_names=frozenset({"workspaceFolder"})),
    start=Start(working_folder="project", finds_cmd_scripts=True),
    quirks=_untyped_url,
)

CLIENT = Client(
    id="roo-code",
    name="Roo Code",
    files=(
        ConfigFile(DIALECT, names=(".roo/mcp.json",), locations=(in_project(".roo/mcp.json"),), duplicates="last wins"),
        ConfigFile(
            # The global file loads entry by entry at start-up, but not on a reload.
            replace(DIALECT, bad_entry_costs="unknown"),
            names=("rooveterinaryinc.roo-cline/settings/mcp_settings.json",),
            shared_names=("mcp_settings.json",),
            duplicates="last wins",
        ),
    ),
    evidence="source",
    version="3.52.1",
    checked="2026-12-25",
    sources=("https://github.com/RooCodeInc/Roo-Code",),
    restart=RELOAD_EDITOR,
)
