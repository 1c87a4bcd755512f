"""`mcpconf sync`. The plan or the diff goes to standard output, and remarks to standard error."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.printable import printable, shortened
from mcpconf.base.records import replace
from mcpconf.cli.console import FAULTY, PASSED, complain, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT, expanded, read_if_present
from mcpconf.cli.machine import this_machine
from mcpconf.cli.options import DESTINATIONS, FILE, Options, UsageError
from mcpconf.cli.projects import Projects, analyse_file
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.clients import client_ids, get_client
from mcpconf.clients.file_names import path_matches
from mcpconf.doctor.config_files import OwnScope, config_files, usual_file
from mcpconf.edits.sync import Action, Plan, Row, Rules, refuse_a_bad_source, sync_into

_ACTIONS: dict[Action, Message] = {
    "add": _("added"),
    "update": _("updated"),
    "same": _("already the same"),
    "keep": _("differs, and stays as it is"),
    "refuse": _("left alone"),
    "remove": _("removed"),
    "skip": _("left out"),
    "withhold": _("held back; --allow-keys writes it"),
}


class _Target(NamedTuple):
    path: str
    # None while there is no such file.
    text: str | None
    analysis: Analysis
    scope: OwnScope | None


def declare(options: Options) -> None:
    options.add("path", metavar="SOURCE", help=FILE)
    options.add(
        "--to",
        action="extend",
        nargs="+",
        required=True,
        metavar="FILE|APP",
        help=_("config files, which need not exist yet, or ids from `mcpconf clients`"),
    )
    options.setting()
    options.add("--prune", action="store_true", help=_("remove the servers that the source does not have"))
    options.add("--allow-user-files", action="store_true", help=_("let a project's servers go into a user's file"))
    options.add("--allow-keys", action="store_true", help=_("let keys go into a project's file in clear"))
    options.one_of({"--check": _("change nothing, and exit with 1 if a file is out of step"), **DESTINATIONS})


def run(options: Namespace, say: Translator) -> int:
    if STANDARD_INPUT in options.to:
        raise UsageError(_("--to needs a file or an app, not standard input"))
    source = analyse_file(options.path, options)
    try:
        refuse_a_bad_source(source, options.lang)
    except RefusedError as refusal:
        complain(str(refusal), options.path)
        return FAULTY
    finder = _Finder(source, options)
    plans: list[tuple[_Target, Plan]] = []
    targets = finder.targets()
    for target in targets:
        try:
            plans.append((target, sync_into(source, target.analysis, finder.rules(target, say), options.lang)))
        except RefusedError as refusal:
            complain(str(refusal), target.path)
    for target, plan in plans:
        for line in _plan_lines(target, plan, say):
            tell(line) if options.diff else print(line)
        if options.diff:
            print_diff(target.path, target.analysis, plan.after)
    stale = [(target, plan) for target, plan in plans if plan.after is not target.analysis]
    if len(plans) < len(targets):
        tell(say(_("Nothing was changed.")))
        return FAULTY
    _finish(stale, options, say)
    is_withheld = any(row.action in ("withhold", "refuse") for _target, plan in plans for row in plan.rows)
    return FAULTY if is_withheld or (options.check and stale) else PASSED


def _finish(stale: list[tuple[_Target, Plan]], options: Namespace, say: Translator) -> None:
    if not stale:
        tell(say(_("There is nothing to change.")))
    elif options.write:
        save_files([FileChange(one.path, one.text, plan.after.config.source.text) for one, plan in stale], say)
        for client in dict.fromkeys(plan.after.config.client for _one, plan in stale):
            tell(f"{say(client.title)}: {say(client.restart)}")
    else:
        message = n_(
            "{count} file is out of step. Nothing was changed yet: --write does that.",
            "{count} files are out of step. Nothing was changed yet: --write does that.",
            len(stale),
        )
        tell(say(message))


class _Finder:
    """Finds the targets, and whether each file is a user's or a project's."""

    def __init__(self, source: Analysis, options: Namespace) -> None:
        self._options = options
        self._machine = this_machine()
        self._projects = Projects()
        self._known = {_real(file.path): file for file in config_files(self._machine)}
        self._scope = None if options.path == STANDARD_INPUT else self._scope_of(options.path, source)

    def targets(self) -> list[_Target]:
        """Each file once, and never the source."""
        found = {_real(target.path): target for target in map(self._target, self._options.to)}
        if found.pop(_real(self._options.path), None) and not found:
            raise UsageError(_("the source is the only target"))
        return list(found.values())

    def _target(self, word: str) -> _Target:
        if word in client_ids():
            return self._of_app(word)
        if not (os.path.lexists(expanded(word)) or PurePath(word).suffix):
            raise UsageError(_("{word} is neither a file nor an id from `mcpconf clients`", word=shortened(word)))
        text, known = read_if_present(word), self._known.get(_real(word))
        settings = self._projects.for_command(word, Namespace(client=None, os=self._options.os))
        if known and known.scope == "user":
            settings = replace(settings, client=known.client.id, filename=known.filename)
        analysis = analyse(text or "", settings)
        return _Target(word, text, analysis, self._scope_of(word, analysis))

    def _of_app(self, word: str) -> _Target:
        """A project's servers go to the app's file in that project, and any others to the user's."""
        client, machine = get_client(word), self._machine
        if self._scope == "project":
            machine = replace(machine, folder=_project_folder(self._options.path))
        scopes: tuple[OwnScope, ...] = ("project", "user") if self._scope == "project" else ("user",)
        file = next(filter(None, (usual_file(machine, client, scope) for scope in scopes)), None)
        if file is None:
            raise UsageError(_("no usual file is known for {word} here, so give its path", word=word))
        text = read_if_present(str(file.path))
        analysis = analyse(text or "", Settings(client.id, self._options.os or machine.system, file.filename))
        return _Target(str(file.path) if file.scope == "user" else _near(file.path), text, analysis, file.scope)

    def _scope_of(self, path: str, analysis: Analysis) -> OwnScope | None:
        config, real = analysis.config, _real(path)
        usual = usual_file(self._machine, config.client, "user")
        if ((known := self._known.get(real)) and known.scope == "user") or (usual and _real(usual.path) == real):
            return "user"
        return "project" if known or path_matches(str(Path(expanded(path)).absolute()), _project_endings()) else None

    def rules(self, target: _Target, say: Translator) -> Rules:
        options = self._options
        if (self._scope, target.scope) == ("project", "user") and not options.allow_user_files:
            message = _(
                "The source is a project's, and from this file its servers would start in every project. "
                "If you want that, add --allow-user-files."
            )
            raise RefusedError(say(message))
        is_shared = target.scope == "project" or (target.scope is None and _is_in_a_repository(target.path))
        return Rules(options.prune, is_shared and not options.allow_keys, options.allow_user_files)


def _real(path: str | PurePath) -> str:
    return os.path.normcase(os.path.realpath(expanded(str(path))))


def _near(path: PurePath) -> str:
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else str(path)


def _project_endings() -> list[str]:
    """Where the apps keep their files, from a project's folder."""
    places = (place for client in map(get_client, client_ids()) for file in client.files for place in file.locations)
    return [place.paths["linux"].lower() for place in places if place.scope == "project" and "linux" in place.paths]


def _project_folder(path: str) -> str:
    whole = str(Path(expanded(path)).absolute())
    depth = max((ending.count("/") for ending in _project_endings() if path_matches(whole, [ending])), default=0)
    return str(PurePath(whole).parents[depth])


def _is_in_a_repository(path: str) -> bool:
    return any(os.path.lexists(folder / ".git") for folder in PurePath(_real(path)).parents)


def _plan_lines(target: _Target, plan: Plan, say: Translator) -> Iterator[str]:
    yield f"{printable(target.path)} ({say(plan.after.config.client.title)}):"
    for row in plan.rows:
        yield from _row_lines(row, say)


def _row_lines(row: Row, say: Translator) -> Iterator[str]:
    alias = f" ({say(_('there: {name}', name=shortened(row.alias)))})" if row.alias else ""
    yield f"  {shortened(row.server)}{alias}: {say(_ACTIONS[row.action])}"
    for change in row.changes:
        yield f"    {'!' if change['widens'] else '-'} {change['message']}"
    for loss in row.losses:
        yield f"    - {shortened(loss['field'])}: {loss['message']}" if loss["field"] else f"    - {loss['message']}"
    yield from (f"    - {step}" for step in row.steps)
