"""The printed rulebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Literal, get_args

from hulldown.documents.problems import RulesError
from hulldown.documents.texts import Name, Text
from hulldown.language.syntax import nodes as s
from hulldown.play.api import Rules, configuration_of
from hulldown.publish.rulebook.cards import decks
from hulldown.publish.rulebook.entries import body, entry, gathered, see_also, stats, unit_tables
from hulldown.publish.rulebook.order import turn_order
from hulldown.publish.rulebook.page import (
    Block,
    Item,
    Outline,
    Paragraph,
    Section,
    Table,
    bare,
    capital,
    in_one_line,
    listed,
    plain,
    reword,
    strong,
)
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.chapters import Compositor, front_matter, proofed
from hulldown.publish.rulebook.prose.generated import IN_TABLES, sides_and_board
from hulldown.publish.rulebook.scenarios import examples, scenarios
from hulldown.publish.rulebook.sheets.reference import quick_reference
from hulldown.publish.rulebook.sheets.units import unit_cards
from hulldown.publish.rulebook.writers import writer_for

_Part = Literal["all", "rules", "details", "reference", "changes", "units", "cards"]


def rulebook(
    rules: Rules,
    form: Literal["html", "md"] = "html",
    part: Literal["all", "rules", "details", "reference", "changes", "units", "cards"] = "all",
    *,
    scenario: Name | Text | None = None,
) -> str:
    """The game as house-ruled, in prose, as one HTML page that prints well or as Markdown.

    A `part` is the rules for players, their details line by line, a quick reference of one page, the changes that the
    packs make, a card for each type of unit, or the decks, which HTML prints at true size. `all` is every part but the
    details. A `scenario` is printed in place of the shipped ones.

    Raises RulesError for a faulty scenario or chapter, and ValueError for an unknown form or part.
    """
    write = writer_for(form)
    if part not in get_args(_Part):
        raise ValueError(f"part must be {listed(get_args(_Part), 'or')}, not {part!r}")
    printing = Printing(rules)
    if scenario is not None:
        configuration_of(rules).prepared(scenario)
    try:
        book = _part(printing, part, scenario, form == "html")
    except RulesError as fault:
        raise RulesError(printing.loaded.explain(fault.problems)) from None
    return write(book)


def _part(printing: Printing, part: str, scenario: Name | Text | None, drawn: bool) -> Section:
    edition = cache(partial(proofed, printing))  # the parts that have no prose print in spite of a faulty chapter
    sheets: dict[str, tuple[str, Callable[[], list[Block]], str]] = {
        "changes": ("What the house rules change", lambda: _changes(printing), "No house rules change this game."),
        "reference": ("Quick reference", lambda: quick_reference(printing, edition()), ""),
        "units": ("Unit cards", lambda: unit_cards(printing, edition()), "This game has no units."),
        "cards": ("Cards", lambda: decks(printing, scenario, drawn), "This game has no deck of cards."),
    }
    if part in sheets:
        title, blocks, lacking = sheets[part]
        heading = f"{plain(printing.rules.title)}: {title.lower()}"
        return Section(heading, blocks() or [Paragraph(lacking)], style=f"sheet {part}")
    if part == "details":
        return _bound(printing, [chapter for chapter in _chapters(printing, scenario) if chapter.blocks])
    front, chapters = Compositor(printing, edition(), scenario, drawn).chapters()
    text = Section("", [chapter for chapter in chapters if chapter.blocks], style="book")
    book = Section(plain(printing.rules.title), [*front_matter(printing), *front, text])
    for name, (title, blocks, _) in sheets.items() if part == "all" else ():
        book.blocks += [Section(title, found, style=f"sheet {name}")] if (found := blocks()) else []
    reword(book, edition().without_raw_names)
    return book


def _bound(printing: Printing, chapters: list[Section]) -> Section:
    contents = []
    for number, chapter in enumerate(chapters, 1):
        chapter.anchor = f"chapter-{number}"
        contents.append(Item(strong(chapter.title, chapter.anchor)))
        chapter.title = f"{number}. {chapter.title}"
    front = front_matter(printing)
    guide = (
        "Words in italics have entries of their own. Each entry ends by listing the rules that modify it. Of those"
        " that say what a figure is, use the last that applies; then add and subtract, then multiply, and lastly keep"
        " to any limit."
    )
    front += [Section("Contents", [Outline(contents, numbered=True)], style="contents"), Paragraph(guide, "also")]
    return Section(plain(printing.rules.title), [*front, *chapters])


def _chapters(printing: Printing, scenario: Name | Text | None) -> Iterator[Section]:
    def table(title: str, heading: str, noun: str, lead: str = "") -> list[Block]:
        things = printing.each(s.Declaration, noun)
        return [Section(title, [Paragraph(lead), gathered(printing, heading, things)])] if things else []

    basics = sides_and_board(printing)
    options = table("Options", "Option", "option", "The one in bold is in force, unless a scenario says otherwise.")
    basics += [*options, *table("Matches", "Match", "match"), *table("Terrain", "Terrain", "terrain")]
    yield Section("The game", basics)
    yield Section("Turn order", [Outline(turn_order(printing), numbered=True)], style="order")
    units = printing.each(s.Data, "unit")
    modifiers = see_also(printing, printing.hung_on(x for x in printing.ruleset.values if x.noun == "stat"))
    armies: list[Block] = [*unit_tables(printing, units), Paragraph(modifiers, "also")]
    armies += [*table("Classes", "Class", "class"), *table("Forces", "Force", "force")]
    yield Section("Units", armies if units else [])
    yield Section("Charts", [entry(printing, chart) for chart in printing.each(s.Chart)])
    for title, (lead, things) in printing.chapters(x for x in printing.in_force if x.noun not in IN_TABLES).items():
        entries = Section("", [entry(printing, thing) for thing in things], style="columns")
        yield Section(title, [Paragraph(lead, "prose"), entries])
    yield Section("Examples", examples(printing))
    yield Section("Scenarios", [*scenarios(printing, scenario)], style="scenarios")


def _changes(printing: Printing) -> list[Block]:
    """Pack by pack: what is added, what is changed, and the names of what is removed."""
    packs: list[Block] = []
    for layer in range(1, len(printing.layers)):
        things = [x for x in printing.declared if layer in (x.layer, *x.edited_by) and not isinstance(x, s.Example)]
        blocks: list[Block] = [Paragraph(plain(printing.layers[layer].prose), "prose")]
        blocks += [_change(printing, thing, thing.layer == layer) for thing in things if not thing.removed]
        removed = (x for x in things if x.removed and x.edited_by[-1:] == (layer,))
        gone = [f"the {x.noun} {strong(printing.title(x))}" for x in removed]
        blocks.append(Paragraph(f"Removed: {listed(gone)}." if gone else ""))
        packs.append(Section(printing.pack(layer), blocks))
    return [Section("", packs, style="columns")] if packs else []


def _change(printing: Printing, thing: s.Declaration, added: bool) -> Section:
    original = None if added else printing.original(thing)
    blocks: list[Block] = [Paragraph(plain(thing.prose), "prose")]
    if isinstance(thing, s.Data) and isinstance(original, s.Data) and thing.kind in ("unit", "class"):
        blocks += _changed_figures(printing, original, thing)
    elif isinstance(thing, s.Data) and thing.kind == "unit":
        blocks += unit_tables(printing, [thing], brief=True)
    elif not (added and thing.prose and isinstance(thing, s.Rule)):  # else its author's words say it
        blocks += body(printing, thing)
        if original and not isinstance(original, s.Chart) and (was := in_one_line(body(printing, original))):
            blocks.append(Paragraph(f"It used to say: {was}", "also"))
    deed = "new" if added else "replaced" if thing.replaced else "changed"
    return Section(printing.title(thing), blocks, style="entry", marked=capital(f"{deed} {thing.noun}"))


def _changed_figures(printing: Printing, old: s.Data, new: s.Data) -> list[Block]:
    before, after = ({name: bare(text) for name, text in stats(printing, x, marking=False).items()} for x in (old, new))
    pairs = ((name, before.get(name, "–"), after.get(name, "–")) for name in before | after)
    rows = [(capital(printing.called(name)), was, strong(now)) for name, was, now in pairs if was != now]
    parents = listed(map(printing.called, new.parents)) or "no other type"
    classes = f"It now counts as {parents}." if old.parents != new.parents else ""
    return [Paragraph(classes), Table(("Figure", "Was", "Now"), rows)]
