from pathlib import Path


def test_the_files_name_chooses_the_form(cli):
    assert cli("rulebook tactical --with fast_tanks --scenario duel --out club.HTML").status == 0
    assert Path("club.HTML").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    assert cli("rulebook tactical --with fast_tanks --part changes --out club.md --json").json["file"] == "club.md"
    assert "| Movement | 2 | **3** |" in Path("club.md").read_text(encoding="utf-8")


def test_wrong_usage(cli):
    for rest in ("", "--out club.pdf", "--out club.md --part maps"):
        assert cli(f"rulebook tactical {rest}").status == 2
    assert not list(Path().iterdir())


def test_it_writes_over_a_rulebook_but_nothing_else(cli):
    notes = Path("notes.md")
    notes.write_text("My notes")
    refused = cli("rulebook tactical --part units --out notes.md")
    assert refused.status == 1 and "--force" in refused.err and notes.read_text() == "My notes"
    assert cli("rulebook tactical --part units --out notes.md --force").status == 0
    assert cli("rulebook tactical --part reference --out notes.md").status == 0
    assert "quick reference" in notes.read_text(encoding="utf-8")


def test_problems_leave_no_file(cli):
    assert "did you mean duel" in cli("rulebook tactical --scenario duell --out club.md").err
    assert "cannot be written" in cli("rulebook tactical --part units --out nowhere/club.md").err
    assert not list(Path().iterdir())


def test_a_list_and_a_campaign_print_their_rosters(cli):
    convoy = Path(__file__).parents[3] / "samples" / "convoy"
    assert cli("roster", str(convoy / "convoy.rules"), str(convoy / "guards.yaml"), "--out", "army.md").status == 0
    assert "☐" in Path("army.md").read_text(encoding="utf-8")
    assert cli("roster", str(convoy / "convoy.rules"), "nobody", "--out", "none.md").status == 1
    cli("campaign start", str(convoy / "long_haul.yaml"), "club.json")
    assert cli("campaign roster club.json --out crews.html --json").json["title"] == "The long haul"
    assert 'class="box"' in Path("crews.html").read_text(encoding="utf-8")
    assert cli("campaign roster club.json --out club.json").status == 2 and not Path("none.md").exists()
