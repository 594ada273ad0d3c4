"""A comparison, or matchups, as one HTML page."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any

from hulldown.analysis.questions.matchups import Matchups
from hulldown.analysis.simulation.simulation import source_of
from hulldown.analysis.verdict.comparison import Comparison
from hulldown.documents.problems import one_line
from hulldown.publish.markup import block, safe, said, tag
from hulldown.publish.report import answers, heat, lead
from hulldown.publish.report.charts import TOPICS, Change, Figure, changes_chart, lengths_chart, paired_bars
from hulldown.publish.report.figures import amount, number
from hulldown.publish.report.maps import WHEN, ground, maps_section
from hulldown.publish.report.sample_game import sample_section

_HIGHER_BAR = "Among the many figures below some would miss nought by luck, so they need more to be marked as real."


def report(comparison: Comparison | Matchups) -> str:
    """A page with the summary and its charts, maps, every figure and a sample game. It needs no other file.

    Of matchups, it has a heat map for each action and each figure.
    """
    if isinstance(comparison, Matchups):
        answer = comparison.to_json()
        return _page(f"{answers.title(answer)}: matchups", heat.style(), heat.body(answer), scripted=False)
    return _page(f"{comparison.title}: balance report", lead.style(), _body(comparison), scripted=True)


def _page(title: str, more_style: str, body: Iterator[str], scripted: bool) -> str:
    style, script = (
        resources.files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            f"<title>{safe(one_line(title))}</title>",
            f"<style>{style}{more_style}</style></head><body>",
            *body,
            f"<script>{script}</script></body></html>\n" if scripted else "</body></html>\n",
        ]
    )


def _said(element: str, text: str, classes: str = "") -> str:
    return said(classes, one_line(text), element)


def _note(text: str) -> str:
    return _said("p", text, "note")


def _body(comparison: Comparison) -> Iterator[str]:
    answer, results = comparison.to_json(), [result.to_json() for result in comparison.results if result.played]
    yield _said("h1", comparison.title)
    yield _note(f"A balance report by Hulldown. Compared with {comparison.setting}")
    yield lead.sentences(answer)
    yield from (_said("p", warning, "warning") for warning in comparison.warnings)
    if answer["maps"]:
        played = {when: source_of(getattr(comparison.leading, when))[0] for when in WHEN}
        grounds = {when: found for when, each in played.items() if (found := ground(each.rules, each.scenario))}
        yield maps_section(answer["maps"], grounds)
        if len(comparison.results) > 1:
            yield _note(f"The maps are of the games with {comparison.leading.label}.")
    yield from _repeating(comparison)
    if others := [finding for finding in answer["findings"] if finding["text"] not in answer["summary"]]:
        yield "<h2>Smaller changes</h2>"
        yield block("lead minor", "".join(lead.sentence(each["text"], each["chart"]) for each in others), "ol")
    if results:
        yield "<h2>The figures</h2>"
        yield _said("p", comparison.verdict)
        yield "<h3>Change in the first player's wins, in points</h3>"
        headlines = [
            (result.label, result.balance["the first player"]) for result in comparison.results if result.played
        ]
        yield changes_chart([(label, entry.change.to_json(), entry.real) for label, entry in headlines])
        yield _note("Each line is a 95% interval. Where it crosses “no change”, the difference could be luck.")
        yield _note(_HIGHER_BAR)
    for result in results:
        yield from _result(result)
    game = comparison.sample_game()
    yield "<h2>A sample game</h2>"
    yield _note(f"The new rules, played with {comparison.results[-1].label} and seed {game.seed}.")
    yield sample_section(game)


def _repeating(comparison: Comparison) -> Iterator[str]:
    yield "<h3>To repeat it exactly</h3>"
    if comparison.command:
        yield _said("pre", comparison.command)
    else:
        seed = comparison.leading.after.seed
        yield _note(f'Call hulldown.compare with the same arguments, seed={seed} and repeat="{comparison.repeat}".')


def _result(result: Mapping[str, Any]) -> Iterator[str]:
    before, after = result["before"], result["after"]
    yield _said("h2", result["label"])
    yield _note(f"{before['games']:,} games before, and {after['games']:,} after. Brackets hold 95% intervals.")
    yield _said("p", result["verdict"])
    yield '<div class="wide"><table><thead><tr><th></th><th></th><th><span class="key before">before</span></th>'
    yield '<th><span class="key after">after</span></th><th>change</th></tr></thead>'
    for topic, title in TOPICS.items():
        entries = {name: entry for name, entry in result["changes"][topic].items() if _worth_a_row(topic, entry)}
        if entries:
            yield f'<tbody><tr><th scope="rowgroup" colspan="5">{title}</th></tr>'
            yield from (_row(topic, name, entries[name], bars) for name, bars in paired_bars(topic, entries).items())
            yield "</tbody>"
    yield "</table></div>"
    for title, key in (("Rules that never fired", "rules_never_fired"), ("Actions never taken", "actions_never_taken")):
        if after[key]:
            yield _note(f"{title} after the change: {', '.join(after[key])}.")
    yield "<h3>Games that are over, by the number of decisions</h3>"
    yield lengths_chart(before, after)


def _worth_a_row(topic: str, entry: Change) -> bool:
    figures = [entry["before"], entry["after"]]
    return topic in ("wins", "survivors") or any(not figure or figure["estimate"] for figure in figures)


def _row(topic: str, name: str, entry: Change, bars: str) -> str:
    change = _figure(topic, entry["change"], "+")
    cells = [bars, _figure(topic, entry["before"]), _figure(topic, entry["after"])]
    cells.append(f"<b>real</b> {change}" if entry["real"] else change)
    inner = tag("th", safe(one_line(name)), scope="row") + "".join(tag("td", cell) for cell in cells)
    return tag("tr", inner, class_="real" if entry["real"] else None)


def _figure(topic: str, figure: Figure | None, sign: str = "") -> str:
    if not figure:
        return "–"
    estimate = number(topic, figure["estimate"], sign) if sign else amount(topic, figure["estimate"])
    low, high = (number(topic, figure[end], sign) for end in ("low", "high"))
    return f"{estimate} <small>({low} to {high})</small>"
