"""What board.js says of a click."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Spot:
    """What lies under the pointer, named as in a choice. Whatever is not there is empty.

    `place` is a square or hex, or on a table a point such as 12.5,30, which is also `point`. `edge` is the nearest side
    of the square or hex. `lit` is the marked place that the pointer is on, which on a table may be a little way off.
    `finger` is true for a touch, which cannot point before it clicks.
    """

    place: str = ""
    unit: str = ""
    feature: str = ""
    edge: str = ""
    lit: str = ""
    finger: bool = False
    figure: str = ""  # of the unit, if that is a squad

    @property
    def word(self) -> str:
        """What is most likely being pointed at."""
        return self.unit or self.feature or self.lit or self.place

    @property
    def point(self) -> tuple[float, float] | None:
        try:
            x, y = map(float, self.place.split(","))
        except ValueError:
            return None
        return x, y

    @classmethod
    def from_json(cls, sent: object) -> Spot:
        fields = sent if isinstance(sent, dict) else {}
        kinds = ("place", "unit", "figure", "feature", "edge", "lit")
        names = {name: str(fields.get(name) or "")[:200] for name in kinds}
        return cls(**names, finger=bool(fields.get("finger")))
