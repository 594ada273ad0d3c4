"""Checks what squads are made of."""

from __future__ import annotations

from collections.abc import Mapping

from hulldown.documents.problems import article
from hulldown.language.check.names import Names
from hulldown.language.model import Kind, Member
from hulldown.language.syntax import nodes as s

MOST_FIGURES = 100


def singulars(word: str) -> list[str]:
    """The word itself, then what it may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))
    return [word, *(word.removesuffix(plural) + one for plural, one in endings if word.endswith(plural))]


def make_up_squads(names: Names, nodes: Mapping[Kind, s.Data], lineages: Mapping[Kind, list[Kind]]) -> None:
    """A type that says nothing of figures has those of the nearest that it is a kind of."""
    for node in names.ruleset.merged.declarations:
        if isinstance(node, s.Data) and node.members and node.kind not in ("unit", "class"):
            message = f"{article(node.kind)} cannot be made of figures"
            names.report("misplaced", node.members[0].at, message, "only a unit or a class can")
    own = {kind: _members(names, kind, nodes[kind]) for kind in names.ruleset.kinds if nodes[kind].members}
    for kind in names.ruleset.kinds:
        kind.members = next((own[ancestor] for ancestor in lineages[kind] if ancestor in own), ())
    for kind, members in own.items():
        if inner := next((member.kind for member in members if member.kind.members), None):
            message = f"{kind.name} cannot be made of {inner.name}, which is itself a squad"
            names.report("wrong-kind", nodes[kind].members[0].at, message, "list single figures")


def _members(names: Names, squad: Kind, node: s.Data) -> tuple[Member, ...]:
    found: dict[Kind, Member] = {}
    for written in node.members:
        spoilt, spellings = names.ruleset.merged.spoilt, singulars(written.type)
        name = next((word for word in spellings if names.find(word, squad.sees, Kind) or word in spoilt), written.type)
        if not (kind := names.expect(name, written.at, squad.sees, Kind, "unit")):
            return ()
        if not squad.removed:
            names.still_there(kind, written.at, None)
        if kind in found:
            names.report("duplicate", written.at, f"{kind.name} is listed twice", "give its whole number once")
        if not 0 <= written.least <= written.most:
            hint = f"put the smaller first: {written.most} to {written.least}"
            names.report("out-of-range", written.at, "this range runs backwards", hint)
        found[kind] = Member(kind, written.least, written.most)
    least, most = (sum(sizes) for sizes in zip(*((it.least, it.most) for it in found.values()), strict=True))
    if least < 1 or most > MOST_FIGURES:
        message = f"a squad has from 1 to {MOST_FIGURES} figures"
        names.report("out-of-range", node.members[0].at, message, "write: made of a sergeant and 4 to 9 riflemen")
        return ()
    return tuple(found.values())
