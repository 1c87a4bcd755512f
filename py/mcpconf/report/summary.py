"""An outcome in one sentence, and the next step."""

from __future__ import annotations

from mcpconf.analysis import Analysis, Outcome
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.clients.detection import joint_readers
from mcpconf.report.records import SummaryRecord
from mcpconf.rules.findings import Finding


def group_of(finding: Finding) -> str:
    """Name the heading under which a finding is shown."""
    return "blocking" if finding.stands_in_the_way else "notes" if finding.severity == "note" else finding.question


def summary(analysis: Analysis, say: Translator) -> SummaryRecord:
    found = analysis.outcome
    return {
        "outcome": found,
        "message": say(_sentence(analysis, found, say)),
        "next_step": say(_next_step(analysis, found)),
    }


def _sentence(analysis: Analysis, found: Outcome, say: Translator) -> Message:
    config = analysis.config
    app = _("An app that reads the common format") if config.client.is_generic else config.client.title
    if any("limit" in finding.rule.traits for finding in analysis.errors):
        return _("The text is past a limit, so it was not checked.")
    if config.kind == "markdown":
        return _of_docs(analysis)
    if config.kind != "config":
        return _of_other_form(analysis, found, app)
    if found == "depends":
        return _of_disagreement(analysis, say)
    if config.overruled:
        return _("The file belongs to {app}, and {chosen} does not read it.", app=app, chosen=config.overruled.title)
    if not config.source.text.strip("\ufeff \t\r\n"):
        return _("The file is empty.")
    if config.holds_only_lists and found != "fails":
        return _("The file holds lists that allow or deny servers, and defines none.")
    if not analysis.servers:
        is_certain = any(error.certain for error in analysis.errors)
        return _("{app} cannot read this file.", app=app) if is_certain else _("The file lists no server.")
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


def _of_disagreement(analysis: Analysis, say: Translator) -> Message:
    if analysis.is_too_large_to_compare:
        return _("No error was found, but the file is too large to be checked for every app.")
    names = ", ".join(other.config.client.name for other in analysis.objectors)
    some = _("Some apps will load this file as it is, and others will not, such as {clients}.", clients=names)
    first = next((other for other in analysis.objectors if other.obstacles), None)
    if first is None:
        return some
    finding = (first.errors or first.obstacles)[0]
    return _(
        "{some} In {client}, line {line}: {fault}",
        some=some,
        client=first.config.client.name,
        line=first.config.source.lines.position(finding.node.start)[0],
        fault=first.translator(say.lang)(finding.message),
    )


def _of_loading_servers(analysis: Analysis, found: Outcome, app: Message) -> Message:
    total, off = len(analysis.servers), sum(server.starts is False for server in analysis.servers)
    loads = n_("{app} will load your server", "{app} will load your {count} servers", total, app=app)
    obstacles = analysis.obstacles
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
    if obstacles and analysis.config.how == "root-key" and joint_readers(analysis.config.filename):
        return _("{loads}, but the other apps that read this file will not.", loads=loads)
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
    if doubts := len(analysis.obstacles):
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
        return _("The text is an error message or a log, not a config file.")
    if kind == "launch":
        return _("The text is a server's command or address, not a config file.")
    what = {"command": _("The command"), "link": _("The install link")}.get(kind, _("The registry file"))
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
    obstacles = analysis.errors or analysis.obstacles
    if config.holds_only_lists and not obstacles:
        return _("Run `mcpconf doctor` to see what the lists do to your servers.")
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
