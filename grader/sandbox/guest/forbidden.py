"""Finds calls that a problem forbids: in the source, which cannot lie, and as they run, which sees aliases."""

import ast
import sys
from collections.abc import Iterator
from itertools import chain
from types import FrameType
from typing import Any

from grader.sandbox.guest.script import Script, bound_by


def _matching(dotted: str, forbidden: list[str]) -> str | None:
    """`numpy.cov` also covers `numpy.lib._impl.cov`, and `sklearn.decomposition` all that is in it."""
    parts = dotted.split(".")
    for name in forbidden:
        first, *rest = name.split(".")
        remaining = iter(parts[1:])
        if first == parts[0] and all(part in remaining for part in rest):
            return name
    return None


def written(script: Script, names: list[str], function: str, forbidden: list[str]) -> dict[int, str]:
    """The lines that name something forbidden, in `function` or in anything that it refers to.

    With no function, every line counts.
    """
    words = {word for name in names for word in name.split(".")}
    if not any(name.rpartition(".")[2] in words for name in forbidden):
        return {}
    statements = [(node, bound_by(node)) for node, _ in script.statements]
    imports = _imports([node for node, _ in statements])
    defined = {name for _, bound in statements for name in bound}
    found: dict[int, str] = {}
    reached, pending = {function}, [function]
    while pending:
        wanted = pending.pop()
        sources = [statement for statement, bound in statements if wanted in bound or not wanted]
        for node, name, attributes in chain.from_iterable(map(_uses, sources)):
            homes = imports.get(name, [])
            if not homes and name not in defined:  # a built-in, or from a star import
                homes = [name, *(prefix + name for prefix in imports["*"])]
            hits = (_matching(".".join([home, *attributes]), forbidden) for home in homes)
            if hit := next(filter(None, hits), None):
                found[node.lineno] = hit
            if name not in reached:
                reached.add(name)
                pending.append(name)
    return found


def _imports(statements: list[ast.stmt]) -> dict[str, list[str]]:
    """name -> the dotted names that it may stand for; under `*`, the prefixes of star imports."""
    imports: dict[str, list[str]] = {"*": []}
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                imports.setdefault(alias.asname or name, []).append(prefix + name.strip("*"))
    return imports


def _uses(statement: ast.stmt) -> Iterator[tuple[ast.expr, str, list[str]]]:
    """Each name that is read, with the attributes after it. A function's own variables are left out."""
    nodes = list(ast.walk(statement))
    local = {n.arg for n in nodes if isinstance(n, ast.arg)}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        local |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    for node in nodes:
        root: Any = node
        attributes: list[str] = []
        while isinstance(root, ast.Attribute):
            root, attributes = root.value, [root.attr, *attributes]
        if isinstance(root, ast.Name) and isinstance(root.ctx, ast.Load) and root.id not in local:
            yield root, root.id, attributes


class Tripwire:
    """While it is entered, notes the first forbidden line that runs or forbidden function that is called."""

    def __init__(self, forbidden: list[str], lines: dict[str, dict[int, str]], names: list[str]) -> None:
        """`lines` has an entry for each file of the student's."""
        self.forbidden, self.lines = forbidden, lines
        self.packages = {name.partition(".")[0] for name in forbidden}
        imports_late = {"__import__", "import_module", "exec", "eval", *self.packages}
        self.suspect = bool(
            any(lines.values()) or imports_late.intersection(name.partition(".")[0] for name in names)
        )
        self.tripped = ""

    def __enter__(self) -> None:
        # Tracing slows every call, so not where the forbidden package is out of reach.
        if self.forbidden and (self.suspect or any(map(sys.modules.get, self.packages))):
            sys.settrace(self._on_call)

    def __exit__(self, *error: object) -> None:
        if sys.gettrace():
            sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if (file := frame.f_code.co_filename) in self.lines:
            return self._on_line if self.lines[file] else None
        # Only the student's own calls count, not what a permitted library does inside.
        if frame.f_back and frame.f_back.f_code.co_filename in self.lines:
            callee = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"
            self.tripped = self.tripped or _matching(callee, self.forbidden) or ""
        return None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.tripped = self.tripped or self.lines[frame.f_code.co_filename].get(frame.f_lineno, "")
        return self._on_line
