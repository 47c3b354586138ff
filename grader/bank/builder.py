"""Turns a YAML document into a typed Problem, led by its kind's annotations, and finds every fault."""

import re
import types
import typing
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from grader.bank.advice import choose, for_bounds, for_unknown_key, meant
from grader.bank.document import YamlNode
from grader.bank.stand_ins import with_stand_ins
from grader.errors import SpecError
from grader.kinds import KINDS, spec_type
from grader.kinds.base import Key, Origin, Problem, Spec, Typed

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
VARYING = ("parameters", "require", "variants")  # keys that the bank reads before a spec is typed
_FOR_FEEDBACK = ("mistakes", "milestones")  # much of a spec's length, and no use to a list of problems
_KIND: Any = Literal[*KINDS]
_SHAPES: dict[type, str] = {
    str: "one value",
    list: "a list, each item after `- `",
    dict: "`key: value` lines",
}


def build(
    root: YamlNode, origin: Origin, faults: Iterable[str], values: Mapping[str, Any] | None, thorough: bool
) -> Problem:
    """The Problem, its placeholders filled from `values`, or a SpecError with all its faults."""
    reader = _SpecBuilder(origin, list(faults), values, thorough)
    problem: Problem = reader.read(root, Problem, ())
    if reader.faults:
        raise SpecError(*reader.faults)
    return problem


@cache
def keys_of(spec: type[Spec]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(spec) if field.type is not Origin}


@cache
def _required(spec: type[Spec]) -> list[tuple[str, str]]:
    return [(name, field.name) for name, field in keys_of(spec).items() if field.required]


class _Form(msgspec.Struct, frozen=True):
    """What an annotation asks for. Working it out again for each value would be half the time of `grade list`."""

    base: Any  # without its bounds or its items' types
    args: tuple[Any, ...]
    shape: type  # of the YAML that it takes
    typed: bool


@cache
def _form(wanted: Any) -> _Form:
    plain = get_args(wanted)[0] if get_origin(wanted) is Annotated else wanted
    base = get_origin(plain) or plain
    mapping = base is dict or (isinstance(base, type) and issubclass(base, Spec))
    shape = list if base in (list, tuple) else dict if mapping else str
    args = tuple(arg for arg in get_args(plain) if arg is not types.NoneType)
    return _Form(types.UnionType if base is typing.Union else base, args, shape, wanted == Typed)


def _name(key: Key) -> str:
    return next((f"`{part}`" for part in reversed(key) if isinstance(part, str)), "a spec")


def _given(mapping: dict[str, YamlNode], name: str) -> bool:
    return any(key.casefold() == name and node.value for key, node in mapping.items())


def _is_handout(mapping: dict[str, YamlNode]) -> bool:
    return "handout" in mapping and _BOOLEANS.get(mapping["handout"].typed().casefold(), False)


def _inner_keys(wanted: Any) -> list[str]:
    if isinstance(wanted, type) and issubclass(wanted, Spec):
        return [] if wanted is Problem else list(keys_of(wanted))
    return [name for inner in get_args(wanted) for name in _inner_keys(inner)]


class _SpecBuilder:
    def __init__(
        self, origin: Origin, faults: list[str], values: Mapping[str, Any] | None, thorough: bool
    ) -> None:
        self.origin, self.faults, self.values, self.thorough = origin, faults, values, thorough
        self.kind = Problem  # of the problem or part being read

    def fault(self, key: Key, message: str) -> None:
        self.faults.append(f"{self.origin.place(key)}: {message}")

    def read(self, node: YamlNode, wanted: Any, key: Key) -> Any:
        self.origin.lines[key] = node.line
        value = node.value
        if wanted is str and isinstance(value, str):  # most of a bank, so it skips the tests below
            return self.filled(value, key, formula=False)
        if wanted is Any:
            return node.plain()
        form = _form(wanted)
        if form.typed:
            return self.filled(node.typed(), key, formula=True)
        if form.base is types.UnionType:
            fits = (member for member in form.args if _form(member).shape is type(value))
            return self.read(node, next(fits, form.args[0]), key)
        shape = form.shape
        if shape is dict and isinstance(value, list) and wanted == dict[str, Problem]:
            value = self.named(value, key)
        if shape is list and isinstance(value, str):
            value = [node]  # one hint needs no dash
        if not isinstance(value, shape):
            quote = " Put it in single quotes if it holds `: ` or starts with a bracket." * (shape is str)
            keys = f" The keys are: {', '.join(inner)}." if (inner := _inner_keys(wanted)) else ""
            return self.fault(key, f"{_name(key)} needs {_SHAPES[shape]}.{quote}{keys}")
        if isinstance(value, str):
            return self.scalar(self.filled(value, key, formula=False), wanted, key)
        if isinstance(value, list):
            items = [self.read(item, form.args[0], (*key, i)) for i, item in enumerate(value)]
            return form.base(items)
        if form.base is dict:
            return {k: self.read(item, form.args[1], (*key, k)) for k, item in value.items()}
        return self.problem(value, key) if wanted is Problem else self.spec(value, wanted, key)

    def filled(self, text: str, key: Key, formula: bool) -> str:
        if not self.values or "<<" not in text:
            return text
        from grader.bank.formulas import FormulaError, fill_formula, fill_prose

        try:
            if formula:
                return fill_formula(text, self.values, exact=self.kind.exact_placeholders)
            return fill_prose(text, self.values)
        except FormulaError as error:
            self.fault(key, str(error))
            return "1"

    def scalar(self, text: str, wanted: Any, key: Key) -> Any:
        base = _form(wanted).base
        if base in (bool, Literal):
            choices = _BOOLEANS if base is bool else {str(c).casefold(): c for c in _form(wanted).args}
            if text.strip().casefold() not in choices:
                self.fault(key, f"{_name(key)} cannot be `{text}`. {choose(text, choices)}")
            return choices.get(text.strip().casefold())
        try:
            return msgspec.convert(text if base is str else _number(text, base), wanted)
        except msgspec.ValidationError:
            return self.fault(key, f"{_name(key)} cannot be `{text}`. {for_bounds(wanted)}")
        except ValueError:
            example = "a whole number, such as 2" if base is int else "a number, such as 2, 0.5 or 1e-3"
            return self.fault(key, f"{_name(key)} cannot be `{text}`. Write {example}.")

    def problem(self, mapping: dict[str, YamlNode], key: Key) -> Problem | None:
        given = next((node for name, node in mapping.items() if name.casefold() == "kind"), None)
        if given is None:
            self.fault(key, f"`kind` is missing. Add one of: {', '.join(KINDS)}.")
            return None
        kind = self.read(given, _KIND, (*key, "kind"))
        if kind is None:
            return None
        self.kind, origin = spec_type(kind), self.origin
        known: dict[str, Any] = {"kind": kind}
        if key:  # a part, which needs no more than its name and its kind's keys
            origin = msgspec.structs.replace(origin, lines={})
            known |= {"id": key[-1]}
            defaults = {"title": key[-1], "prompt": ""}
            known |= {name: text for name, text in defaults.items() if not _given(mapping, name)}
            for name in filter(mapping.__contains__, VARYING):
                self.faults.append(f"{origin.file}:{mapping[name].line}: move `{name}` to the top level.")
            mapping = {name: node for name, node in mapping.items() if name not in VARYING}
        wanted, mapping = (
            with_stand_ins(kind, mapping) if _is_handout(mapping) else (spec_type(kind), mapping)
        )
        problem: Problem | None = self.spec(mapping, wanted, key, origin=origin, **known)
        if key:
            lines = self.origin.lines.items()
            origin.lines.update((place[len(key) :], n) for place, n in lines if place[: len(key)] == key)
        for place, message in problem.faults() if problem and self.thorough and not problem.handout else ():
            self.fault((*key, *place), message + self.unfilled(mapping, place))
        return problem

    def unfilled(self, mapping: dict[str, YamlNode], place: Key) -> str:
        """Advice for an answer that names a parameter outside a placeholder."""
        text = mapping["answer"].typed() if place == ("answer",) and "answer" in mapping else ""
        bare = "<<" not in text and set(re.findall(r"\w+", text)) & set(self.values or ())
        return f" To work it out from the parameters, write `<<{text}>>`." if bare else ""

    def named(self, items: list[YamlNode], key: Key) -> dict[str, YamlNode]:
        """Parts given as a list, each with a `name` or an `id`, as a mapping."""
        parts: dict[str, YamlNode] = {}
        for item in items:
            keys = dict(item.value) if isinstance(item.value, dict) else {}
            name = (keys.pop("name", None) or keys.pop("id", None) or YamlNode("", 0)).typed()
            if name and name not in parts:
                parts[name] = YamlNode(keys, item.line)
            else:
                self.faults.append(f"{self.origin.file}:{item.line}: give this part a `name` of its own.")
        return parts

    def spec(self, mapping: dict[str, YamlNode], wanted: type[Spec], key: Key, **known: Any) -> Any:
        """None if it cannot be built. A fault in a key that no other depends on hides no further fault."""
        fields, sound = keys_of(wanted), True
        values: dict[str, Any] = {}
        mentioned = set()
        for given, node in mapping.items():
            name, before = given.casefold().replace(" ", "_").replace("-", "_"), len(self.faults)
            field = fields.get(name)
            self.origin.lines[place := (*key, name)] = node.line
            if field is None:
                inner = {k: _inner_keys(f.type) for k, f in fields.items() if k != "handout"}
                inner |= {k: [] for k in VARYING if not key}
                self.fault(
                    (*key, name), f"unknown key `{given}`. {for_unknown_key(name, bool(node.value), inner)}"
                )
                mentioned.add(guess := meant(name, fields))
                sound &= issubclass(wanted, Problem) and guess in (None, *keys_of(Problem))
            elif field.name in values:
                self.fault((*key, name), f"`{name}` is given twice. Keep one.")
            elif node.value != "" and (self.thorough or name not in _FOR_FEEDBACK):
                mentioned.add(name)
                value = self.read(node, field.type, place)
                if len(self.faults) == before:
                    values[field.name] = value
                else:
                    sound &= issubclass(wanted, Problem) and name in keys_of(Problem)
        values |= known
        missing = [name for name, attribute in _required(wanted) if attribute not in values]
        for name in missing:
            if name not in mentioned:
                self.fault((*key, name), f"`{name}` is missing or empty. Add `{name}:` with a value.")
        blanks = {name: "" for name in missing if issubclass(wanted, Problem) and name in keys_of(Problem)}
        return wanted(**values | blanks) if sound and len(blanks) == len(missing) else None


def _number(text: str, base: type) -> Any:
    # A decimal comma is read as a point, except where it may be a thousands separator.
    if not re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        text = text.replace(",", ".", 1)
    if not re.search(r"\d", text):
        raise ValueError(text)  # float() would take "nan" and "inf"
    return base(text)
