"""What the student's code finds around it, and what it does there: files, streams, warnings, logs and patches."""

import builtins
import io
import linecache
import os
import random
import site
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from grader.sandbox.guest.capture import Capture
from grader.sandbox.guest.obstacles import home
from grader.sandbox.values import FILE, MODULE

_MAX_NOTICES = 1000  # warnings, and log records, kept of one call
_MAX_NOTICE_TEXT = 2000
_INHERITED = object()  # the original of a patched name that its owner did not have itself


def add_to_file(path: str, data: bytes) -> None:
    """Where no file can be made, the code that needs it meets an obstacle later."""
    with suppress(OSError):
        if folder := os.path.dirname(path):
            os.makedirs(folder, exist_ok=True)
        with open(path, "ab") as file:
            file.write(data)


class Surroundings:
    def __init__(self) -> None:
        self.home = home()
        site.setquit()
        vars(builtins)["display"] = print  # a notebook's
        self.output, self.errors = Capture(), Capture()
        # Held here too: one that is dropped, as by `sys.stdout = TextIOWrapper(sys.stdout.buffer)`, closes.
        self.streams = [
            io.TextIOWrapper(raw, "utf-8", "replace", write_through=True)
            for raw in (self.output, self.errors)
        ]
        self.warnings: list[tuple[type, str]] = []
        self.logs: list[tuple[str, int, str]] = []
        self.originals: dict[tuple[str, str], Any] = {}  # of what is patched
        self.states: dict[str, Any] = {}  # of the generators that a test has seeded, when they were last seen

    def set_up(self, module: ModuleType, name: str, source: str, has_files: bool) -> None:
        """What a script expects to find when it is run by hand."""
        file = (name or MODULE).rpartition(".")[2] + ".py"
        module.__file__, sys.argv = self.home + file, [file]
        sys.modules["__main__"] = sys.modules[MODULE] = sys.modules[name or MODULE] = module
        lines = (source + "\n").splitlines(keepends=True)
        for each in (FILE, module.__file__):  # for `inspect.getsource`
            linecache.cache[each] = len(source), None, lines, each
        if has_files:
            sys.path.insert(0, os.path.dirname(self.home))
            sys.dont_write_bytecode = True
        sys.stdout, sys.stderr = self.streams
        random.seed(0)

    def listen(self, uses_logging: bool) -> None:
        """From here on, warnings and log records go to the test, whose own filters and levels decide."""
        warnings.simplefilter("always")
        warnings.showwarning = self._note_warning
        if uses_logging or "logging" in sys.modules:
            self._listen_to_loggers(import_module("logging").Logger)

    def _note_warning(self, message: Any, category: type, *place: Any, **more: Any) -> None:
        if len(self.warnings) < _MAX_NOTICES:
            self.warnings.append((category, str(message)[:_MAX_NOTICE_TEXT]))

    def _listen_to_loggers(self, logger_class: Any) -> None:
        is_enabled, handle = logger_class.isEnabledFor, logger_class.handle

        def is_students(logger: Any) -> bool:
            library = sys.modules.get(logger.name.partition(".")[0])
            return str(getattr(library, "__file__", self.home)).startswith(self.home)

        def note(logger: Any, record: Any) -> None:
            if len(self.logs) < _MAX_NOTICES:
                self.logs.append((record.name, record.levelno, record.getMessage()[:_MAX_NOTICE_TEXT]))
            if is_enabled(logger, record.levelno) and logger.hasHandlers():
                handle(logger, record)

        logger_class.isEnabledFor = lambda logger, level: is_students(logger) or is_enabled(logger, level)
        logger_class.handle = note

    def printed(self) -> tuple[str, str]:
        if sys.stdout is not self.streams[0]:
            with suppress(Exception):
                sys.stdout.flush()
        return self.output.take(), self.errors.take()

    def is_quiet(self) -> bool:
        """Whether there are surely no `effects`."""
        printed = self.output.data or self.errors.data or sys.stdout is not self.streams[0]
        return not (printed or self.warnings or self.logs or self.states)

    def effects(self) -> tuple[Any, ...]:
        """All but the last field of the other side's `Effects`."""
        warned, logged = self.warnings, self.logs
        self.warnings, self.logs = [], []
        before, self.states = self.states, {name: _state(name) for name in self.states}
        drawn_from = [name for name in before if before[name] != self.states[name]]
        return *self.printed(), warned, logged, drawn_from

    def change(self, change: tuple[Any, ...]) -> None:
        """Do what a test has done on its own side."""
        match change:
            case "set", place, name, value:
                with suppress(ImportError, AttributeError):
                    owner = _owner(place)
                    self.originals.setdefault((place, name), vars(owner).get(name, _INHERITED))
                    setattr(owner, name, value)
            case "restore", place, name if (place, name) in self.originals:
                if (original := self.originals.pop((place, name))) is _INHERITED:
                    delattr(_owner(place), name)
                else:
                    setattr(_owner(place), name, original)
            case "environment", values, gone:
                for name in gone:
                    os.environ.pop(name, None)
                os.environ.update(values)
            case "recursion limit", depth:
                sys.setrecursionlimit(depth)
            case "folder", folder:
                os.chdir(folder or self.home)
            case "random", "random", state:
                random.setstate(state)
                self.states["random"] = _state("random")
            case "random", "numpy", state:
                module = import_module("numpy.random")
                module.set_bit_generator(getattr(module, state["bit_generator"])(0))
                module.set_state(state)
                self.states["numpy"] = _state("numpy")


def _owner(place: str) -> Any:
    """A module, or after a colon one of its classes."""
    module, _, kind = place.partition(":")
    return getattr(import_module(module), kind) if kind else import_module(module)


def _state(generator: str) -> Any:
    if generator == "random":
        return random.getstate()
    state = sys.modules["numpy.random"].get_state(legacy=False)
    parts = (*state["state"].values(), state["has_gauss"])
    return [part.tobytes() if hasattr(part, "tobytes") else part for part in parts]
