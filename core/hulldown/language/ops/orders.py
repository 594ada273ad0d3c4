"""Statements of one line, with a fixed wording."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, Ground, OrderForm

# fmt: off
REMOVE = OrderForm("remove", "simple: remove {sum}", "remove {}",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER, Aspect.REMOVAL), example="remove target")
WITHDRAW = OrderForm("withdraw", "simple: withdraw {sum}", "put {} in reserve",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER), example="withdraw red's casualties")
MOVE = OrderForm("move", "simple: move {sum} to {sum}", "move {} to {}",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER), needs=Ground.BOARD, example="move attacker to C4")
SLIDE = OrderForm("slide", "simple: move {sum} up to {sum} toward {chain}", "move {} up to {} toward {}",
    takes=OWN, reads=(), writes=(), rewritten=True, example="move target up to 2 toward north")
SLIDE_UNTIL = OrderForm("slide_until", "simple: move {sum} up to {sum} toward {chain} until it hits {either}",
    "move {} up to {} toward {}, stopping if it meets {}", takes=OWN, reads=(), writes=(), rewritten=True,
    example="move target up to 3 toward north until it hits units or woods")
RECOIL = OrderForm("recoil", "simple: move {sum} up to {sum} away from {chain}", "move {} up to {} away from {}",
    takes=OWN, reads=(), writes=(), rewritten=True, example="move target up to 2 away from attacker")
RECOIL_UNTIL = OrderForm("recoil_until", "simple: move {sum} up to {sum} away from {chain} until it hits {either}",
    "move {} up to {} away from {}, stopping if it meets {}", takes=OWN, reads=(), writes=(), rewritten=True,
    example="move target up to 3 away from attacker until it hits units")
DEAL = OrderForm("deal", "simple: deal {sum} from {sum} to {chain}", "deal {} at random from {} to {}",
    takes=OWN, reads=(), writes=(), rewritten=True, example="deal 2 from orders to red's hand")
MUSTER = OrderForm("muster", "simple: muster {chain} for {chain}", "raise the force given by {} for {}",
    takes=OWN, reads=(), writes=(Aspect.ROSTER, Aspect.CREATION), example="muster platoon for red")
PUT = OrderForm("put", "simple: put {name} on {sum}", "put {} on {}", takes=OWN, reads=(), writes=(Aspect.NAMED,),
    example="put smoke on target")
PUT_FOR = OrderForm("put_for", "simple: put {name} on {sum} for {chain}", "put {} on {} for {}",
    takes=OWN, reads=(), writes=(), rewritten=True, example="put smoke on target for red")
PUT_ROUND = OrderForm("put_round", "simple: put {name} on {sum} size {sum}", "put {} on {}, {} across",
    takes=OWN, reads=(), writes=(), needs=Ground.TABLE, rewritten=True, example="put woods on target's place size 6\"")
PUT_OBLONG = OrderForm("put_oblong", "simple: put {name} on {sum} size {sum} by {sum}", "put {} on {}, {} by {}",
    takes=OWN, reads=(), writes=(), needs=Ground.TABLE, rewritten=True,
    example="put woods on target's place size 6\" by 2\"")
PUT_TURNED = OrderForm("put_turned", "simple: put {name} on {sum} size {sum} by {sum} facing {sum}",
    "put {} on {}, {} by {} and facing {}", takes=OWN, reads=(), writes=(), needs=Ground.TABLE, rewritten=True,
    example="put woods on target's place size 6\" by 2\" facing east")
TAKE = OrderForm("take", "simple: take {name} from {sum}", "take {} off {}",
    takes=OWN, reads=(), writes=(Aspect.NAMED,), example="take smoke from target")
ACT = OrderForm("act", "simple: {chain} takes an action", "{} takes an action",
    takes=(t.SIDE,), reads=(), writes=(Aspect.PAUSE, Aspect.ACTING), example="red takes an action")
WIN = OrderForm("win", "simple: {group} wins", "{} wins",
    takes=OWN, reads=(), writes=(Aspect.ENDING,), also=("simple: {group} win",),
    example="red wins when no blue's units")
LOSE = OrderForm("lose", "simple: {group} loses", "{} loses",
    takes=OWN, reads=(), writes=(Aspect.ENDING, Aspect.BEATEN), also=("simple: {group} lose",),
    example="target's side loses")
DRAW = OrderForm("draw", "simple: nobody wins", "the game is drawn", takes=OWN, reads=(), writes=(Aspect.ENDING,),
    example="nobody wins when rounds_played is 10")
AS_USUAL = OrderForm("as_usual", "simple: as usual", "go on as usual", takes=OWN, reads=(), writes=(),
    example="as usual")
CANCEL = OrderForm("cancel", "simple: cancel {name}", "abandon {}", takes=OWN, reads=(), writes=(Aspect.NAMED,),
    example="cancel fire")
STOP = OrderForm("stop", "simple: stop", "stop here", takes=(), reads=(), writes=(), example="stop when shot is 1")
