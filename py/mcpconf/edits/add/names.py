"""What a value to fill in is called: a name for programs, and a label for people."""

from __future__ import annotations

from pathlib import PureWindowsPath

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK, placeholder_spans
from mcpconf.base.references import variable_name
from mcpconf.edits.add.blanks import address_around
from mcpconf.edits.convert.notation import harmless
from mcpconf.secrets.hits import AUTH_SCHEME

_NAME_BEFORE = regex(
    r"""(?<![\w/.@-])-{0,2}(?P<name>[A-Za-z_][\w-]{1,63}+)["']?(?:=|:(?![/\\]) ?)["']?"""
    r"(?:(?i:bearer|basic|token) )?$"
)
_IDLE_WORDS = regex(
    r"(?i)(?<![a-z])(?:your|my|the|here|goes|absolute|full|replace|change|insert|with|me|to|x{3,})(?![a-z])"
)
_SAMPLE_HOST = regex(r"[<a-zA-Z][a-zA-Z_>-]{0,40}+(?:\.[a-z-]{1,20}+){1,4}")
_INITIALS = frozenset({"API", "AWS", "DB", "DSN", "HTTP", "ID", "IP", "MCP", "PAT", "SQL", "SSH", "URI", "URL"})
_LABELS = {
    **dict.fromkeys(("FOLDER", "DIR", "DIRECTORY"), _("Folder")),
    "URL": _("Address"),
    "FILE": _("File"),
    "VALUE": _("Value"),
    "TOKEN": _("Access token"),
    "API_KEY": _("API key"),
    "PASSWORD": _("Password"),
    "USER": _("User name"),
    "USERNAME": _("User name"),
}
SITE, PROGRAM = _("Address of the site"), _("Program")


def as_name(label: str) -> str:
    if label.lower() == "authorization":
        return "TOKEN"
    return label if label.isupper() and label.isidentifier() else variable_name(label)


def name_of_blank(text: str, start: int, end: int, label: str) -> str:
    """Name a blank. It has the `label` of its text, a variable's name or an option, only if it is all of the value."""
    before, example = text[:start], text[start:end]
    if label and not text[end:].strip() and (not before.strip() or AUTH_SCHEME.fullmatch(before)):
        return as_name(label)
    address, named = address_around(text, start, end), _NAME_BEFORE.search(before[-100:])
    own = _name_from(example)
    if address and address.part == "login":
        return own if own != "VALUE" else "PASSWORD" if before.endswith(":") else "USER"
    # In a mount or an address, the word before a blank says less than the blank does.
    is_told = own != "VALUE" and (address or (is_path(example) and named and named.start("name") > 2))
    if named and not is_told and not (address and address.part != "query"):
        return as_name(named["name"])
    return as_name(label) if label.startswith("--") and not address and not is_path(example) else own


def is_path(example: str) -> bool:
    return "/" in example or "\\" in example


def is_folder(example: str) -> bool:
    return is_path(example) and not PureWindowsPath(example).suffix


def _name_from(placeholder: str) -> str:
    if is_path(placeholder):
        return "FOLDER" if is_folder(placeholder) else "FILE"
    if MASK in harmless(placeholder) and not _SAMPLE_HOST.fullmatch(placeholder):
        # Only its stock wording may be shown.
        placeholder = " ".join(placeholder[start:end] for start, end in placeholder_spans(placeholder))
        placeholder = "" if any(map(str.isdigit, placeholder)) else placeholder
    words = _IDLE_WORDS.sub(" ", placeholder)
    is_wording = any(map(str.isalpha, words)) and not any(sign in placeholder for sign in ("*", "...", "…"))
    return variable_name(words) if is_wording else "VALUE"


def label_of(name: str) -> Message:
    """Put a name into words: JIRA_API_TOKEN is "Jira API token"."""
    if name in _LABELS:
        return _LABELS[name]
    words = " ".join(word if word in _INITIALS else word.lower() for word in name.split("_") if word)
    return _("{key}", key=words[:1].upper() + words[1:])
