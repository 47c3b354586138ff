"""What a sentence comes to: formulas, each with the part that it plays."""

from enum import Enum, auto
from typing import NamedTuple

from grader.maths.tree import Node, num

NOTHING = num(0)
"""The formula of an item that has none."""


class Role(Enum):
    CLAIM = auto()
    REASON = auto()
    EQUIVALENT = auto()  # to the claim before it
    REMARK = auto()  # it must be true, but earns nothing
    AIM = auto()
    SUPPOSED = auto()  # by "let", "for" or "take"
    ASSUMED = auto()  # by "assume", "suppose" or "if"
    RESULT = auto()  # an expression that a step is said to give
    OPENING = auto()  # an expression that the next line goes on from
    CHOSEN = auto()  # an expression that is said to be best
    MENTION = auto()
    EVERY = auto()  # the x of "for all x", or a statement that says which x
    CLOSING = auto()  # "as required"
    METHOD = auto()  # words that tell of working without showing it
    UNREAD = auto()


class Item(NamedTuple):
    role: Role
    line: int
    tree: Node = NOTHING
    is_worded: bool = False
    """Whether the formula is our reading of some words, and so may not be what was meant."""
    message: str = ""
