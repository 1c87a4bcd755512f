"""What a cure may ask the user for, and how the value is found in what they paste."""

from __future__ import annotations

import re

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder
from mcpconf.diagnosis.cause import AnswerError, FailedEntry, Question
from mcpconf.shell.model import program_name

_LONGEST = 10_000
_QUOTES = "\"'`“”‘’"
# A field of one line joins what `where` printed, so a drive letter ends a path too.
_FULL_PATH = regex(r"""(?:[A-Za-z]:[\\/]|(?<![^\s"'`“‘])(?:/|\\\\))(?:(?![A-Za-z]:\\)[^\r\n"`“”<>|*?])*+""")
# A field of one line joins the terminal's next prompt to the path.
_PROMPT = regex(r" (?:\([\w.-]++\) |\[?[\w.-]++@[\w.-]++[ :]|[\w.-]++:\S++ [\w.-]++\$|PS $|[~➜❯%$#](?: |$)).*")
_PACKAGE = regex(r"(?:@[a-z0-9][\w.-]*+/)?[A-Za-z0-9][\w.-]*+(?:\[[\w,-]++\])?(?:(?:@|==)[\w.^~+-]++)?", re.ASCII)
_RUNNABLE_ON_WINDOWS = (".exe", ".cmd", ".bat")


def is_windows_path(path: str) -> bool:
    return not path.startswith("/")


def _value(answer: str, entry: FailedEntry) -> str:
    value = answer.strip()
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1]
    if not value or len(value) > _LONGEST or not value.isprintable():
        raise AnswerError(_("The answer must be one line of text."))
    if has_placeholder(value):
        raise AnswerError(_("That is a placeholder. Give the real value."))
    return value


def _paths(answer: str, entry: FailedEntry) -> list[str]:
    """Prompts hold paths too, so each caller says which of them it wants."""
    paths = [_PROMPT.sub("", path).strip().rstrip(_QUOTES) for path in _FULL_PATH.findall(answer[:_LONGEST])]
    paths = [re.sub(r"(?<=.)\\\\", r"\\", path) for path in paths if path.isprintable()]
    if not paths:
        raise AnswerError(
            _("The answer holds no full path. One starts with / or, on Windows, with a drive such as C:\\")
        )
    paths = [path for path in paths if entry.os is None or is_windows_path(path) == (entry.os == "windows")]
    if not paths:
        raise AnswerError(_("That path is for another system than this config."))
    return paths


def _program_path(answer: str, entry: FailedEntry) -> str:
    program = entry.names["program"]
    if re.search(r"not found|could not find|\bno \S+ in \(", answer[:_LONGEST], re.IGNORECASE):
        raise AnswerError(_('That says that "{program}" is not installed. Install it first.', program=program))
    paths = [path for path in _paths(answer, entry) if program_name(path) == program_name(program)]
    if not paths:
        raise AnswerError(_('The path must end in the name of the program, "{program}".', program=program))
    # Windows cannot start the file with no ending, and the Python under WindowsApps may only open the Store.
    path = min(paths, key=lambda path: (not _is_runnable(path), "WindowsApps" in path))
    if not _is_runnable(path):
        raise AnswerError(_("On Windows, give the path that ends in .exe or .cmd."))
    return path


def _is_runnable(path: str) -> bool:
    return not is_windows_path(path) or path.lower().endswith(_RUNNABLE_ON_WINDOWS)


def _file_path(answer: str, entry: FailedEntry) -> str:
    paths = [path for path in _paths(answer, entry) if re.search(r"[^/\\]\.\w{1,5}$", path)]
    if not paths:
        raise AnswerError(_("The path must end in the name of a file."))
    return paths[-1]


def _appdata(answer: str, entry: FailedEntry) -> str:
    paths = [path for path in _paths(answer, entry) if path.rstrip("\\/").lower().endswith("roaming")]
    if not paths:
        raise AnswerError(_("That folder's path should end in AppData\\Roaming."))
    return paths[0]


def _package(answer: str, entry: FailedEntry) -> str:
    value = _value(answer, entry)
    if not _PACKAGE.fullmatch(value):
        raise AnswerError(_("That is not the name of a package. Give the name alone, or with its version."))
    return value


PROGRAM_PATH = Question(_("The full path of {program}, as the command in the steps prints it"), _program_path)
INTERPRETER = Question(_("The full path of the Python in the server's .venv folder"), _program_path)
SCRIPT_PATH = Question(_("The full path of the server's script"), _file_path)
CERTIFICATE = Question(_("The full path of the certificate's file"), _file_path)
APPDATA = Question(_("The folder that the command in the steps prints"), _appdata)
PACKAGE = Question(_("The name of the package, as the server's instructions give it"), _package)
VALUE = Question(_("The value of {variable}"), _value)
