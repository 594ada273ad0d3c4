"""A campaign as its organiser writes it: the scenarios in order, and each side's army list."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from hulldown.documents.formats import Format
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.problems import Span, one_line, refusal, suggest
from hulldown.documents.schemas import validate
from hulldown.documents.texts import Name, Text, names_a_file, read
from hulldown.play.plugins.catalogue import discover
from hulldown.play.scenarios.reading import DocumentReader, Scalar, Setting

CAMPAIGN_PLAN = Format("campaign")


class CampaignPlan(NamedTuple):
    game: Scalar
    title: str
    options: tuple[Setting, ...]
    scenarios: tuple[Scalar, ...]
    armies: tuple[tuple[Scalar, Scalar], ...]


def read_plan(text: Text) -> CampaignPlan:
    """Raises RulesError with every problem that can be found without its rules."""
    with taken_for(text, FileKind.PLAN):
        reader = DocumentReader(text, "campaign_plan", CAMPAIGN_PLAN)
        reader.problems += validate(reader.document, "campaign_plan")
        parts = reader.settings("options"), reader.entries("scenarios"), reader.armies()
        reader.raise_any()
    return CampaignPlan(reader.game(), reader.prose("title") or one_line(Path(text.file).stem), *parts)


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
