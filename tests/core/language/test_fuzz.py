"""No text gives a traceback, and text that passes is typed throughout and can be exported."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.language.front_end import EVERY_FORM, PACKS, TACTICAL, check, errors
from core.language.random_rules import WORD, invented, mutated
from hulldown.documents.document import read_document
from hulldown.language.exports.data import from_document, to_json


def survive(*texts, export=False):
    ruleset, problems = check(*texts)
    for problem in problems:
        assert problem.line > 0 and problem.message and problem.hint, problem
    if export and not errors(problems):
        assert from_document(read_document(json.dumps(to_json(ruleset.merged)), "a.json")) == ruleset.merged


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_game(seed):
    survive(mutated([TACTICAL, EVERY_FORM][seed % 2], random.Random(seed)), export=True)


@pytest.mark.parametrize("name", PACKS)
def test_a_damaged_pack(name):
    chance = random.Random(name)
    for _ in range(10):
        survive(TACTICAL, mutated(PACKS[name], chance))


@pytest.mark.parametrize("seed", range(10))
def test_phrases_put_together_at_random(seed):
    chance = random.Random(seed)
    for _ in range(15):
        survive(EVERY_FORM, invented(chance))


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*sorted(set(WORD.findall(EVERY_FORM))), "\n", ":\n  "]) | st.text(max_size=3)))
def test_any_text(words):
    survive(" ".join(words))
