"""Tests the tests: a small change to the reference must either lose marks or change nothing."""

import ast
import difflib
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.authoring.findings import Finding, Validation
from grader.authoring.mutation.behaviour import Standard, Witness, passes
from grader.authoring.mutation.inputs import Call
from grader.authoring.mutation.likeness import Gap
from grader.authoring.mutation.mutants import Mutant, mutants
from grader.bank import Bank
from grader.errors import NoIsolation, Unreadable
from grader.kinds.base import Answer, Context, Problem
from grader.kinds.code import Code
from grader.kinds.code.source import Source
from grader.result import Status

MAX_SHOWN = 6
_HARMLESS = {Gap.SIGN: "sign", Gap.DRAW: "its random draws"}  # if the tests accept them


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
        run = _Run(leaf, replace(context, trust=False), file, bank.solutions / problem.id / "correct")
        try:
            run.check([answer for answer in right if answer], report)
        except NoIsolation:
            message = "this machine cannot confine code, so no changed reference was tried on the tests."
            report.findings.append(Finding.warning(f"{file}:1", message))


class _Run:
    def __init__(self, problem: Code, context: Context, file: Path, right_folder: Path) -> None:
        self.problem, self.context, self.file, self.right_folder = problem, context, file, right_folder

    def check(self, answers: list[Answer], report: Validation) -> None:
        calls: list[Call] = []
        start = time.perf_counter()
        try:
            source, *others = (Source(answer).text for answer in answers)
            if not self._passes(source, calls):
                return  # that is reported already, and every change would fail with it
            changed = mutants(source)
        except (Unreadable, SyntaxError):
            message = "this is not plain Python, so no change to it was tried on the tests. Save it as .py."
            report.findings.append(Finding.warning(f"{self.file}:1", message))
            return
        others = [other for other in others if self._passes(other)]
        seconds = min(self.problem.limits.seconds, max(0.25, 5 * (time.perf_counter() - start)))
        self.problem = replace(self.problem, limits=replace(self.problem.limits, seconds=seconds))
        survivors = [mutant for mutant in changed if self._passes(mutant.source)]
        findings = list(self._judge(source, others, calls, survivors)) if survivors else []
        # Faults first, and one for each line of the reference before a second for any.
        places = [finding.text.partition(": ")[0] for finding in findings]
        ranks = [(not f.fault, places[:i].count(places[i]), i) for i, f in enumerate(findings)]
        findings = [findings[index] for *_, index in sorted(ranks)]
        if more := findings[MAX_SHOWN:]:
            message = f"further changes keep full marks: {len(more)}. Mend the tests, and run again."
            findings[MAX_SHOWN:] = [Finding(f"{self.file}:1: {message}", fault=more[0].fault)]
        report.findings += findings
        report.checked.append(f"{len(changed)} mutants ({len(changed) - len(survivors)} caught)")

    def _passes(self, source: str, calls: list[Call] | None = None) -> bool:
        try:
            return passes(self.problem, source, self.context, calls)
        except Unreadable:
            return False

    def _judge(
        self, source: str, others: list[str], calls: list[Call], survivors: list[Mutant]
    ) -> Iterator[Finding]:
        constants = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
        landmarks = [number for number in constants if isinstance(number, int | float) and abs(number) < 1e6]
        standard = Standard(self.problem, self.context, [source, *others], calls, landmarks)
        if not standard.trials:
            message = (
                "these changes keep full marks, and there is no call whose result could be compared "
                "(it is an object, or right answers disagree on it). Read the changes yourself."
            )
            diffs = "\n\n".join(_diff(source, mutant) for mutant in survivors[:MAX_SHOWN])
            yield Finding.warning(f"{self.file}:1", message, diffs)
            return
        for mutant in survivors:
            if witness := standard.witness(mutant.source):
                yield self._finding(source, mutant, witness)

    def _finding(self, source: str, mutant: Mutant, witness: Witness) -> Finding:
        # In a parts answer, the code starts some way down the file.
        lines = [line.strip() for line in self.file.read_text("utf-8", "replace").split("\n")]
        changed = source.split("\n")[mutant.line - 1].strip()
        line = lines.index(changed, mutant.line - 1) + 1 if changed in lines[mutant.line - 1 :] else 1
        place, detail = f"{self.file}:{line}", f"{_diff(source, mutant)}\n\n{witness}"
        lead = "this change keeps full marks"
        fix = f"Add a check for it to {self.problem.tests_file}, or file it in {self.right_folder} if it is right."
        if lacks := witness.trial.lacks:
            message = f"{lead}, and differs on an input that, unlike those tested, is not {min(lacks, key=_brevity)}."
            return Finding.warning(place, f"{message} {fix}", detail)
        accepted = witness.trial.tested or b"up_to_sign(" in self.problem.tests_file.read_bytes()
        if witness.gap in _HARMLESS and accepted:
            return Finding.warning(
                place, f"{lead}, and differs only in {_HARMLESS[witness.gap]}. {fix}", detail
            )
        return Finding(f"{place}: {lead}, though it behaves differently. {fix}", detail)


def _brevity(text: str) -> tuple[int, str]:
    return len(text), text


def _diff(source: str, mutant: Mutant) -> str:
    lines = difflib.unified_diff(source.split("\n"), mutant.source.split("\n"), n=1, lineterm="")
    return "\n".join(list(lines)[2:]).rstrip()
