import io
import json
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from hulldown.frontends.cli import main

SAMPLES = Path(__file__).parents[3] / "samples"


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder. `typed` is its standard input, as lines or a stream."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("HULLDOWN_DEBUG", "1")

    def run(line, *more, typed=()):
        stream = typed if hasattr(typed, "readline") else io.StringIO("".join(f"{each}\n" for each in typed))
        monkeypatch.setattr(sys, "stdin", stream)
        status = main([*shlex.split(line), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return run
