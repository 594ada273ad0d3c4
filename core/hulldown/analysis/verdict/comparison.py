"""A game with and without a house rule: the answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hulldown.analysis.simulation.simulation import source_of
from hulldown.analysis.verdict.cautions import added, cautions
from hulldown.analysis.verdict.contrast import Contrast
from hulldown.analysis.verdict.effects import Balance, unseen
from hulldown.analysis.verdict.findings import Finding
from hulldown.analysis.verdict.maps import maps_of
from hulldown.analysis.verdict.occasions import how_often
from hulldown.analysis.verdict.readings import open_questions
from hulldown.analysis.verdict.repeats import Extent
from hulldown.analysis.verdict.stages import margin_of
from hulldown.analysis.verdict.words import in_points
from hulldown.documents.english import capital
from hulldown.documents.problems import either
from hulldown.kernel import tallies
from hulldown.language.model import Rule
from hulldown.play.api import Game, Rules, configuration_of
from hulldown.play.engine.naming import spoken
from hulldown.play.scenarios.armies import read_army

_SAMPLE_TRIES = 10
_MOST_TOLD = 6  # findings in a summary, which is to fit one screen
_ROUGH, _TOO_ROUGH = 0.05, 0.12  # shifts in wins that could have been missed
_FAINT = 2.5  # a finding of less weight is left out of a summary that has enough else to say


class Comparison:
    """Made by `compare`. `results` has one entry for each kind of bot, and each value of a swept option.

    An entry has `bots`, `option`, the simulations `before` and `after`, `first_player_change`, `real`, `verdict`, and
    its own `findings` and `choices`. The comparison's own `before` and `after` are the two sets of rules, and it says
    whether it was `interrupted`. Give `compare` its `repeat`, with the same arguments, to get it again. `command` does
    that in a terminal, and is None where the two sets differ by more than one pack.
    """

    def __init__(
        self, before: Rules, after: Rules, results: Sequence[Contrast], judge: str, extent: Extent, command: str | None
    ) -> None:
        self.before, self.after, self.results = before, after, list(results)
        self.interrupted = any(result.before.interrupted or result.after.interrupted for result in results)
        self.repeat, self.command = str(extent), command
        self._half_learnt = bool(extent.rounds)
        self._played = [result for result in results if result.played]
        self._judged = [result for result in results if result.bots == judge]
        self.leading = self._judged[-1]
        self._new_rules = [rule for rule in added(before, after, "rules") if isinstance(rule, Rule)]

    def __repr__(self) -> str:
        return f"<Comparison of {self.before!r} and {self.after!r}>"

    @property
    def title(self) -> str:
        """Of the packs that make the difference, or else of the game."""
        old, new = (configuration_of(rules).loaded.merged.layers for rules in (self.before, self.after))
        added = [layer.title or layer.name for layer in new if all(layer.name != other.name for other in old)]
        return either(added, "and") if added else self.after.title

    @property
    def verdict(self) -> str:
        """One sentence on whether the balance has changed."""
        if not self._played:
            return "No games were played."
        if real := [result.label for result in self._played if result.real]:
            others = [result.label for result in self._played if not result.real]
            doubt = f", but not clearly with {either(others)}" if others else ""
            return f"The balance really changes with {', and with '.join(real)}{doubt}."
        most = 100 * _most_missed(self._played)
        return f"No change in the balance was found; one of up to {most:.1f} points could have been missed."

    @cached_property
    def findings(self) -> list[Finding]:
        """The changes that are real, the most telling first. Each has `kind`, `subject` and `text`.

        They are the strongest bot's, and then those of a kind that only weaker bots show.
        """
        found = [finding for judged in self._judged for finding in self._findings_at(judged)]
        return sorted(found, key=lambda finding: -finding.weight)

    def _findings_at(self, judged: Contrast) -> list[Finding]:
        """At one value of a swept option."""
        found = [_set_in(finding, judged.option) for finding in judged.findings]
        for other in reversed(self.results):
            if other.option == judged.option:
                more = [finding for finding in other.findings if all(finding.kind != each.kind for each in found)]
                found += [replace(_set_in(each, other.option, other.bots), weight=each.weight / 3) for each in more]
        return sorted(found, key=lambda finding: -finding.weight)

    @property
    def choices(self) -> dict[str, dict[str, Any]]:
        """For each action or choice that the new rules add: times `taken` in a game, its `gain` and its `reading`.

        In a sweep they are those of the first value. Each of `results` has its own.
        """
        return self._judged[0].choices

    @property
    def summary(self) -> list[str]:
        """The answer in a few sentences: the chief findings, what is still open, and what could have been missed."""
        if not self._played:
            return ["No games were played."]
        room = max(2, _MOST_TOLD // len(self._judged))
        told = [sentence for judged in self._judged for sentence in self._told(judged, room)]
        if len(self._judged) > 1 or any(finding.kind in ("odds", "choice") for finding in self.findings):
            return told
        cause = how_often(self._judged[0], self._new_rules)
        slight = all(finding.weight < _FAINT for finding in self.findings)
        return cause + told if self.findings and slight else told + cause

    def _told(self, judged: Contrast, room: int) -> list[str]:
        """Of one value of a swept option. Who gains is always said, even if it is nobody."""
        findings, balance = self._findings_at(judged), Balance(judged.pairs)
        told = [finding.text for n, finding in enumerate(findings[:room]) if n < 2 or finding.weight >= _FAINT]
        said = {finding.subject for finding in judged.findings if finding.kind == "choice"}
        doubts = open_questions([choice for choice in judged.weighings if choice.came_up and choice.name not in said])
        told += [_prefixed(doubt, judged.option) for doubt in doubts]
        if not findings:
            return [*told, _prefixed(self._nothing_found(judged, bool(told)), judged.option)]
        shifts = [finding.text for finding in findings if finding.kind == "balance"]
        who_gains = shifts[0] if shifts else _prefixed(balance.remark(), judged.option)
        return told if who_gains in told else [*told, who_gains]

    def _nothing_found(self, judged: Contrast, in_doubt: bool) -> str:
        what = f'"{self.title}"' if self.after.packs != self.before.packs or not judged.option else "the setting"
        most = _most_missed([result for result in self._played if result.option == judged.option])
        missed = unseen(most)
        if most > _TOO_ROUGH:
            return f"It is too early to say what {'else ' if in_doubt else ''}{what} changes. {missed}"
        if idle := [rule for rule in self._new_rules if rule.name in judged.after.rules_never_fired]:
            if len(idle) == len(self._new_rules) and judged.unmoved and not in_doubt:
                return capital(f"{what} never came into play, so these games cannot say what it does.")
            what = f"the part of {what} that came into play"
        nothing = capital(f"{'apart from that, ' if in_doubt else ''}{what} changes nothing that we could measure.")
        return f"{nothing} {missed}{' More games would tell.' if most > _ROUGH else ''}"

    @property
    def maps(self) -> dict[str, Any] | None:
        """Where units fall and where they go, before and after, as `to_json` has it. None if none does either."""
        return maps_of(self.leading.before, self.leading.after)

    @property
    def margin(self) -> float:
        """How closely the change in wins is measured: half the width of the widest 95% interval, as a share."""
        return max(margin_of(result.pairs) for result in self.results)

    @property
    def setting(self) -> str:
        """One line that names the game, scenario, lists, options and bots, and says how many games were played."""
        series, _ = source_of(self.results[0].before)
        options = series.prepared.options.items()
        swept, scenario = self.results[0].option, Path(series.scenario.file).stem
        new_options = source_of(self.results[0].after)[0].prepared.options
        chosen = {name: value for name, value in dict(options, **new_options).items() if name not in swept}
        usual = self.before.options | self.after.options
        unusual = [f"{name}={value}" for name, value in chosen.items() if value != usual[name][0]]
        parts = [" + ".join([self.before.title, *self.before.packs])]
        parts.append(f"scenario {scenario}" if scenario else "the usual set-up")
        lists = (pair for pair in series.prepared.scenario.lists if pair[0] in series.prepared.sides)
        parts += [f"{read_army(text).title or Path(text.file).stem} for {side}" for side, text in lists]
        parts += unusual or (["the usual options"] if chosen else [])
        bots, games = either(dict.fromkeys(result.bots for result in self.results), "and"), self.results[0].before.games
        text = f"{', '.join(parts)}. {games:,} {'game' if games == 1 else 'games'} each way by {bots} bots"
        if trials := sum(choice.games for result in self.results for choice in result.weighings):
            text += f", and {trials:,} to weigh new choices"
        return f"{text}. Wins are measured to within {in_points(self.margin)}." if games else f"{text}."

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt the verdict, in plain words."""
        found = ["The run was stopped early. These are the results so far."] if self.interrupted else []
        if not (self._played or self.interrupted):
            found.append("Time ran out before a game of each kind was over. Allow more seconds.")
        elif self._half_learnt:
            found.append(
                "The learner had not finished learning, and plays worse than it can. Allow more seconds, or no limit: "
                "what it has once learnt in full is kept."
            )
        return found + cautions(self.before, self.after, self._played)

    def sample_game(self) -> Game:
        """A game of the new rules between the last kind of bot, for `Game.replay` to step through.

        A few are tried, to find one in which a new rule fires.
        """
        played, _ = source_of(self.results[-1].after)
        if played.learns and not played.lessons:  # time ran out before it could begin to learn
            played = replace(played, bots=("random",) * len(played.bots))
        cells = [tallies.MEASURE * rule.number for rule in self._new_rules]
        for step in range(_SAMPLE_TRIES):
            series = played.reseeded(step)
            tally, choices = series.record()
            if not cells or any(tally.cell(at, "RULE_TALLY") for at in cells):
                break
        return series.replay(choices)

    def to_json(self) -> dict[str, Any]:
        plain = ["title", "summary", "choices", "verdict", "warnings", "setting", "margin", "repeat", "command"]
        return {
            "game": self.after.name,
            **{name: getattr(self, name) for name in plain},
            "findings": [finding.to_json() for finding in self.findings],
            "maps": self.maps,
            "interrupted": self.interrupted,
            "results": [result.to_json() for result in self.results],
        }


def _most_missed(results: Sequence[Contrast]) -> float:
    """The largest change in anyone's wins that fits the games."""
    return max(max(-each.change.low, each.change.high) for result in results for each in result.balance.values())


def _prefixed(text: str, option: dict[str, str], bots: str = "") -> str:
    conditions = [f"{bots} bots"] if bots else []
    for name, value in option.items():
        conditions.append(spoken(f"{name} at {value}" if value.isdigit() else f'{name} set to "{value}"'))
    return f"With {either(conditions, 'and')}: {text}" if conditions else text


def _set_in(finding: Finding, option: dict[str, str], bots: str = "") -> Finding:
    return replace(finding, text=_prefixed(finding.text, option, bots))
