"""The student's end of the pipes, and the numbers by which objects are known across them."""

import sys
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from grader.sandbox import wire
from grader.sandbox.guest import borrowed, plots
from grader.sandbox.guest.obstacles import is_students
from grader.sandbox.protocols import is_special, supported_by
from grader.sandbox.twins import Twins

# What built-in exceptions keep outside `args` and their `__dict__`.
_ERROR_FIELDS = "errno", "strerror", "filename", "filename2", "name", "code", "axis", "ndim"


class Channel:
    def __init__(self, module: ModuleType) -> None:
        self.objects: list[Any] = [module]  # what the other side holds references to
        self.numbers = {id(module): 0}
        self.borrowed: dict[int, Any] = {}  # by the other side's numbers, which are negative
        self.borrowed_numbers: dict[int, int] = {}
        self.twins = Twins(1, self.refer, self.resolve)
        # Held by whichever thread is talking. Between requests that is the main one, so the others wait.
        self.turn = threading.RLock()
        self.answer: Callable[[bytes], None]
        self.effects: Callable[[], Any]

    def connect(self, requests: int, replies: int) -> None:
        self.requests, self.replies = wire.streams(requests, replies)

    def send(self, message: object, parts: list[Any] | None = None) -> None:
        self.replies.write(wire.encode(message, self.refer, parts))
        self.replies.flush()

    def read(self) -> bytes:
        return wire.read_frame(self.requests)

    def number(self, value: Any) -> int:
        if id(value) not in self.numbers:
            self.numbers[id(value)] = len(self.objects)
            self.objects.append(value)
        return self.numbers[id(value)]

    def as_it_came(self, value: Any) -> int:
        """The handle that the other side would write."""
        return self.borrowed_numbers.get(id(value)) or self.number(value)

    def refer(self, value: Any) -> int | tuple[int, int | str]:
        if id(value) in self.borrowed_numbers:
            return self.borrowed_numbers[id(value)]
        kind = type(value)
        if kind is FunctionType or kind is MethodType:
            return self.number(value), kind.__name__
        if issubclass(kind, type):
            return self.number(value), "class"
        if issubclass(kind, BaseException):
            return self.number(value), "error"
        if plots.is_blank(value):
            sys.audit(plots.READ_A_BLANK, value.__name__)
        return self.number(value), self.number(kind)

    def resolve(self, number: int) -> Any:
        if number >= 0:
            return self.objects[number]
        if number not in self.borrowed:
            ask = partial(self.ask, number)
            self.borrowed[number] = stand_in = borrowed.stand_in(ask, ask("describe"))
            self.borrowed_numbers[id(stand_in)] = number
        return self.borrowed[number]

    def ask(self, number: int, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        """Use something that the test has lent. It may use the student's objects in turn before it is done."""
        with self.turn:
            effects = self.effects()
            offer = self.twins.offer(dict(enumerate(args)))
            self.send(("Callback", operation, number, args, kwargs, offer, _caller(), effects))
            while not (wire.is_message(frame := self.read(), b"return") or wire.is_message(frame, b"raise")):
                self.answer(frame)
            outcome, value, offer, news = wire.decode(frame, self.resolve)
            self.twins.hear(news)
            [value] = self.twins.accept(offer, [value])
        if outcome == "raise":
            raise value
        return value

    def describe_class(self, number: int) -> tuple[Any, ...]:
        kind = self.objects[number]
        bases = [self.number(base) for base in kind.__bases__ if base is not object]
        protocols = supported_by(kind)
        if "__dataclass_fields__" in vars(kind):
            protocols.append("dataclass")
        return str(kind.__module__), kind.__qualname__, bases, protocols

    def describe_error(self, number: int) -> tuple[Any, ...]:
        error = self.objects[number]
        attributes = {name: getattr(error, name, None) for name in _ERROR_FIELDS}
        attributes = {name: value for name, value in attributes.items() if value is not None}
        attributes |= {name: value for name, value in vars(error).items() if not is_special(name)}
        if hasattr(error, "__notes__"):
            attributes["__notes__"] = error.__notes__
        before = error.__cause__, error.__context__
        return self.number(type(error)), error.args, text_of(error), attributes, *before


def text_of(error: BaseException) -> str:
    try:
        return str(error).encode(errors="replace").decode()
    except Exception:  # its own `__str__` is broken
        return ""


def _caller() -> str:
    frame: FrameType | None = sys._getframe()
    while frame and not is_students(frame):
        frame = frame.f_back
    return frame.f_code.co_name[:100] if frame else ""
