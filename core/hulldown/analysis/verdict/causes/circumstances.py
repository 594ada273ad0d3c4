"""The narrowest plain description of the scenes in which an edit bites. It never looks at how they turned out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from hulldown.analysis.verdict.causes.dockets import Watch
from hulldown.analysis.verdict.causes.evidence import Setting
from hulldown.analysis.verdict.causes.scripts import Script
from hulldown.kernel.testimony import MOST_BANDS
from hulldown.language.types import UNIT

_NEARLY_ALL = 0.99
_NARROWER = 0.93  # a further word must leave out enough to be worth reading


@dataclass(frozen=True)
class Types:
    """A type of unit or a class, by its name, with the types that it takes in."""

    name: str
    members: frozenset[str]
    is_class: bool = False


@dataclass(frozen=True)
class Circumstances:
    """Each part that is given must hold. `named` is a rule whose title names the scene, as "Long shots" does a shot."""

    first: Types | None = None
    second: Types | None = None
    nearest: int = 0  # bands
    furthest: int = MOST_BANDS
    named: str = ""
    signs: int = 0

    def __call__(self, setting: Setting) -> bool:
        return (
            setting.signs & self.signs == self.signs
            and self.nearest <= setting.band <= self.furthest
            and (not self.first or setting.first in self.first.members)
            and (not self.second or setting.second in self.second.members)
        )

    def count(self, seen: Mapping[Setting, int]) -> int:
        return sum(count for setting, count in seen.items() if self(setting))

    def under(self, watch: Watch, rule: str) -> Circumstances:
        return replace(self, named=rule, signs=self.signs | watch.bit(rule))


def by_type(script: Script, watch: Watch, seen: Mapping[Setting, int], known: Circumstances) -> Iterator[Circumstances]:
    """`known`, narrowed in each way to one type or class of either unit."""
    for place, member in enumerate(watch.cast[:2]):
        if member and member.type == UNIT and not (known.second if place else known.first):
            present = {str(setting[place]) for setting in seen}
            found: dict[frozenset[str], Types] = {}
            for kind in sorted(script.ruleset.kinds, key=lambda kind: -len(kind.family)):
                members = frozenset(other.name for other in kind.family)
                if present & members and present - members:
                    found.setdefault(members & present, Types(kind.name, members, kind.noun == "class"))
            for types in found.values():
                yield replace(known, second=types) if place else replace(known, first=types)


def describe(
    script: Script, watch: Watch, seen: Mapping[Setting, int], bitten: Mapping[Setting, int], naming: list[str]
) -> Circumstances:
    """What holds in nearly all of the `bitten` scenes. `naming` are the rules that could lend it their titles."""
    known, needed = Circumstances(), _NEARLY_ALL * sum(bitten.values())
    while True:
        seen = {setting: count for setting, count in seen.items() if known(setting)}
        options = [known.under(watch, rule) for rule in naming if not known.named]
        options += [*by_type(script, watch, seen, known), *_by_distance(bitten, known)]
        sizes = {option: option.count(seen) for option in options if option.count(bitten) >= needed}
        best = min(sizes, key=sizes.__getitem__, default=None)
        if best is None or sizes[best] > _NARROWER * sum(seen.values()):
            return known
        known = best


def _by_distance(bitten: Mapping[Setting, int], known: Circumstances) -> Iterator[Circumstances]:
    if (bands := Counter(setting.band for setting in bitten)) and 0 not in bands:
        yield replace(known, nearest=min(bands))
        yield replace(known, furthest=max(bands))
