import os
import re
from functools import cache
from pathlib import Path

import pytest

import hulldown
from hulldown.authoring.prose import checks
from hulldown.language.syntax import nodes as s
from hulldown.play.api import configuration_of
from hulldown.publish.rulebook.page import bare
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.generated import Generator

EXHAUSTIVE = bool(os.environ.get("HULLDOWN_EXHAUSTIVE"))
SHIPPED = sorted(Path(__file__).parents[2].glob("rules/*/*.rules"))
PACKS = [path for path in SHIPPED if re.search("^house rules", path.read_text(encoding="utf-8"), re.M)]
MOST_WORDS = {
    "tactical": 1200,
    "tank_by_committee": 2500,
    "tank_battles": 3500,
    "western_desert": 4500,
    "tank_war": 5500,
}


@cache
def rules_of(game, *packs, **options):
    return hulldown.load(game, *packs, options=options)


@cache
def book(game, *packs, **options):
    return hulldown.rulebook(rules_of(game, *packs, **options), "md", "rules")


def row(name, text):
    return re.search(rf"^\| \*\*{name}\*\* \| (.*) \|$", text, re.M)[1].split(" | ")


@pytest.mark.parametrize(("game", "most"), MOST_WORDS.items())
def test_a_book_is_short_sound_and_free_of_raw_names(game, most):
    text = book(game)
    assert len(text.split()) <= most
    assert not re.search(r"\w\\?_\w|\bbots?\b|## Other rules", text) and "†" in text
    assert checks.book_problems(configuration_of(rules_of(game)).loaded) == []


def undescribed(path):
    """A shipped pack without its chapters, or the descriptions of its rules."""
    text = re.sub(r"(?m)^(replace )?chapter .*\n(( .*)?\n)*", "", path.read_text(encoding="utf-8"))
    return hulldown.Text(path.name, re.sub(r'(?m)(?<!,\n)^ +".*"\n', "", text))


@pytest.mark.parametrize("path", PACKS if EXHAUSTIVE else PACKS[::9], ids=lambda path: path.stem)
def test_a_shipped_house_rule_with_no_description_is_one_sentence(path):
    pack = undescribed(path)
    printing = Printing(hulldown.load(re.search(r'^house rules ".*" for (\w+)', pack.text, re.M)[1], pack))
    generator, summed_up = Generator(printing), set()
    for thing in printing.each(s.Declaration, "rule", "victory", "action", "check"):
        if (thing.layer or thing.edited_by) and not (thing.prose or generator.is_machinery(thing)):
            (said,) = (bare(block.text) for block in generator.sentences(thing, brief=True))
            assert re.fullmatch(r"[A-Z][^.]+\.", re.sub(r"\d\.\d", "", said)) and len(said.split()) <= 70, said
            summed_up |= {thing.at.line} if "--part details" in said else set()
    assert {it.line for it in checks.undescribed(printing.loaded)} == summed_up


def test_tacticals_book_follows_its_options():
    usual = book("tactical")
    assert [row(unit, usual)[1] for unit in ("Soldier", "Tank", "Artillery")] == ["1", "2", "3"]
    assert "2 in 3" in usual and "and 5 at any longer range" in usual and "5 units inside" in usual
    young = book("tactical", ranges="short", easy_hits="yes", size=6, army="guns")
    assert [row(unit, young)[1] for unit in ("Soldier", "Tank", "Artillery")] == ["1", "1", "2"]
    assert "and 3 at any longer range" in young and "3 of the four middle" in young and "3 artillery pieces" in young
    assert "5 units on the sixteen middle squares" in book("tactical", centre="middle_sixteen")
    assert "Hold the centre" not in book("tactical", race_only="yes")


def test_tacticals_diagram_counts_range_in_rings():
    sketch = book("tactical").partition("Range is counted in rings")[0].rpartition("```text")[2]
    attackers_row = next(line for line in sketch.splitlines() if "[r:A]" in line)
    assert re.findall(r"\d", attackers_row)[1:] == ["1", "1", "2", "3", "4"]  # from column B, on a board of six


def test_a_figure_that_follows_a_die_is_not_taken_for_it():
    text = " ".join(book("tank_war").split())
    assert "Up to 2: friendly fire" in text and "3 or more: flight" in text and "On 4 or more its turret" in text


def test_a_house_rule_on_cover_is_named_only_where_it_bears():
    def small_print(terrain):
        units = "  - {id: a1, type: motorised_infantry, side: allies, at: D4, facing: S}\n"
        units += "  - {id: x1, type: panzer_3, side: axis, at: D5, facing: N}\n"
        scenario = f"game: western_desert\nfirst: allies\nterrain: {{D5: {terrain}}}\nunits:\n{units}"
        game = rules_of("western_desert", "base_game_extras").start(hulldown.Text("one.yaml", scenario), seed=1)
        game.play("fire a1 x1")
        return hulldown.battle_report(game)

    assert ["house to house" in small_print(terrain) for terrain in ("town", "road")] == [True, False]


def test_the_deserts_terrain_table_and_clock():
    text = book("western_desert")
    assert row("Clear", text) == row("Road", text) == ["free", "–", "–", "–", "–"]
    assert row("Town", text) == ["stop", "yes", "yes", "yes", "–"]
    assert row("Hill", text) == row("Dune", text) == ["stop", "yes", "from the front", "yes", "+1"]
    assert row("Rough", text) == ["stop", "–", "yes", "yes", "–"]
    assert row("Wadi", text) == row("Minefield", text) == ["stop", "–", "–", "–", "–"]
    assert row("Salt marsh", text)[0] == "barred"
    assert row("88 mm gun", text) == ["towed anti-tank", "4", "8", "10", "1", "2"]
    assert "**5 minutes**" in text and "goes 1 hex further" in text
    periods = "Sunrise glare | 06:30 | 08:00", "Heat haze | 12:00 | 13:30", "Sunset glare | 17:30 | 19:30"
    assert all(period in text for period in periods)


def test_tank_wars_book_has_its_measuring_skills_and_platoons():
    text = book("tank_war")
    assert "**nearest edges**" in text and "29 in 216" in text and "7 in 12" in text
    assert re.findall(r"\*\*([\w ]+)\*\* \(always\)", text) == [
        "Quick Reflexes",
        "Lead Foot",
        "Crank Head",
        "Eye for Terrain",
    ]
    assert "| Half-track | 9″ | 2 | 18″ | 1 |" in text
    assert "| Sherman | commander | 1 | regular | company network |" in text
    assert "gives +2 to its own platoon, and +1 to any other. With a regular crew it costs 225 points" in text
    assert "[al:She]" in text and "[ax:4G]" in text


def test_tank_battles_book_is_of_the_real_game():
    text = book("tank_battles")
    assert "up to 12″ long and 6″ wide" in text and "**Load** a dart" in text and "D100" not in text
    assert [row(f"{n}-cannon tank", text)[:2] for n in ("One", "Four")] == [["3", "18″"], ["12", "0″"]]
    assert "the attacker loses 1" in text and "the defender loses 1" in text and "5 in 12" in text


def test_the_committees_book_has_its_cards_and_shapes():
    text = book("tank_by_committee")
    assert "100 **tank cards**" in text and "18 **attack type cards**: 6 of damage, and 3 each" in text
    assert "2.5″ ahead and 0.5″ aside" in text and "60° wide and 7″ long" in text
    assert "A ray to the right stops at the first tank" in text
