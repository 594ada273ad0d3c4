"""The sentence for everything that happens."""

from __future__ import annotations

from itertools import chain, zip_longest
from typing import assert_never

from hulldown.documents.problems import either
from hulldown.language.types import DECIMAL, LENGTH, NUMBER
from hulldown.play.engine.naming import UNSEEN
from hulldown.play.events import happenings as h
from hulldown.play.events.happenings import Happening, Thing


class Narrator:
    """It calls everything what the rules call it. A subclass can call things otherwise, and keep the sentences."""

    def name(self, written: str) -> str:
        """Of something that the rules declare, or any other words of theirs."""
        return written

    def thing(self, thing: Thing) -> str:
        return thing.text

    def recruit(self, kind: Thing, unit: Thing) -> str:
        return f"{kind.text} {unit.text}"

    def tell(self, happening: Happening) -> str:
        name, thing = self.name, self.thing
        match happening:
            case h.Chose(choice):
                return f"{choice.side}: {choice}"
            case h.Rolled(roll, dice, result):
                return f"{name(roll)}: {self._fall(dice, result)}"
            case h.Rerolled(roll):
                return f"{name(roll)} is rolled again"
            case h.Modified(clause, counted_for, amount):
                remarks = ": ".join(thing(part) for part in (*counted_for, amount) if part)
                return f"{name(clause)} ({remarks})" if remarks else name(clause)
            case h.ResultSet(roll, result):
                return f"{name(roll)} becomes {thing(result)}"
            case h.Rounded(value, exact, rounded):
                shown = f"{float(exact):.12g}" if (exact * 100).denominator == 1 else str(exact)
                return f"in {name(value)}, {shown} is rounded {'down' if rounded < exact else 'up'} to {rounded}"
            case h.Figured(figure, amount, owner):
                return f"{self.figure(owner, figure)} is {thing(amount)}"
            case h.Replaced(rule, clause):
                return f'"{name(rule)}" applies {name(clause)}'
            case h.Cancelled(step):
                return f"{name(step)} is cancelled"
            case h.SideAbsent(rule, absent):
                return f'"{name(rule)}" does nothing here, since {name(absent or "the side")} is not playing'
            case h.Revealed(sides):
                return f"{either(map(name, sides), 'and')} {'have' if sides[1:] else 'has'} acted in secret"
            case h.Moved(piece, start, end):
                return f"{thing(piece)} {self.way(start, end)}"
            case h.Left(piece, how):
                return f"{thing(piece)} is {'removed' if how == 'remove' else 'withdrawn'}"
            case h.SetAside(unit, carrier):
                return f"{thing(unit)} is taken up by {thing(carrier)}" if carrier else f"{thing(unit)} is set aside"
            case h.FormedUp(squad):
                return f"{thing(squad)} forms up"
            case h.Created(unit, kind, side, place):
                gain = f"{thing(side)} gains {self.recruit(kind, unit)}"
                return f"{gain} at {thing(place)}" if place else gain
            case h.Became(unit, what, new):
                return f"{self.owned(unit, what)} becomes {thing(new)}"
            case h.TrackSet(track, new, holder):
                return f"{self.owned(holder, track)} becomes {thing(new)}"
            case h.ListChanged(track, holder, entry, added):
                if not entry:
                    return f"{self.owned(holder, track)} is emptied"
                return f"{thing(entry)} is {'added to' if added else 'taken from'} {self.owned(holder, track)}"
            case h.PutOff(step, arguments, moment, of, awaited):
                return f"{self.run(step, arguments)} waits for the {moment} of {self.run(of, awaited)}"
            case h.Marked(marker, holder, how):
                return f"{name(marker)} is {'put on' if how == 'put' else 'taken from'} {thing(holder)}"
            case h.CardMoved(card, pile, whose, count):
                going = f"{count} cards go" if count > 1 else f"{thing(card) if card else UNSEEN} goes"
                return f"{going} to {name(whose)}'s {name(pile)}" if whose else f"{going} to {name(pile)}"
            case h.Shown(holder, secret, shown, to):
                what = self.owned(holder, secret) if secret or not holder else thing(holder)
                return f"{what} is revealed{f' to {thing(to)}' if to else ''}{f': {thing(shown)}' if shown else ''}"
            case h.Hidden(holder, secret):
                return f"{self.owned(holder, secret) if secret or not holder else thing(holder)} is hidden"
            case h.Allied(one, other, how):
                return f"{thing(one)} and {thing(other)} become {how}"
            case h.WentFirst(side):
                return f"{thing(side)} goes first"
            case h.Judged(victory, how, judged):
                verdict = f"{thing(judged)} {how}s" if judged else "nobody wins"
                return f'{verdict} by "{name(victory)}"'
            case h.Ended():
                return f"the game is over: {self.result(happening)}"
            case h.Told(_, sentence, gaps):
                fillings = (either(map(thing, gap), "and") if gap else "none" for gap in gaps)
                return "".join(chain.from_iterable(zip_longest(sentence.parts, fillings, fillvalue="")))
        assert_never(happening)

    def owned(self, owner: Thing | None, name: str) -> str:
        return f"{self.thing(owner)}'s {self.name(name)}" if owner else self.name(name)

    def figure(self, asked_of: Thing | None, name: str) -> str:
        """A length or a number owns nothing: a chart is read at it."""
        if asked_of and asked_of.type in (LENGTH, NUMBER, DECIMAL):
            return f"{self.name(name)} at {self.thing(asked_of)}"
        return self.owned(asked_of, name)

    def run(self, step: str, arguments: tuple[Thing, ...]) -> str:
        return f"{self.name(step)} ({', '.join(map(self.thing, arguments))})" if arguments else self.name(step)

    def way(self, start: Thing | None, end: Thing) -> str:
        return f"moves from {self.thing(start)} to {self.thing(end)}" if start else f"enters at {self.thing(end)}"

    def result(self, end: h.Ended) -> str:
        outcome = f"won by {either(map(self.name, end.winners), 'and')}" if end.winners else "drawn"
        return f'{outcome} ("{self.name(end.victory)}")'

    def _fall(self, dice: tuple[int, ...], result: Thing | None) -> str:
        faces = " ".join(map(str, dice)) or "no dice"
        if result and result.type != NUMBER:
            return self.thing(result)
        return f"{faces}, making {result.text}" if result and result.text != faces else faces


NARRATOR = Narrator()
