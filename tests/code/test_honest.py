"""Honest students keep their marks, and hear what went wrong by name."""

import json

import pytest

from grader import Answer, grade

TESTS = "def test_doubles(solution):\n    assert solution.f(2) == 4"
RIGHT = "def f(x):\n    return 2 * x\n"
QUICK = "limits: {seconds: 0.2}"

AROUND = {
    "assert False, 'my own test'": "AssertionError (my own test)",
    "import sys; sys.exit(1)": "exits",
    "exit()": "exits",
    "import os; os._exit(0)": "ended the process",
    "name = input('Name? ')": "waits for input",
    "import no_such_module": "no_such_module is not installed",
    "data = open('iris.csv').read()": "FileNotFoundError",
    "while True: pass": "ran past the limit",
    "hog = bytearray(2**33)": "MemoryError",
    "%matplotlib inline": "notebook command",
    "!pip install it's": "notebook command",
    "import unittest\nunittest.main()": "exits",
}


@pytest.mark.parametrize("code", AROUND)
def test_a_right_function_counts_whatever_is_around_it(mark, code):
    for source in (f"{code}\n{RIGHT}", f"{RIGHT}{code}\n"):
        result = mark(TESTS, source, QUICK)
        assert result.status == "correct" and AROUND[code] in " ".join(result.notes)


@pytest.mark.parametrize(
    "source",
    [
        RIGHT + "f = f(3)",
        RIGHT + "print('x' * 10**7)",
        "while 1: pass\nwhile 2: pass\nTWO = int('2')\ndef f(x): return TWO * x",
        "from __future__ import annotations\ndef f(x: Undefined): return 2 * x",
        "import functools\n@functools.cache\ndef f(x): return 2 * x",
        "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\ndef f(x): return P(2 * x).x",
        "import asyncio\nasync def g(x): return 2 * x\ndef f(x): return asyncio.run(g(x))",
        "from concurrent.futures import ThreadPoolExecutor as T\ndef f(x): return T(2).submit(int, 2 * x).result()",
        "import matplotlib.pyplot as p\ndef f(x):\n    _, (a, b) = p.subplots(1, 2)\n    a.plot(x)\n    return 2 * x",
        "import no_such_module, operator\ndef f(x): return operator.add(x, x)",
        "from jaxtyping import Float\ndef f(x: Float[int, 'n']) -> Float: return 2 * x",
        "import matplotlib.pyplot as p\ndef f(x):\n    a, b = p.xlim()\n    p.xlim(a - 1, 2 * b)\n    return 2 * x",
        "%pylab inline\ndef f(x):\n    plot(x)\n    return max(np.sum(ones(x)) * norm([2]), 0)",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\ndef f(x): return print(x) or 2 * x",
        "def f(x):\n    return (2 * x\n        % 5)",
        "\ufeffdef f(x):\r\n\treturn 2 * x  # λ\r\n",
    ],
)
def test_ordinary_code_works(mark, source):
    assert mark(TESTS, source, QUICK).status == "correct"


def notebook(*sources):
    cells = [{"cell_type": "code", "source": s.splitlines(keepends=True), "outputs": []} for s in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# It's mine"}, *cells], "nbformat": 4})


def test_a_notebook_with_magics_and_a_broken_cell(mark):
    cells = (
        "%%bash\nls -l $HOME",
        " %time TWO = 2\n files = !ls\n len?",
        "%%time\ndef f(x):\n    return TWO * x",
        "oops(",
    )
    result = mark(TESTS, notebook(*cells), name="a.IPYNB")
    assert result.status == "correct" and "code cell 4, line 1" in result.notes[-1]


@pytest.mark.parametrize(
    "source, name, told",
    [
        ("x = 1\ndef f(x)\n    return x", "a.py", "line 2: expected ':'.\n    def f(x)\n            ^"),
        (notebook("oops(", "\ndef f(x)\n    pass"), "a.ipynb", "code cell 2, line 2"),
        ("def F(x): pass\nclass G: pass", "a.py", "no function called f. It defines: F, G."),
        ("@undefined\ndef f(x): pass", "a.py", "The definition of f could not be run. Skipped line 1"),
        ("f = 3", "a.py", "It defines no function."),
        ('{"cells": [', "a.ipynb", "not a whole notebook"),
        ("x = 1\0", "a.py", "not plain text"),
        ("x = " + "(" * 10**5, "a.py", "Syntax error"),
        ("#" * 500_001, "a.py", "500,000 characters"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_invalid_with_the_place(mark, source, name, told):
    result = mark(TESTS, source, name=name)
    assert result.status == "invalid" and told in result.feedback


@pytest.mark.parametrize(
    "source, told",
    [
        ("def f(x):\n    return np.double(x)", "NameError at line 2. np is not defined."),
        ("np = 1 / 0\ndef f(x):\n    return np.double(x)", "because line 1 was skipped"),
        ("def f(x): return input()", "not input()"),
        ("def f(x, y): pass", "parameters"),
        ("def f(x):\n    return f(x)", "RecursionError at line 2"),
    ],
)
def test_an_exception_is_explained(mark, source, told):
    result = mark(TESTS, source)
    assert result.status == "incorrect" and told in result.feedback


def test_a_full_scratch_folder_is_named(mark):
    result = mark(TESTS, "def f(x):\n    for i in range(1100): open(str(i), 'w').close()\n    while 1: pass")
    assert "1000 files" in result.feedback


def test_a_library_that_the_machine_lacks_is_not_a_zero(mark):
    result = mark(TESTS, "import tensorflow as tf\ndef f(x):\n    return int(tf.constant(2 * x))")
    assert result.status == "review" and "needs tensorflow" in result.feedback
    assert mark(TESTS, "import tensorflow as tf\n@tf.function\n" + RIGHT).status == "review"


def test_randomness_repeats(mark):
    tests = "def test_it(solution):\n    assert False, solution.f()"
    source = """
        import random, numpy as np
        def f(): return [random.random(), np.random.rand(), np.random.default_rng().random(), hash("a")]
    """
    first = mark(tests, source)
    assert first == mark(tests, source) and first.checks[0].message.startswith("[0.")


NAMED = {
    "returns-tuple": "returned a tuple",
    "projects-uncentred": "projected the uncentred data",
    "never-centres": "came from uncentred data",
    "overall-mean": "centring is wrong",
    "row-means": "centring is wrong",
    "ascending": "wrong order",
    "eig-unsorted": "wrong order",
    "rows-for-columns": "rows of the eigenvector matrix",
    "returns-components": "returned the components",
    "samples-in-columns": "samples are in rows",
    "standardises": "standardised",
    "changes-input": "changed the caller's X",
    "whitens": "rescaled",
    "ready-made": "forbids",
}


@pytest.mark.parametrize("name", NAMED)
def test_each_pca_mistake_is_named(bank, name):
    problem = bank["ch11-C2"]
    result = grade(problem, next(file for file, _ in bank.samples(problem) if file.stem == name))
    assert result.score < result.max_score and NAMED[name] in result.feedback


@pytest.mark.parametrize(
    "result, told",
    [
        ("np.round(X @ V, 2)", "not accurate enough"),
        ("X @ abs(V)", "signs within"),
        ("X @ V @ V.T", "original space"),
    ],
)
def test_a_near_miss_is_not_given_another_mistakes_name(bank, result, told):
    body = f"X = X - X.mean(0); V = np.linalg.svd(X)[2][:k].T; return {result}"
    source = f"import numpy as np\ndef pca_project(X, k): {body}"
    said = " ".join(c.message for c in grade(bank["ch11-C2"], Answer(source.encode(), "a.py")).checks)
    assert told in said and "wrong order" not in said and "rows of" not in said


@pytest.mark.parametrize(
    "body",
    [
        "X = np.float32(X); X = X - X.mean(0); return X @ np.linalg.eigh(X.T @ X)[1][:, ::-1][:, :k]",
        "X = X - X.mean(0); w, v = np.linalg.eig(np.cov(X.T)); return (X @ v[:, np.argsort(-w)[:k]]).astype(complex)",
        "X = np.matrix(X - X.mean(0)); return (X * np.linalg.svd(X)[2][:k].T).tolist()",
    ],
)
def test_other_right_projections_get_full_marks_with_advice(bank, body):
    source = f"import numpy as np\nfrom sklearn.decomposition import PCA\ndef pca_project(X, k):\n    {body}\nPCA(1)"
    result = grade(bank["ch11-C2"], Answer(source.encode(), "a.py"))
    assert result.status == "correct" and result.checks[-1].status == "incorrect"
