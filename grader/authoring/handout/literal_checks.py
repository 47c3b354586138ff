"""Whether a check only calls the student's code on written-out values and compares it with written-out values.

What may appear is listed, so anything that could work out an answer, in whatever way, is refused.
"""

import ast
import re

_FIXTURES = {"solution", "submission"}
_MODULES = {"numpy", "pytest", "math", "fractions", "grader.testing"}
# They build a value, mark a test or compare. Measures compute, and so may take only the student's results.
_BUILDERS = {"array", "asarray", "Fraction", "approx", "raises", "check", "parametrize", "copy"}
_COMPARERS = {"close", "same_up_to_sign", "same_subspace", "allclose", "isclose", "array_equal"}
_COMPARERS |= {"assert_allclose", "assert_array_equal", "isinstance"}
_MEASURES = {"len", "list", "tuple", "set", "sorted", "float", "int", "bool", "shape", "round", "abs"}


def literal_check(test: ast.FunctionDef, module: list[ast.stmt]) -> list[ast.stmt]:
    """The test with the imports and constants that it needs, or nothing if it is not all literal.

    Its docstring is cut to its name, and a message that is computed is dropped.
    """
    if name := ast.get_docstring(test):
        test.body[0] = ast.Expr(ast.Constant(name.partition("\n")[0]))
    for node in ast.walk(test):
        if isinstance(node, ast.Assert) and not isinstance(node.msg, ast.Constant | ast.Name):
            node.msg = None
    arguments = {argument.arg for argument in test.args.args}
    cases = {word for mark in test.decorator_list for word in _words(mark)}
    local = arguments | _names(test, ast.Store)
    support = _support(_names(test, ast.Load) - local, module)
    others = [node for node in module if node is not test and node not in support]
    reader = _CheckReader()
    plain = (
        arguments <= _FIXTURES | cases
        and not (test.args.defaults or test.args.kwonlyargs)
        and all(map(reader.value, test.decorator_list))
        and all(_is_import(node) or (reader.statement(node) and _is_own(node, others)) for node in support)
        and all(map(reader.statement, test.body))
    )
    return [*support, test] if plain else []


def _names(node: ast.AST, use: type) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, use)}


def _words(mark: ast.expr) -> list[str]:
    texts = (node.value for node in ast.walk(mark) if isinstance(node, ast.Constant))
    return " ".join(map(str, texts)).replace(",", " ").split()


def _binds(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    return _names(node, ast.Store)


def _support(wanted: set[str], module: list[ast.stmt]) -> list[ast.stmt]:
    """The top-level statements that set these names, and those that they need in turn."""
    found = [node for node in module if _binds(node) & {*wanted, "*"}]
    more = wanted.union(*(_names(node, ast.Load) for node in found))
    return found if more == wanted else _support(more, module)


def _is_import(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return str(node.module).removesuffix(".testing") in {*_MODULES, "grader"}
    return isinstance(node, ast.Import) and all(alias.name in _MODULES for alias in node.names)


def _is_own(node: ast.stmt, others: list[ast.stmt]) -> bool:
    """Whether it is no table that other checks use. A lone constant, such as a tolerance, tells nothing."""
    lone = isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    shared = any(_binds(node) & _names(other, ast.Load) for other in others)
    return lone or not shared


class _CheckReader:
    """Each method says whether a node is allowed in the role that the method is named for."""

    def __init__(self) -> None:
        self.results = set(_FIXTURES)  # names that hold something of the student's

    def statement(self, node: ast.stmt) -> bool:
        match node:
            case ast.Assert(test=test):
                return self.claim(test)
            case ast.Expr(value=value):
                return self.claim(value)
            case ast.Assign(targets=[target], value=value) if self.target(target):
                if self.result(value):
                    self.results |= _names(target, ast.Store)
                    return True
                self.results -= _names(target, ast.Store)
                return self.value(value)
            case ast.For(target=target, iter=items, body=body, orelse=[]) if self.target(target):
                self.results -= _names(target, ast.Store)
                return self.value(items) and all(map(self.statement, body))
            case ast.With(items=[item], body=body):
                return self.value(item.context_expr) and all(map(self.statement, body))
        return False

    def target(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) or (
            isinstance(node, ast.Tuple) and all(map(self.target, node.elts))
        )

    def claim(self, node: ast.expr) -> bool:
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return self.claim(inner)
            case ast.BoolOp(op=ast.And(), values=claims):
                return all(map(self.claim, claims))
            case ast.Compare(left=left, comparators=rest):
                return all(map(self.value, [left, *rest]))
            case ast.Call() if _called(node) in _COMPARERS:
                return self.arguments(node)
        return self.value(node)

    def value(self, node: ast.expr | None) -> bool:
        match node:
            case ast.Constant() | ast.Name() | ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
                return True
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return all(map(self.value, items))
            case ast.Dict(keys=keys, values=items):
                return all(map(self.value, [*keys, *items]))
            case ast.Call() if _called(node) in _BUILDERS:
                return self.arguments(node)
        return node is not None and self.result(node)

    def result(self, node: ast.expr) -> bool:
        """Whether it is something of the student's, or a piece or measure of that."""
        match node:
            case ast.Name(id=name):
                return name in self.results
            case ast.Attribute(value=whole):
                return self.result(whole)
            case ast.Subscript(value=whole, slice=index):
                return self.result(whole) and self.value(index)
            case ast.Call(func=function, args=given):
                measure = _called(node) in _MEASURES and bool(given) and self.result(given[0])
                return (measure or self.result(function)) and self.arguments(node)
        return False

    def arguments(self, call: ast.Call) -> bool:
        return all(map(self.value, [*call.args, *(keyword.value for keyword in call.keywords)]))


def _called(call: ast.Call) -> str:
    """The function's own name; empty if it is reached through anything worked out, as in `X.T.copy`."""
    match = re.fullmatch(r"(?:\w+\.(?:mark\.|testing\.)?)?(\w+)", ast.unparse(call.func))
    return match[1] if match else ""
