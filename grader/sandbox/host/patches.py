"""Finds what a test has changed in the modules that both sides have, so that the sandbox can do the same.

`mock.patch("builtins.input")` or `random.seed(1)` acts on this process. Only names that stand in the student's
code are watched, and only data and the test's own doubles are passed on.
"""

import os
import random
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from grader.sandbox import wire
from grader.sandbox.host.ownership import is_authors, is_library

Change = tuple[Any, ...]  # what to do, and with what

_RANDOM: Any = random._inst  # what its functions use, unless a test patches them
_UNKNOWN = object()  # the original of a name that was patched before it was first seen
_SEEDS = 2**32
_READ_THE_ENVIRONMENT = {"environ", "getenv", "home", "expanduser", "expandvars"}
_IMMUTABLE = 1 << 8  # among a class's `__flags__`
_NEVER = {"sys", "builtins", "grader", "pytest", "_pytest", "unittest", "__main__"}


def _generator(name: str) -> Any:
    return _RANDOM if name == "random" else import_module("numpy.random").mtrand._rand


def _state(name: str) -> tuple[Any, Any]:
    """A generator's state, and the same in a form that `==` can compare."""
    if name == "random":
        state = _RANDOM.getstate()
        return state, state
    state = _generator(name).get_state(legacy=False)
    return state, wire.encode(state, id)


class Patches:
    def __init__(self, words: Iterable[str], packages: set[str]) -> None:
        """`words` are the names in the student's code, and `packages` the problem's own modules."""
        self.packages = packages
        self.modules = set(words)
        if "pandas" in sys.modules:  # code can be given a table, and use its methods, without naming these
            self.modules |= {"pandas", "DataFrame", "Series"}
        self.words = {part for word in self.modules for part in word.split(".")}
        self.originals: dict[tuple[str, str], Any] = {}
        self.watched: list[tuple[Mapping[str, Any], tuple[str, str]]] = []
        self.loaded = 0  # how many modules there were when they were last looked through
        self.environment = dict(os.environ) if self.words & _READ_THE_ENVIRONMENT else None
        self.generators = {"random"} if "random" in self.words else set()
        if {"numpy", "random"} <= self.words:
            self.generators.add("numpy")
        self.seen: set[str] = set()
        self.first_depth = sys.getrecursionlimit()
        self.start_again()
        # `input` reads `sys.stdin` on the student's behalf, and argparse `sys.argv`.
        self._watch("sys", {"stdin", "argv", "exit"})
        self._watch("builtins", {"open", *self.words})
        self._find_modules()

    def start_again(self) -> None:
        """For a new process, which has been told nothing."""
        self.told = dict(self.originals)
        self.patched: set[tuple[str, str]] = set()
        self.told_environment: dict[str, str] = {}
        self.told_states: dict[str, Any] = {}
        self.told_folder = ""
        self.told_depth = self.first_depth

    def _find_modules(self) -> None:
        """Look through those that are new. A test may import one long after the answer has loaded."""
        self.loaded = len(sys.modules)
        pending = [name for name in self.modules - self.seen if name in sys.modules]
        while pending:
            self.seen.add(module := pending.pop())
            package = module.partition(".")[0]
            if package not in _NEVER and (package in self.packages or is_library(package)):
                found = self._watch(module, self.words)
                inner = {f"{module}.{name}" for name in found}  # such as `os.path`
                pending += [name for name in inner - self.seen if name in sys.modules]

    def _watch(self, module: str, wanted: set[str]) -> list[str]:
        scope = vars(sys.modules[module]) if type(sys.modules[module]) is ModuleType else {}
        names = [name for name in wanted if name in scope and not name.startswith("_")]
        for name in names:
            self.watched.append((scope, (module, name)))
            self.originals[module, name] = _UNKNOWN if self._is_double(module, scope[name]) else scope[name]
            self.told[module, name] = self.originals[module, name]
            if issubclass(type(scope[name]), type) and not scope[name].__flags__ & _IMMUTABLE:
                self._watch_class(f"{module}:{name}", scope[name])
        return names

    def _watch_class(self, place: str, kind: type) -> None:
        """For `patch("pathlib.Path.read_text")`. What a class inherits is patched on the class itself."""
        scope = vars(kind)
        for name in {name for base in kind.__mro__ for name in self.words & vars(base).keys()}:
            if not name.startswith("_"):
                self.watched.append((scope, (place, name)))
                self.told[place, name] = self.originals[place, name] = scope.get(name)

    def _is_double(self, module: str, value: Any) -> bool:
        if type(value) is ModuleType:
            return False
        module = module.partition(":")[0]
        if module.partition(".")[0] in self.packages and getattr(value, "__module__", None) == module:
            return False
        is_stream = type(value).__name__ in ("StringIO", "BytesIO")
        is_method = type(value).__name__ in ("method", "partial", "method-wrapper")
        return is_authors(value) or is_stream or (is_method and module == "builtins")

    def changes(self, shared: str) -> list[Change]:
        """What the sandbox has not yet been told. `shared` is the folder that both sides can work in."""
        if len(sys.modules) != self.loaded:
            self._find_modules()
        changes: list[Change] = []
        for scope, key in self.watched:
            module, name = key
            if (value := scope.get(name)) is not self.told[key]:
                self.told[key] = value
                if value is not self.originals[key] and self._may_pass(module, value):
                    self.patched.add(key)
                    changes.append(("set", module, name, value))
                elif key in self.patched:
                    self.patched.remove(key)
                    changes.append(("restore", module, name))
        if sys.getrecursionlimit() != self.told_depth:
            self.told_depth = sys.getrecursionlimit()
            changes.append(("recursion limit", self.told_depth))
        if self.environment is not None:
            changes += self._environment_changes(self.environment)
        if shared:
            changes += self._folder_changes(shared)
        return changes

    def _may_pass(self, module: str, value: Any) -> bool:
        if self._is_double(module, value):
            return True
        if callable(value):  # such as `iter(times).__next__`. Other libraries than Python's change themselves
            maker = str(getattr(value, "__module__", "")).partition(".")[0]
            return module in sys.stdlib_module_names and maker not in ("grader", "_pytest")
        return not wire.is_reference(wire.encode(value, id))

    def _environment_changes(self, before: dict[str, str]) -> list[Change]:
        """Only what a test has set. pytest's own variable holds the test's parameters."""
        now = {name: value for name, value in os.environ.items() if value != before.get(name)}
        now = {name: value for name, value in now.items() if not name.startswith("PYTEST_")}
        if now == self.told_environment:
            return []
        gone = list(self.told_environment.keys() - now.keys())
        self.told_environment = now
        return [("environment", now, gone)]

    def random_changes(self) -> list[Change]:
        changes: list[Change] = []
        for name in sorted(self.generators):
            state, comparable = _state(name)
            if comparable != self.told_states.get(name):
                self.told_states[name] = comparable
                changes.append(("random", name, state))
        return changes

    def note_draws(self, generators: list[str]) -> None:
        """Move on, as the student's copy has, so that the same seed given again is seen as a change.

        Its state is never taken over: the student's code would then choose the test's random inputs.
        """
        for name in self.generators.intersection(generators):
            generator = _generator(name)
            generator.seed(int(generator.random() * _SEEDS))
            self.told_states[name] = _state(name)[1]

    def _folder_changes(self, shared: str) -> list[Change]:
        folder = os.getcwd()
        folder = folder if folder.startswith(shared + os.sep) else ""
        if folder == self.told_folder:
            return []
        self.told_folder = folder
        return [("folder", folder)]
