"""The tournament rules are a pack like any other."""

import re

import pytest
from hulldown_plugins.tank_war import BASE, HERE, TOURNAMENT

import hulldown

SKILLS = (
    "Quick Reflexes", "Lead Foot", "Crank Head", "Eye for Terrain", "Push Through", "Bulldozer",
    "Deadeye", "Snap Shooter", "Hair Trigger", "Adrenalin Rush", "Skill Shot", "Long Shot",
    "Lucky", "Strict Discipline", "Eagle Eye", "Motivational Leader", "Battle Awareness", "Follow Me!",
)  # fmt: skip


def text_of(*names):
    return "\n".join((HERE / f"{name}.rules").read_text(encoding="utf-8") for name in names)


def failures(rules):
    return {result.title: result.problems for result in hulldown.run_examples(rules) if not result.passed}


@pytest.fixture
def base(tmp_path):
    (tmp_path / "base.rules").write_text(text_of(*BASE), encoding="utf-8")
    return tmp_path / "base.rules"


def test_the_base_knows_nothing_of_the_tournament():
    words = "|".join(("skill", "radio", "network", r"\bxp\b", "tournament", *(s.replace(" ", ".") for s in SKILLS)))
    assert re.findall(words, text_of(*BASE), re.IGNORECASE) == []


def test_the_base_plays_alone(base):
    scenario = base.with_name("duel.yaml")
    scenario.write_text(
        "game: base\nunits:\n"
        "- {type: sherman, side: allies, at: [30, 10]}\n- {type: tiger, side: axis, at: [30, 38], facing: 180}\n"
    )
    result = hulldown.simulate(hulldown.load(base), scenario, games=50, jobs=1)
    assert result.unfinished == 0
    assert result.wins["axis"] > result.wins["allies"]


def test_the_tournament_is_an_ordinary_pack_and_each_skill_example_needs_its_rule(base):
    """One build serves for all 18: each rule is put under a condition, which a copy of its examples makes false."""
    parts = re.sub(r"^house rules .*\n.*\n\n(applies when .*\n)?", "", text_of(*TOURNAMENT), flags=re.MULTILINE)
    pack = f'house rules "Tournament" for "base.rules"\napplies when tournament\n{parts}\ntrack left_out: 0\n'
    examples = re.findall(r'^example "(.*?): (.*)":\n((?:    .*\n)+)', text_of("examples/skills"), re.MULTILINE)
    doomed = set()
    for number, skill in enumerate(SKILLS, 1):
        assert pack.count(f'rule "{skill}":') == 1
        pack = pack.replace(f'rule "{skill}":', f'rule "{skill}" when left_out is not {number}:')
        assert any(shown == skill for shown, _, _ in examples)
        for shown, case, lines in examples:
            if skill in shown.split(" and "):
                doomed.add(title := f"{shown}: {case}, without {skill}")
                pack += f'\nexample "{title}":\n    given left_out is {number}\n{lines}'
    base.with_name("pack.rules").write_text(pack + text_of("examples/skills"), encoding="utf-8")
    failed = failures(hulldown.load(base, base.with_name("pack.rules")))
    assert set(failed) == doomed
    assert {problem.code for problems in failed.values() for problem in problems} == {"example"}
