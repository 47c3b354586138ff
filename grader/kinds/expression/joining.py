"""What joins the statements of a list. A comma may mean `and` or `or`, and people write `and` for both."""

from collections.abc import Iterator

from grader.maths.compare.equivalence import compare
from grader.maths.compare.statements import plain, relations, with_subjects
from grader.maths.tree import (
    CONSTANTS,
    STATEMENTS,
    Node,
    has,
    has_inequality,
    is_equation,
    joined,
    names,
    sym,
    varies,
)

_BRACKETED = ("list", "set")
_SAY_WHICH = "Join statements with `and` if all must hold at once, and with `or` if any one is a solution."


def as_answer_to(key: Node, tree: Node) -> Node:
    """A list of statements, with what joins them settled as far as the key and its own sense settle it."""
    tree = with_alternatives(_without_brackets(_with_numbered_roots(tree, key)))
    is_symbolic = tree.op == "seq" and all(is_equation(one) and varies(one.args[1]) for one in tree.args)
    if is_symbolic and plain(key).op == "and":  # T = m a, T = M g is a system, and not two values of T
        return tree._replace(op="and")
    return tree


def with_alternatives(tree: Node) -> Node:
    """`x < -2, x > 2` as `x < -2 or x > 2`, since nothing meets both."""
    if tree.op != "seq" or not has_inequality(tree) or not all(one.op in STATEMENTS for one in tree.args):
        return tree
    return tree._replace(op="or") if compare(Node("set"), tree).same else tree


def _with_numbered_roots(tree: Node, key: Node) -> Node:
    """`x_1 = 2, x_2 = 3` as `x = 2 or x = 3`, if the key has x and no x_1."""
    if tree.op == "for_integers":
        body, *letters = tree.args
        return tree._replace(args=(_with_numbered_roots(body, key), *letters))
    if tree.op not in ("seq", "and", "or") or not all(map(is_equation, tree.args)):
        return tree
    subjects = [one.args[0] for one in tree.args]
    unknown = subjects[0].text.removesuffix("_1")
    numbered = [sym(f"{unknown}_{number}") for number in range(1, len(subjects) + 1)]
    if subjects != numbered or unknown not in names(key) or subjects[0].text in names(key):
        return tree
    return Node("or", tuple(one._replace(args=(sym(unknown), one.args[1])) for one in tree.args))


def _without_brackets(tree: Node) -> Node:
    """`{x = 1, y = 2}` as a bare list, and `x = 1, y = 2; x = 3, y = 4` as two alternatives."""
    if tree.op not in (*_BRACKETED, "seq", "or") or not has(tree, "rel"):
        return tree
    parts = list(map(_without_brackets, tree.args))
    if tree.op == "or" or all(part.op == "seq" for part in parts):
        return joined("or", parts)
    return joined("seq", parts)


def other_joinings(tree: Node) -> Iterator[tuple[Node, str]]:
    """Each tree that a list of statements may have been meant as, with how to type it."""
    if tree.op not in ("seq", "and", "or") or tree.args[0].op not in STATEMENTS:
        return
    parts = tuple(with_subjects(tree.args))
    if tree.op == "seq":
        yield Node("and", parts), _SAY_WHICH
        yield _split_at_or(parts), _SAY_WHICH
    are_about_the_same = len({frozenset(names(one) - CONSTANTS) for one in parts}) == 1
    if tree.op == "seq" or (tree.op == "and" and are_about_the_same):
        yield Node("or", parts), _SAY_WHICH
    if tree.op == "or" and all(one.text == "!=" for one in relations(*parts)):
        yield Node("and", parts), _SAY_WHICH


def _split_at_or(parts: tuple[Node, ...]) -> Node:
    """`a, b or c, d` as `(a and b) or (c and d)`."""
    groups: list[list[Node]] = [[]]
    for part in parts:
        first, *others = part.args if part.op == "or" else (part,)
        groups[-1].append(first)
        groups += [[other] for other in others]
    return joined("or", [joined("and", group) for group in groups])


def is_understood(tree: Node, key: Node, *, takes_lists: bool) -> bool:
    """Whether an answer to a statement is a statement too, or else bare values."""
    if has(tree, "implies", "iff") and not has(key, "implies", "iff"):  # it is working, or a misspelt >=
        return False
    if _has_run_on_chain(tree) and not _has_run_on_chain(key):
        return False
    if not has(tree, "rel"):
        return not has(tree, "list")
    return _is_well_formed(plain(tree), takes_lists=takes_lists)


def _has_run_on_chain(tree: Node) -> bool:
    """Whether a chain may be two statements with nothing between them, as `x = 2 y = 3` and `x > 1 x < 5` are."""
    for chain in relations(tree):
        has_formula_inside = any(side.args and varies(side) for side in chain.args[1:-1])
        if {"<", ">"} <= set(chain.text) or (has_formula_inside and "=" in chain.text.split()):
            return True
    return False


def _is_well_formed(statement: Node, *, takes_lists: bool) -> bool:
    if statement.op == "rel":
        has_stray_list = not takes_lists and has(statement, "list")
        return not has_stray_list and not any(has(side, "set", *STATEMENTS) for side in statement.args)
    parts = (_is_well_formed(part, takes_lists=takes_lists) for part in statement.args)
    return statement.op in STATEMENTS and all(parts)
