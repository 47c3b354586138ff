"""A formula, an equation, an inequality or a set, judged by what it means and, if asked, by its form."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any, Literal, NamedTuple

from grader.errors import SpecError, Unreadable
from grader.kinds.base import Answer, Context, Fault, Probe, Problem, Typed
from grader.kinds.blanks import answer_from_blank, keys_with_blank
from grader.kinds.maths_keys import Domain, Mistake, SymbolSpec, declared, symbol_faults
from grader.maths.compare import forms, meanings
from grader.maths.compare.equivalence import Comparison, compare, flaw, members, sort_of
from grader.maths.compare.statements import plain, relations, without_numbered_roots
from grader.maths.exceptions import (
    MathsError,
    MeaningError,
    OutOfTimeError,
    ReadError,
    TooLargeError,
    UndefinedError,
)
from grader.maths.parse.inference import read_key
from grader.maths.parse.labels import is_name
from grader.maths.parse.lexer import FUNCTIONS
from grader.maths.parse.reader import read
from grader.maths.parse.wrapping import formulas_in, is_shown_alone, line_breaks, trees_in, unwrapped
from grader.maths.render.latex import latex
from grader.maths.render.printer import show
from grader.maths.symbols import Symbol, Vocabulary, ascii_name, greek_name
from grader.maths.tree import CONSTANTS, Node, branches, names, sym, walk
from grader.maths.values.evaluate import Evaluator
from grader.result import Result, Status

_FORMS = {
    "expanded": "multiplied out",
    "polynomial": "a polynomial in {}, with no product of sums left in it",
    "factored": "fully factored",
    "fraction": "a single fraction",
    "solved": "solved, with {} alone on one side",
}
_WORK = {"diff": "derivative", "over": "sum or product", "det": "determinant"}
_HOW = {
    "expression": "Type an expression",
    "statement": "Type an equation or inequality; join several with `and` or `or`",
    "set": "Type a set, as in {a, b}",
    "list": "Type a list, as in [a, b]",
}


class _Key(NamedTuple):
    tree: Node
    symbols: list[Symbol]
    assume: list[Node]

    @property
    def names(self) -> set[str]:
        sizes = {size for one in self.symbols for size in (*one.shape, one.family) if isinstance(size, str)}
        return {symbol.name for symbol in self.symbols} | sizes


class Expression(Problem, frozen=True, kw_only=True):
    written_as = "formula"

    answer: Typed
    domain: Domain = "real"
    symbols: dict[str, SymbolSpec] = {}
    assume: list[Typed] = []
    up_to: Literal["sign", "scale"] | None = None
    form: Literal["expanded", "polynomial", "factored", "fraction", "solved"] | None = None
    variable: str = ""
    forbid: list[str] = []
    mistakes: list[Mistake] = []

    def faults(self) -> Iterator[Fault]:
        if faults := list(symbol_faults(self.symbols)):
            yield from faults
            return
        try:
            key = self._key()
        except MathsError as error:
            yield (
                ("assume",) if self._reads_without_assumptions() else ("answer",),
                f"this cannot be read. {error}.",
            )
            return
        if any(sort_of(one) != "statement" for one in key.assume):
            yield ("assume",), "each assumption must be an equation or an inequality."
        elif reason := flaw(key.tree, key.symbols, self.domain, key.assume):
            yield ("answer",), f"`answer` cannot be worked out. {reason}."
        if self.up_to and sort_of(key.tree) != "expression":
            yield ("up_to",), "`up_to` applies only to an expression, a vector or a matrix."
        if (self.form == "polynomial" or self.variable) and ascii_name(self.variable) not in key.names:
            yield ("variable",), "`variable` must name a symbol of `answer`."
        elif self.form != "factored" and (unmet := self._unmet_form(key.tree, key)):
            yield ("answer",), f"`answer` itself would be refused: it {unmet}."
        for name in set(self.forbid) - FUNCTIONS.keys():
            yield ("forbid",), f"`{name}` is not a function that answers can use."
        vocabulary = Vocabulary(key.symbols)
        for index, mistake in enumerate(self.mistakes):
            try:
                read(mistake.answer, vocabulary)
            except MathsError as error:
                yield ("mistakes", index), f"this mistake's `answer` cannot be read. {error}."

    def how_to_answer(self) -> str:
        key = self._key()
        shown = [greek_name(ascii_name(name)) for name in self.symbols]
        using = f", using {', '.join(shown)}" if shown else ""
        is_written_out = key.tree.op in ("list", "seq") and sort_of(key.tree) == "expression"
        how = (
            "Type a vector as (a, b), or a matrix as [[a, b], [c, d]]"
            if is_written_out
            else _HOW[sort_of(key.tree)]
        )
        return f"{how}{using}. Plain text such as sqrt(a^2 + 1)/(2*b), Unicode and LaTeX all work."

    def probes(self) -> Iterator[Probe]:
        yield from super().probes()
        for index, mistake in enumerate(self.mistakes):
            yield mistake.probe(index)

    def handout_keys(self) -> dict[str, Any]:
        return keys_with_blank(self, "symbols")

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        return answer_from_blank(handout)

    def preview(self, text: str) -> list[str]:
        return [latex(self._read(text, self._key())[1])]

    def grade(self, answer: Answer, context: Context) -> Result:
        key = self._key()
        text, given = self._read(answer.text, key)
        if self.handout:  # its key is a stand-in, which says nothing of the letters or the value that are due
            return self.verdict(Status.REVIEW, "", read_as=show(given))
        found = self._compare(key.tree, given, key)
        try:
            status, feedback = self._judge(found, text, given, key)
        except OutOfTimeError as error:
            found, status, feedback = (
                Comparison(None, "", True),
                Status.REVIEW,
                f"{error}, so a person will check.",
            )
        return self.verdict(status, feedback, read_as=show(given), timed_out=found.timed_out)

    def _key(self) -> _Key:
        tree, symbols = read_key(self.answer, declared(self.symbols), self.assume)
        return _Key(tree, symbols, [read(one, symbols) for one in self.assume])

    def _reads_without_assumptions(self) -> bool:
        with suppress(MathsError):
            return bool(read_key(self.answer, declared(self.symbols)))
        return False

    def _compare(self, expected: Node, given: Node, key: _Key) -> Comparison:
        return compare(expected, given, key.symbols, self.domain, key.assume, self.up_to or "")

    def _read(self, text: str, key: _Key) -> tuple[str, Node]:
        """The answer without what was typed round it, and its tree."""
        try:
            text = unwrapped(text)
            if not any(part.op == "pm" for part in walk(key.tree)) and sort_of(key.tree) == "expression":
                text = text.replace("+-", "+ -")
            text = self._without_label(line_breaks(re.sub(r"\n(?=[ \t]*[-−] )", " ", text))[0], key)
            tree = read(text, key.symbols)
        except ReadError as error:
            raise Unreadable(f"{error.explain(text)} {self.how_to_answer()}") from error
        return text, _with_roots_joined(tree, key)

    def _without_label(self, text: str, key: _Key) -> str:
        """Drops a leading `=`, and `f(x) =` or `v =` where the prompt gives the answer that name."""
        label, equals, rest = text.replace("$", " ").partition("=")
        if not equals or sort_of(key.tree) == "statement" or label.endswith(("<", ">", "!")):
            return text
        return rest.lstrip("=") if self._names_the_answer(label, key) else text

    def _names_the_answer(self, label: str, key: _Key) -> bool:
        name = _squeezed(label)
        if not name or name in key.names:
            return not name
        asked = [_squeezed(side) for formula in formulas_in(self.prompt) for side in formula.split("=")]
        if is_name(label):
            head, bracket, _ = name.replace("'", "").partition("(")
            words = re.findall(r"(?<![\w'])(?![aAI]\b)\w+", self.prompt)
            if (bracket and head and head not in key.names) or name in [*asked, *map(ascii_name, words)]:
                return True
        if name not in asked:
            return False
        with suppress(ReadError):
            formula = read(label, key.symbols)
            if not names(formula) - CONSTANTS - key.names:  # then the = is a claim, which must be true
                return bool(self._compare(key.tree, formula, key).same)
        return is_shown_alone(label, self.prompt)

    def _judge(self, found: Comparison, text: str, given: Node, key: _Key) -> tuple[Status, str]:
        if found.same:
            return self._judge_equivalent(text, given, key)
        if found.same is False and (advice := self._needs_retyping(found, text, given, key)):
            return Status.INVALID, advice
        for mistake in self.mistakes if not found.timed_out else ():
            if self._compare(read(mistake.answer, key.symbols), given, key).same:
                return Status.INCORRECT, mistake.feedback
        if found.same is None:
            return self._undecided(found, given)
        return self._not_understood(given, key) or (Status.INCORRECT, found.reason)

    def _judge_equivalent(self, text: str, given: Node, key: _Key) -> tuple[Status, str]:
        if unmet := self._unmet_form(given, key):
            return Status.INCORRECT, f"That is equivalent to the answer, but it {unmet}."
        if self.form == "factored" and not forms.is_factored(key.tree, key.tree):
            raise SpecError(f"{self.origin.place(('answer',))}: `answer` is not fully factored.")
        if parts := self._unfamiliar_parts(given, key):
            if any(parts[0] in walk(tree) for tree in trees_in(self.prompt, key.symbols)):
                return Status.INCORRECT, f"That is equivalent, but it leaves {show(parts[0])} as it was."
            return Status.REVIEW, f"That is equivalent. A person will check the form of {show(parts[0])}."
        if self._may_be_another_interval(text, given, key):
            return Status.REVIEW, "If this is an interval, its brackets matter. A person will check them."
        if re.fullmatch(r"(?:\w+\s*=\s*)?(\d+),\1", text.strip()) and key.tree.op not in ("list", "seq"):
            return Status.INVALID, "That could be one number or two. Type a decimal point in a number."
        return Status.CORRECT, "That is right."

    def _unfamiliar_parts(self, given: Node, key: _Key) -> list[Node]:
        if not self.form or self.form == "solved":
            return []
        variable = ascii_name(self.variable) if self.form == "polynomial" else ""

        def same(a: Node, b: Node) -> bool:
            return bool(compare(a, b, key.symbols, self.domain, up_to="sign").same)

        return forms.unfamiliar_parts(given, key.tree, self.form, variable, same)

    def _may_be_another_interval(self, text: str, given: Node, key: _Key) -> bool:
        """Whether the key is a pair that may be an interval, and the answer has other brackets."""
        if (
            self.up_to
            or key.tree.op != "list"
            or len(key.tree.args) != 2
            or sort_of(key.tree) != "expression"
        ):
            return False
        due = meanings.brackets_round(self.answer)
        if due in ("vector", meanings.brackets_round(text)):
            return False
        if re.search(r"(?i)\b(interval|domain|range)", self.prompt):
            return True
        is_vector = re.search(r"(?i)vector|\b(point|coordinates|gradient)\b", self.prompt)
        if is_vector or meanings.brackets_round(text) == "vector":
            return False
        return meanings.is_rising_pair(key.tree, key.symbols, self.domain)

    def _not_understood(self, given: Node, key: _Key) -> tuple[Status, str] | None:
        """A counterexample shows a fault only if every name and bracket meant what it was taken to mean."""
        if sort_of(key.tree) == sort_of(given) == "statement" and meanings.may_be_periodic(key.tree, given):
            return Status.REVIEW, "A letter here may stand for any whole number. A person will check."
        if meanings.has_inequality(key.tree) and meanings.has_pair(given) and not meanings.has_pair(key.tree):
            return Status.INVALID, "Type an interval as an inequality, as in 0 < x <= 1, or as x ∈ (0, 1]."
        if strangers := _strangers(given, key):
            return Status.INVALID, f"{strangers}{self.how_to_answer()}"
        constant = meanings.constant_of_integration(key.tree)
        if constant in names(given) and len(key.names) == 2 and sort_of(given) == "expression":
            (variable,) = key.names - {constant}
            slopes = [Node("diff", (tree, sym(variable))) for tree in (key.tree, given)]
            if self._compare(slopes[0], slopes[1], key).same is not False:
                return (
                    Status.REVIEW,
                    f"That may differ only in what {constant} stands for. A person will check.",
                )
        return None

    def _needs_retyping(self, found: Comparison, text: str, given: Node, key: _Key) -> str:
        """Advice for an answer that may be right but for its notation, and so must not be marked wrong."""
        for other, advice in meanings.other_readings(text, key.symbols):
            other = _with_roots_joined(other, key)
            if other != given and (
                self._compare(key.tree, other, key).same or self._is_mislabelled(other, key)
            ):
                return advice
        if self._is_mislabelled(given, key):
            return f"{found.reason} {self.how_to_answer()}"
        if len(branches(given)) > len(branches(key.tree)) and any(
            len(branches(one)) > 1 for one in key.assume
        ):
            return f"Give one answer, without ±. {self.how_to_answer()}"
        return ""

    def _undecided(self, found: Comparison, given: Node) -> tuple[Status, str]:
        """A number past the limits, such as 9^9^9^9, needs retyping and not a reviewer."""
        evaluator = Evaluator()
        try:
            for part in walk(given):
                with suppress(MeaningError, UndefinedError):
                    if part.op in ("pow", "call") and not names(part):
                        evaluator.value(part, {})
        except TooLargeError as error:
            return Status.INVALID, f"{error}."
        return Status.REVIEW, f"{found.reason} A person will check your answer."

    def _is_mislabelled(self, given: Node, key: _Key) -> bool:
        """Whether the values are right, and only `x =` or `= 0` is missing, or is there unasked."""
        if sort_of(given) == sort_of(key.tree) or "statement" not in (sort_of(given), sort_of(key.tree)):
            return False

        def values(tree: Node) -> Node:
            if sort_of(tree) != "statement":
                return Node("set", tuple(members(tree)))
            return Node(
                "set", tuple(one.args[-1] if one.text == "=" else one for one in relations(plain(tree)))
            )

        sides = [tree.args if tree[::2] == ("rel", "=") else (tree,) for tree in (key.tree, given)]
        pairs = [(values(key.tree), values(given)), *product(*sides)]
        return any(self._compare(wanted, typed, key).same for wanted, typed in pairs)

    def _unmet_form(self, given: Node, key: _Key) -> str:
        """How an equivalent answer falls short, as the rest of a sentence that starts with "it"."""
        used, in_key = (
            {part.text if part.op == "call" else part.op for part in walk(tree)} for tree in (given, key.tree)
        )
        used |= {part.text for part in walk(given) if part.op == "over"} | (
            {"grad"} if "diff" in used else set()
        )
        for name in self.forbid:
            if FUNCTIONS.get(name) in used:
                return f"may not use {name}"
        for work in sorted(_WORK.keys() & used - in_key):
            return f"leaves a {_WORK[work]} to be worked out"
        if self.form and not self._has_form(given, key.tree):
            return "must be " + _FORMS[self.form].format(
                greek_name(ascii_name(self.variable)) or "the unknown"
            )
        if given != key.tree and given.args and given in trees_in(self.prompt, key.symbols):
            return "only repeats the question"
        return ""

    def _has_form(self, tree: Node, key: Node) -> bool:
        variable = ascii_name(self.variable)
        match self.form:
            case "factored":
                if (found := forms.is_factored(tree, key)) is None:
                    raise OutOfTimeError("Its factors could not be found")
                return found
            case "fraction":
                return forms.is_single_fraction(tree, key)
            case "solved":
                return forms.is_solved(tree, variable or forms.solved_for(key))
        return forms.is_expanded(tree, key, variable if self.form == "polynomial" else "")


def _with_roots_joined(given: Node, key: _Key) -> Node:
    return without_numbered_roots(given, *key.names) if len(key.names) == 1 else given


def _squeezed(label: str) -> str:
    return ascii_name(re.sub(r"\\(?:left|right|math[a-z]+)|[\s*]", "", label)).replace("−", "-")


def _strangers(given: Node, key: _Key) -> str:
    """A word on symbols that the problem does not have."""
    unknown = sorted(names(given) - key.names - CONSTANTS)
    if not unknown:
        return ""
    advice = f"I don't know what {', '.join(map(greek_name, unknown[:5]))} stands for here. "
    if any(name.swapcase() in key.names or name == "E" for name in unknown):
        return f"{advice}Capitals matter. "
    if constant := meanings.constant_of_integration(key.tree):
        return f"{advice}Type {constant} for an arbitrary constant. "
    return f"{advice}Use the letters of the question. "
