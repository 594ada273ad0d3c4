import cProfile
import pstats

import hulldown

GAME = 'game "Many"\nsides: red, blue\nunit tank:\n    movement: 1\nstep game:\n    red wins\n'


def calls_to_print(units):
    rows = "".join(f"model{number},tank,{number % 5}\n" for number in range(units))
    rules = hulldown.load(hulldown.Text("many.rules", GAME), hulldown.Text("many.csv", f"Unit,Is a,Movement\n{rows}"))
    profile = cProfile.Profile()
    assert f"Model{units - 1}" in profile.runcall(hulldown.rulebook, rules, "md")
    return pstats.Stats(profile).total_calls


def test_the_work_of_a_rulebook_is_in_step_with_its_units():
    calls_to_print(1)  # imports and caches
    assert calls_to_print(200) < 2.1 * calls_to_print(100)
