"""The order of play, in full."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hulldown.authoring.prose.gist import nodes
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.types import UNIT
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.page import SPAN, Item, capital, joined, listed, plain, strong
from hulldown.publish.rulebook.phrases import Phrases
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.plain import PlainPhrases
from hulldown.publish.rulebook.sentences import sentence

_DEEPEST = 6  # steps within steps
_ENDINGS = (ops.WIN, ops.LOSE, ops.DRAW)
IN_THE_ORDER = (ops.ACT, ops.MUSTER, *_ENDINGS)


def endings_in(step: s.Procedure) -> list[s.If]:
    """Its lines such as `side loses when side is stuck`."""
    tests = (it for it in nodes(step.body) if isinstance(it, s.If) and len(it.then) == 1 and not it.otherwise)
    return [it for it in tests if getattr(it.then[0], "form", None) in _ENDINGS]


def only_counts(printing: Printing, step: s.Procedure) -> bool:
    """Whether it is a shipped part's step that only keeps count, with no rule hung on it."""
    counts = all(isinstance(it, s.Adjust) and it.verb == "add" and it.amount == s.Number(1) for it in step.body)
    return counts and printing.is_described_part(step) and not printing.hung_on([printing.symbol(step)])


def only_leads_on(printing: Printing, step: s.Procedure) -> bool:
    """Whether it is one of a shipped part's inner steps, whose outer one has said all that a player needs."""
    if not printing.is_described_part(step) or concerns_a_unit(printing, step):
        return False
    if any(getattr(it, "form", None) is ops.ACT for it in printing.parts(step)):
        return False
    callers = printing.callers.get(step.name, ())
    return bool(callers) and all(map(printing.is_described_part, callers))


def concerns_a_unit(printing: Printing, step: s.Procedure) -> bool:
    symbol = printing.symbol(step)
    return isinstance(symbol, m.Procedure) and any(UNIT in (it.type, it.type.item) for it in symbol.parameters)


def is_a_frame(printing: Printing, step: s.Procedure) -> bool:
    """Whether it is a shipped part's step that only runs others, as a round does, so that they say it all."""
    lines = (it for it in step.body if not s.only_tells(it))
    return printing.is_described_part(step) and all(isinstance(it, s.Perform) for it in lines)


def _only_lists(printing: Printing, step: s.Procedure) -> bool:
    """Whether it only runs others in turn, and nothing is said of it, so that its name adds nothing."""
    framed = any(is_a_frame(printing, it) for it in printing.callers.get(step.name, ()) if isinstance(it, s.Procedure))
    lists = all(isinstance(it, s.Perform) for it in step.body) or (framed and only_orders(step.body))
    lists &= not (step.prose or step.removed or step.edited_by)
    return lists and not (step.layer or printing.hung_on([printing.symbol(step)]))


def only_orders(body: Sequence[s.Statement]) -> bool:
    """Whether it only runs other steps, so that the turn order can say it all."""
    lines = (it for it in nodes(tuple(body)) if isinstance(it, s.Statement))
    ordering = s.Perform | s.If | s.ForEach | s.Repeat
    return all(isinstance(it, ordering) or getattr(it, "form", None) in IN_THE_ORDER for it in lines)


def led_by(lead: str, items: list[Item]) -> Iterator[Item]:
    """One item runs on from its lead."""
    if len(items) == 1 and not items[0].text.endswith(":"):
        text = items[0].text
        rest = f": {text}" if SPAN.match(text) else f", {text[:1].lower()}{text[1:]}"
        yield Item(capital(lead) + rest, items[0].under)
    elif items:
        yield Item(f"{capital(lead)}:", items)


def turn_order(printing: Printing, brief: bool = False) -> list[Item]:
    """The steps of the game within each other, down to where one concerns a single unit.

    In `brief`, a shipped part has only its outermost description, and the game's own steps that it runs.
    """
    seen: set[int] = set()
    passed_up: list[str] = []  # pointers to the rules on steps that have no line of their own

    def pointers(step: s.Procedure, what: str) -> list[str]:
        timed = ((it, printing.hung_on([printing.symbol(step)], it)) for it in ("before", "instead of", "after"))
        return [
            sentence(f"{timing} {what}, see {listed(map(printing.cite, rules))}") for timing, rules in timed if rules
        ]

    def steps(owner: s.Procedure, statements: Sequence[s.Statement], depth: int) -> Iterator[Item]:
        words = (PlainPhrases if brief else Phrases)(printing, owner)
        if brief and printing.is_described_part(owner):
            runs = (it for it in nodes(tuple(statements)) if isinstance(it, s.Perform))
            statements = list({getattr(it.step, "name", it.step): it for it in runs}.values())
        for node in statements:
            match node:
                case s.Perform(s.Name(name) | s.Call(name)):
                    symbol = words.find(name)
                    if isinstance(step := printing.declaration(symbol) if symbol else None, s.Procedure):
                        unsaid = step.removed or (brief and only_counts(printing, step))
                        if brief and only_leads_on(printing, step):
                            if id(step) not in seen:
                                seen.add(id(step))
                                passed_up.extend(pointers(step, f"each {printing.called(step.name)}"))
                                yield from steps(step, step.body, depth)
                        elif brief and _only_lists(printing, step) and id(step) not in seen:
                            seen.add(id(step))
                            yield from steps(step, step.body, depth)
                        elif not unsaid:
                            yield called(step, depth)
                case s.If(condition, then, otherwise):
                    yield from led_by(f"if {words.test(condition)}", [*steps(owner, then, depth)])
                    yield from led_by(f"if {words.test(condition, False)}", [*steps(owner, otherwise, depth)])
                case s.ForEach(body=inner) | s.Repeat(body=inner) | s.Together(inner):
                    yield from led_by(sentences.loop(words, node), [*steps(owner, inner, depth)])
                case s.Choose() if not owner.prose:
                    yield Item(sentence(sentences.choosing(words, node)))
                case s.Roll() if printing.is_described_part(owner):
                    continue
                case _ if isinstance(node, s.Roll) or getattr(node, "form", None) in IN_THE_ORDER:
                    yield Item(sentence(sentences.simple(words, node)))

    def called(step: s.Procedure, depth: int) -> Item:
        name = joined(strong(printing.title(step) + ".", printing.anchor(step)), printing.flag(step))
        if id(step) in seen:
            return Item(f"{name} As above.")
        seen.add(id(step))
        outer = len(passed_up)
        under = [] if concerns_a_unit(printing, step) or depth >= _DEEPEST else [*steps(step, step.body, depth + 1)]
        notes = [*pointers(step, "it"), *passed_up[outer:]]
        del passed_up[outer:]
        prose = "" if brief and under and is_a_frame(printing, step) else plain(step.prose)
        if brief and prose.startswith(f"{(title := printing.title(step))} "):  # which need not be said twice
            name, prose = joined(strong(title, printing.anchor(step)), prose[len(title) + 1 :], printing.flag(step)), ""
        if brief and len(under) == 1:  # which need not be a list of one
            (only,) = under
            if not (step.prose or notes) or not (
                only.under or SPAN.match(only.text) or printing.is_described_part(step)
            ):
                return Item(joined(name, prose, only.text, *notes), only.under)
        return Item(joined(name, prose, *notes), under)

    game = printing.declaration(printing.ruleset.entry) if printing.ruleset.entry else None
    if not isinstance(game, s.Procedure):
        return []
    seen.add(id(game))
    return [*steps(game, game.body, 1)] or sentences.items(Phrases(printing, game), game.body)
