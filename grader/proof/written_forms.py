"""Formulas as they are written, as opposed to what they are worth."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

from grader.maths.exceptions import MathsError
from grader.maths.tree import Node, branches, call, is_call, joined, num, substitute, sym, walk
from grader.proof.algebra.knowledge import Knowledge
from grader.proof.algebra.prover import facts_of

Term = tuple[Node, Fraction]
_STEPS_PER_TERM = 100
_IDENTITY = sym("I")


class Forms:
    """Formulas as they are written, but for the order of terms and the choice of notation."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._shapes: dict[Node, tuple[int, int]] = {}
        self._terms: dict[Node, list[Term]] = {}

    def shape(self, tree: Node) -> tuple[int, int]:
        if tree not in self._shapes:
            self._shapes[tree] = (0, 0)
            with suppress(MathsError):
                self._shapes[tree] = self.knowledge.sample(tree)[0].shape
        return self._shapes[tree]

    def is_scalar(self, tree: Node) -> bool:
        return self.shape(tree) == (1, 1)

    def plain(self, tree: Node) -> Node:
        """One spelling for ‖v‖², v·v and vᵀv, for a/b and b⁻¹a, and for A² and AA."""
        match tree:
            case Node("pow", (Node("call", (inner,), "norm" | "abs"), Node("num", _, "2"))) if (
                self.shape(inner)[1] == 1
            ):
                return self.plain(call("dot", inner, inner))
            case Node("call", (inner, _), "Having"):
                return self.plain(inner)
            case Node("call", (inner,), "abs") if not self.is_scalar(inner):
                return call("norm" if 1 in self.shape(inner) else "det", self.plain(inner))
            case Node("call", (Node("mul", (first, *rest)), right), "dot") if self.is_scalar(first):
                return self.plain(Node("mul", (first, call("dot", joined("mul", rest), right))))
            case Node("diff", (body, variable)):
                return Node(
                    "diff", (self.plain(substitute(body, self.knowledge.setting.definitions)), variable)
                )
            case Node("call", (left, right), "dot"):
                return self.plain(
                    Node("mul", (call("transpose", left) if self.shape(left)[1] == 1 else left, right))
                )
            case Node("div", (above, below)):
                below = self.plain(below)
                factors = (
                    below.args if below.op == "mul" and all(map(self.is_scalar, below.args)) else (below,)
                )
                return self.plain(Node("mul", (above, *(call("inv", one) for one in factors))))
            case Node("pow", (base, Node("neg", (Node("num", _, "1"),)))):
                return call("inv", self.plain(base))
            case Node("pow", (base, Node("num", _, "2" | "3" | "4" as count))):
                return self.plain(Node("mul", (base,) * int(count)))
            case Node("call", (inner,), "transpose") if self.shape(inner) == (1, 1) and inner.op != "mul":
                return self.plain(inner)
            case Node("over", (Node("over", (body, inner, *_), "sum"), outer, *_), "sum"):  # in either order
                return min(
                    self._over(self._over(body, one, "sum"), other, "sum")
                    for one, other in ((inner, outer), (outer, inner))
                )
            case Node("over", (body, index, *_), kind):
                return self._over(body, index, kind)
            case Node("mul", factors):
                return self._product([self.plain(one) for one in factors])
        args = [self.plain(arg) for arg in tree.args]
        return tree._replace(args=tuple(sorted(args) if tree.op == "add" else args))

    def _over(self, body: Node, index: Node, kind: str) -> Node:
        """With an index that is named after its depth."""
        name = sym(f"index{sum(part.op == 'over' for part in walk(body))}")
        body = substitute(body, {index.text: name})
        return Node("over", (self.plain(body), name), kind)

    def _product(self, factors: list[Node]) -> Node:
        is_scalar = all(map(self.is_scalar, factors))
        # Beside a vector or a matrix, (vᵀu) is one number and keeps its brackets.
        opened = [
            one.args if one.op == "mul" and (is_scalar or not self._is_inner(one)) else (one,)
            for one in factors
        ]
        flat = [one for row in opened for one in row]
        flat = [one for one in flat if one != num(1)] or flat[:1]
        scalars = sorted(one for one in flat if self.is_scalar(one) and one != _IDENTITY)
        word = [one for one in flat if not self.is_scalar(one)] or [one for one in flat if one == _IDENTITY][
            :1
        ]
        match word:
            case [Node("call", (left,), "transpose"), right] if (
                self.shape(right)[1] == self.shape(left)[1] == 1
            ):
                left, right = sorted((left, right))
                word = [call("transpose", left), right]
        return joined("mul", scalars + word)

    def _is_inner(self, product: Node) -> bool:
        return self.is_scalar(product) and not all(map(self.is_scalar, product.args))

    def opened(self, tree: Node) -> list[Term]:
        """The terms of a plain tree, once brackets are multiplied out and linear operators taken term by term."""
        found = []
        for term, factor in split(tree, Fraction(1)):
            if term.op == "mul" or is_call(term, "Cov"):
                inside, fixed = term.args, term.args[:0]
            elif is_linear(term) or is_call(term, "transpose"):
                inside, fixed = term.args[:1], term.args[1:]
            else:
                found.append((term, factor))
                continue
            for chosen in product(*map(self.opened, inside)):
                self.knowledge.budget.spend(_STEPS_PER_TERM)
                parts, numbers = zip(*chosen, strict=True)
                whole = self._product(list(parts)) if term.op == "mul" else term._replace(args=parts + fixed)
                found.append((whole, factor * prod(numbers)))
        return found

    def terms(self, statement: Node) -> list[Term]:
        """The terms of its greater side less its smaller, with like terms left apart."""
        if statement not in self._terms:
            if statement.op == "rel" and len(branches(statement)) == 1:
                left, right = map(_whole, statement.args[::-1] if "<" in statement.text else statement.args)
                found = [*split(self.plain(left), Fraction(1)), *split(self.plain(right), Fraction(-1))]
            else:  # a choice of cases is known by what it says
                with self.knowledge.world() as world:
                    facts = facts_of(world.model.algebra, world.written(statement)[0], frozenset())
                    found = [(sym(str(sorted(fact.poly.monic().items()))), Fraction(1)) for fact in facts]
            self._terms[statement] = found
        return self._terms[statement]

    def multiple(self, statement: Node, other: Node) -> Fraction | None:
        """The number that `other` is multiplied by to give `statement` term for term, if there is one."""
        ours, theirs = self.terms(statement), self.terms(other)
        signs = [one.text.replace("<", ">") if one.op == "rel" else "=" for one in (statement, other)]
        if not theirs or (signs[0] != signs[1] and signs != [">", ">="]):
            return None
        for ratio in (factor / theirs[0][1] for term, factor in ours if term == theirs[0][0]):
            is_allowed = ratio > 0 or ">" not in signs[0]
            if is_allowed and Counter(ours) == Counter((term, factor * ratio) for term, factor in theirs):
                return ratio
        return None


def size_of(tree: Node) -> int:
    return len(list(walk(tree)))


def is_linear(tree: Node) -> bool:
    return tree.op == "diff" or (tree.op, tree.text) == ("over", "sum") or is_call(tree, "trace", "E")


def _whole(side: Node) -> Node:
    """To work on the general entry of something is to work on the whole of it."""
    match side:
        case Node("index", (base, *indices)) if all(one.op == "sym" for one in indices) and indices == sorted(
            set(indices)
        ):
            return base
        case Node("mul", (Node("num") as factor, rest)):
            return Node("mul", (factor, _whole(rest)))
        case Node("diff", (body, variable)):
            return Node("diff", (body, _whole(variable)))
    return side


def split(tree: Node, factor: Fraction) -> Iterator[Term]:
    """The terms of a plain tree, each with its numerical factor taken out."""
    if tree.op == "add":
        for term in tree.args:
            yield from split(term, factor)
        return
    rest = []
    for one in tree.args if tree.op == "mul" else (tree,):
        while one.op == "neg":
            factor, one = -factor, one.args[0]
        match one:
            case Node("num", _, digits):
                factor *= Fraction(digits)
            case Node("call", (Node("num", _, digits),), "inv") if Fraction(digits):
                factor /= Fraction(digits)
            case _:
                rest.append(one)
    if len(rest) == 1 and rest[0].op in ("add", "mul"):
        yield from split(rest[0], factor)
    elif factor:
        yield joined("mul", rest or [num(1)]), factor
