"""Tank by Committee: tanks steered by cards that are chosen in secret and laid tread on tread."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from hulldown import Drawing, hookimpl

from .geometry import aligned, laid_out, separated

HERE = Path(__file__).parent
RULES = (
    "cards",
    "round",
    "collisions",
    "attacks",
    "objectives",
    "examples/driving",
    "examples/attacks",
    "book",
    "sheets",
)
SCENARIOS = ("treasure_hunt", "capture_the_flag", "race", "proving_ground")


@hookimpl
def hulldown_rule_files() -> list[Path]:
    return [HERE / f"{name}.rules" for name in RULES]


@hookimpl
def hulldown_scenarios() -> list[Path]:
    return [HERE / "scenarios" / f"{name}.yaml" for name in SCENARIOS]


@hookimpl
def hulldown_functions() -> dict[str, Callable[..., Any]]:
    return {"aligned": aligned, "laid_out": laid_out, "separated": separated}


@hookimpl
def hulldown_drawing() -> dict[str, Drawing]:
    return {
        "tank": Drawing("T"),
        "boulder": Drawing("O", "#7d7468"),
        "tall_grass": Drawing('"', "#7fa653"),
        "canyon": Drawing("=", "#8a5a3c"),
        "treasure": Drawing("$", "#e0b020"),
        "flag": Drawing("F", "#c8402f"),
        "spare_card": Drawing("?", "#f2efe6"),
        "end_zone": Drawing(":", "#a9c4dc"),
        "gate": Drawing("-", "#d9d9d9"),
    }
