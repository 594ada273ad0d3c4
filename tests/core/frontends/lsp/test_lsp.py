"""pygls's own client, talking to `hulldown lsp` over standard input and output."""

import asyncio
import subprocess
import sys
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

HEAD = 'house rules "Mine" for tactical\n\nrule "Mine":\n'


class Editor:
    def __init__(self, uri):
        self.client, self.uri, self.version = LanguageClient("editor", "1"), uri, 0
        self.document = lsp.TextDocumentIdentifier(uri)
        self.published = asyncio.Queue()
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.put_nowait(params))

    async def type(self, text):
        """Returns the problems with that text."""
        self.version += 1
        if self.version == 1:
            item = lsp.TextDocumentItem(self.uri, "hulldown", 1, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        else:
            edition = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(edition, [change]))
        published = await self.published.get()
        assert published.version == self.version
        return published.diagnostics

    async def complete(self, line, character):
        params = lsp.CompletionParams(self.document, lsp.Position(line, character))
        return {item.label: item for item in await self.client.text_document_completion_async(params)}

    async def hover(self, line, character):
        return await self.client.text_document_hover_async(
            lsp.HoverParams(self.document, lsp.Position(line, character))
        )


def edit(uri, work):
    async def session():
        editor = Editor(uri)
        await editor.client.start_io(sys.executable, "-m", "hulldown.frontends.cli", "lsp")
        try:
            await editor.client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
            editor.client.initialized(lsp.InitializedParams())
            await asyncio.wait_for(work(editor), 120)
        finally:
            await editor.client.shutdown_async(None)
            editor.client.exit(None)
            await editor.client.stop()

    asyncio.run(session())


def span(area):
    return area.start.line, area.start.character, area.end.character


def test_writing_a_house_rule(tmp_path):
    async def work(editor):
        (problem,) = await editor.type(HEAD + "    add 1 to hit_numbr\n")
        assert span(problem.range) == (3, 13, 22) and "did you mean hit_number?" in problem.message
        assert problem.severity == lsp.DiagnosticSeverity.Error
        offer = (await editor.complete(3, 18))["hit_number"]
        assert (
            span(offer.text_edit.range) == (3, 13, 18) and offer.documentation == "The least that the shot must roll."
        )

        assert await editor.type(HEAD + "    add 1 to hit_number when target's ")
        assert {"range", "ready"} <= set(await editor.complete(3, 38))
        (_, rule) = await editor.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(editor.document))
        assert (rule.name, rule.range.start.line, rule.range.end.line) == ("Mine", 2, 3)

        assert not await editor.type(HEAD + "    add 1 to hit_number when target's range is 1\n")
        told = (await editor.hover(3, 15)).contents.value
        assert all(words in told for words in ("The least that", "**Long shots**", "**Easy hits**", "**Mine**"))
        assert await editor.hover(1, 0) is None and await editor.hover(99, 99) is None
        home = await editor.client.text_document_definition_async(
            lsp.DefinitionParams(editor.document, lsp.Position(3, 15))
        )
        assert Path(to_fs_path(home.uri)).read_text().split("\n")[home.range.start.line].startswith("value hit_number(")

        await editor.type(HEAD + '    add 1 to shot\nremove rule "Long s"')
        assert span((await editor.complete(4, 19))['"Long shots"'].text_edit.range) == (4, 12, 20)

        (tmp_path / "base.rules").write_text(HEAD + "    add 1 to nonesuch\n")
        (problem,) = await editor.type('house rules "Top" for tactical\nneeds base\n')
        assert problem.range.start.line == 0 and "base.rules:4: " in problem.message

        editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(editor.document))
        assert not (await editor.published.get()).diagnostics

    edit((tmp_path / "my rules.rules").as_uri(), work)


def test_an_unsaved_file_with_windows_line_ends_and_wide_characters():
    line = 'rule "🎲🎲" when easy_hits and nonesuch:'

    async def work(editor):
        (problem,) = await editor.type(f'house rules "Mine" for tactical\r\n{line}\r\n    add 1 to shot\r\n')
        start = line.index("nonesuch") + 2  # each die is two units of UTF-16
        assert span(problem.range) == (1, start, start + len("nonesuch"))
        assert "option easy_hits" in (await editor.hover(1, line.index(" and") + 2)).contents.value

    edit("untitled:Untitled-1", work)


def test_a_missing_extra_says_how_to_install_it():
    code = (
        "import sys; sys.modules['lsprotocol'] = None; from hulldown.frontends.cli import main; sys.exit(main(['lsp']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 1 and 'pip install "hulldown[lsp]"' in done.stderr and "Traceback" not in done.stderr
