"""The versions of what users store. Each format has its own, and a chain of migrations from its first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hulldown.documents.document import Document
from hulldown.documents.positions import Step
from hulldown.documents.problems import refusal

_IMPLAUSIBLE = 10**6  # as a version, so it is damage

Migration = Callable[[dict[str, Any]], None]  # changes data in place, from one version to the next


@dataclass(frozen=True)
class Format:
    """A new version is made by adding a migration. Data that names no version is of the first."""

    noun: str
    migrations: tuple[Migration, ...] = ()
    too_new: str = "newer-format"  # the problem's code

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def upgrade(self, document: Document, *path: Step) -> None:
        """Bring the data at `path` up to date. What has the wrong shape is left for a schema. Raises RulesError."""
        data = document.get(*path)
        version = data.get("version", 1) if isinstance(data, dict) else None
        if not isinstance(version, int | float) or not 1 <= version < _IMPLAUSIBLE or version == self.version:
            return
        if version > self.version:
            message = f"this {self.noun} is in format {version}, which is newer than this program"
            at, hint = document.span(*path, "version"), "install a newer release of Hulldown"
            raise refusal(self.too_new, at, f"{message}: it reads {self.version}", hint)
        try:
            for migration in self.migrations[int(version) - 1 :]:
                migration(data)
        except (AttributeError, LookupError, TypeError, ValueError) as fault:
            message = f"this {self.noun} is not as format {version} has it: {fault!r}"
            raise refusal(f"damaged-{self.noun}", document.span(*path), message, "use an earlier copy") from None
        data["version"] = self.version
