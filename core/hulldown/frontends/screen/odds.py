"""The card that gives a player the odds of a choice, as HTML."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction

import hulldown
from hulldown.frontends import chances
from hulldown.frontends.screen.panels import problem_notes, refusal_notes
from hulldown.frontends.screen.vocabulary import View, Vocabulary, headed
from hulldown.publish.markup import block, safe, said, tag
from hulldown.publish.narration.roll_call import roll_call

_MOST_CHARTS = 2
_MOST_LABELS = 16
_TALLEST = 30  # pixels
_SETTING = re.compile(r"^set (\w+) to (\d+)$")
_SUM = re.compile(r"^(add|subtract) (\d+) (?:to|from) (\w+)")


def odds_or_refusal(odds: Callable[[str], hulldown.Odds], choice: str, say: Vocabulary, view: View) -> str:
    try:
        return odds_card(odds(choice), say, view)
    except hulldown.IllegalChoice as fault:
        return refusal_notes([(choice.split()[0], fault.refusal)], say)
    except hulldown.RulesError as fault:
        return problem_notes(fault)


def odds_card(odds: hulldown.Odds, say: Vocabulary, view: View) -> str:
    """Units are called what the view, which is the reader's own, knows them to be."""
    units = {name: say.called(unit) for name, unit in roll_call(view).items()}

    def fact(text: str) -> str:
        subject, rest = re.split(r"(?=[ ']|$)", text, maxsplit=1)
        return units[subject] + say.fact(rest) if subject in units else say.fact(text)

    lines = [_chance(chance, fact(f"{unit} is removed"), odds, "pl-kill") for unit, chance in odds.removed.items()]
    # A track with only two values is told as well by the outcomes.
    charts = [chart for chart in chances.charts([odds]) if len(chart.columns[0][0].chances) > 2][:_MOST_CHARTS]
    lines += (_chart(chart, fact(chart.name)) for chart in charts)
    if not charts and (not lines or len(odds.outcomes) > 2):
        spared = (o for o in odds.outcomes if not any(change.endswith(" is removed") for change in o.changes))
        for outcome in list(spared)[:3]:
            certain = odds.certain if len(odds.outcomes) == 1 else []
            changes = outcome.changes or certain or ["no further effect"]
            lines.append(_chance(outcome.chance, "; ".join(map(fact, changes)), odds))
    reasons = [*map(fact, odds.figures), *(say.sentence(f"{it.rule}: {_effect(it.text)}") for it in odds.modifiers)]
    for side, _, choice in (assumption.partition(" chooses ") for assumption in odds.assumptions):
        reasons.append(f"Assuming {say.headed(side)} chooses {_choice(choice, say, units)}")
    reasons += [] if odds.exact else [f"Worked out {chances.method(odds).partition(', with')[0]}"]
    small = said("pl-small", " · ".join(reasons))
    return block("pl-odds", said("pl-label", _choice(odds.choice, say, units)) + "".join(lines) + small)


def _choice(choice: str, say: Vocabulary, units: Mapping[str, str]) -> str:
    name, *given = choice.split()
    about = ", ".join(units.get(member) or say.words(member) for word in given for member in word.split("+"))
    return say.headed(name) + (about and f": {headed(about)}")


def _effect(clause: str) -> str:
    """As the battle report has it: "hit_number +1" for "add 1 to hit_number"."""
    return _SUM.sub(lambda it: f"{it[3]} {'+' if it[1] == 'add' else '−'}{it[2]}", _SETTING.sub(r"\1 \2", clause))


def _chance(chance: Fraction, text: str, odds: hulldown.Odds, kind: str = "") -> str:
    whole = 0.01 <= chance <= 0.99 or (odds.exact and chance in (0, 1))
    share = f"{'≈' if odds.samples else ''}{float(chance):.0%}" if whole else chances.percent(chance, odds)
    short = chances.fraction(chance, odds)
    line = said("", share, "b") + said("", text + (f" ({short})" if "/" in short else ""), "span")
    return tag("div", line, class_=f"pl-chance {kind}", style=f"--share: {float(chance):.1%}")


def _chart(chart: chances.Chart, name: str) -> str:
    (quantity, odds), bands = chart.columns[0], chart.bands()
    every, bars = len(bands) // _MOST_LABELS + 1, ""
    for number, (label, (share,), (at_least,), (length,)) in enumerate(bands):
        told = f"{label}: {chances.percent(share, odds)}; at least that: {chances.percent(at_least, odds)}"
        bar = tag("i", "", style=f"height: {_TALLEST * length:.0f}px")
        bars += tag("div", bar + tag("span", safe("" if number % every or " " in label else label)), title=told)
    average = said("", chances.figure(quantity.mean), "b") + said("", f"{name}, on average", "span")
    return tag("div", average, class_="pl-chance", style="--share: 0%") + block("pl-spread", bars)
