"""Finds the formula that words such as "it", "the bracket" or "the second factor" stand for.

It is a guess. A wrong one makes a claim that does not follow, and a person is then asked.
"""

import re
from collections.abc import Iterator
from functools import partial

from grader.maths.tree import Node, names, sym, walk
from grader.proof.document import wording
from grader.proof.document.formula_reader import is_statement
from grader.proof.document.phrases import Phrases
from grader.proof.document.wording import compiled

_NOUN = "<ROLE>|matrix|vector|number|scalar|quantity|variable"
_PIECE = (
    "(?:first|second|middle|last) factor|(?:(?:last|final|this|that) )?sum|difference"
    "|(?:(?:term|expression|quantity) in )?(?:bracket|parenthesis)"
)
_HOLDS = "<THIS> (?:hold|is true)(?= for all)"


def resolve(phrases: Phrases) -> None:
    """Gives each verb a formula for its subject, where the sentence has one."""
    phrases.reword(
        rf"(?<!all )((?:(?:{_NOUN}) )+)(T|S)(?= (?:and T )?(?:is|has|commute)\b)",
        lambda match: match[2] if phrases.fits(match[1], match[2]) else match[0],
    )
    phrases.reword(
        r"(S)(?= (?:is (?:<COMPARISON>|<ADJECTIVE>)|has)\b)",
        lambda match: f"{match[1]} , {_first_side(phrases, match[1])}",
    )
    phrases.reword("(?<=with eigenvalue )S", lambda match: f"{_first_side(phrases, match[0])} , {match[0]}")
    phrases.reword("(for all (?:unit )?)(?:vector|direction)(?! T)", partial(_every_vector, phrases))
    # A free subscript is read as "for all", so it cannot be "for some".
    phrases.reword(
        "for some (T)", lambda one: one[0] if phrases.trees(one[1])[0].text in "ijk" else f"for {one[1]}"
    )
    phrases.words = wording.rewritten(phrases.words, wording.pairs("subjects"))
    phrases.replace(_HOLDS, lambda: _last_statement(phrases, _HOLDS))


def resolve_pieces(phrases: Phrases) -> None:
    subject = rf"({_PIECE})(?= C| is (?:T|<COMPARISON>|<ADJECTIVE>)\b)"

    def piece(words: str) -> Node | None:
        statement = _last_statement(phrases, subject)
        return next(_candidates(words, statement), None) if statement and statement.op == "rel" else None

    phrases.replace(subject, piece)
    phrases.join_continuations()


def _first_side(phrases: Phrases, word: str) -> str:
    """ "M = … is symmetric" says so of M."""
    (statement,) = phrases.slots_in(word)
    return phrases.slot(statement.tree.args[0], statement.line, is_worded=False)


def _every_vector(phrases: Phrases, match: re.Match[str]) -> str:
    letters = names(phrases.task.goal)
    vectors = [sym(one.name) for one in phrases.task.symbols if len(one.shape) == 1 and one.name in letters]
    return match[1] + " and ".join(phrases.slot(one, phrases.line, is_worded=False) for one in vectors)


def _last_statement(phrases: Phrases, pattern: str) -> Node | None:
    """The last one that was written before those words."""
    written = phrases.earlier + phrases.trees(compiled(pattern).split(phrases.words)[0])
    return next(filter(is_statement, reversed(written)), None)


def _candidates(words: str, statement: Node) -> Iterator[Node]:
    sides = statement.args[::-1]
    parts = [part for side in sides for part in walk(side)]
    match words.split():
        case [place, "factor"]:
            at = {"first": 0, "second": 1, "middle": 1, "last": -1}[place]
            yield from (part.args[at] for part in parts if part.op == "mul")
        case [*_, "sum"]:
            yield from (part for side in sides for part in reversed(list(walk(side))) if _is_sum(part))
        case ["difference"]:
            first, last = statement.args[0], statement.args[-1]
            if first.op == "add" and first.args[-1].op == "neg":
                yield first
            yield Node("add", (first, Node("neg", (last,))))
        case _:
            products = (part for part in parts if part.op in ("mul", "pow"))
            yield from (one for part in products for one in part.args if one.op == "add")


def _is_sum(tree: Node) -> bool:
    return tree.op == "over" and tree.text == "sum"
