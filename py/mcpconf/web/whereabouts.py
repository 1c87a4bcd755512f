"""Where a file belongs, under which name, and where its app says what became of it."""

from __future__ import annotations

from mcpconf.base.messages import Translator
from mcpconf.clients.detection import file_named
from mcpconf.clients.file_names import meant_name
from mcpconf.model.config import Config
from mcpconf.report.card.checklist import StepRecord, next_steps
from mcpconf.report.guide import GuideRecord, file_guide


class Whereabouts(GuideRecord):
    # None for the common format, which has no place.
    app: str | None
    logs: list[StepRecord]


def whereabouts(config: Config, opened_name: str | None, say: Translator) -> Whereabouts:
    client = config.client
    name = opened_name and (meant_name(opened_name) or opened_name)
    # A file keeps its name, unless that is not one which its app reads.
    keeps_name = client.is_generic or config.kind != "config" or file_named(client, name)
    guide = file_guide(client, config.file, config.os, say, name if keeps_name else None)
    return {
        **guide,
        "app": None if client.is_generic else client.name,
        "logs": [step for step in next_steps(config, say) if step["text"] not in guide["hints"]],
    }
