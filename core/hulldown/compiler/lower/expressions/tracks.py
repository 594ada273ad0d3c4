"""What the rules keep: tracks, markers, piles of cards, and sets of words."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, cell
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions.sight import peek
from hulldown.compiler.lower.state import track_address, track_cell
from hulldown.compiler.lower.terms import members, operands
from hulldown.language import ops
from hulldown.language.model import Term


@registry.value(ops.TRACK)
def track(cx: Context, term: Term, owner: X | None = None) -> X:
    return peek(cx, term.data, owner, cx.typed(track_cell(cx, term.data, owner), term.type))


@registry.value(ops.MARKER)
def marker(cx: Context, term: Term, owner: X) -> X:
    return peek(cx, term.data, owner, track_cell(cx, term.data, owner)).differs(0)


def _address(cx: Context, kept: Term, env: Env) -> X:
    owner = next(iter(operands(cx, kept, env)), None)
    return peek(cx, kept.data, owner, track_address(cx, kept.data, owner))


# A pile is a linked list of cards, each of which also knows its pile.


@registry.lazy_members(ops.PILE)
def cards(cx: Context, code: Code, pile: Term, env: Env, distinct: bool) -> Iterator[X]:
    card = code.variable(cell(_address(cx, pile, env)))
    for _ in code.repeat_while(card):
        yield cx.typed(card, pile.type.member, present=True)
        code.assign(card, cell(card + cx.layout.next_card))


@registry.membership(ops.PILE)
def among_cards(cx: Context, pile: Term, env: Env, card: X) -> X:
    return all_of([card.something, cell(card + cx.layout.card_pile).equals(_address(cx, pile, env))])


@registry.value(ops.BY_CARD)
def by_card(cx: Context, term: Term, card: X) -> X:
    return cx.look_up((0, *term.data), card)


@registry.value(ops.CARD_SIDE)
def card_side(cx: Context, term: Term, card: X) -> X:
    return cx.look_up([0, *(cx.layout.side_in_play(each.side) for each in cx.ruleset.cards)], card)


# A set of words has a bit for each of its type's, in order.


@registry.lazy_members(ops.TRACK)
def words_of(cx: Context, code: Code, kept: Term, env: Env, distinct: bool) -> Iterator[X]:
    bits, words = code.let(cell(_address(cx, kept, env))), [*map(cx.ruleset.word, kept.type.member.words)]
    for index in code.count(0, len(words)):
        yield from (code.let(cx.look_up(words, index)) for _ in code.when(bits >> index & 1))


@registry.membership(ops.TRACK)
def among_words(cx: Context, kept: Term, env: Env, word: X) -> X:
    return (cell(_address(cx, kept, env)) & _bit(cx, kept.type.member.words, word)).differs(0)


def bits_of(cx: Context, group: Term, words: tuple[str, ...], env: Env) -> X:
    def write(code: Code, env: Env) -> None:
        bits = code.variable(0)
        for word in members(cx, code, group, env, distinct=False):
            code.assign(bits, bits | _bit(cx, words, word))
        code.give(bits)

    return cx.helper("bits", [group], env, write)


def _bit(cx: Context, words: tuple[str, ...], word: X) -> X:
    return cx.look_up([0, *(1 << words.index(known) if known in words else 0 for known in cx.ruleset.words)], word)
