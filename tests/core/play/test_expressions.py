"""Random nested groups, filters and sums, each written both as a rule and as plain Python."""

import random
from itertools import count, product, takewhile

import pytest

import hulldown
from core.play.proving import FIELD, after, track, yard

# Each unit of the scenario: its side, its strength and its place.
UNITS = [("red", 1, (1, 1)), ("red", 3, (2, 2)), ("red", 5, (5, 1)), ("blue", 1, (2, 3)), ("blue", 3, (5, 5))]
PLACES = [(column, row) for row, column in product(range(1, 6), repeat=2)]
WAYS = {"ne": (1, 1), "s": (0, -1)}


def distance(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def ray(start, way):
    return list(takewhile(PLACES.__contains__, ((start[0] + way[0] * n, start[1] + way[1] * n) for n in count(1))))


def distinct(members):
    return list(dict.fromkeys(members))


def occupant(place):
    return next((unit for unit in UNITS if unit[2] == place), None)


# For each type, its forms: the wording, the types of its parts, and what it means. A part such as "place:truth" is a
# truth that sees a new variable, a place, and comes to the meaning as a function of it. The first form ends nesting.
FORMS = {
    "number": [
        ("result + 2", [], lambda: 2),
        ("{} + {}", ["number", "number"], lambda a, b: a + b),
        ("{} - {}", ["number", "number"], lambda a, b: a - b),
        ("{} * -2", ["number"], lambda a: a * -2),
        ("{} / 3", ["number"], lambda a: a // 3),
        ("{} / 3 rounded up", ["number"], lambda a: -(-a // 3)),
        ("{} if {} otherwise {}", ["number", "truth", "number"], lambda a, test, b: a if test else b),
        ("{}'s strength", ["unit"], lambda unit: unit[1]),
        ("{}'s row", ["place"], lambda place: place[1]),
        ("distance from {} to {}", ["place", "place"], distance),
        ("number of {}", ["units"], len),
        ("number of {}", ["places"], len),
        ("total of ({} as {v} giving {})", ["units", "unit:number"], lambda g, f: sum(map(f, g))),
        ("total of ({} as {v} giving {})", ["places", "place:number"], lambda g, f: sum(map(f, g))),
        ("highest of ({} as {v} giving {})", ["places", "place:number"], lambda g, f: max(map(f, g), default=0)),
        ("lowest of ({} as {v} giving {})", ["units", "unit:number"], lambda g, f: min(map(f, g), default=0)),
        ("might({})", ["units"], lambda g: sum(unit[1] for unit in g)),
        ("overlap({}, {})", ["places", "places"], lambda a, b: len(set(a) & set(b))),
    ],
    "truth": [
        ("result is 0", [], lambda: True),
        ("not {}", ["truth"], lambda a: not a),
        ("{} and {}", ["truth", "truth"], lambda a, b: a and b),
        ("{} or {}", ["truth", "truth"], lambda a, b: a or b),
        ("{} is at least {}", ["number", "number"], lambda a, b: a >= b),
        ("{} is tank", ["unit"], lambda unit: unit[1] > 1),
        ("{} is empty", ["place"], lambda place: not occupant(place)),
        ("{} is in {}", ["place", "places"], lambda place, g: place in g),
        ("{} is in {}", ["unit", "units"], lambda unit, g: unit in g),
        ("{} is next to {}", ["place", "places"], lambda place, g: any(distance(place, p) == 1 for p in g)),
        ("any {}", ["units"], bool),
        ("no {}", ["places"], lambda g: not g),
    ],
    "unit": [("first of units", [], lambda: UNITS[0]), ("B3's occupant", [], lambda: UNITS[3])],
    "place": [("C3", [], lambda: (3, 3)), ("A2", [], lambda: (1, 2)), ("{}'s place", ["unit"], lambda unit: unit[2])],
    "units": [
        ("units", [], lambda: UNITS),
        ("{}'s friends", ["unit"], lambda unit: [u for u in UNITS if u[0] == unit[0] and u != unit]),
        ("{}'s enemies", ["unit"], lambda unit: [u for u in UNITS if u[0] != unit[0]]),
        ("{} as {v} where {}", ["units", "unit:truth"], lambda g, f: list(filter(f, g))),
        ("{} in {}", ["units", "places"], lambda g, places: [u for u in g if u[2] in places]),
        ("{} giving its occupant", ["places"], lambda g: list(filter(None, map(occupant, g)))),
        ("{} + {}", ["units", "units"], lambda a, b: distinct(a + b)),
        ("{} - {}", ["units", "units"], lambda a, b: [u for u in a if u not in b]),
        ("{} as {v} giving {}", ["units", "unit:units"], lambda g, f: distinct(u for m in g for u in f(m))),
    ],
    "places": [
        ("row 2", [], lambda: [place for place in PLACES if place[1] == 2]),
        ("column {}", ["number"], lambda n: [place for place in PLACES if place[0] == n]),
        ("{}'s neighbours", ["place"], lambda centre: [p for p in PLACES if distance(p, centre) == 1]),
        ("places within {} of {}", ["number", "place"], lambda n, c: [p for p in PLACES if distance(p, c) <= n]),
        ("[{}, {}]", ["place", "place"], lambda a, b: distinct([a, b])),
        ("{} giving its place", ["units"], lambda g: [unit[2] for unit in g]),
        ("{} as {v} where {}", ["places", "place:truth"], lambda g, f: list(filter(f, g))),
        ("{} + {}", ["places", "places"], lambda a, b: distinct(a + b)),
        ("{} - {}", ["places", "places"], lambda a, b: [p for p in a if p not in b]),
        ("{} if {} otherwise {}", ["places", "truth", "places"], lambda a, test, b: a if test else b),
        ("free({})", ["places"], lambda g: [place for place in g if not occupant(place)]),
        *(
            (
                f"(places from {{}} toward {name}) as {{v}} while {{}}",
                ["place", "place:truth"],
                lambda start, f, way=WAYS[name]: list(takewhile(f, ray(start, way))),
            )
            for name in WAYS
        ),
    ],
}
VALUES = """
value might(party: group of units): total of party's strength
value overlap(one: group of places, other: group of places): number of (one where it is in other)
value free(area: group of places): area that are empty
"""


def expression(dice, kind, depth, scope):
    """Its text, and a function from the variables' values to its own."""
    names = [name for name in scope if scope[name] == kind]
    if names and dice.random() < 0.8:
        name = dice.choice(names)
        return name, lambda values: values[name]
    wording, kinds, meaning = dice.choice(FORMS[kind][1:] if depth > 0 else FORMS[kind][:1])
    variable = f"member_{len(scope)}"

    def part(wanted):
        bound, _, wanted = wanted.rpartition(":")
        text, value = expression(dice, wanted, depth - 1, scope | ({variable: bound} if bound else {}))
        return text, (lambda values: lambda member: value(values | {variable: member})) if bound else value

    parts = [part(wanted) for wanted in kinds]
    text = wording.format(*(text for text, _ in parts), v=variable)
    return f"({text})", lambda values: meaning(*(value(values) for _, value in parts))


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_in_play_and_on_the_quick_engine(seed):
    dice = random.Random(seed)
    cases = [expression(dice, "number", dice.choice([3, 4, 5]), {}) for _ in range(30)]
    values = VALUES + "".join(f"value case_{n}: {text}\n" for n, (text, _) in enumerate(cases))
    actions = "".join(f"action sum_{n}:\n    set trail to case_{n}\n" for n in range(len(cases)))
    game = yard(values + actions).start(FIELD)
    for n, (text, meaning) in enumerate(cases):
        assert track(after(game, f"sum_{n}"), "trail") == meaning({}), text
    tests = "".join(f"    blue wins when case_{n} is not {meaning({})}\n" for n, (_, meaning) in enumerate(cases))
    rules = yard(f"{values}replace step game:\n{tests}    red wins")
    assert hulldown.simulate(rules, FIELD, games=1, jobs=1).wins == {"red": 1, "blue": 0}


def test_an_example_tells_a_square_from_a_unit_of_the_same_name_by_what_is_asked():
    example = """
        terrain hill
        example "Namesakes":
            given red tank r1 at B2
            given blue tank b1 at E5
            given blue soldier b2 at D4
            given B1 is hill
            then b1 is empty and b1 is hill and b1 is tank and b1's row is 5
            then b1's place is not hill and b1's place is not empty
            then b2's occupant is r1 and r1 is at b2 and b2 is at d4
    """
    assert [result.passed for result in hulldown.run_examples(yard(example))] == [True]
