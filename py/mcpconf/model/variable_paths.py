"""Where a path starts from, in whichever notation it is written."""

from __future__ import annotations

from mcpconf.base.patterns import regex
from mcpconf.base.references import Form, Reference, deliberate_references
from mcpconf.masking.keywords import FOLDER_ENDINGS

_ROOTED = regex(r"""[/\\~"'<]|[A-Za-z][\w+]*:""")
_HOME_NAMES = ("home", "userprofile", "userhome")


def leading_reference(path: str) -> Reference | None:
    return next((found for found in deliberate_references(path[:700]) if found.start == 0), None)


def is_anchored(path: str) -> bool:
    """Whether it leads to the same place from any folder, or may do so once a variable is filled in."""
    return bool(_ROOTED.match(path)) or path[:1] in ("$", "%", "{")


def starts_with_folder(path: str) -> bool:
    found = leading_reference(path)
    if found is None or found.form in (Form.FILE, Form.CURLY_FILE):
        return False
    name = found.name.lower()
    return name.startswith("workspace") or name == "userhome" or name.rpartition("_")[2] in FOLDER_ENDINGS


def is_home_variable(path: str) -> bool:
    found = leading_reference(path)
    return found is not None and found.name.lower() in _HOME_NAMES and not path[found.end :].strip("/\\")
