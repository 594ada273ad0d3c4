"""The battle report as markup."""

from __future__ import annotations

from collections.abc import Mapping

from hulldown.publish.markup import block, said
from hulldown.publish.narration.battle_report import BattleReport, Passage

SHOWN = 60  # passages; the file that can be downloaded has them all


class Report(BattleReport):
    def html(self, badge: Mapping[str, str]) -> str:
        """The latest comes first."""
        entries = (self._entry(passage, badge) for passage in reversed(self.passages[-SHOWN:]))
        return "".join(entries) or said("hd-muted", "Nothing has happened yet.")

    def _entry(self, passage: Passage, badge: Mapping[str, str]) -> str:
        parts = []
        if passage.choice:
            secret = said("pl-secret", "secret", "span") if passage.secret else ""
            headline = said("", self.headline(passage), "span")
            parts.append(block("pl-head", badge[passage.choice.side] + headline + secret))
        for line in self.lines(passage):
            dice = "".join(said("pl-die", face, "i") for face in line.dice)
            parts.append(block(f"pl-line pl-{line.style}", dice + said("", line.text, "span")))
        return block("pl-entry", "".join(parts))
