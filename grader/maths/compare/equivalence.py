"""Whether two trees mean the same: expressions, statements, sets, and lists of any of them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from grader.maths.cas import time_limited
from grader.maths.compare.expressions import compare_expressions, slip
from grader.maths.compare.setting import MAX_STEPS, SAME, Comparison, Setting
from grader.maths.compare.statements import compare_statements, plain
from grader.maths.exceptions import MathsError, MeaningError, OutOfTimeError, TooLargeError
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import STATEMENTS, Node, branches, counts, names, substitute, sym, walk

__all__ = ["Comparison", "compare", "flaw", "members", "sort_of"]


def compare(
    expected: Node,
    answer: Node,
    symbols: Sequence[Symbol] = (),
    domain: str = "real",
    assume: Sequence[Node] = (),
    up_to: str = "",
) -> Comparison:
    """Never raises: what cannot be decided within the limits has `same` None.

    Statements are compared by their solutions, and `{}` is the statement with none. Expressions
    may differ `up_to` a `sign` or a `scale`.
    """
    loose = [
        one for one in symbols if one.name in counts(answer) and one.domain not in ("integer", "natural")
    ]
    symbols = [one._replace(domain="natural") if one in loose else one for one in symbols]
    try:
        found = _Comparer(symbols, domain, [plain(one) for one in assume], up_to).compare(expected, answer)
    except MeaningError as error:
        return Comparison(False, f"{error}.")
    except (TooLargeError, OutOfTimeError) as error:
        return Comparison(None, f"{error}.", isinstance(error, OutOfTimeError))
    if found.same and loose:
        return Comparison(
            None, f"It agrees with the answer if {greek_name(loose[0].name)} is a whole number."
        )
    return found


def flaw(key: Node, symbols: Sequence[Symbol], domain: str, assume: Sequence[Node]) -> str:
    """Why nothing could be compared with this key, if that is plain."""
    sort = sort_of(key)
    if sort in ("set", "list"):
        parts = members(key) if sort == "set" else key.args
        return next(filter(None, (flaw(part, symbols, domain, assume) for part in parts)), "")
    key = plain(key) if sort == "statement" else _as_value(key)
    setting = Setting([key], symbols, domain, [plain(one) for one in assume])
    measure = setting.truth if sort == "statement" else setting.value
    try:
        if any(measure(key, point) is not None or sort == "statement" for point in setting.points(50)):
            return ""
    except MathsError as error:
        return str(error)
    return str(
        setting.too_large
        or "It has no value at any point that was tried" + " and meets `assume`" * bool(assume)
    )


def sort_of(tree: Node) -> str:
    """`statement`, `set`, `list` or `expression`, which covers vectors and matrices."""
    if tree.op in STATEMENTS or (tree.op == "seq" and tree.args[0].op in STATEMENTS):
        is_values = tree.op in ("or", "and") and not any(part.op == "rel" for part in walk(tree))
        return "set" if is_values else "statement"
    if tree.op in ("list", "seq") and not _is_table(tree):
        return "list"
    return "set" if tree.op == "set" or len(branches(tree)) > 1 else "expression"


def _is_table(tree: Node) -> bool:
    """Whether it is a vector, or a matrix with rows of one length."""
    widths = {len(row.args) if row.op == "list" else -1 for row in tree.args}
    cells = [cell for row in tree.args for cell in (row.args if row.op == "list" else (row,))]
    return (
        len(widths) == 1
        and bool(cells)
        and all(cell.op not in ("list", "set", *STATEMENTS) for cell in cells)
    )


def members(tree: Node) -> list[Node]:
    """What a set holds, however it was typed: `{1, -1}`, `1, -1`, `1 or -1` or `±1`."""
    listed = tree.args if tree.op in ("set", "seq", "or", "and") else (tree,)
    spread = [branches(one) if one.op not in ("set", *STATEMENTS) else [one] for one in listed]
    return list(dict.fromkeys(member for group in spread for member in group))


class _Comparer:
    def __init__(self, symbols: Sequence[Symbol], domain: str, assume: Sequence[Node], up_to: str) -> None:
        self.symbols, self.domain, self.assume, self.up_to = symbols, domain, assume, up_to
        self.seconds_left = time_limited.MAX_SECONDS
        self.steps_left = MAX_STEPS

    def ask(self, job: str, *args: Any) -> Any:
        result, seconds = time_limited.ask(
            job, (self.symbols, self.domain, self.assume), *args, seconds=self.seconds_left
        )
        self.seconds_left -= seconds
        return result

    def compare(self, expected: Node, answer: Node, *, explain: bool = True) -> Comparison:
        if expected == answer:
            return SAME
        due, given = sort_of(expected), sort_of(answer)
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
        return self.leaves(expected, answer, due, explain)

    def leaves(self, expected: Node, answer: Node, sort: str, explain: bool) -> Comparison:
        if sort == "statement":
            expected, answer = plain(expected), plain(answer)
        else:
            expected, answer = (_as_value(tree) for tree in (expected, answer))
        setting = Setting((expected, answer), self.symbols, self.domain, self.assume)
        setting.evaluator.steps_left = self.steps_left - len(names(answer))
        if sort == "statement":
            found = compare_statements(expected, answer, setting, self.ask)
        else:
            found = compare_expressions(expected, answer, setting, self.ask, self.up_to)
            if found.same is False and explain and not self.up_to:
                found = found._replace(reason=f"{slip(expected, answer, setting)} {found.reason}".strip())
        self.steps_left = setting.evaluator.steps_left - _COST_OF_A_PAIR
        return found

    def lists(self, expected: Sequence[Node], answer: Sequence[Node]) -> Comparison:
        if len(expected) != len(answer):
            return Comparison(False, "The number of entries is not right.")
        verdict = SAME
        for at, pair in enumerate(zip(expected, answer, strict=True), 1):
            found = self.compare(*pair)
            if found.same is False:
                return Comparison(False, f"Entry {at} is wrong. {found.reason}")
            verdict = verdict if found.same else found
        return verdict

    def sets(self, expected: list[Node], answer: list[Node]) -> Comparison:
        pair = cache(lambda key, given: self.compare(key, given, explain=False))
        checks = [
            *(
                ("One of your values does not belong.", [(key, one) for key in expected])
                for one in answer
                if one not in expected
            ),
            *(
                ("A value is missing.", [(key, one) for one in answer])
                for key in expected
                if key not in answer
            ),
        ]
        verdict = SAME
        for fault, pairs in checks:
            if not any(pair(*one).same for one in pairs):
                doubts = [pair(*one) for one in pairs if pair(*one).same is None]
                if not doubts:
                    return Comparison(False, fault)
                verdict = doubts[0]
        return verdict


_SORTS = {
    "statement": "an equation or inequality",
    "set": "a set",
    "list": "a list",
    "expression": "an expression",
}
_COST_OF_A_PAIR = 30


def _as_value(tree: Node) -> Node:
    """`1, 2` as a vector, and ∞ as a symbol like any other."""
    return substitute(tree._replace(op="list") if tree.op == "seq" else tree, {"inf": sym("∞")})
