"""Writes meanings.md from the table in hulldown.language.meanings. Run it as: python docs/write_meanings.py"""

from pathlib import Path

from hulldown.documents.problems import either
from hulldown.language.meanings import MEANINGS, Meaning

PAGE = Path(__file__).with_name("meanings.md")
TEXT = """\
# Names with a meaning

<!-- Written by `python docs/write_meanings.py` from core/hulldown/language/meanings.py. -->

Hulldown itself looks for these names in a game and its packs. Only `game` is needed. Parameters may have any names.

| Declared as | Gives | It |
|---|---|---|
{rows}

Without `score`, [bots](balance.md) count units. Without `points`, an [army list](armies.md) totals its units' `cost`,
which may be a stat. The values of a [printed card](rulebook.md#cards-at-true-size) may leave out their brackets, and
`COLOUR` is a colour's name.

`check` gives the warning `special-name` where a value, track, option, step or action has one of these names in another
form. The everyday words {everyday} get it only if no rule uses them.
"""


def row(meaning: Meaning) -> str:
    declared = f"`{meaning.name}`, a stat of units" if meaning.noun == "stat" else f"`{meaning.heading}`"
    gives = either(map(str, meaning.gives)) if meaning.gives else ""
    return f"| {declared} | {gives} | {meaning.purpose} |"


def page() -> str:
    everyday = either((f"`{meaning.name}`" for meaning in MEANINGS if meaning.everyday), "and")
    return TEXT.format(rows="\n".join(map(row, MEANINGS)), everyday=everyday)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
