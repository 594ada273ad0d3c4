"""Lists in order, and steps that are put off."""

from hulldown.language.ops.record import OWN, Aspect, Op, OrderForm

# fmt: off
AT_THE_END = OrderForm("at_the_end", "simple: {chain} at the end of {chain}", "carry out {} at the end of {}",
    takes=OWN, reads=(), writes=(), rewritten=True, example="wreck(target) at the end of turn")
AT_THE_START = OrderForm("at_the_start", "simple: {chain} at the start of {chain}",
    "carry out {} at the next start of {}", takes=OWN, reads=(), writes=(), rewritten=True,
    example="wreck(target) at the start of turn(red)")

# Each has a list as its data, and the list's holder, if it has one, as its last operand.
LISTED = Op("listed", reads=(Aspect.NAMED,), writes=())
HEAD = Op("head", reads=(Aspect.NAMED,), writes=())  # its first entry, even if that is nothing
APPEND = Op("append", reads=(), writes=(Aspect.NAMED,))  # an entry
DROP = Op("drop", reads=(), writes=(Aspect.NAMED,))  # the first entry that equals this
EMPTY_LIST = Op("empty_list", reads=(), writes=(Aspect.NAMED,))
PUT_OFF = Op("put_off", reads=(), writes=())  # it only tells of that: the arguments; data: the errand
