import threading

import pytest

import hulldown
from hulldown import Bot, Text
from hulldown.analysis.bots import learning
from hulldown.analysis.bots.course import plan_course
from hulldown.play.api import configuration_of

# Sowing costs a point now and brings three at the end. Revelling brings one now and costs three. There is no score.
HARVEST = """game "Harvest"
sides: east, west
track grain on each side: 0
track owed on each side: 0

step game:
    repeat 3 times:
        for each side in sides:
            side takes an action
    reckoning

step reckoning:
    for each side in sides:
        roll weather: d6
        add weather + side's owed to side's grain

action rest:
    "Do nothing."
action sow:
    subtract 1 from side's grain
    add 3 to side's owed
action revel:
    add 1 to side's grain
    subtract 3 from side's owed

victory "Most grain":
    after reckoning:
        east wins when east's grain is more than west's grain
        west wins when west's grain is more than east's grain
        nobody wins
"""
WINDFALL = 'house rules "Windfall" for harvest\naction plough once per game:\n    add 9 to side\'s owed\n'
BLIGHT = 'house rules "Blight" for harvest\naction burn:\n    subtract 9 from side\'s owed\n'
TALLY = 'house rules "Tally" for harvest\ntrack sown: 0\nrule "Count":\n    after sow:\n        add 1 to sown\n'
THRIFT = """house rules "Thrift" for harvest
remove victory "Most grain"
victory "Least grain":
    after reckoning:
        east wins when east's grain is less than west's grain
        west wins when west's grain is less than east's grain
        nobody wins
"""
# Turning the dial is free, and the score swears by it.
DIAL = """game "Dial"
sides: east, west
track dial: 0
track done: no
step game:
    repeat until done:
        east takes an action
    east wins
action turn_dial:
    set dial to 1 - dial
action finish:
    set done to yes
value score(side: side): -1000 if done and side is east otherwise 0
"""


def harvest(*packs, file="harvest.rules"):
    return hulldown.load(Text(file, HARVEST), *(Text(f"pack_{n}.rules", pack) for n, pack in enumerate(packs)))


def learn(rules, **how):
    return learning.lessons_for(configuration_of(rules).prepared(None), **how)


def taken(rules, action):
    """Times a game, by both sides together."""
    return hulldown.simulate(rules, games=200, bots=["learner"]).figures["actions"][action].estimate


@pytest.fixture
def forget(monkeypatch, tmp_path_factory):
    """Call it to start again as another process would, with an empty cache unless it is to be kept."""

    def start_again(cache=False):
        learning._KNOWN.clear()
        if not cache:
            monkeypatch.setenv("HULLDOWN_CACHE", str(tmp_path_factory.mktemp("cache")))

    start_again()
    return start_again


def test_with_no_score_it_takes_what_pays_later_and_shuns_the_trap():
    assert taken(harvest(), "sow") > 5.5  # of 6 turns
    assert taken(harvest(), "revel") < 0.1


def test_at_tic_tac_toe_it_beats_random_and_blocks_a_line():
    rules = hulldown.load("tic_tac_toe")
    assert hulldown.simulate(rules, games=400, bots=["learner", "random"]).wins["crosses"] > 0.9 * 400
    game = rules.start()
    for square in ("A3", "A1", "C3"):
        game.play(f"claim {square}")
    assert {str(Bot("learner", seed).choose(game)) for seed in range(10)} == {"claim B3"}


def test_a_packs_choice_is_learnt_whether_it_is_good_or_bad():
    assert taken(harvest(WINDFALL), "plough") > 1.8  # once a side
    assert taken(harvest(BLIGHT), "burn") < 0.1


def test_a_pack_that_adds_no_choice_is_played_exactly_as_its_game():
    assert learn(harvest(TALLY)).rounds == learn(harvest()).rounds
    plain, counted = (hulldown.simulate(rules, games=50, bots=["learner"]) for rules in (harvest(), harvest(TALLY)))
    assert plain.to_json()["checksum"] == counted.to_json()["checksum"]


def test_a_choice_that_is_passed_up_sways_no_other():
    plain, blighted = harvest().start(), harvest(BLIGHT).start()
    pairs = [[str(Bot("learner", seed).choose(game)) for game in (plain, blighted)] for seed in range(40)]
    assert all(new in (old, "burn") for old, new in pairs)


def test_a_new_way_to_win_is_learnt_over_the_old():
    assert taken(harvest(THRIFT), "revel") > 5


def test_learning_is_the_same_on_any_number_of_cores(forget):
    alone = learn(harvest(), jobs=1)
    forget()
    together = learn(harvest(), jobs=2)
    assert alone == together and alone.seconds and together.seconds


def test_lessons_are_cached_by_content(forget):
    told = []
    first = learn(harvest(), progress=lambda done, total: told.append((done, total)))
    assert told == [(done, first.rounds) for done in range(first.rounds + 1)]
    forget(cache=True)
    again = learn(harvest(file="elsewhere/harvest.rules"))
    assert again == first and not again.seconds


def test_learning_that_is_stopped_can_be_repeated_and_goes_on_to_the_same_end(forget):
    stop, game, bot = threading.Event(), harvest().start(), Bot("learner")
    assert not bot.prepare(game, lambda done, total: done == 5 and stop.set(), stop)
    part, told = learn(harvest(), stop=stop), []
    assert (part.rounds, part.complete) == (5, False)
    assert bot.prepare(game, lambda done, total: told.append(done)) and told[0] == 5
    resumed = learn(harvest())
    assert learn(harvest(), rounds=5) == part
    forget()
    assert learn(harvest()) == resumed


def test_a_free_action_is_not_taken_for_ever():
    rules = hulldown.load(Text("dial.rules", DIAL))
    assert hulldown.simulate(rules, games=50, bots=["learner"]).figures["length"]["decisions"].estimate < 20
    game = rules.start()
    for seed in range(60):  # a server makes a new bot for each choice
        if not game.over:
            game.play(Bot("learner", seed).choose(game))
    assert game.over


def test_both_engines_play_it_alike():
    rules = hulldown.load("tic_tac_toe")
    runs = [hulldown.simulate(rules, games=5, bots=["learner"], engine=engine) for engine in ("wasm", "python")]
    assert runs[0].to_json()["checksum"] == runs[1].to_json()["checksum"]


@pytest.mark.parametrize("game", ["western_desert", "tank_war", "tank_battles", "tank_by_committee"])
def test_a_few_games_of_practice_change_the_weights(game):
    course = plan_course(configuration_of(hulldown.load(game)).prepared(None), None)
    course.games_a_round, instincts = 3, course.weights
    course.practise(1, 1, None, lambda: None)
    assert sum(old != new for old, new in zip(instincts, course.weights, strict=True)) > 100
