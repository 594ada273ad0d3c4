"""The fixtures of the browser tests. `harness` has what they are made of."""

from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path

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


_open = ExitStack()


@cache
def _browser():
    """With the windows that earlier tests are done with, by server and size. They have the pages' scripts compiled."""
    _open.callback(_browser.cache_clear)
    return _open.enter_context(harness.chromium()), defaultdict(list)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright holds an event loop while it is open, so it must not outlast these tests."""
    try:
        return (yield)
    finally:
        if not (nextitem and nextitem.path.is_relative_to(Path(__file__).parent)):
            _open.close()


@pytest.fixture
def browser():
    if not harness.CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    return _browser()[0]


@pytest.fixture
def visit(server, browser):
    yield (visitors := Visitors(server, browser, _browser()[1]))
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
