"""Rules on `docker run` and `docker exec`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from mcpconf.base.keys import squashed
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.grants import mounts
from mcpconf.model.line_repairs import reworded
from mcpconf.model.repairs import replace_words
from mcpconf.model.servers import Server
from mcpconf.rules.examples import container, entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.launchers import LAUNCHERS
from mcpconf.shell.model import Launch, Option, Word, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.shell.targets import read_options
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Edits

_VARIABLE = regex(r"[A-Z][A-Z0-9_]++(?:=|$)")
_OWNED_IMAGE = regex(r"(?:[a-z0-9.-]++/)++[a-z0-9_-]++(?:[:@][\w.:-]++)?")
# By their letters alone, and by what people write for them.
_LONG_OPTIONS = {
    **{squashed(name): name for name in ("--rm", "--name", "--env", "--env-file", "--volume", "--mount", "--network")},
    "remove": "--rm",
    "environment": "--env",
    "volumes": "--volume",
}
# Docker's options, with the values that tell them from a server's own of the same name.
_SURE_VALUES = {
    **dict.fromkeys(("-e", "--env"), _VARIABLE.pattern),
    **dict.fromkeys(("-v", "--volume"), ".+:/"),
    **dict.fromkeys(("-p", "--publish"), r"[\d.:]+:\d+$"),
    **dict.fromkeys(("--network", "--net"), "host$"),
    "--mount": "type=",
    "--add-host": ".+[:=]",
    "--pull": "always$",
}


DOCKER_WITHOUT_STDIN = Rule(
    "docker-without-stdin",
    "connection",
    _("docker run lacks -i"),
    _("The client talks to the server over its standard input, which a container has only with -i."),
    bad=entry("docker run --rm example/notes:1.0"),
    good=container(),
    fixable=True,
)

DOCKER_TERMINAL = Rule(
    "docker-terminal",
    "connection",
    _("docker run asks for a terminal"),
    _("A client gives the server a pipe, not a terminal, so Docker refuses -t."),
    bad=entry("docker run -it --rm example/notes:1.0"),
    good=container(),
    fixable=True,
)

DOCKER_DETACHED = Rule(
    "docker-detached",
    "connection",
    _("docker run is detached"),
    _("With -d, the docker command ends at once and the client has nothing to talk to."),
    bad=entry("docker run -i -d --rm example/notes:1.0"),
    good=container(),
    fixable=True,
)

DOCKER_FIXED_NAME = Rule(
    "docker-fixed-name",
    "connection",
    _("The container has a fixed name"),
    _("Clients may start a server twice, or before the last one has gone. Docker refuses a name that is in use."),
    bad=container("--name notes"),
    good=container(),
    fixable=True,
)


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if not launch.is_container:
        return
    run, image = launch.subcommands[-1], launch.target
    if finding := next(_refused(config, server, launch), None) or _not_the_image(config, server, launch):
        yield finding
        return
    late = _after_image(launch)
    if late and image:
        changes = {image: [*(word.text for word in late), image.text], **dict.fromkeys(late, ())}
        message = _(
            '"{word}" is meant for Docker, but after the image\'s name it goes to the server.', word=late[0].node
        )
        fix = reworded(config, server, _("Move the option"), changes)
        yield warning(
            DOCKER_OPTION_AFTER_IMAGE, server, late[0].node, message, _("Put it before the image's name."), fix
        )
    if not launch.named("-i", "--interactive") and not any(word.text in ("-i", "--interactive") for word in late):
        fix = reworded(config, server, _("Add -i"), {run: [run.text, "-i"]})
        message = _("Without -i the container has no input, so the server stops at once.")
        advice = _('Add "-i" right after "{word}".', word=run.text)
        yield warning(DOCKER_WITHOUT_STDIN, server, run.node, message, advice, fix)
    for option in launch.options:
        if option.name in ("-t", "--tty") and option.value != "false":
            rule, message = (
                DOCKER_TERMINAL,
                _("The option -t asks for a terminal, and Docker refuses that when its input is a pipe."),
            )
        elif option.name in ("-d", "--detach") and option.value != "false":
            rule, message = DOCKER_DETACHED, _("The option -d detaches the container, so the app cannot talk to it.")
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
            drops=[word.node for word in option.words],
        )
        yield warning(rule, server, option.word.node, message, _("Remove {option}.", option=option.name), fix)


def _without(config: Config, server: Server, option: Option) -> Edits | None:
    text = option.word.text
    if len(option.name) == 2 and len(text) > 2 and "=" not in text:
        return replace_words(config, server, option.word, 1, [text.replace(option.name[1], "", 1)])
    return replace_words(config, server, option.word, len(option.words), [])


DOCKER_OPTION_AFTER_IMAGE = Rule(
    "docker-option-after-image",
    "connection",
    _("An option of Docker stands after the image"),
    _("Docker reads its own options up to the image's name. Everything after that goes to the server."),
    bad=container(arguments="-v /srv/notes:/notes"),
    good=container("-v /srv/notes:/notes"),
    fixable=True,
)


def _after_image(launch: Launch) -> list[Word]:
    """The words that can only be meant for Docker."""
    words, found = launch.arguments, []
    if not launch.package or launch.named("--entrypoint") or any(program_name(w.text) in KNOWN_PROGRAMS for w in words):
        return []
    lacks_input = not launch.named("-i", "--interactive")
    for word, following in zip_longest(words, words[1:]):
        name, equals, value = word.text.partition("=")
        if word.text == "--rm" or (lacks_input and word.text in ("-i", "--interactive")):
            found.append(word)
        elif name in _SURE_VALUES and re.match(
            _SURE_VALUES[name], value if equals or not following else following.text
        ):
            found += [word] if equals else [word, following]
    return found


DOCKER_REFUSED_OPTION = Rule(
    "docker-refused-option",
    "connection",
    _("Docker refuses an option as it is written"),
    _("A long option takes two hyphens. -v takes outside:/inside, and --mount takes type=bind,src=…,dst=…."),
    bad=container("--mount /srv/notes:/notes"),
    good=container("-v /srv/notes:/notes"),
    fixable=True,
)


def _refused(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    for option in launch.options:
        word, value = option.word, option.value or ""
        name = word.text.partition("=")[0]
        meant = _LONG_OPTIONS.get(squashed(name[:40]), name)
        if name == "--mount" and "=" not in value and ":/" in value:
            meant = "--volume"
        elif name in ("-v", "--volume") and value.startswith("type="):
            meant = "--mount"
        if meant != name:
            fix = reworded(
                config, server, _("Use {words}", words=meant), {word: [meant + word.text.removeprefix(name)]}
            )
            message = _('Docker does not take "{word}" as it is written here.', word=word.node)
            advice = _('"{words}" was probably meant.', words=meant)
            yield warning(DOCKER_REFUSED_OPTION, server, word.node, message, advice, fix)
        elif name == "--restart" and value != "no" and launch.named("--rm"):
            fix = reworded(config, server, _("Remove {option}", option=name), dict.fromkeys(option.words, ()))
            message = _("{server} refuses {option} together with {other}.", server="Docker", option=name, other="--rm")
            yield warning(DOCKER_REFUSED_OPTION, server, word.node, message, _("Remove {option}.", option=name), fix)
    for mount in mounts(launch):
        if re.fullmatch(r"\w[\w./-]++", mount.inside):
            message = _('In "{word}", the path inside the container must start with a slash.', word=mount.word.node)
            yield warning(DOCKER_REFUSED_OPTION, server, mount.word.node, message, _("Write the full path."))


DOCKER_VARIABLE_AS_IMAGE = Rule(
    "docker-variable-as-image",
    "connection",
    _("A variable stands where Docker expects the image"),
    _("Each variable needs an -e of its own. Docker takes the first word without one for the image."),
    bad=container("-e MODE=demo REGION=north"),
    good=container("-e MODE=demo -e REGION=north"),
    fixable=True,
)


def _not_the_image(config: Config, server: Server, launch: Launch) -> Finding | None:
    word = launch.target
    if word is None or not launch.package or not any("/" in later.text for later in launch.arguments):
        return None
    last = launch.options[-1] if launch.options else None
    if _VARIABLE.match(word.text) and word.text != MASK:
        fix = reworded(config, server, _("Add {words}", words="-e"), {word: ["-e", word.text]})
    elif last and last.name in ("-e", "--env") and last.value_word and _is_split_value(launch, last.value_word, word):
        joined = f"{last.value}={word.text}"
        fix = reworded(config, server, _("Join the two halves"), {last.value_word: [joined], word: ()})
    else:
        return None
    message = _('Docker takes "{word}" for the image, but it seems to be a variable or its value.', word=word.node)
    return warning(DOCKER_VARIABLE_AS_IMAGE, server, word.node, message, _('Write each as "-e", "NAME=value".'), fix)


def _is_split_value(launch: Launch, name: Word, word: Word) -> bool:
    """Tell whether a value stands apart from its name, as in `-e NAME value owner/image`."""
    rest = read_options(launch.arguments, LAUNCHERS["docker run"])[1]
    if not (name.text.isidentifier() and rest and _OWNED_IMAGE.fullmatch(rest[0].text)):
        return False
    return not _OWNED_IMAGE.fullmatch(word.text) and (":" not in word.text or "://" in word.text)
