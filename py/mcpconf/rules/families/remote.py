"""Rules on a remote server's address and headers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.addresses import Transport, endpoint_transport, parse_url, with_sample_values
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.records import replace
from mcpconf.base.references import deliberate_references, sole_variable
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.repairs import set_type
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, handled, note, rejects_entry, warning
from mcpconf.shell.model import Word
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Node, Repair

_HEADER_NAME = regex(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_ILLEGAL_IN_HEADER = regex(r"[^\t\x20-\x7e\x80-\xff]")
_TOKEN_VARIABLE = regex(r"token|key|pat$|jwt", re.IGNORECASE)
_HOST_FIRST = regex(r"(?:localhost|[\w-]++(?:\.[\w-]++)++)(?::\d{1,5})?(?:/|$)")
# An address inside what a chat or a README puts round it, or after a mistyped scheme.
_WRAPPED = regex(r"""(?:\[[^\]]*+\]\(|[<"'`(])(https?://[^\s<>"'`()]++)[>"'`)]""")
_MISTYPED_SCHEME = regex(r"(?i)(?:h?t{1,3}p{1,2}|htpt)(s?)(?::/{0,3}|;?//)(?=[\w\[])")
_REPEATED_WORDS = regex(
    r"(?i)(?:authorization: ?(?:bearer ++)*|(?:bearer ++){2,}|(?:baerer|bearar|barer|beaer|berer) ++)"
)
_MISNAMED_HEADER = regex(r"(?i)bearer|authori[sz]?ation|authorizaton|authorizations|autorization|athorization")
_URL = "https://example.com/mcp"


def check(config: Config, server: Server) -> Iterator[Finding]:
    for header in server.launch.relayed_headers if server.launch else ():
        if finding := _relayed_scheme(config, server, header):
            yield finding
    if server.side != "remote":
        return
    url = server.roles["url"]
    if url.kind == "string" and (finding := _malformed(config, server, url) or _mismatch(config, server, url)):
        yield finding
    for name, node in server.members("headers").items():
        if finding := _header(config, server, name, node):
            yield finding


MALFORMED_URL = Rule(
    "malformed-url",
    "connection",
    _("An address is malformed"),
    _(
        "A remote server needs a full address that starts with https:// or http://. "
        "Some clients check it before they expand variables."
    ),
    bad={"url": "example.com/mcp"},
    good={"url": _URL},
    fixable=True,
)


def _malformed(config: Config, server: Server, url: Node) -> Finding | None:
    dialect, text = server.dialect, url.value
    if server.field_of("url").shape.prefixes:
        return None  # The client has said itself which addresses it takes.
    sample = with_sample_values(text)
    address = parse_url(sample)
    schemes = ("ws", "wss") if server.transport == "ws" else ("http", "https")
    refused_as_written = dialect.strictness.bad_urls == "rejected" and parse_url(text) is None
    if address and address.scheme in schemes and address.has_slashes:
        return _checked_unexpanded(config, server, url) if refused_as_written else None
    if not text.strip():
        found = _("is empty")
    elif address is None and "://" in text:
        found = _("has a host or a port that is not valid")
    elif "://" in text:
        found = _("starts with another scheme")
    else:
        found = _("does not start with a scheme and two slashes")
    message = _('"{key}" {found}. It must be a full http or https address.', key=url.label, found=found)
    seen = Finding(
        MALFORMED_URL, server, url, message, _("Write it like {example}.", example=_URL), _add_scheme(config, url)
    )
    if dialect.strictness.bad_urls == "rejected" and not refused_as_written:
        return handled(config, seen, "ignored")
    return handled(config, seen, dialect.strictness.bad_urls)


def _add_scheme(config: Config, url: Node) -> Repair | None:
    wrapped, mistyped = _WRAPPED.fullmatch(url.value), _MISTYPED_SCHEME.match(url.value)
    better = wrapped[1] if wrapped else mistyped and f"http{mistyped[1].lower()}://{url.value[mistyped.end() :]}"
    if better and better != url.value and parse_url(better):
        return repair(_("Correct the address"), config.editor.replace(url, better), respells=[url])
    address = parse_url(f"http://{url.value}") if _HOST_FIRST.match(url.value) else None
    if address is None:
        return None
    scheme = "http://" if address.is_loopback else "https://"
    return repair(_("Add {scheme}", scheme=scheme), config.editor.replace(url, scheme + url.value))


def _checked_unexpanded(config: Config, server: Server, url: Node) -> Finding:
    variables = server.dialect.variables
    message = _("The address is checked before any variable is expanded, and is not valid as it is written.")
    seen = Finding(MALFORMED_URL, server, url, message, _("Write out its scheme, host and port."))
    expanded = all(variables.expands(found.form, found.name, "url") for found in deliberate_references(url.value))
    if expanded and variables.caveat:
        message = _("The address is valid only once its variable is expanded.")
        return replace(seen, message=message).as_warning(variables.caveat, may_cost="file")
    return rejects_entry(config, seen)


TRANSPORT_MISMATCH = Rule(
    "transport-mismatch",
    "connection",
    _("The type of connection does not suit the address"),
    _(
        "By convention, an address that ends in /mcp speaks Streamable HTTP, and one that ends in /sse the older SSE. "
        "With the wrong one, the server answers 404 or 405."
    ),
    bad={"type": "sse", "url": _URL},
    good={"type": "http", "url": _URL},
    fixable=True,
    client="claude-code",
)


def _mismatch(config: Config, server: Server, url: Node) -> Finding | None:
    dialect, suggested = server.dialect, endpoint_transport(url.value)
    chosen = server.transport
    if (
        suggested in (None, chosen)
        or chosen in (*dialect.transports.falls_back, "ws")
        or not dialect.transports.has_remote
    ):
        return None
    type_node = server.roles.get("type")
    if (type_node and not server.declared) or "transport_hint" in server.roles:
        return None
    message: Message
    if suggested == "http" and type_node:
        message = _("The type is SSE, but an address that ends in /mcp usually speaks Streamable HTTP.")
    elif suggested == "http" and not dialect.transports.types:
        message = _(
            '{client} uses SSE for "{key}", but an address that ends in /mcp usually speaks Streamable HTTP.',
            client=config.client.name,
            key=url.label,
        )
    elif suggested == "http":
        message = _(
            'With no "type", {client} uses SSE, but an address that ends in /mcp usually speaks Streamable HTTP.',
            client=config.client.name,
        )
    else:
        message = _("Streamable HTTP is used here, but an address that ends in /sse usually speaks only SSE.")
    assert suggested is not None
    # Where the type is at fault, that is what to point at.
    culprit = type_node if type_node and dialect.spelling(suggested) and not server.field_of("url").implies else url
    return warning(TRANSPORT_MISMATCH, server, culprit, message, *_cure(config, server, url, suggested))


def _cure(config: Config, server: Server, url: Node, suggested: Transport) -> tuple[Message, Repair | None]:
    dialect = server.dialect
    word, own = dialect.spelling(suggested), dialect.field_for("url", suggested)
    if word and not server.field_of("url").implies:
        advice = _('Unless the server\'s docs say otherwise, use the type "{type}".', type=word)
        return advice, set_type(config, server, suggested, safe=False)
    if own and (word or suggested in (own.implies, dialect.transports.untyped_url)):
        edits = config.editor.rename(url, own.key) if own.key not in server.node.members else None
        fix = repair(_('Rename it to "{key}"', key=own.key), edits, respells=[url.label])
        if word:
            return _('Use "{key}" with the type "{type}".', key=own.key, type=word), fix
        return _('The key here is "{key}".', key=own.key), fix
    stem, found, rest = url.value.rpartition("/sse")
    edits = config.editor.replace(url, f"{stem}/mcp") if found and rest in ("", "/") else None
    follow_up = _("Check in the server's docs that it has this address.")
    advice = _("Use the server's Streamable HTTP address, which often ends in /mcp, or reach it through mcp-remote.")
    return advice, repair(_("End the address in /mcp"), edits, follow_up=follow_up, respells=[url])


ILLEGAL_HEADER = Rule(
    "illegal-header",
    "connection",
    _("A header cannot be sent"),
    _(
        "HTTP allows no space or colon in a header's name, and no line break or non-Latin character in its value. "
        "The request fails before it leaves."
    ),
    bad={"url": _URL, "headers": {"X-Team:": "night"}},
    good={"url": _URL, "headers": {"X-Team": "night"}},
    fixable=True,
)


def _header(config: Config, server: Server, name: str, node: Node) -> Finding | None:
    if not _HEADER_NAME.fullmatch(name):
        trimmed = name.strip(": \t")
        usable = _HEADER_NAME.fullmatch(trimmed) and trimmed not in server.members("headers")
        fix = repair(_("Trim it"), config.editor.rename(node, trimmed), safe=True) if usable else None
        message = _('"{name}" is not a legal header name, so the request fails before it is sent.', name=node.label)
        return warning(
            ILLEGAL_HEADER,
            server,
            node.label,
            message,
            _("Use letters, digits and hyphens, with no space or colon."),
            fix,
        )
    value = (node.text or "").strip()
    if _ILLEGAL_IN_HEADER.search(value):
        message = _(
            'The value of "{name}" holds a line break or a character that HTTP does not allow, so the request fails.',
            name=node.label,
        )
        return warning(
            ILLEGAL_HEADER, server, node, message, _("Paste the value again: a shortened key often holds an ellipsis.")
        )
    if name.lower() == "authorization":
        return _missing_scheme(config, server, node, "", value)
    return _misnamed(config, server, name, node) if _MISNAMED_HEADER.fullmatch(name) else None


MISNAMED_HEADER = Rule(
    "misnamed-header",
    "connection",
    _("A token is sent under a header that servers do not read"),
    _('Servers look for a token under "Authorization", spelt with a z, and answer 401 without it.'),
    bad={"url": _URL, "headers": {"Authorisation": "Bearer ${NOTES_TOKEN}"}},
    good={"url": _URL, "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"}},
    fixable=True,
)


def _misnamed(config: Config, server: Server, name: str, node: Node) -> Finding | None:
    if "authorization" in map(str.lower, server.members("headers")):
        return None
    value = config.editor.replace(node, f"Bearer {node.text}") if name.lower() == "bearer" and node.text else ()
    edits = combined(config.editor.rename(node, "Authorization"), value)
    fix = repair(_('Rename it to "{key}"', key="Authorization"), edits, respells=[node.label])
    message = _('Servers do not look for a token under "{name}".', name=node.label)
    return warning(MISNAMED_HEADER, server, node.label, message, _('Rename it to "{name}".', name="Authorization"), fix)


AUTHORIZATION_WITHOUT_SCHEME = Rule(
    "authorization-without-scheme",
    "connection",
    _("An Authorization header has no scheme"),
    _("Most servers expect the word Bearer and a space before the token, and answer 401 without it."),
    bad={"url": _URL, "headers": {"Authorization": "${NOTES_TOKEN}"}},
    good={"url": _URL, "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"}},
    fixable=True,
)


def _missing_scheme(config: Config, server: Server, node: Node, lead: str, value: str) -> Finding | None:
    """Judge the value of an Authorization header, which stands in `node` after `lead`."""
    advice = _('Most servers expect "Bearer", a space, then the token.')
    if repeated := _REPEATED_WORDS.match(value):
        scheme = "" if repeated[0].rstrip().endswith(":") else "Bearer "
        edits = config.editor.replace(node, lead + scheme + value[repeated.end() :])
        message = _("The words before the token in the Authorization header are doubled or misspelt.")
        fix = repair(_("Correct them"), edits, respells=[node])
        return warning(AUTHORIZATION_WITHOUT_SCHEME, server, node, message, advice, fix)
    if value.lower() == "bearer" and node.key:
        return warning(AUTHORIZATION_WITHOUT_SCHEME, server, node, _("The Authorization header has no token."), advice)
    if not _lacks_scheme(value):
        return None
    edits = config.editor.replace(node, f"{lead}Bearer " + re.sub(r"(?i)^bearer[:=]?\s*", "", value))
    fix = repair(_('Add "Bearer"'), edits, respells=[node])
    if any(found.start == 0 and found.default is not None for found in deliberate_references(value)):
        # Whoever gives a default has chosen what the whole header is without the variable.
        message = _("Unless its variable holds one, the Authorization header has no scheme before its token.")
        return note(AUTHORIZATION_WITHOUT_SCHEME, server, node, message, advice)
    message = _("The Authorization header seems to have no scheme before its token.")
    return warning(AUTHORIZATION_WITHOUT_SCHEME, server, node, message, advice, fix)


def _lacks_scheme(value: str) -> bool:
    if value.lower().startswith("bearer:"):
        return True
    references = deliberate_references(value)
    if references and references[0].start == 0:
        # The variable may hold the scheme too, unless it is named as a bare token.
        return (
            references[0].end == len(value)
            and _TOKEN_VARIABLE.search(references[0].name) is not None
            and "bearer" not in value.lower()
        )
    return bool(value) and " " not in value and value.lower() != "bearer"


def _relayed_scheme(config: Config, server: Server, header: Word) -> Finding | None:
    """Judge mcp-remote's Authorization header where it is written, which may be in a variable of the entry."""
    name, _colon, value = header.text.partition(":")
    if name.strip().lower() != "authorization" or not header.is_whole:
        return None
    if variable := server.members("env").get(sole_variable(value.strip()) or ""):
        return _missing_scheme(config, server, variable, "", (variable.text or "").strip())
    return _missing_scheme(config, server, header.node, f"{name}:", value.strip())
