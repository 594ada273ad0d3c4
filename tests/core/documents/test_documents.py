import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown.documents.document import read_document
from hulldown.documents.problems import RulesError, Span


def data(text, file="a.yaml"):
    return read_document(text, file).data


def refused(text, file="a.yaml"):
    with pytest.raises(RulesError) as caught:
        read_document(text, file)
    (problem,) = caught.value.problems
    assert problem.file == file
    assert problem.hint
    return problem


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[
            (word, word)
            for word in ("12:30", "no", "yes", "N", "on", "off", "1e3", "1942-05-26", "0x10", "1_0", ".inf")
        ],
        *[("045", 45), ("-3", -3), ("4.02", 4.02), ("true", True), ("False", False), ("null", None), ('"7"', "7")],
        *[("“10:00”", "10:00"), ("‘a: b’", "a: b"), ('"a, b”', "a, b"), ("„045“", "045"), ("“”", "")],
        *[("Rommel’s “fox”", "Rommel’s “fox”"), ('"a, “b”, c"', "a, “b”, c"), ("‘it’s: on’", "it’s: on")],
    ],
)
@pytest.mark.parametrize(
    "form", ["key: {}", "{{key: {}}}", "key:\t{}\t# note\r\n", "#" * 30_000 + "\nkey: {}"], ids=len
)
def test_values_are_read_as_a_player_means_them(form, written, meant):
    found = data(form.format(written))["key"]
    assert (found, type(found)) == (meant, type(meant))


def test_keys_are_text():
    assert list(data("045: a\ntrue: b\n~: c\n“d: e”: f")) == ["045", "true", "~", "d: e"]


@pytest.mark.parametrize(
    "text",
    [
        "units:\n\t- id: a\n\t  at: b",
        "units:\n\t- id: a\n\t\tat: b",
        "units:\n-\tid: a\n\tat: b",
        "units:\n  - id: a\n\tat: b",
        "\ufeff---\nunits: [{id: a, at: b}]\n---\n",
    ],
)
def test_tabs_and_other_layouts(text):
    document = read_document(text, "a.yml")
    assert document.data == {"units": [{"id": "a", "at": "b"}]}
    _, line, column = document.span("units", 0, "at")
    assert text.split("\n")[line - 1][column - 1] == "b"


@pytest.mark.parametrize("file", ["a.yaml", "a.json", "a"])
def test_positions(file):
    document = read_document('{"a": [1,\n  {"b": "x,]\\"", "c": []}],\n "d": null}', file)
    assert document.data == {"a": [1, {"b": 'x,]"', "c": []}], "d": None}
    assert document.span() == document.key_span() == Span(file, 1, 1)
    assert document.span("a", 0) == Span(file, 1, 8)
    assert document.span("a", 1, "b") == Span(file, 2, 9)
    assert document.key_span("a", 1, "c") == Span(file, 2, 18)
    assert document.key_span("d") == Span(file, 3, 2)
    assert document.span("a", 1, "lost", 4) == document.key_span("a", 1, "lost", "b") == Span(file, 2, 3)


def test_a_block_of_text_keeps_its_shape():
    assert data("a: |\n    A B\n  1 . .\nb:\n- |\n  x\n    y\n- z") == {"a": "  A B\n1 . .\n", "b": ["x\n  y\n", "z"]}


def test_aliases_are_copies_and_can_be_merged():
    found = data("a: &t {x: [1], y: 2}\nb: *t\nc: {<<: *t, y: 3}")
    assert found == {"a": {"x": [1], "y": 2}, "b": {"x": [1], "y": 2}, "c": {"x": [1], "y": 3}}
    assert found["a"]["x"] is not found["b"]["x"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nb: 2\na: 3", 3, '"a" is given twice: it is also on line 1'),
        ("a: 1\nb 2\nc: 3", 2, "no colon"),
        ("a:1\nb: 2", 1, "no colon and space"),
        ("a: 1\ntitle: Dawn: the raid", 2, "second colon"),
        ("a: 1\n  b: 2", 2, "indented further"),
        ("a:\n    b: 1\n  c: 2", 3, "does not line up"),
        ("a: |\n    text\n  b: 2", 3, "does not line up"),
        ("a: - b", 1, "dashes"),
        ('a: "open\nb: 2', 1, "never closed"),
        ('a: "C:\\games"', 1, "backslash"),
        ("a:\n  - {b: 1, c: 2\n  - {b: 2}", 2, "this { is not closed"),
        ("a: {b: 1 c: 2}", 1, "a comma or a closing }"),
        ("a: [1,,2]", 1, "a value is missing"),
        ("a: [1,\n", 1, "ends inside brackets"),
        ("a: [1] 2", 1, "more on this line"),
        ("a: | text", 1, "next line"),
        ("a: 1\nb: @home", 2, "cannot start with @"),
        ("a: * b", 1, "cannot start with *"),
        ("a: !!int 3", 1, "tags are not read"),
        ("a: &x [*x]", 1, "nothing before it"),
        ("a: {{b: 1}}", 1, "in place of a name"),
        ("<<: 3", 1, "can only copy in a group"),
        ("a: 1\n---\nb: 2", 2, "second document"),
        ("a: 1\nb: \x01", 2, "cannot be printed"),
        ('a: "\\ud800"', 1, "half of a character"),
        ('a: "\\UFFFFFFFF"', 0, "no character"),
        ("a:\n  b:\n\tc: 1", 3, "how wide a tab is"),
    ],
)
def test_yaml_faults(text, line, words):
    problem = refused(text)
    assert (problem.line, words in problem.message) == (line, True), problem


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        ('{"a": 1,\n"a": 2}', 2, "given twice"),
        ('{"a": 1\n"b": 2}', 2, "comma or a closing bracket"),
        ('{"a" 1}', 1, "colon"),
        ("{a: 1}", 1, "name in double quotes"),
        ('{"a": yes}', 1, "a value should come"),
        ('{"a": [1,]}', 1, "after the last entry"),
        ("{\n“a”: 1}", 2, "quotation mark “"),
        ("{}\n{}", 2, "more here"),
        ('{"a":\nNaN}', 2, "not a number"),
        ("[1e999]", 1, "not a number"),
        ("[" + "9" * 50 + "]", 1, "not a number"),
        ('["\\ud83d\\ude00",\n"\\ud83d"]', 2, "half of a character"),
    ],
)
def test_json_faults(text, line, words):
    problem = refused(text, "a.json")
    assert (problem.line, words in problem.message) == (line, True), problem


def test_json_cut_at_any_point_says_so():
    text = json.dumps({"a": [True, False, None, -1.5e-20], "b": {"c": 'é\n"😀'}}, indent=1)
    assert {refused(text[:end], "a.json").code for end in range(len(text))} == {"cut-short"}


@pytest.mark.parametrize("file", ["a.yaml", "a.json"])
def test_nesting_is_limited(file):
    assert str(data("[" * 200 + "]" * 200, file)) == "[" * 200 + "]" * 200
    for depth in (201, 50_000):
        assert refused("[" * depth + "]" * depth, file).code == "too-deep"


def test_aliases_are_limited():
    def chain(length, width):
        return "k0: &k0 x\n" + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * width}]\n" for n in range(length))

    assert refused(chain(9, 10)).code == "too-many-copies"
    assert refused(chain(250, 1)).code == "too-deep"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(" \t\n:-[]{},\"'“”‘’#&*!|>?%<\\a1.", max_size=25), st.sampled_from(["a.yaml", "a.json"]))
def test_any_text_gives_data_or_a_problem(text, file):
    try:
        document = read_document(text, file)
    except RulesError as fault:
        assert all(problem.message and problem.hint for problem in fault.problems)
    else:
        assert json.loads(json.dumps(document.data)) == document.data
        assert document.span("a", 0).line >= 1


def test_slow_libraries_are_imported_only_when_needed():
    script = (
        "import sys; from hulldown.documents.document import read_document; read_document('{}', 'a.json');"
        "print({'yaml', 'jsonschema'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
