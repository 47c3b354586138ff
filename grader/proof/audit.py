"""Checks a task itself: that its hypotheses can hold, and that its goal and milestones are true of them."""

from collections.abc import Iterator

from grader.maths.exceptions import MathsError
from grader.maths.render.printer import show
from grader.maths.tree import Node
from grader.proof.algebra.knowledge import Knowledge
from grader.proof.algebra.premises import parts, setting_of
from grader.proof.document.formula_reader import is_statement
from grader.proof.task import ProofTask

Finding = tuple[str, str]
"""The key of the spec, and what is wrong there."""


def faults_of(task: ProofTask) -> Iterator[Finding]:
    try:
        knowledge = Knowledge(setting_of(task))
    except MathsError as error:
        yield "assume", f"{error}."
        return
    if not knowledge.setting.examples(0) and knowledge.is_contradictory():
        yield "assume", "these hypotheses cannot all hold, so anything would follow from them."
        return
    milestones = [one for route in task.routes for step in route for one in step.shows]
    wanted = [("goal", one) for one in parts(task.goal)]
    wanted += [
        ("routes" if len(task.routes) > 1 else "milestones", one)
        for one in milestones
        if one not in task.choices
    ]
    for key, tree in wanted:
        try:
            if reason := _refutation(knowledge, tree):
                yield key, f"`{show(tree)}` is false. {reason} Correct it, or add to `assume`."
        except MathsError as error:
            yield key, f"`{show(tree)}` cannot be checked. {error}."


def _refutation(knowledge: Knowledge, tree: Node) -> str:
    if is_statement(tree):
        knowledge.clauses(tree)
        return knowledge.counterexample(tree)
    knowledge.value(tree)
    return ""


def doubts_about(task: ProofTask) -> Iterator[Finding]:
    """What could not be confirmed."""
    try:
        knowledge = Knowledge(setting_of(task))
        if not knowledge.setting.examples(0):
            yield (
                "assume",
                "no example of these hypotheses was found, so a false line will go to review. Can they all hold?",
            )
    except MathsError:
        return  # it is a fault, and is reported as one
