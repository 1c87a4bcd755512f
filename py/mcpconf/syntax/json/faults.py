"""The words for JSON's own slips."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.syntax.faults import MISSING_CLOSER
from mcpconf.syntax.samples import (
    SAMPLE_JSON,
    SAMPLE_LOCAL,
    SAMPLE_TASKS,
    SAMPLE_TWO_SERVERS,
    examples,
    with_args,
    with_field,
)
from mcpconf.syntax.slips import SlipKind

NOT_JSON = SlipKind(
    Rule(
        "not-json",
        "structure",
        _("The text is not JSON."),
        _("The app reads a JSON file, and nothing here could be read as one."),
        *examples(SAMPLE_JSON, SAMPLE_JSON, "My notes server\n"),
    ),
    _("The text is not JSON."),
    _("A JSON config starts with an opening brace and has its names in double quotes."),
)
COMMENT = SlipKind(
    Rule(
        "comment",
        "structure",
        _("There is a comment in a JSON file."),
        _("JSON has no comments. Some apps allow them, and the others refuse the whole file."),
        *examples(SAMPLE_JSON, '"http",', '"http", // at work'),
        fixable=True,
        traits=["left-to-reader", "decoration"],
    ),
    _("JSON does not allow comments."),
    _("Remove the comment."),
    _("Remove the comment"),
    loses="drops",
)
HASH_COMMENT = SlipKind(
    Rule(
        "hash-comment",
        "structure",
        _('A comment in a JSON file starts with "#".'),
        _("Even the apps that allow comments in JSON do not know this kind."),
        *examples(SAMPLE_JSON, '"http",', '"http", # at work'),
        fixable=True,
        traits=["left-to-reader", "decoration"],
    ),
    _('A "#" does not start a comment in JSON, even for apps that allow comments.'),
    _('Start it with "//" if the app allows comments. Otherwise, remove it.'),
    _('Use "//"'),
)
UNCLOSED_COMMENT = COMMENT._replace(
    rule=Rule(
        "unclosed-comment",
        "structure",
        _("A comment is never closed."),
        _('A comment that starts with "/*" takes in everything up to the next "*/".'),
        *examples(SAMPLE_JSON, '"http",', '"http", /* at work'),
        fixable=True,
    ),
    message=_('A comment that starts here is never closed with "*/".'),
)
TRAILING_COMMA = SlipKind(
    Rule(
        "trailing-comma",
        "structure",
        _("A comma follows the last item."),
        _(
            "In JSON, commas only go between items. Some apps allow one at the end, and the others refuse the whole "
            "file."
        ),
        *examples(SAMPLE_JSON, '/mcp"', '/mcp",'),
        fixable=True,
        traits=["comma"],
    ),
    _("There is a comma after the last item."),
    _("Remove it. In JSON, commas only go between items."),
    _("Remove the comma"),
)
EXTRA_COMMA = TRAILING_COMMA._replace(
    rule=Rule(
        "extra-comma",
        "structure",
        _("There is one comma too many."),
        _("Each comma needs an item before it."),
        *examples(SAMPLE_JSON, ",", ",,"),
        fixable=True,
        traits=["comma"],
    ),
    message=_("There is one comma too many here."),
)
MISPLACED_COMMA = SlipKind(
    Rule(
        "misplaced-comma",
        "structure",
        _("A comma is on the wrong side of a closing bracket."),
        _("The comma separates the whole block from the next item, so it goes after the bracket."),
        *examples(SAMPLE_TWO_SERVERS, "},", ",}"),
        fixable=True,
    ),
    _("A comma comes before the closing bracket, and is missing after it."),
    _("Move the comma to just after the bracket."),
    _("Move the comma"),
)
SEMICOLON = SlipKind(
    Rule(
        "wrong-separator",
        "structure",
        _("Another sign stands for a comma or a colon."),
        _("JSON has a colon after each name and a comma between items. It has no semicolon or equals sign."),
        *examples(SAMPLE_JSON, ",", ";"),
        fixable=True,
    ),
    _("Another sign stands in the place of a comma, and JSON separates items with commas only."),
    _("Put a comma between items, and nothing after the last one."),
    _("Correct the punctuation"),
)
NOT_A_COLON = SEMICOLON._replace(
    message=_("JSON needs a single colon between a name and its value."), help=_('Write "name": "value".')
)
MISSING_COLON = SlipKind(
    Rule(
        "missing-colon",
        "structure",
        _("A name has no colon after it."),
        _("In JSON, a colon joins each name to its value."),
        *examples(SAMPLE_JSON, '"type":', '"type"'),
        fixable=True,
    ),
    _("A colon is missing after this name."),
    _('Write "name": "value".'),
    _("Add the colon"),
)
MISSING_VALUE = SlipKind(
    Rule(
        "missing-value",
        "structure",
        _("A name has no value."),
        _("Every name needs a value, even if it is only a pair of quotes."),
        *examples(SAMPLE_LOCAL.replace('"node",', '"node",\n      "env": {"NOTES_TAG": "work"},'), ' "work"', ""),
        fixable=True,
    ),
    _("A name has no value after it."),
    _("Give it a value, or remove it."),
    _("Add an empty value to fill in"),
    safe=False,
)
SHARED_QUOTES = MISSING_VALUE._replace(
    message=_("A name and its value are inside one pair of quotes."), help=MISSING_COLON.help, title=_("Add the quotes")
)
MISSING_NAME = SlipKind(
    Rule(
        "missing-name",
        "structure",
        _("A server has no name."),
        _("Each server is listed under a name of your choice."),
        *examples(SAMPLE_JSON, '"notes": ', ""),
        fixable=True,
        traits=["left-to-reader", "decoration", "bare-entry"],
    ),
    _("A server's block has no name in front of it."),
    _("Put a name in double quotes, and a colon, before it."),
    _("Give it a name"),
    safe=False,
)
SINGLE_QUOTES = SlipKind(
    Rule(
        "single-quotes",
        "structure",
        _("Text is in single quotes."),
        _("JavaScript and Python allow them, but JSON only allows double quotes."),
        *examples(SAMPLE_JSON, '"http"', "'http'"),
        fixable=True,
    ),
    _("JSON only allows double quotes around text."),
    _('Use straight double quotes (") here and in the text that follows.'),
    _("Use straight double quotes"),
)
UNQUOTED_KEY = SlipKind(
    Rule(
        "unquoted-key",
        "structure",
        _("A name has no quotes."),
        _("JavaScript allows this, but JSON does not."),
        *examples(SAMPLE_JSON, '"type"', "type"),
        fixable=True,
    ),
    _("A name has no quotes around it."),
    _("In JSON, every name goes in double quotes."),
    _("Add the quotes"),
)
UNQUOTED_VARIABLE = SlipKind(
    Rule(
        "unquoted-variable",
        "structure",
        _("A variable has no quotes."),
        _("Most apps read the file first and fill in variables afterwards, so a variable goes inside quotes."),
        *examples(with_args('"${NOTES_SCRIPT}"'), '"${NOTES_SCRIPT}"', "${NOTES_SCRIPT}"),
        fixable=True,
    ),
    _("A variable has no quotes around it."),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
INNER_QUOTE = SlipKind(
    Rule(
        "unescaped-quote",
        "structure",
        _("A double quote sits inside quoted text."),
        _("It ends the text early, unless it has a backslash before it."),
        *examples(with_args(r'"/opt/notes/index.js", "My \"work\" notes"'), r"\"work\"", '"work"'),
        fixable=True,
    ),
    _("A double quote inside this text ends it too early."),
    _("Put a backslash before each quote that is part of the text."),
    _("Escape the inner quotes"),
)
DOUBLED_QUOTE = INNER_QUOTE._replace(
    message=_("A quote is typed twice here."), help=_("Remove one of the two."), title=_("Remove the extra quote")
)
STRAY_QUOTE = DOUBLED_QUOTE._replace(message=INNER_QUOTE.message, help=_("Remove it."), safe=False)
NEEDLESS_BACKSLASH = SlipKind(
    Rule(
        "needless-backslash",
        "structure",
        _("A backslash protects a character that needs no protection."),
        _("Shells put a backslash before spaces and apostrophes. JSON refuses that."),
        *examples(SAMPLE_LOCAL, "/opt/notes/", r"/opt/my\ notes/"),
        fixable=True,
    ),
    _("A backslash in this text protects a character that needs no protection, which JSON does not allow."),
    _("Remove the backslash, or write it twice if it is part of the text."),
    _("Remove the backslash"),
)
CONTROL_CHARACTER = SlipKind(
    Rule(
        "control-character",
        "structure",
        _("Quoted text holds a tab or another control character."),
        _("JSON only allows these written with a backslash, such as a backslash and the letter t for a tab."),
        *examples(SAMPLE_LOCAL, "My notes", "My\tnotes"),
        fixable=True,
    ),
    _("A value holds a tab or another invisible control character, which JSON does not allow between quotes."),
    _("Remove it. Where a tab is meant, write a backslash and the letter t."),
    _("Write it with a backslash"),
)
INVALID_NUMBER = SlipKind(
    Rule(
        "invalid-number",
        "structure",
        _("A number is written in a way that JSON does not allow."),
        _("JSON numbers have no plus sign, no leading zero and no separators. NaN and Infinity do not exist."),
        *examples(with_field('"timeout": 60000'), "60000", "60_000"),
        fixable=True,
    ),
    _("JSON does not allow a number to be written this way."),
    _("Write plain digits with no leading zero, or put the value in double quotes."),
    _("Rewrite the value"),
    loses="respells",
)
ELLIPSIS = SlipKind(
    Rule(
        "ellipsis",
        "structure",
        _("Dots from an example were left in."),
        _("Examples use three dots to stand for the rest of your file."),
        *examples(SAMPLE_JSON, '"notes"', '...\n    "notes"'),
        fixable=True,
        traits=["left-to-reader", "decoration"],
    ),
    _("These dots come from an example, where they stand for whatever else you have."),
    _("Remove them, or put the real content in their place."),
    _("Remove the dots"),
    loses="drops",
)
ELLIPSIS_VALUE = ELLIPSIS._replace(title=_("Add an empty value to fill in"), safe=False)
STRAY_TEXT = SlipKind(
    Rule(
        "stray-text",
        "structure",
        _("There is text outside the JSON."),
        _("A file name, a sentence or a piece of code that was copied along makes the whole file unreadable."),
        *examples(SAMPLE_JSON, "{", "mcp.json\n{"),
        fixable=True,
        traits=["decoration", "second-part"],
    ),
    _("Some text here is not part of the JSON."),
    _("Remove it."),
    _("Remove the text"),
    safe=False,
    loses="drops",
)
MISSING_OPENER = MISSING_CLOSER._replace(
    message=_("An opening bracket is missing before this."),
    help=_("Named values go between braces, and a list goes between square brackets."),
)
EXTRA_BRACKET = SlipKind(
    Rule(
        "extra-bracket",
        "structure",
        _("There is one bracket too many."),
        _("Brackets come in pairs. An extra one ends a block too early."),
        *examples(SAMPLE_TWO_SERVERS, "},", "}},"),
        fixable=True,
    ),
    _("There is one bracket too many here."),
    _("Remove it, so that every bracket has a partner."),
    _("Remove the bracket"),
)
MISMATCHED_BRACKET = SlipKind(
    Rule(
        "mismatched-bracket",
        "structure",
        _("A bracket is of the wrong kind."),
        _("Named values go between braces, and a list goes between square brackets."),
        *examples(SAMPLE_LOCAL, "]", "}"),
        fixable=True,
    ),
    _("A brace stands where a square bracket belongs, or the other way round."),
    MISSING_OPENER.help,
    _("Use the right bracket"),
)
MISSING_OUTER_BRACES = SlipKind(
    Rule(
        "missing-outer-braces",
        "structure",
        _("The file has no braces around it."),
        _("READMEs often show only the lines to add to an existing file."),
        *examples(SAMPLE_JSON, SAMPLE_JSON, SAMPLE_JSON[2:-2]),
        fixable=True,
        traits=["left-to-reader"],
    ),
    _("The text is only a piece of a JSON file: it is not inside a pair of braces."),
    _("Start the file with an opening brace and end it with a closing one."),
    _("Add the outer braces"),
)
NESTED_DOCUMENT = SlipKind(
    Rule(
        "nested-document",
        "structure",
        _("A whole config is pasted inside another."),
        _("Only the server belongs in the list, without the braces and the key around it."),
        *examples(SAMPLE_TWO_SERVERS, SAMPLE_TASKS, '{"mcpServers": {' + SAMPLE_TASKS + "}}"),
        fixable=True,
    ),
    _("A config was pasted inside another one, outer braces included."),
    _("Keep only its servers, and put them next to the others."),
    _("Merge the two configs"),
    loses="repeats",
)
