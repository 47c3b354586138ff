"""The Linux calls that confine a process. They go through ctypes: a binding costs ten times as much to load."""

import ctypes
import os
import struct
from collections.abc import Callable
from functools import cache, partial

from grader.sandbox.isolation import seccomp
from grader.sandbox.isolation.paths import Grants

_libc = ctypes.CDLL(None, use_errno=True)

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on every architecture
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
# No symlinks: trusted code must never be led through one.
_WRITE = _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER | _TRUNCATE
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many file rights each version of Landlock knows
_RIGHTS_SINCE_VERSION_5 = 16
_ASK_FOR_VERSION = 1
_RULE_PATH_BENEATH = 1

# These have the names and values of the kernel's headers.
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_SIGKILL = 9
_LINUX_CAPABILITY_VERSION_3 = 0x20080522
_CLONE_NEWUSER, _CLONE_NEWNS = 0x10000000, 0x00020000
_MS_NOSUID, _MS_NODEV, _MS_NOEXEC = 2, 4, 8
_MS_REMOUNT = 32
_MADV_COLLAPSE = 25


# `os.fork` would also run Python's after-fork hooks, which a process with one thread has no use for, and they
# touch, and so copy, some fifty pages. Unlike `CDLL`, `PyDLL` keeps the interpreter's lock during the call.
fork_without_hooks: Callable[[], int] = ctypes.PyDLL(None).fork


def _bound(name: str, *arguments: int | bytes | None) -> Callable[[], int]:
    """A call to the C library, ready to be made."""
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    return partial(getattr(_libc, name), *words)


def _failure(name: str) -> OSError:
    return OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")


def _call(name: str, *arguments: int | bytes | None) -> int:
    """Call the C library. Raises OSError."""
    result = _bound(name, *arguments)()
    if result < 0:
        raise _failure(name)
    return result


@cache
def _handled_rights() -> int:
    """Every file right that this kernel's Landlock knows, up to its fifth version."""
    try:
        version = _call("syscall", _CREATE_RULESET, None, 0, _ASK_FOR_VERSION)
    except OSError as error:
        raise OSError(error.errno, "this kernel has no Landlock, or it is switched off") from error
    return (1 << _RIGHTS_BY_VERSION.get(version, _RIGHTS_SINCE_VERSION_5)) - 1


def ruleset(grants: Grants, writable: list[str]) -> int:
    """A Landlock ruleset's descriptor. Any number of processes can enter the same one."""
    rules = _call("syscall", _CREATE_RULESET, struct.pack("Q", _handled_rights()), 8, 0)
    for paths, rights in (
        (grants.read, _READ),
        (grants.listed, _READ_DIR),
        ([*writable, os.devnull], _WRITE),
    ):
        for path in paths:
            allow(rules, path, rights)
    return rules


def allow(rules: int, path: str, rights: int = _READ) -> None:
    try:
        target = os.open(path, os.O_PATH)
    except OSError:
        return  # not on this machine, or not ours to see
    if not os.path.isdir(path):
        rights &= _READ_FILE | _WRITE_FILE | _TRUNCATE
    try:
        rule = struct.pack("=Qi", rights & _handled_rights(), target)
        _call("syscall", _ADD_RULE, rules, _RULE_PATH_BENEATH, rule, 0)
    finally:
        os.close(target)


def die_with_parent() -> Callable[[], int]:
    """The call that has the kernel end a process when its parent ends."""
    return _bound("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)


class Lockdown:
    """Gives up every capability, enters the ruleset if there is one, and installs the filter. Raises OSError.

    It is made once, before forking, and applied by each process to itself.
    """

    def __init__(self, rules: int | None) -> None:
        machine = os.uname().machine
        if machine not in seccomp.ARCHITECTURES or struct.calcsize("P") != 8:
            raise OSError(0, "the system call filter is written for 64-bit x86 and Arm only")
        self._filter = seccomp.Filter(files=rules is not None)
        code = self._filter.code
        address = ctypes.addressof(ctypes.c_char.from_buffer(code))
        program = struct.pack("HP", len(code) // seccomp.INSTRUCTION_BYTES, address)
        this_process, no_capabilities = struct.pack("Ii", _LINUX_CAPABILITY_VERSION_3, 0), bytes(24)
        self._steps = {
            "capset": _bound("syscall", seccomp.numbers(machine)["capset"], this_process, no_capabilities),
            "no_new_privs": _bound("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
        }
        if rules is not None:
            self._steps["Landlock"] = _bound("syscall", _RESTRICT_SELF, rules, 0)
        self._steps["seccomp"] = _bound("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)

    def apply(self) -> None:
        """For good."""
        self._filter.set_pid(os.getpid())
        for name, step in self._steps.items():
            if step() < 0:
                raise _failure(name)


def collapse(address: int, size: int) -> None:
    """Move this memory into huge pages now, if the kernel can. It needs Linux 6.1."""
    _bound("madvise", address, size, _MADV_COLLAPSE)()


def enter_private_mounts() -> None:
    """From here on, what this process mounts is seen only by it and its children. It needs no root."""
    user, group = os.geteuid(), os.getegid()
    _call("unshare", _CLONE_NEWUSER | _CLONE_NEWNS)
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)


def mount_tmpfs(path: str, size: int, entries: int, again: bool = False) -> None:
    """With `again`, the one that is there gets new limits."""
    options = f"size={size},nr_inodes={entries},mode=700".encode()
    flags = _MS_NOSUID | _MS_NODEV | _MS_NOEXEC | (_MS_REMOUNT if again else 0)
    _call("mount", b"tmpfs", os.fsencode(path), b"tmpfs", flags, options)
