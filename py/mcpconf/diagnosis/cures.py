"""The edits that cure a cause. Each changes what gets run, so none is safe.

Whether one applies, and its title, must not depend on the answer: it is offered before there is one.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from posixpath import dirname

from mcpconf.base.addresses import endpoint_transport
from mcpconf.base.messages import _
from mcpconf.clients.roles import Role
from mcpconf.diagnosis.answers import is_windows_path
from mcpconf.diagnosis.cause import Patient
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import word_edits
from mcpconf.model.repairs import put_roles, set_type
from mcpconf.model.servers import Server
from mcpconf.shell.model import Word, program_name
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Edits, Node, Repair

Make = Callable[[Patient, str], Repair | None]

_NODE_SCRIPTS = ("npx", "npm", "pnpm", "yarn")
_USUAL_FOLDERS = ("/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin")
_LONG_WAIT, _LONGEST_WAIT = 120_000, 3_600_000


def _set_variables(config: Config, server: Server, values: dict[str, str]) -> Edits | None:
    env = server.roles.get("env")
    if server.launch is None or server.launch.border or server.dialect.field_for("env") is None:
        return None
    if env is None:
        return put_roles(config, server, {"env": values})
    return config.editor.update(env, values) if env.kind == "object" else None


def _present(server: Server, name: str) -> list[Node]:
    return [node for key, node in server.members("env").items() if key == name]


def _replace(patient: Patient, word: Word, *texts: str) -> Edits | None:
    return word_edits(patient.config, patient.server, {word: texts}) if len(patient.servers) == 1 else None


def full_path(patient: Patient, path: str) -> Repair | None:
    config, program = patient.config, program_name(patient.names["program"])
    parts: list[Edits | None] = []
    dropped: list[Node] = []
    for server in patient.servers:
        launch = server.launch
        if launch is None:
            return None
        # Behind wsl or ssh, or in a container, a program is looked for on another system.
        is_elsewhere = launch.is_container or launch.border
        own = (launch.words[0],) if launch.border else (launch.words[0], launch.inner[0])
        word = next((word for word in own if program_name(word.text) == program), None)
        if word is None and is_elsewhere:
            return None
        if word:
            parts.append(word_edits(config, server, {word: [path]}) if word.is_whole else None)
            dropped.append(word.node)
        # npx looks for node on the PATH, and so do the servers that it starts.
        is_sought = word is None or program in _NODE_SCRIPTS
        if is_sought and _takes_path(patient, server, path):
            parts.append(_set_variables(config, server, {"PATH": _search_path(patient, server, dirname(path))}))
        elif word is None:
            return None
    title = _('Use the full path of "{program}"', program=patient.names["program"])
    return repair(title, combined(*parts), drops=dropped)


def _takes_path(patient: Patient, server: Server, path: str) -> bool:
    is_withheld = "PATH" in server.dialect.start.withheld_env or server.dialect.field_for("env") is None
    return patient.os != "windows" and not is_windows_path(path) and not is_withheld


def _search_path(patient: Patient, server: Server, first: str) -> str:
    present = [node.text for node in _present(server, "PATH") if node.text]
    usual = [*(["/opt/homebrew/bin"] if patient.os != "linux" else []), *_USUAL_FOLDERS]
    return ":".join([first, *(present or (folder for folder in usual if folder != first))])


def through_cmd(patient: Patient, answer: str) -> Repair | None:
    """By its bare name, which cmd looks up itself, a launcher has no space to be cut at."""
    parts: list[Edits | None] = []
    dropped: list[Node] = []
    for server in patient.servers:
        launch = server.launch
        if launch is None or launch.shell not in (None, "cmd") or launch.border:
            return None
        word = launch.inner[0]
        is_launcher = launch.program in _NODE_SCRIPTS
        if not is_launcher and not word.text.lower().endswith((".cmd", ".bat")):
            return None
        texts = [
            *([] if launch.shell else ["cmd", "/c"]),
            launch.program if is_launcher and " " in word.text else word.text,
        ]
        if texts == [word.text] or " " in texts[-1]:
            return None
        parts.append(word_edits(patient.config, server, {word: texts}))
        dropped.append(word.node)
    return repair(_("Start it through cmd /c"), combined(*parts), drops=dropped)


def uvx_option(option: str, value: str) -> Make:
    def make(patient: Patient, answer: str) -> Repair | None:
        launch = patient.server.launch
        # A shell would read the `<` of a version.
        if launch is None or launch.program != "uvx" or launch.shell or patient.server.dialect.start.uses_shell:
            return None
        if any(option == "--python" or given.value == value for given in launch.named(option)):
            return None
        edits = _replace(patient, launch.inner[0], launch.inner[0].text, option, value)
        return repair(_('Add "{words}"', words=f"{option} {value}"), edits)

    return make


def package(patient: Patient, name: str) -> Repair | None:
    found = patient.server.launch and patient.server.launch.package
    if not found or found.ecosystem == "container" or found.word.text.startswith("-"):
        return None
    # What is missing may be a package that this one needs.
    if patient.names.get("package", found.name).lower() != found.name.lower():
        return None
    return repair(_("Use another package name"), _replace(patient, found.word, name), drops=[found.word.node])


def script_path(patient: Patient, path: str) -> Repair | None:
    script = patient.server.launch and patient.server.launch.script
    if not script or not script.is_whole:
        return None
    return repair(_("Use the full path of the script"), _replace(patient, script, path), drops=[script.node])


def variable(name: str) -> Make:
    """Set one variable to the answer."""
    return lambda patient, answer: variables(**{name: answer})(patient, answer)


def variables(**values: str) -> Make:
    """Set these variables, unless the entry has them already."""

    def make(patient: Patient, answer: str) -> Repair | None:
        server = patient.server
        if len(patient.servers) > 1 or server.launch is None or server.launch.is_container:
            return None
        present = [node for name in values for node in _present(server, name)]
        if [node.text for node in present] == list(values.values()):
            return None
        edits = _set_variables(patient.config, server, values)
        return repair(_("Set {variable}", variable=", ".join(values)), edits, drops=present)

    return make


def missing_variable(patient: Patient, value: str) -> Repair | None:
    server, name = patient.server, patient.names["variable"]
    if len(patient.servers) > 1 or server.launch is None:
        return None
    edits = _set_variables(patient.config, server, {name: value})
    passed = (option.value for option in server.launch.named("-e", "--env"))
    if server.launch.is_container and name not in passed:
        run = server.launch.subcommands[-1]
        edits = combined(edits, _replace(patient, run, run.text, "-e", name))
    follow_up = _("The file now holds that value. If it is a key, do not share or commit the file.")
    return repair(_("Set {variable}", variable=name), edits, follow_up=follow_up, drops=_present(server, name))


def longer(role: Role, *, if_set: bool = False) -> Make:
    def make(patient: Patient, answer: str) -> Repair | None:
        server = patient.server
        node = server.roles.get(role)
        field = server.field_of(role) if node else server.dialect.field_for(role)
        if field is None or not field.milliseconds or (node.kind != "number" if node else if_set):
            return None
        present = node.value * field.milliseconds if node else 0
        if not present < _LONGEST_WAIT:
            return None
        wait = int(min(max(2 * present, _LONG_WAIT), _LONGEST_WAIT))
        amount = wait // field.milliseconds
        edits = (
            patient.config.editor.replace(node, amount) if node else put_roles(patient.config, server, {role: amount})
        )
        return repair(_("Wait up to {seconds} seconds", seconds=wait // 1000), edits, drops=[node] if node else [])

    return make


def newer_transport(patient: Patient, answer: str) -> Repair | None:
    config, server = patient.config, patient.server
    relayed = server.launch and server.launch.relayed_url
    url = (relayed.node if relayed.is_whole else None) if relayed else server.roles.get("url")
    if url is None or url.text is None:
        return None
    is_typed = not relayed and server.transport == "sse" and server.dialect.field_for("type") is not None
    retyped = set_type(config, server, "http", safe=False) if is_typed else None
    if endpoint_transport(url.text) != "sse" or (is_typed and retyped is None):
        return retyped
    moved = config.editor.replace(url, re.sub(r"/sse(?=/?(?:[?#]|$))", "/mcp", url.text, count=1))
    edits = combined(moved, retyped.edits if retyped else ())
    types = [server.roles["type"]] if retyped and "type" in server.roles else []
    return repair(_("Try the address that ends in /mcp"), edits, respells=types, drops=[url])
