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


def _only_lists(printing: Printing, step: s.Procedure) -> bool:
    """Whether it only runs others in turn, and nothing is said of it, so that its name adds nothing."""
    lists = all(isinstance(it, s.Perform) for it in step.body) and not (step.prose or step.removed or step.edited_by)
    return lists and not (step.layer or printing.hung_on([printing.symbol(step)]))


def turn_order(printing: Printing, brief: bool = False) -> list[Item]:
    """The steps of the game within each other, down to where one concerns a single unit.

    In `brief`, a shipped part has only its description, and the steps that it runs.
    """
    seen: set[int] = set()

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
                        if brief and _only_lists(printing, step) and id(step) not in seen:
                            seen.add(id(step))
                            yield from steps(step, step.body, depth)
                        elif not unsaid:
                            yield called(step, depth)
                case s.If(condition, then, otherwise):
                    yield from led(f"if {words.test(condition)}", [*steps(owner, then, depth)])
                    yield from led(f"if {words.test(condition, False)}", [*steps(owner, otherwise, depth)])
                case s.ForEach(body=inner) | s.Repeat(body=inner) | s.Together(inner):
                    yield from led(sentences.loop(words, node), [*steps(owner, inner, depth)])
                case s.Choose() if not owner.prose:
                    yield Item(sentence(sentences.choosing(words, node)))
                case s.Roll() if printing.is_described_part(owner):
                    continue
                case _ if isinstance(node, s.Roll) or getattr(node, "form", None) in IN_THE_ORDER:
                    yield Item(sentence(sentences.simple(words, node)))

    def led(lead: str, items: list[Item]) -> Iterator[Item]:
        if len(items) == 1 and not items[0].text.endswith(":"):
            text = items[0].text
            yield Item(
                capital(lead) + (f": {text}" if SPAN.match(text) else f", {text[:1].lower()}{text[1:]}"), items[0].under
            )
        elif items:
            yield Item(f"{capital(lead)}:", items)

    def called(step: s.Procedure, depth: int) -> Item:
        name = joined(strong(printing.title(step) + ".", printing.anchor(step)), printing.flag(step))
        if id(step) in seen:
            return Item(f"{name} As above.")
        seen.add(id(step))
        symbol, notes = printing.symbol(step), []
        for timing in ("before", "instead of", "after"):
            if rules := printing.hung_on([symbol], timing):
                notes.append(sentence(f"{timing} it, see {listed(map(printing.cite, rules))}"))
        fine = isinstance(symbol, m.Procedure) and any(UNIT in (x.type, x.type.item) for x in symbol.parameters)
        under = [] if fine or depth >= _DEEPEST else [*steps(step, step.body, depth + 1)]
        if brief and len(under) == 1 and not (step.prose or notes):  # which need not be a list of one
            return Item(joined(name, under[0].text), under[0].under)
        if brief and step.prose.startswith(f"{(title := printing.title(step))} "):  # which need not be said twice
            words = strong(title, printing.anchor(step)) + plain(step.prose).removeprefix(title)
            return Item(joined(words, printing.flag(step), *notes), under)
        return Item(joined(name, plain(step.prose), *notes), under)

    game = printing.declaration(printing.ruleset.entry) if printing.ruleset.entry else None
    if not isinstance(game, s.Procedure):
        return []
    seen.add(id(game))
    return [*steps(game, game.body, 1)] or sentences.items(Phrases(printing, game), game.body)
