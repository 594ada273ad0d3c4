"""How the service says no, and keeps the server's folders out of what it says."""

from __future__ import annotations

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import hulldown

_FOLDER = re.compile(
    r"(?<![\w.])(?:[A-Za-z]:)?[/\\](?:[^/\\\n\"]+[/\\])+(?=[^\s/\\]+\.(?:rules|ya?ml|json|[ct]sv|xls[xm])\b)"
)


class Refused(hulldown.RulesError):
    """A request that will not be met. `status` is its HTTP status, and `more` goes beside its `problems`."""

    def __init__(self, status: int, code: str, message: str, hint: str = "", **more: object) -> None:
        super().__init__([hulldown.Problem("error", code, "", 0, 0, message, hint)])
        self.status, self.code, self.more = status, code, more


def unknown(noun: str, name: str, known: list[str], status: int = 422) -> Refused:
    near = get_close_matches(name.lower(), known, n=1)
    hint = f"did you mean {near[0]}?" if near else f"choose from {', '.join(known)}"
    return Refused(status, f"unknown-{noun}", f"there is no {noun} called {name}", hint)


def too_much_work(seconds: float) -> Refused:
    message = f"this takes more than the {seconds:g} seconds that the server allows"
    return Refused(422, "too-much-work", message, "ask for less, or use the command line, which has no limit")


def bare(data: Any) -> Any:
    """Problems, events or odds as JSON, with each file called by its name alone."""
    if isinstance(data, Mapping):
        return {key: _bare_text(key, value) if isinstance(value, str) else bare(value) for key, value in data.items()}
    return [bare(item) for item in data] if isinstance(data, list | tuple) else data


def _bare_text(key: str, text: str) -> str:
    if key == "file":
        return file_name(text)
    return _FOLDER.sub("", text) if key in ("message", "hint") else text


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
