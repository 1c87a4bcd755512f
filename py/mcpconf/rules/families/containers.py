"""Rules on `docker run` and `docker exec`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.references import find_references
from mcpconf.base.rule import Rule
from mcpconf.config.edits import repair, replace_words
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.launch.model import Launch, Option
from mcpconf.rules.finding import Finding, warning
from mcpconf.syntax.tree import Edits

# These are for the docker command itself.
_ENGINE_VARIABLES = re.compile(
    r"DOCKER_|PODMAN_|CONTAINER_|XDG_|(?:PATH|HOME|USERPROFILE|LOCALAPPDATA|PROGRAMDATA|PROGRAMFILES)$", re.IGNORECASE
)
_IMAGE = "example/notes:1.0"
_GOOD = {"command": "docker", "args": ["run", "-i", "--rm", _IMAGE]}


DOCKER_WITHOUT_STDIN = Rule(
    "docker-without-stdin",
    "connection",
    _("docker run lacks -i"),
    _("The client talks to the server over its standard input, which a container has only with -i."),
    bad={"command": "docker", "args": ["run", "--rm", _IMAGE]},
    good=_GOOD,
    fixable=True,
)

DOCKER_TERMINAL = Rule(
    "docker-terminal",
    "connection",
    _("docker run asks for a terminal"),
    _("A client gives the server a pipe, not a terminal, so Docker refuses -t."),
    bad={"command": "docker", "args": ["run", "-it", "--rm", _IMAGE]},
    good=_GOOD,
    fixable=True,
)

DOCKER_DETACHED = Rule(
    "docker-detached",
    "connection",
    _("docker run is detached"),
    _("With -d, the docker command ends at once and the client has nothing to talk to."),
    bad={"command": "docker", "args": ["run", "-i", "-d", "--rm", _IMAGE]},
    good=_GOOD,
    fixable=True,
)

DOCKER_FIXED_NAME = Rule(
    "docker-fixed-name",
    "connection",
    _("The container has a fixed name"),
    _("Clients may start a server twice, or before the last one has gone. Docker refuses a name that is in use."),
    bad={"command": "docker", "args": ["run", "-i", "--rm", "--name", "notes", _IMAGE]},
    good=_GOOD,
    fixable=True,
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    launch = server.launch
    if launch is None or not launch.is_container or launch.run is None:
        return
    if not launch.named("-i", "--interactive"):
        fix = repair(_("Add -i"), replace_words(config, server, launch.run, 1, [launch.run.text, "-i"]))
        message = _("Without -i the container has no input, so the server stops at once.")
        advice = _('Add "-i" right after "{word}".', word=launch.run.text)
        yield warning(DOCKER_WITHOUT_STDIN, server, launch.run.node, message, advice, fix)
    for option in launch.options:
        if option.name in ("-t", "--tty") and option.value != "false":
            rule, message = (
                DOCKER_TERMINAL,
                _("This asks for a terminal, and Docker refuses that when its input is a pipe."),
            )
        elif option.name in ("-d", "--detach") and option.value != "false":
            rule, message = DOCKER_DETACHED, _("This detaches the container, so the app cannot talk to it.")
        elif option.name == "--name" and "$" not in (option.value or "") and not launch.named("--replace"):
            rule, message = (
                DOCKER_FIXED_NAME,
                _("With a fixed name, a second start of the server fails while the first exists."),
            )
        else:
            continue
        fix = repair(
            _("Remove {option}", option=option.name),
            _without(config, server, option),
            drops=[word.node for word in (option.word, option.value_word) if word],
        )
        yield warning(rule, server, option.word.node, message, _("Remove {option}.", option=option.name), fix)
    yield from _env_not_passed(config, server, launch)


def _without(config: Config, server: Server, option: Option) -> Edits | None:
    text = option.word.text
    if len(option.name) == 2 and len(text) > 2 and "=" not in text:
        return replace_words(config, server, option.word, 1, [text.replace(option.name[1], "", 1)])
    return replace_words(config, server, option.word, 2 if option.value_word else 1, [])


DOCKER_ENV_NOT_PASSED = Rule(
    "docker-env-not-passed",
    "connection",
    _("A variable does not reach the container"),
    _(
        "The client sets variables for the docker command. They go on into the container only when -e names them "
        "before the image."
    ),
    bad={**_GOOD, "env": {"REGION": "north"}},
    good={"command": "docker", "args": ["run", "-i", "--rm", "-e", "REGION", _IMAGE], "env": {"REGION": "north"}},
    fixable=True,
)


def _env_not_passed(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    env = server.members("env")
    if not env or launch.package is None or launch.named("--env-host"):
        return
    used = {(option.value or "").partition("=")[0].strip() for option in launch.named("-e", "--env")}
    used |= {reference.name for word in launch.words for reference in find_references(word.text)}
    missing = [name for name in env if name.isidentifier() and name not in used and not _ENGINE_VARIABLES.match(name)]
    if not missing:
        return
    image = launch.package.word
    flags = [text for name in missing for text in ("-e", name)]
    after = [word.text for word in launch.arguments]
    # Options that were put after the image are moved, not repeated.
    moved = len(flags) if sorted(after[: len(flags)]) == sorted(flags) else 0
    edits = replace_words(config, server, image, 1 + moved, [*flags, image.text])
    fix = repair(_("Pass the variables on with -e"), edits)
    for name in missing:
        message = _('"{name}" is set for the docker command, but does not reach the container.', name=env[name].label)
        advice = _('Add "-e" and "{name}" before the image\'s name.', name=env[name].label)
        yield warning(DOCKER_ENV_NOT_PASSED, server, env[name].label, message, advice, fix)
