"""The shape of each message that the student's process sends. One of any other shape ends the process."""

from typing import Annotated, Any

import msgspec

from grader.sandbox.twins import News, Offer
from grader.sandbox.values import CLASSES, Barrier

_STANDARD_ERRORS = {*CLASSES, "LinAlgError", "AxisError", "SystemExit", "KeyboardInterrupt"}
_Name = Annotated[str, msgspec.Meta(max_length=500)]


class Failure(msgspec.Struct, array_like=True):
    """An exception in the student's process. The student can choose every field."""

    lineage: list[str]
    text: str
    line: Annotated[int, msgspec.Meta(ge=0, le=10**7)]
    missing: str  # the name or module that was not found

    @property
    def kind(self) -> str:
        """The nearest standard class. A name of the student's own could spell out a hidden input."""
        return next((name for name in self.lineage if name in _STANDARD_ERRORS), "Exception")


class Outline(msgspec.Struct, array_like=True):
    """What the source says. It is sent before any of the source runs, so it can be believed."""

    statements: list[tuple[int, bool]]  # line, and whether it is an import
    syntax_errors: list[tuple[int, int, str]]
    magics: list[int]
    names: list[str]
    forbidden: dict[int, str]  # by line; 0 stands for any line of the student's own modules


class Obstacle(msgspec.Struct, tag=True, array_like=True):
    """The sandbox stopped something. The student can fake this, so it may lead to a review and never to a mark."""

    barrier: Barrier
    name: str  # of the module, file or variable, if there is one


class Loaded(msgspec.Struct, array_like=True):
    defined: list[str] = []  # the student's own functions and classes
    functions: dict[str, Any] = {}  # the stand-in for each
    skipped: list[tuple[Failure, list[str]]] = []  # each failed statement, and the names it would have set
    output: str = ""
    obstacle: Obstacle | None = None  # why the function is missing, or something that it reads is unfinished


class Effects(msgspec.Struct, array_like=True):
    """What the student's code has done since its last message, besides working out a value."""

    output: str
    errors: str
    warnings: list[tuple[Any, str]]  # category and text
    logs: list[tuple[_Name, int, str]]  # logger, level and text
    drawn_from: list[str]  # the global random generators
    twins: News


class Callback(msgspec.Struct, tag=True, array_like=True):
    """The student's code uses something that a test has lent it."""

    operation: str
    number: int
    args: list[Any]
    kwargs: dict[str, Any]
    offer: Offer
    caller: _Name  # the student's function that does so
    effects: Effects | None


class Reply(msgspec.Struct, tag=True, array_like=True):
    value: Any
    error: Failure | None = None
    tripped: str = ""
    effects: Effects | None = None
    same: int | None = None  # the value is this very argument
    offer: Offer = []  # among the arguments and then the value
    changed: Any = None  # the arguments again; reading them is what updates the test's own
    too_large: bool = False


class ClassDescription(msgspec.Struct, array_like=True):
    module: _Name
    name: _Name  # qualified
    bases: list[int]
    protocols: list[str]  # and "dataclass", if it is one


class ErrorDescription(msgspec.Struct, array_like=True):
    kind: int
    args: list[Any]
    text: str
    attributes: dict[str, Any]
    cause: Any
    context: Any
