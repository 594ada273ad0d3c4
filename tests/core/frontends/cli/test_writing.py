"""Whatever a verb writes is written wholly, and never over someone else's work."""

import errno
import io
import json
import os
import threading
from pathlib import Path

import pytest

import hulldown
from hulldown.documents.files import write_atomically

DUEL = "play tactical --scenario duel --seed 1"


def history(file):
    return [turn["choice"] for turn in json.loads(Path(file).read_text())["history"]]


def files():
    return sorted(str(path) for path in Path().rglob("*"))


class Typist(io.StringIO):
    """Types its lines. A function among them is what happens elsewhere while the player thinks."""

    def __init__(self, *steps):
        super().__init__()
        self.steps = list(steps)

    def readline(self, *_):
        while self.steps and callable(self.steps[0]):
            self.steps.pop(0)()
        return f"{self.steps.pop(0)}\n" if self.steps else ""


def another_plays(file="s.json"):
    game = hulldown.resume(file)
    game.play("move r1 C3")
    game.save(file)


@pytest.fixture
def full_disk(monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("new tactical club.rules", "club.rules"),
        ("new --plugin chariots deep/er", "deep/er/"),
        ("export tactical --out rules.json", "rules.json"),
        ("rulebook tactical --part changes --out book.md", "book.md"),
        ("compare heads_down --games 2 --bots random --jobs 1 --engine python --report report.html", "report.html"),
        ("campaign start tank_war war.json", "war.json"),
    ],
)
def test_a_full_disk_names_the_file_and_leaves_nothing(cli, full_disk, line, file):
    full_disk()
    ran = cli(line)
    assert (ran.status, files()) == (1, [])
    assert ran.err.startswith(str(Path(file)))
    assert "cannot be written: no space left" in ran.err


def test_play_goes_on_when_the_disk_is_full_and_says_so_once(cli, full_disk):
    full_disk()
    ran = cli(f"{DUEL} --save s.json", typed=["end_turn", "end_turn", "undo", "move b1 C4"])
    assert ran.err.count("s.json: warning: this file cannot be written: no space left") == 1
    assert "Back to blue's last decision" in ran.out
    assert (ran.status, files()) == (1, [])


@pytest.mark.parametrize("line", ["export tactical --out kept.json", "rulebook tactical --part changes --out kept.md"])
def test_a_read_only_file_is_not_replaced(cli, line):
    cli(line)
    kept = Path(line.split()[-1])
    kept.chmod(0o444)
    before = kept.read_bytes()
    ran = cli(f"{line} --with heads_down")
    assert (ran.status, kept.read_bytes()) == (1, before)
    assert "it is read-only" in ran.err


def test_a_read_only_save_is_not_replaced_and_the_game_is_kept_elsewhere(cli):
    cli(DUEL, typed=["save s.json"])
    Path("s.json").chmod(0o444)
    assert "s.json: error: this file cannot be written: it is read-only" in cli("play s.json", typed=["save"]).err
    assert "read-only" in cli("play s.json --save s.json", typed=["end_turn"]).err
    assert (history("s.json"), history("tactical-1.json")) == ([], ["end_turn"])


@pytest.mark.parametrize(("flags", "file"), [("", "tactical-1.json"), ("--save s.json", "s.json")])
def test_the_game_is_on_disk_after_each_choice(cli, flags, file):
    seen = []

    def look():
        seen.append(history(file))

    cli(f"{DUEL} {flags}", typed=Typist("move r1 C3", look, "end_turn", look, "undo", look))
    assert seen == [["move r1 C3"], ["move r1 C3", "end_turn"], ["move r1 C3"]]
    assert files() == [file]


def test_a_bots_reply_is_on_disk_before_a_person_is_asked(cli):
    seen = []
    cli(f"{DUEL} --bots human,random", typed=Typist("end_turn", lambda: seen.extend(history("tactical-1.json"))))
    assert len(seen) > 1
    assert seen == history("tactical-1.json")


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        (["end_turn", "save s.json"], ["s.json"]),
        (["end_turn", "undo"], []),
        (["end_turn", "save"], ["tactical-1.json"]),
    ],
)
def test_no_spare_copy_is_left_behind(cli, typed, left):
    cli(DUEL, typed=typed)
    assert files() == left


def test_a_finished_game_leaves_no_file(cli):
    Path("quick.rules").write_text(
        'game "Quick"\nsides: red, blue\nstep game:\n    red chooses:\n'
        "        dare(stake: number from 1 to 2):\n            blue chooses:\n"
        "                call(raised: number from 1 to 2):\n                    red wins\n"
    )
    assert cli("play quick.rules --json", typed=["dare 1", "call 2"]).json["over"]
    assert files() == ["quick.rules"]


@pytest.mark.parametrize(
    ("flags", "then"), [("", ["save"]), ("", ["save s.json"]), ("--save s.json", []), ("--save s.json", ["save"])]
)
def test_the_second_player_of_one_save_is_told_and_loses_nothing(cli, flags, then):
    cli(DUEL, typed=["save s.json"])
    ran = cli(f"play s.json {flags}", typed=Typist(another_plays, "end_turn", *then))
    assert "s.json: warning: this file has changed" in ran.err
    assert "Saved to tactical-1.json" in ran.out
    assert (history("s.json"), history("tactical-1.json")) == (["move r1 C3"], ["end_turn"])
    assert files() == ["s.json", "tactical-1.json"]


def test_the_second_to_record_a_game_is_told(cli, monkeypatch):
    cli("campaign start tank_war war.json")
    record = hulldown.Campaign.record_table

    def overtaken(self, *arguments):
        other = hulldown.Campaign.open("war.json")
        record(other, 1, winners=["axis"])
        other.save("war.json")
        record(self, *arguments)

    monkeypatch.setattr(hulldown.Campaign, "record_table", overtaken)
    ran = cli("campaign record war.json --game 1 --winner allies --json")
    assert (ran.status, ran.json["problems"][0]["code"]) == (1, "file-changed")
    assert [game["winners"] for game in hulldown.Campaign.open("war.json").roster()["games"]] == [["axis"]]


def test_of_writers_at_once_only_one_succeeds(tmp_path):
    path, start, won, codes = tmp_path / "war.json", threading.Barrier(6), [], []
    path.write_text("old")

    def write(text):
        start.wait()
        try:
            write_atomically(path, text, expected=b"old")
            won.append(text)
        except hulldown.RulesError as fault:
            codes.append(fault.problems[0].code)

    threads = [threading.Thread(target=write, args=(str(number),)) for number in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (won, codes, list(tmp_path.iterdir())) == ([path.read_text()], ["file-changed"] * 5, [path])


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError(errno.EACCES, "Access is denied")] * 3

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    write_atomically(tmp_path / "s.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("s.json", "new")]
