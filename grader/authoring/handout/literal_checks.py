"""Whether a check only calls the student's code on written-out values and compares it with written-out values.

What may appear is listed, so anything that could work out an answer, in whatever way, is refused.
"""

import ast
import copy
import re
from unittest import TestCase

_FIXTURES = {"solution", "submission"}
_MODULES = {"numpy", "numpy.testing", "pytest", "unittest", "math", "fractions", "grader", "grader.testing"}
# They build a value, mark a test or compare. Measures compute, and so may take only the student's results.
_BUILDERS = {"array", "asarray", "Fraction", "approx", "raises", "check", "parametrize", "copy"}
_COMPARERS = {"close", "same_up_to_sign", "same_subspace", "allclose", "isclose", "array_equal"}
_COMPARERS |= {"assert_allclose", "assert_array_equal", "isinstance"}
_MEASURES = {"len", "list", "tuple", "set", "sorted", "float", "int", "bool", "shape", "round", "abs", "type"}
# unittest's, which only compare what they are given.
_ASSERTION = re.compile(r"self\.(assert[A-Z]\w*)")
_TEST_CASE = ("unittest.TestCase", "TestCase")


class LiteralChecks:
    """A test file, from which checks are picked to go out with the imports and constants that they need."""

    def __init__(self, source: bytes, module: str) -> None:
        self._body = ast.parse(source).body
        self._module = module  # the name under which the file imports the answer, if it does
        self._kept: list[ast.stmt] = []

    def keep(self, line: int) -> bool:
        """Pick the test that starts at this line, if it is all literal. Returns whether it is."""
        for node in self._body:
            inside = node.body if isinstance(node, ast.ClassDef) and _is_bare_class(node) else [node]
            for test in inside:
                if isinstance(test, ast.FunctionDef) and _start(test) == line:
                    return self._keep(test, node)
        return False

    def source(self) -> str:
        return "".join(f"{ast.unparse(self._trimmed(node))}\n\n" for node in self._body if node in self._kept)

    def _trimmed(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, ast.ClassDef):
            node = copy.copy(node)
            node.body = [method for method in node.body if method in self._kept]
        return node

    def _keep(self, test: ast.FunctionDef, holder: ast.stmt) -> bool:
        """`holder` is the test's class, or else the test itself."""
        _drop_remarks(test)
        arguments = {argument.arg for argument in test.args.args}
        cases = {word for mark in test.decorator_list for word in _words(mark)}
        wanted = _names(test, ast.Load) - arguments - _names(test, ast.Store)
        siblings: list[ast.stmt] = []
        if isinstance(holder, ast.ClassDef):
            wanted = wanted.union(*(_names(base, ast.Load) for base in holder.bases))
            siblings = holder.body
        support = _support(wanted, self._body)
        others = [node for node in self._body + siblings if node not in (test, holder, *support)]
        from_answer = [node for node in support if _imports(node, {self._module})]
        reader = _CheckReader({name for node in from_answer for name in _binds(node)})
        data = [node for node in support if not _imports(node, {*_MODULES, self._module})]
        plain = (
            arguments <= {"self", *_FIXTURES, *cases}
            and not (test.args.defaults or test.args.kwonlyargs)
            and all(map(reader.value, test.decorator_list))
            and all(reader.statement(node) and _is_own(node, others) for node in data)
            and all(map(reader.statement, test.body))
        )
        if plain:
            self._kept += [*support, holder, test]
        return plain


def _start(function: ast.FunctionDef) -> int:
    return min([function.lineno, *(node.lineno for node in function.decorator_list)])


def _is_bare_class(node: ast.ClassDef) -> bool:
    """Whether its tests mean the same without the rest of it: it has no set-up and inherits nothing."""
    is_plain = not node.decorator_list and not node.keywords and all(map(_sets_nothing_up, node.body))
    return is_plain and all(ast.unparse(base) in _TEST_CASE for base in node.bases)


def _sets_nothing_up(member: ast.stmt) -> bool:
    """A docstring, a test, or an assertion of the author's own."""
    match member:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.FunctionDef(name=name):
            return name.startswith(("test", "assert")) and not hasattr(TestCase, name)
    return False


def _drop_remarks(test: ast.FunctionDef) -> None:
    """Cuts the docstring to the check's name, and drops each message that is computed."""
    if name := ast.get_docstring(test):
        test.body[0] = ast.Expr(ast.Constant(name.partition("\n")[0]))
    for node in ast.walk(test):
        if isinstance(node, ast.Assert) and not isinstance(node.msg, ast.Constant | ast.Name):
            node.msg = None


def _is_assertion(call: ast.Call) -> bool:
    found = _ASSERTION.fullmatch(ast.unparse(call.func))
    return found is not None and hasattr(TestCase, found[1])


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


def _imports(node: ast.stmt, modules: set[str]) -> bool:
    """Whether it is an import, and of these modules alone."""
    if isinstance(node, ast.ImportFrom):
        return not node.level and node.module in modules
    return isinstance(node, ast.Import) and all(alias.name in modules for alias in node.names)


def _is_own(node: ast.stmt, others: list[ast.stmt]) -> bool:
    """Whether it is no table that other checks use. A lone constant, such as a tolerance, tells nothing."""
    lone = isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    shared = any(_binds(node) & _names(other, ast.Load) for other in others)
    return lone or not shared


class _CheckReader:
    """Each method says whether a node is allowed in the role that the method is named for."""

    def __init__(self, imported: set[str]) -> None:
        self.results = _FIXTURES | imported  # names that hold something of the student's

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
                if item.optional_vars:  # the exception that the student's code raised
                    self.results |= _names(item.optional_vars, ast.Store)
                    if not self.target(item.optional_vars):
                        return False
                return self.claim(item.context_expr) and all(map(self.statement, body))
        return False

    def target(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Tuple):
            return all(map(self.target, node.elts))
        return isinstance(node, ast.Name)

    def claim(self, node: ast.expr) -> bool:
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return self.claim(inner)
            case ast.BoolOp(op=ast.And(), values=claims):
                return all(map(self.claim, claims))
            case ast.Compare(left=left, comparators=rest):
                return all(map(self.value, [left, *rest]))
            case ast.Call() if _called(node) in _COMPARERS or _is_assertion(node):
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
