"""Writes docs/games/NAME_names.md for every installed game, from its rule files: python docs/write_names.py"""

import re
from collections import defaultdict
from pathlib import Path

import hulldown

FOLDER = Path(__file__).parent / "games"

MODIFY = "`set`, `add`, `subtract`, `multiply` or `limit`"
HANG = "`before`, `after` or `instead of`"
# Each kind's heading, and what a pack can do with one, in the order of the page.
KINDS = {
    "action": ("Actions", f"A rule can `forbid` one, or hang on it with {HANG}. A pack can `replace` or `remove` it."),
    "choice": ("Choices", f"These are offered inside a step. A rule can `forbid` one, or hang on it with {HANG}."),
    "phase": ("Phases", f"A rule can hang on one with {HANG}, and a new action can be allowed `during` it."),
    "step": ("Steps", f"A rule can `forbid` one, or hang on it with {HANG}. A pack can `replace` or `remove` it."),
    "roll": ("Rolls", f"A rule can modify one with {MODIFY}, `reroll` it, or hang on it with {HANG}."),
    "value": ("Values", f"A rule can modify one with {MODIFY}. A pack can `replace` it."),
    "stat": ("Stats", f"A rule can modify one with {MODIFY}, and `change unit` alters it for one type."),
    "condition": ("Conditions", "A rule can `forbid` or `set` one. A pack can `replace` it."),
    "path": ("Paths", "A pack can `change` or `replace` one."),
    "function": ("Functions", f"The game's plugin works these out. A rule can modify one with {MODIFY}."),
    "rule": ("Rules", "A pack can `replace` or `remove` one, by its title in quotes."),
    "victory": ("Victories", "A pack can `replace` or `remove` one, by its title in quotes."),
    "check": ("Checks", "These test scenarios and army lists. A pack can `replace` or `remove` one."),
    "track": ("Tracks", "A rule can read one, and `set`, `add` to or `subtract` from it."),
    "marker": ("Markers", "A rule can test for one with `has`, `put` it on and `take` it off."),
    "unit": ("Units", "A pack can `change`, `replace` or `remove` one."),
    "class": ("Classes", "A rule can test for one with `is`. A pack can `change` it."),
    "terrain": ("Terrain", "A rule can test for one with `is`. A pack can `change` it."),
    "force": ("Forces", "A pack can `change` or `replace` one."),
    "deck": ("Decks", "A pack can `change` or `replace` one."),
    "pile": ("Piles", "A rule can `move` or `deal` cards to one."),
    "option": ("Options", "A rule can apply only `when` one is chosen. The first alternative is the default."),
    "match": ("Matches", "A pack can `change`, `replace` or `remove` one."),
    "side": ("Sides", ""),
}


def spelt(kind: str) -> str:
    return kind.replace("yes_or_no", "yes or no")


def brief(kind: str) -> str:
    """A long list of words is given in full where a track or a value holds one."""
    words = spelt(kind).split(" or ")
    return f"{', '.join(words[:3])} and {len(words) - 3} more" if len(words) > 6 else spelt(kind)


def cells(entry: hulldown.Entry, rules: hulldown.Rules) -> dict[str, str]:
    alternatives = rules.options.get(entry.name) if entry.kind == "option" else None
    holds = "" if entry.kind in ("marker", "condition", "check") else spelt(entry.type)
    return {
        "Name": f'`"{entry.name}"`' if entry.kind in ("rule", "victory") else f"`{entry.name}`",
        "A rule sees": ", ".join(
            f"`{name}`" + f" ({brief(kind)})" * (kind != name) for name, kind in entry.sees.items()
        ),
        "On": entry.on,
        "It is": " or ".join(alternatives) if alternatives else holds,
        "Description": re.sub(r"([\\`*_\[\]<])", r"\\\1", entry.prose),
    }


def table(rows: list[dict[str, str]]) -> str:
    """Without the columns that are empty, or a row that is there already."""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    lines = [headings, *([row[heading].replace("|", r"\|") for heading in headings] for row in rows)]
    head, *body = dict.fromkeys(f"| {' | '.join(line)} |" for line in lines)
    return "\n".join((head, "|---" * len(headings) + "|", *body))


def page(game: str) -> str:
    rules, rows = hulldown.load(game), defaultdict(list)
    for entry in rules.index():
        rows[entry.kind].append(cells(entry, rules))
    parts = [
        f"# {rules.title}: what a house rule can attach to",
        f"`hulldown list {game}` shows the same names. This page is made from the rule files by\n"
        "`python docs/write_names.py`.",
    ]
    for kind in dict.fromkeys((*(kind for kind in KINDS if kind in rows), *rows)):
        heading, use = KINDS.get(kind, (f"{kind.capitalize()}s", ""))
        parts += [f"## {heading}", use, table(rows[kind])]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    for name in hulldown.games():
        (FOLDER / f"{name}_names.md").write_text(page(name), encoding="utf-8")
