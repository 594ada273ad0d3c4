import ast

import pytest

import hulldown
from core.publish.rulebook.test_prose import BOOK, GAME, chapter, skirmish
from hulldown import Text
from hulldown.analysis.bots import learning
from hulldown.play.api import configuration_of

FIRST = GAME.count("\n") + 3  # the line of a chapter's first paragraph


def problems(book, game=GAME):
    return [problem for problem in hulldown.check(Text("skirmish.rules", game + book)) if problem.code != "no-units"]


def test_a_figure_that_the_rules_no_longer_hold_is_pointed_out():
    book = BOOK.replace('a 6" model', 'a {6}" model')
    assert problems(book) == []
    (stale,) = problems(book, GAME.replace("within 3", "within 5"))
    assert (stale.severity, stale.code) == ("warning", "stale-figure") and "Fire at 3 squares" in stale.quote
    assert stale.quote[stale.column - 1] == "3"


def test_actions_and_victories_that_no_paragraph_covers_are_pointed_out():
    found = problems(chapter("Walk your half_track about.", "    covers march"))
    assert [problem.message for problem in found] == [
        "no paragraph covers the action fire",
        'no paragraph covers the victory "Last standing"',
        "players would read the name half_track",
    ]
    assert problems("") == []


@pytest.mark.parametrize(
    ("lines", "faulty", "said"),
    [
        (["Fine.", "Go {scout's movment}."], 1, "movement"),
        (["Go {scout's}."], 0, "cannot be read"),
        (["Go {scout's", "movement}."], 0, "brace"),
        (["Fire.", "    covers fier"], 1, "did you mean fire"),
        (["Fire.", '    covers "Covers"'], 1, "Cover"),
        (["Fire.", "covers fire"], 1, "indent it"),
        (["Fire.", "    at will"], 1, "indented too far"),
        (['Add {"Last standing"}.'], 0, "fixed amount"),
        (["{" + "1 if fog otherwise " * 500 + "2}"], 0, "too long"),
        (["{figure 9 of fire}"], 0, "no figure 9"),
        (["when tally is 1:", "    Late."], 0, "changes in play"),
        (["tabel of each unit:", "    Move: {its movement}"], 1, "table of each KIND"),
        (["table of each dragon:", "    Move: {its movement}"], 0, "dragon"),
        (["table:", "    A | B", "    one"], 2, "1 cells"),
        (["show chart guns"], 0, "no chart"),
        (["show scenario ambush"], 0, "no scenario"),
        (['diagram "A":', "    given red scout r1 at Z9"], 1, "not on the board"),
        (['diagram "A":', "    from A1 to Z9"], 1, "not on the board"),
        (['diagram "A":', "    shade places for r9 where yes"], 1, "no unit called r9"),
        (['diagram "A":', "    paint it red"], 1, "shade PLACES"),
        (["{chance that r1 is removed after fire r1 r1}", "    given red scout r1 at A1"], 0, "refused"),
    ],
)
def test_a_fault_in_a_book_is_an_error_at_its_line(lines, faulty, said):
    (fault,) = (problem for problem in problems(chapter(*lines)) if problem.severity == "error")
    assert fault.line == FIRST + faulty and said in f"{fault.message} {fault.hint}"


def test_rules_after_a_chapter_keep_their_lines():
    (fault,) = problems(chapter("It's prose: 6\" of it!", "", "More.") + "value broken: nonesuch\n")
    assert fault.line == FIRST + 3


def test_prose_alters_neither_the_program_nor_what_the_learner_is_asked():
    described = GAME.replace("step strike(target: unit):\n", 'step strike(target: unit):\n    "It dies."\n')
    games = skirmish(book=""), skirmish(game=described.replace("sides:", chapter("Hello.") + "sides:", 1))
    one, other = (configuration_of(rules).prepared(None) for rules in games)
    assert learning._key(one, None) == learning._key(other, None)
    first, second = (prepared.runtime.plain().program for prepared in (one, other))
    assert list(map(ast.dump, first.functions.values())) == list(map(ast.dump, second.functions.values()))
    assert (first.tables, first.constants) == (second.tables, second.constants)
    changed = configuration_of(skirmish(game=GAME.replace("within 3", "within 2"))).prepared(None)
    assert learning._key(changed, None) != learning._key(one, None)
