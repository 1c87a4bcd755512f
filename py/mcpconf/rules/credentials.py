"""Rules on secrets in the file, and on the way they travel."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.addresses import UNKNOWN_HOST, parse_url, with_sample_values
from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import Message, _
from mcpconf.base.references import Form, variable_name
from mcpconf.base.rule import Rule
from mcpconf.clients.model import Role
from mcpconf.config.edits import move_to_variable
from mcpconf.config.reading import Config
from mcpconf.config.respelling import reference_to
from mcpconf.config.servers import Server
from mcpconf.rules.finding import Finding, note, repair, span, warning
from mcpconf.rules.variables import by_name_advice
from mcpconf.secrets.search import Secret
from mcpconf.syntax.tree import Node, Repair

_SENSITIVE_ROLES: tuple[Role, ...] = ("args", "env", "headers")
_SIGNS = {
    "token": _("This has the shape of an access token, so it is likely a secret."),
    "named": _("Going by its name, this value is likely a secret."),
    "url": _("This address or connection string seems to hold a credential."),
    "random": _("This value looks random, as keys do, so it may be a secret."),
}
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
)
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
)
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


def check(config: Config, server: Server) -> Iterator[Finding]:
    report = note if config.how == "chosen" and not config.client.is_generic else warning
    for role in _SENSITIVE_ROLES:
        node = server.roles.get(role)
        if role == "args" and node is None and len(server.roles.get("command", server.name).items) > 1:
            node = server.roles["command"]
        if node and (node.items or node.members):
            message = _(
                '"{key}" is a place that can hold sensitive data. That does not mean that any value here is a secret.',
                key=node.label,
            )
            yield report(
                SENSITIVE_PLACE, server, node.label, message, _("Look it over before you share or commit the file.")
            )
    if finding := _unencrypted(server):
        yield finding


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
    message = _("This address uses plain http to another computer, so the traffic can be read and changed on the way.")
    return warning(PLAIN_HTTP, server, node, message, _("Use https if the server offers it."))


def check_file(config: Config) -> Iterator[Finding]:
    for secret in config.masks.secrets:
        server = config.server_holding(secret.node) if secret.node else None
        role = server.string_roles.get(secret.node) if server and secret.node else None
        fix = _move_out(config, server, role, secret) if server and role else None
        advice = _keep_it_out(config, server, role)
        # An app's other settings are not mcpconf's to judge, but they leak with the file.
        elsewhere = config.holds_other_settings and secret.node is not None and server is None
        finding = (note if elsewhere else warning)(
            LIKELY_SECRET, server, span(secret.start, secret.end), _SIGNS[secret.kind], advice, fix
        )
        finding.consequence = _ROTATE
        yield finding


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


def _move_out(config: Config, server: Server, role: Role, secret: Secret) -> Repair | None:
    node = secret.node
    if node is None or secret.inner is None:
        return None
    start, end = secret.inner
    before, after = node.value[:start], node.value[end:]
    is_whole_variable = role == "env" and node.key is not None and not before and not after
    name = _variable_for(config, server, node, secret, is_whole_variable)
    if reference := reference_to(name, server.dialect.variables, role):
        edits = config.editor.replace(node, before + reference + after)
    elif is_whole_variable or (role == "headers" and before in ("", "Bearer ") and not after):
        edits = move_to_variable(config, server, role, node, name, bearer=bool(before))
    else:
        return None
    follow_up = _("Set the variable {name} to the value that was in the file.", name=name)
    return repair(_("Move it into the variable {name}", name=name), edits, follow_up=follow_up)


def _variable_for(config: Config, server: Server, node: Node, secret: Secret, is_whole_variable: bool) -> str:
    key = config.masks.shown(node.label) if is_whole_variable else ""
    if key.isidentifier() and key.isascii():
        return key
    label = "token" if secret.label.lower() == "authorization" else secret.label or "secret"
    return variable_name(f"{config.masks.shown(server.name)[:40]}_{label}")
