"""Which column names a table's rows."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hulldown.language.packs.tables.cells import is_figure, name_of
from hulldown.language.packs.tables.records import Cell

NOTES = ("notes", "note", "description", "comment", "comments", "remark", "remarks")
PARENTS = ("is_a", "kind_of", "type")
_OF_UNITS = ("unit_name", "model", "model_name", "models", "vehicle", "figure", "troops", "troop", "title", "profile")
_OF_KINDS = ("type", "unit_type", "troop_type")
_GROUPINGS = {"faction", "nation", "nationality", "country", "army", "side", "force", "race", "era", "period", "list"}
_GROUPINGS |= {"class", "category", "role", "group", "keywords", "id", "ref", "code", "source", *NOTES, *PARENTS[:2]}


class Subject(NamedTuple):
    """What a table is of, as far as it helps to find the names of its rows."""

    titles: tuple[str, ...]  # that its sheet may have
    sure: tuple[str, ...]  # headings that leave no doubt, the best first
    likely: tuple[str, ...]
    rows: Collection[str] = ()  # that exist already
    columns: Collection[str] = ()
    numbered: bool = False  # its keys are figures
    across: str = ""  # the second key, whose values are the headings

    @property
    def headings(self) -> tuple[str, ...]:
        return *self.sure, *self.likely


def of_units(rows: Collection[str] = (), stats: Collection[str] = ()) -> Subject:
    return Subject(("units", "unit"), ("unit", "units", "name"), (*_OF_UNITS, *_OF_KINDS), rows, stats)


def of_chart(name: str, key: str, kind: str, rows: Collection[str], columns: Collection[str]) -> Subject:
    numbered = kind in ("number", "length", "time", "decimal")
    likely = () if numbered else (f"{key}s", f"{key}_name", "name")
    return Subject((name, key, f"{key}s"), (key,), likely, rows, columns, numbered)


def choose(headings: Mapping[int, str], rows: Sequence[Mapping[int, Cell]], subject: Subject) -> tuple[int, bool]:
    """The place of the column, and whether another might have been meant."""
    places = sorted({*headings, *(place for row in rows for place in row)})
    names = {place: [name_of(row[place].text) for row in rows if place in row] for place in places}

    def is_unique(place: int) -> bool:
        return len(set(names[place])) == len(names[place]) == len(rows)

    def could_name(place: int) -> bool:
        texts = [row[place].text for row in rows if place in row]
        figures = sum(any(map(str.isdecimal, text)) if subject.numbered else is_figure(text) for text in texts)
        fitting = 2 * figures > len(texts) if subject.numbered else figures < len(texts)
        return fitting and (place in headings or place == places[0]) and headings.get(place) != "#"

    headed = [place for key in subject.headings for place in places if headings.get(place) == key]
    headed = [
        it for it in headed if headings[it] in subject.sure or (could_name(it) and headings[it] not in subject.columns)
    ]
    if headed and headings[headed[0]] in subject.sure and (is_unique(headed[0]) or subject.numbered):
        return headed[0], False
    free = [place for place in places if could_name(place) and headings.get(place) not in subject.columns]
    if subject.numbered:
        return (free or places)[0], (free or places)[0] != places[0]

    def merit(place: int) -> tuple[object, ...]:
        familiar = sum(name in subject.rows for name in names[place])
        rank = len(headed) - headed.index(place) if place in headed else 0
        return is_unique(place), rank, headings.get(place) not in _GROUPINGS, familiar

    # Where a heading leaves no doubt, a repeated name is a fault, and no reason to take just any other column.
    sure = bool(headed) and headings[headed[0]] in subject.sure
    best = max([it for it in headed if headings[it] not in _OF_KINDS] if sure else free or places, key=merit)
    rivals = [place for place in free if place != best and (sure or merit(place) >= merit(best))]
    usual = best == places[0] or headings.get(best) == "type"
    return best, headings.get(best) not in subject.sure and (bool(rivals) or not usual)
