"""Rules on the file as a whole: its place, its syntax, repeated keys."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mcpconf import syntax
from mcpconf.base.messages import _
from mcpconf.base.rule import REGISTRY, Rule
from mcpconf.clients.locations import usual_location
from mcpconf.clients.model import Quirk
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.rules.finding import Finding, rejects_file, repair, span, warning
from mcpconf.syntax.tree import Edit, Node, Repair, Slip

_COMMA = re.compile(r"\s*,\s*")
_ONE_SERVER = '{"mcpServers": {"notes": {"command": "notes-server"}}}'

WRONG_FORMAT = Rule(
    "wrong-format",
    "structure",
    _("The file is in another format than the client reads"),
    _(
        "Codex reads TOML, Goose and Continue read YAML, and the others read JSON. "
        "A snippet for one cannot be pasted into another."
    ),
    bad='{"mcp_servers": {"notes": {"command": "notes-server"}}}',
    good='[mcp_servers.notes]\ncommand = "notes-server"\n',
    fixable=True,
    client="codex",
)
UNREAD_FILE = Rule(
    "unread-file",
    "structure",
    _("The client does not read servers from this file"),
    _(
        "Some files look like the right place for servers, such as .claude/settings.json, but the client passes over "
        "them without a word."
    ),
    bad=_ONE_SERVER,
    good=_ONE_SERVER,
    client="claude-code",
    bad_filename=".claude/settings.json",
)
DUPLICATE_KEY = Rule(
    "duplicate-key",
    "structure",
    _("A key appears twice in one object"),
    _("Most readers keep the last one and drop the first without a word, so a server or a setting vanishes."),
    bad='{"mcpServers": {\n  "notes": {"command": "notes-server"},\n  "notes": {"command": "maps-server"}\n}}',
    good='{"mcpServers": {\n  "notes": {"command": "notes-server"},\n  "maps": {"command": "maps-server"}\n}}',
    fixable=True,
)
CLIENT_PITFALL = Rule(
    "client-pitfall",
    "structure",
    _("This client does something unexpected here"),
    _(
        "Some settings are accepted and then not obeyed, or are read differently by two versions of one client. "
        "The finding says which."
    ),
    bad={"command": "notes-server", "disabled": True},
    good={"command": "notes-server"},
    client="copilot-cli",
)


def check(config: Config) -> Iterator[Finding]:
    document = config.document
    if document.root and not config.has_right_format:
        yield _wrong_format(config)
    for slip in document.slips:
        if slip.rule not in config.file.tolerates:
            yield slip_finding(config, slip)
    if document.root is None:
        return
    if config.servers and config.is_unread_file:
        yield _unread_file(config)
    for earlier, later in document.duplicates:
        if _concerns_servers(config, later):
            yield _duplicate(config, earlier, later)
    yield from pitfalls(config, None, config.file.quirks(document.root))


def pitfalls(config: Config, server: Server | None, quirks: Iterable[Quirk]) -> Iterator[Finding]:
    for quirk in quirks:
        edits = config.editor.replace(quirk.node, quirk.better) if quirk.better else None
        fix = repair(_("Rewrite it as advised"), edits)
        finding = warning(CLIENT_PITFALL, server, quirk.node, quirk.message, quirk.help, fix)
        yield rejects_file(config, finding) if quirk.fatal else finding


def slip_finding(config: Config, slip: Slip) -> Finding:
    file = config.file
    finding = warning(REGISTRY[slip.rule], None, span(slip.start, slip.end), slip.message, slip.help, slip.repair)
    if slip.rule in file.disputed:
        return replace(finding, consequence=file.disputed[slip.rule], damage="file", certain=False)
    if slip.rule == "limit-exceeded":
        return replace(finding, severity="error", damage="file", certain=False)
    return rejects_file(config, finding, certain=slip.rule not in file.untested)


def _wrong_format(config: Config) -> Finding:
    document, wanted = config.document, config.file.syntax
    assert document.root is not None
    message = _(
        "This text is {found}, but the file must be {wanted}.", found=document.syntax.upper(), wanted=wanted.upper()
    )
    advice = _("Pick the client that it was written for, then convert it.")
    start = span(document.root.start, document.root.start + 1)
    return rejects_file(config, warning(WRONG_FORMAT, None, start, message, advice, _reformat(config, document.root)))


def _reformat(config: Config, root: Node) -> Repair | None:
    document, wanted = config.document, config.file.syntax
    # Rewriting would drop a repeated key or a value that the other format cannot hold.
    if document.duplicates or any(node.kind in ("null", "date", "unknown") for node in root.walk()):
        return None
    edit = Edit(0, len(document.text), syntax.dump(root.data(), wanted))
    return Repair(_("Rewrite it as {format}, without its comments", format=wanted.upper()), (edit,))


def _unread_file(config: Config) -> Finding:
    place = (config.places.read or config.places.unread)[0]
    message = _("{client} does not read servers from a file of this name, and says nothing.", client=config.client.name)
    advice = _("Move them to {path}.", path=usual_location(config.client.files[0], config.os))
    return replace(warning(UNREAD_FILE, None, place.node.label, message, advice), severity="error", damage="file")


def _concerns_servers(config: Config, later: Node) -> bool:
    # A YAML reader may refuse the whole file for a repeated key anywhere.
    if not config.holds_other_settings or config.document.syntax == "yaml":
        return True
    return config.is_in_server_part(later)


def _duplicate(config: Config, earlier: Node, later: Node) -> Finding:
    server = config.server_holding(later)
    finding = warning(
        DUPLICATE_KEY,
        server,
        later.label,
        _('"{key}" appears twice here.', key=later.label),
        _("Merge the two, or rename one."),
        _undo_duplicate(config, earlier, later, is_server=server is not None and server.node is later),
    )
    finding.related = ((earlier.label, _("The first one is here.")),)
    if config.file.duplicates == "rejected":
        return rejects_file(config, finding)
    if config.document.syntax == "yaml":
        finding.consequence = _("YAML forbids that, so the app may refuse the whole file.")
        finding.damage, finding.certain = "file", False
    elif config.file.duplicates == "last wins":
        finding.consequence = _("{client} keeps only the last one.", client=config.client.name)
    else:
        finding.consequence = _("Most apps keep only the last one.")
    return finding


def _undo_duplicate(config: Config, earlier: Node, later: Node, *, is_server: bool) -> Repair | None:
    comma = _COMMA.match(config.document.text, earlier.end) if config.document.syntax == "json" else None
    removal = (Edit(earlier.label.start, comma.end(), ""),) if comma else ()
    if removal and earlier.data() == later.data():
        return repair(_("Remove the repeat"), removal, safe=True)
    if is_server:
        taken = config.container_of(later).members
        names = (f"{later.label.value}-{number}" for number in range(2, len(taken) + 3))
        name = next(name for name in names if name not in taken)
        return repair(_("Give the first one another name"), config.editor.rename(earlier, name))
    if removal and earlier.kind == later.kind == "object" and not earlier.members.keys() & later.members.keys():
        additions = config.editor.update(later, earlier.data()) if earlier.members else ()
        return None if additions is None else repair(_("Merge the two"), removal + additions, safe=True)
    return None
