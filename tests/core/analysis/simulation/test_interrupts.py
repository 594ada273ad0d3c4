"""Ctrl-C stops work that is under way in WebAssembly, and leaves no thread behind."""

import signal
import subprocess
import threading
import time

import pytest

import hulldown
from hulldown.analysis.simulation import cores
from hulldown.analysis.simulation.series import Series

RULES = hulldown.load("tactical")
HOURS = 10_000_000  # a budget that would take as long


@pytest.mark.parametrize(
    "work",
    [
        lambda budget: hulldown.Bot("search", budget=budget).choose(RULES.start("duel", seed=1)),
        lambda budget: hulldown.simulate(RULES, "duel", games=1, bots=["search"], budget=budget),
        lambda budget: Series.of(RULES, "duel", "search", 0, "wasm", budget).record(),
    ],
    ids=["choose", "simulate", "sample game"],
)
def test_ctrl_c_stops_a_search(work):
    work(1)
    threads = set(threading.enumerate())
    heard = threading.Event()

    def press():
        """Again if need be: Python drops an interrupt that falls inside a callback of the garbage collector."""
        pause = 0.2
        while not heard.wait(pause):
            signal.raise_signal(signal.SIGINT)
            pause = 10

    finger, began = threading.Thread(target=press), time.process_time()
    with pytest.raises(KeyboardInterrupt):
        try:
            finger.start()
            work(HOURS)
        finally:
            heard.set()
    finger.join()
    assert set(threading.enumerate()) <= threads
    assert time.process_time() - began < 30  # a search that ran to its end would raise it too
    assert work(1)


def test_a_process_is_kept_from_ctrl_c_on_windows_too(monkeypatch):
    asked, popen = [], subprocess.Popen

    def start(command, creationflags, **more):
        asked.append((creationflags, more["start_new_session"]))
        return popen(command, **more)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start)
    monkeypatch.setattr(cores, "PATIENCE", -1)
    assert hulldown.simulate(hulldown.load("pig"), games=1, bots=["random"], engine="python", jobs=2).games == 1
    assert asked == [(0x200, True)]
