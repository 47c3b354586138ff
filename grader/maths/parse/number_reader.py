"""Reads a number, a list or a matrix as people type it, given the shape that is due.

Commas, spaces and line breaks each have several meanings. The text is read under all of them, and the
shape picks one reading. Where it leaves two with different values, the text is refused with a MathsError.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from grader.maths.exceptions import MathsError, MeaningError, ReadError, UnknownWordError
from grader.maths.parse.labels import without_labels
from grader.maths.parse.reader import read
from grader.maths.parse.wrapping import is_shown_alone, line_breaks, unwrapped
from grader.maths.symbols import ascii_name
from grader.maths.tree import CONSTANTS, Node, branches, joined, names, no_number, substitute, sym, walk
from grader.maths.values import matrices, rounding, scalars
from grader.maths.values.evaluate import Evaluator
from grader.maths.values.matrices import Value

if TYPE_CHECKING:
    from grader.maths.values.units import Factors

Shape = tuple[int, int]
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:%s\d{3})+(?!\d)"  # thousands, with a place for their separator
_THOUSANDS_GAP = r"(?:[ \u00a0\u2009\u202f]|\\,)"
_TIGHT_COMMA = re.compile(r"\d,\d")
_PADDED_GROUP = re.compile(r"\d,0\d")  # no listed value starts as 05 does, so this comma is inside a number
_AXES = {"x": 0, "y": 1, "z": 2}
_TIMES = r"\s*(?:[xX×*]|-?by-?|\\times)\s*"
# A comma inside a number is told from one between numbers only by the space after the second. Nor
# is that enough for `1,0, -1` or `1,0 and -1`, since a listed 0 is as likely as a decimal one.
_DOUBTFUL_COMMAS = r"(?s),[^\s\d}]|^(?=.*\d,0(?!\d)).*(?:, |\band\b|\bor\b)"
_LIKE_DECIMAL_COMMAS = r",0\d|\b0,\d+,\d|\d,\d+,? \d"
_WHICH_COMMAS = "I can't tell which commas part values: use a decimal point inside a number"


class Numbers(NamedTuple):
    """One reading of an answer."""

    tree: Node
    value: Value
    """A scalar, a column or a matrix: a row is stood upright."""
    rivals: tuple[Value, ...] = ()
    """Other values offered for the same place, as by `±(1, 2)`."""
    spaced: bool = False
    joins_commas: bool = False
    """Whether a comma was taken for part of a number."""
    unit: "Factors" = ()
    no_number: str = ""
    """`inf`, `-inf` or `DNE`, whose `value` is only a stand-in."""


def read_numbers(
    text: str,
    due: Shape | None = None,
    labels: Sequence[str] = (),
    prompt: str = "",
    *,
    with_unit: bool = False,
) -> Numbers:
    """The one reading that has the shape `due`; failing that, the plainest. Raises MathsError.

    `labels` name the entries of a list, so that labelled values may come in any order. A formula
    that `prompt` asks for may label a value too. Only `with_unit` are words read as a unit.
    """
    text, given = without_labels(unwrapped(text), lambda formula: is_shown_alone(formula, prompt))
    if text.endswith(")") and (restated := re.fullmatch(r"([^()\s]+) +\(([^()]+)\)", text)):
        with suppress(MathsError):  # 0.8 (80%) is no product
            if restated[1] != restated[2]:
                # The + keeps the sqrt of `sqrt (4)` from being set aside as a label.
                return read_numbers(restated.expand(r"+ \1 = \2"), due)
    if "10" in text and re.search(r"[×xX] ?10[-−]\d", text):
        raise ReadError("Write a power of ten with ^, as in 2 × 10^-3")
    if with_unit:
        from grader.maths.parse.unit_reader import respelled

        text = respelled(text, is_one_number=due == (1, 1))
    readings, errors = _readings(_in_signs(text, due), due, with_unit)
    if fitting := _of_shape(readings, due):
        return _in_label_order(_the_only(fitting, text), given, labels)
    if not readings:
        raise errors[0]
    if errors and readings[0].spaced and due == (1, 1):  # `1 1/2` is a misspelt number, not two numbers
        raise errors[0]
    is_matrix = matrices.shape(readings[0].value)[1] > 1
    if not is_matrix and _TIGHT_COMMA.search(text) and re.search(_LIKE_DECIMAL_COMMAS, text):
        raise ReadError(_WHICH_COMMAS)
    if len(set(given)) > 1:
        raise MeaningError("I can't tell which of those values is the answer; leave out the working")
    return readings[0]


def _of_shape(readings: list[Numbers], due: Shape | None) -> list[Numbers]:
    """Those that have the shape that is due or, if none is, the shape of the plainest."""
    if due is None and readings:
        due = matrices.shape(readings[0].value)
    return [one for one in readings if matrices.shape(one.value) == due]


def _the_only(readings: list[Numbers], text: str) -> Numbers:
    """The first reading. Raises ReadError if another has another value, or if its commas are in doubt."""
    first, *others = readings
    for other in others:
        if not matrices.equal(other.value, first.value):
            both = f"{matrices.describe(first.value)} or {matrices.describe(other.value)}"
            raise ReadError(f"That could mean {both}: use a decimal point, and no thousands separator")
    if first.joins_commas and re.search(_DOUBTFUL_COMMAS, text):
        raise ReadError(_WHICH_COMMAS)
    return first


def _readings(text: str, due: Shape | None, with_unit: bool) -> tuple[list[Numbers], list[MathsError]]:
    readings: list[Numbers] = []
    errors: list[MathsError] = []
    for spelling in _spellings(text, due):
        has_spaces = len(spelling.replace(", ", ",").split()) > 1
        joins_commas = bool(_TIGHT_COMMA.search(text)) and not _TIGHT_COMMA.search(spelling)
        for spaced in (False, True) if has_spaces else (False,):
            try:
                tree, unit = _tree_and_unit(spelling, spaced, with_unit)
                found = _numbers(tree, due, spaced)
                readings.append(found._replace(joins_commas=joins_commas, unit=unit))
            except UnknownWordError as error:
                errors.append(ReadError(f'I expected numbers, not the word "{error.word}"'))
            except ReadError as error:
                errors.append(ReadError(error.explain(spelling).removesuffix(".")))
            except MathsError as error:
                errors.append(error)
    return readings, errors


def _tree_and_unit(text: str, spaced: bool, with_unit: bool) -> tuple[Node, "Factors"]:
    if not with_unit:
        return read(text, spaced_lists=spaced), ()
    from grader.maths.parse.unit_reader import read_with_unit

    return read_with_unit(text, spaced_lists=spaced)


def _in_signs(text: str, due: Shape | None) -> str:
    """Words and letters that stand for signs, as signs: `50 by 50`, `3 x 10^5`, `80 percent`."""
    text = text.replace("{,}", ",").strip()
    if text.startswith("<") and text.endswith(">") and "," not in text:  # the reader knows <1, 2>
        text = f"({text[1:-1]})"
    if "·" in text:
        text = re.sub(r"\b0·(?=\d)", "0.", text)
    lines = text.splitlines()
    if len(lines) > 1 and all(line.lstrip().startswith("- ") for line in lines):
        raise ReadError("A dash before each line could be a minus sign or a bullet")
    if not any(one.isalpha() or one in "×*" for one in text):
        return text
    sizes = re.fullmatch(rf"(?:an? )?\(?(\d+(?:{_TIMES}\d+)+)\)?(?: matrix| array)?", text)
    expects_several = due[0] > 1 if due else "*" not in text
    if sizes and expects_several:
        return ", ".join(re.split(_TIMES, sizes[1]))
    text = re.sub(r"(?<=[\d.])\s*[xX]\s*(?=\d)", "*", text)
    return re.sub(r"(?i)\s*per ?cent\b", "%", text)


def _spellings(text: str, due: Shape | None) -> Iterator[str]:
    """The text under each meaning that its commas and line breaks may have."""
    for lines in line_breaks(text):
        has_tight_comma = _TIGHT_COMMA.search(lines)
        is_plain_decimal = due is None and re.search(r"^-?0,\d+$", lines)
        if not _PADDED_GROUP.search(lines) and not is_plain_decimal:
            yield lines
        if has_tight_comma:
            yield from _comma_meanings(lines)
        has_gap = len(lines.split()) > 1 or "\\," in lines
        if has_gap and re.fullmatch(rf"[-−+]?{_GROUPED % _THOUSANDS_GAP}(?:[.,]\d+)?", lines):
            yield re.sub(_THOUSANDS_GAP, "", lines).replace(",", ".")


def _comma_meanings(text: str) -> Iterator[str]:
    """The text with its commas as thousands separators, then as decimal commas."""
    is_tuple = re.fullmatch(r"[(\[{][^ ;]*[)\]}]", text) and not _PADDED_GROUP.search(text)
    if is_tuple:
        return
    ungrouped = re.sub(_GROUPED % ",", lambda number: number[0].replace(",", ""), text)
    if not _TIGHT_COMMA.search(ungrouped):
        yield ungrouped
    text = re.sub(_GROUPED % r"\." + r"(?=,\d)", lambda number: number[0].replace(".", ""), text)
    yield re.sub(r"(?<=\d),(?=\d)", ".", text)


def _numbers(tree: Node, due: Shape | None, spaced: bool) -> Numbers:
    if name := no_number(tree):
        return Numbers(tree, scalars.ZERO, no_number=name)
    letters = names(tree)
    if "j" in letters and "i" not in letters:  # numpy's imaginary unit
        tree, letters = substitute(tree, {"j": sym("i")}), letters - {"j"}
    if letters - CONSTANTS and any(part.op == "rel" for part in walk(tree)):
        raise MeaningError("I can't tell which value that gives: type the value alone")
    if letters - CONSTANTS:
        raise MeaningError("I expected numbers, not words or letters")
    evaluator = Evaluator()
    items = [_without_working(item, evaluator) for item in _items(tree)]
    values = [evaluator.value(one, {}) for item in items for one in branches(item)]
    are_offers = len(items) == 1 or tree.op == "or"
    tree = Node("set", tuple(items)) if tree.op == "set" else joined("seq", items)
    if are_offers and {matrices.shape(_upright(value)) for value in values} == {due}:
        first, *rivals = map(_upright, values)
        return Numbers(tree, first, tuple(rivals), spaced)
    has_both_signs = len(values) > len(items)
    if has_both_signs and len(items) > 1 and due == (len(items), 1):  # (±1, ±2) is two vectors
        upper, lower = (evaluator.value(one._replace(op="list"), {}) for one in branches(tree))
        return Numbers(tree, upper, (lower,), spaced)
    if len(values) > 1 and any(min(matrices.shape(value)) > 1 for value in values):
        raise MeaningError("Give one matrix, not several")
    value = values[0] if len(values) == 1 else matrices.matrix(map(matrices.entries, values))
    return Numbers(tree, _upright(value), (), spaced)


def _items(tree: Node) -> list[Node]:
    """The values side by side in `5, 2`, `5 and 2`, `{5, 2}` or `5 or 2`."""
    is_flat_list = tree.op == "list" and len(branches(tree)) > 1
    if tree.op in ("seq", "and", "or", "set") or is_flat_list:
        if not tree.args:
            raise MeaningError("There is no number in it")
        rows = [arg._replace(op="list") if arg.op == "set" else arg for arg in tree.args]
        return [item for row in rows for item in _items(row)]
    return [tree]


def _upright(value: Value) -> Value:
    return matrices.transpose(value) if matrices.shape(value)[0] == 1 else value


def _without_working(item: Node, evaluator: Evaluator) -> Node:
    """`8/10 = 0.8` as one side: the last, unless that only rounds an exact side before it."""
    if item.op != "rel":
        return item
    if set(item.text.split()) - {"=", "~"}:
        raise MeaningError("Give a value, not a range")
    sides = [(side, evaluator.value(side, {})) for side in item.args]
    for (_, before), (side, after) in pairwise(sides):
        exact, shown = rounding.parts(before), rounding.digits_of(side, after)
        if len(exact) != len(shown) or not all(map(rounding.is_restated, exact, shown)):
            raise MeaningError("The two sides of an = sign are not equal")
    last, shown_value = sides[-1]
    for side, value in sides[:-1]:
        if is_worked_out(side) and not matrices.equal(_upright(value), _upright(shown_value)):
            return side
    return last


def is_worked_out(tree: Node) -> bool:
    """Whether it leaves no matrix arithmetic, sum or derivative for the grader to do."""
    return not any(map(_is_work, walk(tree)))


def _is_work(node: Node) -> bool:
    tables = [arg for arg in node.args if any(inner.op == "list" for inner in walk(arg))]
    match node:
        case Node("over" | "diff"):
            return True
        case Node("list" | "seq" | "set"):
            return False
        case Node("mul" | "div" | "neg" | "pm") | Node("call", _, "transpose"):
            return len(tables) > 1  # one matrix may be scaled or turned
        case _:
            return bool(tables)


def _in_label_order(numbers: Numbers, given: list[str], labels: Sequence[str]) -> Numbers:
    """`λ2 = 2, λ1 = 5` is (5, 2)."""
    if len(given) < 2 or matrices.shape(numbers.value) != (len(given), 1):
        return numbers
    by_rank = {rank: at for at, label in enumerate(given) if (rank := _rank(label, labels)) is not None}
    if len(by_rank) < len(given):  # a label is unknown, or two are alike
        return numbers
    order = [by_rank[rank] for rank in sorted(by_rank)]
    values = matrices.entries(numbers.value)
    tree = numbers.tree
    if len(tree.args) == len(order):
        tree = tree._replace(args=tuple(tree.args[at] for at in order))
    return numbers._replace(tree=tree, value=matrices.vector(values[at] for at in order))


def _rank(given: str, labels: Sequence[str]) -> int | None:
    """Where a label belongs: by the spec's labels, its own number, or as x, y, z."""
    words = [ascii_name(word).casefold() for word in re.findall(r"[^\W_]+", given)]
    for at, label in enumerate(labels):
        if any(ascii_name(word).casefold() in words for word in label.split("|")):
            return at
    if digits := re.search(r"([0-9]{1,3}|[₀-₉])\}?$", given):
        return int(unicodedata.normalize("NFKC", digits[1]))
    return _AXES.get(given)
