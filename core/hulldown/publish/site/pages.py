"""What can be read with no script: the rulebook, its sheets, and the page around them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from string import Template
from typing import Literal

from hulldown.documents.problems import one_line
from hulldown.play.api import configuration_of
from hulldown.play.engine.naming import spoken
from hulldown.play.prepared import Prepared
from hulldown.publish.markup import safe, said, tag
from hulldown.publish.rulebook.book import rulebook
from hulldown.publish.site.archive import PACKAGE
from hulldown.publish.site.edition import Edition

_Part = Literal["all", "reference", "changes", "units", "cards"]


def pages(edition: Edition, openings: Mapping[str, Prepared]) -> dict[str, str]:
    rules, loaded = edition.rules, configuration_of(edition.rules).loaded
    parts: dict[_Part, str | None] = {
        "all": "Rulebook",
        "changes": "House rules" if rules.packs else None,
        "reference": "Quick reference",
        "units": "Unit cards" if any(kind.noun == "unit" for kind in loaded.ruleset.kinds) else None,
        "cards": "Cards" if loaded.ruleset.cards else None,
    }
    name, first = next(iter(edition.scenarios.items()))
    added = first if first.text and name not in rules.scenarios else None
    books = {f"rules/{part}.html": rulebook(rules, part=part, scenario=added) for part, it in parts.items() if it}
    links = (tag("a", it, href=f"rules/{part}.html", target="book") for part, it in parts.items() if it)
    scenarios = (
        tag("option", safe(spoken(name).capitalize()), value=name, data_sides=json.dumps(prepared.sides))
        for name, prepared in openings.items()
    )
    index = Template((PACKAGE / "frontends/site/index.html").read_text("utf-8")).substitute(
        title=safe(one_line(rules.title)),
        packs=safe(", ".join(one_line(layer.title or layer.name) for layer in loaded.merged.layers[1:])),
        game=safe(rules.name),
        sheets="".join(links),
        scenarios="".join(scenarios),
        options="".join(
            _option(name, values, configuration_of(rules).chosen) for name, values in rules.options.items()
        ),
    )
    return books | {"index.html": index}


def _option(name: str, values: Iterable[str], chosen: Mapping[str, str]) -> str:
    usual = tag(
        "option", safe(f"As published ({chosen[name]})" if name in chosen else "As the scenario has it"), value=""
    )
    entries = "".join(tag("option", safe(spoken(value).capitalize()), value=value) for value in values)
    return tag("label", said("", spoken(name).capitalize(), "span") + tag("select", usual + entries, data_option=name))
