import pickle

import pytest

import hulldown
from hulldown.play.events import happenings
from hulldown.play.events.event import happening_of
from hulldown.publish.narration.battle_report import BattleReport, reminders
from hulldown.publish.narration.excerpts import names_in

# Its units are called by words that sentences use.
WORDY = hulldown.Text(
    "wordy.yaml",
    """game: tactical
first: red
units:
  - {id: moves, side: red, type: tank, at: C2}
  - {id: removed, side: blue, type: soldier, at: C5}
  - {id: b2, side: blue, type: soldier, at: H8}
""",
)


@pytest.fixture(scope="module")
def game():
    game = hulldown.load("tactical").start(WORDY, dice="manual")
    for choice in ("move moves C3", "end_turn", "end_turn", "attack moves removed", "roll 6"):
        game.play(choice)
    return game


def test_a_unit_is_called_by_its_type_and_no_other_word_is(game):
    lines = BattleReport(game.log(), game.view()).text().splitlines()
    assert "Tank (moves) moves from C2 to C3." in lines
    assert "Tank (moves) fires at Soldier (removed), needs 5, rolls 6: a hit. The soldier is destroyed." in lines


def test_an_event_keeps_its_data_but_gives_programs_only_its_fields(game):
    event = pickle.loads(pickle.dumps(next(event for event in game.log() if event.kind == "move")))
    move = happening_of(event)
    assert (type(move), move.start.text, move.end.text) == (happenings.Moved, "C2", "C3")
    assert list(event.to_json()) == ["kind", "text", "rule", "file", "line", "dice", "details", "secret"]
    assert names_in(event) == ["moves", "C2", "C3"]


def report(pack, *choices, side=None, scenario="duel"):
    rules = hulldown.load("tactical", hulldown.Text("pack.rules", f'house rules "Told" for tactical\n{pack}'))
    game = rules.start(scenario, dice="manual")
    for choice in choices:
        game.play(choice)
    return hulldown.battle_report(game, side).splitlines()


def test_a_reminder_is_for_the_next_choice_alone_and_not_for_the_report():
    pack = """house rules "Told" for tactical
rule "Shots":
    after miss:
        tell "? {attacker} has missed {1} time(s)"
"""
    game = hulldown.load("tactical", hulldown.Text("pack.rules", pack)).start("duel", dice="manual")
    told = []
    for choice in ("attack r3 b2", "roll 1", "move r2 G2"):
        game.play(choice)
        told.append(BattleReport(game.log(), game.view()).reminders())
    assert told == [[], ["Soldier (r3) has missed 1 time"], []]
    assert "has missed" not in hulldown.battle_report(game)


def after_a_miss(*lines):
    return 'rule "Told":\n    after miss:\n' + "".join(f"        {line}\n" for line in lines)


MISS = "Tank (r1) fires at Soldier (b1), needs 5, rolls 1: a miss"


@pytest.mark.parametrize(
    ("lines", "dice", "told"),
    [
        (['tell "by a mile"'], [], f"{MISS}, by a mile."),
        (['tell "{target} ducks"', 'tell "{target} swears!"'], [], f"{MISS}. The soldier ducks. It swears!"),
        (['tell "{1} round(s) and {2} miss(es)"'], [], f"{MISS}. 1 round and 2 misses."),
        (['tell "{1} hit(s) and {0} wound(s)"'], [], f"{MISS}. 1 hit and no wounds."),
        (['tell "Near: {target\'s friends within 2 of target}"'], [], f"{MISS}. Near: Tank (b2)."),
        (['tell "Yes" when attacker is tank', 'tell "No" unless attacker is tank'], [], f"{MISS}. Yes."),
        (
            ["repeat 3 times:", "    roll more: d6", '    tell "then {the dice}"'],
            [2, 3, 4],
            f"{MISS}, then 2, 3 and 4.",
        ),
        (["for each n in [1, 2]:", '    tell "and {n}"'], [], f"{MISS}, and 1, and 2."),
        (["move target to C5"], [], f"{MISS}. The soldier moves from C4 to C5."),
        (["move target to C5", "tell nothing"], [], f"{MISS}."),
    ],
)
def test_sentences_are_joined_into_a_paragraph(lines, dice, told):
    assert told in report(after_a_miss(*lines), "attack r1 b1", *(f"roll {face}" for face in (1, *dice)))


def test_a_house_rule_is_named_with_what_it_did_to_the_roll():
    lines = report('rule "Mud":\n    add 1 to hit_number', "attack r1 b1", "roll 5")
    assert lines[-2:] == [
        "Tank (r1) fires at Soldier (b1), needs 6, rolls 5: a miss.",
        "    Long shots (hit number 5) · Mud (hit number +1)",
    ]


def test_a_choice_with_no_sentence_has_a_headline_in_its_own_words():
    pack = 'call dig "dig a hole"\ncall tank "T-34"\naction dig(unit: friendly unit):\n    move unit to A1'
    assert report(pack, "dig r1")[-2:] == ["Red · Dig a hole: T-34 (r1)", "    T-34 (r1) moves from C2 to A1"]


def test_the_dice_are_remembered_across_a_choice():
    pack = after_a_miss("red may sulk:", '    tell "Red sulks over the {the dice}"')
    assert report(pack, "attack r1 b1", "roll 2", "sulk")[-1] == "Red sulks over the 2."


def test_a_run_of_changes_to_a_track_is_told_once_and_recruits_are_counted():
    pack = """call red "Cyrus"
track cans on each side: 9
action dig:
    repeat 3 times:
        subtract 1 from side's cans
    create artillery for side at A1
    create artillery for side at B1
    create soldier for side at C1
    create tank for side at D1
    create tank for side at E1"""
    assert report(pack, "dig")[-2:] == [
        "    Cyrus' cans: now 6",
        "    Cyrus fields 2 artillery, 1 soldier and 2 tanks",
    ]


def test_a_sentence_that_reads_a_secret_is_only_for_those_who_see_it():
    pack = "track code on each side: 7, seen by its side\n" + after_a_miss('tell "The code is {red\'s code}"')
    told = {side: "\n".join(report(pack, "attack r1 b1", "roll 1", side=side)) for side in ("red", "blue", None)}
    assert [side for side, text in told.items() if "code" in text] == ["red"]


def test_a_sentence_with_nothing_else_to_go_with_it_is_not_lost():
    text = 'game "G"\nsides: red, blue\naction wait:\n    stop\nstep game:\n    tell "Dawn"\n    red takes an action'
    game = hulldown.load(hulldown.Text("g.rules", text)).start()
    assert hulldown.battle_report(game) == "Dawn.\n"
    assert [(event.kind, event.text) for event in game.log()] == [("tell", "Dawn")]


def test_sentences_change_neither_the_log_nor_the_odds():
    bucket = ["roll pool: 40 dice", "add number of (pool where it is 6) to attacker's attacks_made"]
    games = []
    for told in ([], ['tell "Shown: {pool}, against {hit_number}" when total of pool is more than 0']):
        pack = hulldown.Text("pack.rules", 'house rules "Told" for tactical\n' + after_a_miss(*bucket, *told))
        games.append(hulldown.load("tactical", pack).start("duel", seed=3))
    silent, telling = (game.odds("attack r1 b1") for game in games)
    assert telling.exact and telling.to_json() == silent.to_json()
    for game in games:
        game.play("attack r2 b2")
    assert games[0].log() == games[1].log()
    assert ["Shown" in hulldown.battle_report(game) for game in games] == [
        False,
        "b2" not in str(games[0].view()["casualties"]),
    ]


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ('call tnak "T-34"', "nothing has the name tnak"),
        ('call tank "T-34"\ncall tank "KV"', 'tank is already called "T-34"'),
        ('call tank " "', "tank is given no words"),
        (after_a_miss('tell "{tarjet} ducks"'), "nothing is called tarjet"),
        (after_a_miss('tell "{target ducks"'), "has no partner"),
        ('rule "Told":\n    tell "When?"', "does not say when"),
    ],
)
def test_a_faulty_sentence_or_label_is_refused(pack, message):
    (problem,) = hulldown.check(hulldown.Text("pack.rules", f'house rules "Told" for tactical\n{pack}\n'))
    assert message in problem.message and problem.line == pack.rstrip().count("\n") + 2 and problem.hint


def test_units_that_do_the_same_share_a_sentence_and_a_score_is_told_once():
    lines = "for each unit in [attacker, target]:", '    tell "{unit} ducks"', "    add 1 to red's nerves"
    pack = "track nerves on each side: 0\n" + after_a_miss(*lines, '    tell "= {red} now has {red\'s nerves}"')
    assert f"{MISS}. The tank and the soldier duck. Red now has 2." in report(pack, "attack r1 b1", "roll 1")


def test_a_unit_is_not_it_once_something_else_has_been_spoken_of():
    pack = after_a_miss('tell "{target} ducks. The wall shakes"', 'tell "{target} swears"')
    assert f"{MISS}. The soldier ducks. The wall shakes. The soldier swears." in report(pack, "attack r1 b1", "roll 1")


SMALL = """game "Small"
sides: red, blue
board: 4 by 4 squares
option umpire: no or yes
unit scout
rule "Weather":
    before day:
        tell "It rains"
action hop(scout: friendly unit):
    roll way: d6
    move scout to B2
action wait:
    tell "? The die showed {the dice}"
step day:
    tell "# Monday"
    repeat 3 times:
        red takes an action
step game:
    create scout for red at A1
    day
"""


def small(*choices, **options):
    rules = hulldown.load(hulldown.Text("small.rules", SMALL), options=options)
    game = rules.start(dice="manual")
    for choice in choices:
        game.play(choice)
    return game


def test_what_a_rule_tells_before_a_step_comes_under_its_heading():
    assert "— Monday —\nIt rains.\n" in hulldown.battle_report(small())


def test_an_umpire_is_told_no_move_since_the_table_is_real():
    told = [hulldown.battle_report(small("hop r1", "roll 4", umpire=it)) for it in ("no", "yes")]
    assert ["from A1 to B2" in text for text in told] == [True, False] and all("Way: 4" in text for text in told)


def test_a_revealed_unit_goes_by_its_type_and_a_casualty_is_not_hidden():
    peek = "action peek(spy: enemy unit):\n    reveal spy\n    remove spy\n    hide spy\n"
    text = SMALL.replace("unit scout", "unit scout, seen by its side").replace(
        "    day\n", "    create scout for blue at D4\n    create scout for blue at D3\n    day\n"
    )
    game = hulldown.load(hulldown.Text("small.rules", text + peek)).start(seed=1)
    game.play(choice := next(it for it in game.choices() if it.name == "peek"))
    scout = f"Scout ({choice.arguments[0]})"
    assert hulldown.battle_report(game, "red").endswith(f"{scout}\n    {scout} is revealed\n    {scout} is removed\n")


def test_a_reminder_needs_only_the_end_of_the_log_and_the_last_roll():
    game = small("hop r1", "roll 4", "wait")
    assert reminders(game.log(), game.view()) == ["The die showed 4"]


def test_a_limit_is_noted_only_where_the_figure_reaches_it():
    pack = 'rule "Floor":\n    limit hit_number to at least 2\nrule "Cap":\n    limit hit_number to at most 4\n'
    text = "\n".join(report(pack, "attack r1 b1", "roll 1"))
    assert "Cap (hit number at most 4)" in text and "Floor" not in text
