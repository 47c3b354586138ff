"""The Linux calls that confine a process. They go through ctypes: a binding costs ten times as much to load."""

import ctypes
import os
import struct
from functools import cache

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


def _call(name: str, *arguments: int | bytes | None) -> int:
    """Call the C library. Raises OSError."""
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_libc, name)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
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


@cache
def _capset_number() -> int:
    return seccomp.numbers(os.uname().machine)["capset"]


def prepare(files: bool) -> None:
    """Do once, before forking, the work that `confine` would repeat in each process."""
    if os.uname().machine not in seccomp.ARCHITECTURES or struct.calcsize("P") != 8:
        raise OSError(0, "the system call filter is written for 64-bit x86 and Arm only")
    seccomp.template(files)
    _capset_number()
    if not hasattr(_libc, "prctl"):  # asking also binds it, once for every child
        raise OSError(0, "the C library has no prctl")


def die_with_parent() -> None:
    _call("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)


def confine(rules: int | None) -> None:
    """Give up every capability, enter the ruleset if there is one, and install the filter. For good."""
    no_capabilities = bytes(24)
    _call("syscall", _capset_number(), struct.pack("Ii", _LINUX_CAPABILITY_VERSION_3, 0), no_capabilities)
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if rules is not None:
        _call("syscall", _RESTRICT_SELF, rules, 0)
    code = seccomp.program(files=rules is not None)
    address = ctypes.cast(ctypes.c_char_p(code), ctypes.c_void_p).value
    program = struct.pack("HP", len(code) // seccomp.INSTRUCTION_BYTES, address)
    _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)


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
