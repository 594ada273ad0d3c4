"""Every record has all its parts, and each of its wordings reads, prints and is exported as that form."""

import json
import pickle
import re
import runpy

import pytest

from core.language.front_end import EVERY_FORM, EVERY_TABLE_FORM, ROOT, merge, sound
from hulldown.documents.document import read_document
from hulldown.language import ops
from hulldown.language.check.expressions.context import typing_rule
from hulldown.language.check.statements import order_rule
from hulldown.language.effects import Effects
from hulldown.language.exports.data import from_document, to_json
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.printer import say
from hulldown.publish.rulebook.phrases import CLAUSES, NOUNS

REGENERATE = "run: ./run python docs/write_forms.py"
each_form = pytest.mark.parametrize("form", ops.FORMS, ids=repr)


def line(form, words):
    """A declaration that uses a wording, with the names q1, q2 and so on in its gaps."""
    numbers = iter(range(1, 10))
    words = words.replace("{digits}", "15")
    text = re.sub(r"\{\w+\}|\.\.\.", lambda gap: f"q{next(numbers)}", words)
    return f"step s:\n  {text}" if isinstance(form, ops.OrderForm) else holding(form, text)


def holding(form, text):
    if form in ops.MANNERS:
        return f"step s:\n  roll r: 2 dice {text}"
    return f"unit u:\n  v: {text}" if form.wording.startswith("entry") else f"value v: {text}"


def node(text):
    file, problems = parse(text, "a.rules")
    assert problems == ()
    (item,) = file.items
    if isinstance(item, s.Data):
        return item.fields[0].value
    if isinstance(item, s.Procedure) and isinstance(item.body[0], s.Roll):
        return item.body[0].manners[0]
    return item.base if isinstance(item, s.Value) else item.body[0]


@pytest.mark.parametrize("given", [{}, {"reads": ()}, {"writes": ()}])
def test_a_record_that_leaves_out_its_effects_cannot_be_made(given):
    with pytest.raises(TypeError, match="required"):
        ops.Op("vague", **given)


def test_nor_can_a_second_of_one_name():
    with pytest.raises(ValueError, match="two ops are called plus"):
        ops.Op("plus", reads=(), writes=())


def test_each_is_a_constant_of_its_own_name_even_in_another_process():
    for op in ops.ALL:
        assert vars(ops)[op.name.upper()] is op is pickle.loads(pickle.dumps(op))


@each_form
def test_it_has_a_signature_or_else_a_typing_rule(form):
    assert (form.takes is ops.OWN) == (form in typing_rule or form in order_rule)
    if form.takes is not ops.OWN:
        assert len(form.takes) == len(form.gaps), "takes needs a type for each gap"
        assert isinstance(form, ops.OrderForm) or form.gives, "a signature says what it gives"
        assert not form.rewritten, "only a typing rule can put other ops in its place"


@each_form
def test_it_has_english(form):
    if form.english is ops.OWN:
        assert form in NOUNS or form in CLAUSES, "register a function in publish/rulebook/phrases.py"
        return
    assert form.english.count("{}") == len(form.gaps), "english needs a {} for each gap"
    if isinstance(form, ops.PhraseForm) and form.level is ops.Level.TEST:
        assert form.english.startswith("{} is ") or form is ops.HAS, "the rulebook must be able to deny it"


@each_form
def test_each_of_its_wordings_reads_as_it_and_prints_back(form):
    for _, words in form.spellings:
        read = node(line(form, words))
        assert read.form is form
        assert read == node(line(form, form.spellings[0][1]))
        if isinstance(read, s.Phrase):
            assert node(holding(form, say(read))) == read


SAMPLE_GAME = """game "Sample"
sides: red, blue
board: {board}
terrain woods
unit tank, seen by its side:
    range: 2
    movement: 2
    armour: 3
    {stat}
force platoon:
    tank: 3
track rounds_played: 0
track clock: 06:00
marker smoke on each unit
deck orders:
    order: [advance, halt]
pile hand on each side, seen by its side
step wreck(unit: unit):
    remove unit
step turn(side: side):
    side takes an action
step game:
    turn(red)
action fire(attacker: friendly unit, target: enemy unit):
    wreck(target)
rule "Trial":
    instead of fire:
        roll shot: d6
        {line}
"""
ON_A_GRID = """terrain wall:
    on: edges
path reach(mover: unit):
    start: mover
    steps: 2
"""


@each_form
def test_its_example_uses_it_and_is_sound(form):
    rewritten = (ops.OUTLINE, ops.POINTS, ops.AROUND, ops.OVERLAPPING, ops.WHOLLY_IN)
    measured = ops.Ground.TABLE in form.needs or form in rewritten
    board, more = ('48" by 48" table', "") if measured else ("8 by 8 squares", ON_A_GRID)
    stat, line = "", form.example
    if form is ops.TARGET:
        stat, line = line, "stop"
    elif form is ops.RAN:
        more, line = f'{more}example "One":\n    {line}\n', "stop"
    elif isinstance(form, ops.PhraseForm) and form not in ops.MANNERS:
        more, line = f"{more}value v(attacker: unit, target: unit, shot: number): {line}\n", "stop"
    if form is ops.NATURAL:
        more, line = ON_A_GRID, f"stop when {form.example}"
    sound(SAMPLE_GAME.format(board=board, stat=stat, line=line) + more)
    patterns = (re.sub(r"\\\{\w+\\\}|(\\\.){3}", ".+", re.escape(words)) for _, words in form.spellings)
    # A test of one thing is also a filter on a group, which leaves out the "is".
    assert any(re.search(pattern.replace(r"\ is\ ", r"\ (is\ )?"), form.example) for pattern in patterns)


def test_every_form_survives_an_export():
    lines = (line(form, form.spellings[0][1]) for form in ops.FORMS)
    merged, problems = merge("\n".join(text.replace(":", f"{n}:", 1) for n, text in enumerate(lines)))
    assert (problems, len(merged.declarations)) == ([], len(ops.FORMS))
    assert from_document(read_document(json.dumps(to_json(merged)), "a.json")) == merged, REGENERATE


@pytest.mark.parametrize("text", [EVERY_FORM, EVERY_TABLE_FORM], ids=["grid", "table"])
def test_the_checker_leaves_no_op_that_is_said_to_be_rewritten(text):
    assert {term.op for term in Effects(sound(text)).all_terms()} <= set(ops.COMPILED)


def test_what_is_written_from_the_records_is_current():
    files = runpy.run_path(str(ROOT / "docs" / "write_forms.py"))["files"]()
    assert [path.name for path, text in files.items() if path.read_text(encoding="utf-8") != text] == [], REGENERATE
