"""Small whole games to copy, and make one's own."""

from __future__ import annotations

import json

from hulldown.documents.files import read_text, shipped
from hulldown.documents.texts import Text


def starters(name: str = "") -> dict[str, list[Text]]:
    """The files of each starter game, with their paths from its folder. Its rules come first.

    With a `name`, the rules are called NAME.rules, and the scenarios and army lists are for that game.
    """
    found = {}
    for rules in sorted((shipped("rules") / "starters").glob("*/*.rules")):
        others = sorted(path for path in rules.parent.rglob("*.*") if path != rules)
        texts = {path.relative_to(rules.parent).as_posix(): read_text(path) for path in others}
        own = name or rules.stem
        heading = f"game: {json.dumps(own, ensure_ascii=False)}"
        renamed = (Text(file, text.replace(f"game: {rules.stem}", heading, 1)) for file, text in texts.items())
        found[rules.stem] = [Text(f"{own}.rules", read_text(rules)), *renamed]
    return found
