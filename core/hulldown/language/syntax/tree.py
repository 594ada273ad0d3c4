"""Lark's parse tree to the syntax tree. Each branch is built by the function that bears its rule's name."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from lark import Tree

from hulldown.documents.problems import Span, refusal
from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax import predicates
from hulldown.language.syntax.nesting import children, rebuilt
from hulldown.language.syntax.wordings import branch

_Built = TypeVar("_Built", bound=s.Node)
_Declared = TypeVar("_Declared", bound=s.Declaration)


class _Block(NamedTuple):
    prose: str
    items: tuple[Any, ...]


def build(tree: Any, file: str) -> Any:
    if not isinstance(tree, Tree):
        return None if tree is None else str(tree)
    at = Span(file, getattr(tree.meta, "line", 0), getattr(tree.meta, "column", 0))
    rule = str(tree.data)
    parts = [build(child, file) for child in tree.children]
    if rule not in _BUILDERS:  # a rule that only keeps its words
        return "".join(parts)
    if rule in ("owned", "trigger", "forbid", "reroll", "removal"):  # a fault in one of these lies in its name
        names = [child for child in tree.children if getattr(child, "type", "") in ("NAME", "STRING")]
        name = names[-1] if rule == "removal" else names[0]
        at = Span(file, getattr(name, "line", 0), getattr(name, "column", 0))
    try:
        node = _BUILDERS[rule](*parts)
    except ValueError as fault:
        raise refusal("syntax", at, *fault.args) from None
    return _placed(replace(node, at=at), at) if isinstance(node, s.Node) else node


def _placed(node: _Built, at: Span) -> _Built:
    """What a wording only implies, such as the `it` of `its`, stands where the wording does."""
    if all(child.at.line for child in children(node)):
        return node
    return rebuilt(node, lambda child: child if child.at.line else _placed(replace(child, at=at), at))


def is_chance(text: str) -> bool:
    try:
        return 0 <= Fraction(text.removesuffix("%")) <= (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return False


def _expect_chance(condition: s.Expression, chance: str) -> s.Expect:
    chance = chance.replace("in", "/")
    if not is_chance(chance):
        raise ValueError(f"{chance} is not a chance", "write one from 0 to 1, such as 1/6, 25% or 0.25")
    return s.Expect(condition, chance)


def _block(*lines: Any) -> _Block:
    prose = " ".join(line for line in lines if isinstance(line, str))
    return _Block(prose, tuple(line for line in lines if not isinstance(line, str)))


def _when(statement: s.Statement, condition: s.Expression | None) -> s.Statement:
    return s.If(condition, (statement,)) if condition else statement


def _track(
    name: str, on: str | None, start: Any, bounds: Any, reset: str | None, carried: Any, unlisted: Any, notes: str
) -> s.Track:
    if isinstance(start, s.Parameter):
        start = s.Track("", holds=start.type, several=start.several)
    least, most = bounds or (None, None)
    return replace(
        start if isinstance(start, s.Track) else s.Track("", start),
        name=name,
        on=on or "game",
        least=least,
        most=most,
        reset=reset or "",
        carried=bool(carried),
        unlisted=bool(unlisted),
        prose=notes,
    )


def _having(node: _Declared, *qualities: dict[str, Any] | None) -> _Declared:
    return replace(node, **{key: value for each in qualities for key, value in (each or {}).items()})


def _die(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d*)d(\d{1,9})", text)):
        raise ValueError(f'"{text}" is not a die', "write dice as d6, 2d6 or d10")
    return int(match[1] or 1), int(match[2])


def _summed(die: str, sign: str | None, bonus: s.Expression | None) -> s.Roll:
    count, faces = _die(die)
    if bonus and sign == "-":
        bonus = _negate_first(bonus)
    return s.Roll("", "sum", s.Number(count), faces, bonus)


def _given_dice(dice: s.Expression) -> s.Roll:
    """What is added to the dice, or taken from them, is the roll's bonus."""
    if not (isinstance(dice, s.Phrase) and dice.form in (ops.PLUS, ops.MINUS)):
        return s.Roll("", "given", dice)
    roll, amount = _given_dice(dice.operands[0]), dice.operands[1]
    if roll.bonus:
        return replace(roll, bonus=replace(dice, operands=(roll.bonus, amount)))
    return replace(roll, bonus=amount if dice.form is ops.PLUS else replace(_negative(amount), at=amount.at))


def _pool(count: s.Expression, die: str | None) -> s.Roll:
    several, faces = _die(die or "d6")
    if several != 1:
        raise ValueError(f"a pool is made of single dice, and {die} is not one", f"write: dice of d{faces}")
    return s.Roll("", "pool", count, faces)


def _function(name: str, parameters: tuple[s.Parameter, ...], gives: s.Parameter, notes: str) -> s.Function:
    return s.Function(name, gives.type, parameters, gives.several, prose=notes)


def _negate_first(amount: s.Expression) -> s.Expression:
    """In `d6 - 1 + x` the sign belongs to the 1 alone."""
    if isinstance(amount, s.Phrase) and amount.form in (ops.PLUS, ops.MINUS):
        return replace(amount, operands=(_negate_first(amount.operands[0]), amount.operands[1]))
    return replace(_negative(amount), at=amount.at)


def _negative(amount: s.Expression) -> s.Expression:
    return s.Number(-amount.value) if isinstance(amount, s.Number) else s.Phrase(ops.NEGATIVE, (amount,))


def _multiply(target: s.Expression, amount: s.Expression, rounding: str | None) -> s.Adjust:
    """In `multiply x by 1 / 4 rounded up` it is the product that is rounded."""
    if isinstance(amount, s.Phrase) and amount.form is ops.DIVIDE_NEAREST:
        raise ValueError("multiply rounds only up or down", "write: set NAME to X * 3 / 2 rounded to nearest")
    if isinstance(amount, s.Phrase) and amount.form is ops.DIVIDE_UP and not rounding:
        amount, rounding = replace(amount, form=ops.DIVIDE), "rounded up"
    return s.Adjust("multiply_up" if rounding == "rounded up" else "multiply", target, amount)


def _of_two(form: ops.PhraseForm, one: s.Expression, other: s.Expression) -> s.Phrase:
    return s.Phrase(form, (s.Phrase(ops.LIST, (one, other), at=one.at),))


def _singular(group: s.Expression) -> str:
    """What each member is called in `for each of the figure's weapons`."""
    match group:
        case s.Select(inner, how) if how != "giving":
            return _singular(inner)
        case s.Name(plural) | s.Owned(_, plural) if plural.endswith("s"):
            return plural[:-3] + "y" if plural.endswith("ies") else plural[:-1]
    return "member"


def _rows_from(rows: str, sheet: s.Sheet, notes: str) -> s.Sheet:
    if rows in ("figures", "models", "troops"):  # which are units
        return sheet
    key = _singular(s.Name(rows))
    return replace(sheet, chart=s.Chart(f"{key}_table", key, (), prose=notes))


def _branch(condition: s.Expression, then: _Block, otherwise: _Block | s.If | None) -> s.If:
    rest = otherwise.items if isinstance(otherwise, _Block) else (otherwise,) if otherwise else ()
    return s.If(condition, then.items, rest)


def _long_value(name: str, parameters: tuple[s.Parameter, ...], *lines: Any) -> s.Value:
    return s.Value(name, lines[-1], parameters, prose=_block(*lines).prose)


def _chart(name: str, key: str, kind: str | None, columns: tuple[str, ...] | None, *lines: Any) -> s.Chart:
    block = _block(*lines)
    return s.Chart(name, key, block.items, kind or "", columns or (), prose=block.prose)


def _crossed(name: str, keys: tuple[str, ...], headings: tuple[s.Heading, ...], *lines: Any) -> s.Chart:
    chart = _chart(name, keys[0], keys[1], None, *lines)
    return replace(chart, across=keys[2], across_type=keys[3] or "", headings=headings)


def _heading(low: s.Expression | None, high: s.Expression | None) -> s.Heading:
    return s.Heading(low, high, at=next(end.at for end in (low, high) if end))


def _data(kind: Any, name: str, parameters: Any, on: str | None, qualities: tuple[Any, ...], block: _Block) -> s.Data:
    fields = tuple(line for line in block.items if isinstance(line, s.Field))
    members = tuple(member for line in block.items if not isinstance(line, s.Field) for member in line)
    parents = tuple(it for it in qualities if isinstance(it, str))
    data = s.Data(name, kind, fields, parents, parameters, prose=block.prose, members=members, on=on or "game")
    return _having(data, *(it for it in qualities if isinstance(it, dict)))


def _example(title: str, *lines: Any) -> s.Example:
    block = _block(*lines)
    return s.Example(title, block.items, prose=block.prose)


def _worded(form: ops.Form, rule: str, *operands: s.Expression) -> s.Node | predicates.Predicate:
    if isinstance(form, ops.OrderForm):
        return s.Order(form, operands)
    assert isinstance(form, ops.PhraseForm)
    return predicates.worded(form, operands) if rule in ops.PREDICATES else s.Phrase(form, operands)


_BUILDERS: dict[str, Callable[..., Any]] = {
    **{branch(form, rule): partial(_worded, form, rule) for form in ops.FORMS for rule, _ in form.spellings},
    **predicates.BUILDERS,
    "game": lambda title, notes: s.Header(title, "", notes),
    "pack": lambda title, game, notes: s.Header(title, game, notes),
    "needs": lambda *packs: s.Needs(packs),
    "applies": s.Applies,
    "label": s.Label,
    "tell": s.Tell,
    "notes": lambda *lines: " ".join(lines),
    **dict.fromkeys(("names", "alternatives", "bounds", "parameters", "key_range", "keys"), lambda *parts: parts),
    "sides": lambda playing, names, teams, notes: s.Sides("sides", names, playing, teams, prose=notes),
    "unplayed": lambda name, notes: s.Side(name, prose=notes),
    "pile": lambda name, on, seen, refill, notes: _having(s.Pile(name, seen, on or "game", prose=notes), refill),
    "qualities": lambda *parts: parts,
    "sight": lambda audience: {"seen_by": audience},
    "with_its_unit": lambda: {"seen_by": "its unit"},
    "refill": lambda pile: {"refill": pile},
    "chart": _chart,
    "crossed_chart": _crossed,
    "headings": lambda *keys: tuple(_heading(*key) for key in keys),
    "crossed_from": lambda name, keys, sheet, notes: replace(sheet, chart=_crossed(name, keys, (), notes)),
    "source": lambda page, file: s.Sheet(file, page or ""),
    "units_from": lambda sheet: sheet,
    "chart_from": lambda name, key, kind, sheet, notes: replace(
        sheet, chart=s.Chart(name, key, (), kind or "", prose=notes)
    ),
    "rows_from": _rows_from,
    "replacing_from": lambda sheet: replace(sheet, replacing=True),
    "chart_row": lambda key, *cells: s.Row(cells, *key),
    "only_key": lambda key: (key, key),
    "key_or_less": lambda high: (None, high),
    "key_or_more": lambda low: (low, None),
    "together": lambda block: s.Together(block.items),
    "mixed": lambda faces: s.Roll("", "mixed", faces),
    "length": s.Length,
    "size": lambda *lengths: tuple(filter(None, lengths)),
    "given_feature": lambda terrain, name, place, size, facing, markers: s.GivenFeature(
        terrain, name, place, size or (), facing or "", markers or ()
    ),
    "board": lambda columns, rows, shape, notes: s.Board("board", shape, columns, rows, prose=notes),
    "option": lambda name, alternatives, notes: s.Option(name, alternatives, prose=notes),
    "track": lambda *parts: _having(_track(*(*parts[:-2], parts[-1])), parts[-2]),
    "marker": lambda name, on, expiry, seen, notes: _having(s.Marker(name, on, *(expiry or ()), prose=notes), seen),
    "until_next": lambda step: (step, False),
    "until_own": lambda step: (step, True),
    "value": lambda name, parameters, base, notes: s.Value(name, base, parameters, prose=notes),
    "long_value": _long_value,
    "function": _function,
    "condition": lambda kind, name, parameters, block: s.Condition(
        name, kind, block.items, parameters, prose=block.prose
    ),
    "procedure": lambda kind, name, parameters, during, limit, block: s.Procedure(
        name, kind, block.items, parameters, during or "", limit, prose=block.prose
    ),
    "limited_procedure": lambda kind, name, parameters, limit, during, block: s.Procedure(
        name, kind, block.items, parameters, during, limit, prose=block.prose
    ),
    "rule": lambda kind, title, when, block: s.Rule(title, kind, block.items, when, prose=block.prose),
    "example": _example,
    "data": _data,
    "list_start": lambda room, kind: s.Track("", holds=kind, several=True, ordered=True, room=int(room or 0)),
    "made_of": lambda *members: members,
    "member": lambda least, most, kind: s.Member(kind, int(least or 1), int(most or least or 1)),
    "one_member": s.Member,
    "fields": _block,
    "field": s.Field,
    "change": lambda declaration: s.Edit("change", declaration),
    "replace": lambda declaration: s.Edit("replace", declaration),
    "removal": s.Removal,
    "parameter": lambda name, kind, among, suggested: replace(kind, name=name, among=among, suggested=suggested),
    "number_parameter": lambda name, kind, least, most: replace(
        kind, name=name, among=s.Phrase(ops.NUMBERS, (least, most), at=least.at)
    ),
    "near_parameter": lambda name, kind, reach, centre, suggested: replace(
        kind, name=name, among=s.Phrase(ops.CIRCLE, (reach, centre), at=reach.at), suggested=suggested
    ),
    "plain_parameter": lambda kind, among: replace(kind, name=kind.type, among=among),
    "type": lambda several, allegiance, name: s.Parameter("", name, bool(several), allegiance or ""),
    "limit": s.Limit,
    "once": lambda: 1,
    "twice": lambda: 2,
    "frequency": int,
    "block": _block,
    "when": _when,
    "unless": predicates.denied,
    "require": lambda condition, when, message: _when(s.Require(condition, message or ""), when),
    "forbid": lambda name, when, message: _when(s.Forbid(name, message or ""), when),
    "let": s.Let,
    "roll": lambda name, by, dice, manners: replace(dice, name=name, by=by, manners=manners),
    "manners": lambda *manners: manners,
    "summed": _summed,
    "pool": _pool,
    "as_many": lambda *parts: _pool(parts[-1], parts[0] if parts[1:] else None),
    "die": lambda die="d6": die,
    "one_die": lambda die: replace(_pool(s.Number(1), die), how="sum"),
    "die_for_each": lambda die, noun: _pool(predicates.plural(noun), die),
    "die_for_each_of": lambda die, count: _pool(count, die),
    "given_dice": _given_dice,
    "unrolled": lambda dice: s.Dice(*_die(dice)),
    "wording": s.Wording,
    "pick": lambda group: s.Roll("", "pick", group),
    "branch": _branch,
    "for_each": lambda name, group, secretly, block: s.ForEach(
        name, group or predicates.plural(name), block.items, bool(secretly)
    ),
    "for_each_of": lambda group, secretly, block: s.ForEach(_singular(group), group, block.items, bool(secretly)),
    "repeat_times": lambda measure, block: s.Repeat("times", measure, block.items),
    "repeat_while": lambda measure, block: s.Repeat("while", measure, block.items),
    "repeat_until": lambda measure, block: s.Repeat("until", measure, block.items),
    "trigger": lambda timing, name, when, block: s.Trigger(timing, name, block.items, when),
    "may": lambda side, secretly, offer: s.Choose((offer,), side, True, bool(secretly)),
    "choose": lambda side, secretly, *offers: s.Choose(offers, side, False, bool(secretly)),
    "offer": lambda name, parameters, limit, block: s.Offer(name, block.items, parameters, limit, block.prose),
    "set": lambda target, amount: s.Adjust("set", target, amount),
    "add": lambda amount, target: s.Adjust("add", target, amount),
    "subtract": lambda amount, target: s.Adjust("subtract", target, amount),
    "multiply": _multiply,
    "floor": lambda target, amount: s.Adjust("floor", target, amount),
    "ceiling": lambda target, amount: s.Adjust("ceiling", target, amount),
    "reroll": s.Reroll,
    "reroll_faces": lambda faces, name: s.Reroll(name, s.Phrase(ops.REROLLING, (faces,), at=faces.at)),
    "explode_faces": lambda faces, name: s.Reroll(name, s.Phrase(ops.EXPLODING, (faces,), at=faces.at)),
    "create": lambda kind, side, place, name: s.Create(kind, side, place, name or ""),
    "perform": s.Perform,
    "never": lambda subject, verb: s.Perform(predicates.denied(verb(subject))),
    "deed": lambda subject, verb: s.Perform(verb(subject)),
    "given_unit": lambda side, kind, name, place, facing, outfit: s.GivenUnit(
        side, kind, name, place or "", facing or "", *(outfit or ())
    ),
    "outfit": lambda markers: (markers,),
    "so_many": lambda figures, markers: (markers or (), int(figures)),
    "given_option": s.GivenOption,
    "given_scenario": s.GivenScenario,
    "given_fact": lambda fact, side: s.GivenFact(fact, side or ""),
    "play": lambda choice, rolls: s.Play(choice, rolls or ()),
    "play_roll": lambda rolls: s.Play(" ".join(["roll", *map(str, rolls)])),
    "play_on": s.PlayOn,
    "not_run": lambda step: predicates.denied(s.Phrase(ops.RAN, (step,), at=step.at)),
    "expect": s.Expect,
    "expect_chance": _expect_chance,
    "expect_average": s.ExpectAverage,
    "expect_allowed": lambda choice: s.ExpectRuling(choice, True),
    "expect_refused": lambda choice, by: s.ExpectRuling(choice, False, by or ""),
    "choice": lambda *words: " ".join(words),
    "rolls": lambda *dice: tuple(map(int, dice)),
    "negative_form": _negative,
    "doubled": lambda amount: s.Phrase(ops.TIMES, (s.Number(2), amount)),
    "lower": partial(_of_two, ops.LOWEST),
    "higher": partial(_of_two, ops.HIGHEST),
    "select": lambda group, alias, how, body: s.Select(group, how, body, alias or "it"),
    "owned": s.Owned,
    "call": lambda name, *arguments: s.Call(name, arguments),
    "its": lambda name: s.Owned(s.Name("it"), name),
    "number": lambda digits: s.Number(int(digits)),
    "decimal": s.Decimal,
    "time": s.Time,
    "yes": lambda: s.Truth(True),
    "no": lambda: s.Truth(False),
    "name": s.Name,
}
