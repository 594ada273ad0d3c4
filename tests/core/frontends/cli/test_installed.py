"""Installs Hulldown as a user would, away from the checkout. This is slow, and needs pip to reach its index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[4]
FOLDERS = ("core", "plugins", "grammars", "rules", "schemas")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHONPATH", "GIT_"))}
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Empty at first. Hulldown is taken out after each test, and the libraries that it brought are left."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    return folder


@pytest.fixture
def pip(venv):
    def pip(*words):
        run(sys.executable, "-m", "pip", "--python", venv, *words, cwd=venv)

    yield pip
    pip("uninstall", "--yes", "hulldown")


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.exhaustive)])
def test_compare_runs_from_a_clean_install(tmp_path, source, venv, pip):
    copy, home = tmp_path / "copy", tmp_path / "home"
    home.mkdir()
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, cwd=copy)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        identity = (
            "-c",
            "user.name=Hulldown",
            "-c",
            "user.email=hulldown@example.invalid",
            "-c",
            "commit.gpgsign=false",
        )
        for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy the source"]):
            run("git", *step, cwd=copy)
        requirement = f"git+{copy.as_uri()}"
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    pip("install", requirement)
    shutil.rmtree(copy, ignore_errors=True)

    results = json.loads(run(scripts / "hulldown", "compare", "heads_down", "--games", "20", "--json", cwd=home))[
        "results"
    ]
    assert {(result["before"]["games"], result["after"]["games"]) for result in results} == {(20, 20)}
    assert "serve" in run(scripts / "hulldown", "--help", cwd=home)
    (packages,) = venv.glob("**/site-packages/hulldown")
    assert not any((packages.parent / name).exists() for name in (*FOLDERS, "fastapi", "numpy", "pygls"))
    core = ROOT / "core" / "hulldown"
    assets = [path.relative_to(core) for ending in ("css", "js") for path in core.rglob(f"*.{ending}")]
    assert assets and all((packages / asset).is_file() for asset in assets)
