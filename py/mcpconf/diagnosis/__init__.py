"""Explains an error or a log, and applies the cure where that is an edit of the config."""

from __future__ import annotations

from typing import Any, TypedDict

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.limits import MAX_LOG_LINES
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.positions import Range
from mcpconf.base.records import replace
from mcpconf.clients import get_client
from mcpconf.clients.model import SYSTEMS
from mcpconf.diagnosis.cases import Case, setting_facts
from mcpconf.diagnosis.cause import AnswerError
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE, TEST_NOT_RUN
from mcpconf.diagnosis.causes.programs import PROGRAM_NOT_FOUND
from mcpconf.diagnosis.names import harmless
from mcpconf.diagnosis.remedies import Remedy, apply_remedy, remedy_for
from mcpconf.diagnosis.states import state_records
from mcpconf.diagnosis.steps import filled, step_records
from mcpconf.diagnosis.verdicts import Verdict, judge
from mcpconf.edits.fix import FixResult
from mcpconf.inputs.log_frames import Speaker
from mcpconf.inputs.logs import read_log
from mcpconf.model.source import TOO_LARGE, is_too_large
from mcpconf.report.card.checklist import StepRecord
from mcpconf.report.records import RepairRecord
from mcpconf.shell.model import program_name

_MOST_CAUSES = 20
_NOTICE = _("Only the text was read: nothing was run. A log may hold keys, so look through it before you share it.")


class EntryRecord(Range):
    server: str | None


class CauseRecord(TypedDict):
    cause: str
    # False where the log only suggests it.
    certain: bool
    line: int
    server: str | None
    message: str
    steps: list[StepRecord]
    # The place in the config.
    entry: EntryRecord | None
    fix: RepairRecord | None
    # The label of the value that `fix` needs from the user.
    asks: str | None
    # The config has the cure already, so the log is probably older than it.
    mended: bool


class Diagnosis:
    """What `diagnose` returns. `causes` holds the same records as `to_dict()`, likeliest first.

    `servers` has the state of each server. `server` names the one that a test by hand was about.
    """

    def __init__(
        self, log: str, config: str | None, settings: Settings, lang: str, *, server: str | None = None
    ) -> None:
        say = Translator(lang)
        if not isinstance(log, str):
            raise TypeError(f"log must be a str, not {type(log).__name__}")
        if settings.os not in (None, *SYSTEMS):
            raise ValueError(f"unknown os {settings.os!r}; use one of {', '.join(SYSTEMS)}")
        if is_too_large(log):
            raise RefusedError(say(TOO_LARGE))
        if max(log.count("\n"), log.count("\r")) > MAX_LOG_LINES:
            raise RefusedError(say(_("The log is over the limit of {limit} lines. Give its end.", limit=MAX_LOG_LINES)))
        read = read_log(log)
        settings = replace(settings, os=settings.os or read.os)
        analysis = None if config is None or not config.strip() else _analysed(config, settings, read.client)
        named = analysis.config.client.id if analysis else settings.client
        client = get_client(named if named not in (None, "generic") else read.client or "generic")
        verdicts, outcomes = judge(read, setting_facts(client, settings.os))
        if server and not any(outcome.server for outcome in outcomes):
            verdicts = [_of_a_test(verdict, server, analysis) for verdict in verdicts]
            if verdicts[0].cause is TEST_NOT_RUN:
                outcomes = [one._replace(verdicts=verdicts, connection="not-tried") for one in outcomes]
        self._lang = lang
        self._say = analysis.translator(lang) if analysis else say
        self._cases = [Case(verdict, analysis, client, settings.os) for verdict in verdicts[:_MOST_CAUSES]]
        self._omitted = len(verdicts) - len(self._cases)
        self.analysis = analysis
        self.client: str = client.id
        self.os = settings.os
        self.healthy = verdicts[0].cause is NO_FAILURE
        connected = {
            one.server.label
            for one in outcomes
            if one.server and one.verdicts[0].cause is NO_FAILURE and one.connection == "connected"
        }
        self._remedies = [remedy_for(case, self._cases, connected) for case in self._cases]
        self.causes = [_record(*pair, self._say) for pair in zip(self._cases, self._remedies, strict=True)]
        self.servers = state_records(outcomes, server and harmless("server", server), self._say)

    def to_dict(self) -> dict[str, Any]:
        more = n_("{count} more failure is not listed.", "{count} more failures are not listed.", self._omitted)
        return {
            "schema": 1,
            "client": self.client,
            "os": self.os,
            "healthy": self.healthy,
            "servers": self.servers,
            "causes": self.causes,
            "notices": [self._say(notice) for notice in ([more, _NOTICE] if self._omitted else [_NOTICE])],
        }

    def __repr__(self) -> str:
        return f"<Diagnosis {' '.join(cause['cause'] for cause in self.causes)}>"


def _analysed(config: str, settings: Settings, logging_client: str | None) -> Analysis:
    """Read the config. One that does not say whose it is belongs to the app that wrote the log, if that can read it."""
    analysis = analyse(config, settings)
    if settings.client is None and logging_client and analysis.config.client.is_generic:
        as_logged = analyse(config, replace(settings, client=logging_client))
        if any(server.is_read for server in as_logged.servers) or not analysis.servers:
            return as_logged
    return analysis


def _of_a_test(verdict: Verdict, server: str, analysis: Analysis | None) -> Verdict:
    """Take a verdict as one on a test by hand. The test's own npx says nothing of a server that does not use Node."""
    verdict = verdict._replace(server=Speaker(server), topics=verdict.topics | {"by-hand"})
    entry = next((one for one in analysis.servers if one.name.value == server), None) if analysis else None
    is_npx_missing = verdict.cause is PROGRAM_NOT_FOUND and program_name(verdict.names.get("program", "")) == "npx"
    if entry is None or not is_npx_missing or (entry.launch and entry.launch.program in ("npx", "node")):
        return verdict
    message = _("The test needs Node.js, which is not installed. The server was not tried.")
    return verdict._replace(cause=TEST_NOT_RUN, names={}, topics=frozenset({"without-node"}), message=message)


def _message(case: Case) -> Message:
    messages = filter(None, (case.verdict.message, *case.cause.messages))
    message = next(filter(None, (filled(message, case.names) for message in messages)))
    if "untried" in case.verdict.topics:
        return _("The text only lists what is set up. Nothing was tried.")
    if case.cause is CAUSE_NOT_SHOWN and "nothing" not in case.verdict.topics:
        return _("The text shows that something failed, but not why.")
    if case.verdict.is_certain:
        return message
    if case.cause is NO_FAILURE:
        return _("The text shows no failure, but no connection either.")
    return _("{cause} The log suggests this, but does not prove it.", cause=message)


def _record(case: Case, offer: Remedy | None, say: Translator) -> CauseRecord:
    entry = None
    if case.analysis and case.place:
        config = case.analysis.config
        name = config.masks.shown(case.entry.name) if case.entry else None
        entry = EntryRecord(server=name, **config.source.lines.range(case.place.start, case.place.end))
    label = offer and offer.cure and offer.cure.asks and filled(offer.cure.asks.label, case.names)
    return {
        "cause": case.cause.id,
        "certain": case.verdict.is_certain,
        "line": case.verdict.line.number,
        "server": case.names.get("server"),
        "message": say(_message(case)),
        "steps": step_records(case, say),
        "entry": entry,
        "fix": {"title": say(offer.title), "safe": offer.safe} if offer else None,
        "asks": say(label) if label else None,
        "mended": case.is_mended,
    }


def apply_cure(diagnosis: Diagnosis, index: int, answer: str | None = None) -> FixResult:
    """Apply the `fix` of `causes[index]`. Raises `RefusedError` if there is none, or if the answer will not do."""
    remedy = diagnosis._remedies[index] if 0 <= index < len(diagnosis.causes) else None
    try:
        if remedy is None and any(cause["mended"] for cause in diagnosis.causes[index : index + 1]):
            raise AnswerError(_("No change is needed: the config has the cure already. Restart the app."))
        if remedy is None:
            raise AnswerError(_("No change to the config is on offer for this."))
        if (label := diagnosis.causes[index]["asks"]) and not (answer or "").strip():
            raise AnswerError(_("The repair needs an answer. {label}.", label=label))
        return apply_remedy(diagnosis._cases[index], remedy, answer, diagnosis._lang)
    except AnswerError as error:
        raise RefusedError(diagnosis._say(error.message)) from None
