import shutil
import threading
from html.parser import HTMLParser

import pytest

import hulldown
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
        assert page.locator(".piece:visible").count() == 0
        page.click("#next")
        assert game.history[0].choice in page.inner_text("#log .now")
        page.locator("#log li").last.click()
        assert page.locator(".piece:visible").count() == len(game.view()["units"])
        page.click("#back")
        assert game.history[-2].choice in page.inner_text("#log .now")
    assert not complaints
