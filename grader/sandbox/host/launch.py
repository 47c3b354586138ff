"""Starts the student's process. It imports little, so that a server can warm up while the grader loads."""

import _socket
import atexit
import marshal
import os
import sys

from grader.sandbox.isolation import levels, paths, scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # the pipe for requests, the pipe for replies, and what ends the process and tidies up
    Started = tuple[int, int, Callable[[], None]]

_ENVIRONMENT = {
    # A thread that exists before confinement would stay unconfined, and each costs address space.
    **{f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL", "NUMEXPR")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "LD_BIND_NOW": "1",  # or each child would look up the C functions that the server never called
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "agg",
    "LOGNAME": "student",  # for `getpass.getuser`
}
# Python or numpy may need these to start.
_PASSED_ON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_WITHOUT_REFERENCES = 2  # the version of `marshal` in which equal values give equal bytes


def _command(call: str) -> list[str]:
    code = f"""
import gc, sys
gc.disable()
sys.path += {paths.library_folders()!r}
sys.path.insert(0, {os.path.dirname(paths.PACKAGE)!r})
import grader
del sys.path[0]
from grader.sandbox.guest import fork_server
fork_server.{call}
"""
    # A virtual environment's python.exe on Windows is only a launcher, with another process id.
    python = getattr(sys, "_base_executable", sys.executable) if sys.platform == "win32" else sys.executable
    return [python, "-S", "-s", "-P", "-c", code]


def _environment() -> dict[str, str]:
    return _ENVIRONMENT | {name: os.environ[name] for name in _PASSED_ON if name in os.environ}


class _ForkServer:
    """A fork server, which has one child at a time and ends when this process does."""

    def __init__(self) -> None:
        self.socket, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
        actions = [(os.POSIX_SPAWN_DUP2, theirs.fileno(), 0), *quiet]
        command = _command(f"serve({not levels.switched_off('tmpfs')})")
        environment = _environment() | {"TMPDIR": os.environ.get("TMPDIR", "/tmp")}
        self.pid = os.posix_spawn(command[0], command, environment, file_actions=actions)
        theirs.close()

    def alive(self) -> bool:
        try:
            return os.waitpid(self.pid, os.WNOHANG) == (0, 0)
        except ChildProcessError:
            return False

    def send(self, message: bytes, *pipes: int) -> None:
        rights = b"".join(pipe.to_bytes(4, sys.byteorder) for pipe in pipes)
        self.socket.sendmsg([message], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)] if pipes else [])


# Idle servers. Those that have loaded heavy libraries are slower to fork, so they are kept apart.
_idle: dict[bool, list[_ForkServer]] = {False: [], True: []}
_reserved: dict[bytes, "Started"] = {}  # at most one, by its request


def warm_up() -> None:
    """Start a server now, if one will be needed, and return at once."""
    if levels.can_fork() and not _idle[False]:
        _idle[False].append(_ForkServer())


def reserve(memory: int, private: list[str], libraries: list[str], room: int) -> None:
    """Start the likeliest process now, so that it is confined and waiting when `start` asks for it."""
    if levels.can_fork() and (candidates := levels.candidates()):
        process = start(candidates[0], memory, private, libraries, room)
        _reserved[_request(candidates[0], memory, private, libraries, room)] = process


def _cancel_reservation() -> None:
    while _reserved:
        requests, replies, end = _reserved.popitem()[1]
        end()
        os.close(requests)
        os.close(replies)


@atexit.register
def shut_down(wait: bool = True) -> None:
    """A server tidies up and ends by itself once its socket is closed."""
    _cancel_reservation()
    for servers in _idle.values():
        while servers:
            server = servers.pop()
            server.socket.close()
            if wait and server.alive():
                os.waitpid(server.pid, 0)


def _disown() -> None:
    """A forked worker must neither use its parent's servers nor keep them alive."""
    _reserved.clear()
    for servers in _idle.values():
        while servers:
            servers.pop().socket.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown)


def start(level: str, memory: int, private: list[str], libraries: list[str], room: int = 1) -> "Started":
    message = _request(level, memory, private, libraries, room)
    if process := _reserved.pop(message, None):
        return process
    _cancel_reservation()
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    try:
        if levels.can_fork():
            end = _fork(_idle[bool(libraries)], message, their_requests, their_replies)
        else:
            end = _spawn(level, private, message, their_requests, their_replies)
    finally:
        os.close(their_requests)
        os.close(their_replies)
    return requests, replies, end


def _request(level: str, memory: int, private: list[str], libraries: list[str], room: int) -> bytes:
    """What a process is to be like. Only we write to a server, so it may trust this."""
    font_cache = _font_cache() if "matplotlib" in libraries else ""
    return marshal.dumps((level, memory, private, libraries, room, font_cache), _WITHOUT_REFERENCES)


def _font_cache() -> str:
    """Where Matplotlib keeps its list of fonts, which takes seconds to make. Student code cannot write there."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(caches, "eigengrade", "matplotlib")


def _fork(idle: list[_ForkServer], message: bytes, *pipes: int) -> "Callable[[], None]":
    spare = idle or _idle[False]  # a light server can become a heavy one
    server = spare.pop() if spare else _ForkServer()
    if not server.alive():
        server.socket.close()
        server = _ForkServer()
    server.send(message, *pipes)

    def end() -> None:
        try:
            server.send(b"end")
            idle.append(server)
        except OSError:
            server.socket.close()

    return end


def _spawn(
    level: str, private: list[str], message: bytes, requests: int, replies: int
) -> "Callable[[], None]":
    import subprocess

    folder = scratch.make_folder()
    command = _command(f"run_once({message!r})")
    if level == levels.SANDBOX_EXEC:
        from grader.sandbox.isolation import macos

        command = macos.confined(command, folder, private)
    process = subprocess.Popen(
        command,
        stdin=requests,
        stdout=replies,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=_environment(),
        start_new_session=True,
    )

    def end() -> None:
        process.kill()
        process.wait()
        scratch.remove(folder)

    return end
