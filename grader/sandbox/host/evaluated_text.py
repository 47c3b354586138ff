"""Which of a student's texts a test may evaluate, as in `eval(repr(point))`, `sympify(result)` or `query(result)`.

Evaluating happens on the trusted side, so the text may only build a value: from literals, operators, and calls of
the student's own objects, of plain data's classes and of SymPy's mathematics. One for pandas may only pick rows.
"""

import ast
import builtins
from collections import ChainMap
from types import FrameType
from typing import Any

from grader.sandbox.values import CLASSES

_NODES = (
    *(ast.Expression, ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.keyword, ast.Load),
    *(ast.UnaryOp, ast.BoolOp, ast.Compare, ast.operator, ast.unaryop, ast.boolop, ast.cmpop),
)
# From a few characters, these make a text or a list of any size in one step, which no time limit can interrupt.
_REPEATS = ast.Mult, ast.Mod
_SEQUENCES = str, list, tuple, min, max
_FUNCTIONS = *(kind for kind in CLASSES.values() if kind is not bytes), abs, min, max, pow, round
_SYMPY = "calculus concrete core functions integrals logic matrices polys series sets simplify solvers"
_MODULES = "math.", "fractions.", "decimal.", *(f"sympy.{name}." for name in _SYMPY.split())
_OF_A_COLUMN = """
    str contains startswith endswith lower upper len dt year month day hour dayofweek index
    isin between isna notna isnull notnull abs min max mean median std sum quantile sqrt log exp
"""

_Names = ChainMap[str, Any]


def is_in(frame: FrameType, module: str, function: str) -> bool:
    return frame.f_code.co_name == function and frame.f_globals.get("__name__") == module


def is_sympys_parser(frame: FrameType) -> bool:
    return is_in(frame, "sympy.parsing.sympy_parser", "eval_expr")


def only_builds_a_value(source: str, caller: FrameType) -> bool:
    """`caller` is the frame that evaluates it."""
    scopes: list[Any] = [caller.f_locals, caller.f_globals]
    if is_sympys_parser(caller):
        scopes = [caller.f_locals["local_dict"], caller.f_locals["global_dict"]]
    names = ChainMap(*scopes, vars(builtins))
    try:
        tree = ast.parse(source, mode="eval")
    except SyntaxError:  # statements
        return False
    return all(_builds(node, names) for node in ast.walk(tree))


def only_picks_rows(source: str) -> bool:
    """`source` is as pandas has rewritten it. Raises SyntaxError, as pandas would."""
    return all(map(_picks, ast.walk(ast.parse(source))))


def _builds(node: ast.AST, names: _Names) -> bool:
    match node:
        case ast.Name(id=name) if name in names:
            value = names[name]
            if _is_students(value) or any(value is function for function in _FUNCTIONS):
                return True
            return f"{getattr(value, '__module__', '')}.".startswith(_MODULES)
        case ast.Name(id=name):  # it is undefined, or in a namespace that the test gave to `eval`
            return not name.startswith("_")
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            return _is_students(names.get(owner)) and not name.startswith("_")
        case ast.BinOp():
            return _is_arithmetic(node, names)
    return isinstance(node, (ast.Call, *_NODES))


def _picks(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name) | ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _OF_A_COLUMN.split()
        case ast.BinOp():
            return _is_arithmetic(node, ChainMap())
    return isinstance(node, (ast.Module, ast.Expr, ast.Assign, ast.Store, ast.Name, *_NODES))


def _is_arithmetic(node: ast.BinOp, names: _Names) -> bool:
    if isinstance(node.op, _REPEATS):
        return _is_a_number(node.left, names) and _is_a_number(node.right, names)
    return not isinstance(node.op, ast.LShift)


def _is_a_number(node: ast.expr, names: _Names) -> bool:
    """Or a formula, or a column."""
    match node:
        case ast.Constant(value=int() | float() | complex()):
            return True
        case ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name)):
            value = names.get(name)
            return not _is_students(value) and not any(value is function for function in _SEQUENCES)
        case ast.Call(func=inner) | ast.UnaryOp(operand=inner):
            return _is_a_number(inner, names)
        case ast.BinOp(left=left, right=right):
            return _is_a_number(left, names) and _is_a_number(right, names)
    return False


def _is_students(value: Any) -> bool:
    return hasattr(value, "__link__")
