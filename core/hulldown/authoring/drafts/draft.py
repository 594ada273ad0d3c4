"""A rule file as it is being typed, for editors."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from hulldown.authoring.checking import check
from hulldown.authoring.drafts import topics as draft_topics
from hulldown.authoring.drafts.completion import built_in, complete
from hulldown.authoring.drafts.lines import DraftOutline
from hulldown.authoring.drafts.mending import LenientRules
from hulldown.authoring.drafts.reach import TIMINGS, Reach, declared, target_index
from hulldown.authoring.drafts.topics import TITLED, changes, describe, topic
from hulldown.authoring.examples.running import each_example
from hulldown.authoring.prose.checks import book_problems
from hulldown.documents.problems import Problem, RulesError, Span, error
from hulldown.documents.texts import Text, is_document
from hulldown.language import model as m
from hulldown.language.syntax.lexer import Line, spelt
from hulldown.language.types import NAMED, UNKNOWN
from hulldown.play.loading.gathering import installed_game
from hulldown.play.loading.loaded import LoadedRules

# A quotation mark straight after a digit means inches, unless it closes some text.
_CODE = re.compile(r"""(?:\d["”]|["“”„][^"“”]*["“”]|[^"“”„#])*""")
_OPEN_TITLE = re.compile(r'(?:remove|replace)\s+\w+\s+(?="[^"]*$)', re.IGNORECASE)


class Draft:
    """A rule file that may be half typed, and what an editor wants to know about it. Nothing here raises.

    Lines and columns count from 1, in characters, and the cursor stands before its column. With `files=False`, as a
    server needs, nothing is read but what is shipped. Make a new draft after each edit: the work is done on demand.
    """

    Topic: TypeAlias = draft_topics.Topic

    def __init__(self, text: Text, files: bool = True) -> None:
        self._text = Text(text.file, re.sub("\r\n?", "\n", text.text).removeprefix("\ufeff"))
        self._files = files

    def __repr__(self) -> str:
        return f"<Draft of {self._text.file}>"

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """What `check` finds. Some may lie in other files, such as a pack that this one needs."""
        try:
            if not (game := installed_game(self._text, self._files)):
                return tuple(check(self._text, files=self._files))
            loaded = LoadedRules([game])
            examples = (problem for result in each_example(loaded, play=False) for problem in result.problems)
            return (*loaded.warnings, *examples, *book_problems(loaded))
        except RulesError as fault:
            return tuple(fault.problems)
        except Exception as fault:  # an editor must outlive our own faults
            message = f"Hulldown failed while checking this file: {fault!r}"
            return (error("internal", Span(self._text.file), message, "this is a fault in Hulldown: please report it"),)

    def completions(self, line: int, column: int) -> list[Topic]:
        """What may stand at the cursor, the nearest names first. Each would replace the word begun before it.

        They are not narrowed to that word, since editors match loosely. A title comes with its quotation marks.
        """
        if not (reach := self._reach(line, column)):
            return []
        before = self._outline.rows[line - 1][: column - 1]
        if title := _OPEN_TITLE.match(before):
            start = title.end()
        elif _CODE.fullmatch(before):
            start = len(before) - len(re.split(r"\W", before)[-1])
        else:
            return []
        words = [word for word in reach.line.words if (word.at.line, word.at.column) <= (line, start)]
        found: dict[str, draft_topics.Topic] = {}
        for offer in complete(reach, words[:-1] if spelt(words[-1:]) == ["the"] else words):
            found.setdefault(offer.name, offer)
        return list((found | {it.name: it for it in self._unread(reach, found)}).values())

    def hover(self, line: int, column: int) -> Topic | None:
        """The name at the cursor, with its description, and every rule that changes it as its `parts`."""
        if not (reach := self._reach(line, column)) or not (spot := self._outline.word_at(line, column)):
            return None
        found = self._meaning(reach, *spot)
        if isinstance(found, m.Symbol):
            return replace(describe(found), parts=tuple(dict.fromkeys(changes(reach.loaded, found))))
        return found

    def definition(self, line: int, column: int) -> Topic | None:
        """Where the name at the cursor is declared; on a line that replaces or removes a thing, the original."""
        found, spot = self.hover(line, column), self._outline.word_at(line, column)
        if found and spot and self._loaded and declared(spot[0])[1:2] == spot[0].words[2:3] == [spot[0].words[spot[1]]]:
            for file, text in self._loaded.texts.items():
                for it in Draft(Text(file, text)).outline() if file != self._text.file else ():
                    if (it.kind, it.name) == (found.kind, found.name):
                        return it
        return replace(found, parts=()) if found and found.file else None

    def outline(self) -> list[Topic]:
        """Each declaration in order, finished or not, with its rolls, choices and triggers as its `parts`."""
        found = []
        for line in self._outline.lines:
            if not line.indent and len(words := declared(line)) > 1:
                kind = "pack" if words[0].text == "house" else words[0].text
                naming = words[2:3] if kind == "pack" else words[1:2]
                name = "".join(word.text for word in naming if word.kind != "symbol")
                found.append(replace(self._topic(line, name or kind, kind), parts=tuple(self._parts(line))))
        return found

    @cached_property
    def _outline(self) -> DraftOutline:
        return DraftOutline("" if is_document(self._text) else self._text.text, self._text.file)

    @cached_property
    def _loaded(self) -> LoadedRules | None:
        with contextlib.suppress(Exception):  # `problems` tells of it
            return None if is_document(self._text) else LenientRules(self._text, self._files)
        return None

    def _reach(self, line: int, column: int) -> Reach | None:
        if not (self._loaded and 0 < line <= len(self._outline.rows) and column > 0):
            return None
        return Reach(self._loaded, self._outline, self._outline.typed_at(line, column), line)

    def _topic(self, line: Line, name: str, kind: str) -> Topic:
        prose = [it.words[0].text for it in self._outline.under(line) if spelt(it.words) == ['"']][:1]
        found = topic(name, kind, self._outline.rows[line.at.line - 1].strip(), "".join(prose), line.at)
        return replace(found, last_line=self._outline.last_row(line))

    def _parts(self, heading: Line) -> Iterator[Topic]:
        offering: list[int] = []  # the rows of each `chooses:`
        for line in self._outline.under(heading):
            texts = spelt(line.words)
            over = self._outline.headings(line.at.line, line.indent)[-1] if offering else heading
            if texts[0] == "roll" and texts[1:]:
                yield self._topic(line, texts[1], "roll")
            elif texts[0] in TIMINGS:
                yield self._topic(line, " ".join(texts[: (target_index(texts) or 0) + 1]), "trigger")
            elif "may" in texts[:-1]:
                yield self._topic(line, texts[texts.index("may") + 1], "choice")
            elif over.at.line in offering:
                yield self._topic(line, texts[0], "choice")
            if texts[-2:] in (["chooses", ":"], ["choose", ":"]):
                offering.append(line.at.line)

    def _unread(self, reach: Reach, offered: dict[str, Topic]) -> Iterator[Topic]:
        """Declarations too unfinished to be checked, wherever others of their kind are offered."""
        kinds = {offer.kind for offer in offered.values()} - {*TITLED, "pack", "game"}
        return (it for it in self.outline() if it.kind in kinds and it.name not in offered and it.line != reach.row)

    def _meaning(self, reach: Reach, line: Line, index: int) -> m.Symbol | Topic | None:
        word, texts, names = line.words[index], spelt(line.words), reach.names
        if index and (texts[0] == "needs" or (texts[0], texts[index - 1]) == ("house", "for")):
            kind = "pack" if texts[0] == "needs" else "game"
            layers = (layer for layer in reach.loaded.merged.layers if layer.name == word.text.removesuffix(".rules"))
            return next((topic(it.name, kind, it.title, it.prose, it.at) for it in layers), None)
        if word.kind == "STRING":
            if len(texts) == 1 or texts[index - 1] not in (*TITLED, "by"):
                return None
            titled = (it for it in reach.loaded.merged.declarations if it.noun in TITLED and it.name == word.text)
            return next((topic(it.name, it.noun, f'{it.noun} "{it.name}"', it.prose, it.at) for it in titled), None)
        symbols = names.find_all(word.text, reach.sees)
        if index and texts[index - 1] in ("'s", "its"):
            owner = reach.type_of(line.words[: index - 1]) if texts[index - 1] == "'s" else UNKNOWN
            owned = next((it for it in reach.attributes(owner) if it.name == word.text), None)
            return owned if owned and not owned.file else names.find(word.text, reach.sees, (m.Track, m.Value))
        if not index and not line.indent:
            return None
        local = reach.locals.get(word.text)
        heads = not line.indent and [word] == declared(line)[1:2]
        hangs = index == target_index(texts) and (reach.among_clauses or texts[0] in TIMINGS)
        if local and not (symbols and (heads or hangs or symbols[0].noun == "roll")):
            return local.topic
        if symbols:
            return next((it for it in symbols if it.at[:2] == line.at[:2]), symbols[0])
        owners = (it for it in reach.symbols() if word.text in getattr(it, "type", UNKNOWN).words)
        named = (it for it in (*self.outline(), *built_in(reach), *reach.attributes(UNKNOWN)) if it.name == word.text)
        sort = draft_topics.Topic(word.text, "type", f"{word.text}: a kind of thing") if word.text in NAMED else None
        return next(owners, None) or sort or next(named, None)
