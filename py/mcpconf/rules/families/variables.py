"""Rules on variable references and the environment."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.records import replace
from mcpconf.base.references import (
    ENVIRONMENT_FORMS,
    MISTYPED_REFERENCE,
    Form,
    Reference,
    find_references,
    may_hold_reference,
    meant_reference,
    sole_variable,
    substituted,
)
from mcpconf.base.rule import Rule
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.masking.keywords import NAME_ENDINGS
from mcpconf.model.advice import by_name_advice
from mcpconf.model.config import Config
from mcpconf.model.expansion import left_unexpanded, shell_expands_tilde
from mcpconf.model.reference_notation import home_reference, reference_to, respell
from mcpconf.model.repairs import move_to_variable
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair

# These servers expand a leading tilde in their arguments themselves.
_EXPANDS_TILDE = ("@modelcontextprotocol/server-filesystem",)
_NOT_IN_A_NAME = regex(r"[$%{=\s]")
_SURE_FORMS = (Form.BRACES, Form.ENV_PREFIX, Form.CURLY_ENV, Form.SECRETS, Form.JAVASCRIPT)


WITHHELD_VARIABLE = Rule(
    "withheld-variable",
    "connection",
    _("The client does not pass this variable on"),
    _("Some clients hold back variables that change how programs load, such as PYTHONPATH and NODE_OPTIONS."),
    bad=entry("notes-server", PYTHONPATH="/opt/notes"),
    good=entry("/opt/notes/.venv/bin/notes-server"),
    client="gemini-cli",
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    for role, node in server.strings:
        text = node.value
        if may_hold_reference(text) and node not in config.refused_nodes:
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
    if finding := _malformed(config, server, role, node):
        yield finding
    elif unexpanded := left_unexpanded(server, role, node, find_references(node.value)):
        finding = _unexpanded(config, server, role, node, unexpanded)
        if all(_may_be_literal(found, node.value) for found in unexpanded):
            finding = replace(finding, repair=None).as_note(_("If the dollar sign is part of a name, all is well."))
        yield finding


def _may_be_literal(reference: Reference, text: str) -> bool:
    """A bare `$NAME` that is one item of a list, and is not named as variables are."""
    is_item = reference.form is Form.BARE and "," in text and text[reference.end : reference.end + 1] in ("", ",")
    return is_item and reference.name.lower().rpartition("_")[2] not in NAME_ENDINGS


MALFORMED_VARIABLE = Rule(
    "malformed-variable",
    "connection",
    _("A variable reference is mistyped"),
    _("With a missing dollar or brace, or a space inside, a reference is just text."),
    bad=entry("node {workspaceFolder}/index.js"),
    good=entry("node ${workspaceFolder}/index.js"),
    fixable=True,
    client="vscode",
)


def _malformed(config: Config, server: Server, role: Role, node: Node) -> Finding | None:
    variables = server.dialect.variables

    def mended(match: re.Match[str]) -> str:
        reference = meant_reference(match)
        # Where `{env:NAME}` is a notation in its own right, the other rule speaks of it.
        own_notation = [found.form for found in find_references(match[0])] == [Form.CURLY_ENV]
        usable = all(variables.expands(found.form, found.name, role) for found in find_references(reference))
        return reference if usable and not own_notation else match[0]

    corrected = MISTYPED_REFERENCE.sub(mended, node.value)
    if corrected == node.value or node in server.script_nodes:
        return None
    fix = repair(_("Correct the reference"), config.editor.replace(node, corrected), safe=variables.known)
    message = _('"{word}" seems to hold a mistyped variable, which is passed on as plain text.', word=node)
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
    bad=entry("notes-server", REGION="${env:REGION}"),
    good=entry("notes-server", REGION="${REGION}"),
    fixable=True,
    client="claude-code",
    traits=["notation"],
)


def _unexpanded(config: Config, server: Server, role: Role, node: Node, references: list[Reference]) -> Finding:
    client, variables, form = config.client.name, server.dialect.variables, references[0].form
    # The name is not quoted: what looks like a reference may be part of a password.
    name, colon, _argument = references[0].name.partition(":")
    notation = form.spell(f"{name}:NAME" if colon else name) if form is Form.EDITOR else form.value
    if config.client.is_first_hand:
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
    elif own := reference_to("NAME", variables, role):
        advice = _("{client} writes it {form}.", client=client, form=own)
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
    checked_unexpanded = role == "url" and server.dialect.strictness.bad_urls == "rejected"
    safe = config.client.is_first_hand and is_sure and not checked_unexpanded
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
    prompted = any(found.form is Form.INPUT for found in find_references(node.value))
    if name is None:
        return None
    renamed = role == "env" and name != node.key.value
    follow_up = _('Set the variable "{name}" where the app starts.', name=node.key) if renamed else None
    edits = move_to_variable(config, server, role, node, name, bearer=bearer is not None)
    return repair(
        _("Pass the variable by name"),
        edits,
        safe=not renamed and not prompted,
        follow_up=follow_up,
        respells=[server.roles[role].label, node],
    )


def _passed_to_container(config: Config, server: Server, node: Node) -> Repair | None:
    """Shorten `-e NAME=$NAME` to `-e NAME`, which Docker copies from its own environment."""
    name = node.value.partition("=")[0]
    if sole_variable(node.value, f"{name}=") != name or name not in server.own_variables:
        return None
    return repair(_("Pass the variable by name"), config.editor.replace(node, name), respells=[node])


UNEXPANDED_TILDE = Rule(
    "unexpanded-tilde",
    "connection",
    _("A path starts with a tilde"),
    _("A shell turns ~ into the home folder, but most clients start servers without one."),
    bad=entry("node ~/notes/index.js"),
    good=entry("node ${HOME}/notes/index.js"),
    fixable=True,
    client="claude-code",
    traits=["notation"],
)


def _tilde(config: Config, server: Server, role: Role, node: Node) -> Finding | None:
    variables, launch = server.dialect.variables, server.launch
    flag, equals, path = (
        node.value.rpartition("=") if role == "args" and node.value.startswith("-") else ("", "", node.value)
    )
    if launch and launch.is_container and (mount := re.match(r"(.*\b(?:src|source))=(~.*)", node.value[:2000])):
        flag, equals, path = mount[1], "=", node.value[mount.start(2) :]
    if not (path == "~" or path.startswith(("~/", "~\\"))) or role in ("url", "headers", "bearer_token"):
        return None
    if (variables.expands_tilde(role) and not equals) or shell_expands_tilde(server, role, node):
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
