"""One site, published with --offline, serves every test that starts Pyodide."""

import re
import shutil
from pathlib import Path

import pytest

import hulldown
from hulldown.publish.site import archive

GAMES = ("tactical", "western_desert", "tank_war", "tank_battles", "tank_by_committee")
GUIDE = Path(__file__).parents[4] / "docs" / "publishing.md"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """It is `tactical`'s, and has the other games' plugins too, so that one start of Python can resume their saves."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("needs Node and npm")
    folder, rules, one = tmp_path_factory.mktemp("host") / "our club" / "game", hulldown.load("tactical"), archive.game
    hulldown.Bot("learner").prepare(rules.start("duel"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "game", lambda _: {name: it for game in GAMES for name, it in one(game).items()})
        published = hulldown.publish(rules, folder, offline=True, scenario="duel", seconds=0)
    assert "duel" not in published.unlearnt
    return folder


@pytest.fixture(scope="session")
def guide():
    """The guide's examples, by their language."""
    return dict(re.findall(r"^```(\w+)\n(.*?)^```", GUIDE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE))
