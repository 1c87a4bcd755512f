"""Edits to TOML, whether a table is written with headers, dotted keys or braces."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby, islice
from typing import Any

from mcpconf.syntax import spacing
from mcpconf.syntax.base_editor import BaseEditor, CannotEditError, nest, starts_with
from mcpconf.syntax.brackets import HASH_COMMENTS, Bracketed, find_items
from mcpconf.syntax.spacing import insert
from mcpconf.syntax.toml.outline import Mention, Outline, Pair, Section, TomlDocument
from mcpconf.syntax.toml.sections import own_end, place_after, sections_under
from mcpconf.syntax.toml.writer import key_text, pair_lines, path_text, table_lines, value_text
from mcpconf.syntax.tree import Document, Edit, KeyPath, Node, Span, lineage


class TomlEditor(BaseEditor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.outline = document.outline if isinstance(document, TomlDocument) else Outline()
        self._sections: dict[KeyPath, tuple[list[Section], int]] = {}
        self._takers: dict[Node, bool] = {}

    def _is_spread(self, node: Node) -> bool:
        """Whether it is made by headers or dotted keys, and so not written in one piece."""
        return node in self.outline.parent_of or node is self.document.root

    def _whole_file(self, data: Mapping[str, Any]) -> str:
        return self.newline.join(pair_lines("", data))

    def _add(self, path: KeyPath, value: Any) -> list[Edit]:
        header, table = (path, value) if isinstance(value, Mapping) else (path[:-1], {path[-1]: value})
        return self._new_table(header, table, is_item=False) or super()._add(path, value)

    def _append(self, array: Node | None, path: KeyPath, item: Any) -> list[Edit]:
        edits = self._new_table(path, item, is_item=True) if isinstance(item, Mapping) else []
        return edits or super()._append(array, path, item)

    def _new_table(self, path: KeyPath, table: Mapping[str, Any], *, is_item: bool) -> list[Edit]:
        """Write a table under a header. Nothing where that would not be valid, or where its siblings have none."""
        text, root = self.text, self.document.root
        hosts = lineage(root, path) if root else []
        shared = path[: len(hosts) - 1] if root else ()
        if not path or (hosts and not self._takes_headers(hosts[-1], is_whole_path=shared == path, is_item=is_item)):
            return []
        siblings, depth = self._sections_under(shared) if shared else ([], 0)
        last = spacing.skip_back(text, len(text), " \t\r\n\ufeff")
        offset = place_after(text, siblings[-1]) if siblings else spacing.next_line(text, last) if last else len(text)
        nests = depth > len(path)
        indent = siblings and spacing.indent_before(text, siblings[-1].start)
        lines = [line and (indent or "") + line for line in table_lines(path, table, is_item=is_item, nests=nests)]
        # Between tables that touch, it has no gap either.
        has_gap = last > 0 and not text[offset : spacing.line_end(text, offset)].strip()
        return [self._lines_at(offset, self.newline.join(["", *lines] if has_gap else lines))]

    def _sections_under(self, path: KeyPath) -> tuple[list[Section], int]:
        """Give the sections under a path, and the most keys that one has. Each of many additions asks again."""
        if path not in self._sections:
            sections = sections_under(self.outline, path)
            self._sections[path] = sections, max((len(section.keys) for section in sections), default=0)
        return self._sections[path]

    def _takes_headers(self, host: Node, *, is_whole_path: bool, is_item: bool) -> bool:
        if is_whole_path:
            return is_item and host.kind == "array" and self._is_spread(host)
        if host is self.document.root:
            return True
        tables = (member for member in reversed([*host.members.values()]) if member.kind == "object")
        if host not in self._takers:
            self._takers[host] = host.kind == "object" and not any(map(self._last_dotted, [host, *islice(tables, 1)]))
        return self._takers[host]

    def _rename(self, member: Node, name: str) -> list[Edit]:
        written = key_text(name)
        return [Edit(mention.key.start, mention.key.end, written) for mention in self.outline.mentions[member]]

    def _replace(self, node: Node, value: Any) -> list[Edit]:
        if not self._is_spread(node):
            return [Edit(node.start, node.end, value_text(value))]
        if node.kind == "object" and isinstance(value, Mapping):
            return self._update(node, value, list(node.members))
        if node.key is None:
            raise CannotEditError
        return self._change_members(self.outline.parent_of[node], {node.key.value: value}, {node})

    def _update(self, parent: Node, put: Mapping[str, Any], remove: Sequence[str]) -> list[Edit]:
        members, edits, added = parent.members, [], {}
        removed = self._named(parent, (name for name in remove if name not in put))
        for name, value in put.items():
            member = members.get(name)
            if member and self._stays_in_place(member, value):
                edits += self._replace(member, value)
            else:
                added[name] = value
                removed |= self._named(parent, [name])
        return edits + (self._change_members(parent, added, removed) if added or removed else [])

    def _stays_in_place(self, member: Node, value: Any) -> bool:
        """A table under its own header is updated there. Any other spread value is written anew."""
        if not self._is_spread(member):
            return True
        return member in self.outline.section_of and isinstance(value, Mapping)

    def _change_items(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> list[Edit]:
        spans = [(item.start, item.end) for item in array.items]
        return self._bracketed(array, spans).change_texts(range(start, stop), start, [*map(value_text, values)])

    def _bracketed(self, container: Node, spans: list[Span]) -> Bracketed:
        items = None if self._is_spread(container) else find_items(self.text, container, spans, HASH_COMMENTS)
        if items is None:
            raise CannotEditError
        return Bracketed(self.text, container, items, HASH_COMMENTS, self.indent_unit)

    def _delete(self, parent: Node, gone: set[Node]) -> list[Edit]:
        outline = self.outline
        if parent.kind == "array" and not self._is_spread(parent):
            spans = [(item.start, item.end) for item in parent.items]
            indices = {index for index, item in enumerate(parent.items) if item in gone}
            return self._bracketed(parent, spans).delete(indices, self._own_lines)
        lines = [line for entry in gone for line in self._lines_of(entry)]
        if isinstance(lines[0], Pair) and (pairs := outline.inline_pairs.get(lines[0].owner)):
            bracketed = self._bracketed(lines[0].owner, [(pair.start, pair.end) for pair in pairs])
            own = set(lines)
            return bracketed.delete({index for index, pair in enumerate(pairs) if pair in own}, self._own_lines)
        return self._own_lines.erased(self._runs(set(lines)))

    def _lines_of(self, entry: Node) -> list[Pair | Section]:
        outline = self.outline
        if entry.key:
            return [mention.line for mention in outline.mentions[entry]]
        inner = (mention.line for member in entry.members.values() for mention in outline.mentions[member])
        return [outline.section_of[entry], *(line for line in inner if isinstance(line, Section))]

    def _runs(self, own: Set[Pair | Section]) -> Iterator[Span]:
        """The lines of each unbroken run of these pairs and sections, with the comments among them."""
        statements: list[Pair | Section] = []
        for section in self.outline.sections:
            statements.append(section)
            statements += () if section in own else section.pairs
        for is_own, run in groupby(statements, key=own.__contains__):
            if is_own:
                first, *others = run
                last = others[-1] if others else first
                span = self._own_lines.around(first.start, last.end)
                if span is None:
                    raise CannotEditError
                yield span[0], own_end(self.text, last) if isinstance(last, Section) else span[1]

    def _change_members(self, parent: Node, added: Mapping[str, Any], removed: set[Node]) -> list[Edit]:
        outline = self.outline
        if self.reshaped:
            raise CannotEditError
        lines = [mention.line for member in removed for mention in outline.mentions[member]]
        emptied = not added and len(removed) == len(parent.members)
        section = outline.section_of.get(parent)
        if parent in outline.inline_pairs:
            return self._change_inline(parent, lines, pair_lines("", added))
        dotted = None if section else self._last_dotted(parent)
        if dotted and isinstance(dotted.line, Pair):
            prefix = self.text[dotted.line.start : dotted.key.end]
            new = [f"{prefix} = {{}}"] if emptied else pair_lines(prefix + ".", added)
            if dotted.line.owner in outline.inline_pairs:
                return self._change_inline(dotted.line.owner, lines, new)
            return self._with_lines_after(dotted.line, new, lines)
        if section is None:
            first = outline.mentions[parent][0]
            header = f"[{self.text[first.line.keys[0].start : first.key.end]}]"
            block = self.newline.join([header, *pair_lines("", added), "", ""])
            opening = [insert(spacing.line_start(self.text, first.line.start), block)] if added or emptied else []
            return opening + self._erased(lines)
        if section.keys or section.pairs:
            return self._with_lines_after(section.pairs[-1] if section.pairs else section, pair_lines("", added), lines)
        block = self.newline.join([*pair_lines("", added), "", ""])
        opening = [insert(spacing.line_start(self.text, parent.start), block)] if added else []
        return opening + self._erased(lines)

    def _last_dotted(self, table: Node) -> Mention | None:
        return next((found for found in reversed(self.outline.mentions[table]) if isinstance(found.line, Pair)), None)

    def _change_inline(self, table: Node, removed: list[Pair | Section], added: list[str]) -> list[Edit]:
        pairs, gone = self.outline.inline_pairs[table], set(removed)
        if not pairs and table.end - table.start == 2:
            return [insert(table.start + 1, f" {', '.join(added)} ")]
        indices = {index for index, pair in enumerate(pairs) if pair in gone}
        return self._bracketed(table, [(pair.start, pair.end) for pair in pairs]).change_texts(
            indices, len(pairs), added
        )

    def _with_lines_after(self, last: Pair | Section, new: list[str], removed: list[Pair | Section]) -> list[Edit]:
        text, edits = self.text, self._erased(removed)
        if not new:
            return edits
        indent = spacing.indent_before(text, last.start) or ""
        lines = self.newline.join(indent + line for line in new)
        return [*edits, self._lines_at(spacing.next_line(text, last.end), lines)]

    def _erased(self, lines: Sequence[Pair | Section]) -> list[Edit]:
        edits = []
        for line in lines:
            if isinstance(line, Section):
                edits.append(self._erased_header(line))
            for pair in line.pairs if isinstance(line, Section) else [line]:
                edits.append(spacing.erase(self.text, pair.start, pair.end))
        return edits

    def _erased_header(self, section: Section) -> Edit:
        return spacing.erase(self.text, section.start, section.header_end)

    def _move(self, chain: list[Node], source: KeyPath, target: KeyPath) -> list[Edit]:
        root, node = chain[0], chain[-1]
        if not source:
            return self._wrap_document(target)
        if starts_with(target, source) and not self._is_spread(node):
            key = node.label
            return [insert(key.end, "." + path_text(target[len(source) :]))]
        hosts = lineage(root, target[: len(source) - 1] if starts_with(target, source) else target)
        mentions = self.outline.mentions[node]
        if starts_with(source, target):
            self._check_unwrap(chain[len(target) :], target)
        elif hosts[-1].kind != "object":
            raise CannotEditError
        edits = self._rewritten(mentions, source, target, hosts)
        if edits is None:
            return self._move_as_data(chain, source, target, hosts)
        return edits + self._without_empty_wrappers(chain, hosts, starts_with(source, target))

    def _wrap_document(self, target: KeyPath) -> list[Edit]:
        top, *others = self.outline.sections
        prefix = path_text(target)
        edits = [insert(section.keys[0].start, prefix + ".") for section in others]
        if top.pairs:
            edits.append(insert(spacing.line_start(self.text, top.pairs[0].start), f"[{prefix}]{self.newline}"))
        return edits

    def _check_unwrap(self, chain: list[Node], target: KeyPath) -> None:
        outer, node = chain[0], chain[-1]
        siblings = outer.members.keys() - {chain[1].label.value}
        if (siblings or not target) and node.kind != "object":
            raise CannotEditError
        if siblings & node.members.keys() or any(len(wrapper.members) > 1 for wrapper in chain[1:-1]):
            raise CannotEditError

    def _rewritten(
        self, mentions: list[Mention], source: KeyPath, target: KeyPath, hosts: list[Node]
    ) -> list[Edit] | None:
        """Every header and dotted key with its new path, or None if that would not be valid."""
        edits = []
        for line, position in mentions:
            # How much of the path is given by the header that a pair sits under.
            given = len(source) - position - 1
            joined = hosts[given + 1 :] if isinstance(line, Pair) else hosts
            if len(target) <= given or target[:given] != source[:given]:
                return None
            if not all(map(self._is_spread, joined)):
                return None
            if isinstance(line, Pair) and joined and source[:-1] != target[:-1]:
                return None
            edits.append(Edit(line.keys[0].start, line.keys[position].end, path_text(target[given:])))
        if starts_with(source, target):
            outer = hosts[-1]
            pairs = self.outline.section_of[outer].pairs if outer in self.outline.section_of else None
            if pairs or self._last_dotted(outer):
                return None
        return edits

    def _without_empty_wrappers(self, chain: list[Node], hosts: list[Node], unwrapping: bool) -> list[Edit]:
        edits = []
        for wrapper in reversed(chain[1:-1]):
            replaced = unwrapping and wrapper is hosts[-1]
            if not replaced and (len(wrapper.members) > 1 or wrapper in hosts):
                break
            if section := self.outline.section_of.get(wrapper):
                edits.append(self._erased_header(section))
        return edits

    def _move_as_data(self, chain: list[Node], source: KeyPath, target: KeyPath, hosts: list[Node]) -> list[Edit]:
        """Move a value by writing it anew, where its keys cannot simply be respelt."""
        data = chain[-1].data()
        if starts_with(source, target):
            outer = hosts[-1]
            if not isinstance(data, Mapping):
                return self._replace(outer, data)
            return self._change_members(outer, data, {chain[len(target) + 1]})
        top = len(source)
        while len(chain[top - 1].members) == 1 and chain[top - 1] not in hosts:
            top -= 1
        rest = target[len(hosts) - 1 :]
        added, parent = {rest[0]: nest(rest[1:], data)}, chain[top - 1]
        if parent is hosts[-1]:
            return self._change_members(parent, added, {chain[top]})
        edits = self._change_members(hosts[-1], added, set())
        if any(self._last_dotted(node) for node in (parent, hosts[-1]) if node in self.outline.parent_of):
            raise CannotEditError  # The two changes might touch the same line.
        return edits + self._change_members(parent, {}, {chain[top]})
