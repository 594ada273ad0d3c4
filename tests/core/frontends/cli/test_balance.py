import json
import signal
import subprocess
import sys

import pytest

from hulldown.analysis.verdict import comparing
from hulldown.frontends.cli import main
from wagers import EASIER, WAGER, pack


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for text in (WAGER, EASIER, pack('rule "Harder":\n    add 2 to needed', file="harder.rules")):
        (tmp_path / text.file).write_text(text.text)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_simulate_prints_a_table_or_json(run):
    status, out, _ = run("simulate wager.rules --games 200 --bots greedy,random --engine python --seed 3 --json")
    found = json.loads(out)
    assert (status, found["games"], found["decisions"], found["engine"]) == (0, 200, 200, "python")
    assert (found["draws"], found["unfinished"], sum(found["endings"].values())) == (0, 0, 200) and found["seconds"] > 0
    assert f"{found['wins']['red'] / 200:.1%}" in run("simulate wager.rules --games 200 --seed 3")[1]


def test_with_packs_are_on_both_sides(run, tmp_path):
    status, out, _ = run("compare easier.rules --with harder.rules --bots random --report page.html --json")
    (result,) = json.loads(out)["results"]
    assert (status, result["before"]["packs"], result["after"]["packs"]) == (0, ["harder"], ["harder", "easier"])
    assert [result[when]["wins"]["red"] / 5000 for when in ("before", "after")] == pytest.approx(
        [1 / 6, 2 / 6], abs=0.03
    )
    assert "<h1>An easier throw</h1>" in (tmp_path / "page.html").read_text("utf-8")


def test_a_shipped_pack_finds_its_game_and_takes_its_own_option(run):
    status, out, _ = run(
        "compare dig_in --with heads_down --option protection=2 --option size=6 --games 20 --bots greedy"
    )
    assert status == 0 and "Tactical Game 2 + heads_down" in out and "size=6" in out
    assert "protection=2" in out and "To repeat it: hulldown compare dig_in --with heads_down" in out


def test_the_terminal_gets_the_learners_sentences_and_the_tables_only_when_asked(run):
    status, out, _ = run("compare easier.rules")
    said = " ".join(out.split())
    assert status == 0 and "- Red gains" in said and "learner bots" in said and "95% interval" not in said
    assert out.count("An easier throw") == 1 and len(out.splitlines()) <= 24
    assert "95% interval" in run("compare easier.rules --all --games 50")[1]
    for flags, bots in (("", ["random", "greedy"]), ("--seconds 30", ["learner"])):
        results = json.loads(run(f"compare easier.rules --json --games 10 {flags}")[1])["results"]
        assert [result["bots"] for result in results] == bots


def test_in_a_terminal_the_answer_is_drawn_as_it_sharpens(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(comparing, "_LOOK_EVERY", 0)
    status, out, _ = run("compare easier.rules --bots random")
    assert status == 0 and "Ctrl-C stops" in out and out.count("An easier throw") > 1


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("compare wager.rules", 1, "is a whole game"),
        ("compare wager.rules --with easier.rules", 1, "is a whole game"),
        ("compare easier.rules --with easier.rules", 1, "on both sides"),
        ("compare easier.rules --report easier.rules", 2, "must end in .html"),
        ("compare easier.rules --report missing/page.html", 1, "cannot be written"),
        ("compare easier.rules --bots gredy", 1, "did you mean greedy"),
        ("compare easier.rules --seconds 0", 2, "above 0"),
        ("compare easier.rules --seconds 5 --repeat 12", 2, "as long as it takes"),
        ("simulate wager.rules --games 0", 2, "--games"),
        ("simulate wager.rules --engine steam", 2, "--engine"),
    ],
)
def test_mistakes_are_explained(run, line, status, words):
    found, out, err = run(line)
    assert (found, out) == (status, "") and words in err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_gives_the_results_so_far():
    command = [sys.executable, "-m", "hulldown.frontends.cli", "simulate", "pig", "--games", "10000000000", "--json"]
    with subprocess.Popen(
        [*command, "--jobs", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            while (line := process.stderr.readline()).startswith("Games played: 0 "):
                pass
            assert line.startswith("Games played")
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(out)
    assert (process.returncode, found["interrupted"]) == (130, True) and "Traceback" not in err
    assert 0 < found["games"] == sum(found["wins"].values()) + found["draws"]
