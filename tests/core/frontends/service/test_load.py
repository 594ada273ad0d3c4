"""Crowds, long matches, many matches and a failing store. Work is counted here, and timed in the benchmarks."""

import gc
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import uvicorn

import hulldown
from hulldown.frontends.http import Service, create_app, server
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.journal import Journal, Shelf
from hulldown.frontends.service.matches import registry as matches
from hulldown.frontends.service.matches.cursors import Cursors
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.store import FILE
from hulldown.frontends.service.workers import WorkerPool
from hulldown.play.engine import runtime
from hulldown.play.loading import loaded

THROWS = """game "Throws"
sides: red, blue
track total on each side: 0
step game:
    repeat until game_over:
        for each side in sides:
            side takes an action
action throw:
    roll luck: d6
    set side's total to side's total + luck
action wait:
    set side's total to side's total
action concede:
    side loses
"""
SOURCE = hulldown.Text("throws.rules", THROWS)


def play(opened, choice="throw", times=1):
    for _ in range(times):
        token = opened.seats[opened.match.state(None)["to_act"][0]]
        opened.match.play(token, opened.match.state(token)["position"], choice)


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)

    def spy(*arguments, **more):
        calls.append(arguments)
        return real(*arguments, **more)

    monkeypatch.setattr(owner, name, spy)
    return calls


def crashed(folder):
    """A copy of a running server's files, as a kill would leave them."""
    return shutil.copytree(folder, folder.with_name(f"{folder.name}-crashed"))


def test_a_crowd_compiles_its_rules_once_and_again_once_after_a_restart(tmp_path, monkeypatch):
    setup = Setup("tactical", (hulldown.Text("crowd.rules", 'house rules "Crowd" for tactical\n'),), scenario="duel")
    loads, programs = counted(monkeypatch, loaded, "LoadedRules"), counted(monkeypatch, runtime, "compile_ruleset")
    with Service(tmp_path) as service, ThreadPoolExecutor(20) as pool:
        keys = list(pool.map(lambda _: service.matches.start(setup).match.id, range(20)))
    assert (len(loads), len(programs)) == (1, 1)
    with closing(sqlite3.connect(tmp_path / FILE)) as db, db:  # rules that this process has not met
        db.execute("UPDATE saves SET save = replace(save, 'Crowd', 'Throng')")
    with Service(tmp_path) as service, ThreadPoolExecutor(20) as pool:
        assert [match.id for match in pool.map(service.matches.get, keys)] == keys
    assert (len(loads), len(programs)) == (2, 2)


def test_a_long_match_is_seldom_saved_whole_and_survives_a_crash(tmp_path, monkeypatch):
    with Service(tmp_path / "data") as service:
        opened = service.matches.start(Setup(SOURCE), seed=1)
        play(opened, times=150)
        saves = counted(monkeypatch, hulldown.Game, "saved")
        play(opened, times=150)
        assert len(saves) <= 6  # each is an eighth longer than the last
        assert service.store.match(opened.match.id).turns
        copy, before = crashed(tmp_path / "data"), opened.match.state(opened.seats["red"], "")
    for folder, loose in ((copy, True), (tmp_path / "data", False)):
        with Service(folder) as service:
            assert bool(service.store.match(opened.match.id).turns) == loose
            assert service.matches.get(opened.match.id).state(opened.seats["red"], "") == before


def test_an_undo_and_a_deletion_take_the_stored_turns_with_them(tmp_path):
    with Service(tmp_path / "data") as service:
        opened, other = (service.matches.start(Setup(SOURCE), seed=1) for _ in range(2))
        for each in (opened, other):
            play(each, "wait", 40)
        opened.match.undo(opened.seats["blue"], opened.match.state(opened.seats["blue"])["position"])
        play(opened, "throw", 2)
        other.match.delete(other.host)
        copy = crashed(tmp_path / "data")
    with closing(sqlite3.connect(copy / FILE)) as db:
        assert db.execute("SELECT id FROM turns UNION SELECT id FROM saves").fetchall() == [(opened.match.id,)]
    with Service(copy) as service:
        game = hulldown.resume(hulldown.Text("save.json", service.matches.get(opened.match.id).save(opened.host)))
    assert [turn.choice for turn in game.history] == ["wait"] * 39 + ["throw"] * 2


def test_a_stored_turn_that_replays_differently_is_told_of(tmp_path):
    with Service(tmp_path / "data") as service:
        opened = service.matches.start(Setup(SOURCE), seed=1)
        play(opened, times=41)
        copy = crashed(tmp_path / "data")
    with closing(sqlite3.connect(copy / FILE)) as db, db:
        assert db.execute("UPDATE turns SET dice = '[7]' WHERE number = 40").rowcount == 1
    with Service(copy) as service:
        state = service.matches.get(opened.match.id).state(None)
        assert state["to_act"] == ["red"] and "(1 by red) now replay differently" in state["notices"][-1]["text"]


def test_a_worker_is_sent_the_save_once_and_then_only_the_latest_turns():
    shelf, loans = Shelf(), []

    class Here:
        def run(self, task, loan):
            loans.append(loan)
            return task(loan)

    def after(game, choice, times):
        game = game.copy()
        for _ in range(times):
            game.play(choice)
        return game

    journal = Journal.of(start := after(hulldown.load(SOURCE).start(seed=1), "throw", 100))
    for _ in range(20):
        assert journal.ask(Here(), shelf.open).history == journal.game.history
        journal = journal.played_on(after(journal.game, "throw", 3))
    assert [bool(loan.save) for loan in loans] == [False, True] + [False] * 19
    assert max(len(loan.turns) for loan in loans[2:]) < 100
    # The latest turns are the same, and an earlier one is not.
    journal = journal.undone(after(after(start, "wait", 1), "wait", 60))
    assert journal.ask(Here(), shelf.open).history == journal.game.history
    journal = journal.undone(after(after(start, "throw", 1), "wait", 60))
    assert journal.ask(Here(), shelf.open).history == journal.game.history


def test_a_reader_that_keeps_up_costs_nothing_for_the_old_events():
    reads = []

    class Watched:
        def __init__(self, event):
            self.event = event

        def __getattr__(self, name):
            reads.append(self)
            return getattr(self.event, name)

    game = hulldown.load(SOURCE).start(seed=1)
    for _ in range(30):
        game.play("throw")
    log, cursors = list(map(Watched, game.log())), Cursors()
    cursor = cursors.after(log[:-2], "")["cursor"]
    reads.clear()
    answer = cursors.after(log, cursor)
    assert (answer["start"], set(reads)) == (len(log) - 2, set(log[-2:]))
    assert Cursors().after(log, cursor) == answer  # as after a restart
    assert cursors.after(log[:5], cursor)["start"] == 0  # as after an undo


def test_matches_that_have_ended_leave_the_memory_and_push_out_no_other(tmp_path, monkeypatch, small_heap):
    monkeypatch.setattr(matches, "_KEPT_OPEN", 5)
    with Service(tmp_path) as service:
        going, ended = weakref.ref(service.matches.start(Setup(SOURCE)).match), []
        for _ in range(40):
            play(opened := service.matches.start(Setup(SOURCE)), "concede")
            ended.append(weakref.ref(opened.match))
        gc.collect()
        assert going() and sum(bool(match()) for match in ended) == 10


def test_a_server_collects_its_garbage_as_it_goes(service, small_heap, monkeypatch):
    class Knot:
        def __init__(self):
            self.itself = self

    def serve(*_):
        first = weakref.ref(Knot())
        for _ in range(30_000):
            Knot()
        left.append(first())

    left, usual = [], gc.get_threshold()
    monkeypatch.setattr(uvicorn.Server, "run", serve)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    monkeypatch.setattr(gc, "freeze", gc.collect)
    try:
        gc.set_threshold(400_000)  # as the command line has it
        with server.listen("127.0.0.1", 0) as listener:
            server.run(create_app(service), service, listener)
    finally:
        gc.set_threshold(*usual)
    assert left == [None]


@pytest.mark.parametrize("failures", [1, 4])
def test_a_bot_whose_choice_cannot_be_stored_tries_again_and_says_so(service, monkeypatch, until, failures):
    opened = service.matches.start(Setup("tactical", scenario="duel"), {"blue": "random"}, seed=1)
    put, left = service.store.put_match, iter([False, *[True] * failures])

    def flaky(*arguments, **more):
        if next(left, False):
            raise Refused(503, "store-failed", "the server's store failed, and nothing was changed: disk is full")
        put(*arguments, **more)

    monkeypatch.setattr(service.store, "put_match", flaky)
    opened.match.play(opened.seats["red"], 0, "end_turn")
    until(lambda: opened.match.state(None)["to_act"] != ["blue"])
    (notice,) = (notice for notice in opened.match.state(opened.seats["red"])["notices"] if notice["kind"] == "bot")
    assert "will try again" in notice["text"] and "disk is full" in notice["text"]
    assert notice in service.store.match(opened.match.id).seating["notices"]


def test_a_bot_whose_process_dies_tries_again(service, monkeypatch, until):
    run, deaths = WorkerPool.run, iter([True])
    monkeypatch.setattr(WorkerPool, "run", lambda self, *task: run(self, *((os._exit, 1) if next(deaths, 0) else task)))
    opened = service.matches.start(Setup("tactical", scenario="duel"), {"red": "random"})
    until(lambda: opened.match.state(None)["to_act"] != ["red"])
    assert "its process ended" in opened.match.state(None)["notices"][-1]["text"]


def test_a_browser_is_told_not_to_reconnect_once_it_has_the_last_message(client, start):
    table = start(rules={"file": "throws.rules", "text": THROWS})
    early = table.get(None, "/log").json()["cursor"]
    table.play("red", "concede")
    job = client.post("/api/comparisons", json={"rules": "tactical", "packs": ["dig_in"], "games": 2}).json()["id"]
    client.post(f"/api/comparisons/{job}/cancel")
    for url in (table.url("/events"), f"/api/comparisons/{job}/events"):
        last = dict(line.split(": ", 1) for line in client.get(url).text.split("\n\n")[-2].splitlines())
        assert client.get(url, headers={"Last-Event-ID": last["id"]}).status_code == 204
        behind = client.get(url, headers={"Last-Event-ID": early})
        assert json.loads(behind.text.rpartition("data: ")[2])["id"] == json.loads(last["data"])["id"]


def test_a_worker_is_kept_from_ctrl_c_and_leaves_its_standard_input_free(monkeypatch):
    asked, popen = [], subprocess.Popen

    def start(command, creationflags, **more):
        asked.append((creationflags, more["start_new_session"]))
        return popen(command, **more)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start)
    with closing(WorkerPool(1, 30, 0)) as workers:
        assert workers.run(os.read, 0, 1) == b""  # on the pipe, it would wait
    assert asked == [(0x200, True)]
