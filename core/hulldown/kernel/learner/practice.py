"""Self-play, with a step of learning after each game: actor and critic, by generalised advantage estimation."""

from __future__ import annotations

from hulldown.kernel.cards import rename_cards, shuffle_unseen
from hulldown.kernel.dice import stream, whim
from hulldown.kernel.greedy import VICTORY_WORTH, WEIGHED, standing
from hulldown.kernel.learner.circles import forget_positions
from hulldown.kernel.learner.critic import CUE_COUNT, appraise
from hulldown.kernel.learner.perception import (
    NOTE_BITS,
    NOTE_COUNT,
    NOTE_ROOM,
    NOTES,
    WEIGHT_COUNT,
    WEIGHTS,
    allied,
    find_landmarks,
)
from hulldown.kernel.learner.policy import (
    SHORT_CHANCES,
    SHORT_GLANCES,
    SHORT_NOTES,
    SHORT_TRIES,
    SHORTLIST_ROOM,
    SHORTLISTED,
    choose_by_odds,
    learner_choice,
    work_out_chances,
)
from hulldown.kernel.learner.scales import (
    CURIOUS,
    NAT,
    NAT_BITS,
    NOVICE,
    PRACTICE_SIZE,
    PRACTISED,
    PRACTISING,
    SHARED_ROW,
    SURVEY_CROWDED,
    SURVEY_DECISIONS,
    SURVEY_ENDINGS,
    SURVEY_FOLLOW_UPS,
    SURVEY_GAMES,
    SURVEY_LEADS,
    SURVEY_TURNS,
    USUAL_DULLNESS,
    USUAL_LENGTH,
    USUAL_TURNS,
    WHOLE_BITS,
    WIDEST,
)
from hulldown.kernel.learner.tries import doublings
from hulldown.kernel.memory import (
    BUSY,
    CARDS,
    CHOICE,
    CHOICES,
    DICE,
    ENDING,
    ENDINGS,
    MANUAL,
    MIND,
    SECRETS,
    SIDES,
    STATE,
    TEAMS,
    WHO,
    WIDTH,
    WINNERS,
    S,
    guess_secrets,
    list_choices,
    random_choice,
)
from hulldown.kernel.search import CALLED_OFF
from hulldown.kernel.turns import keep_offer, play, resume

PARTIES = TEAMS or SIDES
LONGEST_PRACTICE = 4096  # decisions
AUDITION_GAMES = 32
PRACTICE_SEED = 0x1EA7
WIN = 1 << 16
PUSH_BITS = 28  # so many that rounding, which always errs one way, cannot move a weight

# Left to itself, self-play narrows to a few habits, and often to a stand-off. These keep it varied and lively.
SPARRING = 24  # games in 64 in which one party is a novice, if there are no drills
CURIOSITY = 4  # decisions in 64
RESTRAINT = 10  # in 64ths, shared among a game's decisions: how hard the odds are drawn back toward even
FORESIGHT = 8  # in 64ths: how hard a drill draws the glance toward the try
DRAW_COST = WIN * 3 // 4  # to every party
DELAY_COST = WIN // 4  # for each doubling of the turns, beyond twice the usual

APPRAISALS = 140  # at most, in a usual game
POLICY_HORIZON = 10  # a decision answers for about one part in so many of the game
CRITIC_HORIZON = 3
CRITIC_PACE = 128  # in 256ths of the policy's
POLICY_DAMPING = 500  # of a gradient in 4,096ths; it keeps a cue that is seldom seen from leaping about
CRITIC_DAMPING = 20_000

PRACTICE_OPENING = [0] * STATE
SURVEYED = [0] * (SURVEY_ENDINGS + ENDINGS + 1)
PRACTICE = [0] * PRACTICE_SIZE
OUTLOOKS = [0] * (LONGEST_PRACTICE * PARTIES)  # at each decision, what the critic expected for each party
ERRORS = [0] * (LONGEST_PRACTICE * PARTIES * 2)  # by how much that was beaten: for the policy, and for the critic

# Each run of notes: where it ends, which of ERRORS it answers for, its share of that, and what else it is pushed by.
RUNS = [0] * (4 * LONGEST_PRACTICE * 2 * SHORTLIST_ROOM)
RUN_COUNT = [0] * 1

GRADIENT = [0] * WEIGHT_COUNT
SQUARED_GRADIENTS = [0] * WEIGHT_COUNT  # summed over games; -1 for a weight that is to stay as it is
TOUCHED = [0] * NOTE_ROOM


def begin_practice(game: int) -> None:
    S[0:STATE] = PRACTICE_OPENING[0:STATE]
    S[MANUAL] = 0
    S[DICE] = stream(PRACTICE_SEED, 2 * game)
    MIND[0] = stream(PRACTICE_SEED, 2 * game + 1)
    if CARDS:  # or it would learn a hand that the scenario deals in secret
        shuffle_unseen(0)
        rename_cards()
    if SECRETS:
        guess_secrets(0, 0)
    forget_positions()
    resume()


def play_on() -> int:
    """Returns 1 if another side is then to decide."""
    side = S[WHO]
    play()
    return S[WHO] != side


def survey() -> None:
    for game in range(SURVEY_GAMES):
        begin_practice(game)
        greatest = 0
        for _ in range(LONGEST_PRACTICE):
            if not (S[ENDING] or SURVEYED[SURVEY_CROWDED]) and list_choices() > WIDEST:
                SURVEYED[SURVEY_CROWDED] = 1
            if S[ENDING] or CALLED_OFF[0] or not random_choice():
                break
            if (lead := abs(standing(1))) < VICTORY_WORTH:
                greatest = max(greatest, lead)
            SURVEYED[SURVEY_DECISIONS] += 1
            SURVEYED[SURVEY_FOLLOW_UPS] += S[BUSY] > 0
            SURVEYED[SURVEY_TURNS] += play_on()
        SURVEYED[SURVEY_LEADS] += greatest
        SURVEYED[SURVEY_ENDINGS + S[ENDING]] += 1


def practise(first_game: int, count: int, pace: int, drill: int) -> None:
    """`pace` is the size of a usual step of the policy's weights. `drill` games in 64 are drills.

    In a drill, one party or all have each offer picked for them. So they learn to carry out an action of several
    decisions before they judge it, and do not give it up for having done it badly.
    """
    for game in range(first_game, first_game + count):
        begin_practice(game)
        NOTE_COUNT[0] = 0
        RUN_COUNT[0] = 0
        length = 0
        turns = 0
        partner = 1 + whim(SIDES) if not drill and whim(64) < SPARRING else 0
        drilled = 1 + whim(SIDES + 1) if whim(64) < drill else 0
        while not S[ENDING] and length < LONGEST_PRACTICE and practise_decision(length, partner, drilled, drill > 32):
            turns += play_on()
            length += 1
            if CALLED_OFF[0]:
                return
        look_back(length, verve_of(turns, partner > 0))
        step_weights(pace)


def audition() -> int:
    """How dull some games in earnest are on average, in hundredths of a win."""
    total = 0
    for game in range(AUDITION_GAMES):
        begin_practice(game)
        turns = 0
        for _ in range(LONGEST_PRACTICE):
            if S[ENDING] or CALLED_OFF[0] or not (count := list_choices()):
                break
            WEIGHED[0 : count * WIDTH] = CHOICES[0 : count * WIDTH]
            learner_choice(count)
            turns += play_on()
        total += dullness_of(turns)
    return 100 * total // (WIN * AUDITION_GAMES)


def practise_decision(number: int, partner: int, drilled: int, foreseeing: int) -> int:
    """Returns 0 if there is no choice."""
    side = S[WHO]
    first = number * PARTIES
    stride = PRACTICE[USUAL_LENGTH] // APPRAISALS + 1
    if number % stride:
        OUTLOOKS[first : first + PARTIES] = OUTLOOKS[first - PARTIES : first]
    else:
        look_ahead(first, side, whim(4) < stride)
    count = list_choices()
    drilled = drilled > SIDES or allied(drilled, side)
    if count and drilled:
        count = keep_offer(CHOICES[whim(count) * WIDTH], count)
    WEIGHED[0 : count * WIDTH] = CHOICES[0 : count * WIDTH]
    if count < 2:
        S[CHOICE : CHOICE + WIDTH] = CHOICES[0:WIDTH]
    elif allied(partner, side):
        choose_by_odds(count, NOVICE)
    else:
        choose_by_odds(count, CURIOUS if whim(64) < CURIOSITY else PRACTISING)
        add_choice(2 * (first + (side - 1) % PARTIES), drilled and foreseeing)
    return count


def look_ahead(first: int, side: int, noting: int) -> None:
    """Fill in OUTLOOKS. Only some are noted, since neighbouring positions teach the critic much the same."""
    own = first + (side - 1) % PARTIES
    find_landmarks()
    OUTLOOKS[own] = squashed(appraise(side, side, noting))
    if noting:
        add_run(NOTE_COUNT[0], 2 * own + 1, WIN, 0)
    for party in range(PARTIES):
        if first + party != own:
            OUTLOOKS[first + party] = -OUTLOOKS[own] if PARTIES == 2 else squashed(appraise(party + 1, side, 0))


def add_choice(error: int, drilled: int) -> None:
    """In a drill, the glance is also taught to foresee what the try will say."""
    work_out_chances()
    tried = SHORTLISTED[0]
    mean = 0
    usual_slip = 0
    for rank in range(tried):
        mean += SHORT_CHANCES[rank] * (SHORT_GLANCES[rank] + SHORT_TRIES[rank])
        usual_slip += SHORT_GLANCES[rank] - SHORT_TRIES[rank]
    for rank in range(tried):
        excess = (SHORT_GLANCES[rank] + SHORT_TRIES[rank] << 16) - mean >> NAT_BITS + 16 - PUSH_BITS
        pull = -excess * SHORT_CHANCES[rank] * RESTRAINT // PRACTICE[USUAL_LENGTH] >> 22
        slip = (SHORT_GLANCES[rank] - SHORT_TRIES[rank]) * tried - usual_slip << PUSH_BITS - NAT_BITS
        lesson = -slip * FORESIGHT // (64 * tried * tried) if drilled else 0
        share = (WIN if rank == SHORTLISTED[1] else 0) - SHORT_CHANCES[rank]
        add_run(SHORT_NOTES[2 * rank], error, share, pull + lesson)
        add_run(SHORT_NOTES[2 * rank + 1], error, share, pull)


def add_run(end: int, error: int, share: int, pull: int) -> None:
    at = 4 * RUN_COUNT[0]
    RUNS[at] = end
    RUNS[at + 1] = error
    RUNS[at + 2] = share
    RUNS[at + 3] = pull
    RUN_COUNT[0] += 1


def squashed(worth: int) -> int:
    """Nearly its hyperbolic tangent, from -WIN to WIN."""
    worth = max(-3 * NAT, min(worth, 3 * NAT)) >> NAT_BITS - 16
    square = worth * worth >> 16
    return worth * (27 * WIN + square) // (27 * WIN + 9 * square)


def dullness_of(turns: int) -> int:
    delay = max(0, doublings(turns + 1) - doublings(2 * PRACTICE[USUAL_TURNS] + 1))
    return (0 if S[WINNERS] else DRAW_COST) + (DELAY_COST * delay >> WHOLE_BITS)


def verve_of(turns: int, sparring: int) -> int:
    """How much less dull than usual the game was. Every decision in it has the credit."""
    verve = PRACTICE[USUAL_DULLNESS + sparring] - dullness_of(turns)
    PRACTICE[USUAL_DULLNESS + sparring] -= verve // min(PRACTICE[PRACTISED] + 1, 32)
    return verve


def look_back(length: int, verve: int) -> None:
    """The policy is judged on what soon followed, which has less luck in it than the result."""
    soon = WIN * length // (length + POLICY_HORIZON)
    long = WIN * length // (length + CRITIC_HORIZON)
    for party in range(PARTIES):
        lead = standing(party + 1) if S[ENDING] else 0
        following = WIN if lead > 0 else -WIN if lead else 0
        short_error = 0
        long_error = 0
        for number in range(length - 1, -1, -1):
            at = number * PARTIES + party
            surprise = following - OUTLOOKS[at]
            following = OUTLOOKS[at]
            short_error = surprise + (short_error * soon >> 16)
            long_error = surprise + (long_error * long >> 16)
            ERRORS[2 * at] = short_error + verve
            ERRORS[2 * at + 1] = long_error


def step_weights(pace: int) -> None:
    """Each weight moves by its gradient over that gradient's usual size, so that no cue needs scaling."""
    touched = 0
    start = 0
    for at in range(0, 4 * RUN_COUNT[0], 4):
        push = (RUNS[at + 2] * ERRORS[RUNS[at + 1]] >> 32 - PUSH_BITS) + RUNS[at + 3]
        for note in NOTES[start : RUNS[at]]:
            index = note & (1 << NOTE_BITS) - 1
            if not GRADIENT[index]:
                TOUCHED[touched] = index
                touched += 1
            GRADIENT[index] += (note >> NOTE_BITS) * push
        start = RUNS[at]
    PRACTICE[PRACTISED] += 1
    for index in TOUCHED[0:touched]:
        gradient = max(-(1 << 22), min((GRADIENT[index] >> PUSH_BITS - 5) + 1 >> 1, 1 << 22))
        GRADIENT[index] = 0
        if gradient and SQUARED_GRADIENTS[index] >= 0:
            SQUARED_GRADIENTS[index] += gradient * gradient
            critic = index < SHARED_ROW * CUE_COUNT
            usual = square_root(SQUARED_GRADIENTS[index] // PRACTICE[PRACTISED])
            usual += CRITIC_DAMPING if critic else POLICY_DAMPING
            step = gradient * (pace * CRITIC_PACE >> 8 if critic else pace)
            WEIGHTS[index] += (2 * step + usual) // (2 * usual)


def square_root(number: int) -> int:
    """Within a few per cent."""
    bits = 0
    while number >> 2 * bits > 3:
        bits += 1
    guess = (1 << bits) + (number >> bits) >> 1
    return guess + number // guess >> 1 if guess else 0
