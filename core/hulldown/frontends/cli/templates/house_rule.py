"""Makes up a first house rule for any game, by playing the game and trying ideas until one's example passes."""

from __future__ import annotations

import json
import random
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import hulldown
from hulldown.frontends.cli import common
from hulldown.frontends.wording import placed, units_named, written

_MOST_TURNS, _MOST_SHOTS, _MOST_TRIES = 400, 12, 6


class _Idea(NamedTuple):
    rule: str
    title: str
    example: list[str]


def starter_pack(rules: hulldown.Rules, reference: str, file: Path) -> str:
    """The text of a pack that passes `check` and its own example. `reference` is how its header names the game."""
    writer = _Writer(rules, reference, file)
    problems: list[hulldown.Problem] = []
    ideas = islice(writer.modifiers(), _MOST_TRIES), islice(writer.openings(), _MOST_TRIES), writer.own_value()
    for idea in chain(*ideas):
        pack = writer.pack(idea)
        problems = [problem for problem in hulldown.check(pack) if problem.severity == "error"]
        if not problems:
            examples = hulldown.run_examples(hulldown.load(pack), packs_only=True)
            problems = [problem for result in examples for problem in result.problems]
        if not problems:
            return pack.text
    raise hulldown.RulesError(problems)


class _Writer:
    def __init__(self, rules: hulldown.Rules, reference: str, file: Path) -> None:
        self.rules, self.file = rules, file
        self.index = rules.index()
        title = " ".join(re.findall(r"[^\W_]+", file.stem)).capitalize() or "House rules"
        self.header = f'house rules "{title}" for {reference}'

    def pack(self, idea: _Idea) -> hulldown.Text:
        name = common.quoted(self.file.name)
        lines = [
            self.header,
            "",
            "# A line that starts with # is a note for people. Lines that belong to another are indented under it.",
            "# After each change, run:",
            f"#   hulldown check {name}     to find mistakes",
            f"#   hulldown test {name}      to run the examples",
            f"#   hulldown compare {name}   to see what it does to the balance",
            "",
            idea.rule,
            "",
            "# An example sets up a position, makes a choice, and says what must follow. Change it with the rule.",
            f'example "{idea.title}":',
            *(f"    {line}" for line in idea.example),
            "",
            f"# More names that a rule can attach to. For all of them, run: hulldown list {name}",
            *self._names("add to, subtract from or set", "value", "stat", "roll"),
            *self._names("forbid", "action", "choice"),
            *self._names("go before, after or instead of", "step", "action"),
        ]
        return hulldown.Text(str(self.file), "\n".join(lines) + "\n")

    def _names(self, use: str, *kinds: str) -> list[str]:
        entries = (entry for entry in self.index if entry.kind in kinds and entry.type in ("", "number"))
        names = list(dict.fromkeys(entry.name for entry in entries))[:16]
        text = f"To {use}: {', '.join(names)}"
        return textwrap.wrap(text, 110, initial_indent="#   ", subsequent_indent="#       ") if names else []

    def _unused(self, name: str, joint: str = "_") -> str:
        taken = {entry.name.lower() for entry in self.index}
        names = [name, *(f"{name}{joint}{number}" for number in range(2, len(taken) + 2))]
        return next(new for new in names if new.lower() not in taken)

    # The best idea: change the odds of a shot.

    def modifiers(self) -> Iterator[_Idea]:
        for choice, units in islice(self._shots(), _MOST_SHOTS):
            with suppress(hulldown.RulesError, hulldown.IllegalChoice):
                yield from self._modify(choice, units)

    def _shots(self) -> Iterator[tuple[hulldown.Choice, list[dict[str, Any]]]]:
        """Choices met in random play that name both a friend and an enemy, with those units, the friend first."""
        chance, tried = random.Random(0), set()
        with suppress(hulldown.RulesError):
            game = self.rules.start(seed=0)
            for _ in range(_MOST_TURNS):
                if game.over:
                    game = self.rules.start(seed=game.seed + 1)
                if not (choices := game.choices()):
                    return
                units = {unit["id"]: unit for unit in game.view()["units"]}
                for choice in choices:
                    named = [units[name] for name in units_named(choice) if name in units]
                    named.sort(key=lambda unit: unit["side"] != choice.side)
                    kind = (choice.name, *(unit["type"] for unit in named))
                    if len(named) == 2 and named[0]["side"] != named[1]["side"] and kind not in tried:
                        tried.add(kind)
                        yield choice, named
                game.play(chance.choice(choices))

    def _modify(self, choice: hulldown.Choice, units: list[dict[str, Any]]) -> Iterator[_Idea]:
        position: dict[str, Any] = {"game": self.rules.name, "first": choice.side, "units": list(map(placed, units))}
        scenario = hulldown.Text("starter.json", json.dumps(position))
        before, victim = self.rules.start(scenario, seed=0).odds(str(choice)), units[1]
        was = before.removed.get(victim["id"], Fraction(0))
        if not before.exact or not 0 < was < 1:
            return
        role = next((argument.name for argument in choice.arguments if argument.value == victim["id"]), "")
        figures = {figure.partition(" is ")[0] for figure in before.figures}
        hosts = [e for e in self.index if role in e.sees and e.kind == "value" and e.name in figures]
        hosts += [e for e in self.index if role in e.sees and e.kind == "roll"]
        kind, title = victim["type"].replace("_", " "), self._unused("Hard targets", " ")
        for host in hosts[:4]:
            for change in (f"add 1 to {host.name}", f"subtract 1 from {host.name}"):
                rule = (
                    f"# A rule has a title, a sentence for the rulebook, and what it does. "
                    f"{host.name} can see: {', '.join(host.sees)}.\n"
                    f'rule "{title}":\n    "Every {kind} is harder to destroy."\n'
                    f"    {change} when {role} is {victim['type']}"
                )
                pack = hulldown.Text(str(self.file), f"{self.header}\n{rule}\n")
                after = hulldown.load(pack).start(scenario, seed=0).odds(str(choice))
                if after.exact and 0 < (now := after.removed.get(victim["id"], Fraction(0))) < was:
                    then = f"then the chance that {victim['id']} is removed is {now}"
                    lines = [*map(_given, position["units"]), f"when {choice}", f"{then}  # without the rule, {was}"]
                    yield _Idea(rule, f"The {kind} is a hard target", lines)

    # Failing that: bar one opening choice.

    def openings(self) -> Iterator[_Idea]:
        with suppress(hulldown.RulesError):
            game, chance = self.rules.start(seed=0, dice="manual"), random.Random(0)
            lines = [f'given scenario "{name}"' for name in self.rules.scenarios[:1]]
            while (choices := game.choices()) and choices[0].name == "roll" and len(lines) < _MOST_TURNS:
                game.play(die := chance.choice(choices))
                lines.append(f"when {die}")
            for choice in {choice.name: choice for choice in reversed(choices) if choice.name != "decline"}.values():
                yield from self._bar(choice, choices, lines)

    def _bar(self, choice: hulldown.Choice, choices: list[hulldown.Choice], lines: list[str]) -> Iterator[_Idea]:
        def until(first: hulldown.Choice, allowed: hulldown.Choice, prose: str, test: str = "") -> _Idea:
            seen, title = self._unused(f"{first.name}_seen"), self._unused("A different opening", " ")
            rule = (
                f"# A track remembers something. This one starts each game at no.\ntrack {seen}: no\n\n"
                f'rule "{title}":\n    "{prose}"\n    forbid {choice.name} when {test}not {seen}\n'
                f"    after {first.name}:\n        set {seen} to yes"
            )
            example = [*lines, f'then {choice} is refused by "{title}"', f"then {allowed} is allowed"]
            return _Idea(rule, "That opening is barred", example)

        simple = [argument for argument in choice.arguments if argument.type in ("place", "number", "word")]
        for argument in simple[-1:]:
            if other := next((other for other in choices if argument not in other.arguments), None):
                prose = f"The first {choice.name} of the game may not be {argument}."
                yield until(choice, other, prose, f"{argument.name} is {argument} and ")
        if other := next((other for other in choices if other.name not in (choice.name, "decline")), None):
            yield until(other, other, f"Nobody may choose {choice.name} until somebody has chosen {other.name}.")

    # And in any game at all: a value of the pack's own.

    def own_value(self) -> Iterator[_Idea]:
        value, title = self._unused("house_bonus"), self._unused("House bonus", " ")
        rule = (
            f"# A value is a number with a name. Put one of the game's own in its place: they are listed below.\n"
            f'value {value}: 0\n\nrule "{title}":\n    "The bonus is one more."\n    add 1 to {value}'
        )
        for lines in ([f'given scenario "{name}"' for name in self.rules.scenarios[:1]], []):
            yield _Idea(rule, "The bonus counts", [*lines, f"then {value} is 1"])


def _given(unit: dict[str, Any]) -> str:
    where = "".join(f" {key} {written(unit[key])}" for key in ("at", "facing") if key in unit)
    return f"given {unit['side']} {unit['type']} {unit['id']}{where}"
