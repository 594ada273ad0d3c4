import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hulldown import Text
from hulldown.frontends.http import Service
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves import club
from hulldown.frontends.service.store import FILE


def test_a_version_1_database_opens_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript((Path(__file__).parent / "version_1.sql").read_text(encoding="utf-8"))
    with Service(tmp_path) as service:
        assert [match["id"] for match in service.matches.summaries()] == ["0123456789abcdef"]
        match = service.matches.get("0123456789abcdef")
        state = match.state("blue-token")
        assert state["view"]["sides"]["red"]["tracks"] == {"throws": 1}
        assert state["undo"]["waiting"] == ["blue"]
        match.play("blue-token", state["position"], "throw")
        assert match.state("red-token")["view"]["sides"]["blue"]["tracks"] == {"throws": 1}
        assert match.seed("host-token") == 7
        assert [file.text for file in club.shared(service.store)] == ['house rules "Mine" for tactical\n']


def test_a_listed_match_has_the_titles_of_its_own_files(tmp_path):
    pack = Text("hth.rules", 'house rules "Hard to hit" for tactical\n')
    scenario = Text(
        "duel.yaml", "game: tactical\ntitle: Noon\nunits: [{type: tank, side: red}, {type: tank, side: blue}]\n"
    )
    with Service(tmp_path) as service:
        opened = service.matches.host(Setup("tactical", (pack,), scenario=scenario).start)
        (listed,) = service.matches.glances([opened.match.id])
    assert (listed["glance"]["title"], listed["glance"]["scenario"]) == ("Tactical Game 2 + Hard to hit", "Noon")


def test_a_newer_or_damaged_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("PRAGMA user_version = 999")
    for code, content in [("newer-format", (tmp_path / FILE).read_bytes()), ("damaged-store", b"not SQLite" * 100)]:
        (tmp_path / FILE).write_bytes(content)
        with pytest.raises(Refused) as caught:
            Service(tmp_path)
        assert caught.value.code == code and (tmp_path / FILE).read_bytes() == content


def test_two_servers_cannot_share_a_folder(tmp_path):
    Service(tmp_path).close()
    with Service(tmp_path), pytest.raises(Refused, match="another server"):
        Service(tmp_path)


def test_tokens_are_not_kept(tmp_path):
    with Service(tmp_path) as service:
        opened = service.matches.start(Setup("tactical"))
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert opened.match.id.encode() in kept
    assert not any(token.encode() in kept for token in (opened.host, *opened.seats.values()))


def test_a_choice_that_cannot_be_stored_is_not_taken(tmp_path):
    with Service(tmp_path) as service:
        opened = service.matches.start(Setup("tactical", scenario="duel"))
        before = opened.match.state(opened.seats["red"])
        service.store.close()
        with pytest.raises(Refused, match="nothing was changed"):
            opened.match.play(opened.seats["red"], 0, "move r1 C3")
        assert opened.match.state(opened.seats["red"]) == before


def test_bots_go_on_after_a_restart(tmp_path, until):
    with Service(tmp_path) as service:
        service.matches.close()  # so that the bot cannot get its turn in
        opened = service.matches.start(Setup("tactical", scenario="duel"), {"red": "random"}, seed=1)
    with Service(tmp_path) as service:
        assert until(lambda: service.matches.get(opened.match.id).state(None)["to_act"] == ["blue"])
