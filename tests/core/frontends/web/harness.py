"""A real `hulldown serve`, and visitors to it in real Chromium, watched for faults and for controls left unused."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from hulldown.frontends.service.shelves.shelf import Shelf
from hulldown.frontends.service.store import FILE, Store

PATIENCE = int(os.environ.get("PATIENCE", "60000"))  # milliseconds; only a failing test waits so long
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
# Chromium draws its address bar's pop-ups as pages, in a process for each window. This list replaces Playwright's own.
BARE = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,MediaRouter,PaintHolding"
BARE += ",HttpsUpgrades,NetworkTimeServiceQuerying,OptimizationHints,DestroyProfileOnBrowserClose"
# A tab keeps one process from page to page, and with it the scripts that it has compiled.
BARE += ",RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess"
THRIFTY = ["--disable-gpu", "--js-flags=--no-opt --no-maglev"]  # no page lives long enough to repay optimising
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the lightest first
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
# With no graphics card, drawing the frames of menus and ripples costs more than all the rest. And a test presses a
# button twice, or opens a dialog while the last is closing, sooner than a person would.
STILL = """const still = new CSSStyleSheet();
still.replaceSync(`@layer { *, ::before, ::after { transition: none !important; animation: none !important; } }
    .q-ripple, .q-dialog[aria-modal=false] { display: none !important; }`);
document.adoptedStyleSheets = [still];
window.hulldown = { bounce: 0 };"""
SHARED = ("masthead: ", "picker: ")  # are on every page, and the tours of Games use them all
_CENSUS = Path(__file__).with_name("census.js")
_NO_SERVER = re.compile("ERR_CONNECTION_|ERR_EMPTY_RESPONSE|ERR_INTERNET_DISCONNECTED|WebSocket (connection to|is al)")


class Server:
    def __init__(self, folder, *options, prelude="pass"):
        self._prelude = prelude
        self.folder, self.port, self.log, self.options = folder, 0, folder / "stderr.txt", options
        self.start()

    def start(self):
        program = f"{self._prelude}; from hulldown.frontends.cli import main; main()"
        command = [sys.executable, "-c", program, "serve", "--port", str(self.port), "--data", str(self.folder)]
        alone = outside() | {"PATH": ""}  # with Node at hand, it would spend ten seconds on compiling a site
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.options], stdout=subprocess.PIPE, stderr=log, text=True, cwd=self.folder, env=alone
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])

    def stop(self):
        self.process.kill()
        self.process.communicate()


def outside():
    """NiceGUI behaves otherwise when it finds pytest's variables."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


@contextmanager
def chromium(*addresses):
    """It can reach only loopback and those `addresses`. A route would do too, but would turn off its cache."""
    home = "--host-resolver-rules=MAP * ~NOTFOUND" + "".join(f", EXCLUDE {it}" for it in ("127.0.0.1", *addresses))
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[home, BARE, *THRIFTY, "--no-proxy-server"])
        yield browser
        browser.close()


def live(page, path=None):
    """Waits until a page that has just been loaded can talk to the server."""
    if path:
        page.goto(path)
    page.wait_for_function("window.did_handshake === true")
    return page


@contextmanager
def loading(page):
    """The block leads to another page, or to this one afresh."""
    page.evaluate("window.leftBehind = true")  # one navigation may be overtaken by another
    yield
    page.wait_for_function("!window.leftBehind && document.readyState === 'complete'")
    live(page)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def tab_to(page, name):
    """Presses Tab until the keyboard is on the control of that name, and then Enter."""
    reached = """(name) => [...document.querySelectorAll(":is(a, button, input, .q-field *):focus")]
        .some((control) => (control.ariaLabel ?? control.innerText).split("\\n").includes(name))"""
    for _ in range(40):
        if page.evaluate(reached, name):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def more(place, item):
    """Picks from the menu of a file."""
    button(place, "More").click()
    getattr(place, "page", place).locator(".q-menu").get_by_text(item, exact=True).click()


def upload(page, name, text, label="Open"):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    raw = text if isinstance(text, bytes) else text.encode()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": raw})


def downloaded(page):
    return downloaded_by(page, button(page, "Download").click)


def downloaded_by(page, act):
    with page.expect_download() as download:
        act()
    return download.value.path().read_text()


class Visitors:
    """Calling it gives a live page in a browser of its own; `phone=True` makes that narrow.

    `close` fails on an error in any console, an exception in the server's log, or a request to another host.
    """

    def __init__(self, server, browser, spares=None):
        self.server, self._browser, self._spares = server, browser, defaultdict(list) if spares is None else spares
        self._used, self._faults, self._logged = [], [], len(server.log.read_text())
        self._census = defaultdict(set)
        self._listeners = {"request": self._asked, "console": self._said, "weberror": self._failed}

    def __call__(self, path="/", phone=False):
        spares = self._spares[self.server.url, phone]
        context = spares.pop() if spares else self._new_context(phone)
        self._used.append((context, spares))
        for event, listener in self._listeners.items():
            context.on(event, listener)
        page = context.pages[0] if context.pages else context.new_page()
        stored = {"origin": self.server.url, "storageTypes": "local_storage"}
        (session := context.new_cdp_session(page)).send("Storage.clearDataForOrigin", stored)
        session.detach()
        return live(page, path)

    def tab(self, page, path):
        """Another page in the same browser."""
        return live(page.context.new_page(), path)

    def _new_context(self, phone):
        size = PHONE if phone else DESKTOP
        context = self._browser.new_context(base_url=self.server.url, viewport=size, has_touch=phone)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(STILL)
        context.add_init_script(path=_CENSUS)
        return context

    def _asked(self, request):
        if request.url.startswith("http") and not re.match(rf"http://[\d.]+:{self.server.port}/", request.url):
            self._faults.append(f"asked for {request.url}")

    def _said(self, message):
        if message.text.startswith("census "):
            what, path, name = json.loads(message.text.removeprefix("census "))
            self._census[what, re.sub("/[0-9a-f]{16}$", "/*", path)].add(name)
        elif message.type == "error" and not _NO_SERVER.search(message.text):
            self._faults.append(message.text)

    def _failed(self, fault):
        self._faults.append(str(fault.error))

    def unused(self, *paths, but=SHARED):
        """The controls that those pages offered in this test, and that nobody used. A match's page is `/play/*`.

        A game names its own orders, so their buttons count by kind: one that is pressed stands for the rest.
        """
        assert all(self._census["offered", path] for path in paths), f"nobody went to some of {paths}"
        offered, used = (set().union(*(self._census[what, it] for it in paths)) for what in ("offered", "used"))
        return {name for name in offered - used if not name.startswith(but)}

    def stored(self, page, read, expected):
        """Waits until `read`, given that browser's `Shelf` as it is on the disk, returns what is `expected`."""
        key = next(it["value"] for it in page.context.cookies(page.url) if it["name"] == "hulldown_visitor")
        end = time.monotonic() + PATIENCE / 1000
        while True:
            with tempfile.TemporaryDirectory() as folder:  # the server lets nobody else open its own
                for part in self.server.folder.glob(f"{FILE}*"):
                    shutil.copy(part, folder)
                with closing(Store(Path(folder))) as store:
                    found = read(Shelf(store, key))
            if found == expected or time.monotonic() > end:
                break
            page.wait_for_timeout(100)
        assert found == expected, found

    def close(self):
        for context, spares in self._used:
            for page in context.pages[1:]:
                page.close()
            for page in context.pages:  # it is kept, since a new one would compile every script again
                page.goto(f"{self.server.url}/api/games")
            for event, listener in self._listeners.items():
                context.remove_listener(event, listener)
            context.clear_cookies()
            spares.append(context)
        assert not self._faults, self._faults
        log = self.server.log.read_text()[self._logged :]
        assert not re.search("Traceback|Error|Exception", log), log


def picked(part):
    """For `Visitors.stored`: a part of the selection, with files under their names."""

    def read(shelf):
        text = json.dumps(((shelf.note("selection") or {}).get("picks") or {}).get(part))
        return json.loads(re.sub(r'"\.(\w{16})"', lambda found: json.dumps(shelf.file(found[1]).name), text))

    return read


def titles(shelf):
    """For `Visitors.stored`."""
    return {file.name: file.title for file in shelf.files()}
