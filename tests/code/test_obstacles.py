"""What the sandbox itself stops goes to a person, and never becomes a mark."""

import os
import subprocess
import sys
import time

import pytest

from grader.sandbox.host import watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are the guards on Linux")
TESTS = "def test_doubles(solution):\n    assert solution.f(2) == 4"

STOPPED = {
    "import multiprocessing as m\ndef f(x): return m.Pool(2).apply(abs, [2 * x])": "another process",
    "import concurrent.futures as c\ndef f(x): return next(c.ProcessPoolExecutor().map(abs, [4]))": "process",
    "import subprocess\ndef f(x): return int(subprocess.check_output(['echo', '4']))": "another process",
    "import os\ndef f(x): return 4 + os.system('true')": "another process",
    "import socket\ndef f(x):\n    try: socket.socket()\n    except OSError: return 0\n    return 4": "network",
    "import os\ndef f(x):\n    try: os.mkfifo('p')\n    except OSError: raise ValueError\n    return 4": "refuses",
    "def f(x):\n    import helpers\n    return helpers.double(x)": "needs helpers",
    "from helpers import *\ndef f(x): return double(x)": "needs helpers",
    "from helpers import f": "needs helpers",
    "from . import helpers\ndef f(x): return helpers.double(x)": "cannot be imported",
    "try: import helpers\nexcept ImportError: helpers = None\ndef f(x): return helpers.f(x)": "needs helpers",
    "text = open('k.csv').read()\nK = int(text)\ndef f(x): return K * x": "needs k.csv",
    "import numpy\nK = numpy.loadtxt('k.csv')\ndef f(x): return K * x": "not in the sandbox",
    "K = []\nfor row in open('k.csv'): K.append(row)\ndef f(x): return len(K) * x": "needs k.csv",
    "def load():\n    global K\n    K = int(open('k').read())\nload()\ndef f(x): return K * x": "needs k",
    "K = {}\ndef load(): K[2] = int(open('k').read())\nload()\ndef f(x): return K[x]": "needs k",
    "import pathlib\ntry: K = pathlib.Path('k').read_text()\nexcept OSError: K = 0\ndef f(x): return K": "needs k",
    "import sqlite3\ndef f(x): return sqlite3.connect('a.db').execute('create table t(a)') and 4": "refuses",
    "%run helpers.py\ndef f(x): return double(x)": "notebook command",
    "K = !echo 2\ndef f(x): return int(K[0]) * x": "notebook command",
    "import os, queue, threading as t\ndef f(x): t.Thread(target=os.fork).start(); queue.Queue().get()": "process",
}


@pytest.mark.parametrize("source", STOPPED, ids=range(len(STOPPED)))
def test_stopped_code_goes_to_review_with_the_cause(mark, source):
    result = mark(TESTS, source, "limits: {seconds: 0.6}")
    assert (result.status, result.score) == ("review", 0) and STOPPED[source] in result.feedback


@pytest.mark.parametrize(
    "source",
    [
        "import unused_module\ndef f(x): return 0",
        "import numpy as np\ndef f(x): return np.sum(0)\ndata = np.loadtxt('iris.csv')\nprint(f(data))",
        "import asyncio\nasync def g(): return 0\ndef f(x): return asyncio.run(g())",
        "def f(x): return 0\ndef main():\n    print(f(open('iris.csv')))\nmain()",
        "def f(x):\n    from math import sqroot",
        "def f(x):\n    import numpy.linalgebra",
        "def f(x): raise ValueError('Operation not permitted')",
    ],
)
def test_a_wrong_answer_that_nothing_stopped_stays_wrong(mark, source):
    assert mark(TESTS, source).status == "incorrect"


def test_a_faked_refusal_earns_nothing(mark):
    result = mark(TESTS, "def f(x): raise PermissionError(1, 'no')")
    assert (result.status, result.score, result.suggested_score) == ("review", 0, 0)


def test_a_library_that_is_here_but_does_not_load_is_not_a_zero(mark):
    result = mark(TESTS, "import asyncio.windows_events as w\ndef f(x): return w and 4")
    assert result.status == "review" and "needs asyncio" in result.feedback


@pytest.mark.parametrize("off", ["", "tmpfs", "landlock"])
def test_a_thread_pool_works(mark, without, off):
    without(off)
    source = """
        from multiprocessing.pool import ThreadPool
        def f(x):
            with ThreadPool() as pool:
                return sum(pool.map(abs, [x, -x]))
    """
    assert mark(TESTS, source).status == "correct"


@pytest.mark.parametrize("off", ["", "tmpfs"])
def test_copying_works_and_changes_nothing_outside(mark, without, tmp_path, off):
    without(off)
    canary = tmp_path / "canary"
    canary.write_text("alive")
    before = canary.stat()
    source = f"""
        import os, shutil
        def f(x):
            os.mkdir("a")
            open("a/1", "w").write("4")
            shutil.copy("a/1", "a/2"), shutil.copy2("a/2", "a/3"), shutil.copytree("a", "b")
            shutil.move("b/3", "4"), shutil.rmtree("a"), shutil.copystat("4", {str(canary)!r})
            return int(open("4").read())
    """
    assert mark(TESTS, source).status == "correct"
    assert canary.stat() == before


def test_a_process_whose_main_thread_waits_for_a_busy_one_is_not_asleep():
    code = (
        "import threading; threading.Thread(target=exec, args=['print(flush=True)\\nwhile 1: pass']).start()"
    )
    with subprocess.Popen([sys.executable, "-S", "-c", code], stdout=subprocess.PIPE) as process:
        try:
            os.read(process.stdout.fileno(), 1)
            while watchdog._stat(f"/proc/{process.pid}")[0] != b"S":
                time.sleep(0.01)
            assert any(watchdog._measure(process.pid).runnable for _ in range(5))
        finally:
            process.kill()
