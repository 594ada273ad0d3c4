"""The search bot: information-set Monte Carlo tree search, in integers.

Each iteration starts from a new redeal. A node stands for what the deciding side knows: the choices made openly so far,
its own secret ones, and the choices now before it. Its edges are ranked as the greedy bot would rank them, and opened
one by one as it is visited. Below the tree, a short and hasty play-out is judged by the change in score; if the score
never seems to change, a random one runs to the end of the game.
"""

from __future__ import annotations

from hulldown.kernel.dice import whim
from hulldown.kernel.greedy import (
    MOST_SECRET_STEPS,
    REAL_POSITION,
    TRIES,
    VICTORY_WORTH,
    WEIGHED,
    WORTH,
    hasty_choice,
    imagine,
    standing,
    weigh_choices,
)
from hulldown.kernel.memory import (
    CHOICE,
    CHOICES,
    ENDING,
    MOST_CHOICES,
    PRIVATE,
    SIDES,
    WHO,
    WIDTH,
    S,
    list_choices,
    random_choice,
)
from hulldown.kernel.turns import extent, play

FULL_REWARD = 1 << 16  # for a win; a loss gets 0
HALF_REWARD = FULL_REWARD // 2
SCORE_REWARD = HALF_REWARD * 3 // 4  # the most that a lead in score adds to a half
SCORED_CURIOSITY = 25  # UCB1's constant, in hundredths
BLIND_CURIOSITY = 80
RANK_BIAS = FULL_REWARD // 2  # for the best-ranked edge; it fades with visits
PROBES = 6
SHORTEST_PLAY_OUT = 6
LONGEST_PLAY_OUT = 48
LONGEST_BLIND_PLAY_OUT = 1000
VISITS_TO_GROW = 3  # ranking a new node's edges costs more than a play-out
MOST_DEPTH = 64
MOST_EDGES = 48  # of a node other than the root
HASH_MASK = (1 << 40) - 1

# When the tree is full the search goes on, but it grows no more.
NODE_ROOM = 16381  # a prime; no more than half are used
EDGE_ROOM = (1 << 16) + MOST_CHOICES
ROOT_NODE = NODE_ROOM

NODE_KEY = [0] * NODE_ROOM
NODE_EDGES = [0] * (NODE_ROOM + 1)  # where they start
NODE_SIZE = [0] * (NODE_ROOM + 1)
NODE_VISITS = [0] * (NODE_ROOM + 1)
EDGE_CHOICE = [0] * EDGE_ROOM  # an index into the node's list of choices
EDGE_WORTH = [0] * EDGE_ROOM
EDGE_VISITS = [0] * EDGE_ROOM
EDGE_REWARD = [0] * EDGE_ROOM  # summed, for the side that chooses
ROOT_CHOICES = [0] * (MOST_CHOICES * WIDTH)
PATH_EDGE = [0] * MOST_DEPTH
PATH_SIDE = [0] * MOST_DEPTH
SECRET_HISTORY = [0] * (SIDES + 1)
ROOT_STANDING = [0] * (SIDES + 1)
SIDE_REWARD = [0] * (SIDES + 1)

CALLED_OFF = [0] * 1  # another thread may write 1, to end a long search at once

TREE = [0] * 3
NODES_USED = 0
EDGES_USED = 1
SCORE_SCALE = 2  # a usual change in standing over a play-out; 0 if the score is no guide


def search_choice(count: int, budget: int) -> None:
    """Put at S[CHOICE] the best of the `count` choices in WEIGHED. S is also in REAL_POSITION, and is not restored."""
    side = S[WHO]
    size = extent()
    ROOT_CHOICES[0 : count * WIDTH] = WEIGHED[0 : count * WIDTH]
    NODE_KEY[0:NODE_ROOM] = [0] * NODE_ROOM
    TREE[NODES_USED] = 0
    TREE[EDGES_USED] = 0
    imagine()
    for other in range(1, SIDES + 1):
        ROOT_STANDING[other] = standing(other)
    weigh_choices(count)
    add_edges(ROOT_NODE, count, count)
    measure_score(side, size)
    for _ in range(budget):
        if CALLED_OFF[0]:
            break
        S[0:size] = REAL_POSITION[0:size]
        imagine()
        depth = descend_tree()
        if TREE[SCORE_SCALE]:
            short_play_out(side, depth)
        else:
            blind_play_out()
        credit_path(depth)
    best = 0
    for edge in range(1, count):
        more = EDGE_VISITS[edge] - EDGE_VISITS[best]
        if more > 0 or (more == 0 and EDGE_REWARD[edge] > EDGE_REWARD[best]):
            best = edge
    at = EDGE_CHOICE[best] * WIDTH
    S[CHOICE : CHOICE + WIDTH] = ROOT_CHOICES[at : at + WIDTH]


def measure_score(side: int, size: int) -> None:
    """Learn the score's units from a few play-outs."""
    total = 0
    changes = 0
    for _ in range(PROBES):
        S[0:size] = REAL_POSITION[0:size]
        imagine()
        start = standing(side)  # anew, or a score that only counts hidden things would seem to move
        widest = 0
        steps = 0
        while steps < 3 * SHORTEST_PLAY_OUT and play_hastily():
            now = standing(side)
            if not S[ENDING] and abs(now) < VICTORY_WORTH:
                widest = max(widest, abs(now - start))
            steps += 1
        total += widest
        if widest > 0:
            changes += 1
    TREE[SCORE_SCALE] = total // changes if changes else 0


def play_hastily() -> int:
    """Play one open decision, or a whole secret step. Returns 0 if nothing could be played."""
    for step in range(MOST_SECRET_STEPS):
        if S[ENDING] or not hasty_choice(2):
            return step
        secret = S[PRIVATE]
        play()
        if not secret or not S[PRIVATE]:
            break
    return 1


def short_play_out(side: int, depth: int) -> None:
    """Stop as `side` is about to decide again after its rivals, so that every line is judged with their reply made."""
    answered = 0
    for step in range(depth):
        answered |= PATH_SIDE[step] != side
    last = PATH_SIDE[depth - 1]
    for step in range(depth, depth + LONGEST_PLAY_OUT):
        if answered and step >= SHORTEST_PLAY_OUT and S[WHO] == side and last != side:
            return
        last = 0 if S[PRIVATE] else S[WHO]
        answered |= last != side
        if not play_hastily():
            return


def blind_play_out() -> None:
    for _ in range(LONGEST_BLIND_PLAY_OUT):
        if S[ENDING] or not random_choice():
            return
        play()


def credit_path(depth: int) -> None:
    scale = TREE[SCORE_SCALE]
    for side in range(1, SIDES + 1):
        now = standing(side)
        if abs(now) == VICTORY_WORTH:
            SIDE_REWARD[side] = FULL_REWARD if now > 0 else 0
        elif scale:
            gain = now - ROOT_STANDING[side]
            SIDE_REWARD[side] = HALF_REWARD + SCORE_REWARD * gain // (abs(gain) + scale)
        else:
            SIDE_REWARD[side] = HALF_REWARD
    for step in range(depth):
        EDGE_VISITS[PATH_EDGE[step]] += 1
        EDGE_REWARD[PATH_EDGE[step]] += SIDE_REWARD[PATH_SIDE[step]]


def descend_tree() -> int:
    """Play down the tree, noting the way in PATH_EDGE and PATH_SIDE. Returns how many choices were played."""
    SECRET_HISTORY[0 : SIDES + 1] = [0] * (SIDES + 1)
    history = 1
    edge = select_edge(ROOT_NODE)
    at = EDGE_CHOICE[edge] * WIDTH
    S[CHOICE : CHOICE + WIDTH] = ROOT_CHOICES[at : at + WIDTH]
    depth = 0
    while True:
        side = S[WHO]
        PATH_EDGE[depth] = edge
        PATH_SIDE[depth] = side
        depth += 1
        secret = S[PRIVATE]
        if secret:
            SECRET_HISTORY[side] = blend(SECRET_HISTORY[side], edge + 1)
        else:
            history = blend(history, edge + 1)
        play()
        if S[ENDING] or depth == MOST_DEPTH:
            return depth
        if secret and not S[PRIVATE]:
            for other in range(1, SIDES + 1):
                history = blend(history, SECRET_HISTORY[other])
        grow = EDGE_VISITS[edge] >= (VISITS_TO_GROW if TREE[SCORE_SCALE] else 1)
        if not grow and not secret:  # a secret choice may lead to a node that another has grown
            return depth
        node = find_node(blend(blend(history, SECRET_HISTORY[S[WHO]]), S[WHO]), grow)
        if node < 0:
            return depth
        edge = select_edge(node)
        at = EDGE_CHOICE[edge] * WIDTH
        S[CHOICE : CHOICE + WIDTH] = WEIGHED[at : at + WIDTH]


def blend(digest: int, number: int) -> int:
    return ((digest ^ digest >> 21) * 1000003 ^ number) & HASH_MASK


def find_node(known: int, grow: int) -> int:
    """The node for this decision, added if `grow` and there is room; or else -1. Leaves its choices in WEIGHED."""
    count = list_choices()
    if count == 0:
        return -1
    WEIGHED[0 : count * WIDTH] = CHOICES[0 : count * WIDTH]
    for cell in CHOICES[0 : count * WIDTH]:
        known = (known * 33 ^ cell) & HASH_MASK
    key = known * (MOST_CHOICES + 1) + count  # even if two digests collide, every edge is a choice
    node = key % NODE_ROOM
    while NODE_KEY[node]:
        if NODE_KEY[node] == key:
            return node
        node = (node + 1) % NODE_ROOM
    kept = min(count, MOST_EDGES)
    if not grow or TREE[NODES_USED] >= NODE_ROOM // 2 or TREE[EDGES_USED] + kept > EDGE_ROOM:
        return -1
    NODE_KEY[node] = key
    TREE[NODES_USED] += 1
    if S[PRIVATE] or count == 1:
        WORTH[0:count] = [0] * count  # weighing would show this side what the others have chosen in secret
    else:
        weigh_choices(count)
    add_edges(node, count, kept)
    return node


def add_edges(node: int, count: int, kept: int) -> None:
    """Give `node` the `kept` best of `count` choices by WORTH, best first, and equals in a random order."""
    first = TREE[EDGES_USED]
    stop = first + kept
    TREE[EDGES_USED] = stop
    NODE_EDGES[node] = first
    NODE_SIZE[node] = kept
    NODE_VISITS[node] = 0
    EDGE_VISITS[first:stop] = [0] * kept
    EDGE_REWARD[first:stop] = [0] * kept
    for index in range(count):
        worth = max(WORTH[index], -TRIES * VICTORY_WORTH) * 256 + whim(256)
        at = min(first + index, stop)
        while at > first and EDGE_WORTH[at - 1] < worth:
            if at < stop:
                EDGE_WORTH[at] = EDGE_WORTH[at - 1]
                EDGE_CHOICE[at] = EDGE_CHOICE[at - 1]
            at -= 1
        if at < stop:
            EDGE_WORTH[at] = worth
            EDGE_CHOICE[at] = index


def select_edge(node: int) -> int:
    """UCB1 among the edges that are open so far, with a bias towards those that are ranked well."""
    first = NODE_EDGES[node]
    visits = NODE_VISITS[node]
    NODE_VISITS[node] = visits + 1
    top = EDGE_WORTH[first] >> 8
    if top == TRIES * VICTORY_WORTH and EDGE_REWARD[first] == EDGE_VISITS[first] * FULL_REWARD:
        return first  # it has never failed to win
    scale = TREE[SCORE_SCALE]
    opened = 2 + whole_root(visits) // 2 if scale and not S[PRIVATE] else 8 + 2 * whole_root(visits)
    doublings = 1
    while visits >> doublings:
        doublings += 1
    # The square root of the natural logarithm of `visits`, times 256.
    curiosity = whole_root(doublings * 45426) * (SCORED_CURIOSITY if scale else BLIND_CURIOSITY) * FULL_REWARD // 100
    best = first
    most = -FULL_REWARD
    for edge in range(first, first + min(opened, NODE_SIZE[node])):
        tried = EDGE_VISITS[edge]
        if tried == 0:
            return edge
        promise = EDGE_REWARD[edge] // tried + curiosity // whole_root(tried << 16)
        if scale:
            behind = top - (EDGE_WORTH[edge] >> 8)
            promise -= RANK_BIAS * behind // (behind + TRIES * scale) // (1 + tried // 64)
        if promise > most:
            most = promise
            best = edge
    return best


def whole_root(number: int) -> int:
    """The square root, rounded down."""
    shift = 0
    while number >> 2 * shift:
        shift += 1
    root = 1 << shift
    while root * root > number:
        root = (root + number // root) >> 1
    return root
