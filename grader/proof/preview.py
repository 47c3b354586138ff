"""Shows how each line of a derivation is read, without judging it."""

import re

from grader.maths.exceptions import ReadError
from grader.maths.render.latex import latex
from grader.proof import markup
from grader.proof.dots import DOTS
from grader.proof.lexicon import Lexicon
from grader.proof.plan import Plan
from grader.proof.sentences import RELATION, sentences


def preview(plan: Plan, document: str) -> list[str]:
    """LaTeX for each line: empty for one with no formula that can be read."""
    text = markup.plain(document, verbatim=not plan.routes)
    lexicon = Lexicon(plan, text)
    lines: list[list[str]] = [[] for _ in document.split("\n")]
    for sentence in sentences(text, lexicon.vocabulary):
        for formula in sentence.formulas:
            continues = bool(re.match(RELATION, formula.text))
            try:
                tree = lexicon.trees("0 " * continues + formula.text)[0]
            except ReadError:
                continue
            if tree.args:
                lines[formula.line - 1].append(latex(tree)[continues:].replace(latex(DOTS), r"\dots "))
    return [r",\quad ".join(line) for line in lines]
