"""Turns what the checker found into marks and feedback.

Nothing after a false line counts. Nothing after a doubt is certain, so a person decides, and the
suggested score is what the proof earns if the doubt falls in the student's favour.
"""

from collections.abc import Iterator
from itertools import groupby

from grader.errors import Unreadable
from grader.kinds.derivation.keys import DerivationSpec, MilestoneSpec
from grader.proof.task import Report, RouteProgress, Step, StepMark
from grader.result import Check, Result, Status

_UNFINISHED_SHARE = 0.5  # what ever more sound steps tend to, without the goal
_LINES = {
    StepMark.FOLLOWS: (Status.CORRECT, "follows"),
    StepMark.TOO_SOON: (Status.REVIEW, "not justified"),
    StepMark.TOO_FAR: (Status.REVIEW, "not justified"),
    StepMark.DOUBTFUL: (Status.REVIEW, "in doubt"),
    StepMark.UNREAD: (Status.REVIEW, "not understood"),
    StepMark.FALSE: (Status.INCORRECT, "false"),
}


def mark(spec: DerivationSpec, report: Report, text: str) -> Result:
    """Raises Unreadable if there is no step in the answer."""
    _refuse_if_empty(spec, report)
    routes = zip(spec.all_routes.values(), report.routes, strict=True)
    options: list[_Marks] = [_WithMilestones(report, *route) for route in routes] or [_Marks(report)]
    marks = max(options, key=lambda one: (one.share(len(report.steps)), one.doubt is not None))
    score = round(spec.points * marks.certain_share(), 4)
    return Result(
        spec.id,
        Status.earned(score, spec.points) if marks.doubt is None else Status.REVIEW,
        score,
        spec.points,
        marks.feedback(),
        [*marks.line_checks(text), *marks.milestone_checks(spec.points)],
        None if marks.doubt is None else round(spec.points * marks.suggested_share(), 4),
        timed_out=report.timed_out,
    )


def _refuse_if_empty(spec: DerivationSpec, report: Report) -> None:
    found = [step for step in report.steps if step.mark is not StepMark.WORDS]
    if not found:
        raise Unreadable(f"There is no step in that. {spec.how_to_answer()}")
    if all(step.mark is StepMark.UNREAD for step in found) and spec.start:
        raise Unreadable(f"Line {found[0].line}: {found[0].message} {spec.how_to_answer()}")


class _Marks:
    """For a proof or a chain with no milestones. A place is the index of a step."""

    def __init__(self, report: Report) -> None:
        self.report, self.steps = report, report.steps
        self.false = self.first(StepMark.FALSE)
        self.fault = self.first(*(one for one in StepMark if one > StepMark.FOLLOWS))
        self.doubt = self.find_doubt()

    def first(self, *marks: StepMark) -> int | None:
        return next((at for at, step in enumerate(self.steps) if step.mark in marks), None)

    def find_doubt(self) -> int | None:
        """The first step that a person might judge otherwise."""
        if self.fault is None:
            # Words at the end may say that the two sides are equal.
            ends_in_words = (
                self.steps[-1].mark is StepMark.WORDS and self.report.working and not self.report.timed_out
            )
            return (
                len(self.steps) - 1
                if not self.report.is_proved and (self.report.is_close or ends_in_words)
                else None
            )
        step = self.steps[self.fault]
        is_bare_goal = (
            self.report.is_bare
            and not self.report.working
            and all(one.mark <= StepMark.TOO_SOON for one in self.steps)
        )
        return None if (step.mark is StepMark.FALSE and step.is_certain) or is_bare_goal else self.fault

    def share(self, end: int) -> float:
        """What the steps before that place earn."""
        if self.report.is_proved and end == len(self.steps):
            return 1.0
        sound = len(
            {
                self.steps[at].line
                for at in self.report.working
                if at < end and self.steps[at].mark is StepMark.FOLLOWS
            }
        )
        return _UNFINISHED_SHARE * sound / (sound + 1)

    def certain_share(self) -> float:
        return self.share(len(self.steps) if self.fault is None else self.fault)

    def suggested_share(self) -> float:
        if self.false is None and self.report.is_close:
            return 1.0
        return self.share(len(self.steps) if self.false is None else self.false)

    def feedback(self) -> str:
        if self.doubt is not None and self.doubt == self.fault:
            line = self.steps[self.doubt].line
            is_complete = self.suggested_share() == 1 and all(
                step.mark in (StepMark.WORDS, StepMark.FOLLOWS, StepMark.UNREAD) for step in self.steps
            )
            lead = "The formulas that I can read are complete, but " if is_complete else ""
            return f"{lead}I am not sure of line {line}. Reword it, or leave it for a person to mark."
        if self.fault is not None and self.doubt is None:
            step = self.steps[self.fault]
            if step.mark is StepMark.TOO_SOON:
                return f"Line {step.line}: {step.message}"
            return f"Line {step.line} is false." + (
                " The sound steps before it keep their credit." if self.certain_share() else ""
            )
        return self.feedback_on_sound_steps()

    def feedback_on_sound_steps(self) -> str:
        if self.report.is_proved:
            return "Every step follows, to the goal."
        return "Every step follows, but they do not end at the goal." + (
            " State it." if self.report.is_close else ""
        )

    def line_checks(self, text: str) -> Iterator[Check]:
        """For each line, the worst that was found on it."""
        typed = text.split("\n")
        for line, group in groupby(
            sorted(self.steps, key=lambda step: step.line), key=lambda step: step.line
        ):
            steps: list[Step] = list(group)
            worst = max(step.mark for step in steps)
            if worst is not StepMark.WORDS:
                status, label = _LINES[worst]
                if worst is StepMark.TOO_SOON and self.doubt is None and self.false is None:
                    status = Status.INCORRECT
                messages = list(
                    dict.fromkeys(step.message for step in steps if step.mark is worst and step.message)
                )
                message = " ".join(messages if worst is StepMark.FOLLOWS else messages[:1])
                yield Check(
                    f"Line {line}: {label}", status, 0.0, 0.0, message, typed[line - 1].strip()[:300], line
                )

    def milestone_checks(self, points: float) -> Iterator[Check]:
        yield from ()


class _WithMilestones(_Marks):
    """What one route earns."""

    def __init__(self, report: Report, milestones: list[MilestoneSpec], progress: RouteProgress) -> None:
        self.milestones, self.progress = milestones, progress
        self.total = sum(one.points for one in milestones)
        super().__init__(report)

    def find_doubt(self) -> int | None:
        if self.fault is None:
            return self.progress.unsure
        step = self.steps[self.fault]
        is_bare_goal = (
            not self.progress.earned
            and self.progress.unsure is None
            and self.first(StepMark.TOO_FAR, StepMark.DOUBTFUL, StepMark.UNREAD) is None
        )
        return (
            None
            if (step.mark is StepMark.FALSE and step.is_certain)
            or (step.mark is StepMark.TOO_SOON and is_bare_goal)
            else self.fault
        )

    def earned(self, end: int) -> list[MilestoneSpec]:
        """The last is held back while there is a fault, wherever that is."""
        found = [one for one in self.milestones if self.progress.earned.get(one.name, end) < end]
        if end < len(self.steps) and sum(one.points for one in found) == self.total:
            found.remove(next(one for one in reversed(found) if one.points))
        return found

    def share(self, end: int) -> float:
        return sum(one.points for one in self.earned(end)) / self.total

    def feedback_on_sound_steps(self) -> str:
        missing = [one.name for one in self.milestones if one.name not in self.progress.earned]
        if not missing:
            return "Every step that is needed is there, and each follows."
        if self.doubt is None:
            return f"The next step needed is: {missing[0]}."
        line = self.steps[self.doubt].line
        return f"I did not find this step: {missing[0]}. A person should read on from line {line}."

    def milestone_checks(self, points: float) -> Iterator[Check]:
        certain = self.earned(len(self.steps) if self.fault is None else self.fault)
        for one in self.milestones:
            worth, place = round(points * one.points / self.total, 4), self.progress.earned.get(one.name)
            if place is not None and one in certain:
                yield Check(
                    one.name, Status.CORRECT, worth, worth, f"Shown on line {self.steps[place].line}."
                )
            elif self.doubt is not None:
                hint = f" {one.hint}" if place is None and self.fault is None else ""
                yield Check(
                    one.name,
                    Status.REVIEW,
                    0.0,
                    worth,
                    f"This depends on line {self.steps[self.doubt].line}.{hint}".strip(),
                )
            elif place is not None:
                yield Check(one.name, Status.INCORRECT, 0.0, worth, "Not counted while a line is false.")
            else:
                is_next = self.false is None and all(
                    step in certain for step in self.milestones[: self.milestones.index(one)]
                )
                yield Check(one.name, Status.INCORRECT, 0.0, worth, one.hint if is_next else "")
