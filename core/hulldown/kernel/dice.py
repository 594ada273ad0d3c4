"""Seeded chance: a multiply-with-carry generator, whose products fit 63 bits and so agree in both engines."""

from __future__ import annotations

from hulldown.kernel.memory import DICE, MIND, S

MULTIPLIER = 2083801278  # MULTIPLIER * 2**32 - 1 is a safe prime, so the period is about 2**62
LOW = 0xFFFFFFFF


def scramble(word: int) -> int:
    """Spread every bit of a 32-bit word over the whole word."""
    word = ((word >> 16) ^ word) * 0x45D9F3B & LOW
    word = ((word >> 16) ^ word) * 0x45D9F3B & LOW
    return (word >> 16) ^ word


def stream(seed: int, number: int) -> int:
    """A generator for a seed and a stream number, both from 0 to 2**63 - 1. Near seeds give unrelated dice."""
    low = scramble(((seed & LOW) + 0x9E3779B9) & LOW)
    high = scramble(((seed >> 32) + low + (number >> 32)) & LOW)
    low = scramble((low + scramble((high + (number & LOW)) & LOW)) & LOW)
    high = scramble((high + low + 0x7F4A7C15) & LOW)
    return ((high % (MULTIPLIER - 2) + 1) << 32) | low


def roll(faces: int) -> int:
    """From 1 to `faces`, by the game's dice."""
    word = S[DICE]
    word = MULTIPLIER * (word & LOW) + (word >> 32)
    S[DICE] = word
    return ((word & LOW) * faces >> 32) + 1


def whim(count: int) -> int:
    """From 0 to `count` - 1, by the bots' generator. `count` is below 2**31."""
    word = MIND[0]
    word = MULTIPLIER * (word & LOW) + (word >> 32)
    MIND[0] = word
    return (word & LOW) * count >> 32
