import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import hulldown
from hulldown.frontends.http import Service
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.shelves import club, references
from hulldown.frontends.service.shelves.members import CLUB, new_key
from hulldown.frontends.service.shelves.shelf import RECENT_VERSIONS, Shelf
from hulldown.frontends.service.store import FILE, Store

GAME = 'game "Raid"\nsides: red\nunits from "Foot Troops.csv"\n'
PACK = 'house rules "Night" for raid\nneeds fog\n'
SCENARIO = "# needs: fog.rules\ngame: raid\nsides:\n  red: {army: patrol}\n"


@pytest.fixture
def shelves(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Shelf(store, new_key()), Shelf(store, new_key())


def raid(shelf):
    shelf.call("Secretary")
    texts = {"raid.rules": GAME, "night.rules": PACK, "fog.rules": 'house rules "Fog" for raid\n'}
    files = {name: shelf.add("rules", name, text) for name, text in texts.items()}
    shelf.add("table", "Foot Troops.csv", "Unit\nScout\n")
    shelf.add("army", "patrol.yaml", "game: raid\nunits: []\n")
    shelf.add("scenario", "dawn.yaml", SCENARIO)
    return files


def test_nobody_can_touch_anothers_file(shelves):
    mine, theirs = shelves
    file = mine.add("rules", "raid.rules", GAME)
    assert not theirs.files() and not theirs.named(file.id) and not theirs.versions(file.id)
    acts = theirs.share, theirs.delete, theirs.restore, theirs.rename, lambda key: theirs.revise(key, "")
    for act in (*acts, lambda key: club.copy(theirs, key)):
        with pytest.raises(Refused, match=r"not on your shelf|no longer shared"):
            act(file.id)
    assert mine.file(file.id) == file


def test_a_copy_brings_what_it_leans_on_and_follows_their_new_names(shelves):
    mine, theirs = shelves
    files = raid(mine)
    for kind, name in (
        ("rules", "raid.rules"),
        ("rules", "fog.rules"),
        ("table", "foot_troops.csv"),
        ("army", "patrol"),
    ):
        theirs.add(kind, name, "another")
    club.share(mine, files["raid.rules"].id)
    assert "night.rules" not in [file.name for file in club.shared(mine.store)]
    mine.revise(files["raid.rules"].id, GAME + "# not yet shared\n")
    assert club.copy(theirs, files["raid.rules"].id).text == GAME.replace("Foot Troops", "foot_troops_2")
    assert theirs.named("dawn.yaml").text == "# needs: fog_2.rules\ngame: raid_2\nsides:\n  red: {army: patrol_2}\n"
    mine.share(files["night.rules"].id)
    assert club.copy(theirs, files["night.rules"].id).text == 'house rules "Night" for raid_2\nneeds fog_2\n'
    assert len(theirs.files()) == 4 + 6


def test_renaming_keeps_the_id_and_the_files_that_name_it(shelves):
    mine, _ = shelves
    game = raid(mine)["raid.rules"]
    assert mine.rename(game.id, "Big raid", "Big raid.x")[:5] == (
        game.id,
        mine.member,
        "rules",
        "big_raid.rules",
        "Big raid",
    )
    assert {references.game_named_in(file.text) for file in mine.files()} == {"big_raid", None}
    assert mine.add("rules", f"{hulldown.games()[0]}.rules", GAME).name == f"{hulldown.games()[0]}_2.rules"


def test_typing_does_not_push_out_text_that_was_cut(shelves):
    mine, _ = shelves
    file = mine.add("rules", "night.rules", PACK)
    long = mine.revise(file.id, PACK + "# a paragraph that took all evening to write\n")
    with pytest.raises(Refused, match="changed elsewhere"):
        mine.revise(file.id, "from an old tab", after=file.version)
    for typed in range(3 * RECENT_VERSIONS):
        mine.revise(file.id, PACK + "#" * typed)
    mine.delete(file.id)
    assert mine.add("rules", "night.rules", "").id != file.id
    assert mine.restore(file.id).name == "night_2.rules"
    kept = [version.text for version in mine.versions(file.id)]
    assert kept[-2:] == [long.text, PACK] and len(kept) < RECENT_VERSIONS + 10


def test_seats_move_with_a_shelf_and_cannot_be_read_from_the_store(shelves, tmp_path):
    mine, theirs = shelves
    mine.keep_seats("match", {"host": "host-token", "seats": {"red": "red-token"}})
    theirs.keep_seats("match", {"host": None, "seats": {"blue": "blue-token"}})
    mine.move_to(theirs)
    assert theirs.seats("match") == {"host": "host-token", "seats": {"red": "red-token", "blue": "blue-token"}}
    assert not mine.matches()
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not any(secret.encode() in kept for secret in ("-token", mine.key, theirs.key))


def opened(folder, sample):
    with closing(sqlite3.connect(folder / FILE)) as db:
        db.executescript((Path(__file__).parent / sample).read_text(encoding="utf-8"))
    return Service(folder)


def test_released_files_go_to_the_club_and_seats_stay_with_their_players(tmp_path):
    key, red = "1" * 32, "8vSKoWgF-9yAtR1M8iz1nPSsre-iRe3k"
    with opened(tmp_path, "../web/version_1.sql") as service:
        names = {"patrol.yaml", "the_long_haul.json", "steady.rules", "ambush.yaml"}
        assert {(file.owner, file.name) for file in club.shared(service.store)} == {(CLUB, name) for name in names}
        shelf = Shelf(service.store, key)
        assert {file.name for file in shelf.files()} == names | {"comparison.json"}
        (match,) = shelf.matches()
        assert shelf.seats(match)["seats"] == {"red": red}
        assert service.matches.get(match).side_of(red) == "red"
        kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        assert key.encode() not in kept and red.encode() not in kept


def test_a_version_3_database_opens_whole(tmp_path):
    with opened(tmp_path, "version_3.sql") as service:
        shelf = Shelf(service.store, "3" * 32)
        assert shelf.name() == "Secretary"
        assert [file.text for file in shelf.versions(shelf.named("night.rules").id)] == [f"{PACK}# later\n", PACK]
        assert [file.text for file in club.shared(service.store)] == [PACK]
        assert [file.title for file in shelf.files(deleted=True)] == ["Raid"]
        assert shelf.seats("0123456789abcdef") == {"host": "host-token", "seats": {"red": "red-token"}}
