"""Confinement on macOS: a `sandbox-exec` profile that denies everything but what Python needs."""

import json
import os
import sys

from grader.sandbox.isolation.paths import PACKAGE, Grants, library_folders

_SYSTEM = [
    "/System/Library",
    "/System/Volumes/Preboot",
    "/usr/lib",
    "/usr/share",
    "/private/var/db/dyld",
    "/private/var/db/timezone",
]
_PACKAGE_MANAGERS = [
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
    "/opt/local/lib",
]  # hold Python's own libraries


def confined(command: list[str], scratch: str, private: list[str]) -> list[str]:
    return ["/usr/bin/sandbox-exec", "-p", profile(scratch, private), *command]


def profile(scratch: str, private: list[str]) -> str:
    """The last rule that matches decides. The process starts confined, so it must read the sandbox's code."""
    python = [os.path.join(sys.base_prefix, part) for part in ("bin", "lib", "Python", "Resources")]
    roots = [os.path.realpath(path) for path in (*python, *library_folders(), *_SYSTEM, *_PACKAGE_MANAGERS)]
    # A private folder may hold the virtual environment, which must stay readable.
    hidden = [path for path in Grants(roots, private).private if any(path.startswith(r) for r in roots)]
    own = [os.path.join(PACKAGE, part) for part in ("sandbox", "__init__.py", "__pycache__")]
    start = ["/", os.path.dirname(PACKAGE), PACKAGE, os.path.realpath(os.path.join(sys.prefix, "pyvenv.cfg"))]
    return f"""(version 1)
(deny default)
(allow file-read-metadata sysctl-read)
; The default leaves these open, and through them another process's environment.
(deny process-info* nvram* iokit-get-properties)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow process-info* (target self))
(allow signal (target self))
(allow process-exec {_filters("subpath", roots[: len(python)])} {_filters("literal", [sys.executable])})
(allow file-read* file-map-executable {_filters("subpath", roots)})
(deny file-read-data {_filters("subpath", [PACKAGE, *hidden])})
(allow file-read-data {_filters("subpath", own)} {_filters("literal", [*start, "/dev/urandom"])})
(allow file-read* file-write* {_filters("subpath", [scratch, os.devnull])})
(deny file-write-create (vnode-type SYMLINK))
"""


def _filters(kind: str, paths: list[str]) -> str:
    return " ".join(f"({kind} {json.dumps(path, ensure_ascii=False)})" for path in paths)
