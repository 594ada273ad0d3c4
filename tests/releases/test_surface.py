"""The first promise: what was written against a release keeps working."""

import hashlib
import re
from functools import cache

import pytest

import hulldown
from hulldown.language.syntax.parser import parse
from releases import frozen, surface

GAMES = [(release, game) for release in frozen.RELEASES for game in frozen.games(release)]


def undescribed(text):
    return re.sub(rb'(?m)^(    "[^"\n]*"|# .*|description: .*| +tell ("|nothing).*|call \w+ ".*)\n', b"", text)


def is_as_shipped(release, name):
    """Other tests play these, with their examples, for as long as only their descriptions and sentences are edited."""
    today = frozen.HERE.parents[1] / name
    return today.is_file() and undescribed(today.read_bytes()) == undescribed(frozen.files(release)[name])


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    return cache(lambda release: frozen.unpack(release, tmp_path_factory.mktemp("release")))


def test_what_is_frozen_is_never_edited():
    sums = dict(line.split("  ")[::-1] for line in frozen.CHECKSUMS.read_text().splitlines())
    paths = [path for release in frozen.RELEASES for path in (frozen.HERE / release).iterdir()]
    assert {f"{path.parent.name}/{path.name}": hashlib.sha256(path.read_bytes()).hexdigest() for path in paths} == sums


@pytest.mark.parametrize("part", surface.PARTS)
def test_all_that_was_offered_still_is(part):
    recorded = {fact for fact in frozen.recorded() if fact.startswith(f"{part} ")}
    assert recorded
    assert sorted(recorded - set(surface.PARTS[part]())) == []


@pytest.mark.parametrize("release", frozen.RELEASES)
def test_every_form_of_the_language_still_reads(release):
    forms = {name: content.decode() for name, content in frozen.files(release).items() if name.startswith("forms/")}
    assert forms
    for name, text in forms.items():
        assert [str(problem) for problem in parse(text, name)[1] if problem.severity == "error"] == []


@pytest.mark.parametrize("release", frozen.RELEASES)
def test_packs_as_they_were_frozen_load_and_pass_their_examples(release, unpacked):
    names = [name for name in frozen.files(release) if name.startswith("rules/") and name.endswith(".rules")]
    assert names
    for name in names:
        if not is_as_shipped(release, name):
            rules = hulldown.load(unpacked(release) / name)
            examples = hulldown.run_examples(rules, packs_only=bool(rules.packs))
            assert [str(problem) for example in examples for problem in example.problems] == [], name
            assert rules.start(seed=1).choices(), name


@pytest.mark.parametrize(("release", "game"), GAMES)
def test_scenarios_army_lists_and_campaigns_as_they_were_frozen_can_be_played(release, game, unpacked):
    folder, rules = unpacked(release) / "plugins" / game, hulldown.load(game)
    scenarios = sorted(folder.glob("scenarios/*"))
    assert scenarios
    for path in scenarios:
        if not is_as_shipped(release, f"plugins/{game}/scenarios/{path.name}"):
            assert rules.start(path, seed=1).choices(), path
    for path in folder.glob("armies/*"):
        assert [str(problem) for problem in hulldown.audit(path).problems if problem.severity == "error"] == []
    for path in folder.glob("campaigns/*"):
        assert hulldown.Campaign.start(path).next_game(seed=1).choices(), path
