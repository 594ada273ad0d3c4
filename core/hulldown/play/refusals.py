"""Why a choice or a scenario is refused."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from hulldown.language.model import Reason
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note
from hulldown.play.engine.sight import UNKNOWN, rests_on_secrets


@dataclass(frozen=True)
class Refusal:
    """`rule` is the title of the rule that refuses, or the name of the action whose own condition is not met.

    `because` holds the refusals of the conditions that it asked in its turn. With no `file`, no rule was reached.
    """

    rule: str
    message: str
    file: str = ""
    line: int = 0
    because: tuple[Refusal, ...] = ()

    def rules(self) -> list[str]:
        """Its own rule, and every one behind it."""
        return [self.rule, *(rule for cause in self.because for rule in cause.rules())]

    def __str__(self) -> str:
        return f"{self.message} ({self.rule}, {self.file}:{self.line})" if self.file else self.message


class IllegalChoice(ValueError):
    """The choice cannot be made now. `refusal` is what `why_not` returns; `rule` and `message` are its."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal, self.rule, self.message = refusal, refusal.rule, refusal.message


class MalformedChoice(IllegalChoice):
    """The text is no choice at all: it names nothing that is known, or has the wrong arguments."""


def last_condition(notes: Sequence[Note]) -> Sequence[Note]:
    """The notes from where the last condition at the top was asked."""
    start = depth = 0
    for at, note in enumerate(notes):
        if note.site.kind == "asked" and not depth:
            start = at
        depth += {"asked": 1, "granted": -1, "refused": -1}.get(note.site.kind, 0)
    return notes[start:]


def refusal_from(notes: Sequence[Note], naming: Naming, viewer: int | None = None) -> Refusal:
    """The last condition to fail at the top is the one that refused. Those in the author's words explain it.

    Their messages do not fill in what a `viewer` cannot see.
    """
    unseen: set[int] = set()  # which gaps of the next message
    since = 0
    levels: list[list[tuple[Refusal, bool]]] = [[]]
    for index, (site, values, *_) in enumerate(notes):
        if site.kind in ("filling", "filled"):
            if site.kind == "filled" and viewer is not None and rests_on_secrets(notes[since:index], viewer):
                unseen.add(site.subject)
            since = index
        elif site.kind == "asked":
            levels.append([])
        elif site.kind == "granted":
            levels.pop()
        elif site.kind == "refused":
            reason: Reason = site.subject
            texts = map(naming.text, site.types[1:], values[1:])
            inserted = [*(UNKNOWN if gap in unseen else text for gap, text in enumerate(texts)), ""]
            unseen.clear()
            message = "".join(part + word for part, word in zip(reason.parts, inserted, strict=True))
            causes = tuple(dict.fromkeys(cause for cause, telling in levels.pop() if telling))
            at = site.origin.at
            refusal = Refusal(site.origin.rule, message, at.file, at.line, causes)
            if causes:
                told = Refusal(refusal.rule, f"{message}: {causes[0].message}", at.file, at.line, causes)
                refusal = told if reason.stated else causes[0]
            levels[-1].append((refusal, bool(reason.stated or reason.rule or causes)))
    return levels[0][-1][0] if levels[0] else Refusal("", "the rules do not allow it")
