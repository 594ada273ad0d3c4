"""A ¦ marks the cursor."""

import random
from pathlib import Path

import pytest

import hulldown
from hulldown import Draft, Text

ROOT = Path(__file__).parents[4]
HEAD = 'house rules "Mine" for tactical\n'
RULE = HEAD + 'rule "Mine":\n'
SAID = HEAD + 'value outranks(big: unit, small: unit): no\nrule "Mine":\n'


def at(marked, file="mine.rules", files=True):
    before = marked[: marked.index("¦")].split("\n")
    return Draft(Text(file, marked.replace("¦", "")), files), len(before), len(before[-1]) + 1


def offered(marked, **more):
    draft, line, column = at(marked, **more)
    return {topic.name for topic in draft.completions(line, column)}


def hover(marked):
    draft, line, column = at(marked)
    return draft.hover(line, column)


def definition(marked, **more):
    draft, line, column = at(marked, **more)
    return draft.definition(line, column)


def written_at(topic):
    return Path(topic.file).read_text().split("\n")[topic.line - 1].strip()


@pytest.mark.parametrize(
    ("marked", "wanted", "unwanted"),
    [
        ("¦", "house rules|game", "attack"),
        ('house rules "Mine" for ta¦', "tactical|pig", "attack"),
        (HEAD + "ru¦", "rule|action|change", "attack|set"),
        (HEAD + "needs ¦", "dig_in", "tactical"),
        (HEAD + "action ¦", "", "attack|tank"),
        (HEAD + "change unit ¦", "tank|soldier", "attack"),
        (HEAD + 'remove rule "Lo¦', '"Long shots"', '"Breakthrough"|tank'),
        (HEAD + "change unit tank:\n    ¦", "movement|range", "attack"),
        (HEAD + "action dig(digger: friendly ¦", "unit|soldier", "attack|hit_number"),
        (RULE + "    ¦", "set|after|instead of|forbid", "action"),
        (RULE + "    set hit_n¦", "hit_number|range|shot", "ready|attack|tank"),
        (RULE + "    add 1 to ¦", "hit_number|shot", "attack"),
        (RULE + "    after ¦", "attack|hit|shot|push", "hit_number|tank"),
        (RULE + "    reroll ¦", "shot", "attack"),
        (RULE + "    set hit_number to 4 when ¦", "attacker|target|tank|distance from", "mover|attack"),
        (RULE + "    after move:\n        the mover ¦", "flip", "turn|hit_number"),
        (RULE + "    add 1 to the ¦", "hit_number|shot", "attack|tank"),
        (RULE + "    add 1 to the hit_number when the tar¦", "attacker|target", "mover"),
        (RULE + "    forbid the move when the mover ¦", "mobile", "hit_number"),
        (RULE + "    a soldier never ¦", "mobile|attacks_on_the_move", "hit_number|flip"),
        (SAID + "    the big ¦", "outranks|never", "mobile"),
        (SAID + "    a soldier outranks a tank unless the ¦", "big|small", "mover"),
        (RULE + "    add ¦ to hit_number", "attacker", "mover"),
        (RULE + "    set hit_number to 4 when target's ¦", "range|ready|side|row", "opponent|attacker"),
        (RULE + "    set hit_number to 4 when target's side's o¦", "opponent|back_row", "range"),
        (RULE + "    set hit_number to 4 when target's range is at ¦", "least|most", "require"),
        (RULE + "    set hit_number to 4 when target is tank\n        and ¦", "attacker", "mover"),
        (RULE + "    forbid move when destination is not ¦", "empty|in_play", "attack"),
        (RULE + "    after move:\n        roll luck: ¦", "d6|one of", "attack"),
        (RULE + "    let gap be ¦\n    add gap to hit_number", "attacker", "mover"),
        (HEAD + "path dash(mover: unit):\n    ¦", "start|steps", "mover"),
        (HEAD + "track leader: a ¦", "unit|side", "hit_number"),
        (RULE + "    after move:\n        set ¦", "mover|destination|turn_over", "attacker"),
        (RULE + "    after move\n        set mover's ¦", "ready", "opponent"),
        (RULE + "    after move:\n        stop\n    after hit:\n        remove ¦", "target", "mover"),
        (RULE + "    after hit:\n        roll luck: d6\n        if ¦\n        let late be 1", "luck", "late"),
        (RULE + "    after hit:\n        if yes:\n            let a1 be 1\n        ¦", "otherwise|miss", "a1"),
        (RULE + "    after hit:\n        for each foe in units:\n            remove foe's ¦", "range", "opponent"),
        (HEAD + 'rule "Mine" when ¦:\n    add 1 to hit_number', "target|size", "mover"),
        (HEAD + "action dig(digger: friendly unit):\n    require ¦", "digger|side", "mover"),
        (HEAD + "track dug: no\nvalue depth: \n" + 'rule "R":\n    set hit_number to ¦', "dug|depth", "mover"),
        ('house rules "Mine for tactical\nneeds nonesuch\nrule "R":\n    after ¦', "attack", "tank"),
        (HEAD + 'example "E":\n    given red tank r1 at C2\n    when attack ¦', "r1", "mover"),
        (HEAD + 'example "E":\n    when ¦', "attack|move", "hit_number"),
    ],
)
def test_completions_suit_the_spot(marked, wanted, unwanted):
    names = offered(marked)
    assert set(filter(None, wanted.split("|"))) <= names
    assert not names & set(unwanted.split("|"))


@pytest.mark.parametrize("marked", [RULE + '    "Some ¦', RULE + '    "Some ¦ prose"', RULE + "    stop # then ¦"])
def test_nothing_is_offered_in_prose_or_a_comment(marked):
    assert not offered(marked)


def test_a_hover_names_every_rule_that_changes_a_value_even_beside_a_broken_line():
    topic = hover(RULE + "    add 1 to hit_n¦umber when target is tank\n    set range to\n")
    assert topic.detail == "value hit_number(attacker: unit, target: unit): number"
    assert topic.prose == "The least that the shot must roll."
    assert [part.name for part in topic.parts] == ["Long shots", "Easy hits", "Mine"]
    assert (topic.parts[-1].line, topic.parts[-1].detail) == (3, "add 1 to hit_number when target is tank")


def test_a_hover_knows_tracks_stats_steps_variables_and_words():
    assert [p.name for p in hover(RULE + "    forbid move when mover is pu¦shed").parts] == [
        "push_back",
        "Soldiers push",
    ]
    changed = hover(HEAD + "change unit tank:\n    ra¦nge: 3")
    assert [part.name for part in changed.parts] == ["Short ranges", "Mine"]
    assert [part.name for part in hover(RULE + "    after hi¦t:\n        stop").parts] == ["Soldiers push", "Mine"]
    assert hover(RULE + "    forbid move when mov¦er is tank").detail == "mover: unit"
    assert hover(RULE + "    forbid the move when the mov¦er is a tank").detail == "mover: unit"
    assert hover(RULE + "    forbid move when mover's si¦de is red").detail == "side: side"
    assert hover(RULE + "    forbid move when ranges is sho¦rt").detail == "option ranges: long or short"
    assert hover(RULE + "    forbid move wh¦en mover is tank") is None


def test_definitions():
    assert written_at(definition(RULE + "    reroll sh¦ot when")) == "roll shot: d6"
    assert written_at(definition(HEAD + 'remove rule "Long ¦shots"')) == 'rule "Long shots":'
    assert written_at(definition(HEAD + "replace value round_l¦imit: 9")) == "replace value round_limit: 30"
    assert written_at(definition(HEAD + "needs dig¦_in")).startswith('house rules "Dig in"')
    assert written_at(definition('house rules "Mine" for tac¦tical')).startswith("game ")
    local = definition(HEAD + "action dig(digger: friendly unit):\n    require dig¦ger is")
    assert (local.file, local.line, local.column) == ("mine.rules", 2, 12)
    assert definition(RULE + "    forbid move when game_o¦ver") is None


def test_the_outline_has_unfinished_declarations():
    text = RULE + "    after hit:\n        red may gloat:\n            roll luck: d\n\nstep rest(\nsides:"
    outline = Draft(Text("mine.rules", text)).outline()
    assert [(it.kind, it.name, it.line, it.last_line) for it in outline] == [
        ("pack", "Mine", 1, 1),
        ("rule", "Mine", 2, 5),
        ("step", "rest", 7, 7),
        ("sides", "sides", 8, 8),
    ]
    assert [part.name for part in outline[1].parts] == ["after hit", "gloat", "luck"]


@pytest.mark.parametrize("path", sorted((ROOT / "tests/samples/broken").iterdir()), ids=lambda path: path.name)
def test_problems_are_those_of_check(path):
    problems = Draft(Text(str(path), path.read_text().replace("\n", "\r\n"))).problems
    assert problems and list(problems) == hulldown.check(path)


def test_without_files_a_neighbour_is_not_read(tmp_path):
    (tmp_path / "base.rules").write_text(HEAD + "value secret_figure: 1\n")
    marked, file = HEAD + 'needs base\nrule "R":\n    set hit_number to 1 + ¦', str(tmp_path / "mine.rules")
    assert "secret_figure" in offered(marked, file=file)
    assert "secret_figure" not in offered(marked, file=file, files=False)
    assert [problem.code for problem in at(marked, file, files=False)[0].problems] == ["unknown-pack"]


@pytest.mark.parametrize("game", ["tactical", "western_desert"])
def test_each_file_of_an_installed_game_is_read_with_the_others(game):
    last = hulldown.load(game).index()[-1]
    text = Path(last.file).read_text()
    assert not [problem for problem in Draft(Text(last.file, text)).problems if problem.severity == "error"]
    broken = Draft(Text(last.file, text + "\nvalue oops: nonesuch\n"))
    assert [problem.code for problem in broken.problems if problem.severity == "error"] == ["unknown-name"]


def test_nothing_raises_however_a_file_is_cut():
    picker = random.Random(8)
    paths = [*sorted((ROOT / "tests/samples").glob("*.rules")), ROOT / "tests/core/language/every_form.rules"]
    for _ in range(60):
        text = picker.choice(paths).read_text()
        cut = picker.randrange(len(text))
        rest = picker.choice(["", text[cut + picker.randrange(30) :]])
        draft, line, column = at(text[:cut] + picker.choice(["", "", "(", '"', "\n", "'s ", "\0", ":"]) + "¦" + rest)
        assert draft._loaded and "internal" not in [problem.code for problem in draft.problems]
        spots = [(picker.randint(1, line), picker.randint(1, 50)) for _ in range(6)]
        for spot in [(line, column), (0, 0), (line, 999), (9999, 1), *spots]:
            draft.completions(*spot)
            draft.definition(*spot)
        assert all(0 < it.line <= it.last_line for it in draft.outline())
