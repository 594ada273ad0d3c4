"""A chance as a percentage. Nothing that is possible is ever shown as 0%, nor anything that may fail as 100%."""

from fractions import Fraction

MILLIONTH = Fraction(1, 10**6)


def digits(share: Fraction) -> str:
    """To one place, or near either end to enough that what is left shows."""
    if 0 < (rest := min(share, 1 - share)) < MILLIONTH:
        return "<0.0001%" if share == rest else ">99.9999%"
    return f"{float(share):.{1 if not rest or rest >= 0.001 else 3 if rest >= 0.0001 else 4}%}"


def whole(share: Fraction) -> str:
    """For a crowded table, and without its sign."""
    return "<1" if 0 < share < 0.01 else ">99" if 0.99 < share < 1 else str(round(100 * share))
