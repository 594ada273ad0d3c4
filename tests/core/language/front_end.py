"""Drives the language from text to a checked ruleset."""

from pathlib import Path
from textwrap import dedent

from hulldown.documents.problems import Span
from hulldown.language.check.checker import Checker
from hulldown.language.packs.layers import lay_over
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.vocabulary import Vocabulary, declared
from hulldown.language.types import UNKNOWN

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests" / "samples"
_PARTS = ("roll_off", "alternating_turns", "round_limit", "rounds")
_TACTICAL_FILES = ("plugins/tactical/tactical", *(f"rules/parts/{name}" for name in _PARTS))
TACTICAL = "\n".join((ROOT / f"{name}.rules").read_text(encoding="utf-8") for name in _TACTICAL_FILES)
EVERY_FORM = (Path(__file__).parent / "every_form.rules").read_text(encoding="utf-8")
EVERY_TABLE_FORM = (Path(__file__).parent / "every_table_form.rules").read_text(encoding="utf-8")
PACKS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("*.rules"))}
EMPTY = syntax.Merged((), ())


def merge(*texts, base=EMPTY):
    """The first layer is called game, and the rest pack1, pack2 and so on."""
    problems = []
    for text in texts:
        name = f"pack{len(base.layers)}" if base.layers else "game"
        text = dedent(text).removeprefix("\n")
        # Keywords come first here, so the names serve only as verbs and for hints.
        names = declared((*base.declarations, *parse(text, name)[0].items))
        known = (it if it.use == "verb" else it._replace(use="") for it in names)
        file, faults = parse(text, name, Vocabulary(frozenset(known)))
        problems += faults
        wanted = {pack for line in file.needs for pack in line.packs}
        needs = tuple(number for number, layer in enumerate(base.layers) if layer.name in wanted)
        base = lay_over(base, syntax.Layer(name, needs=needs, at=Span(name, 1, 1)), [file], problems)
    return base, problems


def check(*texts, base=EMPTY):
    merged, problems = merge(*texts, base=base)
    checker = Checker(merged, problems)
    if not errors(problems):
        assert untyped(checker) == []
    return checker.ruleset, list(dict.fromkeys(problems))


def sound(*texts):
    ruleset, problems = check(*texts)
    assert not errors(problems), "\n".join(map(str, problems))
    return ruleset


def errors(problems):
    return [problem for problem in problems if problem.severity == "error"]


def untyped(checker):
    ruleset = checker.ruleset
    roots = [*ruleset.extent, *(count for force in ruleset.forces for count in force.units.values())]
    roots += [term for procedure in ruleset.procedures for term in procedure.memberships]
    terms = [*checker.effects.all_terms(), *(term for root in roots for term in root.walk())]
    found = [term for term in terms if UNKNOWN in (term.type, term.type.item, term.binds and term.binds.type)]
    return found + [symbol for symbol in ruleset.symbols if getattr(symbol, "type", None) == UNKNOWN]


def named(ruleset, key):
    (symbol,) = [symbol for symbol in ruleset.symbols if symbol.key == key]
    return symbol
