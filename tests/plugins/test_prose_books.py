import re
from functools import cache

import pytest

import hulldown

MOST_WORDS = {
    "tactical": 1200,
    "tank_by_committee": 2500,
    "tank_battles": 3500,
    "western_desert": 4500,
    "tank_war": 5500,
}


@cache
def book(game, *packs, **options):
    return hulldown.rulebook(hulldown.load(game, *packs, options=options), "md", "rules")


def row(name, text):
    return re.search(rf"^\| \*\*{name}\*\* \| (.*) \|$", text, re.M)[1].split(" | ")


@pytest.mark.parametrize(("game", "most"), MOST_WORDS.items())
def test_a_book_is_short_sound_and_free_of_raw_names(game, most):
    text = book(game)
    assert len(text.split()) <= most
    assert not re.search(r"\w\\?_\w|\bbots?\b|## Other rules", text) and "†" in text
    assert hulldown.check(game) == []


def test_tacticals_book_follows_its_options():
    usual = book("tactical")
    assert [row(unit, usual)[1] for unit in ("Soldier", "Tank", "Artillery")] == ["1", "2", "3"]
    assert "2 in 3" in usual and "and 5 at any longer range" in usual and "5 units inside" in usual
    young = book("tactical", ranges="short", easy_hits="yes", size=6, army="guns")
    assert [row(unit, young)[1] for unit in ("Soldier", "Tank", "Artillery")] == ["1", "1", "2"]
    assert "and 3 at any longer range" in young and "3 of the four middle" in young and "3 artillery pieces" in young
    assert "5 units on the sixteen middle squares" in book("tactical", centre="middle_sixteen")
    assert "Hold the centre" not in book("tactical", race_only="yes")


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
