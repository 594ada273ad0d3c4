"""What the terminal and the workbench both say of odds. Nothing that is possible is ever shown as 0% or 100%."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import NamedTuple

import hulldown
from hulldown.publish.percent import MILLIONTH, digits

_SHORT = 100_000  # a fraction with a greater denominator tells a player nothing
_MOST_BANDS = 30
_RARE = Fraction(1, 2000)  # the values at either end that come to less than this share a band


def _followed(odds: hulldown.Odds) -> Fraction:
    return Fraction(1) if odds.samples else 1 - odds.bound


def percent(share: Fraction, odds: hulldown.Odds) -> str:
    if odds.exact or 0 < share < _followed(odds):
        return digits(share)
    doubt = max(odds.bound, MILLIONTH)
    return f">{digits(1 - doubt)}" if share else f"<{digits(doubt)}"


def fraction(number: Fraction, odds: hulldown.Odds) -> str:
    """As one, if it is exact and short enough to take in."""
    return str(number) if odds.exact and number.denominator < _SHORT else ""


def margin(error: float) -> str:
    return digits(Fraction(error))


def chance(share: Fraction, odds: hulldown.Odds, error: float = 0.0) -> str:
    """A fraction and a percentage. A sampled chance has an error bar, and no fraction."""
    if odds.samples and 0 < share < 1:
        return f"{percent(share, odds)} ± {margin(error)}"
    return f"{short} ({percent(share, odds)})" if (short := fraction(share, odds)) else percent(share, odds)


def method(odds: hulldown.Odds) -> str:
    if odds.samples:
        return f"from {odds.samples:,} samples, with 95% error bars"
    return "exact" if odds.exact else f"to within 1 in {_round(1 / odds.bound):,}"


def caveat(odds: hulldown.Odds) -> str:
    """What may be missing, if anything."""
    if odds.samples:
        return f"A result that never came up may still have a chance of up to {digits(odds.bound)}."
    return "" if odds.exact else f"The dice were followed until under 1 chance in {_round(1 / odds.bound):,} was left."


def _round(number: Fraction) -> int:
    """Down, to one figure."""
    digits = str(min(int(number), 10**12))
    return int(digits[0].ljust(len(digits), "0"))


def figure(number: int | Fraction) -> str:
    return f"{float(number):.2f}".rstrip("0").removesuffix(".") if abs(float(number)) >= 0.1 else f"{float(number):.2g}"


def average(quantity: hulldown.Quantity, odds: hulldown.Odds) -> str:
    if odds.samples:
        return f"{figure(quantity.mean)} ± {quantity.error:.2g}" if quantity.error else f"about {figure(quantity.mean)}"
    short = fraction(quantity.mean, odds)
    return f"{short} ({figure(quantity.mean)})" if "/" in short else figure(quantity.mean)


class Band(NamedTuple):
    """A value, or a run of them, with its chance and that of its lowest or more: one of each for each set of odds."""

    label: str
    chances: tuple[Fraction, ...]
    at_least: tuple[Fraction, ...]
    bars: tuple[float, ...]  # from 0 to 1, all on one scale


class Chart(NamedTuple):
    """One quantity in each of some odds."""

    name: str
    columns: list[tuple[hulldown.Quantity, hulldown.Odds]]

    def bands(self) -> list[Band]:
        quantities = [quantity for quantity, _ in self.columns]
        values = sorted({value for quantity in quantities for value in quantity.chances})
        most = [max(quantity.chances.get(value, Fraction(0)) for quantity in quantities) for value in values]
        low, high = (sum(share < _RARE for share in accumulate(run)) for run in (most, most[::-1]))
        middle = values[low : len(values) - high]
        step = ceil(len(middle) / _MOST_BANDS)
        runs = [middle[at : at + step] for at in range(0, len(middle), step)]
        runs = [run for run in (values[:low], *runs, values[low + len(middle) :]) if run]
        shares = [[sum((it.chances.get(value, 0) for value in run), Fraction(0)) for run in runs] for it in quantities]
        tails = [list(accumulate(column[::-1]))[::-1] for column in shares]
        labels = [figure(run[0]) if len(run) == 1 else f"{figure(run[0])} to {figure(run[-1])}" for run in runs]
        if high > 1 and not all(odds.exact for _, odds in self.columns):
            labels[-1] = f"{figure(runs[-1][0])} or more"
        # A number that never varies would dwarf the other's bars.
        longest = max(
            (max(it) for it, each in zip(shares, quantities, strict=True) if len(each.chances) > 1), default=1
        )
        bars = [[min(float(share / longest), 1.0) for share in column] for column in shares]
        return list(map(Band, labels, *(zip(*columns, strict=True) for columns in (shares, tails, bars))))


def charts(several: Sequence[hulldown.Odds]) -> list[Chart]:
    """The quantity that was asked for; or else each track that is left to chance, or differs between the odds."""
    if asked := [(odds.of, odds) for odds in several if odds.of]:
        return [Chart(asked[0][0].name, asked)]
    found = []
    for name, track in {track.name: track for odds in several for track in odds.tracks}.items():
        columns = [(_track(odds, track), odds) for odds in several]
        if len({value for quantity, _ in columns for value in quantity.chances}) > 1:
            found.append(Chart(name, columns))
    return found


def _track(odds: hulldown.Odds, like: hulldown.Quantity) -> hulldown.Quantity:
    """Where it does not change, it stays at its start."""
    start = like.start or 0
    unchanged = hulldown.Quantity(like.name, Fraction(start), {start: _followed(odds)})
    return next((track for track in odds.tracks if track.name == like.name), unchanged)
