"""Tank War: vehicles on a measured table, with a tournament's radios and crew skills laid over them as a pack."""

from pathlib import Path

from hulldown import Drawing, hookimpl

HERE = Path(__file__).parent

BASE = ("base", "vehicles", "orders", "movement", "shooting")
TOURNAMENT = ("tournament", "radio_networks", "experience", "crew_skills")
EXAMPLES = ("base", "tournament", "skills")
SCENARIOS = ("crossroads", "high_ground", "old_hands")

DRAWINGS = {
    "jeep": Drawing("Jp"),
    "sdkfz_251_10": Drawing("251"),
    "sdkfz_222": Drawing("222"),
    "greyhound": Drawing("M8"),
    "stuart": Drawing("Stu"),
    "matilda": Drawing("Mat"),
    "panzer_4d": Drawing("4D"),
    "sherman": Drawing("She"),
    "t34_76": Drawing("T76"),
    "stug_3g": Drawing("StG"),
    "panzer_4g": Drawing("4G"),
    "t34_85": Drawing("T85"),
    "tiger": Drawing("Tig"),
    "road": Drawing("=", "#a89c88"),
    "building": Drawing("#", "#b5654a"),
    "rough": Drawing(":", "#a39a86"),
    "woods": Drawing("*", "#4f7d45"),
    "ruins": Drawing("%", "#8d7b70"),
    "hedge": Drawing("~", "#6b9a4b"),
    "wall": Drawing("-", "#77736c"),
    "wreck": Drawing("&", "#3d3935"),
    "objective": Drawing("O", "#d4a017"),
    "commander": Drawing("C", "#f2c200"),
    "exceptional": Drawing("E", "#f2c200"),
    "immobilised": Drawing("I", "#c0392b"),
    "jammed": Drawing("J", "#d9822b"),
    "hidden": Drawing("H", "#2e8b57"),
}


@hookimpl
def hulldown_rule_files() -> list[Path]:
    examples = (f"examples/{name}" for name in EXAMPLES)
    return [HERE / f"{name}.rules" for name in (*BASE, *TOURNAMENT, *examples, "book", "sheets")]


@hookimpl
def hulldown_scenarios() -> list[Path]:
    return [HERE / "scenarios" / f"{name}.yaml" for name in SCENARIOS]


@hookimpl
def hulldown_armies() -> list[Path]:
    return sorted((HERE / "armies").glob("*.yaml"))


@hookimpl
def hulldown_campaigns() -> list[Path]:
    return sorted((HERE / "campaigns").glob("*.yaml"))


@hookimpl
def hulldown_drawing() -> dict[str, Drawing]:
    return DRAWINGS
