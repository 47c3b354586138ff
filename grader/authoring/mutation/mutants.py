"""Small changes to a reference solution, of the sort that a student makes by mistake."""

import ast
import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

MAX_MUTANTS = 200

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_CONFUSED = {
    "min": "max",
    "argmin": "argmax",
    "minimum": "maximum",
    "mean": "sum",
    "std": "var",
    "floor": "ceil",
    "any": "all",
    "sin": "cos",
    "zeros": "ones",
    "lower": "upper",
    "left": "right",
    "eig": "eigh",
}
_CONFUSED |= {second: first for first, second in _CONFUSED.items()}
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.For, ast.While, ast.Break, ast.Continue)


class Mutant(NamedTuple):
    source: str
    line: int


def mutants(source: str) -> list[Mutant]:
    """Each differs from `source` in one place, inside a function. Past the limit, an even sample."""
    tree = ast.parse(source)
    seen = {ast.dump(tree)}
    found = []
    for node in _in_functions(tree):
        for change in _changes(node):
            changed = _replaced(source, node, change)
            shape = _shape(changed)
            if shape and shape not in seen:
                seen.add(shape)
                found.append(Mutant(changed, node.lineno))
    count = min(len(found), MAX_MUTANTS)
    return [found[index * len(found) // count] for index in range(count)]


def _in_functions(tree: ast.Module) -> Iterator[Any]:
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            for statement in function.body:
                yield from _behaviour(statement)


def _replaced(source: str, node: Any, change: ast.AST) -> str:
    """`source` with `change` for `node`, in brackets only if it would be read otherwise without them."""
    lines = source.encode().splitlines(keepends=True)  # ast counts columns in bytes
    before = b"".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]).decode()
    after = b"".join([lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]]).decode()
    bare = before + ast.unparse(change) + after
    bracketed = f"{before}({ast.unparse(change)}){after}"
    if isinstance(change, ast.expr) and _shape(bracketed) not in ("", _shape(bare)):
        return bracketed
    return bare


def _shape(source: str) -> str:
    """The same for sources that differ only in layout; empty if it is not Python."""
    try:
        return ast.dump(ast.parse(source))
    except SyntaxError:
        return ""


def _behaviour(node: ast.AST) -> Iterator[Any]:
    """The nodes that decide what is returned: not messages, self-checks or docstrings."""
    if isinstance(node, ast.Assert | ast.Raise | ast.JoinedStr | ast.FunctionDef):
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.expr | ast.stmt):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from _behaviour(child)


def _copy_with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _instead_of(operator: ast.AST) -> list[ast.AST]:
    return [other() for other in _OPERATORS.get(type(operator), [])]


def _one_changed(items: list[Any], changes: Callable[[Any], Iterable[ast.AST]]) -> Iterator[list[Any]]:
    for place, item in enumerate(items):
        for change in changes(item):
            yield [*items[:place], change, *items[place + 1 :]]


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, _DROPPABLE):
        yield ast.Pass()
    match node:
        case ast.Assign([ast.Name(name) as target], ast.BinOp(ast.Name(same), op, right)) if name == same:
            yield ast.AugAssign(target, op, right)  # changes the caller's array
        case ast.BinOp(left, op, right):
            yield from (_copy_with(node, op=other) for other in _instead_of(op))
            yield from (left, right)
            if not isinstance(op, ast.Add | ast.Mult):
                yield _copy_with(node, left=right, right=left)
        case ast.Return(ast.Tuple(values)):
            yield ast.Return(ast.Tuple(values[::-1]))
        case ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_copy_with(node, op=other) for other in _instead_of(op))
        case ast.Compare(ops=ops):
            yield from (_copy_with(node, ops=other) for other in _one_changed(ops, _instead_of))
        case ast.UnaryOp(operand=inner) | ast.Attribute(inner, "T"):
            yield inner
        case ast.IfExp(_, body, otherwise):
            yield from (body, otherwise)
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(other) for other in (number + 1, number - 1) if other >= 0)
        case ast.Constant(float(number)):
            yield ast.Constant(number * 2 or 1.0)
        case ast.Constant(str(word)) if word in _CONFUSED:
            yield ast.Constant(_CONFUSED[word])
        case ast.Subscript(whole, index, ast.Load()):
            yield from (_copy_with(node, slice=other) for other in _indices(index))
            yield whole
        case ast.Call():
            yield from _calls(node)


def _indices(index: ast.expr) -> Iterator[ast.AST]:
    if isinstance(index, ast.Tuple):
        yield _copy_with(index, elts=index.elts[::-1])
        yield from (_copy_with(index, elts=other) for other in _one_changed(index.elts, _indices))
    elif isinstance(index, ast.Slice):
        yield from (_copy_with(index, **{end: None}) for end in ("lower", "upper", "step"))
        if index.upper and not index.lower:
            yield _copy_with(index, lower=ast.UnaryOp(ast.USub(), index.upper), upper=None)


def _calls(call: ast.Call) -> Iterator[ast.AST]:
    for keyword in call.keywords:
        yield _copy_with(call, keywords=[other for other in call.keywords if other is not keyword])
    yield from call.args[:1]
    match call.func:
        case ast.Name(name) if name in _CONFUSED:
            yield _copy_with(call, func=ast.Name(_CONFUSED[name]))
        case ast.Attribute(owner, name):
            if name in _CONFUSED:
                yield _copy_with(call, func=ast.Attribute(owner, _CONFUSED[name]))
            if not call.args:
                yield owner
