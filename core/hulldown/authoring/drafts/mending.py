"""Checks as much of a half-typed file as can be read, leaving every line where it is."""

from __future__ import annotations

from pathlib import Path

from hulldown.authoring.drafts.lines import DraftOutline
from hulldown.documents.problems import RulesError
from hulldown.documents.texts import Text
from hulldown.language.syntax.lexer import spelt
from hulldown.language.syntax.parser import parse
from hulldown.play.loading.gathering import gather, installed_game
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.loading.sources import Source, games

_MOST_PASSES = 6


class LenientRules(LoadedRules):
    """Rules that are kept whatever their errors."""

    def __init__(self, text: Text, files: bool) -> None:
        self.files = files
        self.sources = _sources(_mended(text), files)
        self.name, self.edition = self.sources[0].name, self.sources[0].edition
        self.texts = {each.file: each.text for source in self.sources for each in source.texts} | {text.file: text.text}
        self._check()
        self.ruleset = self.checker.ruleset


def _mended(text: Text) -> Text:
    """An unreadable line gives way to empty prose, which any block accepts, so that its declaration survives."""
    for _ in range(_MOST_PASSES):
        outline = DraftOutline(text.text, text.file)
        rows = list(outline.rows)
        for problem in parse(text.text, text.file)[1]:
            line = outline.line_at(problem.line)
            if line and line.indent:
                first, last = line.at.line, outline.last_row(line)
                headings = outline.headings(first, line.indent)
                indent = next(outline.under(headings[-1])).indent if headings else 0
                rows[first - 1 : last] = [" " * indent + '""' if indent else ""] + [""] * (last - first)
            elif line and line is outline.lines[0] and spelt(line.words)[0] == "house":
                named = [word for word in rows[line.at.line - 1].lower().split() if word in games()]
                rows[line.at.line - 1] = f'house rules "" for {named[-1]}' if named else ""
        if rows == outline.rows:
            break
        text = Text(text.file, "\n".join(rows))
    return text


def _sources(text: Text, files: bool) -> tuple[Source, ...]:
    """Without any `needs` that cannot be met; and if the game is not to be found, the file alone."""
    for _ in range(_MOST_PASSES):
        try:
            return gather(installed_game(text, files) or text, (), files)
        except RulesError as fault:
            rows = text.text.split("\n")
            faulty = {problem.line for problem in fault.problems if problem.file == text.file}
            kept = ["" if n in faulty and row.lower().startswith("needs") else row for n, row in enumerate(rows, 1)]
            if kept == rows:
                break
            text = Text(text.file, "\n".join(kept))
    return (Source(Path(text.file).stem, (text,)),)
