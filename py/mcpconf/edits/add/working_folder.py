"""Carries a snippet's working folder into its command line, for an app that has no field for one."""

from __future__ import annotations

import re

from mcpconf.base.messages import _
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.convert.portable import Portable
from mcpconf.edits.convert.texts import Text, joined, literal_text

# The options with which a launcher enters a folder itself.
_FOLDER_OPTIONS = {"uv": "--directory", "npm": "--prefix", "pnpm": "--dir"}
_ANCHORED = r"[/\\~$%{<]|[A-Za-z]:"


def anchor(portable: Portable, target: Target) -> None:
    """Give the launcher the folder, or else give the script its full path. Only the first leaves nothing out."""
    folder, launch = portable.texts.get("cwd"), portable.source.launch
    if not (folder and launch and re.match(_ANCHORED, folder.value)) or target.file.dialect.field_for("cwd"):
        return
    option, words = _FOLDER_OPTIONS.get(launch.words[0].text), portable.words
    if option and not any(word.value.startswith(option) for word in words):
        words[1:1] = [literal_text(option, words[0].node), portable.texts.pop("cwd")]
        message = _("Given as {option}, as {client} has no such field.", option=option, client=target.client.title)
        portable.respell(folder.node, message)
        return
    program = launch.words[0] if re.search(r"[/\\]", launch.words[0].text) else None
    relative = {word.node for word in (launch.script, program) if word and word.is_whole}
    for index, word in enumerate(words):
        if word.node in relative and not re.match(_ANCHORED, word.value):
            words[index] = _under(folder, word)
            portable.reshaped.add(word.node)


def _under(folder: Text, word: Text) -> Text:
    sign = "" if folder.value.endswith(("/", "\\")) else "\\" if "\\" in folder.value else "/"
    first, *rest = word.pieces
    pieces = joined([*folder.pieces, sign, re.sub(r"^\.[/\\]", "", first) if isinstance(first, str) else first, *rest])
    value = "".join(piece if isinstance(piece, str) else piece.written for piece in pieces)
    return word._replace(value=value, pieces=pieces, is_filled=True)
