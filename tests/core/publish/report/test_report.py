import shutil
import threading
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import hulldown
from hulldown.publish.report.maps import discs, ground
from hulldown.publish.report.sample_game import sample_section
from wagers import EASIER, wager

NASTY = "<img src=x onerror=alert(1)></title></script>&amp;"
PACK = f"""house rules "{NASTY}" for tactical
rule "{NASTY}!":
    add 1 to hit_number
victory "{NASTY}?":
    after round:
        nobody wins when rounds_played is at least 2
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def comparison():
    return hulldown.compare(None, hulldown.load(hulldown.Text("nasty.rules", PACK)), games=60)


def test_the_page_stands_alone_and_users_text_stays_text(comparison):
    page = Page(hulldown.report(comparison))
    assert {NASTY, f"{NASTY}!", f"{NASTY}?", comparison.verdict} <= set(page.texts)
    assert all(result.verdict in page.texts for result in comparison.results)
    assert page.tags.count("script") == 1 and "svg" in page.tags and "img" not in page.tags
    assert not page.attributes & {"src", "href", "onerror"}


def test_it_leads_with_the_summary_and_its_charts_then_the_maps_and_how_to_repeat_it(comparison):
    html = hulldown.report(comparison)
    texts = Page(html).texts
    charted = [finding.measure for finding in comparison.findings if finding.text in comparison.summary]
    order = [*comparison.summary, "Where units fall", "Where units go", comparison.command, "The figures"]
    assert [texts.index(text) for text in order] == sorted(texts.index(text) for text in order)
    assert charted and set(charted) <= set(texts[: texts.index("Where units fall")])
    assert comparison.setting in texts[texts.index(comparison.summary[0]) - 2]


@pytest.mark.parametrize(
    ("name", "inches", "cell", "place"), [("tactical", None, 10, "C2"), ("tank_by_committee", 3, 26, "(7.5″, 4.5″)")]
)
def test_a_disc_lies_on_its_place_with_an_area_for_its_count(name, inches, cell, place):
    on = ground(hulldown.load(name), None)
    columns, rows = (24, 16) if inches else (8, 8)
    counts = [0.5 * (n == cell) for n in range(columns * rows)]
    maps = {"columns": columns, "rows": rows, "inches": inches, "falls": {"before": counts, "after": [2]}}
    (disc,), (largest,) = (ElementTree.fromstring(discs(maps, "falls", when, on)) for when in ("before", "after"))
    board = ElementTree.fromstring(on["picture"])
    assert disc[0].text == f"{place}: 0.5 a game"
    assert float(largest.get("r")) == pytest.approx(2 * float(disc.get("r")), abs=0.02)
    if inches:
        scale, south = float(board.get("data-scale")), float(board.get("data-origin-y"))
        assert (float(disc.get("cx")) / scale, (south - float(disc.get("cy"))) / scale) == pytest.approx((7.5, 4.5))
    else:
        (square,) = [part for part in board.iter() if part.get("data-place") == place]
        assert square.get("transform") == f"translate({disc.get('cx')} {disc.get('cy')})"
    assert not units_among(board.iter())


def test_a_game_with_no_board_or_a_run_with_no_games_still_has_a_page():
    assert "red: throw" in Page(hulldown.report(hulldown.compare(None, wager(EASIER), games=1))).texts
    (stop := threading.Event()).set()
    assert "No games were played." in Page(hulldown.report(hulldown.compare(None, wager(EASIER), stop=stop))).texts


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_the_sample_game_can_be_stepped_through_in_a_browser(comparison):
    playwright = pytest.importorskip("playwright.sync_api")
    game, complaints = comparison.sample_game(), []
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.on("console", complaints.append)
        page.on("pageerror", complaints.append)
        page.set_content(hulldown.report(comparison))
        assert page.locator(".unit:visible").count() == 0
        page.click("#next")
        assert game.history[0].choice in page.inner_text("#log .now")
        page.locator("#log li").last.click()
        assert page.locator(".unit:visible").count() == len(game.view()["units"])
        page.click("#back")
        assert game.history[-2].choice in page.inner_text("#log .now")
    assert not complaints


@pytest.mark.parametrize("name", ["western_desert", "tank_by_committee"])
def test_each_step_shows_the_units_where_they_stood(name):
    rules = hulldown.load(name)
    game, bot = rules.start(seed=3), hulldown.Bot("random")
    while not game.over and len(game.history) < 40:
        game.play(bot.choose(game))
    section = sample_section(game)
    board = ElementTree.fromstring(section[section.index("<svg") : section.index("<ol")])
    for step, position in enumerate(game.replay()):
        alone = ElementTree.fromstring(hulldown.picture(position.view(), rules.drawing))
        shown = [part for part in board.iter() if int(part.get("data-steps", "-1"), 16) >> step & 1]
        assert units_among(shown) == units_among(alone.iter())
        assert len(units_among(shown)) == len(position.view()["units"])


def units_among(parts):
    return sorted((part.get("data-unit"), part.get("data-at")) for part in parts if part.get("data-unit"))
