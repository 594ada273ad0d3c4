"""Lists choices compactly, each with its number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from rich.text import Text

import hulldown
from hulldown.documents.english import capital
from hulldown.frontends.cli import common
from hulldown.frontends.cli.drawing.board import flow
from hulldown.frontends.screen.vocabulary import words as called

_FEW, _MANY, _MOST_LINES = 9, 160, 30

Numbered = Sequence[tuple[int, hulldown.Choice]]


def beginning_with(choices: Sequence[hulldown.Choice], text: str = "") -> Numbered:
    words = text.lower().split()
    return [(n, choice) for n, choice in enumerate(choices, 1) if str(choice).lower().split()[: len(words)] == words]


def show(choices: Numbered, labels: Mapping[str, str], in_full: bool = False) -> None:
    """A few come with what they do. More are grouped by all but their last word. Very many are only counted.

    Each is as it is typed, with the `labels` that the workbench gives its words.
    """
    unlabelled = choices
    for stem, members in ({} if in_full else _pools(choices)).items():
        _run_on(stem, enumerate(members, 1))
        common.say(f"  Join those that you want with +, as in: {stem} 1+2", "dim")
        choices = [(number, choice) for number, choice in choices if _stem(choice) != stem]
    if 0 < len(choices) <= _FEW:
        told: set[str] = set()
        rows = []
        for number, choice in choices:
            said = (_labelled(choice, labels), choice.prose)
            rows.append((f"  {number}", choice, " ".join(it for it in said if it and it not in told)))
            told.update(said)
        common.show(common.table(">", "", "", rows=rows))
        unlabelled = [it for it in unlabelled if it not in choices]
    elif in_full or (len(choices) <= _MANY and len(_groups(choices, _words(choices))) <= _MOST_LINES):
        _grouped(choices)
    else:
        _counted(choices)
    if key := {word: label for _, choice in unlabelled for word, label in _labels_in(choice, labels).items()}:
        meanings = (Text(common.printable(f"{word}: {label}")) for word, label in key.items())
        common.show(flow("  Key:", meanings, common.console().width))
    if any(_is_point(argument) for _, choice in choices for argument in choice.arguments):
        common.say("  The points listed are suggestions: type any other as x,y in inches.", "dim")


def prompt(side: str, faces: Sequence[hulldown.Choice], labels: Mapping[str, str]) -> str:
    """`faces` are those of the die that the side must roll, if it must."""
    rolling = f" rolls for {called(faces[0].arguments[0].name, labels)} (1-{len(faces)})" if faces else ""
    return common.one_line(f"{called(side, labels)}{rolling}> ")


def _labels_in(choice: hulldown.Choice, labels: Mapping[str, str]) -> dict[str, str]:
    """Those that say more than the typed words do."""
    named = (it for it in choice.arguments if it.type not in ("unit", "place", "feature"))
    typed = (choice.name, *(word for it in named for word in str(it).split("+")))
    return {word: labels[word] for word in typed if word in labels and labels[word].lower() != called(word).lower()}


def _labelled(choice: hulldown.Choice, labels: Mapping[str, str]) -> str:
    own = _labels_in(choice, labels)
    name, given = own.pop(choice.name, ""), ", ".join(own.values())
    return capital(": ".join(filter(None, (name, given)))) + "." if name or given else ""


def spelt_out(text: str, choices: Sequence[hulldown.Choice]) -> str:
    """With the members of a group named, where they are given by number. Of a lone group, `1+3` is enough."""
    *words, last = text.lower().split() or [""]
    if not re.fullmatch(r"[0-9]{1,4}(\+[0-9]{1,4})*", last) or not (words or "+" in last):
        return text
    pools = _pools(beginning_with(choices))
    stems = [stem for stem in pools if not words or stem.lower().split() == words]
    numbers = [int(number) for number in last.split("+")]
    if len(stems) != 1 or not all(1 <= number <= len(pools[stems[0]]) for number in numbers):
        return text
    return f"{stems[0]} " + "+".join(pools[stems[0]][number - 1] for number in numbers)


def _stem(choice: hulldown.Choice) -> str:
    return " ".join([choice.name, *map(str, choice.arguments[:-1])])


def _pools(choices: Numbered) -> dict[str, list[str]]:
    """The members that a group can be made of, wherever there are too many such groups to read."""
    groups = defaultdict(list)
    for _, choice in choices:
        if choice.arguments and choice.arguments[-1].type == "group":
            groups[_stem(choice)].append(choice.arguments[-1].value)
    pools = {stem: list(dict.fromkeys(chain(*each))) for stem, each in groups.items() if len(each) > _FEW}
    return {stem: members for stem, members in pools.items() if not any(map(str.isdecimal, members))}


def _is_point(argument: hulldown.Argument) -> bool:
    return argument.type == "place" and isinstance(argument.value, tuple | list)


def _words(choices: Numbered) -> int:
    return max((len(choice.arguments) for _, choice in choices), default=0) or 1


def _groups(choices: Numbered, words: int) -> dict[str, list[tuple[int, hulldown.Choice]]]:
    """By their first `words` words, but never by their last argument."""
    groups = defaultdict(list)
    for number, choice in choices:
        groups[" ".join([choice.name, *map(str, choice.arguments[:-1])][:words])].append((number, choice))
    return groups


def _grouped(choices: Numbered) -> None:
    if not choices:
        return
    groups = _groups(choices, words := _words(choices))
    while words > 1 and len(groups) == len(choices):  # as when each point comes with one facing
        groups = _groups(choices, words := words - 1)
    margin = max(map(len, groups))
    for stem, members in groups.items():
        _run_on(stem.ljust(margin), ((number, str(choice)[len(stem) + 1 :] or stem) for number, choice in members))


def _run_on(stem: str, endings: Iterable[tuple[int, str]]) -> None:
    items = (Text.assemble((f"{number}:", "dim"), common.printable(ending)) for number, ending in endings)
    common.show(flow(f"  {stem}", items, common.console().width))


def _counted(choices: Numbered) -> None:
    groups = _groups(choices, 2)
    if len(groups) > _MOST_LINES:
        groups = _groups(choices, 1)
    rows = []
    for stem, members in groups.items():
        if len(members) <= 3:
            rows += [(f"  {number}", str(choice), "") for number, choice in members]
            continue
        (first, choice), last = members[0], members[-1][0]
        rest = " ".join(argument.name.upper() for argument in choice.arguments[len(stem.split()) - 1 :])
        rows.append((f"  {first}-{last}", f"{stem} {rest}", f"{len(members)} choices, such as {choice}"))
    common.show(common.table(">", "", "", rows=rows))
    common.say(f"  To list some, type how they begin, as in: {max(groups, key=lambda stem: len(groups[stem]))}", "dim")
