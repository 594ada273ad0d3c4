import json
import pickle
from pathlib import Path

import pytest

import hulldown
from core.play.proving import FIELD, YARD, after, listed, pack, problem, rule, start, track, units, yard
from hulldown import Text

SAMPLES = Path(__file__).parents[2] / "samples"

# Blue decides in the middle of a loop, inside a trigger, inside red's action; then a pool is rolled and rolled again.
AMBUSH = rule(
    "before hit:",
    "    let bonus be striker's strength",
    "    for each guard in target's side's units:",
    "        target's side may ambush:",
    "            roll shots: 2 dice",
    "            add total of shots + bonus + guard's strength to result",
    "reroll shots when highest of shots is less than 4",
)
TYPED = ["strike r2 b1", "ambush", "roll 1", "roll 3", "roll 2", "roll 1", "ambush", "roll 6", "roll 1", "end_turn"]


def saved(game, tmp_path):
    game.save(tmp_path / "game.json")
    return json.loads((tmp_path / "game.json").read_text())


def resumed(data):
    return hulldown.resume(Text("game.json", json.dumps(data, indent=1)))


def twins(game, tmp_path):
    data, undone = saved(game, tmp_path), game.copy()
    after(undone, undone.choices()[-1]).undo()
    return [game.copy(), undone, resumed(data), resumed(data | {"history": []})]


@pytest.mark.parametrize("cut", range(1, len(TYPED)))
def test_a_game_goes_on_from_the_middle_of_a_reaction_or_a_roll(cut, tmp_path):
    game = after(start(AMBUSH, dice="manual"), *TYPED[:cut])
    for twin in twins(game, tmp_path):
        assert twin.choices() == game.choices()
        after(twin, *TYPED[cut:])
        assert (track(twin, "result"), track(twin, "trail")) == ((3 + 3 + 1) + (7 + 3 + 3), 9)
        assert ("b1" in units(twin), twin.to_act) == (False, ("blue",))


def test_seeded_dice_fall_the_same_after_a_copy_an_undo_or_a_save(tmp_path):
    game, rest = after(start(AMBUSH, seed=9), "strike r2 b1"), ["ambush", "ambush", *["throw"] * 10]
    others = twins(game, tmp_path)
    after(game, *rest)
    assert len({turn.dice for turn in game.history}) > 4
    for twin in others:
        assert after(twin, *rest).history[-len(rest) :] == game.history[-len(rest) :]


def test_undo_stops_at_the_start():
    game = after(start(), "go")
    game.undo()
    with pytest.raises(IndexError):
        game.undo()
    assert game.view() == start().view()


def test_a_save_opens_after_its_files_are_gone(tmp_path):
    texts = Text("yard.rules", YARD), pack(rule("add 7 to figure")), FIELD
    paths = [tmp_path / text.file for text in texts]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text.text)
    after(hulldown.load(*paths[:2]).start(paths[2]), "go").save(tmp_path / "game.json")
    for path in paths:
        path.unlink()
    game = hulldown.resume(tmp_path / "game.json")
    assert (game.notices, track(after(game, "read"), "result"), track(game, "trail")) == ((), 17, 5)


@pytest.fixture
def data(tmp_path):
    return saved(after(start(AMBUSH, seed=2), "throw", "go", "strike r2 b1"), tmp_path)


@pytest.mark.parametrize("edit", [{"choice": "nonsense"}, {"choice": "go"}, {"dice": [6, 6]}, {"side": "blue"}])
def test_a_history_that_replays_differently_gives_way_to_the_position(data, edit, tmp_path):
    data["history"][0] |= edit
    game = resumed(data)
    assert [notice.code for notice in game.notices] == ["replay-differs"]
    assert (track(game, "trail"), listed(game), len(game.history)) == (5, ["ambush", "decline"], 3)
    again = resumed(saved(after(game, "decline"), tmp_path))
    assert (again.view(), again.history) == (game.view(), game.history)


def test_a_correction_to_the_rules_keeps_the_position(data):
    file = data["rules"][0]["files"][0]
    file["text"] = file["text"].replace("note(5)", "note(6)")
    game = resumed(data)
    assert game.notices
    assert track(after(game, "decline", "decline", "go"), "trail") == 596


def test_a_save_that_is_cut_short_is_refused(data):
    text = json.dumps(data, indent=1)
    for length in range(0, len(text), len(text) // 25):
        found = problem(hulldown.resume, Text("cut.json", text[:length]))
        assert (found.file, bool(found.hint)) == ("cut.json", True)


def test_a_newer_save_says_so(data):
    assert problem(resumed, data | {"version": 2}).code == "newer-format"


def test_other_files_are_not_saves(tmp_path):
    assert problem(resumed, {"units": []}).code == "wrong-file"
    assert problem(hulldown.resume, tmp_path / "missing.json").file.endswith("missing.json")


def test_a_save_that_cannot_be_written_says_so(tmp_path):
    assert "game.json" in problem(start().save, tmp_path / "file" / "\0" / "game.json").file


def paths_in(data, path=()):
    yield path
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield from paths_in(data[key], (*path, key))


@pytest.mark.parametrize("junk", [None, -7, "junk", []])
def test_a_damaged_position_is_refused_or_plays_on(data, junk):
    refused = 0
    for *path, last in list(paths_in(data["position"], ("position",)))[len(str(junk)) :: 4]:
        damaged = holder = json.loads(json.dumps(data))
        for key in path:
            holder = holder[key]
        holder[last] = junk
        try:
            game = resumed(damaged)
            for _ in range(4):
                after(game, *game.choices()[:1]).view()
        except hulldown.RulesError:
            refused += 1
    assert refused


def test_a_save_of_format_one_still_opens():
    """Red's tank has missed the tank at E4, which may now shoot back. The file is never to be written afresh."""
    text = (SAMPLES / "save_v1.json").read_text()
    for game in hulldown.resume(SAMPLES / "save_v1.json"), resumed(json.loads(text) | {"history": []}):
        assert (game.to_act, listed(game)) == (("blue",), ["return_fire", "decline"])
        assert units(game)["r3"]["at"] == "D3"
        assert "r1" not in units(after(game, "return_fire", "roll 5"))


def test_rules_can_be_pickled():
    rules = pickle.loads(pickle.dumps(yard(rule("add 7 to figure"))))
    assert track(after(rules.start(FIELD), "read"), "result") == 17
