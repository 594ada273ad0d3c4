"""Sight, arcs and moves on random maps, against models that share no code with the engine."""

import math
import random
from functools import cache
from itertools import combinations

import pytest
from shapely import LineString, Polygon

import hulldown
from hulldown import Text

COLUMNS, ROWS = 8, 7
HEXES = [f"{chr(65 + column)}{row}" for column in range(COLUMNS) for row in range(1, ROWS + 1)]
BLOCKING = {"town", "hill", "dune", "escarpment", "wreck", "dust", "smoke"}
STOPPING = {"town", "hill", "dune", "escarpment", "rough", "wadi"}
MARKERS = {"wreck", "dust", "smoke"}
PROBE = """house rules "Probe" for western_desert

action look(here: place, there: place):
    require line_of_sight

action ahead(unit: friendly unit, hex: place):
    require in_arc
"""


@pytest.fixture(scope="module")
def rules():
    return hulldown.load("western_desert", Text("probe.rules", PROBE))


def centre(name):
    """Stretched so that every centre and corner is a whole number, which keeps the geometry exact."""
    column = ord(name[0]) - 65
    return 3 * column, 2 * int(name[1:]) + column % 2


@cache
def outline(name):
    x, y = centre(name)
    return Polygon([(x + i, y + j) for i, j in ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))])


@cache
def neighbours(name):
    return [other for other in HEXES if other != name and outline(name).touches(outline(other))]


@cache
def screens(one, other):
    """Each set of hexes that would block the line if all of them were blocking."""
    line = LineString([centre(one), centre(other)])
    met = [name for name in HEXES if name not in (one, other) and line.intersects(outline(name))]
    crossed = [{name} for name in met if not line.touches(outline(name))]
    sides = [(a, b) for a, b in combinations(met, 2) if b in neighbours(a)]
    return crossed + [{a, b} for a, b in sides if line.covers(outline(a).intersection(outline(b)))]


def sees(ground, one, other):
    ends = ground[one] | ground[other]
    if "smoke" in ends or ("wadi" in ends and other not in neighbours(one)):
        return False
    return not any(all(ground[name] & BLOCKING for name in screen) for screen in screens(one, other))


def start(rules, ground, units):
    terrain = ", ".join(
        f"{at}: [{', '.join(sorted(kinds - MARKERS))}]" for at, kinds in ground.items() if kinds - MARKERS
    )
    markers = ", ".join(f"{{type: {kind}, at: {at}}}" for at, kinds in ground.items() for kind in kinds & MARKERS)
    lines = ["game: western_desert", "first: axis", f"board: {{columns: {COLUMNS}, rows: {ROWS}}}"]
    lines += [f"terrain: {{{terrain}}}", f"markers: [{markers}]", f"units: [{', '.join(units)}]"]
    return rules.start(Text("random.yaml", "\n".join(lines)), seed=1)


def listed(game, name):
    return {tuple(map(str, choice.arguments)) for choice in game.choices() if choice.name == name}


@pytest.mark.parametrize("seed", range(8))
def test_sight_between_every_pair_of_hexes(rules, seed):
    chance = random.Random(seed)
    kinds = sorted(BLOCKING | {"wadi", "rough", "road"})
    ground = {at: {chance.choice(kinds)} if chance.random() < 0.15 + seed / 20 else set() for at in HEXES}
    game = start(rules, ground, ["{type: stuart, side: axis, at: D4}", "{type: stuart, side: allies, at: E4}"])
    seen = {(one, other) for one, other in listed(game, "look") if one != other}
    expected = {pair for pair in combinations(HEXES, 2) if sees(ground, *pair)}
    assert seen == expected | {(other, one) for one, other in expected}


def test_the_model_meets_lines_along_hex_sides():
    assert screens("E5", "G5") == [{"F4", "F5"}]
    assert screens("E5", "F3") == [{"E4", "F4"}]
    assert screens("A1", "C1") == []


@pytest.mark.parametrize(("turns", "facing"), list(enumerate(["N", "NE", "SE", "S", "SW", "NW"])))
def test_the_front_arc_is_a_half_plane_with_its_border(rules, turns, facing):
    units = [f"{{id: x1, type: stuart, side: axis, at: D4, facing: {facing}}}", "{type: stuart, side: allies, at: A1}"]
    (x, y), angle = centre("D4"), math.radians(60 * turns)

    def forward(name):
        return (centre(name)[0] - x) * math.sin(angle) - (centre(name)[1] - y) * math.sqrt(3) * math.cos(angle)

    assert {at for _, at in listed(start(rules, {}, units), "ahead")} == {at for at in HEXES if forward(at) > -1e-9}


def walks(ground, taken, contact, walk):
    """Every legal way on for a unit with a movement of 3, found by trying them all."""
    for there in neighbours(walk[-1]):
        longer = [*walk, there]
        allowance = 3 + all("road" in ground[at] for at in longer)
        if there in taken or "salt_marsh" in ground[there] or len(walk) > allowance:
            continue
        yield longer
        slowed = ground[there] & STOPPING and "road" not in ground[there] & ground[walk[-1]]
        if not (slowed or "minefield" in ground[there] or there in contact):
            yield from walks(ground, taken, contact, longer)


@pytest.mark.parametrize("seed", range(12))
def test_moves_and_their_routes(rules, seed):
    chance = random.Random(seed)
    ground = {at: {chance.choice(sorted(STOPPING))} if chance.random() < 0.35 else set() for at in HEXES}
    for at in HEXES:
        ground[at] |= {"road"} if chance.random() < 0.5 else set()
    friend, enemy, *bad = chance.sample([at for at in HEXES if at != "D4"], 8)
    ground |= {at: {kind} for at, kind in zip(bad, ["minefield", "salt_marsh"] * 3, strict=True)}
    units = ["{id: x1, type: stuart, side: axis, at: D4}", f"{{type: stuart, side: axis, at: {friend}}}"]
    game = start(rules, ground, [*units, f"{{type: stuart, side: allies, at: {enemy}}}"])
    legal = list(walks(ground, {"D4", friend, enemy}, neighbours(enemy), ["D4"]))
    goals = {at for unit, at in listed(game, "move") if unit == "x1"}
    assert goals == {walk[-1] for walk in legal}
    for goal in goals:
        route = ["D4", *(event.details["to"] for event in game.copy().play(f"move x1 {goal}") if event.kind == "move")]
        assert route in legal
        assert (route[-1], len(route)) == (goal, min(len(walk) for walk in legal if walk[-1] == goal))
