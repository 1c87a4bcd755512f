"""Writes a README's install section for one server."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from mcpconf import syntax
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, Translator, _
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.clients.model import Client
from mcpconf.edits.add import Addition, AddRefusedError, Wishes
from mcpconf.edits.add.snippet import SnippetServers
from mcpconf.edits.change import LossRecord
from mcpconf.inputs.payloads import json_text
from mcpconf.install_docs.add_links import link_to_add
from mcpconf.install_docs.layout import apps_in, section_text
from mcpconf.install_docs.markers import written_section
from mcpconf.install_docs.recipes import AuthorsServer, prompts_of
from mcpconf.report.report import finding_message
from mcpconf.syntax.base_editor import nest


@dataclass(frozen=True)
class InstallSection:
    # Markdown, between the markers by which it is found again.
    text: str
    name: str
    # The rest is for the author, not for the README: what no app gets, and what is doubtful or left out.
    losses: list[LossRecord]
    warnings: list[str]
    # As in `AddResult`.
    choices: list[str]


def install_section(
    snippet: str,
    *,
    clients: Sequence[str] = (),
    all_clients: bool = False,
    readme: str = "",
    page: str | None = None,
    name: str | None = None,
    choice: int | None = None,
    is_public: bool = False,
    lang: str = "en",
) -> InstallSection:
    """Writes the section for the `clients`, in their order, or with `all_clients` for every app.

    Otherwise it is for the apps that the server's section in `readme` has already, or else for the main ones.
    With `is_public`, a value that may be a secret is printed.
    """
    say, offer = Translator(lang), AuthorsServer(snippet, Wishes(name, choice=choice), lang)
    _refuse_the_unfit(offer.read(), is_public, lang)
    # VS Code says the most about a server, prompts included. What two unlike apps both draw comes from the server.
    first, second = offer.samples(map(get_client, dict.fromkeys(("vscode", "generic", *client_ids()))))
    shared = [loss for loss in first.result.losses if loss in second.result.losses]
    recipes, warnings = [], _warnings(first, second, lang)
    if not clients and not all_clients:
        clients = apps_in(written_section(readme, first.result.added[0]))
    for client in map(get_client, dict.fromkeys(clients)) if clients else _usual_clients(with_all=all_clients):
        try:
            recipes.append(offer.recipe(client))
        except AddRefusedError as reason:
            warnings.append(
                say(_("The section leaves out {client}. {reason}", client=client.title, reason=str(reason)))
            )
    if not recipes:
        raise RefusedError(" ".join(warnings))
    link = None if page is None else link_to_add(page, _public_snippet(offer, first), lang)
    text = section_text(recipes, first.fields, shared, link, say)
    return InstallSection(text, first.result.added[0], shared, warnings, first.result.choices)


def _usual_clients(*, with_all: bool) -> list[Client]:
    """The main apps first, and the common format last, for whoever does not find their own."""
    named = (client for client in named_clients() if client.is_main or with_all)
    return [*sorted(named, key=lambda client: not client.is_main), get_client("generic")]


def _refuse_the_unfit(snippet: SnippetServers, is_public: bool, lang: str) -> None:
    if objection := _objection(snippet, is_public):
        raise RefusedError(snippet.analysis.translator(lang)(objection))


def _objection(snippet: SnippetServers, is_public: bool) -> Message | None:
    config, servers = snippet.analysis.config, snippet.servers
    if len(servers) > 1:
        return _(
            "The snippet holds {count} servers. Give a file that holds just the one to install.", count=len(servers)
        )
    if servers[0].is_off:
        return _("The server is turned off, so nobody who installed it could use it. Turn it on.")
    # One in a comment is printed nowhere.
    for secret in config.masks.secrets:
        if secret.node and (secret.kind == "token" or not is_public):
            lists = (member for member in servers[0].node.walk() if secret.node in member.items)
            return _(
                '"{key}" seems to hold a secret, which the README would publish. '
                "In its place write a placeholder such as YOUR_API_KEY, or a reference such as {reference}.",
                key=next(lists, secret.node).label,
                reference="${API_KEY}",
            )
    return None


def _warnings(first: Addition, second: Addition, lang: str) -> list[str]:
    say, rules = first.after.translator(lang), {finding.rule for finding in second.findings}
    shared = (finding for finding in first.findings if finding.severity == "warning" and finding.rule in rules)
    return list(dict.fromkeys(finding_message(finding, say) for finding in shared))


def _public_snippet(offer: AuthorsServer, sample: Addition) -> str:
    """The link's snippet: a config's entry without the rest of its file, or another form as the sample has it."""
    config, [server] = sample.snippet.analysis.config, sample.snippet.servers
    file = config.file
    is_entry = config.kind == "config" and server.is_read and not file.layout.servers_listed
    if not (is_entry and syntax.can_hold(server.node.data(), file.syntax)):
        sample = offer.for_a_reader(sample.after.config.client)[0]
        file, [server] = sample.after.config.file, sample.servers
    data = nest(file.roots[0], {sample.result.added[0]: server.node.data()})
    if prompts := prompts_of(sample):
        data["inputs"] = prompts
    return (file.syntax == "json" and json_text(data)) or syntax.dump(data, file.syntax)
