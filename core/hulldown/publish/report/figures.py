"""How a comparison's figures are written, in the report, the terminal and the workbench alike."""

from hulldown.analysis.verdict.contrast import SHARES as SHARES


def number(topic: str, value: float, sign: str = "") -> str:
    """A share is in percentage points."""
    scaled, places = (100 * value, 1) if topic in SHARES else (value, 1 if topic == "length" else 2)
    return f"{round(scaled, places) + 0.0:{sign},.{places}f}"


def amount(topic: str, value: float) -> str:
    return f"{number(topic, value)}%" if topic in SHARES else number(topic, value)
