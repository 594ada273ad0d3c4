"""Each mistake is one problem, at its line, with the mend."""

import pytest

from core.language.front_end import EVERY_FORM, SAMPLES, TACTICAL, check, errors

BROKEN = {
    "missing_colon": (3, '":"'),
    "misspelt_value": (4, "did you mean hit_number?"),
    "name_out_of_reach": (4, "attacker and target"),
    "uneven_indent": (5, "give it 8"),
    "unit_as_number": (4, "target's"),
    "unknown_rule": (3, 'did you mean "Long shots"?'),
}


def expect(pack, line, words, game=TACTICAL):
    (problem,) = errors(check(game, pack)[1])
    assert (problem.file, problem.line) == ("pack1", line)
    assert words in f"{problem.message}: {problem.hint}"


@pytest.mark.parametrize("path", sorted((SAMPLES / "broken").glob("*.rules")), ids=lambda path: path.stem)
def test_the_broken_samples(path):
    expect(path.read_text(encoding="utf-8"), *BROKEN[path.stem])


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("add 1 to hit_number if target is soldier", 'write "when"'),
        ("unless target is tank:\n        add 1 to hit_number", '"if not"'),
        ("add 1 to hit number", "hit_number"),
        ("add one to hit_number", "in figures: 1"),
        ("add +1 to hit_number", 'leave out the "+"'),
        ("add 1 to hit_number.", "no full stop"),
        ("add 1 to hit_number when target is soldier:", "leave out the colon"),
        ("add 1 to hit_number when target's range minus 1 is 2", 'write "-"'),
        ("add 1 to hit_number when target's range times 2 is 2", 'write "*"'),
        ("add 1 to hit_number when no target's friends are tank", 'write "none of"'),
        ("add 1 to hit_number when target's friends are tank", '"all of", "any of"'),
        ("add 1 to hit_number when target is neither a tank nor a soldier", "is not one of [A, B]"),
        ("add 1 to hit_number when target is not a tank or a soldier", "is not one of [A, B]"),
        ("add 1 to hit_number when target is more than 2 from attacker", "is not within"),
        ("multiply hit_number by lowest of 2 and target's range", "lowest of [A, B]"),
        ("set hit_number to 2+ when target is tank", "leave out the plus, and write 2"),
        ("remove attacker and target", "[attacker, defender]"),
        ("add 1 to hit_number when target is solider", "did you mean soldier?"),
        ("add 1 to hit_number when target is soldiers", "did you mean soldier?"),
        ("add 1 to hit_number when target is soldier or tank", "one of"),
        ("add 1 to hit_number when target == soldier", 'write "is"'),
        ("add 1 to hit_number when target != soldier", '"is not"'),
        ("add 1 to hit_number when target isn't soldier", '"not"'),
        ("add 1 to hit_number when targets range > 1", "target's range"),
        ("add 1 to hit_number when target's rnage > 1", "did you mean range?"),
        ("add 1 to hit_number when range > 1", "attacker's range"),
        ("add 1 to hit_number when distance > 1", "distance from ... to ..."),
        ("add 1 to hit_number when target's range is greater than 1", '"more than"'),
        ("add 1 to hit_number when target is next to first of units", "(first of units)"),
        ("add 1 to hit_number when target's friends", "any target's friends"),
        ("add 1 to hit_number when (target is tank", "close the bracket"),
        ("add 1 to hit_number when shot is 1", "after shot"),
        ("add 1 to attacker's range", "write just range"),
        ("add 1 to rounds_played", "say when"),
        ("add d6 to hit_number", "rolled first"),
        ("add 2d6 to hit_number", "rolled first"),
        ("add 0.5 to hit_number", "whole number"),
        ("add 1 to mobile", "set mobile to"),
        ("multiply hit_number by 1/0", "divided by 0"),
        ("hit_number = 4", "set hit_number to"),
        ("increase hit_number by 1", "add AMOUNT to NAME"),
        ("subtrcat 1 from hit_number", '"subtract"'),
        ("when target is tank:\n        add 1 to hit_number", '"if"'),
        ("after atack:\n        remove target", "did you mean attack?"),
        ("after attack:\n    remove target", "nothing is indented"),
        ("remove target", "does not say when"),
        ("require target is tank", "forbid ACTION"),
        ("reroll attack", "shot"),
        ("-1 to hit_number", "subtract 1 from NAME"),
        ("add 1 pin to target", "add 1 to NAME"),
        ("add 1 to hit_number when target is destroyed", "did you mean removed?"),
        ("add 1 to hit_number when target's range is 1 or 2", "one of"),
        ("add 1 to hit_number when target's range is 2+", "2 or more"),
        ("add 1 to hit_number when round is 1", "did you mean rounds_played?"),
        ("at the end of each turn:\n        stop", "after turn:"),
        ("set first_side to red", "does not say when"),
        ("side wins when rounds_played attains 5", "X is at least 5"),
    ],
)
def test_a_mistake_in_a_clause(clause, words):
    expect(f'rule "R":\n    {clause}', 2, words)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("destroy target", "remove UNIT"),
        ("remove smoke from target", "take smoke from"),
        ("remove attacker, target", "square brackets"),
        ("remove tank", "attacker or target"),
        ("add 1 to hit_number", "directly under a rule's title"),
        ("set ready to no", "attacker's ready"),
        ("hit(target)", "hit(attacker, target)"),
        ("as usual", "instead of"),
        ("roll d6", "roll NAME: 2d6"),
        ("roll x: d0", "faces"),
        ("roll x: 0d6", "dice"),
        ("roll x: 3 dice of 2d6", "dice of d6"),
        ("let x be nothing", "always nothing"),
    ],
)
def test_a_mistake_in_what_happens(statement, words):
    expect(f'rule "R":\n    after attack:\n        {statement}', 3, words)


@pytest.mark.parametrize(
    ("pack", "line", "words"),
    [
        ("add 1 to hit_number", 1, "it belongs in a rule"),
        ("rule Cover:\n    add 1 to hit_number", 1, 'rule "Title":'),
        ('rule "Cover:\n    add 1 to hit_number', 1, "quotation mark at each end"),
        ('rule "Cover": add 1 to hit_number', 1, "on the next line"),
        ("change tank:\n    range: 3", 1, "change unit tank:"),
        ("change value hit_number: 4", 1, "replace value"),
        ("change unit tnak:\n    range: 3", 1, "did you mean tank?"),
        ("change unit tank:\n    rnage: 3", 2, "did you mean range?"),
        ("change unit tank:\n    range: 3\n    range: 4", 3, "twice"),
        ("change unit tank(x: unit):\n    range: 3", 1, "brackets"),
        ("unit heavy tank:\n    range: 3", 1, "heavy_tank"),
        ("unit heavy(x: unit)", 1, "brackets"),
        ("force heavy is a tank", 1, "is a"),
        ("remove action hit", 1, "hit is not an action: it is a step"),
        ("sides: north, south", 1, "replace sides"),
        ("option o: 1 or 1", 1, "twice"),
        ("track t: 5, from 0 to 3", 1, "starts at 5"),
        ("track t: 1, from 3 to 0", 1, "from 0 to 3"),
        ("track t: 0, reset each trun", 1, "did you mean turn?"),
        ("track t: 0\ntrack t: 1", 2, "pack1:1"),
        ("value to: 1", 1, "cannot be a name"),
        ("value v(x: friendly unit): 1", 1, "write: x: unit"),
        ("function f: group of unit", 1, "a function gives a number"),
        ("action a(x: number):\n    stop", 1, "from 1 to 6"),
        ('action a:\n    require no, "{atacker}"', 2, "nothing is called atacker"),
        ('example "E":\n    then the chance that yes is 1/0', 2, "not a chance"),
    ],
)
def test_a_mistake_in_a_declaration(pack, line, words):
    expect(pack, line, words)


@pytest.mark.parametrize(
    ("pack", "line", "words"),
    [
        ("value p: q\nvalue q: p", 1, "p -> q -> p"),
        ('rule "R":\n    add 1 to hit_number when hit_number < 3', 2, "hit_number -> hit_number"),
        ('rule "R":\n    add unit\'s worth to progress', 2, "depends on itself"),
        ("condition c:\n    require c", 2, "c -> c"),
        ("track t: v\nvalue v: t", 1, "t -> v -> t"),
        ("track t: a u\ntrack u: a t", 1, "t -> u -> t"),
        ("unit x is a x", 1, "a kind of itself"),
    ],
)
def test_a_cycle(pack, line, words):
    expect(pack, line, words)


@pytest.mark.parametrize(
    "pack",
    [
        "".join(f"value v{n}: v{n + 1}\n" for n in range(500)) + "value v500: 1",
        "condition c:\n  let x0 be 1\n" + "".join(f"  let x{n + 1} be x{n} * x{n}\n" for n in range(40)),
        "value v: " + " + ".join(["units"] * 40),
        "value v: " + "not " * 300 + "yes",
        "value v: " + "(" * 100 + "1" + ")" * 100,
        "value v: 99999999999",
    ],
    ids=["chain", "lets", "unions", "denials", "brackets", "number"],
)
def test_too_much_is_refused(pack):
    assert {problem.code for problem in check(TACTICAL, pack)[1]} == {"too-large"}


def test_a_judged_victory_cannot_roll():
    expect('victory "V":\n    after round:\n        roll x: d6\n        side wins', 3, "cannot roll", EVERY_FORM)


def test_one_run_reports_every_mistake():
    pack = """
        rule "A"
            add 1 to hit_number
        rule "B":
            add 1 to hit_numbr
            add target to hit_number
        rule "C":
            add 1 hit_number
            add 1 to
        remove rule "D"
    """
    assert sorted(problem.line for problem in check(TACTICAL, pack)[1]) == [1, 4, 5, 7, 8, 9]


def test_a_name_whose_line_cannot_be_read_is_not_reported_again():
    expect('track luck 0\nrule "R":\n    add luck to hit_number', 1, "track NAME")


def test_a_game_needs_sides_and_an_order_of_play():
    assert [problem.code for problem in check('game "Empty"')[1]] == ["incomplete", "incomplete"]


def test_a_faulty_line_that_is_alone_under_its_heading_does_not_spoil_the_next():
    expect('rule "R":\n    after hit:\n        move target to\n    after miss:\n        stop', 3, "stops too soon")


def test_a_word_of_a_track_is_not_taken_for_a_type_of_unit():
    pack = 'track crew on each unit: green or veteran\nrule "R":\n    add 1 to range when unit is veteran'
    expect(pack, 3, "'s crew is veteran")


def test_what_a_secret_step_cannot_do_is_reported_where_it_is_written():
    expect('rule "R":\n    after deploy:\n        create soldier for side', 3, "the secret step at game:")


def test_an_indented_line_for_the_whole_file_is_sent_to_the_margin():
    expect('house rules "P" for game\n    needs other', 2, "at the margin")
