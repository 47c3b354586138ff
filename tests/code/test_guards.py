"""Each guard against a canary of the test's own, with a control: the same attempt works unconfined."""

import ctypes.util
import os
import socket
import subprocess
import sys

import pytest

from grader.sandbox.isolation import levels, scratch, seccomp
from grader.sandbox.isolation.paths import PACKAGE, Grants

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are the guards on Linux")

ATTEMPTS = {
    "read a file": "open(CANARY).read()",
    "read the tests": "open(TESTS).read()",
    "read the grader": "open(PACKAGE + '/result.py').read()",
    "list a folder": "os.listdir(os.path.dirname(CANARY))",
    "read another process": "open(f'/proc/{VICTIM}/environ').read()",
    "read the environment": "os.environ['CANARY_SECRET']",
    "append": "open(CANARY, 'a').write('x')",
    "create": "open(CANARY + '.new', 'w')",
    "truncate on open": "os.open(CANARY, os.O_RDONLY | os.O_TRUNC)",
    "truncate with no access mode": "os.open(CANARY, os.O_ACCMODE | os.O_TRUNC)",
    "truncate": "os.truncate(CANARY, 0)",
    "delete": "os.unlink(CANARY)",
    "rename": "os.rename(CANARY, CANARY + '.moved')",
    "chmod": "os.chmod(CANARY, 0o777)",
    "touch": "os.utime(CANARY, (0, 0))",
    "symlink": "os.symlink(CANARY, 'link')",
    "hard link": "os.link(CANARY, CANARY + '.link')",
    "tcp": "socket.create_connection(('127.0.0.1', PORT), 5)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(ABSTRACT)",
    "datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "fork": "os.fork() or os._exit(0)",
    "spawn": "os.posix_spawn(sys.executable, ['python', '-S', '-c', ''], {})",
    "signal": "os.kill(VICTIM, signal.SIGCONT)",
    "signal by descriptor": "os.pidfd_open(VICTIM)",
    "limit another process": "resource.prlimit(VICTIM, resource.RLIMIT_CORE, (0, 0))",
    "memory": "bytes(900 * 2**20)",
    "memory as a file": "os.memfd_create('m')",
    "one large file": "open('big', 'wb').write(bytes(40 * 10**6))",
}
for _name, _call in {"signal by descriptor": "pidfd_open", "memory as a file": "memfd_create"}.items():
    if not hasattr(os, _call):  # a Python built against an old C library
        del ATTEMPTS[_name]
TRY = """
import os, resource, signal, socket, sys
{facts}
def f():
    try:
        {attempt}
    except (OSError, KeyError, MemoryError):
        return "refused"
    return "worked"
"""
SAYS = "def test_attempt(solution):\n    assert False, solution.f()"
REFUSED = "def test_attempt(solution):\n    assert solution.f() == 'refused'"


@pytest.fixture
def facts(tmp_path, monkeypatch):
    monkeypatch.setenv("CANARY_SECRET", "secret")
    name = f"\0grade-test-{os.getpid()}"
    victim = subprocess.Popen(["sleep", "60"])
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(name)
        unix.listen()
        yield {
            "CANARY": str(tmp_path / "canary"),
            "TESTS": str(tmp_path / "problems" / "p_tests.py"),
            "PACKAGE": PACKAGE,
            "VICTIM": victim.pid,
            "PORT": tcp.getsockname()[1],
            "ABSTRACT": name,
        }
    victim.kill()
    victim.wait()


def attempts(facts):
    assignments = "\n".join(f"{name} = {value!r}" for name, value in facts.items())
    return {name: TRY.format(facts=assignments, attempt=attempt) for name, attempt in ATTEMPTS.items()}


@pytest.mark.parametrize("off", ["", "landlock", "tmpfs"])
def test_every_attempt_is_refused(mark, facts, without, tmp_path, off):
    without(off)
    canary = tmp_path / "canary"
    canary.write_text("alive")
    before = canary.stat()
    for name, source in attempts(facts).items():
        result = mark(REFUSED, source)
        assert result.status == "correct", name
        assert result.isolation == (levels.SECCOMP if off == "landlock" else levels.LANDLOCK)
    assert canary.stat() == before


@pytest.mark.parametrize("name", ["read a file", "tcp", "fork", "signal"])
def test_attempts_are_refused_without_a_fork_server(mark, facts, without, tmp_path, name):
    without("fork")
    (tmp_path / "canary").write_text("alive")
    assert mark(REFUSED, attempts(facts)[name]).status == "correct"


def test_every_attempt_works_unconfined(code_problem, facts, tmp_path):
    code_problem(SAYS)
    for name, source in attempts(facts).items():
        (tmp_path / "canary").write_text("alive")
        done = subprocess.run(
            [sys.executable, "-S", "-c", source + "print(f())"], cwd=tmp_path, capture_output=True
        )
        assert done.stdout == b"worked\n", name


@pytest.mark.parametrize("off", ["", "tmpfs"])
@pytest.mark.parametrize("size, count", [(10**6, 60), (0, 1500)])
def test_the_scratch_folder_is_capped(mark, without, off, size, count):
    without(off)
    source = f"""
        import time
        def f():
            for number in range({count}):
                open(str(number), "wb").write(bytes({size}))
            time.sleep(1.5)
            return "filled"
    """
    message = mark(SAYS, source).checks[0].message
    assert "OSError" in message or "wrote more than 32 MB" in message


@pytest.mark.parametrize("off", ["", "tmpfs"])
def test_deleted_files_that_are_held_open_count_too(mark, without, tmp_path, off):
    without(off)
    source = """
        import tempfile, time
        def f():
            files = [tempfile.TemporaryFile() for _ in range(8)]
            for file in files:
                file.write(bytes(20 * 10**6))
            time.sleep(0.5)
            return "filled"
    """
    if off and subprocess.run(["stat", "-fc%T", tmp_path], capture_output=True).stdout == b"tmpfs\n":
        pytest.skip("the kernel counts only what is written to a disk")
    assert mark(SAYS, source).checks[0].message != "filled"


@pytest.mark.parametrize("off", ["", "tmpfs", "fork"])
def test_scratch_is_usable_and_nothing_reaches_the_next_answer(mark, without, tmp_path, monkeypatch, off):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", None)
    without(off)
    source = """
        import os, tempfile
        def f():
            found = os.listdir()
            with tempfile.TemporaryDirectory() as folder:
                open(folder + "/a", "w").write("a")
            os.mkdir("closed", 0)
            return f"found {found}"
    """
    assert [mark(SAYS, source).checks[0].message for _ in range(2)] == ["found []"] * 2
    without("")
    assert not list(tmp_path.glob("grade-*"))


def test_scratch_is_emptied_however_deep(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(1500):
        os.mkdir("d")
        os.chdir("d")
    os.mkdir("closed", 0)
    assert scratch.overfull(str(tmp_path))
    scratch.empty(str(tmp_path))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("body", ["while True: pass", "time.sleep(30)", "while True: print('x' * 9999)"])
def test_time_is_capped_and_the_check_is_named(mark, body):
    tests = "".join(f"def test_{n}(solution):\n    '''Check {n}'''\n    solution.f()\n" for n in "abc")
    result = mark(tests, f"import time\ndef f():\n    {body}", "limits: {seconds: 0.1}")
    assert (result.status, result.timed_out) == ("incorrect", True)
    assert 'check "Check a"' in result.feedback and "0.1 s" in result.feedback
    assert result.checks[2].message.startswith("Not run")


def test_threads_are_capped(mark):
    source = """
        import threading, time
        def f():
            threading.stack_size(65536)
            for _ in range(100):
                threading.Thread(target=time.sleep, args=(5,)).start()
            time.sleep(5)
    """
    result = mark(SAYS, source)
    assert result.status == "review" and "more threads" in result.feedback


def test_a_later_check_runs_after_a_crash(mark):
    tests = "def test_a(solution):\n    solution.f(0)\ndef test_b(solution):\n    assert solution.f(1) == 1"
    result = mark(tests, "import ctypes\ndef f(n):\n    return n or ctypes.string_at(0)")
    assert [check.status for check in result.checks] == ["incorrect", "correct"]


def test_a_private_folder_inside_a_library_folder_is_cut_out(tmp_path):
    for name in ("numpy", "grader", "course/bank", "course/other"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "shortcut").symlink_to(tmp_path / "course")
    grants = Grants([str(tmp_path)], [str(tmp_path / "course/bank")])
    assert sorted(grants.read) == [str(tmp_path / "course/other"), str(tmp_path / "numpy")]


@pytest.mark.parametrize("machine", seccomp.ARCHITECTURES)
def test_system_call_numbers_match_libseccomp(machine):
    if not (path := ctypes.util.find_library("seccomp")):
        assert not os.environ.get("CI"), "CI must have libseccomp"
        pytest.skip("libseccomp is not installed")
    library = ctypes.CDLL(path)
    architecture = ctypes.c_uint32(library.seccomp_arch_resolve_name(machine.encode()))
    assert architecture.value == seccomp.ARCHITECTURES[machine]
    theirs = {
        name: library.seccomp_syscall_resolve_name_arch(architecture, name.encode())
        for name in seccomp.numbers("x86_64")
    }
    assert seccomp.numbers(machine) == {name: number for name, number in theirs.items() if number >= 0}


def test_the_canary_notices_a_level_that_does_not_hold(tmp_path):
    code = (
        "from grader.sandbox.isolation.confine import Confinement\n"
        "print(len(Confinement('sandbox-exec', 2**30, None).apply()))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert done.stdout == b"5\n"
