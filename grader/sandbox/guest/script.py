"""The student's source as separate top-level statements, so that one can fail without the rest."""

import __future__

import ast
import dis
from collections.abc import Iterator
from types import CodeType

from grader.sandbox.guest import magics
from grader.sandbox.values import FILE

_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


class Script:
    """Lines are numbered straight through the cells; a .py file is one cell."""

    def __init__(self, cells: list[str], notebook: bool = False) -> None:
        self.statements: list[tuple[ast.stmt, CodeType]] = []
        self.syntax_errors: list[tuple[int, int, str]] = []  # line, column, message
        self.magics: dict[int, set[str]] = {}  # each line that is not run, and what it might have set
        before = 0
        for cell in cells:
            try:
                nodes = (
                    single for node in self._parse(cell, before, notebook) for single in _separately(node)
                )
                self.statements += [(node, _compile(node)) for node in nodes]
            except SyntaxError as error:
                self.syntax_errors.append((error.lineno or before + 1, error.offset or 0, error.msg))
            except (ValueError, RecursionError, MemoryError):
                self.syntax_errors.append((before + 1, 0, "it is not plain text, or is nested too deeply"))
            before += cell.count("\n") + 1

    def _parse(self, cell: str, before: int, notebook: bool) -> list[ast.stmt]:
        """A .py file may hold line magics too, pasted from a notebook."""
        if notebook:
            cell, omitted = magics.without_cell_magics(cell)
            self._omit(omitted, before)
        try:
            return ast.parse("\n" * before + cell, FILE).body
        except SyntaxError:
            cell, omitted = magics.without_line_magics(cell)
        self._omit(omitted, before)
        return ast.parse("\n" * before + cell, FILE).body

    def _omit(self, omitted: magics.Omitted, before: int) -> None:
        self.magics |= {before + number + 1: names for number, names in omitted.items()}

    def main_blocks(self) -> list[ast.stmt]:
        """The statements that ask whether the file is being run as a script."""
        return [
            node for node, code in self.statements if isinstance(node, ast.If) and "__name__" in code.co_names
        ]

    def relied_on(self) -> set[str]:
        """The top-level names that functions and classes read, and those from which these were worked out."""
        read: set[str] = set()
        for node, code in self.statements:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                read.update(_globals_read(code))
        for node, code in reversed(self.statements):
            if read & bound_by(node):
                read.update(_globals_read(code))
        return read

    def changed_by(self, statement: ast.stmt) -> set[str]:
        """The top-level names that a statement may set or fill, itself or through the functions that it names."""
        functions = {node.name: node for node, _ in self.statements if isinstance(node, ast.FunctionDef)}
        names = bound_by(statement)
        pending = [statement]
        while pending:
            for node in ast.walk(pending.pop()):
                match node:
                    case ast.Name(name) if name in functions:
                        pending.append(functions.pop(name))
                    case ast.Name("exec"):
                        names.add(magics.ANY_NAME)
                    case ast.Global(declared):
                        names.update(declared)
                    case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):  # as in `table.append(row)`
                        names.add(name)
                    case ast.Subscript(ast.Name(name), ctx=ast.Store()) | ast.Attribute(
                        ast.Name(name), ctx=ast.Store()
                    ):
                        names.add(name)
        return names

    def names(self) -> list[str]:
        """Every name and attribute in the code, as opposed to its comments and strings."""
        return sorted({name for _, code in self.statements for name in _names(code)})

    def outline(self) -> list[tuple[int, bool]]:
        """Each statement's line, and whether it is an import."""
        return [(node.lineno, isinstance(node, ast.Import | ast.ImportFrom)) for node, _ in self.statements]

    def to_run(self, fatal: list[int]) -> list[int]:
        """Each statement but the `fatal` ones; after the first of those, only what is needed."""
        indices = range(len(self.statements))
        if not fatal:
            return list(indices)
        wanted = self._needed().union(range(fatal[0])).difference(fatal)
        return [index for index in indices if index in wanted]

    def _needed(self) -> set[int]:
        """The statements that define something or set what a definition reads, as opposed to trying it out."""
        read: set[str] = set()
        needed = set()
        defining = [any(isinstance(n, _DEFINITIONS) for n in ast.walk(node)) for node, _ in self.statements]
        for (_, code), defines in zip(self.statements, defining, strict=True):
            if defines:
                read.update(_names(code))
        for index, (node, code) in reversed(list(enumerate(self.statements))):
            if defining[index] or read & bound_by(node):
                needed.add(index)
                read.update(_names(code))
        return needed


def _compile(node: ast.stmt) -> CodeType:
    """Type hints are not evaluated, as from Python 3.14. A notebook may `await`; such a line is not run."""
    code: CodeType = compile(ast.Module([node], []), FILE, "exec", _FLAGS, dont_inherit=True)
    return code


def _separately(node: ast.stmt) -> list[ast.stmt]:
    """`import missing, numpy` must still import numpy."""
    if isinstance(node, ast.Import) and len(node.names) > 1:
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    return [node]


def bound_by(statement: ast.stmt) -> set[str]:
    """The top-level names that a statement sets or stores into."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            target = node.value if isinstance(node, ast.Subscript) else node
            names.add(getattr(target, "id", ""))
    return names


def _globals_read(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_read(constant)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
