"""The keys of an `expression` spec, and the faults that they can have."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from grader.kinds.base import Answer, Context, Fault, Probe, Problem, Typed
from grader.kinds.blanks import answer_from_blank, keys_with_blank
from grader.kinds.expression.expected import Expected
from grader.kinds.expression.judge import judge
from grader.kinds.expression.reading import read_answer
from grader.kinds.expression.required_form import Form, shortfall
from grader.kinds.maths_keys import Domain, Mistake, SymbolSpec, declared, symbol_faults
from grader.maths.compare.equivalence import flaw, sort_of
from grader.maths.exceptions import MathsError
from grader.maths.parse.inference import read_key
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.reader import read
from grader.maths.render.latex import latex
from grader.maths.render.printer import show
from grader.maths.symbols import ascii_name, greek_name
from grader.result import Result, Status

_HOW_TO_TYPE = {
    "expression": "Type an expression",
    "statement": "Type an equation or inequality; join several with `and` or `or`",
    "set": "Type a set, as in {a, b}",
    "list": "Type a list, as in [a, b]",
}


class Expression(Problem, frozen=True, kw_only=True):
    written_as = "formula"

    answer: Typed
    domain: Domain = "real"
    symbols: dict[str, SymbolSpec] = {}
    assume: list[Typed] = []
    up_to: Literal["sign", "scale"] | None = None
    form: Form | None = None
    variable: str = ""
    forbid: list[str] = []
    mistakes: list[Mistake] = []

    def grade(self, answer: Answer, context: Context) -> Result:
        expected = self.expected()
        given = read_answer(answer.text, expected, self._how_to_answer(expected))
        if self.handout:  # its key is a stand-in, which says nothing of the letters or the value that are due
            return self.verdict(Status.REVIEW, "", read_as=show(given.tree))
        status, feedback, timed_out = judge(self, expected, given)
        return self.verdict(status, feedback, read_as=show(given.tree), timed_out=timed_out)

    def preview(self, text: str) -> list[str]:
        expected = self.expected()
        return [latex(read_answer(text, expected, self._how_to_answer(expected)).tree)]

    def expected(self) -> Expected:
        """Raises MathsError if `answer` or `assume` cannot be read."""
        tree, symbols = read_key(self.answer, declared(self.symbols), self.assume)
        return Expected(
            tree=tree,
            text=self.answer,
            symbols=symbols,
            assume=[read(one, symbols) for one in self.assume],
            domain=self.domain,
            up_to=self.up_to or "",
            variable=ascii_name(self.variable),
            prompt=self.prompt,
        )

    def how_to_answer(self) -> str:
        return self._how_to_answer(self.expected())

    def _how_to_answer(self, expected: Expected) -> str:
        how = _HOW_TO_TYPE[expected.sort]
        if expected.sort == "expression" and expected.tree.op in ("list", "seq"):
            how = "Type a vector as (a, b), or a matrix as [[a, b], [c, d]]"
        if self.symbols:
            how += ", using " + ", ".join(greek_name(ascii_name(name)) for name in self.symbols)
        return f"{how}. Plain text such as sqrt(a^2 + 1)/(2*b), Unicode and LaTeX all work."

    def probes(self) -> Iterator[Probe]:
        yield from super().probes()
        for index, mistake in enumerate(self.mistakes):
            yield mistake.probe(index)

    def handout_keys(self) -> dict[str, Any]:
        return keys_with_blank(self, "symbols")

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        return answer_from_blank(handout)

    def faults(self) -> Iterator[Fault]:
        if faults := list(symbol_faults(self.symbols)):
            yield from faults
            return
        try:
            expected = self.expected()
        except MathsError as error:
            yield (self._unreadable_key(),), f"this cannot be read. {error}."
            return
        yield from self._faults_of_meaning(expected)
        yield from self._faults_of_form(expected)
        for index, mistake in enumerate(self.mistakes):
            try:
                read(mistake.answer, expected.symbols)
            except MathsError as error:
                yield ("mistakes", index), f"this mistake's `answer` cannot be read. {error}."

    def _unreadable_key(self) -> str:
        try:
            read_key(self.answer, declared(self.symbols))
        except MathsError:
            return "answer"
        return "assume"

    def _faults_of_meaning(self, expected: Expected) -> Iterator[Fault]:
        if any(sort_of(one) != "statement" for one in expected.assume):
            yield ("assume",), "each assumption must be an equation or an inequality."
        elif reason := flaw(expected.tree, expected.symbols, self.domain, expected.assume):
            yield ("answer",), f"`answer` cannot be worked out. {reason}."
        if self.up_to and expected.sort != "expression":
            yield ("up_to",), "`up_to` applies only to an expression, a vector or a matrix."

    def _faults_of_form(self, expected: Expected) -> Iterator[Fault]:
        needs_variable = self.form == "polynomial"
        if (needs_variable or self.variable) and expected.variable not in expected.names:
            yield ("variable",), "`variable` must name a symbol of `answer`."
        elif self.form != "factored" and (
            unmet := shortfall(expected.tree, expected, self.form, self.forbid)
        ):
            yield ("answer",), f"`answer` itself would be refused: it {unmet}."
        for name in self.forbid:
            if name not in FUNCTIONS:
                yield ("forbid",), f"`{name}` is not a function that answers can use."
