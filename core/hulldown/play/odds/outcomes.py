"""The odds of one choice, found by playing it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from hulldown.documents.problems import RulesError, either
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Value
from hulldown.language.types import TIME
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note
from hulldown.play.engine.sight import rests_on_secrets
from hulldown.play.events.happenings import Figured, Rounded, Thing
from hulldown.play.events.narrator import NARRATOR
from hulldown.play.events.notes import read_note
from hulldown.play.odds.asking import Question
from hulldown.play.odds.chance import Branches, Explorer
from hulldown.play.odds.changes import Changes
from hulldown.play.odds.graph import TooManyBranchesError
from hulldown.play.odds.quantities import Quantity, spread_of, total
from hulldown.play.odds.samples import sampled

SAMPLES = 10_000
_TRIAL_DEALS = 5


@dataclass(frozen=True)
class Modifier:
    """A line of a rule that bears on the result, on at least one way that the dice can fall."""

    rule: str
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Outcome:
    """`changes` are those that set it apart from the others. `error` is half a 95% interval, or 0 if it is exact."""

    chance: Fraction
    changes: tuple[str, ...]
    error: float = 0.0

    def __str__(self) -> str:
        return ", ".join(self.changes) or "nothing more"


@dataclass(frozen=True)
class Odds:
    """What a choice may lead to by the end of its action.

    `removed` gives each unit's chance of being removed, if it has one, and `errors` half of its 95% interval where the
    odds are not `exact`. `certain` lists what happens in every outcome, `figures` the numbers that the dice are held
    against, and `assumptions` the decisions on the way, at each of which the first choice listed was taken.
    `tracks` are the numbers that it may change, and `of` is the one that was asked for.

    Odds that are not `exact` come from some `samples`, or else from open-ended dice that were followed only so far.
    Either way, whatever is not listed has a chance of no more than `bound`.
    """

    choice: str
    exact: bool
    removed: Mapping[str, Fraction]
    outcomes: tuple[Outcome, ...]
    certain: tuple[str, ...]
    modifiers: tuple[Modifier, ...]
    figures: tuple[str, ...]
    assumptions: tuple[str, ...]
    errors: Mapping[str, float]
    samples: int
    bound: Fraction = Fraction(0)
    tracks: tuple[Quantity, ...] = ()
    of: Quantity | None = None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "errors": dict(self.errors),
            "bound": str(self.bound),
            "tracks": [track.to_json() for track in self.tracks],
            "of": self.of.to_json() if self.of else None,
            "removed": {unit: str(chance) for unit, chance in self.removed.items()},
            "outcomes": [
                {
                    "chance": str(outcome.chance),
                    "text": str(outcome),
                    "changes": list(outcome.changes),
                    "error": outcome.error,
                }
                for outcome in self.outcomes
            ],
            "modifiers": [asdict(modifier) for modifier in self.modifiers],
            **{key: list(getattr(self, key)) for key in ("certain", "figures", "assumptions")},
        }

    def __str__(self) -> str:
        lines = [f"{self.choice}:", *(f"  {outcome.chance}  {outcome}" for outcome in self.outcomes)]
        lines += [] if self.exact else [f"  up to {float(self.bound):.1g}  anything else"]
        return "\n".join(lines + [f'  "{modifier.rule}": {modifier.text}' for modifier in self.modifiers])


def work_out(decision: Decision, cells: Cells, of: str | None = None) -> Odds:
    """What is unseen is dealt afresh. If the deal makes a difference, the odds are sampled over many deals."""
    prepared, cards = decision.prepared, bool(decision.prepared.ruleset.cards)
    question = None if of is None else Question(prepared, decision.state, of)

    def dealt(number: int) -> Decision:
        if prepared.ruleset.has_unseen or decision.state[memory.PRIVATE]:
            return Decision(prepared, prepared.runtime.redealt(decision.state, number))
        return decision

    with suppress(TooManyBranchesError):
        first = _odds(dealt(0), cells, question, 0)
        others = (_odds(dealt(number), cells, question, 0) for number in range(1, _TRIAL_DEALS if cards else 1))
        if all(_gist(other) == _gist(first) for other in others):
            return first
    return _odds(dealt(0), cells, question, SAMPLES // _TRIAL_DEALS if cards else SAMPLES)


def _gist(odds: Odds) -> object:
    """Without the order of things, which follows that of the cards in their piles."""
    outcomes = {(outcome.chance, frozenset(outcome.changes)) for outcome in odds.outcomes}
    return odds.removed, odds.of, outcomes, *map(set, (odds.certain, odds.modifiers, odds.figures, odds.assumptions))


def _followed(explorer: Explorer, decision: Decision, cells: Cells) -> Branches:
    try:
        return explorer.follow([(explorer.after(decision, cells), Fraction(1))])
    except RulesError as fault:
        # Dice that explode have a branch as deep as any limit. A chain that is really endless shows in a sample.
        explodes = ops.EXPLODING in decision.prepared.layout.ops and fault.problems[0].code == "too-many-dice"
        raise TooManyBranchesError if explodes or fault.problems[0].code == "endless" else fault from None


def _odds(decision: Decision, cells: Cells, question: Question | None, samples: int) -> Odds:
    prepared = decision.prepared
    explorer = Explorer(prepared, finishing=True)
    if samples:
        leaves = sampled(explorer, decision, cells, samples, prepared.ruleset.has_unseen)
    else:
        leaves = _followed(explorer, decision, cells)
    of, asked = None, list[Note]()
    if question:
        answers = ((question.answer(state, asked), chance) for state, chance in leaves)
        of = spread_of(question.text, question.probe.type, answers, samples)
    if not samples and rests_on_secrets((*explorer.notes.values(), *asked), decision.state[memory.WHO]):
        raise TooManyBranchesError  # a few deals might agree by luck
    # What never came up in so many samples has, 19 times in 20, a chance under 3 in as many.
    bound = Fraction(3, samples) if samples else 1 - total(chance for _, chance in leaves)

    def error(chance: Fraction) -> float:
        if not samples:
            return float(bound)
        # Two imagined hits and misses keep the bar honest near 0 and 1.
        share = (chance * samples + 2) / (samples + 4)
        return 1.96 * math.sqrt(share * (1 - share) / (samples + 4))

    changes = Changes(decision, leaves)
    certain = [fact for fact in next(iter(changes.outcomes)) if all(fact in facts for facts in changes.outcomes)]
    ranked = sorted(changes.outcomes.items(), key=lambda item: -float(item[1]))
    naming = prepared.naming(max((state for state, _ in leaves), key=lambda state: state[prepared.layout.unit_count]))
    return Odds(
        choice=str(decision.choice(cells)),
        exact=not bound,
        removed=changes.removed,
        outcomes=tuple(Outcome(p, tuple(it for it in facts if it not in certain), error(p)) for facts, p in ranked),
        certain=tuple(certain),
        modifiers=tuple(dict.fromkeys(_modifiers(explorer, naming))),
        figures=_figures(explorer, naming),
        assumptions=tuple(explorer.assumptions),
        errors={unit: error(chance) for unit, chance in changes.removed.items() if bound},
        samples=samples,
        bound=bound,
        tracks=tuple(changes.quantities(samples)),
        of=of,
    )


def _figures(explorer: Explorer, naming: Naming) -> tuple[str, ...]:
    """One that depends on how the dice fell, or on what it is asked of, is given once with all its amounts.

    One that another only passes on, as a chart's column may be, is left out. So is one that goes to tell the time.
    """
    runtime, roundings = explorer.runtime, dict[str, None]()
    read: dict[Value, dict[Thing | None, set[int]]] = defaultdict(lambda: defaultdict(set))
    for note in (note for note in explorer.notes.values() if note.site.kind in ("figure", "rounding")):
        match read_note(note, runtime, naming):
            case Figured(_, amount, owner):
                read[note.site.subject][owner].add(int(amount.text))
            case Rounded() as rounded:
                roundings[NARRATOR.tell(rounded)] = None
    amounts = {value: set[int]().union(*each.values()) for value, each in read.items()}
    told = []
    times = (it for it in runtime.ruleset.values if it.type == TIME)
    clockwork = {part for time in times for part in runtime.effects.reads(time.base)}
    for value, each in read.items():
        if value in clockwork or any(
            amounts[value] <= amounts[it] and value in runtime.effects.reads(it.base) for it in read.keys() - {value}
        ):
            continue
        if len(each) > 2 and len(amounts[value]) == 1:
            told.append(f"each {NARRATOR.name(value.name)} is {either(amounts[value])}")
        else:
            told += (f"{NARRATOR.figure(owner, value.name)} is {either(sorted(its))}" for owner, its in each.items())
    return *told, *roundings


def _modifiers(explorer: Explorer, naming: Naming) -> Iterator[Modifier]:
    runtime = explorer.runtime
    for note in explorer.notes.values():
        site = note.site
        if site.kind == "modifier" and (modified := read_note(note, runtime, naming)):
            text = NARRATOR.tell(modified)
        elif site.kind == "reroll":
            text = site.subject[1].text
        elif site.kind == "trigger":
            host, clause = site.subject
            chancy = {ops.Aspect.PAUSE, ops.Aspect.REMOVAL, host} & runtime.effects.does(clause.body)
            if not (chancy or clause.verb == "instead of" or host.noun == "roll"):
                continue
            text = clause.text
        else:
            continue
        yield Modifier(site.origin.rule, site.origin.at.file, site.origin.at.line, text)
