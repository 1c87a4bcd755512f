"""The words of a command line that depend on the folder in which it starts."""

from __future__ import annotations

import re

from mcpconf.base.messages import _
from mcpconf.base.placeholders import has_placeholder
from mcpconf.config.edits import combined, remove_field, repair, replace_words
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.launch.model import SCRIPT_ENDINGS, Launch, Word
from mcpconf.syntax.tree import Repair

_ANCHORED = re.compile(r"""[/\\~$%{"'<]|[A-Za-z][\w+]*:""")


def _is_relative(word: Word) -> bool:
    return word.is_whole and bool(word.text) and not _ANCHORED.match(word.text) and not has_placeholder(word.text)


def relative_words(launch: Launch) -> list[Word]:
    """The words that can only be paths, and are relative."""
    if launch.shell == "posix" or launch.is_container or launch.program == "ssh":
        return []
    program, script = launch.inner[0], launch.script
    words = [program] if " " not in program.text and ("/" in program.text or "\\" in program.text) else []
    folders = [option.value_word for option in launch.named("--directory", "--project", "--prefix", "--cwd")]
    words += [folder for folder in folders if folder]
    if not folders and not launch.run:
        words += [script] if script and (script.text.endswith(SCRIPT_ENDINGS) or "/" in script.text) else []
        words += [word for word in launch.arguments if word.text == "." or word.text.startswith(("./", "../", ".\\"))]
    return list({word.node: word for word in words if _is_relative(word)}.values())


def uv_lacks_folder(launch: Launch) -> bool:
    if (
        launch.program != "uv"
        or launch.run is None
        or launch.named("--directory", "--project")
        or launch.shell == "posix"
    ):
        return False
    if launch.script:
        return _is_relative(launch.script)
    return not launch.named("--with", "-w", "--no-project", "--isolated")


def anchor_to_cwd(config: Config, server: Server) -> Repair | None:
    """Do without a `cwd` that the client does not obey."""
    cwd, launch = server.node.members.get("cwd"), server.launch
    if cwd is None or launch is None or not cwd.text or not _ANCHORED.match(cwd.value):
        return None
    separator = "\\" if "\\" in cwd.value else "/"
    folder = cwd.value.rstrip("/\\")
    parts = [
        config.editor.replace(
            word.node, folder if word.text == "." else folder + separator + re.sub(r"^\.[/\\]", "", word.text)
        )
        for word in relative_words(launch)
    ]
    if launch.run and uv_lacks_folder(launch):
        parts.append(replace_words(config, server, launch.run, 1, ["--directory", cwd.value, "run"]))
    edits = combined(*parts, remove_field(config, server, cwd)) if parts else None
    return repair(_('Use full paths in place of "cwd"'), edits, respells=[cwd.label])
