"""Calls an author's Python function on an answer. For the worker only, so that a time limit can end it."""

import io
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stdout
from functools import cache
from inspect import signature
from runpy import run_path
from typing import Any

import sympy

from grader.maths.cas.to_sympy import Expr, to_sympy
from grader.maths.tree import CONSTANTS, Node, from_json, names

_SIGNS = {"=": "==", "~": "=="}
_CONNECTIVES = {"and": sympy.And, "or": sympy.Or, "not": sympy.Not}
_NO_BYTECODE = os.path.join(os.path.abspath(os.sep), "no-bytecode")
# What Python, its libraries and the grader read for themselves.
_NOT_THE_AUTHORS = tuple(
    os.path.join(folder, "")
    for folder in (
        os.path.dirname(os.__file__),
        os.path.dirname(sympy.__path__[0]),
        _NO_BYTECODE,
        "/dev",
        "/proc",
    )
)

_places_read: set[str] = set()


def call_checker(file: str, function: str, data: Sequence[Any], parameters: dict[str, Any]) -> dict[str, Any]:
    """`share` and `message`, or else `fault`, with the places that were `read`. Raises if SymPy has no such object."""
    answer = _converted(from_json(data))
    values = {
        name: value if isinstance(value, str) else _converted(from_json(value))
        for name, value in parameters.items()
    }
    with _as_if_run_alone(os.path.dirname(file)):
        try:
            check = run_path(file).get(function)
            if not callable(check):
                raise NameError(f"there is no function `{function}`")
            extra = {"parameters": values} if "parameters" in signature(check).parameters else {}
            outcome = _outcome(check(answer, **extra))
        except (Exception, SystemExit) as error:
            outcome = {"fault": _described(error, file)}
    return outcome | {"read": sorted(_places_read)}


def _converted(node: Node) -> Expr:
    match node:
        case Node("list" | "seq", rows) if all(row.op == "list" for row in rows):
            return sympy.Matrix([list(map(_converted, row.args)) for row in rows])
        case Node("list" | "seq", entries):
            return sympy.Matrix(list(map(_converted, entries)))
        case Node("set", members):
            return sympy.FiniteSet(*map(_converted, members))
        case Node("rel", (left, right), sign):
            return sympy.Rel(_converted(left), _converted(right), _SIGNS.get(sign, sign), evaluate=False)
        case Node(op, parts) if op in _CONNECTIVES:
            return _CONNECTIVES[op](*map(_converted, parts))
    symbols = {name: sympy.Symbol(name) for name in names(node) - CONSTANTS}
    return to_sympy(node, symbols | {"inf": sympy.oo})


def _outcome(returned: Any) -> dict[str, Any]:
    mark, message = returned if isinstance(returned, tuple) else (returned, "")
    if mark is sympy.true or mark is sympy.false:
        mark = bool(mark)
    if mark is None or isinstance(mark, str) or not isinstance(message, str) or not 0 <= mark <= 1:
        raise TypeError("return True, False or a share from 0 to 1, and then a message if you wish")
    return {"share": float(mark), "message": message}


def _described(error: BaseException, file: str) -> str:
    """The place and the kind of a fault. An exception's own text may hold the key, and a student may see this."""
    frames = traceback.extract_tb(error.__traceback__)
    if frames[-1].filename == __file__:
        return f"{file}: {error}."
    lines = [frame.lineno for frame in frames if frame.filename == file]
    line = lines[-1] if lines else getattr(error, "lineno", 1)
    return f"{file}:{line}: the checker raised {type(error).__name__}."


@contextmanager
def _as_if_run_alone(folder: str) -> Iterator[None]:
    """In its own folder, with its helpers imported afresh from source, and what it prints thrown away."""
    _listen()
    _places_read.clear()
    loaded = set(sys.modules)
    # Bytecode would hide which source was read, and would litter the bank.
    before = sys.path[:], sys.stdin, sys.pycache_prefix, sys.dont_write_bytecode
    sys.path.insert(0, folder)
    sys.stdin, sys.pycache_prefix, sys.dont_write_bytecode = io.StringIO(), _NO_BYTECODE, True
    try:
        with chdir(folder), redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.path[:], sys.stdin, sys.pycache_prefix, sys.dont_write_bytecode = before
        sys.path_importer_cache.pop(folder, None)
        for name in sys.modules.keys() - loaded:
            if getattr(sys.modules[name], "__file__", None) in _places_read:
                del sys.modules[name]


@cache
def _listen() -> None:
    sys.addaudithook(_note_read)


def _note_read(event: str, args: tuple[Any, ...]) -> None:
    match event, args:
        case "open", (str() | os.PathLike() as path, _, flags) if not flags & os.O_WRONLY:
            place = os.path.abspath(path)
        case "os.listdir" | "os.scandir", (str() | os.PathLike() as path,) if path not in sys.path:
            place = os.path.join(os.path.abspath(path), "")
        case _:
            return
    if not place.startswith(_NOT_THE_AUTHORS):
        _places_read.add(place)
