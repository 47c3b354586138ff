"""The levels of isolation, and which of them are worth trying on this machine."""

import os
import sys

LANDLOCK, SECCOMP, SANDBOX_EXEC, NONE = "landlock+seccomp", "seccomp", "sandbox-exec", "none"


def switched_off(feature: str) -> bool:
    """GRADE_SANDBOX_OFF=landlock,seccomp,fork,tmpfs acts as if the machine lacked these."""
    return feature in os.environ.get("GRADE_SANDBOX_OFF", "").lower().replace(",", " ").split()


def candidates() -> list[str]:
    """The strongest first. None counts until its canary has held."""
    levels = {"linux": [LANDLOCK, SECCOMP], "darwin": [SANDBOX_EXEC]}.get(sys.platform, [])
    return [level for level in levels if not any(map(switched_off, level.split("+")))]


def can_fork() -> bool:
    # macOS has fork, but its system libraries do not survive one after numpy is loaded.
    return sys.platform == "linux" and not switched_off("fork")
