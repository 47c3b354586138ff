"""Small changes to a reference solution, of the sort that a student makes by mistake."""

import ast
import copy
from collections.abc import Iterator
from itertools import accumulate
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
_PAIRS = (
    "min max, argmin argmax, minimum maximum, mean sum, std var, floor ceil, any all, sin cos, zeros ones, "
    "lower upper, left right, eig eigh"
)
_CONFUSED = {a: b for pair in _PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.For, ast.While, ast.Break, ast.Continue)


class Mutant(NamedTuple):
    source: str
    line: int


def mutants(source: str) -> list[Mutant]:
    """Each differs from `source` in one place, inside a function. Past the limit, an even sample."""
    data, tree = source.encode(), ast.parse(source)
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    seen, found = {ast.dump(tree)}, []
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for node in (node for function in functions for line in function.body for node in _behaviour(line)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[node.end_lineno - 1] + node.end_col_offset
        for change in _changes(node):
            text = ast.unparse(change)
            changed, bracketed = (
                f"{data[:start].decode()}{t}{data[end:].decode()}" for t in (text, f"({text})")
            )
            if isinstance(change, ast.expr) and _shape(bracketed) not in ("", _shape(changed)):
                changed = bracketed
            if (shape := _shape(changed)) and shape not in seen:
                seen.add(shape)
                found.append(Mutant(changed, node.lineno))
    count = min(len(found), MAX_MUTANTS)
    return [found[index * len(found) // count] for index in range(count)]


def _shape(source: str) -> str:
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


def _but(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, _DROPPABLE):
        yield ast.Pass()
    match node:
        case ast.Assign([ast.Name(name) as target], ast.BinOp(ast.Name(same), op, right)) if name == same:
            yield ast.AugAssign(target, op, right)  # changes the caller's array
        case ast.BinOp(left, op, right):
            yield from (_but(node, op=other()) for other in _OPERATORS.get(type(op), ()))
            yield from (left, right)
            if not isinstance(op, ast.Add | ast.Mult):
                yield _but(node, left=right, right=left)
        case ast.Return(ast.Tuple(values)):
            yield ast.Return(ast.Tuple(values[::-1]))
        case ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_but(node, op=other()) for other in _OPERATORS.get(type(op), ()))
        case ast.Compare(ops=ops):
            for i, sign in enumerate(ops):
                yield from (
                    _but(node, ops=[*ops[:i], new(), *ops[i + 1 :]]) for new in _OPERATORS[type(sign)]
                )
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
            yield from (_but(node, slice=other) for other in _indices(index))
            yield whole
        case ast.Call():
            yield from _calls(node)


def _indices(index: ast.expr) -> Iterator[ast.AST]:
    if isinstance(index, ast.Tuple):
        yield _but(index, elts=index.elts[::-1])
        for i, item in enumerate(index.elts):
            yield from (
                _but(index, elts=[*index.elts[:i], new, *index.elts[i + 1 :]]) for new in _indices(item)
            )
    elif isinstance(index, ast.Slice):
        yield from (_but(index, **{end: None}) for end in ("lower", "upper", "step"))
        if index.upper and not index.lower:
            yield _but(index, lower=ast.UnaryOp(ast.USub(), index.upper), upper=None)


def _calls(call: ast.Call) -> Iterator[ast.AST]:
    for keyword in call.keywords:
        yield _but(call, keywords=[other for other in call.keywords if other is not keyword])
    yield from call.args[:1]
    match call.func:
        case ast.Name(name) if name in _CONFUSED:
            yield _but(call, func=ast.Name(_CONFUSED[name]))
        case ast.Attribute(owner, name):
            if name in _CONFUSED:
                yield _but(call, func=ast.Attribute(owner, _CONFUSED[name]))
            if not call.args:
                yield owner
