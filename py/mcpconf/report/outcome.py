"""What will happen, in one word and in one sentence. Green means that nothing known stands in the way."""

from __future__ import annotations

import json
from collections.abc import Hashable
from itertools import islice

from mcpconf.analysis import Analysis, Settings
from mcpconf.base.keys import ARGS_KEYS, COMMAND_KEYS, SETTINGS_KEYS, URL_KEYS, nearest
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.clients import named_clients
from mcpconf.model.config import read_config
from mcpconf.model.servers import Server
from mcpconf.model.source import Source
from mcpconf.report.records import Outcome, SummaryRecord
from mcpconf.rules.findings import Finding

_NEEDED_KEYS = (*COMMAND_KEYS, *ARGS_KEYS, *URL_KEYS, *SETTINGS_KEYS, "arguments", "cwd", "envFile", "env_vars")
_MOST_COMPARED = 30


def stands_in_the_way(finding: Finding) -> bool:
    """Whether it leaves a server unread, hidden or likely not to start."""
    if finding.severity == "note" or finding.question == "trust":
        return False
    if finding.severity == "error" or finding.damage:
        return True
    if "passed-over" in finding.rule.traits:
        return finding.server is not None and nearest(str(finding.node.value), _NEEDED_KEYS) is not None
    return "app-decides" not in finding.rule.traits


def group_of(finding: Finding) -> str:
    """Under which heading it is shown."""
    return "blocking" if stands_in_the_way(finding) else "notes" if finding.severity == "note" else finding.question


def own_outcome(analysis: Analysis) -> Outcome:
    """For the client that the text was checked against."""
    if analysis.errors:
        return "fails"
    all_load = all(analysis.loads(server) for server in analysis.servers)
    has_one_on = bool(analysis.snippets) or any(server.starts is not False for server in analysis.servers)
    return "ok" if has_one_on and all_load and not any(map(stands_in_the_way, analysis.all_findings)) else "attention"


def outcome(analysis: Analysis) -> Outcome:
    own, config = own_outcome(analysis), analysis.config
    is_open = own == "ok" and config.client.is_generic and config.kind == "config"
    return "depends" if is_open and _some_app_objects(analysis) else own


def _some_app_objects(analysis: Analysis) -> bool:
    config = analysis.config
    # One server of each build speaks for the rest, so that a long file is not read again for every app.
    samples = {_build(server): server for server in analysis.servers}
    entries = {server.name.value: server.node.data() for server in islice(samples.values(), _MOST_COMPARED)}
    source = Source(json.dumps({config.file.root_name: entries}, default=str))
    for client in named_clients():
        file = client.files[0]
        if file.syntax == config.file.syntax and config.file.roots[0] in file.roots:
            other = Analysis(read_config(source, client.id, config.os), Settings(), with_trust=False)
            if own_outcome(other) != "ok":
                return True
    return False


def _build(server: Server) -> Hashable:
    signs = {sign for _role, node in server.strings for sign in ("$", "%", "{", "~", "./") if sign in node.value}
    program = server.launch and server.launch.program
    is_plain = server.name.value.replace("-", "_").isidentifier()
    return server.transport, program, is_plain, frozenset(signs), *server.node.members


def summary(analysis: Analysis, say: Translator) -> SummaryRecord:
    found = outcome(analysis)
    return {"outcome": found, "message": say(_sentence(analysis, found)), "next_step": say(_next_step(analysis, found))}


def _sentence(analysis: Analysis, found: Outcome) -> Message:
    config = analysis.config
    app = _("A typical app") if config.client.is_generic else config.client.title
    if any("limit" in finding.rule.traits for finding in analysis.errors):
        return _("This text is past a limit, so it was not checked.")
    if config.kind == "markdown":
        return _of_docs(analysis)
    if config.kind != "config":
        return _of_other_form(analysis, found, app)
    if found == "depends":
        return _("Some apps will load this file as it is, and others will not.")
    if not analysis.servers:
        return _("{app} cannot read this file.", app=app) if found == "fails" else _("This file lists no server.")
    verdicts = [analysis.loads(server) for server in analysis.servers]
    total, loading = len(verdicts), verdicts.count(True)
    if loading == total:
        return _of_loading_servers(analysis, found, app)
    if None in verdicts and not loading:
        return n_("{app} may not load your server.", "{app} may not load your {count} servers.", total, app=app)
    if not loading:
        return n_("{app} will not load your server.", "{app} will load none of your {count} servers.", total, app=app)
    if None in verdicts:
        return _("{app} may load only {some} of your {count} servers.", app=app, some=loading, count=total)
    return _("{app} will load {some} of your {count} servers.", app=app, some=loading, count=total)


def _of_loading_servers(analysis: Analysis, found: Outcome, app: Message) -> Message:
    total, off = len(analysis.servers), sum(server.starts is False for server in analysis.servers)
    loads = n_("{app} will load your server", "{app} will load your {count} servers", total, app=app)
    obstacles = [finding for finding in analysis.all_findings if stands_in_the_way(finding)]
    troubled = {finding.server for finding in obstacles if finding.question == "connection"}
    if found == "fails":
        return _("{loads}, but the file has an error.", loads=loads)
    if troubled and total == 1:
        return _("{loads}, but it is likely not to start as you meant.", loads=loads)
    if troubled:
        return n_(
            "{loads}, but {count} is likely not to start as you meant.",
            "{loads}, but {count} are likely not to start as you meant.",
            len(troubled),
            loads=loads,
        )
    if obstacles:
        return _("{loads}, but will not take all of the file as you meant.", loads=loads)
    if off == total:
        return n_("Your server is turned off.", "All {count} servers are turned off.", total)
    if off:
        return n_("{loads}; {count} is turned off.", "{loads}; {count} are turned off.", off, loads=loads)
    return _("{loads}.", loads=loads)


def _of_docs(analysis: Analysis) -> Message:
    total = len(analysis.snippets)
    if not total:
        return _("No config block, install command or install link was found.")
    found = n_("{count} install snippet was found", "{count} install snippets were found", total)
    if failing := sum(any(one.severity == "error" for one in findings) for *_rest, findings in analysis.snippets):
        return n_("{found}, and {count} has an error.", "{found}, and {count} have errors.", failing, found=found)
    if doubts := sum(map(stands_in_the_way, analysis.all_findings)):
        return n_(
            "{found}, with no error but {count} warning.",
            "{found}, with no error but {count} warnings.",
            doubts,
            found=found,
        )
    return _("{found}, with no error.", found=found)


def _of_other_form(analysis: Analysis, found: Outcome, app: Message) -> Message:
    kind = analysis.config.kind
    if kind == "log":
        return _("This is an error message or a log, not a config file.")
    if kind == "launch":
        return _("This is a server's command or address, not a config file.")
    what = {"command": _("This command"), "link": _("This install link")}.get(kind, _("This registry file"))
    if found == "fails":
        return _(
            "{what} will not add a server that {app} loads.", what=what, app=_("an app") if kind == "registry" else app
        )
    if found == "attention":
        return _("{what} gives a server that is likely not to start as it stands.", what=what)
    return _("{what} gives a server that {app} will load.", what=what, app=_("an app") if kind == "registry" else app)


def _next_step(analysis: Analysis, found: Outcome) -> Message:
    config = analysis.config
    if config.kind == "log":
        return _("Have the error explained.")
    if config.kind == "launch":
        return _("Add it to your config file.")
    obstacles = analysis.errors or [finding for finding in analysis.all_findings if stands_in_the_way(finding)]
    if found == "attention" and not analysis.servers and not analysis.snippets:
        return _("Add a server, or check that this is the right file.")
    if obstacles:
        line = config.source.lines.position(obstacles[0].node.start)[0]
        return _("Start with line {line}. {fault}", line=line, fault=obstacles[0].message)
    if found == "depends":
        return _("Choose your app for an exact answer.")
    if found == "attention":
        return _("Turn on the servers that you want to use.")
    concerns = [
        finding for finding in analysis.all_findings if finding.severity == "warning" and finding.question == "trust"
    ]
    if concerns := [finding for finding in concerns if "reminder" not in finding.rule.traits]:
        line = config.source.lines.position(concerns[0].node.start)[0]
        return _("Before you use it, read the warning on line {line}.", line=line)
    if config.kind == "markdown":
        return _("Check it again whenever it changes.")
    if config.kind != "config":
        return _("Add it to your config file.")
    return _("Save the file. {restart}", restart=config.client.restart)
