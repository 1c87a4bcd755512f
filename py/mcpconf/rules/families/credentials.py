"""Rules on secrets in the file, and on the way they travel."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from mcpconf.base.addresses import UNKNOWN_HOST, parse_url, with_sample_values
from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import Message, _
from mcpconf.base.references import Form, deliberate_references, find_references
from mcpconf.base.rule import Rule
from mcpconf.clients.roles import Role
from mcpconf.model.advice import by_name_advice
from mcpconf.model.config import Config
from mcpconf.model.reference_notation import VariableNames, is_common_name, named_after, reference_to, variables_of
from mcpconf.model.repairs import move_to_variable
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.secrets.search import Secret
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair, stretch

OF_TRUST = True
_SENSITIVE_ROLES: tuple[Role, ...] = ("args", "env", "headers")
_SIGNS = {
    "token": _("The value has the shape of an access token, so it is likely a secret."),
    "named": _("Going by its name, this value is likely a secret."),
    "url": _("The address or connection string seems to hold a credential."),
    "random": _("The value looks random, as keys do, so it may be a secret."),
}
# Each repair holds the whole value anew, so a long list of logins would take quadratic memory.
_MOST_MOVED = 8
_ROTATE = _("If this file was ever shared or committed, rotate the key.")


SENSITIVE_PLACE = Rule(
    "sensitive-place",
    "trust",
    _("Arguments, environment variables and headers can hold sensitive data"),
    _(
        "These are the places where keys and private paths usually go. "
        "The finding is about the place, and says nothing of the values in it."
    ),
    bad={"url": "https://example.com/mcp", "headers": {"X-Mode": "demo"}},
    good={"url": "https://example.com/mcp"},
    traits=["reminder", "left-to-reader"],
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    for role in _SENSITIVE_ROLES:
        node = server.roles.get(role)
        if role == "args" and node is None and len(server.roles.get("command", server.name).items) > 1:
            node = server.roles["command"]
        if node and (node.items or node.members):
            message = _(
                '"{key}" is a place that can hold sensitive data. That does not mean that any value here is a secret.',
                key=node.label,
            )
            is_unplaced = config.client.is_generic and not config.filename
            report = warning if is_unplaced and config.masks.hides(node) else note
            yield report(
                SENSITIVE_PLACE, server, node.label, message, _("Look it over before you share or commit the file.")
            )
    if finding := _unencrypted(server):
        yield finding


PLAIN_HTTP = Rule(
    "plain-http",
    "trust",
    _("A remote server is reached without encryption"),
    _("Over plain http, anyone on the way can read and change what the app and the server exchange."),
    bad={"url": "http://example.com/mcp"},
    good={"url": "https://example.com/mcp"},
)

CREDENTIALS_OVER_HTTP = Rule(
    "credentials-over-http",
    "trust",
    _("Credentials are sent without encryption"),
    _("Anyone on the way can copy a token that is sent over plain http, and then act as you."),
    bad={"url": "http://example.com/mcp", "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"}},
    good={"url": "https://example.com/mcp", "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"}},
)


def _unencrypted(server: Server) -> Finding | None:
    relayed = server.launch.relayed_url if server.launch else None
    node = relayed.node if relayed else server.roles.get("url")
    text = relayed.text if relayed else server.text("url") or ""
    if node is None or not text.lstrip()[:5].lower().startswith(("http:", "ws:")):
        return None
    address = parse_url(with_sample_values(text))
    if address is None or address.is_loopback or address.host == UNKNOWN_HOST:
        return None
    names = [*server.members("headers"), *server.members("header_variables")]
    names += [word.text.partition(":")[0] for word in server.launch.relayed_headers] if server.launch else []
    names += [pair.partition("=")[0] for pair in text.partition("?")[2].split("&")]
    has_token = (
        "bearer_token" in server.roles
        or "bearer_variable" in server.roles
        or "@" in text.partition("//")[2].partition("/")[0]
    )
    if has_token or any(map(is_secret_name, names)):
        message = _("Credentials go to this server over plain http, where anyone on the way can copy them.")
        return warning(
            CREDENTIALS_OVER_HTTP, server, node, message, _("Use https, and rotate the key if it was already sent.")
        )
    message = _("The address uses plain http to another computer, so the traffic can be read and changed on the way.")
    return warning(PLAIN_HTTP, server, node, message, _("Use https if the server offers it."))


LIKELY_SECRET = Rule(
    "likely-secret",
    "trust",
    _("A value looks like a secret"),
    _(
        "Config files get committed, synced and pasted into bug reports. "
        "A flagged value may be no secret, and a secret may go unflagged."
    ),
    bad={"command": "notes-server", "env": {"DB_PASSWORD": "plum-otter-41"}},
    good={"command": "notes-server", "env": {"DB_PASSWORD": "${DB_PASSWORD}"}},
    fixable=True,
    client="claude-code",
    traits=["secret"],
)


def check_file(config: Config) -> Iterator[Finding]:
    if config.masks.secrets:
        yield from _likely_secrets(config, _names_in_use(config))


def variables_in_use(config: Config) -> dict[str, str | None]:
    """List the variables that the next file must not take for another value, once this one's keys are moved out."""
    names = _names_in_use(config)
    _likely_secrets(config, names)
    return names.values


def _names_in_use(config: Config) -> VariableNames:
    in_text = (found.name for found in find_references(config.document.text))
    own = dict.fromkeys(chain(in_text, *map(variables_of, config.servers)))
    return VariableNames({**own, **config.variables_in_use})


def _likely_secrets(config: Config, names: VariableNames) -> list[Finding]:
    secrets, findings = config.masks.secrets, []
    counts = Counter(secret.node for secret in secrets)
    for secret in secrets:
        server = config.server_holding(secret.node) if secret.node else None
        role = server.string_roles.get(secret.node) if server and secret.node else None
        movable = server and role and counts[secret.node] <= _MOST_MOVED
        fix = _move_out(config, server, role, secret, names) if server and role and movable else None
        advice = _keep_it_out(config, server, role)
        seen = Finding(LIKELY_SECRET, server, stretch(secret.start, secret.end), _SIGNS[secret.kind], advice, fix)
        # An app's other settings are not mcpconf's to judge, but they leak with the file.
        elsewhere = config.holds_other_settings and secret.node is not None and server is None
        findings.append(seen.as_note(_ROTATE) if elsewhere else seen.as_warning(_ROTATE))
    return findings


def _keep_it_out(config: Config, server: Server | None, role: Role | None) -> Message:
    if server is None or role is None:
        return _("Remove it, or keep this file private.")
    client, variables = config.client.name, server.dialect.variables
    if advice := by_name_advice(server, role) if role not in variables.places or not variables.forms else None:
        return advice
    if not variables.known:
        return _(
            "If the app expands variables, refer to one here, often as {form}. Otherwise keep the file private.",
            form=variables.forms[0].value,
        )
    if Form.INPUT in variables.forms:
        return _(
            "Have {client} ask for it with {prompt}, or read it from the environment with {form}.",
            client=client,
            prompt=Form.INPUT.value,
            form=variables.forms[0].value,
        )
    if reference_to("NAME", variables, role):
        return _("Keep it in a variable, and write {form} here.", form=variables.forms[0].value)
    return _(
        "{client} has no known way to keep this value out of the file. "
        "Keep the file private, or start the server from a script that sets the value.",
        client=client,
    )


def _move_out(config: Config, server: Server, role: Role, secret: Secret, names: VariableNames) -> Repair | None:
    node, variables = secret.node, server.dialect.variables
    if node is None or secret.inner is None or not variables.known:
        return None
    start, end = secret.inner
    before, value, after = node.value[:start], node.value[start:end], node.value[end:]
    if any(found.start < end and start < found.end for found in deliberate_references(node.value)):
        return None
    is_whole_variable = role == "env" and node.key is not None and not before and not after
    candidates = _variables_for(config, server, node, secret, is_whole_variable)
    edits, dropped = None, [node]
    if reference_to("NAME", variables, role):
        name = names.first_free(candidates[-1:] if is_common_name(candidates[0]) else candidates, value)
        edits = config.editor.replace(node, f"{before}{reference_to(name, variables, role)}{after}")
    elif is_whole_variable or (role == "headers" and before in ("", "Bearer ") and not after):
        name = names.first_free(candidates, value)
        # A variable that is passed on by name cannot be given another.
        if not is_whole_variable or name == node.label.value:
            edits = move_to_variable(config, server, role, node, name, bearer=bool(before))
            dropped.append(server.roles[role].label)
    if edits is None:
        return None
    follow_up = _("Set the variable {name} to the value that was in the file.", name=name)
    return repair(_("Move it into the variable {name}", name=name), edits, follow_up=follow_up, drops=dropped)


def _variables_for(config: Config, server: Server, node: Node, secret: Secret, is_whole_variable: bool) -> list[str]:
    key = config.masks.shown(node.label) if is_whole_variable else ""
    label = "token" if secret.label.lower() == "authorization" else key or secret.label or "secret"
    own = named_after(config.masks.shown(server.name), label)
    return [key, own] if key.isidentifier() and key.isascii() else [own]
