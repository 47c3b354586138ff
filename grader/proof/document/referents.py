"""Finds the formulas that words such as "it", "the middle term" or "both norms" may stand for.

There are often several. The checker takes one that makes the sentence true, so a false sentence
passes only if it is true of another piece of the same sort in the formulas around it.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from grader.maths.tree import Node, has, is_call, joined, minus, num, substitute, sym, walk
from grader.proof.document.formula_reader import all_of, is_statement
from grader.proof.task import ProofTask, replaced

SUBJECT, SECOND = sym("It"), sym("Other")
"""In what is said of something: that thing, and the second of a pair."""
_MAX_READINGS = 40
_PLACES = {"first": 0, "left": 0, "top": 0, "bottom": 1, "second": 1, "third": 2, "last": -1, "right": -1}
_OPERATORS = {
    "norm": ("norm", "abs"),
    "trace": ("trace",),
    "determinant": ("det",),
    "inverse": ("inv",),
    "mean": ("E", "mean"),
    "variance": ("Var",),
    "covariance": ("Cov",),
    "root": ("sqrt",),
    "dot-product": ("dot",),
}
_RANKS = {"number": 0, "eigenvalue": 0, "variable": 0, "vector": 1, "eigenvector": 1, "matrix": 2}
_NOUNS = {
    *_OPERATORS,
    *_RANKS,
    "sum",
    "product",
    "fraction",
    "square",
    "expression",
    "numerator",
    "denominator",
}


def one_of(trees: Sequence[Node], pronoun: str = "") -> Node:
    return Node("any", tuple(dict.fromkeys(trees)), pronoun)


def group(trees: Sequence[Node]) -> Node:
    return joined("group", list(trees))


def sides(formula: Node) -> list[Node]:
    """The last first, as it is the likeliest to be meant."""
    if formula.op == "rel":
        return list(formula.args[::-1])
    return [side for one in formula.args[::-1] for side in sides(one)] if is_statement(formula) else [formula]


def candidates(keys: frozenset[str], nearby: Sequence[Node], task: ProofTask) -> list[Node]:
    """For a phrase whose words have those keys."""
    rows = [row for formula in nearby for row in _rows(keys, formula, task) if row]
    if "MANY" in keys and keys & {"sum", "product", "expression", "side"}:  # each may be on a line of its own
        equations = [one for one in nearby if one.op == "rel"][:2]
        pairs = [[one.args[at] for one in equations] for at in (0, -1)]
        return [
            *(one for row in rows for one in _chosen(keys, row)),
            *(group(pair) for pair in pairs if pair),
        ]
    return [one for row in rows if row for one in _chosen(keys, row)]


def _rows(keys: frozenset[str], formula: Node, task: ProofTask) -> Iterator[Sequence[Node]]:
    """Each row of pieces of the sort that is named, from left to right."""
    whole = sides(formula)[::-1]
    parts = [part for side in whole for part in walk(side)]
    if "bracket" in keys:
        yield [
            one
            for part in parts
            if part.op in ("mul", "pow", "call", "over")
            for one in part.args
            if one.op == "add" or one.op == part.op == "mul"
        ]
    if "radicand" in keys:
        yield [part.args[0] for part in parts if is_call(part, "sqrt")]
    if keys & {"top", "bottom"}:
        yield from (part.args for part in parts if part.op == "div")
    if keys & {"term", "piece"}:
        yield from (part.args for part in reversed(parts) if part.op == "add")
    elif "factor" in keys:
        yield from (part.args for part in reversed(parts) if part.op == "mul")
    elif "difference" in keys:
        yield [part for part in parts if part.op == "add" and part.args[-1].op == "neg"]
        yield [minus(whole[0], whole[-1]), minus(whole[-1], whole[0])] if len(whole) > 1 else []
    elif "side" in keys or not keys & _NOUNS:
        yield [whole[0], whole[-1]] if len(whole) > 1 else []
    elif "expression" in keys:
        yield whole
    else:
        found = [
            piece for part in parts for piece in _pieces(keys, part, task, has_sums=has(formula, "over"))
        ]
        yield from (
            [one for one in found if one in walk(side)] for side in whole if keys & {*_PLACES, "middle"}
        )
        yield list(dict.fromkeys(found))


def _pieces(keys: frozenset[str], part: Node, task: ProofTask, *, has_sums: bool) -> Sequence[Node]:
    if "numerator" in keys or "denominator" in keys:
        return [part.args[0 if "numerator" in keys else 1]] if part.op == "div" else []
    symbol = next((one for one in task.symbols if sym(one.name) == part and one.domain != "identity"), None)
    tests = {
        "sum": (part.op, part.text) == ("over", "sum") or (part.op == "add" and not has_sums),
        "product": part.op == "mul",
        "fraction": part.op == "div",
        "square": part.op == "pow" and part.args[1] == num(2),
        "mean": part.text.endswith("bar"),
    }
    is_named = any(tests[noun] for noun in keys & tests.keys())
    is_named |= any(is_call(part, *_OPERATORS[noun]) for noun in keys & _OPERATORS.keys())
    is_named |= any(symbol and len(symbol.shape) == _RANKS[noun] for noun in keys & _RANKS.keys())
    # The checker passes over any that is of another shape.
    is_named |= "MANY" not in keys and bool(keys & {"matrix", "vector"}) and part.op in ("add", "mul", "sym")
    return [part] if is_named else []


def _chosen(keys: frozenset[str], row: Sequence[Node]) -> list[Node]:
    places = [at for word, at in _PLACES.items() if word in keys and at < len(row)]
    if "two" in keys and places:
        return [group(row[:2] if places[0] == 0 else row[-2:])]
    if not keys.isdisjoint(_PLACES):
        return [group([row[at] for at in places])] if places else []
    if "middle" in keys:
        row = row[1:-1]
    if keys & {"two", "both"}:
        return [group(pair) for pair in combinations(row, 2)]
    if keys & {"MANY", "all", "and"}:
        return [group(row)] if row else []
    return list(row)


def readings(tree: Node) -> Node:
    """The tree as `any` of the plain formulas that it may mean. It has no arguments if there is none."""
    choices = (_spread(one) for one in _choices(tree))
    return one_of(list(islice(filter(None, choices), _MAX_READINGS)))


def _choices(tree: Node) -> Iterator[Node]:
    """Words that are used twice in a template stand for the same thing each time."""
    open_choices = list(dict.fromkeys(part for part in walk(tree) if part.op == "any"))
    if not open_choices:
        yield tree
        return
    for one in open_choices[0].args:
        yield from _choices(replaced(tree, {open_choices[0]: one}))


def _members(tree: Node) -> list[Node]:
    """The trace of "A and B" is two traces."""
    found = next((part for part in walk(tree) if part.op == "group"), None)
    if found is None:
        return [tree]
    return [member for one in found.args for member in _members(replaced(tree, {found: one}))]


def _spread(tree: Node) -> Node | None:
    """What is said of a group is said of each member, or of the pair."""
    if tree.op != "about":
        members = _members(tree)
        return all_of(members) if is_statement(tree) else members[0] if len(members) == 1 else None
    subjects, predicates = map(_members, tree.args)
    if SECOND in walk(tree.args[1]):
        return (
            substitute(predicates[0], {SUBJECT.text: subjects[0], SECOND.text: subjects[1]})
            if len(subjects) == 2
            else None
        )
    is_respective = len(subjects) == len(predicates)  # "A and B are x and y"
    pairs = zip(subjects, predicates, strict=True) if is_respective else product(subjects, predicates)
    return all_of(substitute(predicate, {SUBJECT.text: subject}) for subject, predicate in pairs)
