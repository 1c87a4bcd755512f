"""The page's side of the package: one JSON request in, one JSON answer out."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import Any

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.limits import MAX_BYTES
from mcpconf.base.messages import Translator, _
from mcpconf.clients import client_ids, get_client
from mcpconf.config.source import TOO_LARGE, Source
from mcpconf.operations.fixing import REAL_VALUES, fix_all, fix_one, offered
from mcpconf.reporting.outcome import group_of
from mcpconf.reporting.report import listed_findings, report_record
from mcpconf.rules import all_rules

Record = dict[str, Any]
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_CRLF = re.compile("\r\n")


def handle(request_json: str) -> str:
    request = json.loads(request_json)
    say = Translator(request["lang"])
    try:
        answer = _OPERATIONS[request["op"]](request, say)
    except RefusedError as refusal:
        answer = {"error": str(refusal)}
    except Exception as error:
        # Only the kind is told: an exception's text may quote the config.
        failure = _("mcpconf failed on this text ({kind}). That is a bug in mcpconf.", kind=type(error).__name__)
        answer = {"error": say(failure)}
    return json.dumps(answer)


def _analysis(request: Record) -> Analysis:
    return analyse(request["text"], Settings(request.get("client"), request.get("os"), request.get("filename")))


def _source(request: Record) -> Source:
    return Source(request["text"], request.get("filename"))


def _catalog(request: Record, say: Translator) -> Record:
    clients = [
        {"id": client.id, "name": say(client.title), "files": [file.menu_name for file in client.files]}
        for client in map(get_client, client_ids())
    ]
    return {"clients": clients, "max_bytes": MAX_BYTES, "too_large": say(TOO_LARGE)}


def _textarea_offsets(text: str) -> Callable[[int], int]:
    """A textarea counts an emoji as two units, and CRLF as one."""
    astral, crlf = ([match.start() for match in pattern.finditer(text)] for pattern in (_ASTRAL, _CRLF))
    return lambda offset: offset + bisect_left(astral, offset) - bisect_left(crlf, offset)


def _check(request: Record, say: Translator) -> Record:
    analysis = _analysis(request)
    report: Any = report_record(analysis, request["lang"])
    in_textarea = _textarea_offsets(analysis.config.document.text)
    for finding, record in zip(listed_findings(analysis), report["findings"], strict=True):
        record["group"] = group_of(finding)
        nodes = (finding.node, *(node for node, _label in finding.related))
        for node, place in zip(nodes, (record, *record["related"]), strict=True):
            place["start"], place["end"] = in_textarea(node.start), in_textarea(node.end)
    safety = [repair.safe for _finding, repair in offered(analysis)]
    return {**report, "fixable": {"safe": safety.count(True), "unsafe": safety.count(False)}}


def _everywhere(request: Record, say: Translator) -> Record:
    from mcpconf.reporting.everywhere import everywhere

    return {"clients": everywhere(_source(request), request.get("os"), request["lang"])}


def _fix(request: Record, say: Translator) -> Record:
    from mcpconf.operations.differences import hunks

    analysis = _analysis(request)
    if request.get("finding") is None:
        result = fix_all(analysis, request["lang"], unsafe=bool(request.get("unsafe")))[0]
    else:
        finding = listed_findings(analysis)[request["finding"]]
        repair = finding.repair or finding.choices[request["choice"]]
        result = fix_one(analysis, (finding, repair), request["lang"])
    diff = []
    for _heading, lines in hunks(request["text"], result.text):
        diff += [{"kind": "gap", "text": ""}, *({"kind": kind, "text": text.rstrip("\r\n")} for kind, text in lines)]
    return {
        "text": result.text,
        "filename": PureWindowsPath(analysis.config.filename or analysis.config.file.real_name).name,
        "applied": result.applied,
        "withheld": result.withheld,
        "notice": say(REAL_VALUES),
        "diff": diff[1:],
    }


def _redact(request: Record, say: Translator) -> Record:
    from mcpconf.operations.redaction import NOTICE, redacted

    text, spans = redacted(_source(request), say)
    cuts = [0, *(offset for span in spans for offset in span), len(text)]
    segments = [
        {"text": text[start:end], "masked": index % 2 == 1} for index, (start, end) in enumerate(pairwise(cuts))
    ]
    return {"text": text, "masked": len(spans), "segments": segments, "notice": say(NOTICE)}


def _bug_report(request: Record, say: Translator) -> Record:
    from mcpconf.operations.redaction import NOTICE, bug_report

    return {"text": bug_report(_analysis(request), request["lang"]), "notice": say(NOTICE)}


def _convert(request: Record, say: Translator) -> Record:
    from mcpconf.operations.conversion import convert_config

    target = get_client(request["to"])
    result = convert_config(_analysis(request), target, request["lang"])
    return {
        "text": result.text,
        "filename": target.files[0].real_name,
        "losses": result.losses,
        "advice": result.advice,
        "notice": say(REAL_VALUES),
    }


def _explain(request: Record, say: Translator) -> Record:
    from mcpconf.reporting.explanation import explanation

    rule = all_rules().get(request["rule"])
    return explanation(rule, say) if rule else {"error": say(_("There is no rule of that name."))}


_OPERATIONS: dict[str, Callable[[Record, Translator], dict[str, Any]]] = {
    "catalog": _catalog,
    "check": _check,
    "everywhere": _everywhere,
    "fix": _fix,
    "redact": _redact,
    "bug_report": _bug_report,
    "convert": _convert,
    "explain": _explain,
}
