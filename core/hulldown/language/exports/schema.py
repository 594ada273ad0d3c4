"""How each syntax node is spelt in an export, and schemas/ruleset.schema.json, which is made from that.

After a change to the syntax tree or the forms, run: python docs/write_forms.py
"""

from __future__ import annotations

import dataclasses
import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from hulldown.documents.formats import Format
from hulldown.language import ops
from hulldown.language.syntax import nodes as s

FORMAT = "hulldown-ruleset"
EXPORT = Format("ruleset", too_new="too-new")
VERSION = EXPORT.version

# A node of one of these families is a group with one entry, whose name says which node it is.
FAMILIES = (s.Declaration, s.Statement, s.Expression, s.ExampleLine)
WORDINGS: dict[type, Mapping[str, ops.Form]] = {s.Phrase: ops.PHRASES, s.Order: ops.ORDERS}
BARE = (s.Number, s.Truth, s.Name)  # written as a plain value, with no tag
FLAT = (s.Decimal, s.Length, s.Time, s.Wording)  # the tag holds the text itself
SINGLETONS = (s.Sides, s.Board)  # named after their tag

_LARGEST = 10**12
_TEXTS = {
    "name": (
        r"^([a-z_]|[^\x00-\x7f]|[0-9]([a-z0-9]|[^\x00-\x7f])*_)([a-z0-9_]|[^\x00-\x7f])*$",
        "A name is one word of small letters, digits and _. One that starts with a digit has a _ in it.",
    ),
    "title": ('^[^"“”\\n]*$', "A title is one line, with no quotation marks in it."),
    "text": ("", "Write any text."),
    "choice": (r"^\S+( \S+)*$", "Write a choice as it is played, such as: attack r1 b1."),
    "chance": (r"^(\d{1,12}(/\d{1,12})?|\d{1,12}(\.\d{1,12})?%?)$", 'Write a chance as text: "1/6", "25%" or "0.25".'),
    "average": (r"^-?\d{1,12}([/.]\d{1,12})?$", 'Write an average as text: "20/9" or "2.22".'),
    "digits": (r"^\d{1,10}\.\d{1,10}$", 'Write a decimal as text, such as "1.5".'),
    "inches": (r"^\d{1,10}(\.\d{1,10})?$", 'Write a length in inches as text, such as "4.5".'),
    "spot": (r"^\S+$", "Write a place, a point such as 12.5,30, or a facing."),
    "clock": (r"^\d{1,2}:\d\d$", 'Write a time as text, such as "06:30".'),
}
# Any other text is a name.
_ROLES = {
    **dict.fromkeys(
        ("prose", "message", "text", "printed", "Chart.titles", "Layer.name", "Layer.title", "GivenScenario.name"),
        "text",
    ),
    "Label.words": "text",
    **dict.fromkeys(("Rule.name", "Example.name", "ExpectRuling.by"), "title"),
    **{role: role for role in ("choice", "chance", "average", "digits", "clock", "inches")},
    **dict.fromkeys(("GivenUnit.place", "GivenUnit.facing", "GivenFeature.place", "GivenFeature.facing"), "spot"),
    "GivenFeature.size": "inches",
}
_NEVER_EMPTY = ("Sides.sides", "Option.alternatives", "Choose.offers", "Row.cells")
_TOGETHER = {s.Track: {"least": ["most"], "most": ["least"]}, s.Marker: {"own": ["until"]}}


class NodeField(NamedTuple):
    """A field of a node. It holds one `item`, or `several`; `role` says what sort of text a str is."""

    name: str
    item: Any
    several: bool
    default: Any
    role: str

    @property
    def required(self) -> bool:
        return self.default is dataclasses.MISSING


@cache
def fields_of(node: type) -> dict[str, NodeField]:
    """The fields that are written out: not the position, nor what the tag already says."""
    hints = get_type_hints(node)
    found = {}
    for field in dataclasses.fields(node):
        if field.name in ("at", "kind") or (field.name == "name" and node in SINGLETONS):
            continue
        hint = hints[field.name]
        item = hint if get_origin(hint) in (None, Literal) else get_args(hint)[0]
        role = _ROLES.get(f"{node.__name__}.{field.name}") or _ROLES.get(field.name, "name")
        found[field.name] = NodeField(field.name, item, get_origin(hint) is tuple, field.default, role)
    return found


@cache
def snake(node: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", node.__name__).lower()


@cache
def tags(family: type) -> dict[str, type]:
    """A node is tagged by its wording, its kind, or else its class."""
    found: dict[str, type] = {}
    nodes: list[type] = family.__subclasses__()
    for node in nodes:
        if node not in BARE:
            for tag in WORDINGS.get(node) or get_args(get_type_hints(node).get("kind")) or (snake(node),):
                assert tag not in found, f"two nodes are tagged {tag}"
                found[tag] = node
    return found


def ruleset_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {
        role: {"description": description, "type": "string"} | ({"pattern": pattern} if pattern else {})
        for role, (pattern, description) in _TEXTS.items()
    }
    version = {"description": f"The version of the format, which is {VERSION}.", "type": "integer", "const": VERSION}
    whole_number = {"description": "Give a whole number.", "type": "integer", "minimum": 1}
    alternative = {"type": ["string", "integer", "boolean"]}
    properties = {
        "$schema": {"type": "string"},
        "format": {"description": f"It is always {FORMAT}.", "const": FORMAT},
        "version": version,
        "layers": {
            "description": "The game, and then each pack that is laid over it. They are numbered from 0.",
            "type": "array",
            "minItems": 1,
            "items": _reference(s.Layer, definitions),
        },
        "declarations": {
            "description": "Everything that has a name. Rules take effect in this order.",
            "type": "array",
            "items": _reference(s.Declaration, definitions),
        },
        "scenarios": _files("scenario", "scenario file"),
        "functions": _by_name("The version of each plugin function that is past its first.", whole_number),
        "default_scenario": {"description": "The name of one of the scenarios; or else the first.", "type": "string"},
        "armies": _files("army list", "army list"),
        "options": _by_name("Each option's name, and the alternative that is chosen.", alternative),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Generated by hulldown.language.exports.schema.",
        "title": "a ruleset",
        "type": "object",
        "required": ["format", "version", "layers", "declarations"],
        "additionalProperties": False,
        "properties": properties,
        "$defs": dict(sorted(definitions.items())),
    }


def schema_text() -> str:
    return json.dumps(ruleset_schema(), indent=2) + "\n"


def _by_name(description: str, each: Mapping[str, object]) -> dict[str, Any]:
    return {"description": description, "type": "object", "additionalProperties": each}


def _files(thing: str, file: str) -> dict[str, Any]:
    text = {"description": f"Give the whole {file} as text.", "type": "string"}
    return _by_name(f"Each {thing}'s name, and the text of its file.", text)


def _reference(node: type, definitions: dict[str, Any]) -> dict[str, Any]:
    name = snake(node)
    if name not in definitions:
        definitions[name] = {}  # stands in while a node that holds its own family is described
        definitions[name] = (_family if node in FAMILIES else _record)(node, definitions)
    return {"$ref": f"#/$defs/{name}"}


def _title(node: type) -> str:
    words = snake(node).replace("_", " ")
    if node in FAMILIES:
        return f"{'an' if words[0] == 'e' else 'a'} {words}"
    return "this declaration" if issubclass(node, s.Declaration) else f"this {words}"


def _family(family: type, definitions: dict[str, Any]) -> dict[str, Any]:
    properties = {}
    for tag, node in tags(family).items():
        if node in WORDINGS:
            form = WORDINGS[node][tag]
            size = {"minItems": 1} if form is ops.LIST else {"minItems": len(form.gaps), "maxItems": len(form.gaps)}
            description = f"List what fills the gaps in: {form.template.replace('{}', '_')}"
            items = _reference(s.Expression, definitions)
            properties[tag] = {"description": description, "type": "array", **size, "items": items}
        elif node in FLAT:
            properties[tag] = _field(node, *fields_of(node).values(), definitions=definitions)
        else:
            properties[tag] = _reference(node, definitions)
    schema: dict[str, Any] = {
        "title": _title(family),
        "description": f"Write one entry, whose name says what it is, such as {next(iter(properties))}.",
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": False,
        "properties": properties,
    }
    if family is s.Expression:
        description = "Write a whole number, true, false, a name in small letters, or one entry such as plus: [1, 2]."
        kinds = ["integer", "boolean", "string", "object"]
        schema |= {"description": description, "type": kinds, "pattern": _TEXTS["name"][0]}
    return schema


def _record(node: type, definitions: dict[str, Any]) -> dict[str, Any]:
    schema = {
        "title": _title(node),
        "type": "object",
        "required": [field.name for field in fields_of(node).values() if field.required],
        "additionalProperties": False,
        "properties": {field.name: _field(node, field, definitions=definitions) for field in fields_of(node).values()},
    }
    return schema | ({"dependentRequired": _TOGETHER[node]} if node in _TOGETHER else {})


def _field(node: type, field: NodeField, *, definitions: dict[str, Any]) -> dict[str, Any]:
    item: dict[str, Any]
    if get_origin(field.item) is Literal:
        item = {"enum": [word for word in get_args(field.item) if word]}
    elif field.item is str:
        item = {"$ref": f"#/$defs/{field.role}"}
    elif field.item is int:
        item = {"type": "integer", "minimum": 0, "maximum": _LARGEST}
    elif field.item is bool:
        item = {"type": "boolean"}
    else:
        item = _reference(field.item, definitions)
    if not field.several:
        return item
    least = {"minItems": 1} if f"{node.__name__}.{field.name}" in _NEVER_EMPTY else {}
    return {"type": "array", "items": item, **least}
