"""Arithmetic that fails alike in both engines, and lists in S, each a count and then its members."""

from __future__ import annotations

from hulldown.kernel.memory import (
    DIVISION_BY_ZERO,
    ENDLESS,
    FIRED,
    FUEL,
    GROUP_TOO_LARGE,
    LARGEST,
    MASK_BITS,
    MOST_FUEL,
    OVERFLOW,
    WATCH,
    S,
    fault,
)


def checked(number: int, site: int) -> int:
    if abs(number) > LARGEST:
        fault(OVERFLOW, site)
    return number


def divisor(number: int, site: int) -> int:
    if not number:
        fault(DIVISION_BY_ZERO, site)
    return number


def burn_fuel(amount: int, site: int) -> None:
    WATCH[FUEL] += amount
    if WATCH[FUEL] > MOST_FUEL:
        fault(ENDLESS, site)


def fire(rule: int, result: int) -> int:
    FIRED[rule] = 1
    return result


def append(members: int, member: int, room: int, site: int) -> None:
    count = S[members] + 1
    if count > room:
        fault(GROUP_TOO_LARGE, site)
    S[members] = count
    S[members + count] = member


def insert_by_key(members: int, keys: int, member: int, key: int, room: int, site: int) -> None:
    append(members, member, room, site)
    at = S[members]
    while at > 1 and S[keys + at - 1] > key:
        S[keys + at] = S[keys + at - 1]
        S[members + at] = S[members + at - 1]
        at -= 1
    S[keys + at] = key
    S[members + at] = member


def add_die(pool: int, die: int) -> None:
    """A pool is kept highest first, so that throws which differ only in order are the same state."""
    S[pool] += 1
    at = pool + S[pool]
    while at > pool + 1 and S[at - 1] < die:
        S[at] = S[at - 1]
        at -= 1
    S[at] = die


def keep_dice(pool: int, most: int, lowest: int) -> None:
    """Drop a die from a pool that has grown to one too many."""
    if S[pool] > max(most, 0):
        S[pool] -= 1
        if lowest:
            for at in range(pool + 1, pool + 1 + S[pool]):
                S[at] = S[at + 1]
        S[pool + S[pool] + 1] = 0


def admit(members: int, member: int, room: int, site: int) -> int:
    """Add a thing unless it is there already."""
    count = S[members]
    for at in range(members + 1, members + count + 1):
        if S[at] == member:
            return 0
    append(members, member, room, site)
    return 1


def drop_first(members: int, member: int) -> int:
    """Returns 1 if it was there. No cell past the end keeps anything, so that equal lists are equal states."""
    last = members + S[members]
    for found in range(members + 1, last + 1):
        if S[found] == member:
            for at in range(found, last):
                S[at] = S[at + 1]
            S[last] = 0
            S[members] -= 1
            return 1
    return 0


def empty_list(members: int) -> int:
    """Returns how many it held."""
    count = S[members]
    for at in range(members, members + count + 1):
        S[at] = 0
    return count


def merge_list(members: int, before: int, after: int, room: int, site: int) -> None:
    """What a side has added in secret is added. Any other change stands in place of the whole."""
    kept = 0
    while kept < min(S[before], S[after]) and S[before + kept + 1] == S[after + kept + 1]:
        kept += 1
    if kept < S[before]:
        empty_list(members)
        kept = 0
    for at in range(after + kept + 1, after + S[after] + 1):
        append(members, S[at], room, site)


def copy_list(target: int, source: int) -> None:
    length = S[source] + 1
    S[target : target + length] = S[source : source + length]


def unpack(members: int, bits: int, last: int) -> int:
    """List the things whose bits are set in the cells from `bits` on."""
    count = 0
    for unit in range(1, last + 1):
        if S[bits + unit // MASK_BITS] >> unit % MASK_BITS & 1:
            count += 1
            S[members + count] = unit
    S[members] = count
    return members


def pack(members: int, cell: int) -> int:
    """One cell of the bits of a list of units."""
    bits = 0
    for unit in S[members + 1 : members + 1 + S[members]]:
        if unit // MASK_BITS == cell:
            bits |= 1 << unit % MASK_BITS
    return bits


def count_subsets(eligible: int) -> int:
    """Of a few units, every group is offered. Of more: each alone, all but each, and all."""
    count = S[eligible]
    return (1 << count) - 1 if count <= 4 else 2 * count + 1


def take_subset(members: int, eligible: int, number: int) -> None:
    count = S[eligible]
    size = 0
    for index in range(count):
        if count <= 4:
            wanted = number + 1 >> index & 1
        elif number < count:
            wanted = index == number
        else:
            wanted = index != number - count
        if wanted:
            size += 1
            S[members + size] = S[eligible + 1 + index]
    S[members] = size
