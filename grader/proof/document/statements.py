"""Turns clauses such as "A is symmetric" into statements. A builder gives None for a clause that it declines."""

import re
from functools import partial

from grader.maths.symbols import size_names
from grader.maths.tree import Node, names, num, sym, walk
from grader.proof.document import narration, wording
from grader.proof.document.formula_reader import all_of
from grader.proof.document.phrases import INDICES, Phrases, filled
from grader.proof.document.wording import compiled
from grader.proof.task import VERBATIM, relation

PROPERTIES, _PAIR_PROPERTIES = dict(wording.pairs("properties")), dict(wording.pairs("pair properties"))
_SUBJECTS = r"T(?:(?: , T)* (?:, )?and T)?"
_ADJECTIVES = "<ADJECTIVE>(?:(?: and| ,)? <ADJECTIVE>)*"


def make_statements(phrases: Phrases) -> None:
    phrases.claim(
        "(T) (?:is independent of|is same (?:for|in)(?: all)?) (T|term)", partial(_free_of, phrases)
    )
    phrases.claim("(?:scalar |constant |factor )?(T) <MOVES> <OUT>", partial(_free_of, phrases))
    phrases.claim(
        "(?:there is|sum has) (T) (?:equal |identical )?term(?: in sum)?", partial(_counted, phrases)
    )
    phrases.claim("(T) and (T) cancel", partial(_opposites, phrases))
    phrases.claim(
        "(?<!and )(T) (?:cancel|can is (?:cancell?ed|divided out)(?: on left| on right| from both side)?)",
        partial(_cancels, phrases),
    )
    for formula, pattern in wording.pairs("statements"):
        phrases.claim(pattern, partial(phrases.formula, formula))
    phrases.claim(
        "(T) is (?:symmetric (?:and |, )?)?semidefinite(?: matrix)?", partial(_semidefinite, phrases)
    )
    phrases.claim(
        "(T) (?:would )?give (T)",
        lambda one, other: (
            phrases.comparison(one, None, other) if phrases.trees(one) == phrases.trees(other) else None
        ),
    )
    phrases.claim(
        rf"({_SUBJECTS}) is ({'|'.join(_PAIR_PROPERTIES)})(?: (?:to|with|from) (T))?",
        partial(_pair_property, phrases),
    )
    phrases.claim(
        rf"({_SUBJECTS}) is (?:both |all )?(?:({_ADJECTIVES}) )?(T) ({_ADJECTIVES})", partial(_sized, phrases)
    )
    phrases.claim(rf"({_SUBJECTS}) is (?:both |all |so )?({_ADJECTIVES})", partial(_properties, phrases))
    phrases.claim(
        r"(T) commute(?: with (?:matrix|everything|T))?", lambda one: _properties(phrases, one, "scalar")
    )
    phrases.claim(
        r"(?:set|setting|equate|equating)(?: (T))? (?:equal )?to (?:zero|(T))", partial(_set_to, phrases)
    )
    phrases.claim(r"(T) is (?:so |then )?(?:(<COMPARISON>) )?(T)", phrases.comparison)
    phrases.claim(
        "(T) : (T)",
        lambda name, one: (
            phrases.comparison(name, None, one) if phrases.slots_in(name)[0].is_worded else None
        ),
    )
    phrases.replace(r"(S) (?:, (?=number|scalar))?(<ADJECTIVE>)(?= ,| and|$)", partial(_qualified, phrases))
    phrases.claim(r"(?:row of (T) is|(T) has row) (T)", partial(_rows, phrases))
    phrases.claim(r"(?:column of (T) is|(T) has column) (T)(?: and (T))?", partial(_columns, phrases))
    phrases.claim(
        rf"({_SUBJECTS}) is (?:two )?column of (T)",
        lambda columns, one: _columns(phrases, one, None, columns),
    )
    phrases.words = compiled("(T) is (?:: )?(S)").sub(partial(_is_given_by, phrases), phrases.words)
    phrases.replace(rf"(?<!all )({_ADJECTIVES}) (T)", partial(_described, phrases))
    phrases.replace(
        r"(S) or (S)", lambda one, other: Node("or", (*phrases.trees(one), *phrases.trees(other)))
    )
    phrases.replace(
        r"(S) (?:, |\( )?(?:for all|for|when|whenever|if|with|\() (S)", partial(_guarded, phrases)
    )
    if not phrases.task.choices:
        phrases.replace(
            r"equality (?:hold )?(iff|(?:only )?(?:when|if|for|at)) (S)", partial(_equality, phrases)
        )
    phrases.reword(r"(?:(?:this|which|that|it) )?(?<!\d )is(?= (?:: )?S)", "give")
    phrases.reword(r"(?<=let )(S) is", r"\1")
    phrases.words = wording.rewritten(phrases.words, wording.pairs("naming"))
    for divisor in compiled(r"(?:divide|dividing|division)(?: [a-z]+){0,3} by (T)").findall(phrases.words):
        phrases.implied.append(filled("x != 0", *phrases.trees(divisor)))


def _pair_property(phrases: Phrases, subjects: str, name: str, other: str | None) -> Node | None:
    pair = phrases.members(f"{subjects} {other}")
    matrices = {sym(one.name) for one in phrases.task.symbols if len(one.shape) == 2}
    # Only the question can say that two variables are independent, as no formula shows it.
    if len(pair) != 2 or (name == "independent" and name not in phrases.task.prompt):
        return None
    return (
        None if name == "orthogonal" and matrices.issuperset(pair) else filled(_PAIR_PROPERTIES[name], *pair)
    )


def _free_of(phrases: Phrases, one: str, other: str | None = None) -> Node | None:
    """It is a constant scalar, which has neither the other letter nor any free subscript in it."""
    (tree,) = phrases.trees(one)
    if names(tree) & INDICES.union(*map(names, phrases.trees(other))):
        return None
    return _properties(phrases, one, "constant" if phrases.trees(other) else "constant scalar")


def _counted(phrases: Phrases, count: str) -> Node | None:
    sizes = sorted(size_names(phrases.task.symbols))
    return relation(phrases.trees(count)[0], "=", sym(sizes[0])) if len(sizes) == 1 else None


def _cancels(phrases: Phrases, one: str) -> Node | None:
    return _properties(phrases, one, "invertible" if _has_only_matrices(phrases, one) else "nonzero")


def _opposites(phrases: Phrases, one: str, other: str) -> Node:
    """Two terms differ in sign, and two factors are each other's inverse."""
    parts = [part for tree in phrases.trees(f"{one} {other}") for part in walk(tree)]
    is_product = any(part.text == "inv" or (part.op == "pow" and part.args[1].op == "neg") for part in parts)
    return phrases.formula("x y = I" if is_product else "x^T x = y^T y", one, other)


def _has_only_matrices(phrases: Phrases, subjects: str) -> bool:
    letters = {name for tree in phrases.trees(subjects) for name in names(tree)}
    return {len(one.shape) for one in phrases.task.symbols if one.name in letters} == {2}


def _semidefinite(phrases: Phrases, one: str) -> Node | None:
    """A claim about a vector that the task leaves free or, with none, something that the question says."""
    tied = {name for tree in phrases.task.assume for name in names(tree)}
    free = [
        sym(symbol.name)
        for symbol in phrases.task.symbols
        if len(symbol.shape) == 1 and symbol.name not in tied
    ]
    if free:
        return filled("y^T x y >= 0", *phrases.trees(one), Node(VERBATIM, (free[0],)))
    is_given = phrases.trees(one)[0].op in ("sym", VERBATIM) and re.search(
        "semi-?definite", phrases.task.prompt
    )
    return filled("x^T = x", *phrases.trees(one)) if is_given else None


def _properties(phrases: Phrases, subjects: str, adjectives: str) -> Node | None:
    if not phrases.fits(adjectives, subjects):
        return None
    if _has_only_matrices(phrases, subjects):
        adjectives = adjectives.replace("square", "square matrix")
    found = compiled("<ADJECTIVE>").findall(adjectives)
    return all_of(filled(PROPERTIES[name], one) for one in phrases.members(subjects) for name in found)


def _described(phrases: Phrases, adjectives: str, one: str) -> Node | None:
    properties = _properties(phrases, one, adjectives)
    if not properties or set(adjectives.split()) <= narration.TOPICS | {"identity", "quantity"}:
        return None
    phrases.implied.append(properties)
    return phrases.trees(one)[0]


def _is_given_by(phrases: Phrases, match: re.Match[str]) -> str:
    """ "The discriminant is D = …" asserts the formula, and that its first side is what was named."""
    (named,), (statement,) = phrases.trees(match[1]), phrases.slots_in(match[2])
    if statement.tree.op != "rel":
        return match[0]
    same = relation(named, "=", statement.tree.args[0])
    return f"give {match[2]} and {phrases.slot(same, statement.line, is_worded=True)}"


def _rows(phrases: Phrases, matrix: str | None, other: str | None, row: str) -> Node:
    return relation(Node("index", (*phrases.trees(matrix or other), sym("i"))), "=", *phrases.trees(row))


def _columns(phrases: Phrases, matrix: str | None, other: str | None, *columns: str | None) -> Node:
    (whole,), parts = phrases.trees(matrix or other), phrases.trees(" ".join(filter(None, columns)))
    if len(parts) == 1 and "i" in names(parts[0]):
        return filled("(x^T)_i = y", whole, parts[0])
    listed = parts[0] if parts[0].op == "over" else Node("list", tuple(parts))
    return relation(Node("index", (whole, sym("i"))) if "i" in names(listed) else whole, "=", listed)


def _qualified(phrases: Phrases, statement: str, adjective: str) -> Node | None:
    """ "With U = … orthogonal"."""
    (tree,) = phrases.trees(statement)
    if tree.op != "rel" or adjective in narration.TOPICS - {"number", "scalar"}:
        return None
    return all_of([tree, filled(PROPERTIES[adjective], tree.args[0])])


def _sized(phrases: Phrases, subjects: str, before: str | None, size: str, after: str) -> Node | None:
    """ "A is a symmetric n × n matrix". Its shape is that of a matrix of zeros."""
    (product,) = phrases.trees(size)
    if product.op != "mul" or len(product.args) != 2:
        return None
    zeros = num(0)
    for index, count in zip("ji", reversed(product.args), strict=True):
        zeros = Node("over", (zeros, sym(index), num(1), count), "rows")
    shapes = [relation(Node("mul", (num(0), one)), "=", zeros) for one in phrases.trees(subjects)]
    properties = _properties(phrases, subjects, f"{before} {after}")
    return properties and all_of([*shapes, properties])


def _set_to(phrases: Phrases, one: str | None, value: str | None) -> Node:
    return filled("x = y", *(phrases.trees(one) or [phrases.gradient()]), *(phrases.trees(value) or [num(0)]))


def _guarded(phrases: Phrases, statement: str, guard: str) -> Node | None:
    """`u_iᵀu_j = 0 for i ≠ j`."""
    (condition,) = phrases.trees(guard)
    is_on_indices = names(condition) & INDICES
    return Node("implies", (condition, *phrases.trees(statement))) if is_on_indices else None


def _equality(phrases: Phrases, words: str, condition: str) -> Node | None:
    """When the two sides of the goal are equal."""
    if phrases.task.goal.op != "rel":
        return None
    both = (*phrases.trees(condition), phrases.task.goal._replace(text="="))
    directions = [both, both[::-1]] if words == "iff" or "only" in words else [both]
    return all_of(Node("implies", one) for one in directions)
