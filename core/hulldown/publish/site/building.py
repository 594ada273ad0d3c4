"""Puts a site together."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from hulldown.analysis.bots.learning import cached_for, lessons_for
from hulldown.analysis.simulation.deadline import Deadline
from hulldown.documents.problems import Problem, RulesError
from hulldown.documents.texts import Name, Text
from hulldown.play.api import Rules, playthrough_of
from hulldown.play.prepared import Prepared
from hulldown.publish.site import archive, edition, folder, runtime
from hulldown.publish.site.pages import pages

Progress = Callable[[str, int, int], None]

_AT_THE_TOP = ("hulldown.js", "hulldown.d.ts")
_SCRIPTS = ("frontends/site/*.js", "frontends/screen/*.js", "compiler/engines/wasm/browser.js")
_STYLES = (
    "frontends/web/shared/frame.css",
    "frontends/screen/*.css",
    "publish/report/lead.css",
    "frontends/site/*.css",
)


@dataclass(frozen=True)
class Site:
    """Made by `publish`. `files` are inside `folder`, and come to `size` bytes.

    `unlearnt` are the scenarios in which the learner has more to learn, which it will do in a visitor's browser.
    """

    folder: Path
    files: tuple[str, ...]
    size: int
    scenarios: tuple[str, ...]
    unlearnt: tuple[str, ...]
    warnings: tuple[Problem, ...]


def publish(
    rules: Rules,
    out: str | os.PathLike[str],
    offline: bool = False,
    scenario: Name | Text | None = None,
    *,
    armies: Mapping[str, Name | Text] | None = None,
    seconds: float = 60,
    force: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Site:
    """Write a static site on which the game can be read, played and house-ruled, with `hulldown.js` for other pages.

    With `offline` it holds its own Python, which npm fetches once. `scenario` is offered first, with `armies` as for
    `Rules.start`. The learner practises the scenarios in turn for up to `seconds`, and tells `progress` the scenario,
    the rounds done and their total. Only what an earlier call wrote is replaced, unless there is `force`. Raises
    RulesError.
    """
    _deadline(seconds)  # which refuses a bad number
    folder.check(Path(out), ("index.html", *_AT_THE_TOP), force)  # before any long work
    python = runtime.fetched() if offline else runtime.cached()
    published, warnings = edition.Edition.of(rules, scenario, armies), list[Problem]()
    openings = _openings(published, warnings)
    published = replace(published, scenarios={name: published.scenarios[name] for name in openings})
    files = {name: text.encode() for name, text in pages(published, openings).items()}

    package = archive.core()
    compiled = dict(runtime.bytecode(python, package)) if python else {}
    own = dict(python) if python and offline else {}
    own |= {runtime.STDLIB: compiled.pop(runtime.STDLIB)} if compiled else {}
    package |= archive.game(rules.name)
    licences = archive.licences(package) + (f"\n\n{'=' * 79}\n{runtime.NOTICE}\n" if own else "\n")
    package = {name: content for name, content in package.items() if f"{name}c" not in compiled}
    package |= compiled | {edition.FILE: published.written().encode(), "LICENCES.txt": licences.encode()}
    unlearnt = _learn(openings, _deadline(seconds), progress, warnings)
    for cached in (archive.parser_table(), *(cached_for(prepared).files for prepared in openings.values())):
        package |= {f"cache/{name}": content for name, content in cached.items()}

    files = _shell(archive.packed(package), own, files | {"hulldown/LICENCES.txt": licences.encode()})
    folder.write(Path(out), files, force)
    return Site(Path(out), tuple(files), sum(map(len, files.values())), tuple(openings), unlearnt, tuple(warnings))


def _deadline(seconds: float) -> Deadline:
    return Deadline.after(seconds, None) if seconds else Deadline(0, None)


def _openings(published: edition.Edition, warnings: list[Problem]) -> dict[str, Prepared]:
    """House rules may spoil a scenario. Unless it is the first, it is then left out."""
    openings = {}
    for name, text in published.scenarios.items():
        try:
            openings[name] = playthrough_of(published.rules.start(text, seed=0)).prepared
        except RulesError as fault:
            if not openings:
                raise
            warnings.append(_softened(fault, f"the scenario {name} is left out"))
    return openings


def _learn(
    openings: Mapping[str, Prepared], deadline: Deadline, progress: Progress | None, warnings: list[Problem]
) -> tuple[str, ...]:
    """The scenarios that there was no time for."""
    unlearnt = []
    for name, prepared in openings.items():
        try:
            if not cached_for(prepared).complete and not deadline.passed():
                with deadline.signal() as stop:
                    lessons_for(prepared, progress=partial(progress, name) if progress else None, stop=stop)
        except RulesError as fault:
            warnings.append(_softened(fault, f"the learner cannot play {name}"))
        unlearnt += [] if cached_for(prepared).complete else [name]
    return tuple(unlearnt)


def _softened(fault: RulesError, result: str) -> Problem:
    return replace(fault.problems[0], severity="warning", message=f"{result}: {fault.problems[0].message}")


def _shell(package: bytes, python: runtime.Files, pages: runtime.Files) -> dict[str, bytes]:
    """What `python` lacks is left to the CDN. Large files are named by their content, so that none is ever stale."""
    where = {"runtime": runtime.CDN, "loader": runtime.CDN + runtime.LOADER, "stdlib": runtime.CDN + runtime.STDLIB}
    own = {"archive": ("game-{}.bin", package), "stdlib": ("python-{}.zip", python.get(runtime.STDLIB))}
    own["loader"] = "pyodide-{}.js", python.get(runtime.LOADER)  # not every host knows what .mjs is
    files = {}
    for part, (pattern, content) in own.items():
        if content:
            where[part] = f"./{pattern.format(_digest(content))}"
            files[f"hulldown/{where[part][2:]}"] = content
    if rest := {name: content for name, content in python.items() if name not in (runtime.STDLIB, runtime.LOADER)}:
        where["runtime"] = f"./pyodide-{runtime.VERSION}/"
        rest["package.json"] = b"{}\n"  # or Node would take its script for a module
        files |= {f"hulldown/{where['runtime'][2:]}{name}": content for name, content in rest.items()}
    lasting = [*files, *(runtime.CDN + name for name in runtime.NEEDED if name not in python)]
    scripts = {path.name: path.read_bytes() for pattern in _SCRIPTS for path in sorted(archive.PACKAGE.glob(pattern))}
    keeper = scripts.pop("keeper.js")
    scripts["hulldown.d.ts"] = (archive.PACKAGE / "frontends/site/hulldown.d.ts").read_bytes()
    scripts["published.js"] = f"export default {json.dumps(where)};\n".encode()
    scripts["site.css"] = b"\n".join(path.read_bytes() for it in _STYLES for path in sorted(archive.PACKAGE.glob(it)))
    changing = {name if name in _AT_THE_TOP else f"hulldown/{name}": it for name, it in scripts.items()} | {**pages}
    listed = {"version": _digest(*changing.values()), "lasting": lasting, "changing": list(changing)}
    files |= dict.fromkeys(("package.json", "hulldown/package.json"), b'{ "type": "module" }\n')
    return files | changing | {"keeper.js": f"const site = {json.dumps(listed)};\n".encode() + keeper}


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
