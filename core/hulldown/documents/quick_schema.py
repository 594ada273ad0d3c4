"""A fast yes or no for schemas that keep to a few keywords. jsonschema is left to say what is wrong."""

from __future__ import annotations

import re
from typing import Any

_TYPES = {dict: "object", list: "array", str: "string", int: "integer", bool: "boolean", type(None): "null"}
_TYPES[float] = "number"
_KEYWORDS = frozenset(
    {"$schema", "$comment", "$defs", "$ref", "title", "description", "type", "enum", "const", "pattern"}
    | {"properties", "additionalProperties", "required", "dependentRequired", "minProperties", "maxProperties"}
    | {"items", "minItems", "maxItems", "minimum", "maximum", "minLength", "maxLength"}
)
_LOCAL = "#/$defs/"


def surely_fits(data: Any, schema: Any, root: dict[str, Any]) -> bool:
    """True only if `data` is valid. False also stands for any keyword or value that this does not know."""
    if isinstance(schema, bool):
        return schema
    kind = _TYPES.get(type(data))
    if kind is None or not _KEYWORDS.issuperset(schema):
        return False
    if "$ref" in schema:
        target = root.get("$defs", {}).get(schema["$ref"].removeprefix(_LOCAL), False)
        if not (schema["$ref"].startswith(_LOCAL) and surely_fits(data, target, root)):
            return False
        if len(schema) == 1:
            return True
    wanted = schema.get("type", kind)
    if not {kind, "number" if kind == "integer" else kind} & set(wanted if isinstance(wanted, list) else [wanted]):
        return False
    if ("enum" in schema and not _among(data, schema["enum"])) or (
        "const" in schema and not _among(data, [schema["const"]])
    ):
        return False
    if kind == "object":
        known, other = schema.get("properties", {}), schema.get("additionalProperties", True)
        for key, value in data.items():
            if not surely_fits(value, known.get(key, other), root):
                return False
        needed = [need for key, needs in schema.get("dependentRequired", {}).items() if key in data for need in needs]
        complete = all(key in data for key in (*schema.get("required", ()), *needed))
        return complete and _between(len(data), schema, "minProperties", "maxProperties")
    if kind == "array":
        items = schema.get("items", True)
        return _between(len(data), schema, "minItems", "maxItems") and all(surely_fits(x, items, root) for x in data)
    if kind == "string":
        matches = "pattern" not in schema or re.search(schema["pattern"], data) is not None
        return matches and _between(len(data), schema, "minLength", "maxLength")
    return kind in ("boolean", "null") or _between(data, schema, "minimum", "maximum")


def _among(data: Any, allowed: list[Any]) -> bool:
    """Python takes True for 1, and a schema does not."""
    return not isinstance(data, dict | list) and any(type(item) is type(data) and item == data for item in allowed)


def _between(number: int, schema: dict[str, Any], least: str, most: str) -> bool:
    return bool(schema.get(least, number) <= number <= schema.get(most, number))
