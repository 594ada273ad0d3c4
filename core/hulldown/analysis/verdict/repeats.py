"""What it takes to get the very same answer again."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hulldown.analysis.bots.players import USUAL_BUDGET
from hulldown.analysis.simulation.series import Series
from hulldown.documents.problems import Span, refusal
from hulldown.documents.texts import Name, Text
from hulldown.play.api import Rules, configuration_of
from hulldown.play.loading.sources import Source
from hulldown.play.plugins.catalogue import discover

_CODE = re.compile(r"([0-9]{1,13})(s?)((?:-[0-9]{1,6}){0,200})")


@dataclass(frozen=True)
class Extent:
    """How far a run got: the size of its last stage, and the `rounds` of each learning if any was cut short.

    One that is `provisional` was looked at, or stopped, before its end.
    """

    size: int
    provisional: bool = False
    rounds: tuple[int, ...] = ()

    def __str__(self) -> str:
        return "-".join([f"{self.size}s" if self.provisional else str(self.size), *map(str, self.rounds)])

    @classmethod
    def read(cls, code: str) -> Extent:
        if not (parts := _CODE.fullmatch(str(code).strip())):
            hint = "copy it from the end of an earlier answer; it looks like 812, 812s or 812-20-4"
            raise refusal("bad-value", Span(), f"{code!r} is not the code of a comparison to repeat", hint)
        return cls(int(parts[1]), bool(parts[2]), tuple(map(int, parts[3].split("-")[1:])))


def command(
    before: Rules,
    after: Rules,
    played: Series,
    bots: Sequence[str],
    sweep: str | None,
    armies: Mapping[str, Name | Text],
    rest: Sequence[str],
) -> str | None:
    """None if the terminal cannot ask for it: there, the two sets of rules differ by their last pack or by a sweep."""
    old, new = configuration_of(before), configuration_of(after)
    game, *packs = sources = new.loaded.sources
    if any(new.chosen.get(name) != old.chosen.get(name) for name in before.options) or set(old.chosen) - set(
        new.chosen
    ):
        return None
    if packs and old.loaded.sources == sources[:-1]:
        subject, others = _pack(packs[-1], game), packs[:-1]
    elif sweep and old.loaded.sources == sources:
        subject, others = game.name if new.loaded.installed else game.texts[0].file, packs
    else:
        return None
    words = ["hulldown", "compare", _path(subject)]
    words += [word for pack in others for word in ("--with", _path(_pack(pack, game)))]
    words += [word for name, value in new.chosen.items() for word in ("--option", f"{name}={value}")]
    scenario = Text(played.scenario.file, played.scenario.text)
    if scenario != new.loaded.bare_scenario(None):
        name = Path(played.scenario.file).stem
        shipped = name in after.scenarios and new.loaded.bare_scenario(name) == scenario
        words += ["--scenario", name if shipped else _path(played.scenario.file)]
    for side, army in armies.items():
        words += ["--army", f"{side}={army.file if isinstance(army, Text) else army}"]
    words += ["--sweep", sweep] if sweep else []
    words += ["--bots", ",".join(bots)]
    words += ["--budget", str(played.budget)] if played.budget != USUAL_BUDGET else []
    words += ["--seed", str(played.seed), *rest]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _pack(pack: Source, game: Source) -> str:
    shipped = discover().packs(game.name).get(pack.name)
    return pack.name if shipped and Path(pack.texts[0].file).resolve() == shipped.resolve() else pack.texts[0].file


def _path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name
