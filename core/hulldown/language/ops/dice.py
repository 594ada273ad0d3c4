"""What may follow the dice of a roll, to say how they are thrown and read. Each becomes an operand of the THROW."""

from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
NEEDING = PhraseForm("needing", "manner: needing {sum}+", "counting each die that shows {} or more",
    takes=OWN, gives=OWN, reads=(), writes=(),
    also=("manner: needing {sum} or more", "manner: needing {sum} or better", "manner: needing {sum}"),
    example="roll hits: 20 dice needing 3+")
NEEDING_AT_MOST = PhraseForm("needing_at_most", "manner: needing {sum} or less",
    "counting each die that shows {} or less", takes=OWN, gives=OWN, reads=(), writes=(),
    example="roll passes: 3 dice needing 4 or less")
REROLLING = PhraseForm("rerolling", "manner: rerolling {chain}", OWN, takes=OWN, gives=OWN, reads=(), writes=(),
    example="roll hits: 10 dice needing 4+, rerolling ones")
EXPLODING = PhraseForm("exploding", "manner: exploding {chain}", OWN,
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: exploding on {chain}",),
    example="roll harm: 2d6 exploding sixes")
KEEPING_BEST = PhraseForm("keeping_best", "manner: keeping the best {chain}", "keeping the highest {}",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: keeping the highest {chain}",),
    example="roll charge: 3d6 keeping the best 2")
KEEPING_WORST = PhraseForm("keeping_worst", "manner: keeping the worst {chain}", "keeping the lowest {}",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("manner: keeping the lowest {chain}",),
    example="roll charge: 3d6 keeping the worst 2")

COUNTING = (NEEDING, NEEDING_AT_MOST)
THROWING_MORE = (REROLLING, EXPLODING)
KEEPING = (KEEPING_BEST, KEEPING_WORST)
MANNERS = (*COUNTING, *THROWING_MORE, *KEEPING)
