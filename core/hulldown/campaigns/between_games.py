"""Runs single steps of the rules between games, by laying a pack over them that calls those in place of the game."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import replace

from hulldown.documents.texts import Text
from hulldown.language.model import Ruleset, Term, Value
from hulldown.language.types import TRUTH, UNIT
from hulldown.play.api import Game, Rules, configuration_of, playthrough_of
from hulldown.play.configuration import Configuration
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.loading.sources import Source
from hulldown.play.playthrough import Playthrough
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import Refusal, refusal_from
from hulldown.play.scenarios.reading import Scalar, Setting
from hulldown.play.scenarios.scenario import Scenario

Call = tuple[str, Sequence[Scalar]]  # a step, and the ids of the units that it is given


def declares(ruleset: Ruleset, step: str, units: int) -> bool:
    steps = (it for it in ruleset.procedures if (it.noun, it.name, it.removed) == ("step", step, False))
    return any([parameter.type for parameter in it.parameters] == [UNIT] * units for it in steps)


def run(rules: Rules, scenario: Scenario, calls: Sequence[Call], seed: int | None, manual: bool) -> Game:
    """A game that makes the calls and is then over. Raises RulesError."""
    loaded = configuration_of(rules).loaded
    units = {unit.value.casefold(): unit for _, given in calls for unit in given}
    tracks = {name: f"desk_unit_{number}" for number, name in enumerate(units)}
    steps = {
        step: ["desk_a", "desk_b"][: len(given)] for step, given in calls if declares(loaded.ruleset, step, len(given))
    }
    lines = ['house rules "Between games" for game', *(f"track {track}: a unit" for track in tracks.values())]
    lines += (f'remove {noun} "{title}"' for noun, title in _in_the_way(loaded))
    for step, names in steps.items():  # a step that takes a side makes it the acting side
        lines.append(f"step desk_{step}(side: side, {', '.join(f'{name}: unit' for name in names)}):")
        lines.append(f"    {step}({', '.join(names)})")
    lines += ['rule "Between the games of a campaign":', "    instead of game:"]
    for step, given in calls:
        held = [tracks[unit.value.casefold()] for unit in given]
        lines += [f"        desk_{step}({held[0]}'s side, {', '.join(held)})"] * (step in steps)
    lines.append("        nobody wins")
    pack = Source("between_games", (Text("(between games)", "\n".join(lines)),), tuple(range(1, len(loaded.sources))))
    desk = Configuration(LoadedRules((*loaded.sources, pack), loaded.files), configuration_of(rules).chosen)
    settings = (Setting(Scalar(tracks[name], unit.at), unit) for name, unit in units.items())
    scenario = replace(scenario, tracks=(*scenario.tracks, *settings), unchecked=True)
    seed = secrets.randbelow(1 << 31) if seed is None else seed
    return Game(Rules(desk), Playthrough.begin(Prepared(desk.loaded, desk.chosen, scenario), seed, manual))


def why_not(game: Game, step: str, unit: str) -> Refusal | None:
    """Why a game from `run` passed over a step for one unit: a `require` of its own, or a rule that forbids it."""
    loaded, scenario = playthrough_of(game).prepared.loaded, playthrough_of(game).prepared.scenario
    found = next(it for it in loaded.ruleset.procedures if (it.noun, it.name, it.removed) == ("step", step, False))
    if not (conditions := tuple(found.conditions())):
        return None
    allowed = Value("condition", f"{step} is allowed", found.at, type=TRUTH)
    allowed.parameters, allowed.base = found.parameters, Term("and", TRUTH, conditions)
    prepared = Prepared(loaded, configuration_of(game.rules).chosen, scenario, (allowed,))
    runtime, naming = prepared.runtime, prepared.naming(prepared.opening)
    with runtime.running(prepared.opening):
        notes = runtime.explain(runtime.traced.probes[allowed], naming.things[UNIT].index(unit) + 1)
    return None if notes is None else refusal_from(notes, naming)


def _in_the_way(loaded: LoadedRules) -> list[tuple[str, str]]:
    """Rules that would set up a battle, and victories that would end the business early."""
    entry = loaded.ruleset.entry
    rules = [clause.rule for clause in entry.hung("before")] if entry else []
    rules += [rule for rule, _ in loaded.ruleset.victories]
    return list(dict.fromkeys((rule.noun, rule.name) for rule in rules))
