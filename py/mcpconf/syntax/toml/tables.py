"""Puts located headers and pairs into the tree, and names what is declared twice."""

from __future__ import annotations

from collections import Counter

from mcpconf.base.keys import ROOT_KEYS
from mcpconf.syntax import spacing
from mcpconf.syntax.commentary import CommentKeeper, comments
from mcpconf.syntax.slips import OpenSlip, SlipLog
from mcpconf.syntax.toml import faults
from mcpconf.syntax.toml.outline import Mention, Outline, Pair, Section
from mcpconf.syntax.toml.writer import key_text
from mcpconf.syntax.tree import Document, Edit, Node, Span


class Tables:
    def __init__(self, text: str, log: SlipLog) -> None:
        self.text = text
        self.log = log
        self.outline = Outline([Section([], 0, 0)])
        self.root = self.current = _table(0, 0)
        self.outline.section_of[self.root] = self.outline.sections[0]
        self.depth = 0
        # Edits that hide repeats from tomli, so that it can judge the rest.
        self.disguises: list[Edit] = []
        self._pair_of: dict[Node, Pair] = {}
        self._copies: Counter[Node] = Counter()
        self._latest_copy: dict[Node, Node] = {}
        self._server_copies: list[tuple[Node, Node, Node, str]] = []
        self._reopened: dict[Section, tuple[Section, list[Pair]]] = {}
        # Repairs that take text out, each with the spans that it writes again elsewhere.
        self._removals: list[tuple[OpenSlip, list[Span]]] = []

    def open_inline(self, node: Node) -> None:
        node.members = {}
        self.outline.inline_pairs[node] = []

    def add_section(self, section: Section, is_item: bool) -> None:
        outline, node = self.outline, self.root
        for position, key in enumerate(section.keys):
            parent = node.items[-1] if node.items else node
            last = position == len(section.keys) - 1
            node = self._child(parent, key, section, is_array=last and is_item)
            is_server = position == 1 and section.keys[0].value in ROOT_KEYS
            if is_server and last and not is_item and (node in outline.section_of or node in self._pair_of):
                node = self._copy_server(parent, node, key, section)
            node = self._latest_copy.get(node, node)
            if node.label.value != key.value:
                self.disguises.append(Edit(key.start, key.end, key_text(node.label.value)))
            outline.mentions.setdefault(node, []).append(Mention(section, position))
        if is_item and isinstance(node.items, list):
            node.items.append(item := _table(section.start, section.header_end))
            outline.parent_of[item], node = node, item
        if node in outline.section_of:
            self._reopened[section] = (outline.section_of[node], [])
            self.disguises.append(Edit(section.start, section.header_end, f"[reopened-at-{section.start}]"))
        outline.section_of.setdefault(node, section)
        outline.sections.append(section)
        self.current, self.depth = node, len(section.keys)

    def _child(self, parent: Node, key: Node, line: Pair | Section, is_array: bool = False) -> Node:
        if key.value not in parent.members:
            node = _table(line.start, line.end)
            if is_array:
                node.kind, node.items = "array", []
            self._attach(parent, key, node)
            self.outline.parent_of[node] = parent
        return parent.members[key.value]

    def _attach(self, parent: Node, key: Node, node: Node) -> None:
        node.key = key
        if isinstance(parent.members, dict):  # Otherwise it is not a table, which tomli will report.
            parent.members[key.value] = node
        else:
            parent.members = {key.value: node}

    def _copy_server(self, parent: Node, first: Node, key: Node, line: Pair | Section) -> Node:
        """The second server of a name is read under a new one, and later sub-tables are its own."""
        name = key.value
        while name in parent.members:
            self._copies[first] += 1
            name = f"{key.value}-{self._copies[first] + 1}"
        self.log.count(key.start)
        renamed = Node("string", key.start, key.end, name)
        if isinstance(line, Pair):
            self._attach(parent, renamed, copy := line.value)
            self.disguises.append(Edit(key.start, key.end, key_text(name)))
        else:
            self._latest_copy[first] = copy = self._child(parent, renamed, line)
        self._server_copies.append((parent, first, copy, name))
        return copy

    def add_pair(self, pair: Pair) -> None:
        outline, parent = self.outline, pair.owner
        section = outline.sections[-1]
        inline = pair.owner in outline.inline_pairs
        (outline.inline_pairs[pair.owner] if inline else section.pairs).append(pair)
        for position, key in enumerate(pair.keys[:-1]):
            parent = self._child(parent, key, pair)
            outline.mentions.setdefault(parent, []).append(Mention(pair, position))
        key = pair.keys[-1]
        outline.mentions[pair.value] = [Mention(pair, len(pair.keys) - 1)]
        existing = parent.members.get(key.value)
        earlier = self._pair_of.get(existing) if existing else None
        self._pair_of[pair.value] = pair
        if section in self._reopened and not inline:
            if not (earlier and self._same(earlier, pair)):
                self._reopened[section][1].append(pair)
        elif earlier and pair.value.kind == "object" and parent.label.value in ROOT_KEYS and not inline:
            self._copy_server(parent, earlier.value, key, pair)
            return
        elif earlier:
            self._set_twice(earlier, pair, inline)
        self._attach(parent, key, pair.value)

    def _same(self, earlier: Pair, later: Pair) -> bool:
        return self.text[earlier.value.start : earlier.end] == self.text[later.value.start : later.end]

    def _set_twice(self, earlier: Pair, later: Pair, inline: bool) -> None:
        text, key = self.text, later.keys[-1]
        self.disguises.append(Edit(key.start, key.end, f"repeated-at-{key.start}"))
        same = self._same(earlier, later)
        comma = spacing.skip_spaces(text, earlier.end)
        if inline:
            edits = (
                [Edit(earlier.start, spacing.skip_spaces(text, comma + 1), "")] if text.startswith(",", comma) else []
            )
        elif same:
            edits = [spacing.erase(text, later.start, later.end)]
            self._pair_of[later.value] = earlier
        else:
            edits = [Edit(earlier.start, earlier.end, "# " + text[earlier.start : earlier.end].replace("\n", "\n# "))]
        fault = (
            faults.REPEATED_KEY
            if same
            else faults.REPEATED_KEY._replace(title=faults.KEEP_LAST, safe=False, loses="drops")
        )
        entry = self.log.add(fault, key.start, key.end, *edits)
        if inline or same:
            self._removals.append((entry, []))

    def finish(self) -> None:
        """Call this once the values are decoded."""
        self._set_spans()
        for parent, first, copy, name in self._server_copies:
            self._report_server(parent, first, copy, name)
        text = self.text
        for section, (first_section, new_pairs) in self._reopened.items():
            fault, edits = faults.REPEATED_TABLE, self._erased(section)
            if new_pairs:
                fault = fault._replace(title=faults.MERGE, safe=False)
                lines = "".join("\n" + text[pair.start : pair.end] for pair in new_pairs)
                edits.append(spacing.insert(spacing.line_end(text, first_section.end), lines))
            entry = self.log.add(fault, section.start, section.header_end, *edits)
            self._removals.append((entry, [(pair.start, pair.end) for pair in new_pairs]))
        if self._removals:
            document = Document(text, "toml", self.root)
            keeper = CommentKeeper(document, comments(document))
            for entry, moved in self._removals:
                entry.edits = keeper.keeping(entry.edits, moved)

    def _report_server(self, parent: Node, first: Node, copy: Node, name: str) -> None:
        mentions = self.outline.mentions[copy]
        line = mentions[0].line
        fault, end = (faults.REPEATED_KEY, copy.label.end)
        if isinstance(line, Section):
            fault, end = faults.REPEATED_TABLE, line.header_end
        if first.data() == copy.data():
            del parent.members[name]  # type: ignore[attr-defined]
            edits = [edit for mention in mentions for edit in self._erased(mention.line)]
        else:
            fault = fault._replace(title=faults.RENAME, safe=False)
            edits = [Edit(mention.key.start, mention.key.end, key_text(name)) for mention in mentions]
        self._removals.append((self.log.add(fault, line.start, end, *edits), []))

    def _erased(self, line: Pair | Section) -> list[Edit]:
        """Line by line, so that comments stay."""
        if isinstance(line, Pair):
            return [spacing.erase(self.text, line.start, line.end)]
        spans = [(line.start, line.header_end), *((pair.start, pair.end) for pair in line.pairs)]
        return [spacing.erase(self.text, *span) for span in spans]

    def _set_spans(self) -> None:
        """A table with a header runs to the end of its body. Any other covers all the lines that name it."""
        outline = self.outline
        for node in outline.parent_of:
            if section := outline.section_of.get(node):
                node.start, node.end = section.start, section.end
            else:
                node.end = outline.mentions[node][-1].line.end
        top, *others = outline.sections
        self.root.start = top.pairs[0].start if top.pairs else others[0].start if others else 0
        self.root.end = outline.sections[-1].end


def _table(start: int, end: int) -> Node:
    node = Node("object", start, end)
    node.members = {}
    return node
