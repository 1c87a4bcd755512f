"""What `doctor` found, as Markdown for a ticket. It names neither the user's account nor their projects."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import PurePath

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
# A path in the home folder, unless it leads into an app's own folder. Within quotes it may hold spaces.
_IN_HOME = (
    r"(~|%USERPROFILE%|\$HOME|\$\{(?:env:)?(?:HOME|USERPROFILE|userHome)\})([/\\]++)(?!\.|(?:Library|AppData)[/\\])"
)
_OWN_PATHS = (
    re.compile(rf"(?:(?<=[\"'])|(?<=«\s)){_IN_HOME}([^\"'»]{{1,500}})(?<!\s)(?=\s?[\"'»])"),
    re.compile(rf"{_IN_HOME}([^\s\"'»,;]*[^\s\"'»,;.:)])"),
)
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
    return _anonymous("\n\n".join(parts) + "\n", machine, str(checkup.project), checkup.host.named_folders())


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


def _anonymous(text: str, machine: Machine, project: str, others: Iterable[PurePath]) -> str:
    """Put placeholders for the projects and the home folder, however their slashes are written."""
    home = machine.path(machine.home)
    placeholders = dict.fromkeys(others, MASK) | dict.fromkeys((machine.path(), machine.path(project)), "PROJECT")
    for folder in sorted(placeholders, key=lambda folder: -len(folder.parts)):
        if not home.is_relative_to(folder):
            for spelling in (str(folder), machine.shown(folder, from_folder=False)):
                text = _replaced(text, spelling, placeholders[folder])
    # The masks have already taken the account's name out of the values.
    for written in (home, home.parent / MASK):
        text = _replaced(text, str(written), "~")
    # Any other folder of the user's may be a project that no app has on record.
    for pattern in _OWN_PATHS:
        text = pattern.sub(_without_folders, text)
    # The account is also in the names of log folders and in the paths of other drives.
    return re.sub(rf"(?<=[/\\-]){re.escape(home.name)}(?=[/\\-])", MASK, text) if home.name else text


def _replaced(text: str, path: str, placeholder: str) -> str:
    """Replace a path, which a long line may have been broken in."""
    parts = [r"\s+".join(map(re.escape, part.split(" "))) for part in re.split(r"[/\\]+", path.rstrip("/\\"))]
    return re.sub("(?i)" + r"[/\\]+".join(parts) + r"(?![\w-])", placeholder, text) if len(parts) > 1 else text


def _without_folders(found: re.Match[str]) -> str:
    """Keep only the name of a file."""
    start, slash, rest = found.groups()
    *folders, last = re.split(r"[/\\]+", rest)
    if not re.search(r"\w\.\w", last):
        return start + slash + MASK
    return slash.join([start, *([MASK] if folders else []), last])
