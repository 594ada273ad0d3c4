import json
import os
import pickle
import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hulldown
from core.play.proving import FIELD, YARD, after, listed, pack, problem, rule, start, track, units, yard
from hulldown import Text
from hulldown.kernel import memory
from hulldown.language.types import NUMBER
from hulldown.play import views
from hulldown.play.saves import position
from hulldown.play.saves.migrations import SAVE

SAMPLES = Path(__file__).parents[3] / "samples"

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
BARE = """game "Bare"
sides: red, blue
unit pawn
step game:
    repeat 2 times:
        red takes an action
action tap(piece: unit):
    stop
"""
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
    assert problem(resumed, data | {"version": 99}).code == "newer-format"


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


@pytest.mark.parametrize("version", range(1, SAVE.version + 1))
def test_a_save_of_each_version_still_opens(version):
    """Red's tank has missed the tank at E4, which may now shoot back. The files are never to be written afresh."""
    path = SAMPLES / f"save_v{version}.json"
    for game in hulldown.resume(path), resumed(json.loads(path.read_text()) | {"history": []}):
        assert (game.to_act, listed(game)) == (("blue",), ["return_fire", "decline"])
        assert units(game)["r3"]["at"] == "D3"
        assert "r1" not in units(after(game, "return_fire", "roll 5"))


def test_rules_can_be_pickled():
    rules = pickle.loads(pickle.dumps(yard(rule("add 7 to figure"))))
    assert track(after(rules.start(FIELD), "read"), "result") == 17


@pytest.mark.parametrize("value", [1e308, -1e308, 10**30])
@pytest.mark.parametrize(
    "path", ["tracks trail", "counters together", "actions_under_way", "begun", "version", "dice", "first"]
)
def test_a_figure_too_large_for_a_position_is_damage(data, path, value):
    *outer, last = ["position", *path.split()]
    reduce(getitem, outer, data)[last] = value
    found = problem(resumed, data)
    assert (found.code, "infinity" in found.message) == ("damaged-save", False)


def test_a_save_outlives_new_keys_in_the_view_and_new_figures_in_the_position(data, monkeypatch):
    unit = views.StateReader.unit
    monkeypatch.setattr(views.StateReader, "unit", lambda table, number: unit(table, number) | {"novelty": 1})
    monkeypatch.setitem(position._FIGURES, "novelty", (memory.HALT, NUMBER))
    game = resumed(data)
    assert (game.notices, len(game.replay())) == ((), 4)
    assert listed(resumed(data | {"history": []})) == ["ambush", "decline"]


def test_a_position_speaks_in_the_languages_terms(tmp_path):
    game = after(start(AMBUSH, dice="manual"), *TYPED[:5])
    *_, trigger, _, roll = saved(game, tmp_path)["position"]["stack"]
    assert (trigger["loops"], trigger["chooser"]) == ([{"over": ["b1", "b2"], "done": 1}], "blue")
    assert (trigger["variables"]["bonus"], trigger["variables"]["guard"]) == (3, "b1")
    assert (roll["variables"], roll["dice_left"], len(roll["rerolled_by"])) == ({"shots": [2]}, 1, 1)


def test_a_newer_position_or_edition_says_so(data):
    assert problem(resumed, data | {"position": data["position"] | {"version": 99}}).code == "newer-format"
    data["rules"][0]["edition"] = 99
    assert problem(resumed, data).code == "newer-format"


def test_a_save_names_its_files_but_not_their_folders(tmp_path):
    paths = [tmp_path / "private" / folder / "house.rules" for folder in "ab"]
    for number, path in enumerate(paths):
        path.parent.mkdir(parents=True)
        path.write_text(f'house rules "H{number}" for tactical\nrule "R{number}":\n    add {number} to hit_number\n')
    text = hulldown.load("tactical", *paths).start("duel").saved()
    names = ["duel.yaml", "tactical.rules", "house.rules", "house (2).rules"]
    assert set(re.findall(r'"file": "(.*)"', text)) >= set(names)
    for written in (text, hulldown.resume(SAMPLES / "save_v1.json").saved()):
        assert not re.search(r'"file": ".*[/\\]', written)
    assert "private" not in text


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@example("\u2028\x85\x7f\u2029\xa0\ufeff\u200b\x1a", "e\u0301", 10**60)
@given(st.text(st.characters(exclude_characters="\r\n")), st.just("x"), st.integers())
def test_whatever_is_saved_opens(tmp_path_factory, comment, name, seed):
    rules = hulldown.load(Text("a\udcff/odd.rules", f"{BARE}# {comment}\n"))
    game = rules.start(Text("odd.yaml", f"game: odd\nunits: [{{id: {name}, side: red, type: pawn}}]"), seed)
    game.play(f"tap {name}")
    game.save(path := tmp_path_factory.mktemp("saves") / "game.json")
    twin = hulldown.resume(path)
    assert (twin.notices, twin.history, twin.seed) == ((), game.history, seed)


def test_a_save_opens_at_any_size_and_from_any_folder(tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    (folder / "bare.rules").write_text(BARE)
    packs = [Text(f"{n}.rules", f'house rules "P{n}" for bare\n#{"x" * 2_700_000}\n') for n in "ab"]
    hulldown.load(folder / "bare.rules", *packs).start(seed=1).save(folder / "game.json")
    assert hulldown.resume(folder / "game.json").rules.packs == ("a", "b")
