from pathlib import Path

LOTS = Path(__file__).parents[2] / "analysis" / "questions" / "lots.rules"


def test_matchups_are_printed_and_written(cli):
    ran = cli("matchups tactical --with thick_armour --csv m.csv --report m.html")
    assert "0.0% (was 66.7%)" in ran.out and "was 67" in Path("m.html").read_text()
    assert len(Path("m.csv").read_text().splitlines()) == 1 + 3 * 3
    rows = cli("matchups tactical --distance 2 --attacker tank --target soldier --json").json["rows"]
    assert [[row[key] for key in ("attacker", "action", "target", "removed", "exact")] for row in rows] == [
        ["tank", "attack", "soldier", "1/3", True]
    ]


def test_many_matchups_are_a_grid(cli):
    lines = [line.split() for line in cli("matchups tactical --distance 1..7").out.splitlines()]
    assert ["tank", "on", "soldier", "67", "33", *"-----"] in lines


def test_matchups_do_not_replace_a_table_of_profiles(cli):
    Path("units.csv").write_text("Unit,Cost\n")
    assert cli("matchups tactical --csv units.csv").status == 1
    assert Path("units.csv").read_text() == "Unit,Cost\n"


def test_fair_and_price_take_army_lists(cli):
    for name, kind in (("one", "squire"), ("other", "knight")):
        Path(f"{name}.yaml").write_text(f"game: lots\nunits:\n  - {{type: {kind}}}\n")
    how = ("--army", "red=one.yaml", "--army", "blue=other.yaml", "--bots", "random")
    ran = cli("fair --vary red.squire --from 1 --to 6", LOTS, *how)
    assert ran.out.startswith("It is fair with red's number of squire at 3:") and "blue with other" in ran.out
    answer = cli("fair --vary handicap --from 0 --to 1 --json", LOTS, *how).json
    assert [set(trial["share"]) for trial in answer["tried"]] == [{"estimate", "low", "high"}] * 2
    assert "Cheap for its points: knight." in cli("price", LOTS, "knight", "--against", "squire", *how).out
    assert 150 < cli("simulate --json", LOTS, *how).json["wins"]["red"] < 350
    assert cli("simulate --army red=one.yaml --army red=other.yaml", LOTS).status == 2
