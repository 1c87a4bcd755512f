"""Reports as a SARIF 2.1.0 log. It holds no snippet and no replacement text, as either could hold a secret."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from mcpconf import __version__
from mcpconf.base.messages import Translator, _
from mcpconf.report.records import FileReport, FindingRecord
from mcpconf.rules import all_rules

if TYPE_CHECKING:
    from mcpconf.doctor.inventory import ExaminedRecord

Record = dict[str, Any]
_REGION = {"startLine": "line", "startColumn": "column", "endLine": "end_line", "endColumn": "end_column"}


def sarif_log(
    reports: Sequence[FileReport | ExaminedRecord],
    problems: Sequence[tuple[str, str]],
    say: Translator,
    notices: Sequence[str] = (),
) -> Record:
    """Write reports as one SARIF log.

    `problems` has the path and the reason for each file that could not be checked.
    """
    results = [result for report in reports for result in _results(report)]
    rules = [all_rules()[rule_id] for rule_id in sorted({result["ruleId"] for result in results})]
    driver = {
        "name": "mcpconf",
        "version": __version__,
        "rules": [
            {
                "id": rule.id,
                "shortDescription": _message(say(rule.summary)),
                "fullDescription": _message(say(rule.reason)),
                "help": _message(
                    " ".join(map(say, (rule.reason, _("For examples, run: mcpconf explain {rule}", rule=rule.id))))
                ),
            }
            for rule in rules
        ],
    }
    notifications = [_notification("error", reason, path) for path, reason in problems]
    notifications += [
        _notification("warning", report["omitted_message"], report["path"])
        for report in reports
        if report["omitted_message"]
    ]
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": notifications}],
        "results": results,
        "properties": {"notices": notices},
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _message(text: str) -> Record:
    # Viewers read square brackets as a link, and braces as a placeholder, which a server's name must not become.
    text = text.replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "[" in text or "]" in text else text}


def _location(path: str, place: Mapping[str, Any] | None = None) -> Record:
    file = Path(path)
    uri = file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")
    region = {"region": {name: place[key] for name, key in _REGION.items()}} if place else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}


def _notification(level: str, text: str, path: str) -> Record:
    return {"level": level, "message": _message(text), "locations": [_location(path)]}


def _results(report: FileReport | ExaminedRecord) -> Iterator[Record]:
    """List a file's results. A fingerprint holds while lines move, and hashes no line, which could be guessed."""
    seen: Counter[str] = Counter()
    for finding in report["findings"]:
        if finding["severity"] == "note" and "reminder" in all_rules()[finding["rule"]].traits:
            continue
        identity = json.dumps([finding["rule"], finding["server"]])
        seen[identity] += 1
        fingerprint = f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}:{seen[identity]}"
        yield {**_result(report["path"], finding), "partialFingerprints": {"mcpconfFinding/v1": fingerprint}}


def _result(path: str, finding: FindingRecord) -> Record:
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
