"""The answers that `grade validate` tries on a problem, each with the verdicts that it may get."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grader.authoring.findings import Finding
from grader.bank import Bank
from grader.errors import Unreadable
from grader.grading import grade
from grader.kinds.base import Answer, Problem
from grader.kinds.choice import Choice
from grader.kinds.numeric import Numeric
from grader.kinds.parts import Parts
from grader.result import Status

RIGHT = {Status.CORRECT}
NOT_RIGHT = {Status.PARTIAL, Status.INCORRECT, Status.INVALID, Status.REVIEW}


class Probe(NamedTuple):
    sort: str
    problem: Problem  # the whole, or one part
    answer: Answer
    allowed: Collection[Status]
    place: str
    fix: str


def leaves(problem: Problem) -> list[Problem]:
    return list(problem.named_parts().values()) or [problem]


def own_answer(leaf: Problem) -> str:
    """The answer that a numeric, choice or expression spec holds itself; empty for the other kinds."""
    if isinstance(leaf, Choice):
        return ", ".join(letter for letter, option in leaf.lettered().items() if option.correct)
    return str(getattr(leaf, "answer", ""))


def answer_to(leaf: Problem, problem: Problem, answer: Answer) -> Answer | None:
    """The share of an answer to `problem` that is for `leaf`."""
    if not isinstance(problem, Parts):
        return answer
    try:
        entries = problem.entries(answer.text)[0][leaf.id]
    except Unreadable:
        return None
    return Answer.typed(entries[0].text) if entries else None


def probes(bank: Bank, problem: Problem) -> Iterator[Probe | Finding]:
    if problem.handout:
        yield Finding.warning(
            problem.origin.place(("handout",)), "a handout has no key, so none was checked."
        )
        return
    if file := bank.reference(problem):
        fix = "It must get full marks: correct it, or the spec."
        fix += " This kind also works with no reference." * bool(own_answer(problem))
        yield Probe("reference", problem, bank.answer(problem, file), RIGHT, f"{file}:1", fix)
    elif not all(map(own_answer, leaves(problem))):
        wanted = bank.solutions / f"{problem.id}{problem.suffix}"
        more = " or that the tests catch wrong code" * any(leaf.kind == "code" for leaf in leaves(problem))
        message = f"nothing checked that a right answer gets full marks{more}. Add one as {wanted}."
        yield Finding.warning(problem.origin.place(), f"there is no reference, so {message}")
    for leaf in leaves(problem):
        yield from _from_spec(leaf)
    if problem.starter:
        place, fix = problem.origin.place(("starter",)), "Leave the work out of it, or check more."
        yield Probe("starter", problem, Answer.typed(problem.starter), NOT_RIGHT, place, fix)
    for file, status in bank.samples(problem):
        fix = f"It is filed as `{status}`: mend the problem, or file it under the verdict that it deserves."
        yield Probe("sample", problem, bank.answer(problem, file), {status}, f"{file}:1", fix)


def _from_spec(leaf: Problem) -> Iterator[Probe | Finding]:
    place = leaf.origin.place
    if key := own_answer(leaf):
        fix = "Write `answer` in the form that the spec asks of students."
        typed = key
        if isinstance(leaf, Numeric) and grade(leaf, key).status is Status.INVALID:
            # A key may be a sum, such as 3*4, that a student would have to work out.
            typed = leaf.key_in_decimals()
            if leaf.form != "arithmetic":
                message = f"`form: {leaf.form}` refuses `answer` as it is written, so `{typed}` was tried."
                yield Finding.warning(place(("answer",)), f"{message} {fix}")
        yield Probe("key", leaf, Answer.typed(typed), RIGHT, place(("answer",)), fix)
    for index, mistake in enumerate(getattr(leaf, "mistakes", ()) if key else ()):
        fix = "It must be read, and marked wrong: correct it, or remove it."
        wrong = {Status.INCORRECT, Status.PARTIAL}
        yield Probe("mistake", leaf, Answer.typed(mistake.answer), wrong, place(("mistakes", index)), fix)
    for index, point in enumerate(getattr(leaf, "rubric", ())):
        alone, fix = replace(leaf, rubric=[point]), "It must grade as labelled: reword it, or the claim."
        for number, example in enumerate(point.examples):
            label, at = RIGHT if example.met else {Status.INCORRECT}, ("rubric", index, "examples", number)
            yield Probe("example", alone, Answer.typed(example.answer), label, place(at), fix)
    if leaf.kind == "numeric" and _admits_zero(leaf):
        yield Finding.warning(place(("tolerance",)), "this tolerance gives full marks to 0. Tighten it.")
    if leaf.kind == "derivation" and grade(leaf, getattr(leaf, "goal", "")).status is Status.CORRECT:
        message = "the goal alone, with no working, gets full marks. Add `min_steps: 2`, or milestones."
        yield Finding.warning(place(("goal",)), message)
    if not key:
        fix = "Add a check that it fails."
        yield Probe("empty answer", leaf, Answer.typed(_nothing(leaf)), NOT_RIGHT, place(), fix)


def _admits_zero(numeric: Problem) -> bool:
    strict = replace(numeric, tolerance=None)
    return grade(numeric, "0").status is Status.CORRECT and grade(strict, "0").status is not Status.CORRECT


def _nothing(leaf: Problem) -> str:
    """An answer with no work in it, which is still not refused as blank."""
    if function := getattr(leaf, "function", ""):
        return f"def {function}(*args, **keywords):\n    pass\n"
    return str(getattr(leaf, "start", "")) or "I do not know."
