"""Units that are made of figures, and units that are set aside."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, BuiltIn, Ground, Op, OrderForm

# fmt: off
FIGURES = BuiltIn("figures", t.UNIT, "figures", t.UNITS, reads=(Aspect.ROSTER,), writes=(), gives_way=True)
FALLEN = BuiltIn("fallen", t.UNIT, "fallen", t.UNITS, reads=(Aspect.ROSTER,), writes=(), gives_way=True,
    english="fallen figures")
LEADER = BuiltIn("leader", t.UNIT, "leader", t.UNIT, reads=(Aspect.ROSTER,), writes=(), gives_way=True)
SQUAD = BuiltIn("squad", t.UNIT, "squad", t.UNIT, reads=(), writes=(), gives_way=True)
FORM_UP = OrderForm("form_up", "simple: form up {sum}", "close the figures of {} around their leader",
    takes=OWN, reads=(Aspect.ROSTER,), writes=(Aspect.PLACE,), needs=Ground.TABLE, example="form up target")

BODIES = Op("bodies", reads=(Aspect.ROSTER,), writes=())  # what is measured to: its figures, or the last that fell
SPREAD = Op("spread", reads=(Aspect.PLACE, Aspect.ROSTER, Aspect.TYPE), writes=())  # across a circle round them all
IS_SQUAD = Op("is_squad", reads=(), writes=())

ASIDE = BuiltIn("aside", t.UNIT, "aside", t.TRUTH, reads=(Aspect.ROSTER,), writes=(), gives_way=True,
    english="set aside")
CARRIER = BuiltIn("carrier", t.UNIT, "carrier", t.UNIT, reads=(Aspect.ROSTER,), writes=(), gives_way=True)
PASSENGERS = BuiltIn("passengers", t.UNIT, "passengers", t.UNITS, reads=(Aspect.ROSTER,), writes=(), gives_way=True)
UNITS_ASIDE = BuiltIn("units_aside", None, "units_aside", t.UNITS, reads=(Aspect.ROSTER,), writes=(), gives_way=True,
    english="units set aside")
SIDE_UNITS_ASIDE = BuiltIn("side_units_aside", t.SIDE, "units_aside", t.UNITS, reads=(Aspect.ROSTER,), writes=(),
    gives_way=True, english="units set aside")
SET_ASIDE = OrderForm("set_aside", "simple: set {chain} aside", "set {} aside",
    takes=OWN, reads=(), writes=(Aspect.PLACE, Aspect.ROSTER), example="set target aside")
SET_ASIDE_WITH = OrderForm("set_aside_with", "simple: set {chain} aside with {chain}", "set {} aside with {}",
    takes=OWN, reads=(), writes=(), also=("simple: set {chain} aside in {chain}",), rewritten=True,
    example="set target aside with attacker")
