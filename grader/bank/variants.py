"""A spec that varies: which variant a student gets, and that variant's YAML, before it is typed."""

import re
import unicodedata
from fractions import Fraction
from hashlib import sha256

from grader.bank.document import YamlError, YamlNode
from grader.bank.parameter_formulas import FailedDraw, FormulaError, Value, holds, literal, value, written

# A closed set, so that `grade validate` can try every variant that a student may be given.
COUNT = 100
MAX_ATTEMPTS = 1000
_FIXED_KEYS = ("id", "kind", "points")
_RANGE = r"(?P<low>.+?)\s*(?:\.{2,3}|…|\sto\s)\s*(?P<high>.+?)(?:,?\s+(?:step|by)\s+(?P<step>.+))?"


def _variant_of(id: str, student: str, seed: int) -> int:
    """From 0 to COUNT - 1. The next seed gives the next variant."""
    name = unicodedata.normalize("NFC", student).strip().casefold()
    first = _hash(id.casefold(), name) if name else 0
    return (first + seed) % COUNT


def vary(keys: dict[str, YamlNode], student: str, seed: int) -> tuple[dict[str, YamlNode], dict[str, Value]]:
    """The spec's keys in this student's variant, and the values of its parameters. Raises YamlError."""
    id = next((node.typed() for key, node in keys.items() if key.casefold() == "id"), "")
    variant = _variant_of(id, student, seed)
    keys = dict(keys)
    drawn: dict[str, Value] = {}
    listed = _take(keys, "variants")
    if listed is not None:
        index, changes = _listed_variant(listed, variant)
        keys = _merged(keys, changes)
        drawn["variant"] = literal(str(index + 1))
    parameters = _take(keys, "parameters")
    require = _take(keys, "require")
    if parameters is not None:
        drawn |= _draw(parameters, _conditions(require), salt=f"{id.casefold()} {variant}")
    elif require is not None:
        raise YamlError(require.line, "`require` limits `parameters`, and there are none. Add them.")
    line = (parameters or listed or YamlNode("", 1)).line
    keys["parameters"] = YamlNode(
        {name: YamlNode(written(found), line) for name, found in drawn.items()}, line
    )
    return keys, drawn


def _listed_variant(listed: YamlNode, variant: int) -> tuple[int, dict[str, YamlNode]]:
    """Which item of `variants` this is, and the keys that it sets."""
    if not isinstance(listed.value, list) or len(listed.value) > COUNT:
        raise YamlError(listed.line, f"`variants` needs a list of 1 to {COUNT} items, each after `- `.")
    index = variant % len(listed.value)
    chosen = listed.value[index]
    if not isinstance(chosen.value, dict) or any(key.lower() in _FIXED_KEYS for key in chosen.value):
        raise YamlError(chosen.line, "a variant needs `key: value` lines other than id, kind and points.")
    return index, chosen.value


def _conditions(require: YamlNode | None) -> list[YamlNode]:
    if require is None:
        return []
    return require.value if isinstance(require.value, list) else [require]


def _take(keys: dict[str, YamlNode], name: str) -> YamlNode | None:
    """Removes a key, in any letter case, and gives its value unless that is empty."""
    for key in keys:
        if key.casefold() == name:
            node = keys.pop(key)
            return node if node.value else None
    return None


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
                    raise FailedDraw(f"`{node.typed()}` does not hold. Widen the ranges.")
        except FailedDraw as error:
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
        return _from_list(node.value, values, luck)
    if re.fullmatch(r"\d+-\d+", node.value):
        raise FormulaError(
            f"write a range as `{node.value.replace('-', '..')}`, or a difference with spaces."
        )
    if match := re.fullmatch(_RANGE, node.value.strip()):
        return _from_range(match, values, luck)
    return value(node.value, values)


def _from_list(nodes: list[YamlNode], values: dict[str, Value], luck: int) -> Value:
    items = [node.typed() for node in nodes]
    if len(items) == 1 and ".." in items[0]:
        raise FormulaError(f"write the range without brackets: `{items[0]}`.")
    if any(isinstance(node.value, list) for node in nodes):
        raise FormulaError("a list means `pick one`. Put a vector or matrix in single quotes.")
    picked = items[luck % len(items)]
    # If any item names a parameter, they are all formulas. Otherwise an item may be a word.
    names = re.findall(r"[^\W\d]\w*", " ".join(items))
    return value(picked, values) if any(name in values for name in names) else literal(picked)


def _from_range(match: re.Match[str], values: dict[str, Value], luck: int) -> Value:
    low, high, step = (value(match[end] or "1", values) for end in ("low", "high", "step"))
    if not all(isinstance(end, Fraction) for end in (low, high, step)):
        raise FormulaError("a range runs between plain numbers, as in `2..9`.")
    whole_ends = low.denominator == 1 and high.denominator == 1
    if step <= 0 or not (match["step"] or whole_ends):
        raise FormulaError("this range needs a step above 0, as in `0.5..2 step 0.25`.")
    if high < low:
        raise FailedDraw(f"`{match[0]}` is empty. Put the lower end first.")
    choices = int((high - low) / step) + 1
    return low + (luck % choices) * step


def _hash(*words: str) -> int:
    """Unlike `random` and `hash`, this is the same in every Python."""
    return int.from_bytes(sha256("\0".join(words).encode(errors="surrogatepass")).digest())
