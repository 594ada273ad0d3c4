"""What a change does to whole games, in sentences: who gains, how games end, how long they last, and what survives.

Each function is given the bar, in standard errors, that one test must clear, and raises it for the tests that it makes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

from hulldown.analysis.verdict.findings import Bar, Finding, before_and_after, raised
from hulldown.analysis.verdict.pairs import CLOCK, DECISIONS, Difference, Outcome, Pairs, clock_of, share_of
from hulldown.analysis.verdict.words import average, doing, in_points, is_plural, percent
from hulldown.documents.english import capital
from hulldown.play.engine.naming import spoken

FIRST_SIDE = "first_side"  # as the rules call the first player
_BARELY = 0.02  # of a game's length
_FEWEST_DECIDED = 30  # games, of which a share means anything
_HINT = 0.03  # the least shift in wins that is worth a mention while it is still in doubt


def now(change: Difference, of: str = "") -> str:
    """`54% of games, from 64%`."""
    old, new = change.before.estimate, change.after.estimate
    figure, was = percent(new, old), percent(old, new)
    return f"{figure}{of}, " + ("as before" if figure == was else f"from {was}")


def unseen(shift: float) -> str:
    return f"A shift in wins of up to {in_points(shift)} could have been missed."


def _weight(size: float) -> float:
    """However large an effect is, it comes after its cause."""
    return 18 * size / (size + 0.15)


def _real(changes: Mapping[str, Difference], z: float) -> dict[str, Difference]:
    """The largest first, and of two that are level the fall."""
    bar = raised(z, len(changes))
    ranked = sorted(changes.items(), key=lambda item: (-round(item[1].size, 9), item[1].rises))
    return {name: change for name, change in ranked if abs(change.z) > bar}


def _each_way(changes: Mapping[str, Difference]) -> list[tuple[str, Difference]]:
    """The first of them, and the first that goes the other way, unless that is a trifle beside it."""
    found: dict[bool, tuple[str, Difference]] = {}
    for name, change in changes.items():
        found.setdefault(change.rises, (name, change))
    told = list(found.values())
    return [(name, change) for name, change in told if change.size >= told[0][1].size / 2]


def _bars(changes: list[tuple[str, Difference]]) -> tuple[Bar, ...]:
    if len(changes) == 1:
        return before_and_after(changes[0][1].before, changes[0][1].after)
    bars = [(name, before_and_after(change.before, change.after)) for name, change in changes]
    return tuple(Bar(f"{name}, {bar.label}", bar.value) for name, pair in bars for bar in pair)


class Balance:
    """Who gains. A draw counts as a part of a win, so that more draws are not taken for everybody's loss."""

    def __init__(self, pairs: Pairs) -> None:
        self._outcomes, prepared = pairs.outcomes(), pairs.new.prepared
        self._teams, self._sides = prepared.layout.teams, prepared.sides
        self._seats: dict[str, Callable[[Outcome], int]] = {}
        if len({game.first for old, new, _ in self._outcomes for game in (old, new)}) > 1:
            self._seats[FIRST_SIDE] = lambda game: game.first
        for number, side in enumerate(self._sides[: 1 if self._teams == 2 else self._teams], 1):
            self._seats[side] = lambda game, seat=number: seat  # type: ignore[misc]
        self._worth = {name: self._worth_of(seat) for name, seat in self._seats.items()}

    def _worth_of(self, seat: Callable[[Outcome], int]) -> Difference:
        return share_of(self._outcomes, lambda game: game.worth(seat(game), self._teams))

    def _wins(self, name: str, rival: bool = False) -> Difference:
        seat = self._seats[name]
        return share_of(self._outcomes, lambda game: bool(game.winners) and (seat(game) in game.winners) != rival)

    @property
    def missed(self) -> float:
        """The largest shift that fits the games."""
        return max(max(-worth.change.low, worth.change.high) for worth in self._worth.values())

    def findings(self, z: float) -> list[Finding]:
        real = _real(self._worth, z)
        sides = _each_way({name: worth for name, worth in real.items() if name != FIRST_SIDE})
        return [self._finding(name, worth) for name, worth in real.items() if name in (FIRST_SIDE, *dict(sides))]

    def remark(self) -> str:
        """For when nothing was found."""
        name, worth = max(self._worth.items(), key=lambda item: abs(item[1].z))
        if worth.change.direction() and worth.size >= _HINT:
            return f"The balance may have shifted, or it may be luck: {self._standing(name)}."
        return f"No side gains that we could measure: {self._standing(next(iter(self._worth)))}. {unseen(self.missed)}"

    def _standing(self, name: str) -> str:
        """Draws are left out where they would make a side seem to gain or lose, unless too few games would remain."""
        wins, decided = self._wins(name), share_of(self._outcomes, lambda game: bool(game.winners))
        old, new, games = wins.before.estimate, wins.after.estimate, "games"
        fewest = min(decided.before.estimate, decided.after.estimate) * sum(count for _, _, count in self._outcomes)
        if decided.size >= 0.01 and fewest >= _FEWEST_DECIDED and self._teams > 1:
            old, new, games = old / decided.before.estimate, new / decided.after.estimate, "decided games"
        was = "as before" if percent(old) == percent(new) else f"from {percent(old)}"
        return f"{doing(self._who(name), 'win')} {percent(new)} of {games}, {was}"

    def _who(self, name: str, rival: bool = False) -> str:
        if name == FIRST_SIDE:
            return ("the second" if self._teams == 2 else "another") if rival else "the first player"
        side = spoken(self._sides[1] if rival else name)
        side = f"the {side}" if is_plural(side) else side
        return side if self._teams == len(self._sides) else f"the team of {side}"

    def _finding(self, name: str, worth: Difference) -> Finding:
        turned = name != FIRST_SIDE and self._teams == 2 and not worth.rises  # so as to name the side that gains
        who, wins = self._who(name, turned), self._wins(name, turned)
        if name == FIRST_SIDE:
            text = f"Going first is worth {'more' if worth.rises else 'less'}: {who} wins {now(wins, ' of games')}"
        else:
            way = doing(who, "gain") if worth.rises or turned else f"{doing(who, 'lose')} ground"
            text = f"{capital(way)}: {'they win' if is_plural(who) else 'it wins'} {now(wins, ' of games')}"
        shown = [(who, wins)]
        if self._teams == 2:
            rival, theirs = self._who(name, not turned), self._wins(name, not turned)
            if abs(wins.change.estimate + theirs.change.estimate) > worth.size / 2:
                text += f", and {rival} {now(theirs)}"
                shown.append((rival, theirs))
            if abs(worth.after.estimate - 0.5) < abs(worth.before.estimate - 0.5) - worth.size / 2:
                text += ". That is a more even game"
        subject = self._sides[1] if turned else name
        measure = "Games won" if shown[1:] else f"Games won by {who}"
        return Finding("balance", subject, f"{text}.", 8 + 150 * worth.size, measure, "share", _bars(shown))


def ending_findings(pairs: Pairs, z: float) -> list[Finding]:
    """One for the ways of winning, and one for draws."""
    outcomes, found = pairs.outcomes(), []
    games = [game for case in outcomes for game in case[:2]]
    changes = {
        title: share_of(outcomes, lambda game, title=title: game.ending == title)  # type: ignore[misc]
        for title in sorted({game.ending for game in games if game.winners})
    }
    real = _real(changes | {"": share_of(outcomes, lambda game: game.drawn)}, z)
    if draws := real.pop("", None):
        titles: Counter[str] = Counter()
        for old, new, count in outcomes:
            titles.update({game.ending: count for game in (old, new) if game.drawn})
        text = f"{'More' if draws.rises else 'Fewer'} games are drawn: {now(draws)}."
        bars = before_and_after(draws.before, draws.after)
        found.append(
            Finding("ending", titles.most_common(1)[0][0], text, 1 + _weight(draws.size), "Draws", "share", bars)
        )
    if len(changes) > 1 and (told := _each_way(real)):
        (title, change), known = told[0], (pairs.old.prepared.layout.endings, pairs.new.prepared.layout.endings)
        text = " ".join(_ending(*each, known, "" if n else " games") for n, each in enumerate(told))
        measure = "How games end" if told[1:] else f'Games that end in "{title}"'
        found.append(Finding("ending", title, text, _weight(change.size), measure, "share", _bars(told)))
    return found


def _ending(title: str, change: Difference, known: tuple[list[str], list[str]], games: str) -> str:
    if title not in known[0]:
        return f'The new ending "{title}" decides {percent(change.after.estimate)} of games.'
    if not change.after.estimate:
        return f'No game now ends in "{title}", as {percent(change.before.estimate)} did.'
    return f'{"More" if change.rises else "Fewer"}{games} end in "{title}": {now(change)}.'


def length_findings(pairs: Pairs, z: float) -> list[Finding]:
    """In rounds or turns if the game counts them. Decisions are told of only if they have more to say."""
    clocks = [clock_of(series.prepared) for series in (pairs.old, pairs.new)]
    decisions, bar = pairs.average(DECISIONS), raised(z, 2)
    rounds = pairs.average(CLOCK)
    if clocks[0] and clocks[1] and abs(rounds.z) > bar:
        subject, unit, change = clocks[1][0].name, f"full {clocks[1][1]}s", rounds
    elif abs(decisions.z) > bar:
        subject, unit, change = "game", "decisions", decisions
    else:
        return []
    old, new = change.before.estimate, change.after.estimate
    barely = "barely " if change.size < _BARELY * max(old, new) else ""
    text = f"Games are {barely}{'longer' if change.rises else 'shorter'}: {average(new, old)} {unit} on average"
    weight = _weight(change.size / max(old, new) / 2)
    if all(clocks) and change is decisions:
        text = f"Players have {'more' if change.rises else 'fewer'} decisions to make: {average(new, old)} a game"
        weight /= 2
    bars = before_and_after(change.before, change.after)
    text += f", from {average(old, new)}."
    return [Finding("length", subject, text, weight, f"{capital(unit)} in a game", "number", bars)]


def survival_findings(pairs: Pairs, z: float) -> list[Finding]:
    """One, which names the types that gain and lose most."""
    changes = {kind: pairs.survival(kind) for kind in pairs.names("types")}
    real = _real(changes, z)
    overall, told = real.pop("", None), _each_way(real)
    sentences = [
        f"The {spoken(kind)}'s {'' if n else 'chance of surviving a game '}"
        f"{'rises' if change.rises else 'falls'} to {now(change)}."
        for n, (kind, change) in enumerate(told)
    ]
    lone = len(changes) > 2 and told and sum(change.rises == told[0][1].rises for change in real.values()) == 1
    if overall and len(told) < 2 and not lone:
        alike = not told or told[0][1].size < 1.3 * overall.size
        sentences = [f"{'More' if overall.rises else 'Fewer'} units survive a game: {now(overall)}."]
        if not alike:
            kind, change = told[0]
            sentences.append(f"The {spoken(kind)} {'gains' if change.rises else 'suffers'} most: {now(change)}.")
        subject = told[0][0] if told else max(filter(None, changes), key=lambda kind: changes[kind].size)
        told = [("all units", overall), *([] if alike else told)]
    elif told:
        subject = told[0][0]
    else:
        return []
    weight = _weight(max(change.size for _, change in told))
    measure = "Left at the end" if told[1:] else f"Left at the end: {spoken(told[0][0])}"
    bars = _bars([(spoken(name), change) for name, change in told])
    return [Finding("survival", subject, " ".join(sentences), weight, measure, "share", bars)]
