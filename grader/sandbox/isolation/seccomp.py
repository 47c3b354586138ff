"""A seccomp allowlist: every system call that is not named here fails with EPERM."""

import errno
import os
import struct
from functools import cache

# machine -> its AUDIT_ARCH value. A call's two numbers below are in this order; `-` means it has none.
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

_HARMLESS = """
    read 0 63  write 1 64  mmap 9 222  munmap 11 215  brk 12 214  futex 202 98  mprotect 10 226
    mremap 25 216  madvise 28 233  close 3 57  lseek 8 62  readv 19 65  writev 20 66  pread64 17 67
    pwrite64 18 68  fstat 5 80  newfstatat 262 79  statx 332 291  getcwd 79 17  dup 32 23  dup2 33 -
    dup3 292 24  pipe2 293 59  eventfd2 290 19  poll 7 -  ppoll 271 73  select 23 -  pselect6 270 72
    epoll_create1 291 20  epoll_ctl 233 21  epoll_wait 232 -  epoll_pwait 281 22  sendto 44 206
    recvfrom 45 207  getsockname 51 204  shutdown 48 210  rt_sigaction 13 134  rt_sigprocmask 14 135
    rt_sigreturn 15 139  sigaltstack 131 132  restart_syscall 219 128  setitimer 38 103  alarm 37 -
    pause 34 -  nanosleep 35 101  clock_nanosleep 230 115  clock_gettime 228 113  clock_getres 229 114
    gettimeofday 96 169  times 100 153  getrusage 98 165  getpid 39 172  getppid 110 173  gettid 186 178
    getuid 102 174  geteuid 107 175  getgid 104 176  getegid 108 177  uname 63 160  sysinfo 99 179
    getrandom 318 278  sched_yield 24 124  sched_getaffinity 204 123  set_robust_list 273 99
    rseq 334 293  exit 60 93  exit_group 231 94
"""
# Safe only where Landlock decides which paths they reach.
_FILES = """
    stat 4 -  lstat 6 -  access 21 -  faccessat 269 48  faccessat2 439 439  readlink 89 -  readlinkat 267 78
    getdents64 217 61  chdir 80 49  mkdir 83 -  mkdirat 258 34  rmdir 84 -  unlink 87 -  unlinkat 263 35
    rename 82 -  renameat 264 38  renameat2 316 276  ftruncate 77 46  fsync 74 82  fdatasync 75 83
"""
_GUARDED = """
    open 2 -  openat 257 56  clone 56 220  clone3 435 435  kill 62 129  tgkill 234 131  prlimit64 302 261
    fcntl 72 25  ioctl 16 29  socketpair 53 199
"""
_UNFILTERED = "capset 126 91"  # used by the confining itself

INSTRUCTION_BYTES = 8
_LOAD, _AND, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_AT, _MACHINE_AT, _ARGUMENTS_AT = 0, 4, 16  # offsets in the kernel's `seccomp_data`
_ARGUMENT_BYTES = 8
_TRIED_IN_TURN = 8  # so few calls are not worth halving again
_ALLOW, _FAIL_WITH, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_OWN_PID = 0x7E57AB1E  # stands in until the process exists, so that the program is built once
_ALL = 0xFFFFFFFF


def numbers(machine: str, table: str = _HARMLESS + _FILES + _GUARDED + _UNFILTERED) -> dict[str, int]:
    words = table.split()
    column = words[1 + list(ARCHITECTURES).index(machine) :: 3]
    return {name: int(number) for name, number in zip(words[::3], column, strict=True) if number != "-"}


class Filter:
    """The BPF program, as `code`. It is changed in place, so its address stays the same."""

    def __init__(self, files: bool) -> None:
        self.code = bytearray(_program(files))
        self._words = memoryview(self.code).cast("I")
        self._pid_places = [place for place, word in enumerate(self._words) if word == _OWN_PID]

    def set_pid(self, pid: int) -> None:
        """The one process that may be signalled."""
        for place in self._pid_places:
            self._words[place] = pid


@cache
def _program(files: bool) -> bytes:
    machine = os.uname().machine
    known = numbers(machine)
    bodies = {known[name]: body for name, body in _guards(files).items() if name in known}
    allowed = _HARMLESS + _FILES if files else _HARMLESS
    bodies |= dict.fromkeys(numbers(machine, allowed).values(), _op(_RETURN, _ALLOW))
    same_machine = (
        _op(_LOAD, _MACHINE_AT) + _op(_JUMP_IF_EQUAL, ARCHITECTURES[machine], 1) + _op(_RETURN, _KILL)
    )
    return same_machine + _op(_LOAD, _NUMBER_AT) + _search(sorted(bodies.items()))


def _search(bodies: list[tuple[int, bytes]]) -> bytes:
    """A binary search on the call's number: the kernel tries every number when it loads a filter."""
    if len(bodies) <= _TRIED_IN_TURN:
        tests = (
            _op(_JUMP_IF_EQUAL, number, 0, len(body) // INSTRUCTION_BYTES) + body for number, body in bodies
        )
        return b"".join(tests) + _op(_RETURN, _FAIL_WITH | errno.EPERM)
    middle = len(bodies) // 2
    lower = _search(bodies[:middle])
    first_upper, _ = bodies[middle]
    skip_lower = _op(_JUMP_IF_AT_LEAST, first_upper, len(lower) // INSTRUCTION_BYTES)
    return skip_lower + lower + _search(bodies[middle:])


def _guards(files: bool) -> dict[str, bytes]:
    # CLONE_VM, CLONE_SIGHAND and CLONE_THREAD, and none of the flags for a new namespace.
    thread, namespaces = 0x10900, 0x7E020000
    guards = {
        "clone": _only(0, [thread], thread | namespaces),
        "clone3": _op(_RETURN, _FAIL_WITH | errno.ENOSYS),  # its flags cannot be seen; libc then uses clone
        "kill": _only(0, [_OWN_PID]),
        "tgkill": _only(0, [_OWN_PID]),
        "prlimit64": _only(0, [0]),
        "fcntl": _only(1, [0, 1, 2, 3, 4, 1030]),  # duplicate and flags; no signals, locks or leases
        "ioctl": _only(1, [0x5421, 0x5450, 0x5451]),  # FIONBIO, FIONCLEX, FIOCLEX
        "socketpair": _only(1, [1], 0xF),  # a stream; a datagram socket could send to any address
    }
    # Before its third version Landlock misses O_TRUNC on a file that is not opened for writing.
    modes = [os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC]
    opens = {name: _only(at, modes, os.O_ACCMODE | os.O_TRUNC) for name, at in (("open", 1), ("openat", 2))}
    return guards | opens if files else guards


def _only(argument: int, allowed: list[int], mask: int = _ALL) -> bytes:
    """Allow the call if the low 32 bits of an argument, masked, are among `allowed`."""
    tests = b"".join(_op(_JUMP_IF_EQUAL, value, len(allowed) - i) for i, value in enumerate(allowed))
    verdicts = _op(_RETURN, _FAIL_WITH | errno.EPERM) + _op(_RETURN, _ALLOW)
    return _op(_LOAD, _ARGUMENTS_AT + _ARGUMENT_BYTES * argument) + _op(_AND, mask) + tests + verdicts


def _op(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)
