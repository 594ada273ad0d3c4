"""Earlier positions of a game, as one viewer saw them."""

from __future__ import annotations

import hulldown
from hulldown.frontends.http.dealing import Dealer
from hulldown.frontends.http.wire import Json


def replayed(game: hulldown.Game, side: str | None, step: int, dealer: Dealer) -> Json:
    stages, turns = dealer.stages(game)
    # While a secret step lasts, even the number of the others' choices is a secret.
    settled = len(stages)
    while settled > 1 and any(event.secret for other in game.sides for event in stages[settled - 1].log(other)):
        settled -= 1
    stages[settled:] = [stages[at] for at in range(settled, len(stages)) if turns[at - 1].side == side]
    step = min(step, len(stages) - 1)
    return {"step": step, "last": len(stages) - 1, "view": stages[step].view(side), "events": stages[step].log(side)}
