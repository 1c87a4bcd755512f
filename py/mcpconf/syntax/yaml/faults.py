"""The words for YAML's own slips."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.syntax import faults as shared
from mcpconf.syntax.samples import SAMPLE_YAML, examples
from mcpconf.syntax.slips import SlipKind

INVALID = SlipKind(
    Rule(
        "invalid-yaml",
        "structure",
        _("The file is not valid YAML."),
        _("The app refuses the whole file at its first mistake, which is often a line that does not line up."),
        *examples(SAMPLE_YAML, "    type", "   type"),
        client="goose",
    ),
    _("The file stops being valid YAML here, so the rest was not checked."),
    _("Check that this line lines up with its neighbours, and that every quote and bracket before it is closed."),
)
TABS = SlipKind(
    Rule(
        "tab-indentation",
        "structure",
        _("A YAML file is indented with tabs."),
        _("In YAML, indentation gives the structure, and only spaces count."),
        *examples(SAMPLE_YAML, "  notes", "\tnotes"),
        fixable=True,
        client="goose",
    ),
    _("A line is indented with a tab, which YAML does not allow."),
    _("Indent with spaces, here and on every other line."),
    _("Replace the tabs with spaces"),
)
SPECIAL_CHARACTER = SlipKind(
    Rule(
        "unquoted-special-character",
        "structure",
        _("Text in YAML needs quotes."),
        _('Some characters, such as "@" at the start of a package name, mean something else in YAML.'),
        *examples(SAMPLE_YAML, '"@example/notes@1.0.0"', "@example/notes@1.0.0"),
        fixable=True,
        client="goose",
    ),
    _('A value has a character that means something else in YAML, such as "@" at the start or a colon and a space.'),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
MISSING_SPACE = SlipKind(
    Rule(
        "missing-space",
        "structure",
        _("A colon in YAML has no space after it."),
        _("Without the space, the name and the value are read as a single word."),
        *examples(SAMPLE_YAML, "cmd: ", "cmd:"),
        fixable=True,
        client="goose",
    ),
    _("YAML needs a space after the colon that follows a name."),
    _("Write name: value."),
    _("Add the space"),
)
SECOND_DOCUMENT = shared.SECOND_DOCUMENT._replace(message=_("A second YAML document starts here."))
