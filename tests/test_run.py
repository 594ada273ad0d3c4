"""The way in from a fresh clone."""

import importlib.util
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(params=["posix", "nt"])
def launcher(request, tmp_path, monkeypatch):
    """run.py as each system loads it, in an empty checkout. `steps` holds what it would have started."""
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("one")
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    with monkeypatch.context() as system:
        system.setattr(os, "name", request.param)
        spec.loader.exec_module(module)
    module.steps, module.failing = [], False

    def call(step, **_):
        module.steps.append(step)
        if "venv" in step:
            Path(module.TOOLS).mkdir(parents=True)
            Path(module.PYTHON).touch()
            Path(module.TOOLS, "pip").touch()
        return 3 if module.failing or step[0] == "hulldown" else 0

    def execvp(_, step):
        raise SystemExit(call(step))

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(os, "execvp", execvp)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setenv("PATH", "")
    monkeypatch.chdir(tmp_path)
    return module


def run(launcher, *words):
    launcher.steps.clear()
    with pytest.raises(SystemExit) as ending:
        launcher.main(list(words))
    return ending.value.code, [step[-1].removeprefix(launcher.ROOT) for step in launcher.steps if "pip" in step]


def test_each_command_sets_up_what_it_needs_once_and_passes_on_its_status(launcher):
    assert run(launcher, "hulldown", "compare", "my club.rules") == (3, [""])
    assert launcher.steps[-1] == ["hulldown", "compare", "my club.rules"]
    assert run(launcher, "hulldown", "list") == (3, [])
    assert run(launcher, "hulldown", "serve") == (3, ["[web]"])
    assert run(launcher, "test") == (0, ["[dev]"])
    assert launcher.steps[-1][:3] == [launcher.PYTHON, "-m", "pytest"]
    Path("pyproject.toml").write_text("two")
    assert run(launcher, "hulldown", "list") == (3, [""])


def test_a_set_up_that_failed_is_tried_again(launcher):
    launcher.failing = True
    assert "could not be set up" in run(launcher, "hulldown")[0]
    launcher.failing = False
    assert run(launcher, "hulldown") == (3, [""])


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_on_windows_keeps_the_line_endings_that_matter(tmp_path):
    stored = {"run": b"a\n", "run.cmd": b"a\r\n", "tests/samples/a.rules": b"a\r\nb\n", "tests/releases/1/a": b"a\r\n"}
    for name, content in (stored | {".gitattributes": (ROOT / ".gitattributes").read_bytes()}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for command in ("init -q", "add .", "checkout-index --all --prefix=out/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *command.split()], cwd=tmp_path, check=True)
    assert {name: (tmp_path / "out" / name).read_bytes() for name in stored} == stored
