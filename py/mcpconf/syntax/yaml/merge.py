"""Several YAML documents in one file, merged into the first."""

from __future__ import annotations

from mcpconf.syntax import spacing
from mcpconf.syntax.base_editor import Moved
from mcpconf.syntax.commentary import CommentKeeper, comments
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.tree import Document, Edit, Edits, Node, Span
from mcpconf.syntax.yaml import faults
from mcpconf.syntax.yaml.composer import YamlDocument
from mcpconf.syntax.yaml.editor import YamlEditor


def merge_documents(document: YamlDocument, roots: list[tuple[int, Node]], log: SlipLog) -> None:
    """Merge several documents into the first.

    `roots` has each document's start and value. There is one slip, and its repair merges the second.
    """
    text, first = document.text, document.root
    assert first
    (first_start, leading), (start, second) = roots[:2]
    end = roots[2][0] if len(roots) > 2 else len(text)
    entry = log.add(faults.SECOND_DOCUMENT, start, max(start + 1, spacing.line_end(text, start)))
    entry.lost = []
    if leading is not first:
        entry.edits = [spacing.erase(text, first_start, first_start + 3)] if text.startswith("---", first_start) else []
    elif second.start == second.end:
        entry.edits = [spacing.erase(text, start, start + 3)] if text.startswith("---", start) else []
    elif first.kind == second.kind == "object":
        # Of a plain setting that both documents have, the second one's value is lost.
        entry.kind = entry.kind._replace(safe=False, loses="drops")
        moved: list[Node] = []
        changes = _changes(YamlEditor(document), first, second, moved, entry.lost)
        if all(changes):
            alone = Document(text, "yaml", second, duplicates=document.duplicates)
            copied = [(node.start, node.end) for node in moved if node in document.styles.blocks]
            removal = CommentKeeper(alone, comments(alone)).keeping([Edit(start, end, "")], copied)
            entry.edits = [*(edit for change in changes if change for edit in change), *removal]
    for _, root in roots:
        if root is not first and root.kind == first.kind == "object":
            _join(document, first, root, depth=0)


def _changes(editor: YamlEditor, first: Node, second: Node, moved: list[Node], lost: list[Span]) -> list[Edits | None]:
    changes, added = [], {}
    for name, member in second.members.items():
        existing = first.members.get(name)
        if existing is None:
            added[name] = Moved(member)
            moved.append(member)
            continue
        inside = [*member.members.values(), *member.items]
        moved += inside
        lost.append((member.label.start, member.label.end if inside else member.end))
        if existing.kind == member.kind == "array":
            count = len(existing.items)
            changes.append(editor.splice(existing, count, count, [Moved(item) for item in member.items]))
        elif existing.kind == member.kind == "object" and not existing.members.keys() & member.members.keys():
            changes.append(editor.update(existing, {key: Moved(inner) for key, inner in member.members.items()}))
        elif inside:
            return [None]  # A server would be lost.
    return [*changes, editor.update(first, added)]


def _join(document: Document, target: Node, source: Node, depth: int) -> None:
    """Join two documents in the tree, so that the servers of each are checked."""
    assert isinstance(target.members, dict)
    for name, member in source.members.items():
        existing = target.members.setdefault(name, member)
        if existing is member:
            continue
        if depth:
            document.duplicates.append((existing, member))
            target.members[name] = member
        elif existing.kind == member.kind == "object":
            _join(document, existing, member, depth + 1)
        elif existing.kind == member.kind == "array" and isinstance(existing.items, list):
            existing.items.extend(member.items)
