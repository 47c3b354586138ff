"""Advice for a wrong answer that is right if it is read another way."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from grader.errors import Unreadable
from grader.kinds.numeric.against_key import judge
from grader.kinds.numeric.signs import other_signs
from grader.kinds.numeric.worked_out import PLAIN
from grader.maths.exceptions import MathsError, ReadError
from grader.maths.parse.number_reader import Numbers, read_numbers
from grader.maths.parse.reader import read
from grader.maths.parse.respellings import ADD_BRACKETS, OF_FORMULAS, OF_NUMBERS, respelt
from grader.maths.render.printer import show
from grader.maths.tree import walk
from grader.maths.values.matrices import shape
from grader.result import Status

if TYPE_CHECKING:
    from grader.kinds.numeric import Numeric


def advice_on_notation(spec: "Numeric", key: Numbers, given: Numbers, text: str) -> str:
    for key_text, other, advice in () if key.unit else other_signs(spec.answer, text, spec.unit):
        with suppress(MathsError):
            meant = read_numbers(other, shape(key.value), spec.labels, spec.prompt)
            if _is_right(spec, read_numbers(key_text), meant):
                return advice
    for other, advice in _respellings(text, given):
        with suppress(MathsError, Unreadable):
            if _is_right(spec, key, spec.read(other, key)):
                return advice
    return ""


def _is_right(spec: "Numeric", key: Numbers, given: Numbers) -> bool:
    status, _ = judge(spec, key, given)
    return status is Status.CORRECT


def _respellings(text: str, given: Numbers) -> Iterator[tuple[str, str]]:
    if text.strip().lstrip("-").replace(".", "").isdecimal():  # most wrong answers need no pattern compiled
        return
    yield from respelt(text, OF_NUMBERS)
    if any(part.op not in PLAIN for part in walk(given.tree)):
        yield from respelt(text, OF_FORMULAS)
        with suppress(ReadError):
            yield show(read(text, tight_products=True)), ADD_BRACKETS
