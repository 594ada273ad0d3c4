import itertools
import random

import pytest

import hulldown
from core.play.proving import after, listed, problem, start, track, yard
from hulldown import Text

# Red has a soldier at A1, a tank at B2 and a heavy tank at E1, of strengths 1, 3 and 5.
# Blue has a soldier at B3 and a tank at E5.
SUMS = {
    "number of units": 5,
    "number of red's units that are tank": 2,
    "number of units that are not vehicle": 2,
    "total of red's units' strength": 9,
    "total of units' strength": 13,
    "highest of blue's units' strength": 3,
    "lowest of (red's units giving its strength * -1)": -5,
    "number of units within 1 of B2": 3,
    "number of units next to B2": 2,
    "number of units in row 1": 2,
    "number of places within 1 of red's units": 9 + 4,
    "number of (units giving its side)": 2,
    "number of (units as one where any one's enemies next to one)": 2,
    "(nearest of blue's units to E1)'s row": 3,
    "(last of red's units)'s strength": 5,
    "number of places from B2 to D3": 6,
    "number of (places from A1 toward ne)": 4,
    "number of (places from E5 toward sw while it is empty)": 2,
    "number of places between A1 and E5": 3,
    "number of (row 1 + column 1)": 9,
    "number of (row 1 - column 1)": 4,
    "number of [A1, A1, B1]": 2,
    "total of numbers from 1 to 10": 55,
    "total of (numbers from 1 to 10 where it / 2 * 2 is it)": 30,
    "number of numbers from 3 to 2": 0,
    "total of casualties' strength": 0,
    "1 if all casualties are tank otherwise 0": 1,
    "1 if all red's units are tank otherwise 0": 0,
    "1 if first of casualties is nothing otherwise 0": 1,
    "distance from A1 to E3": 4,
    "(trail - 7) / 2": -4,
    "(trail - 7) / 2 rounded up": -3,
}


@pytest.fixture(scope="module")
def calculator():
    return start("".join(f"action sum_{n}:\n    set result to {text}\n" for n, text in enumerate(SUMS)))


@pytest.mark.parametrize(("number", "text"), list(enumerate(SUMS)))
def test_groups_and_filters(calculator, number, text):
    assert track(after(calculator.copy(), f"sum_{number}"), "result") == SUMS[text]


def test_units_in_a_list_of_squares():
    game = start("action tally:\n    set result to number of units in [A1, B3, C3]")
    assert track(after(game, "tally"), "result") == 2


def test_for_each_goes_through_the_group_as_it_stood():
    text = "action purge:\n    for each unit in side's units:\n        remove unit\n        note(unit's strength)"
    assert track(after(start(text), "purge"), "trail") == 135


def test_a_group_is_chosen_with_plus_signs():
    text = """
    action volley(firers: group of friendly units):
        require total of firers' strength is at least 4, "too weak"
        set result to total of firers' strength
    """
    game = start(text)
    assert set(listed(game, "volley")) == {f"volley {g}" for g in ("r3", "r1+r2", "r1+r3", "r2+r3", "r1+r2+r3")}
    assert game.why_not("volley r2").message == "too weak"
    assert game.why_not("volley r3+b1")
    assert game.why_not("volley r3+r3")
    assert track(after(game, "volley R3 + r1"), "result") == 6
    assert game.history[-1].choice == "volley r1+r3"


def test_a_long_run_of_numbers_is_listed_or_refused():
    bid = "action bid(amount: number from 1 to {}):\n    set result to amount"
    assert len(listed(start(bid.format(5000)), "bid")) == 5000
    assert problem(start(bid.format(100000)).choices).code == "too-many-choices"


def test_each_die_of_a_pool_can_be_read():
    text = """
    action salvo:
        roll shots: 3 dice
        set result to number of (shots where it is at least 5) * 100 + total of shots
        note(highest of shots)
    """
    game = after(start(text, dice="manual"), "salvo", "roll 5", "roll 2", "roll 5")
    assert (track(game, "result"), track(game, "trail")) == (212, 5)


def test_a_pick_is_one_of_its_group_or_nothing():
    text = "action stray:\n    roll victim: one of side's enemies\n    remove victim"
    game = start(text)
    assert game.odds("stray").removed == {"b1": 0.5, "b2": 0.5}
    assert [unit["id"] for unit in after(game, "stray", "stray", "stray").view()["casualties"]] == ["b1", "b2"]


MAZE = """game "Maze"
sides: red
board: 7 by 6 SHAPE
terrain open:
    default: yes
terrain wall
terrain bog
unit walker
track legs on each unit: 1
condition can_enter(mover: unit, here: place, there: place):
    require there is not wall
    require there is empty
    require there's row is at least here's row when here's column is 3
path reach(mover: unit):
    start: mover
    steps: mover's legs
    enter: can_enter
    stop: there is bog
step game:
    red takes an action
action walk(mover: friendly unit, goal: place):
    require goal is in mover's reach
    move mover to goal
"""
SQUARES = list(itertools.product(range(1, 8), range(1, 7)))


def name(place):
    return f"{' ABCDEFG'[place[0]]}{place[1]}"


def neighbours(shape, column, row):
    if shape == "squares":
        steps = set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}
    else:  # columns B, D, ... lie half a hex further south
        steps = {(0, -1), (0, 1), *itertools.product((-1, 1), (0, 1) if column % 2 == 0 else (-1, 0))}
    return {(column + across, row + down) for across, down in steps} & set(SQUARES)


def walks(shape, here, legs, blocked, bogs):
    """The ends of every walk, one step at a time."""
    for there in neighbours(shape, *here) - blocked if legs else ():
        if here[0] != 3 or there[1] >= here[1]:
            yield there
            if there not in bogs:
                yield from walks(shape, there, legs - 1, blocked, bogs)


@pytest.mark.parametrize("shape", ["squares", "hexes"])
def test_paths_against_brute_force(shape):
    rules, dice = hulldown.load(Text("maze.rules", MAZE.replace("SHAPE", shape))), random.Random(3)
    for _ in range(25):
        start, other, *rest = dice.sample(SQUARES, 20)
        walls, bogs, legs = rest[:10], rest[10:], dice.randrange(5)
        terrain = [f"{name(p)}: wall" for p in walls] + [f"{name(p)}: bog" for p in bogs]
        text = f"""game: maze
terrain: {{{", ".join(terrain)}}}
units:
  - {{id: r1, type: walker, side: red, at: {name(start)}, tracks: {{legs: {legs}}}}}
  - {{id: r2, type: walker, side: red, at: {name(other)}, tracks: {{legs: 0}}}}
"""
        game = rules.start(Text("maze.yaml", text))
        expected = {f"walk r1 {name(p)}" for p in walks(shape, start, legs, {start, other, *walls}, bogs)}
        assert sorted(listed(game)) == sorted(expected)
        assert {text for text in (f"walk r1 {name(p)}" for p in SQUARES) if not game.why_not(text)} == expected


LOTTERY = """game "Lottery"
sides: red, blue
board: 4 by 4 squares
unit pawn
track drawn: 0
step game:
    create pawn for red at A1
    create pawn for red at B2
    create pawn for blue at C2
    create pawn for blue at D4
    red takes an action
action hop(mover: friendly unit, goal: place):
    require goal is within 1 of mover and goal is empty
    set drawn to 1000 + mover's row * 100 + goal's column * 10 + goal's row
action shoot(firer: friendly unit, target: enemy unit):
    require target is within 2 of firer
    set drawn to 2000 + firer's row * 10 + target's row
action bid(amount: number from 1 to 9):
    require amount is more than 7
    set drawn to 3000 + amount
action gather(party: group of friendly units):
    set drawn to 4000 + total of party's row
action wait:
    set drawn to 5000
"""


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_the_random_bot_is_even_over_exactly_the_listed_choices(engine):
    game = hulldown.load(Text("lottery.rules", LOTTERY)).start()
    marks = {track(after(game.copy(), choice), "drawn") for choice in game.choices()}
    assert len(marks) == len(game.choices()) == (2 + 6) + 3 + 2 + 3 + 1
    endings = "".join(f'victory "{mark}":\n    red wins when drawn is {mark}\n' for mark in marks)
    each = 1000
    rules = yard(game=LOTTERY + endings)
    counts = hulldown.simulate(rules, games=each * len(marks), jobs=1, engine=engine).endings
    assert set(counts) == set(map(str, marks))
    assert sum((count - each) ** 2 / each for count in counts.values()) < 39.3  # chi-squared, 16 degrees, 0.1%
