from pathlib import Path

import pytest
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String, Text

from hulldown.frontends import highlighting

ROOT = Path(__file__).parents[3]


def tokens(text):
    return {word: kind for kind, word in highlighting.RulesLexer().get_tokens(text)}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('rule "Long shots": # why', {"rule": Keyword.Declaration, '"Long shots"': String, "# why": Comment}),
        ("replace value move(a: unit): 3", {"replace value": Keyword.Declaration, "move": Name.Function, "3": Number}),
        ("    instead of hit when yes:", {"instead of": Keyword, "hit": Name, "yes": Keyword.Constant}),
        ('    require gap is within 6" of x, "over 12"', {'6"': Number, "within": Keyword, '"over 12"': String}),
        ('    add 4.5" to reach when y > 3"', {'4.5"': Number, "to": Keyword, '3"': Number}),
        ("    roll shot: 2d6 + unit's move", {"roll": Keyword, "2d6": Number, "unit": Name, "move": Name}),
        ('    "No # comment" settle r1 06:30', {'"No # comment"': String, "settle": Name, "r1": Name, "06:30": Number}),
    ],
)
def test_tokens(line, expected):
    found = tokens(line)
    assert {word: found.get(word, Text) in kind for word, kind in expected.items()} == dict.fromkeys(expected, True)


def test_every_character_of_the_shipped_rules_is_known():
    for path in [*ROOT.glob("plugins/**/*.rules"), *ROOT.glob("rules/**/*.rules")]:
        assert [word for word, kind in tokens(path.read_text()).items() if kind is Text] == [], path


def test_pygments_finds_the_lexer():
    assert isinstance(get_lexer_by_name("hulldown"), highlighting.RulesLexer)


def test_the_textmate_grammar_is_current():
    current = highlighting.TEXTMATE_FILE.read_text(encoding="utf-8") == highlighting.textmate()
    assert current, "run: ./run python docs/write_forms.py"
