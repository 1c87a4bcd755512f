"""The words for JSON's own slips."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.syntax.slips import MISSING_CLOSER, Fault

NOT_JSON = Fault(
    "not-json",
    _("This text is not JSON."),
    _("A JSON config starts with an opening brace and has its names in double quotes."),
)
COMMENT = Fault(
    "comment",
    _("JSON does not allow comments."),
    _("Remove the comment."),
    _("Remove the comment"),
)
HASH_COMMENT = COMMENT._replace(
    rule="hash-comment", message=_('A "#" does not start a comment in JSON, even for apps that allow comments.')
)
UNCLOSED_COMMENT = COMMENT._replace(rule="unclosed-comment", message=_('This comment is never closed with "*/".'))
TRAILING_COMMA = Fault(
    "trailing-comma",
    _("There is a comma after the last item."),
    _("Remove it. In JSON, commas only go between items."),
    _("Remove the comma"),
)
EXTRA_COMMA = TRAILING_COMMA._replace(rule="extra-comma", message=_("There is one comma too many here."))
MISPLACED_COMMA = Fault(
    "misplaced-comma",
    _("This comma comes before the closing bracket, and is missing after it."),
    _("Move the comma to just after the bracket."),
    _("Move the comma"),
)
SEMICOLON = Fault(
    "wrong-separator",
    _("This sign is not a comma, and JSON separates items with commas only."),
    _("Put a comma between items, and nothing after the last one."),
    _("Correct the punctuation"),
)
NOT_A_COLON = SEMICOLON._replace(
    message=_("JSON needs a single colon between a name and its value."), help=_('Write "name": "value".')
)
MISSING_COLON = Fault(
    "missing-colon", _("A colon is missing after this name."), _('Write "name": "value".'), _("Add the colon")
)
MISSING_VALUE = Fault(
    "missing-value",
    _("This name has no value."),
    _("Give it a value, or remove it."),
    _("Add an empty value to fill in"),
    safe=False,
)
MISSING_NAME = Fault(
    "missing-name",
    _("This block has no name in front of it."),
    _("Put a name in double quotes, and a colon, before it."),
    _("Give it a name"),
    safe=False,
)
SINGLE_QUOTES = Fault(
    "single-quotes",
    _("JSON only allows double quotes around text."),
    _('Use straight double quotes (") here and in the text that follows.'),
    _("Use straight double quotes"),
)
UNQUOTED_KEY = Fault(
    "unquoted-key",
    _("This name has no quotes around it."),
    _("In JSON, every name goes in double quotes."),
    _("Add the quotes"),
)
UNQUOTED_VARIABLE = Fault(
    "unquoted-variable",
    _("This variable has no quotes around it."),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
INNER_QUOTE = Fault(
    "unescaped-quote",
    _("A double quote inside this text ends it too early."),
    _("Put a backslash before each quote that is part of the text."),
    _("Escape the inner quotes"),
)
DOUBLED_QUOTE = INNER_QUOTE._replace(
    message=_("A quote is typed twice here."), help=_("Remove one of the two."), title=_("Remove the extra quote")
)
NEEDLESS_BACKSLASH = Fault(
    "needless-backslash",
    _("A backslash in this text protects a character that needs no protection, which JSON does not allow."),
    _("Remove the backslash, or write it twice if it is part of the text."),
    _("Remove the backslash"),
)
LINE_BREAK = Fault(
    "line-break-in-string",
    _("This text goes on to the next line before its closing quote."),
    _("Keep it on one line. Where a line break is meant, write a backslash and the letter n."),
    _("Put the text on one line"),
)
CONTROL_CHARACTER = Fault(
    "control-character",
    _("This text holds a tab or another control character, which JSON does not allow between quotes."),
    _("Remove it, or write it as an escape code."),
    _("Write it as an escape code"),
)
INVALID_NUMBER = Fault(
    "invalid-number",
    _("JSON does not allow a number to be written this way."),
    _("Write plain digits with no leading zero, or put the value in double quotes."),
    _("Rewrite the value"),
)
ELLIPSIS = Fault(
    "ellipsis",
    _("These dots come from an example, where they stand for whatever else you have."),
    _("Remove them, or put the real content in their place."),
    _("Remove the dots"),
)
ELLIPSIS_VALUE = ELLIPSIS._replace(title=_("Add an empty value to fill in"), safe=False)
STRAY_TEXT = Fault(
    "stray-text",
    _("This text is not part of the JSON."),
    _("Remove it."),
    _("Remove the text"),
    safe=False,
)
MISSING_OPENER = MISSING_CLOSER._replace(
    message=_("An opening bracket is missing before this."),
    help=_("Named values go between braces, and a list goes between square brackets."),
)
EXTRA_BRACKET = Fault(
    "extra-bracket",
    _("There is one bracket too many here."),
    _("Remove it, so that every bracket has a partner."),
    _("Remove the bracket"),
)
MISMATCHED_BRACKET = Fault(
    "mismatched-bracket",
    _("This bracket is of the wrong kind."),
    MISSING_OPENER.help,
    _("Use the right bracket"),
)
MISSING_OUTER_BRACES = Fault(
    "missing-outer-braces",
    _("This is only a piece of a JSON file: it is not inside a pair of braces."),
    _("Start the file with an opening brace and end it with a closing one."),
    _("Add the outer braces"),
)
SECOND_DOCUMENT = Fault(
    "multiple-documents",
    _("The config has already ended, and more of it starts here."),
    _("A file holds one config. Move these servers in with the first ones."),
    _("Merge the two configs"),
)
NESTED_DOCUMENT = Fault(
    "nested-document",
    _("A config was pasted inside another one, outer braces included."),
    _("Keep only its servers, and put them next to the others."),
    _("Merge the two configs"),
)
