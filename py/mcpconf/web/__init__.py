"""The page's side of the package: one JSON request in, one JSON answer out."""

from __future__ import annotations

import json
from importlib import import_module

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _

# An operation is the function of its name. Its module is loaded on first use, so a verdict waits for no other.
_OPERATIONS = {
    "page_data": ("page_data", "guides", "explain"),
    "check": ("check", "everywhere"),
    "server_details": ("card", "edit"),
    "wrong_box": ("separate",),
    "examples": ("example",),
    "follow_ups": ("todo",),
    "fix": ("fix",),
    "redact": ("redact", "bug_report"),
    "convert": ("convert",),
    "add": ("preview", "add"),
    "diagnose": ("diagnose", "trial", "cure", "keep"),
    "snippets": ("section", "linked"),
}
_MODULES = {op: f"{__name__}.{module}" for module, ops in _OPERATIONS.items() for op in ops}


def handle(request_json: str) -> str:
    request = json.loads(request_json)
    say = Translator(request["lang"])
    try:
        answer = getattr(import_module(_MODULES[request["op"]]), request["op"])(request)
    except RefusedError as refusal:
        answer = {"error": str(refusal)}
    except Exception as error:
        # Only the kind is told: an exception's text may quote the config.
        failure = _("mcpconf failed on this text ({kind}). That is a bug in mcpconf.", kind=type(error).__name__)
        answer = {"error": say(failure)}
    return json.dumps(answer)
