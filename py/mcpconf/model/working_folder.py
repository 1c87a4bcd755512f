"""The words of a command line that depend on the folder in which it starts."""

from __future__ import annotations

import re

from mcpconf.base.messages import _
from mcpconf.base.placeholders import has_placeholder
from mcpconf.model.config import Config
from mcpconf.model.grants import mounts
from mcpconf.model.repairs import put_roles, remove_field, replace_words
from mcpconf.model.servers import Server
from mcpconf.model.variable_paths import is_anchored
from mcpconf.shell.model import SCRIPT_ENDINGS, Launch, Word
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Repair

_IN_A_PROJECT = (
    *("npm start", "npm run", "pnpm start", "pnpm run", "yarn start", "poetry run", "pipenv run"),
    *("cargo run", "dotnet run", "docker compose"),
)
_NAMES_A_PROJECT = frozenset(
    {"--project", "--manifest-path", "-f", "--file", "--project-directory", "-p", "--project-name"}
)


def _is_relative(word: Word) -> bool:
    return word.is_whole and bool(word.text) and not is_anchored(word.text) and not has_placeholder(word.text)


def _changes_folder(server: Server, launch: Launch) -> bool:
    """Tell whether the line picks its own folder. `--project` only tells uv where the dependencies are."""
    is_told = launch.program in ("uv", "uvx") and "UV_WORKING_DIR" in server.own_variables
    short = ("-C", "--dir") if launch.program in ("go", "pnpm", "poetry") else ()
    return bool(is_told or launch.folder or launch.named("--directory", "--prefix", "--cwd", *short))


def relative_words(server: Server) -> list[Word]:
    """The words that can only be paths, and are relative."""
    launch = server.launch
    if launch is None or launch.shell == "posix" or launch.border:
        return []
    if launch.is_container:
        files = (option.value_word for option in launch.named("--env-file"))
        words = [*filter(None, files), *(mount.word for mount in mounts(launch) if mount.word.text.startswith("./"))]
        return [word for word in words if _is_relative(word) and not launch.folder]
    program, script = launch.inner[0], launch.script
    words = [program] if " " not in program.text and ("/" in program.text or "\\" in program.text) else []
    folders = [option.value_word for option in launch.named("--directory", "--project", "--prefix", "--cwd")]
    words += [folder for folder in folders if folder]
    if not _changes_folder(server, launch) and not uv_lacks_folder(server):
        words += (
            [script] if script and (script.text.endswith((*SCRIPT_ENDINGS, ".", ".go")) or "/" in script.text) else []
        )
        words += [word for word in launch.arguments if word.text == "." or word.text.startswith(("./", "../", ".\\"))]
    return [] if launch.folder else list({word.node: word for word in words if _is_relative(word)}.values())


def uv_lacks_folder(server: Server) -> bool:
    launch = server.launch
    if launch is None or launch.launcher != "uv run" or launch.shell == "posix" or _changes_folder(server, launch):
        return False
    if launch.named("--project") or "UV_PROJECT" in server.own_variables:
        return False
    if launch.script:
        return _is_relative(launch.script)
    return not launch.named("--with", "-w", "--no-project", "--isolated")


def project_word(server: Server) -> Word | None:
    """Find the word that has a tool other than uv look for a project in the working folder, when no folder is given."""
    launch = server.launch
    if launch is None or launch.shell == "posix" or launch.border or _changes_folder(server, launch):
        return None
    texts = [word.text.partition("=")[0] for word in launch.inner]
    if not _NAMES_A_PROJECT.isdisjoint(texts) or not server.own_variables.isdisjoint(("PYTHONPATH", "COMPOSE_FILE")):
        return None
    if launch.module and launch.program == "python":
        return launch.module if launch.module.text.startswith("src.") else None
    first = next((word for word in launch.inner[1:] if word.text[:1] != "-"), None)
    return first if first and f"{launch.program} {first.text}" in _IN_A_PROJECT else None


def anchor_to_cwd(config: Config, server: Server) -> Repair | None:
    """Do without a `cwd` that the client does not obey."""
    cwd, launch = server.node.members.get("cwd"), server.launch
    if cwd is None or launch is None or not cwd.text or not is_anchored(cwd.value):
        return None
    separator = "\\" if "\\" in cwd.value else "/"
    folder = cwd.value.rstrip("/\\")
    parts = [
        config.editor.replace(
            word.node, folder if word.text == "." else folder + separator + re.sub(r"^\.[/\\]", "", word.text)
        )
        for word in relative_words(server)
    ]
    removal = remove_field(config, server, cwd)
    if uv_lacks_folder(server):
        parts.append(replace_words(config, server, launch.subcommands[-1], 1, ["--directory", cwd.value, "run"]))
    elif launch.module and launch.launcher != "uv run":
        # Python looks for a module in the working folder, or in this variable.
        if "PYTHONPATH" in {*server.own_variables, *server.dialect.start.withheld_env}:
            return None
        parts.append(put_roles(config, server, {"env": server.env_data() | {"PYTHONPATH": cwd.value}}, [cwd]))
        removal = ()
    edits = combined(*parts, removal) if parts else None
    return repair(_('Use full paths in place of "cwd"'), edits, respells=[cwd.label])
