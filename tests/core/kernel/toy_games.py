"""Small games written straight in the kernel subset, standing in for compiled rulesets."""

import ast
import textwrap

from hulldown.compiler.ir.link import link
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import check_subset
from hulldown.kernel import memory, tallies

HEADER = {name: value for name, value in vars(memory).items() if name.isupper() and type(value) is int}

COMMON = """
def extent(): return LIVE
def redeal(): S[DICE] = stream(whim(1 << 30), 0)
def score(side): return 0
def resume(): S[WHO] = 1
def offer(count, kind, a, b):
    CHOICES[count * 3] = kind
    CHOICES[count * 3 + 1] = a
    CHOICES[count * 3 + 2] = b
    return count + 1
def offer_numbers(stop):
    for number in range(stop):
        offer(number, 0, number, 0)
    return stop
def random_choice():
    count = list_choices()
    if count:
        at = whim(count) * 3
        S[CHOICE:CHOICE + 3] = CHOICES[at:at + 3]
    return count
def finish(winner):
    S[ENDING] = 1 if winner else 2
    S[WINNERS] = 1 << winner if winner else 0
"""


def build(source, **given):
    """A game's own cells run from 20 to LIVE."""
    live = given.get("LIVE", 40)
    constants = {"SIDES": 2, "LIVE": live, "STATE": live, "CHOICE": live, "WIDTH": 3, "MOST_CHOICES": 200, "OFFERS": 5}
    constants |= {"RULES": 3, "ENDINGS": 2, "KINDS": 0, "LEARNING": 0, **given}

    class Fill(ast.NodeTransformer):
        def visit_Name(self, node):
            value = (HEADER | constants).get(node.id)
            return node if value is None else ast.Constant(value)

    functions = {node.name: node for node in Fill().visit(ast.parse(COMMON + textwrap.dedent(source))).body}
    arrays = {"S": live + 3, "CHOICES": 600, "FIRED": 3, "MIND": 1, "BARRED": 9 * (constants["OFFERS"] + 1)}
    program = Program(functions, arrays, constants=constants)
    link(program, "dice")
    link(program, "tournament", "play_games")
    check_subset(program)
    return program


def tournament(machine, bots, games, budget=0, first=0, seed=1, cap=2000, census=0, recording=0):
    """Play more games, and return the tally so far."""
    machine.write("SETTINGS", tallies.SEED, [seed, cap, census, recording])
    machine.write("SETTINGS", tallies.BOT + 1, bots)
    machine.write("SETTINGS", tallies.BUDGET + 1, [budget] * len(bots))
    machine.call("play_games", first, games)
    return machine.read("TALLY", 0, tallies.TALLY_SIZE)


def duel(engine, bot, rival, games, budget=0):
    """`bot`'s wins and losses, over `games` from each seat."""
    one = tournament(engine.machine(), [bot, rival], games, budget)
    two = tournament(engine.machine(), [rival, bot], games, budget, first=games)
    return one[tallies.WINS + 1] + two[tallies.WINS + 2], one[tallies.WINS + 2] + two[tallies.WINS + 1]


def connect_four():
    """No score and no dice. The board has a margin: a column is 8 cells, from 60 on."""
    source = """
    def list_choices():
        count = 0
        for column in range(7):
            if S[21 + column] < 6:
                count = offer(count, 0, column, 0)
        return count
    def line(at, step):
        length = 0
        while S[at + step * (length + 1)] == S[at]:
            length += 1
        return length
    def four(at, step): return line(at, step) + line(at, -step) >= 3
    def play():
        column = S[CHOICE + 1]
        at = 60 + 8 * column + S[21 + column]
        S[at] = S[WHO]
        S[21 + column] += 1
        S[20] += 1
        if four(at, 1) or four(at, 7) or four(at, 8) or four(at, 9):
            finish(S[WHO])
        elif S[20] == 42:
            finish(0)
        S[WHO] = 3 - S[WHO]
    """
    return build(source, LIVE=130)


def race(sides):
    """To 20: step 1 (choice 0), roll a d6 less 3 (1), step 2 on a roll of 3 or more (2), or step back (3)."""
    source = """
    def resume():
        S[WHO] = roll(SIDES)
        S[FIRST] = S[WHO]
    def list_choices(): return offer_numbers(4)
    def score(side): return S[20 + side]
    def play():
        way = S[CHOICE + 1]
        S[20 + S[WHO]] += 1 if way == 0 else roll(6) - 3 if way == 1 else 2 * (roll(6) >= 3) if way == 2 else -1
        if S[20 + S[WHO]] >= 20:
            finish(S[WHO])
        S[WHO] = S[WHO] % SIDES + 1
    """
    return build(source, SIDES=sides)


def secret_throw():
    """Each side secretly picks from 0 to 2, and S[20 + side] is 1 more. Side 1 wins if `outcome` says so."""
    source = """
    def resume():
        S[WHO] = 1
        S[PRIVATE] = 1
    def redeal():
        S[DICE] = stream(whim(1 << 30), 0)
        S[23 - S[WHO]] = 0
    def list_choices(): return offer_numbers(3)
    def outcome(one, two):
        # Side 1's 0 always draws. Its 1 and 2 each win three times in four, unless side 2 makes the same pick.
        return 0 if one == 0 else 2 if one == two else 1 if roll(4) > 1 else 0
    def play():
        S[20 + S[WHO]] = S[CHOICE + 1] + 1
        S[WHO] = 3 - S[WHO]
        S[PRIVATE] = S[WHO]
        if S[20 + S[WHO]]:
            S[PRIVATE] = 0
            finish(outcome(S[21] - 1, S[22] - 1))
    """
    return build(source)


def skirmish():
    """Eight units a side on 8x8 squares. They are placed in secret, all act in a turn, and a hit may push instead."""
    source = """
    def redeal():
        S[DICE] = stream(whim(1 << 30), 0)
        if S[PRIVATE]:
            for unit in range(17 - 8 * S[WHO], 25 - 8 * S[WHO]):
                if S[UNIT_STATUS + unit] == IN_PLAY:
                    S[BOARD + S[AT + unit]] = 0
                    S[AT + unit] = 0
                    S[UNIT_STATUS + unit] = WAITING
    def resume():
        S[UNIT_COUNT] = 16
        for unit in range(1, 17):
            S[UNIT_SIDE + unit] = (unit + 7) // 8
            S[UNIT_KIND + unit] = 1 + (unit % 8 > 3) + (unit % 8 > 5)
            S[UNIT_STATUS + unit] = WAITING
        S[WHO] = 1
        S[PRIVATE] = 1
    def waiting(side):
        for unit in range(8 * side - 7, 8 * side + 1):
            if S[UNIT_STATUS + unit] == WAITING:
                return unit
        return 0
    def apart(a, b): return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8))
    def list_choices():
        side = S[WHO]
        count = 0
        if S[PRIVATE]:
            for square in range(56 * side - 56, 56 * side - 48):
                if not S[BOARD + square]:
                    count = offer(count, 0, waiting(side), square)
            return count
        if S[BUSY]:
            return offer(offer(0, 4, S[TARGET], 0), 4, S[TARGET], 1)
        for unit in range(8 * side - 7, 8 * side + 1):
            if S[READY + unit]:
                at = S[AT + unit]
                reach = 1 + (S[UNIT_KIND + unit] == 2)
                for row in range(max(at // 8 - reach, 0), min(at // 8 + reach, 7) + 1):
                    for square in range(row * 8 + max(at % 8 - reach, 0), row * 8 + min(at % 8 + reach, 7) + 1):
                        if not S[BOARD + square]:
                            count = offer(count, 1, unit, square)
        for unit in range(8 * side - 7, 8 * side + 1):
            if S[READY + unit]:
                for enemy in range(17 - 8 * side, 25 - 8 * side):
                    if S[UNIT_STATUS + enemy] == IN_PLAY and apart(S[AT + unit], S[AT + enemy]) <= S[UNIT_KIND + unit]:
                        count = offer(count, 2, unit, enemy)
        return offer(count, 3, 0, 0)
    def score(side):
        total = 0
        for unit in range(8 * side - 7, 8 * side + 1):
            if S[UNIT_STATUS + unit] == IN_PLAY:
                total += 10 + (S[AT + unit] // 8 if side == 1 else 7 - S[AT + unit] // 8)
        return total
    def start_turn(side):
        S[WHO] = side
        S[TURN] += 1
        for unit in range(1, 17):
            S[READY + unit] = S[UNIT_SIDE + unit] == side and S[UNIT_STATUS + unit] == IN_PLAY
        if S[TURN] > 60:
            finish(0)
    def destroy(unit):
        S[UNIT_STATUS + unit] = REMOVED
        S[BOARD + S[AT + unit]] = 0
        for other in range(17 - 8 * S[WHO], 25 - 8 * S[WHO]):
            if S[UNIT_STATUS + other] == IN_PLAY and S[UNIT_KIND + other] == S[UNIT_KIND + unit]:
                return
        finish(S[WHO])
    def play():
        side = S[WHO]
        kind = S[CHOICE]
        unit = S[CHOICE + 1]
        other = S[CHOICE + 2]
        if kind == 0:
            S[AT + unit] = other
            S[BOARD + other] = unit
            S[UNIT_STATUS + unit] = IN_PLAY
            S[PRIVATE] = side if waiting(side) else 3 - side if waiting(3 - side) else 0
            S[WHO] = S[PRIVATE]
            if not S[PRIVATE]:
                S[FIRST] = roll(2)
                start_turn(S[FIRST])
        elif kind == 1:
            S[BOARD + S[AT + unit]] = 0
            S[BOARD + other] = unit
            S[AT + unit] = other
            S[READY + unit] = 0
            if other // 8 == (7 if side == 1 else 0):
                finish(side)
        elif kind == 2:
            S[READY + unit] = 0
            if roll(6) >= (3 if apart(S[AT + unit], S[AT + other]) == 1 else 5):
                if S[UNIT_KIND + unit] == 1:
                    S[BUSY] = 1
                    S[TARGET] = other
                else:
                    destroy(other)
        elif kind == 3:
            start_turn(3 - side)
        else:
            S[BUSY] = 0
            if other:
                destroy(unit)
    """
    cells = {"UNIT_COUNT": 20, "TURN": 21, "TARGET": 22, "BOARD": 130, "AT": 90, "READY": 110}
    return build(source, LIVE=300, KINDS=3, UNIT_KIND=30, UNIT_SIDE=50, UNIT_STATUS=70, **cells)
