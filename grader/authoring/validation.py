"""Proves that each problem grades as meant, and reports every fault in one pass."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.authoring.findings import Finding, Validation
from grader.authoring.lint import lint, stray_solutions
from grader.authoring.lint_markdown import lint_lessons
from grader.authoring.probes import PlacedProbe, probes
from grader.bank import Bank, load_bank, matching
from grader.errors import GraderError, SpecError
from grader.grading import grade
from grader.kinds.base import Context, Problem
from grader.result import Result, Status

SLOW_VARIANTS = 10  # how many variants of a slow kind are graded; all are read


def select(target: Path | None, folder: Path | None = None) -> tuple[Bank, Path]:
    """The bank that `target` is or lies in, and the part of it to check. Raises GraderError if there is none."""
    if target is None:
        bank = load_bank(folder)
        return bank, bank.folder
    if target.is_file():
        bank = load_bank(folder or _bank_around(target))
        if not any(target.samefile(file) for file in bank.files):
            raise GraderError(f"{target} is not a .yaml spec in the bank {bank.folder}.")
        return bank, target
    bank = load_bank(target)
    if not bank.solutions.is_dir() and (above := bank.folder.resolve().parent).name == "problems":
        return load_bank(above), target
    return bank, bank.folder


def _bank_around(spec: Path) -> Path:
    """The nearest `problems` folder within three levels, else the spec's own folder."""
    return next((folder for folder in spec.resolve().parents[:3] if folder.name == "problems"), spec.parent)


def bank_findings(
    bank: Bank, within: Path, only: Collection[str] = (), reserved: Collection[str] = ()
) -> tuple[list[Problem], list[Finding]]:
    """The problems under `within` that load, and what is wrong with the rest and with the folders."""
    problems, faults = bank.scan(thorough=True)
    faults += [
        f"{problem.origin.place(('id',))}: `grade {problem.id}` is a command. Choose another id."
        for problem in problems
        if problem.id in reserved
    ]
    findings = [Finding(fault) for fault in faults]
    lessons = [] if only else list(lint_lessons(bank, within))
    if within == bank.folder and not only:
        return problems, findings + lessons + list(stray_solutions(bank, problems))
    files = {file for file in map(Path, bank.files) if file.resolve().is_relative_to(within.resolve())}
    ids = {file: file.stem for file in files} | {p.origin.file: p.id for p in problems}
    wanted = matching([ids[file] for file in files], only)
    files = {file for file in files if ids[file] in wanted}
    places = tuple(f"{file}:" for file in files)
    problems = [problem for problem in problems if problem.origin.file in files]
    return problems, [finding for finding in findings if finding.text.startswith(places)] + lessons


def validate(bank: Bank, problem: Problem, context: Context | None = None, mutate: bool = True) -> Validation:
    """Everything that can be checked of one problem. What goes wrong is a finding, and is not raised."""
    context = context or Context()
    report = Validation()
    report.findings += lint(bank, problem)
    try:
        _try_answers(bank, problem, context, report)
        if problem.parameters and not report.faults:
            _try_variants(bank, problem, context, report)
        if mutate and not problem.handout:
            _try_mutants(bank, problem, context, report)
    except SpecError as error:
        report.findings += map(Finding, error.faults)
    except GraderError as error:
        report.findings.append(Finding(f"{problem.origin.place()}: it could not be checked. {error}"))
    return report


def _try_answers(bank: Bank, problem: Problem, context: Context, report: Validation) -> None:
    tried: Counter[str] = Counter()
    errors = set()
    for probe in probes(bank, problem, context):
        if isinstance(probe, Finding):
            report.findings.append(probe)
            continue
        tried[probe.sort] += 1
        result = grade(probe.problem, probe.answer, context)
        if result.provisional:
            message = f"free text was not checked. {_why(result)}"
            report.findings.append(Finding.warning(problem.origin.place(), message))
            return
        if result.status in probe.allowed:
            continue
        if result.status is not Status.ERROR or _why(result) not in errors:  # one broken test, told once
            report.findings.append(_failed(probe, result))
        errors.add(_why(result))
    report.checked += [sort if count == 1 else f"{count} {sort}s" for sort, count in tried.items()]


def _failed(probe: PlacedProbe, result: Result) -> Finding:
    if result.status is Status.ERROR:
        place = probe.problem.origin.place()
        return Finding(f"{place}: grading the {probe.sort} failed. Mend what is named below.", _why(result))
    marks = f"`{result.status}` ({result.score:g} of {result.max_score:g})"
    return Finding(f"{probe.place}: this {probe.sort} gets {marks}. {probe.fix}", _why(result))


def _why(result: Result) -> str:
    lines = [f"Read as: {result.read_as}"] if result.read_as else []
    lines.append(result.feedback)
    for check in result.checks:
        if check.max_score and check.status is not Status.CORRECT:
            lines.append(f"{check.name.rstrip('.')}: {check.message}")
    return "\n".join(filter(None, lines))


def _seeded_variants(bank: Bank, problem: Problem) -> Iterator[tuple[int, Problem]]:
    """Each distinct variant, with the first seed that gives it. Raises SpecError if any is at fault."""
    from grader.bank.variants import COUNT

    seen = []
    for seed in range(COUNT):
        try:
            variant = bank.load(problem.origin.file, seed=seed)
        except SpecError as error:
            raise SpecError(*(f"{fault} (With --seed {seed}.)" for fault in error.faults)) from error
        if variant.parameters not in seen:
            seen.append(variant.parameters)
            yield seed, variant


def _try_variants(bank: Bank, problem: Problem, context: Context, report: Validation) -> None:
    every = list(_seeded_variants(bank, problem))
    slow = any(leaf.slow for leaf in problem.leaves())
    graded = every[:SLOW_VARIANTS] if slow else every
    summary = f"{len(every)} variants"
    if len(graded) < len(every):
        summary += f" ({len(graded)} graded)"
    report.checked.append(summary)
    first_asked: dict[str, tuple[int, list[str]]] = {}  # for each question, a seed and its key
    for seed, variant in graded:
        found = Validation()
        _try_answers(bank, variant, context, found)
        drawn = ", ".join(f"{name} = {value}" for name, value in variant.parameters.items())
        report.findings += [
            Finding(f"{f.text} (With --seed {seed}: {drawn}.)", f.detail) for f in found.faults
        ]
        key = [leaf.key() for leaf in variant.leaves()]
        first_seed, first_key = first_asked.setdefault(variant.question(), (seed, key))
        if first_key != key:
            message = f"seeds {first_seed} and {seed} ask the same question but want different answers."
            fix = "Put every parameter that the answer depends on into the prompt."
            report.findings.append(Finding(f"{problem.origin.place(('prompt',))}: {message} {fix}"))
        if report.faults:
            return


def _try_mutants(bank: Bank, problem: Problem, context: Context, report: Validation) -> None:
    if problem.programs():
        from grader.authoring.mutation.survivors import try_mutants

        try_mutants(bank, problem, context, report)
