"""A formula, an equation, an inequality or a set, judged by what it means and, if asked, by its form.

This module has the keys, and reads them into an `expected.Expected`. Then `reading` makes a tree of the answer
and `judge` gives the verdict, with `required_form` for its form and `misreadings` for what else it may mean.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from grader.kinds.base import Answer, Context, Fault, Probe, Typed
from grader.kinds.expression import open_ended
from grader.kinds.expression.expected import Expected
from grader.kinds.expression.joining import with_alternatives
from grader.kinds.expression.judge import judge
from grader.kinds.expression.reading import read_answer
from grader.kinds.expression.required_form import Form, shortfall
from grader.kinds.expression.whole_letters import periodic_key
from grader.kinds.maths_keys import Domain, SymbolSpec, declared, symbol_faults
from grader.kinds.open_ended import OpenEnded
from grader.maths.compare.conditions import Truth
from grader.maths.compare.equivalence import flaw, sort_of
from grader.maths.compare.evidence import fingerprint
from grader.maths.exceptions import MathsError
from grader.maths.parse.bindings import Binding
from grader.maths.parse.inference import read_key
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.reader import in_words, read
from grader.maths.parse.solution_sets import Intervals, read_solution_set
from grader.maths.render.latex import latex
from grader.maths.render.printer import show
from grader.maths.symbols import Symbol, ascii_name, greek_name
from grader.maths.tree import CONSTANTS, NOT_NUMBERS, Node, has, has_inequality, names, num, substitute, sym
from grader.result import Check, Result, Status

_FORMS_WITH_A_VARIABLE = ("polynomial", "partial_fractions", "completed_square")
# The key may be the inequality or the fraction of the question, which is easier to write for variants.
_FORMS_LEFT_TO_THE_STUDENT = ("interval", "partial_fractions", "completed_square")
_HOW_TO_TYPE = {
    "expression": "Type an expression",
    "statement": "Type an equation or inequality; join several with `and` or `or`",
    "interval": "Type an interval, or a union as in (-inf, 0] U (1, 2)",
    "set": "Type a set, as in {a, b}",
    "list": "Type a list, as in [a, b]",
}


class Expression(OpenEnded, frozen=True, kw_only=True):
    written_as = "formula"

    domain: Domain = "real"
    symbols: dict[str, SymbolSpec] = {}
    assume: list[Typed] = []
    up_to: Literal["sign", "scale", "constant"] | None = None
    form: Form | None = None
    variable: str = ""
    forbid: list[str] = []

    def grade(self, answer: Answer, context: Context) -> Result:
        expected = self.expected()
        given = read_answer(answer.text, expected, self._how_to_answer(expected))
        if self.handout:  # its key is a stand-in, which says nothing of the letters or the value that are due
            return self.verdict(Status.REVIEW, "", read_as=show(given.tree))
        if self.is_open:
            return open_ended.grade_open(self, expected, given)
        return judge(self, expected, given)

    def binding(self, text: str) -> Binding:
        expected = self.expected()
        return open_ended.binding_of(read_answer(text, expected, "").tree, expected)

    def truth_for_key(self, condition: str) -> Truth:
        return open_ended.truth_for(condition, self.binding(self.answer), self.expected())

    def follows_from(self, earlier: Mapping[str, Binding], answer: Answer) -> bool:
        return open_ended.follows_from(self, earlier, read_answer(answer.text, self.expected(), ""))

    def preview(self, text: str) -> list[str]:
        expected = self.expected()
        return [latex(read_answer(text, expected, self._how_to_answer(expected)).tree)]

    def expected(self) -> Expected:
        """Raises MathsError if `answer` or `assume` cannot be read."""
        tree, symbols = read_key(self.answer, declared(self.symbols), self.assume, self._read_key)
        tree = periodic_key(with_alternatives(tree), symbols, self.prompt)
        if tree.op == "for_integers":
            symbols = [symbol for symbol in symbols if sym(symbol.name) not in tree.args]
        return Expected(
            tree=tree,
            text=self.answer,
            symbols=symbols,
            assume=[read(one, symbols) for one in self.assume],
            domain=self.domain,
            up_to=self.up_to or "",
            variable=ascii_name(self.variable),
            prompt=self.prompt,
            intervals=self._intervals_in_answers(tree),
        )

    def _read_key(self, text: str, symbols: Sequence[Symbol]) -> Node:
        is_interval = self.form == "interval" or "interval notation" in self.prompt.lower()
        return read_solution_set(
            text, symbols, intervals="unless a statement" if is_interval else "if unmistakable"
        )

    def _intervals_in_answers(self, key: Node) -> Intervals:
        if self.form == "interval":
            return "always"
        if sort_of(key) == "interval" or has_inequality(key):
            return "unless a statement"
        has_one_unknown = sort_of(key) == "statement" and len(names(key) - CONSTANTS) <= 1
        return "if unmistakable" if has_one_unknown or key == Node("set") else "never"

    def how_to_answer(self) -> str:
        return self._how_to_answer(self.expected())

    def _how_to_answer(self, expected: Expected) -> str:
        how = _HOW_TO_TYPE["interval" if self.form == "interval" else expected.sort]
        # What to type must not give away that there is no solution, or that an entry is no number.
        if expected.tree == Node("set") and self.form != "interval" and in_words(self.answer):
            how = _HOW_TO_TYPE["statement"]
        as_if_finite = substitute(expected.tree, dict.fromkeys(NOT_NUMBERS, num(0)))
        if sort_of(as_if_finite) == "expression" and expected.tree.op in ("list", "seq"):
            how = "Type a vector as (a, b), or a matrix as [[a, b], [c, d]]"
        if self.symbols:
            how += ", using " + ", ".join(greek_name(ascii_name(name)) for name in self.symbols)
        return f"{how}. Plain text such as sqrt(a^2 + 1)/(2*b), Unicode and LaTeX all work."

    def probes(self) -> Iterator[Probe]:
        yield from super().probes()
        yield from self.mistake_probes()

    def key_probe(self, typed: str) -> Probe:
        probe = super().key_probe(typed)
        if self.form in _FORMS_LEFT_TO_THE_STUDENT and self._lacks_form():
            return replace(probe, narrowed=replace(self, form=None, prompt=""))
        return probe

    def warnings(self, context: Context) -> Iterator[Fault]:
        if self.form in ("partial_fractions", "completed_square") and self._lacks_form():
            yield ("answer",), f"`answer` is not in the form `{self.form}`, but is shown as the right answer."

    def _lacks_form(self) -> bool:
        expected = self.expected()
        return not self.handout and bool(shortfall(expected.tree, expected, self.form, ()))

    def gist(self, text: str, checks: Sequence[Check]) -> str:
        expected = self.expected()
        given = read_answer(text, expected, "").tree
        if self.form or self.forbid or sort_of(given) != "expression" or has(given, "list", "seq"):
            return text
        return fingerprint(given, expected.symbols, self.domain) or show(given)

    def handout_keys(self) -> dict[str, Any]:
        if self.form == "interval" or self.expected().sort == "interval":
            return self.given_keys("symbols") | {"blank": "(?, ?]"}
        if self.up_to == "constant":
            return self.keys_with_blank("symbols", "up_to")
        return self.keys_with_blank("symbols")

    def faults(self) -> Iterator[Fault]:
        if faults := list(symbol_faults(self.symbols)):
            yield from faults
            return
        try:
            expected = self.expected()
        except MathsError as error:
            yield (self._unreadable_key(),), f"this cannot be read. {error}."
            return
        if self.handout:  # its key is a stand-in
            return
        yield from self._faults_of_meaning(expected)
        yield from self._faults_of_form(expected)
        yield from self.open_faults()
        for index, mistake in enumerate(self.mistakes):
            try:
                expected.read(mistake.answer)
            except MathsError as error:
                yield ("mistakes", index), f"this mistake's `answer` cannot be read. {error}."

    def _unreadable_key(self) -> str:
        try:
            read_key(self.answer, declared(self.symbols), reader=self._read_key)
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
        elif self.up_to == "constant" and has(expected.tree, "list", "seq"):
            yield ("up_to",), "`up_to: constant` applies only to a scalar."

    def _faults_of_form(self, expected: Expected) -> Iterator[Fault]:
        needs_variable = self.up_to == "constant" or self.form in _FORMS_WITH_A_VARIABLE
        # An interval does not name its own unknown.
        may_be_new = expected.sort == "interval" and not needs_variable
        if (needs_variable or self.variable) and expected.variable not in expected.names and not may_be_new:
            yield ("variable",), "`variable` must name a symbol of `answer`."
        elif self.form == "interval" and expected.sort not in ("interval", "statement"):
            yield ("answer",), "`form: interval` needs an interval, such as (0, 1], or an inequality."
        elif self.form not in ("factored", *_FORMS_LEFT_TO_THE_STUDENT) and (
            unmet := shortfall(expected.tree, expected, self.form, self.forbid)
        ):
            yield ("answer",), f"`answer` itself would be refused: it {unmet}."
        for name in self.forbid:
            if name not in FUNCTIONS:
                yield ("forbid",), f"`{name}` is not a function that answers can use."
