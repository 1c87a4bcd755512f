"""Rules on variable references and the environment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from mcpconf.base.keys import nearest
from mcpconf.base.messages import _
from mcpconf.base.references import (
    EDITOR_NAMES,
    ENVIRONMENT_FORMS,
    MISTYPED_REFERENCE,
    Form,
    Reference,
    find_references,
    is_deliberate,
    sole_variable,
    substituted,
)
from mcpconf.base.rule import Rule
from mcpconf.clients.model import NAMING_ROLES, Role
from mcpconf.config.advice import by_name_advice
from mcpconf.config.edits import move_to_variable, put_roles, repair
from mcpconf.config.expansion import left_unexpanded, shell_expands_tilde
from mcpconf.config.reading import Config
from mcpconf.config.respelling import home_reference, prompt_for, respell
from mcpconf.config.servers import Server
from mcpconf.rules.finding import Finding, warning
from mcpconf.syntax.tree import Node, Repair

# These servers expand a leading tilde in their arguments themselves.
_EXPANDS_TILDE = ("@modelcontextprotocol/server-filesystem",)
_MOST_COMPARED = 20
_NOT_IN_A_NAME = re.compile(r"[$%{=\s]")
_SURE_FORMS = (Form.BRACES, Form.ENV_PREFIX, Form.CURLY_ENV, Form.SECRETS, Form.JAVASCRIPT)


WITHHELD_VARIABLE = Rule(
    "withheld-variable",
    "connection",
    _("The client does not pass this variable on"),
    _("Some clients hold back variables that change how programs load, such as PYTHONPATH and NODE_OPTIONS."),
    bad={"command": "notes-server", "env": {"PYTHONPATH": "/opt/notes"}},
    good={"command": "/opt/notes/.venv/bin/notes-server"},
    client="gemini-cli",
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    for role, node in server.strings:
        text = node.value
        if "$" in text or "{" in text or "%" in text:
            yield from _references(config, server, role, node)
        if "~" in text and (finding := _tilde(config, server, role, node)):
            yield finding
    for role in NAMING_ROLES:
        if holder := server.roles.get(role):
            yield from _names(config, server, holder)
    if withheld := server.dialect.start.withheld_env:
        for name, node in server.members("env").items():
            if name.upper() in withheld:
                message = _(
                    '{client} does not pass "{name}" on to the server.', client=config.client.name, name=node.label
                )
                advice = _("Use full paths instead, or set it in a script that starts the server.")
                yield warning(WITHHELD_VARIABLE, server, node.label, message, advice)


NOT_A_VARIABLE_NAME = Rule(
    "not-a-variable-name",
    "connection",
    _("A field that takes a variable's name holds something else"),
    _("Codex and Goose look these up by name. With a dollar sign, or the value itself, they find no such variable."),
    bad={"url": "https://example.com/mcp", "bearer_token_env_var": "${NOTES_TOKEN}"},
    good={"url": "https://example.com/mcp", "bearer_token_env_var": "NOTES_TOKEN"},
    fixable=True,
    client="codex",
)


def _names(config: Config, server: Server, holder: Node) -> Iterator[Finding]:
    for node in holder.items or holder.members.values() or (holder,):
        if node.text and (_NOT_IN_A_NAME.search(node.text) or config.holds_secret(node)):
            name = sole_variable(node.text)
            fix = (
                repair(_("Keep only the name"), config.editor.replace(node, name), safe=True, respells=[node])
                if name
                else None
            )
            message = _('"{key}" takes the name of a variable, not a reference or a value.', key=holder.label)
            advice = _("Write the bare name, and set that variable where the app starts.")
            yield warning(NOT_A_VARIABLE_NAME, server, node, message, advice, fix)


def _references(config: Config, server: Server, role: Role, node: Node) -> Iterator[Finding]:
    variables = server.dialect.variables
    references = find_references(node.value)
    if finding := _malformed(config, server, role, node):
        yield finding
    elif unexpanded := left_unexpanded(server, role, node, references):
        yield _unexpanded(config, server, role, node, unexpanded)
    if role in variables.dollar_eaten_in and (finding := _eaten(config, server, node, references)):
        yield finding
    for reference in references:
        if not variables.expands(reference.form, reference.name, role) or not is_deliberate(reference, node.value):
            continue
        if reference.form is Form.INPUT and reference.name not in config.inputs:
            yield _undefined_input(config, server, node, reference.name)
            return
        if variables.own_env_only and reference.name not in server.own_variables:
            yield _undeclared(config, server, node, reference.name)
            return


MALFORMED_VARIABLE = Rule(
    "malformed-variable",
    "connection",
    _("A variable reference is mistyped"),
    _("With a missing dollar or brace, or a space inside, a reference is just text."),
    bad={"command": "node", "args": ["{workspaceFolder}/index.js"]},
    good={"command": "node", "args": ["${workspaceFolder}/index.js"]},
    fixable=True,
    client="vscode",
)


def _malformed(config: Config, server: Server, role: Role, node: Node) -> Finding | None:
    variables = server.dialect.variables

    def mended(match: re.Match[str]) -> str:
        reference = "${" + match[str(match.lastgroup)].replace(" ", "") + "}"
        # Where `{env:NAME}` is a notation in its own right, the other rule speaks of it.
        own_notation = match.lastgroup == "undollared" and match[0].startswith("{env:")
        usable = all(variables.expands(found.form, found.name, role) for found in find_references(reference))
        return reference if usable and not own_notation else match[0]

    corrected = MISTYPED_REFERENCE.sub(mended, node.value)
    if corrected == node.value or node in server.script_nodes:
        return None
    fix = repair(_("Correct the reference"), config.editor.replace(node, corrected), safe=variables.known)
    message = _("This looks like a mistyped variable reference, which is passed on as plain text.")
    advice = _("Write it as {form}, with the dollar sign, both braces and no space.", form=Form.OTHER.value)
    return warning(MALFORMED_VARIABLE, server, node, message, advice, fix)


UNEXPANDED_VARIABLE = Rule(
    "unexpanded-variable",
    "connection",
    _("A variable is written in a way that this client does not expand"),
    _(
        "Each client has its own notation, and some have none. In any other, the server receives the reference itself "
        "instead of the value."
    ),
    bad={"command": "notes-server", "env": {"REGION": "${env:REGION}"}},
    good={"command": "notes-server", "env": {"REGION": "${REGION}"}},
    fixable=True,
    client="claude-code",
)


def _unexpanded(config: Config, server: Server, role: Role, node: Node, references: list[Reference]) -> Finding:
    client, variables, form = config.client.name, server.dialect.variables, references[0].form
    # The name is not quoted: what looks like a reference may be part of a password.
    notation = (
        form.spell(references[0].name) if form is Form.EDITOR and references[0].name in EDITOR_NAMES else form.value
    )
    if config.client.evidence in ("observed", "source"):
        message = _(
            "{client} does not expand {form} here, so the server does not get the value.", client=client, form=notation
        )
    else:
        message = _(
            "{client} is not known to expand {form} here, so the server may get it as plain text.",
            client=client,
            form=notation,
        )
    fix = _respelt(config, server, role, node, references) or _forwarded(config, server, role, node)
    if form not in ENVIRONMENT_FORMS and form is not Form.INPUT:
        advice = _("Write the full path or value instead.")
    elif variables.forms and role in variables.places:
        advice = _("{client} writes it {form}.", client=client, form=variables.forms[0].value)
    else:
        advice = by_name_advice(server, role) or _(
            "Write the value itself, or start the server from a script that sets it."
        )
    return warning(UNEXPANDED_VARIABLE, server, node, message, advice, fix)


def _respelt(config: Config, server: Server, role: Role, node: Node, references: list[Reference]) -> Repair | None:
    spellings = [
        (found, spelling) for found in references if (spelling := respell(found, server.dialect, role, config.os))
    ]
    if len(spellings) < len(references):
        return None
    # In lower case, `${name}` may be the server's own template.
    is_sure = all(
        found.form in _SURE_FORMS and (found.name.isupper() or found.form is not Form.BRACES) for found in references
    )
    checked_unexpanded = role == "url" and server.dialect.bad_urls == "rejected"
    safe = config.client.evidence in ("observed", "source") and is_sure and not checked_unexpanded
    prompted = any(found.form is Form.INPUT for found in references)
    follow_up = _("Set the variable that the line now names: nothing will ask you for its value.") if prompted else None
    edits = config.editor.replace(node, substituted(node.value, spellings))
    return repair(_("Use this client's notation"), edits, safe=safe, follow_up=follow_up, respells=[node])


def _forwarded(config: Config, server: Server, role: Role, node: Node) -> Repair | None:
    if role == "args" and server.launch and server.launch.is_container:
        return _passed_to_container(config, server, node)
    if role not in ("env", "headers") or node.key is None:
        return None
    bearer = (
        sole_variable(node.value, "Bearer ")
        if role == "headers" and node.key.value.lower() == "authorization"
        else None
    )
    name = bearer or sole_variable(node.value)
    if name is None:
        return None
    renamed = role == "env" and name != node.key.value
    follow_up = _('Set the variable "{name}" where the app starts.', name=node.key) if renamed else None
    edits = move_to_variable(config, server, role, node, name, bearer=bearer is not None)
    return repair(
        _("Pass the variable by name"),
        edits,
        safe=not renamed and "input:" not in node.value,
        follow_up=follow_up,
        respells=[server.roles[role].label, node],
    )


def _passed_to_container(config: Config, server: Server, node: Node) -> Repair | None:
    """Docker copies `-e NAME` from its own environment."""
    name = node.value.partition("=")[0]
    if sole_variable(node.value, f"{name}=") != name or name not in server.own_variables:
        return None
    return repair(_("Pass the variable by name"), config.editor.replace(node, name), respells=[node])


EATEN_DOLLAR = Rule(
    "eaten-dollar",
    "connection",
    _("A dollar sign will be taken for a variable"),
    _(
        "Gemini CLI reads a dollar sign and the word after it as a variable, and removes both if it is not set. "
        "That cuts passwords short."
    ),
    bad={"command": "notes-server", "env": {"CURRENCY": "us$dollar"}},
    good={"command": "notes-server", "env": {"CURRENCY": "us\\$dollar"}},
    fixable=True,
    client="gemini-cli",
)


def _eaten(config: Config, server: Server, node: Node, references: list[Reference]) -> Finding | None:
    text, escape = node.value, server.dialect.variables.literal_dollar
    eaten = [
        found
        for found in references
        if found.form is Form.BARE and not is_deliberate(found, text) and text[found.start - 1 : found.start] != "\\"
    ]
    if not eaten or escape is None:
        return None
    escaped = substituted(text, ((found, escape + found.name) for found in eaten))
    fix = repair(_("Protect the dollar sign"), config.editor.replace(node, escaped))
    message = _(
        "{client} reads the dollar sign and the word after it as a variable, and cuts both out if it is not set.",
        client=config.client.name,
    )
    return warning(
        EATEN_DOLLAR, server, node, message, _("To keep it, put two backslashes before the dollar sign."), fix
    )


UNDEFINED_VARIABLE = Rule(
    "undefined-variable",
    "connection",
    _("A reference has no definition in the file"),
    _(
        "VS Code prompts only for the inputs that the file defines, and Goose expands only the variables that the "
        "entry names."
    ),
    bad='{"servers": {"notes": {"command": "notes-server", "args": ["${input:region}"]}}}',
    good='{\n  "inputs": [{"type": "promptString", "id": "region", "description": "Region"}],\n'
    '  "servers": {"notes": {"command": "notes-server", "args": ["${input:region}"]}}\n}',
    fixable=True,
    client="vscode",
)


def _undefined_input(config: Config, server: Server, node: Node, name: str) -> Finding:
    root = config.document.root
    parent = root and root.at(config.file.roots[0][:-1])
    definition = prompt_for(name)
    if parent and "inputs" in parent.members:
        inputs = parent.members["inputs"]
        edits = (
            config.editor.splice(inputs, len(inputs.items), len(inputs.items), [definition])
            if inputs.kind == "array"
            else None
        )
    else:
        edits = config.editor.update(parent, {"inputs": [definition]}) if parent else None
    message = _(
        'This refers to an input that "inputs" does not define, so {client} cannot ask for it.',
        client=config.client.name,
    )
    advice = _('Add an item with this "id" to "inputs", or correct the name.')
    fix = repair(_("Define the input"), edits)
    if near := nearest(name, islice(config.unused_inputs, _MOST_COMPARED)):
        renamed = node.value.replace(Form.INPUT.spell(name), Form.INPUT.spell(near))
        fix = repair(_("Correct the reference"), config.editor.replace(node, renamed), respells=[node])
    return warning(UNDEFINED_VARIABLE, server, node, message, advice, fix)


def _undeclared(config: Config, server: Server, node: Node, name: str) -> Finding:
    key, listed = server.dialect.key_for("forwarded_env"), server.roles.get("forwarded_env")
    names = [item.data() for item in listed.items] if listed else []
    fix = repair(_('Add it to "{key}"', key=key), put_roles(config, server, {"forwarded_env": [*names, name]}))
    message = _(
        "{client} expands only the variables that this entry names, and this is not one of them.",
        client=config.client.name,
    )
    return warning(UNDEFINED_VARIABLE, server, node, message, _('List its name in "{key}".', key=key), fix)


UNEXPANDED_TILDE = Rule(
    "unexpanded-tilde",
    "connection",
    _("A path starts with a tilde"),
    _("A shell turns ~ into the home folder, but most clients start servers without one."),
    bad={"command": "node", "args": ["~/notes/index.js"]},
    good={"command": "node", "args": ["${HOME}/notes/index.js"]},
    fixable=True,
    client="claude-code",
)


def _tilde(config: Config, server: Server, role: Role, node: Node) -> Finding | None:
    variables, launch = server.dialect.variables, server.launch
    flag, equals, path = (
        node.value.rpartition("=") if role == "args" and node.value.startswith("-") else ("", "", node.value)
    )
    if not (path == "~" or path.startswith(("~/", "~\\"))) or role in ("url", "headers", "bearer_token"):
        return None
    if (role in variables.tilde_places and not equals) or shell_expands_tilde(server, role, node):
        return None
    if launch and role == "args" and launch.package and launch.package.name in _EXPANDS_TILDE:
        return None
    home = home_reference(variables, role, config.os) if variables.known else None
    edits = config.editor.replace(node, flag + equals + home + path[1:]) if home else None
    if config.client.is_generic:
        message = _("Most apps do not turn ~ into your home folder.")
    else:
        message = _("{client} is not known to turn ~ into your home folder here.", client=config.client.name)
    advice = _("Write the full path, or start it with {home}.", home=home) if home else _("Write the full path.")
    return warning(
        UNEXPANDED_TILDE, server, node, message, advice, repair(_("Use a variable for the home folder"), edits)
    )
