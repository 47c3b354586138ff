"""Whether two trees mean the same: expressions, statements, sets, and lists of any of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from typing import Any

from grader.maths.compare import periodic
from grader.maths.compare.antiderivatives import slip_in_integrating, terms_with
from grader.maths.compare.evidence import fingerprint
from grader.maths.compare.expressions import compare_expressions
from grader.maths.compare.limits import compare_no_numbers
from grader.maths.compare.setting import MAX_STEPS, POINTS_FOR_A_VALUE, SAME, Comparison, Setting
from grader.maths.compare.slips import slip
from grader.maths.compare.sorts import members, sort_of, unknowns
from grader.maths.compare.statements import compare_statements, plain
from grader.maths.compare.trial import start_trial
from grader.maths.exceptions import MathsError, MeaningError, OutOfTimeError, TooLargeError
from grader.maths.parse.intervals import membership
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import (
    CONSTANTS,
    MEMBER,
    NOT_NUMBERS,
    NUMBER_SETS,
    Node,
    as_value,
    counts,
    names,
    no_number,
    substitute,
    sym,
)

__all__ = ["Comparison", "ask_sympy", "compare", "flaw", "sort_of"]

_SORTS = {
    "statement": "an equation or inequality",
    "set": "a set",
    "interval": "an interval",
    "list": "a list",
    "expression": "an expression",
}
_NO_ARITHMETIC = "I take ∞ or DNE only by itself, and do not calculate with it"
_COST_OF_A_PAIR = 30  # in steps, so that two long sets cannot be compared without end


def compare(
    expected: Node,
    answer: Node,
    symbols: Sequence[Symbol] = (),
    domain: str = "real",
    assume: Sequence[Node] = (),
    up_to: str = "",
    variable: str = "",
    *,
    names_slips: bool = True,
) -> Comparison:
    """Never raises: what cannot be decided within the limits has `same` None.

    Statements are compared by their solutions, and `{}` is the statement with none. Expressions
    may differ `up_to` a `sign`, a `scale`, or a `constant` as `variable` changes. An interval is the
    same as the inequality that says so of `variable`, or of its only unknown.
    """
    # A sum can be worked out only up to a whole number, whatever its limit was declared to be.
    loose = [
        one for one in symbols if one.name in counts(answer) and one.domain not in ("integer", "natural")
    ]
    symbols = [one._replace(domain="natural") if one in loose else one for one in symbols]
    comparer = _Comparer(symbols, domain, [plain(one) for one in assume], up_to, variable)
    comparer.names_slips = names_slips
    try:
        found = comparer.compare(expected, answer)
    except MeaningError as error:
        return Comparison(False, f"{error}.")
    except TooLargeError as error:
        return Comparison(None, f"{error}.", isinstance(error, OutOfTimeError))
    if found.same and loose:
        return Comparison(
            None, f"It agrees with the answer if {greek_name(loose[0].name)} is a whole number."
        )
    return found


def ask_sympy(job: str, *args: Any) -> Any:
    """A job that needs no declared symbols. Raises OutOfTimeError if it gives no result."""
    if (result := _Comparer((), "real", (), "", "").ask(job, *args)) is None:
        raise OutOfTimeError("Its factors could not be found")
    return result


def flaw(key: Node, symbols: Sequence[Symbol], domain: str, assume: Sequence[Node]) -> str:
    """Why nothing could be compared with this key, if that is plain."""
    if key.op == "for_integers":
        key = key.args[0]
    if key.op in NUMBER_SETS:
        key = membership(sym(MEMBER), key)
    sort = sort_of(key)
    if sort == "expression" and NOT_NUMBERS & names(key):
        return _NO_ARITHMETIC if _calculates_with_no_number(key) else ""
    if sort in ("set", "list"):
        parts = members(key) if sort == "set" else key.args
        return next(filter(None, (flaw(part, symbols, domain, assume) for part in parts)), "")
    key = plain(key) if sort == "statement" else as_value(key)
    setting = Setting([key], symbols, domain, [plain(one) for one in assume])
    try:
        if sort != "statement":
            if setting.some_value(key) is not None:
                return ""
        elif (point := next(setting.points(POINTS_FOR_A_VALUE), None)) is not None:
            setting.truth(key, point)  # raises if it has no meaning
            return ""
    except MathsError as error:
        return str(error)
    if assume:
        return "It has no value at any point that was tried and meets `assume`"
    return "It has no value at any point that was tried"


class _Comparer:
    def __init__(
        self, symbols: Sequence[Symbol], domain: str, assume: Sequence[Node], up_to: str, variable: str
    ) -> None:
        self.symbols, self.domain, self.assume = symbols, domain, assume
        self.up_to, self.variable = up_to, variable
        self.names_slips = False
        self.seconds_used = 0.0
        self.steps_left = MAX_STEPS

    def ask(self, job: str, *args: Any) -> Any:
        from grader.maths.cas import time_limited  # most answers need no child process

        seconds_left = time_limited.MAX_SECONDS - self.seconds_used
        result, seconds = time_limited.ask(
            job, (self.symbols, self.domain, self.assume), *args, seconds=seconds_left
        )
        self.seconds_used += seconds
        return result

    def compare(self, expected: Node, answer: Node) -> Comparison:
        if expected == answer:
            return SAME
        if "for_integers" in (expected.op, answer.op):
            return self.periodic(expected, answer)
        due, given = sort_of(expected), sort_of(answer)
        if "interval" in (due, given) and all(map(_is_set_of_reals, (expected, answer))):
            return self.intervals(expected, answer)
        if "statement" in (due, given) and Node("set") in (expected, answer):
            due = given = "statement"
        if due == "set" and (given in ("set", "expression") or answer.op == "seq"):
            return self.sets(members(expected), members(answer))
        if "list" in (due, given) and {expected.op, answer.op} <= {"list", "seq"}:
            return self.lists(expected.args, answer.args)
        if (due, given) == ("expression", "set") and answer.op != "set":
            return self.sets([expected], members(answer))
        if due != given:
            return Comparison(False, f"That is {_SORTS[given]}, but {_SORTS[due]} is due.")
        if due == "statement":
            return self.statements(plain(expected), plain(answer))
        if _calculates_with_no_number(expected) or _calculates_with_no_number(answer):
            return Comparison(None, f"{_NO_ARITHMETIC}.")
        if no_number(expected) or no_number(answer):
            return compare_no_numbers(no_number(expected), no_number(answer))
        if self.up_to == "constant":
            return self.antiderivatives(expected, answer)
        return self.expressions(as_value(expected), as_value(answer))

    @contextmanager
    def setting(self, *trees: Node) -> Iterator[Setting]:
        """One that draws on the steps of the whole comparison."""
        setting = Setting(trees, self.symbols, self.domain, self.assume)
        setting.evaluator.steps_left = self.steps_left - len(setting.symbols)
        yield setting
        self.steps_left = setting.evaluator.steps_left - _COST_OF_A_PAIR

    def statements(self, expected: Node, answer: Node) -> Comparison:
        with self.setting(expected, answer) as setting:
            return compare_statements(expected, answer, setting, self.ask)

    def expressions(self, expected: Node, answer: Node) -> Comparison:
        with self.setting(expected, answer) as setting:
            found = compare_expressions(start_trial(expected, answer, setting, self.up_to, ""), self.ask)
            if found.same is False and self.names_slips and not self.up_to:
                return found.after(slip(expected, answer, setting))
            return found

    def antiderivatives(self, expected: Node, answer: Node) -> Comparison:
        with self.setting(answer) as setting:  # its constant terms are dropped below, and may be 1/0
            if setting.some_value(answer) is None:
                return Comparison(False, "Your answer has no value.")
        wanted, given = terms_with(self.variable, expected), terms_with(self.variable, answer)
        if wanted == given:
            return SAME
        with self.setting(wanted, given) as setting:
            found = compare_expressions(
                start_trial(wanted, given, setting, "constant", self.variable), self.ask
            )
        if found.same is not False or not self.names_slips:
            return found
        with self.setting(wanted, answer) as setting, suppress(MathsError):
            found = found.after(slip_in_integrating(wanted, answer, self.variable, setting))
        return found

    def intervals(self, expected: Node, answer: Node) -> Comparison:
        """Compares them as statements about MEMBER, which also replaces the unknown of an inequality."""
        letters = unknowns(expected, answer, self.variable) | unknowns(answer, expected, self.variable)
        if len(letters) > 1:
            return Comparison(None, "It is not clear which letter the inequality is about.")
        unknown = letters.pop() if letters else self.variable

        def about_member(tree: Node) -> Node:
            if sort_of(tree) == "statement":
                return plain(substitute(tree, {unknown: sym(MEMBER)}))
            return plain(membership(sym(MEMBER), tree))

        # What is declared or assumed of the unknown holds for the members of the interval.
        declared = {symbol.name: symbol for symbol in self.symbols}
        member = declared.get(unknown, Symbol(unknown, domain="real"))._replace(name=MEMBER)
        comparer = _Comparer(
            [*self.symbols, member], self.domain, list(map(about_member, self.assume)), "", ""
        )
        return comparer.statements(about_member(expected), about_member(answer))

    def periodic(self, expected: Node, answer: Node) -> Comparison:
        wanted, given = periodic.solutions(expected), periodic.solutions(answer)
        if wanted and given and wanted.unknown and given.unknown and wanted.unknown != given.unknown:
            return Comparison(False, f"That is solved for {greek_name(given.unknown)}.")
        if wanted and given and not (self.assume or wanted.are_excluded or given.are_excluded):
            trees = chain(*wanted.progressions, *given.progressions)
            with self.setting(*filter(None, trees)) as setting:
                return periodic.compare_progressions(wanted, given, setting)
        free = sorted((names(expected) | names(answer)) - CONSTANTS)
        unknown = (wanted and wanted.unknown) or (given and given.unknown) or self.variable
        if not unknown and len(free) == 1:
            (unknown,) = free
        statements = []
        for tree, found in ((expected, wanted), (answer, given)):
            if found and unknown:
                statements.append(periodic.as_statement(found, unknown))
            elif tree == Node("set") or (tree.op != "for_integers" and sort_of(tree) == "statement"):
                statements.append(plain(tree))
            else:
                return Comparison(None, "These solutions are not a start plus multiples of a period.")
        return self.statements(*statements)

    def lists(self, expected: Sequence[Node], answer: Sequence[Node]) -> Comparison:
        if len(expected) != len(answer):
            return Comparison(False, "The number of entries is not right.")
        return _all_same(
            found.after(f"Entry {at} is wrong.") if found.same is False else found
            for at, found in enumerate(map(self.compare, expected, answer), 1)
        )

    def sets(self, expected: list[Node], answer: list[Node]) -> Comparison:
        self.names_slips = False
        compared = cache(self.compare)
        values = cache(lambda tree: fingerprint(tree, self.symbols, self.domain))

        def likeliest_first(trees: list[Node], like: Node) -> list[Node]:
            return sorted(trees, key=lambda tree: values(tree) != values(like))

        def belongs(given: Node) -> Comparison:
            found = (compared(wanted, given) for wanted in likeliest_first(expected, given))
            return _any_same(found, "One of your values does not belong.")

        def is_given(wanted: Node) -> Comparison:
            found = (compared(wanted, given) for given in likeliest_first(answer, wanted))
            return _any_same(found, "A value is missing.")

        extra = (belongs(given) for given in answer if given not in expected)
        missing = (is_given(wanted) for wanted in expected if wanted not in answer)
        return _all_same(chain(extra, missing))


def _all_same(comparisons: Iterable[Comparison]) -> Comparison:
    """The first that is refuted, or else one that is undecided."""
    verdict = SAME
    for found in comparisons:
        if found.same is False:
            return found
        if found.same is None:
            verdict = found
    return verdict


def _any_same(comparisons: Iterable[Comparison], fault: str) -> Comparison:
    """The same if one of them is, undecided if one might be, and otherwise refuted with `fault`."""
    doubt = None
    for found in comparisons:
        if found.same:
            return SAME
        if found.same is None:
            doubt = doubt or found
    return doubt or Comparison(False, fault)


def _calculates_with_no_number(tree: Node) -> bool:
    return bool(NOT_NUMBERS & names(tree)) and not no_number(tree)


def _is_set_of_reals(tree: Node) -> bool:
    return tree.op == "set" or sort_of(tree) in ("interval", "statement")
