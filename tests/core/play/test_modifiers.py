import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hulldown
from core.play.proving import FIELD, YARD, after, pack, problem, rule, start, track, units, yard


def figure(*packs):
    return track(after(start(*packs), "read"), "result")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["limit figure to at most 13", "multiply figure by 2", "add 1 to figure", "set figure to 5"], 12),
        (["limit figure to at most 11", "multiply figure by 2", "add 1 to figure", "set figure to 5"], 11),
        (["set figure to 1", "set figure to 2", "set figure to 3 when trail is 1"], 2),
        (["multiply figure by 1 / 3", "multiply figure by 3"], 10),
        (["multiply figure by 1 / 4"], 2),
        (["multiply figure by 1 / 4 rounded up"], 3),
        (["set figure to 100", "multiply figure by 4.02"], 402),
        (["set figure to 100", "multiply figure by 0.29"], 29),
        (["subtract 13 from figure", "multiply figure by 0.5"], -2),
        (["subtract 13 from figure", "multiply figure by 0.5 rounded up"], -1),
        (["for each foe in blue's units:", "    add foe's strength to figure"], 14),
    ],
)
def test_modifiers_apply_in_one_order_and_round_once(lines, expected):
    assert figure(rule(*lines)) == expected


CLAUSES = st.tuples(
    st.sampled_from(["set", "add", "subtract", "multiply", "at least", "at most"]),
    st.integers(-9, 9),
    st.integers(1, 5),
    st.booleans(),
)
WORDING = {
    "set": "set figure to {}",
    "add": "add {} to figure",
    "subtract": "subtract {} from figure",
    "multiply": "multiply figure by {} / {}",
    "at least": "limit figure to at least {}",
    "at most": "limit figure to at most {}",
}


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(CLAUSES, min_size=1, max_size=7))
def test_any_modifiers_against_arithmetic(clauses):
    lines = [WORDING[verb].format(a, b) + f" when trail is {int(not applies)}" for verb, a, b, applies in clauses]
    live = [clause[:3] for clause in clauses if clause[3]]
    value = [10, *(a for verb, a, _ in live if verb == "set")][-1]
    value += sum(a if verb == "add" else -a for verb, a, _ in live if verb in ("add", "subtract"))
    value = math.floor(value * math.prod(Fraction(a, b) for verb, a, b in live if verb == "multiply"))
    for verb, a, _ in live:
        value = {"at least": max(value, a), "at most": min(value, a)}.get(verb, value)
    assert figure(rule(*lines)) == value


def test_packs_come_in_the_order_given_and_rivals_get_a_warning():
    one, two = pack(rule("set figure to 1"), "one"), pack(rule("set figure to 2"), "two")
    assert (figure(one, two), figure(two, one)) == (2, 1)
    (warning,) = yard(one, two).warnings
    assert (warning.file, warning.line) == ("two.rules", 3)
    assert "one.rules:3" in warning.message


def test_two_packs_that_replace_one_thing_are_an_error():
    found = problem(yard, "replace value figure: 1", "replace value figure: 2")
    assert "pack1.rules:2" in str(found)
    assert "pack2.rules:2" in str(found)


def test_a_pack_given_twice_loads_once():
    bonus = pack(rule("add 1 to figure"))
    assert figure(bonus, bonus) == 11


def test_a_pack_brings_in_what_it_needs(tmp_path):
    for text in pack("value bonus: 4\n" + rule("add 1 to figure"), "base"), pack("needs base", "top"):
        (tmp_path / text.file).write_text(text.text + rule("add bonus to figure", title="Top") * ("top" in text.file))
    assert yard(tmp_path / "top.rules").packs == ("base", "top")
    assert figure(tmp_path / "top.rules", tmp_path / "base.rules") == 15


def test_a_packs_own_names_shadow_those_that_the_game_adds_later():
    own = "value bonus: 1\ntrack luck: 2\n" + rule("add bonus + luck to figure")
    later = YARD + "value bonus: 100\ntrack luck: 200\n" + rule("add bonus + luck to figure", title="The game's")
    assert track(after(yard(own, game=later).start(FIELD), "read"), "result") == 10 + 3 + 300


@pytest.mark.parametrize("text", ["replace value figure: figure + 1", rule("add 1 to figure when figure is 3")])
def test_a_value_that_depends_on_itself_is_refused_before_play(text):
    found = problem(yard, text)
    assert found.file == "pack1.rules"
    assert "figure" in found.message


def test_stats_are_modified_and_kinds_count_as_their_parents():
    game = start(rule("add 10 to strength when unit is tank", "add 100 to strength when unit is vehicle"))
    assert [unit["stats"]["strength"] for unit in units(game).values()] == [1, 113, 115, 1, 113]


def test_a_bare_value_takes_the_variables_that_have_its_parameters_names():
    gap = "value gap(target: unit, striker: unit): striker's strength * 10 + target's strength\n"
    game = after(start(gap + rule("before hit:", "    set result to gap")), "strike r3 b2")
    assert track(game, "result") == 53


def test_an_options_first_alternative_is_its_default():
    text = "option bonus: 2 or 7\n" + rule("add bonus to figure")
    assert figure(text) == 12
    assert track(after(yard(text, options={"bonus": 7}).start(FIELD), "read"), "result") == 17


def test_a_track_keeps_within_its_bounds():
    game = start("track fuel: 2, from 0 to 3\naction burn(amount: number from -5 to 5):\n    subtract amount from fuel")
    assert [track(after(game, f"burn {amount}"), "fuel") for amount in (5, -1, -5)] == [0, 1, 3]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("set result to 5 / trail", "division-by-zero"),
        ("set result to 5 / trail rounded up", "division-by-zero"),
        ("set result to (trail + 100000) * (trail + 100000)", "overflow"),
        ("set result to (trail - 1000000000) - 1000000000", "overflow"),
        ("set result to (trail + 999999) * 999999 * 999999 * 999999 / 999999999", "overflow"),
    ],
)
def test_bad_arithmetic_is_the_same_error_in_play_and_in_both_engines(line, code):
    rules = yard(rule("after read when trail is 0:", f"    {line}", title="Sums"), "remove step note")
    game = rules.start(FIELD)
    before = game.view()
    found = problem(game.play, "read")
    assert (found.code, found.file, found.line) == (code, "pack1.rules", 4)
    assert '"Sums"' in found.message
    assert (game.view(), game.history) == (before, ())
    for engine in ("wasm", "python"):
        assert problem(hulldown.simulate, rules, FIELD, games=50, jobs=1, engine=engine) == found
