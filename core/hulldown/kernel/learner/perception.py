"""Notices the cues in a unit, a place or a side, and adds up their weights in one row.

It reads only what every side's view shows. While practising it also writes down what it noticed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.learner.scales import (
    ARCS,
    AS_OWNER,
    AS_PILE,
    BANDS,
    CROWDS,
    FURTHEST_BAND,
    LANDMARK_CUES,
    LANDMARK_DEGREE,
    LANDMARK_PASSED,
    MOST_LANDMARKS,
    READING,
    READING_AT,
    READING_CUES,
    READING_DEGREE,
    READING_MOST,
    READING_STYLE,
    RINGS,
    WHOLE,
    WHOLE_BITS,
)
from hulldown.kernel.memory import (
    ALL_SIDES,
    CARDS,
    IN_PLAY,
    PACTS,
    PLACES,
    ROSTER,
    SIDES,
    TEAMS,
    UNIT_KIND,
    UNIT_PLACE,
    UNIT_SIDE,
    UNIT_STATUS,
    UNITS,
    S,
)
from hulldown.kernel.shapes import SINES, point_from, x_of, y_of

if TYPE_CHECKING:
    WEIGHT_COUNT: int
    READINGS: list[int]  # of the game's tracks, then the sides', the units', the ground's, and the offers' parameters
    SIDE_READINGS: int
    UNIT_READINGS: int
    GROUND_READINGS: int  # of places on a grid, and of features on a table
    OFFER_READINGS: int
    CUES: list[int]
    BAND: list[int]

    NEXT_CARD: int
    UNIT_FACING: int
    FACING_STEP: int  # in degrees
    ON_TABLE: int
    GROUND_TERRAIN: int  # S[GROUND_TERRAIN + place or feature] is a set of terrains; 0 if the game has none
    GROUND_OWNER: int  # the first of the ground's tracks that holds a side, or 0
    FEATURE_COUNT: int
    FEATURE_PLACE: int
    FEATURE_REMOVED: int
    LANDMARK_TRACKS: list[int]  # on a grid, the places' markers
    LANDMARK_KINDS: int  # how many of those there are, or on a table how many terrains
    KEY: list[int]
    DISTANCE: list[int]
    BEARING: list[int]
    KEY_ORIGIN: int
    COLUMN: list[int]
    ROW: list[int]
    EAST_SCALE: int  # times a column or a length, 1 << 28 at the far edge
    NORTH_SCALE: int
    ZONES_EAST: int
    ZONES_NORTH: int
    SPAN: int  # of the board, in steps or inches
    CLOSE: int  # as `remoteness` counts
    NEAR: int

    # Where each block of cues begins.
    PRESENCE_CUE: int
    KIND_CUE: int
    KIND_GAP_CUE: int
    THREAT_CUE: int
    KIN_CUE: int
    BRINK_CUE: int
    SIDE_CUE: int
    ZONE_CUE: int
    ADVANCE_CUE: int
    TERRAIN_CUE: int
    ENEMY_GAP_CUE: int
    FACING_CUE: int
    FACED_CUE: int
    CROWD_CUE: int
    LANDMARK_CUE: int

THREATENING = 5  # steps
MOST_KIN = 12
LOOK_AHEAD = 300  # in hundredths of an inch: a landmark in front counts as nearer than one behind
PASSING = 4  # a rare cue that matters much is made louder, so that it is learnt as soon as the rest
ZONING = WHOLE * 3 // 8  # and there are so many zones that each is made quieter
NO_GAP = 1 << 40
NOTE_ROOM = 1 << 18
NOTE_BITS = 32

WEIGHTS = [0] * WEIGHT_COUNT
NOTES = [0] * NOTE_ROOM  # how much of a cue, shifted by NOTE_BITS, and its place in WEIGHTS
NOTE_COUNT = [0] * 1
PEN = [0] * 1  # what each note is multiplied by; 0 while none are taken
NEAREST_ENEMY = [0] * 2  # of the last ground that was noticed: the unit, and its distance
LANDMARK_COUNT = [0] * 1
LANDMARK_HOLDERS = [0] * MOST_LANDMARKS
LANDMARK_PLACES = [0] * MOST_LANDMARKS  # 0 for one that is to be overlooked
LANDMARK_SORTS = [0] * MOST_LANDMARKS
LANDMARK_GAPS = [0] * (2 * LANDMARK_KINDS + 2)
LANDMARK_NEAREST = [0] * (2 * LANDMARK_KINDS + 2)


def cue(index: int) -> int:
    if PEN[0]:
        take_note(index, WHOLE)
    return WEIGHTS[index]


def cue_by(index: int, degree: int) -> int:
    if PEN[0]:
        take_note(index, degree)
    return WEIGHTS[index] * degree >> WHOLE_BITS


def take_note(index: int, degree: int) -> None:
    if NOTE_COUNT[0] < NOTE_ROOM:
        NOTES[NOTE_COUNT[0]] = (degree * PEN[0] >> WHOLE_BITS) * (1 << NOTE_BITS) + index
        NOTE_COUNT[0] += 1


def allied(one: int, other: int) -> int:
    return 0 < one <= SIDES and (one - other) % TEAMS == 0 if TEAMS else one == other


# Measures


def remoteness(one: int, other: int) -> int:
    """It grows with the distance, and is quicker to find."""
    if not ON_TABLE:
        return DISTANCE[KEY[other] - KEY[one] + KEY_ORIGIN]
    east = x_of(one) - x_of(other)
    north = y_of(one) - y_of(other)
    return east * east + north * north


def paces(one: int, other: int) -> int:
    """In steps, or in inches rounded up, which are right to about 1 part in 50."""
    if not ON_TABLE:
        return remoteness(one, other)
    east = abs(x_of(one) - x_of(other))
    north = abs(y_of(one) - y_of(other))
    long = max(east, north)
    short = min(east, north)
    return (max(long * 64 + short * 10, long * 54 + short * 37) + 99 * 64) * 5243 >> 25


def band_of(amount: int) -> int:
    return BAND[min(amount, FURTHEST_BAND)]


def by_span(distance: int) -> int:
    return min(distance, SPAN) * (4 * WHOLE // SPAN)


def arc_of(facing: int, start: int, end: int) -> int:
    """How far off a facing something lies: the arcs end at 20, 45, 90, 135 and 180 degrees."""
    if ON_TABLE:
        east = x_of(end) - x_of(start)
        north = y_of(end) - y_of(start)
        ahead = east * SINES[2 * facing - 2] + north * SINES[2 * facing + 178]
        aside = abs(east * SINES[2 * facing + 178] - north * SINES[2 * facing - 2])
        return (4 * ahead < 11 * aside) + (ahead < aside) + (ahead < 0) + (ahead < -aside)
    off = abs(BEARING[KEY[end] - KEY[start] + KEY_ORIGIN] // 1000 - (facing - 1) * FACING_STEP)
    off = min(off, 360 - off)
    return (off > 20) + (off > 45) + (off > 90) + (off > 135)


def eastward(place: int) -> int:
    """From 0 to 255."""
    return max(0, min((x_of(place) if ON_TABLE else 2 * COLUMN[place] - 1) * EAST_SCALE >> 20, 255))


def northward(place: int) -> int:
    return max(0, min((y_of(place) if ON_TABLE else 2 * ROW[place] - 1) * NORTH_SCALE >> 20, 255))


def zone_cue(place: int, side: int) -> int:
    across = (side - 1) * ZONES_NORTH + (northward(place) * ZONES_NORTH >> 8)
    return ZONE_CUE + across * ZONES_EAST + (eastward(place) * ZONES_EAST >> 8)


# Tracks


def notice_value(row: int, reading: int, value: int) -> int:
    total = cue(row + CUES[READINGS[reading + READING_CUES] + max(0, min(value, READINGS[reading + READING_MOST]))])
    if degree := READINGS[reading + READING_DEGREE]:
        total += cue_by(row + degree, max(-64, min(value, 128)) * (WHOLE // 16))
    return total


def notice_tracks(row: int, first: int, last: int, holder: int, side: int) -> int:
    total = 0
    for reading in range(first, last, READING):
        if value := S[READINGS[reading + READING_AT] + holder]:
            style = READINGS[reading + READING_STYLE]
            if style == AS_OWNER:
                value = 1 if allied(value, side) else 2
            elif CARDS and style == AS_PILE:
                card = value
                value = 0
                while card and value < 16:
                    card = S[NEXT_CARD + card]
                    value += 1
            total += notice_value(row, reading, value)
    return total


def notice_side(row: int, side: int) -> int:
    return cue(row + SIDE_CUE + side) + notice_tracks(row, SIDE_READINGS, UNIT_READINGS, side, side)


def notice_game(row: int, side: int) -> int:
    return cue(row + PRESENCE_CUE) + notice_tracks(row, 0, SIDE_READINGS, 0, side)


# Units and ground


def notice_unit(row: int, unit: int) -> int:
    return notice_unit_at(row, unit, S[UNIT_PLACE + unit], S[UNIT_FACING + unit], 0)


def notice_unit_at(row: int, unit: int, place: int, facing: int, steering: int) -> int:
    """With `steering`, it also notices which way the landmarks lie."""
    side = S[UNIT_SIDE + unit]
    kind = S[UNIT_KIND + unit]
    total = cue(row + KIND_CUE + kind) + notice_tracks(row, UNIT_READINGS, GROUND_READINGS, unit, side)
    NEAREST_ENEMY[0] = 0
    if S[UNIT_STATUS + unit] == IN_PLAY:
        total += cue(row + KIN_CUE + min(count_kin(side, kind), CROWDS - 1))
    if (PLACES or ON_TABLE) and place and S[UNIT_STATUS + unit] == IN_PLAY:
        total += notice_ground(row, place, side, facing if steering else 0)
        if enemy := NEAREST_ENEMY[0]:
            total += cue(row + KIND_GAP_CUE + kind * BANDS + band_of(NEAREST_ENEMY[1]))
            if facing:
                total += cue(row + FACING_CUE + arc_of(facing, place, S[UNIT_PLACE + enemy]))
    return total


def count_kin(side: int, kind: int) -> int:
    roster = ROSTER + side * (UNITS + 1)
    count = 0
    for unit in S[roster + 1 : roster + 1 + min(S[roster], MOST_KIN)]:
        count += S[UNIT_KIND + unit] == kind
    return count


def notice_ground(row: int, place: int, side: int, facing: int) -> int:
    total = cue_by(row + zone_cue(place, side), ZONING)
    total += cue_by(row + ADVANCE_CUE + 2 * side - 2, (eastward(place) - 128) * 4)
    total += cue_by(row + ADVANCE_CUE + 2 * side - 1, (northward(place) - 128) * 4)
    if PLACES:
        total += notice_tracks(row, GROUND_READINGS, OFFER_READINGS, place, side)
        if GROUND_TERRAIN and S[GROUND_TERRAIN + place]:
            total += cue(row + TERRAIN_CUE + lowest_bit(S[GROUND_TERRAIN + place]))
    if LANDMARK_KINDS and LANDMARK_COUNT[0]:
        total += notice_landmarks(row, place, side, facing)
    return total + notice_neighbours(row, place, side)


def lowest_bit(bits: int) -> int:
    number = 0
    while not bits >> number & 1:
        number += 1
    return number


def notice_neighbours(row: int, place: int, side: int) -> int:
    total = 0
    nearest = 0
    least = NO_GAP
    friends = 0  # those that are close, and above them those that are near
    enemies = 0
    for other in range(1, ALL_SIDES + 1):
        roster = ROSTER + other * (UNITS + 1)
        friendly = allied(other, side) ^ S[PACTS + side] >> other & 1 if PACTS else allied(other, side)
        for unit in S[roster + 1 : roster + 1 + S[roster]]:
            gap = remoteness(place, S[UNIT_PLACE + unit])
            crowd = (gap <= CLOSE) + ((gap <= NEAR) << 16)
            if friendly:
                friends += crowd if gap else 0
            else:
                enemies += crowd
                if PLACES and gap <= THREATENING:
                    total += cue(row + THREAT_CUE + S[UNIT_KIND + unit] * BANDS + gap)
                if gap < least:
                    least = gap
                    nearest = unit
    total += cue(row + CROWD_CUE + min(friends & 0xFFFF, CROWDS - 1))
    total += cue(row + CROWD_CUE + CROWDS + min(friends >> 16, CROWDS - 1))
    total += cue(row + CROWD_CUE + 2 * CROWDS + min(enemies & 0xFFFF, CROWDS - 1))
    total += cue(row + CROWD_CUE + 3 * CROWDS + min(enemies >> 16, CROWDS - 1))
    NEAREST_ENEMY[0] = nearest
    if nearest:
        there = S[UNIT_PLACE + nearest]
        gap = paces(place, there)
        NEAREST_ENEMY[1] = gap
        total += cue(row + ENEMY_GAP_CUE + band_of(gap)) + cue_by(row + ENEMY_GAP_CUE + BANDS, by_span(gap))
        if facing := S[UNIT_FACING + nearest]:
            total += cue(row + FACED_CUE + arc_of(facing, there, place))
    return total


# Landmarks are the marked places of a grid, and the features of a table.


def find_landmarks() -> None:
    LANDMARK_COUNT[0] = 0
    if ON_TABLE and LANDMARK_KINDS:
        for feature in range(1, S[FEATURE_COUNT] + 1):
            if not S[FEATURE_REMOVED + feature] and S[GROUND_TERRAIN + feature]:
                add_landmark(feature, S[FEATURE_PLACE + feature], lowest_bit(S[GROUND_TERRAIN + feature]))
    elif LANDMARK_KINDS:
        for kind in range(LANDMARK_KINDS):
            for place in range(1, PLACES + 1):
                if S[LANDMARK_TRACKS[kind] + place]:
                    add_landmark(place, place, kind)


def add_landmark(holder: int, place: int, kind: int) -> None:
    if (count := LANDMARK_COUNT[0]) < MOST_LANDMARKS:
        LANDMARK_HOLDERS[count] = holder
        LANDMARK_PLACES[count] = place
        LANDMARK_SORTS[count] = 2 * kind
        LANDMARK_COUNT[0] = count + 1


def landmark_sort(landmark: int, side: int) -> int:
    """Each kind is of two sorts: a side's own, and the rest."""
    own = GROUND_OWNER and allied(S[GROUND_OWNER + LANDMARK_HOLDERS[landmark]], side)
    return LANDMARK_SORTS[landmark] + own


def notice_landmarks(row: int, place: int, side: int, facing: int) -> int:
    ahead = point_from(LOOK_AHEAD, place, facing) if ON_TABLE and facing else place
    for sort in range(2 * LANDMARK_KINDS):
        LANDMARK_GAPS[sort] = NO_GAP
    for landmark in range(LANDMARK_COUNT[0]):
        if there := LANDMARK_PLACES[landmark]:
            sort = landmark_sort(landmark, side)
            gap = remoteness(ahead, there)
            if gap < LANDMARK_GAPS[sort]:
                LANDMARK_GAPS[sort] = gap
                LANDMARK_NEAREST[sort] = there
    total = 0
    for sort in range(2 * LANDMARK_KINDS):
        if LANDMARK_GAPS[sort] < NO_GAP:
            cues = row + LANDMARK_CUE + sort * LANDMARK_CUES
            gap = paces(place, LANDMARK_NEAREST[sort])
            total += cue(cues + band_of(gap)) + cue_by(cues + LANDMARK_DEGREE, by_span(gap))
            if facing:
                ring = (gap > 2) + (gap > 4) + (gap > 8)
                total += cue(cues + BANDS + ring * ARCS + arc_of(facing, place, LANDMARK_NEAREST[sort]))
    return total


def notice_path(row: int, path: int, side: int) -> int:
    """What a list of places passes. A landmark that it goes over is overlooked until the next `find_landmarks`."""
    total = 0
    for landmark in range(LANDMARK_COUNT[0]):
        gap = NO_GAP
        for place in S[path + 1 : path + 1 + S[path]]:
            gap = min(gap, remoteness(place, LANDMARK_PLACES[landmark]))
        ring = (gap > 175 * 175) + (gap > 225 * 225) + (gap > 275 * 275) + (gap > 350 * 350) if ON_TABLE else gap
        if ring < RINGS:
            cues = row + LANDMARK_CUE + landmark_sort(landmark, side) * LANDMARK_CUES
            total += cue_by(cues + LANDMARK_PASSED + ring, PASSING * WHOLE)
            if ring <= ON_TABLE:
                LANDMARK_PLACES[landmark] = 0
    for place in S[path + 1 : path + 1 + S[path]]:
        if max(abs(eastward(place) - 128), abs(northward(place) - 128)) > 116:
            total += cue(row + BRINK_CUE)
    return total
