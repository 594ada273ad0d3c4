"""The procedures under way in a position, in the language's terms: variables, loops, choices and rolls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from hulldown.compiler.ir.routine import ITSELF, PARENT, Pause, Slot, Use
from hulldown.kernel import memory
from hulldown.language.types import NUMBER, TIME, UNIT, Type
from hulldown.play.engine.naming import Naming, Plain
from hulldown.play.engine.runtime import State
from hulldown.play.prepared import Prepared

Data = dict[str, Any]

_KEYS = {Use.CHOOSER: "chooser", Use.DICE_LEFT: "dice_left", Use.DICE_SIZES: "dice_sizes", Use.DRAWN_FROM: "drawn_from"}
_LOOP_KEYS = {Use.LOOP_GROUP: "over", Use.LOOP_DONE: "done", Use.REPEATS_LEFT: "left"}


def plain(naming: Naming, kind: Type, value: int) -> Plain:
    """A clock that has run past 99:59, or backwards, has no spelling."""
    return value if kind == TIME and not 0 <= value < 6000 else naming.plain(kind, value)


def read(naming: Naming, kind: Type, value: object) -> int:
    return naming.read(NUMBER if kind == TIME and isinstance(value, int) else kind, value, optional=True)


def describe_actor(naming: Naming, actor: int) -> Data:
    return {"abandoned": True} if actor < 0 else {"actor": naming.plain(UNIT, actor)} if actor else {}


def read_actor(naming: Naming, data: Data) -> int:
    return -1 if data.get("abandoned") else read(naming, UNIT, data.get("actor"))


def _slots(pauses: Sequence[Pause]) -> Iterator[tuple[int, str, Slot]]:
    """Of a procedure's one or two frames, named as if it had one. Both hold its parameters."""
    counts = Counter[tuple[Use, str]]()
    for depth, pause in enumerate(pauses):
        names = Counter[tuple[Use, str]]()
        for index, slot in enumerate(pause.slots):
            seen = names if depth and index < len(pause.routine.parameters) - 2 else counts
            seen[slot.use, slot.name] += 1
            count = seen[slot.use, slot.name]
            yield depth, f"{slot.name}#{count}" if count > 1 else slot.name, slot


def describe_stack(prepared: Prepared, state: State, naming: Naming) -> list[Data]:
    """Whether a procedure's own statements have a frame apart from its rules is the compiler's affair, and not told."""
    frames, frame = list[int](), state[memory.FRAME]
    while frame:
        frames.insert(0, frame)
        frame = state[frame + PARENT]
    described: list[Data] = []
    while frames:
        pauses = [prepared.runtime.traced.pauses[state[frame]] for frame in frames[:2]]
        del pauses[1 + pauses[0].callee.endswith(ITSELF) :]
        data: Data = {"in": pauses[0].routine.title, "at": pauses[-1].label, "variables": {}}
        for depth, name, slot in _slots(pauses):
            _describe_slot(data, name, slot, state, frames[depth] + slot.offset, naming)
        if pauses[-1].label.partition("#")[0] == "die":
            data["faces"] = state[memory.DIE]
        described.append(data)
        del frames[: len(pauses)]
    return described


def _describe_slot(data: Data, name: str, slot: Slot, state: State, at: int, naming: Naming) -> None:
    """Who was acting before, and in which phase, follow from the frames outside, and so are left out."""
    value: object
    if slot.type.item:
        value = [plain(naming, slot.type.member, member) for member in state[at + 1 : at + 1 + state[at]]]
    else:
        value = plain(naming, slot.type, state[at])
    if slot.use is Use.VARIABLE:
        data["variables"][name] = value
    elif slot.use in _KEYS:
        data[_KEYS[slot.use]] = value
    elif slot.use is Use.LOOP_DONE:
        data["loops"][-1]["done"] = value
    elif slot.use in _LOOP_KEYS:
        data.setdefault("loops", []).append({_LOOP_KEYS[slot.use]: value})
    elif slot.use is Use.REROLLED and value:
        data.setdefault("rerolled_by", []).append(name)
    elif slot.use is Use.OUTER_ACTOR:
        data |= describe_actor(naming, state[at])


class StackBuilder:
    """Lays described frames on a state. Raises ValueError or LookupError if they do not fit the rules."""

    def __init__(self, prepared: Prepared, state: State, naming: Naming) -> None:
        self.prepared, self.state, self.naming = prepared, state, naming
        self.acting = self.phase = 0

    def lay(self, described: list[Data]) -> None:
        state, runtime = self.state, self.prepared.runtime
        frame, expected = self.prepared.layout.stack, runtime.traced.pauses[0].routine.title
        for data in described:
            pauses, frames = self._pauses(data["in"], data["at"]), []
            for pause in pauses:
                if pause.routine.title != expected or frame + pause.routine.size.value > runtime.constants["LIVE"]:
                    raise ValueError(f"{data['in']} cannot be under way there")
                state[frame], state[frame + PARENT], state[memory.FRAME] = pause.number, state[memory.FRAME], frame
                frames.append(frame)
                frame, expected = frame + pause.routine.size.value, pause.callee
            state[memory.DIE] = data.get("faces", 0)
            for depth, slot, cells in self._cells(pauses, data):
                if slot.offset + len(cells) > pauses[depth].routine.size.value:
                    raise ValueError(f"{slot.name or data['in']} holds too much")
                start = frames[depth] + slot.offset
                state[start : start + len(cells)] = cells

    def _pauses(self, title: str, label: str) -> list[Pause]:
        known = {(pause.routine.title, pause.label): pause for pause in self.prepared.runtime.traced.pauses}
        if (title, label) in known:
            return [known[title, label]]
        for outer in known.values():
            if outer.routine.title == title and outer.callee.endswith(ITSELF) and (outer.callee, label) in known:
                return [outer, known[outer.callee, label]]
        raise ValueError(f"{title} never waits at {label}")

    def _cells(self, pauses: Sequence[Pause], data: Data) -> Iterator[tuple[int, Slot, list[int]]]:
        loops, loop = list(data.get("loops", ())), Data()
        latest: dict[str, int] = {}  # what each name in reach holds
        for depth, name, slot in _slots(pauses):
            if slot.use in (Use.LOOP_GROUP, Use.REPEATS_LEFT):
                loop = loops.pop(0)
            if slot.use is Use.LOOP_DONE and not 0 <= loop["done"] <= len(loop["over"]):
                raise ValueError(f"a loop in {data['in']} has gone past its end")
            if slot.use is Use.OUTER_SIDE:
                cells, self.acting = [self.acting], latest[slot.name]
            elif slot.use is Use.OUTER_PHASE:
                cells, self.phase = [self.phase], phase_number(self.prepared, slot.name)
            elif slot.use is Use.OUTER_ACTOR:
                cells = [read_actor(self.naming, data)]
            elif slot.use is Use.REROLLED:
                cells = [int(name in data.get("rerolled_by", ()))]
            elif slot.use in _LOOP_KEYS:
                cells = self._read(slot.type, loop[_LOOP_KEYS[slot.use]])
            else:
                cells = self._read(slot.type, data[_KEYS[slot.use]] if slot.use in _KEYS else data["variables"][name])
                latest[slot.name] = cells[0]
            yield depth, slot, cells

    def _read(self, kind: Type, value: Any) -> list[int]:
        if kind.item:
            return [len(value), *(read(self.naming, kind.member, member) for member in value)]
        return [read(self.naming, kind, value)]


def phase_number(prepared: Prepared, key: str | None) -> int:
    phases = {p.key: number for number, p in enumerate(prepared.ruleset.procedures, 1) if p.noun == "phase"}
    return phases[key] if key else 0
