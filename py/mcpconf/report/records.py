"""The shapes of a report. docs/library.md describes them for users."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from mcpconf.analysis import Outcome
from mcpconf.base.addresses import Transport
from mcpconf.base.positions import Range
from mcpconf.base.rule import Question, Severity
from mcpconf.inputs.model import TextKind
from mcpconf.report.guide import GuideRecord

if TYPE_CHECKING:
    from mcpconf.report.card.checklist import StepRecord
    from mcpconf.report.card.permissions import ReviewRecord


class EditRecord(Range):
    replacement: str


class RepairRecord(TypedDict):
    title: str
    safe: bool
    # Only where real values may be shown.
    edits: NotRequired[list[EditRecord]]


class RelatedRecord(Range):
    message: str


class FindingRecord(Range):
    rule: str
    severity: Severity
    question: Question
    server: str | None
    message: str
    help: str
    fix: RepairRecord | None
    choices: list[RepairRecord]
    related: list[RelatedRecord]


class SummaryRecord(TypedDict):
    outcome: Outcome
    message: str
    next_step: str


class NamedClient(TypedDict):
    id: str
    name: str


class DetectionRecord(TypedDict):
    how: str
    message: str
    suggested: list[NamedClient]


class QuestionRecord(TypedDict):
    title: str
    answer: str
    message: str
    count: int


class ServerRecord(TypedDict):
    name: str
    # The project that it is limited to, where one file lists several.
    project: str | None
    transport: Transport | None
    loads: bool | None
    review: ReviewRecord
    checklist: list[StepRecord]


class SnippetRecord(TypedDict):
    line: int
    kind: str
    client: str
    valid: bool


class ClientRow(NamedClient):
    status: Literal["loads", "partial", "fails", "unknown"]
    outcome: Outcome
    label: str
    reason: str


class ReportRecord(TypedDict):
    schema: int
    kind: TextKind
    client: str
    client_name: str
    os: str | None
    detection: DetectionRecord
    valid: bool
    summary: SummaryRecord
    questions: dict[str, QuestionRecord]
    findings: list[FindingRecord]
    omitted: int
    omitted_message: str | None
    servers: list[ServerRecord]
    snippets: list[SnippetRecord]
    file: GuideRecord
    next_steps: list[StepRecord]
    notices: list[str]


class FileReport(ReportRecord):
    path: str
    all_clients: NotRequired[list[ClientRow]]
