"""Shows the odds of a choice without the house rules and with them, side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from nicegui import ui

import hulldown
from hulldown.frontends import chances
from hulldown.frontends.screen.vocabulary import fact, headed
from hulldown.frontends.web.shared.frame import line_link
from hulldown.frontends.web.trial.shots import THEN, Answer, Shot, Way, without_passes

_MOST_OUTCOMES = 7
_BESIDE_CHARTS = 4
_MOST_ASSUMED = 3
_REMOVED = " is removed"


def way_in_words(way: Way, labels: Mapping[str, str]) -> str:
    return headed(fact(THEN.join(without_passes(way)), labels))


def show_shot(shot: Shot, targets: Sequence[str], brief: bool, labels: Mapping[str, str]) -> None:
    choice, passes = way_in_words(shot.way, labels), shot.way[: -len(without_passes(shot.way))]
    with ui.element().classes("hd-shot"):
        if brief and isinstance(shot.after, hulldown.Refusal):
            ui.label(f"{choice} is not allowed: {shot.after.message}.").classes("hd-muted")
            return
        ui.label(choice).classes("hd-name")
        if passes:
            runs = ((headed(name, labels), len(list(run))) for name, run in groupby(passes))
            told = ", ".join(f"{name} (×{times})" if times > 1 else name for name, times in runs)
            ui.label(f"At the first chance, which is after: {told}.").classes("hd-muted")
        # If nothing can remove the target, as with a shot that only pins, the outcomes tell all.
        answers = [answer for answer in (shot.before, shot.after) if isinstance(answer, hulldown.Odds)]
        victims = [unit for odds in answers for unit in odds.removed]
        victim = next((unit for unit in (*targets, *victims) if unit in victims), "")
        charts = chances.charts(answers)
        if victim and not any(odds.of for odds in answers):  # two values are told as well by the outcomes
            charts = [chart for chart in charts if len(chart.bands()) > 2]
        with ui.element().classes("hd-pair"):
            if shot.before is not None:
                _column("Standard rules", shot.before, victim, charts, labels).classes("hd-before")
            heading = "Standard rules" if shot.before is None else "House rules"
            _column(heading, shot.after, victim, charts, labels).classes("hd-after")
        _modifiers(shot)


def _column(
    heading: str, answer: Answer, victim: str, charts: list[chances.Chart], labels: Mapping[str, str]
) -> ui.element:
    with ui.element().classes("hd-column") as column:
        ui.label(heading).classes("hd-message")
        if isinstance(answer, hulldown.Refusal):
            ui.label("Not allowed").classes("hd-name")
            _refusal(answer)
            return column
        if victim:
            share = answer.removed.get(victim, Fraction(0))
            short, error = chances.fraction(share, answer), answer.errors.get(victim, 0) if answer.samples else 0
            how = f": exactly {short}" if short else f": ± {chances.margin(error)}" if error else ""
            ui.label(chances.percent(share, answer)).classes("hd-big")
            with ui.element().classes("hd-track"):
                ui.element().classes("hd-bar").style(f"width: {float(share):.1%}")
            ui.label(f"that {victim} is removed{how}").classes("hd-chance")
        if answer.figures:
            ui.label(fact("; ".join(answer.figures), labels)).classes("hd-muted")
        for chart in charts:
            _chart(chart, answer, labels)
        most = _BESIDE_CHARTS if charts else _MOST_OUTCOMES
        rare = answer.outcomes[most:]
        rows = [(outcome.chance, _in_short(outcome)) for outcome in answer.outcomes[:most]]
        if rare:
            rows.append((sum((outcome.chance for outcome in rare), Fraction(0)), f"other outcomes ({len(rare)})"))
        if len(rows) == 1 and answer.certain:
            rows = [(Fraction(1), ", ".join(answer.certain))]
        for chance, words in rows:
            with ui.element().classes("hd-outcome"):
                ui.label(chances.percent(chance, answer))
                ui.label(fact(words, labels))
        if assumed := answer.assumptions:
            more = ["and so on"] if assumed[_MOST_ASSUMED:] else []
            ui.label(f"Assuming {fact('; '.join([*assumed[:_MOST_ASSUMED], *more]), labels)}.").classes("hd-muted")
        if not answer.exact:
            sampled = f"From {answer.samples:,} samples. " if answer.samples else ""
            ui.label(sampled + chances.caveat(answer)).classes("hd-muted")
    return column


def _in_short(outcome: hulldown.Outcome) -> str:
    removed = [change.removesuffix(_REMOVED) for change in outcome.changes if change.endswith(_REMOVED)]
    if len(removed) < 2:
        return str(outcome)
    rest = (change for change in outcome.changes if not change.endswith(_REMOVED))
    return "; ".join([f"{', '.join(removed[:-1])} and {removed[-1]} are removed", *rest])


def _chart(chart: chances.Chart, answer: hulldown.Odds, labels: Mapping[str, str]) -> None:
    """Both columns have the same rows and the same scale, so that they can be read across."""
    bands = chart.bands()
    for column, (quantity, odds) in enumerate(chart.columns):
        if odds is not answer:
            continue
        if odds.exact and len(quantity.chances) == 1:
            ui.label(f"{fact(chart.name, labels)}: always {chances.figure(quantity.mean)}").classes("hd-message")
            continue
        ui.label(f"{fact(chart.name, labels)}: on average {chances.average(quantity, odds)}").classes("hd-message")
        with ui.element().classes("hd-spread"):
            for heading in ("", "", "Chance", "At least"):
                ui.label(heading).classes("hd-muted")
            for band in bands:
                ui.label(band.label)
                with ui.element().classes("hd-track"):
                    ui.element().classes("hd-bar").style(f"width: {band.bars[column]:.1%}")
                ui.label(chances.percent(band.chances[column], odds))
                ui.label(chances.percent(band.at_least[column], odds))


def _refusal(refusal: hulldown.Refusal) -> None:
    ui.label(refusal.message)
    if refusal.file:
        line_link(refusal.file, refusal.line)
    for reason in refusal.because[:1]:
        if reason.message not in refusal.message:
            _refusal(reason)


def _modifiers(shot: Shot) -> None:
    answers = shot.before, shot.after
    before, after = (answer.modifiers if isinstance(answer, hulldown.Odds) else None for answer in answers)
    for modifier in dict.fromkeys((*(after or ()), *(before or ()))):
        new = before is not None and modifier not in before
        gone = after is not None and modifier not in after
        with ui.element().classes("hd-modifier hd-after" if new else "hd-modifier"):
            with ui.element().classes("hd-row"):
                ui.label(modifier.rule).classes("hd-message")
                if new or gone:
                    ui.label(f"only {'with' if new else 'without'} the house rules").classes("hd-kind")
                line_link(modifier.file, modifier.line)
            ui.label(modifier.text).classes("hd-code")
