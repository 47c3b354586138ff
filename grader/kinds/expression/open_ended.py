"""A formula against `holds` and `follows`. An equation must hold for all values, and `!=` for some."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader.kinds.expression import constants, misreadings, required_form
from grader.kinds.expression.expected import Expected
from grader.kinds.expression.judge import Verdict, known_mistake
from grader.kinds.expression.reading import Given
from grader.kinds.open_ended import first_unmet
from grader.maths.compare import breakpoints
from grader.maths.compare.conditions import Truth, truth_of
from grader.maths.compare.equivalence import compare, sort_of
from grader.maths.compare.statements import plain
from grader.maths.exceptions import MeaningError, TooLargeError
from grader.maths.parse.bindings import Binding, BoundFormula, read_condition, read_formula
from grader.maths.render.printer import show
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import CONSTANTS, TRUE, Node, as_value, call, equation, has, names, num, sym, walk
from grader.maths.values import matrices
from grader.maths.values.matrices import shape
from grader.result import Result, Status

if TYPE_CHECKING:
    from grader.kinds.expression import Expression

_ARBITRARY_CONSTANT = r"[ABCDKabck](_\d)?"


def grade_open(problem: "Expression", expected: Expected, given: Given) -> Result:
    """The Result for a spec whose key is only an example."""
    read_as = show(given.tree)
    tree = given.tree
    try:
        verdict = _unfit(problem, expected, tree)
        if not verdict and expected.sort == "expression":
            answer = binding_of(tree, expected)
            tree, verdict = answer.tree, _unmet(problem, expected, answer)
    except TooLargeError as error:
        verdict = Status.INVALID, f"{error}."
    except MeaningError as error:
        verdict = Status.INCORRECT, f"{error}."
    if not verdict:
        is_statement = expected.sort == "statement" and tree.op != "for_integers"
        return problem.checked(plain(tree) if is_statement else tree, read_as)
    status, feedback = known_mistake(problem, expected, given.tree) or verdict
    return problem.verdict(status, feedback, read_as=read_as)


def _unfit(problem: "Expression", expected: Expected, given: Node) -> Verdict | None:
    """Why the answer is not even of the sort, the letters and the form that are due."""
    if sort_of(given) != expected.sort:
        return Status.INVALID, f"That is not the kind of answer that is due. {problem.how_to_answer()}"
    unknown = names(given) - expected.names - CONSTANTS
    are_constants = all(re.fullmatch(_ARBITRARY_CONSTANT, name) for name in unknown)
    if unknown and not (are_constants and _is_differential(problem, expected)):
        return Status.INVALID, f"{misreadings.advice_on_letters(given, expected)} {problem.how_to_answer()}"
    if shortfall := required_form.shortfall(given, expected, problem.form, problem.forbid):
        return Status.INCORRECT, f"That cannot count, since it {shortfall}."
    return None


def _formulas(problem: "Expression", expected: Expected, answer: Binding) -> list[BoundFormula]:
    return [read_condition(one.condition, answer, expected.symbols) for one in problem.conditions]


def _is_differential(problem: "Expression", expected: Expected) -> bool:
    """Whether a condition has a derivative, so that a solution may have arbitrary constants."""
    formulas = _formulas(problem, expected, binding_of(expected.tree, expected)) if problem.holds else []
    return any(has(formula.tree, "diff") for formula in formulas)


def _unmet(problem: "Expression", expected: Expected, answer: Binding) -> Verdict | None:
    if not problem.holds:
        return None
    truth, condition = first_unmet(problem.conditions, lambda text: truth_for(text, answer, expected))
    if truth is Truth.FAILS:
        return Status.INCORRECT, condition.failure
    if truth is Truth.DOUBTFUL:
        return Status.REVIEW, "A condition could be neither proved nor refuted. A person will check."
    formulas = _formulas(problem, expected, answer)
    if answer.tree != expected.tree and any(_may_have_a_corner(one, expected) for one in formulas):
        return Status.REVIEW, "That may have no derivative where one is needed. A person will check."
    if "i" in names(answer.tree) - names(expected.tree) - expected.names and expected.domain != "complex":
        return Status.REVIEW, "That meets the conditions with complex numbers. A person will check."
    return None


def _may_have_a_corner(formula: BoundFormula, expected: Expected) -> bool:
    """Points miss the corners of |sin x|, and the slopes on each side of |x| average to 0."""
    for body, variable in (part.args for part in walk(formula.tree) if part.op == "diff"):
        if variable.text in formula.places:
            within = _under(formula, expected)
            if any(within.compare_trees(num(0), one).same for one in breakpoints.boundaries(body)):
                return True
        elif breakpoints.rule_changes(body) - breakpoints.rule_changes(expected.tree):
            return True
    return False


def binding_of(tree: Node, expected: Expected) -> Binding:
    """An expression of the key's shape, as a function of the key's variable. Raises MathsError for another."""
    if sort_of(tree) != "expression":
        raise MeaningError("Only an expression, a vector or a matrix can stand in a formula")
    tree = as_value(tree)
    value, key = expected.some_value(tree), expected.some_value(as_value(expected.tree))
    if value is None or key is None:
        raise MeaningError("Your answer has no value")
    if 1 in shape(key) and shape(value) != shape(key):
        tree, value = call("transpose", tree), matrices.transpose(value)
    if shape(value) != shape(key):
        raise MeaningError(f"Your answer is not {matrices.describe_shape(key)}")
    return Binding(tree, shape(key), _variable(expected))


def _variable(expected: Expected) -> str:
    if expected.variable or len(expected.names) == 1:
        return expected.variable or min(expected.names)
    usual = expected.names & {"x", "t"}
    return usual.pop() if len(usual) == 1 else ""


def _under(formula: BoundFormula, expected: Expected) -> Expected:
    """With the symbols that a formula adds, each assumed to have its value."""
    symbols = [Symbol(name, domain="real") for name in formula.places]
    assume = [equation(sym(name), value) for name, value in formula.places.items()]
    return expected._replace(symbols=[*expected.symbols, *symbols], assume=[*expected.assume, *assume])


def truth_for(condition: str, answer: Binding, expected: Expected) -> Truth:
    """Raises MathsError if the condition cannot be read, or has no meaning."""
    formula = read_condition(condition, answer, expected.symbols)
    within = _under(formula, expected)
    if unknown := names(formula.tree) - within.names - names(answer.tree) - CONSTANTS:
        raise MeaningError(f"{greek_name(min(unknown))} is not a symbol of this problem: add it to `symbols`")

    def same(a: Node, b: Node) -> Truth:
        return Truth.of(compare(a, b, within.symbols, within.domain, within.assume, names_slips=False).same)

    def decide(left: Node, sign: str, right: Node) -> Truth:
        if within.some_value(left) is None or within.some_value(right) is None:
            return Truth.FAILS
        if sign not in ("=", "~", "!="):
            return same(TRUE, Node("rel", (left, right), sign))
        if left == num(0):  # on the right, it stands for zeros of any shape
            left, right = right, left
        return same(left, right).negated() if sign == "!=" else same(left, right)

    return truth_of(formula.tree, decide)


def follows_from(problem: "Expression", earlier: Mapping[str, Binding], given: Given) -> bool:
    """Raises MathsError if `follows` cannot be read, or the form cannot be judged in time."""
    expected = problem.expected()
    formula = read_formula(problem.follows, earlier, expected.symbols)
    if not _under(formula, expected)._replace(tree=formula.tree).compare(given.tree).same:
        return False
    if expected.up_to == "constant" and constants.fault(given.tree, expected):
        return False
    return not required_form.shortfall(given.tree, expected, problem.form, problem.forbid)
