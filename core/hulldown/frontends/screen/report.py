"""The battle report as markup."""

from __future__ import annotations

from collections.abc import Mapping

from hulldown.publish.markup import block, safe, said, tag
from hulldown.publish.narration.battle_report import BattleReport, Entry
from hulldown.publish.narration.paragraphs import Remark

SHOWN = 60  # passages; the file that can be downloaded has them all


class Report(BattleReport):
    def html(self, badge: Mapping[str, str]) -> str:
        """The latest comes first."""
        entries = (_entry(entry, badge) for entry in reversed(self.entries(SHOWN)))
        return "".join(entries) or said("hd-muted", "Nothing has happened yet.")


def _entry(entry: Entry, badge: Mapping[str, str]) -> str:
    parts = [block(f"pl-line pl-{line.style}", _words(line)) for line in entry.lines]
    if entry.side and entry.lines[0].style in ("headline", "story"):
        secret = said("pl-secret", "secret", "span") if entry.secret else ""
        parts[0] = block(f"pl-head pl-{entry.lines[0].style}", badge[entry.side] + _words(entry.lines[0]) + secret)
    return block("pl-entry", "".join(parts))


def _words(line: Remark) -> str:
    return tag("span", "".join(said("pl-die", it, "i") if isinstance(it, int) else safe(it) for it in line.pieces))
