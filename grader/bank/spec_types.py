"""What the annotations of a kind ask of a spec: its keys, and the shape of YAML that each one takes."""

import types
import typing
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec

from grader.kinds.base import Origin, Problem, Spec, Typed


class Annotation(msgspec.Struct, frozen=True):
    """One annotation, taken apart."""

    base: Any  # without its bounds or its items' types
    args: tuple[Any, ...]
    shape: type  # of the YAML that it takes: str, list or dict
    typed: bool  # whether it is text as a student would type it, even where YAML sees a list


@cache  # working it out again for each value would be half the time of `grade list`
def expected(annotation: Any) -> Annotation:
    unbounded = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    base = get_origin(unbounded) or unbounded
    if base is typing.Union:
        base = types.UnionType
    args = tuple(arg for arg in get_args(unbounded) if arg is not types.NoneType)
    return Annotation(base, args, _shape(base), typed=annotation == Typed)


def _shape(base: Any) -> type:
    if base in (list, tuple):
        return list
    return dict if base is dict or _is_spec(base) else str


def _is_spec(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Spec)


@cache
def keys_of(spec: type[Spec]) -> dict[str, msgspec.structs.FieldInfo]:
    """Each field, by the name that an author writes."""
    return {field.encode_name: field for field in msgspec.structs.fields(spec) if field.type is not Origin}


@cache
def required_keys(spec: type[Spec]) -> dict[str, str]:
    """Each key that must be given, with the name of its attribute."""
    return {name: field.name for name, field in keys_of(spec).items() if field.required}


def inner_keys(annotation: Any) -> list[str]:
    """The keys that may stand under a key of this type. Those of a part depend on its kind, so none are listed."""
    if annotation is Problem:
        return []
    if _is_spec(annotation):
        return list(keys_of(annotation))
    return [name for inner in get_args(annotation) for name in inner_keys(inner)]
