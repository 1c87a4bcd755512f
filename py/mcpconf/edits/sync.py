"""Makes the servers of one config exist, as the same servers, in another app's file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from typing import Literal, NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import listing
from mcpconf.base.references import Form, find_references
from mcpconf.edits.add.merge import (
    Merge,
    Newcomer,
    listed_servers,
    refuse_a_faulty_file,
    target_of,
    worded_differences,
)
from mcpconf.edits.add.replacement import is_read_only_mount, origin_of
from mcpconf.edits.change import Change, Intent, LossRecord, verify
from mcpconf.edits.convert import Portables, named_for, refuse_errors
from mcpconf.edits.convert.portable import Portable, without_approvals
from mcpconf.edits.convert.texts import Text
from mcpconf.model.differences import differences
from mcpconf.model.identity import address_word
from mcpconf.model.meaning import project_of, prompts_used
from mcpconf.model.reference_notation import variables_of
from mcpconf.model.server_names import legal_name
from mcpconf.model.servers import Server
from mcpconf.report.comparison import ChangeRecord
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.syntax.tree import Node, apply_edits

# "keep" is a server that differs only in what is the target's own, and "skip" one that the file cannot take.
# "withhold" is one whose key may not be written there, and "refuse" one whose update would lift a restriction.
Action = Literal["add", "update", "same", "keep", "remove", "skip", "withhold", "refuse"]
_LIFTS = _("The update would lift a restriction that this file sets. Change the entry by hand if you want that.")
_HOLDS_A_KEY = _("It holds a key in clear, and the file is a project's, which others may see.")
_OF_ONE_PROJECT = _("It is limited to one project.")


class Rules(NamedTuple):
    """What one sync may do to its target."""

    prune: bool = False
    # No key may be written in clear, as the file is a project's.
    hides_keys: bool = False
    # It also takes the servers that the source limits to some other project.
    takes_any_project: bool = False


class Row(NamedTuple):
    """What becomes of one server in one file. The names are masked."""

    server: str
    # Its name in the file, where that is another.
    alias: str | None
    action: Action
    changes: list[ChangeRecord]
    losses: list[LossRecord]
    steps: list[str]


class Plan(NamedTuple):
    after: Analysis
    rows: list[Row]


def refuse_a_bad_source(source: Analysis, lang: str) -> None:
    say = source.translator(lang)
    if source.config.kind != "config":
        raise RefusedError(say(_("Only a config file can be the source. To add a command or a link, use add.")))
    refuse_errors(source, lang)
    if not any(server.is_read for server in source.servers):
        raise RefusedError(say(_("The source lists no server.")))


def sync_into(source: Analysis, before: Analysis, rules: Rules, lang: str) -> Plan:
    """Work out the target's new text, and a row for each server. Raises `RefusedError` if either file is unfit."""
    refuse_a_bad_source(source, lang)
    refuse_a_faulty_file(before, lang)
    return _Sync(source, before, rules, lang).plan()


def matches(names: Mapping[Server, str], present: Mapping[str, Server]) -> dict[Server, Server]:
    """Pair servers with those of a file: by package, image or host first, and only then by name.

    Several of one origin, such as two databases, are told apart by their names or arguments, and never by guess.
    """
    pairs: dict[Server, Server] = {}
    everyone = {**names, **{server: name for name, server in present.items()}}
    origins = {server: origin_of(server) for server in everyone}

    def pair_by(key: Callable[[Server], Hashable]) -> None:
        taken = {*pairs, *pairs.values()}
        groups = defaultdict[Hashable, list[Server]](list)
        for server in everyone:
            if server not in taken and (found := key(server)) is not None:
                groups[found].append(server)
        pairs.update(
            (group[0], group[1]) for group in groups.values() if [one in names for one in group] == [True, False]
        )

    pair_by(lambda server: origins[server] and (origins[server], everyone[server]))
    pair_by(lambda server: origins[server] and (origins[server], _given(server)))
    # An earlier sync gave it a number, as its name was taken.
    pair_by(lambda server: origins[server] and (origins[server], everyone[server].rstrip("0123456789").rstrip("-")))
    pair_by(lambda server: origin if (origin := origins[server]) and origin.name not in KNOWN_PROGRAMS else None)
    pair_by(everyone.get)
    return pairs


def _given(server: Server) -> Hashable:
    address = address_word(server)
    return address.text if address else tuple(word.text for word in server.launch.arguments) if server.launch else ()


class _Sync:
    def __init__(self, source: Analysis, before: Analysis, rules: Rules, lang: str) -> None:
        self._source, self._before, self._rules = source, before, rules
        self._say = source.translator(lang)
        self._present = listed_servers(before)
        self._held: dict[Server, tuple[Action, Message]] = {}
        servers = [server for server in source.servers if server.is_read]
        for server in filter(self._is_of_another_project, servers):
            self._held[server] = "skip", _OF_ONE_PROJECT
        wanted = {server: server.name.value for server in servers if server not in self._held}
        self._names = dict(named_for(target_of(before), wanted))
        self._matches = matches(self._names, self._present)
        taken = {*self._present, *self._names.values()}
        for server, name in self._names.items():
            if old := self._matches.get(server):
                self._names[server] = old.name.value
            elif name in self._present:
                self._names[server] = legal_name(name, before.config.file.dialect, taken)
                taken.add(self._names[server])
        self._keys = defaultdict[Node, list[str]](list)
        for secret in source.config.masks.secrets if rules.hides_keys else ():
            if secret.node:
                self._keys[secret.node].append(str(secret.node.value)[slice(*secret.inner or (0, None))])
        self._marks: dict[str, str] = {}
        self._merge = Merge(source, before, [*self._newcomers()], "sync", lang)

    def _is_of_another_project(self, server: Server) -> bool:
        project, path = project_of(self._source.config, server), self._before.config.filename or ""
        is_its_own = project and path.replace("\\", "/").startswith(project.replace("\\", "/").rstrip("/") + "/.")
        return bool(project) and not (is_its_own or self._rules.takes_any_project)

    def _newcomers(self) -> Iterator[Newcomer]:
        portables = Portables(self._source.config, target_of(self._before))
        for server, name in self._names.items():
            old = self._matches.get(server)
            if old and _is_reached_another_way(server, old):
                continue
            portable = portables.under(name, server, is_renamed=not old)
            if old:
                # Whether it is on, and what runs without asking, is for each app's own file to say.
                portable.is_off = False
                without_approvals(portable)
            if self._keys:
                self._hide_keys(portable)
            yield Newcomer(portable, name, old)

    def _hide_keys(self, portable: Portable) -> None:
        """Turn each key into a blank, which then gets a reference, or the key that the target has."""

        def hidden(text: Text) -> Text:
            for key in self._keys.get(text.node, ()):
                mark = self._marks.setdefault(key, f"{MASK}_{len(self._marks)}")
                pieces = tuple(one.replace(key, mark) if isinstance(one, str) else one for one in text.pieces)
                text = text._replace(value=text.value.replace(key, mark), pieces=pieces, is_filled=True)
            return text

        portable.words = [*map(hidden, portable.words)]
        portable.texts = {role: hidden(text) for role, text in portable.texts.items()}
        for texts in portable.maps.values():
            texts.update({name: hidden(text) for name, text in texts.items()})

    def plan(self) -> Plan:
        merge, filler = self._merge, self._merge.filler
        hidden = {name for name, example in filler.examples.items() if f"{MASK}_" in example and self._marks}
        references = {name: reference for name in hidden if (reference := filler.fields[name]["reference"])}
        for name in hidden:
            filler.fields[name]["secret"] = True
        merge.write(references)
        self._withhold({name for name, need in merge.unfilled() if need["name"] in hidden}, "withhold", _HOLDS_A_KEY)
        after = merge.verified()
        changes = self._changes(after)
        # An entry that would only be spelt another way stays as it is.
        needless = {name for name in merge.batch.entries if name not in changes}
        leaking, lifting = self._leaking(after), self._lifting(after)
        if leaking or lifting or needless:
            self._withhold(leaking, "withhold", _HOLDS_A_KEY)
            self._withhold(lifting - leaking, "refuse", _LIFTS)
            merge.batch.entries = {name: entry for name, entry in merge.batch.entries.items() if name not in needless}
            after = merge.verified()
        if self._rules.prune:
            kept = {old.name.value for old in self._matches.values()}
            others = {name for name, old in self._present.items() if name not in kept and old.transport != "builtin"}
            after = self._without(after, others)
        return Plan(after, [*self._rows(after, changes, needless, references.values())])

    def _withhold(self, names: Collection[str], action: Action, reason: Message) -> None:
        for name in names:
            del self._merge.batch.entries[name]
            self._held[self._merge.newcomers[name].portable.source] = action, reason

    def _lifting(self, after: Analysis) -> set[str]:
        """The entries that would lose read-only mode, which happens where another server takes their name."""
        return {
            one.server.name
            for one in differences(self._before.meaning, after.meaning)
            if one.server and one.old and one.widens
            if one.kind == "read-only"
            or (one.kind == "folder" and one.new and is_read_only_mount(one.old) and not is_read_only_mount(one.new))
        }

    def _leaking(self, after: Analysis) -> set[str]:
        """The entries in which a key of the source stands in clear after all, as in a field of the app's own."""
        keys = {key for found in self._keys.values() for key in found if key not in self._before.config.source.text}
        found = (secret for secret in after.config.masks.secrets if secret.node) if keys else ()
        holders = (
            after.config.server_holding(secret.node)
            for secret in found
            if secret.node and str(secret.node.value)[slice(*secret.inner or (0, None))] in keys
        )
        return {server.name.value for server in holders if server} & self._merge.batch.entries.keys()

    def _without(self, analysis: Analysis, names: Collection[str]) -> Analysis:
        """Remove servers, and then the prompts that only they used."""
        listed = listed_servers(analysis, self._before)
        gone = [listed[name] for name in names]
        prompts = {name for server in gone for name in prompts_used(server)}
        intents = [Intent({"removed"}, name, is_asked_for=True) for name in names]
        analysis = self._deleted(analysis, [server.node for server in gone], intents)
        config = analysis.config
        declared = config.file.dialect.variables.declared(config.beside_root) if config.beside_root else {}
        unused = (prompts - analysis.meaning.used_prompts) & declared.keys()
        return self._deleted(
            analysis, [declared[name] for name in unused], [Intent({"prompt"}, key=one) for one in unused]
        )

    def _deleted(self, analysis: Analysis, nodes: list[Node], intents: list[Intent]) -> Analysis:
        if not nodes:
            return analysis
        config = analysis.config
        parent = config.parent_of(nodes[0])
        # A list of prompts goes with its last item.
        if (
            parent is not config.parent_of(parent)
            and len(parent.items) == len(nodes)
            and not config.server_holding(nodes[0])
        ):
            parent, nodes = config.parent_of(parent), [parent]
        edits = config.editor.delete(parent, *nodes)
        if edits is None:
            raise RefusedError(self._say(_("The file's other servers cannot be removed without disturbing the rest.")))
        change = Change(apply_edits(config.source.text, edits), intents)
        return verify(analysis, change, self._say.lang, mended_next=lambda error: "empty" in error.rule.traits)

    def _changes(self, after: Analysis) -> dict[str, list[ChangeRecord]]:
        changes: dict[str, list[ChangeRecord]] = {}
        for difference, words in worded_differences(self._before, after, self._say.lang):
            if difference.server:
                changes.setdefault(difference.server.name, []).append(words)
        return changes

    def _kept(self, server: Server, name: str) -> Iterator[Message]:
        """Tell where the target goes on differing from the source."""
        old, shown = self._matches.get(server), self._before.config.masks.shown
        if kept := self._merge.kept.get(name):
            yield _("The file keeps its own: {names}.", names=listing([*dict.fromkeys(map(shown, kept))]))
        if old and old.is_off != server.is_off:
            yield (
                _("It stays off in this file.")
                if old.is_off
                else _("It stays on in this file, though the source has it off.")
            )

    def _rows(
        self,
        after: Analysis,
        changes: Mapping[str, list[ChangeRecord]],
        needless: Collection[str],
        references: Collection[str],
    ) -> Iterator[Row]:
        merge, written = self._merge, listed_servers(after, self._before)
        losses = merge.batch.losses_by_server()
        made = {found.name: found.form for reference in references for found in find_references(reference)}
        for server in (one for one in self._source.servers if one.is_read):
            name, own = self._names.get(server, server.name.value), self._source.config.masks.shown(server.name)
            alias = merge.shown(name) if name != server.name.value else None
            if server in self._held:
                action, reason = self._held[server]
                yield Row(own, None, action, [], [{"server": own, "field": None, "message": self._say(reason)}], [])
            elif name in merge.batch.entries:
                old = self._matches.get(server)
                new = dict.fromkeys(one for one in variables_of(written[name]) if one in made)
                steps = [_step(one, made[one]) for one in new if old is None or one not in variables_of(old)]
                steps += self._kept(server, name)
                yield Row(
                    own, alias, "update" if old else "add", changes[name], losses[server], [*map(self._say, steps)]
                )
            elif name in needless or name not in merge.newcomers:
                kept = [*map(self._say, self._kept(server, name))]
                yield Row(own, alias, "keep" if kept else "same", [], [], kept)
            else:
                yield Row(own, None, "skip", [], losses[server][-1:], [])
        for name, old in self._present.items():
            if name not in written:
                yield Row(self._before.config.masks.shown(old.name), None, "remove", [], [], [])


def _step(variable: str, form: Form) -> Message:
    if form is Form.INPUT:
        return _("Its key is kept out of this project's file. The app asks for it, as {name}.", name=variable)
    return _("Its key is kept out of this project's file. Set the variable {name} to it.", name=variable)


def _is_reached_another_way(server: Server, old: Server) -> bool:
    """Whether the target reaches the same address with the same headers, but only one of the two needs mcp-remote."""
    mine, theirs = address_word(server), address_word(old)
    if mine is None or theirs is None or server.side == old.side:
        return False
    return mine.text == theirs.text and _header_names(server) <= _header_names(old)


def _header_names(server: Server) -> set[str]:
    relayed = (word.text.partition(":")[0] for word in server.launch.relayed_headers) if server.launch else ()
    by_token = ["Authorization"] if server.roles.keys() & {"bearer_token", "bearer_variable"} else []
    named = (*server.members("headers"), *server.members("header_variables"), *by_token, *relayed)
    return {name.lower() for name in named}
