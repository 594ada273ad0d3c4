"""A real `hulldown serve` on the loopback address, and real Chromium to visit it."""

import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds; only a failing test waits so long
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
STAY_HOME = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"  # a route would turn off the browser's cache
# Chromium draws its address bar's pop-ups as pages, in a process for each window. This list replaces Playwright's own.
BARE = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,MediaRouter,PaintHolding"
BARE += ",HttpsUpgrades,NetworkTimeServiceQuerying,OptimizationHints,DestroyProfileOnBrowserClose"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the lightest first
# With no graphics card, drawing the frames of menus and ripples costs more than all the rest.
STILL = """const still = new CSSStyleSheet();
still.replaceSync(`@layer { *, ::before, ::after { transition: none !important; animation: none !important; } }
    .q-ripple { display: none; }`);
document.adoptedStyleSheets = [still];"""


class Server:
    def __init__(self, folder):
        self.folder, self.port, self.log = folder, 0, folder / "stderr.txt"
        self.start()

    def start(self):
        program = "from hulldown.frontends.cli import main; main()"
        command = [sys.executable, "-c", program, "serve", "--port", str(self.port), "--data", str(self.folder)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=self.folder, env=_outside_pytest()
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        """Killed without warning, and back on the same port with the same data."""
        self.stop()
        self.start()


def _outside_pytest():
    """NiceGUI behaves otherwise when it finds pytest's variables."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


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
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip("needs chromium on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[STAY_HOME, BARE])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def spare_contexts(browser):
    """Those that earlier tests are done with, by server and size. They have the pages' scripts in their caches."""
    return defaultdict(list)


@pytest.fixture
def visit(server, browser, spare_contexts):
    """`visit("/write")` is a page in a browser of its own, once it is live; `phone=True` makes it narrow.

    The test fails on a script's error, a traceback in the server, or a request to anywhere but the server.
    """
    used, faults, logged = [], [], len(server.log.read_text())

    def note(request):
        if request.url.startswith("http") and not request.url.startswith(f"{server.url}/"):
            faults.append(f"asked for {request.url}")

    def new_context(phone):
        context = browser.new_context(base_url=server.url, viewport=PHONE if phone else DESKTOP, has_touch=phone)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(STILL)
        return context

    def visit(path="/", phone=False):
        spares = spare_contexts[server.url, phone]
        context = spares.pop() if spares else new_context(phone)
        used.append((context, spares))
        context.on("request", note)
        page = context.new_page()
        stored = {"origin": server.url, "storageTypes": "local_storage"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
        page.on("pageerror", lambda fault: faults.append(str(fault)))
        page.goto(path)
        return _live(page)

    yield visit
    for context, spares in used:
        for page in context.pages:
            page.close()
        context.remove_listener("request", note)
        context.clear_cookies()
        spares.append(context)
    assert not faults
    assert "Traceback" not in (log := server.log.read_text()[logged:]), log


def _live(page):
    page.wait_for_function("window.did_handshake === true")
    return page


@pytest.fixture(scope="session")
def live():
    """`live(page)` waits until a page that has just been loaded can talk to the server."""
    return _live


@pytest.fixture(scope="session")
def pick():
    """`pick(page, "Scenario", "Duel")` chooses from a drop-down."""

    def pick(page, label, option, several=False):
        field = page.locator(".q-select", has=page.locator(".q-field__label").get_by_text(label, exact=True))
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
