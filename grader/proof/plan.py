"""What a proof is checked against, and what is found. A plan is hashable, so its instances are reused."""

import re
from enum import Enum
from typing import NamedTuple

from grader.maths.symbols import Symbol
from grader.maths.tree import Node


class PlanError(Exception):
    """The plan contradicts itself. It is never the student's fault."""


class Situation(NamedTuple):
    """Narrows the situation before it, by giving some symbols a formula or the name of a draw."""

    name: str
    lets: tuple[tuple[str, Node | str], ...]


class Milestone(NamedTuple):
    name: str
    after: tuple[str, ...]
    shows: tuple[Node, ...]
    anywhere: tuple[Node, ...] = ()
    nearly: tuple[Node, ...] = ()
    containing: tuple[Node, ...] = ()
    without: tuple[str, ...] = ()
    says: tuple[str, ...] = ()
    maybe: tuple[str, ...] = ()
    cue: tuple[str, ...] = ()
    where: str = ""
    opens: str = ""
    defines: str = ""
    multiplier: str = ""


class Mistake(NamedTuple):
    says: tuple[str, ...]
    unless: tuple[str, ...]
    feedback: str
    sure: bool


class Plan(NamedTuple):
    symbols: tuple[Symbol, ...]
    domain: str = "real"
    situations: tuple[Situation, ...] = ()
    routes: tuple[tuple[Milestone, ...], ...] = ()
    others: tuple[tuple[str, tuple[Node, ...]], ...] = ()
    """Further names, each with what it may stand for."""
    terms: tuple[tuple[str, tuple[Node, ...]], ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    background: tuple[str, ...] = ()


class Mark(Enum):
    """What was found of a step, from the least to the most worth telling."""

    WORDS = 0
    FOLLOWS = 1
    EARLY = 2  # a milestone, stated before those it rests on
    LEAP = 3  # true in the end, but not of what is known so far
    DOUBTFUL = 4
    UNREAD = 5
    FALSE = 6


class Step(NamedTuple):
    line: int
    mark: Mark
    message: str = ""


class Fact(NamedTuple):
    """A claim that is true somewhere, or an expression that was written down."""

    node: Node
    level: int
    step: int


def phrase(pattern: str) -> re.Pattern[str]:
    """A regular expression for whole words in any case, in which ` ... ` is a gap of a few words."""
    return re.compile(r"(?<!\w)(?:" + pattern.replace(" ... ", r"(?!\w).{1,70}?(?<!\w)") + r")(?!\w)", re.I)


def said(patterns: tuple[str, ...], text: str) -> bool:
    return any(phrase(pattern).search(text) for pattern in patterns)
