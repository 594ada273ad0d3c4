import json
import re
import shutil
from functools import cache
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import hulldown

NASTY = "<script>alert(1)</script> *a* _b_ [c](d) ![e](f) `g` | &amp; <img src=x> ~~h~~"
NASTY_PACK = f"""house rules "{NASTY}" for tactical
    "# {NASTY}"

change unit tank:
    "1. {NASTY}"
    range: 3

rule "{NASTY}":
    "- {NASTY}"
    add 1 to hit_number when target is tank

example "{NASTY}":
    given red tank r1 at C2
    then r1's range is 3
"""
CHARTED = """game "Charted"
sides: red, blue
chart result(total: number):
    1 or less: stunned
    2 to 3: burning
    4 or more: wrecked
track outcome: a result
track heat: 0
step game:
    roll damage: 2d6 - 1
    set outcome to result(damage)
    tidy_up
step tidy_up:
    "Sweep the table."
    red wins when not (outcome is burning or heat is more than 9)
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.text += " " * (tag in ("td", "th"))

    def handle_data(self, data):
        self.text += data


@cache
def rules_of(*names):
    return hulldown.load(*names)


def read(rules, form="html", part="all", **more):
    text = hulldown.rulebook(rules, form, part, **more)
    return Page(text if form == "html" else MarkdownIt().enable(["table", "strikethrough"]).render(text))


@pytest.fixture(scope="module", params=["html", "md"])
def club(request):
    packs = "no_sprinting", "fast_tanks", "heads_down"
    return cache(lambda part: " ".join(read(rules_of("tactical", *packs), request.param, part).text.split()))


@pytest.mark.parametrize("game", hulldown.games())
def test_every_game_prints_its_rules_and_whatever_it_marks_as_ours(game):
    rules = rules_of(game)
    page = read(rules, part="details", scenario=next(iter(rules.scenarios), None))
    assert len(page.ids) == len(set(page.ids)) and {link[1:] for link in page.links} <= set(page.ids)
    for entry in rules.index():
        if entry.kind in ("action", "step", "victory", "unit") or re.search(r"(?i)\bours?\b", entry.prose):
            assert entry.prose in page.text
    assert not re.search(r"[\x00-\x08]|\b(the|a) (the|a)\b", page.text)


def test_rules_are_said_in_english(club):
    text = club("details")
    for sentence in (
        "The target must be within the attacker’s range of the attacker.",
        "Roll D6 for the shot.",
        "If the target is a soldier and the distance from the attacker to the target is more than 1, add 1 to the hit",
        "For each side, at once and in secret",
    ):
        assert sentence in text
    assert "worth to a bot" not in text


def test_changes_are_marked_and_what_is_removed_is_gone(club):
    text = club("details")
    assert re.search(r"Tank \(?Changed by Fast tanks\)? 3 \(?changed\)? 2", text)
    assert "Replaced by No sprinting" in text and "House rule: Heads down" in text
    assert "the hit number is 4" in text and "the hit number is 5" not in text
    assert "Breakthrough" not in text and "onto the enemy's back row" not in club("reference")


def test_only_examples_that_still_hold_are_printed(club):
    text = club("details")
    assert "A point-blank shot needs a three" in text
    assert "A tank is no harder to hit" not in text  # its long shot now hits on a 4
    assert "A long shot at a soldier needs a six" not in text  # with both packs it needs a 5


def test_the_page_of_changes_has_nothing_else(club):
    text = club("changes")
    assert "Movement 2 3" in text and "Removed: the victory Breakthrough" in text
    assert re.search("is 4. ?It used to say: .* is 5.", text) and "Soldiers keep their heads down" in text
    assert "Artillery" not in text and "Range" not in text


def test_the_reference_and_the_unit_cards_follow_the_packs(club):
    assert re.search(r"Further away 4 \(?was 5.*House rule: Heads down", club("reference"))
    assert re.search(r"Tank.* 3 \(?was 2.*Fires and moves.*Artillery.*Stands and fires", club("units"))


def test_units_inherit_their_classes_figures():
    text = " ".join(read(rules_of("western_desert"), part="units").text.split())
    assert re.search(r"88 mm gun Move Range Defence 1 4 8 Towed gun.* Moves 2 in an HQ move. Soft. Defence 10", text)


def test_charts_negations_and_removed_steps():
    game = hulldown.Text("charted.rules", CHARTED)
    text = " ".join(read(hulldown.load(game)).text.split())
    assert "1 or less stunned 2 to 3 burning 4 or more wrecked" in text and "2D6 − 1" in text
    assert "If the outcome is not burning and the heat is at most 9, red wins." in text
    pack = 'house rules "Hot" for charted\nremove step tidy_up\n'
    pack += "change chart result(total: number):\n    2 to 3: wrecked\n    0: burning\n"
    text = " ".join(read(hulldown.load(game, hulldown.Text("hot.rules", pack)), part="rules").text.split())
    assert "1 or less stunned 2 to 3 changed wrecked" in text and "tidy" not in text.lower()


@pytest.mark.parametrize("form", ["html", "md"])
def test_users_text_stays_text(form):
    rules = hulldown.load("tactical", hulldown.Text("nasty.rules", NASTY_PACK))
    scenario = hulldown.Text("s.yaml", json.dumps({"game": "tactical", "title": NASTY, "description": f"+ {NASTY}"}))
    page = read(rules, form, scenario=scenario)
    assert not page.tags & {"script", "img", "s"} and all(link.startswith("#") for link in page.links)
    assert page.text.count("alert(1)") == page.text.count(NASTY)
    assert all(f"{lead} {NASTY}" in page.text for lead in ("#", "1.", "-", "+"))


def test_markdown_maps_show_where_units_stand():
    text = hulldown.rulebook(rules_of("tactical"), "md", "details", scenario="duel")
    assert ["2", ".", ".", "[r1]", ".", ".", ".", ".", "."] in [line.split() for line in text.splitlines()]


def test_an_export_prints_with_its_packs_marked():
    exported = hulldown.Text("club.json", json.dumps(rules_of("tactical", "fast_tanks", "no_sprinting").export()))
    text = read(hulldown.load(exported), part="details").text
    assert "Changed by Fast tanks" in text and "Replaced by No sprinting" in text


@pytest.mark.parametrize("arguments", [("pdf", "all"), ("html", "maps")])
def test_an_unknown_form_or_part_is_refused(arguments):
    with pytest.raises(ValueError, match="must be"):
        hulldown.rulebook(rules_of("tactical"), *arguments)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_every_quick_reference_prints_on_one_page():
    playwright = pytest.importorskip("playwright.sync_api")
    pages = {}
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        for game in (game for game in hulldown.games() if rules_of(game).scenarios):
            page.set_content(hulldown.rulebook(rules_of(game), part="reference"))
            for paper in ("A4", "Letter"):
                pages[game, paper] = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
        page.set_content(hulldown.rulebook(rules_of("tank_war", "ammunition", "shaken"), part="reference"))
        pages["with house rules"] = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter")))
        browser.close()
    assert set(pages.values()) == {1}, pages


def test_joined_groups_keep_their_brackets_and_a_limit_that_happens_once_says_so():
    pack = """house rules "Brackets" for tactical
value both(unit: unit): (unit's friends + unit's enemies) that are tank
value one(unit: unit): unit's friends + (unit's enemies that are tank)
rule "Cool":
    after attack:
        limit rounds_played to at most 5
"""
    text = hulldown.rulebook(hulldown.load(hulldown.Text("brackets.rules", pack)), "md", "changes")
    assert "(the unit’s friends + the unit’s enemies) that are" in text
    assert "the unit’s friends + (the unit’s enemies that are" in text
    assert "to 5 if it is higher" in text
