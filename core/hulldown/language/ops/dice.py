"""What may follow the dice of a roll, to say how they are thrown and read. Each becomes an operand of the THROW."""

from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
NEEDING = PhraseForm("needing", "manner: needing {sum}+", "counting each die that shows {} or more",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: needing {sum} or more", "manner: needing {sum}"))
NEEDING_AT_MOST = PhraseForm("needing_at_most", "manner: needing {sum} or less",
    "counting each die that shows {} or less", takes=OWN, gives=OWN, reads=(), writes=())
REROLLING = PhraseForm("rerolling", "manner: rerolling {chain}", OWN, takes=OWN, gives=OWN, reads=(), writes=())
EXPLODING = PhraseForm("exploding", "manner: exploding {chain}", OWN,
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: exploding on {chain}",))
KEEPING_BEST = PhraseForm("keeping_best", "manner: keeping the best {chain}", "keeping the highest {}",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: keeping the highest {chain}",))
KEEPING_WORST = PhraseForm("keeping_worst", "manner: keeping the worst {chain}", "keeping the lowest {}",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: keeping the lowest {chain}",))

COUNTING = (NEEDING, NEEDING_AT_MOST)
THROWING_MORE = (REROLLING, EXPLODING)
KEEPING = (KEEPING_BEST, KEEPING_WORST)
MANNERS = (*COUNTING, *THROWING_MORE, *KEEPING)
