"""A JSON Schema of specs for editors, made from the same annotations that the bank reads."""

import types
import typing
from typing import Annotated, Any, Literal, get_args, get_origin

from grader.bank.spec_types import keys_of
from grader.kinds import KINDS, spec_type
from grader.kinds.base import Problem, Spec, Typed

Schema = dict[str, Any]

# An editor's YAML turns `2024` and `no` into a number and a truth value; the bank takes them as text.
_TEXT = ["string", "number", "boolean"]
_LIMITS = {
    "gt": "exclusiveMinimum",
    "ge": "minimum",
    "lt": "exclusiveMaximum",
    "le": "maximum",
    "pattern": "pattern",
}
_VARYING: Schema = {
    "require": {"type": ["string", "array"]},
    "variants": {"type": "array", "items": {"type": "object"}},
}


def json_schema() -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An eigengrade problem",
        **_by_kind(list(KINDS)),
        "if": {"not": {"required": ["variants"]}},
        "then": {"required": ["id", "title", "prompt"]},
        "definitions": {kind: _kind(kind) for kind in KINDS},
    }


def _by_kind(kinds: list[str]) -> Schema:
    cases = [
        {
            "if": {"properties": {"kind": {"const": kind}}, "required": ["kind"]},
            "then": {"$ref": f"#/definitions/{kind}"},
        }
        for kind in kinds
    ]
    return {"type": "object", "properties": {"kind": {"enum": kinds}}, "required": ["kind"], "allOf": cases}


def _kind(kind: str) -> Schema:
    """A part may leave out the common keys, and a list of variants may supply any key."""
    schema = _mapping(spec_type(kind))
    own = [name for name in schema.pop("required") if name not in keys_of(Problem)]
    schema["properties"] |= _VARYING | {"name": {"type": _TEXT}}
    del schema["properties"]["handout"]
    return schema | {"if": {"not": {"required": ["variants"]}}, "then": {"required": own}}


def _key_types(kind: str) -> list[Any]:
    return [field.type for field in keys_of(spec_type(kind)).values()]


def _mapping(spec: type[Spec]) -> Schema:
    fields = keys_of(spec)
    return {
        "type": "object",
        "properties": {name: _schema(field.type) for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.required],
        "additionalProperties": False,
    }


def _schema(wanted: Any) -> Schema:
    origin = get_origin(wanted)
    args = get_args(wanted)
    if wanted is Any or wanted == Typed:
        return {}
    if origin is Annotated:
        inner, limits = args[:2]
        given = {word: getattr(limits, name) for name, word in _LIMITS.items()}
        return _schema(inner) | {word: limit for word, limit in given.items() if limit is not None}
    if origin in (types.UnionType, typing.Union):
        return {"anyOf": [_schema(member) for member in args if member is not types.NoneType]}
    if origin is Literal:
        return {"enum": list(args)}
    if origin in (list, tuple):
        item = _schema(args[0])
        listed = {"type": "array", "items": item}
        return listed if item.get("type") == "object" else {"anyOf": [listed, item]}
    if wanted == dict[str, Problem]:
        part = _by_kind([kind for kind in KINDS if dict[str, Problem] not in _key_types(kind)])
        return {"type": ["object", "array"], "additionalProperties": part, "items": part}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(args[1])}
    if wanted is bool:
        return {"enum": [True, False, "yes", "no"]}
    if wanted in (int, float):  # YAML 1.1 takes 1e-3 for text
        return {"type": ["integer" if wanted is int else "number", "string"], "pattern": r"^[-+.\d]|<<"}
    return {"type": _TEXT} if wanted is str else _mapping(wanted)
