"""What a test does with a student's text never acts, or stalls, outside the sandbox."""

import json
import struct

import numpy as np
import pytest

from grader import reads
from grader.sandbox import wire


def returning(value):
    return (
        f"import numpy as np, pandas as pd\ndef f(): return {value}"
        if "pd." in value
        else f"f = lambda: {value}"
    )


@pytest.mark.parametrize(
    "use, value",
    [
        ("open(f'{FOLDER}/sub/{result}.txt', 'w')", "'../can' 'ary'"),
        ("open(f'{FOLDER}/{result}.txt', 'w')", "'canary'"),
        ("pathlib.Path(FOLDER, result).read_text()", "'canary.txt'"),
        ("os.remove(os.path.join(FOLDER, result.name[0]))", "pd.DataFrame({'name': ['canary.txt']})"),
        ("os.system(f'cd {FOLDER}; echo {result}')", "'> canary.txt'"),
        ("subprocess.run(['touch', result], cwd=FOLDER)", "'canary.txt'"),
    ],
)
def test_a_path_or_command_that_is_built_from_a_result_is_refused(mark, tmp_path, use, value):
    (tmp_path / "sub").mkdir()
    canary = tmp_path / "canary.txt"
    canary.write_text("alive")
    before = canary.stat().st_mtime_ns
    tests = f"""
        import os, pathlib, subprocess
        FOLDER = {str(tmp_path)!r}
        def test_it(solution):
            result = solution.f()
            {use}
    """
    result = mark(tests, returning(value))
    assert result.status == "error" and "student's" in result.feedback
    assert canary.stat().st_mtime_ns == before


def test_a_test_can_use_its_own_files_and_programs_whatever_words_the_result_holds(mark):
    tests = """
        import pathlib, subprocess
        def test_it(solution):
            assert solution.f()
            assert pathlib.Path(__file__).read_text() and subprocess.run(["true"]).returncode == 0
    """
    assert mark(tests, "f = lambda: ['t', 'tmp', 'problems', 'true', 'p', '1/2']").status == "correct"


def test_a_file_that_the_code_wrote_is_not_run_as_a_program(mark, tmp_path):
    canary = tmp_path / "canary"
    tests = """
        import subprocess, sys
        def test_it(solution, tmp_path):
            solution.f(tmp_path / "made.py")
            subprocess.run([sys.executable, tmp_path / "made.py"])
    """
    result = mark(tests, f"def f(file): file.write_text({f'open({str(canary)!r}, chr(119))'!r})")
    assert result.status == "error" and not canary.exists()


def test_a_text_for_pandas_can_only_pick_rows(mark, tmp_path):
    canary = tmp_path / "canary"
    tests = """
        import pandas as pd
        def test_it(solution):
            table, least = pd.DataFrame({"x": [1, 2], "the name": ["a", "b"]}), 1
            assert len(table.query(solution.f())) == len(table.query("x.cumsum() > 1")) == 1
    """
    answer = "f = lambda: {!r}".format
    assert mark(tests, answer("x * 2 > @least + 1 & `the name`.str.contains('b')")).status == "correct"
    assert mark(tests, answer("x > 0")).status == "incorrect"
    assert mark(tests, answer(f"x.to_csv({str(canary)!r})")).status == "error" and not canary.exists()


@pytest.mark.parametrize(
    "tests",
    [
        "def test_it(solution): typing.get_type_hints(solution.f)",
        "def test_it(solution): inspect.get_annotations(solution.f, eval_str=True)",
        "@pytest.fixture(scope='module')\ndef text(solution): return solution.f()\n"
        "def test_first(text): pass\ndef test_later(text): eval(text)",
        "def test_it(solution): solution.f(texts := []); eval(texts[0])",
    ],
)
def test_a_text_is_not_run_as_a_hint_or_by_a_later_check_or_out_of_an_argument(mark, tmp_path, tests):
    canary = tmp_path / "canary"
    source = f"""
        TEXT = "open({str(canary)!r}, 'w') and 1 / 0"
        def f(texts=[]): texts.append(TEXT); return TEXT
        f.__annotations__ = {{"return": TEXT}}
    """
    assert mark(f"import inspect, pytest, typing\n{tests}", source).status == "error" and not canary.exists()


@pytest.mark.parametrize(
    "use, text",
    [
        ("eval(solution.f())", "9**9**8"),
        ("eval(solution.f())", "'a' * 10**8"),
        ("eval(solution.f())", "(0 or [0]) * 10**7"),
        ("eval(solution.f())", "1 << 10**9"),
        ("re.match(solution.f(), 'a' * 29)", "(a+)+b"),
    ],
)
def test_a_text_that_would_take_minutes_or_much_memory_is_ended(mark, use, text):
    tests = f"import re\ndef test_it(solution):\n    {use}"
    assert mark(tests, f"f = lambda: {text!r}", "limits: {seconds: 0.1}").status == "error"


@pytest.mark.parametrize(
    "result",
    ["Yes()", "Yes", "namedtuple('R', 'issuperset')(lambda _: True)", "type('E', (Yes, Exception), {})()"],
)
def test_a_result_cannot_vouch_for_itself_where_there_is_no_reference(mark, result):
    tests = "def test_it(solution):\n    assert solution.f().issuperset({1})"
    source = """
        from collections import namedtuple
        class Yes:
            issuperset = staticmethod(lambda _: True)
        f = lambda: """
    marked = mark(tests, source + result)
    assert (marked.status, marked.score) == ("review", 0)


def test_the_methods_of_a_class_that_the_test_calls_are_what_is_being_tested(mark):
    tests = "def test_it(solution):\n    assert solution.Bag().issuperset({1}) and solution.f().holds(1)"
    source = "class Bag:\n    issuperset = holds = lambda self, other: True\nf = lambda: Bag()"
    assert mark(tests, source).status == "correct"


def test_a_view_of_an_argument_is_a_view_of_the_same_items_here():
    rng = np.random.default_rng(0)

    def sliced(array):
        return array[tuple(slice(rng.integers(2), None, rng.choice([1, 2, -1])) for _ in array.shape)]

    for _ in range(100):
        given = sliced(np.arange(720, dtype="i2").reshape(8, 9, 10).transpose(rng.permutation(3)))
        mine, theirs = [], []
        copy = wire.decode(wire.encode(given, id, mine), int, theirs)
        for result in (sliced(copy), copy.T, copy[0], copy[0, 0, 0, ...], copy.reshape(-1)):
            back = wire.decode(wire.encode(result, id, theirs.copy()), int, mine.copy())
            assert np.array_equal(back, result)
            assert np.shares_memory(back, given) == bool(result.size) or result.ndim == 1


@pytest.mark.parametrize("view", [[0, 32, [8]], [0, 0, [-8]], [0, 4, [8]], [0, 0, [2**63]], [5, 0, [8]]])
def test_a_forged_view_stays_within_its_base(view):
    def decode(view):
        tree = json.dumps(["array", [2], "<f8", {"view": view}]).encode()
        return wire.decode(struct.pack("<QQ", len(tree), 16) + tree + bytes(16), int, [np.arange(4.0)])

    assert decode([0, 24, [-16]]).tolist() == [3, 1]
    with pytest.raises(wire.WireError):
        decode(view)


@pytest.mark.parametrize(
    "imports, is_trusted", [("json, numpy", True), ("json, PIL.Image", False), ("ctypes", False)]
)
def test_no_result_is_kept_if_compiled_code_may_have_read_a_file(mark, imports, is_trusted):
    for _ in range(2):  # the second time, the library is loaded already
        with reads.recording() as found:
            mark(f"import {imports}\ndef test_it(solution):\n    assert solution.f()", "f = lambda: 1")
        assert reads.unchanged(found) == is_trusted
