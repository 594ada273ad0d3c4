"""Holding a document against a shipped JSON Schema, and saying what is wrong in a player's words.

A schema's `title` is a noun phrase ("a unit"), and its `description` serves as the hint.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from hulldown.documents.document import MOST_PROBLEMS, Document
from hulldown.documents.files import shipped
from hulldown.documents.positions import Step, repeated_key, too_deep
from hulldown.documents.problems import Problem, Span, closest, either, error, quoted, raise_any, suggest

if TYPE_CHECKING:
    from jsonschema import ValidationError


Trail = tuple[Step, ...]

_KINDS = {
    "object": "a group of name: value entries",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "empty",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
}
_SIZES = {
    "minItems": ("at least", "entry", "entries"),
    "maxItems": ("at most", "entry", "entries"),
    "minProperties": ("at least", "entry", "entries"),
    "maxProperties": ("at most", "entry", "entries"),
    "minLength": ("at least", "character", "characters"),
    "maxLength": ("at most", "character", "characters"),
}


@cache
def _schema(file: str) -> Any:
    return json.loads((shipped("schemas") / file.rpartition("/")[2]).read_text(encoding="utf-8"))


@cache
def _quick_check(file: str, detailed: bool = False) -> Callable[[Any], object]:
    """In pure Python, so that it runs where nothing compiled can be installed. It stops at the first fault."""
    import fastjsonschema

    def respelt(address: str) -> Any:
        return json.loads(json.dumps(_schema(address)), object_hook=_respelt)

    check = fastjsonschema.compile(respelt(file), {"": respelt}, use_default=False, detailed_exceptions=detailed)
    return cast(Callable[[Any], object], check)


def _respelt(part: dict[str, Any]) -> dict[str, Any]:
    """fastjsonschema knows no `dependentRequired`, and has `const` only with details that take seconds to compile."""
    if "dependentRequired" in part:
        part["dependencies"] = part.pop("dependentRequired")
    if "const" in part:
        part["enum"] = [part.pop("const")]
    return part


def is_valid(data: Any, schema_name: str) -> bool:
    try:
        _quick_check(f"{schema_name}.schema.json")(data)
    except ValueError:  # as fastjsonschema's exceptions are
        return False
    return True


@cache
def _validator(file: str) -> Any:
    from jsonschema import Draft202012Validator
    from referencing import Registry
    from referencing.jsonschema import DRAFT202012

    @cache
    def retrieve(address: str) -> Any:
        return DRAFT202012.create_resource(_schema(address))

    return Draft202012Validator(_schema(file), registry=Registry(retrieve=retrieve))  # type: ignore[call-arg]


def _faults(data: Any, file: str) -> Iterator[ValidationError]:
    """A browser has no jsonschema. There the first fault is found by fastjsonschema, and dressed as one of its."""
    if find_spec("jsonschema"):
        yield from _validator(file).iter_errors(data)
        return
    import fastjsonschema

    try:
        _quick_check(file, detailed=True)(data)
    except fastjsonschema.JsonSchemaValueException as fault:
        path, rule = _trail(data, str(fault.name).removeprefix("data")), fault.rule
        facts = {"validator": "dependentRequired" if rule == "dependencies" else rule, "schema": fault.definition}
        facts |= {"instance": fault.value, "validator_value": fault.rule_definition, "absolute_path": path}
        bare = {"relative_path": path, "relative_schema_path": (), "context": (), "parent": None}
        yield cast("ValidationError", SimpleNamespace(**facts, **bare))
        if rule == "required" and fault.definition.get("additionalProperties") is False:  # it may be only misspelt
            yield cast("ValidationError", SimpleNamespace(**facts | {"validator": "additionalProperties"}, **bare))


def _trail(data: Any, written: str) -> Trail:
    """The steps of a path such as .units[0].at, in which a key may hold a dot."""
    if isinstance(data, list) and (index := re.match(r"\[(\d+)]", written)):
        return int(index[1]), *_trail(data[int(index[1])], written[index.end() :])
    keys = (key for key in data if re.match(rf"\.{re.escape(key)}($|[.\[])", written)) if isinstance(data, dict) else ()
    key = max(keys, key=len, default=None)
    return () if key is None else (key, *_trail(data[key], written[len(key) + 1 :]))


def validate(document: Document, schema_name: str) -> list[Problem]:
    """What is wrong with a document by schemas/NAME.schema.json, in the order of the file."""
    problems: list[Problem] = []
    file = f"{schema_name}.schema.json"
    try:
        if is_valid(document.data, schema_name):
            return []
        fault: Any
        for fault in _faults(document.data, file):
            problems += _word(document, fault)
            # Going through every entry of a list that is far too long would make its refusal slow.
            if len(problems) >= MOST_PROBLEMS or (fault.validator == "maxItems" and len(fault.instance) > 1000):
                break
    except RecursionError:
        problems += too_deep(Span(document.file)).problems
    return document.listed(problems)


def match_case(document: Document, schema_name: str) -> None:
    """Respell keys that differ from the schema's only in letter case, and take quotes off what cannot be text.

    Raises RulesError if that repeats a key.
    """
    problems: list[Problem] = []

    def visit(data: Any, schema: Any, file: str, path: Trail) -> Any:
        while isinstance(schema, dict) and "$ref" in schema:
            address, _, pointer = schema["$ref"].partition("#")
            file = address or file
            schema = _schema(file)
            for part in pointer.split("/")[1:]:
                schema = schema[part]
        if not isinstance(schema, dict):
            return data
        if isinstance(data, str):
            return _unquoted(data, _listed(schema.get("type", "string")))
        if isinstance(data, list):
            for index, item in enumerate(data):
                data[index] = visit(item, schema.get("items"), file, (*path, index))
        elif isinstance(data, dict):
            known = schema.get("properties", {})
            spelling = {name.casefold(): name for name in known}
            seen: dict[str, str] = {}
            for key in data:
                if (first := seen.setdefault(spelling.get(key.casefold()) or key, key)) != key:
                    problems.append(repeated_key(key, document.key_span(*path, key), document.key_span(*path, first)))
            if names := {old: new for new, old in seen.items() if old != new}:
                document.rename(path, names)
            for key, value in data.items():
                data[key] = visit(value, known.get(key, schema.get("additionalProperties")), file, (*path, key))
        return data

    file = f"{schema_name}.schema.json"
    visit(document.data, _schema(file), file, ())
    raise_any(quoted(problems, {document.file: document.text}))


def _unquoted(text: str, kinds: list[str]) -> Any:
    from hulldown.documents.yaml_reader import meaning  # PyYAML is slow to import

    wants_number = "string" not in kinds and {"integer", "number"} & set(kinds)
    return number if wants_number and type(number := meaning(text.strip())) in (int, float) else text


def _word(document: Document, fault: ValidationError) -> Iterator[Problem]:
    path, keyword = tuple(fault.absolute_path), fault.validator
    found: Any = fault.instance
    wanted: Any = fault.validator_value
    schema = dict(fault.schema) if isinstance(fault.schema, dict) else {}
    subject, at, hint = _subject(path), document.key_span(*path), _hint(fault)
    if list(fault.relative_schema_path)[-2:-1] == ["propertyNames"]:
        subject, at = f"the name {_show(found)}", document.key_span(*path, str(found))
    elif not isinstance(found, (dict, list)) and found is not None:
        at = document.span(*path)

    if keyword in ("anyOf", "oneOf") and fault.context:
        yield from _word_alternatives(document, fault, at)
    elif keyword == "type":
        yield _wrong_kind(path, at, found, _listed(wanted), hint)
    elif keyword in ("enum", "const"):
        yield _not_among(subject, at, found, _allowed(fault))
    elif keyword == "required":
        strays = _strays(found, schema) if schema.get("additionalProperties") is False else []
        meant = {_meant(key, schema) for key in strays}  # a misspelling is one mistake, not two
        for key in wanted:
            if key not in found and key not in meant:
                about = _description(schema.get("properties", {}).get(key))
                message = f'{subject} has no "{key}"'
                yield error("missing-key", at, message, f'add "{key}"' + (f": {about}" if about else ""))
    elif keyword == "additionalProperties":
        for key in _strays(found, schema):
            yield _unknown_key(document, path, key, schema)
    elif keyword in _BOUNDS:
        message = f"{subject} {_BOUNDS[str(keyword)].format(wanted)}, but is {_show(found)}"
        yield error("out-of-range", at, message, hint or "change the number")
    elif keyword in _SIZES:
        bound, one, many = _SIZES[str(keyword)]
        message = f"{subject} must have {bound} {wanted} {one if wanted == 1 else many}, but has {len(found)}"
        yield error("wrong-size", at, message, hint or ("add more" if bound == "at least" else "shorten it"))
    elif keyword == "uniqueItems":
        index = next((n for n, item in enumerate(found) if item in found[:n]), 0)
        message = f"{subject} has the same entry twice"
        yield error("repeated-entry", document.span(*path, index), message, "take one of them out")
    elif keyword == "dependentRequired":
        for key, needs in wanted.items():
            if key in found and (lacking := [f'"{need}"' for need in needs if need not in found]):
                message = f'"{key}" needs {either(lacking, "and")} beside it'
                yield error("missing-key", document.key_span(*path, key), message, hint or "add what is missing")
    elif isinstance(found, (dict, list)):
        yield error("bad-value", at, f"{subject} holds entries that do not belong together", hint or "take one out")
    else:
        yield error("bad-value", at, f"{subject} cannot be {_show(found)}", hint or "check how it is written")


def _word_alternatives(document: Document, fault: ValidationError, at: Span) -> Iterator[Problem]:
    """Speak of the alternative that the author most likely meant, or of them all if none comes near."""
    path, found = tuple(fault.absolute_path), fault.instance
    branches = _branches(fault)
    near = [branch for branch in branches.values() if not _kinds_wanted(branch)]
    if not near:
        kinds = [kind for branch in branches.values() for kind in _kinds_wanted(branch)]
        yield _wrong_kind(path, at, found, kinds, _hint(fault))
        return
    # Alternatives are often told apart by a fixed word: the value itself, or one of its entries.
    tags = [{tuple(inner.relative_path): inner for inner in filter(_is_tag, branch)} for branch in near]
    if shared := [step for step in tags[0] if all(step in tag for tag in tags)]:
        where = (*path, *shared[0])
        allowed = [value for tag in tags for value in _allowed(tag[shared[0]])]
        yield _not_among(_subject(where), document.span(*where), tags[0][shared[0]].instance, allowed)
        return

    def distance(index: int) -> tuple[bool, int, int]:
        branch = near[index]
        ruled_out = any(inner.validator == "const" or not step for step, inner in tags[index].items())
        return ruled_out, sum(not inner.relative_path for inner in branch), len(branch)

    for inner in near[min(range(len(near)), key=distance)]:
        yield from _word(document, inner)


def _branches(fault: ValidationError) -> dict[Step, list[ValidationError]]:
    """What is wrong by each alternative."""
    branches: dict[Step, list[ValidationError]] = {}
    for inner in fault.context:
        branches.setdefault(inner.relative_schema_path[0] if inner.relative_schema_path else -1, []).append(inner)
    return branches


def _is_tag(fault: ValidationError) -> bool:
    return fault.validator in ("const", "enum") and len(fault.relative_path) <= 1


def _kinds_wanted(branch: Iterable[ValidationError]) -> list[str]:
    """The kinds of value that an alternative takes, if the value is of none of them."""
    for fault in branch:
        if fault.relative_path:
            continue
        if fault.validator == "type":
            return _listed(fault.validator_value)
        kinds = [_kinds_wanted(inner) for inner in _branches(fault).values() if any(it.schema for it in inner)]
        if fault.context and all(kinds):
            return [kind for some in kinds for kind in some]
    return []


def _wrong_kind(path: Trail, at: Span, found: Any, kinds: list[str], hint: str) -> Problem:
    kinds = [kind for kind in dict.fromkeys(kinds) if kind != "null"] or ["null"]
    if {"string", "number"} <= set(kinds):
        words = ["a single value", *(_KINDS[kind] for kind in kinds if kind in ("array", "object"))]
    else:
        words = [_KINDS[kind] for kind in kinds]
    if not hint:
        if "array" in kinds:
            hint = "write a list as [a, b], or one entry a line, each after a dash"
        elif "string" in kinds and isinstance(found, (int, float)):
            hint = "put it in quotes"
        else:
            hint = f"write {either(words)} here"
    return error("wrong-kind", at, f"{_subject(path)} should be {either(words)}, but is {_show(found)}", hint)


def _not_among(subject: str, at: Span, found: Any, allowed: list[Any]) -> Problem:
    words = [value if isinstance(value, str) else json.dumps(value) for value in allowed]
    hint = suggest(found if isinstance(found, str) else "", words)
    return error("bad-value", at, f"{subject} cannot be {_show(found)}", hint)


def _unknown_key(document: Document, path: Trail, key: str, schema: dict[str, Any]) -> Problem:
    known = schema.get("properties", {})
    name, colon, value = key.partition(":")
    if colon and name.casefold() in known:
        hint = f"put a space after the colon: {name}: {value}"
    elif key.replace(".", "", 1).isdecimal():
        hint = "between braces a comma starts a new entry, so put a point in brackets, as in at: [24, 30]"
    elif meant := _meant(key, schema):
        hint = f"did you mean {meant}?"
    else:
        hint = f"it can have {either(known, 'and')}" if known else _description(schema) or "take it out"
    message = f"{_show(key)} is not something that {schema.get('title') or _subject(path)} can have"
    return error("unknown-key", document.key_span(*path, key), message, hint)


def _strays(found: dict[str, Any], schema: dict[str, Any]) -> list[str]:
    known, patterns = schema.get("properties", {}), schema.get("patternProperties", {})
    strays = [key for key in found if key not in known and not any(re.search(p, key) for p in patterns)]
    return strays[:MOST_PROBLEMS]


def _meant(key: str, schema: dict[str, Any]) -> str | None:
    return closest(key.partition(":")[0][:100], schema.get("properties", {}))


def _hint(fault: ValidationError) -> str:
    return _description(fault.schema) or (_hint(fault.parent) if fault.parent and not fault.relative_path else "")  # type: ignore[arg-type]


def _description(schema: Any) -> str:
    """A schema's description, in the style of a hint."""
    text = str(schema.get("description", "")).removesuffix(".") if isinstance(schema, dict) else ""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def _allowed(fault: ValidationError) -> list[Any]:
    return _listed(fault.validator_value) if fault.validator == "enum" else [fault.validator_value]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _subject(path: Trail) -> str:
    if not path:
        return "this file"
    return f"entry {path[-1] + 1} of {_subject(path[:-1])}" if isinstance(path[-1], int) else _show(path[-1])


def _show(value: Any) -> str:
    if isinstance(value, dict):
        return _KINDS["object"]
    if isinstance(value, list):
        return _KINDS["array"]
    if isinstance(value, str):
        text = " ".join(value.split())
        return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
    return "empty" if value is None else json.dumps(value)
