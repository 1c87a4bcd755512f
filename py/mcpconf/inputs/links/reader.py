"""An install link as an offer."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from mcpconf.base.messages import Message, _
from mcpconf.inputs.bounds import refuse_too_many
from mcpconf.inputs.calls import is_known_program
from mcpconf.inputs.commands.parser import split_as_a_shell
from mcpconf.inputs.editor import Rewriter
from mcpconf.inputs.links.encodings import (
    LONE_PERCENT,
    base64_decoded,
    base64_encoded,
    parameters,
    percent_decoded,
    percent_encoded,
)
from mcpconf.inputs.links.search import Link
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.payloads import payload_text, take_payload
from mcpconf.inputs.traced import Traced
from mcpconf.inputs.trees import Leaf, read_payload, trace_of, tree_of
from mcpconf.syntax.tree import Diagnostic, Edit, Edits, Node, Repair, Span, stretch

_PARAMETERS = frozenset(
    {
        "name",
        "config",
        "inputs",
        "quality",
        "id",
        "type",
        "cmd",
        "arg",
        "url",
        "env",
        "header",
        "description",
        "timeout",
    }
)
_MAKE_IT_ANEW = _("Make the link anew from the server's entry, or ask the server's author for a config snippet.")


def link_offer(link: Link) -> Offer:
    reader = _LinkReader(link)
    if link.form.payload == "fields":
        reader.read_fields()
    elif link.form.payload == "whole":
        reader.read_whole()
    else:
        reader.read_config()
    reader.check_site()
    return reader.offer


class _LinkReader:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.offer = Offer(link.client.id, link.span, plain=list(link.plain))
        self._encoded: dict[str, list[Traced]] = {}
        # What is wrong, and whether the app is known to add nothing then.
        self._faults: list[tuple[Message, bool]] = []
        for name, value in parameters(link.query) if link.form.payload != "whole" else ():
            self._encoded.setdefault(name.text, []).append(value)
            if name.text in _PARAMETERS:
                self.offer.plain.append(name.span)
            if value.text == "insiders":
                self.offer.plain.append(value.span)
        self.offer.plain += [sign.span for sign in link.query.pieces("&(?:amp;)?")]

    def _values(self, name: str) -> list[Traced]:
        values = self._encoded.get(name, [])
        refuse_too_many(values, self._link.span[0])
        return [percent_decoded(value, plus_is_space=True) for value in values]

    def _value(self, name: str) -> Traced | None:
        return next((value for value in self._values(name) if value.text), None)

    def _fails(self, message: Message, span: Span | None = None) -> None:
        self.offer.flaws.append(
            Diagnostic(
                "broken-install-link", stretch(*(span or self._link.span)), message, _MAKE_IT_ANEW, damage="entry"
            )
        )

    def check_site(self) -> None:
        form, start = self._link.form, self._link.span[0]
        if not (self._link.is_retired and form.retired and form.written):
            return
        site = start, start + len(form.retired)
        message = _(
            "The link leads to {client}'s old site, where it is reported to fail.", client=self._link.client.name
        )
        advice = _("Start it with {address} instead.", address=form.written)
        repair = Repair(_("Correct the link"), (Edit(*site, form.written),), respells=(site,))
        self.offer.flaws.append(Diagnostic("broken-install-link", stretch(*site), message, advice, repair))

    def read_config(self) -> None:
        offer, config = self.offer, self._value("config")
        if config is None:
            self._fails(_('The link has no "config", so it gives no server.'))
            return
        if (inputs := self._value("inputs")) and self._link.form.takes_inputs:
            prompts = read_payload(inputs)
            offer.plain += prompts.signs
            offer.inputs = prompts.root.items if prompts.root else ()
            if prompts.slip:
                self._fails(_('Its "inputs" are not JSON.'), inputs.span)
        if self._link.form.payload == "json":
            is_twice = config.text[:3].lower() in ("%7b", "%5b")
            self._read_json(percent_decoded(config) if is_twice else config, config.span, percent_encoded)
            return
        written = self._encoded["config"][0]
        offer.opaque.append(written.span)
        encoded, rest = percent_decoded(percent_decoded(written)).partition("=")
        decoded = base64_decoded(encoded.at(written.span))
        if decoded is None:
            self._fails(_('Its "config" is not base64. The link may have been cut short.'), written.span)
            return
        if rest and rest.text.strip("="):
            self._faults.append((_("More text follows the end of its base64, which some decoders refuse."), False))
        if "+" in written.text:
            self._faults.append((_('A "+" in it is not encoded, so it may arrive as a space.'), False))
        # Cursor's own generator encoded the JSON for an address first.
        self._read_json(percent_decoded(decoded) if decoded.text[:1] == "%" else decoded, written.span, base64_encoded)

    def read_whole(self) -> None:
        link, client = self._link, self._link.client.name
        once = percent_decoded(link.query)
        if once.text.startswith("%"):
            once = percent_decoded(once)
        elif LONE_PERCENT.search(once.text):
            self._faults.append(
                (_('{client} decodes this link twice, and fails on the "%" in it.', client=client), True)
            )
        elif "%" in once.text:
            self._faults.append(
                (_('{client} decodes this link twice, which changes a value with "%" in it.', client=client), False)
            )

        def encoded(text: str) -> str:
            for _layer in range(1 + ("%" in text) + link.is_wrapped):
                text = percent_encoded(text)
            return text

        self._read_json(once, link.query.span, encoded)

    def _read_json(self, source: Traced, span: Span, encoded: Callable[[str], str]) -> None:
        offer, form = self.offer, self._link.form
        payload, has_own_name = read_payload(source), form.payload == "whole"
        name = self._value("name")
        # Some links name the server twice.
        takes_name = has_own_name or bool(form.takes_inputs and payload.root and "name" in payload.root.members)
        if reason := take_payload(offer, payload, name, has_own_name=takes_name):
            is_lost = offer.meant is None or (has_own_name and offer.meant.name is None)
            self._faults.append((reason, is_lost or payload.slip is not None))
        if offer.meant and _split_command(offer.meant.node) and not form.joins_command:
            self._faults.append((_('Its "command" is a whole command line, not the name of one program.'), False))

        def rewritten(entry: dict[str, Any]) -> Edits | None:
            text = payload_text(offer, entry, has_own_name=takes_name)
            return None if text is None else (Edit(*span, encoded(text)),)

        offer.rewriter = Rewriter(rewritten)
        edits = rewritten(offer.meant.node.data()) if self._faults and offer.meant and offer.meant.name else None
        repair = Repair(_("Correct the link"), edits, respells=(span,)) if edits else None
        offer.flaws += [
            Diagnostic(
                "broken-install-link",
                stretch(*span),
                message,
                _MAKE_IT_ANEW,
                repair,
                damage="entry" if is_fatal else None,
            )
            for message, is_fatal in self._faults
        ]

    def read_fields(self) -> None:
        name, program, url, arguments = self._value("name"), self._value("cmd"), self._value("url"), self._values("arg")
        client, allowed = self._link.client.name, self._link.form.programs
        data: dict[str, Any] = {"enabled": True}
        # After a variable's name comes the text with which the app asks for it.
        self.offer.idle += [value.span for key in ("id", "type", "env") for value in self._encoded.get(key, ())]
        if url:
            pairs = (header.partition("=") for header in self._values("header"))
            # Goose decodes a header's value a second time.
            headers = {key: percent_decoded(value) for key, value in pairs if value}
            data |= {"type": "streamable_http", "uri": url, **({"headers": headers} if headers else {})}
        elif program:
            data |= {"type": "stdio", "cmd": program, "args": arguments}
            if program.text not in allowed:
                message = _(
                    "{client} lets a link start only these programs: {programs}.",
                    client=client,
                    programs=", ".join(allowed),
                )
                self._fails(message, program.span)
            elif program.text.startswith("npx") and any(word.text == "-c" for word in arguments):
                self._fails(_('{client} refuses a link that gives npx the option "-c".', client=client), program.span)
        else:
            self._fails(_("The link gives neither a command nor an address."))
            return
        if names := [variable.partition("=")[0] for variable in self._values("env")]:
            data["env_keys"] = names
        if description := self._value("description"):
            data["description"] = description
        if (timeout := self._value("timeout")) and re.fullmatch("[0-9]{1,9}", timeout.text):
            data["timeout"] = Leaf(timeout, "number", int(timeout.text))
        if name is None:
            self._fails(_("It gives the server no name."))
        self.offer.meant = Entry(name, tree_of(data, self._link.span))


def _split_command(entry: Node) -> bool:
    """Put a whole command line's arguments before those that the entry has, and say whether there was one."""
    command, args = entry.members.get("command"), entry.members.get("args")
    line = trace_of(command)
    if command is None or line is None or " " not in line.text.strip() or (args and args.kind != "array"):
        return False
    first = line.text.split()[0]
    is_path = re.search(r"[/\\]", first) and not re.search(r"\s-", line.text) and first[0] not in "\"'"
    words = split_as_a_shell(line.strip()) if is_known_program(first) or not (is_path or args) else [line]
    if len(words) < 2:
        return False
    span = command.start, command.end
    parts = tree_of({"command": words[0], "args": [*words[1:], *(args.items if args else ())]}, span).members
    parts["command"].key, parts["args"].key = command.key, args.key if args else parts["args"].key
    entry.members = {**entry.members, **parts}
    return True
