"""Writes a site into a folder that may hold other things. A record of what was written says what may be replaced."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hulldown.documents.problems import Span, error, raise_any, refusal
from hulldown.publish.site.runtime import Files

RECORD = ".hulldown-site.json"

_VERSION = 1
_SPARED = "package.json"  # one that is there already is the user's own project's


def write(folder: Path, files: Files, force: bool) -> None:
    """Raises RulesError, and then before anything is written unless the disk itself refuses."""
    try:
        earlier = check(folder, files, force)
        theirs = (folder / _SPARED).exists() and not _is_ours(folder, _SPARED, earlier)
        files = {name: content for name, content in files.items() if not (theirs and name == _SPARED)}
        digests = {name: [_digest(content)] for name, content in files.items()}
        # If this is cut short, both the old and the new are still known to be ours.
        _record(folder, earlier | {name: earlier.get(name, []) + new for name, new in digests.items()})
        for name, content in files.items():
            _put(folder / name, content)
        for name in earlier.keys() - files.keys():
            if _is_ours(folder, name, earlier):
                (folder / name).unlink()
                with suppress(OSError):
                    (folder / name).parent.rmdir()
        _record(folder, digests)
    except (OSError, ValueError) as fault:
        message = f"the site cannot be written here: {str(getattr(fault, 'strerror', None) or fault).lower()}"
        hint = "check that the disk has room, and that you may write there"
        raise refusal("unwritable-file", Span(str(folder)), message, hint) from None


def check(folder: Path, names: Iterable[str], force: bool) -> dict[str, list[str]]:
    """The digests of what was written before. Raises RulesError if one of the names has anything else in its way."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise refusal("not-a-folder", Span(str(folder)), "this is a file, not a folder", "choose another name")
    earlier, problems = _recorded(folder), []
    for name in names:
        at = Span(str(folder / name))
        if not _is_inside(folder, name):
            problems.append(error("file-exists", at, "a link leads this out of the folder", "choose another folder"))
        elif (folder / name).exists() and not (force or name == _SPARED or _is_ours(folder, name, earlier)):
            story = "has been changed since it was published" if name in earlier else "was not written by publish"
            hint = "move it, choose another folder, or add --force"
            problems.append(error("file-exists", at, f"this {story}, so nothing is replaced", hint))
    raise_any(problems[:5])
    return earlier


def _recorded(folder: Path) -> dict[str, list[str]]:
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        record = json.loads((folder / RECORD).read_bytes())
        if record["version"] > _VERSION:
            message = "this site was published by a newer release"
            raise refusal("newer-format", Span(str(folder)), message, "install that, or choose another folder")
        return {name: list(digests) for name, digests in record["files"].items()}
    return {}


def _record(folder: Path, digests: dict[str, list[str]]) -> None:
    _put(folder / RECORD, json.dumps({"format": "hulldown-site", "version": _VERSION, "files": digests}).encode())


def _is_inside(folder: Path, name: str) -> bool:
    return Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder))


def _is_ours(folder: Path, name: str, earlier: dict[str, list[str]]) -> bool:
    path = folder / name
    return _is_inside(folder, name) and path.is_file() and _digest(path.read_bytes()) in earlier.get(name, ())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _put(path: Path, content: bytes) -> None:
    import safer

    path.parent.mkdir(parents=True, exist_ok=True)
    with safer.open(path, "wb", temp_file=path.with_name(f".hulldown-{os.urandom(8).hex()}.tmp")) as file:
        file.write(content)
