"""`mcpconf lsp`. Standard output belongs to the protocol."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from functools import partial
from importlib.util import find_spec

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.records import replace
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain
from mcpconf.cli.options import Options
from mcpconf.cli.projects import Projects
from mcpconf.clients.file_names import is_own_file, may_be_own_file
from mcpconf.model.doubt import may_be_another_file

_OF_SERVERS = re.compile(r"mcp|context_servers", re.I)
_NO_EXTRA = _(
    "The language server needs the extra mcpconf[lsp]. Install mcpconf again with it: "
    'in its source folder, run pip install ".[lsp]"'
)


def declare(options: Options) -> None:
    options.setting()
    options.add("--stdio", action="store_true", help=_("changes nothing; some editors always pass it"))


def run(options: Namespace, say: Translator) -> int:
    if find_spec("pygls") is None:
        complain(say(_NO_EXTRA))
        return FAILED
    from mcpconf.lsp.server import serve

    # The server closes its output when it ends, and ours is still to be flushed.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        is_orderly = serve(partial(_read, options, say), options.lang, sys.stdin.buffer, output)
    return PASSED if is_orderly else FAULTY


def _read(options: Namespace, say: Translator, path: str, text: str) -> Analysis | None:
    """Analyse an open file if it is an MCP config. mcpconf.toml is read each time, since it may have been edited."""
    # Most open files are something else, and some of them are huge.
    if not (is_own_file(path) or may_be_own_file(path) or _OF_SERVERS.search(text)):
        return None
    projects = Projects()
    try:
        if projects.excludes(path):
            return None
        settings = projects.for_command(path, options)
    except UnusableFileError as error:
        if _analysed(text, Settings(options.client, options.os, path)) is None:
            return None
        reason = _("The file was not checked, because of {path}: {fault}", path=error.path, fault=error.message)
        raise RefusedError(say(reason)) from None
    return _analysed(text, settings)


def _analysed(text: str, settings: Settings) -> Analysis | None:
    analysis = analyse(text, replace(settings, on_screen=True))
    return None if may_be_another_file(analysis.config) else analysis
