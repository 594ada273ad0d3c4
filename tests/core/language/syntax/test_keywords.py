"""A declared name beats a keyword, so a keyword that the language gains cannot alter a file."""

import json
import re

import pytest

import hulldown
from core.play.proving import FAULTS, FIELD, YARD, after, as_first_released, failures, pack, rule, track, units, yard
from hulldown import Draft, Text
from hulldown.language import ops
from hulldown.language.editions import FIRST_KEYWORDS, LATEST, RESERVED
from hulldown.language.packs import precedence
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax import parser
from hulldown.language.syntax.grammar import grammar
from hulldown.language.syntax.printer import say
from hulldown.language.syntax.vocabulary import Vocabulary

WORDINGS = grammar().wording.values()
KEYWORDS = sorted({word for text in WORDINGS for word in text.split() if word.isalpha()} - RESERVED)

# Each way to use a name, in the places where a keyword could be taken for it.
RUN = "step s1:\n  zz\n  zz(1)\n  zz (q) when q"
CALLED = "value v1: [zz(1), q is zz(1), q is at zz(1), 5 is 5 or zz(1), q that are zz(1), q is zz (1) - 1]"
READ = "value v1: [zz, zz - 1, q is zz - 1, q is at zz, 5 is 5 or zz, q's zz]\nstep s1:\n  zz wins"
DECLARED = {
    "step": ("step zz:\n  q", RUN),
    "action": ("action zz:\n  q", RUN),
    "phase": ("phase zz:\n  q", RUN),
    "value": ("value zz(k: number): k", f"{CALLED}\n{READ}"),
    "condition": ("condition zz(k: number):\n  require q", CALLED),
    "function": ("function zz(k: number): number", CALLED),
    "path": ("path zz(k: number):\n  q: k", CALLED),
    "stat": ("unit u1:\n  zz: 1", CALLED),
    "chart": ("chart zz(k: number):\n  1: 2", CALLED),
    "column": ("chart c1(k: number): zz\n  1: 2", CALLED),
    "face": ("deck d1:\n  zz: [1]", CALLED),
    **{kind: (f"{kind} zz", READ) for kind in ("unit", "class", "terrain", "force", "deck")},
    "track": ("track zz: 0", READ),
    "marker": ("marker zz on each unit", READ),
    "pile": ("pile zz, seen by all", READ),
    "option": ("option zz: 1 or 2", READ),
    "word": ("option o1: q or zz", READ),
    "key": ("chart c1(k):\n  zz: 2", READ),
    "side": ("sides: q, zz", READ),
    "parameter": ("step s2(zz: number):\n  q", READ),
    "let": ("step s2:\n  let zz be 1", READ),
    "roll": ("step s2:\n  roll zz: d6", READ),
    "member": ("step s2:\n  for each zz in q:\n    q", READ),
}
NOTHING = s.Merged((), ())


def read(*texts):
    """The last text's declarations, where all are files of one game."""
    names, _ = precedence.names_for(NOTHING, (), [parser.parse(text, "")[0] for text in texts], LATEST)
    file, problems = parser.parse(texts[-1], "", Vocabulary(names))
    assert problems == ()
    return file.items


@pytest.mark.parametrize("use", dict.fromkeys(use for _, use in DECLARED.values()), ids=["run", "all", "call", "read"])
def test_every_keyword_reads_as_any_other_name_would(use):
    declarations = [declaration for declaration, other in DECLARED.values() if other == use]
    plain = repr(read(declarations[0], use))
    for word in KEYWORDS:
        if word == "it":  # which is a pronoun until it is declared: test_sentences.py has that
            continue
        meant, text = plain.replace("'zz'", repr(word)), use.replace("zz", word)
        # Where the keyword could not be meant anyway, one kind of declaration is as good as all.
        contested = repr(read(text)) != meant
        for declaration in declarations if contested else declarations[:1]:
            assert repr(read(declaration.replace("zz", word), text)) == meant, (word, declaration)


def test_the_words_of_the_first_edition_are_all_still_keywords():
    assert set(KEYWORDS) >= FIRST_KEYWORDS


def test_what_is_printed_reads_back_the_same():
    declaration = "value row(k: number): k\nvalue after: 1"
    for text in ("row(2) + 1", "number of row 2", "3 is after - 1", "3 is after 2"):
        (value,) = read(declaration, f"value v: {text}")
        assert read(declaration, f"value v: {say(value.base)}") == (value,)


OWN = """
step stop:
    note(1)
step withdraw(unit: unit):
    note(2)
step remove(unit: unit):
    note(3)
value row(k: number): k + 1
value column(k: number): k + 2
"""
USE = rule(
    "before go:", "  stop", "  withdraw(first of units)", "  remove (first of units)", "  note(row(3) + column(4) - 4)"
)


def trail(rules):
    return track(after(rules.start(FIELD), "go"), "trail")


def test_the_reported_pack_runs_its_own_step():
    rules = hulldown.load(FAULTS / "own_step.rules")
    assert (rules.warnings, failures(rules)) == ((), [])


@pytest.mark.parametrize(
    "layers",
    [(YARD, OWN + USE), (YARD + OWN, USE), (YARD + OWN + USE,), (YARD, OWN, "needs pack1\n" + USE)],
    ids=["own pack", "game", "own game", "needed pack"],
)
def test_a_name_wins_in_its_file_and_in_those_laid_on_it_and_in_their_export(layers):
    rules = yard(*layers[1:], game=layers[0])
    exported = hulldown.load(Text("yard.json", json.dumps(rules.export())))
    assert (trail(rules), trail(exported), rules.warnings) == (12365, 12365, ())
    assert exported.export() == rules.export()


KEYWORD = rule("before go:", "  withdraw(first of units)", "  stop", "  note(7)")


@pytest.mark.parametrize("layers", [(YARD + KEYWORD, OWN), (YARD, KEYWORD, OWN)], ids=["game", "pack"])
def test_it_never_wins_beneath(layers):
    game = after(yard(*layers[1:], game=layers[0]).start(FIELD), "go")
    assert (track(game, "trail"), "r1" in units(game)) == (5, False)


def test_a_pack_that_knows_nothing_of_another_keeps_its_meaning_and_is_told():
    rules = yard(OWN, KEYWORD)
    assert trail(rules) == 5
    told = [(it.file, it.line) for it in rules.warnings if it.code == "keyword" and "needs" in it.hint]
    assert told == [("pack2.rules", 4), ("pack2.rules", 5)]


def test_in_the_first_edition_the_keyword_ran():
    assert (trail(yard(OWN + KEYWORD)), trail(as_first_released(OWN + KEYWORD))) == (2175, 5)


@pytest.mark.parametrize(
    "text",
    [
        OWN + rule("before go:", "  withdraw first of units"),
        "track stop: 0\nmarker withdraw on each unit\n" + KEYWORD,
        "step withdraw(unit: unit):\n  withdraw(unit)\n" + rule("before go:", "  withdraw(first of units)"),
    ],
    ids=["no brackets", "another kind of name", "in its own declaration"],
)
def test_the_keyword_stays_where_the_name_cannot_be_meant(text):
    rules = yard(text)
    assert "r1" not in units(after(rules.start(FIELD), "go"))
    assert not [it for it in rules.warnings if it.code == "keyword"]


def test_a_file_that_only_loads_with_the_keyword_is_warned_on_that_line():
    rules = yard(OWN + rule("before go:", "  withdraw (units that are heavy)", "  stop"))
    game = after(rules.start(FIELD), "go")
    assert (track(game, "trail"), "r3" in units(game)) == (15, False)
    assert [it.quote.strip() for it in rules.warnings if it.code == "keyword"] == ["withdraw (units that are heavy)"]


def test_so_is_one_whose_error_would_lie_on_another_line():
    rules = yard("value row(k: number): k\nvalue back: row(1)\n" + rule("set figure to number of back"))
    assert track(after(rules.start(FIELD), "read"), "result") == 5
    assert [it.quote for it in rules.warnings if it.code == "keyword"] == ["value back: row(1)"]


def test_a_name_wins_in_a_message_and_in_an_example():
    example = 'example "E":\n  given red tank r1 at A1\n  then row(1) is 2\n  when throw rolling 4\n  then result is 4'
    rules = yard(OWN + rule('forbid go, "not {row(8)}"') + "option ground: flat or rolling\n" + example)
    assert (rules.start(FIELD).why_not("go").message, failures(rules)) == ("not 9", [])


def test_an_editor_agrees():
    draft = Draft(Text("own.rules", (FAULTS / "own_step.rules").read_text(encoding="utf-8")))
    assert (draft.problems, draft.definition(10, 10).line) == ((), 5)
    text = pack("value row(k: number): k\nvalue twice_over: row(2) * 2", game="tactical")
    assert (Draft(text).problems, Draft(text).definition(3, 20).line) == (tuple(hulldown.check(text)), 2)


def test_keywords_that_come_later_alter_nothing(monkeypatch):
    """Each new word is made a twin of one that the grammar has."""
    twins = {"halt": "STOP", "flee": "WITHDRAW", "shed": "REMOVE", "rank": "ROW", "file": "COLUMN", "void": "NOTHING"}
    for word, terminal in twins.items():
        monkeypatch.setitem(grammar().keywords, word, [([word], terminal)])
    assert parser.parse("step s:\n  halt", "")[0].items[0].body == (s.Order(ops.STOP),)
    later = dict(zip(("stop", "withdraw", "remove", "row", "column"), twins, strict=False))
    own, use = (re.sub("|".join(later), lambda found: later[found[0]], text) for text in (OWN, USE))
    more = "option fill: void or full\nstep count(void: number):\n  note(void)\n" + rule(
        "after go when fill is void:", "  count(8)", title="More"
    )
    for rules in (yard(own + use + more), yard(own, use + more), as_first_released(own + use + more)):
        assert (trail(rules), rules.warnings) == (123658, ())
