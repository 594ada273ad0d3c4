"""The second promise: what a release stored opens, whole."""

import json
import random
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

import hulldown
from hulldown.documents.texts import read
from hulldown.frontends.http import Service, create_app
from hulldown.frontends.service.shelves.members import CLUB
from hulldown.frontends.service.shelves.shelf import Shelf
from hulldown.play.saves.migrations import SAVE
from hulldown.play.saves.records import read_record
from releases import frozen

SLOW = [pytest.mark.exhaustive]
each_release = pytest.mark.parametrize("release", frozen.RELEASES)


def by_rules():
    """Saves of the same rules make one test, and so compile them once."""
    groups = defaultdict(list)
    for release in frozen.RELEASES:
        for name in frozen.expected(release)["saves"]:
            sources = json.loads(frozen.files(release)[name])["rules"]
            groups[release, "+".join(source["name"] for source in sources)].append(name)
    return [
        pytest.param(release, names, id=f"{release}-{rules}", marks=[] if _is_usual(release, rules) else SLOW)
        for (release, rules), names in groups.items()
    ]


def _is_usual(release, rules):
    """The latest release's saves are of today's format, so those of the plain games will do for every day."""
    return release != frozen.RELEASES[-1] or "+" not in rules


def position_alone(path, game):
    data = read_record(read(path), SAVE).data | {"history": []}
    data["rules"] = json.loads(game.saved())["rules"]
    return hulldown.resume(hulldown.Text("position.json", json.dumps(data)))


@pytest.mark.parametrize(("release", "names"), by_rules())
def test_a_save_opens_with_its_whole_history_and_plays_on(release, names, tmp_path):
    for name in names:
        expected, path = frozen.expected(release)["saves"][name], frozen.unpack(release, tmp_path, name)
        game = hulldown.resume(path)
        assert (game.notices, frozen.described(game)) == ((), expected), name
        assert len(game.replay()) == len(expected["history"]) + 1
        twin, dice = position_alone(path, game), random.Random(1)
        for _ in range(12):
            if not game.over:
                assert twin.choices() == game.choices(), name
                choice = dice.choice(game.choices())
                assert twin.play(choice) == game.play(choice) or choice.name == "roll", name
        assert json.loads(twin.saved())["position"] == json.loads(game.saved())["position"], name


@each_release
def test_a_campaign_opens_and_goes_on(release, tmp_path):
    campaign = hulldown.Campaign.open(frozen.unpack(release, tmp_path, "campaign.json"))
    roster = frozen.expected(release)["campaign"]
    assert {key: campaign.roster()[key] for key in roster} == roster
    fielded = campaign.next_game(seed=1).view()
    xp = {unit["id"]: unit["tracks"]["xp"] for unit in (*fielded["units"], *fielded["reserves"])}
    assert xp == {crew["id"]: crew["tracks"]["xp"] for crew in roster["crews"]}
    campaign.record_table(campaign.played + 1, winners=["axis"])
    assert hulldown.Campaign.open(hulldown.Text("again.json", campaign.saved())).played == len(roster["games"]) + 1


@pytest.mark.parametrize(("release", "game"), [(it, game) for it in frozen.RELEASES for game in frozen.games(it)])
def test_an_export_loads_whole_and_plays(release, game, tmp_path):
    path = frozen.unpack(release, tmp_path, f"exports/{game}.json")
    rules, stored = hulldown.load(path), json.loads(path.read_bytes())
    assert set(rules.scenarios) == set(stored["scenarios"])
    assert len(rules.export()["declarations"]) == len(stored["declarations"])
    assert len(frozen.play_on(rules.start(seed=1), 10, random.Random(1)).history) == 10


@each_release
def test_a_servers_matches_open_for_their_seats_and_play_on(release, tmp_path):
    with (
        Service(frozen.unpack(release, tmp_path, "data")) as service,
        TestClient(create_app(service), base_url="http://localhost") as client,
    ):
        for match in frozen.expected(release)["matches"]:
            seats = {token: {"Authorization": f"Bearer {token}"} for token in match["pieces"]}
            states = {token: client.get(match["url"], headers=seat).json() for token, seat in seats.items()}
            assert {token: frozen.pieces(state["view"]) for token, state in states.items()} == match["pieces"]
            assert not any(state["notices"] for state in states.values())
            seat = next(seats[token] for token, state in states.items() if state["view"]["side"] in state["to_act"])
            offered = client.get(f"{match['url']}/choices", headers=seat).json()
            choice = {"position": offered["position"], "choice": offered["choices"][0]["text"]}
            assert client.post(f"{match['url']}/choices", json=choice, headers=seat).status_code == 200


@each_release
def test_a_workbenchs_files_keep_every_version(release, tmp_path):
    folder = frozen.unpack(release, tmp_path, "workbench")
    with closing(sqlite3.connect(folder / "hulldown.sqlite")) as db:
        if release == "1":  # everything was the club's
            drafts = db.execute("SELECT name, version, text, kind FROM drafts").fetchall()
            rows = {(CLUB, *row[:3]) for row in drafts if row[3] != "selection" and not row[3].startswith("keys of ")}
        else:
            rows = set(db.execute("SELECT owner, name, v.version, v.text FROM files JOIN versions v ON file = id"))
    with Service(folder) as service:
        shelves = {owner: Shelf(service.store, member=owner) for owner, *_ in rows}
        versions = ((owner, shelf.versions(file.id)) for owner, shelf in shelves.items() for file in shelf.files())
        kept = {(owner, it.name, it.version, it.text) for owner, each in versions for it in each}
    assert rows and kept == rows
