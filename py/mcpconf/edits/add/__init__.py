"""Adds the servers of a snippet to the user's own file, in that file's dialect."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mcpconf.analysis import Analysis, Settings
from mcpconf.base.errors import RefusedError
from mcpconf.base.hints import is_secret_name
from mcpconf.base.limits import MAX_ADDED
from mcpconf.base.messages import Message, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import listing, shortened
from mcpconf.base.records import Record, fresh
from mcpconf.base.references import Form
from mcpconf.edits.add.merge import AddRefusedError as AddRefusedError
from mcpconf.edits.add.merge import Merge, Newcomer, listed_servers, refuse_a_faulty_file, target_of
from mcpconf.edits.add.merge import Refusal as Refusal
from mcpconf.edits.add.needs import NeedRecord
from mcpconf.edits.add.snippet import is_nameless, name_for, read_snippet
from mcpconf.edits.add.unused_words import unused_words
from mcpconf.edits.change import LossRecord
from mcpconf.edits.convert import Portables, losses_of_file, named_for
from mcpconf.edits.convert.notation import harmless
from mcpconf.edits.convert.portable import Loss, without_approvals
from mcpconf.model.meaning import prompts_used
from mcpconf.model.reference_notation import is_common_name, variables_of
from mcpconf.model.server_names import legal_name, name_objection
from mcpconf.model.servers import Server
from mcpconf.report.card.checklist import needed_variables
from mcpconf.report.masked import MaskedServer
from mcpconf.report.report import finding_message
from mcpconf.syntax.tree import Node

_NOT_APPROVED = _("Left out: it lets tools run without asking you. Approve them in the app if you wish.")


@dataclass(frozen=True)
class AddResult:
    text: str = field(repr=False)
    # The names of the servers, and of those among them that took an old entry's place.
    added: list[str]
    replaced: list[str]
    # What is still to be filled in.
    needs: list[NeedRecord]
    losses: list[LossRecord]
    # What else the snippet offers, such as a registry file's packages and addresses. `choice` is an index into it.
    choices: list[str]
    # What to do besides saving the file, and what a replaced entry kept.
    steps: list[str]
    warnings: list[str]
    # "attention" if anything was left out, is still to be filled in, or is likely to keep a new server from starting.
    outcome: Literal["ok", "attention"]


class Decision(NamedTuple):
    """What to do with a server whose name the file has: keep the file's, replace it, or rename the new one."""

    action: Literal["keep", "replace", "rename"]
    name: str | None = None


class Wishes(Record, frozen=True):
    name: str | None = None
    values: Mapping[str, str] = fresh(dict)
    # For the names in use that have no decision of their own.
    replace: bool = False
    # Given where the snippet is the user's own other config, whose approvals they gave themselves.
    own: Settings | None = None
    choice: int | None = None
    decisions: Mapping[str, Decision] = fresh(dict)
    # The needs whose values stay out of the file, where the app has a way.
    outside: Collection[str] = ()


class Addition:
    """One snippet, added to one file. `result` is for everyone, and the rest for the front ends to show."""

    def __init__(self, snippet_text: str, before: Analysis, request: Wishes, lang: str) -> None:
        if not all(isinstance(text, str) for text in (*request.values, *request.values.values())):
            raise TypeError("values must map names to strings")
        self.before = before
        # Each name that the file has already, with one that is free.
        self.clashes: dict[str, str] = {}
        self._request = request
        self._say = before.translator(lang)
        self._target = target_of(before)
        refuse_a_faulty_file(before, lang)
        try:
            self.snippet = read_snippet(
                snippet_text, request.own, request.choice, self._target, lang, on_screen=before.settings.on_screen
            )
        except RefusedError as refusal:
            raise AddRefusedError("snippet", str(refusal)) from None
        if len(self.snippet.servers) > MAX_ADDED and request.own is None:
            raise self._refusal(
                "snippet", _("The snippet has more than {limit} servers, which is the limit.", limit=MAX_ADDED)
            )
        manner: Literal["snippet", "own"] = "own" if request.own else "snippet"
        merge = self._merge = Merge(self.snippet.analysis, before, [*self._newcomers()], manner, lang)
        self._write()
        self.fields, self.extras = list(merge.filler.fields.values()), list(merge.filler.extras.values())
        self.after = merge.verified()
        written = listed_servers(self.after, before)
        self.servers = [written[name] for name in merge.batch.entries]
        new = set(self.servers)
        self.findings = [
            found
            for found in self.after.findings
            if found.server in new and {"to-fill-in", "reminder"}.isdisjoint(found.rule.traits)
        ]
        self._gone = [*merge.what_goes(self.after)]
        # Whether something of the snippet, or of an entry that it replaces, did not reach the file.
        self.has_left_out = bool(self._gone) or not all(loss.is_respelling for loss in merge.batch.losses)
        self.result = self._result()

    def _refusal(self, about: Refusal, message: Message) -> AddRefusedError:
        return AddRefusedError(about, self._say(message), self.clashes)

    def _newcomers(self) -> Iterator[Newcomer]:
        portables, present = Portables(self.snippet.analysis.config, self._target), listed_servers(self.before)
        for server, name, is_chosen in self._names(present):
            portable = portables.under(name, server, is_renamed=not is_chosen and not is_nameless(server))
            # Whoever wrote the snippet does not decide what runs without asking.
            for member in without_approvals(portable) if self._request.own is None else ():
                portable.lose(member, _NOT_APPROVED)
            yield Newcomer(portable, name, present.get(name))

    def _names(self, present: Collection[str]) -> list[tuple[Server, str, bool]]:
        """Give each server that is to be added its name, and say whether the user chose that."""
        request, servers, dialect = self._request, self.snippet.servers, self._target.file.dialect
        if request.name is not None and len(servers) > 1:
            raise self._refusal("name", _("The snippet has several servers, so one name cannot serve for all."))
        if request.name is not None:
            self._refuse_a_bad_name(request.name)
        meant = {one: request.name or (name_for(one) if is_nameless(one) else one.name.value) for one in servers}
        named = dict(named_for(self._target, meant))
        taken = {*present, *named.values()}
        for name in filter(present.__contains__, named.values()):
            taken.add(free := legal_name(name, dialect, taken))
            self.clashes[name] = free
        taken, decided, undecided = {*present, *named.values()}, [], []
        for server, name in named.items():
            decision = request.decisions.get(name) if name in present else None
            if decision is None and name in present and not request.replace:
                undecided.append(name)
            elif decision is None or decision.action == "replace":
                decided.append((server, name, request.name is not None))
            elif decision.action == "rename":
                new = self.clashes[name] if decision.name is None else decision.name
                self._refuse_a_bad_name(new)
                undecided += [new] if new in taken else []
                taken.add(new)
                decided.append((server, new, True))
        if undecided:
            shown = listing([self.before.config.masks.shown(Node("string", 0, 0, name)) for name in undecided])
            raise self._refusal(
                "name",
                _('Your file already has a server named "{name}". Choose another name, or replace it.', name=shown),
            )
        return decided

    def _refuse_a_bad_name(self, name: str) -> None:
        blank = None if name.strip() else _("A name cannot be blank.")
        if objection := name_objection(name, self._target.file.dialect) or blank:
            raise self._refusal("name", objection)

    def _write(self) -> None:
        request, snippet, filler, batch = self._request, self.snippet, self._merge.filler, self._merge.batch
        offered = filler.fields | filler.extras
        references = {name: offered[name]["reference"] for name in request.outside if name in offered}
        self._merge.write({**request.values, **{name: value for name, value in references.items() if value}})
        if unknown := [name for name in request.values if name not in filler.used]:
            message = _(
                'The snippet has no value named "{name}". It has: {names}',
                name=shortened(unknown[0], 40),
                names=listing([*filler.fields, *filler.extras]) or "–",
            )
            # The value may be for a server that the user has chosen not to add.
            if len(self._merge.newcomers) == len(snippet.servers):
                raise self._refusal("values", message)
        if self._merge.newcomers and not batch.entries:
            message = _("Nothing could be added. {reason}", reason=batch.loss_records()[-1]["message"])
            if names := listing([need["name"] for need, _server, _example in filler.unfilled()]):
                message = _("{key} {rest}", key=message, rest=_("Give these values first: {names}.", names=names))
            raise self._refusal("snippet", message)
        if request.own:
            batch.losses += losses_of_file(snippet.analysis, batch)
        else:
            is_chosen = request.choice is not None
            unused = unused_words(snippet.given, snippet.analysis.config, snippet.servers, is_chosen=is_chosen)
            batch.losses += (Loss(None, None, message) for message in unused)

    def _result(self) -> AddResult:
        merge, reading = self._merge, self.snippet.analysis.config.source.reading
        say = self.after.translator(self._say.lang)
        of_snippet = self.snippet.analysis.translator(say.lang)
        choices = [of_snippet(choice.label) for choice in reading.choices] if reading else []
        needs = [need for _name, need in merge.unfilled()]
        shared = [*self._shared_keys()]
        of_file = (found for found in self.after.findings if "file-place" in found.rule.traits)
        warnings = [finding_message(found, say) for found in (*of_file, *self.findings) if found.severity == "warning"]
        is_whole = not (needs or self.has_left_out)
        new = set(self.servers)
        is_clear = not any(found.server in new or "file-place" in found.rule.traits for found in self.after.obstacles)
        return AddResult(
            self.after.config.source.text,
            list(merge.batch.entries),
            [name for name in merge.batch.entries if merge.newcomers[name].old],
            needs,
            [*merge.batch.loss_records(), *self._gone],
            choices if len(choices) > 1 else [],
            [*dict.fromkeys(map(self._say, self._steps({need["name"] for need in needs})))],
            [*dict.fromkeys([*warnings, *(say(message) for _name, message in shared)])],
            "ok" if is_whole and is_clear and not any(is_common_name(name) for name, _said in shared) else "attention",
        )

    def _steps(self, needed: Collection[str]) -> Iterator[Message]:
        masks = self.after.config.masks
        for server in self.servers:
            name = shortened(masks.shown(server.name))
            if kept := self._merge.kept.get(server.name.value):
                what = listing([*dict.fromkeys(map(self.before.config.masks.shown, kept))])
                yield _('"{server}" keeps from its old entry: {names}.', server=name, names=what)
            if server.is_off:
                yield _('"{server}" is turned off. Turn it on when you want to use it.', server=name)
            for_app, for_server = needed_variables(MaskedServer(server, masks))
            for variable in (*for_app, *for_server):
                if variable not in needed and variable != MASK:
                    yield _("Set the variable {name} on your computer, then start the app again.", name=variable)
            for prompt in sorted(prompts_used(server)):
                shown = masks.shown(Node("string", 0, 0, prompt))
                yield _("Have {name} at hand: the app asks for it when it starts the server.", name=shortened(shown))

    def _shared_keys(self) -> Iterator[tuple[str, Message]]:
        """Tell of the keys' variables that a snippet's server reads, and one of the user's does too."""
        new = set(self.servers)
        owners = {name: one for one in self.after.servers if one not in new for name in variables_of(one)}
        for server in self.servers if self._request.own is None else ():
            for name in variables_of(server):
                if name in owners and is_secret_name(name):
                    message = _(
                        '"{server}" and "{other}" both read {name}, so each gets the same key.',
                        server=server.name,
                        other=owners[name].name,
                        name=harmless(Form.BRACES.spell(name)),
                    )
                    yield name, message
