"""Whose names a layer's files are read with, and what is said where a keyword is taken in spite of one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from hulldown.documents.problems import Problem, warning
from hulldown.language.editions import FIRST
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.lexer import Contest
from hulldown.language.syntax.vocabulary import Name, declared, outranking


def names_for(
    base: s.Merged, needs: Sequence[int], files: Sequence[s.RuleFile], edition: int
) -> tuple[frozenset[Name], frozenset[Name]]:
    """Those that outrank keywords in a new layer, and those that would if it needed every earlier pack.

    A pack that it does not need takes only the keywords that came after the first edition, so that two packs which
    know nothing of each other each mean what they mean alone.
    """
    near = [thing for thing in base.declarations if thing.layer in (0, *needs)]
    own = outranking(declared([*near, *(item for file in files for item in file.items)]), edition)
    far = list(declared(thing for thing in base.declarations if thing.layer not in (0, *needs)))
    return own | outranking(far, FIRST), own | outranking(far, edition)


def lines_of(contests: Iterable[Contest]) -> frozenset[tuple[str, int]]:
    return frozenset((contest.at.file, contest.first) for contest in contests)


def at_fault(contests: Iterable[Contest], errors: Sequence[Problem]) -> list[Contest]:
    return [it for it in contests if any(e.file == it.at.file and it.first <= e.line <= it.last for e in errors)]


def yielded(contests: Iterable[Contest]) -> Iterator[Problem]:
    for word, at, *_ in contests:
        message = f"{word} is read here as the language's own word, since the {word} that is declared does not fit"
        yield warning("keyword", at, message, f"if the declared {word} is meant, check what it is given; or rename it")


def overlooked(contests: Iterable[Contest]) -> Iterator[Problem]:
    for word, at, *_ in contests:
        message = f"{word} is read here as the language's own word, though an earlier pack declares a {word}"
        yield warning("keyword", at, message, "if that one is meant, name its pack on a needs line")
