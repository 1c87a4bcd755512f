"""The words for TOML's own slips."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.syntax import slips
from mcpconf.syntax.slips import Fault

INVALID = Fault(
    "invalid-toml",
    _("The file stops being valid TOML here, so the rest was not checked."),
    _('Each line is a [table] header, a name = "value" pair, or a comment that starts with "#".'),
)
SINGLE_BACKSLASH = slips.SINGLE_BACKSLASH._replace(
    help=_("Write each backslash twice, or put the text in single quotes, where backslashes stay as they are.")
)
FOREIGN_LITERAL = slips.FOREIGN_LITERAL._replace(help=_("Write true and false in lower case."))
NAME_NEEDS_QUOTES = Fault(
    "unquoted-name",
    _('In TOML, a name with no quotes can only hold plain letters, digits, "-" and "_".'),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
COLON = Fault(
    "colon-for-equals",
    _('TOML has "=" between a name and its value, not a colon.'),
    _('Write name = "value".'),
    _('Use "="'),
)
REPEATED_TABLE = Fault(
    "duplicate-table",
    _("This table is declared a second time, which TOML does not allow."),
    _("Keep one of the two. If they are different servers, give each its own name."),
    _("Remove the copy"),
)
REPEATED_KEY = Fault(
    "key-set-twice",
    _("This name is given a value a second time, which TOML does not allow."),
    _("Keep one of the two. If this starts another server, it needs a header of its own."),
    _("Remove the copy"),
)
RENAME = _("Give the second one another name")
MERGE = _("Merge the two tables")
KEEP_LAST = _("Keep only the second value")
