"""The weaker paths, forced, through the real command."""

import os
import subprocess
import sys

import pytest

from grader import grade
from grader.sandbox.isolation import macos
from grader.sandbox.isolation.paths import PACKAGE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these force what Linux has")
NOTHING = {"GRADE_SANDBOX_OFF": "seccomp,fork"}


@pytest.fixture
def right(bank):
    return bank.reference(bank["ch11-C2"])


@pytest.mark.parametrize("off, level", [("", "landlock+seccomp"), ("landlock,fork", "seccomp")])
def test_each_level_grades_and_is_recorded(cli, right, off, level):
    result = cli("ch11-C2", right, "--json", env={"GRADE_SANDBOX_OFF": off}).json
    assert (result["status"], result["isolation"]) == ("correct", level)
    assert f"In use: {level}\n" in cli("doctor", env={"GRADE_SANDBOX_OFF": off}).stdout


def test_with_no_isolation_unattended_grading_needs_trust(cli, right):
    refused = cli("ch11-C2", right, env=NOTHING)
    assert (refused.returncode, refused.stdout) == (2, "") and "--trust" in refused.stderr
    assert cli("ch11-C2", right, "--trust", "--json", env=NOTHING).json["isolation"] == "none"
    assert cli("doctor", env=NOTHING).returncode == 1


@pytest.mark.parametrize("reply, code", [(b"y\n", 0), (b"\n", 2)])
def test_with_no_isolation_a_person_is_asked(right, tmp_path, reply, code):
    keyboard, terminal = os.openpty()
    os.write(keyboard, reply)
    command = [sys.executable, "-m", "grader", "ch11-C2", right]
    done = subprocess.run(
        command, stdin=terminal, capture_output=True, cwd=tmp_path, env=os.environ | NOTHING
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == code and b"your own" in done.stderr


def test_without_landlock_ordinary_imports_work_and_a_late_one_is_not_the_students_fault(mark, without):
    without("landlock")
    tests = "def test_it(solution):\n    assert solution.f() == 1"
    assert mark(tests, "def f():\n    import statistics, numpy.ma\n    return 1").status == "correct"
    assert mark(tests, "import graphlib\ndef f():\n    return graphlib and 1").status == "review"


def test_the_macos_profile_denies_by_default_and_quotes_paths():
    profile = macos.profile('/tmp/a "b"', [])
    assert "(deny default)" in profile and "network" not in profile and "process-fork" not in profile
    assert "(deny process-info*" in profile  # which the default does not cover
    assert f'(deny file-read-data (subpath "{PACKAGE}")' in profile and r'"/tmp/a \"b\""' in profile


def test_a_python_whose_spawn_lacks_setsid_still_grades(bank, right, without, monkeypatch):
    spawn = os.posix_spawn

    def as_in_older_builds(*args, file_actions):
        return spawn(*args, file_actions=file_actions)

    without("")
    monkeypatch.setattr(os, "posix_spawn", as_in_older_builds)
    assert grade(bank["ch11-C2"], right).status == "correct"
