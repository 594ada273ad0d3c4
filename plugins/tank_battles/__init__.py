"""Tank Battles: toy cannons, troopers and turrets on a measured table."""

from collections.abc import Callable
from pathlib import Path

from hulldown import Drawing, hookimpl

from .plates import plate_under
from .ways import shortest_way

HERE = Path(__file__).parent

RULES = ("battle", "armies", "moving", "shooting", "skirmish", "umpire", "advice")
EXAMPLES = ("battle", "skirmish")
SCENARIOS = ("three_turrets", "real_table", "close_quarters")


@hookimpl
def hulldown_rule_files() -> list[Path]:
    return [HERE / f"{name}.rules" for name in (*RULES, *(f"examples/{name}" for name in EXAMPLES), "book", "sheets")]


@hookimpl
def hulldown_scenarios() -> list[Path]:
    return [HERE / "scenarios" / f"{name}.yaml" for name in SCENARIOS]


@hookimpl
def hulldown_armies() -> list[Path]:
    return sorted((HERE / "armies").glob("*.yaml"))


@hookimpl
def hulldown_functions() -> dict[str, Callable[..., int]]:
    return {"plate_under": plate_under, "shortest_way": shortest_way}


@hookimpl
def hulldown_drawing() -> dict[str, Drawing]:
    return {f"tank_{cannons}": Drawing(f"T{cannons}") for cannons in range(1, 5)} | {
        "trooper": Drawing("i"),
        "tank": Drawing("T"),
        "turret": Drawing("+", "#d9b44a"),
        "obstacle": Drawing("#", "#8a8f98"),
        "fighting": Drawing("x", "#c0392b"),
        "rolling": Drawing("d", "#f2c200"),
    }
