"""Reads a command line through its wrappers and launchers."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from typing import Literal

from mcpconf.launch.model import (
    CONTAINER_ENGINES,
    INTERPRETERS,
    POSIX_SHELLS,
    POWERSHELLS,
    SCRIPT_ENDINGS,
    SHELL_OPERATORS,
    Launch,
    Option,
    Package,
    Word,
    program_name,
)

_MAX_WRAPPERS = 8
_SHELL_WORD = re.compile(r"""&&|\|\||[;|]|(?:"[^"]*+"|'[^']*+'|[^\s"';|&]++|&(?!&))++""")
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")


def split_line(line: str) -> list[str]:
    """Words as a shell would see them. Unlike `shlex`, this keeps Windows paths and bears an open quote."""
    return [_QUOTED.sub(lambda match: match[1] or match[2] or "", word) for word in _SHELL_WORD.findall(line)]


def _as_meant(words: Sequence[Word]) -> Sequence[Word]:
    """With a whole command line in the place of the program cut into its words."""
    first = words[0]
    if " " not in first.text or program_name(first.text.partition(" ")[0]) not in KNOWN_PROGRAMS:
        return words
    return [*(Word(text, first.node, False) for text in split_line(first.text)), *words[1:]]


def read_launch(words: Sequence[Word]) -> Launch | None:
    if not words:
        return None
    meant = _as_meant(words)
    launch = Launch(words, meant, meant)
    for _ in range(_MAX_WRAPPERS):
        launch.program = program_name(launch.inner[0].text)
        inner = _unwrap(launch) if launch.program in _WRAPPERS else None
        if not inner:
            break
        launch.wrappers.append(launch.program)
        launch.inner = inner
    launch.arguments = launch.inner[1:]
    if reader := _READERS.get(launch.program):
        reader(launch)
    return launch


def _options(words: Sequence[Word], takes_value: Callable[[str], bool]) -> tuple[list[Option], Sequence[Word]]:
    """The leading options, and the words after them."""
    options, index = [], 0
    while index < len(words) and words[index].text.startswith("-"):
        word = words[index]
        index += 1
        if word.text == "--":
            break
        name, equals, value = word.text.partition("=")
        if not equals and index < len(words) and takes_value(name):
            options.append(Option(name, words[index].text, word, words[index]))
            index += 1
        else:
            options.append(Option(name, value if equals else None, word))
    return options, words[index:]


def _valued(names: str) -> Callable[[str], bool]:
    return frozenset(names.split()).__contains__


_PREFIX_COMMANDS = {
    "sudo": _valued("-u -g --user --group"),
    "doas": _valued("-u"),
    "env": _valued("-u -C"),
    "exec": _valued(""),
    "wsl": _valued("-d --distribution -u --user --cd --shell-type"),
}
_WRAPPERS = POSIX_SHELLS | POWERSHELLS | {"cmd", *_PREFIX_COMMANDS}


def _unwrap(launch: Launch) -> Sequence[Word]:
    program, rest = launch.program, launch.inner[1:]
    if program in _PREFIX_COMMANDS:
        options, rest = _options(rest, _PREFIX_COMMANDS[program])
        if program == "wsl" and not any(option.name in ("-e", "--exec") for option in options):
            launch.shell, launch.script_words = "posix", rest
        return _without_assignments(rest)
    switch = next((index for index, word in enumerate(rest[:8]) if _runs_next(program, word.text.lower())), None)
    if switch is None:
        return ()
    script = rest[switch + 1 :]
    launch.shell = "posix" if program in POSIX_SHELLS else "cmd" if program == "cmd" else "powershell"
    launch.script_words = script = script[:1] if launch.shell == "posix" else script
    if len(script) != 1:
        return script
    return _without_assignments(
        _last_command([Word(text, script[0].node, False) for text in split_line(script[0].text)])
    )


def _runs_next(program: str, switch: str) -> bool:
    if program == "cmd":
        return switch in ("/c", "/k")
    if program in POWERSHELLS:
        return switch in ("-c", "-command")
    return switch.startswith("-") and not switch.startswith("--") and "c" in switch


def _last_command(words: Sequence[Word]) -> Sequence[Word]:
    """In `cd x && server | tee log`, the server."""
    start = max((index + 1 for index, word in enumerate(words[:-1]) if word.text in ("&&", ";")), default=0)
    end = next((index for index in range(start, len(words)) if words[index].text in SHELL_OPERATORS), len(words))
    return words[start:end]


def _without_assignments(words: Sequence[Word]) -> Sequence[Word]:
    start = next((index for index, word in enumerate(words) if not _ASSIGNMENT.match(word.text)), len(words))
    return words[start:]


_NPM_VALUED = _valued("-p --package -c --call --registry --cache --prefix --userconfig -w --workspace --node-options")
_UV_VALUED = _valued(
    "--from --with -w --with-editable --with-requirements --python -p --index --index-url -i --extra-index-url "
    "--default-index --directory --project --env-file --extra --group --package --spec --pip-args --cache-dir "
    "--refresh-package --reinstall-package --prerelease --constraints -c --config-file --find-links -f"
)
_INTERPRETER_VALUED = _valued("-r --require --import --loader --env-file -X -W -cp -classpath --config --cwd")
_EXACT_VERSION = re.compile(r"v?\d+\.\d+\.\d+[\w.+-]*")
_COMMIT = re.compile(r"[@#](?:[0-9a-f]{7,40}|v?\d+(?:\.\d+)+)(?:#|$)")
_PYPI_SPEC = re.compile(r"([\w.-]++)(?:\[[^\]]*+\])?\s*+(==|@|[<>~!]=?)?\s*+(.*)", re.DOTALL)
_LOCAL_STARTS = (".", "/", "~", "$", "%", "{", "\\")


def _after(words: Sequence[Word], subcommands: Collection[str]) -> Sequence[Word] | None:
    return words[1:] if words and words[0].text in subcommands else None


def _run_package(launch: Launch, words: Sequence[Word], ecosystem: Literal["npm", "pypi"]) -> None:
    launch.options, rest = _options(words, _NPM_VALUED if ecosystem == "npm" else _UV_VALUED)
    launch.arguments = rest[1:]
    sources = launch.named("-p", "--package") if ecosystem == "npm" else launch.named("--from", "--spec")
    if sources and sources[0].value:
        spec, word = sources[0].value, sources[0].value_word or sources[0].word
    elif rest:
        spec, word = rest[0].text, rest[0]
    else:
        return
    if spec.startswith(_LOCAL_STARTS) or spec[1:3] in (":\\", ":/"):
        launch.script = Word(spec, word.node, word.is_whole and spec == word.text)
    elif "://" in spec or spec.startswith("github:"):
        launch.package = Package(ecosystem, spec, None, _COMMIT.search(spec[-300:]) is not None, word)
    elif ecosystem == "npm":
        name, _, version = spec[1:].partition("@")
        launch.package = Package("npm", spec[:1] + name, version or None, bool(_EXACT_VERSION.fullmatch(version)), word)
        if launch.package.name in INTERPRETERS:
            launch.script = next((word for word in launch.arguments if word.text.endswith(SCRIPT_ENDINGS)), None)
    elif match := _PYPI_SPEC.match(spec):
        pinned = match[2] in ("==", "@") and match[3][:1].isdigit() and "*" not in match[3]
        launch.package = Package("pypi", match[1], match[3] or None, pinned, word)


def _read_node_manager(launch: Launch) -> None:
    rest = _options(launch.arguments, _NPM_VALUED)[1]
    if (words := _after(rest, ("dlx", "x", "exec") if launch.program == "npm" else ("dlx", "x"))) is not None:
        _run_package(launch, words, "npm")
    elif launch.program == "bun":
        _read_interpreter(launch)


def _read_pipx(launch: Launch) -> None:
    if (words := _after(launch.arguments, ("run",))) is not None:
        _run_package(launch, words, "pypi")


def _read_uv(launch: Launch) -> None:
    before, rest = _options(launch.arguments, _UV_VALUED)
    if [word.text for word in rest[:2]] == ["tool", "run"]:
        _run_package(launch, rest[2:], "pypi")
    elif (words := _after(rest, ("run",))) is not None:
        after, command = _options(words, _UV_VALUED)
        launch.run, launch.options, launch.arguments = rest[0], before + after, command[1:]
        launch.script = next((word for word in command if word.text.endswith(".py")), None)


def _read_interpreter(launch: Launch) -> None:
    words = launch.arguments
    if launch.program in ("deno", "bun"):
        words = _after(words, ("run",)) or words
    launch.options, rest = _options(words, _INTERPRETER_VALUED)
    if rest and not launch.named("-m", "-c", "-e", "--eval", "-p"):
        launch.script, launch.arguments = rest[0], rest[1:]


_DOCKER_SWITCHES = frozenset(
    {"--rm", "--interactive", "--tty", "--detach", "--init", "--privileged", "--read-only", "--quiet", "--replace"}
    | {"--publish-all", "--no-healthcheck", "--oom-kill-disable", "--sig-proxy", "--use-api-socket", "--env-host"}
    | {"--disable-content-trust", "--no-hosts", "--rmi", "--tls-verify"}
)
_DOCKER_CLUSTER = re.compile(r"-[itdPq]+")


def _docker_takes_value(name: str) -> bool:
    if name.startswith("--"):
        return name not in _DOCKER_SWITCHES and " " not in name
    return not _DOCKER_CLUSTER.fullmatch(name) and len(name.lstrip("-itd")) == 1


def _docker_short_options(option: Option) -> list[Option]:
    """`-it` is two options, and `-eNAME` holds its value."""
    text = option.word.text
    if text.startswith("--") or len(option.name) == 2:
        return [option]
    rest = text[1:].lstrip("itdPq")
    switches = [Option(f"-{letter}", None, option.word) for letter in dict.fromkeys(text[1 : len(text) - len(rest)])]
    return [*switches, option._replace(name=f"-{rest[0]}", value=rest[1:] or option.value)] if rest else switches


def _read_docker(launch: Launch) -> None:
    rest = _options(launch.arguments, _valued("-H --host -c --context --config -l --log-level"))[1]
    rest = _after(rest, ("container",)) or rest
    if (words := _after(rest, ("run", "exec"))) is None:
        return
    options, command = _options(words, _docker_takes_value)
    launch.run, launch.arguments = rest[0], command[1:]
    launch.options = [short for option in options for short in _docker_short_options(option)]
    if command and launch.run.text == "run":
        reference, _, digest = command[0].text.partition("@")
        name, colon, tag = reference.rpartition(":")
        if not colon or "/" in tag:
            name, tag = reference, ""
        pinned = bool(digest) or any(character.isdigit() for character in tag)
        launch.package = Package("container", name, digest or tag or None, pinned, command[0])


_READERS: dict[str, Callable[[Launch], None]] = {
    **dict.fromkeys(INTERPRETERS | POSIX_SHELLS, _read_interpreter),
    **dict.fromkeys(("npx", "bunx", "pnpx"), lambda launch: _run_package(launch, launch.arguments, "npm")),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), _read_node_manager),
    **dict.fromkeys(CONTAINER_ENGINES, _read_docker),
    "uvx": lambda launch: _run_package(launch, launch.arguments, "pypi"),
    "uv": _read_uv,
    "pipx": _read_pipx,
}
KNOWN_PROGRAMS = frozenset(_READERS) | _WRAPPERS | {"go", "dotnet", "cargo", "poetry", "ssh", "mcp-remote", "cd"}
