"""A derivation or proof, checked line by line."""

from collections.abc import Iterator

from grader.errors import SpecError, Unreadable
from grader.kinds.base import Answer, Context, Fault
from grader.kinds.derivation.spec import DerivationSpec, SpecReader
from grader.kinds.maths_keys import symbol_faults
from grader.proof.plan import PlanError
from grader.result import Result, Status

MAX_CHARACTERS = 30_000
MAX_LINES = 500
MAX_LINE_LENGTH = 3_000


class Derivation(DerivationSpec, frozen=True, kw_only=True):
    written_as = "steps"
    slow = True

    def how_to_answer(self) -> str:
        return "Write one step a line, in plain text, Unicode or LaTeX, with any sentences that you need."

    def faults(self) -> Iterator[Fault]:
        # One alias may serve two symbols here: the reading that is true decides.
        faults = [fault for name, one in self.symbols.items() for fault in symbol_faults({name: one})]
        yield from faults or SpecReader(self).all_faults()

    def idle_answer(self) -> str:
        return self.start or super().idle_answer()

    def warnings(self, context: Context) -> Iterator[Fault]:
        if self.goal and self.judged(Answer.typed(self.goal), context).status is Status.CORRECT:
            yield (
                ("goal",),
                "the goal alone, with no working, gets full marks. Add `min_steps: 2`, or milestones.",
            )

    def preview(self, text: str) -> list[str]:
        """LaTeX for the formulas of each line, as they were read."""
        from grader.proof.preview import preview

        return preview(SpecReader(self).whole(), _within_limits(text))

    def grade(self, answer: Answer, context: Context) -> Result:
        from grader.kinds.derivation.marks import mark_chain, mark_proof

        try:
            return (mark_proof if self.all_routes else mark_chain)(self, _within_limits(answer.text))
        except PlanError as error:
            raise SpecError(f"{self.origin.place(('situations',))}: {error}.") from error


def _within_limits(text: str) -> str:
    lines = text.split("\n")
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        raise Unreadable(
            f"That is too long: the limit is {MAX_LINES} lines and {MAX_CHARACTERS:,} characters."
        )
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise Unreadable(
                f"Line {number} is too long: the limit is {MAX_LINE_LENGTH:,} characters. Write one step a line."
            )
    return text
