"""One version of an open config: its diagnostics, hovers and code actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from lsprotocol import types

from mcpconf.analysis import Analysis
from mcpconf.base.messages import _
from mcpconf.edits.fix import FixResult, fix_all, fix_one
from mcpconf.lsp.positions import Positions
from mcpconf.report.explanation import explanation
from mcpconf.report.report import finding_message, listed_findings
from mcpconf.rules.findings import Finding

SOURCE = "mcpconf"
FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{SOURCE}"
# Shows what is left to do after a repair.
FOLLOW_UP = f"{SOURCE}.followUp"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
# Each is verified by reading the whole file again, and an editor asks whenever the cursor moves.
_MOST_FIXES = 12


class Document:
    """A text as the editor last sent it, and its analysis."""

    def __init__(self, uri: str, version: int | None, analysis: Analysis, encoding: str, lang: str) -> None:
        """Hold one open file and its analysis.

        With a `version`, the editor refuses an edit once the text has changed again.
        """
        self.analysis = analysis
        self.positions = Positions(analysis.config.source.text, encoding)
        self.say = analysis.translator(lang)
        self._uri, self._version, self._lang = uri, version, lang
        self._findings = listed_findings(analysis)

    def diagnostics(self) -> list[types.Diagnostic]:
        return list(map(self._diagnostic, self._findings))

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(
                types.Location(self._uri, self.positions.range(node.start, node.end)), self.say(label)
            )
            for node, label in finding.related
        ]
        return types.Diagnostic(
            self.positions.range(finding.node.start, finding.node.end),
            f"{finding_message(finding, self.say)}\n{self.say(finding.help)}",
            _SEVERITIES[self.analysis.settings.level(finding)],
            code=finding.rule.id,
            source=SOURCE,
            related_information=related or None,
        )

    def _within(self, span: types.Range) -> list[Finding]:
        """The findings that touch a range, the narrowest first."""
        start, end = self.positions.offset(span.start), self.positions.offset(span.end)
        found = (finding for finding in self._findings if finding.node.start <= end and start <= finding.node.end)
        return sorted(found, key=lambda finding: finding.node.end - finding.node.start)

    def hover(self, position: types.Position) -> types.Hover | None:
        """Explain the rules found here. It quotes nothing from the file, which Markdown could turn into a link."""
        found, config = self._within(types.Range(position, position)), self.analysis.config
        parts = []
        for rule in dict.fromkeys(finding.rule for finding in found):
            said = explanation(rule, self.say, config.client.id, config.os)
            summary, reason = (said[key].replace("\\", "\\\\").replace("<", "\\<") for key in ("summary", "reason"))
            example = self.say(_("An example that passes, for {setting}:", setting=said["good_setting"]))
            parts.append(f"**{summary}** `{rule.id}`\n\n{reason}\n\n{example}\n\n````\n{said['good'].strip()}\n````")
        if not parts:
            return None
        contents = types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(parts))
        return types.Hover(contents, self.positions.range(found[0].node.start, found[0].node.end))

    def actions(self, span: types.Range, only: Sequence[str] | None) -> list[types.CodeAction]:
        def is_wanted(kind: str) -> bool:
            return not only or any(f"{kind}.".startswith(f"{asked}.") for asked in only)

        actions = list(self._quick_fixes(span)) if is_wanted(types.CodeActionKind.QuickFix.value) else []
        if is_wanted(FIX_ALL) and self._all_fixed.applied:
            actions.append(self._action(self.say(_("mcpconf: apply every safe fix")), FIX_ALL, self._all_fixed))
        return actions

    def _quick_fixes(self, span: types.Range) -> Iterator[types.CodeAction]:
        offers = {
            repair.edits: (finding, repair)
            for finding in self._within(span)
            for repair in (finding.repair, *finding.choices)
            if repair
        }
        for finding, repair in list(offers.values())[:_MOST_FIXES]:
            result = fix_one(self.analysis, (finding, repair), self._lang)
            if result.applied:
                title = repair.title if repair.safe else _("{title} (check the result)", title=repair.title)
                action = self._action(self.say(title), types.CodeActionKind.QuickFix.value, result)
                action.diagnostics = [self._diagnostic(finding)]
                # An editor's "auto fix" applies the preferred one unseen.
                action.is_preferred = repair.safe and repair is finding.repair
                yield action

    @cached_property
    def _all_fixed(self) -> FixResult:
        return fix_all(self.analysis, self._lang, unsafe=False)[0]

    def _action(self, title: str, kind: str, result: FixResult) -> types.CodeAction:
        edits = [self.positions.edit_to(result.text)]
        if self._version is None:
            edit = types.WorkspaceEdit(changes={self._uri: edits})
        else:
            target = types.OptionalVersionedTextDocumentIdentifier(uri=self._uri, version=self._version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, edits)])
        left = " ".join(dict.fromkeys(step["follow_up"] for step in result.applied if step["follow_up"]))
        return types.CodeAction(
            title, kind, edit=edit, command=types.Command(title, FOLLOW_UP, arguments=[left]) if left else None
        )
