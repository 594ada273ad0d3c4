import cmath
import math
import random
import re
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import hulldown

OPEN_GROUND = """game: tank_by_committee
table: {width: 240, depth: 240}
units:
  - {id: r1, type: tank, side: red, at: [60, 60], facing: 20}
  - {id: b1, type: tank, side: blue, at: [180, 180], facing: 250}
"""
SKEWED = """house rules "Skewed treads" for tank_by_committee
rule "Skewed":
    add 0.3" to black_mark_aside
    add 10 to black_mark_turn
"""


def printed(rules):
    pictures = re.findall(r'<svg[^>]*class="card".*?</svg>', hulldown.rulebook(rules, part="cards"))
    return {card.get("data-card"): card for card in map(ElementTree.fromstring, pictures)}


def mark(card, colour):
    """Measured on the paper: from the card's centre in inches, x right and y up, and the angle turned clockwise."""
    left, top, width, height = map(float, card.get("viewBox").split())
    inch = width / float(card.get("width").removesuffix("in"))
    assert height / float(card.get("height").removesuffix("in")) == inch
    x, y, turn = map(float, re.findall(r"-?[\d.]+", card.find(f"*[@data-mark='{colour}']").get("transform")))
    return complex(x - left - width / 2, top + height / 2 - y) / inch, turn


def laid(centre, facing, under, over):
    """Where a card lies when its gray mark is put on the black mark of another."""
    (black, black_turn), (gray, gray_turn) = mark(under, "black"), mark(over, "gray")
    heading = facing + black_turn - gray_turn
    return centre + black * cmath.rect(1, -math.radians(facing)) - gray * cmath.rect(1, -math.radians(heading)), heading


def test_the_whole_deck_is_printed_at_its_true_size():
    cards = printed(hulldown.load("tank_by_committee"))
    assert {(card.get("width"), card.get("height")) for card in cards.values()} == {("2.5in", "3.5in")}
    assert Counter(len(card.findall("*[@data-mark]")) for card in cards.values()) == {2: 100, 0: 18}
    aims = {name: [line.get("transform") for line in card.findall("*[@class='aim']")] for name, card in cards.items()}
    assert aims["lunge_left_ray_left"] == ["rotate(-45)"] and aims["shift_left_cone_right"] == [
        "rotate(15)",
        "rotate(75)",
    ]
    assert Counter(map(len, aims.values())) == {1: 30, 2: 30, 0: 58}
    aimed = (cards[name] for name in cards if aims[name])  # all forward of the centre, where y is less than 0
    assert all(float(it.get("y")) > 9 for card in aimed for it in card.iter() if it.tag.endswith("text"))


@pytest.mark.parametrize("packs", [(), (hulldown.Text("skewed.rules", SKEWED),)], ids=["plain", "house-ruled"])
def test_gray_laid_on_black_on_paper_gives_the_position_that_play_gives(packs):
    rules = hulldown.load("tank_by_committee", *packs)
    cards, moves = printed(rules), set()
    for seed in range(12):
        game, chance = rules.start(hulldown.Text("open.yaml", OPEN_GROUND), seed=seed), random.Random(seed)
        while not str(game.choices()[0]).startswith("program"):
            game.play("decline")
        start = game.view()
        piles = {card["side"]: [card["id"]] for card in start["cards"] if card["pile"] == "treads"}
        while not game.view()["tracks"]["rounds_played"]:
            side, choices = game.to_act[0], [str(choice) for choice in game.choices()]
            # An attack that only damages pushes nobody about.
            choice = next((each for each in choices if "damage" in each), chance.choice(choices))
            piles[side] += choice.split()[1:] * choice.startswith("program")
            game.play(choice, side=side)
        for before, after in zip(start["units"], game.view()["units"], strict=True):
            centre, facing, pile = complex(*before["at"]), before["facing"], piles[before["side"]]
            for under, over in pairwise(pile):
                centre, facing = laid(centre, facing, cards[under], cards[over])
                moves.add(mark(cards[over], "gray"))
            assert abs(centre - complex(*after["at"])) < 0.03 and facing % 360 == after["facing"]
    assert len(moves) == 10


def test_markdown_lists_the_cards():
    text = hulldown.rulebook(hulldown.load("tank_by_committee"), "md", "cards")
    assert text.count("2.5″ by 3.5″") == 118
