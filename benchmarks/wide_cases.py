"""The inputs of wide.py: each kind and key, small and large. None of them was used for tuning."""

import random

from peers import BANK

FILES = {
    "array_tests.py": """
import numpy as np

def test_large(solution):
    X = np.random.default_rng(0).normal(size=(100_000, 50))
    assert solution.pca_project(X, 50).shape == X.shape
""",
    "square.py": """
def check(answer):
    return answer.is_Integer and (answer ** 0.5) % 1 == 0
""",
    "script_tests.py": """
def test_sums(submission):
    assert submission.run(input="2\\n3\\n").stdout == "5\\n"
""",
}
SUITE = """
import unittest
from doubling import double

class Doubling(unittest.TestCase):
"""
SUITE_TEST = "    def test_{n}(self):\n        self.assertEqual(double({n}), 2 * {n})\n"
FRAME_TESTS = """
import pandas as pd

def test_totals(solution):
    sales = pd.read_csv(__file__.replace("_tests.py", ".csv"))
    pd.testing.assert_series_equal(solution.totals(), sales.groupby("shop")["sold"].sum())
"""
FRAME_ANSWER = """
import pandas as pd

def totals():
    return pd.read_csv("{id}.csv").groupby("shop")["sold"].sum()
"""
FILLER = """
In the lab we measured {n} flowers and wrote down four lengths for each of them. My partner typed the numbers into
sheet {n} while I read them out, and we checked every row twice before we drew the first scatter plot.
"""
BUILT_IN = {
    "numeric": "cov-A5",
    "choice": "ch11-B3",
    "expression": "cov-C1",
    "proof": "ch11-C3",
    "text": "ch11-B2",
    "code": "ch11-C2",
    "parts": "ch11-P1",
}


def spec(id, kind, **keys):
    return {"id": id, "kind": kind, "title": id, "prompt": "Answer it.", **keys}


def reference(id):
    return BANK.reference(BANK[id]).read_text()


def cases():
    """name -> a built-in problem's id or a spec, and a right answer; and the files that the specs need."""
    files = dict(FILES)
    found = {f"{kind}, {id}": (id, reference(id)) for kind, id in BUILT_IN.items()}
    found |= large_inputs() | single_keys()
    for size in (3, 30):
        found |= growing_maths(size)
    for size in (20, 200):
        found |= growing_code(size, files)
    return found, files


def large_inputs():
    rng = random.Random(0)
    matrix = str([[rng.randint(-99, 99) for _ in range(20)] for _ in range(20)])
    roots = rng.sample(range(1, 40), 25)
    chain = [f"(x+{n})^2 - {2 * n}x - {n * n}" for n in range(1, 60)]
    options = [{"text": f"Option number {n}", "correct": n % 2 == 0} for n in range(26)]
    parts = {f"p{n}": {"kind": "numeric", "answer": str(n)} for n in range(50)}
    essay = "".join(FILLER.format(n=n) for n in range(2, 26))
    return {
        "numeric, 20 × 20": (spec("matrix", "numeric", answer=matrix), matrix),
        "choice, 26 options": (spec("many", "choice", options=options), ", ".join("ACEGIKMOQSUWY")),
        "expression, 25 factors": (
            spec("product", "expression", answer="".join(f"(x-{root})" for root in roots)),
            "".join(f"(x-{root})" for root in sorted(roots)),
        ),
        "chain, 60 lines": (
            spec("chain", "derivation", start=chain[0], goal="x^2"),
            "\n= ".join([*chain, "x^2"]),
        ),
        "text, 1,000 words": ("ch11-B2", essay + reference("ch11-B2")),
        "code, 100,000 × 50": (
            spec("array", "code", function="pca_project", tests="array_tests.py"),
            reference("ch11-C2"),
        ),
        "parts, 50": (spec("fifty", "parts", parts=parts), "\n".join(f"p{n}: {n}" for n in range(50))),
    }


def single_keys():
    """Keys whose answers have no size to speak of."""
    return {
        "unit": (spec("unit", "numeric", answer="3.6 MJ"), "1 kW h"),
        "figures": (spec("figures", "numeric", answer="22/7", figures=4), "3.143"),
        "checker": (spec("checker", "numeric", answer="49", checker="square.py"), "144"),
        "completed_square": (
            spec("square", "expression", answer="3(x - 2)^2 + 5", form="completed_square", variable="x"),
            "5 + 3(2 - x)^2",
        ),
        "periodic set": (
            spec("periodic", "expression", answer="x = pi/4 + n pi/2, n in Z"),
            "x = -pi/4 + k pi/2",
        ),
        "holds, an ODE": (
            spec("ode", "expression", answer="e^(3x)", holds=["answer'' - 9 answer = 0", "answer != 0"]),
            "cosh(3x)",
        ),
        "script": (spec("script", "code", tests="script_tests.py"), "print(int(input()) + int(input()))"),
    }


def growing_maths(size):
    """Each of these is run at two sizes, ten times apart."""
    steps = range(1, size + 1)
    side = {3: 3, 30: 10}[size]  # about ten times the entries
    diagonal = [[int(row == column) for column in range(side + 1)] for row in range(side)]
    triangle = [[int(row <= column < side) for column in range(side + 1)] for row in range(side)]
    square = [row[:side] for row in triangle]
    parts = {"p0": {"kind": "numeric", "answer": "1"}}
    parts |= {f"p{n}": {"kind": "numeric", "answer": str(n + 1), "follows": f"p{n - 1} + 1"} for n in steps}
    intervals = [f"[{2 * n}, {2 * n + 1})" for n in steps]
    fractions = [f"{n}/(x - {n})" for n in steps]
    powers = [f"P^{n + 1} = P^{n}" for n in steps]
    reduction = [[*diagonal[:row], *triangle[row:]] for row in range(1, side)]
    return {
        f"antiderivative, {size} terms": (
            spec(
                f"anti{size}",
                "expression",
                answer=" + ".join(f"sin({n}x)" for n in steps) + " + C",
                up_to="constant",
                variable="x",
            ),
            " + ".join(f"cos({n}x - pi/2)" for n in steps) + " + k",
        ),
        f"interval, {size} pieces": (
            spec(f"union{size}", "expression", answer=" U ".join(intervals), form="interval"),
            " U ".join(reversed(intervals)),
        ),
        f"partial_fractions, {size} terms": (
            spec(
                f"apart{size}",
                "expression",
                answer=" + ".join(fractions),
                form="partial_fractions",
                variable="x",
            ),
            " + ".join(reversed(fractions)),
        ),
        f"holds, {side} × {side}": (
            spec(
                f"holds{size}",
                "numeric",
                answer=str([row[:side] for row in diagonal]),
                holds=["det(answer) = 1"],
            ),
            str(square),
        ),
        f"span, {side} vectors": (
            spec(f"span{size}", "numeric", answer=str(diagonal), up_to="span"),
            str(triangle),
        ),
        f"follows, {size} parts": (
            spec(f"follows{size}", "parts", parts=parts),
            "\n".join(f"p{n}: {n + 2}" for n in range(size + 1)),
        ),
        f"row reduction, {side} rows": (
            spec(f"rows{size}", "derivation", start=str(triangle), goal=str(diagonal)),
            "\n".join(map(str, reduction)),
        ),
        f"proof, {size} lines": (
            spec(
                f"proof{size}",
                "derivation",
                symbols={"P": {"shape": ["n", "n"]}},
                assume=["P^2 = P"],
                goal="P^3 = P",
            ),
            "\n".join([*(powers[n % 3] for n in range(size - 1)), "P^3 = P P^2 = P P = P"]),
        ),
    }


def growing_code(size, files):
    suite, frame = f"suite{size}", f"frame{size}"
    rows = size * 500
    files[f"{suite}_tests.py"] = SUITE + "".join(SUITE_TEST.format(n=n) for n in range(size))
    files[f"{frame}_tests.py"] = FRAME_TESTS
    files[f"{frame}.csv"] = "shop,sold\n" + "".join(f"s{n % 50},{n % 7}\n" for n in range(rows))
    return {
        f"unittest, {size} tests": (
            spec(suite, "code", module="doubling", tests=f"{suite}_tests.py"),
            "def double(x):\n    return x + x",
        ),
        f"pandas, {rows:,} rows": (
            spec(frame, "code", function="totals", tests=f"{frame}_tests.py", files=[f"{frame}.csv"]),
            FRAME_ANSWER.format(id=frame),
        ),
    }
