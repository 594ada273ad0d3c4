import tracemalloc

import hulldown

GAME = """game "Kin"
sides: red, blue
board: 2 by 2 squares
unit vehicle
unit tank is a vehicle
unit tiger is a tank
unit scout
{more}
action match_up(piece: friendly unit, other: enemy unit):
    require piece is other's type, "they are no kin"
    red wins
step game:
    red takes an action
"""
KINDS = ("vehicle", "tank", "tiger", "scout")
UNITS = ", ".join(
    f"{{id: {side}_{kind}, type: {kind}, side: {side}, at: A1}}" for side in ("red", "blue") for kind in KINDS
)


def start(more=""):
    rules = hulldown.load(hulldown.Text("kin.rules", GAME.format(more=more)))
    return rules.start(hulldown.Text("all.yaml", f"game: kin\nunits: [{UNITS}]\n"))


def test_a_unit_is_of_its_own_type_and_of_each_above_it():
    pairs = [(kind, kind) for kind in KINDS] + [("tank", "vehicle"), ("tiger", "tank"), ("tiger", "vehicle")]
    assert set(map(str, start().choices())) == {f"match_up red_{heir} blue_{kind}" for heir, kind in pairs}


def test_many_types_do_not_need_a_table_of_every_pair():
    more = "".join(f"unit model{number} is a tank\n" for number in range(600))
    hulldown.load(hulldown.Text("kin.rules", GAME.format(more=more)))
    tracemalloc.start()
    start(more)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 600 * 600 * 8
