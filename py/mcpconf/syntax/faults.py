"""The words for the slips that several syntaxes share."""

from __future__ import annotations

from mcpconf.base.kinds import MISREAD
from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.syntax.samples import SAMPLE_JSON, SAMPLE_LOCAL, SAMPLE_TOML, SAMPLE_TWO_SERVERS, examples, with_args
from mcpconf.syntax.slips import SlipKind

BYTE_ORDER_MARK = SlipKind(
    Rule(
        "byte-order-mark",
        "structure",
        _("The file starts with a byte order mark."),
        _("Some Windows editors put this invisible character first, and many apps then refuse the whole file."),
        *examples(SAMPLE_JSON, "{", "\ufeff{"),
        fixable=True,
    ),
    _("The file starts with a byte order mark, an invisible character that some Windows editors add."),
    _('Save the file as "UTF-8", not "UTF-8 with BOM".'),
    _("Remove the byte order mark"),
)
WRONG_ENCODING = SlipKind(
    Rule(
        "wrong-encoding",
        "structure",
        _("The file was saved as UTF-16."),
        _("Apps read their config as UTF-8, and then see a null character between the letters."),
        *examples(SAMPLE_JSON, SAMPLE_JSON, "\0".join(SAMPLE_JSON)),
    ),
    _("The text is full of null characters, which happens when a file saved as UTF-16 is read as UTF-8."),
    _('Save the file again as UTF-8. In Windows PowerShell, ">" and Out-File write UTF-16.'),
)
MARKDOWN_FENCE = SlipKind(
    Rule(
        "markdown-fence",
        "structure",
        _("Markdown backticks were copied with the config."),
        _("The backticks mark a code block in a README or a chat. They are not part of the file."),
        *examples(SAMPLE_JSON, SAMPLE_JSON, f"```json\n{SAMPLE_JSON}```\n"),
        fixable=True,
        traits=["decoration"],
    ),
    _("A line of backticks was copied along with the config. It marks a code block in Markdown."),
    _("Keep only what is inside the code block."),
    _("Remove the Markdown around the config"),
    loses="drops",
)
INVISIBLE_CHARACTER = SlipKind(
    Rule(
        "invisible-character",
        "structure",
        _("An invisible character sits outside the quotes."),
        _("Web pages use non-breaking and zero-width spaces, which look like ordinary spacing but are not allowed."),
        *examples(SAMPLE_JSON, ' "http"', '\xa0"http"'),
        fixable=True,
    ),
    _("There is an invisible character here, such as a non-breaking space. It often comes from a web page."),
    _("Replace it with an ordinary space, here and wherever else it was pasted."),
    _("Clear out the invisible characters"),
)
CURLY_QUOTES = SlipKind(
    Rule(
        "curly-quotes",
        "structure",
        _("Text is in curly quotes."),
        _("Word processors and chat apps make quotes curly. A config needs straight ones."),
        *examples(SAMPLE_JSON, '"http"', "“http”"),
        fixable=True,
    ),
    _("These quotes are curly. Word processors and chat apps put them in the place of straight ones."),
    _('Use straight double quotes (") here and wherever else they are curly.'),
    _("Use straight double quotes"),
)
SINGLE_BACKSLASH = SlipKind(
    Rule(
        "single-backslash",
        "structure",
        _("A backslash is typed only once between double quotes."),
        _("A backslash changes the meaning of the next letter there, so a Windows path needs each one twice."),
        *examples(with_args(r'"C:\\Users\\Public\\notes.js"'), r"C:\\Users\\Public\\", "C:\\Users\\Public\\"),
        fixable=True,
    ),
    _("A value has a single backslash, which between double quotes changes the meaning of the next letter."),
    _("Write each backslash twice. In a Windows path, forward slashes also work."),
    _("Double the backslashes"),
)
MISSING_COMMA = SlipKind(
    Rule(
        "missing-comma",
        "structure",
        _("A comma is missing between two items."),
        _("The comma is often forgotten when a server is added after the last one."),
        *examples(SAMPLE_TWO_SERVERS, "},", "}"),
        fixable=True,
        traits=["comma"],
    ),
    _("A comma is missing after this value."),
    _("Put a comma between each item and the next."),
    _("Add the comma"),
)
MISSING_QUOTE = SlipKind(
    Rule(
        "missing-quote",
        "structure",
        _("Text has a quote at one end only."),
        _("Without its partner, a quote turns the rest of the file inside out."),
        *examples(SAMPLE_JSON, '"http"', '"http'),
        fixable=True,
    ),
    _("A name or a value has a quote at one end only."),
    _("Put a double quote at both ends."),
    _("Add the missing quote"),
)
UNQUOTED_VALUE = SlipKind(
    Rule(
        "unquoted-value",
        "structure",
        _("Text has no quotes."),
        _("Only numbers and a few words, such as true and false, go without quotes."),
        *examples(SAMPLE_JSON, '"http"', "http"),
        fixable=True,
    ),
    _("A value has no quotes around it."),
    _("Put it in double quotes."),
    _("Add the quotes"),
)
JOINED_STRINGS = SlipKind(
    Rule(
        "plus-between-strings",
        "structure",
        _('Two pieces of text are joined with "+".'),
        _("A program can join text in this way, but a config file holds only finished values."),
        *examples(SAMPLE_LOCAL, "notes/index", 'notes/" + "index'),
        fixable=True,
    ),
    _('A config file cannot join two pieces of text with "+".'),
    _("Write the whole text between one pair of quotes."),
    _("Join the pieces"),
    safe=False,
    loses="respells",
)
FOREIGN_LITERAL = SlipKind(
    Rule(
        "foreign-literal",
        "structure",
        _("True, False or None is spelt as in another language."),
        _("Python's spellings are not understood in a config file."),
        *examples(SAMPLE_TOML + "enabled = true\n", "true", "True"),
        fixable=True,
        client="codex",
    ),
    _("True, false or null is spelt as in another language, such as Python."),
    _("Write true and false in lower case. For an empty value, JSON has null."),
    _("Correct the spelling"),
    loses="respells",
)
SLASH_COMMENT = SlipKind(
    Rule(
        "slash-comment",
        "structure",
        _('A comment in TOML or YAML starts with "//".'),
        _('In these files, a comment starts with "#".'),
        *examples("# At work\n" + SAMPLE_TOML, "#", "//"),
        fixable=True,
        traits=["left-to-reader"],
        client="codex",
    ),
    _('In this kind of file, "//" does not start a comment.'),
    _('Start the comment with "#".'),
    _('Use "#"'),
)
MISSING_CLOSER = SlipKind(
    Rule(
        "missing-bracket",
        "structure",
        _("A bracket is missing."),
        _("Brackets come in pairs. With one missing, everything after it lands in the wrong place."),
        *examples(SAMPLE_TWO_SERVERS, "},", ","),
        fixable=True,
    ),
    _("A closing bracket is missing after this."),
    _("Each opening brace or square bracket needs a closing one of the same kind."),
    _("Add what is missing"),
)
SECOND_DOCUMENT = SlipKind(
    Rule(
        "multiple-documents",
        "structure",
        _("The file holds two configs, one after the other."),
        _("READMEs show a whole file for each server. The servers have to go into a single list."),
        *examples(SAMPLE_TWO_SERVERS, ",\n", '\n  }\n}\n{\n  "mcpServers": {\n'),
        fixable=True,
        traits=["second-part"],
    ),
    _("The config has already ended, and more of it starts here."),
    _("A file holds one config. Move these servers in with the first ones."),
    _("Merge the two configs"),
    loses="repeats",
)
LINE_BREAK = SlipKind(
    Rule(
        "line-break-in-string",
        "structure",
        _("Quoted text runs over several lines."),
        _("Text in double quotes ends on the line where it starts. A pasted value often brings a line break along."),
        *examples(SAMPLE_JSON, '/mcp"', '/mcp\n"'),
        fixable=True,
    ),
    _("A value goes on to the next line before its closing quote."),
    _("Keep it on one line. Where a line break is meant, write a backslash and the letter n."),
    _("Put the text on one line"),
)
JOINED_LINES = LINE_BREAK._replace(safe=False, loses="respells")
MARKDOWN_ESCAPE = SlipKind(
    Rule(
        "markdown-escape",
        "structure",
        _("A chat put a backslash before an underscore or a bracket."),
        _("Markdown needs it to show these signs as they are. In a config, it is a mistake."),
        *examples(SAMPLE_LOCAL.replace('"node",', '"node",\n      "env": {"NOTES_TAG": "work"},'), "_", "\\_"),
        fixable=True,
        also_changes=MISREAD,
    ),
    _("There is a backslash before an underscore or a bracket, as Markdown writes them in a chat."),
    _("Remove the backslash, or write it twice if it is part of the text."),
    _("Remove the backslash"),
)
