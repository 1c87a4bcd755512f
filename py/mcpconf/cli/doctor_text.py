"""What `doctor` found, as text for a terminal: the table, the problems, and the keys."""

from __future__ import annotations

import shutil
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.patterns import regex
from mcpconf.base.printable import listing, shortened
from mcpconf.base.rule import REGISTRY, SEVERITIES, SEVERITY_NAMES
from mcpconf.cli.console import paint
from mcpconf.cli.terminal import severity_label, width_of
from mcpconf.clients import get_client
from mcpconf.doctor.app_checkup import Status
from mcpconf.doctor.inventory import Inventory, KeyPlace, StandingRecord
from mcpconf.doctor.keys import REPEATED_SECRET, SECRET_OPEN_TO_OTHERS
from mcpconf.doctor.machine import Machine
from mcpconf.report.records import FindingRecord
from mcpconf.report.verdict import FLAG_IS_NO_PROOF
from mcpconf.workspace.gates import HELD_BACK_SERVER

# The word in the table, its colour, and what it means.
_STATUSES: dict[Status, tuple[Message, str, Message]] = {
    "loads": (_("loads"), "green", _("nothing known stands in the way")),
    "off": (_("off"), "faint", _("turned off")),
    "waiting": (_("waiting"), "yellow", _("the app wants your yes first")),
    "blocked": (_("blocked"), "red", _("a list or a policy stops it")),
    "elsewhere": (_("elsewhere"), "faint", _("it belongs to another folder")),
    "unsure": (_("unsure"), "yellow", _("it may not start")),
    "failed": (_("failed"), "red", _("the app's log says so")),
    "will-not-start": (_("won't start"), "red", _("its program or a file is missing")),
    "not-loaded": (_("won't load"), "red", _("the app refuses or does not see it")),
}
_SCOPES = {
    "user": _("yours"),
    "project": _("the project's"),
    "local": _("yours, for this project"),
    "system": _("for every user"),
    "backup": _("a backup"),
    None: _("not read by the app"),
}
_NARROWEST, _WIDEST, _LONGEST_NAME, _MOST_PLACES = 80, 100, 24, 12
_BEFORE_COMMAND = regex(r"(?<=:) (?=mcpconf )")
_QUESTIONS = ("structure", "connection", "trust")

# A finding, and the path of its file.
Placed = tuple[str, FindingRecord]
# Each cell has its text and its style.
Column = list[tuple[str, str]]


class InventoryText:
    def __init__(
        self, found: Inventory, machine: Machine, say: Translator, *, verbose: bool, is_shared: bool = False
    ) -> None:
        """A text that `is_shared` does not name the user's other projects."""
        self._is_shared = is_shared
        self._backups = {file["path"] for file in found["files"] if file["scope"] == "backup"}
        self._cells = defaultdict[str, dict[str, list[StandingRecord]]](lambda: defaultdict(list))
        for record in found["servers"]:
            self._cells[record["listed_as"]][record["client"]].append(record)
        self._found = found
        self._machine = machine
        self._say = say
        self._verbose = verbose
        self._apps = {app["id"]: app["name"] for app in found["apps"]}
        self._width = min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, _NARROWEST), _WIDEST)
        self._problems = self._grouped()
        self._shown = [places for places in self._problems if _is_listed(places[0][1], verbose=verbose)]

    def lines(self) -> Iterator[str]:
        say = self._say
        if self._found["servers"]:
            yield from self._table()
        else:
            yield paint(say(_("No MCP server was found for you or for this folder.")), "bold", "yellow")
            yield say(_("`mcpconf clients` says where each app keeps its file, and `mcpconf add` adds a server."))
        # The first two stand with the totals and with the keys.
        for notice in self._found["notices"][2:]:
            yield from (paint(line, "faint") for line in self._wrapped(notice))
        yield from self._section(_("Held back"), self._held_back())
        yield from self._section(_("Problems"), self._problem_lines())
        yield from self._section(_("Likely keys in clear"), self._keys())
        if self._verbose:
            yield from self._section(_("Files"), self._files())
        yield from ("", *self._totals())

    def _section(self, heading: Message, lines: Iterable[str]) -> list[str]:
        body = list(lines)
        return ["", paint(self._say(heading), "bold"), *body] if body else []

    def _path(self, path: str) -> str:
        return self._machine.shown(self._machine.path(path))

    def _wrapped(self, text: str, indent: str = "", first: str | None = None) -> list[str]:
        """Break a text into lines. Words stay whole, and so does what `_whole` has marked."""
        wrapper = textwrap.TextWrapper(self._width, indent if first is None else first, indent)
        wrapper.break_long_words = wrapper.break_on_hyphens = False
        return [line.replace("\0", " ") for line in wrapper.wrap(text)]

    def _table(self) -> Iterator[str]:
        cells = self._cells
        names = sorted(cells, key=str.lower)
        apps = [app for app in self._apps if any(app in row for row in cells.values())]
        statuses = {(name, app): _status(records) for name in names for app, records in cells[name].items()}
        overrides = {}
        for record in (record for record in self._found["servers"] if record["overridden_by"]):
            overrides[record["name"], record["client"], record["path"]] = record
        marked = {(record["listed_as"], record["client"]) for record in overrides.values()}

        def cell(name: str, app: str) -> tuple[str, str]:
            if (name, app) not in statuses:
                return "-", "faint"
            word, colour, _meaning = _STATUSES[statuses[name, app]]
            return self._say(word) + ("*" if (name, app) in marked else ""), colour

        first = [
            ("", "bold"),
            (self._say(_("Server")), "bold"),
            *((shortened(name, _LONGEST_NAME), "bold") for name in names),
        ]
        columns = [[*_heading(self._apps[app]), *(cell(name, app) for name in names)] for app in apps]
        for index, block in enumerate(self._blocks(first, columns)):
            if index:
                yield ""
            yield from filter(None, _rows([first, *block]))
        yield ""
        legend = (entry for status, entry in _STATUSES.items() if status in statuses.values())
        meanings = (self._say(_("{word}: {meaning}.", word=word, meaning=meaning)) for word, _colour, meaning in legend)
        yield from (paint(line, "faint") for line in self._wrapped("  ".join(map(_whole, meanings))))
        yield from self._overrides(overrides.values())
        for name in names:
            yield from self._differences(name)

    def _differences(self, name: str) -> Iterator[str]:
        """Say under which other names, and in which versions, the apps have the server of one row."""
        records = [one for cell in self._cells[name].values() for one in _counting(cell)]
        if aliases := self._by_app((one["name"], one) for one in records if one["name"] != name):
            yield from self._wrapped(self._say(_("{name} is also called {names}.", name=name, names=aliases)), "  ", "")
        packaged = [one for one in records if one["origin"]["kind"] in ("package", "image")]
        versions = [(_version(one) or self._say(_("the newest")), one) for one in packaged]
        if len({one["origin"]["name"] for one in packaged}) == 1 and len(dict(versions)) > 1:
            message = _("{name} has different versions: {versions}.", name=name, versions=self._by_app(versions))
            yield from self._wrapped(self._say(message), "  ", "")

    def _by_app(self, values: Iterable[tuple[str, StandingRecord]]) -> str:
        apps = defaultdict[str, dict[str, None]](dict)
        for value, record in values:
            apps[value][self._apps[record["client"]]] = None
        return ", ".join(f"{shortened(value, 40)} ({', '.join(names)})" for value, names in apps.items())

    def _held_back(self) -> Iterator[str]:
        """List the servers that a gate holds back, together where the reason is the same."""
        groups = defaultdict[tuple[str, str, str], list[StandingRecord]](list)
        for cell in (cell for row in self._cells.values() for cell in row.values()):
            for record in cell:
                gate = record["decided_by"]
                # Another project's server matters only if this one has none of its name.
                if gate and (record["status"] != "elsewhere" or _status(cell) == "elsewhere"):
                    is_private = self._is_shared and record["status"] == "elsewhere" and record["scope"] == "local"
                    why = self._say(_("It belongs to another project.")) if is_private else gate["message"]
                    groups[record["client"], why, gate["step"]].append(record)
        for (app, why, step), records in sorted(groups.items(), key=lambda group: self._apps[group[0][0]].lower()):
            gates = filter(None, (record["decided_by"] for record in records))
            places = self._places(_by_path((gate["path"], gate["line"] or 0) for gate in gates if gate["path"]))
            names = listing(list(dict.fromkeys(record["name"] for record in records)), _MOST_PLACES)
            subject = _("{client}: {names}", client=self._apps[app], names=names)
            if places:
                subject = _("{subject} (see {places})", subject=subject, places=places)
            yield from self._wrapped(self._say(subject), "    ", "  ")
            yield from self._wrapped(f"{why} {step}", "    ")

    def _blocks(self, first: Column, columns: Sequence[Column]) -> Iterator[list[Column]]:
        """Put as many apps side by side as fit."""
        block: list[Column] = []
        for column in columns:
            if block and sum(_width(one) + 2 for one in (first, *block, column)) - 2 > self._width:
                yield block
                block = []
            block.append(column)
        yield block

    def _overrides(self, records: Iterable[StandingRecord]) -> Iterator[str]:
        local = {(one["name"], one["client"], one["path"]) for one in self._found["servers"] if one["scope"] == "local"}
        names = defaultdict[tuple[str, str, str, bool], list[str]](list)
        for record in records:
            name, app, winner = record["name"], record["client"], record["overridden_by"] or ""
            names[app, record["path"], winner, (name, app, winner) in local].append(name)
        for (app, path, winner, is_local), overridden in names.items():
            other = self._path(winner)
            other = self._say(_("{path} (for this project)", path=other)) if is_local else other
            message = _("{client}: {names} in {path}, overridden by {other}")
            if get_client(app).merges == "fields":
                message = _("{client}: {names} in {path}, overridden field by field by {other}")
            params = {"client": self._apps[app], "names": listing(overridden), "path": _whole(self._path(path))}
            yield from self._wrapped(self._say(message._replace(params={**params, "other": _whole(other)})), "  ", "* ")

    def _grouped(self) -> list[list[Placed]]:
        """What says the same thing is one problem, in whichever files. What stops a server comes first."""
        groups = defaultdict[tuple[str, ...], dict[tuple[str, int, int], Placed]](dict)
        for file in self._found["files"]:
            for found in file["findings"]:
                # What else is said of a backup goes once it is deleted.
                if file["scope"] == "backup" and found["rule"] == SECRET_OPEN_TO_OTHERS.id and not self._verbose:
                    continue
                places = groups[found["rule"], found["severity"], found["message"], found["help"]]
                places[file["path"], found["line"], found["column"]] = file["path"], found
        problems = [list(places.values()) for places in groups.values()]
        return sorted(problems, key=lambda places: _urgency(places[0][1]))

    def _problem_lines(self) -> Iterator[str]:
        """List the problems under their files, of which the one with the gravest problem comes first."""
        by_heading = defaultdict[str, list[str]](list)
        for places in self._shown:
            found = places[0][1]
            # What is said of a whole file has no line.
            lines = _by_path(
                (path, 0 if (one["end_line"], one["end_column"]) == (1, 1) else one["line"]) for path, one in places
            )
            (path, own), *others = lines.items()
            heading = self._places(lines) if others else _whole(self._path(path))
            servers = list(dict.fromkeys(one["server"] for _path, one in places if one["server"]))
            by_heading[heading] += self._problem(found, servers, "" if others else own)
        for heading, body in by_heading.items():
            yield from (*(paint(line, "cyan") for line in self._wrapped(heading)), *body)
        remarks = [(file["path"], file["omitted_message"]) for file in self._found["files"]]
        remarks += [(file["path"], file["message"]) for file in self._found["unreadable"]]
        yield from (f"{paint(self._path(path), 'cyan')}: {remark}" for path, remark in remarks if remark)

    def _problem(self, found: FindingRecord, servers: Sequence[str], lines: str) -> Iterator[str]:
        level, rule = self._say(SEVERITY_NAMES[found["severity"]]), f"[{found['rule']}]"
        line = self._say(n_("line {lines}", "lines {lines}", lines.count(",") + 1, lines=lines)) if lines else ""
        subject = listing(servers, _MOST_PLACES)
        subject = f"{subject} ({line})" if subject and line else subject or line
        # A command stays on a line of its own, so that it can be copied.
        advice, *command = _BEFORE_COMMAND.split(found["help"], maxsplit=1)
        said = [found["message"], rule, advice] if command else [found["message"], advice, rule]
        first, *rest = self._wrapped(": ".join(filter(None, (level, subject, " ".join(said)))), "    ", "  ")
        for line in (first.replace(level, severity_label(found["severity"], self._say), 1), *rest):
            yield line.replace(rule, paint(rule, "faint"))
        yield from (f"      {paint(line, 'bold')}" for line in command)

    def _places(self, lines: Mapping[str, str]) -> str:
        """Name files with their lines. Several backups are only counted, unless all was asked for."""
        backups = [path for path in lines if path in self._backups]
        counted = backups if len(backups) > 1 and not self._verbose else []
        named = [
            _whole(self._path(path)) + (f":{own}" if own else "") for path, own in lines.items() if path not in counted
        ]
        if counted:
            first = _whole(self._path(counted[0]))
            more = n_("{path} and {count} more backup", "{path} and {count} more backups", len(counted) - 1, path=first)
            named.append(self._say(more))
        return ", ".join(named)

    def _keys(self) -> Iterator[str]:
        only_in_backups = 0
        for places in self._found["keys"]:
            lines = _by_path((place["path"], place["line"]) for place in places)
            in_use = [path for path in lines if path not in self._backups]
            if not in_use and not self._verbose:
                only_in_backups += 1
                continue
            name = _key_name(places) or _("A value")
            where = n_(
                "{name}: {places}",
                "{name}, the same in {count} files: {places}",
                len(in_use) or 1,
                name=name,
                places=self._places(lines),
            )
            yield from self._wrapped(self._say(where), "    ", "  ")
        if only_in_backups:
            count = n_("{count} key is only in backups.", "{count} keys are only in backups.", only_in_backups)
            yield f"  {self._say(count)}"
        if self._found["keys"]:
            advice = _(
                "Rotate any that was shared or committed. `mcpconf check FILE` says how to keep each out of its file."
            )
            yield from (
                paint(line, "faint") for line in self._wrapped(f"{self._say(advice)} {self._say(FLAG_IS_NO_PROOF)}")
            )

    def _files(self) -> Iterator[str]:
        rows = [(file["client"], file["path"], _SCOPES[file["scope"]]) for file in self._found["files"]]
        rows += [(log["client"], log["path"], _("the end of its log")) for log in self._found["logs"]]
        width = max(map(len, self._apps.values()), default=1)
        for app, path, what in sorted(rows, key=lambda row: self._apps.get(row[0], "").lower()):
            yield f"{self._apps.get(app, '-'):{width}}  {self._path(path)} ({self._say(what)})"

    def _totals(self) -> Iterator[str]:
        counts = Counter(places[0][1]["severity"] for places in self._problems if _is_brief(places[0][1]))
        total = _(
            "{apps}, {files}: {errors}, {warnings}, {keys}.",
            apps=n_("{count} app", "{count} apps", len(self._apps)),
            files=n_("{count} file", "{count} files", len({file["path"] for file in self._found["files"]})),
            errors=n_("{count} error", "{count} errors", counts["error"]),
            warnings=n_("{count} warning", "{count} warnings", counts["warning"]),
            keys=n_("{count} likely key", "{count} likely keys", len(self._found["keys"])),
        )
        more = [_whole(self._say(_("--verbose shows more.")))] if self._found["files"] and not self._verbose else []
        yield from self._wrapped(" ".join([self._say(total), self._found["notices"][0], *more]))
        if any(fix["safe"] for places in self._shown if (fix := places[0][1]["fix"])):
            yield self._say(_("`mcpconf fix --write FILE` repairs some of these, and keeps a backup."))


def _whole(text: str) -> str:
    return text.replace(" ", "\0")


def _by_path(places: Iterable[tuple[str, int]]) -> dict[str, str]:
    """Give the lines of each path, as text."""
    lines = defaultdict[str, set[int]](set)
    for path, line in places:
        lines[path].add(line)
    return {
        path: listing([str(line) for line in sorted(own) if line], _MOST_PLACES).replace(" ", "")
        for path, own in lines.items()
    }


def _is_brief(found: FindingRecord) -> bool:
    """Whether it counts as an error or a warning. Keys have a section and a count of their own."""
    is_under_keys = "secret" in REGISTRY[found["rule"]].traits or found["rule"] == REPEATED_SECRET.id
    return found["severity"] == "error" or (found["severity"] == "warning" and not is_under_keys)


def _is_listed(found: FindingRecord, *, verbose: bool) -> bool:
    """Whether it stands under Problems. The servers that are held back have a section of their own."""
    return (verbose or _is_brief(found)) and found["rule"] != HELD_BACK_SERVER.id


def _counting(records: Sequence[StandingRecord]) -> list[StandingRecord]:
    """Pick the entries of one name that decide what an app does. One that it passes over counts only by itself."""

    def distance(record: StandingRecord) -> tuple[bool, ...]:
        status = record["status"]
        return status == "overridden", not record["scope"], status == "elsewhere", record["decided_by"] is not None

    nearest = min(map(distance, records))
    return [record for record in records if distance(record) == nearest]


def _status(records: Sequence[StandingRecord]) -> Status:
    counting = _counting(records)
    statuses = {record["status"] for record in counting}
    return counting[0]["status"] if len(statuses) == 1 or counting[0]["decided_by"] else "unsure"


def _version(record: StandingRecord) -> str | None:
    version = record["origin"]["version"]
    return None if version == "latest" else version


def _urgency(finding: FindingRecord) -> tuple[int, int, int]:
    return SEVERITIES.index(finding["severity"]), _QUESTIONS.index(finding["question"]), finding["line"]


def _key_name(places: Sequence[KeyPlace]) -> str:
    name, server = (next((place[key] for place in places if place[key]), None) for key in ("name", "server"))
    return shortened(f"{name} ({server})" if name and server else name or server or "", 80)


def _heading(app: str) -> Column:
    """Put an app's name on two lines, so that a long name does not widen its column."""
    first, _space, last = app.rpartition(" ") if len(app) > 11 else ("", "", app)
    return [(first, "bold"), (last, "bold")]


def _width(column: Column) -> int:
    return max(width_of(text) for text, _style in column)


def _rows(columns: Sequence[Column]) -> Iterator[str]:
    widths = list(map(_width, columns))
    for row in zip(*columns, strict=True):
        cells = (
            (paint(text, style) if text else "") + " " * (width - width_of(text))
            for (text, style), width in zip(row, widths, strict=True)
        )
        yield "  ".join(cells).rstrip()
