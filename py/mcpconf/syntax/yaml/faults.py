"""The words for YAML's own slips."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.syntax.slips import Fault

INVALID = Fault(
    "invalid-yaml",
    _("The file stops being valid YAML here, so the rest was not checked."),
    _("Check that this line lines up with its neighbours, and that every quote and bracket before it is closed."),
)
TABS = Fault(
    "tab-indentation",
    _("This line is indented with a tab, which YAML does not allow."),
    _("Indent with spaces, here and on every other line."),
    _("Replace the tabs with spaces"),
)
SPECIAL_CHARACTER = Fault(
    "unquoted-special-character",
    _('This text has a character that means something else in YAML, such as "@" at the start or a colon and a space.'),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
MISSING_SPACE = Fault(
    "missing-space",
    _("YAML needs a space after the colon that follows a name."),
    _("Write name: value."),
    _("Add the space"),
)
SECOND_DOCUMENT = Fault(
    "multiple-documents",
    _("A second YAML document starts here."),
    _("A file holds one config. Move these servers in with the first ones."),
    _("Merge the two configs"),
)
