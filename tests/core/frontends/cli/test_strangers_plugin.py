"""Generates a plugin, and installs it with pip in an environment of its own, beside a broken one."""

import json
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from hulldown.frontends.cli.templates.plugin import write_plugin

HULLDOWN = ("-m", "hulldown.frontends.cli")
SERVE = """
import json, sys
from pathlib import Path
from fastapi.testclient import TestClient
from hulldown.frontends.http import Service
from hulldown.frontends.http import create_app

with TestClient(create_app(Service(Path(sys.argv[1]))), base_url="http://localhost") as client:
    started = client.post("/api/matches", json={"rules": "desert_patrol"})
    print(json.dumps({"games": client.get("/api/games").text, "started": started.status_code}))
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs the new environment's Python, which borrows Hulldown and its libraries from this one."""
    home = tmp_path_factory.mktemp("stranger")
    venv.create(home / "env")
    paths = sysconfig.get_paths("venv", {"base": str(home / "env"), "platbase": str(home / "env")})
    borrowing = "".join(f"import site; site.addsitedir({folder!r})\n" for folder in site.getsitepackages())
    Path(paths["purelib"], "borrowed.pth").write_text(borrowing)

    own = Path(paths["scripts"], "python")

    def run(*arguments, python=own):
        done = subprocess.run([python, *arguments], cwd=home, capture_output=True, text=True)
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
        return done

    run(*HULLDOWN, "new", "--plugin", "desert-patrol", python=sys.executable)
    write_plugin("wreck", home / "wreck")
    (home / "wreck/src/hulldown_wreck/__init__.py").write_text("import a_library_that_is_missing\n")
    run("-m", "pip", "install", "--quiet", "--no-deps", "./desert-patrol", "./wreck")
    return run


def test_it_is_listed_and_simulated_and_a_broken_one_is_named(run):
    listed = run(*HULLDOWN, "list", "--json")
    games = json.loads(listed.stdout)["games"]
    assert {"desert_patrol", "tactical"} <= set(games) and "wreck" not in games
    assert '"wreck"' in listed.stderr and "a_library_that_is_missing" in listed.stderr
    played = json.loads(
        run(*HULLDOWN, "simulate", "desert_patrol", "--games", "20", "--seed", "1", "--jobs", "1", "--json").stdout
    )
    assert sum(played["wins"].values()) + played["draws"] == 20 and played["endings"]["Last car running"]
    assert "1 passed" in run("-m", "pytest", "-q", "--disable-plugin-autoload", "desert-patrol").stdout
    served = json.loads(run("-c", SERVE, "data").stdout)
    assert "desert_patrol" in served["games"] and served["started"] == 201


@pytest.mark.parametrize("name", ["", "9lives", "../up", "a__b", "café", "no", "Tactical", "x" * 99])
def test_an_unfit_name_is_refused_and_nothing_is_written(name, tmp_path):
    with pytest.raises(ValueError, match="name"):
        write_plugin(name, tmp_path / "new")
    assert not list(tmp_path.iterdir())


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(ValueError, match="not an empty folder"):
        write_plugin("skirmish", tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("README.md", "mine")]
