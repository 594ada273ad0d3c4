"""The odds of one choice, found by playing it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from hulldown.documents.problems import RulesError, either
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.types import UNIT
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.naming import Naming
from hulldown.play.events.happenings import Figured, Happening, Rounded
from hulldown.play.events.narrator import NARRATOR
from hulldown.play.events.notes import read_note
from hulldown.play.odds.chance import Branches, Explorer, TooManyBranchesError
from hulldown.play.views import StateReader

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

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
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
        return "\n".join(lines + [f'  "{modifier.rule}": {modifier.text}' for modifier in self.modifiers])


def work_out(decision: Decision, cells: Cells) -> Odds:
    """Unseen cards are dealt afresh. If the deal makes a difference, the odds are sampled over many deals."""
    prepared = decision.prepared
    deals = [decision]
    if prepared.ruleset.cards or decision.state[memory.PRIVATE]:
        numbers = range(_TRIAL_DEALS if prepared.ruleset.cards else 1)
        deals = [Decision(prepared, prepared.runtime.redealt(decision.state, number)) for number in numbers]
    with suppress(TooManyBranchesError):
        first = _odds(deals[0], cells, 0)
        if all(_gist(_odds(other, cells, 0)) == _gist(first) for other in deals[1:]):
            return first
    return _odds(deals[0], cells, SAMPLES // _TRIAL_DEALS if prepared.ruleset.cards else SAMPLES)


def _gist(odds: Odds) -> object:
    """Without the order of things, which follows that of the cards in their piles."""
    outcomes = {(outcome.chance, frozenset(outcome.changes)) for outcome in odds.outcomes}
    return odds.removed, outcomes, *map(set, (odds.certain, odds.modifiers, odds.figures, odds.assumptions))


def _odds(decision: Decision, cells: Cells, samples: int) -> Odds:
    prepared = decision.prepared
    explorer = Explorer(prepared, finishing=True)
    if samples:
        leaves = explorer.sampled(decision, cells, samples)
    else:
        try:
            leaves = explorer.exactly([(explorer.after(decision, cells), Fraction(1))])
        except RulesError as fault:
            # Dice that explode have a branch as deep as any limit. A chain that is really endless shows in a sample.
            explodes = ops.EXPLODING in prepared.layout.ops and fault.problems[0].code == "too-many-dice"
            raise TooManyBranchesError if explodes or fault.problems[0].code == "endless" else fault from None

    def error(chance: Fraction) -> float:
        # Two imagined hits and misses keep the bar honest near 0 and 1.
        share = (chance * samples + 2) / (samples + 4)
        return 1.96 * math.sqrt(share * (1 - share) / (samples + 4)) if samples else 0.0

    removed, outcomes = _tally(decision, leaves)
    certain = [fact for fact in next(iter(outcomes)) if all(fact in changes for changes in outcomes)]
    ranked = sorted(outcomes.items(), key=lambda item: -item[1])
    naming = prepared.naming(max(leaves, key=lambda state: state[prepared.layout.unit_count]))
    figures = (note for note in explorer.notes.values() if note.site.kind in ("figure", "rounding"))
    return Odds(
        choice=str(decision.choice(cells)),
        exact=not samples,
        removed=removed,
        outcomes=tuple(
            Outcome(p, tuple(fact for fact in changes if fact not in certain), error(p)) for changes, p in ranked
        ),
        certain=tuple(certain),
        modifiers=tuple(dict.fromkeys(_modifiers(explorer, naming))),
        figures=_figures(dict.fromkeys(read_note(note, prepared.runtime, naming) for note in figures)),
        assumptions=tuple(explorer.assumptions),
        errors={unit: error(chance) for unit, chance in removed.items() if samples},
        samples=samples,
    )


def _figures(workings: Iterable[Happening | None]) -> tuple[str, ...]:
    """One that depends on how the dice fell, or on what it is asked of, is given once with all its amounts."""
    amounts: dict[str, list[str]] = defaultdict(list)
    roundings = []
    for working in workings:
        if isinstance(working, Figured):
            amounts[NARRATOR.owned(working.owner, working.name)].append(working.amount.text)
        elif isinstance(working, Rounded):
            roundings.append(NARRATOR.tell(working))
    return *(f"{name} is {either(sorted(each, key=int))}" for name, each in amounts.items()), *roundings


def _tally(decision: Decision, leaves: Branches) -> tuple[dict[str, Fraction], dict[tuple[str, ...], Fraction]]:
    prepared, status = decision.prepared, decision.prepared.layout.status
    viewer = decision.state[memory.WHO]
    before = StateReader(prepared, decision.state, viewer).facts()
    removed: dict[str, Fraction] = defaultdict(Fraction)
    outcomes: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
    for state, chance in leaves.items():
        table = StateReader(prepared, state, viewer)
        outcomes[tuple(fact for key, fact in table.facts().items() if before.get(key) != fact)] += chance
        for unit in table.units:
            if state[status + unit] == memory.REMOVED != decision.state[status + unit]:
                removed[table.naming.text(UNIT, unit)] += chance
    return dict(removed), outcomes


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
