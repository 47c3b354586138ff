"""Reads a number, a list or a matrix as people type it, given the shape that is due."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from grader.maths.exceptions import MathsError, MeaningError, ReadError, UnknownWordError
from grader.maths.parse.labels import without_labels
from grader.maths.parse.reader import read
from grader.maths.parse.wrapping import is_shown_alone, line_breaks, unwrapped
from grader.maths.symbols import ascii_name
from grader.maths.tree import CONSTANTS, Node, branches, call, joined, names, substitute, sym, walk
from grader.maths.values import matrices, rounding
from grader.maths.values.evaluate import Evaluator
from grader.maths.values.matrices import Value

Shape = tuple[int, int]
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:%s\d{3})+(?!\d)"
_TIMES = r"\s*(?:[xX×*]|-?by-?|\\times)\s*"
# A comma inside a number is told from one between numbers only by the space after the second. Nor
# is that enough for `1,0, -1` or `1,0 and -1`, since a listed 0 is as likely as a decimal one.
_DOUBTFUL_COMMAS = r"(?s),[^\s\d}]|^(?=.*\d,0(?!\d)).*(?:, |\band\b|\bor\b)"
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


def read_numbers(
    text: str, due: Shape | None = None, labels: Sequence[str] = (), prompt: str = ""
) -> Numbers:
    """The one reading that has the shape `due`; failing that, the plainest. Raises MathsError.

    `labels` name the entries of a list, so that labelled values may come in any order. A formula
    that `prompt` asks for may label a value too.
    """
    text, given = without_labels(unwrapped(text), lambda formula: is_shown_alone(formula, prompt))
    if text.endswith(")") and (restated := re.fullmatch(r"([^()\s]+) +\(([^()]+)\)", text)):
        with suppress(MathsError):  # 0.8 (80%) is no product
            if restated[1] != restated[2]:
                return read_numbers(restated.expand(r"\1 = \2"), due)
    readings, errors = _readings(_in_signs(text, due), due)
    fitting = [one for one in readings if due in (None, matrices.shape(one.value))]
    if due is None:
        fitting = [one for one in fitting if matrices.shape(one.value) == matrices.shape(fitting[0].value)]
    for other in fitting[1:]:
        if not matrices.equal(other.value, fitting[0].value):
            both = " or ".join(matrices.describe(one.value) for one in (fitting[0], other))
            raise ReadError(f"That could mean {both}: use a decimal point, and no thousands separator")
    if fitting and not (fitting[0].joins_commas and re.search(_DOUBTFUL_COMMAS, text)):
        return _in_label_order(fitting[0], given, labels)
    if fitting:
        raise ReadError(_WHICH_COMMAS)
    if not readings or (errors and readings[0].spaced and due == (1, 1)):
        raise errors[0]
    if re.search(r"\d,\d", text) and re.search(r",0\d|\b0,\d+,\d|\d,\d+,? \d", text):
        raise ReadError(_WHICH_COMMAS)
    if len(set(given)) > 1:
        raise MeaningError("I can't tell which of those values is the answer; leave out the working")
    return readings[0]


def _readings(text: str, due: Shape | None) -> tuple[list[Numbers], list[MathsError]]:
    readings: list[Numbers] = []
    errors: list[MathsError] = []
    for spelling in _spellings(text, due):
        for spaced in (False, True) if len(spelling.replace(", ", ",").split()) > 1 else (False,):
            try:
                found = _numbers(read(spelling, spaced_lists=spaced), due, spaced)
                joins_commas = bool(re.search(r"\d,\d", text)) and not re.search(r"\d,\d", spelling)
                readings.append(found._replace(joins_commas=joins_commas))
            except UnknownWordError as error:
                errors.append(ReadError(f'I expected numbers, not the word "{error.word}"'))
            except ReadError as error:
                errors.append(ReadError(error.explain(spelling).removesuffix(".")))
            except MathsError as error:
                errors.append(error)
    return readings, errors


def _in_signs(text: str, due: Shape | None) -> str:
    """Words and letters that stand for signs, as signs: `50 by 50`, `3 x 10^5`, `80 percent`."""
    text = text.replace("{,}", ",").strip()
    if text.startswith("<") and text.endswith(">"):
        text = f"({text[1:-1]})"
    if "·" in text or "×" in text:
        text = re.sub(r"\b0·(?=\d)", "0.", text)
        if re.search(r"× ?10[-−]\d", text):
            raise ReadError("Write a power of ten with ^, as in 2 × 10^-3")
    if len(lines := text.splitlines()) > 1 and all(line.lstrip().startswith("- ") for line in lines):
        raise ReadError("A dash before each line could be a minus sign or a bullet")
    if not any(one.isalpha() or one in "×*" for one in text):
        return text
    sizes = re.fullmatch(rf"(?:an? )?\(?(\d+(?:{_TIMES}\d+)+)\)?(?: matrix| array)?", text)
    if sizes and (due[0] > 1 if due else "*" not in text):
        return ", ".join(re.split(_TIMES, sizes[1]))
    text = re.sub(r"(?<=[\d.])\s*[xX]\s*(?=\d)", "*", text)
    return re.sub(r"(?i)\s*per ?cent\b", "%", text)


def _spellings(text: str, due: Shape | None) -> Iterator[str]:
    """The text under each meaning that its commas and line breaks may have."""
    for lines in line_breaks(text):
        tight_commas = "," in lines and re.search(r"\d,\d", lines)
        if not (tight_commas and re.search(r"\d,0\d|^-?0,\d+$" if due is None else r"\d,0\d", lines)):
            yield lines
        if tight_commas:
            yield from _comma_meanings(lines)
        if len(lines.split()) > 1 or "\\," in lines:
            gap = r"(?:[ \u00a0\u2009\u202f]|\\,)"
            if re.fullmatch(rf"[-−+]?{_GROUPED % gap}(?:[.,]\d+)?", lines):
                yield re.sub(gap, "", lines).replace(",", ".")


def _comma_meanings(text: str) -> Iterator[str]:
    is_tuple = re.fullmatch(r"[(\[{][^ ;]*[)\]}]", text) and not re.search(r"\d,0\d", text)
    if is_tuple:
        return
    ungrouped = re.sub(_GROUPED % ",", lambda number: number[0].replace(",", ""), text)
    if not re.search(r"\d,\d", ungrouped):
        yield ungrouped
    text = re.sub(_GROUPED % r"\." + r"(?=,\d)", lambda number: number[0].replace(".", ""), text)
    yield re.sub(r"(?<=\d),(?=\d)", ".", text)


def _numbers(tree: Node, due: Shape | None, spaced: bool) -> Numbers:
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
    if len(values) > len(items) > 1 and due == (len(items), 1):
        upper, lower = (evaluator.value(one._replace(op="list"), {}) for one in branches(tree))
        return Numbers(tree, upper, (lower,), spaced)
    if len(values) > 1 and {1} != {min(matrices.shape(value)) for value in values}:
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
    for part in walk(tree):
        tables = sum(any(inner.op == "list" for inner in walk(arg)) for arg in part.args)
        allowed = 1 if part.op in ("mul", "div", "neg", "pm") or part == call("transpose", *part.args) else 0
        if part.op in ("over", "diff") or (part.op not in ("list", "seq", "set") and tables > allowed):
            return False
    return True


def _in_label_order(numbers: Numbers, given: list[str], labels: Sequence[str]) -> Numbers:
    """`λ2 = 2, λ1 = 5` is (5, 2)."""
    if len(given) < 2 or matrices.shape(numbers.value) != (len(given), 1):
        return numbers
    ranks = [_rank(label, labels) for label in given]
    if -1 in ranks or len(set(ranks)) < len(ranks):
        return numbers
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    values = matrices.entries(numbers.value)
    tree = numbers.tree
    if len(tree.args) == len(order):
        tree = tree._replace(args=tuple(tree.args[at] for at in order))
    return numbers._replace(tree=tree, value=matrices.vector(values[at] for at in order))


def _rank(given: str, labels: Sequence[str]) -> int:
    """Where a label belongs: by the spec's labels, its own number, or as x, y, z. Else -1."""
    words = [ascii_name(word).casefold() for word in re.findall(r"[^\W_]+", given)]
    for at, label in enumerate(labels):
        if any(ascii_name(word).casefold() in words for word in label.split("|")):
            return at
    if digits := re.search(r"([0-9]{1,3}|[₀-₉])\}?$", given):
        return int(digits[1].translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")))
    return "xyz".find(given) if len(given) == 1 else -1
