"""Whether a condition holds: a statement made of relations, joined by `and`, `or` and `not`.

The caller says how one relation is decided. A tree that is no such statement raises MeaningError.
"""

from collections.abc import Callable
from enum import IntEnum

from grader.maths.exceptions import MeaningError
from grader.maths.tree import Node, between_cases, branches, links


class Truth(IntEnum):
    FAILS = -1
    DOUBTFUL = 0
    HOLDS = 1

    @classmethod
    def of(cls, holds: bool | None) -> "Truth":
        if holds is None:
            return cls.DOUBTFUL
        return cls.HOLDS if holds else cls.FAILS

    def negated(self) -> "Truth":
        return Truth(-self)


Decide = Callable[[Node, str, Node], Truth]
"""Decides one relation from its left side, its sign and its right side."""


def truth_of(condition: Node, decide: Decide) -> Truth:
    match condition:
        case Node("rel"):
            cases = [min(decide(*link) for link in links(case)) for case in branches(condition)]
            return max(cases) if between_cases(condition.text) == "or" else min(cases)
        case Node("and" | "seq", parts):
            return min(truth_of(part, decide) for part in parts)
        case Node("or", parts):
            return max(truth_of(part, decide) for part in parts)
        case Node("not", (part,)):
            return truth_of(part, decide).negated()
        case _:
            raise MeaningError("A condition must be an equation or an inequality")
