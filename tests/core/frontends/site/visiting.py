"""A plain file host on the loopback address, and a visitor who clicks. The benchmark uses them too."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_OFFERED = """#controls button[data-press]:enabled:not(.pl-cancel), #board .unit:is(.lit, .target) .counter,
    #board .place.lit .ground, #board .candidate, #board .feature.lit"""


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.down:
            self.close_connection = True
        elif zipped := self.server.zipped.get(Path(self.translate_path(self.path))):
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(self.path))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(zipped)))
            self.end_headers()
            self.wfile.write(zipped)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """While it is `down` it answers nothing. Files that are `zipped` are sent so."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.url, self.down, self.zipped = f"http://127.0.0.1:{self.server_port}", False, {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def answered(page, act):
    """Does something in a game, and waits until the page has drawn what came of it."""
    page.evaluate("""() => {
        window.answer = new Promise((done) => document.getElementById("match").addEventListener("answered", done));
    }""")
    act()
    page.evaluate(
        "Promise.race([answer, new Promise((_, fail) => setTimeout(fail, 60000, 'no answer'))]).then(() => 0)"
    )


def click_something(page, whims, finger=False):
    """Any button, or anything that is lit on the board. False once the game is over."""
    page.wait_for_function(
        "(offered) => document.querySelector(offered) || /wins?:|A draw/.test(orders.innerText)",
        arg=_OFFERED,
    )
    middle = page.evaluate(
        """([offered, whim]) => {
            const all = [...document.querySelectorAll(offered)];
            const one = all[Math.floor(whim * all.length)];
            one?.scrollIntoView({ block: "end" });
            const box = one?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        [_OFFERED, whims.random()],
    )
    if middle:
        answered(page, lambda: page.touchscreen.tap(*middle) if finger else page.mouse.click(*middle))
    return bool(middle)
