"""Tactical Game 2: soldiers, tanks and artillery on a chessboard."""

from pathlib import Path

from hulldown import Drawing, hookimpl

HERE = Path(__file__).parent


@hookimpl
def hulldown_rule_files() -> list[Path]:
    return [HERE / "tactical.rules", HERE / "examples.rules", HERE / "book.rules", HERE / "sheets.rules"]


@hookimpl
def hulldown_scenarios() -> list[Path]:
    return [HERE / "scenarios" / f"{name}.yaml" for name in ("standard", "small_board", "duel")]


@hookimpl
def hulldown_drawing() -> dict[str, Drawing]:
    return {"soldier": Drawing("S"), "tank": Drawing("T"), "artillery": Drawing("A")}
