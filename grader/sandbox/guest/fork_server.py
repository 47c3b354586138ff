"""Where a student's process comes from: forked from a warm server, or started afresh where it cannot be.

The server is new, single-threaded and has an empty environment. It never sees a test, an answer or a
submission, so none is in the memory that its children inherit.
"""

import _socket
import gc
import marshal
import os
import signal
import sys
import threading
from typing import NoReturn

from grader.sandbox.guest import huge_pages, preload, rehearsal
from grader.sandbox.guest.runner import Runner
from grader.sandbox.isolation import levels, scratch
from grader.sandbox.isolation.confine import Confinement
from grader.sandbox.isolation.paths import Grants

if sys.platform == "linux":
    from grader.sandbox.isolation import linux

_TMPFS = "/dev/shm"  # covered in a private mount namespace, so there is no folder to leave behind
_MAX_DESCRIPTOR = 2**16
_MAX_REQUEST_BYTES = 2**16
_TWO_DESCRIPTORS = 8  # bytes
_FORKS_BEFORE_SETTLING = 10  # what pays off over a class would only delay a few answers


def serve(tmpfs: bool) -> NoReturn:
    """For each request on standard input, end the last child and fork the next."""
    os.setsid()  # here, since some builds of Python cannot ask posix_spawn for it
    os.closerange(3, _MAX_DESCRIPTOR)
    control = _socket.socket(fileno=0)
    workspace = _Workspace(tmpfs and _private_tmpfs())
    rehearsal.rehearse(times=1)
    space_for_pipes = _socket.CMSG_SPACE(_TWO_DESCRIPTORS)
    child = 0
    try:
        while True:
            message, attached, _, _ = control.recvmsg(_MAX_REQUEST_BYTES, space_for_pipes)
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                child = 0
                workspace.clean()
            if not message:
                break
            for _, _, pipes in attached:
                child = workspace.fork(message, *memoryview(pipes).cast("i"))
    finally:
        scratch.remove(workspace.shared)
        os._exit(0)


def run_once(message: bytes) -> NoReturn:
    """Be the student's process, with requests on standard input and replies on standard output."""
    requests, replies = os.dup(0), os.dup(1)
    workspace = _Workspace(False, os.getcwd())
    workspace.prepare(message)
    workspace.enter(requests, replies)


def _private_tmpfs() -> bool:
    try:
        linux.enter_private_mounts()
        linux.mount_tmpfs(_TMPFS, scratch.MAX_BYTES, scratch.MAX_ENTRIES)
    except OSError:
        return False
    return True


class _Workspace:
    """A scratch folder, a confinement and a runner, which one student's process after another moves into.

    Each page of memory that a child writes to, if only to count a reference, is copied, and that is most of what
    a child costs. So whatever is the same for all of them is made here, beforehand.
    """

    def __init__(self, tmpfs: bool, folder: str = "") -> None:
        preload.keep_late_modules()
        preload.warm_up_numpy()
        self.tmpfs = tmpfs
        self.shared = folder or scratch.make_folder()  # on disk, where the tests can see it too
        self.folder = _TMPFS if tmpfs else self.shared
        self.room = 1
        os.chdir(self.folder)
        os.environ.update(HOME=self.folder, TMPDIR=self.folder, TEMP=self.folder)
        if "tempfile" in sys.modules:
            sys.modules["tempfile"].tempdir = None  # type: ignore[attr-defined]
        self.null = os.open(os.devnull, os.O_RDWR)
        self.die_with_parent = linux.die_with_parent() if sys.platform == "linux" else None
        self.runner = Runner("" if tmpfs else self.folder, self.shared)
        self.prepared = b""
        self.rules: int | None = None
        self.libraries: set[str] = set()
        self.forks = 0  # since the last of those was loaded

    def prepare(self, message: bytes) -> None:
        self.prepared = message
        level, memory, private, libraries, room, font_cache = marshal.loads(message)
        if not self.libraries.issuperset(libraries):
            self.libraries.update(libraries)
            self.forks = 0
        preload.import_libraries(libraries, font_cache, level != levels.SECCOMP)
        self.reads_its_maps = "sklearn" in libraries  # it looks in /proc/self/maps for its BLAS
        self.has_threads = threading.active_count() > 1
        if self.tmpfs and room != self.room:
            linux.mount_tmpfs(_TMPFS, scratch.MAX_BYTES * room, scratch.MAX_ENTRIES * room, again=True)
        self.room = room
        self.runner.confined = level != levels.NONE
        self.failure = ""
        try:
            self.confinement = self._confinement(level, memory, private)
        except OSError as error:
            self.failure = str(error.strerror)
        gc.freeze()  # a child's collector must not touch, and so copy, every inherited page

    def _confinement(self, level: str, memory: int, private: list[str]) -> Confinement:
        if self.rules is not None:
            os.close(self.rules)
            self.rules = None
        if level == levels.LANDLOCK:
            self.rules = linux.ruleset(Grants.for_python(private), [self.folder, self.shared])
        return Confinement(level, memory, self.rules, self.room)

    def fork(self, message: bytes, requests: int, replies: int) -> int:
        self.forks += 1
        if self.forks == _FORKS_BEFORE_SETTLING:
            rehearsal.rehearse(rehearsal.THOROUGHLY)
            huge_pages.join()
            self.prepared = b""  # the limit on memory starts from what is in use
        # A child that reads its maps adds a rule of its own, so the next needs a new ruleset.
        if message != self.prepared or self.reads_its_maps:
            self.prepare(message)
        child = os.fork() if self.has_threads else linux.fork_without_hooks()
        if child < 0:
            raise OSError("cannot fork")
        if child == 0:
            self.enter(requests, replies)
        os.close(requests)
        os.close(replies)
        return child

    def clean(self) -> None:
        scratch.empty(self.shared)
        if self.tmpfs:
            scratch.empty(self.folder)

    def enter(self, requests: int, replies: int) -> NoReturn:
        try:
            for standard in (0, 1, 2):
                os.dup2(self.null, standard)
            gc.enable()
            self.runner.serve(requests, replies, self.failure or self._confine())
        finally:
            os._exit(0)

    def _confine(self) -> str:
        """Why the level does not hold, or nothing."""
        if self.die_with_parent and self.die_with_parent() < 0:
            return "its process could outlive the grader"
        try:
            if self.rules is not None and self.reads_its_maps:
                linux.allow(self.rules, "/proc/self/maps")
            escapes = self.confinement.apply()
        except OSError as error:
            return str(error.strerror)
        if self.rules is not None:
            os.close(self.rules)
        return f"a canary could still {' and '.join(escapes)}" if escapes else ""
