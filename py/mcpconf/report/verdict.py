"""The head of a report: which client was used and why, and the three questions."""

from __future__ import annotations

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.clients.detection import readers_of
from mcpconf.clients.model import Client
from mcpconf.clients.vocabulary import clients_using
from mcpconf.model.config import Config
from mcpconf.report.records import DetectionRecord, QuestionRecord

FLAG_IS_NO_PROOF = _("A flagged value may be no secret, and a file with no warning may still hold a secret.")
NOTICES = (
    _("HTTPS and valid JSON do not establish trust."),
    FLAG_IS_NO_PROOF,
    _("Never put a real config in a public ticket. Share a redacted copy, and read it first."),
)
_MOST_SUGGESTED = 3


def detection(config: Config, say: Translator) -> DetectionRecord:
    """Say which app the text was checked for, and why."""
    client = config.client.name
    suggested = _suggestions(config) if config.how == "default" else []
    if config.kind == "markdown":
        message = _("Each snippet was checked for the app that the docs name, or else against the common format.")
    elif config.client.is_generic and config.how == "chosen":
        message = _("Checked against the common format, as you chose.")
    elif config.how == "chosen":
        message = _("Checked for {client}, as you chose.", client=client)
    elif config.how == "filename":
        message = _("Checked for {client}, going by the file's name.", client=client)
    elif config.how == "input" and not config.client.is_generic:
        message = _("Checked for {client}, for which it is written.", client=client)
    elif config.how == "root-key":
        message = _('Checked for {client}, going by the key "{root}".', client=client, root=config.file.root_name)
    elif suggested:
        names = ", ".join(other.name for other in suggested)
        message = _(
            "Checked against the common format. It may be meant for {clients}: pick yours for an exact answer.",
            clients=names,
        )
    else:
        message = _("Checked against the common format, as nothing here names one app. Pick yours for an exact answer.")
    sentences = [message]
    if config.client.evidence == "second-hand":
        sentences.append(_("What is known of {client} is second-hand.", client=client))
    return {
        "how": config.how,
        "message": " ".join(map(say, sentences)),
        "suggested": [{"id": other.id, "name": other.name} for other in suggested],
    }


def _suggestions(config: Config) -> list[Client]:
    """The apps that read a file of this name or, failing that, that know a telltale field."""
    if readers := readers_of(config.filename):
        return readers
    keys = dict.fromkeys(member.label.value for server in config.servers for member in server.unknown)
    for key in keys:
        users = [client for client in clients_using(key) if client.files[0].roots == config.file.roots]
        if 0 < len(users) <= _MOST_SUGGESTED:
            return users
    return []


def questions(analysis: Analysis, say: Translator) -> dict[str, QuestionRecord]:
    """Answer the three questions for the whole file."""
    errors = len(analysis.errors)
    warnings = [finding.question for finding in analysis.findings if finding.severity == "warning"]
    faults, concerns = warnings.count("connection"), warnings.count("trust")
    connection = (
        n_("{count} fault may stop a server.", "{count} faults may stop a server.", faults)
        if faults
        else _("No command was run and no address was visited.")
    )
    trust = (
        n_("{count} thing to review.", "{count} things to review.", concerns)
        if concerns
        else _("Only you can decide whether a server suits your data.")
    )
    rows = {
        "structure": (_("Structure"), *_structure(analysis, errors, warnings.count("structure")), errors),
        "connection": (_("Connection"), _("Not tested"), connection, faults),
        "trust": (_("Trust"), _("Not judged"), trust, concerns),
    }
    return {
        question: {"title": say(title), "answer": say(answer), "message": say(message), "count": count}
        for question, (title, answer, message, count) in rows.items()
    }


def _structure(analysis: Analysis, errors: int, warnings: int) -> tuple[Message, Message]:
    if errors:
        return _("Invalid"), n_("{count} error to repair.", "{count} errors to repair.", errors)
    if not analysis.servers and not analysis.snippets:
        return _("No servers"), _("The file lists no server, so nothing was checked.")
    if warnings:
        return _("Valid"), n_(
            "No error, but {count} warning. Only its structure was checked.",
            "No error, but {count} warnings. Only its structure was checked.",
            warnings,
        )
    return _("Valid"), _("No error found. Only its structure was checked.")
