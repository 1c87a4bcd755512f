"""Rules on what a server of the catalogue needs in its entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import _, quoted_list
from mcpconf.base.rule import Rule
from mcpconf.catalogue.model import NeedsWords, Outdated, Program, Reads, Refuses
from mcpconf.model.catalogued import Listed, matches
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded, use_instead, word_edits
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.shell.model import Launch, Word, program_name
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Node, Repair

# Words in a variable's name that do not say whose credential it is.
_COMMON_WORDS = {"API", "ACCESS", "AUTH", "PERSONAL", "KEY", "APIKEY", "TOKEN", "SECRET", "PAT", "SEARCH"}


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    # Arguments that are joined, or under a wrong key, have rules of their own.
    if any(node.items for node in server.unknown if node.label.value.lower().startswith("arg")):
        return
    for match in matches(server):
        if match.form == "host" or " " in match.word.text.replace("\\", "/").rpartition("/")[2]:
            continue
        if finding := _wrong_program(config, match, launch):
            yield finding
        elif match.is_started:
            yield from _judged(config, match, launch)


def _judged(config: Config, match: Listed, launch: Launch) -> Iterator[Finding]:
    is_joined = any(word.text[:1] == "-" and " " in word.text for word in match.arguments)
    for fact in match.facts if not is_joined else ():
        if isinstance(fact, NeedsWords):
            yield from _missing_words(config, match, launch, fact)
        elif isinstance(fact, Reads):
            yield from _missing_setting(config, match, launch, fact)
        elif isinstance(fact, Refuses):
            yield from _refused(config, match, fact)
        elif isinstance(fact, Outdated):
            yield from _outdated(config, match, launch, fact)


MISSING_ARGUMENT = Rule(
    "missing-server-argument",
    "connection",
    _("A known server lacks a subcommand or an option"),
    _("Some programs are a server only with a word such as mcp or stdio. Without it, they print help or open a port."),
    bad=entry("github-mcp-server"),
    good=entry("github-mcp-server stdio"),
    fixable=True,
)


def _wrong_program(config: Config, match: Listed, launch: Launch) -> Finding | None:
    word = launch.executable or match.word
    name = program_name(word.text) if launch.executable or not launch.package else launch.package.name
    fact = next((fact for fact in match.facts if isinstance(fact, Program) and fact.wrong == name), None)
    if fact is None:
        return None
    source = "--spec" if launch.program == "pipx" else "--from"
    words = fact.words.split() if launch.executable else [source, word.text, *fact.words.split()]
    fix = reworded(config, match.server, _("Use {words}", words=fact.words), {word: words})
    message = _('{server} has no program called "{name}".', server=match.listing.title, name=fact.wrong)
    return warning(
        MISSING_ARGUMENT, match.server, word.node, message, _('Start it with "{words}".', words=fact.words), fix
    )


def _missing_words(config: Config, match: Listed, launch: Launch, fact: NeedsWords) -> Iterator[Finding]:
    if match.find(fact.unless or fact.words):
        return
    words, arguments = fact.words.split(), match.arguments
    head = match.word if match.word in arguments else launch.executable or match.word
    rest = arguments[arguments.index(head) + 1 :] if head in arguments else arguments
    changes: dict[Word, Sequence[str]] | None
    if mistaken := [word for word in rest if word.text in (*fact.instead_of, *words, f"--{fact.words}")]:
        place, changes = mistaken[0], {**dict.fromkeys(mistaken, ()), mistaken[0]: words}
    elif words[0][0] == "-":
        place = rest[-1] if rest else head
        changes = {place: [place.text, *words]}
    else:
        # Another subcommand is there, and what it was for is not known.
        place, changes = head, None if rest and rest[0].text[:1] != "-" else {head: [head.text, *words]}
    fix = reworded(config, match.server, _("Add {words}", words=fact.words), changes) if changes else None
    message = _(
        '{server} talks to an app only when it is given "{words}".', server=match.listing.title, words=fact.words
    )
    advice = _("Add to the arguments: {words}", words=quoted_list(words))
    yield warning(MISSING_ARGUMENT, match.server, place.node, message, advice, fix)


MISSING_SETTING = Rule(
    "missing-server-setting",
    "connection",
    _("A known server lacks a value that it needs"),
    _("Without its key or address, such a server stops or is useless. Where the value may be inherited, it is a note."),
    bad=entry("npx -y @brave/brave-search-mcp-server"),
    good=entry("npx -y @brave/brave-search-mcp-server", BRAVE_API_KEY="…"),
    client="claude-desktop",
)

MISNAMED_VARIABLE = Rule(
    "misnamed-variable",
    "connection",
    _("A known server reads another variable"),
    _("Each server looks for its key under one exact name, which is often not the name that other tools use."),
    bad=entry("npx -y @sentry/mcp-server", SENTRY_AUTH_TOKEN="${SENTRY}"),
    good=entry("npx -y @sentry/mcp-server", SENTRY_ACCESS_TOKEN="${SENTRY}"),
    fixable=True,
)


def _missing_setting(config: Config, match: Listed, launch: Launch, fact: Reads) -> Iterator[Finding]:
    server, title, first = match.server, match.listing.title, fact.settings[0]
    has_file = "env_file" in server.roles or launch.named("--env-file", "--env-host")
    if any(map(match.find, fact.settings)) or (has_file and first.isupper()):
        return
    wrong = next((name for name in match.variables if name in fact.mistaken or _resembles(name, fact)), None)
    if wrong:
        node = match.variables[wrong][1]
        message = _('{server} reads "{name}", and not this variable.', server=title, name=first)
        fix = _renamed(config, server, launch, wrong, first)
        yield warning(MISNAMED_VARIABLE, server, node, message, _('Rename it to "{name}".', name=first), fix)
    elif fact.required:
        message = _("{server} needs {name}, and the entry does not give it.", server=title, name=first)
        is_inherited = launch.shell == "posix" or launch.border or server.dialect.start.inherits_env
        may_be_elsewhere = not launch.is_container and (is_inherited or fact.has_other_source)
        if not first.isupper():
            advice, may_be_elsewhere = _("Add it to the arguments."), False
        elif may_be_elsewhere:
            advice = _(
                'Set "{name}" in "{key}", unless the server gets it in another way.',
                name=first,
                key=server.dialect.key_for("env"),
            )
        else:
            advice = _('Set "{name}" in "{key}".', name=first, key=server.dialect.key_for("env"))
        yield (note if may_be_elsewhere else warning)(MISSING_SETTING, server, match.word.node, message, advice)


def _resembles(name: str, fact: Reads) -> bool:
    """Tell whether a name is near the right one, as BRAVE_SEARCH_KEY is to BRAVE_API_KEY."""
    right = fact.settings[0]
    if name in fact.settings or not right.isupper():
        return False
    own, wanted = (set(text.upper().replace("-", "_").split("_")) - _COMMON_WORDS for text in (name, right))
    is_alike = own == wanted or (not own and fact.required)
    return name.upper() == right or (is_alike and is_secret_name(name) and is_secret_name(right))


def _renamed(config: Config, server: Server, launch: Launch, old: str, new: str) -> Repair | None:
    member = server.members("env").get(old)
    passed = [one.words[-1] for one in launch.named("-e", "--env") if (one.value or "").partition("=")[0] == old]
    changes = {word: [word.text.replace(old, new, 1)] for word in passed if launch.is_container}
    # A variable that is only passed on has its name elsewhere too.
    if new in server.own_variables or not (member or any("=" in word.text.partition(old)[2] for word in changes)):
        return None
    edits = combined(
        config.editor.rename(member, new) if member else (), word_edits(config, server, changes) if changes else ()
    )
    respelt = [word.node for word in changes] + ([member.label] if member else [])
    return repair(_('Rename it to "{key}"', key=new), edits, respells=respelt)


REFUSED_SETTING = Rule(
    "refused-server-setting",
    "connection",
    _("A known server does not work with this setting"),
    _("Some options make a server stop, or listen on a port instead of talking to the app that started it."),
    bad=entry("npx -y @playwright/mcp@latest --port 8931"),
    good=entry("npx -y @playwright/mcp@latest"),
    fixable=True,
)


def _refused(config: Config, match: Listed, fact: Refuses) -> Iterator[Finding]:
    found = match.find(fact.setting)
    if found is None:
        return
    (term, node), title, fix = found, match.listing.title, None
    if fact.successor:
        yield _replaced(config, match, term, node, fact.successor)
        return
    if rival := match.find(fact.when):
        message = _("{server} refuses {option} together with {other}.", server=title, option=term, other=rival[0])
    else:
        message = _("With {option}, {server} does not talk to the app that starts it.", server=title, option=term)
    index = next((index for index, word in enumerate(match.arguments) if word.text.partition("=")[0] == term), None)
    if fact.removable and index is not None:
        count = 2 if term[0] == "-" and match.arguments[index].text == term else 1
        words = match.arguments[index : index + count]
        fix = reworded(config, match.server, _("Remove {option}", option=term), dict.fromkeys(words, ()))
    advice = _("Remove {option}.", option=term) if fact.removable else _("See the server's own page for what to use.")
    yield warning(REFUSED_SETTING, match.server, node, message, advice, fix)


def _replaced(config: Config, match: Listed, term: str, node: Node, successor: str) -> Finding:
    """Report a removed setting. Only a successor that comes with its value is known to do the same."""
    server, title, fix = match.server, _("Use {words}", words=successor), None
    name, _equals, value = successor.partition("=")
    member = server.members("env").get(term.partition("=")[0])
    word = next((word for word in match.arguments if word.text in (term, f"{term}=true")), None)
    if value and member and name not in server.own_variables:
        edits = combined(config.editor.rename(member, name), config.editor.replace(member, value))
        fix = repair(title, edits, respells=[member])
    elif value and word:
        following = match.arguments[match.arguments.index(word) + 1 :][:1]
        fix = reworded(
            config, server, title, {word: [successor], **{one: () for one in following if one.text == "true"}}
        )
    message = _("{server} has removed {option}, and stops when it is given.", server=match.listing.title, option=term)
    return warning(REFUSED_SETTING, server, node, message, _("Use {words} instead.", words=successor), fix)


OUTDATED_SETTING = Rule(
    "outdated-server-setting",
    "connection",
    _("A known server no longer uses this setting"),
    _("The server still starts, but it ignores the setting or has a newer name for it."),
    bad=entry("npx -y @playwright/mcp@latest --vision"),
    good=entry("npx -y @playwright/mcp@latest --caps=vision"),
    fixable=True,
)


def _outdated(config: Config, match: Listed, launch: Launch, fact: Outdated) -> Iterator[Finding]:
    found, successor = match.find(fact.setting), fact.successor
    if found is None:
        return
    (term, node), server, fix = found, match.server, None
    if successor is None:
        message = _("{server} ignores {option}.", server=match.listing.title, option=term)
        yield note(OUTDATED_SETTING, server, node, message, _("Do not rely on it."))
        return
    if term.isupper():
        fix = _renamed(config, server, launch, term, successor)
    elif not successor.isupper() and (word := next((word for word in match.arguments if word.text == term), None)):
        fix = use_instead(config, server, word, successor)
    message = _(
        "{server} has replaced {option} with {other}.", server=match.listing.title, option=term, other=successor
    )
    yield note(OUTDATED_SETTING, server, node, message, _("The old one may stop working."), fix)
