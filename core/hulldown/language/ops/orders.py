"""Statements of one line, with a fixed wording."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, Ground, OrderForm

# fmt: off
REMOVE = OrderForm("remove", "simple: remove {sum}", "remove {}",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER, Aspect.REMOVAL))
WITHDRAW = OrderForm("withdraw", "simple: withdraw {sum}", "put {} in reserve",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER))
MOVE = OrderForm("move", "simple: move {sum} to {sum}", "move {} to {}",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER), needs=Ground.BOARD)
SLIDE = OrderForm("slide", "simple: move {sum} up to {sum} toward {chain}", "move {} up to {} toward {}",
    takes=OWN, reads=(), writes=(), rewritten=True)
SLIDE_UNTIL = OrderForm("slide_until", "simple: move {sum} up to {sum} toward {chain} until it hits {either}",
    "move {} up to {} toward {}, stopping if it meets {}", takes=OWN, reads=(), writes=(), rewritten=True)
DEAL = OrderForm("deal", "simple: deal {sum} from {sum} to {chain}", "deal {} at random from {} to {}",
    takes=OWN, reads=(), writes=(), rewritten=True)
MUSTER = OrderForm("muster", "simple: muster {chain} for {chain}", "raise the force given by {} for {}",
    takes=OWN, reads=(), writes=(Aspect.ROSTER, Aspect.CREATION))
PUT = OrderForm("put", "simple: put {name} on {sum}", "put {} on {}", takes=OWN, reads=(), writes=(Aspect.NAMED,))
PUT_FOR = OrderForm("put_for", "simple: put {name} on {sum} for {chain}", "put {} on {} for {}",
    takes=OWN, reads=(), writes=(), rewritten=True)
PUT_ROUND = OrderForm("put_round", "simple: put {name} on {sum} size {sum}", "put {} on {}, {} across",
    takes=OWN, reads=(), writes=(), needs=Ground.TABLE, rewritten=True)
PUT_OBLONG = OrderForm("put_oblong", "simple: put {name} on {sum} size {sum} by {sum}", "put {} on {}, {} by {}",
    takes=OWN, reads=(), writes=(), needs=Ground.TABLE, rewritten=True)
PUT_TURNED = OrderForm("put_turned", "simple: put {name} on {sum} size {sum} by {sum} facing {sum}",
    "put {} on {}, {} by {} and facing {}", takes=OWN, reads=(), writes=(), needs=Ground.TABLE, rewritten=True)
TAKE = OrderForm("take", "simple: take {name} from {sum}", "take {} off {}",
    takes=OWN, reads=(), writes=(Aspect.NAMED,))
ACT = OrderForm("act", "simple: {chain} takes an action", "{} takes an action",
    takes=(t.SIDE,), reads=(), writes=(Aspect.PAUSE, Aspect.ACTING))
WIN = OrderForm("win", "simple: {group} wins", "{} wins",
    takes=OWN, reads=(), writes=(Aspect.ENDING,), also=("simple: {group} win",))
LOSE = OrderForm("lose", "simple: {group} loses", "{} loses",
    takes=OWN, reads=(), writes=(Aspect.ENDING, Aspect.BEATEN), also=("simple: {group} lose",))
DRAW = OrderForm("draw", "simple: nobody wins", "the game is drawn", takes=OWN, reads=(), writes=(Aspect.ENDING,))
AS_USUAL = OrderForm("as_usual", "simple: as usual", "go on as usual", takes=OWN, reads=(), writes=())
CANCEL = OrderForm("cancel", "simple: cancel {name}", "abandon {}", takes=OWN, reads=(), writes=(Aspect.NAMED,))
STOP = OrderForm("stop", "simple: stop", "stop here", takes=(), reads=(), writes=())
