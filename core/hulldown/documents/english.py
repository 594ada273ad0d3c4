"""The little grammar that it takes to put a game's own names into a sentence."""

from __future__ import annotations

import re

_UNCOUNTED = ("artillery", "infantry", "cavalry", "armour", "armor", "militia", "aircraft", "personnel", "dice")
_IRREGULAR = {"die": "dice", "man": "men", "woman": "women", "person": "people", "child": "children", "ox": "oxen"}
_MEN = re.compile(r"(?i)(rifle|crew|foot|horse|bow|sword|spear|pike|guard|mark|try|sea|air|gun|tribe|militia)s?man$")
_PLURAL = re.compile(r"(?:[^sui]s|[^aeo]men|[^ ]emen|\bmen)$")


def capital(text: str) -> str:
    """To begin a sentence. Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def indefinite(noun: str) -> str:
    """The word "a" or "an", by how the noun is said: an 88, an HQ, an M13, a unit."""
    spelt = re.match(r"[AEFHILMNORSX](?![a-z]|[A-Z]{3})|8|1[18](?!\d)", noun)
    return "an" if spelt or re.match(r"(?i:[aeio]|u(?!ni|s[eu]|\b))", noun) else "a"


def a(noun: str) -> str:
    return f"{indefinite(noun)} {noun}"


def is_uncounted(noun: str) -> bool:
    """Whether it takes neither "a" nor a plural ending, as "artillery" and "pioneers" do not."""
    return noun.lower().endswith(_UNCOUNTED) or bool(_PLURAL.search(noun))


def with_s(word: str) -> str:
    """The regular ending, which a verb's third person has too."""
    if re.search(r"(s|x|z|ch|sh|\bgo|\bdo|hero|torpedo|\becho)$", word):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + "s"


def without_s(verb: str) -> str:
    """From "rallies" to "rally"."""
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return {"has": "have", "was": "were"}.get(verb) or re.sub(r"(?:(?<=ss|ch|sh|zz|go|do)e|(?<=x)e)?s$", "", verb)


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    first, space, last = head.rpartition(" ")
    if is_uncounted(head):
        return noun
    if _MEN.search(last):
        last = last[:-2] + "en"
    elif re.search(r"(wol|\bel|dwar|hal|thie)f$", last):
        last = last[:-1] + "ves"
    else:
        last = _IRREGULAR.get(last) or with_s(last)
    return first + space + last + of + rest


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def possessive(name: str, apostrophe: str = "'") -> str:
    return name + apostrophe + ("" if name.endswith("s") else "s")
