import pytest

from hulldown.analysis.verdict.causes.english import a_unit
from hulldown.documents.english import a, counted, plural, with_s, without_s


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("box", "boxes"),
        ("commando", "commandos"),
        ("hero", "heroes"),
        ("battery", "batteries"),
        ("volley", "volleys"),
        ("rifleman", "riflemen"),
        ("Sherman", "Shermans"),
        ("wolf", "wolves"),
        ("turret die", "turret dice"),
        ("miss", "misses"),
        ("bag of orders", "bags of orders"),
    ],
)
def test_plurals(one, several):
    assert (counted(1, one), counted(2, one), plural(several)) == (f"1 {one}", f"2 {several}", several)


@pytest.mark.parametrize("name", ["armor", "armour", "horse artillery", "pioneers", "riflemen"])
def test_a_report_and_a_verdict_agree_on_what_is_not_counted(name):
    assert (counted(2, name), a_unit(name)) == (f"2 {name}", name)


@pytest.mark.parametrize("words", ["an 88 mm gun", "an HQ", "an M13/40", "a unit", "an uplander", "a Stuart", "a T-34"])
def test_the_article_goes_by_sound(words):
    assert a(words.partition(" ")[2]) == words


@pytest.mark.parametrize("verbs", ["hit hits", "miss misses", "rally rallies", "die dies", "go goes", "fire fires"])
def test_verbs(verbs):
    several, one = verbs.split()
    assert (with_s(several), without_s(one)) == (one, several)
