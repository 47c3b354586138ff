"""The `blank` of a handout: the form of a mathematical answer, with `?` for each value."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from grader.kinds.base import Problem
from grader.maths.exceptions import MathsError

_BLANKS = ("?", "[[?, ?], [?, ?]]", "? = ?", "{?}", "?, ?", "[{?}, {?}]")


def keys_with_blank(problem: Problem, *public: str) -> dict[str, Any]:
    """The public keys, and a blank that tells no more than `how_to_answer` does. Empty if no blank fits."""
    told = problem.how_to_answer()
    counts = [int(word) for word in told.split() if word.isdecimal()]
    lists = [f"[{', '.join('?' * count)}]" for count in counts]
    shapes = [*lists, *_BLANKS]
    with_unit = [f"{shape} m" for shape in ("?", "[[?, ?], [?, ?]]", *lists)]  # any unit stands for the key's
    for blank in (*shapes, *with_unit):
        with suppress(MathsError):  # a blank for another kind
            if replace(problem, answer=_filled(blank)).how_to_answer() == told:
                return problem.given_keys(*public) | {"blank": blank}
    return {}


def answer_from_blank(handout: Mapping[str, Any]) -> dict[str, Any] | None:
    return {"answer": _filled(str(handout["blank"]))} if "blank" in handout else None


def _filled(blank: str) -> str:
    return blank.replace("?", "0")
