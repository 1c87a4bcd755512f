"""Rules on what copying from a README leaves in a value."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK, has_placeholder, repeats_its_name, unfilled_spans
from mcpconf.base.references import deliberate_references
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node

_CURLY_QUOTED = regex("[“”‘’](.*)[“”‘’]")


STRAY_WHITESPACE = Rule(
    "stray-whitespace",
    "connection",
    _("A value starts or ends with a space"),
    _("A space or a line break copied along with a value becomes part of it."),
    bad={"command": "notes-server "},
    good={"command": "notes-server"},
    fixable=True,
)

QUOTES_IN_VALUE = Rule(
    "curly-quotes-in-value",
    "connection",
    _("A value holds curly quotes"),
    _("Word processors and chat apps make quotes curly. YAML then takes them for part of the text, without a word."),
    bad="extensions:\n  notes:\n    enabled: true\n    type: stdio\n    cmd: “notes-server”\n    args: []\n",
    good="extensions:\n  notes:\n    enabled: true\n    type: stdio\n    cmd: notes-server\n    args: []\n",
    fixable=True,
    client="goose",
)

PLACEHOLDER = Rule(
    "placeholder",
    "connection",
    _("A placeholder was left in"),
    _("READMEs mark what you must fill in with text such as /path/to/ or YOUR_API_KEY."),
    bad={"command": "node", "args": ["/path/to/index.js"]},
    good={"command": "node", "args": ["/opt/notes/index.js"]},
    traits=["to-fill-in", "left-to-reader"],
)

MASKED_VALUE = Rule(
    "masked-value",
    "connection",
    _("A value was masked for sharing"),
    _("A redacted copy shows the file's faults, but an app cannot start a server from it."),
    bad={"command": "notes-server", "env": {"NOTES_TAG": MASK}},
    good={"command": "notes-server", "env": {"NOTES_TAG": "work"}},
    traits=["to-fill-in", "left-to-reader", "never-green"],
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    left_in, joints, names = set(_repeated_names(server)), _header_parts(server), dict(_names(server))
    for role, node in server.strings:
        text = node.value
        if node in left_in or _holds_placeholder(server, node, names.get(node, "")):
            report = note if server.is_off else warning
            rule, message = PLACEHOLDER, _("The value looks like a placeholder from a README.")
            if MASK in text and not has_placeholder(text):
                report, rule = note, MASKED_VALUE
                message = _("The value holds {mask}, which hides a value in a copy for sharing.", mask=MASK)
            yield report(rule, server, node, message, _("Replace it with your own value."))
        elif curly := _CURLY_QUOTED.fullmatch(text):
            fix = repair(_("Remove the inner quotes"), config.editor.replace(node, curly[1]), safe=True)
            message = _("These curly quotes are not read as quotes, so they become part of the value.")
            yield warning(QUOTES_IN_VALUE, server, node, message, _("Use straight quotes, or none."), fix)
        elif text != (trimmed := text.strip()) and trimmed and (role != "args" or " " not in trimmed):
            if node in joints:
                continue
            fix = repair(_("Trim it"), config.editor.replace(node, trimmed), safe=role in ("command", "url"))
            message = _("The value starts or ends with a space or a line break, which counts as part of it.")
            yield warning(STRAY_WHITESPACE, server, node, message, _("Remove it, unless it is meant."), fix)


def _holds_placeholder(server: Server, node: Node, name: str) -> bool:
    text = node.value
    # In a script, angle brackets redirect.
    is_script = node in server.script_nodes and " " in text
    return any(not (is_script and text[start] == "<") for start, _end in unfilled_spans(name, text))


def _names(server: Server) -> Iterator[tuple[Node, str]]:
    """Give each value that has a name: a variable's, a header's or an option's."""
    for role in ("env", "headers"):
        yield from ((node, name) for name, node in server.members(role).items())
    for option, word in pairwise(server.launch.words if server.launch else ()):
        if option.text.startswith("--"):
            yield word.node, option.text


def _repeated_names(server: Server) -> Iterator[Node]:
    for role in ("env", "headers"):
        yield from (node for name, node in server.members(role).items() if repeats_its_name(name, node.text or ""))
    previous = ""
    for word in server.launch.words if server.launch else ():
        name, equals, value = word.text.partition("=")
        is_secret = previous.startswith("--") and is_secret_name(previous)
        if (equals and repeats_its_name(name, value)) or (is_secret and repeats_its_name(previous, word.text)):
            yield word.node
        previous = word.text


def _header_parts(server: Server) -> set[Node | None]:
    """The variables that mcp-remote joins to other text, where a space at an end is meant."""
    found = (deliberate_references(word.text) for word in server.launch.relayed_headers) if server.launch else ()
    return {server.members("env").get(reference.name) for header in found if len(header) > 1 for reference in header}
