"""A server's card: where it comes from and what it is given. It gives no score."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from mcpconf.base.addresses import UNKNOWN_HOST, parse_url, with_sample_values
from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.printable import listing, shortened
from mcpconf.catalogue import is_archived
from mcpconf.config.grants import approvals
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.reporting.masked import MaskedServer

_ORIGIN, _RIGHTS, _FOLDERS = _("Origin"), _("Rights"), _("Folders and files")
_CREDENTIALS, _APPROVED, _STATE = _("Credentials"), _("Runs without asking"), _("State")
_OWN_RIGHTS = _("It runs on your computer with your own rights: it can read and change whatever you can.")
_CONTAINED = _("It runs in a container that is started with your own rights, and sees what is mounted.")
_RECEIVES = _("It receives whatever the app sends to its tools.")
_NO_ORIGIN = {"kind": None, "name": None, "ecosystem": None, "version": None, "pinned": None, "archived": False}


def credential_labels(config: Config) -> dict[Server, list[str]]:
    """By server, the names under which a likely secret stands in it."""
    labels: dict[Server, list[str]] = {}
    for secret in config.masks.secrets:
        if secret.node and (server := config.server_holding(secret.node)):
            label = secret.label or config.masks.shown(secret.node.key or server.roles.get("args", server.node).label)
            labels.setdefault(server, []).append(label)
    return labels


def review(masked: MaskedServer, secret_labels: Iterable[str], say: Translator) -> dict[str, Any]:
    server = masked.server
    origin, sentences = _origin(masked)
    credentials = list(dict.fromkeys([*_credential_names(masked), *secret_labels]))
    tools, blanket = approvals(server)
    approved = ["*"] if blanket else [masked.show(tool) for tool in tools]
    rights = _RECEIVES if server.side == "remote" else _CONTAINED if origin["kind"] == "image" else _OWN_RIGHTS
    rows = (
        (_ORIGIN, " ".join(map(say, sentences))),
        (_RIGHTS, server.side and say(rights)),
        (_FOLDERS, listing(masked.folders)),
        (_CREDENTIALS, listing(credentials)),
        (_APPROVED, say(_("Every tool")) if blanket else listing(approved)),
        (_STATE, server.is_off and say(_("Marked as turned off."))),
    )
    return {
        "origin": origin,
        "folders": masked.folders,
        "credentials": credentials,
        "approved_tools": approved,
        "summary": [{"label": say(label), "text": text} for label, text in rows if text],
    }


def _credential_names(masked: MaskedServer) -> list[str]:
    server = masked.server
    nodes = [node.label for role in ("env", "headers", "header_variables") for node in server.members(role).values()]
    nodes += server.roles["forwarded_env"].items if "forwarded_env" in server.roles else ()
    names = [masked.show(node) for node in nodes if node.kind == "string" and is_secret_name(node.value)]
    if masked.launch:
        passed = [option.value or "" for option in masked.launch.named("-e", "--env")]
        passed += [word.text.replace(":", "=") for word in masked.launch.relayed_headers]
        names += filter(is_secret_name, (text.partition("=")[0] for text in passed))
    return names + ([masked.show(server.roles["bearer_variable"])] if server.text("bearer_variable") else [])


def _host(url: str) -> tuple[str | None, Message]:
    address = parse_url(with_sample_values(url))
    if address is None or not address.host or UNKNOWN_HOST in address.host:
        return None, _("The host cannot be told from this file.")
    if address.is_loopback:
        return address.host, _("A server on this computer, at {host}.", host=shortened(address.host))
    return address.host, _("The remote host {host}.", host=shortened(address.host))


def _origin(masked: MaskedServer) -> tuple[dict[str, Any], list[Message]]:
    launch = masked.launch
    if masked.url is not None:
        host, sentence = _host(masked.url)
        return {**_NO_ORIGIN, "kind": "host", "name": host}, [sentence]
    if masked.server.transport == "builtin":
        return {**_NO_ORIGIN, "kind": "builtin"}, [_("Supplied by the app, or defined elsewhere.")]
    if launch is None:
        return dict(_NO_ORIGIN), [_("The entry does not say.")]
    package = launch.package
    if package is None or launch.script:
        name = (launch.script or launch.inner[0]).text
        if launch.script:
            return {**_NO_ORIGIN, "kind": "script", "name": name}, [_("The script {name}.", name=shortened(name))]
        return {**_NO_ORIGIN, "kind": "program", "name": name}, [_("The program {name}.", name=shortened(name))]
    name, archived = shortened(package.name), is_archived(package.ecosystem, package.name)
    if package.ecosystem == "container":
        sentences = [_("The container image {name}.", name=name)]
    else:
        sentences = [
            _("The {ecosystem} package {name}.", ecosystem="npm" if package.ecosystem == "npm" else "PyPI", name=name)
        ]
    if package.pinned and package.version:
        sentences.append(_("Pinned to {version}.", version=shortened(package.version, 30)))
    else:
        sentences.append(_("Pinned.") if package.pinned else _("Not pinned to a version."))
    if archived:
        sentences.append(_("It is an archived reference server."))
    if url := launch.relayed_url:
        sentences.append(_("It relays to another server. {host}", host=_host(url.text)[1]))
    kind = "image" if package.ecosystem == "container" else "package"
    facts = {"ecosystem": package.ecosystem, "version": package.version, "pinned": package.pinned, "archived": archived}
    return {"kind": kind, "name": package.name, **facts}, sentences
