"""A file runs as Jupyter, or an import, would run it, however it was saved."""

import json
import random

import pytest

from grader import Answer, grade
from grader.sandbox.guest.magics import without_line_magics

TESTS = "def test_doubles(solution):\n    assert solution.f(2) == 4"
RIGHT = "def f(x):\n    return 2 * x\n"
WRONG = "def f(x):\n    return 0\n"
MAIN = "if __name__ == '__main__':\n"


def notebook(*sources, outputs=()):
    return json.dumps({"cells": [{"cell_type": "code", "source": s, "outputs": outputs} for s in sources]})


@pytest.mark.parametrize(
    "magic", ["%%writefile a.py", "%%script false", "\n# old\n%%timeit", "%%time\n%%new"]
)
def test_a_cell_that_is_not_python_neither_earns_nor_costs(mark, magic):
    assert mark(TESTS, notebook(RIGHT, f"{magic}\n{WRONG}")).status == "correct"
    assert mark(TESTS, notebook(WRONG, f"{magic}\n{RIGHT}")).status == "incorrect"
    assert mark(TESTS, notebook(f"{magic}\n{RIGHT}")).status == "review"


@pytest.mark.parametrize(
    "cell",
    [
        "%%time\n    def f(x):\n# a comment\n        return 2 * x",
        "%%capture out\n%%time\n" + RIGHT,
        "!pip install a \\\n    b \\\n    c\n" + RIGHT,
        "!echo ( '''\nfiles = !ls\nlen??\n?len\ncd data\n" + RIGHT,
        "A = %time int(\n  '1')\n%time B = 1\ndef f(x): return (A + B) * x",
        "!ls\nS = '''\n%a\n!b'''\ndef f(x):\n    return (len(S) - 2\n        %9 * (x\n  != 0))",
        "def f(x):\n    if x:\n        !ls\n    return 2 * x",
    ],
)
def test_commands_do_no_harm(mark, cell):
    assert mark(TESTS, notebook(cell, outputs=[float("nan"), float("inf")])).status == "correct"


def test_only_commands_are_taken_out_and_lines_keep_their_numbers():
    python = [
        "a = (1\n% 2)",
        "s = '''\n!x\ny?\n'''",
        "",
        "# (",
        "print('a=%d' % 1)",
        "b = 1 \\\n% 2",
        "if a:\n    c = '('",
    ]
    commands = ["!echo (", "%env A='", "x = !ls", "d['a'] = !ls", "a?"]
    draw = random.Random(0)
    for _ in range(100):
        pieces = draw.choices(python + commands, k=8)
        expected = "\n".join("pass" if piece in commands else piece for piece in pieces)
        assert without_line_magics("\n".join(pieces))[0] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_usual_encoding_gives_the_same_mark(code_problem, encoding):
    source = "def f(x):\r\n    return ord('é') - 229  # José\r\n"
    saved = json.dumps({"cells": [{"cell_type": "code", "source": source}]}, ensure_ascii=False)
    for text in (source, saved):
        assert grade(code_problem(TESTS), Answer(text.encode(encoding))).status == "correct"


def test_a_declared_encoding_comes_first(code_problem):
    source = "# coding: koi8-r\ndef f(x): return ord('д') - 1072"
    assert grade(code_problem(TESTS), Answer(source.encode("koi8-r"))).status == "correct"


def test_a_fault_in_code_is_told_from_a_file_that_was_not_read(mark):
    assert mark(TESTS, "def f(x)\n    pass").faulty
    rich_text = mark(TESTS, "{\\rtf1\\ansi def f(x): pass}")
    assert rich_text.status == "invalid" and not rich_text.faulty and "RTF" in rich_text.feedback


@pytest.mark.parametrize("body", ["sum = sum([1])", "def f(x): return 0", "while True: pass"])
def test_the_main_block_does_not_run(mark, body):
    result = mark(TESTS, f"def f(x): return sum([x, x])\n{MAIN}    {body}")
    assert (result.status, result.notes) == ("correct", [])


def test_what_only_the_main_block_defines_goes_to_a_person(mark):
    assert mark(TESTS, f"{MAIN}    def f(x): return 2 * x").status == "review"
    assert mark(TESTS, f"def f(x): return TWO * x\n{MAIN}    TWO = 2").status == "review"


def test_the_output_is_the_scripts_and_leaves_the_module_alone(mark):
    tests = """
        def test_it(solution, submission):
            assert (submission.output, submission.failed_asserts) == ("top\\n6\\n", 1)
            assert solution.f(2) == 4
    """
    source = f"K = 2\nprint('top')\ndef f(x): return K * x\n{MAIN}    K = 3\n    print(f(2))\n    assert 0"
    assert mark(tests, source).status == "correct"
