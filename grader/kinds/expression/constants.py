"""Arbitrary constants, as in an antiderivative: which letter is one, and whether it is arbitrary."""

import re

from grader.kinds.expression.expected import Expected
from grader.maths.compare import antiderivatives
from grader.maths.compare.antiderivatives import USUAL_CONSTANTS, added_constant, terms_with
from grader.maths.compare.sorts import members
from grader.maths.exceptions import MathsError
from grader.maths.parse.wrapping import trees_in
from grader.maths.tree import CONSTANTS, Node, has, minus, names, num, substitute
from grader.maths.values import scalars
from grader.maths.values.spans import Subspace, Vector
from grader.result import Status

_OF_A_GENERAL_SOLUTION = r"[ABCDK]|[Cck]_\d"
_ASKS_FOR_A_SOLUTION = r"(?i)solution|solve"
_POINTS = 12


def new_constants(given: Node, expected: Expected) -> set[str]:
    """The letters that the key lacks and that are plainly meant as constants, even in a wrong answer."""
    letters = names(given) - expected.names - CONSTANTS
    beside_the_variable = names(terms_with(expected.variable, given))
    if expected.variable not in names(given):  # it may be the right answer in another letter
        beside_the_variable = letters
    usual = {name for name in letters if name.partition("_")[0] in (*USUAL_CONSTANTS, "const")}
    return usual | {name for name in letters - beside_the_variable if name.swapcase() not in expected.names}


def fault(given: Node, expected: Expected) -> tuple[Status, str] | None:
    """What is wrong with the constant of an answer whose derivative is right, if one is due."""
    due = added_constant(expected.tree, expected.variable)
    if not due:
        return None
    faults = (_fault_in(member, due, expected) for member in members(given))  # ± C is as good as + C
    return next(filter(None, faults), None)


def _fault_in(given: Node, due: str, expected: Expected) -> tuple[Status, str] | None:
    effects = [
        antiderivatives.effect_of(letter, expected.setting(terms_with(letter, given)))
        for letter in sorted(names(given) - CONSTANTS - {expected.variable})
        if letter == due or _is_free(letter, expected)
    ]
    match [effect for effect in effects if effect != "none"]:
        case []:
            return Status.INCORRECT, "Its derivative is right, but the arbitrary constant is missing."
        case ["any constant"] if expected.variable.swapcase() not in names(given) - expected.names:
            return None
    return Status.INVALID, "Its derivative is right. Write one arbitrary constant, by itself, as in + C."


def _is_free(letter: str, expected: Expected) -> bool:
    """Whether the question leaves the letter open, as it does the k of a key `ln(k |x|) + C`."""
    if letter not in expected.names:
        return True
    if any(letter in names(tree) for tree in trees_in(expected.prompt, expected.symbols)):
        return False
    return letter in USUAL_CONSTANTS and bool(
        expected.compare(substitute(expected.tree, {letter: num(1)})).same
    )


def may_take_either_sign(given: Node, expected: Expected) -> bool:
    """Whether it is like ln(C x), which stands for ln|x| if C takes the sign of x."""
    constants = new_constants(given, expected) | {added_constant(expected.tree, expected.variable)}
    if not constants & antiderivatives.names_in_logarithms(given):
        return False
    return bool(expected.compare(antiderivatives.with_absolute_values(given)).same)


def differs_by_constant(given: Node, expected: Expected) -> bool:
    """Whether it would be right if the spec, whose key ends + C, said `up_to: constant`."""
    constant = added_constant(expected.tree)
    variables = expected.names - {constant}
    if expected.up_to or constant not in names(given) or len(variables) != 1:
        return False
    as_antiderivative = expected._replace(up_to="constant", variable=variables.pop())
    return as_antiderivative.compare(given).same is not False


def may_be_same_family(given: Node, expected: Expected) -> bool:
    """Whether the key is a general solution, and the answer is one of its members whatever its constants are."""
    shown = set().union(*map(names, trees_in(expected.prompt, expected.symbols)))
    letters = [name for name in sorted(expected.names - shown) if re.fullmatch(_OF_A_GENERAL_SOLUTION, name)]
    is_asked_for = expected.sort == "expression" and re.search(_ASKS_FOR_A_SOLUTION, expected.prompt)
    if not (letters and is_asked_for and names(given) >= set(letters)):
        return False
    setting = expected.setting(expected.tree, given)
    if not setting.is_scalar or any(has(tree, "list", "seq") for tree in setting.trees):
        return False

    def member(tree: Node, raised: str) -> Vector:
        """Its values with each constant at 1, but for one at 2, less the key's with all at 1."""
        ones = dict.fromkeys(letters, num(1))
        gap = minus(substitute(tree, ones | {raised: num(2)}), substitute(expected.tree, ones))
        return [value or scalars.ZERO for value in setting.values(gap, _POINTS)]

    try:
        space = Subspace(member(expected.tree, letter) for letter in letters)
        return not any(space.distance_to(member(given, letter)) for letter in ("", *letters))
    except MathsError:
        return False
