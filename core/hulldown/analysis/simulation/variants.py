"""Rules that differ from the given ones by a stat or a few lines."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from hulldown.documents.problems import Span, refusal, suggest
from hulldown.documents.texts import Text
from hulldown.language.model import Kind, Value
from hulldown.language.types import DECIMAL, LENGTH, NUMBER
from hulldown.play.configuration import Configuration
from hulldown.play.loading.loaded import load_sources
from hulldown.play.loading.sources import Source
from hulldown.play.odds.quantities import amount
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import Scenario, UnitEntry

LARGEST = 1_000_000
MOST_SWEPT = 50
_FIGURE = r"-?[0-9]{1,6}(?:\.[0-9]{1,2})?"
NUMBERS = NUMBER, DECIMAL, LENGTH
_PACK = "on_trial"


def key_of(name: str) -> str:
    return "_".join(str(name).lower().split())


def written(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.2f}".rstrip("0")


def plain(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def numbers_in(text: str) -> list[Fraction]:
    """From a list such as `6,12`, with ranges such as `1..4` or, in steps, `6..48/6`. Raises RulesError."""
    found: dict[Fraction, None] = {}
    for part in re.sub(r'[\s"]', "", text).split(","):
        if not (match := re.fullmatch(rf"({_FIGURE})(?:\.\.({_FIGURE})(?:/({_FIGURE}))?)?", part)):
            hint = "give a number, a list such as 6,12,24, a range such as 1..4, or one in steps such as 6..48/6"
            raise refusal("bad-value", Span(), f'"{part}" is not a number or a range', hint)
        low, high, step = Fraction(match[1]), Fraction(match[2] or match[1]), Fraction(match[3] or 1)
        if high < low or step <= 0:
            raise refusal(
                "bad-value", Span(), f"the range {part} holds nothing", "put the lower end first, and step up"
            )
        if len(found) + (count := (high - low) // step + 1) > MOST_SWEPT:
            hint = f"give up to {MOST_SWEPT}; a range can go in steps, as in 6..48/6"
            raise refusal("bad-value", Span(), f"{text} has too many values", hint)
        found |= dict.fromkeys(low + n * step for n in range(count))
    return list(found)


def alone(configuration: Configuration, kind: Kind, probes: tuple[Value, ...] = ()) -> Prepared:
    """With one unit of the type, off the board. Its number is 1."""
    loaded, at = configuration.loaded, Span()
    unit = UnitEntry(at, None, Scalar(kind.key, at), Scalar(loaded.ruleset.sides[0].name, at), None, None, (), ())
    return Prepared(loaded, configuration.chosen, Scenario(units=(unit,), unchecked=True), probes)


def with_lines(configuration: Configuration, lines: str) -> Configuration:
    """With one more pack, which builds on all the others."""
    loaded = configuration.loaded
    game = loaded.name if re.fullmatch(r"[A-Za-z]\w*", loaded.name) else "game"
    text = Text(f"{_PACK}.rules", f'house rules "On trial" for {game}\n\n{lines}\n')
    source = Source(_PACK, (text,), tuple(range(1, len(loaded.sources))))
    return Configuration(load_sources((*loaded.sources, source), loaded.files), configuration.chosen)


@dataclass(frozen=True)
class Stat:
    """A stat of one type or class of unit, which is a number."""

    kind: Kind
    stat: Value

    @classmethod
    def named(cls, configuration: Configuration, name: str) -> Stat:
        """From TYPE.STAT. Raises RulesError."""
        ruleset = configuration.loaded.ruleset
        owner, _, line = map(key_of, name.partition("."))
        kinds = {kind.key: kind for kind in ruleset.kinds if not kind.removed}
        if not (kind := kinds.get(owner)):
            raise refusal("unknown-type", Span(), f"there is no type of unit called {owner}", suggest(owner, kinds))
        stats = {value.key: value for value in ruleset.values if value.noun == "stat" and not value.removed}
        if not (stat := stats.get(line)):
            raise refusal("unknown-name", Span(), f"there is no stat called {line}", suggest(line, stats))
        if stat.type not in NUMBERS:
            message = f"{line} is {stat.type}, and only a stat that is a number can be varied"
            raise refusal("wrong-type", Span(), message, "make it depend on an option, and vary that")
        return cls(kind, stat)

    def __str__(self) -> str:
        return f"{self.kind.key}.{self.stat.key}"

    def present(self, configuration: Configuration) -> Fraction:
        """As a unit of the type starts with it. A class has that of its first type."""
        ruleset, at = configuration.loaded.ruleset, Span()
        kind = next((it for it in ruleset.kinds if it in self.kind.family and it.noun == "unit"), None)
        if not kind:
            raise refusal("unknown-type", at, f"no type of unit is a {self.kind.key}", "name one that can be fielded")
        prepared = alone(configuration, kind)
        stat = next(it for it in prepared.runtime.traced.probes if it.noun == "stat" and it.key == self.stat.key)
        with prepared.runtime.running(prepared.opening):
            return Fraction(amount(stat.type, prepared.runtime.call(prepared.runtime.traced.probes[stat], 1)))

    def number(self, given: object) -> Fraction:
        """Raises RulesError unless the stat can have this value."""
        whole = self.stat.type == NUMBER
        form = r"-?[0-9]{1,6}(\.0*)?" if whole else r"-?[0-9]{1,6}(\.[0-9]{0,2})?"
        if not re.fullmatch(form, text := str(given).strip().rstrip('"+')):
            hint = "give a whole number" if whole else "give a number with at most two decimal places"
            raise refusal("bad-value", Span(), f"{self} cannot be {given}", f"{hint}, under {LARGEST:,}")
        return Fraction(text)

    def at(self, configuration: Configuration, value: Fraction) -> Configuration:
        figure = f'{written(value)}"' if self.stat.type == LENGTH else written(value)
        return with_lines(configuration, f"change {self.kind.noun} {self.kind.name}:\n    {self.stat.name}: {figure}")
