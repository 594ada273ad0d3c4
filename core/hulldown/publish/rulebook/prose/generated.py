"""Rules that have no words of their author's, in generated sentences that leave out the machinery."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from hulldown.authoring.prose.gist import Scripted, is_tangled, mentions, rolls_dice, without, without_lets
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.entries import body, gathered, summary
from hulldown.publish.rulebook.page import Block, Paragraph, Section, in_one_line, joined, mark, plain
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.digest import digest
from hulldown.publish.rulebook.prose.plain import PlainPhrases, grounds, in_order, one_sentence

IN_TABLES = ("sides", "side", "board", "option", "match", "unit", "class", "force", "terrain", "chart", "example")


class Generator:
    def __init__(self, printing: Printing) -> None:
        self.printing = printing
        self._unlisted = [track for track in printing.each(s.Track) if track.unlisted]
        self._for_programs = {it.name for it in printing.each(s.Value) if printing.is_for_programs(it)}

    def _hidden_in(self, thing: s.Declaration) -> set[str]:
        """A pack that alters its game's bookkeeping alters play, so only its own is passed over."""
        author = max((thing.layer, *thing.edited_by))
        return self._for_programs | {track.name for track in self._unlisted if track.layer == author}

    def is_machinery(self, thing: s.Declaration) -> bool:
        if isinstance(thing, s.Rule) and thing.body:
            kept = without(thing.body, self._for_programs if thing.prose else self._hidden_in(thing))
            return not kept or self.printing.is_for_programs(thing)
        return isinstance(thing, s.Example) or getattr(thing, "unlisted", False) or self.printing.is_for_programs(thing)

    def _gist(self, thing: Scripted, hidden: Set[str]) -> Scripted:
        return replace(thing, body=without_lets(self.printing.ruleset, without(thing.body, hidden)))

    def sums_up(self, thing: s.Declaration) -> bool:
        """Whether one sentence cannot say it whole."""
        hidden = self._hidden_in(thing)
        return isinstance(thing, Scripted) and is_tangled(self._gist(thing, hidden), hidden - self._for_programs)

    def sentences(self, thing: s.Declaration, hiding: Set[str] = frozenset(), brief: bool = False) -> list[Block]:
        """What it says, apart from its description. The tracks in `hiding` are passed over, as bookkeeping is.

        In `brief` it is one sentence, even if that can only sum it up.
        """
        if not isinstance(thing, Scripted):
            return body(self.printing, thing, PlainPhrases(self.printing, thing))
        hidden = self._hidden_in(thing) | hiding
        unsaid = (it for it in thing.body if isinstance(it, s.Require) and mentions(it) & hidden)
        barred = grounds(PlainPhrases(self.printing, thing), unsaid)
        told = self._gist(thing, hidden)
        if thing.noun == "action" and not (told.body or thing.prose):  # as one that only ends a turn
            told = replace(thing, body=without(thing.body, hidden - {it.name for it in self._unlisted if it.prose}))
        voice = PlainPhrases(self.printing, told)
        if brief and self.sums_up(thing):
            return [Paragraph(digest(voice, thing))]
        wants_one = brief or isinstance(thing, s.Rule) or (_is_undescribed(thing) and thing.noun == "action")
        if wants_one and not is_tangled(told):
            return [Paragraph(joined(one_sentence(voice, told), barred))]
        lines = body(self.printing, told, voice)
        if lines and isinstance(told, s.Procedure | s.Condition):
            lead = lines[0].text if isinstance(told, s.Procedure) and isinstance(lines[0], Paragraph) else ""
            required, done = in_order(voice, told.body)
            return [Paragraph(joined(lead, required, barred)), done]
        return lines

    def entry(self, thing: s.Declaration, lines: s.Declaration | None) -> Section:
        """Its description, and what its `lines` say, if it needs them."""
        blocks = [
            Paragraph(plain(thing.prose), "prose"),
            *(self.sentences(lines, brief=_is_undescribed(thing)) if lines else ()),
        ]
        printing = self.printing
        if isinstance(thing, s.Value | s.Track | s.Marker):  # a few words more, which need no paragraph
            blocks = [Paragraph(in_one_line(blocks))]
        changing = [rule for rule in printing.hung_on(printing.hosts_in(thing)) if not self.is_machinery(rule)]
        if changing := changing + ([] if lines else self._supplied(thing)):
            blocks.append(Paragraph(f"See {', '.join(map(printing.cite, changing))}.", "also"))
        return Section(printing.title(thing), blocks, printing.anchor(thing), "entry", printing.marked(thing))

    def _supplied(self, thing: s.Declaration) -> list[s.Declaration]:
        """What a description leaves unexplained: the game's own values that a shipped part reads, or the undescribed
        steps and terms that it rests on.
        """
        printing = self.printing
        if not printing.is_described_part(thing):
            steps = (it for it in printing.each(s.Procedure, "step") if not it.prose or rolls_dice(it))
            run = (it for it in steps if any(caller is thing for caller in printing.callers.get(it.name, ())))
            return [*run, *printing.taken_as_read(thing)]
        read = (
            it for it in printing.each(s.Value) if it.name in mentions(thing) and not printing.is_described_part(it)
        )
        return [it for it in read if not self.is_machinery(it)]

    def options(self) -> list[Block]:
        lead = Paragraph("The one in bold is in force, unless a scenario says otherwise.", "also")
        options = self.printing.each(s.Option)
        return [gathered(self.printing, "Option", options), lead] if options else []


def _is_undescribed(thing: s.Declaration) -> bool:
    """Of what a pack has added or changed."""
    return not thing.prose and bool(thing.layer or thing.edited_by)


def sides_and_board(printing: Printing) -> list[Block]:
    things = printing.each(s.Declaration, "sides", "side", "board")
    return [
        Paragraph(joined(*(joined(summary(printing, x), plain(x.prose), mark(printing.marked(x))) for x in things)))
    ]
