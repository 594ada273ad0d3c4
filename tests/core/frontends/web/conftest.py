"""The fixtures of the browser tests. `harness` has what they are made of."""

from collections import defaultdict

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from core.frontends.web import harness
from core.frontends.web.harness import Server, Visitors


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("workbench"))
    yield server
    server.stop()


@pytest.fixture(scope="session")
def new_server():
    """`new_server(folder)` is one of a test's own, which it must stop."""
    return Server


@pytest.fixture(scope="module")
def browser():
    """Playwright holds an event loop while it is open, so it must not outlast these tests."""
    if not harness.CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def spare_contexts(browser):
    """Those that earlier tests are done with, by server and size. They have the pages' scripts in their caches."""
    return defaultdict(list)


@pytest.fixture
def visit(server, browser, spare_contexts):
    yield (visitors := Visitors(server, browser, spare_contexts))
    visitors.close()


@pytest.fixture(scope="session")
def live():
    """`live(page)` waits until a page that has just been loaded can talk to the server."""
    return harness.live


@pytest.fixture(scope="session")
def pick():
    """`pick(page, "Scenario", "Duel")` chooses from a drop-down."""

    def pick(page, label, option, several=False):
        field = page.locator(".q-select", has=page.locator(".q-field__label").get_by_text(label, exact=True)).last
        entry = page.get_by_role("option", name=option, exact=True)
        field.click()
        try:
            entry.click(timeout=5000)
        except PlaywrightTimeout:  # an earlier pick redrew the field, and shut it
            page.keyboard.press("Escape")
            expect(page.get_by_role("listbox")).to_have_count(0)
            field.click()
            entry.click()
        if several:
            page.keyboard.press("Escape")
        expect(page.get_by_role("listbox")).to_have_count(0)

    return pick
