"""Tests the tests: a small change to the reference must either lose marks or change nothing."""

import ast
import difflib
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.authoring.findings import Finding, Validation
from grader.authoring.likeness import Difference
from grader.authoring.mutation.behaviour import RightBehaviour, Witness, passes, recorded
from grader.authoring.mutation.mutants import Mutant, mutants
from grader.bank import Bank
from grader.encoding import to_text
from grader.errors import NoIsolation, SpecError, Unreadable
from grader.kinds.base import Answer, Context, Problem
from grader.kinds.code import Code
from grader.kinds.code.source import Source
from grader.result import Status

MAX_SHOWN = 6
# A mutant may loop for ever, so it gets only a few times as long as the right answers took.
_TIME_FACTOR = 5
_MIN_SECONDS = 0.25
_MAX_LANDMARK = 1e6  # a larger number in the reference would make a fresh call too slow
_HARMLESS = {Difference.SIGN: "sign", Difference.DRAW: "its random draws"}  # if the tests accept them


def try_mutants(bank: Bank, problem: Problem, context: Context, report: Validation) -> None:
    if not (file := bank.reference(problem)):
        return
    files = [file, *(sample for sample, status in bank.samples(problem) if status is Status.CORRECT)]
    answers = [bank.answer(problem, one) for one in files]
    for leaf in problem.programs():
        right = [problem.share(leaf, answer) for answer in answers]
        if not right[0]:
            continue
        # A mutant may delete the wrong file, so nobody's word for the reference covers it.
        run = _MutationRun(leaf, replace(context, trust=False), file, bank.solutions / problem.id / "correct")
        try:
            run.check([answer for answer in right if answer], report)
        except NoIsolation:
            message = "this machine cannot confine code, so no changed reference was tried on the tests."
            report.findings.append(Finding.warning(f"{file}:1", message))


class _MutationRun:
    def __init__(self, problem: Code, context: Context, file: Path, right_folder: Path) -> None:
        self.problem = problem
        self.context = context
        self.file = file
        self.right_folder = right_folder

    def check(self, answers: list[Answer], report: Validation) -> None:
        start = time.perf_counter()
        try:
            source, *others = (Source(answer).text for answer in answers)
            if not self._passes(source):
                return  # that is reported already, and every change would fail with it
            changed = mutants(source)
        except (Unreadable, SyntaxError):
            message = "this is not plain Python, so no change to it was tried on the tests. Save it as .py."
            report.findings.append(Finding.warning(f"{self.file}:1", message))
            return
        others = [other for other in others if self._passes(other)]
        enough = max(_MIN_SECONDS, _TIME_FACTOR * (time.perf_counter() - start))
        seconds = min(self.problem.seconds, enough)
        self.problem = replace(self.problem, limits=replace(self.problem.limits, seconds=seconds))
        survivors = [mutant for mutant in changed if self._passes(mutant.source)]
        findings = _most_useful_first(self._judge(source, others, survivors)) if survivors else []
        if more := findings[MAX_SHOWN:]:
            message = f"further changes keep full marks: {len(more)}. Mend the tests, and run again."
            findings[MAX_SHOWN:] = [Finding(f"{self.file}:1: {message}", fault=more[0].fault)]
        report.findings += findings
        report.checked.append(f"{len(changed)} mutants ({len(changed) - len(survivors)} caught)")

    def _passes(self, source: str) -> bool:
        try:
            return passes(self.problem, source, self.context)
        except (Unreadable, SpecError):
            return False

    def _judge(self, source: str, others: list[str], survivors: list[Mutant]) -> Iterator[Finding]:
        constants = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
        landmarks = [
            number for number in constants if isinstance(number, int | float) and abs(number) < _MAX_LANDMARK
        ]
        calls = recorded(self.problem, source, self.context)
        right = RightBehaviour(self.problem, self.context, [source, *others], calls, landmarks)
        if not right.trials:
            message = (
                "these changes keep full marks, and there is no call whose result could be compared "
                "(it is an object, or right answers disagree on it). Read the changes yourself."
            )
            diffs = "\n\n".join(_diff(source, mutant) for mutant in survivors[:MAX_SHOWN])
            yield Finding.warning(f"{self.file}:1", message, diffs)
            return
        for mutant in survivors:
            if witness := right.witness(mutant.source):
                yield self._finding(source, mutant, witness)

    def _finding(self, source: str, mutant: Mutant, witness: Witness) -> Finding:
        # In a parts answer, the code starts some way down the file.
        lines = [line.strip() for line in to_text(self.file.read_bytes()).split("\n")]
        changed = source.split("\n")[mutant.line - 1].strip()
        line = lines.index(changed, mutant.line - 1) + 1 if changed in lines[mutant.line - 1 :] else 1
        place = f"{self.file}:{line}"
        detail = f"{_diff(source, mutant)}\n\n{witness}"
        lead = "this change keeps full marks"
        fix = f"Add a check for it to {self.problem.tests_file}, or file it in {self.right_folder} if it is right."
        if lacks := witness.trial.lacks:
            trait = min(sorted(lacks), key=len)
            message = f"{lead}, and differs on an input that, unlike those tested, is not {trait}."
            return Finding.warning(place, f"{message} {fix}", detail)
        accepted = witness.trial.tested or b"up_to_sign(" in self.problem.tests_file.read_bytes()
        if witness.gap in _HARMLESS and accepted:
            message = f"{lead}, and differs only in {_HARMLESS[witness.gap]}."
            return Finding.warning(place, f"{message} {fix}", detail)
        return Finding(f"{place}: {lead}, though it behaves differently. {fix}", detail)


def _most_useful_first(findings: Iterator[Finding]) -> list[Finding]:
    """Faults first, and one for each line of the reference before a second for any."""
    seen: Counter[str] = Counter()

    def rank(finding: Finding) -> tuple[bool, int]:
        place = finding.text.partition(": ")[0]
        seen[place] += 1
        return not finding.fault, seen[place]

    return sorted(findings, key=rank)


def _diff(source: str, mutant: Mutant) -> str:
    lines = difflib.unified_diff(source.split("\n"), mutant.source.split("\n"), n=1, lineterm="")
    return "\n".join(list(lines)[2:]).rstrip()  # without the two lines that name files
