"""Where a student's process comes from: forked from a warm server, or started afresh where it cannot be.

The server is new, single-threaded and has an empty environment. It never sees a test, an answer or a
submission, so none is in the memory that its children inherit.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any, NoReturn

from grader.sandbox.guest import preload, runner
from grader.sandbox.isolation import levels, scratch
from grader.sandbox.isolation.confine import confine
from grader.sandbox.isolation.paths import Grants

if sys.platform == "linux":
    from grader.sandbox.isolation import linux

_TMPFS = "/dev/shm"  # covered in a private mount namespace, so there is no folder to leave behind
_MAX_DESCRIPTOR = 2**16
_MAX_REQUEST_BYTES = 2**16


def serve(tmpfs: bool) -> NoReturn:
    """For each request on standard input, end the last child and fork the next."""
    os.setsid()  # here, since some builds of Python cannot ask posix_spawn for it
    os.closerange(3, _MAX_DESCRIPTOR)
    control = socket.socket(fileno=0)
    workspace = _Workspace(tmpfs and _private_tmpfs())
    preload.keep_late_modules()
    preload.warm_up_numpy()
    runner.rehearse()
    child = 0
    try:
        while True:
            message, pipes, _, _ = socket.recv_fds(control, _MAX_REQUEST_BYTES, maxfds=2)
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                child = 0
                workspace.clean()
            if not message:
                break
            if pipes:
                child = workspace.fork(message, pipes)
    finally:
        scratch.remove(workspace.shared)
        os._exit(0)


def run_once(message: str) -> NoReturn:
    """Be the student's process, with requests on standard input and replies on standard output."""
    pipes = [os.dup(0), os.dup(1)]
    workspace = _Workspace(False, os.getcwd())
    preload.keep_late_modules()
    preload.warm_up_numpy()
    workspace.prepare(message.encode())
    workspace.enter(pipes)


def _private_tmpfs() -> bool:
    try:
        linux.enter_private_mounts()
        linux.mount_tmpfs(_TMPFS, scratch.MAX_BYTES, scratch.MAX_ENTRIES)
    except OSError:
        return False
    return True


class _Workspace:
    """A scratch folder and a ruleset, which one student's process after another moves into."""

    def __init__(self, tmpfs: bool, folder: str = "") -> None:
        self.tmpfs = tmpfs
        self.shared = folder or scratch.make_folder()  # on disk, where the tests can see it too
        self.folder = _TMPFS if tmpfs else self.shared
        self.room = 1
        os.environ.update(HOME=self.folder, TMPDIR=self.folder, TEMP=self.folder)
        if "tempfile" in sys.modules:
            sys.modules["tempfile"].tempdir = None  # type: ignore[attr-defined]
        self.null = os.open(os.devnull, os.O_RDWR)
        self.prepared = b""
        self.request: dict[str, Any] = {}
        self.rules: int | None = None
        self.failure = ""

    def prepare(self, message: bytes) -> None:
        if message == self.prepared:
            return
        self.prepared = message
        self.request = json.loads(message)
        self.failure = ""
        level = self.request["level"]
        preload.import_libraries(
            self.request["libraries"], self.request["font_cache"], level != levels.SECCOMP
        )
        if self.tmpfs and self.request["room"] != self.room:
            self.room = self.request["room"]
            linux.mount_tmpfs(
                _TMPFS, scratch.MAX_BYTES * self.room, scratch.MAX_ENTRIES * self.room, again=True
            )
        if self.rules is not None:
            os.close(self.rules)
            self.rules = None
        try:
            if level in (levels.LANDLOCK, levels.SECCOMP):
                linux.prepare(files=level == levels.LANDLOCK)
            if level == levels.LANDLOCK:
                self.rules = linux.ruleset(
                    Grants.for_python(self.request["private"]), [self.folder, self.shared]
                )
        except OSError as error:
            self.failure = str(error.strerror)
        gc.freeze()  # a child's collector must not touch, and so copy, every inherited page

    def fork(self, message: bytes, pipes: list[int]) -> int:
        self.prepare(message)
        child = os.fork()
        if child == 0:
            self.enter(pipes)
        for pipe in pipes:
            os.close(pipe)
        if self._reads_its_maps():
            self.prepared = b""  # that child adds a rule of its own, so the next needs a new ruleset
        return child

    def _reads_its_maps(self) -> bool:
        """scikit-learn looks in /proc/self/maps for its BLAS."""
        return "sklearn" in self.request["libraries"]

    def clean(self) -> None:
        for folder in {self.folder, self.shared}:
            scratch.empty(folder)

    def enter(self, pipes: list[int]) -> NoReturn:
        try:
            for standard in (0, 1, 2):
                os.dup2(self.null, standard)
            os.chdir(self.folder)
            gc.enable()
            failure = self.failure or self._confine()
            confined = self.request["level"] != levels.NONE
            runner.serve(
                pipes[0], pipes[1], failure, "" if self.tmpfs else self.folder, self.shared, confined
            )
        finally:
            os._exit(0)

    def _confine(self) -> str:
        """Why the level does not hold, or nothing."""
        try:
            if sys.platform == "linux":
                linux.die_with_parent()
            if self.rules is not None and self._reads_its_maps():
                linux.allow(self.rules, "/proc/self/maps")
            escapes = confine(self.request["level"], self.request["memory"], self.rules, self.request["room"])
        except OSError as error:
            return str(error.strerror)
        if self.rules is not None:
            with suppress(OSError):
                os.close(self.rules)
        return f"a canary could still {' and '.join(escapes)}" if escapes else ""
