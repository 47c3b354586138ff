"""Slips that leave a spec valid, yet not what its author meant."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.findings import Finding
from grader.authoring.lint_markdown import lint_texts
from grader.bank import Bank
from grader.bank.advice import closest
from grader.encoding import to_text
from grader.kinds.base import Problem
from grader.reports.lessons import IMAGE_TYPES
from grader.result import Status

# Unquoted prose with ` #` in it, where YAML drops the rest of the line. Two spaces mark a real comment.
_CUT_SHORT = r"""[ -]*(title|prompt|text|feedback|claim|explanation): +[^'"|>\s#][^#]*[^\s#] #"""
_CODE_OR_ESCAPED_DOLLAR = r"(?s)```.*?```|`[^`]*`|\\\$"


def lint(bank: Bank, problem: Problem) -> Iterator[Finding]:
    file = problem.origin.file
    for number, line in enumerate(to_text(file.read_bytes()).split("\n"), 1):
        if re.match(_CUT_SHORT, line):
            fix = "Put the text in single quotes if that is part of it."
            yield Finding.warning(f"{file}:{number}", f"YAML drops everything from ` #` on. {fix}")
    yield from _lint_one(problem, problem)
    for leaf in problem.leaves():
        if leaf is not problem:
            yield from _lint_one(leaf, problem)
    yield from lint_texts(bank, problem)
    yield from _misfiled(bank, problem)


def _lint_one(part: Problem, whole: Problem) -> Iterator[Finding]:
    place = part.origin.place
    if part.figure and not (part.origin.file.parent / part.figure).is_file():
        yield Finding(f"{place(('figure',))}: there is no file {part.figure} beside the spec. Add it.")
    elif part.figure and Path(part.figure).suffix.lower() not in IMAGE_TYPES:
        yield Finding(f"{place(('figure',))}: the page cannot show this. Save it as SVG, PNG or JPEG.")
    if not whole.parameters and (match := re.search(r"<<\w+>>", part.question())):
        fix = "Add `parameters` if it is a placeholder."
        yield Finding.warning(place(("prompt",)), f"students will see `{match[0]}` as it is. {fix}")
    for name in whole.parameters:
        if match := re.search(rf"\{{\{{ *{name} *\}}\}}|\$\{{{name}\}}", part.question()):
            yield Finding.warning(place(("prompt",)), f"students will see `{match[0]}`. Write `<<{name}>>`.")
    prose = re.sub(_CODE_OR_ESCAPED_DOLLAR, "", part.prompt)
    has_price = re.search(r"\$\d", prose)
    if prose.count("$") % 2 == 1 and not has_price:
        fix = "Close the formula, or write `\\$` for a dollar sign."
        yield Finding.warning(place(("prompt",)), f"the prompt has an odd number of `$`. {fix}")


def _misfiled(bank: Bank, problem: Problem) -> Iterator[Finding]:
    """A sample in the wrong place would otherwise never be run."""
    verdicts = [status.value for status in Status if status not in (Status.MISSING, Status.ERROR)]
    for path in sorted((bank.solutions / problem.id).glob("[!._]*")):
        if path.name not in verdicts:
            fix = f"File each sample in a folder named for its verdict: {', '.join(verdicts)}."
            yield Finding(f"{path}:1: this is never graded. {fix}")


def stray_solutions(bank: Bank, problems: list[Problem]) -> Iterator[Finding]:
    """Solutions named almost, but not quite, for a problem."""
    ids = {problem.id for problem in problems}
    known = ids | {Path(file).stem for file in bank.files}
    for path in sorted(bank.solutions.glob("[!._]*")):
        name = path.name if path.is_dir() else path.stem
        if name not in known and (guess := closest(name, ids)):
            yield Finding.warning(f"{path}:1", f"no problem has the id {name}. Did you mean {guess}?")
