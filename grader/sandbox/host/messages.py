"""The shape of each message that the student's process sends. One of any other shape ends the process."""

from typing import Any

import msgspec

from grader.sandbox.host.proxy import Failure
from grader.sandbox.values import Barrier


class Outline(msgspec.Struct, array_like=True):
    """What the source says. It is sent before any of the source runs, so it can be believed."""

    statements: list[tuple[int, bool]]  # line, and whether it is an import
    syntax_errors: list[tuple[int, int, str]]
    magics: list[int]
    names: list[str]
    forbidden: dict[int, str]


class Obstacle(msgspec.Struct, tag=True, array_like=True):
    """The sandbox stopped something. The student can fake this, so it may lead to a review and never to a mark."""

    barrier: Barrier
    name: str  # of the module, file or variable, if there is one


class Loaded(msgspec.Struct, array_like=True):
    defined: list[str] = []  # the student's own functions and classes
    functions: list[str] = []
    skipped: list[tuple[Failure, list[str]]] = []  # each failed statement, and the names it would have set
    output: str = ""
    obstacle: Obstacle | None = None  # why the function is missing, or something that it reads is unfinished


class Callback(msgspec.Struct, tag=True, array_like=True):
    number: int
    args: list[Any]
    kwargs: dict[str, Any]


class Reply(msgspec.Struct, tag=True, array_like=True):
    error: Failure | None
    output: str
    errors: str
    tripped: str
    value: Any = None
    same: int | None = None  # the value is this very argument
    changed: Any = None  # the arguments again; reading them is what updates the test's own
    too_large: bool = False
