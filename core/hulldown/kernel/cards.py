"""Cards. A pile is the address of a cell that holds its first card, and each card points to the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.dice import whim
from hulldown.kernel.memory import CARDS, COPIES, PRIVATE, SHARED_CARDS, S, fault

if TYPE_CHECKING:
    NEXT_CARD: int  # S[NEXT_CARD + card]
    CARD_PILE: int
    PILES: int  # they lie from here up to NEXT_CARD
    PILE_OWNER: list[int]  # by pile - PILES
    PILE_SEEN: list[int]  # a set of sides
    DECK_OF: list[int]  # a card's first pile
    rename_held_cards: Callable[[], int]  # those in tracks and variables, by RENAMED

RENAMED = [0] * (CARDS + 1)
UNSEEN = [0] * (CARDS + 1)


def gather_cards() -> None:
    S[PILES:NEXT_CARD] = [0] * (NEXT_CARD - PILES)
    for step in range(CARDS):
        card = CARDS - step
        S[NEXT_CARD + card] = S[DECK_OF[card]]
        S[CARD_PILE + card] = DECK_OF[card]
        S[DECK_OF[card]] = card


def move_card(card: int, pile: int, site: int) -> None:
    """To the end of a pile."""
    link = S[CARD_PILE + card]
    if S[PRIVATE] and (PILE_OWNER[link - PILES] != S[PRIVATE] or PILE_OWNER[pile - PILES] != S[PRIVATE]):
        fault(SHARED_CARDS, site)
    while S[link] != card:
        link = NEXT_CARD + S[link]
    S[link] = S[NEXT_CARD + card]
    link = pile
    while S[link]:
        link = NEXT_CARD + S[link]
    S[link] = card
    S[NEXT_CARD + card] = 0
    S[CARD_PILE + card] = pile


def is_unseen(card: int, side: int) -> int:
    seen = PILE_SEEN[S[CARD_PILE + card] - PILES]
    if COPIES and S[PRIVATE]:
        seen |= PILE_SEEN[S[COPIES + CARD_PILE + card] - PILES]
    return not seen >> side & 1


def shuffle_unseen(side: int) -> None:
    """Fill RENAMED with a new deal of the cards that a side cannot see. It does not depend on the real one."""
    base = COPIES if COPIES and S[PRIVATE] else 0
    for card in range(CARDS + 1):
        RENAMED[card] = card
    first = 1
    while first <= CARDS:
        deck = DECK_OF[first]
        count = 0
        while first <= CARDS and DECK_OF[first] == deck:
            if is_unseen(first, side):
                UNSEEN[count] = first
                count += 1
            first += 1
        for pile in range(PILES, NEXT_CARD):
            card = S[base + pile]
            while card:
                if DECK_OF[card] == deck and is_unseen(card, side):
                    drawn = whim(count)
                    count -= 1
                    RENAMED[card] = UNSEEN[drawn]
                    UNSEEN[drawn] = UNSEEN[count]
                card = S[base + NEXT_CARD + card]


def rename_cards() -> None:
    """Put the new deal into the live copy."""
    UNSEEN[0 : CARDS + 1] = S[NEXT_CARD : NEXT_CARD + CARDS + 1]
    for pile in range(PILES, NEXT_CARD):
        card = S[pile]
        S[pile] = RENAMED[card]
        while card:
            S[NEXT_CARD + RENAMED[card]] = RENAMED[UNSEEN[card]]
            S[CARD_PILE + RENAMED[card]] = pile
            card = UNSEEN[card]
    rename_held_cards()
