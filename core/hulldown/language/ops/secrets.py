"""Showing and hiding. A term's data is the track or marker meant, or None for the holder itself."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, OrderForm, PhraseForm

# fmt: off
REVEAL = OrderForm("reveal", "simple: reveal {sum}", "reveal {}", takes=OWN, reads=(), writes=(Aspect.SIGHT,),
    example="reveal target")
REVEAL_TO = OrderForm("reveal_to", "simple: reveal {sum} to {sum}", "reveal {} to {}",
    takes=OWN, reads=(), writes=(Aspect.SIGHT,), example="reveal target to attacker's side")
HIDE = OrderForm("hide", "simple: hide {sum}", "hide {}", takes=OWN, reads=(), writes=(Aspect.SIGHT,),
    example="hide attacker")
HIDDEN = PhraseForm("hidden", "description: {sum} is hidden", "{} is hidden",
    takes=OWN, gives=t.TRUTH, reads=(Aspect.SIGHT,), writes=(), example="target is hidden")
SEEN_BY = PhraseForm("seen_by", "relation: {sum} is seen by {chain}", "{} is seen by {}",
    takes=OWN, gives=t.TRUTH, reads=(Aspect.SIGHT, Aspect.ROSTER), writes=(),
    example="target is seen by attacker's side")
