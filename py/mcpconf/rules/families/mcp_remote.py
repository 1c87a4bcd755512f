"""Rules on the arguments of `mcp-remote`."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.addresses import transport_meant
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.references import Form, deliberate_references
from mcpconf.base.rule import Rule
from mcpconf.catalogue.versions import is_within
from mcpconf.model.catalogued import version_of
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded, use_instead
from mcpconf.model.repairs import put_roles, replace_words
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.shell.mcp_remote import needs_allow_http, relayed_header
from mcpconf.shell.model import Launch, Word
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Edits

_HOST_FIRST = regex(r"(?:localhost|[\w-]++(?:\.[\w-]++)++)(?::\d{1,5})?/")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if not launch.is_mcp_remote:
        return
    if url := launch.relayed_url:
        yield from _address(config, server, launch, url)
    elif not launch.arguments:
        message, advice = _("mcp-remote is given no address."), _("Put the address right after mcp-remote.")
        yield warning(MCP_REMOTE_ADDRESS, server, launch.inner[-1].node, message, advice)
    elif (first := launch.arguments[0]) and _HOST_FIRST.match(first.text):
        is_local = first.text.startswith(("localhost", "127."))
        scheme = "http://" if is_local else "https://"
        fix = reworded(config, server, _("Add {scheme}", scheme=scheme), {first: [scheme + first.text]})
        message = _("mcp-remote needs a full address, and this one has no scheme.")
        yield warning(MCP_REMOTE_ADDRESS, server, first.node, message, _('Add "{words}".', words=scheme), fix)
    yield from _unset_variables(config, server, launch)
    headers = set(launch.relayed_headers)
    for word, following in zip(launch.arguments, [*launch.arguments[1:], None], strict=False):
        if word in headers:
            yield from _header(config, server, word, following)
        elif word.text == "--transport" and following:
            yield from _transport(config, server, following)
        elif word.text.partition("=")[0] in ("-H", "--headers", "--header") and word.text != "--header":
            name, equals, value = word.text.partition("=")
            fix = reworded(
                config, server, _("Use {words}", words="--header"), {word: ["--header", *filter(None, [value])]}
            )
            message = _("mcp-remote passes over {option}, so the header is not sent.", option=name + equals)
            advice = _('Write "--header", and then Name:value as a string of its own.')
            yield warning(MCP_REMOTE_HEADER, server, word.node, message, advice, fix)


MCP_REMOTE_PLAIN_HTTP = Rule(
    "mcp-remote-plain-http",
    "connection",
    _("mcp-remote refuses plain http"),
    _("Unless the host is localhost or 127.0.0.1, mcp-remote needs https or the option --allow-http."),
    bad=entry("npx mcp-remote@0.15.1 http://example.com/mcp"),
    good=entry("npx mcp-remote@0.15.1 https://example.com/mcp"),
    fixable=True,
)

MCP_REMOTE_ADDRESS = Rule(
    "mcp-remote-address",
    "connection",
    _("The address is not the first argument of mcp-remote"),
    _("Once its headers are set aside, mcp-remote takes its first argument for the server's address."),
    bad=entry("npx mcp-remote@0.15.1 --debug https://example.com/mcp"),
    good=entry("npx mcp-remote@0.15.1 https://example.com/mcp --debug"),
    fixable=True,
)


def _address(config: Config, server: Server, launch: Launch, url: Word) -> Iterator[Finding]:
    texts = [word.text for word in launch.arguments]
    before = texts[: texts.index(url.text)]
    version = version_of(launch.package) if launch.package else None
    is_newer = not is_within(version, "<=0.15.1")
    set_aside = ("--header", "--header-file", *(("--header-command", "--header-command-timeout") if is_newer else ()))
    if before and before[0].startswith("-") and any(flag not in set_aside for flag in before[::2]):
        kept = before[:-1] if before[-1] == "--url" else before
        edits = replace_words(config, server, launch.arguments[0], len(before) + 1, [url.text, *kept])
        message = _("mcp-remote takes its first argument for the address, and here that is an option.")
        advice = _("Put the address right after mcp-remote.")
        fix = repair(_("Put the address first"), edits, respells=[launch.arguments[len(before) - 1].node])
        yield warning(MCP_REMOTE_ADDRESS, server, url.node, message, advice, fix)
    if needs_allow_http(url.text, is_newer=is_newer) and "--allow-http" not in texts:
        fix = repair(_("Add --allow-http"), replace_words(config, server, url, 1, [url.text, "--allow-http"]))
        message = _("mcp-remote refuses a plain http address on another host.")
        advice = _("Use https or, on a network that you trust, add --allow-http.")
        yield warning(MCP_REMOTE_PLAIN_HTTP, server, url.node, message, advice, fix)


MCP_REMOTE_HEADER = Rule(
    "mcp-remote-header",
    "connection",
    _("A header for mcp-remote may not arrive whole"),
    _(
        "On Windows, Claude Desktop and Cursor are reported to split an argument at its spaces. "
        "mcp-remote can take the value from a variable instead."
    ),
    bad={"command": "npx", "args": ["mcp-remote@0.15.1", "https://example.com/mcp", "--header", "X-Team: night shift"]},
    good=entry("npx mcp-remote@0.15.1 https://example.com/mcp --header X-Team:${TEAM}", TEAM="night shift"),
    fixable=True,
    client="claude-desktop",
    os="windows",
)


def _header(config: Config, server: Server, header: Word, following: Word | None) -> Iterator[Finding]:
    name, colon, value = (part.strip() for part in header.text.partition(":"))
    if "$" in name:
        return
    if value.lower() in ("", "bearer") and following and not following.text.startswith(("-", "http://", "https://")):
        joined = f"{name}:" + f"{value} {following.text}".lstrip()
        fix = repair(_("Join the two halves"), replace_words(config, server, header, 2, [joined]))
        message = _("A header goes on in the next argument, but mcp-remote reads only one.")
        yield warning(MCP_REMOTE_HEADER, server, header.node, message, _("Write it as Name:value."), fix)
    elif not colon:
        message = _("mcp-remote ignores a header with no colon between its name and its value.")
        yield warning(MCP_REMOTE_HEADER, server, header.node, message, _("Write it as Name:value."))
    elif (
        header.is_whole
        and " " in header.text
        and server.dialect.start.mangles_spaces
        and config.os in ("windows", None)
    ):
        message = _("On Windows, {client} is reported to split this header at its space.", client=config.client.name)
        advice = _('Put the whole value in "env", and write {form} here, with no space.', form="Name:${VARIABLE}")
        fix = repair(
            _("Move the value into a variable"),
            _through_variable(config, server, header, name, value),
            respells=[header.node],
        )
        yield (warning if config.os else note)(MCP_REMOTE_HEADER, server, header.node, message, advice, fix)


def _through_variable(config: Config, server: Server, header: Word, name: str, value: str) -> Edits | None:
    argument, variables = relayed_header(name, value, server.own_variables)
    if " " in argument:
        return None
    return combined(
        config.editor.replace(header.node, argument),
        put_roles(config, server, {"env": server.env_data() | variables}) if variables else (),
    )


MCP_REMOTE_TRANSPORT = Rule(
    "mcp-remote-transport",
    "connection",
    _("mcp-remote does not know this way to connect"),
    _("Its --transport takes http-first, sse-first, http-only or sse-only, and not the words that clients use."),
    bad=entry("npx mcp-remote@0.15.1 https://example.com/sse --transport sse"),
    good=entry("npx mcp-remote@0.15.1 https://example.com/sse --transport sse-only"),
    fixable=True,
)


def _transport(config: Config, server: Server, word: Word) -> Iterator[Finding]:
    if (meant := transport_meant(word.text)) in ("http", "sse"):
        better = f"{meant}-only"
        fix = use_instead(config, server, word, better)
        message = _('mcp-remote does not know "{word}" as a way to connect.', word=word.node)
        advice = _('"{words}" was probably meant.', words=better)
        yield warning(MCP_REMOTE_TRANSPORT, server, word.node, message, advice, fix)


MCP_REMOTE_VARIABLE = Rule(
    "mcp-remote-unset-variable",
    "connection",
    _("mcp-remote is not given a variable that it is to fill in"),
    _("Some clients pass on only the variables that the entry sets. mcp-remote sends other references as they are."),
    bad=entry("npx mcp-remote@0.15.1 https://example.com/mcp --header X-Team:${TEAM}"),
    good=entry("npx mcp-remote@0.15.1 https://example.com/mcp --header X-Team:${TEAM}", TEAM="night"),
    client="claude-desktop",
)


def _unset_variables(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    dialect = server.dialect
    if (
        dialect.start.inherits_env
        or launch.wrappers[:1] not in ([], ["cmd"])
        or dialect.variables.expands(Form.BRACES, "", "args")
    ):
        return
    for word in launch.relay_expanded:
        names = {found.name for found in deliberate_references(word.text) if found.form is Form.BRACES}
        if not names <= server.own_variables:
            message = _(
                "The entry does not set this variable, and {client} passes on few others.", client=config.client.name
            )
            yield note(
                MCP_REMOTE_VARIABLE, server, word.node, message, _('Set it in "{key}".', key=dialect.key_for("env"))
            )
