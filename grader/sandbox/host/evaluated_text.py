"""Which of a student's texts a test may evaluate, as in `eval(repr(point))` or `sympify(result)`.

Evaluating happens on the trusted side, so the text may only build a value: from literals, operators, and calls of
the student's own objects, of plain data's classes and of SymPy's mathematics.
"""

import ast
import builtins
from collections import ChainMap
from types import FrameType
from typing import Any

from grader.sandbox.values import CLASSES

_NODES = (
    *(ast.Expression, ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Call, ast.keyword, ast.Load),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.operator, ast.unaryop, ast.boolop, ast.cmpop),
)
_FUNCTIONS = *CLASSES.values(), abs, min, max, pow, round, range
_SYMPY = "calculus concrete core functions integrals logic matrices polys series sets simplify solvers"
_MODULES = "math.", "fractions.", "decimal.", *(f"sympy.{name}." for name in _SYMPY.split())


def is_sympys_parser(frame: FrameType) -> bool:
    return (frame.f_globals.get("__name__"), frame.f_code.co_name) == (
        "sympy.parsing.sympy_parser",
        "eval_expr",
    )


def only_builds_a_value(source: str, caller: FrameType) -> bool:
    """`caller` is the frame that evaluates it."""
    scopes: list[Any] = [caller.f_locals, caller.f_globals]
    if is_sympys_parser(caller):
        scopes = [caller.f_locals["local_dict"], caller.f_locals["global_dict"]]
    names = ChainMap(*scopes, vars(builtins))
    try:
        tree = ast.parse(source.strip(), mode="eval")
    except SyntaxError:  # statements
        return False
    return all(_is_harmless(node, names) for node in ast.walk(tree))


def _is_harmless(node: ast.AST, names: ChainMap[str, Any]) -> bool:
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
    return isinstance(node, _NODES)


def _is_students(value: Any) -> bool:
    return hasattr(value, "__link__")
