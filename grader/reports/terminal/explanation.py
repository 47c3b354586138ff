"""Shows an author's explanation. Loading the libraries for its Markdown and maths takes as long as grading.

So `lay_out_ahead` has a second process do that during the first attempt, and keeps the outcome for later ones.
Nothing here fails: where the cache is missing, damaged or out of date, the explanation is only slower to come.
"""

import os
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from rich.console import Console

from grader.reports.terminal.console import laid_out, new_console, show
from grader.reports.terminal.result_view import section

_LIBRARIES = ("rich", "markdown_it", "mdit_py_plugins", "latex2mathml", "pygments")
_MOST_FILES = 4096  # two explanations that fall on one file take turns in it
_NICENESS = 5  # the verdict comes first, yet a busy machine must not starve the explanation


class Explanation:
    def __init__(self, source: str) -> None:
        self._source = source
        self._kept: _Kept | None = None
        self._child = 0

    def lay_out_ahead(self) -> None:
        """Returns at once. The child ends by itself, so that a wrong answer prepares for the right one."""
        if not self._source or sys.platform != "linux":  # forking is not safe everywhere
            return
        console = new_console()
        with suppress(OSError, RuntimeError):  # the second is for want of a home folder
            self._kept = _Kept(self._source, console)
            if not self._kept.read():
                self._kept.claim()
                self._child = os.fork()
                if not self._child:
                    self._lay_out(console, self._kept)

    def _lay_out(self, console: Console, kept: "_Kept") -> NoReturn:
        """The child's whole life. It fails in silence: the parent then draws, and meets the same fault."""
        try:
            os.nice(_NICENESS)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(nowhere, stream)  # or whoever reads the parent's output would wait for this one too
            kept.write(laid_out(console, "", section("Why", self._source)))
        finally:
            os._exit(0)

    def show(self) -> None:
        if self._child:
            with suppress(ChildProcessError):  # it has gone, where the caller ignores SIGCHLD
                os.waitpid(self._child, 0)
        if self._kept and (text := self._kept.read()):
            print(text, end="", flush=True)
        else:
            show("", section("Why", self._source))


class _Kept:
    """A cache file: everything that decides a layout, and then the layout. zlib's checksum shows damage."""

    def __init__(self, source: str, console: Console) -> None:
        terminal = (console.width, console.color_system, console.encoding)
        self._key = repr((source, terminal, _code_stamps())).encode()
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self._file = caches / "eigengrade" / "explanations" / str(zlib.crc32(self._key) % _MOST_FILES)

    def read(self) -> str:
        with suppress(OSError, zlib.error):
            data = zlib.decompress(self._file.read_bytes())
            if data.startswith(self._key):
                return data.removeprefix(self._key).decode()
        return ""

    def claim(self) -> None:
        """Raises OSError if `write` would."""
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file.write_bytes(b"")

    def write(self, text: str) -> None:
        self._file.write_bytes(zlib.compress(self._key + text.encode()))


def _code_stamps() -> list[tuple[str, int]]:
    """These change when the code that draws is upgraded or edited. Asking for versions would be slow."""
    terminal = Path(__file__).parent
    files = [*terminal.glob("*.py"), *terminal.parent.glob("*.py")]
    files += [Path(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    return sorted((str(file), file.stat().st_mtime_ns) for file in files)
