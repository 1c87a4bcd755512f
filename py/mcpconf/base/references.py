"""Variable references, in the notation of every client and shell."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from mcpconf.base.patterns import regex


class Form(Enum):
    """A notation. The value shows it, with NAME for the name."""

    BRACES = "${NAME}"
    DEFAULT = "${NAME:-default}"
    BARE = "$NAME"
    ENV_PREFIX = "${env:NAME}"
    CURLY_ENV = "{env:NAME}"
    SECRETS = "${{ secrets.NAME }}"
    PERCENT = "%NAME%"
    POWERSHELL = "$env:NAME"
    MUSTACHE = "{{NAME}}"
    JAVASCRIPT = "${process.env.NAME}"
    INPUT = "${input:NAME}"
    USER_CONFIG = "${user_config.NAME}"
    EDITOR = "${workspaceFolder}"
    SETTING = "${config:NAME}"
    FILE = "${file:NAME}"
    CURLY_FILE = "{file:NAME}"
    OTHER = "${…}"

    def spell(self, name: str, default: str | None = None) -> str:
        if self is Form.DEFAULT and default is not None:
            return f"${{{name}:-{default}}}"
        return f"${{{name}}}" if self is Form.EDITOR else self.value.replace("NAME", name)


ENVIRONMENT_FORMS = frozenset(
    {Form.BRACES, Form.DEFAULT, Form.BARE, Form.ENV_PREFIX, Form.CURLY_ENV, Form.SECRETS}
    | {Form.PERCENT, Form.POWERSHELL, Form.MUSTACHE, Form.JAVASCRIPT}
)
EDITOR_NAMES = frozenset(
    {"workspaceFolder", "workspaceFolderBasename", "workspaceRoot", "userHome", "pathSeparator", "/", "cwd"}
    | {"file", "fileBasename", "fileBasenameNoExtension", "fileDirname", "fileExtname", "fileWorkspaceFolder"}
    | {"relativeFile", "relativeFileDirname", "lineNumber", "selectedText", "execPath"}
    | {"execInstallFolder", "workspaceRootFolderName"}
    | {"workspaceFolder:", "workspaceFolderBasename:", "extensionInstallFolder:"}
)
# The folders of a plugin, an extension or a bundle.
_PACKAGE_NAMES = frozenset({"CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "extensionPath", "workspacePath", "__dirname"})


class Reference(NamedTuple):
    """A variable named in a string. `start` and `end` are offsets into the string that holds it."""

    form: Form
    name: str
    start: int
    end: int
    default: str | None = None


# The outline of a reference in braces, for readers that must take one whole.
BRACED = r"(?:\$?\{\{[^{}\r\n]{1,200}\}\}|\$\{[^{}\r\n]{1,200}\}|\{(?:env|file):[^{}\r\n]{1,600}\})"
_NAME = r"[A-Za-z_][A-Za-z0-9_]{0,127}"
_REFERENCE = regex(
    rf"""\$\{{\{{\ ?(?:secrets|inputs|env)\.(?P<SECRETS>[\w./-]{{1,128}})\ ?\}}\}}
    | \$\{{env:(?P<ENV_PREFIX>[\w().-]{{1,128}})\}}
    | \$\{{input:(?P<INPUT>[^{{}}]{{1,128}})\}}
    | \$\{{user_config\.(?P<USER_CONFIG>[\w-]{{1,128}})\}}
    | \$\{{file:(?P<FILE>[^{{}}]{{1,512}})\}}
    | \$\{{(?:config|command):(?P<SETTING>[^{{}}]{{1,128}})\}}
    | \$\{{(?:process\.)?env\.(?P<JAVASCRIPT>{_NAME})\}}
    | \$\{{(?P<EDITOR>/|(?:workspaceFolder(?:Basename)?|extensionInstallFolder):[^{{}}]{{1,128}})\}}
    | \$\{{(?P<DEFAULT>{_NAME}):-(?P<fallback>[^}}]{{0,512}})\}}
    | \$\{{(?P<BRACES>{_NAME})\}}
    | \$\{{(?P<OTHER>[^{{}}]{{0,512}})\}}
    | \$env:(?P<POWERSHELL>{_NAME})
    | \$(?P<BARE>{_NAME})
    | \{{env:(?P<CURLY_ENV>{_NAME})\}}
    | \{{file:(?P<CURLY_FILE>[^{{}}]{{1,512}})\}}
    | \{{\{{\ ?(?P<MUSTACHE>{_NAME})\ ?\}}\}}
    | %(?![0-9A-Fa-f]{{2}}(?:%|[a-z0-9]))(?P<PERCENT>[A-Za-z_][A-Za-z0-9_()]{{2,127}})%""",
    re.VERBOSE,
)


def may_hold_reference(text: str) -> bool:
    return "$" in text or "{" in text or "%" in text


def find_references(text: str) -> list[Reference]:
    """Everything written like a reference. A bare `$word` may also be part of a password: see `is_deliberate`."""
    return [_reference(match) for match in _REFERENCE.finditer(text)] if may_hold_reference(text) else []


def _reference(match: re.Match[str]) -> Reference:
    group = "DEFAULT" if match.lastgroup == "fallback" else str(match.lastgroup)
    name = match[group]
    form = Form.EDITOR if group == "BRACES" and (name in EDITOR_NAMES or name in _PACKAGE_NAMES) else Form[group]
    return Reference(form, name, match.start(), match.end(), match["fallback"])


def is_deliberate(reference: Reference, text: str) -> bool:
    """Tell `$HOME/x` from the middle of `pa$word`, and `%PATH%` from percent-encoding."""
    if reference.form not in (Form.BARE, Form.PERCENT):
        return True
    glued = reference.start > 0 and text[reference.start - 1].isalnum()
    named_like_a_variable = reference.name.isupper() or (reference.form is Form.PERCENT and reference.name.isalpha())
    return named_like_a_variable and not glued


def deliberate_references(text: str) -> list[Reference]:
    found = find_references(text)
    return found and [reference for reference in found if is_deliberate(reference, text)]


def variable_name(words: str) -> str:
    """Make a variable's name of some words: `builds-token` gives BUILDS_TOKEN."""
    name = re.sub(r"[^A-Za-z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", words[:100])).strip("_").upper()
    return name if name[:1].isalpha() else f"MCP_{name}".rstrip("_")


def substituted(text: str, replacements: Iterable[tuple[Reference, str]]) -> str:
    pieces, position = [], 0
    for reference, replacement in replacements:
        pieces += [text[position : reference.start], replacement]
        position = reference.end
    return "".join(pieces) + text[position:]


def sole_variable(text: str, prefix: str = "") -> str | None:
    """NAME, if the text is just `prefix` and a reference to a variable or a prompted value."""
    references = deliberate_references(text)
    if len(references) != 1 or text[: references[0].start] != prefix or references[0].end != len(text):
        return None
    form, name = references[0][:2]
    return variable_name(name) if form is Form.INPUT else name if form in ENVIRONMENT_FORMS else None


_EDITOR_NAME = "|".join(
    sorted(name for name in EDITOR_NAMES if name.startswith(("workspace", "userHome")) and ":" not in name)
)
MISTYPED_REFERENCE = regex(
    rf"""(?<![$\{{])\{{(?P<undollared>{_EDITOR_NAME}|(?:env|input):[\w-]{{1,128}})\}}
    | \$\((?P<round>{_EDITOR_NAME}|(?:env|input):[\w-]{{1,128}})\)
    | \$\{{(?P<open>(?:env:|input:)?[A-Za-z_][\w-]{{0,127}}+)(?=$|[/\\])
    | \$\{{\ *+(?P<spaced>(?:env|input)\ *+:\ ++[\w-]{{1,128}}|(?<=\ )[\w:]{{1,128}})\ *+\}}""",
    re.VERBOSE,
)


def meant_reference(mistyped: re.Match[str]) -> str:
    return Form.BRACES.spell(mistyped[str(mistyped.lastgroup)].replace(" ", ""))
