"""Rules on the file as a whole: its place, its syntax, repeated keys."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf import syntax
from mcpconf.base.messages import _
from mcpconf.base.positions import LINE_END
from mcpconf.base.rule import Rule
from mcpconf.clients import named_clients
from mcpconf.clients.detection import file_named, is_beside_its_place
from mcpconf.clients.file_names import base_name, is_own_file, may_be_own_file, meant_name
from mcpconf.clients.locations import all_locations, usual_location
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.clients.owners import files_called, namesakes
from mcpconf.model.advice import likely_owner_advice
from mcpconf.model.config import Config
from mcpconf.model.places import holds_servers
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, rejects_file, slip_finding
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.spacing import newline
from mcpconf.syntax.tree import Edit, Node, Repair, stretch

_ONE_SERVER = '{"mcpServers": {"notes": {"command": "notes-server"}}}'


def check_file(config: Config) -> Iterator[Finding]:
    document = config.document
    if config.is_other_kind:
        return
    if document.root and not config.has_right_format:
        yield _wrong_format(config)
    for slip in document.slips:
        if slip.rule not in config.file.parser.tolerates:
            yield slip_finding(config, slip)
    meant = meant_name(config.filename or "")
    if meant and (is_own_file(meant) or may_be_own_file(meant)):
        yield _misnamed_file(meant)
    if document.root is None:
        return
    if config.servers and config.is_unread_file:
        yield _unread_file(config)
    elif config.overruled:
        yield _other_apps_file(config, config.overruled)
    elif config.servers and config.filename and config.kind == "config" and not config.client.is_generic:
        yield from _unread_name(config, config.filename)
    for earlier, later in document.duplicates:
        if _concerns_servers(config, later):
            yield _duplicate(config, earlier, later)
    if config.file.layout.servers_listed:
        yield from _repeated_names(config)


WRONG_FORMAT = Rule(
    "wrong-format",
    "structure",
    _("The file is in another format than the client reads"),
    _(
        "Most clients read JSON, but some read TOML, as Codex does, or YAML, as Goose does. "
        "A snippet for one cannot be pasted into another."
    ),
    bad='{"mcp_servers": {"notes": {"command": "notes-server"}}}',
    good='[mcp_servers.notes]\ncommand = "notes-server"\n',
    fixable=True,
    client="codex",
    traits=["second-part"],
)


def _wrong_format(config: Config) -> Finding:
    document, wanted = config.document, config.file.syntax
    assert document.root is not None
    message = _(
        "The text is {found}, but the file must be {wanted}.", found=document.syntax.upper(), wanted=wanted.upper()
    )
    advice = likely_owner_advice(config) or _("Pick the client that it was written for, then convert it.")
    start = stretch(document.root.start, document.root.start + 1)
    seen = Finding(WRONG_FORMAT, None, start, message, advice, _reformat(config, document.root))
    if config.how == "default" and config.filename is None and (readers := _readers_of_shape(config)):
        consequence = _("Only these apps read it as it is: {clients}.", clients=", ".join(readers))
        return seen.as_warning(consequence, may_cost="file")
    return rejects_file(config, seen)


def _readers_of_shape(config: Config) -> list[str]:
    """The names of the apps whose file has the text's format, and a table of servers under the same key."""
    tables = [place.path for place in config.places.read if place.node.kind == "object"]
    return [
        client.name
        for client in named_clients()
        if (file := client.files[0]).syntax == config.document.syntax
        if file.roots[0] in tables and not file.layout.servers_listed
    ]


def _reformat(config: Config, root: Node) -> Repair | None:
    document, wanted = config.document, config.file.syntax
    # Rewriting would drop a repeated key or a value that the other format cannot hold.
    if document.is_broken or document.duplicates or any(node.kind == "unknown" for node in root.walk()):
        return None
    if not syntax.can_hold(data := root.data(), wanted):
        return None
    edit = Edit(0, len(document.text), LINE_END.sub(newline(document.text), syntax.dump(data, wanted)))
    title = _("Rewrite it as {format}, without its comments", format=wanted.upper())
    return Repair(title, (edit,), drops=(edit[:2],))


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
    good_filename=".mcp.json",
    traits=["file-place", "dialect"],
)


def _unread_file(config: Config) -> Finding:
    place = (config.places.read or config.places.unread)[0]
    message = _("{client} does not read servers from a file of this name, and says nothing.", client=config.client.name)
    advice = _("Move them to {path}.", path=usual_location(config.client.files[0], config.os))
    return Finding(UNREAD_FILE, None, place.node.label, message, advice).as_error("file", certain=True)


def _unread_name(config: Config, filename: str) -> Iterator[Finding]:
    """Says where a file of this name would count, unless the app reads it where it is."""
    client, start = config.client, stretch(0, 0)
    if file_named(client, meant_name(filename) or filename):
        return
    # Where the app is only a guess, the file may be a sample under any name. Another app's folder still counts.
    if config.how != "chosen" and not _is_out_of_place(client, config.file, filename):
        return
    if files := files_called(client, filename):
        file = config.file if config.file in files else files[0]
        message = _("{client} reads a file of this name only in certain folders.", client=client.name)
        seen = Finding(UNREAD_FILE, None, start, message, _("It counts at {path}.", path=_places(file, config.os)))
        # A pattern such as agents/*.json fits any name, and so says little for a text that was read as another file.
        is_likely_right = (config.file in files or (client, file) in namesakes(filename)) and not _is_out_of_place(
            client, file, filename
        )
        yield seen if is_likely_right else seen.as_warning(may_cost="file")
        return
    message = _("{client} does not look for servers in a file of this name.", client=client.name)
    advice = _("Put them in {path}.", path=_places(config.file, config.os))
    others = [(other, file) for other, file in namesakes(filename) if file.syntax == config.file.syntax]
    consequence = None
    if others := sorted(others, key=lambda pair: (pair[1].roots[0] != config.file.roots[0], not pair[0].is_main)):
        other, file = others[0]
        where = usual_location(file, config.os)
        consequence = _("Such a file counts for {client} at {path}.", client=other.name, path=where)
    yield Finding(UNREAD_FILE, None, start, message, advice).as_warning(consequence, may_cost="file")


def _places(file: ConfigFile, os: str | None) -> str:
    return "; ".join(all_locations(file, os)[:2]) or file.menu_name


def _is_out_of_place(client: Client, file: ConfigFile, filename: str) -> bool:
    """Whether the file lies in a hidden folder that is not the app's. A second home, such as .codex-work, may be."""
    folder = base_name(filename[: -len(base_name(filename)) - 1])
    is_foreign = folder.startswith(".") and folder not in (".", "..") and client.id.partition("-")[0] not in folder
    return is_foreign or is_beside_its_place(file, filename)


OTHER_APPS_FILE = Rule(
    "other-apps-file",
    "structure",
    _("The file belongs to another app than the one that was picked"),
    _(
        "A file that plainly is one app's is checked for that app, so that no repair spoils it. "
        "The app that was picked does not read it."
    ),
    bad=_ONE_SERVER,
    good=_ONE_SERVER,
    client="claude-code",
    bad_filename="claude_desktop_config.json",
    good_filename=".mcp.json",
    traits=["file-place"],
)


def _other_apps_file(config: Config, picked: Client) -> Finding:
    owner = config.client.name
    message = _("The file belongs to {owner}, so it was checked for that app.", owner=owner)
    if picked.is_generic:
        return Finding(OTHER_APPS_FILE, None, stretch(0, 0), message, _("Pick {owner} for this file.", owner=owner))
    advice = _(
        "Pick {owner} for this file. To use its servers in {client}, convert it.", owner=owner, client=picked.name
    )
    seen = Finding(OTHER_APPS_FILE, None, stretch(0, 0), message, advice)
    return seen.as_warning(_("{client} does not read it.", client=picked.name))


MISNAMED_FILE = Rule(
    "misnamed-file",
    "structure",
    _("The file's name has something added to it"),
    _(
        "Notepad and TextEdit add .txt or .rtf, and a browser numbers a second download. "
        "The app reads only the exact name, and Windows and macOS hide endings."
    ),
    bad=_ONE_SERVER,
    good=_ONE_SERVER,
    client="claude-desktop",
    bad_filename="claude_desktop_config.json.txt",
    good_filename="claude_desktop_config.json",
    traits=["file-place"],
)


def _misnamed_file(meant: str) -> Finding:
    message = _("The app does not read a file of this name, which has a second ending or a copy's number.")
    advice = _('Save it as plain text, named "{name}". Your file manager may hide the ending.', name=base_name(meant))
    return Finding(MISNAMED_FILE, None, stretch(0, 0), message, advice).as_warning(may_cost="file")


def _concerns_servers(config: Config, later: Node) -> bool:
    # A YAML reader may refuse the whole file for a repeated key anywhere.
    if not config.holds_other_settings or config.document.syntax == "yaml":
        return True
    return config.is_in_server_part(later)


DUPLICATE_KEY = Rule(
    "duplicate-key",
    "structure",
    _("A key appears twice in one object"),
    _("Most readers keep the last one and drop the first without a word, so a server or a setting vanishes."),
    bad='{"mcpServers": {\n  "notes": {"command": "notes-server"},\n  "notes": {"command": "maps-server"}\n}}',
    good='{"mcpServers": {\n  "notes": {"command": "notes-server"},\n  "maps": {"command": "maps-server"}\n}}',
    fixable=True,
    also_changes=["added"],
)


def _duplicate(config: Config, earlier: Node, later: Node) -> Finding:
    server = config.server_holding(later)
    seen = Finding(
        DUPLICATE_KEY,
        server,
        later.label,
        _('"{key}" appears twice here.', key=later.label),
        _("Merge the two, or rename one."),
        _undo_duplicate(config, earlier, later, is_server=server is not None and server.node is later),
        related=((earlier.label, _("The first one is here.")),),
    )
    if config.file.parser.duplicates == "rejected":
        return rejects_file(config, seen)
    if config.document.syntax == "yaml" and server is None and holds_servers(earlier):
        consequence = _("The app then refuses the file, or loses the servers under the first one.")
        return seen.as_error("file", certain=False, consequence=consequence)
    if config.document.syntax == "yaml":
        return seen.as_warning(_("YAML forbids that, so the app may refuse the whole file."), may_cost="file")
    if config.file.parser.duplicates == "last wins":
        return seen.as_warning(_("{client} keeps only the last one.", client=config.client.name))
    return seen.as_warning(_("Most apps keep only the last one."))


def _undo_duplicate(config: Config, earlier: Node, later: Node, *, is_server: bool) -> Repair | None:
    removal = config.editor.remove(config.parent_of(later), earlier)
    if removal and earlier.data() == later.data():
        return repair(_("Remove the repeat"), removal, safe=True, repeats=[earlier])
    if is_server:
        taken = config.container_of(later).members
        names = (f"{later.label.value}-{number}" for number in range(2, len(taken) + 3))
        name = next(name for name in names if name not in taken)
        return repair(_("Give the first one another name"), config.editor.rename(earlier, name))
    if removal and earlier.kind == later.kind == "array" and config.is_in_server_part(later) and holds_servers(earlier):
        additions = config.editor.splice(later, 0, 0, earlier.data())
        return repair(_("Merge the two"), combined(removal, additions), repeats=[earlier.label])
    if removal and earlier.kind == later.kind == "object" and not earlier.members.keys() & later.members.keys():
        additions = config.editor.update(later, earlier.data()) if earlier.members else ()
        # Servers that the later key hid would start.
        return repair(
            _("Merge the two"), combined(removal, additions), safe=not holds_servers(earlier), repeats=[earlier.label]
        )
    return None


def _repeated_names(config: Config) -> Iterator[Finding]:
    """Finds a name that is used twice in a list of servers, where no parser objects."""
    first_named: dict[str, Server] = {}
    for server in (server for server in config.servers if server.is_read and server.name is server.roles.get("name")):
        first = first_named.setdefault(server.dialect.naming.canonical(server.name.value), server)
        if first is server:
            continue
        message = _('Two servers are known as "{name}".', name=server.name)
        related = ((first.name, _("The first one is here.")),)
        seen = Finding(DUPLICATE_KEY, server, server.name, message, _("Merge the two, or rename one."), related=related)
        if config.file.parser.duplicates == "first wins":
            yield seen.as_warning(_("{client} keeps only the first one.", client=config.client.name))
        else:
            yield seen.as_warning(_("{client} keeps only the last one.", client=config.client.name))
