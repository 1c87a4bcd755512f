"""Merges servers into the user's file as one verified change. Adding, `convert --into` and sync all end here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.kinds import CONTENTS, RESTRAINTS
from mcpconf.base.messages import _
from mcpconf.base.references import may_hold_reference
from mcpconf.clients.file_names import base_name, may_be_own_file
from mcpconf.edits.add.needs import Filler, NeedRecord
from mcpconf.edits.add.placement import servers_path, with_entries
from mcpconf.edits.add.references import References
from mcpconf.edits.add.replacement import Replacement, is_same_origin, origin_of
from mcpconf.edits.add.working_folder import anchor
from mcpconf.edits.change import Change, Intent, LossRecord, verify
from mcpconf.edits.convert.batch import Batch
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.convert.portable import Portable
from mcpconf.model.config import Config
from mcpconf.model.differences import Difference, differences
from mcpconf.model.reference_notation import variables_of
from mcpconf.model.servers import Server
from mcpconf.report.comparison import ChangeRecord, compare_configs
from mcpconf.syntax.tree import Node

Refusal = Literal["snippet", "file", "name", "values"]
# "snippet" is someone else's text. The other two are the user's own config; "sync" keeps more of what it replaces.
Manner = Literal["snippet", "own", "sync"]


class AddRefusedError(RefusedError):
    """`about` says what the user has to change. `clashes` has each name that is taken, with one that is free."""

    def __init__(self, about: Refusal, message: str, clashes: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.about = about
        self.clashes = dict(clashes or {})


class Newcomer(NamedTuple):
    """A server on its way into the file, under `name`, and the entry that it replaces."""

    portable: Portable
    name: str
    old: Server | None = None


def target_of(before: Analysis) -> Target:
    return Target(before.config.client, before.config.file, before.config.os)


def listed_servers(analysis: Analysis, like: Analysis | None = None) -> dict[str, Server]:
    """Give, by name, the servers in the list that takes additions. `like` is the file as it was before."""
    path = servers_path((like or analysis).config)
    return {server.name.value: server for server in analysis.servers if server.is_read and server.container == path}


def refuse_a_faulty_file(before: Analysis, lang: str) -> None:
    config, say = before.config, before.translator(lang)
    root = config.document.root
    is_empty = not config.servers and (root is None or root.kind == "object")
    if errors := [error for error in before.errors if not (is_empty and "empty" in error.rule.traits)]:
        line = config.source.lines.position(errors[0].node.start)[0]
        message = _(
            "Your file has an error on line {line}: {first} Repair it first.", line=line, first=errors[0].message
        )
        raise AddRefusedError("file", say(message))
    if config.is_unrelated and config.filename and root and root.members and not _is_named_as_a_config(config):
        raise AddRefusedError(
            "file", say(_("No app is known to read servers from your file. Choose your app's config file."))
        )
    if config.kind != "config" or any(place.single for place in config.places.read):
        raise AddRefusedError("file", say(_("Your text cannot hold another server. Choose your app's config file.")))


def _is_named_as_a_config(config: Config) -> bool:
    name = config.filename or ""
    return config.holds_other_settings or "mcp" in base_name(name).lower() or may_be_own_file(name)


class Merge:
    """Call `write` with the values for `filler`'s needs, and then `verified`."""

    def __init__(
        self, source: Analysis, before: Analysis, newcomers: Sequence[Newcomer], manner: Manner, lang: str
    ) -> None:
        self.before = before
        self.batch = Batch(source, target_of(before), lang)
        self.newcomers = {newcomer.name: newcomer for newcomer in newcomers}
        # By server, the names in the old entry of what the new one took over.
        self.kept: dict[str, list[Node]] = {}
        self._manner = manner
        self._source = source
        self._say = before.translator(lang)
        prompts = self.batch.declared()
        in_snippet = chain(prompts, *(variables_of(newcomer.portable.source) for newcomer in newcomers))
        self._references = References(
            before.config.file.dialect, self._variables_of_others(), in_snippet, is_own=manner != "snippet"
        )
        self.filler = Filler(self._references, prompts, source.config.source.reading, self._say)
        for portable, name, _old in newcomers:
            self.filler.survey(portable, self.shown(name))
        self.filler.offer_tokens()

    def shown(self, name: str) -> str:
        return self._source.config.masks.shown(Node("string", 0, 0, name))

    def _variables_of_others(self) -> set[str]:
        """The file's variables and prompts, but for those of an entry that gives way to the same server."""
        config = self.before.config
        heirs = {old for portable, _name, old in self.newcomers.values() if old and self._is_same(old, portable.source)}
        declared = config.file.dialect.variables.declared(config.beside_root) if config.beside_root else {}
        others = (variables_of(server) for server in config.servers if server not in heirs)
        return {*(declared.keys() - chain(*map(variables_of, heirs))), *chain(*others)}

    def _is_same(self, old: Server, new: Server) -> bool:
        is_trusted, origin = self._manner == "sync", origin_of(new)
        # Each app spells a variable in its own way, so an origin that holds one cannot be compared yet.
        is_unsure = origin is None or may_hold_reference(f"{origin.name} {origin.address}")
        return (is_trusted and is_unsure) or is_same_origin(old, new, is_trusted=is_trusted)

    def write(self, values: Mapping[str, str]) -> None:
        """Make the entries. One that the app would refuse is left out, as a loss."""
        batch = self.batch
        for portable, name, _old in self.newcomers.values():
            self.filler.fill(portable, values)
            if self._manner == "snippet":
                anchor(portable, target_of(self.before))
            self.filler.require(portable, self.shown(name), batch.write(portable, name))
        batch.renamed = self._references.renamed
        batch.declarations = {name: self.filler.described(needed) for name, needed in batch.declarations.items()}
        for name, new in batch.read_back().items():
            if old := self.newcomers[name].old:
                keeps_own = self._manner == "sync"
                replacement = Replacement(self.before.config, old, new, batch.entries[name], keeps_own=keeps_own)
                batch.entries[name], self.kept[name] = replacement.entry, replacement.kept

    def unfilled(self) -> Iterator[tuple[str, NeedRecord]]:
        """Give each need that the entries still have, with its server's name."""
        names = {newcomer.portable: name for name, newcomer in self.newcomers.items()}
        for need, portable, example in self.filler.unfilled():
            name = names[portable]
            if name in self.batch.entries and (not self.kept.get(name) or _holds(self.batch.entries[name], example)):
                yield name, need

    def verified(self) -> Analysis:
        """Put the entries into the file, and give the result's analysis."""
        entries = self.batch.entries
        replaced = {name: old.node for name in entries if (old := self.newcomers[name].old)}
        text = with_entries(self.before.config, self.batch, replaced)
        if text == self.before.config.source.text:
            return self.before
        try:
            after = None if text is None else verify(self.before, Change(text, [*self._intents()]), self._say.lang)
        except RefusedError as refusal:
            # The error that the app would give says more than the verifier does.
            failed = analyse(text or "", self.before.settings)
            reason = _("Nothing could be added. {reason}", reason=failed.errors[0].message) if failed.errors else None
            said = failed.translator(self._say.lang)(reason) if reason else str(refusal)
            raise AddRefusedError("file", said) from None
        # To the verifier a new server is one difference, whatever it holds.
        written = listed_servers(after, self.before) if after else {}
        if after is None or any(name not in written or written[name].node.data() != entries[name] for name in entries):
            message = _("The list of servers in your file is written in a way that takes no addition.")
            raise AddRefusedError("file", self._say(message))
        return after

    def _intents(self) -> Iterator[Intent]:
        if self.before.config.document.root is None:
            yield from (Intent({"setting"}, key=known.key) for known in self.before.config.file.layout.root_fields)
        for name in self.batch.entries:
            if self.newcomers[name].old is None:
                yield Intent({"added"}, name)
            else:
                yield Intent(CONTENTS | RESTRAINTS, name)
                # Another program has other switches. That the old one goes is listed.
                yield Intent({"read-only"}, name, is_asked_for=True)
                yield Intent({"approval"}, name, is_asked_for=self._manner == "own")

    def what_goes(self, after: Analysis) -> Iterator[LossRecord]:
        """List what the replaced entries had, and the new ones lack."""
        if not self.kept:
            return
        shown = self.before.config.masks.shown
        for difference, change in worded_differences(self.before, after, self._say.lang):
            if difference.old and _is_a_loss(difference):
                label = shown(difference.old.label) if difference.old.label else None
                yield {"server": change["server"], "field": label, "message": change["message"]}


def worded_differences(before: Analysis, after: Analysis, lang: str) -> list[tuple[Difference, ChangeRecord]]:
    found = differences(before.meaning, after.meaning)
    return list(zip(found, compare_configs(before, after, lang).changes, strict=False))


def _is_a_loss(difference: Difference) -> bool:
    """Whether something of the old entry goes, as against getting a new version, an argument or a limit more."""
    old, new = difference.old, difference.new
    if difference.kind == "arguments" and old and new:
        assert isinstance(old.value, tuple)
        assert isinstance(new.value, tuple)
        return not set(old.value) <= set(new.value)
    return new is None or difference.kind not in ("version", "enabled", "tool-limit")


def _holds(data: object, example: str) -> bool:
    """Whether a text in an entry holds this placeholder. An empty one must be the whole text."""
    if isinstance(data, str):
        return example in data if example else not data
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return any(_holds(value, example) for value in inner)
