"""Western Desert: tanks, guns and infantry on hexes, against the clock."""

from pathlib import Path

from hulldown import Drawing, hookimpl

HERE = Path(__file__).parent

RULES = ("base", "units", "desert", "support", "battles")
EXAMPLES = ("movement", "fire", "sight", "command", "support", "battles")
SCENARIOS = ("dawn_encounter", "noon_assault", "dusk_breakthrough", "ridge")

UNITS = {
    "matilda": "Mat",
    "valentine": "Val",
    "cruiser": "Cru",
    "crusader": "Cs",
    "crusader_3": "Cs3",
    "stuart": "Stu",
    "grant": "Gra",
    "sherman": "She",
    "panzer_1": "Pz1",
    "panzer_2": "Pz2",
    "panzer_3": "Pz3",
    "panzer_4": "Pz4",
    "stug_3": "StG",
    "m13_40": "M13",
    "sdkfz_222": "222",
    "humber": "Hum",
    "wespe": "Wes",
    "marder": "Mar",
    "gun_2pdr": "2pr",
    "gun_6pdr": "6pr",
    "pak_38": "PaK",
    "flak_88": "88",
    "field_gun": "Fld",
    "portee": "Por",
    "portee_6pdr": "Po6",
    "armoured_at": "AAT",
    "motorised_infantry": "Mot",
    "armoured_infantry": "AIn",
    # For the types that house rules add.
    "tank": "Tk",
    "armoured_car": "Car",
    "anti_tank": "AT",
    "artillery": "Art",
    "infantry": "Inf",
}

GROUND = {
    "clear": Drawing(".", "#e6d5a8"),
    "road": Drawing("=", "#8c8273"),
    "town": Drawing("#", "#b5654a"),
    "hill": Drawing("^", "#b08d4f"),
    "dune": Drawing("n", "#e3b94f"),
    "wadi": Drawing("v", "#9aa066"),
    "salt_marsh": Drawing("~", "#8fbcbb"),
    "escarpment": Drawing("A", "#8a6238"),
    "rough": Drawing(":", "#a39a86"),
    "minefield": Drawing("x", "#c0392b"),
    "cliff": Drawing("!", "#5a3a1a"),
}

MARKERS = {
    "hq": Drawing("H", "#f2c200"),
    "leader": Drawing("L", "#f2c200"),
    "improved_position": Drawing("I", "#7a5c2e"),
    "smoke": Drawing("@", "#b8bcc2"),
    "dust": Drawing("%", "#c9a66b"),
    "wreck": Drawing("&", "#55504a"),
    "objective": Drawing("*", "#2e8b57"),
}


@hookimpl
def hulldown_rule_files() -> list[Path]:
    return [HERE / f"{name}.rules" for name in (*RULES, *(f"examples/{name}" for name in EXAMPLES), "book", "sheets")]


@hookimpl
def hulldown_scenarios() -> list[Path]:
    return [HERE / "scenarios" / f"{name}.yaml" for name in SCENARIOS]


@hookimpl
def hulldown_drawing() -> dict[str, Drawing]:
    return {name: Drawing(symbol) for name, symbol in UNITS.items()} | GROUND | MARKERS
