"""The command line that starts a package of a server.json."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.inputs.calls import Call, NamedValue, launch_of
from mcpconf.inputs.registry.values import Values, is_needed, is_set, objects, text_of
from mcpconf.inputs.traced import Traced, joined
from mcpconf.shell.launchers import LAUNCHERS, SERVER_OPTIONS, SERVER_SWITCHES
from mcpconf.syntax.tree import Node


class Runner(NamedTuple):
    label: Message
    words: tuple[str, ...]
    # The option that names another registry than the public one.
    source: str | None
    # Its key in `LAUNCHERS`, and those of its options that take no value, where it has a closed list of them.
    launcher: str | None = None
    switches: str | None = None


_NPX_SWITCHES = r"-[yqs]|--(?:yes|no|quiet|silent|offline|ignore-\S+|prefer-\S+|no-(?:install|fund|audit|update\S+))"
_UVX_SWITCHES = (
    r"-[qvnU]+|--(?:quiet|verbose|isolated|offline|refresh|reinstall|upgrade|\S+-(?:tls|certs|python)|no-\S+)"
)
RUNNERS = {
    "npm": Runner(_("npm package"), ("npx", "-y"), "--registry", "npx", _NPX_SWITCHES),
    "pypi": Runner(_("Python package"), ("uvx",), "--index-url", "uvx", _UVX_SWITCHES),
    "oci": Runner(_("Container image"), ("docker", "run", "-i", "--rm"), None, "docker run"),
    "nuget": Runner(_("NuGet package"), ("dnx",), "--source"),
}
_PUBLIC = regex(r"(?:https?://)?(?:[\w-]++\.)?(?:npmjs|pypi|nuget|docker)\.(?:org|com|io)(?:/|$)")
# Anything else, such as ${VERSION}, is for a release to fill in.
_VERSION = regex(r"v?(?!0\.0\.0(?!\.?\d))\d[\w.+-]*+")
_UNFILLED_TAG = regex(r":v?(?:[$<{%][^/]{0,100}+|0\.0\.0)$")


def runner_of(package: Node) -> Runner | None:
    kind = text_of(package, "registryType") or text_of(package, "registryName")
    return RUNNERS.get({"docker": "oci"}.get(kind.text, kind.text)) if kind else None


def identifier_of(package: Node) -> Traced | None:
    return text_of(package, "identifier") or text_of(package, "name")


def misplaced(package: Node, runner: Runner, identifier: Traced) -> list[Node]:
    """Those of the launcher's arguments that it would not take, and that are surely the server's."""
    found: list[Node] = []
    if runner.launcher is None:
        return found
    launcher, awaits_value, has_source = LAUNCHERS[runner.launcher], False, False
    specs = objects(package, "runtimeArguments")
    for index, spec in enumerate(specs):
        name, value = text_of(spec, "name"), text_of(spec, "value") or text_of(spec, "default")
        word = given.text if (given := name or value) else ""
        option = word.partition("=")[0].partition(" ")[0]
        if awaits_value or word in runner.words or not word:
            awaits_value = False
        elif not word.startswith("-"):
            # From the package's own name on, the author has written out the whole line.
            is_program = has_source or word.startswith(_UNFILLED_TAG.sub("", identifier.text).partition(":")[0])
            return found if is_program else found + specs[index:]
        elif option in SERVER_OPTIONS | SERVER_SWITCHES or (
            runner.switches and option not in launcher.valued and not re.fullmatch(runner.switches, option)
        ):
            found.append(spec)
        else:
            has_source |= option in launcher.sources
            awaits_value = option == word and launcher.takes_value(option) and (name is None or _is_bare_flag(spec))
    return found


def _is_bare_flag(spec: Node) -> bool:
    if text_of(spec, "value"):
        return False
    if is_set(spec, "isRequired"):
        return (form := text_of(spec, "format")) is not None and form.text == "boolean"
    return spec.members.keys() <= {"type", "name"}


def _flag(spec: Node) -> Traced | None:
    kind = text_of(spec, "type")
    return None if kind and kind.text == "positional" else text_of(spec, "name")


def _words(specs: Sequence[Node], values: Values) -> list[Traced]:
    words = []
    last_placed = max((index for index, spec in enumerate(specs) if not _flag(spec) and is_needed(spec)), default=0)
    for index, spec in enumerate(specs):
        flag, name, hint = _flag(spec), text_of(spec, "name"), text_of(spec, "valueHint")
        # Without it, a later argument would take its place.
        holds_a_place = not flag and index < last_placed and text_of(spec, "default")
        if flag and _is_bare_flag(spec):
            words.append(flag)
        elif is_needed(spec) or holds_a_place:
            label = label_text.text.lstrip("-") if (label_text := name or hint) else f"argument {len(words) + 1}"
            words += [*filter(None, [flag]), values.value(spec, label)]
    return words


def package_call(package: Node, runner: Runner, identifier: Traced, values: Values) -> Call:
    """With the server's arguments after the package, wherever the file has them."""

    def word(text: str) -> Traced:
        return Traced.made_up(text, identifier.span[0]).at(identifier.span)

    moved = misplaced(package, runner, identifier)
    own = _words([spec for spec in objects(package, "runtimeArguments") if spec not in moved], values)
    arguments = _words([*moved, *objects(package, "packageArguments")], values)
    variables = ((text_of(spec, "name"), spec) for spec in objects(package, "environmentVariables"))
    env = [NamedValue(name, values.value(spec, name.text)) for name, spec in variables if name and is_needed(spec)]
    start = [word(text) for text in runner.words]
    base = text_of(package, "registryBaseUrl")
    base = None if base is None or _PUBLIC.match(base.text) else base
    source = [word(runner.source), base] if base and runner.source else []
    own = [item for item in own if item.text not in runner.words]
    if runner.words[0] == "docker":
        passed = {item.text.partition("=")[0] for item in own}
        source = [item for name, _value in env if name.text not in passed for item in (word("-e"), name)]
    target = _target(package, identifier, base, is_image=runner.words[0] == "docker")
    if runner.launcher is None:
        words = [*start, *own, target, word("--yes"), *source, *([word("--")] if arguments else []), *arguments]
    else:
        launch = launch_of([*start, *own])
        is_named = launch is not None and launch.target is not None
        words = [*start, *source, *own, *([] if is_named else [target]), *arguments]
    return Call(words=words, env=env)


def _target(package: Node, identifier: Traced, base: Traced | None, *, is_image: bool) -> Traced:
    version = text_of(package, "version")
    version = version if version and _VERSION.fullmatch(version.text) else None
    if not is_image:
        return joined([identifier, "@", version]).at(identifier.span) if version else identifier
    tag = _UNFILLED_TAG.search(identifier.text)
    parts: list[Traced | str] = [identifier[: tag.start()] if tag else identifier]
    if base and "." not in identifier.text.partition("/")[0]:
        parts[:0] = [*base.pieces(r"(?<![^/])(?!https?:)[^/]++")[:1], "/"]
    if version and not re.search("[:@]", identifier.text.rpartition("/")[2]):
        parts += [":", version]
    return joined(parts).at(identifier.span)
