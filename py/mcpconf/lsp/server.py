"""Answers an editor's requests. It sees only the texts that the editor sends, and writes no file."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from mcpconf import __version__
from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.lsp.completion import proposals, word_at
from mcpconf.lsp.document import FIX_ALL, FOLLOW_UP, SOURCE, Document

# In seconds. While someone types, the text is mostly broken.
TYPING_PAUSE = 0.15
# VS Code opens its user files under a scheme of their own. Others, such as git's, are old or read-only copies.
_SCHEMES = ("file", "vscode-userdata")

# Given a path and its text. None for a file that is no MCP config; `RefusedError` if its mcpconf.toml is faulty.
Reader = Callable[[str, str], Analysis | None]


class Server(LanguageServer):
    """Keeps the analysis of each open config until its text, or its project's settings, may have changed."""

    def __init__(self, read: Reader, lang: str) -> None:
        super().__init__(SOURCE, __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self._read, self._lang = read, lang
        self._documents: dict[str, Document | RefusedError | None] = {}
        self._waiting: dict[str, asyncio.TimerHandle] = {}
        # The files on which the editor now shows findings.
        self._marked: set[str] = set()
        self.is_shut_down = False

    def document(self, uri: str) -> Document | None:
        """The config that is open under this address, as it now stands."""
        if uri not in self._documents and self._is_open(uri):
            try:
                self._documents[uri] = self._analysed(uri)
            except RefusedError as refusal:
                self._documents[uri] = refusal
        found = self._documents.get(uri)
        return found if isinstance(found, Document) else None

    def _is_open(self, uri: str) -> bool:
        return unquote(uri) in self.workspace.text_documents

    def _analysed(self, uri: str) -> Document | None:
        address, opened = urlsplit(uri), self.workspace.get_text_document(uri)
        path = to_fs_path(address._replace(scheme="file").geturl()) if address.scheme in _SCHEMES else None
        analysis = self._read(path, opened.source) if path else None
        editing = self.client_capabilities.workspace and self.client_capabilities.workspace.workspace_edit
        version = opened.version if editing and editing.document_changes else None
        encoding = types.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value
        return Document(uri, version, analysis, encoding, self._lang) if analysis else None

    def check(self, uri: str, *, after: float = 0) -> None:
        """Forget what is known of a file, and publish its findings unless it changes again first."""
        self._documents.pop(uri, None)
        if waiting := self._waiting.pop(uri, None):
            waiting.cancel()
        self._waiting[uri] = asyncio.get_running_loop().call_later(after, self._publish, uri)

    def _publish(self, uri: str) -> None:
        del self._waiting[uri]
        document, diagnostics = self.document(uri), []
        if document:
            diagnostics = document.diagnostics()
        elif refusal := self._documents.get(uri):
            start = types.Position(0, 0)
            diagnostics = [
                types.Diagnostic(types.Range(start, start), str(refusal), types.DiagnosticSeverity.Error, source=SOURCE)
            ]
        if document or diagnostics or uri in self._marked:
            version = self.workspace.get_text_document(uri).version if self._is_open(uri) else None
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
        if diagnostics:
            self._marked.add(uri)
        else:
            self._marked.discard(uri)


def serve(read: Reader, lang: str, incoming: BinaryIO, outgoing: BinaryIO) -> bool:
    """Serve until the editor ends the connection, and say whether it first asked for that, as the protocol wants."""
    server = Server(read, lang)
    kinds = [types.CodeActionKind.QuickFix.value, FIX_ALL]
    for method, handler, options in (
        (types.INITIALIZED, _watch_projects, None),
        (types.SHUTDOWN, _shut_down, None),
        (types.TEXT_DOCUMENT_DID_OPEN, _opened, None),
        (types.TEXT_DOCUMENT_DID_CHANGE, _changed, None),
        (types.TEXT_DOCUMENT_DID_CLOSE, _closed, None),
        (types.TEXT_DOCUMENT_DID_SAVE, _saved, None),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, _check_all, None),
        (types.TEXT_DOCUMENT_HOVER, _hover, None),
        (types.TEXT_DOCUMENT_CODE_ACTION, _actions, types.CodeActionOptions(code_action_kinds=kinds)),
        (types.TEXT_DOCUMENT_COMPLETION, _completions, types.CompletionOptions(trigger_characters=['"'])),
    ):
        server.feature(method, options)(handler)
    server.command(FOLLOW_UP)(_follow_up)
    server.start_io(incoming, outgoing)
    return server.is_shut_down


# pygls passes the server to a handler whose first parameter is called `ls`.
def _watch_projects(ls: Server, params: types.InitializedParams) -> None:
    watching = ls.client_capabilities.workspace and ls.client_capabilities.workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/mcpconf.toml")])
        watch = types.Registration(SOURCE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watch]))


def _shut_down(ls: Server, params: None) -> None:
    ls.is_shut_down = True


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.check(params.text_document.uri)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.check(params.text_document.uri, after=TYPING_PAUSE)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.check(params.text_document.uri)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if params.text_document.uri.endswith("/mcpconf.toml"):
        _check_all(ls, params)


def _check_all(ls: Server, params: object) -> None:
    for opened in ls.workspace.text_documents.values():
        ls.check(opened.uri)


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    document = ls.document(params.text_document.uri)
    return document.hover(params.position) if document else None


def _actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    document = ls.document(params.text_document.uri)
    only = [getattr(kind, "value", kind) for kind in params.context.only or ()]
    return document.actions(params.range, only) if document else []


def _completions(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    document = ls.document(params.text_document.uri)
    if document is None or document.analysis.config.kind != "config":
        return []
    config = document.analysis.config
    word = word_at(config, document.positions.offset(params.position))
    typed = config.source.text[word.start : word.end]
    quote = typed[0] if typed.startswith(('"', "'")) else ""
    return [
        types.CompletionItem(
            proposal.label,
            kind=types.CompletionItemKind.Property if proposal.is_key else types.CompletionItemKind.Value,
            detail=proposal.detail and document.say(proposal.detail),
            sort_text=f"{place:03}",
            filter_text=f"{quote}{proposal.label}{quote}",
            text_edit=types.TextEdit(document.positions.range(word.start, word.end), proposal.text),
        )
        for place, proposal in enumerate(proposals(config, word))
    ]


def _follow_up(ls: Server, message: str) -> None:
    ls.window_show_message(types.ShowMessageParams(types.MessageType.Info, message))
