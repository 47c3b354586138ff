"""Whether a typed number is worked out as far as a spec's `form` asks."""

from typing import Literal

from grader.maths.parse.number_reader import is_worked_out
from grader.maths.parse.wrapping import trees_in
from grader.maths.tree import Node, is_whole, walk

Form = Literal["arithmetic", "number", "decimal"]

# Nodes that spell or arrange numbers, and calculate nothing.
PLAIN = frozenset({"num", "neg", "percent", "list", "seq", "set"})


def work_left(tree: Node, form: Form, prompt: str) -> str:
    """Why the answer leaves the work to the grader, or nothing if it does not."""
    if all(_spells_a_number(part, form) for part in walk(tree)):
        return ""
    if form == "decimal":
        return "Work it out to the end: give decimals."
    if form == "number":
        return "Work it out to the end: give decimals or fractions."
    if not is_worked_out(tree) or _is_copied(tree, prompt):
        return "That leaves the calculation to the grader. Work it out, and type the result."
    return ""


def _spells_a_number(node: Node, form: Form) -> bool:
    if node.op in PLAIN or node.op == "pm" or node.text == "transpose":
        return True
    if node.op == "div" and all(map(is_whole, node.args)):
        return form != "decimal"
    return _is_power_of_ten(node) or _is_complex(node)


def _is_copied(tree: Node, prompt: str) -> bool:
    """Whether it is a calculation that the prompt shows."""
    numbers = [part for part in walk(tree) if part.op == "num"]
    is_calculation = tree.op not in PLAIN and len(numbers) > 1
    return is_calculation and tree in trees_in(prompt)


def _is_complex(node: Node) -> bool:
    """Whether `node` is `i`, `3i`, `i/2` or `2 + 3i`. The numbers in it are judged by themselves."""
    match node:
        case Node("add", (real, imaginary)):
            return _is_imaginary(real) != _is_imaginary(imaginary)
        case _:
            return _is_imaginary(node)


def _is_imaginary(node: Node) -> bool:
    match node:
        case Node("neg" | "pm", (inner,)) | Node("div", (inner, Node("num"))):
            return _is_imaginary(inner)
        case Node("mul", (first, second)):
            has_sum = "add" in (first.op, second.op)
            return not has_sum and _is_imaginary(first) != _is_imaginary(second)
        case _:
            return node.op == "sym" and node.text == "i"


def _is_power_of_ten(node: Node) -> bool:
    """Whether `node` is `1.38*10^-1`, or the power in it."""
    match node:
        case Node("mul", (Node("num"), power)):
            return _is_power_of_ten(power)
        case Node("pow", (Node(text="10"), exponent)):
            return all(part.op in PLAIN for part in walk(exponent))
        case _:
            return False
