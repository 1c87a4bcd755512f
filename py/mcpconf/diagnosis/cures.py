"""The edits that cure a cause, in one entry. Each changes what gets run, so none is safe.

Whether one applies, and its title, must not depend on the answer: it is offered before there is one.
"""

from __future__ import annotations

import re
from posixpath import dirname

from mcpconf.base.addresses import endpoint_transport
from mcpconf.base.kinds import Kind
from mcpconf.base.messages import _
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.references import deliberate_references
from mcpconf.clients.roles import Role
from mcpconf.diagnosis.answers import is_windows_path
from mcpconf.diagnosis.cause import EntryEdit, FailedEntry
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import word_edits
from mcpconf.model.repairs import put_roles, set_type
from mcpconf.model.servers import Server
from mcpconf.shell.model import Launch, Option, Word, program_name
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Edits, Node, Repair

_NODE_SCRIPTS = ("npx", "npm", "pnpm", "yarn")
_USUAL_FOLDERS = ("/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin")
_LONG_WAIT, _LONGEST_WAIT = 120_000, 3_600_000
_COMMAND: tuple[Kind, ...] = ("origin", "version", "arguments")
_DETAIL: tuple[Kind, ...] = ("detail",)
# What a variable counts as depends on its name and its value.
_VARIABLES: tuple[Kind, ...] = ("variable", "credential", "folder", "host")


def _set_variables(entry: FailedEntry, values: dict[str, str]) -> Edits | None:
    config, server = entry.config, entry.server
    env = server.roles.get("env")
    if server.launch is None or server.launch.border or server.dialect.field_for("env") is None:
        return None
    if env is None:
        return put_roles(config, server, {"env": values})
    return config.editor.update(env, values) if env.kind == "object" else None


def _present(server: Server, name: str) -> list[Node]:
    return [node for key, node in server.members("env").items() if key == name]


def _is_value(text: str | None) -> bool:
    return bool(text and text.strip() and not has_placeholder(text) and not deliberate_references(text))


def _has_value(server: Server, name: str) -> bool:
    return any(_is_value(node.text) for node in _present(server, name))


def _replace(entry: FailedEntry, word: Word, *texts: str) -> Edits | None:
    return word_edits(entry.config, entry.server, {word: texts})


def _is_new_path(entry: FailedEntry, word: Word) -> bool:
    """Tell whether a word is a full path, and another than the one that the log complains of."""
    path, logged = (re.sub(r"[/\\]+", "/", text).lower() for text in (word.text, entry.line))
    is_full = path.startswith("/") or path[1:3] == ":/"
    return is_full and path not in logged and program_name(path) in logged


def _program_word(launch: Launch, program: str) -> Word | None:
    own = (launch.words[0],) if launch.border else (launch.words[0], launch.inner[0])
    return next((word for word in own if program_name(word.text) == program_name(program)), None)


def _full_path(entry: FailedEntry, path: str) -> Repair | None:
    launch, program = entry.server.launch, entry.names["program"]
    word = launch and _program_word(launch, program)
    is_helper = program.startswith("docker-credential-")
    # Behind wsl or ssh, or in a container, a program is looked for on another system.
    if launch is None or (not word.is_whole if word else launch.border or (launch.is_container and not is_helper)):
        return None
    parts = [_replace(entry, word, path)] if word else []
    # npx looks for node on the PATH, and so do the servers that it starts.
    if (word is None or program_name(program) in _NODE_SCRIPTS) and _takes_path(entry, path):
        parts.append(_set_variables(entry, {"PATH": _search_path(entry, dirname(path))}))
    title = _('Use the full path of "{program}"', program=program)
    return repair(title, combined(*parts), drops=[word.node] if word else [])


def _has_full_path(entry: FailedEntry) -> bool:
    launch = entry.server.launch
    word = launch and _program_word(launch, entry.names["program"])
    if word:
        return _is_new_path(entry, word)
    # A PATH of the user's own may be the very cause.
    paths = (node.text or "" for node in _present(entry.server, "PATH"))
    return any(path.endswith(_USUAL_FOLDERS[-1]) and not path.startswith(_USUAL_FOLDERS) for path in paths)


def _takes_path(entry: FailedEntry, path: str) -> bool:
    dialect = entry.server.dialect
    is_withheld = "PATH" in dialect.start.withheld_env or dialect.field_for("env") is None
    return entry.os != "windows" and not is_windows_path(path) and not is_withheld


def _search_path(entry: FailedEntry, first: str) -> str:
    present = [node.text for node in _present(entry.server, "PATH") if node.text]
    usual = [*(["/opt/homebrew/bin"] if entry.os != "linux" else []), *_USUAL_FOLDERS]
    return ":".join([first, *(present or (folder for folder in usual if folder != first))])


full_path = EntryEdit(_full_path, _COMMAND + _VARIABLES, _has_full_path)


def use_full_path(config: Config, server: Server, program: str, path: str, os: str | None) -> Repair | None:
    """Return the repair that makes an entry find a program at this path."""
    return _full_path(FailedEntry(config, server, {"program": program}, os), path)


def _through_cmd(entry: FailedEntry, answer: str) -> Repair | None:
    """Start a launcher through cmd. By its bare name, which cmd looks up itself, it has no space to be cut at."""
    launch = entry.server.launch
    if launch is None or launch.shell not in (None, "cmd") or launch.border:
        return None
    word, is_launcher = launch.inner[0], launch.program in _NODE_SCRIPTS
    if not is_launcher and not word.text.lower().endswith((".cmd", ".bat")):
        return None
    texts = [
        *([] if launch.shell else ["cmd", "/c"]),
        launch.program if is_launcher and " " in word.text else word.text,
    ]
    if texts == [word.text] or " " in texts[-1]:
        return None
    return repair(_("Start it through cmd /c"), _replace(entry, word, *texts), drops=[word.node])


def _is_through_cmd(entry: FailedEntry) -> bool:
    launch = entry.server.launch
    return launch is not None and launch.shell == "cmd" and not any(" " in word.text for word in launch.inner)


through_cmd = EntryEdit(_through_cmd, _COMMAND, _is_through_cmd)


def uvx_option(option: str, value: str) -> EntryEdit:
    """Give uvx an option, unless it has it."""

    def is_made(entry: FailedEntry) -> bool:
        launch = entry.server.launch
        return launch is not None and any(given.value == value for given in launch.named(option))

    def make(entry: FailedEntry, answer: str) -> Repair | None:
        launch = entry.server.launch
        # A shell would read the `<` of a version.
        if launch is None or launch.program != "uvx" or launch.shell or entry.server.dialect.start.uses_shell:
            return None
        if is_made(entry):
            return None
        edits = _replace(entry, launch.inner[0], launch.inner[0].text, option, value)
        return repair(_('Add "{words}"', words=f"{option} {value}"), edits)

    return EntryEdit(make, _COMMAND, is_made)


def _uvx_python(entry: FailedEntry, answer: str) -> Repair | None:
    launch, version = entry.server.launch, entry.names["version"]
    given = launch.named("--python", "-p") if launch and launch.program == "uvx" else []
    if not given:
        return uvx_option("--python", version).make(entry, answer)
    word, old = given[-1].words[-1], given[-1].value or ""
    # A path to a Python is the user's own choice.
    if old == version or not re.fullmatch(r"3[\d.]*", old):
        return None
    edits = _replace(entry, word, word.text.removesuffix(old) + version)
    return repair(_("Use Python {version}", version=version), edits, drops=[word.node])


def _has_python(entry: FailedEntry) -> bool:
    version = entry.names["version"]
    is_refused = re.search(rf"(?:\(|: ){re.escape(version)}\b", entry.line)
    return not is_refused and uvx_option("--python", version).is_made(entry)


uvx_python = EntryEdit(_uvx_python, _COMMAND, _has_python)


def _package(entry: FailedEntry, name: str) -> Repair | None:
    found = entry.server.launch and entry.server.launch.package
    if not found or found.ecosystem == "container" or found.word.text.startswith("-"):
        return None
    # What is missing may be a package that this one needs.
    if entry.names.get("package", found.name).lower() != found.name.lower():
        return None
    return repair(_("Use another package name"), _replace(entry, found.word, name), drops=[found.word.node])


# Which of the arguments are folders depends on the server.
package = EntryEdit(_package, (*_COMMAND, "folder"))


def _script_path(entry: FailedEntry, path: str) -> Repair | None:
    script = entry.server.launch and entry.server.launch.script
    if not script or not script.is_whole:
        return None
    return repair(_("Use the full path of the script"), _replace(entry, script, path), drops=[script.node])


def _has_script_path(entry: FailedEntry) -> bool:
    script = entry.server.launch and entry.server.launch.script
    return bool(script and _is_new_path(entry, script))


script_path = EntryEdit(_script_path, _COMMAND, _has_script_path)


def _with_variables(entry: FailedEntry, values: dict[str, str]) -> Repair | None:
    launch = entry.server.launch
    if launch is None or launch.is_container:
        return None
    present = [node for name in values for node in _present(entry.server, name)]
    return repair(_("Set {variable}", variable=", ".join(values)), _set_variables(entry, values), drops=present)


def variable(name: str) -> EntryEdit:
    """Set one variable to the answer."""
    return EntryEdit(
        lambda entry, answer: _with_variables(entry, {name: answer}),
        _VARIABLES,
        lambda entry: _has_value(entry.server, name),
    )


def variables(**values: str) -> EntryEdit:
    """Set variables to values that are the same for everyone."""
    return EntryEdit(
        lambda entry, answer: _with_variables(entry, values),
        _VARIABLES,
        lambda entry: (
            all(node.text == values[name] for name in values for node in _present(entry.server, name))
            and all(_present(entry.server, name) for name in values)
        ),
    )


def _passed(launch: Launch, name: str) -> list[Option]:
    """Return the options that give a container this variable. The last of them counts."""
    return [option for option in launch.named("-e", "--env") if (option.value or "").partition("=")[0] == name]


def _missing_variable(entry: FailedEntry, value: str) -> Repair | None:
    launch, name = entry.server.launch, entry.names["variable"]
    if launch is None:
        return None
    edits, dropped = _set_variables(entry, {name: value}), _present(entry.server, name)
    if launch.is_container:
        passed, run = _passed(launch, name), launch.subcommands[-1]
        if not passed:
            edits = combined(edits, _replace(entry, run, run.text, "-e", name))
        elif passed[-1].value != name:
            word = passed[-1].words[-1]
            edits = combined(edits, _replace(entry, word, word.text[: word.text.index(name)] + name))
            dropped.append(word.node)
    follow_up = _("The file now holds that value. If it is a key, do not share or commit the file.")
    return repair(_("Set {variable}", variable=name), edits, follow_up=follow_up, drops=dropped)


def has_variable(server: Server, name: str) -> bool:
    """Tell whether the entry gives its server a value for this variable."""
    launch = server.launch
    if launch is None or not launch.is_container:
        return launch is not None and not launch.border and _has_value(server, name)
    given = [option.value or "" for option in _passed(launch, name)]
    return bool(given) and (_has_value(server, name) if given[-1] == name else _is_value(given[-1][len(name) + 1 :]))


missing_variable = EntryEdit(
    _missing_variable, (*_VARIABLES, "arguments"), lambda entry: has_variable(entry.server, entry.names["variable"])
)


def longer(role: Role, *, if_set: bool = False) -> EntryEdit:
    """Lengthen a time-out. With `if_set`, only one that the entry has."""

    def present(server: Server) -> float:
        node, field = server.roles.get(role), server.field_of(role) if role in server.roles else None
        return float(node.value * (field.milliseconds or 0)) if node and field and node.kind == "number" else 0

    def make(entry: FailedEntry, answer: str) -> Repair | None:
        config, server = entry.config, entry.server
        node = server.roles.get(role)
        field = server.field_of(role) if node else server.dialect.field_for(role)
        if field is None or not field.milliseconds or (node.kind != "number" if node else if_set):
            return None
        if not present(server) < _LONGEST_WAIT:
            return None
        wait = int(min(max(2 * present(server), _LONG_WAIT), _LONGEST_WAIT))
        amount = wait // field.milliseconds
        edits = config.editor.replace(node, amount) if node else put_roles(config, server, {role: amount})
        return repair(_("Wait up to {seconds} seconds", seconds=wait // 1000), edits, drops=[node] if node else [])

    def is_made(entry: FailedEntry) -> bool:
        waited = re.search(r"after (\d{1,9}) ?(ms|s)", entry.line)
        return waited is not None and present(entry.server) > int(waited[1]) * (1000 if waited[2] == "s" else 1)

    return EntryEdit(make, _DETAIL, is_made)


def _address(server: Server) -> Node | None:
    relayed = server.launch and server.launch.relayed_url
    return (relayed.node if relayed.is_whole else None) if relayed else server.roles.get("url")


def _newer_transport(entry: FailedEntry, answer: str) -> Repair | None:
    config, server, url = entry.config, entry.server, _address(entry.server)
    if url is None or url.text is None:
        return None
    is_typed = not server.launch and server.transport == "sse" and server.dialect.field_for("type") is not None
    retyped = set_type(config, server, "http", safe=False) if is_typed else None
    if endpoint_transport(url.text) != "sse" or (is_typed and retyped is None):
        return retyped
    moved = config.editor.replace(url, re.sub(r"/sse(?=/?(?:[?#]|$))", "/mcp", url.text, count=1))
    edits = combined(moved, retyped.edits if retyped else ())
    types = [server.roles["type"]] if retyped and "type" in server.roles else []
    return repair(_("Try the address that ends in /mcp"), edits, respells=types, drops=[url])


def _has_newer_transport(entry: FailedEntry) -> bool:
    url = _address(entry.server)
    is_newer = url is not None and endpoint_transport(url.text) == "http" and entry.server.transport != "sse"
    return is_newer and "/sse" in entry.line


newer_transport = EntryEdit(_newer_transport, ("address", "transport", "origin", "arguments"), _has_newer_transport)
