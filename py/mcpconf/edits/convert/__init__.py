"""Converts a config to another client, through one portable model and the clients' data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from mcpconf import syntax
from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, _, n_
from mcpconf.base.printable import shortened
from mcpconf.clients.locations import advice_for, all_locations
from mcpconf.clients.model import Client
from mcpconf.edits.change import LossRecord
from mcpconf.edits.convert.batch import Batch
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.convert.outer_limits import outer_limits
from mcpconf.edits.convert.portable import Loss, Portable, read_portable
from mcpconf.model.config import Config
from mcpconf.model.meaning import project_of
from mcpconf.model.server_names import legal_name
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import KeyPath, Node


@dataclass(frozen=True)
class ConvertResult:
    text: str = field(repr=False)
    # One record per thing dropped or altered.
    losses: list[LossRecord]
    # Where the result belongs, and how to put it there.
    advice: list[str]


def refuse_errors(analysis: Analysis, lang: str) -> None:
    is_generic = analysis.config.client.is_generic
    errors = [error for error in analysis.errors if is_generic or "dialect" not in error.rule.traits]
    if errors:
        refusal = n_(
            "The config has {count} error, so it was not converted: {first} Repair it first.",
            "The config has {count} errors, so it was not converted. The first: {first} Repair it first.",
            len(errors),
            first=errors[0].message,
        )
        raise RefusedError(analysis.translator(lang)(refusal))


def convert_config(analysis: Analysis, client: Client, lang: str) -> ConvertResult:
    refuse_errors(analysis, lang)
    config, say = analysis.config, analysis.translator(lang)
    target = Target(client, client.files[0], config.os)
    batch, portables = Batch(analysis, target, lang), Portables(config, target)
    for server, name in named_for(target, {server: server.name.value for server in analysis.servers if server.is_read}):
        batch.write(portables.under(name, server), name)
    batch.read_back()
    batch.losses += losses_of_file(analysis, batch)
    text = syntax.dump(batch.whole_file(), target.file.syntax)
    return ConvertResult(text, batch.loss_records(), [say(advice) for advice in _advice(client, config.os)])


def named_for(target: Target, names: Mapping[Server, str]) -> Iterator[tuple[Server, str]]:
    """A name that needs no change is kept, even if a changed one comes first."""
    own_names, given = set(names.values()), set()
    numbers: Counter[str] = Counter()
    for server, own in names.items():
        name = base = legal_name(own, target.file.dialect, ())
        while name in given or (name != own and name in own_names):
            numbers[base] += 1
            name = f"{base}-{numbers[base] + 1}"
        given.add(name)
        yield server, name


class Portables:
    """Reads the servers of one config for a target, with what the rest of their file says of them."""

    def __init__(self, config: Config, target: Target) -> None:
        self._config = config
        self._target = target
        self._limits = outer_limits(config)

    def under(self, name: str, server: Server, *, is_renamed: bool = True) -> Portable:
        config, client = self._config, self._target.client.title
        portable = read_portable(server, config.document.text)
        if is_renamed and name != server.name.value:
            shown = shortened(config.masks.shown(Node("string", 0, 0, name)))
            message = _(
                'Renamed to "{name}", as its name is taken or not allowed in {client}.', name=shown, client=client
            )
            portable.respell(None, message)
        elif name != server.name.value or server.name.start == server.name.end:
            portable.given_name = name
        if project_of(config, server):
            portable.lose(None, _("It was limited to one project, and no longer is."))
        if (limit := self._limits.get(server.name.value)) and limit.is_every_tool:
            portable.is_off = True
            portable.lose(limit.setting, _("The setting shuts out all of its tools, so it counts as turned off."))
        elif limit:
            portable.lose(
                limit.setting, _("Dropped: this limit on tools has no known equivalent, so more tools will be offered.")
            )
        return portable


def losses_of_file(analysis: Analysis, batch: Batch) -> Iterator[Loss]:
    """List what a config holds besides the servers that its app reads."""
    config, document, definitions = analysis.config, analysis.config.document, batch.definitions()
    all_carried = batch.declared().keys() <= {batch.renamed.get(needed.name, needed.name) for needed in definitions}
    carried = {needed.key for needed in definitions if all_carried}
    unread = _("Left out: it stands where the first app does not read it.")
    yield from (Loss(server, None, unread) for server in analysis.servers if not server.is_read)
    if document.root and all(place.path for place in config.places.read):
        for member in _other_settings(document.root, [place.path for place in config.places.read]):
            if member.label.value not in carried:
                yield Loss(None, member, _("Dropped: only the servers are converted."))
    for earlier, later in document.duplicates:
        yield Loss(config.server_holding(later), earlier, _("It appeared twice; only the last one was kept."))
    if syntax.comments(document):
        yield Loss(None, None, _("Comments are not carried over."))


def _other_settings(parent: Node, paths: list[KeyPath]) -> Iterator[Node]:
    inner: dict[str, list[KeyPath]] = {}
    for path in paths:
        inner.setdefault(path[0], []).append(path[1:])
    for key, member in parent.members.items():
        if key not in inner:
            yield member
        elif all(inner[key]):
            yield from _other_settings(member, inner[key])


def _advice(target: Client, os: str | None) -> Iterator[Message]:
    if places := all_locations(target.files[0], os):
        yield _("{client} looks for this file at: {paths}", client=target.name, paths="; ".join(places))
    else:
        yield _("It belongs in the file where your app keeps its MCP servers.")
    yield _("Do not overwrite that file if it exists: add these servers to it.")
    yield from advice_for(target, target.files[0], os)
    yield target.restart
