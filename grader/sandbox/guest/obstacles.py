"""Notices when the sandbox, and not the student, is why something failed.

Student code can fake any of this. All that it gains is that a check which failed goes to a person.
"""

import errno
import os
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from types import FrameType
from typing import Any

from grader.sandbox.guest.magics import ANY_NAME
from grader.sandbox.guest.plots import READ_A_BLANK
from grader.sandbox.values import FILE, Barrier

Obstacle = tuple[Barrier, str]  # and the name of the module, file or variable, if there is one

OUTPUT_LOST = "grader.output_lost"  # an audit event
# Audit events for what is always refused. They are seen even if the code swallows the refusal.
_ALWAYS_REFUSED = {
    "os.exec": Barrier.PROCESS,
    "os.fork": Barrier.PROCESS,
    "os.forkpty": Barrier.PROCESS,
    "os.posix_spawn": Barrier.PROCESS,
    "os.system": Barrier.PROCESS,
    "subprocess.Popen": Barrier.PROCESS,
    "socket.getaddrinfo": Barrier.NETWORK,
    "socket.gethostbyaddr": Barrier.NETWORK,
    "socket.gethostbyname": Barrier.NETWORK,
}
_PATH_MODULES = "genericpath", "pathlib"
_REFUSALS = {errno.EPERM, errno.EACCES, errno.EROFS, errno.ENOSYS, errno.EMFILE}


class Lookout:
    """Calls `report` for each obstacle that the student's code meets."""

    def __init__(self, report: Callable[[Obstacle], None], shared: str) -> None:
        self.report = report
        self.from_tests = os.path.join(shared, "tmp")  # how the folders that tests make begin
        self.withheld: dict[str, Obstacle] = {}  # names that something we stopped or left out would have set

    def start(self, confined: bool) -> None:
        refused = _ALWAYS_REFUSED if confined else {}
        watched = {"open", "sqlite3.connect", "socket.__new__", READ_A_BLANK, OUTPUT_LOST, *refused}

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event not in watched:  # first, since even `id()` is an event
                return
            if event == "open":
                self._opening(sys._getframe().f_back, *arguments)
            elif event == READ_A_BLANK:
                self.report((Barrier.MODULE, arguments[0]))
            elif event == OUTPUT_LOST:
                self.report((Barrier.OUTPUT, ""))
            elif event in refused:
                self.report((refused[event], ""))
            elif event == "sqlite3.connect":  # it needs file locks, and does not say that they were refused
                if confined and arguments[0] != ":memory:":
                    self.report((Barrier.REFUSED, ""))
            elif confined and _is_network_socket(sys._getframe().f_back):
                self.report((Barrier.NETWORK, ""))

        sys.addaudithook(audit)
        sys.meta_path.append(self)
        os.stat = self._looking(os.stat)
        threading.excepthook = lambda failure: self.examine(failure.exc_value)

    def _looking(self, stat: Callable[..., Any]) -> Callable[..., Any]:
        """`os.path.exists` and its like raise no audit event, and swallow the error."""

        def looking(path: Any, *args: Any, **kwargs: Any) -> Any:
            try:
                return stat(path, *args, **kwargs)
            except OSError as error:
                caller: FrameType | None = sys._getframe(1)
                while caller and caller.f_globals.get("__name__", "").startswith(_PATH_MODULES):
                    caller = caller.f_back
                if is_students(caller):
                    self.examine(error)
                raise

        return looking

    def _opening(self, caller: FrameType | None, path: object, mode: str | None, flags: int) -> None:
        """Tries the file first. A library's own files do not count, nor does `os.open`, which has no mode."""
        if mode is None or not isinstance(path, str) or flags & os.O_CREAT:
            return
        if path.endswith(".pyc"):  # an import tries its cache first
            return
        if is_students(caller) or os.path.abspath(path).startswith(os.getcwd()):
            try:
                os.close(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)))
            except OSError as error:
                self.examine(error)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Last on `sys.meta_path`, so asked only for a module that nothing else could find."""
        caller: FrameType | None = sys._getframe(1)
        while caller and caller.f_code.co_filename.startswith("<frozen importlib"):
            caller = caller.f_back
        # A part that is missing from a library which is here is a slip, and libraries probe for extras.
        if PathFinder not in sys.meta_path or (is_students(caller) and "." not in name):
            self.report((Barrier.MODULE, name))

    def examine(self, error: BaseException | None) -> None:
        """Report the obstacle behind an exception, if there is one."""
        for cause in _chain(error):
            if obstacle := self._behind(cause):
                self.report(obstacle)
                return

    def why_undefined(self, name: str) -> Obstacle | None:
        return self.withheld.get(name) or self.withheld.get(ANY_NAME)

    def _behind(self, error: BaseException) -> Obstacle | None:
        frames = list(_frames(error))
        for frame in frames:
            if frame.f_code.co_name == "<module>" and _is_library(frame):
                return Barrier.MODULE, frame.f_globals["__name__"]  # it is here, but does not load
        match error:
            case ImportError(name=name):
                is_here = (name or "").partition(".")[0] in sys.modules
                return None if is_here else (Barrier.MODULE, name or "")
            case FileNotFoundError(filename=name):
                path = os.fspath(name) if isinstance(name, str | os.PathLike) else ""
                is_the_tests = bool(path) and os.path.abspath(path).startswith(self.from_tests)
                return None if is_the_tests else (Barrier.FILE, path)
            case OSError(errno=number) if number in _REFUSALS:
                return Barrier.REFUSED, ""
            case NameError(name=str(name)):
                return self.why_undefined(name)
            case AttributeError(name=str(name), obj=owner) if owner is sys.modules.get("__main__"):
                return self.why_undefined(name)
            case RuntimeError() if frames and _failed_to_start_thread(frames[-1]):
                return Barrier.THREADS, ""
        return None


@cache
def home() -> str:
    """The folder that the process starts in, with a closing slash. It is first asked for before any code runs."""
    return os.path.join(os.getcwd(), "")


def is_students(frame: FrameType | None) -> bool:
    """In the answer, or in a module that was put beside it."""
    return frame is not None and frame.f_code.co_filename.startswith((FILE, home()))


def _is_library(frame: FrameType) -> bool:
    return frame.f_globals.get("__spec__") is not None and not is_students(frame)


def _is_network_socket(constructor: FrameType | None) -> bool:
    """A socket pair, which asyncio needs and may have, is made by wrapping descriptors that exist."""
    return constructor is None or constructor.f_locals.get("fileno") is None


def _failed_to_start_thread(frame: FrameType) -> bool:
    return frame.f_code is threading.Thread.start.__code__ and frame.f_locals["self"].ident is None


def _frames(error: BaseException) -> Iterator[FrameType]:
    trace = error.__traceback__
    while trace:
        yield trace.tb_frame
        trace = trace.tb_next


def _chain(error: BaseException | None) -> list[BaseException]:
    """An exception, and those that led to it or are grouped in it."""
    found: dict[int, BaseException] = {}
    pending = [error]
    while pending:
        error = pending.pop()
        if error is not None and id(error) not in found:
            found[id(error)] = error
            pending += [error.__context__, error.__cause__]
            if isinstance(error, BaseExceptionGroup):
                pending += error.exceptions
    return list(found.values())
