"""Rules on a launcher's own options and subcommands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import Changes, reworded, use_instead, with_launcher
from mcpconf.model.repairs import put_roles
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.shell.launchers import LAUNCHERS, RUNTIMES, SERVER_OPTIONS, SERVER_SWITCHES
from mcpconf.shell.mixups import (
    EARLY_OPTIONS,
    FOREIGN_OPTIONS,
    LATE_OPTIONS,
    RUNS_A_PACKAGE,
    SERVER_ADDRESS,
    STRAY_WORDS,
    UVX,
    Mixup,
)
from mcpconf.shell.model import CONTAINER_ENGINES, Launch, Option, Word
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Repair

# npm takes any other address for a repository.
_DOWNLOAD = regex(r"(?:[^:]*@)?https?://(?!(?:github\.com|gitlab\.com|bitbucket\.org)/[^/]++/[^/]++/?$)")
_UV_CHORES = ("sync", "pip", "add", "venv", "python", "init")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    # Words that are joined or repeated have rules of their own, and mislead these.
    if launch.launcher is None or any(" " in option.name for option in launch.options):
        return
    if launch.target and " " in launch.target.text and not launch.script:
        return
    if len(launch.inner) > 1 and launch.inner[1].text == launch.program:
        return
    for rule in (_foreign_option, _stray_word, _missing_subcommand, _misplaced_option, _nothing_to_start, _noise):
        if finding := rule(config, server, launch):
            yield finding
            break
    yield from _refused_by_newer(config, server, launch)


def _mixup(mixups: Iterable[Mixup], launch: Launch, text: str) -> Mixup | None:
    return next((one for one in mixups if launch.launcher in one.launchers and text in one.words.split()), None)


def _undone(config: Config, server: Server, launch: Launch, mixup: Mixup, word: Word, text: str) -> Repair | None:
    changes: dict[Word, Sequence[str]] = with_launcher(launch, mixup.meant) if mixup.meant else {}
    if mixup.becomes:
        *first, last = mixup.becomes.split()
        changes[word] = [*first, last + word.text.removeprefix(text)]
    elif mixup.becomes is not None:
        changes[word] = ()
    better = mixup.meant or mixup.becomes
    title = _("Use {words}", words=better) if better else _("Remove {option}", option=text)
    return reworded(config, server, title, changes)


def _advice(mixup: Mixup, text: str) -> Message:
    better = mixup.meant or mixup.becomes
    return _('"{words}" was probably meant.', words=better) if better else _("Remove {option}.", option=text)


FOREIGN_OPTION = Rule(
    "foreign-option",
    "connection",
    _("A launcher is given another launcher's option"),
    _("npx, uvx, uv, node and python each have options of their own, and refuse or misread the others'."),
    bad=entry("uvx -y notes-server==1.0.0"),
    good=entry("uvx notes-server==1.0.0"),
    fixable=True,
)


def _foreign_option(config: Config, server: Server, launch: Launch) -> Finding | None:
    for option in launch.options:
        if mixup := _mixup(FOREIGN_OPTIONS, launch, option.name):
            if option.name == "-m" and launch.named("--from"):
                mixup = mixup._replace(becomes="python -m")
            message = _("{launcher} does not take {option} here.", launcher=launch.launcher or "", option=option.name)
            fix = _undone(config, server, launch, mixup, option.word, option.name)
            return warning(FOREIGN_OPTION, server, option.word.node, message, _advice(mixup, option.name), fix)
    return None


WRONG_SUBCOMMAND = Rule(
    "wrong-subcommand",
    "connection",
    _("A launcher's subcommand is missing or out of place"),
    _("uv, npm, pipx and docker start a server only through a subcommand such as run. uvx, npx and node take none."),
    bad=entry("uv notes-server==1.0.0"),
    good=entry("uvx notes-server==1.0.0"),
    fixable=True,
)


def _stray_word(config: Config, server: Server, launch: Launch) -> Finding | None:
    word = launch.target
    if word is None or word is launch.inner[-1] or launch.executable or launch.module or launch.has_inline_code:
        return None
    mixup = _mixup(STRAY_WORDS, launch, word.text)
    if mixup is None:
        return None
    if launch.launcher in UVX and word.text == "run" and _is_project(launch):
        mixup = mixup._replace(meant="uv run")
    message = _(
        'With "{word}" here, {launcher} does not start the server.', word=word.text, launcher=launch.launcher or ""
    )
    fix = _undone(config, server, launch, mixup, word, word.text)
    return warning(WRONG_SUBCOMMAND, server, word.node, message, _advice(mixup, word.text), fix)


def _is_project(launch: Launch) -> bool:
    return bool(launch.named("--directory", "--project")) or any(word.text.endswith(".py") for word in launch.inner)


def _missing_subcommand(config: Config, server: Server, launch: Launch) -> Finding | None:
    meant, word = RUNS_A_PACKAGE.get(launch.launcher or ""), launch.target
    if meant is None or word is None:
        return None
    if launch.program in CONTAINER_ENGINES:
        is_missing = bool(launch.named("-i", "-it", "--rm", "-e")) or "/" in word.text or ":" in word.text
    elif launch.program in ("uv", "pipx"):
        is_missing = True
    else:
        is_missing = word.text[:1] == "@" or (launch.program == "npm" and ("mcp" in word.text or "@" in word.text))
        is_missing |= bool(launch.named("-y", "--yes")) and word.text not in ("run", "start", "create", "init")
    if not is_missing:
        return None
    meant = "uv run" if launch.launcher == "uv" and _is_project(launch) else meant
    fix = reworded(config, server, _("Use {words}", words=meant), with_launcher(launch, meant))
    message = _(
        '{launcher} takes "{word}" for a subcommand, and starts no server.',
        launcher=launch.launcher or "",
        word=word.node,
    )
    advice = _('"{words}" was probably meant.', words=meant)
    return warning(WRONG_SUBCOMMAND, server, word.node, message, advice, None if word.text in _UV_CHORES else fix)


MISPLACED_OPTION = Rule(
    "misplaced-option",
    "connection",
    _("An option stands where the wrong program reads it"),
    _("A launcher keeps the options before the server's name for itself. The server gets those that follow it."),
    bad=entry("npx -y --stdio notes-server@1.0.0"),
    good=entry("npx -y notes-server@1.0.0 --stdio"),
    fixable=True,
)


def _misplaced_option(config: Config, server: Server, launch: Launch) -> Finding | None:
    name, target = launch.launcher or "", launch.target
    if early := [option for option in launch.early_options if option.name in LATE_OPTIONS.get(name, ())]:
        options, after = early, launch.subcommands[-1]
        message = _('{option} belongs after "{word}", and is refused before it.', option=early[0].name, word=after.text)
    elif target and LAUNCHERS[name].takes != "subcommand" and launch.program not in ("bun", "deno"):
        options, after = [one for one in launch.options if _is_for_the_server(one, name)], target
        if not options:
            return _swallowed(config, server, launch) or _too_late(config, server, launch, target)
        message = _taken_by(name, options[0].word)
    else:
        return None
    fix = reworded(config, server, _("Move the option"), _moved(options, after))
    advice = _("Put it after the subcommand.") if early else _("Put it after the server's name.")
    return warning(MISPLACED_OPTION, server, options[0].word.node, message, advice, fix)


def _is_for_the_server(option: Option, launcher: str) -> bool:
    return option.name in SERVER_OPTIONS | SERVER_SWITCHES or LAUNCHERS[launcher].lacks(option.name)


def _taken_by(launcher: str, option: Word) -> Message:
    return _(
        '{launcher} takes "{word}" for itself, so the server does not get it.', launcher=launcher, word=option.node
    )


def _moved(options: Sequence[Option], after: Word) -> Changes:
    words = [word for option in options for word in option.words]
    return {**dict.fromkeys(words, ()), after: [after.text, *(word.text for word in words)]}


def _swallowed(config: Config, server: Server, launch: Launch) -> Finding | None:
    """Report an option after the package, which `npm exec`, unlike npx, keeps for itself."""
    option = next((word for word in launch.arguments if word.text.startswith("--")), None)
    if launch.launcher != "npm exec" or option is None or any(word.text == "--" for word in launch.inner):
        return None
    message = _taken_by("npm exec", option)
    fix = reworded(config, server, _("Add {words}", words="--"), {option: ["--", option.text]})
    return warning(MISPLACED_OPTION, server, option.node, message, _('Put "--" before it.'), fix)


def _too_late(config: Config, server: Server, launch: Launch, target: Word) -> Finding | None:
    first = launch.arguments[0].text if launch.arguments else ""
    count = EARLY_OPTIONS.get(launch.launcher or "", {}).get(first)
    if count is None or launch.named(first):
        return None
    words = launch.arguments[:count]
    changes = {target: [*(word.text for word in words), target.text], **dict.fromkeys(words, ())}
    message = _(
        "{option} is meant for {launcher}, but here it goes to the server.",
        option=first,
        launcher=launch.launcher or "",
    )
    fix = reworded(config, server, _("Move the option"), changes)
    return warning(MISPLACED_OPTION, server, words[0].node, message, _("Put it before the server's name."), fix)


NOTHING_TO_START = Rule(
    "nothing-to-start",
    "connection",
    _("A launcher is not told what to start"),
    _("npx, uvx, node and their like are not servers themselves. Their arguments must name one."),
    bad=entry("uvx --from notes-server==1.0.0"),
    good=entry("uvx --from notes-server==1.0.0 notes-server"),
    fixable=True,
)


def _nothing_to_start(config: Config, server: Server, launch: Launch) -> Finding | None:
    args = server.roles.get("args")
    # The arguments may be there, under a wrong name or in a wrong shape.
    is_unread = any(node.items or node.text for node in server.unknown) or (args and args.kind != "array")
    is_unread = is_unread or (args and any(item.kind != "string" for item in args.items))
    is_misshapen = server.field_of("command").shape.mismatches(server.roles["command"])
    if launch.target or launch.has_inline_code or is_unread or is_misshapen or launch.program not in RUNTIMES:
        return None
    last, package, fix = launch.inner[-1], launch.package, None
    if package and (name := (package.location or package.name).rpartition("/")[2])[:1].isalnum():
        fix = reworded(config, server, _("Name the program to start"), {last: [last.text, name]})
    message = _("{launcher} is given nothing to start.", launcher=launch.launcher or "")
    return warning(NOTHING_TO_START, server, last.node, message, _("Add the server's package, program or script."), fix)


LAUNCHER_IN_THE_WAY = Rule(
    "launcher-in-the-way",
    "connection",
    _("A launcher disturbs the server's input or output"),
    _("A server answers on its standard output. An older npm run prints there too, and conda run holds it back."),
    bad=entry("npm --prefix /opt/notes start"),
    good=entry("npm --silent --prefix /opt/notes start"),
    fixable=True,
)


def _noise(config: Config, server: Server, launch: Launch) -> Finding | None:
    cures: tuple[str, ...]
    if launch.launcher == "npm" and launch.target and launch.target.text in ("run", "start"):
        cures, word = ("--silent", "-s", "--loglevel"), launch.inner[0]
        message = _("Before version 12, npm prints the script's name among the server's messages.")
    elif launch.launcher == "conda run":
        cures, word = ("--no-capture-output", "--live-stream"), launch.subcommands[0]
        message = _("conda run holds back the server's messages until it ends.")
    else:
        return None
    if any(other.text.partition("=")[0] in cures for other in launch.inner):
        return None
    fix = reworded(config, server, _("Add {words}", words=cures[0]), {word: [word.text, cures[0]]})
    return warning(LAUNCHER_IN_THE_WAY, server, word.node, message, _('Add "{words}".', words=cures[0]), fix)


REFUSED_BY_NEWER = Rule(
    "refused-by-newer-launcher",
    "connection",
    _("The current npm or uv refuses what older ones took"),
    _("npm 12 fetches nothing from a repository or an address unless it is allowed to. uv 0.14 has no --native-tls."),
    bad=entry("uvx --native-tls notes-server==1.0.0"),
    good=entry("uvx --system-certs notes-server==1.0.0"),
    fixable=True,
)


def _refused_by_newer(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if launch.program in ("uv", "uvx"):
        for option in launch.named("--native-tls"):
            fix = use_instead(config, server, option.word, "--system-certs")
            message = _("uv 0.14 and later refuse --native-tls.")
            advice = _("Use --system-certs, which uv has had since 0.11.")
            yield warning(REFUSED_BY_NEWER, server, option.word.node, message, advice, fix)
        if (old := server.members("env").get("UV_NATIVE_TLS")) and "UV_SYSTEM_CERTS" not in server.own_variables:
            edits = put_roles(config, server, {"env": server.env_data() | {"UV_SYSTEM_CERTS": old.data()}})
            message, advice = _("uv 0.14 and later ignore UV_NATIVE_TLS."), _("Set UV_SYSTEM_CERTS beside it.")
            fix = repair(_("Add {words}", words="UV_SYSTEM_CERTS"), edits)
            yield note(REFUSED_BY_NEWER, server, old.label, message, advice, fix)
    package = launch.package
    if launch.program in ("npx", "npm") and package and package.location and not SERVER_ADDRESS.match(package.name):
        kind = "remote" if _DOWNLOAD.match(package.name) else "git"
        given = {name.lower() for name in (*server.own_variables, *launch.assigned)}
        is_fetched = re.match(r"[\w-]++\.[\w.:-]++/", package.location) and "npmjs.com/" not in package.location
        if is_fetched and not launch.named(f"--allow-{kind}") and f"npm_config_allow_{kind}" not in given:
            message = _('npm 12 and later refuse "{word}", as it is not from the registry.', word=package.word.node)
            advice = _('If you trust that source, add "{words}" before it.', words=f"--allow-{kind}=all")
            yield warning(REFUSED_BY_NEWER, server, package.word.node, message, advice)
