"""A merged ruleset as JSON, with what else it needs to play the same: its options, scenarios and army lists."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from hulldown.documents.document import read_document
from hulldown.documents.problems import RulesError, quoted, refusal, suggest
from hulldown.documents.texts import Text
from hulldown.language.exports.data import from_document, to_json
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.vocabulary import Vocabulary, declared
from hulldown.play.engine.naming import written


class Export(NamedTuple):
    merged: syntax.Merged
    options: dict[str, str]
    scenarios: dict[str, Text]
    armies: dict[str, Text]
    functions: dict[str, int]


@lru_cache(maxsize=8)
def read_export(text: Text) -> Export:
    document = read_document(text.text, text.file)
    try:
        merged = from_document(document)
    except RulesError as fault:
        raise RulesError(quoted(fault.problems, {text.file: document.text})) from None
    options = {name: written(value) for name, value in document.data.get("options", {}).items()}
    scenarios, armies = (
        {name: Text(f"{text.file}/{name}", body) for name, body in document.data.get(key, {}).items()}
        for key in ("scenarios", "armies")
    )
    if (default := document.data.get("default_scenario")) is not None:
        if default not in scenarios:
            at = document.span("default_scenario")
            raise refusal("unknown-scenario", at, f"there is no scenario called {default}", suggest(default, scenarios))
        scenarios = {default: scenarios[default]} | scenarios
    return Export(merged, options, scenarios, armies, document.data.get("functions", {}))


def holds_pack(export: Text, pack: Text) -> bool:
    """Whether a pack, as it is now, was laid over the game before that was exported."""
    merged, file = read_export(export).merged, parse(pack.text, pack.file)[0]
    for number, layer in enumerate(merged.layers[1:], 1):
        if file.header and layer.title == file.header.title:
            own = [replace(thing, layer=0) for thing in merged.declarations if thing.layer == number]
            seen = (thing for thing in merged.declarations if thing.layer in (0, number, *layer.needs))
            named = parse(pack.text, pack.file, Vocabulary(frozenset(declared(seen))))[0]
            return all(
                thing in own or other in own  # an export of the first release has its keywords first
                for thing, other in zip(named.items, file.items, strict=True)
                if isinstance(thing, syntax.Declaration) and not isinstance(thing, syntax.Example)
            )
    return False


def write_export(
    merged: syntax.Merged, options: Mapping[str, str], scenarios: Mapping[str, Text], armies: Mapping[str, Text]
) -> dict[str, Any]:
    """An example is kept only if it was written with every pack in view, since an export cannot be taken apart."""

    def holds(thing: syntax.Declaration) -> bool:
        author = max((thing.layer, *thing.edited_by))
        return {0, author, *merged.layers[author].needs} == set(range(len(merged.layers)))

    kept = tuple(thing for thing in merged.declarations if not isinstance(thing, syntax.Example) or holds(thing))
    data = to_json(replace(merged, declarations=kept))
    if scenarios:  # a JSON object has no order
        data["default_scenario"] = next(iter(scenarios))
    if armies:
        data["armies"] = {name: text.text for name, text in armies.items()}
    return data | {"options": dict(options), "scenarios": {name: text.text for name, text in scenarios.items()}}
