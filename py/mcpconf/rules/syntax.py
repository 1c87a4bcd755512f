"""The slips that the readers report. Each example is a whole file with just that slip."""

from __future__ import annotations

from mcpconf.base.limits import MAX_DEPTH
from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule

_JSON = """{
  "mcpServers": {
    "notes": {
      "type": "http",
      "url": "https://example.com/mcp"
    }
  }
}
"""
_LOCAL = """{
  "mcpServers": {
    "notes": {
      "command": "node",
      "args": ["/opt/notes/index.js", "--title", "My notes"]
    }
  }
}
"""
_TWO_SERVERS = """{
  "mcpServers": {
    "notes": {"url": "https://example.com/notes"},
    "tasks": {"url": "https://example.com/tasks"}
  }
}
"""
_TOML = """[mcp_servers.notes]
url = "https://example.com/mcp"
"""
_YAML = """extensions:
  notes:
    name: notes
    type: stdio
    enabled: true
    cmd: npx
    args:
      - -y
      - "@example/notes@1.0.0"
"""
_CLIENTS = {"toml": "codex", "yaml": "goose", "json": "generic"}
_TASKS = '"tasks": {"url": "https://example.com/tasks"}'


def _slip(
    rule: str, summary: Message, reason: Message, good: str, right: str, wrong: str, fixable: bool = True
) -> Rule:
    """The bad example is the good one with `wrong` in the place of `right`."""
    syntax = "toml" if "[mcp_servers" in good else "yaml" if "extensions:" in good else "json"
    return Rule(rule, "structure", summary, reason, good.replace(right, wrong, 1), good, fixable, _CLIENTS[syntax])


def _with_args(args: str) -> str:
    return _LOCAL.replace('"/opt/notes/index.js", "--title", "My notes"', args)


def _with_field(field: str) -> str:
    return _JSON.replace('"type": "http"', field)


RULES: tuple[Rule, ...] = (
    _slip(
        "byte-order-mark",
        _("The file starts with a byte order mark."),
        _("Some Windows editors put this invisible character first, and many apps then refuse the whole file."),
        _JSON,
        "{",
        "\ufeff{",
    ),
    _slip(
        "wrong-encoding",
        _("The file was saved as UTF-16."),
        _("Apps read their config as UTF-8, and then see a null character between the letters."),
        _JSON,
        _JSON,
        "\0".join(_JSON),
        fixable=False,
    ),
    _slip(
        "limit-exceeded",
        _("The file is past one of the checker's limits."),
        _("The limits are far above what a config needs. They keep a huge or runaway file from freezing the checker."),
        _JSON,
        '"http"',
        "[" * MAX_DEPTH + "]" * MAX_DEPTH,
        fixable=False,
    ),
    _slip(
        "markdown-fence",
        _("Markdown backticks were copied with the config."),
        _("The backticks mark a code block in a README or a chat. They are not part of the file."),
        _JSON,
        _JSON,
        f"```json\n{_JSON}```\n",
    ),
    _slip(
        "invisible-character",
        _("An invisible character sits outside the quotes."),
        _("Web pages use non-breaking and zero-width spaces, which look like ordinary spacing but are not allowed."),
        _JSON,
        ' "http"',
        '\xa0"http"',
    ),
    _slip(
        "not-json",
        _("The text is not JSON."),
        _("This app reads a JSON file, and nothing here could be read as one."),
        _JSON,
        _JSON,
        "npx -y @example/notes\n",
        fixable=False,
    ),
    _slip(
        "stray-text",
        _("There is text outside the JSON."),
        _("A file name, a sentence or a piece of code that was copied along makes the whole file unreadable."),
        _JSON,
        "{",
        "mcp.json\n{",
    ),
    _slip(
        "comment",
        _("There is a comment in a JSON file."),
        _("JSON has no comments. Some apps allow them, and the others refuse the whole file."),
        _JSON,
        '"http",',
        '"http", // at work',
    ),
    _slip(
        "hash-comment",
        _('A comment in a JSON file starts with "#".'),
        _("Even the apps that allow comments in JSON do not know this kind."),
        _JSON,
        '"http",',
        '"http", # at work',
    ),
    _slip(
        "unclosed-comment",
        _("A comment is never closed."),
        _('A comment that starts with "/*" takes in everything up to the next "*/".'),
        _JSON,
        '"http",',
        '"http", /* at work',
    ),
    _slip(
        "trailing-comma",
        _("A comma follows the last item."),
        _(
            "In JSON, commas only go between items. Some apps allow one at the end, and the others refuse the whole "
            "file."
        ),
        _JSON,
        '/mcp"',
        '/mcp",',
    ),
    _slip(
        "missing-comma",
        _("A comma is missing between two items."),
        _("This often happens when a server is added after the last one."),
        _TWO_SERVERS,
        "},",
        "}",
    ),
    _slip("extra-comma", _("There is one comma too many."), _("Each comma needs an item before it."), _JSON, ",", ",,"),
    _slip(
        "misplaced-comma",
        _("A comma is on the wrong side of a closing bracket."),
        _("The comma separates the whole block from the next item, so it goes after the bracket."),
        _TWO_SERVERS,
        "},",
        ",}",
    ),
    _slip(
        "wrong-separator",
        _("Another sign stands for a comma or a colon."),
        _("JSON has a colon after each name and a comma between items. It has no semicolon or equals sign."),
        _JSON,
        ",",
        ";",
    ),
    _slip(
        "missing-colon",
        _("A name has no colon after it."),
        _("In JSON, a colon joins each name to its value."),
        _JSON,
        '"type":',
        '"type"',
    ),
    _slip(
        "missing-value",
        _("A name has no value."),
        _("Every name needs a value, even if it is only a pair of quotes."),
        _LOCAL.replace('"node",', '"node",\n      "env": {"NOTES_TAG": "work"},'),
        ' "work"',
        "",
    ),
    _slip(
        "missing-name",
        _("A server has no name."),
        _("Each server is listed under a name of your choice."),
        _JSON,
        '"notes": ',
        "",
    ),
    _slip(
        "single-quotes",
        _("Text is in single quotes."),
        _("JavaScript and Python allow them, but JSON only allows double quotes."),
        _JSON,
        '"http"',
        "'http'",
    ),
    _slip(
        "curly-quotes",
        _("Text is in curly quotes."),
        _("Word processors and chat apps make quotes curly. A config needs straight ones."),
        _JSON,
        '"http"',
        "“http”",
    ),
    _slip(
        "missing-quote",
        _("Text has a quote at one end only."),
        _("Without its partner, a quote turns the rest of the file inside out."),
        _JSON,
        '"http"',
        '"http',
    ),
    _slip(
        "unescaped-quote",
        _("A double quote sits inside quoted text."),
        _("It ends the text early, unless it has a backslash before it."),
        _with_args(r'"/opt/notes/index.js", "My \"work\" notes"'),
        r"\"work\"",
        '"work"',
    ),
    _slip(
        "unquoted-key",
        _("A name has no quotes."),
        _("JavaScript allows this, but JSON does not."),
        _JSON,
        '"type"',
        "type",
    ),
    _slip(
        "unquoted-value",
        _("Text has no quotes."),
        _("Only numbers and a few words, such as true and false, go without quotes."),
        _JSON,
        '"http"',
        "http",
    ),
    _slip(
        "unquoted-variable",
        _("A variable has no quotes."),
        _("Most apps read the file first and fill in variables afterwards, so a variable goes inside quotes."),
        _with_args('"${NOTES_SCRIPT}"'),
        '"${NOTES_SCRIPT}"',
        "${NOTES_SCRIPT}",
    ),
    _slip(
        "foreign-literal",
        _("True, False or None is spelt as in another language."),
        _("Python's spellings are not understood in a config file."),
        _TOML + "enabled = true\n",
        "true",
        "True",
    ),
    _slip(
        "invalid-number",
        _("A number is written in a way that JSON does not allow."),
        _("JSON numbers have no plus sign, no leading zero and no separators. NaN and Infinity do not exist."),
        _with_field('"timeout": 60000'),
        "60000",
        "60_000",
    ),
    _slip(
        "single-backslash",
        _("A backslash is typed only once between double quotes."),
        _("A backslash starts an escape code there, so a Windows path needs each one twice."),
        _with_args(r'"C:\\Users\\Public\\notes.js"'),
        r"C:\\Users\\Public\\",
        "C:\\Users\\Public\\",
    ),
    _slip(
        "needless-backslash",
        _("A backslash protects a character that needs no protection."),
        _("Shells and Markdown put a backslash before spaces, apostrophes and underscores. JSON refuses that."),
        _LOCAL,
        "/opt/notes/",
        r"/opt/my\ notes/",
    ),
    _slip(
        "line-break-in-string",
        _("Quoted text runs over several lines."),
        _("In JSON, text ends on the line where it starts. A pasted value often brings a line break along."),
        _JSON,
        '/mcp"',
        '/mcp\n"',
    ),
    _slip(
        "control-character",
        _("Quoted text holds a tab or another control character."),
        _("JSON only allows these as escape codes."),
        _LOCAL,
        "My notes",
        "My\tnotes",
    ),
    _slip(
        "ellipsis",
        _("Dots from an example were left in."),
        _("Examples use three dots to stand for the rest of your file."),
        _JSON,
        '"notes"',
        '...\n    "notes"',
    ),
    _slip(
        "missing-bracket",
        _("A bracket is missing."),
        _("Brackets come in pairs. With one missing, everything after it lands in the wrong place."),
        _TWO_SERVERS,
        "},",
        ",",
    ),
    _slip(
        "extra-bracket",
        _("There is one bracket too many."),
        _("Brackets come in pairs. An extra one ends a block too early."),
        _TWO_SERVERS,
        "},",
        "}},",
    ),
    _slip(
        "mismatched-bracket",
        _("A bracket is of the wrong kind."),
        _("Named values go between braces, and a list goes between square brackets."),
        _LOCAL,
        "]",
        "}",
    ),
    _slip(
        "missing-outer-braces",
        _("The file has no braces around it."),
        _("READMEs often show only the lines to add to an existing file."),
        _JSON,
        _JSON,
        _JSON[2:-2],
    ),
    _slip(
        "multiple-documents",
        _("The file holds two configs, one after the other."),
        _("READMEs show a whole file for each server. The servers have to go into a single list."),
        _TWO_SERVERS,
        ",\n",
        '\n  }\n}\n{\n  "mcpServers": {\n',
    ),
    _slip(
        "nested-document",
        _("A whole config is pasted inside another."),
        _("Only the server belongs in the list, without the braces and the key around it."),
        _TWO_SERVERS,
        _TASKS,
        '{"mcpServers": {' + _TASKS + "}}",
    ),
    _slip(
        "invalid-toml",
        _("The file is not valid TOML."),
        _("The app refuses the whole file at its first mistake."),
        _TOML,
        "]",
        "",
        fixable=False,
    ),
    _slip(
        "slash-comment",
        _('A comment in TOML or YAML starts with "//".'),
        _('In these files, a comment starts with "#".'),
        "# At work\n" + _TOML,
        "#",
        "//",
    ),
    _slip(
        "unquoted-name",
        _("A name in TOML needs quotes."),
        _('A name with a space, "@", "/" or an accent has to be in quotes.'),
        _TOML.replace("notes", '"@example/notes"'),
        '"@example/notes"',
        "@example/notes",
    ),
    _slip(
        "colon-for-equals",
        _('A colon stands for "=" in TOML.'),
        _("JSON and YAML put a colon after a name, but TOML does not."),
        _TOML,
        " =",
        ":",
    ),
    _slip(
        "duplicate-table",
        _("A TOML table is declared twice."),
        _("This happens when a server is added a second time, and the app then refuses the whole file."),
        _TOML,
        _TOML,
        f"{_TOML}\n{_TOML}",
    ),
    _slip(
        "key-set-twice",
        _("A TOML key is set twice."),
        _("TOML does not let a later value replace an earlier one, so the app refuses the whole file."),
        _TOML,
        "\n",
        '\nurl = "https://example.com/mcp"\n',
    ),
    _slip(
        "invalid-yaml",
        _("The file is not valid YAML."),
        _("The app refuses the whole file at its first mistake, which is often a line that does not line up."),
        _YAML,
        "    type",
        "   type",
        fixable=False,
    ),
    _slip(
        "tab-indentation",
        _("A YAML file is indented with tabs."),
        _("In YAML, indentation gives the structure, and only spaces count."),
        _YAML,
        "  notes",
        "\tnotes",
    ),
    _slip(
        "unquoted-special-character",
        _("Text in YAML needs quotes."),
        _('Some characters, such as "@" at the start of a package name, mean something else in YAML.'),
        _YAML,
        '"@example/notes@1.0.0"',
        "@example/notes@1.0.0",
    ),
    _slip(
        "missing-space",
        _("A colon in YAML has no space after it."),
        _("Without the space, the name and the value are read as a single word."),
        _YAML,
        "cmd: ",
        "cmd:",
    ),
)
