"""What sort of thing a tree is, which decides how it is compared."""

from grader.maths.tree import CONSTANTS, NOT_NUMBERS, NUMBER_SETS, STATEMENTS, Node, branches, has, names


def sort_of(tree: Node) -> str:
    """`statement`, `set`, `interval`, `list` or `expression`, which covers vectors and matrices."""
    if tree.op in NUMBER_SETS:
        return "interval"
    if tree.op == "for_integers":
        return sort_of(tree.args[0])
    if tree.op in STATEMENTS or (tree.op == "seq" and tree.args[0].op in STATEMENTS):
        is_values = tree.op in ("or", "and") and not has(tree, "rel")
        return "set" if is_values else "statement"
    if tree.op in ("list", "seq") and not _is_table(tree):
        return "list"
    return "set" if tree.op == "set" or len(branches(tree)) > 1 else "expression"


def _is_table(tree: Node) -> bool:
    """Whether it is a vector, or a matrix with rows of one length, and is finite."""
    if NOT_NUMBERS & names(tree):
        return False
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


def unknowns(statement: Node, number_set: Node, variable: str) -> set[str]:
    """The letters that a statement may be about, if it says the same as the set."""
    if sort_of(statement) != "statement":
        return set()
    letters = names(statement) - names(number_set) - CONSTANTS
    if variable:
        return letters & {variable}
    return {"x"} if "x" in letters else letters
