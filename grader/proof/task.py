"""What a proof is checked against, and what is found of each step."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from grader.maths.exceptions import MathsError, MeaningError
from grader.maths.symbols import Symbol
from grader.maths.tree import Node, sym, walk

VERBATIM = "verbatim"
"""The `op` of a node that wraps a formula in the task's own letters, which a student's do not affect."""
FUNCTION = sym("Function")
"""Stands for the function that "the gradient" is of, which is the last one written."""


class UnclearError(MathsError):
    """A formula that may be right, but has no meaning that the checker is sure of."""


class LooseShapeError(MeaningError):
    """Shapes that do not fit, in a way that people often write and understand, such as A - λ."""


class Milestone(NamedTuple):
    name: str
    shows: tuple[Node, ...]
    after: tuple[str, ...]


class ProofTask(NamedTuple):
    """It is hashable, so that what depends on it alone is worked out once."""

    symbols: tuple[Symbol, ...]
    assume: tuple[Node, ...]
    goal: Node
    prompt: str = ""
    title: str = ""
    routes: tuple[tuple[Milestone, ...], ...] = ()
    names: tuple[tuple[str | Node, Node], ...] = ()
    """Phrases and other spellings, each with the formula that it stands for."""
    choices: tuple[Node, ...] = ()
    """Equations that a proof may state without proving them, such as one solution among several."""
    scalable: tuple[str, ...] = ()
    """Symbols whose sign and factor of 2 are the student's to choose."""


class StepMark(IntEnum):
    """What was found of a step, from the least to the most worth telling."""

    WORDS = 0
    FOLLOWS = 1
    TOO_SOON = 2  # it is what was to be proved
    TOO_FAR = 3  # no certificate was found, which may be our own limit
    DOUBTFUL = 4
    UNREAD = 5
    FALSE = 6


class Step(NamedTuple):
    line: int
    mark: StepMark
    message: str = ""
    is_certain: bool = True
    """False for a false step that another reading of the proof might save."""


class RouteProgress(NamedTuple):
    """Along one route. A place is the index of a step."""

    earned: dict[str, int]
    """The place of each milestone that earns credit."""
    unsure: int | None
    """A place that may hold a missing milestone in another form, or another route altogether."""


class Report(NamedTuple):
    """What was found of a proof or a chain."""

    steps: list[Step]
    working: list[int]
    """The places in `steps` of the lines that do some work, or of words that tell of some."""
    is_proved: bool
    """Whether the goal is stated, after working that leads to it."""
    is_close: bool = False
    """Whether a person might find that the working reaches the goal, though it is not stated."""
    routes: tuple[RouteProgress, ...] = ()
    timed_out: bool = False
    is_bare: bool = True
    """False if it has a sound line that is no copy of a hypothesis, even one that does no work."""


def relation(left: Node, sign: str, right: Node) -> Node:
    return Node("rel", (left, right), sign)


def is_equation(tree: Node) -> bool:
    return tree.op == "rel" and set(tree.text.split()) == {"="}


def differentiated(trees: Sequence[Node]) -> list[Node]:
    """What derivatives are taken with respect to."""
    return [part.args[1] for tree in trees for part in walk(tree) if part.op == "diff" and part.args[1:]]


def replaced(tree: Node, table: dict[Node, Node]) -> Node:
    """The tree with each part that is in `table` replaced, outermost first."""
    return table.get(tree) or tree._replace(args=tuple(replaced(arg, table) for arg in tree.args))
