"""Lays the recipes out in Markdown. Whatever comes from the server goes through `_text`, `_code` or `_fenced`."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence

from mcpconf.base.messages import LANGUAGES, Message, Translator, _, n_
from mcpconf.base.patterns import regex
from mcpconf.base.printable import printable
from mcpconf.base.records import replace
from mcpconf.base.references import BRACED
from mcpconf.clients import client_ids, get_client
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.edits.add.needs import NeedRecord
from mcpconf.edits.change import LossRecord
from mcpconf.install_docs.markers import END, START
from mcpconf.install_docs.recipes import Recipe, Way
from mcpconf.report.guide import LocationRecord, file_guide

# Also what GitHub would turn into a formula, an emoji or a link, and what MDX would run.
_ACTIVE = regex(r"[\\`*\[\]<|~${}@]|&(?! )|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=(?i:www))\.")
_REFERENCES = regex(f"((?:{BRACED})++)")

_SUMMARY = regex(r"<summary>\s*+([^<]{1,100}?)\s*+</summary>")


def section_text(
    recipes: Iterable[Recipe],
    fields: Sequence[NeedRecord],
    told: Container[LossRecord],
    link: str | None,
    say: Translator,
) -> str:
    """Writes the section. The losses in `told` are left out, as they are the author's concern."""
    parts = [START, *_opening(fields, link, say)]
    for recipe in recipes:
        parts += [
            f"<details>\n<summary>{say(_title(recipe.client))}</summary>",
            *_steps(recipe, told, say),
            "</details>",
        ]
    return "\n\n".join([*parts, END]) + "\n"


def _title(client: Client) -> Message:
    return _("Other apps") if client.is_generic else client.title


def apps_in(section: str) -> list[str]:
    """The ids of the apps that a section has steps for, in its order, whichever language it is in."""
    ids = {Translator(lang)(_title(get_client(one))): one for one in client_ids() for lang in LANGUAGES}
    return [ids[title] for title in _SUMMARY.findall(section) if title in ids]


def _opening(fields: Sequence[NeedRecord], link: str | None, say: Translator) -> Iterator[str]:
    if link:
        yield f"[<kbd>{say(_('Add to your app'))}</kbd>]({link})"
        yield say(
            _(
                "[That page]({link}) puts the server into your own config file, without sending the file anywhere. "
                "To do it yourself, open your app's steps below.",
                link=link,
            )
        )
    else:
        yield say(_("Open your app's steps below."))
    abouts = (
        (field["name"], [_text(field["description"] or ""), " / ".join(map(_code, field["choices"]))])
        for field in fields
    )
    lines = [_labelled(_code(name), " ".join(filter(None, about)), say) for name, about in abouts if any(about)]
    if lines:
        yield say(_("You will need:"))
        yield _listed(lines)


def _steps(recipe: Recipe, told: Container[LossRecord], say: Translator) -> Iterator[str]:
    client, usual, windows = recipe
    if filling := " ".join(map(say, _what_to_fill_in(usual))):
        yield filling
    shortcuts = list(_shortcuts(recipe, say))
    yield from shortcuts
    file, places = client.files[0], _usual_places(client.files[0])
    guide = file_guide(client, replace(file, locations=places), None, say)
    lead = (
        _("Or add this to the config file, and keep what is already there.")
        if shortcuts
        else _("Add this to the config file, and keep what is already there.")
    )
    yield f"{say(lead)} {_text(guide['menu'] or '')}".rstrip()
    if guide["locations"]:
        yield _listed(_paths(guide["locations"], say))
    if usual.block == windows.block:
        yield _fenced(usual.block, file.syntax)
    else:
        yield from (say(_("On macOS and Linux:")), _fenced(usual.block, file.syntax))
        yield from (say(_("On Windows:")), _fenced(windows.block, file.syntax))
    notes = [_text(guide["restart"]), *(_text(say(place.note)) for place in places if place.note)]
    notes += (_loss(loss, recipe, say) for loss in usual.losses if loss not in told)
    notes += (
        _labelled("Windows", _loss(loss, recipe, say), say) for loss in windows.losses if loss not in usual.losses
    )
    yield _listed(notes) if notes[1:] else notes[0]


def _shortcuts(recipe: Recipe, say: Translator) -> Iterator[str]:
    client, usual, windows = recipe
    links = {usual.link: _("Install in {client}", client=client.name)}
    links.setdefault(windows.link, _("Install in {client} on Windows", client=client.name))
    if any(links):
        yield " · ".join(f"[{say(label)}]({link})" for link, label in links.items() if link)
    if usual.command:
        lead = _("In a terminal, run:") if usual.command == windows.command else _("On macOS and Linux, run:")
        yield from (say(lead), _fenced(usual.command, "sh"))
    if windows.command and windows.command != usual.command:
        yield from (say(_("On Windows, run this in PowerShell:")), _fenced(windows.command, "powershell"))


def _paths(places: Iterable[LocationRecord], say: Translator) -> Iterator[str]:
    by_scope: dict[str, list[str]] = {}
    for place in places:
        systems = f" ({place['systems']})" if place["systems"] else ""
        by_scope.setdefault(place["scope_label"], []).append(_code(place["path"]) + systems)
    return (_labelled(label, ", ".join(paths), say) for label, paths in by_scope.items())


def _usual_places(file: ConfigFile) -> tuple[Location, ...]:
    """The first location of the user's and of a project's, and those of the user's that come with a caution."""
    places = [place for place in file.locations if place.paths and "*" not in "".join(place.paths.values())]
    firsts = [next((place for place in places if place.scope == scope), None) for scope in ("user", "project")]
    return tuple(place for place in places if place in firsts or (place.note and place.scope == "user"))


def _what_to_fill_in(way: Way) -> Iterator[Message]:
    if way.blanks:
        yield n_(
            "Where you see {names}, put your own value.",
            "Where you see {names}, put your own values.",
            len(way.blanks),
            names=", ".join(map(_code, way.blanks)),
        )
    if way.variables:
        yield n_(
            "Set the environment variable {names} for the app.",
            "Set the environment variables {names} for the app.",
            len(way.variables),
            names=", ".join(map(_code, way.variables)),
        )


def _loss(loss: LossRecord, recipe: Recipe, say: Translator) -> str:
    """Words a loss. A sentence about the app needs no label with a field that the reader cannot see."""
    field, message = loss["field"], _text(loss["message"])
    if not field or (field not in recipe.usual.block and message.startswith(recipe.client.name)):
        return message
    return _labelled(_code(field), message, say)


def _labelled(label: str, text: str, say: Translator) -> str:
    return say(_("{label}: {text}", label=label, text=text))


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _text(text: str) -> str:
    parts = enumerate(_REFERENCES.split(printable(text)))
    return "".join(_code(part) if index % 2 else _ACTIVE.sub(r"\\\g<0>", part) for index, part in parts)


def _code(text: str) -> str:
    text = printable(text)
    ticks, space = _more_ticks(text, 1), " " if "`" in text or text != text.strip() else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def _fenced(text: str, language: str) -> str:
    fence = _more_ticks(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _more_ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
