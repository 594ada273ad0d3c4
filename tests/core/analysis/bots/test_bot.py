from collections import Counter

import pytest

import hulldown
from hulldown import Bot, RulesError
from wagers import plugin_bots, wager

TACTICAL = hulldown.load("tactical")


@pytest.mark.parametrize("name", ["random", "greedy", "search", "learner"])
def test_a_bot_plays_a_whole_game_and_its_seed_repeats_it(name):
    histories = []
    for _ in range(2):
        game, bot = TACTICAL.start(seed=3), Bot(name, seed=5, budget=10)
        while not game.over:
            view, choice = game.view(), bot.choose(game)
            assert game.view() == view and choice in game.choices()
            game.play(choice)
        histories.append(game.history)
    assert histories[0] == histories[1]
    with pytest.raises(ValueError, match="over"):
        bot.choose(game)


@pytest.mark.parametrize("name", ["greedy", "search", "learner"])
def test_neither_a_secret_nor_the_dice_to_come_sway_a_bot(name):
    answers = set()
    for seed in range(5):
        game = TACTICAL.start(seed=seed)
        while "red" in game.to_act:
            game.play(Bot("random", seed).choose(game, "red"))
        bot = Bot(name, 1, 30)
        answers.add(tuple(bot.choose(game, "blue") for _ in range(3)))
    assert len(answers) == 1


def test_a_typed_die_is_rolled_fairly_even_by_a_bot_that_wants_to_win():
    game, bot = wager().start(dice="manual"), Bot("search")
    game.play("throw")
    faces = Counter(str(bot.choose(game)) for _ in range(1200))
    assert len(faces) == 6 and all(150 < count < 250 for count in faces.values())


def test_a_side_that_is_not_to_act_has_no_choice():
    with pytest.raises(ValueError, match="blue has nothing to choose"):
        Bot().choose(wager().start(), "blue")


def test_an_unknown_name_or_a_bad_budget_is_refused():
    with pytest.raises(RulesError, match="did you mean greedy"):
        Bot("gredy")
    with pytest.raises(RulesError, match="budget cannot be 0"):
        Bot("search", budget=0)


def test_a_plugins_bot_is_listed_and_sees_no_past_and_no_secret():
    seen = []

    def spy(game):
        seen.append((game.to_act, game.history, game.log("red"), game.view("red")["units"], game.seed))
        return str(game.choices()[0])

    game = TACTICAL.start(seed=77)
    game.play(game.choices("red")[0])
    with plugin_bots(spy=spy):
        assert hulldown.bots() == ["random", "greedy", "search", "learner", "spy"]
        assert Bot("spy").choose(game, "blue") == game.choices("blue")[0]
        assert hulldown.simulate(TACTICAL, games=1, bots=["random", "spy"]).games == 1
    assert seen[0] == seen[1] == (("blue", "red"), (), [], [], 0)


def test_a_plugins_bot_cannot_foresee_the_dice():
    foretold = []

    def seer(game):
        game.play("throw")
        foretold.append(game.winners)
        return "throw"

    rules = wager()
    with plugin_bots(seer=seer):
        true = [hulldown.simulate(rules, games=1, bots=["seer"], seed=seed).wins["red"] for seed in range(100)]
    assert 35 < sum((told == ("red",)) == bool(won) for told, won in zip(foretold, true, strict=True)) < 65


@pytest.mark.parametrize(
    ("bot", "words"), [(lambda game: 1 / 0, "failed: ZeroDivisionError"), (lambda game: "fold", 'chose "fold", but')]
)
@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_faulty_plugin_bot_is_named(bot, words, engine):
    with plugin_bots(clumsy=bot), pytest.raises(RulesError, match=f"the bot clumsy {words}"):
        hulldown.simulate(wager(), bots=["clumsy"], engine=engine)


def test_each_bot_beats_the_one_before_it():
    for bots, games, least in ((["greedy", "random"], 100, 0.85), (["search", "greedy"], 25, 0.55)):
        runs = [hulldown.simulate(TACTICAL, games=games, bots=seats) for seats in (bots, bots[::-1])]
        assert runs[0].wins["red"] + runs[1].wins["blue"] >= least * 2 * games


def test_a_plugins_own_learner_is_still_the_one_that_plays():
    asked = []

    def own(game):
        asked.append(game)
        return game.choices()[0]

    with plugin_bots(learner=own):
        assert str(Bot("learner").choose(wager().start())) == "throw" and len(asked) == 1
        run = hulldown.simulate(wager(), games=3, bots=["learner"], jobs=1)
        assert len(asked) == 1 + 3 and not run.learning_seconds
