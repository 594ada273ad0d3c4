"""A house rule that a visitor has typed: its problems, and what it does to the odds and to the game."""

from __future__ import annotations

import math
import re
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import hulldown
from hulldown.frontends.screen.vocabulary import headed, words
from hulldown.frontends.service.faults import bare
from hulldown.publish.markup import block, safe, said, tag
from hulldown.publish.report import lead
from hulldown.publish.site.edition import Edition

Tell = Callable[[dict[str, Any]], None]

FILE = "house_rule.rules"

_HEADER = re.compile(r'^(house rules "([^"\n]*)" for )(\w+)', re.MULTILINE)
_MOST_PROBLEMS = 12


def notes(problems: Iterable[hulldown.Problem]) -> str:
    """One that is in the typed rule is a button, which leads to its line."""
    shown = ""
    for problem in list(problems)[:_MOST_PROBLEMS]:
        told, line = bare(problem.to_json()), problem.line if problem.file == FILE else 0
        where = f"Line {line}" if line else told["file"] + (f":{problem.line}" if problem.line else "")
        parts = said("hd-message", told["message"]) + said("hd-code", problem.quote.strip()) + said("", told["hint"])
        inner, classes = block("", said("hd-where", where) + parts), f"hd-problem hd-{problem.severity}"
        spot = {"data_line": line, "data_column": problem.column}
        shown += tag("button", inner, type="button", class_=classes, **spot) if line else block(classes, inner)
    return shown


def beginnings(rules: hulldown.Rules) -> list[dict[str, str]]:
    """A blank rule, and the recipes. Those of other games show the way, though their names will need changing."""
    blank = f'house rules "My house rule" for {rules.name}\n\n'
    found = [{"group": "", "title": "A blank page", "text": blank}]
    for recipe in hulldown.recipes():
        if header := _HEADER.search(recipe.text):
            text = f"{recipe.text[: header.end(1)]}{rules.name}{recipe.text[header.end() :]}"
            group = "Recipes" if header[3] == rules.name else "Recipes for other games, to adapt"
            found.append({"group": group, "title": header[2], "text": text})
    return sorted(found, key=lambda each: (each["group"], each["title"]))


def names(rules: hulldown.Rules) -> str:
    """All that a rule can attach to."""
    kinds: dict[str, str] = {}
    for entry in rules.index():
        name = f"{entry.name} ({', '.join(entry.sees)})" if entry.sees else entry.name
        kinds[entry.kind] = kinds.get(entry.kind, "") + said("hd-code", name, "dt") + said("", entry.prose, "dd")
    return "".join(said("hd-subtitle", kind, "h3") + block("", entries, "dl") for kind, entries in kinds.items())


class Proposal:
    """Its methods raise RulesError if the rule has an error."""

    def __init__(self, edition: Edition, text: str) -> None:
        self.text, self._edition = text, edition

    @cached_property
    def rules(self) -> hulldown.Rules:
        return self._edition.with_packs([hulldown.Text(FILE, self.text)])

    def check(self) -> dict[str, Any]:
        try:
            problems = [problem for problem in self.rules.warnings if problem not in self._edition.rules.warnings]
        except hulldown.RulesError as fault:
            return {"sound": False, "problems": notes(fault.problems)}
        fine = block("hd-problem hd-fine", said("hd-message", "No problems found"))
        return {"sound": True, "problems": notes(problems) or fine}

    def odds(self, distance: str, tell: Tell) -> str:
        """The rule's own examples, and each attack that it changes."""
        results = [it for it in hulldown.run_examples(self.rules, packs_only=True) if it.file == FILE]
        shown = "".join(notes(it.problems) or said("hd-problem hd-fine", f"Holds: {it.title}") for it in results)
        try:
            answer = self._matchups(distance.strip() or None, tell)
            usual = {row["distance"] for row in answer["rows"]} - {None}
            if usual and not distance.strip() and not any(row["changed"] for row in answer["rows"]):
                others = {math.ceil(min(usual) / 2), math.ceil(2 * max(usual)), math.ceil(3 * max(usual))}
                answer = self._matchups(sorted(others), tell)
        except hulldown.RulesError as fault:
            return shown + notes(fault.problems)
        return shown + _changes(answer)

    def _matchups(self, distance: str | Sequence[float] | None, tell: Tell) -> dict[str, Any]:
        """Each is held against the game as it is published, which may have house rules of its own."""
        progress, published = _progress(tell, "Working out each attack"), self._edition.rules
        found = hulldown.matchups(self.rules, distance, progress=progress)
        if published.packs:
            usual = {row.key: row for row in hulldown.matchups(published, distance, progress=progress).rows}
            pairs = ((row, usual.get(row.key)) for row in found.rows)
            found.rows = [replace(row, before=before, changed=not row.is_like(before)) for row, before in pairs]
        return found.to_json()

    def verdict(self, scenario: str, tell: Tell) -> dict[str, str]:
        """Goes on until the answer is sharp, and tells of it as it stands meanwhile."""
        comparison = hulldown.compare(
            self._edition.rules,
            self.rules,
            self._edition.scenario(scenario),
            jobs=1,
            seconds=math.inf,
            watch=lambda so_far: tell({"answer": _summary(so_far)}),
            progress=_progress(tell, "Playing games with and without the rule"),
            learning=_progress(tell, "The learner is practising"),
        )
        return {"answer": _summary(comparison), "report": hulldown.report(comparison)}


def warm(edition: Edition, scenario: str) -> None:
    """While the rule is being typed, compile the game that it will be held against."""
    (at_once := threading.Event()).set()
    with suppress(hulldown.RulesError):
        hulldown.simulate(edition.rules, edition.scenario(scenario), games=1, bots="learner", jobs=1, stop=at_once)


def _progress(tell: Tell, doing: str) -> Callable[[int, int], None]:
    def progress(done: int, total: int) -> None:
        tell({"status": f"{doing}: {done / max(total, 1):.0%}"})

    return progress


def _summary(comparison: hulldown.Comparison) -> str:
    cautions = "".join(said("hd-problem hd-warning", warning) for warning in comparison.warnings)
    return lead.sentences(comparison.to_json()) + cautions + said("pl-small", comparison.setting)


def _changes(answer: dict[str, Any]) -> str:
    from hulldown.publish.report import answers  # which is slow to import

    changed = [row for row in answer["rows"] if row["changed"]]
    terms = said("pl-small", " ".join([answers.conditions(answer), *answer["notes"]]))
    if not changed:
        return said("", "No lone attack was found to change. See what the rule does to the game.") + terms
    headings, rows = answers.matchups(answer | {"rows": changed})
    head = "".join(tag("th", safe(headed(heading.lstrip(">")))) for heading in headings)
    lines = (head, *("".join(tag("td", safe(words(cell))) for cell in row) for row in rows))
    lead_in = said("hd-message", f"It changes {len(changed)} of {len(answer['rows'])} attacks")
    return lead_in + block("st-wide", tag("table", "".join(tag("tr", line) for line in lines))) + terms
