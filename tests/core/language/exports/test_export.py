import copy
import json
import random
import time
from dataclasses import replace

import pytest
import yaml
from jsonschema import Draft202012Validator

from core.language.front_end import EVERY_FORM, PACKS, ROOT, SAMPLES, TACTICAL, check, errors, merge, named
from hulldown.documents.document import read_document
from hulldown.documents.problems import RulesError
from hulldown.documents.schemas import is_valid, validate
from hulldown.language import ops
from hulldown.language.exports.data import VERSION, from_document, to_json
from hulldown.language.exports.schema import ruleset_schema, schema_text
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.nesting import DEEPEST_TREE, children

SMALL = """\
format: hulldown-ruleset
version: 1
layers: [{name: small}]
declarations:
- sides: {sides: [red, blue]}
- step: {name: game, body: [{draw: []}]}
"""


def read(text, file="rules.yaml"):
    return from_document(read_document(text, file))


def there_and_back(merged, indent=1):
    return read(json.dumps(to_json(merged), indent=indent), "rules.json")


def refusal(text):
    with pytest.raises(RulesError) as caught:
        read(text)
    return caught.value.problems


def test_the_committed_schema_is_current():
    committed = (ROOT / "schemas" / "ruleset.schema.json").read_text(encoding="utf-8")
    assert committed == schema_text(), "run: ./run python docs/write_forms.py"


@pytest.mark.parametrize("packs", [[], *([name] for name in PACKS), list(PACKS)], ids="+".join)
def test_the_game_comes_back_the_same_with_any_pack(packs):
    merged, _ = merge(TACTICAL, *(PACKS[name] for name in packs))
    assert there_and_back(merged) == merged


def test_every_form_comes_back_the_same_from_json_and_yaml():
    merged, problems = merge(EVERY_FORM)
    assert problems == []
    assert there_and_back(merged) == merged
    assert read(yaml.safe_dump(to_json(merged))) == merged
    assert list(Draft202012Validator(ruleset_schema()).iter_errors(to_json(merged))) == []


def test_an_export_is_plain_to_read():
    merged, _ = merge("value reach(gun: unit): gun's range + 1 if yes otherwise 1.5")
    total = {"plus": [{"owned": {"owner": "gun", "name": "range"}}, 1]}
    base = {"if": [total, True, {"decimal": "1.5"}]}
    assert to_json(merged) == {
        "format": "hulldown-ruleset",
        "version": VERSION,
        "layers": [{"name": "game"}],
        "declarations": [{"value": {"name": "reach", "base": base, "parameters": [{"name": "gun", "type": "unit"}]}}],
    }


def test_a_version_1_export_still_loads():
    ruleset, problems = check(base=read((SAMPLES / "export_v1.json").read_text(encoding="utf-8"), "export_v1.json"))
    assert problems == []
    assert [side.name for side in ruleset.sides] == ["red", "blue"]
    assert [clause.text for clause in named(ruleset, "hit_number").clauses] == ["set hit_number to 6"]


def test_scenarios_and_options_are_allowed():
    read(SMALL + "scenarios: {duel: 'first: red'}\noptions: {size: 6, ranges: short, easy: true}")


@pytest.mark.parametrize("indent", [None, 1])
def test_packs_lie_over_an_import_as_over_the_text(indent):
    texts = [TACTICAL, *PACKS.values()]
    imported = there_and_back(merge(*texts[:7])[0], indent)
    assert merge(*texts[7:], base=imported) == (merge(*texts)[0], [])


@pytest.mark.parametrize(
    ("first", "second", "found"),
    [
        ("replace unit tank:\n  range: 1", "change unit tank:\n  movement: 1", ["conflict"]),
        ("change unit tank:\n  range: 1", "replace unit tank:\n  movement: 1", ["conflict"]),
        ("change unit tank:\n  range: 1", "change unit tank:\n  range: 4", ["overlap"]),
        ("change unit tank:\n  range: 1", "change unit tank:\n  movement: 1", []),
    ],
)
def test_an_import_remembers_what_its_packs_did(first, second, found):
    imported = there_and_back(merge(TACTICAL, first)[0])
    assert [problem.code for problem in merge(second, base=imported)[1]] == found


def test_every_node_is_placed_and_the_checker_points_at_its_line():
    merged = read(SMALL + "- value:\n    name: v\n    base:\n      plus:\n      - 1\n      - bleu")
    nodes = [*merged.layers, *merged.declarations]
    for node in nodes:
        assert node.at.file == "rules.yaml" and node.at.line
        nodes += children(node)
    (problem,) = check(base=merged)[1]
    assert (problem.line, problem.column, problem.hint) == (12, 9, "did you mean blue?")


def test_a_newer_version_is_all_that_is_reported():
    (problem,) = refusal(SMALL.replace("version: 1", "version: 2") + "- novelty: {}")
    assert (problem.code, problem.line) == ("too-new", 2)
    assert "format 2" in problem.message and "newer release" in problem.hint


@pytest.mark.parametrize(
    ("declaration", "words"),
    [
        ("valeu: {name: v, base: 1}", "did you mean value?"),
        ("value: {name: v}", 'has no "base"'),
        ("value: {name: v, base: {pluss: [1, 2]}}", "did you mean plus?"),
        ("value: {name: v, base: {plus: [1]}}", "_ + _"),
        ("value: {name: v, base: {plus: [1, 2], minus: [1, 2]}}", "at most 1 entry"),
        ("value: {name: v, base: {list: []}}", "at least 1 entry"),
        ("value: {name: v, base: 1.5}", "whole number"),
        ("value: {name: v, base: {decimal: many}}", '"1.5"'),
        ("value: {name: Big Gun, base: 1}", "small letters"),
        ("value: {name: É, base: 1}", "cannot be a name"),
        ('value: {name: "v\\n", base: 1}', "cannot be a name"),
        ("value: {name: when, base: 1}", "choose another"),
        ("value: {name: v, base: when}", "keeps this word"),
        ("value: {name: v, base: 1, layer: 1}", "there is no layer 1"),
        ("value: {name: v, base: 1, edited_by: [4]}", "there is no layer 4"),
        ("value: {name: game, base: 1}", "already taken, at rules.yaml:6"),
        ("sides: {sides: [green]}", "already taken"),
        ("option: {name: v, alternatives: []}", "at least 1 entry"),
        ("track: {name: v}", "what it holds"),
        ("track: {name: v, alternatives: [0], least: 0}", '"least" needs "most"'),
        ("rule: {name: 'a \"b\"'}", "quotation marks"),
        ("step: {name: v, body: [{choose: {offers: []}}]}", "at least 1 entry"),
        ("step: {name: v, body: [{roll: {name: r, how: pool, count: 2, bonus: 1}}]}", "no bonus"),
        ("example: {name: v, lines: [{expect: {condition: true, chance: 1/0}}]}", "not a chance"),
        ("value: {name: v, base: " + "{not: [" * 80 + "true" + "]}" * 80 + "}", "too deeply nested"),
    ],
    ids=lambda text: text[:50],
)
def test_a_fault_is_refused_at_its_line(declaration, words):
    (problem,) = refusal(f"{SMALL}- {declaration}")
    assert problem.line == 7
    assert words in f"{problem.message} {problem.hint}"


def test_a_layer_cannot_need_a_later_one():
    (problem,) = refusal(SMALL.replace("{name: small}", "{name: small}, {name: pack, needs: [1]}"))
    assert (problem.line, problem.code) == (3, "out-of-range")


def test_the_deepest_text_can_be_exported():
    def text(depth):
        return "value v: " + "f(" * 25 + "x" + "'s y" * (depth - 27) + ")" * 25

    merged, problems = merge(text(DEEPEST_TREE))
    assert problems == [] and there_and_back(merged) == merged
    assert [problem.code for problem in merge(text(DEEPEST_TREE + 1))[1]] == ["too-large"]
    statement = syntax.Order(ops.STOP)
    for _ in range(DEEPEST_TREE - 2):
        statement = syntax.If(syntax.Truth(True), (), (statement,))
    merged = replace(merged, declarations=(syntax.Procedure("game", "step", (statement,)),))
    assert there_and_back(merged) == merged == read(json.dumps(to_json(merged)), "rules.yaml")


def test_a_long_game_is_held_against_the_schema_quickly():
    data = to_json(merge(TACTICAL)[0])
    data["declarations"] *= 6
    document = read_document(json.dumps(data), "rules.json")
    start = time.process_time()
    assert validate(document, "ruleset") == []
    assert time.process_time() - start < 0.3


def mutated(data, chance):
    data = copy.deepcopy(data)
    spots = [(data, key) for key in data]
    for owner, key in spots:
        inner = owner[key]
        if isinstance(inner, dict | list):
            spots += [(inner, step) for step in (inner if isinstance(inner, dict) else range(len(inner)))]
    owner, key = chance.choice(spots)
    alike = [other[step] for other, step in spots if step == key]
    match chance.randrange(8):
        case 0:
            del owner[key]
        case 1:
            owner[key] = chance.choice([0, -1, 2.0, 10**20, True, None, "", "it", "_", [], {}, {"nothing": []}])
        case 2 if isinstance(owner, dict):
            owner[chance.choice([step for _, step in spots if isinstance(step, str)])] = owner.pop(key)
        case 3 if isinstance(owner, dict) and "name" in owner:
            owner["removed"] = True
        case _:
            owner[key] = copy.deepcopy(chance.choice(alike))
    return data


@pytest.mark.parametrize("seed", range(60))
def test_no_document_gives_a_traceback(seed):
    text = json.dumps(mutated(to_json(merge(EVERY_FORM)[0]), random.Random(seed)), indent=0)
    try:
        problems = errors(check(base=read(text, "rules.json"))[1])
    except RulesError as fault:
        problems = fault.problems
    assert all(problem.line and problem.hint for problem in problems)


def test_the_quick_test_agrees_with_jsonschema():
    schema, chance = ruleset_schema(), random.Random(1)
    whole, slow = to_json(merge(EVERY_FORM)[0]), Draft202012Validator(schema)
    for _ in range(300):
        data = mutated(whole | {"declarations": [chance.choice(whole["declarations"])]}, chance)
        assert is_valid(data, "ruleset") == slow.is_valid(data)
