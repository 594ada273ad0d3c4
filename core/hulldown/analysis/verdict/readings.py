"""What restricted play found, in sentences."""

from __future__ import annotations

from collections.abc import Sequence

from hulldown.analysis.simulation.estimates import Estimate
from hulldown.analysis.verdict.findings import Bar, Finding
from hulldown.analysis.verdict.restricted import SLIGHT, Weighing
from hulldown.analysis.verdict.words import average, in_points, percent
from hulldown.documents.english import capital
from hulldown.kernel.tallies import CAREFUL, EAGER, JUDGED, SPARING
from hulldown.play.engine.naming import spoken

_FOREMOST = 40  # what its author most wants to know of a new choice is whether anyone would take it
_SELDOM = 0.25
_LABELS = {EAGER: "at every chance", SPARING: "now and then", JUDGED: "when it sees fit", CAREFUL: "with care"}


def choice_finding(choice: Weighing, taken: float) -> Finding | None:
    """`taken` is how many times a game it is, when every side may."""
    name, gains = f'"{capital(spoken(choice.name))}"', choice.gains
    weight = _FOREMOST + 100 * abs(choice.gain.estimate)
    if choice.compulsory and choice.pays:
        text = f"{name} is a real decision: a side that picks with care {_fares(choice, choice.gain)}."
    elif choice.compulsory and choice.reading == "never":
        most = in_points(max(choice.gain.high, 0))
        text = f"{name} hardly matters to the bots: picking with care, and not at random, adds at most {most} to wins."
        weight = 8
    elif choice.reading == "always":
        slight = gains[EAGER].estimate < SLIGHT
        text = f"{name} is always worth taking{', if only just' if slight else ''}: a side that takes every chance "
        text += f"{_fares(choice, gains[EAGER])}.{'' if slight else ' To make it a decision, make it cost more.'}"
    elif choice.reading == "sometimes":
        how = "picks its moments" if choice.best == JUDGED else "takes it now and then"
        text = f"{name} is a real decision: a side that {how} {_fares(choice, choice.gain)}, "
        text += f"but one that takes every chance {_fares(choice, gains[EAGER], again=True)}."
    elif choice.pays:
        text = f"{name} pays: a side that may take it {_fares(choice, choice.gain)}."
    elif choice.reading == "never":
        text, weight = _does_not_pay(choice, name, taken), _FOREMOST / 2 - 100 * gains[EAGER].estimate
    else:
        return None
    if choice.pays and JUDGED in gains and gains[JUDGED].high < choice.gain.low:
        text += " The bots do not see all its worth by themselves, so the other figures may understate it."
    bars = tuple(Bar(label, gains[manner]) for manner, label in _LABELS.items() if manner in gains)
    return Finding("choice", choice.name, text, weight, f"Wins gained by the only side that has {name}", "points", bars)


def _does_not_pay(choice: Weighing, name: str, taken: float) -> str:
    eager, sparing = choice.gains[EAGER], choice.gains[SPARING]
    if eager.high >= 0:
        most = in_points(max(choice.gain.high, 0))
        return f"{name} does not pay: taken always, now and then or with judgement, it adds at most {most} to wins."
    verdict = "is a trap" if sparing.high < -SLIGHT else "does not pay"
    text = f"{name} {verdict}: a side that takes every chance {_fares(choice, eager)}, "
    text += f"and one that takes it now and then {_fares(choice, sparing, again=True)}."
    if taken < 0.005:
        return f"{text} Left to themselves, the bots pass it up."
    result = "to their cost" if choice.gains[JUDGED].high < 0 else "and gain nothing"
    return f"{text} Left to themselves, the bots take it {average(taken)} times a game, {result}."


def _fares(choice: Weighing, gain: Estimate, again: bool = False) -> str:
    if choice.duel:
        rival = "picks at random" if choice.compulsory else "never does"
        return f"wins {percent(0.5 + gain.estimate)}" + ("" if again else f" of games against one that {rival}")
    return f"{'gains' if gain.estimate >= 0 else 'loses'} {in_points(gain.estimate)}" + ("" if again else " of wins")


def open_questions(choices: Sequence[Weighing]) -> list[str]:
    """Of choices that came up, and have no finding."""
    sentences: list[str] = []
    for choice in choices:
        name, eager = f'"{spoken(choice.name)}"', choice.gains.get(EAGER)
        asked = f"care over {name}" if choice.compulsory else name
        text = f"Nor whether {asked} does" if sentences else f"It is not yet clear whether {asked} pays"
        text += f": it may add up to {in_points(max(choice.gain.high, 0))} to a side's wins, or nothing."
        if choice.came_up < _SELDOM:
            text += f" A side has the chance in only {percent(choice.came_up)} of games."
        elif eager and eager.high < -SLIGHT:
            text += f" It is easily overdone: a side that takes every chance {_fares(choice, eager)}."
        sentences.append(text)
    return sentences
