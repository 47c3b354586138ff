"""A derivation or proof, checked line by line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.errors import SpecError, Unreadable
from grader.kinds import row_reduction
from grader.kinds.base import Answer, Context, Fault
from grader.kinds.derivation.keys import DerivationSpec, SpecReader
from grader.kinds.derivation.marks import mark
from grader.kinds.maths_keys import symbol_faults
from grader.maths.exceptions import MathsError
from grader.proof.task import Report, is_equation
from grader.result import Check, Result, Status

MAX_CHARACTERS = 30_000
MAX_LINES = 500
MAX_LINE_LENGTH = 3_000


class Derivation(DerivationSpec, frozen=True, kw_only=True):
    written_as = "steps"
    slow = True

    def _rows(self) -> row_reduction.RowReduction | None:
        return row_reduction.RowReduction.of(self, self.start, self.goal, self.min_steps)

    def how_to_answer(self) -> str:
        if self._rows():
            return row_reduction.HOW_TO_ANSWER
        return "Write one step a line, in plain text, Unicode or LaTeX, with any sentences that you need."

    def faults(self) -> Iterator[Fault]:
        if rows := self._rows():
            yield from rows.faults()
        else:
            yield from list(symbol_faults(self.symbols)) or SpecReader(self).all_faults()

    def deep_faults(self, context: Context) -> Iterator[Fault]:
        if self.start:
            return
        from grader.proof.audit import faults_of

        faults = [((key,), message) for key, message in faults_of(SpecReader(self).task())]
        yield from faults
        if not faults and self.judged(Answer.typed(self.goal), context).score:
            yield ("goal",), "the goal alone, with no working, earns marks. Put two milestones before it."

    def idle_answer(self) -> str:
        return self.start or self.goal

    def warnings(self, context: Context) -> Iterator[Fault]:
        if rows := self._rows():
            yield from rows.warnings()
        elif not self.start:
            from grader.proof.audit import doubts_about

            yield from (((key,), message) for key, message in doubts_about(SpecReader(self).task()))
        elif self.judged(Answer.typed(self.goal), context).status is Status.CORRECT:
            yield ("goal",), "the goal alone, with no working, gets full marks. Add `min_steps: 2`."

    def preview(self, text: str) -> list[str]:
        if rows := self._rows():
            return [f"${line}$" if line else "" for line in rows.preview(_within_limits(text))]
        from grader.proof.document.preview import preview

        return preview(SpecReader(self).symbols, _within_limits(text), is_proof=not self.start)

    def gist(self, text: str, checks: Sequence[Check]) -> str:
        lines = text.split("\n")
        doubtful = [lines[one.line - 1] for one in checks if one.line and one.status is not Status.CORRECT]
        return "\n".join(" ".join(line.split()).rstrip(".") for line in doubtful) or text

    def grade(self, answer: Answer, context: Context) -> Result:
        text = _within_limits(answer.text)
        if rows := self._rows():
            return rows.grade(text)
        return mark(self, self._as_chain(text) if self.start else self._as_proof(text), text)

    def _as_proof(self, text: str) -> Report:
        from grader.proof.checker import check

        try:
            return check(SpecReader(self).task(), text)
        except MathsError as error:
            raise SpecError(f"{self.origin.place(('assume',))}: {error}.") from error

    def _as_chain(self, text: str) -> Report:
        from grader.proof.chain import Ends, check_chain

        reader = SpecReader(self)
        task, start = reader.task(), reader.statement(self.start, ())
        ends = Ends(
            reader.formula(self.start, ()),
            reader.formula(self.goal, ()),
            reader.symbols,
            self.domain,
            task.assume,
        )
        report = check_chain(ends, text, task, self.min_steps)
        is_system = start.op == "and" and all(map(is_equation, start.args))
        if is_system and ends.leaves_out_equations(report):
            from grader.proof.checker import check

            # Elimination writes one consequence at a time, so it is a proof that the system gives the goal.
            with suppress(MathsError):
                report = check(task._replace(assume=(*task.assume, start)), text)
        return report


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
