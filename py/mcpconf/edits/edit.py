"""Changes one server: removes it, turns it off or on, renames it, pins its version, or sets a value."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple, NoReturn

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.kinds import CONTENTS, Kind
from mcpconf.base.messages import Message, _
from mcpconf.base.printable import listing
from mcpconf.base.references import sole_variable
from mcpconf.clients.switches import NoSwitch, OffField, OffList, off_switch
from mcpconf.edits.change import Change, Intent, LossRecord, verify
from mcpconf.edits.mentions import renamed_mentions
from mcpconf.edits.values import added_value, changed_value, named_values, objection_to_adding, passed_to_container
from mcpconf.model.line_repairs import set_version
from mcpconf.model.meaning import ServerKey, prompts_used
from mcpconf.model.repairs import put_roles
from mcpconf.model.server_names import name_objection
from mcpconf.model.servers import Server
from mcpconf.syntax.repairs import combined
from mcpconf.syntax.tree import Edits, Node, apply_edits

_BY_HAND = _("The change cannot be written without disturbing the rest of the file. Make it by hand.")


class Request(NamedTuple):
    """What is to become of a server. None leaves a thing as it is."""

    remove: bool = False
    enabled: bool | None = None
    name: str | None = None
    version: str | None = None
    values: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True)
class EditResult:
    text: str = field(repr=False)
    # What went with the change, or does not follow it.
    losses: list[LossRecord]


def servers_named(analysis: Analysis, name: str) -> list[ServerKey]:
    """The entries of exactly this name: one, or one for each project of a file that lists several."""
    return [key for key in analysis.meaning.servers if key.name == name and key.rank == 0]


def the_server(analysis: Analysis, name: str, project: str | None, lang: str) -> ServerKey:
    """The one server that is meant. `project` is "" for the one that belongs to no project."""
    _refuse_unreadable(analysis, lang)
    say, keys = analysis.translator(lang), servers_named(analysis, name)
    keys = [key for key in keys if project in (None, key.project or "")]
    if len(keys) > 1:
        message = _(
            'The file has a server of that name in {count} places. Name the project, or "" for the server that is '
            "in none.",
            count=len(keys),
        )
        raise RefusedError(say(message))
    if not keys:
        names = listing(list(dict.fromkeys(analysis.config.masks.shown(server.name) for server in analysis.servers)))
        found = _("It has: {names}.", names=names) if names else _("The file lists no server.")
        raise RefusedError(say(_("The file has no server of exactly that name. {found}", found=found)))
    return keys[0]


def _refuse_unreadable(analysis: Analysis, lang: str) -> None:
    config, say = analysis.config, analysis.translator(lang)
    if config.kind != "config":
        raise RefusedError(say(_("Only a config file can be changed, and this text is not one.")))
    if not config.parses or config.excess:
        line = config.source.lines.position(analysis.errors[0].node.start)[0] if analysis.errors else 1
        raise RefusedError(say(_("The file cannot be read as it stands. Repair line {line} first.", line=line)))


def edit_server(analysis: Analysis, key: ServerKey, request: Request, lang: str) -> tuple[EditResult, Analysis]:
    """Make the change, and give the new analysis too. Raises `RefusedError`, and then nothing of it is made."""
    if request.remove and request._replace(values=dict(request.values)) != Request(remove=True, values={}):
        raise ValueError("a server that is removed cannot be changed too")
    _refuse_unreadable(analysis, lang)
    editor = _ServerEditor(analysis, key, lang)
    for name, text in request.values.items():
        editor.set_value(name, text)
    if request.version is not None:
        editor.pin(request.version)
    if request.enabled is not None:
        editor.turn_on() if request.enabled else editor.turn_off()
    if request.name is not None:
        editor.rename(request.name)
    if request.remove:
        editor.remove()
    return EditResult(editor.analysis.config.source.text, editor.losses), editor.analysis


class _ServerEditor:
    """Each step is verified, and the next starts from the text as it was read back."""

    def __init__(self, analysis: Analysis, key: ServerKey, lang: str) -> None:
        self.analysis = analysis
        self.losses: list[LossRecord] = []
        self._key = key
        self._lang = lang
        self._shown_name = analysis.config.masks.shown(self._server.name)

    @property
    def _server(self) -> Server:
        return self.analysis.meaning.servers[self._key].server

    def _refuse(self, message: Message) -> NoReturn:
        raise RefusedError(self.analysis.translator(self._lang)(message))

    def _tell(self, message: Message, about: Node | None = None) -> None:
        name = self.analysis.config.masks.shown(about) if about else None
        self.losses.append(
            {"server": self._shown_name, "field": name, "message": self.analysis.translator(self._lang)(message)}
        )

    def _apply(self, edits: Edits | None, kinds: Collection[Kind], *more: Intent) -> None:
        if edits is None:
            self._refuse(_BY_HAND)
        text = apply_edits(self.analysis.config.source.text, edits)
        change = Change(text, [Intent(kinds, self._key.name, is_asked_for=True), *more])
        self.analysis = verify(
            self.analysis, change, self._lang, mended_next=lambda error: "empty" in error.rule.traits
        )

    def remove(self) -> None:
        config, server = self.analysis.config, self._server
        prompts, parent = prompts_used(server), config.parent_of(server.node)
        if parent is server.node or server.wrapped or (not server.container and config.file.layout.bare == "server"):
            self._refuse(_("The server is all that this file holds. Delete the file to remove it."))
        self._apply(config.editor.delete(parent, server.node), ["removed"])
        self._drop_unused(prompts)

    def _drop_unused(self, prompts: Collection[str]) -> None:
        for name in sorted(prompts):
            config = self.analysis.config
            item = config.beside_root and config.file.dialect.variables.declared(config.beside_root).get(name)
            if item and name not in self.analysis.meaning.used_prompts:
                self._tell(_("Its prompt was removed too, as no other server uses it."), item.members.get("id"))
                self._apply(self._without(item), (), Intent(["prompt"], key=name))

    def _without(self, item: Node) -> Edits | None:
        """Take an item out of its list, and the list too if that is all that it holds."""
        config = self.analysis.config
        parent = config.parent_of(item)
        gone = parent if len(parent.items) == 1 else item
        return config.editor.delete(config.parent_of(gone), gone)

    def _switch(self) -> OffField | OffList | NoSwitch:
        config, server = self.analysis.config, self._server
        return off_switch(config.client, config.file, server.dialect, server.container)

    def turn_off(self) -> None:
        config, server = self.analysis.config, self._server
        if server.is_off and server.starts is False:
            return
        match self._switch():
            case OffField(key, off):
                self._apply(config.editor.update(server.node, {key: off}), ["enabled"])
            case OffList(path):
                self._apply(config.editor.append(path, self._key.name), ["enabled"])
            case NoSwitch(message):
                self._refuse(message)
        if not self._server.is_off:
            self._refuse(_BY_HAND)

    def turn_on(self) -> None:
        switch = self._switch()
        if self._server.is_marked_off:
            entry, own = self._server.node, switch.key if isinstance(switch, OffField) else None
            marks = {key: key == "enabled" for key in ("enabled", "disabled") if key in entry.members}
            edits = self.analysis.config.editor.update(entry, {own: marks.pop(own)} if own in marks else {}, [*marks])
            self._apply(edits, ["enabled", "field"])
        while isinstance(switch, OffList) and (item := self._listed_as_off(switch)):
            # The list may have named it beside its own switch, in which case the server's state does not tell.
            self._apply(self._without(item), ["enabled"], Intent(["enabled"], is_asked_for=True))
        if self._server.is_off or not self._server.is_read:
            self._refuse(
                _("Another setting of the file keeps this server off, or it stands where the app does not look.")
            )
        if isinstance(switch, NoSwitch) and not self.analysis.config.client.is_generic:
            self._tell(switch.message)

    def _listed_as_off(self, switch: OffList) -> Node | None:
        root = self.analysis.config.document.root
        listed = root and root.at(switch.path)
        return next((item for item in listed.items if item.text == self._key.name), None) if listed else None

    def pin(self, version: str) -> None:
        pinned = set_version(self.analysis.config, self._server, version)
        if pinned is None:
            has_package = self._server.launch and self._server.launch.package
            self._refuse(
                _("That is not a version that this server's package or image can be given.")
                if has_package
                else _("The server runs no package or image, so it has no version to set.")
            )
        self._apply(pinned.edits, ["version"])

    def set_value(self, name: str, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError("a value must be a str")
        name = self._holder_of(name)
        prompts, kinds = prompts_used(self._server), {*CONTENTS, "read-only"} - {"version", "transport", "detail"}
        count = sum(value.is_called(name) for value in named_values(self._server))
        for index in range(count):
            value = [value for value in named_values(self._server) if value.is_called(name)][index : index + 1]
            if value and value[0].role == "args" and value[0].name.startswith("-") and count > 1:
                self._refuse(_("The server has that option more than once, so it is not clear which one to set."))
            self._apply(changed_value(self.analysis.config, self._server, value[0], text) if value else None, kinds)
        if not count:
            self._add_value(name, text, kinds)
        self._drop_unused(prompts)

    def _holder_of(self, name: str) -> str:
        """Follow a header that only names one of the entry's own variables, as with mcp-remote, to that variable."""
        named = (sole_variable(value.text) for value in named_values(self._server) if value.is_called(name))
        return next((one for one in named if one and one in self._server.members("env")), name)

    def _add_value(self, name: str, text: str, kinds: Collection[Kind]) -> None:
        config, server = self.analysis.config, self._server
        if name == "cwd" and server.dialect.field_for("cwd") and server.side == "local":
            return self._apply(put_roles(config, server, {"cwd": text}), kinds)
        if objection := objection_to_adding(server, name):
            self._refuse(objection)
        self._apply(added_value(config, server, name, text), kinds)
        self._apply(passed_to_container(self.analysis.config, self._server, name), kinds)
        added = next((value.node.label for value in named_values(self._server) if value.is_called(name)), None)
        self._tell(_("The server had no value of this name, so it was added."), added)
        return None

    def rename(self, name: str) -> None:
        config, server, old = self.analysis.config, self._server, self._key.name
        if name == old:
            return
        if objection := name_objection(name, server.dialect) or (not name.strip() and _("The new name is empty.")):
            self._refuse(objection)
        same = server.dialect.naming.canonical
        others = (key for key in self.analysis.meaning.servers if key != self._key and key.project == self._key.project)
        if any(same(key.name) == same(name) for key in others):
            self._refuse(_("The file already has a server of that name."))
        own = server.node.members.get("name")
        parts = [config.editor.rename(server.node, name)] if server.name is server.node.key else []
        parts += [config.editor.replace(own, name)] if own and own.text == old else []
        if not parts:
            self._refuse(_("The server is named after its file. Rename the file."))
        mentions = list(renamed_mentions(self.analysis, self._key, name))
        settings = [Intent(["setting"])] if mentions else []
        self._apply(combined(*parts, *mentions), ["renamed"], *settings)
        self._key = self._key._replace(name=name)
        self._tell(_("Approvals, denials and sign-ins that the app keeps elsewhere under the old name do not follow."))
