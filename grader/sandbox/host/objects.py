"""Which stand-in goes with which of the student's objects. There is one for each, so that `is` works."""

import sys
from abc import ABC
from enum import Enum
from typing import TYPE_CHECKING, Any

import msgspec

from grader.sandbox.host import classes, student_errors
from grader.sandbox.host.messages import ClassDescription, ErrorDescription
from grader.sandbox.host.proxy import Function, Link, Method, Remote, ask, is_stand_in, link_of, note_obstacle
from grader.sandbox.host.solution import Solution
from grader.sandbox.values import Barrier, loaded_class

if TYPE_CHECKING:
    from grader.sandbox.host.session import Session

_MODULE_NUMBER = 0
_CALLABLES = {"function": Function, "method": Method}
_TYPE_HINTS = "GenericAlias", "UnionType"


async def _awaited(coroutine: Remote) -> Any:
    """It runs to its end in one step, so whatever was meant to happen meanwhile, such as a time-out, does not."""
    asyncio = sys.modules.get("asyncio")
    loop = asyncio._get_running_loop() if asyncio else None
    if asyncio and loop and (len(asyncio.all_tasks()) > 1 or loop._scheduled):
        note_obstacle(coroutine, Barrier.TURNS)
    return ask(coroutine, "await")


def _numpy_number(description: ClassDescription) -> type | None:
    """Such as `np.int64`. Calling one of these makes a number and no more."""
    kind = loaded_class("numpy", description.name) if description.module == "numpy" else None
    return kind if kind and issubclass(kind, sys.modules["numpy"].number) else None


class Objects:
    """A handle is a number and what the object is: "function", "method", "class", "error", or its class's number."""

    def __init__(self, session: "Session", module: str, packages: set[str]) -> None:
        self.session = session
        self.packages = packages
        self.solution = Solution(session, module)
        self.named: dict[str, Any] = {}  # what tests took from the module, which outlives a process
        # Whether this check has passed something to a method of a result, as in `result.equals(expected)`.
        self.told_a_result = False
        self.vouched = False  # whether, in any check, that method was one that compares
        self.forget()

    def forget(self) -> None:
        """For a new process, whose numbers mean other things."""
        self.stand_ins: dict[int, Any] = {}
        self.numbers: dict[int, int] = {}
        self.classes: dict[int, type] = {}  # as bases, where a built-in class too needs a stand-in
        self._pair(_MODULE_NUMBER, self.solution)

    def _pair(self, number: int, stand_in: Any) -> Any:
        self.stand_ins[number] = stand_in
        self.numbers[id(stand_in)] = number
        return stand_in

    def note_name(self, name: str, value: Any) -> None:
        if id(value) in self.numbers and is_stand_in(value):
            link = link_of(value)
            link.name = link.name or name
            self.named.setdefault(name, value)

    def find_again(self) -> None:
        """Point what the tests took from the module at the new process's objects of the same names."""
        found = self.session.converted(dict[str, int], "numbers", self.solution, list(self.named))
        for name in found.keys() & self.named.keys():
            self._pair(found[name], self.named[name])
            if isinstance(self.named[name], classes.Mirror):
                self.classes[found[name]] = self.named[name]

    def number_of(self, value: Any) -> int | None:
        """None for an object of the test's. Raises WireError for one whose process has ended."""
        number = self.numbers.get(id(value))
        if number is None and is_stand_in(value):
            raise self.session.refuse(
                "it uses an object that was lost when an earlier check stopped the code"
            )
        return number

    def inexact_classes(self) -> set[str]:
        """Of the classes met so far, those that no stand-in truly has: a library's, and those of named tuples."""
        names = set()
        for kind in self.classes.values():
            if isinstance(kind, classes.Mirror):
                from_library = kind.__library__ not in (None, Enum, ABC)
                is_tuple = any(base.__name__ == "tuple" for base in kind.__mro__)
                if from_library or is_tuple or kind.__name__.endswith(_TYPE_HINTS):
                    names |= {kind.__name__, f"{kind.__name__.title()}Type"}  # as `types` calls some
        return names

    def resolve(self, number: int, what: int | str) -> Any:
        if number in self.stand_ins:
            return self.stand_ins[number]
        if what == "class":
            return self._class(number)
        if what == "error":
            return self._pair(number, self._error(number))
        kind = self._class(what) if isinstance(what, int) else _CALLABLES[what]
        if not issubclass(kind, Remote):
            raise ValueError("not the class of an object")
        stand_in = object.__new__(kind)
        object.__setattr__(stand_in, "__link__", Link(self.session))
        self._pair(number, stand_in)
        # asyncio would drive a stand-in step by step, with no loop on the other side.
        if kind.__name__ == "coroutine":
            return self._pair(number, _awaited(stand_in))
        if kind.__module__.startswith("sympy."):
            return self._formula(number, stand_in)
        return stand_in

    def _formula(self, number: int, stand_in: Remote) -> Any:
        """The real one if it can be built."""
        from grader.sandbox.host.sympy_objects import build

        formula = build(self.session.converted(object, "formula", stand_in))
        if formula is None:
            return stand_in
        del self.numbers[id(stand_in)]
        return self._pair(number, formula)

    def _class(self, number: int) -> type:
        if number not in self.classes:
            description = self.session.converted(ClassDescription, "describe class", number)
            kind: Any = student_errors.real_class(description.module, description.name, self.packages)
            kind = kind or _numpy_number(description)
            if not kind:
                bases = [self._class(base) for base in description.bases]
                kind = self._pair(number, classes.mirror(self.session, description, bases, self.packages))
                classes.register(kind)
            self.classes[number] = kind
        return self.classes[number]

    def _error(self, number: int) -> BaseException:
        self.stand_ins[number] = None  # in case it is among its own attributes
        description = self.session.converted(ErrorDescription, "describe error", number)
        kind = self._class(description.kind)
        if not issubclass(kind, BaseException):
            raise msgspec.ValidationError("not the class of an exception")
        return student_errors.rebuild(kind, description)
