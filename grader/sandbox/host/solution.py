"""The student's module, as tests know it: `solution`, or the name that they import."""

from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.sandbox.host.proxy import Link, ask, forward, offer_source
from grader.sandbox.protocols import is_special
from grader.sandbox.values import FILE

if TYPE_CHECKING:
    from grader.sandbox.host.session import Session

_FACTS = {"__doc__", "__version__", "__author__", "__annotations__"}


class Solution(ModuleType):
    def __init__(self, session: "Session", name: str) -> None:
        super().__init__(name)
        own = vars(ModuleType)["__dict__"].__get__(self)
        del own["__doc__"]
        own.update(__link__=Link(session), __session__=session, __changed__=set())

    def __getattr__(self, name: str) -> Any:
        session: Session = self.__session__
        if name == "__all__":
            return ask(self, "public names")
        if name == "__file__":  # which `inspect.getsource` asks for
            offer_source(session.cells)
            return FILE
        if is_special(name) and name not in _FACTS:
            raise AttributeError(name)
        session.module_used = True
        if name in session.loaded.functions and name not in self.__changed__:
            value = session.loaded.functions[name]  # which saves asking for it
        else:
            value = ask(self, "variable", name)
        session.objects.note_name(name, value)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if is_special(name):
            super().__setattr__(name, value)
            return
        self.__changed__.add(name)
        ask(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        self.__changed__.add(name)
        ask(self, "delattr", name)

    __dir__ = forward("dir")
    __doc__ = property(lambda self: ask(self, "getattr", "__doc__"))
    __dict__ = property(lambda self: _Variables(self))


class _Variables(Mapping[str, Any]):
    """Fetches only what is looked up: a notebook's variables may be large."""

    def __init__(self, module: Solution) -> None:
        self.module = module

    def __getitem__(self, name: str) -> Any:
        try:
            return getattr(self.module, name)
        except AttributeError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return (name for name in dir(self.module) if not is_special(name))

    def __len__(self) -> int:
        return sum(1 for _ in self)
