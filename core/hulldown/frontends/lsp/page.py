"""One open document: turns what a draft knows into the protocol's messages."""

from __future__ import annotations

import re
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from hulldown import Draft, Problem, Text

_KINDS = {
    **dict.fromkeys(("action", "step", "phase", "choice", "function"), "Function"),
    **dict.fromkeys(("rule", "victory", "trigger", "roll"), "Event"),
    **dict.fromkeys(("unit", "class", "terrain", "force", "type"), "Class"),
    **dict.fromkeys(("value", "condition", "check", "path", "stat", "built-in"), "Property"),
    **dict.fromkeys(("track", "marker"), "Field"),
    **dict.fromkeys(("side", "word"), "EnumMember"),
    **dict.fromkeys(("game", "pack", "needs"), "Module"),
    "option": "Enum",
    "example": "Method",
    "variable": "Variable",
    "keyword": "Keyword",
}
_TOKEN = re.compile(r'\w+|"[^"]*"?|.|$')


class Page:
    def __init__(self, uri: str, text: str, codec: PositionCodec) -> None:
        self.uri, self.text, self._codec = uri, text, codec
        self.file = to_fs_path(uri) or uri
        self.rows = re.split("\r\n?|\n", text)
        self.draft = Draft(Text(self.file, text))

    def diagnostics(self) -> list[lsp.Diagnostic]:
        return [self._diagnostic(problem) for problem in self.draft.problems]

    def completions(self, at: lsp.Position) -> list[lsp.CompletionItem]:
        line, column = self._spot(at)
        row = self._row(line)
        items = []
        for rank, topic in enumerate(self.draft.completions(line, column)):
            start, end = column - len(re.split(r"\W", row[: column - 1])[-1]), column
            if topic.name.startswith('"') and '"' in row[: column - 1]:
                start, end = row.index('"') + 1, column + 1 if row[column - 1 : column] == '"' else column
            item = lsp.CompletionItem(
                label=topic.name,
                kind=lsp.CompletionItemKind[_KINDS.get(topic.kind, "Struct")],
                detail=topic.detail or topic.kind,
                documentation=topic.prose or None,
                sort_text=f"{rank:05}",
                text_edit=lsp.TextEdit(self._range(line, start, line, end), topic.name),
            )
            items.append(item)
        return items

    def hover(self, at: lsp.Position) -> lsp.Hover | None:
        if not (topic := self.draft.hover(*self._spot(at))):
            return None
        paragraphs = [f"```hulldown\n{topic.detail or topic.name}\n```", _plain(topic.prose)]
        if topic.parts:
            changes = (
                f"- **{_plain(part.name)}** ([{_plain(Path(part.file).name)}:{part.line}]"
                f"({self._uri(part.file)}#L{part.line})): `{part.detail.replace('`', '')}`"
                for part in topic.parts
            )
            paragraphs += ["Changed by:", "\n".join(changes)]
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n".join(filter(None, paragraphs))))

    def definition(self, at: lsp.Position) -> lsp.Location | None:
        if not (topic := self.draft.definition(*self._spot(at))):
            return None
        start = lsp.Position(max(topic.line - 1, 0), max(topic.column - 1, 0))
        if topic.file == self.file:
            start = self._position(topic.line, topic.column)
        return lsp.Location(self._uri(topic.file), lsp.Range(start, start))

    def outline(self) -> list[lsp.DocumentSymbol]:
        return [self._symbol(topic) for topic in self.draft.outline()]

    def _symbol(self, topic: Draft.Topic) -> lsp.DocumentSymbol:
        return lsp.DocumentSymbol(
            name=topic.name.strip() or topic.kind,
            detail=topic.kind,
            kind=lsp.SymbolKind.__members__.get(_KINDS.get(topic.kind, ""), lsp.SymbolKind.Struct),
            range=self._range(topic.line, topic.column, topic.last_line, len(self._row(topic.last_line)) + 1),
            selection_range=self._range(topic.line, topic.column, topic.line, len(self._row(topic.line)) + 1),
            children=[self._symbol(part) for part in topic.parts],
        )

    def _diagnostic(self, problem: Problem) -> lsp.Diagnostic:
        """One that lies elsewhere is shown on the first line, and says where."""
        message = f"{problem.message}\nhint: {problem.hint}" if problem.hint else problem.message
        line, start = max(problem.line, 1), max(problem.column, 1)
        if problem.file != self.file:
            line = start = 1
            message = f"{problem.file}:{problem.line}: {message}" if problem.file else message
        token = _TOKEN.match(self._row(line), start - 1) if problem.file == self.file and problem.column else None
        return lsp.Diagnostic(
            range=self._range(line, start, line, (token.end() if token else len(self._row(line))) + 1),
            message=message,
            severity=lsp.DiagnosticSeverity[problem.severity.title()],
            code=problem.code,
            source="hulldown",
        )

    def _uri(self, file: str) -> str:
        return self.uri if file == self.file else from_fs_path(str(Path(file).absolute())) or file

    def _row(self, line: int) -> str:
        return self.rows[line - 1] if 0 < line <= len(self.rows) else ""

    def _spot(self, at: lsp.Position) -> tuple[int, int]:
        """Editors mostly count in UTF-16, and a draft counts characters."""
        column = units = 0
        for character in self._row(at.line + 1):
            units += self._codec.client_num_units(character)
            column += units <= at.character
        return at.line + 1, column + 1

    def _position(self, line: int, column: int) -> lsp.Position:
        return lsp.Position(max(line - 1, 0), self._codec.client_num_units(self._row(line)[: max(column - 1, 0)]))

    def _range(self, line: int, column: int, last_line: int, end: int) -> lsp.Range:
        return lsp.Range(self._position(line, column), self._position(last_line, end))


def _plain(text: str) -> str:
    """A rule's own words are never Markdown."""
    return re.sub(r"([\\`*_\[\]<>])", r"\\\1", text)
