"""The quick reference: its author's chapter with the house rules among it, or else a generated summary."""

from __future__ import annotations

import re
from dataclasses import replace

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.rolls import Throw
from hulldown.publish.rulebook.page import Block, Paragraph, Section, reword
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.chapters import Compositor
from hulldown.publish.rulebook.prose.figures import Edition
from hulldown.publish.rulebook.sheets.fitting import fits, on_one_page
from hulldown.publish.rulebook.sheets.summary import Summary, is_told


def quick_reference(printing: Printing, edition: Edition) -> list[Block]:
    compositor, summary = Compositor(printing, edition, sheet=p.REFERENCE), Summary(printing, edition)
    blocks = [block for chapter in compositor.own for block in compositor.chapter(chapter).blocks]
    parts = [Section("", [it for it in blocks if not _is_headed(it)]), *filter(_is_headed, blocks)]
    if compositor.is_written:
        told = edition.manuscript.named_on(p.REFERENCE)
        others = [it for it in summary.throws if ("roll", it.roll.name) not in told and not _is_boxed(it)]
        parts += [
            Section("Other rolls", [*summary.dice(others)]),
            Section("House rules", [*compositor.house_rules.notes(None)]),
        ]
    else:
        generated = summary.sections()
        if not fits([*(it for it in generated if it.blocks), *parts]):
            generated = Summary(printing, edition, crowded=True).sections()
        parts = [*generated, *parts]
    sections = [part for part in parts if isinstance(part, Section) and part.blocks]
    page = on_one_page(sections if fits(sections) else [*map(_abridged, sections)])
    reword(page, edition.without_raw_names)
    return [page]


def _is_boxed(throw: Throw) -> bool:
    """A house rule's box gives its rolls, unless its description passes over them."""
    owner = throw.owner
    return bool(owner.layer and (not owner.prose or re.search(r"\d", owner.prose) or is_told(throw)))


def _is_headed(block: Block) -> bool:
    return isinstance(block, Section) and bool(block.title)


def _abridged(part: Section) -> Section:
    """A house rule keeps only its name and its pack's description."""
    if part.style == "house" and isinstance(lead := part.blocks[0], Paragraph):
        return replace(part, blocks=[Paragraph(f"{lead.text} See the rulebook.")])
    return replace(part, blocks=[_abridged(it) if isinstance(it, Section) else it for it in part.blocks])
