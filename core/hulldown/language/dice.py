"""Dice such as 2d6 + 1, kept as one integer. With no dice in it, that is the plain number."""

from __future__ import annotations

import re

MOST_THROWN = 1000  # in one roll
MOST_DICE, MOST_FACES, MOST_BONUS = 100, 1000, 4000  # in a profile
_PLURALS = "ones twos threes fours fives sixes sevens eights nines tens elevens twelves"
FACE_WORDS = {word: face for face, word in enumerate(_PLURALS.split(), 1)} | {"twenties": 20}
MISSES = "misses"
SPAN = 8192  # of the bonuses, which lie either side of 0
_WRITTEN = re.compile(r"(?:(\d{0,3}) ?d(\d{1,4}) ?(?:([-+]) ?(\d{1,4}))?)|(-?\d{1,4})", re.ASCII)


def packed(count: int, faces: int, bonus: int = 0) -> int | None:
    """None if they are past a limit."""
    sound = count <= MOST_DICE and faces <= MOST_FACES and bool(count) == bool(faces) and abs(bonus) <= MOST_BONUS
    return (faces * (MOST_DICE + 1) + count) * SPAN + bonus if sound else None


def unpacked(dice: int) -> tuple[int, int, int]:
    """The count, the faces and the bonus."""
    throw = (dice + SPAN // 2) // SPAN
    return throw % (MOST_DICE + 1), throw // (MOST_DICE + 1), dice - throw * SPAN


def spelt(dice: int) -> str:
    count, faces, bonus = unpacked(dice)
    return f"{count if count > 1 else ''}D{faces}{f'{bonus:+}' if bonus else ''}" if count else str(bonus)


def read(text: str) -> int | None:
    if not (match := _WRITTEN.fullmatch(text.lower())):
        return None
    if match[5]:
        return packed(0, 0, int(match[5]))
    return packed(int(match[1] or 1), int(match[2]), int(match[3] + match[4]) if match[3] else 0)
