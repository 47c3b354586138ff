"""The answers that `grade validate` tries on a problem, each with the verdicts that it may get."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.authoring.findings import Finding
from grader.bank import Bank
from grader.kinds.base import NOT_RIGHT, RIGHT, Answer, Context, Problem
from grader.result import Status


class PlacedProbe(NamedTuple):
    sort: str
    problem: Problem  # the whole, or one part
    answer: Answer
    allowed: Collection[Status]
    place: str
    fix: str


def probes(bank: Bank, problem: Problem, context: Context) -> Iterator[PlacedProbe | Finding]:
    """The reference, what the spec itself holds, the starter and the samples, with findings on the way."""
    if problem.handout:
        place = problem.origin.place(("handout",))
        yield Finding.warning(place, "a handout has no key, so none was checked.")
        return
    yield from _reference(bank, problem)
    for leaf in problem.leaves():
        yield from _from_spec(leaf, context)
    if problem.starter:
        place = problem.origin.place(("starter",))
        fix = "Leave the work out of it, or check more."
        yield PlacedProbe("starter", problem, Answer.typed(problem.starter), NOT_RIGHT, place, fix)
    for file, status in bank.samples(problem):
        fix = f"It is filed as `{status}`: mend the problem, or file it under the verdict that it deserves."
        yield PlacedProbe("sample", problem, bank.answer(problem, file), {status}, f"{file}:1", fix)


def _reference(bank: Bank, problem: Problem) -> Iterator[PlacedProbe | Finding]:
    if file := bank.reference(problem):
        fix = "It must get full marks: correct it, or the spec."
        if problem.key():
            fix += " This kind also works with no reference."
        yield PlacedProbe("reference", problem, bank.answer(problem, file), RIGHT, f"{file}:1", fix)
    elif not all(leaf.key() for leaf in problem.leaves()):
        unchecked = "a right answer gets full marks"
        if problem.programs():
            unchecked += " or that the tests catch wrong code"
        wanted = bank.solutions / f"{problem.id}{problem.suffix}"
        message = f"there is no reference, so nothing checked that {unchecked}. Add one as {wanted}."
        yield Finding.warning(problem.origin.place(), message)


def _from_spec(leaf: Problem, context: Context) -> Iterator[PlacedProbe | Finding]:
    place = leaf.origin.place
    for key, message in leaf.deep_faults(context):
        yield Finding(f"{place(key)}: {message}")
    for key, message in leaf.warnings(context):
        yield Finding.warning(place(key), message)
    for probe in leaf.probes():
        asked, answer = probe.narrowed or leaf, Answer.typed(probe.answer)
        yield PlacedProbe(probe.sort, asked, answer, probe.allowed, place(probe.place), probe.fix)
