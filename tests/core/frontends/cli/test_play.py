import io
from pathlib import Path

import pytest

import hulldown

DUEL = "play tactical --scenario duel --seed 1"
RED = [f"deploy r{n} {column}1" for n, column in enumerate("HGFEDC", 1)]
BLUE = [f"deploy b{n} {column}8" for n, column in enumerate("ABCDEF", 1)]
RACE = """game: tactical
units:
  - {id: r1, type: tank, side: red, at: A6}
  - {id: b1, type: tank, side: blue, at: H3}
"""


def history(path):
    return [turn.choice for turn in hulldown.resume(path).history]


def test_a_whole_piped_game_and_its_replay(cli):
    moves = ["move r1 H3", "end_turn", "end_turn", "move r1 H5", "end_turn", "end_turn"]
    moves += ["move r1 H7", "end_turn", "end_turn", "move r1 H8"]
    ran = cli("play tactical --dice manual --json", typed=[*RED, *BLUE, "6 1", *moves, "save won.json"])
    assert (ran.status, ran.json["winners"], ran.json["ending"]) == (0, ["red"], "Breakthrough")
    assert [path.name for path in Path().iterdir()] == ["won.json"]
    replayed = cli("replay won.json --json").json
    assert [choice["choice"] for choice in replayed["choices"]] == moves
    assert [choice["choice"] for choice in cli("replay won.json --json --side blue").json["choices"]] == [*BLUE, *moves]
    assert replayed["winners"] == ["red"]
    text = cli("replay won.json").out
    assert "Red rolls 6 and Blue rolls 1: Red starts." in text
    assert text.endswith('The game is won by red ("Breakthrough").\n')


def test_a_whole_piped_match_in_which_the_loser_starts(cli):
    Path("race.yaml").write_text(RACE)
    line = "play tactical --scenario race.yaml --match best_of_three --dice manual --json"
    ran = cli(line, typed=["6, 1", "move r1 A8", "move b1 H1", "move r1 B8"])
    assert ran.json["match"]["results"] == [["red"], ["blue"], ["red"]]
    assert "The match is won by red: red 2, blue 1." in ran.err


def test_a_match_goes_on_from_a_save(cli):
    Path("race.yaml").write_text(RACE)
    cli("play tactical --scenario race.yaml --match best_of_three --dice manual", typed=["6 1", "move r1 A8"])
    ran = cli("play tactical-1.json --json", typed=["end_turn", "move r1 A8"])
    assert ran.json["match"]["results"] == [["red"], ["red"]]


def test_bots_alone_finish_and_repeat(cli):
    first, second = (cli("play tactical --bots random,greedy --seed 3 --json") for _ in range(2))
    assert first.json["over"]
    assert first == second


def test_a_choice_by_number_and_bad_lines_change_nothing(cli):
    second = str(hulldown.load("tactical").start("duel").choices()[1])
    ran = cli(DUEL, typed=["0", "999", "9" * 5000, "²", "atack r1 b1", "attack r3 b3", "why", "save no/such.json", "2"])
    assert history("tactical-1.json") == [second]
    assert "did you mean attack?" in ran.out
    assert ran.out.count("Refused: the target is out of range  [attack, ") == 2
    assert "there is no folder" in ran.err


def test_odds_why_and_help(cli):
    ran = cli(
        DUEL, typed=["odds attack r1 b1", "odds", "why attack r1 b1", "attack", "attack r1 b1", "why", "help", "board"]
    )
    assert "1/3 (33.3%)  b1 is removed" in ran.out
    assert "attack r3 b2  b2 removed 2/3" in ran.out
    assert "attack r1 b1 is allowed." in ran.out
    assert "set hit_number to 5  [Long shots, " in ran.out
    assert "save [FILE]" in ran.out
    assert "movement 2, range 3" in ran.out


def test_undo_goes_back_past_the_bots_turn_even_after_a_resume(cli):
    Path("race.yaml").write_text(RACE.replace("H3", "H7") + "first: red\n")
    line = "play tactical --scenario race.yaml --bots human,greedy --save s.json"
    ran = cli(line, typed=["undo", "move r1 A5", "end_turn", "undo"])
    assert "There is nothing to undo." in ran.out
    assert history("s.json") == ["move r1 A5"]
    cli("play s.json --bots human,greedy --save s.json", typed=["end_turn"])
    assert len(history("s.json")) > 2
    cli("play s.json --bots human,greedy", typed=["undo", "save"])
    assert history("s.json") == ["move r1 A5"]


def test_typed_dice_are_taken_all_or_none(cli):
    ran = cli(f"{DUEL} --dice manual --save s.json", typed=["attack r1 b1", "7", "5 5", "x", "4", "undo", "roll 5"])
    assert "the rules roll only 1" in ran.out
    assert history("s.json") == ["attack r1 b1", "roll 5"]


class Interrupting(io.StringIO):
    def readline(self, *_):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("typed", "status"),
    [(["move r1 C3"], 0), (["move r1 C3", "quit", "end_turn"], 0), (Interrupting("move r1 C3\n"), 130)],
)
def test_nothing_is_lost_on_leaving(cli, typed, status):
    Path("tactical-1.json").write_text("another game")
    ran = cli(DUEL, typed=typed)
    assert ran.status == status
    assert "hulldown play tactical-2.json" in ran.out
    assert history("tactical-2.json") == ["move r1 C3"]
    assert Path("tactical-1.json").read_text() == "another game"


def test_a_save_keeps_its_own_rules(cli):
    cli(DUEL, typed=["save s.json"])
    assert cli("play s.json --with heads_down").status == 2
    assert cli("odds s.json attack r1 b1 --json").json["removed"] == {"b1": "1/3"}


@pytest.mark.parametrize(("flag", "hint"), [("--bots gredy", "greedy"), ("--match best_of_tree", "best_of_three")])
def test_unknown_bots_and_matches(cli, flag, hint):
    ran = cli(f"play tactical {flag}")
    assert ran.status == 1
    assert f"did you mean {hint}?" in ran.err


def test_people_at_one_keyboard_do_not_see_each_others_set_up(cli):
    ran = cli("play tactical --seed 1", typed=[*RED, "why", "board", *BLUE[:5], "why", "odds"])
    blues = ran.out.partition("Hand the keyboard to blue")[2]
    assert "blue: deploy b5 E8" in blues
    assert "deploy r" not in blues
    assert "(r1)" not in blues
    assert "[r1" not in blues
    assert "takes its place" not in cli("replay tactical-1.json").out
    assert "deploy" not in cli("replay tactical-1.json --json").out.split('"view"')[0]
    reds = cli("replay tactical-1.json --side red").out
    assert "(r1) takes its place on H1" in reds
    assert "(b1) takes" not in reds


def test_there_is_no_hand_over_without_secrets(cli):
    assert "Hand the keyboard" not in cli(DUEL, typed=["end_turn", "end_turn"]).out


def test_a_bots_set_up_is_secret_until_both_are_done(cli):
    ran = cli("play tactical --seed 1 --bots random,human", typed=[*BLUE[:5], "why", "board", BLUE[5]])
    before, after = ran.out.split(f"blue> {BLUE[5]}")
    assert "deploy r" not in before
    assert "[r1" not in before
    assert "(r1) takes" not in ran.out
    assert "6 units take the field" in after


def test_a_secret_general_is_told_to_no_other_player_in_play_or_replay(cli):
    line = "play tactical --with secret_general --scenario duel --seed 1 --bots human,random"
    played = cli(line, typed=["appoint r1", "why", "end_turn", "save game.json"]).out
    assert "appoint b" not in played
    assert "Blue's general goes" not in played + cli("replay game.json --side red").out
    assert "general goes" not in cli("replay game.json").out
    assert "Blue's general goes" in cli("replay game.json --side blue").out


def test_very_many_choices_are_counted_and_listed_on_request(cli):
    Path("wide.rules").write_text(
        'game "Wide"\nsides: red, blue\nstep game:\n    red chooses:\n'
        "        guess(tens: number from 1 to 20, ones: number from 1 to 10):\n            red wins\n"
    )
    ran = cli("play wide.rules", typed=["guess 20", "200"])
    assert "191-200  guess 20 ONES" in ran.out
    assert "200:10" in ran.out
    assert "Red · Guess: 20 10" in ran.out


def test_a_group_is_made_from_numbered_members(cli, tmp_path):
    rules = 'game "Hand"\nsides: red, blue\ndeck pack:\n    suit: [ant, bee, cat, dog, eel]\nstep game:\n'
    rules += (
        "    move pack to shown\n    red chooses:\n        keep(cards: group of card in shown):\n            red wins\n"
    )
    (tmp_path / "hand.rules").write_text(rules + "pile shown, seen by all\n")
    for line in ("keep 1+3", "1+3"):
        ran = cli("play hand.rules", typed=[line])
        assert "keep  1:ant  2:bee  3:cat  4:dog  5:eel" in ran.out
        assert "Red · Keep: ant, cat" in ran.out


LABELLED = """game "Labelled"
sides: red, blue
board: 4 by 4 squares
unit pz_3
track fuel_left on each unit: 2
call red "Axis"
call pz_3 "Panzer III"
call fuel_left "jerrycans"
call go "drive on"
call halt "switch off"
call bog "getting stuck"
action go(tank: friendly unit, goal: place):
    roll bog: d6
step game:
    create pz_3 for red at A1
    red takes an action
    red chooses:
        halt:
            "Stop here."
            red wins
"""


def test_the_terminal_shows_labels_beside_what_is_typed(cli):
    Path("labelled.rules").write_text(LABELLED)
    ran = cli("play labelled.rules --dice manual", typed=["go r1 B2", "3", "halt", ""])
    words = " ".join(ran.out.split())
    for shown in ("Panzer III A1 jerrycans 2", "Axis to choose:", "go r1 1:A1", "Key: go: drive on"):
        assert shown in words
    assert "Axis rolls for getting stuck (1-6)>" in words and "1 halt Switch off. Stop here." in words
    assert "won by Axis" in words and "pz_3" not in words and "fuel" not in words
