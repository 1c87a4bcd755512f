"""Rules on what a container cannot see of the computer: its variables, its addresses and its files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.references import find_references
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.grants import mounts
from mcpconf.model.line_repairs import reworded, word_edits
from mcpconf.model.servers import Server
from mcpconf.rules.examples import container
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import Launch
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Node

# These are for the docker command itself.
_ENGINE_VARIABLES = regex(
    r"DOCKER_|PODMAN_|CONTAINER_|XDG_|WSLENV|(?:PATH|HOME|USERPROFILE|LOCALAPPDATA|PROGRAMDATA|PROGRAMFILES)$",
    re.IGNORECASE,
)
_LOOPBACK = regex(r"(?:(?<=://)|(?<=@)|(?<==)|^)(?:localhost|127\.0\.0\.1)(?=[:/,;\s]|$)")
# What the server listens on, or what a browser on this computer visits.
_NOT_DIALLED = regex(
    r"bind|listen|redirect|callback|origin|no_proxy|public|external|allowed|^-*(?:(?:fast)?mcp_|server_|http_)?host$",
    re.IGNORECASE,
)
_OUTSIDE_PATH = regex(r"/Users/|[A-Za-z]:[\\/]")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if not launch.is_container or launch.target is None:
        return
    yield from _env_not_passed(config, server, launch)
    yield from _never_set(config, server, launch)
    if launch.package:
        given = list(_given(server, launch))
        yield from _loopback(config, server, launch, given)
        yield from _not_mounted(config, server, launch, given)


def _given(server: Server, launch: Launch) -> Iterator[tuple[str, str, Node]]:
    """The values that the container receives, each with its name and the string that holds it."""
    env = server.members("env")
    for option in launch.named("-e", "--env"):
        name, equals, value = (option.value or "").partition("=")
        if equals:
            yield name, value, option.words[-1].node
        elif name in env and env[name].text:
            yield name, env[name].value, env[name]
    previous = ""
    for word in launch.arguments:
        name, _equals, value = word.text.partition("=") if word.text[:1] == "-" else (previous, "", word.text)
        if name not in ("-v", "--volume", "--mount"):
            yield name, value, word.node
        previous = name if word.text[:1] == "-" and not value else ""


DOCKER_ENV_NOT_PASSED = Rule(
    "docker-env-not-passed",
    "connection",
    _("A variable does not reach the container"),
    _(
        "The client sets variables for the docker command. They go on into the container only when -e names them "
        "before the image."
    ),
    bad=container(REGION="north"),
    good=container("-e REGION", REGION="north"),
    fixable=True,
)


def _env_not_passed(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    env, image = server.members("env"), launch.target
    if not env or image is None or launch.named("--env-host"):
        return
    used = {(option.value or "").partition("=")[0].strip() for option in launch.named("-e", "--env")}
    used |= {reference.name for word in launch.words for reference in find_references(word.text)}
    # Another rule puts these where they belong.
    used |= {word.text for word in (image, *launch.arguments)}
    missing = [name for name in env if name.isidentifier() and name not in used and not _ENGINE_VARIABLES.match(name)]
    flags = [text for name in missing for text in ("-e", name)]
    fix = reworded(config, server, _("Pass the variables on with -e"), {image: [*flags, image.text]}) if flags else None
    for name in missing:
        message = _('"{name}" is set for the docker command, but does not reach the container.', name=env[name].label)
        advice = _('Add "-e" and "{name}" before the image\'s name.', name=env[name].label)
        yield warning(DOCKER_ENV_NOT_PASSED, server, env[name].label, message, advice, fix)


def _never_set(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    """Report a key that `-e NAME` is to copy, where the client gives only what the entry sets."""
    if server.dialect.start.inherits_env or launch.wrappers or "env_file" in server.roles or server.unknown:
        return
    # Of several keys, a server often needs only one.
    if any(map(is_secret_name, server.own_variables)):
        return
    for option in launch.named("-e", "--env"):
        if (name := option.value or "").isidentifier() and name.isupper() and is_secret_name(name):
            node = option.words[-1].node
            message = _(
                'The entry does not set "{name}", and {client} does not pass it on from your computer.',
                name=node,
                client=config.client.name,
            )
            advice = _('Set it in "{key}".', key=server.dialect.key_for("env"))
            yield warning(DOCKER_ENV_NOT_PASSED, server, node, message, advice)


DOCKER_LOOPBACK = Rule(
    "docker-loopback-address",
    "connection",
    _("A container is given the address localhost"),
    _("Inside a container, localhost and 127.0.0.1 are the container itself, not your computer."),
    bad=container("-e NOTES_URL=http://localhost:8080"),
    good=container("-e NOTES_URL=http://host.docker.internal:8080"),
    fixable=True,
)


def _loopback(config: Config, server: Server, launch: Launch, given: list[tuple[str, str, Node]]) -> Iterator[Finding]:
    networks = [option.value or "" for option in launch.named("--network", "--net")]
    if launch.named("--pod") or any(network.startswith(("host", "container:", "$")) for network in networks):
        return
    host = "host.containers.internal" if launch.program == "podman" else "host.docker.internal"
    is_known = launch.program == "podman" or any(host in (option.value or "") for option in launch.named("--add-host"))
    run, flag = launch.subcommands[-1], f"--add-host={host}:host-gateway"
    defined = word_edits(config, server, {run: [run.text, flag]}) if config.os == "linux" and not is_known else ()
    if is_known or config.os in ("windows", "macos"):
        advice = _("For a service on your computer, write {host}.", host=host)
    else:
        advice = _('For a service on your computer, write {host}. On Linux, also add "{flag}".', host=host, flag=flag)
    dialled = (node for name, value, node in given if _LOOPBACK.search(value) and not _NOT_DIALLED.search(name[-100:]))
    for node in dict.fromkeys(dialled):
        edits = config.editor.replace(node, _LOOPBACK.sub(host, node.value))
        fix = repair(_("Use {words}", words=host), combined(edits, defined), respells=[node])
        message = _("Inside the container, this address is the container itself.")
        yield warning(DOCKER_LOOPBACK, server, node, message, advice, fix)


DOCKER_PATH_NOT_MOUNTED = Rule(
    "docker-path-not-mounted",
    "connection",
    _("A container is given a path of your computer"),
    _("A container sees only the folders that are mounted into it, under the names that the mounts give them."),
    bad=container("-v /Users/me/notes:/notes", "/Users/me/notes/today"),
    good=container("-v /Users/me/notes:/notes", "/notes/today"),
    fixable=True,
)


def _not_mounted(
    config: Config, server: Server, launch: Launch, given: list[tuple[str, str, Node]]
) -> Iterator[Finding]:
    mounted = mounts(launch)[:20]
    if launch.named("--volumes-from") or any(find_references(mount.inside) for mount in mounted):
        return
    outside = {
        node: value
        for name, value, node in given
        if _OUTSIDE_PATH.match(value) and "HOST" not in name.upper()
        if all(_below(value, mount.inside) is None for mount in mounted)
    }
    for node, value in outside.items():
        inside = (mount.inside + rest for mount in mounted if (rest := _below(value, mount.source)) is not None)
        path = next(inside, None)
        edits = config.editor.replace(node, node.value.replace(value, path)) if path else None
        message = _(
            '"{word}" has a path of your computer, which the container does not have under that name.', word=node
        )
        advice = _('Mount its folder with "-v", and give the path that it has inside the container.')
        fix = repair(_("Use the path inside the container"), edits, respells=[node])
        yield warning(DOCKER_PATH_NOT_MOUNTED, server, node, message, advice, fix)


def _below(path: str, folder: str) -> str | None:
    """The rest of a path that starts with this folder."""
    path, folder = path.replace("\\", "/"), folder.replace("\\", "/").rstrip("/")
    return path[len(folder) :] if folder and f"{path}/".startswith(f"{folder}/") else None
