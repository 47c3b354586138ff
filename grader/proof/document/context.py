"""The words that are in place in one proof, though they would not be in every proof.

"Take the trace" explains nothing where no formula has a trace, and "by independence" needs a question that offers it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from grader.english import NEGATION
from grader.proof.document import narration, wording
from grader.proof.document.wording import compiled
from grader.proof.task import ProofTask

_NAMED_LAW = r"\b[Tt]he ([A-Za-z –-]{3,40}?) (?:inequality|theorem|law|identity|formula)\b"


class Context(NamedTuple):
    topics: frozenset[str]
    laws: str
    """A pattern for the clauses that the question makes true."""
    cited: str
    """A pattern for the hypotheses and theorems that may be named."""


def context_of(task: ProofTask, formulas: str) -> Context:
    kinds = [one.domain for one in task.symbols]
    kinds.append("has matrices" if any(one.shape for one in task.symbols) else "only numbers")
    matter = " ".join([task.title, task.prompt, formulas, *kinds])
    return Context(
        frozenset(" ".join(_lines_for("topics", matter)).split()),
        narration.as_clause("|".join(_lines_for("laws of a task", f"{task.prompt} {kinds}"))),
        _cited(task.prompt, task.title, "|".join(_lines_for("theorems", matter))),
    )


def _lines_for(section: str, matter: str) -> list[str]:
    return [line for cue, line in wording.pairs(section) if re.search(cue, matter, re.IGNORECASE | re.DOTALL)]


@lru_cache(maxsize=256)
def _cited(prompt: str, title: str, theorems: str) -> str:
    """What the question offers, and well-known theorems. Not one that it forbids, or asks to have proved."""
    parts = re.split(r"[.;]", prompt)
    offered = " ".join(one for one in parts if "without" not in one.lower() and not NEGATION.search(one))
    laws = [one for one in re.findall(_NAMED_LAW, offered) if one.lower() not in title.lower()]
    question = wording.plain_words(f"{title} {prompt}")
    unnamed = [one for one in theorems.split("|") if one and not compiled(one).search(question)]
    hypotheses = [f"(?:{line})(?: of (?:eigenvector|T(?: and T)?))?" for line in _lines_for("cited", offered)]
    return "|".join([*hypotheses, *filter(None, map(wording.plain_words, laws)), *unnamed, "given"])
