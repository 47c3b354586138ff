"""A spec that varies: which variant a student gets, and that variant's YAML, before it is typed."""

import re
import unicodedata
from fractions import Fraction
from hashlib import sha256

from grader.bank.document import YamlError, YamlNode
from grader.bank.formulas import FormulaError, Undefined, Value, holds, literal, value, written

# A closed set, so that `grade validate` can try every variant that a student may be given.
COUNT = 100
MAX_ATTEMPTS = 1000
_RANGE = r"(?P<low>.+?)\s*(?:\.{2,3}|…|\sto\s)\s*(?P<high>.+?)(?:,?\s+(?:step|by)\s+(?P<step>.+))?"


def _variant_of(id: str, student: str, seed: int) -> int:
    """From 0 to COUNT - 1. The next seed gives the next variant."""
    name = unicodedata.normalize("NFC", student).strip().casefold()
    return ((_hash(id.casefold(), name) if name else 0) + seed) % COUNT


def vary(keys: dict[str, YamlNode], student: str, seed: int) -> tuple[dict[str, YamlNode], dict[str, Value]]:
    """The spec's keys in this student's variant, and the values of its parameters. Raises YamlError."""
    id = next((node.typed() for key, node in keys.items() if key.casefold() == "id"), "")
    keys, drawn, variant = dict(keys), {}, _variant_of(id, student, seed)
    if (listed := _take(keys, "variants")) is not None:
        if not isinstance(listed.value, list) or not 0 < len(listed.value) <= COUNT:
            raise YamlError(listed.line, f"`variants` needs a list of 1 to {COUNT} items, each after `- `.")
        chosen = listed.value[variant % len(listed.value)]
        if not isinstance(chosen.value, dict) or {"id", "kind", "points"} & set(map(str.lower, chosen.value)):
            raise YamlError(chosen.line, "a variant needs `key: value` lines other than id, kind and points.")
        keys = _merged(keys, chosen.value)
        drawn["variant"] = literal(str(variant % len(listed.value) + 1))
    parameters, require = _take(keys, "parameters"), _take(keys, "require")
    if parameters is not None:
        conditions = [] if not require else require.value if isinstance(require.value, list) else [require]
        drawn |= _draw(parameters, conditions, f"{id.casefold()} {variant}")
    elif require is not None:
        raise YamlError(require.line, "`require` limits `parameters`, and there are none. Add them.")
    line = (parameters or listed or YamlNode("", 1)).line
    keys["parameters"] = YamlNode(
        {name: YamlNode(written(found), line) for name, found in drawn.items()}, line
    )
    return keys, drawn


def _take(keys: dict[str, YamlNode], name: str) -> YamlNode | None:
    node = next((keys.pop(key) for key in keys if key.casefold() == name), None)
    return node if node and node.value else None


def _merged(keys: dict[str, YamlNode], changes: dict[str, YamlNode]) -> dict[str, YamlNode]:
    merged = keys | changes
    for key in keys.keys() & changes.keys():
        old, new = keys[key].value, changes[key].value
        if isinstance(old, dict) and isinstance(new, dict):
            merged[key] = YamlNode(_merged(old, new), keys[key].line)
    return merged


def _draw(parameters: YamlNode, conditions: list[YamlNode], salt: str) -> dict[str, Value]:
    """Draws again until every formula has a value and every condition holds."""
    if not isinstance(parameters.value, dict):
        raise YamlError(parameters.line, "`parameters` needs `name: value` lines, such as `a: 2..9`.")
    for attempt in range(MAX_ATTEMPTS):
        values: dict[str, Value] = {}
        try:
            for name, node in parameters.value.items():
                if not re.fullmatch(r"[^\W\d_]\w*", name):
                    raise FormulaError("a parameter's name is a letter, then letters, digits or `_`.")
                values[name] = _parameter(node, values, _hash(salt, str(attempt), name))
            for node in conditions:
                if not holds(node.typed(), values):
                    raise Undefined(f"`{node.typed()}` does not hold. Widen the ranges.")
        except Undefined as error:
            last = YamlError(node.line, f"{MAX_ATTEMPTS:,} draws all failed: {error}")
        except FormulaError as error:
            raise YamlError(node.line, str(error)) from error
        else:
            return values
    raise last


def _parameter(node: YamlNode, values: dict[str, Value], luck: int) -> Value:
    if isinstance(node.value, dict) or not node.value:
        raise FormulaError("write a range such as `2..9` or `0.5..2 step 0.25`, a list, or a formula.")
    if isinstance(node.value, list):
        items = [item.typed() for item in node.value]
        if len(items) == 1 and ".." in items[0]:
            raise FormulaError(f"write the range without brackets: `{items[0]}`.")
        if any(isinstance(item.value, list) for item in node.value):
            raise FormulaError("a list means `pick one`. Put a vector or matrix in single quotes.")
        if any(set(re.findall(r"[^\W\d]\w*", item)) & values.keys() for item in items):
            return value(items[luck % len(items)], values)
        return literal(items[luck % len(items)])
    if re.fullmatch(r"\d+-\d+", node.value):
        raise FormulaError(
            f"write a range as `{node.value.replace('-', '..')}`, or a difference with spaces."
        )
    if not (match := re.fullmatch(_RANGE, node.value.strip())):
        return value(node.value, values)
    low, high, step = (value(match[end] or "1", values) for end in ("low", "high", "step"))
    if not all(isinstance(end, Fraction) for end in (low, high, step)):
        raise FormulaError("a range runs between plain numbers, as in `2..9`.")
    if step <= 0 or not (match["step"] or low % 1 == high % 1 == 0):
        raise FormulaError("this range needs a step above 0, as in `0.5..2 step 0.25`.")
    if high < low:
        raise Undefined(f"`{node.value}` is empty. Put the lower end first.")
    return low + luck % (int((high - low) / step) + 1) * step


def _hash(*words: str) -> int:
    """Unlike `random` and `hash`, this is the same in every Python."""
    return int.from_bytes(sha256("\0".join(words).encode(errors="surrogatepass")).digest())
