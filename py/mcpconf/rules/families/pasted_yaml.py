"""Damage from pasting that YAML reads without complaint, as something else than was meant."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import REGISTRY, Rule
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, warning
from mcpconf.syntax.fences import unwrapped
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.samples import SAMPLE_YAML
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.spacing import newline
from mcpconf.syntax.tree import Edit, stretch

_ENTITY = regex(r"&(?:quot|apos|#\d+|#x\w+);")

MISREAD_VALUE = Rule(
    "misread-yaml-value",
    "structure",
    _('A YAML value starts with "!", "&" or "#", and has no quotes.'),
    _("YAML reads these signs as a tag, an anchor and a comment, so a password that starts with one is lost."),
    bad=SAMPLE_YAML + "    envs:\n      NOTES_TAG: !work\n",
    good=SAMPLE_YAML + "    envs:\n      NOTES_TAG: '!work'\n",
    fixable=True,
    client="goose",
)


def check_file(config: Config) -> Iterator[Finding]:
    document, log = config.document, SlipLog()
    if (
        document.syntax != "yaml"
        or document.slips
        or any(
            server.is_read and server.transport and not server.unknown and not _has_lost_value(server)
            for server in config.servers
        )
    ):
        return
    if unwrapped(document.text, "yaml", log) is None:
        slip = log.slips(newline(document.text))[0]
        fix = slip.repair and slip.repair._replace(safe=False)
        yield warning(REGISTRY[slip.rule], None, stretch(slip.start, slip.end), slip.message, slip.help, fix)


def _has_lost_value(server: Server) -> bool:
    return any(node.kind == "null" or _ENTITY.match(node.text or "") for node in server.node.walk())


def check(config: Config, server: Server) -> Iterator[Finding]:
    if config.document.syntax == "yaml":
        yield from _misread_values(config, server)
        yield from _markdown_escapes(config, server)


def _misread_values(config: Config, server: Server) -> Iterator[Finding]:
    from mcpconf.syntax.yaml.composer import YamlDocument

    document = config.document
    misread = document.styles.misread if isinstance(document, YamlDocument) else ()
    for node in server.node.walk() if misread else ():
        if node in misread and not _ENTITY.match(node.value):
            message = _(
                'YAML takes a value that starts with "{sign}" for something else, so the server will not get it.',
                sign=node.value[0],
            )
            quoted = "'{}'".format(node.value.replace("'", "''"))
            fix = repair(_("Add the quotes"), (Edit(node.start, node.end, quoted),))
            yield warning(MISREAD_VALUE, server, node, message, _("Put the whole value in quotes."), fix)


def _markdown_escapes(config: Config, server: Server) -> Iterator[Finding]:
    for role in ("env", "headers"):
        for name, member in server.members(role).items():
            if "\\_" in name and (meant := name.replace("\\_", "_")) not in server.members(role):
                fix = repair(_("Remove the backslash"), config.editor.rename(member, meant), safe=True)
                message = _("A chat put a backslash before the underscore, and it is now part of the name.")
                yield warning(
                    REGISTRY["markdown-escape"], server, member.label, message, _("Remove the backslash."), fix
                )
