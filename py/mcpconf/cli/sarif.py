"""Reports as a SARIF 2.1.0 log. It holds no snippet and no replacement text, as either could hold a secret."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from mcpconf import __version__
from mcpconf.base.messages import Translator
from mcpconf.reporting.report import Record
from mcpconf.rules import all_rules

_REGION = {"startLine": "line", "startColumn": "column", "endLine": "end_line", "endColumn": "end_column"}


def sarif_log(reports: Sequence[Record], problems: Sequence[tuple[str, str]], say: Translator) -> Record:
    """`problems` has the path and the reason for each file that could not be checked."""
    results = [_result(report["path"], finding) for report in reports for finding in report["findings"]]
    rules = [all_rules()[rule_id] for rule_id in sorted({result["ruleId"] for result in results})]
    driver = {
        "name": "mcpconf",
        "version": __version__,
        "rules": [
            {
                "id": rule.id,
                "shortDescription": _message(say(rule.summary)),
                "fullDescription": {"text": say(rule.reason)},
            }
            for rule in rules
        ],
    }
    notifications = [_notification("error", reason, path) for path, reason in problems]
    notifications += [
        _notification("warning", report["omitted_message"], report["path"]) for report in reports if report["omitted"]
    ]
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": notifications}],
        "results": results,
        "properties": {"notices": reports[0]["notices"] if reports else []},
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _message(text: str) -> Record:
    # Viewers read square brackets as a link, which a server's name must not become.
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "[" in text or "]" in text else text}


def _location(path: str, place: Record | None = None) -> Record:
    file = Path(path)
    uri = file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")
    region = {"region": {name: place[key] for name, key in _REGION.items()}} if place else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}


def _notification(level: str, text: str, path: str) -> Record:
    return {"level": level, "message": _message(text), "locations": [_location(path)]}


def _result(path: str, finding: Record) -> Record:
    return {
        "ruleId": finding["rule"],
        "level": finding["severity"],
        "message": _message(f"{finding['message']} {finding['help']}"),
        "locations": [_location(path, finding)],
        "relatedLocations": [
            {**_location(path, place), "message": _message(place["message"])} for place in finding["related"]
        ],
        "properties": {"question": finding["question"]},
    }
