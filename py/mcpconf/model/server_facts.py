"""Reads a server's entry into facts that belong to no dialect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, pairwise
from pathlib import PurePosixPath

from mcpconf.base.hints import is_secret_name
from mcpconf.base.kinds import Kind
from mcpconf.base.patterns import regex
from mcpconf.base.references import ENVIRONMENT_FORMS, deliberate_references, sole_variable, substituted
from mcpconf.clients.model import Field
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.masking.keywords import FOLDER_OPTION
from mcpconf.model.facts import Fact, Facts, fact_of, leaves
from mcpconf.model.grants import approvals, folders, mounts
from mcpconf.model.identity import address_word, identity
from mcpconf.model.servers import Server
from mcpconf.shell.model import Launch, Word
from mcpconf.syntax.tree import Node

Found = Iterable[tuple[tuple[Kind, str], Fact]]

EVERY_TOOL, ONLY_TOOLS = "*", "only"
_READ_ONLY = regex(r"(?i)read[-_]?only")
_READ_ONLY_FLAG = regex(
    r"(?i)--(?:read[-_]?only(?:[-_]mode)?(?:=(?:true|1))?|[\w-]*mode[= ](?:read[-_]?only|restricted))"
)
_READ_ONLY_MOUNT = regex(r"[:,](?:ro|readonly)(?:=(?:true|1))?(?:,|$)")
_NEGATED = regex(r"(?i)disable|(?:^|[-_])(?:no|not|off|skip|ignore|bypass|override)(?:$|[-_])")
_READ_ONLY_PARAMETER = regex(r"(?i)read[-_]?only=(?:true|1)")
_KEEPS_OUT = regex(r"(?i)exclud|deny|denied|block|ignore|forbid|config|polic")
_YES = ("true", "1", "yes", "on")
# Their facts come from the entry as a whole.
_READ_TOGETHER: tuple[Role, ...] = ("type", "transport_hint", "enabled", "disabled")


def entry_facts(server: Server) -> Facts:
    """Every value of the entry, but for whether it is on."""
    facts = _Facts()
    tools, blanket = approvals(server)
    for node in tools:
        facts["approval", node.value] = Fact(True, [node], node)
    if blanket:
        facts["approval", EVERY_TOOL] = Fact(True, [])
    told = {*tools, *server.wrapped}
    # A sandbox approves the tools, but that is not all that it does.
    if blanket and "sandbox" not in str(blanket.label.value).lower():
        told.add(blanket)
    facts.take(_what_it_runs(server))
    for known, node in server.known:
        is_used = known.side in (None, server.side) and (known.role == "other" or server.roles[known.role] is node)
        found = _of_field(server, known, node) if is_used else None
        facts.take(_as_written(node, known.key, told) if found is None else found)
    for node in server.unknown:
        facts.take(_as_written(node, node.label.value, told))
    if server.node.kind != "object":
        facts.take(_as_written(server.node, "", told))
    return facts


class _Facts(dict[tuple[Kind, str], Fact]):
    def take(self, found: Found) -> None:
        """Add facts. One that is stated twice, as by a variable and a container's option, keeps both values."""
        for key, fact in found:
            earlier = self.get(key)
            self[key] = fact._replace(value=(earlier.value, fact.value)) if earlier else fact


def _as_written(node: Node, key: str, told: set[Node]) -> Found:
    if key in ("enabled", "disabled") and node.kind == "boolean":
        return
    for path, leaf in leaves(node, (key,), without=told):
        if leaf.value != "approve" or leaf.key is None:
            yield ("field", ".".join(path)), fact_of(leaf)


def _of_field(server: Server, known: Field, node: Node) -> Found | None:
    """The facts of a field that the app reads. None where nothing is known of its sense."""
    role = known.role
    is_list = node.kind == "array" and all(item.kind == "string" for item in node.items)
    says_nothing = (role, node.value) in (("name", server.name.value), ("approve_all", False))
    if role in _READ_TOGETHER or says_nothing or _is_read_as_line(server, role, node):
        return []
    if role in ("env", "headers") and node.kind == "object":
        return [
            _named(role, name, Fact(_said(server, role, one), [one], one.label)) for name, one in node.members.items()
        ]
    if role in (*NAMING_ROLES, "bearer_token") and all(one.text for one in _values(node)):
        return [_by_name(server, role, one) for one in _values(node)]
    if role in ("cwd", "env_file") and node.text:
        return [(("field", role), Fact(_said(server, role, node), [node], node.key))]
    if role == "excluded_tools" and is_list:
        return [(("tool-limit", f"not {item.value}"), Fact(True, [item], item)) for item in node.items]
    if role == "included_tools" and is_list:
        is_all = node.data() == known.usual or any(item.value in (known.usual or ()) for item in node.items)
        return [] if is_all else [(("tool-limit", ONLY_TOOLS), Fact(frozenset(node.data()), node.items))]
    if role == "description" or (known.milliseconds and node.kind == "number"):
        value = node.value * known.milliseconds if known.milliseconds else node.data()
        return [(("detail", known.key if role == "other" else role), Fact(value, [node], node.key))]
    return None


def _is_read_as_line(server: Server, role: Role, node: Node) -> bool:
    if role not in ("command", "args"):
        return role == "url" and bool(node.text)
    words = node.items if node.kind == "array" else [node] if role == "command" else None
    return server.launch is not None and words is not None and all(one.kind in ("string", "number") for one in words)


def _values(node: Node) -> Sequence[Node]:
    return [*node.items, *node.members.values()] if node.kind in ("array", "object") else [node]


def _variable(name: str, default: str | None = None) -> str:
    """Stands for a variable's value, in a way that no literal text can."""
    return f"\0{name}\0{default or ''}\0"


def _said(server: Server, role: Role, node: Node, text: str | None = None) -> str:
    """A value as the server gets it, with each variable that the app expands in one notation."""
    if text is None and node.kind != "string":
        return str(node.data()).lower() if node.kind == "boolean" else str(node.data())
    variables = server.dialect.variables
    parts = variables.unprotect(node.value if text is None else text, role)
    for index in range(0, len(parts), 2):
        found = variables.expanded_in(parts[index], role) if variables.known else deliberate_references(parts[index])
        references = [(one, _variable(one.name, one.default)) for one in found if one.form in ENVIRONMENT_FORMS]
        parts[index] = substituted(parts[index], references)
    return "".join(parts)


def _named(role: Role, name: str, fact: Fact) -> tuple[tuple[Kind, str], Fact]:
    """A variable or a header, under the kind that its name shows."""
    key = name if role == "env" else f"{name.lower()}:"
    value = str(fact.value).lower()
    is_switch = _READ_ONLY.search(name) and not _NEGATED.search(name)
    if (is_switch and value in _YES) or (name.lower().endswith("mode") and _READ_ONLY.fullmatch(value)):
        return ("read-only", key), fact._replace(value=True)
    return ("credential" if is_secret_name(name) else "variable" if role == "env" else "header", key), fact


def _by_name(server: Server, role: Role, node: Node) -> tuple[tuple[Kind, str], Fact]:
    """What a field that takes a variable's name comes to."""
    variable = _variable(sole_variable(node.value) or node.value)
    if role == "forwarded_env":
        return _named("env", node.value, Fact(variable, [node], node))
    if role == "header_variables":
        return _named("headers", node.label.value, Fact(variable, [node], node.label))
    token = variable if role == "bearer_variable" else _said(server, role, node)
    return _named("headers", "Authorization", Fact(f"Bearer {token}", [node], node.key))


def _what_it_runs(server: Server) -> Found:
    launch, url, what = server.launch, address_word(server), identity(server)
    if server.transport:
        yield ("transport", ""), Fact(server.transport, [])
    if url:
        yield ("origin", ""), Fact(what.host, [url.node])
        base, _mark, query = _said(server, "args" if launch else "url", url.node, url.text).partition("?")
        parameters = sorted(filter(None, query.split("&")), key=lambda parameter: parameter.partition("=")[0])
        yield ("address", ""), Fact((base, *filterfalse(_READ_ONLY_PARAMETER.fullmatch, parameters)), [url.node])
        if any(map(_READ_ONLY_PARAMETER.fullmatch, parameters)):
            yield ("read-only", "?"), Fact(True, [url.node], url.node)
    if launch is None:
        return
    package = launch.package
    if not url:
        source = (
            launch.script or (package and package.word) or launch.module or launch.inner[0] if launch.inner else None
        )
        name = _said(server, "args", source.node, what.name) if source and what.name else what.name
        yield ("origin", ""), Fact(what._replace(name=name, version=None), [(source or launch.words[0]).node])
    if package and package.version not in (None, "latest"):
        yield ("version", ""), Fact(package.version, [package.word.node])
    told = [*filter(None, [url])]
    for key, fact, words in _grants(server, launch):
        told += words
        yield key, fact
    yield ("arguments", ""), _other_words(server, launch, told)


def _other_words(server: Server, launch: Launch, told: Sequence[Word]) -> Fact:
    """The words that no other fact holds. The package stands among them with no name, as its place counts."""
    package, gone = launch.package, {word.node for word in told if word.is_whole}
    texts, nodes = list[str](), []
    for index, word in enumerate(launch.words):
        if word.node not in gone:
            text = _said(server, "args" if index else "command", word.node, word.text)
            if package and word.node is package.word.node and package.word.text in text and not launch.script:
                named = _variable("package") if not launch.relayed_url else package.name
                text = text.replace(package.word.text, named, 1)
            is_assignment = text.startswith("--") and "=" in text
            texts += text.split("=", 1) if is_assignment else ["-y" if text == "--yes" else text]
            nodes.append(word.node)
    return Fact(tuple(texts), nodes)


def _grants(server: Server, launch: Launch) -> Iterator[tuple[tuple[Kind, str], Fact, list[Word]]]:
    """The folders, variables and read-only switches of a command line, each with the words that say it."""
    before = {word: previous for previous, word in pairwise(launch.words)}
    singles = ([word] for word in launch.arguments)
    for words in (*singles, *map(list, pairwise(launch.arguments))):
        text = " ".join(word.text for word in words)
        if words[0].is_whole and _READ_ONLY_FLAG.fullmatch(text):
            yield ("read-only", text.lower().replace(" ", "=")), Fact(True, [words[0].node], words[0].node), words
    options = {option.words[-1]: option for option in launch.options if launch.is_container and option.word.is_whole}
    mounted = mounts(launch)
    insides = {PurePosixPath(mount.inside) for mount in mounted}
    for mount in mounted:
        # A mount inside another may be there to cover a part of it, and then dropping it is not harmless.
        if mount.word in options and insides.isdisjoint(PurePosixPath(mount.inside).parents):
            text = _said(server, "args", mount.word.node, options[mount.word].value)
            value = _READ_ONLY_MOUNT.sub("", text), bool(_READ_ONLY_MOUNT.search(text))
            source = _said(server, "args", mount.word.node, mount.source)
            yield ("folder", source), Fact(value, [mount.word.node]), options[mount.word].words
    for option in options.values():
        name, equals, value_text = (option.value or "").partition("=")
        if option.name in ("-e", "--env") and name:
            node = option.words[-1].node
            # With no value, the container gets the entry's variable of that name.
            given = _said(server, "args", node, value_text) if equals else None
            (kind, key), fact = _named("env", name, Fact(given, [node]))
            yield (kind, f"-e {key}"), fact, option.words
    for path, word in () if launch.is_container else folders(launch):
        previous = before.get(word)
        flagged = (
            [previous]
            if previous and previous.text.startswith("-") and "=" not in previous.text and word.text == path
            else []
        )
        flag = flagged[0].text if flagged else word.text.partition("=")[0] if word.text != path else ""
        # Under any other option a path may be a file of rules, and dropping that is not harmless.
        if word.is_whole and (not flag or FOLDER_OPTION.fullmatch(flag[:100])) and not _KEEPS_OUT.search(flag):
            said = _said(server, "args", word.node, path.rstrip("/") or path)
            yield ("folder", f"{flag} {said}"), Fact((said, False), [word.node]), [*flagged, word]
