"""Whether two trees mean the same: expressions, statements, sets, and lists of any of them."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

from grader.maths.cas import time_limited
from grader.maths.compare.expressions import compare_expressions
from grader.maths.compare.setting import MAX_STEPS, SAME, Comparison, Setting
from grader.maths.compare.slips import slip
from grader.maths.compare.statements import compare_statements, plain
from grader.maths.exceptions import MathsError, MeaningError, OutOfTimeError, TooLargeError
from grader.maths.symbols import Symbol, greek_name
from grader.maths.tree import STATEMENTS, Node, branches, counts, has, names, substitute, sym

__all__ = ["Comparison", "compare", "flaw", "members", "sort_of"]

_SORTS = {
    "statement": "an equation or inequality",
    "set": "a set",
    "list": "a list",
    "expression": "an expression",
}
_COST_OF_A_PAIR = 30  # in steps, so that two long sets cannot be compared without end
_POINTS_FOR_A_VALUE = 50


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
    # A sum can be worked out only up to a whole number, whatever its limit was declared to be.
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
    try:
        for point in setting.points(_POINTS_FOR_A_VALUE):
            if sort == "statement":
                setting.truth(key, point)  # raises if it has no meaning
                return ""
            if setting.value(key, point) is not None:
                return ""
    except MathsError as error:
        return str(error)
    if setting.too_large:
        return str(setting.too_large)
    if assume:
        return "It has no value at any point that was tried and meets `assume`"
    return "It has no value at any point that was tried"


def sort_of(tree: Node) -> str:
    """`statement`, `set`, `list` or `expression`, which covers vectors and matrices."""
    if tree.op in STATEMENTS or (tree.op == "seq" and tree.args[0].op in STATEMENTS):
        is_values = tree.op in ("or", "and") and not has(tree, "rel")
        return "set" if is_values else "statement"
    if tree.op in ("list", "seq") and not _is_table(tree):
        return "list"
    return "set" if tree.op == "set" or len(branches(tree)) > 1 else "expression"


def _is_table(tree: Node) -> bool:
    """Whether it is a vector, or a matrix with rows of one length."""
    rows = [row.args for row in tree.args if row.op == "list"]
    if rows and (len(rows) < len(tree.args) or len(set(map(len, rows))) > 1):
        return False
    entries = [entry for row in rows for entry in row] if rows else tree.args
    return bool(entries) and all(entry.op not in ("list", "set", *STATEMENTS) for entry in entries)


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
            if found.same is None:
                verdict = found
        return verdict

    def sets(self, expected: list[Node], answer: list[Node]) -> Comparison:
        @cache
        def compared(wanted: Node, given: Node) -> Comparison:
            return self.compare(wanted, given, explain=False)

        extra = (
            _any_same((compared(wanted, given) for wanted in expected), "One of your values does not belong.")
            for given in answer
            if given not in expected
        )
        missing = (
            _any_same((compared(wanted, given) for given in answer), "A value is missing.")
            for wanted in expected
            if wanted not in answer
        )
        verdict = SAME
        for found in chain(extra, missing):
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


def _as_value(tree: Node) -> Node:
    """`1, 2` as a vector, and ∞ as a symbol like any other."""
    return substitute(tree._replace(op="list") if tree.op == "seq" else tree, {"inf": sym("∞")})
