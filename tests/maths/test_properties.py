"""Seeded comparisons of the engine with answers that are known by construction."""

from fractions import Fraction
from math import prod
from random import Random

import sympy

from grader.maths.compare.equivalence import compare
from grader.maths.parse.reader import read

X, Y = sympy.symbols("x y")
SIGNS = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "=": {0}, "!=": {-1, 1}}


def expression(random, depth):
    if not depth:
        return random.choice([X, Y, X + 1, Y - X, sympy.Rational(random.randint(1, 9), 2)])
    a, b = (expression(random, random.randrange(depth)) for _ in range(2))
    return random.choice([a + b, a * b, (a - b) ** 2, a / (b**2 + 1), sympy.sin(a + b), sympy.exp(X) * a])


def test_a_rewritten_expression_is_the_same_and_a_nudged_one_is_not():
    random = Random(0)
    for _ in range(25):
        key = expression(random, 3)
        rewritten = sympy.expand(key, trig=True)
        assert compare(read(str(key)), read(str(rewritten))).same, key
        assert compare(read(str(key)), read(f"{rewritten} + x/10^20")).same is False, key


def test_inequalities_agree_with_a_table_of_signs():
    random, verdicts = Random(0), []
    grid = [Fraction(n, 2) for n in range(-3, 4)]
    for _ in range(60):
        trees, solutions = [], []
        sign = random.choice(list(SIGNS))
        roots = random.choices((-1, 0, 1), k=2)
        for _ in range(2):
            trees.append(read(f"{sympy.expand(prod(X - root for root in roots))} {sign} 0"))
            values = [prod(x - root for root in roots) for x in grid]
            solutions.append([(value > 0) - (value < 0) in SIGNS[sign] for value in values])
            roots = roots + [random.choice((-1, 0, 1))] * random.randint(1, 2)
        verdicts.append(compare(*trees).same)
        assert verdicts[-1] == (solutions[0] == solutions[1]), trees
    assert min(verdicts.count(True), verdicts.count(False)) > 10
