"""The releases that have been frozen, each in a folder of its number."""

import json
import tarfile
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted((path.name for path in HERE.iterdir() if path.name.isdecimal()), key=int)
CHECKSUMS = HERE / "SHA256SUMS"
VISITOR = "c1" * 16  # the cookie of the browser that filled the workbench's database


def recorded():
    """Every fact of every release. Each one's record has only what it added."""
    records = (HERE / release / "surface.txt" for release in RELEASES)
    return {line for record in records for line in record.read_text(encoding="utf-8").splitlines()}


@cache
def files(release):
    """The bytes of all that it stored, by name."""
    with tarfile.open(HERE / release / "stored.tar.xz") as archive:
        return {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}


@cache
def expected(release):
    return json.loads(files(release)["expected.json"])


def unpack(release, folder, under=""):
    for name, content in files(release).items():
        if name.startswith(under):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    return folder / under


def pieces(view):
    units = view["units"]
    return sorted(json.loads(json.dumps([[unit[key] for key in ("id", "side", "type", "at")] for unit in units])))


def games(release):
    return [Path(name).stem for name in files(release) if name.startswith("exports/")]


def play_on(game, choices, dice):
    for _ in range(choices):
        if not game.over:
            game.play(dice.choice(game.choices(dice.choice(game.to_act))))
    return game


def described(game):
    return {
        "to_act": list(game.to_act),
        "history": [turn.choice for turn in game.history],
        "pieces": {side: pieces(game.view(side)) for side in game.sides},
    }
