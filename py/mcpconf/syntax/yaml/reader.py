"""The YAML reader: parse, and if that fails, mend a copy and parse that."""

from __future__ import annotations

import warnings

from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from mcpconf.syntax import spacing
from mcpconf.syntax.fences import unwrapped
from mcpconf.syntax.scratch import Scratch
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.tree import Document, Edit, Node
from mcpconf.syntax.yaml import faults
from mcpconf.syntax.yaml.composer import Composer, UnknownAliasError, YamlDocument
from mcpconf.syntax.yaml.line_repairs import mend


def read_yaml(text: str, log: SlipLog) -> Document:
    result = _parse(text, [], log)
    if not isinstance(result, int):
        # With a sign before each line, it is all one flat mapping, which YAML refuses for its repeated keys.
        if result.duplicates and unwrapped(text, "yaml", damage := SlipLog()) is None:
            log.entries += damage.entries
            return Document(text, "yaml", None)
        return result
    content = unwrapped(text, "yaml", log)
    if content is None:
        return Document(text, "yaml", None)
    if content is not text and not isinstance(result := _parse(content, [], log), int):
        return result
    known = len(log.entries)
    edits = mend(content, log) + [edit for entry in log.entries[known:] for edit in entry.edits]
    if edits and not isinstance(result := _parse(content, edits, log), int):
        return result
    offset = max(0, min(result, len(content.rstrip()) - 1))
    line = spacing.line_start(text, offset)
    log.entries[known:] = [entry for entry in log.entries[known:] if entry.start < line]
    log.add(faults.INVALID, offset, max(offset + 1, spacing.line_end(text, offset)))
    return Document(text, "yaml", None)


def _parse(text: str, edits: list[Edit], log: SlipLog) -> Document | int:
    """The document, or the offset at which parsing fails."""
    scratch = Scratch(text, edits)
    composer = Composer(text, scratch)
    roots: list[tuple[int, Node]] = []
    try:
        with warnings.catch_warnings(action="ignore"):  # They quote the file.
            for start, root in composer.documents():
                log.count(start)
                roots.append((start, root))
    except MarkedYAMLError as error:
        # An unclosed quote or a key with no colon is noticed long after where it starts.
        unfinished = error.context in ("while scanning a quoted scalar", "while scanning a simple key")
        mark = error.context_mark if unfinished else error.problem_mark
        return scratch.original(mark.index) if mark else composer.position
    except ReaderError as error:
        return scratch.original(error.position)
    # The library lets the last three escape for an unknown version or an impossible character code.
    except (YAMLError, UnknownAliasError, AssertionError, ValueError, OverflowError):
        return composer.position
    filled = [root for _, root in roots if root.start < root.end]
    document = YamlDocument(text, "yaml", filled[0] if filled else None, [], composer.duplicates, composer.styles)
    if filled and len(roots) > 1:
        from mcpconf.syntax.yaml.merge import merge_documents

        merge_documents(document, roots, log)
    return document
