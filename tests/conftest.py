import gc
import os
import signal

import pytest

from hulldown.play.loading import loaded

# Compiling makes millions of long-lived objects and little garbage. The command line raises this limit too.
gc.set_threshold(400_000, 20, 50)

# A shell that starts the tests in the background has them ignore Ctrl-C, which some of them press.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The processes that tests start compile a module once, and only if they import it: pip would compile all of setuptools
# for each build.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PIP_COMPILE"] = "no"


def pytest_runtest_setup(item):
    if item.get_closest_marker("exhaustive") and not os.environ.get("HULLDOWN_EXHAUSTIVE"):
        pytest.skip("runs with HULLDOWN_EXHAUSTIVE=1")


@pytest.fixture(scope="session", autouse=True)
def installed_games_stay_loaded():
    """Rules in use are shared, with all that is compiled from them. So hold on to each game that has no packs."""
    kept, load = {}, loaded._recently_loaded

    def load_and_keep(sources, files, plugins):
        rules = load(sources, files, plugins)
        if len(sources) == 1 and rules.installed:
            kept[sources, files] = rules
        return rules

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loaded, "_recently_loaded", load_and_keep)
        yield


@pytest.fixture
def small_heap():
    """For a test that collects garbage: walking all that earlier tests have kept would take seconds."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture
def crash_course(monkeypatch):
    """The learner has one round of a few games, and what it learns so is kept apart from its real lessons."""
    from hulldown.analysis.bots import course, learning

    for name, value in {"_GAME_ROUNDS": 1, "_MOST_DECISIONS": 500, "_PACK_ROUNDS": 1, "_PACK_DECISIONS": 1}.items():
        monkeypatch.setattr(course, name, value)
    method = learning._method()
    monkeypatch.setattr(course.Course, "_liveliest", lambda self, *_: self.habits)
    monkeypatch.setattr(learning, "_method", lambda: [b"a crash course", *method])
    monkeypatch.setattr(learning, "_KNOWN", {})
