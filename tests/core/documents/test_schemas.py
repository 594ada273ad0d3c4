import json
import re
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from hulldown.documents import schemas
from hulldown.documents.document import read_document
from hulldown.documents.files import shipped
from hulldown.documents.schemas import validate


def shape(kind, key):
    properties = {"kind": {"const": kind}, key: {"type": "integer"}}
    return {"type": "object", "required": ["kind", key], "additionalProperties": False, "properties": properties}


PARTS = {"$defs": {"shape": {"oneOf": [shape("circle", "radius"), shape("square", "side")]}}}
ARMY = {
    "title": "an army",
    "type": "object",
    "additionalProperties": False,
    "dependentRequired": {"ally": ["nation"]},
    "properties": {
        "nation": {"enum": ["britain", "italy"]},
        "ally": {"type": "string", "pattern": "^[a-z]+$", "description": "Use small letters only."},
        "points": {"type": "integer", "minimum": 1},
        "tags": {"type": "array", "uniqueItems": True, "minItems": 1, "items": {"type": "string"}},
        "stats": {"propertyNames": {"maxLength": 5}},
        "size": {"anyOf": [{"type": "integer", "maximum": 9}, {"type": "array"}]},
        "base": {"anyOf": [{"type": "string"}, {"$ref": "parts.schema.json#/$defs/shape"}]},
        "kit": {"not": {"required": ["a", "b"]}},
    },
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    (tmp_path / "toy_army.schema.json").write_text(json.dumps(ARMY))
    (tmp_path / "parts.schema.json").write_text(json.dumps(PARTS))
    monkeypatch.setattr(schemas, "shipped", lambda _: tmp_path)
    return lambda text: validate(read_document(text, "a.yaml"), "toy_army")


@pytest.mark.parametrize(
    ("text", "line", "message", "hint"),
    [
        ("points: 1\nnaton: italy", 2, '"naton" is not something that an army can have', "did you mean nation?"),
        ("{points:1}", 1, '"points:1" is not something that an army can have', "space after the colon"),
        ("nation: itally", 1, '"nation" cannot be "itally"', "did you mean italy?"),
        ("nation: 3", 1, '"nation" cannot be 3', "choose from britain or italy"),
        ("points: many", 1, '"points" should be a whole number, but is "many"', "a whole number"),
        ("points:\ntags: [a]", 1, '"points" should be a whole number, but is empty', "a whole number"),
        ("points: 0", 1, '"points" must be at least 1, but is 0', "change the number"),
        ("tags: []", 1, '"tags" must have at least 1 entry, but has 0', "add more"),
        ("tags:\n- a\n- 4", 3, 'entry 2 of "tags" should be text, but is 4', "put it in quotes"),
        ("tags:\n- a\n- a", 3, '"tags" has the same entry twice', "take one"),
        ("nation: italy\nally: X", 2, '"ally" cannot be "X"', "use small letters only"),
        ("ally: x", 1, '"ally" needs "nation" beside it', "add"),
        ("stats:\n  armour: 1", 2, 'the name "armour" must have at most 5 characters, but has 6', "shorten"),
        ("size: big", 1, '"size" should be a whole number or a list, but is "big"', "[a, b]"),
        ("size: 10", 1, '"size" must be at most 9, but is 10', "change the number"),
        ("base: 3", 1, '"base" should be text or a group of name: value entries, but is 3', "quotes"),
        ("base:\n  side: 1\n  kind: sqare", 3, '"kind" cannot be "sqare"', "did you mean square?"),
        ("base: {kind: square}", 1, '"base" has no "side"', 'add "side"'),
        ("base:\n  kind: circle\n  raduis: 1", 3, '"raduis" is not something that "base" can have', "radius?"),
        ("kit: {a: 1, b: 2}", 1, '"kit" holds entries that do not belong together', "take one out"),
        ("- a", 1, "this file should be a group of name: value entries, but is a list", "name: value"),
    ],
)
def test_each_mistake_is_one_problem_in_plain_words(check, text, line, message, hint):
    (problem,) = check(text)
    assert (problem.line, problem.message, problem.quote) == (line, message, text.split("\n")[line - 1])
    assert hint in problem.hint


def test_a_sound_document_has_no_problems(check):
    assert check("nation: italy\nbase: {kind: circle, radius: 2}") == []


def test_problems_come_in_the_order_of_the_file_and_are_limited(check):
    assert [problem.line for problem in check("size: x\npoints: x\nnation: x")] == [1, 2, 3]
    assert len(check(f"tags: {list(range(500))}")) == schemas.MOST_PROBLEMS


@pytest.mark.parametrize("path", sorted(shipped("schemas").glob("*.schema.json")), ids=lambda path: path.name)
def test_shipped_schemas_are_valid(path):
    meta = Draft202012Validator(Draft202012Validator.META_SCHEMA)
    assert list(meta.iter_errors(json.loads(path.read_text(encoding="utf-8")))) == []


def test_valid_files_load_without_jsonschema(tmp_path):
    program = """
import json, sys
sys.modules["jsonschema"] = None
import hulldown
rules = hulldown.load(hulldown.Text("pig.json", json.dumps(hulldown.load("pig").export())))
print(hulldown.resume(hulldown.Text("save.json", rules.start(seed=1).saved())).notices)
print(hulldown.check("tactical", scenario="duel"))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "()\n[]\n"


@pytest.mark.parametrize("path", sorted(shipped("schemas").glob("*.schema.json")), ids=lambda path: path.name)
def test_shipped_schemas_have_no_keyword_that_the_quick_check_would_pass_over(path):
    later = r'"(prefixItems|dependentSchemas|unevaluated\w+|m..Contains|\$dynamicRef)"'
    assert not re.search(later, path.read_text(encoding="utf-8"))
