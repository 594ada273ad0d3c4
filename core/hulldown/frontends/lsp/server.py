"""The language server's side of the conversation."""

from __future__ import annotations

import asyncio
from importlib.metadata import version

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from hulldown.frontends.lsp.page import Page

_PAUSE = 0.15  # seconds without a keystroke before a file is checked


class _Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("hulldown", version("hulldown"), text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self.pages: dict[str, Page] = {}
        self._checks: dict[str, asyncio.TimerHandle] = {}

    def reread(self, uri: str) -> None:
        self.forget(uri)
        page = Page(uri, self.workspace.get_text_document(uri).source, self.workspace.position_codec)
        self.pages[uri] = page
        self._checks[uri] = asyncio.get_running_loop().call_later(_PAUSE, self._publish, page)

    def forget(self, uri: str) -> None:
        if self.pages.pop(uri, None):
            self._checks.pop(uri).cancel()

    def _publish(self, page: Page) -> None:
        edition = self.workspace.get_text_document(page.uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(page.uri, page.diagnostics(), edition))


def serve() -> None:
    """Speak the Language Server Protocol over standard input and output, until the editor says to exit."""
    server = _Server()

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
        server.reread(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: lsp.DidSaveTextDocumentParams) -> None:
        for uri in list(server.pages):  # any of them may build on the saved file
            server.reread(uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        server.forget(params.text_document.uri)
        server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[" "]))
    def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        page = server.pages.get(params.text_document.uri)
        return page.completions(params.position) if page else []

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        page = server.pages.get(params.text_document.uri)
        return page.hover(params.position) if page else None

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        page = server.pages.get(params.text_document.uri)
        return page.definition(params.position) if page else None

    @server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
        page = server.pages.get(params.text_document.uri)
        return page.outline() if page else []

    server.start_io()
