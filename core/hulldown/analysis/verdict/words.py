"""Names and figures as a sentence has them."""

from __future__ import annotations

from hulldown.documents.english import with_s


def is_plural(name: str) -> bool:
    """Of a side, such as allies, british or french, but not axis."""
    return name.endswith(("s", "ish", "ench", "ese")) and not name.endswith(("is", "ss", "us"))


def doing(who: str, verb: str) -> str:
    """`red wins`, `the allies win`."""
    return f"{who} {verb}" if is_plural(who) else f"{who} {with_s(verb)}"


def percent(share: float, against: float | None = None) -> str:
    """Whole, unless that would pass for none, for all, or for the share that it stands `against`."""
    whole = f"{share:.0%}"
    alike = against is not None and against != share and whole == f"{against:.0%}"
    return f"{share:.1%}" if alike or (whole in ("0%", "100%") and 0 < share < 1) else whole


def in_points(share: float) -> str:
    size = 100 * abs(share)
    figure = f"{size:.0f}" if size >= 3 else f"{size:.1f}".removesuffix(".0")
    return "1 point" if figure == "1" else f"{figure} points"


def average(number: float, against: float | None = None) -> str:
    """To two or three figures, and more if need be to tell it from the number that it stands `against`."""
    places = 0 if number >= 10 or not number else 1 if number >= 0.095 else 2
    while (
        against is not None and against != number and places < 3 and f"{number:.{places}f}" == f"{against:.{places}f}"
    ):
        places += 1
    return f"{number:,.{places}f}"
