"""Turns what the proof engine found into marks and feedback."""

from collections.abc import Iterator
from itertools import groupby

import msgspec

from grader.errors import Unreadable
from grader.kinds.derivation.spec import DerivationSpec, Milestone, SpecReader
from grader.proof.checker import check
from grader.proof.plan import Mark, Step
from grader.proof.progress import Progress
from grader.result import Check, Result, Status

_UNFINISHED_SHARE = 0.5
_UNSURE = (Mark.DOUBTFUL, Mark.UNREAD)
_LINES = {
    Mark.FOLLOWS: (Status.CORRECT, "follows"),
    Mark.EARLY: (Status.INCORRECT, "true, but not yet justified"),
    Mark.LEAP: (Status.INCORRECT, "does not follow"),
    Mark.DOUBTFUL: (Status.REVIEW, "in doubt"),
    Mark.UNREAD: (Status.REVIEW, "not understood"),
    Mark.FALSE: (Status.INCORRECT, "false"),
}


def mark_chain(spec: DerivationSpec, text: str) -> Result:
    from grader.proof.chain import Chain, Task

    reader = SpecReader(spec)
    ends = reader.formula(spec.start, ()), reader.formula(spec.goal, ())
    chain = Chain(Task(*ends, reader.symbols, spec.domain, reader.formulas(spec.assume, ()))).walk(text)
    steps = _readable(spec, chain.steps)
    if all(step.mark is Mark.WORDS for step in steps):
        raise Unreadable(f"There is no step in that. {spec.how_to_answer()}")
    false, unsure = _first(steps, Mark.FALSE), _first(steps, *_UNSURE)
    is_in_doubt = unsure is not None and (false is None or unsure < false)
    is_short = chain.arrived and (chain.sound < spec.min_steps > 1 or chain.is_copied_from(spec.prompt))
    is_done = chain.arrived and not is_short and false is None
    sound = 0 if chain.turned_back or is_short else chain.sound
    share = 1.0 if is_done and unsure is None else _UNFINISHED_SHARE * sound / (sound + 1)
    if unsure is not None and is_in_doubt:
        feedback = _doubting(steps[unsure])
    elif false is not None:
        feedback = f"Line {steps[false].line} does not follow from the line before it."
    elif is_short:
        feedback = f"That is the goal, but show the working: at least {max(spec.min_steps, 2)} steps."
    else:
        feedback = "Every step follows" + (
            ", to the goal." if is_done else ", but they do not end at the goal."
        )
    score = round(share * spec.points, 4)
    status = Status.REVIEW if is_in_doubt else Status.earned(score, spec.points)
    suggested = (spec.points if is_done else score) if is_in_doubt else None
    return Result(
        spec.id,
        status,
        score,
        spec.points,
        feedback,
        _lines(steps, text),
        suggested,
        notes=_notes(steps),
        timed_out=chain.timed_out,
    )


def mark_proof(spec: DerivationSpec, text: str) -> Result:
    report = check(SpecReader(spec).whole(), text)
    steps = _readable(spec, report.steps)
    routes = zip(spec.all_routes.values(), report.routes, strict=True)
    best = max((_Marks(*route, steps) for route in routes), key=_Marks.rank)
    checks = [*_lines(best.shown_steps(), text), *best.checks()]
    result = spec.tally(checks, best.feedback(), notes=_notes(best.shown_steps()), timed_out=report.timed_out)
    if best.doubt is None:
        return result
    suggested = round(spec.points * best.share(best.likely), 4)
    return msgspec.structs.replace(result, status=Status.REVIEW, suggested_score=suggested)


class _Marks:
    """What one route earns. Nothing after a false line counts, and nothing after a doubt is certain."""

    def __init__(self, milestones: list[Milestone], progress: Progress, steps: list[Step]) -> None:
        self.milestones, self.progress, self.steps = milestones, progress, steps
        self.false = _first(steps, Mark.FALSE)
        self.is_complete = len(progress.reached) == len(milestones)
        self.doubt = self._doubt()
        self.likely = self._before(self.false)
        self.certain = self.likely if self.doubt is None else self._before(self.doubt)

    def _doubt(self) -> int | None:
        """The first step that a person might read otherwise, to the student's gain or loss."""
        reached, last = self.progress.reached, self.milestones[-1].name
        found = [_first(self.steps, *_UNSURE, *[Mark.LEAP] * (self.is_complete and self.false is None))]
        if self.false is None:
            found += [step for name, step in self.progress.hinted.items() if name not in reached]
            early = self.progress.early.get(last)
            if (
                len(reached) == len(self.milestones) - 1
                and early
                and early > max(reached.values(), default=0) - 4
            ):
                found += [] if last in reached else [early]
        end = len(self.steps) if self.false is None else self.false
        return min((at for at in found if at is not None and at < end), default=None)

    def _before(self, fault: int | None) -> list[str]:
        names = [name for name, step in self.progress.reached.items() if fault is None or step < fault]
        return names[:-1] if fault is not None and len(names) == len(self.milestones) else names

    def share(self, names: list[str]) -> float:
        return sum(one.points for one in self.milestones if one.name in names) / sum(
            one.points for one in self.milestones
        )

    def rank(self) -> tuple[float, bool, int]:
        return (
            self.share(self.likely),
            self.doubt is not None,
            len(self.progress.reached) + len(self.progress.early),
        )

    def shown_steps(self) -> list[Step]:
        steps = list(self.steps)
        for at, step in enumerate(steps):
            is_made_good = step.mark is Mark.EARLY and self.is_complete
            if is_made_good or (step.mark is Mark.WORDS and at in self.progress.reached.values()):
                steps[at] = step._replace(mark=Mark.FOLLOWS)
        if self.doubt is not None and steps[self.doubt].mark.value < Mark.LEAP.value:
            message = (
                "This may be a step that is needed. Give it as a formula, after the steps that it rests on."
            )
            steps[self.doubt] = Step(steps[self.doubt].line, Mark.DOUBTFUL, message)
        return steps

    def checks(self) -> Iterator[Check]:
        due = {one.name for one in self.progress.available()}
        for one in self.milestones:
            at = self.progress.reached.get(one.name)
            if at is not None and one.name in self.certain:
                yield Check(
                    one.name, Status.CORRECT, one.points, one.points, f"Shown on line {self.steps[at].line}."
                )
            elif self.doubt is not None:
                yield Check(
                    one.name,
                    Status.REVIEW,
                    0.0,
                    one.points,
                    f"This depends on line {self.steps[self.doubt].line}.",
                )
            else:
                message = one.hint if one.name in due and self.false is None else ""
                message = "Not counted while a line is false." if at is not None else message
                yield Check(one.name, Status.INCORRECT, 0.0, one.points, message)

    def feedback(self) -> str:
        if self.doubt is not None:
            return _doubting(self.steps[self.doubt])
        if self.false is not None:
            kept = " The sound steps before it keep their credit." * bool(self.likely)
            return f"Line {self.steps[self.false].line} is false.{kept}"
        if self.is_complete:
            return "Every step that is needed is there, in order, and no line is false."
        leap = _first(self.steps, Mark.LEAP, Mark.EARLY)
        blame = (
            "" if leap is None else f"Line {self.steps[leap].line} is not justified by what comes before it. "
        )
        return f"{blame}The next step needed is: {self.progress.available()[0].name}."


def _doubting(step: Step) -> str:
    return f"I am not sure of line {step.line}. Reword it, or leave it for a person to mark."


def _readable(spec: DerivationSpec, steps: list[Step]) -> list[Step]:
    """Refuses an answer in which there are formulas, and none can be read."""
    if {step.mark for step in steps} - {Mark.WORDS} == {Mark.UNREAD}:
        step = next(step for step in steps if step.mark is Mark.UNREAD)
        raise Unreadable(f"Line {step.line}: {step.message} {spec.how_to_answer()}")
    return steps


def _first(steps: list[Step], *marks: Mark) -> int | None:
    return next((at for at, step in enumerate(steps) if step.mark in marks), None)


def _worst(steps: list[Step]) -> list[Step]:
    """For each line, the worst that was found on it."""
    lines = groupby(sorted(steps, key=lambda step: step.line), key=lambda step: step.line)
    return [max(found, key=lambda step: step.mark.value) for _, found in lines]


def _lines(steps: list[Step], text: str) -> list[Check]:
    typed = text.split("\n")
    has_false = _first(steps, Mark.FALSE) is not None
    checks = []
    for line, mark, message in _worst(steps):
        if mark is not Mark.WORDS:
            status, label = _LINES[mark]
            status = Status.PARTIAL if mark is Mark.EARLY and has_false else status
            message = "" if mark is Mark.FOLLOWS else message
            checks.append(
                Check(f"Line {line}: {label}", status, 0.0, 0.0, message, typed[line - 1].strip()[:300], line)
            )
    return checks


def _notes(steps: list[Step]) -> list[str]:
    lines = [str(step.line) for step in _worst(steps) if step.mark is Mark.WORDS]
    return [f"Nothing on line{'s' * (len(lines) > 1)} {', '.join(lines)} could be checked as a step."] * bool(
        lines
    )
