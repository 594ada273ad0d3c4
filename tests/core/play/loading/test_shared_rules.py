import hulldown
from hulldown.play.api import configuration_of
from hulldown.play.loading import loaded

RULES = 'game "Wait"\nsides: red, blue\nstep game:\n    red takes an action\naction concede:\n    red loses\n# table '


def test_games_share_their_rules_however_many_other_rules_are_in_play(monkeypatch):
    saves = [hulldown.load(hulldown.Text("wait.rules", f"{RULES}{n}\n")).start(seed=1).saved() for n in range(6)]
    made, real = [], loaded.LoadedRules
    monkeypatch.setattr(loaded, "LoadedRules", lambda *arguments: made.append(arguments) or real(*arguments))
    games = [hulldown.resume(hulldown.Text("save.json", save.replace("# table", "# club"))) for save in saves * 2]
    assert (len(games), len(made)) == (12, 6)


def test_a_resumed_game_shares_the_rules_of_a_game_whose_files_have_namesakes():
    """Tank War has a base.rules, and another among its examples."""
    rules = hulldown.load("tank_war")
    resumed = hulldown.resume(hulldown.Text("save.json", rules.start(seed=1).saved()))
    assert configuration_of(resumed.rules).loaded is configuration_of(rules).loaded
