"""Writes HTML and SVG. An argument called `inner` is markup already; all other text is escaped on its way in."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def figure(number: float) -> str:
    return f"{round(number, 2) + 0:.2f}".rstrip("0").rstrip(".")


def safe(words: object) -> str:
    return escape(_UNWRITABLE.sub("\ufffd", str(words)))


def tag(name: str, inner: str | None = None, /, **attributes: object) -> str:
    """With no `inner` it closes itself. An attribute is named with _ for -, and left out if it is None."""
    pairs = attributes.items()
    written = "".join(
        [_attribute(key, it if isinstance(it, float) else str(it)) for key, it in pairs if it is not None]
    )
    return f"<{name}{written}/>" if inner is None else f"<{name}{written}>{inner}</{name}>"


@lru_cache(8192)  # a board is drawn again at every click, and little of it has changed
def _attribute(key: str, value: str | float) -> str:
    return f' {key.rstrip("_").replace("_", "-")}="{figure(value) if isinstance(value, float) else safe(value)}"'


def block(classes: str, inner: str, name: str = "div") -> str:
    """An element of HTML, unless it would be empty."""
    return tag(name, inner, class_=classes or None) if inner else ""


def said(classes: str, words: object, name: str = "div") -> str:
    """A `block` of plain text."""
    return block(classes, safe(words), name)
