"""What `fair` can vary: an option, a stat, or the number of a side's units of one type."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from hulldown.analysis.questions.bench import Bench
from hulldown.analysis.questions.forces import MOST_UNITS, Forces
from hulldown.analysis.questions.ground import fielded_type
from hulldown.analysis.simulation.series import Series
from hulldown.analysis.simulation.variants import Stat, key_of, plain, written
from hulldown.documents.problems import Span, either, refusal, suggest
from hulldown.language.types import NUMBER
from hulldown.play.api import Rules, configuration_of

Value = int | float | str
End = Value | None

_FIGURE = r'-?[0-9]+(\.[0-9]+)?"?'
_STEPS = tuple(map(Fraction, ("1", "0.5", "0.25", "0.1", "0.05", "0.01")))
_FEWEST_STEPS = 8  # across the range of a stat that need not be whole


@dataclass(frozen=True)
class Dial:
    """`values` are numbers in order, or words. `series` gives the games at one of them, by its index."""

    name: str
    label: str
    values: list[Value] | range
    present: Value | None
    series: Callable[[int], Series]


def dial_for(bench: Bench, what: str, low: End, high: End) -> Dial:
    """Raises RulesError."""
    owner, dot, rest = map(key_of, str(what).partition("."))
    if not dot:
        return _option(bench, owner, low, high)
    if owner in bench.usual.rules.sides:
        return _count(bench, owner, rest, low, high)
    return _stat(bench, what, low, high)


def _option(bench: Bench, name: str, low: End, high: End) -> Dial:
    rules = bench.usual.rules
    if name not in rules.options:
        forms = "give an option, TYPE.STAT, or SIDE.TYPE for a number of units"
        hint = suggest(name, rules.options, forms) if rules.options else forms
        raise refusal("unknown-option", Span(), f"there is no option called {name}", hint)
    words = list(rules.options[name])
    values: dict[Value, str] = {word: word for word in words}
    if all(re.fullmatch(_FIGURE, word) for word in words):
        numbers = {Fraction(word.rstrip('"')): word for word in words}
        least, most = _ends(name, low, high, (min(numbers), max(numbers)), _any_number)
        values = {plain(number): numbers[number] for number in sorted(numbers) if least <= number <= most}
    elif low is not None or high is not None:
        ends = (words[0] if low is None else low, words[-1] if high is None else high)
        first, last = sorted(words.index(configuration_of(rules).loaded.option(name, it, Span())[1]) for it in ends)
        values = {word: word for word in words[first : last + 1]}
    if not values:
        message = f"{name} has no value in that range"
        raise refusal("bad-value", Span(), message, f"it can be {either(words)}; the rules list an option's values")
    texts, now = list(values.values()), bench.usual.prepared.options[name]

    def series(index: int) -> Series:
        return bench.retaught(bench.terms.series(rules.with_options({name: texts[index]})))

    return Dial(name, name, list(values), next((it for it in values if values[it] == now), None), series)


def _stat(bench: Bench, what: str, low: End, high: End) -> Dial:
    configuration = configuration_of(bench.usual.rules)
    stat = Stat.named(configuration, what)
    now = stat.present(configuration)
    reach = max(abs(now), Fraction(3))
    least, most = _ends(str(stat), low, high, (max(now - reach, min(now, Fraction(1))), now + reach), stat.number)
    steps = _STEPS[:1] if stat.stat.type == NUMBER else _STEPS
    step = next((it for it in steps if most - least >= _FEWEST_STEPS * it), steps[-1])
    step *= max(1, (most - least) // (1000 * step))
    numbers = [*(least + n * step for n in range(-((least - most) // step))), most]

    def series(index: int) -> Series:
        return replace(bench.usual, rules=Rules(stat.at(configuration, numbers[index])))

    return Dial(str(stat), f"{stat.kind.key}'s {stat.stat.key}", [*map(plain, numbers)], plain(now), series)


def _count(bench: Bench, side: str, name: str, low: End, high: End) -> Dial:
    prepared = bench.usual.prepared
    if side not in prepared.sides:
        raise refusal("unknown-side", Span(), f"{side} does not play in this game", suggest(side, prepared.sides))
    kind, forces = fielded_type(prepared.ruleset, name), Forces(bench.usual)
    now, others = len(forces.of(side, kind)), len(forces.of(side)) - len(forces.of(side, kind))
    fewest = 0 if others else 1

    def number(given: object) -> Fraction:
        if not re.fullmatch(r"[0-9]{1,3}(\.0*)?", text := str(given)) or not fewest <= Fraction(text) <= MOST_UNITS:
            hint = f"give a whole number from {fewest} to {MOST_UNITS}"
            raise refusal("bad-value", Span(), f"{side} cannot have {given} of {kind.key}", hint)
        return Fraction(text)

    least, most = _ends(f"{side}.{kind.key}", low, high, (Fraction(fewest), Fraction(now + max(now, 4))), number)
    counts, room = range(int(least), int(most) + 1), len(forces.units) - now + int(most)
    forces.with_count(side, kind, counts[-1], room)  # any fault comes before the learning
    label = f"{side}'s number of {kind.key}"
    return Dial(f"{side}.{kind.key}", label, counts, now, lambda at: forces.with_count(side, kind, counts[at], room))


def _any_number(given: object) -> Fraction:
    if not re.fullmatch(_FIGURE, text := str(given).strip()):
        raise refusal("bad-value", Span(), f"{given} is not a number", "this option's values are numbers")
    return Fraction(text.rstrip('"'))


def _ends(
    name: str, low: End, high: End, usual: tuple[Fraction, Fraction], read: Callable[[object], Fraction]
) -> tuple[Fraction, Fraction]:
    least, most = (end if given is None else read(given) for given, end in zip((low, high), usual, strict=True))
    if least > most:
        message = f"{name} cannot go from {written(least)} up to {written(most)}"
        raise refusal("bad-value", Span(), message, "give both ends of the range, the lower first")
    return least, most
