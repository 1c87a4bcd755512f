"""What `doctor` found, as Markdown for a ticket. It names neither the user's account nor their projects."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice

from mcpconf.base.messages import Translator, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import without_controls
from mcpconf.cli.doctor_text import InventoryText
from mcpconf.clients.locations import SYSTEM_NAMES
from mcpconf.doctor.checkup import Checkup
from mcpconf.doctor.inventory import Inventory
from mcpconf.doctor.machine import Machine
from mcpconf.masking import Masks
from mcpconf.report.redaction import fenced
from mcpconf.syntax.tree import Node

_MOST_ENTRIES = 50
_COLOUR = re.compile("\x1b\\[[\\d;]*m")


def bug_report(checkup: Checkup, found: Inventory, say: Translator) -> str:
    machine = checkup.machine
    text = "\n".join(InventoryText(found, machine, say, verbose=False, is_shared=True).lines())
    parts = [
        say(_("Operating system: {system}", system=SYSTEM_NAMES[machine.system])),
        fenced(_COLOUR.sub("", text), "text"),
    ]
    if entries := "\n\n".join(_entries(checkup)):
        parts += [say(_("The servers of each file, redacted by mcpconf:")), fenced(without_controls(entries), "text")]
    return _anonymous("\n\n".join(parts) + "\n", machine, str(checkup.project))


def _entries(checkup: Checkup) -> Iterator[str]:
    """Give only the servers, as an app's other settings hold the user's history and account."""
    here = {one.server for one in checkup.standings if one.status != "elsewhere"}
    for path, file in {file.path: file for file in reversed(checkup.files)}.items():
        masks, servers = file.analysis.config.masks, filter(here.__contains__, file.analysis.servers)
        if lines := [
            f"  {masks.shown(server.name)}: {json.dumps(_masked(server.node, masks), ensure_ascii=False)}"
            for server in islice(servers, _MOST_ENTRIES)
        ]:
            yield "\n".join([checkup.machine.shown(path), *lines])


def _masked(node: Node, masks: Masks) -> object:
    if node.kind == "object":
        return {masks.shown(member.label): _masked(member, masks) for member in node.members.values()}
    if node.kind == "array":
        return [_masked(item, masks) for item in node.items]
    if node.kind in ("boolean", "null"):
        return node.value
    shown = masks.shown(node)
    return node.value if node.kind == "number" and shown == str(node.value) else shown


def _anonymous(text: str, machine: Machine, project: str) -> str:
    """Put placeholders for the project and the home folder, however their slashes are written."""
    home = machine.path(machine.home)
    folders = [folder for folder in (machine.path(), machine.path(project)) if not home.is_relative_to(folder)]
    written = [one for folder in folders for one in (str(folder), machine.shown(folder, from_folder=False))]
    for path, placeholder in (*((one, "PROJECT") for one in written), (str(home), "~")):
        parts = re.split(r"[/\\]+", path.rstrip("/\\"))
        if len(parts) > 1:
            text = re.sub("(?i)" + r"[/\\]+".join(map(re.escape, parts)) + r"(?![\w-])", placeholder, text)
    # It is also in the names of log folders and in the paths of other drives.
    return re.sub(rf"(?<=[/\\-]){re.escape(home.name)}(?=[/\\-])", MASK, text) if home.name else text
