"""A campaign as its organiser writes it: the scenarios in order, and each side's army list."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from hulldown.documents.document import read_document
from hulldown.documents.formats import Format
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.problems import RulesError, Span, one_line, quoted, refusal, suggest
from hulldown.documents.schemas import match_case, validate
from hulldown.documents.texts import Name, Text, names_a_file, read
from hulldown.play.plugins.catalogue import discover
from hulldown.play.scenarios.reading import DocumentReader, Scalar, Setting

CAMPAIGN_PLAN = Format("campaign")


@dataclass(frozen=True)
class CampaignPlan:
    game: Scalar
    title: str
    options: tuple[Setting, ...]
    scenarios: tuple[Scalar, ...]
    armies: tuple[tuple[Scalar, Scalar], ...]


def read_plan(text: Text) -> CampaignPlan:
    """Raises RulesError with every problem that can be found without its rules."""
    with taken_for(text, FileKind.PLAN):
        return _read(text)


def _read(text: Text) -> CampaignPlan:
    document = read_document(text.text, text.file)
    match_case(document, "campaign_plan")
    reader = DocumentReader(document)
    reader.upgrade(CAMPAIGN_PLAN)
    if not reader.problems:
        reader.problems = validate(document, "campaign_plan")
        parts = reader.settings("options"), reader.entries("scenarios"), reader.armies()
        if not reader.problems and (game := reader.entry("game")):
            return CampaignPlan(game, reader.prose("title") or one_line(Path(text.file).stem), *parts)
    raise RulesError(quoted(reader.problems, {text.file: document.text}))


def shipped_plans() -> dict[str, Path]:
    return {name: path for game in discover().games for name, path in discover().campaigns(game).items()}


def find_plan(name: Name | Text, files: bool) -> Text:
    """A game's name stands for the first campaign that it ships."""
    if isinstance(name, Text):
        return name
    shipped, word = shipped_plans(), str(name).lower()
    if path := shipped.get(word) or next(iter(discover().campaigns(word).values()), None):
        return read(path)
    if files and (names_a_file(name) or Path(name).is_file()):
        return read(name)
    hint = suggest(word, shipped) if shipped else "give the path of its file"
    raise refusal("unknown-campaign", Span(), f"there is no campaign called {name}", hint)
