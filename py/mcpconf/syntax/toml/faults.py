"""The words for TOML's own slips."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.syntax import faults as shared
from mcpconf.syntax.samples import SAMPLE_TOML, examples
from mcpconf.syntax.slips import SlipKind

INVALID = SlipKind(
    Rule(
        "invalid-toml",
        "structure",
        _("The file is not valid TOML."),
        _("The app refuses the whole file at its first mistake."),
        *examples(SAMPLE_TOML, "]", ""),
        client="codex",
    ),
    _("The file stops being valid TOML here, so the rest was not checked."),
    _('Each line is a [table] header, a name = "value" pair, or a comment that starts with "#".'),
)
SINGLE_BACKSLASH = shared.SINGLE_BACKSLASH._replace(
    help=_("Write each backslash twice, or put the text in single quotes, where backslashes stay as they are.")
)
FOREIGN_LITERAL = shared.FOREIGN_LITERAL._replace(help=_("Write true and false in lower case."))
NAME_NEEDS_QUOTES = SlipKind(
    Rule(
        "unquoted-name",
        "structure",
        _("A name in TOML needs quotes."),
        _('A name with a space, "@", "/" or an accent has to be in quotes.'),
        *examples(SAMPLE_TOML.replace("notes", '"@example/notes"'), '"@example/notes"', "@example/notes"),
        fixable=True,
        client="codex",
    ),
    _('In TOML, a name with no quotes can only hold plain letters, digits, "-" and "_".'),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
COLON = SlipKind(
    Rule(
        "colon-for-equals",
        "structure",
        _('A colon stands for "=" in TOML.'),
        _("JSON and YAML put a colon after a name, but TOML does not."),
        *examples(SAMPLE_TOML, " =", ":"),
        fixable=True,
        client="codex",
    ),
    _('TOML has "=" between a name and its value, not a colon.'),
    _('Write name = "value".'),
    _('Use "="'),
)
LINE_COMMA = SlipKind(
    Rule(
        "comma-ending-line",
        "structure",
        _("A line of TOML ends with a comma."),
        _("JSON has a comma after each setting. In TOML, the end of the line is enough."),
        *examples(SAMPLE_TOML, '/mcp"', '/mcp",'),
        fixable=True,
        client="codex",
    ),
    _("A setting ends with a comma, which TOML only allows inside brackets."),
    _("Remove it, here and at the end of any other setting."),
    _("Remove the comma"),
)
REPEATED_TABLE = SlipKind(
    Rule(
        "duplicate-table",
        "structure",
        _("A TOML table is declared twice."),
        _("Adding a server a second time does this, and the app then refuses the whole file."),
        *examples(SAMPLE_TOML, SAMPLE_TOML, f"{SAMPLE_TOML}\n{SAMPLE_TOML}"),
        fixable=True,
        client="codex",
    ),
    _("The same [table] header is written a second time, which TOML does not allow."),
    _("Keep one of the two. If they are different servers, give each its own name."),
    _("Remove the copy"),
    loses="repeats",
)
REPEATED_KEY = SlipKind(
    Rule(
        "key-set-twice",
        "structure",
        _("A TOML key is set twice."),
        _("TOML does not let a later value replace an earlier one, so the app refuses the whole file."),
        *examples(SAMPLE_TOML, "\n", '\nurl = "https://example.com/mcp"\n'),
        fixable=True,
        client="codex",
    ),
    _("The same name is given a value a second time, which TOML does not allow."),
    _("Keep one of the two. If this starts another server, it needs a header of its own."),
    _("Remove the copy"),
    loses="repeats",
)
RENAME = _("Give the second one another name")
MERGE = _("Merge the two tables")
KEEP_LAST = _("Keep only the second value")
