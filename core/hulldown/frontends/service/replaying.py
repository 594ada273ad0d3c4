"""Earlier positions of a game, as one viewer saw them."""

from __future__ import annotations

import hulldown
from hulldown.frontends.service.dealing import Dealer
from hulldown.frontends.service.wire import Json


def replayed(game: hulldown.Game, side: str | None, step: int, dealer: Dealer) -> Json:
    stages, turns = dealer.stages(game)
    # Even the number of the others' secret choices is a secret.
    told = [len(stage.log(side)) for stage in stages]
    stages[1:] = [stages[at] for at, turn in enumerate(turns, 1) if turn.side == side or told[at] > told[at - 1]]
    step = min(step, len(stages) - 1)
    return {"step": step, "last": len(stages) - 1, "view": stages[step].view(side), "events": stages[step].log(side)}
