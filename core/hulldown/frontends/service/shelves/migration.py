"""Takes over the `drafts` of a database of version 1 or 2, in which files had no owners and keys were plain text."""

from __future__ import annotations

import json
import secrets
from collections import defaultdict
from typing import Any

from hulldown.frontends.service.shelves import club
from hulldown.frontends.service.shelves.members import CLUB
from hulldown.frontends.service.shelves.references import ARMY, CAMPAIGN, COMPARISON, RULES, SCENARIO, TABLE
from hulldown.frontends.service.shelves.shelf import Shelf, title_for
from hulldown.frontends.service.store import Store

_KEYS, _LISTS, _CAMPAIGN = "keys of ", "armies of ", "campaign of "


def take_over_drafts(store: Store) -> None:
    """Wholly or not at all. Files go to the club; selections, comparisons and seats stay with their browsers."""
    with store.transaction() as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'drafts'").fetchone():
            return
        drafts: defaultdict[tuple[str, str], list[tuple[int, float, str]]] = defaultdict(list)
        for kind, name, *version in db.execute("SELECT kind, name, version, updated, text FROM drafts ORDER BY 3"):
            drafts[kind, name].append(tuple(version))
        ids: dict[tuple[str, str], str] = {}
        for (kind, name), versions in drafts.items():
            latest, _, text = versions[-1]
            if kind.startswith(_KEYS):
                tokens = {key: held for key, held in json.loads(text).items() if key not in ("visitor", "match")}
                Shelf(store, kind.removeprefix(_KEYS)).keep_seats(name, tokens)
            elif kind == COMPARISON:
                Shelf(store, name).add(COMPARISON, "comparison", text, json.loads(text)["result"]["title"])
            elif kind != "selection":
                key = ids[kind, name] = secrets.token_hex(8)
                row = key, CLUB, CAMPAIGN if kind.startswith(_CAMPAIGN) else kind, name, title_for(name, text)
                db.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, 0, '', ?)", (*row, latest, latest))
                db.executemany("INSERT INTO versions VALUES (?, ?, ?, ?)", [(key, *it) for it in versions])
        for (kind, visitor), versions in drafts.items():
            if kind == "selection":
                _take_over_selection(Shelf(store, visitor), json.loads(versions[-1][2]), ids)
        db.execute("DROP TABLE drafts")
    if drafts:
        store.wipe_free_space()


def _take_over_selection(shelf: Shelf, old: dict[str, Any], ids: dict[tuple[str, str], str]) -> None:
    """The member gets a copy of each file that they were using, and so can go on as before."""

    def own(name: str | None, *kinds: str) -> Any:
        key = next((ids[kind, name] for kind in kinds if name and (kind, name) in ids), None)
        return club.copy(shelf, key).name if key else name

    campaigns = [kind for kind, _ in ids if kind.startswith(_CAMPAIGN)]
    kinds = {"army": [ARMY], "writing": [RULES, SCENARIO, TABLE], "campaign": campaigns}
    notes: dict[str, Any] = {"left": {}}
    for topic, note in old["notes"].items():
        if topic.startswith(_LISTS):
            lists = {side: own(name, ARMY) for side, name in note.items() if name}
            notes["left"][topic.removeprefix(_LISTS)] = {"lists": lists}
        elif topic.startswith(_CAMPAIGN):
            kind, name, played = topic.rsplit(" ", 2)
            if file := shelf.named(own(name, kind)):
                notes[f"campaign {file.id} {played}"] = note
        else:
            notes[topic] = own(note, *kinds[topic]) if topic in kinds else note
    picks = {
        "game": own(old["game"], RULES),
        "scenario": own(old["scenario"], SCENARIO),
        "packs": [own(pack, RULES, TABLE) for pack in old["packs"]],
        "options": old["options"],
        "lists": notes["left"].pop(old["game"].removesuffix(".rules"), {}).get("lists", {}),
    }
    shelf.keep_note("selection", {"picks": picks, "notes": notes})
