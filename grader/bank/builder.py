"""Turns a YAML document into a typed Problem, led by its kind's annotations, and finds every fault."""

import re
import types
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec

from grader.bank.advice import for_shape, for_unknown_key, meant
from grader.bank.document import YamlNode
from grader.bank.single_values import BOOLEANS, WrongValue, converted
from grader.bank.spec_types import expected, inner_keys, keys_of, required_keys
from grader.bank.stand_ins import with_stand_ins
from grader.errors import SpecError
from grader.kinds import KINDS, spec_type
from grader.kinds.base import Fault, Key, Origin, Problem, Spec

VARYING = ("parameters", "require", "variants")  # keys that the bank reads before a spec is typed
_FOR_FEEDBACK = ("mistakes", "milestones")  # much of a spec's length, and no use to a list of problems
_KIND: Any = Literal[*KINDS]


def build(
    root: YamlNode, origin: Origin, faults: Iterable[str], values: Mapping[str, Any] | None, thorough: bool
) -> Problem:
    """The Problem, its placeholders filled from `values`, or a SpecError with all its faults."""
    builder = _SpecBuilder(origin, list(faults), values, thorough)
    problem: Problem = builder.read(root, Problem, ())
    if builder.faults:
        raise SpecError(*builder.faults)
    return problem


def _name(key: Key) -> str:
    return next((f"`{part}`" for part in reversed(key) if isinstance(part, str)), "a spec")


def _given(mapping: dict[str, YamlNode], name: str) -> bool:
    return any(key.casefold() == name and node.value for key, node in mapping.items())


def _is_handout(mapping: dict[str, YamlNode]) -> bool:
    return "handout" in mapping and BOOLEANS.get(mapping["handout"].typed().casefold(), False)


def _is_common(spec: type[Spec], name: str | None) -> bool:
    """Whether every kind has this key, so that the kind's own checks can go on without it."""
    return issubclass(spec, Problem) and (name is None or name in keys_of(Problem))


def _advice_on_key(name: str, node: YamlNode, spec: type[Spec], parent: Key) -> str:
    allowed = {key: inner_keys(field.type) for key, field in keys_of(spec).items() if key != "handout"}
    if not parent:
        allowed |= {key: [] for key in VARYING}
    return for_unknown_key(name, bool(node.value), allowed)


class _SpecBuilder:
    """A value that is at fault is noted in `faults` and read as None, so that one pass finds every fault."""

    def __init__(
        self, origin: Origin, faults: list[str], values: Mapping[str, Any] | None, thorough: bool
    ) -> None:
        self.origin = origin
        self.faults = faults
        self.values = values
        self.thorough = thorough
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
        form = expected(wanted)
        if form.typed:
            return self.filled(node.typed(), key, formula=True)
        if form.base is types.UnionType:
            fits = (member for member in form.args if expected(member).shape is type(value))
            return self.read(node, next(fits, form.args[0]), key)
        shape = form.shape
        if shape is dict and isinstance(value, list) and wanted == dict[str, Problem]:
            value = self.named(value, key)
        if shape is list and isinstance(value, str):
            value = [node]  # one hint needs no dash
        if not isinstance(value, shape):
            self.fault(key, f"{_name(key)} {for_shape(shape, inner_keys(wanted))}")
            return None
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
        from grader.bank.parameter_formulas import FormulaError
        from grader.bank.placeholders import fill_formula, fill_prose

        try:
            if formula:
                return fill_formula(text, self.values, exact=self.kind.key_has_letters)
            return fill_prose(text, self.values)
        except FormulaError as error:
            self.fault(key, str(error))
            return "1"  # text that nearly any key takes, so that the fault is told once

    def scalar(self, text: str, wanted: Any, key: Key) -> Any:
        try:
            return converted(text, wanted)
        except WrongValue as advice:
            self.fault(key, f"{_name(key)} cannot be `{text}`. {advice}")
            return None

    def problem(self, mapping: dict[str, YamlNode], key: Key) -> Problem | None:
        given = next((node for name, node in mapping.items() if name.casefold() == "kind"), None)
        if given is None:
            self.fault(key, f"`kind` is missing. Add one of: {', '.join(KINDS)}.")
            return None
        kind = self.read(given, _KIND, (*key, "kind"))
        if kind is None:
            return None
        self.kind = spec_type(kind)
        problem = (
            self.part(kind, mapping, key) if key else self.of_kind(kind, mapping, (), origin=self.origin)
        )
        if problem and self.thorough and not problem.handout:
            for place, message in list(problem.faults()) or self.parameters_read_as_units(mapping):
                self.fault((*key, *place), message + self.unfilled(mapping, place))
        return problem

    def part(self, kind: str, mapping: dict[str, YamlNode], key: Key) -> Problem | None:
        """A part needs no more than its name and its kind's keys."""
        defaults = {"title": key[-1], "prompt": ""}
        defaults = {name: text for name, text in defaults.items() if not _given(mapping, name)}
        for name in VARYING:
            if name in mapping:
                self.faults.append(
                    f"{self.origin.file}:{mapping[name].line}: move `{name}` to the top level."
                )
        mapping = {name: node for name, node in mapping.items() if name not in VARYING}
        origin = msgspec.structs.replace(self.origin, lines={})
        part = self.of_kind(kind, mapping, key, origin=origin, id=key[-1], **defaults)
        # The part looks up the line of a key without knowing where it stands in the whole.
        for place, line in self.origin.lines.items():
            if place[: len(key)] == key:
                origin.lines[place[len(key) :]] = line
        return part

    def of_kind(self, kind: str, mapping: dict[str, YamlNode], key: Key, **known: Any) -> Problem | None:
        wanted = spec_type(kind)
        if _is_handout(mapping):
            wanted, mapping = with_stand_ins(kind, mapping)
        problem: Problem | None = self.spec(mapping, wanted, key, kind=kind, **known)
        return problem

    def parameters_read_as_units(self, mapping: dict[str, YamlNode]) -> list[Fault]:
        """`d/2` can be read, as half a day. Where `d` is a parameter, that is hardly what was meant."""
        text = mapping["answer"].typed() if "answer" in mapping else ""
        words = set(re.findall(r"[^\W\d]\w*", text))
        if self.kind.key_has_letters or "<<" in text or not words or not words <= set(self.values or ()):
            return []
        return [(("answer",), "this names a parameter, but is read as a unit. Spell a unit out in full.")]

    def unfilled(self, mapping: dict[str, YamlNode], place: Key) -> str:
        """Advice for an answer that names a parameter outside a placeholder."""
        if place != ("answer",) or "answer" not in mapping or not self.values:
            return ""
        text = mapping["answer"].typed()
        if "<<" not in text and any(word in self.values for word in re.findall(r"\w+", text)):
            return f" To work it out from the parameters, write `<<{text}>>`."
        return ""

    def named(self, items: list[YamlNode], key: Key) -> dict[str, YamlNode]:
        """Parts given as a list, each with a `name` or an `id`, as a mapping."""
        parts: dict[str, YamlNode] = {}
        for item in items:
            keys = dict(item.value) if isinstance(item.value, dict) else {}
            label = keys.pop("name", None) or keys.pop("id", None)
            name = label.typed() if label else ""
            if name and name not in parts:
                parts[name] = YamlNode(keys, item.line)
            else:
                self.faults.append(f"{self.origin.file}:{item.line}: give this part a `name` of its own.")
        return parts

    def spec(self, mapping: dict[str, YamlNode], wanted: type[Spec], key: Key, **known: Any) -> Any:
        """None if it cannot be built. A fault in a key that no other depends on hides no further fault."""
        fields = keys_of(wanted)
        values: dict[str, Any] = {}
        mentioned = set()  # keys that are there, even if misspelt or at fault, and so are not called missing
        buildable = True
        for given, node in mapping.items():
            name = given.casefold().replace(" ", "_").replace("-", "_")
            place = (*key, name)
            self.origin.lines[place] = node.line
            field = fields.get(name)
            if name in wanted.removed_keys:
                self.fault(place, f"`{name}` is no longer a key. {wanted.removed_keys[name]}")
            elif field is None:
                self.fault(place, f"unknown key `{given}`. {_advice_on_key(name, node, wanted, key)}")
                guess = meant(name, fields)
                mentioned.add(guess)
                if not _is_common(wanted, guess):
                    buildable = False
            elif field.name in values:
                self.fault(place, f"`{name}` is given twice. Keep one.")
            elif node.value != "" and (self.thorough or name not in _FOR_FEEDBACK):
                mentioned.add(name)
                faults_before = len(self.faults)
                value = self.read(node, field.type, place)
                if len(self.faults) == faults_before:
                    values[field.name] = value
                elif not _is_common(wanted, name):
                    buildable = False
        values |= known
        for name, attribute in required_keys(wanted).items():
            if attribute in values:
                continue
            if name not in mentioned:
                self.fault((*key, name), f"`{name}` is missing or empty. Add `{name}:` with a value.")
            if _is_common(wanted, name):
                values[attribute] = ""
            else:
                buildable = False
        return wanted(**values) if buildable else None
