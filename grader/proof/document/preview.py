"""Shows how each line of a derivation is read, without judging it."""

import re
from collections.abc import Sequence

from grader.maths.exceptions import ReadError
from grader.maths.render.latex import latex
from grader.maths.symbols import Symbol
from grader.maths.tree import sym
from grader.proof.document import markup
from grader.proof.document.formula_reader import PREVIOUS, RUNNING, Notation
from grader.proof.document.sentences import SLOT, sentences
from grader.proof.task import replaced


def preview(symbols: Sequence[Symbol], document: str, *, is_proof: bool) -> list[str]:
    """The words of each line, with `$LaTeX$` for each formula that can be read, and no other `$`."""
    text = markup.plain(document, is_proof=is_proof)
    notation = Notation(symbols, text)
    lines = ["" for _ in document.split("\n")]
    for sentence in sentences(text, notation.words):
        for character, line in zip(sentence.words, sentence.lines, strict=True):
            is_formula = re.match(SLOT, character)
            lines[line - 1] += (
                _typeset(sentence.formula_at(character).text, notation) if is_formula else character
            )
    return [re.sub(r" (?=[,.;:])", "", " ".join(line.split())) for line in lines]


def _typeset(formula: str, notation: Notation) -> str:
    try:
        tree = replaced(notation.read(formula), {RUNNING: sym("l")})
    except ReadError:
        return formula
    return "$" + latex(tree).removeprefix(latex(PREVIOUS)).strip() + "$"
