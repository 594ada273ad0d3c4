"""The lists in a state, and the steps that wait in them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hulldown.compiler.layout import Layout
from hulldown.language.model import Errand, Track


def read_list(layout: Layout, state: Sequence[int], track: Track, holder: int = 0) -> list[int]:
    at = layout.list_at(track, holder)
    return list(state[at + 1 : at + 1 + state[at]])


def write_list(layout: Layout, state: list[int], track: Track, holder: int, entries: Sequence[int]) -> None:
    """Raises ValueError if they do not fit."""
    at, room = layout.list_at(track, holder), layout.list_room(track)
    if len(entries) > room:
        raise ValueError(f"{track.key} has room for only {room}")
    state[at : at + room + 1] = [len(entries), *entries, *[0] * (room - len(entries))]


def waiting(layout: Layout, state: Sequence[int]) -> Iterator[tuple[Errand, list[int]]]:
    """Each step that has been put off, with its arguments. Those for the same moment come in order."""
    errands = {(errand.queue, errand.number): errand for errand in layout.ruleset.errands}
    kept = {track: iter(read_list(layout, state, track)) for errand in errands.values() for track in errand.lists}
    for queue in dict.fromkeys(queue for queue, _ in errands):
        for errand in (errands[queue, number] for number in read_list(layout, state, queue)):
            yield errand, [next(kept[track]) for track in errand.lists]
