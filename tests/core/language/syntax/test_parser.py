import random

import pytest
from lark import Tree

from core.language.front_end import EVERY_FORM, EVERY_TABLE_FORM, TACTICAL, merge, sound
from core.language.random_rules import expression as random_expression
from hulldown.language import ops
from hulldown.language.editions import RESERVED
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax import parser
from hulldown.language.syntax.grammar import grammar
from hulldown.language.syntax.nesting import children
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.printer import say
from hulldown.language.syntax.wordings import branch


def items(text):
    file, problems = parse(text, "a.rules")
    assert problems == ()
    return file.items


def expression(text):
    return items(f"value v: {text}")[0].base


def statement(text):
    return items(f"step s:\n    {text}")[0].body[0]


def nodes(text):
    found = list(items(text))
    for node in found:
        found += children(node)
    return found


def test_the_sample_of_every_form_lives_up_to_its_name(monkeypatch):
    used, build = set(), parser.build

    def spy(tree: Tree, file):
        used.update(str(part.data) for part in tree.iter_subtrees())
        return build(tree, file)

    monkeypatch.setattr(parser, "build", spy)
    pack = 'house rules "P" for g\nneeds a, "b.rules"\nchange unit u\nreplace unit u\nremove unit u'
    pack += '\nunits from "u.csv"\nreplace chart c(k) from sheet "C" of "c.xlsx"\nchart d(j, k: number) from "d.csv"'
    pack += '\nguns from "g.csv"'
    for text in (EVERY_FORM, EVERY_TABLE_FORM, pack):
        assert parser._read.__wrapped__(text, "a.rules")[1] == ()
    rules = grammar().lark.rules
    kept = {str(rule.alias or rule.origin.name) for rule in rules if rule.alias or not rule.options.expand1}
    worded = {branch(form, rule) for form in ops.FORMS for rule, _ in form.spellings}  # test_records.py reads these
    assert {name for name in kept if not name.startswith("_")} - used - worded == set()


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("1 + 2 * 3", "1 + (2 * 3)"),
        ("7 - 2 - 1", "(7 - 2) - 1"),
        ("p or q and r", "p or (q and r)"),
        ("not p is q and r", "(not (p is q)) and r"),
        ("1 if p otherwise 2 if q otherwise 3", "1 if p otherwise (2 if q otherwise 3)"),
        ("p is more than q + 1", "p > (q + 1)"),
        ("p is not at least 2", "not (p >= 2)"),
        ("number of units in q + 1", "(number of (units in q)) + 1"),
        ("any p's friends next to q and r", "(any ((p's friends) next to q)) and r"),
        ("distance from p to q's place is at most 2", "(distance from p to (q's place)) <= 2"),
        ("p is a tank", "p is tank"),
        ("p has no smoke", "not (p has smoke)"),
        ("all units are tank", "no units that are not tank"),
        ("units' range", "units's range"),
        ("Target’s RANGE − 1  # as a word processor has it", "target's range - 1"),
        ("p and\n        q", "p and q"),
        ("p\n        or q", "p or q"),
        ("[1,\n    2\n]", "[1, 2]"),
    ],
)
def test_phrases_group_as_they_are_read_aloud(text, same):
    assert expression(text) == expression(same)


def test_a_sign_after_dice_belongs_to_the_next_number_alone():
    assert statement("roll r: 2d6 - 1 + x") == s.Roll("r", "sum", s.Number(2), 6, expression("-1 + x"))


def test_when_is_a_short_if():
    assert statement("remove x when p") == statement("if p:\n        remove x")


def test_a_new_unit_can_be_both_placed_and_named():
    assert statement("create tank for red at b2 as x") == s.Create(s.Name("tank"), s.Name("red"), s.Name("b2"), "x")


def test_tabs_curly_quotes_and_capitals_are_read():
    assert items("Rule “Cover”:\n\tAdd 1 To Hit") == items('rule "Cover":\n    add 1 to hit')


def test_a_heading_names_its_game_and_the_packs_that_it_needs():
    file, _ = parse('house rules "Mud" for tactical\n    "It rains."\nneeds dig_in, "my pack.rules"', "a.rules")
    assert file.header == s.Header("Mud", "tactical", "It rains.")
    assert file.needs == (s.Needs(("dig_in", "my pack.rules")),)


@pytest.mark.parametrize("text", [TACTICAL, EVERY_FORM, EVERY_TABLE_FORM], ids=["tactical", "grid", "table"])
def test_what_is_printed_reads_back_the_same(text):
    for node in nodes(text):
        for child in () if isinstance(node, s.Expression) else children(node):
            if isinstance(child, s.Phrase) and child.form in ops.MANNERS:
                assert statement(f"roll r: 2 dice {say(child)}").manners == (child,)
            elif isinstance(child, s.Expression):
                entry = isinstance(node, s.Field) and items(f"unit u:\n    v: {say(child)}")[0].fields[0].value
                assert (entry or expression(say(child))) == child


def test_printing_puts_in_every_bracket_that_matters():
    chance = random.Random(0)
    for _ in range(500):
        file, problems = parse(f"value v: {random_expression(chance, 3)}", "a.rules")
        if not problems:
            assert expression(say(file.items[0].base)) == file.items[0].base, say(file.items[0].base)


KEYWORDS = {part for wording in grammar().wording.values() for part in wording.split() if part.isalpha()}
FREE = sorted((KEYWORDS | {"range", "fire", "shot", "cover", "d6", "b1"}) - RESERVED)
BARE_GAME = "sides: red, blue\nunit tank\nstep game:\n    nobody wins\n"


@pytest.mark.parametrize("word", FREE)
def test_a_keyword_is_free_as_a_name(word):
    assert merge(f"track {word} on each unit: 0\nvalue v(u: unit): u's {word} + 1")[1] == []
    sound(BARE_GAME, f"value v({word}: number): 1 if {word} is at least 2 and 3 > {word} otherwise {word} * 2")
    sound(BARE_GAME, f"track {word}: 0\nstep s:\n    add 1 to {word}\n    set {word} to {word} + 1 when {word} is 2")
    sound(BARE_GAME, f'step {word}(n: number, u: unit):\n  remove u\nrule "R":\n  after {word}:\n    {word}(n, u)')
