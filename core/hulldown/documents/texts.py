"""A file's text with its name, and the files that a name may stand for."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from hulldown.documents.files import TABLES, read_text
from hulldown.documents.problems import Span, refusal

Name = str | os.PathLike[str]
DOCUMENTS = (".json", ".yaml", ".yml")


@dataclass(frozen=True)
class Text:
    """A file's contents, and what to call it in messages. It can stand wherever a path can."""

    file: str
    text: str


def is_document(text: Text) -> bool:
    return text.file.lower().endswith(DOCUMENTS) or text.text.lstrip().startswith("{")


def is_table(name: Name | Text) -> bool:
    return (name.file if isinstance(name, Text) else str(name)).lower().endswith(TABLES)


def read(file: Name | Text) -> Text:
    return file if isinstance(file, Text) else Text(os.fspath(file), read_text(Path(file)))


def names_a_file(name: Name) -> bool:
    """A bare word is a shipped name first, so that a folder or stray file called the same cannot get in the way."""
    return not isinstance(name, str) or not name.replace("-", "_").isidentifier()


def beside(file: str, name: str, at: Span, suffix: str = ".rules") -> Path | None:
    """A file that another names. A stranger's file must not reach outside its own folder, even by a link."""
    folder = Path(file).parent
    for path in (folder / name, folder / f"{name}{suffix}"):
        if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            raise refusal("outside-folder", at, f"{name} is outside this file's folder", "put a copy beside this file")
        if os.path.isfile(path):
            return path
    return None
