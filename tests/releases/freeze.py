"""Freezes this checkout as the next release: cd tests && ../run python -m releases.freeze

It adds a folder with what the release stores and offers, which every later one is tested against. It needs Chromium.
"""

import hashlib
import json
import random
import shutil
import tarfile
import tempfile
from pathlib import Path

from fastapi.testclient import TestClient

import hulldown
from hulldown.frontends.http import Service, create_app
from hulldown.play.plugins.catalogue import discover
from releases import frozen, surface, workbench
from releases.frozen import described, play_on

ROOT = frozen.HERE.parents[1]
PACKS = 3  # of each game, picked afresh for each release


def saves(folder, dice):
    """Early, in the middle and late; the second with typed dice."""
    (folder / "saves").mkdir()
    for name in discover().games:
        shipped = hulldown.load(name).shipped_packs
        for packs in [(), *((pack,) for pack in dice.sample(shipped, min(PACKS, len(shipped))))]:
            for choices, how in ((8, "seeded"), (45, "manual"), (100, "seeded")):
                game = hulldown.load(name, *packs).start(seed=dice.randrange(1000), dice=how)
                file = f"saves/{'-'.join((name, *packs, str(choices)))}.json"
                play_on(game, choices, dice).save(folder / file)
                yield file, described(game)


def campaign(folder, dice):
    series = hulldown.Campaign.start("three_days")
    series.record(play_on(series.next_game(seed=1), 20_000, dice))
    series.save(folder / "campaign.json")
    return series.roster()


def matches(folder, dice):
    with Service(folder / "data") as service, TestClient(create_app(service), base_url="http://localhost") as client:
        for name in discover().games:
            opened = client.post("/api/matches", json={"rules": name}).json()
            url, seats = f"/api/matches/{opened['id']}", opened["seats"]
            headers = {side: {"Authorization": f"Bearer {token}"} for side, token in seats.items()}
            for _ in range(30):
                for side in client.get(url).json()["to_act"][:1]:
                    offered = client.get(f"{url}/choices", headers=headers[side]).json()
                    choice = {"position": offered["position"], "choice": dice.choice(offered["choices"])["text"]}
                    client.post(f"{url}/choices", json=choice, headers=headers[side]).raise_for_status()
            views = {token: client.get(url, headers=headers[side]).json()["view"] for side, token in seats.items()}
            yield {"url": url, "pieces": {token: frozen.pieces(view) for token, view in views.items()}}


def written_files(folder):
    """What users write, and copy from: packs, scenarios, lists and plans, every form of the language, and exports."""
    shutil.copytree(ROOT / "rules", folder / "rules", ignore=shutil.ignore_patterns("__*"))
    for path in (ROOT / "plugins").glob("*/*/*.yaml"):
        (folder / path.parent.relative_to(ROOT)).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / path.relative_to(ROOT))
    for name in ("forms", "exports"):
        (folder / name).mkdir()
    for path in (ROOT / "tests/core/language").glob("every_*.rules"):
        shutil.copy(path, folder / "forms")
    for name in discover().games:
        (folder / "exports" / f"{name}.json").write_text(json.dumps(hulldown.load(name).export()), encoding="utf-8")


def store(folder, dice):
    written_files(folder)
    expected = {
        "saves": dict(saves(folder, dice)),
        "campaign": campaign(folder, dice),
        "matches": list(matches(folder, dice)),
        "workbench": workbench.fill(folder / "workbench"),
    }
    (folder / "expected.json").write_text(json.dumps(expected), encoding="utf-8")


def seal(folder, number, facts):
    def anonymous(member):
        return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)

    (release := frozen.HERE / str(number)).mkdir()
    (release / "surface.txt").write_bytes("".join(f"{fact}\n" for fact in sorted(facts)).encode())
    with tarfile.open(release / "stored.tar.xz", "w:xz") as archive:
        for path in sorted(folder.iterdir()):
            archive.add(path, path.name, filter=anonymous)
    with frozen.CHECKSUMS.open("a", encoding="utf-8", newline="\n") as sums:
        for path in sorted(release.iterdir()):
            print(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {number}/{path.name}", file=sums)
    return release


if __name__ == "__main__":
    number = len(frozen.RELEASES) + 1
    with tempfile.TemporaryDirectory() as scratch:
        store(Path(scratch), random.Random(number))
        print(f"Wrote {seal(Path(scratch), number, surface.facts() - frozen.recorded())}")
