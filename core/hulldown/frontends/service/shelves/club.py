"""The club's shelf: what members have shared, for others to copy."""

from __future__ import annotations

from collections.abc import Iterable

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.shelves import references
from hulldown.frontends.service.shelves.references import ARMY, SCENARIO
from hulldown.frontends.service.shelves.shelf import File, Shelf, files_where
from hulldown.frontends.service.store import Store


def shared(store: Store, name: str = "") -> list[File]:
    """Each in the version that was shared. With a `name`, only those that have it as their name or id."""
    files = files_where(store, "NOT deleted AND ? IN ('', name, id)", name, version="shared")
    return [file._replace(title=(file.written and references.title_in(file.text)) or file.title) for file in files]


def with_companions(file: File, others: Iterable[File]) -> list[File]:
    """The file, then those of its owner's that it leans on. A game's scenarios and lists go with the game."""
    shipped = {f"{game}.rules" for game in hulldown.games()}
    beside = {other.name: other for other in others if other.owner == file.owner and other.name not in shipped}
    found = [file]
    if file.is_game:
        documents = (other for other in beside.values() if other.kind in (SCENARIO, ARMY))
        found += (other for other in documents if f"{references.game_named_in(other.text)}.rules" == file.name)
    for each in found:  # which grows
        for name in references.files_named(each.text) if each.written else ():
            if name in beside and beside[name].id not in (it.id for it in found):
                found.append(beside[name])
    return found


def share(shelf: Shelf, key: str) -> None:
    """With its companions. Raises Refused unless the member has a name."""
    with shelf.store.transaction():
        if not shelf.name():
            raise Refused(409, "no-name", "give your name first", "the club sees it beside what you share")
        for file in with_companions(shelf.file(key), shelf.files()):
            shelf.share(file.id)


def copy(shelf: Shelf, key: str) -> File:
    """A shared file with its companions, but for those that the shelf has already."""
    with shelf.store.transaction():
        if not (found := shared(shelf.store, key)):
            raise Refused(404, "unknown-file", "that file is no longer shared", "ask its owner to share it again")
        files = with_companions(found[0], shared(shelf.store) if found[0].written else ())
        earlier = {file.origin: file for file in reversed(shelf.files())}
        names = {file.name: earlier[file.id].name for file in files if file.id in earlier}
        same = {
            file.id: earlier[file.id]
            for file in files
            if file.id in earlier and earlier[file.id].text in (file.text, references.renamed(file.text, names))
        }
        copies = [same.get(it.id) or shelf.add(it.kind, it.name, it.text, it.title, origin=it.id) for it in files]
        return _relinked(shelf, [file.name for file in files], copies)[0]


def add_together(shelf: Shelf, files: list[tuple[str, hulldown.Text]]) -> list[File]:
    """Files of those kinds that name each other, and still do if some of their names were taken."""
    with shelf.store.transaction():
        copies = [shelf.add(kind, text.file, text.text) for kind, text in files]
        return _relinked(shelf, ["".join(references.plain_name(text.file, kind)) for kind, text in files], copies)


def _relinked(shelf: Shelf, old_names: list[str], copies: list[File]) -> list[File]:
    shipped = {f"{game}.rules" for game in hulldown.games()}
    names = {old: new.name for old, new in zip(old_names, copies, strict=True) if old not in (new.name, *shipped)}
    return [shelf.revise(it.id, references.renamed(it.text, names)) if it.written else it for it in copies]
