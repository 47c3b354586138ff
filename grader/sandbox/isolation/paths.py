"""What student code may read: Python, its libraries and the system's, less whatever is private."""

import os
import sys
from collections.abc import Iterable

PACKAGE = os.path.normpath(os.path.join(os.path.realpath(__file__), "../../.."))  # `grader` itself
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime
    /dev/urandom /dev/zero /sys/devices/system/cpu /usr/share/fonts /usr/local/share/fonts
"""


def library_folders() -> list[str]:
    """Where this interpreter finds installed packages; never the working folder or a checkout."""
    return [
        os.path.abspath(folder)
        for folder in sys.path
        if os.path.basename(folder) in ("site-packages", "dist-packages")
        or (folder and os.path.isdir(os.path.join(folder, "numpy")))
    ]


class Grants:
    """Landlock has no rule that denies, so a folder with something private in it is granted piece by piece."""

    def __init__(self, roots: Iterable[str], private: Iterable[str]) -> None:
        self.read: list[str] = []
        self.listed: list[str] = []  # names only: importing from a folder starts by listing it
        roots = {os.path.realpath(root) for root in roots}
        # The built-in bank is in this package, and in any other installed copy of it.
        copies = [os.path.join(root, inside, "grader") for root in roots for inside in ("", "site-packages")]
        hidden = (os.path.realpath(path) for path in (PACKAGE, *copies, *private))
        self.private = {path for path in hidden if os.path.exists(path)}
        for root in sorted(roots):
            self._grant(root)

    @classmethod
    def for_python(cls, private: Iterable[str], more: Iterable[str] = ()) -> "Grants":
        """For this process's `sys.path`. Conda keeps shared libraries in the prefix's `lib`."""
        return cls([*sys.path, os.path.join(sys.base_prefix, "lib"), *_SYSTEM.split(), *more], private)

    def _grant(self, path: str) -> None:
        if path in self.private:
            return
        if not any(hidden.startswith(os.path.join(path, "")) for hidden in self.private):
            self.read.append(path)
            return
        if path in map(os.path.realpath, sys.path):
            self.listed.append(path)
        for entry in os.scandir(path):
            if not entry.is_symlink():  # a link's target is granted, or not, where it lies
                self._grant(entry.path)
