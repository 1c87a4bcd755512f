"""A text that was pasted into the wrong box, and the task that it is for."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypedDict

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.model.config import Config
from mcpconf.syntax.tree import Span
from mcpconf.web.requests import FileRequest, analysis_of

# "path" is a config's path in place of its text, "entry" a server that lacks the file around it, and "beside" a
# snippet next to a sound config.
Lead = Literal["path", "log", "snippet", "entry", "beside"]

_BY_KIND: dict[str, Lead] = {"log": "log", **dict.fromkeys(("command", "link", "registry", "launch"), "snippet")}
# Each cut costs two more readings of the text.
_MOST_CUTS = 4
_LONGEST_SNIPPET = 20_000


class Parts(TypedDict):
    config: str
    snippet: str


def _is_path(analysis: Analysis) -> bool:
    # A text with servers in it is none, which spares the usual check the readers of other forms.
    if analysis.servers:
        return False
    from mcpconf.inputs.launches import is_config_path

    return is_config_path(analysis.config.source.text)


def lead_of(analysis: Analysis) -> Lead | None:
    if _is_path(analysis):
        return "path"
    if analysis.config.kind != "config":
        return _BY_KIND.get(analysis.config.kind)
    if _parts(analysis):
        return "beside"
    is_bare = any("bare-entry" in finding.rule.traits for finding in analysis.errors)
    return "entry" if is_bare else None


def separate(request: FileRequest) -> Parts:
    if parts := _parts(analysis_of(request)):
        return parts
    raise RefusedError(Translator(request["lang"])(_("Nothing was changed")))


def _parts(analysis: Analysis) -> Parts | None:
    text, found = analysis.config.source.text, list[tuple[Config, str]]()
    for start, end in islice(dict.fromkeys(_cuts(analysis)), _MOST_CUTS):
        if end - start <= _LONGEST_SNIPPET and _is_snippet(text[start:end]):
            rest = analyse(text[:start] + text[end:].lstrip("\r\n"), analysis.settings)
            if rest.config.kind == "config" and rest.config.document.root and not rest.errors:
                found.append((rest.config, text[start:end]))
    if not found:
        return None
    # Where either part could be the file, it is the one that names an app, or else the first.
    config, snippet = min(found, key=lambda pair: pair[0].client.is_generic)
    return {"config": config.source.text, "snippet": snippet}


def _cuts(analysis: Analysis) -> Iterator[Span]:
    """Where the snippet may stand."""
    config = analysis.config
    for finding in islice((error for error in analysis.errors if "second-part" in error.rule.traits), _MOST_CUTS):
        start = finding.node.start
        yield from (edit[:2] for edit in (finding.repair.edits[:1] if finding.repair else ()) if edit.start == start)
        yield start, len(config.source.text)
        yield 0, start
    top = config.document.root.members if config.document.root and config.document.syntax == "yaml" else {}
    for _earlier, later in config.document.duplicates:
        if top.get(later.label.value) is later:
            yield later.label.start, later.end


def _is_snippet(text: str) -> bool:
    """Whether the text holds servers and no other setting, which adding would lose."""
    analysis = analyse(text, Settings())
    config, root = analysis.config, analysis.config.document.root
    if config.kind != "config":
        return _BY_KIND.get(config.kind) == "snippet"
    holders = {place.path[:1] for place in (*config.places.read, *config.places.unread)}
    return bool(root and analysis.servers and (() in holders or all((key,) in holders for key in root.members)))
