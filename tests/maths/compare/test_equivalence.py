"""Pairs are written `key ## answer`."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.maths.cas import time_limited
from grader.maths.compare.equivalence import compare
from grader.maths.parse.inference import read_key
from grader.maths.parse.reader import read

SAME = r"""
(t-3)^2 ## 9 - 6t + t²
(u-v)^4000 ## (v-u)^4000
(t^2-9)/(t-3) ## t+3
1/(t-1) + 1/(t+1) ## 2t/(t^2-1)
7/20 ## 0.35
138/1000 ## 1.38*10^-1
3*10^40 ## 3e40
cbrt(t) ## t^(1/3)
-3 ## (-27)^(1/3)
t+2 ## ((t+2)^5)^(1/5)
abs(t-4) ## sqrt(t^2-8t+16)
abs(u*v) ## |u||v|
max(u, v) ## (u+v+|u-v|)/2
1/sqrt(t) ## sqrt(1/t)
sqrt(t^3) ## t*sqrt(t)
t ## sqrt(t)^2
2/sqrt(u) ## 2u^(-1/2)
u^v*u^w ## u^(v+w)
9^t ## 3^(2t)
1+sqrt(2) ## sqrt(3+2sqrt(2))
1 ## (2+sqrt(5))^(1/3) + (2-sqrt(5))^(1/3)
(1+sqrt(5))/4 ## cos(pi/5)
pi/4 ## 4atan(1/5) - atan(1/239)
pi/2 ## asin(t) + acos(t)
1 ## sin²t + cos²t
tan(t/2) ## sin t/(1+cos t)
1 ## cosh(40t)^2 - sinh(40t)^2
1/(1+e^(50t)) ## 1 - 1/(1+e^(-50t))
ln(1+e^(-90t)) ## ln(1+e^(90t)) - 90t
e^(-t)/(1+e^(-t))^2 ## d/dt (1/(1+e^(-t)))
0 ## 3t^2 - d/dt t^3
sech(70t)^2 ## 1 - tanh(70t)^2
sech(t)^2 ## 1 - tanh(t)^2
atanh(t) ## ln((1+t)/(1-t))/2
acosh(t) ## ln(t+sqrt(t^2-1))
ln(e^u - e^v) ## u + ln(1 - e^(v-u))
3ln(u) + ln(v) ## ln(u^3 v)
4ln(u) + ln(v) ## ln(u^4 v)
ln(u/v) ## -ln(v/u)
ln(t-5000) ## ln(2t-10000) - ln 2
t ## log_3(3^t)
t ## exp(ln t)
log(t)/log(10) ## lg(t)
exp(-t^2) ## 1/e^(t^2)
-1 ## e^(i pi)
2i ## (1+i)^2
i ## sqrt(-1)
cos(t) ## (e^(it)+e^(-it))/2
(m+2)!/m! ## (m+1)(m+2)
binomial(m,2) ## m(m-1)/2
binomial(m,r) ## binomial(m,m-r)
floor(t+1) ## floor(t)+1
mod(t, 3) ## t - 3 floor(t/3)
round(t) ## sign(t) floor(|t| + 1/2)
|cos t| ## sqrt(1 - sin(t)^2)
sum_{k=1}^m k ## m(m+1)/2
sum_{i=1}^n (x_i - xbar)^2 ## sum_i x_i^2 - n xbar^2
3t^2 ## d/dt t^3
2^9000 + 1 ## 1 + 4^4500
inf ## ∞
rate*time ## time rate
lambda + gamma + S + N + E + I ## λ + γ + I + E + N + S
(A B)^T ## B' A'
det(A B) ## det(B) det(A)
inv(A B)^T ## (B^-1 A^-1)^T
x^T A^T y + y^T y ## y^T (A x + y)
[[t, 0], [0, t]] ## t*eye(2)
(u, v) ## \begin{pmatrix} u \\ v \end{pmatrix}
{3, 5} ## {5, 3, 6/2}
{t^2-1, 0} ## {0, (t-1)(t+1)}
{{1}, {2, 3}} ## {{3, 2}, {1}}
{} ## ∅
{-4, 4} ## ±4
{u = 1, v = 2} ## {2 = v, u - 1 = 0}
{[1, 2], [3, 4]} ## {[3, 4], [1, 2]}
[u = 1, v > 2] ## [2u = 2, -v < -2]
[1, [2, 3], {4}] ## [1, [2, 6/2], {2^2}]
[] ## []
u ± v ## u ∓ v
p = 0 ## -p = 0
v = 3u + 4 ## (v-4)/3 = u
v = u/w ## u = v w
1/u + 1/v = 1 ## u + v = u v
u v = u w ## u = 0 or v = w
u^2 v^3 = 0 ## u v = 0
(t-3)^2 = 0 ## t = 3
t^3 = 27 ## t = 3
u^3 = v^3 ## u = v
u^2 + v^2 = 0 ## u = 0 and v = 0
t^2 = 5 ## t = ±√5
t^2 - t = 6 ## t = 3, t = -2
t^2 - t = 6 ## t = 3 or -2
t^2 - t = 6 ## t ∈ {3, -2}
t^2 + 4 = 0 ## t = ±2i
t^5 - t = 1 ## (t^5 - t - 1)(t^2 + 1) = 0
t^2 = pi ## |t| = sqrt(pi)
sqrt(t+2) = t ## t = 2
u + v = 5 and u - v = 1 ## (u, v) = (3, 2)
u + v = 5 and u - v = 1 ## u = 3, v = 2
u+v+w = 6 and u-v = 1 and w = 3u - 5 ## u = 12/5 and v = 7/5 and w = 11/5
3^t = 81 ## t = 4
v = e^u ## u = ln v
ln(t) = 2 ## t = e^2
sin(t) = 0 ## cos(t)^2 = 1
v = (u-w)^3000 ## 2v = 2(w-u)^3000
5 = 5 ## t = t
5 = 6 ## t = t + 1
t > 3 ## -t < -3
t > 3 ## not t <= 3
t > 3 ## t ∈ (3, ∞)
t > 3 ## 3 < t < inf
1 <= t < 4 ## t in [1, 4)
1/t > 1 ## 0 < t < 1
(t-1)/(t+2) >= 0 ## t < -2 or t >= 1
|t-3| <= 2 ## 1 ≤ t ≤ 5
t^2 < 7 ## -√7 < t < √7
t^3 > t ## -1 < t < 0 or t > 1
t^2 + 1 > 0 ## t^2 >= 0
t^2 > 0 ## t ≠ 0
u v > 0 ## u/v > 0
u^2 > v^2 ## |u| > |v|
e^t > 1 ## t > 0
ln t < 0 ## 0 < t < 1
sqrt(t) < 3 ## 0 <= t < 9
A^T x = lambda x^T x x ## (A^T - lambda x^T x I) x = 0
"""

DIFFERENT = r"""
t ## T
u_1 ## u_2
2/3 ## 0.66666666666666666666666667
sqrt(2) ## 1.4142135623730950488016887242096980785696718753769
pi ## 355/113
2^-99 ## 2^-98
0 ## e^(-500)
t ## t + 10^-60
sin(t) ## sin(t) + 10^-100
e^(pi sqrt(163)) ## 640320^3 + 744
t ## sqrt(t^2)
|u - v| ## u - v
|t - 5000| ## 5000 - t
|t + 10^9| ## t + 10^9
|(t-1)(t-1.0001)| ## (t-1)(t-1.0001)
|t-1| |t-1.0001| ## (t-1)(t-1.0001)
max(t, -70000) ## t
sqrt(u v) ## sqrt(u) sqrt(v)
sqrt((t-1)(t-2)) ## sqrt(t-1) sqrt(t-2)
sqrt(u/v^2) ## sqrt(u)/v
u^(v w) ## (u^v)^w
(u^v)^w ## u^(v w)
|sin t| - sin t ## -2 sin t
ln|t| ## ln t
ln t ## ln|t|
ln(u + v) ## ln u + ln v
t ## asin(sin t)
t ## atan(tan t)
pi/2 ## atan(t) + atan(1/t)
0 ## sin(pi t)
1 ## cos(16144 pi t)
floor(t) + 1 ## ceil(t)
floor(t/5000) ## floor(t/5001)
|ln t - 40| ## 40 - ln t
1 ## sign(t)^2
i ## -i
sqrt(-4) ## -sqrt(-4)
(u-v)^4001 ## (v-u)^4001
(u-v)^4000 ## (u-v)^4000 + 1
(2m)! ## 2 m!
t ## 1/0
t ## t + 0/(|t| - t)
inf ## -inf
(A B)^T ## A^T B^T
trace(A B C) ## trace(B A C)
det(A + B) ## det(A) + det(B)
x^T x ## x x^T
[[1, 2], [3, 4]] ## [1, 2, 3, 4]
[[1, 2], [3, 4]] ## [[1, 3], [2, 4]]
[1, 2] ## [2, 1]
[[1], [2]] ## [[1, 2]]
[1, 2] ## {1, 2}
{1, 2} ## [1, 2]
{1, 2} ## {1, 2, 3}
{1, 2} ## {1}
{1} ## {}
{} ## {0}
{{1, 2}} ## {1, 2}
4 ## ±4
4 ## {4}
4 ## 4 or 5
4 ## t = 4
t = 4 ## 4
t = 4 ## t = t
t = 4 ## t >= 4
t = 4 ## t = 4 or t = 5
t = 4 ## t^2 = 16
t = 4 ## t = 4.0000000001
t = 4 ## u = 4
t = 4 ## t = 4 and u = 1
t = 4 ## (t-4)^2/(t-4) = 0
t = 4 ## (t-4)(t^2 - 10^12) = 0
t = 4 ## (t-4) sin(t) = 0
u = v ## u w = v w
u = v ## u^2 = v^2
u = v ## (u - v)((u-1)^2 + (v-2)^2) = 0
t^2 = 4 ## t = 2 and t = -2
t^2 + 4 = 0 ## t = 2i
ln(t^2) = 0 ## 2 ln t = 0
sin t = 0 ## t = 0
sin t = 0 ## tan(t/2) = 0
u^2 + v^2 = 4 ## u^2 + v^2 = 9
u = 1 and v = 2 ## u = 1 or v = 2
u = 1 and v = 2 ## u = 2 and v = 1
t > 3 ## t >= 3
t > 3 ## -t > -3
t > 3 ## t > 3 and t != 1234
t^2 > 0 ## t^2 >= 0
t^2 <= 2 ## t^2 < 2
1/t < 1 ## t > 1
1/t > 0 ## t >= 0
sqrt(t) < 3 ## t < 9
u < v ## u w < v w
t < 1 or t > 2 ## t < 1 and t > 2
"""

UNDECIDED = """
ln(t^2) ## 2 ln t
t ## t + e^(-5000)
t^2 + 1 = 0 ## t^2 + 2 = 0
t = cos(t) ## t^3 = cos(t)^3 + t - cos(t) + sin(t - cos(t)) exp(t)
"""


def verdict(pair, **options):
    expected, answer = pair.split("##")
    key, symbols = read_key(expected, [])
    return compare(key, read(answer, symbols), symbols, **options)


@pytest.mark.parametrize("pair", SAME.strip().splitlines())
def test_same(pair):
    assert verdict(pair) == (True, "", False)


@pytest.mark.parametrize("pair", DIFFERENT.strip().splitlines())
def test_different(pair):
    found = verdict(pair)
    assert found.same is False
    assert found.reason.endswith(".")


@pytest.mark.parametrize("pair", UNDECIDED.strip().splitlines())
def test_undecided(pair):
    assert verdict(pair).same is None


@pytest.mark.parametrize(
    ("pair", "domain"),
    [
        ("sqrt(u/v^2) ## sqrt(u)/v", "positive"),
        ("ln|u| ## ln u", "positive"),
        ("(u^v)^w ## u^(v w)", "positive"),
        ("t^2 = 16 ## t = 4", "positive"),
        ("u < v ## u w < v w", "positive"),
        ("t^3 = 27 ## t = 3", "complex"),
        ("|t|^2 ## t^2", "complex"),
    ],
)
def test_the_domain_changes_the_verdict(pair, domain):
    assert {verdict(pair).same, verdict(pair, domain=domain).same} == {True, False}


@pytest.mark.parametrize(
    ("pair", "assumption"),
    [
        ("|t - 900| ## t - 900", "t > 900"),
        ("u^2 ## 1 - v^2", "u = ±sqrt(1 - v^2)"),
        ("u^2 ## 1 - v^2", "u^2 + v^2 = 1"),
        ("u v ## u - u^2", "u + v = 1"),
        ("u t = u ## t = 1", "u != 0"),
    ],
)
def test_an_assumption_makes_it_true(pair, assumption):
    assert (verdict(pair).same, verdict(pair, assume=[read(assumption)]).same) == (False, True)


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        ("u - v ## v - u", "sign"),
        ("t^2/2 ## t^2", "constant factor"),
        ("t^2 + 1 ## t^2", "constant term"),
        ("[[t, 1], [2, t]] ## [[t, 1], [3, t]]", "row 2, column 1"),
        ("t > 3 ## t >= 3", "At t = 3 your statement holds"),
        ("t/3 ## 0.33333333t", "not exact"),
    ],
)
def test_the_slip_is_named(pair, reason):
    assert reason in verdict(pair).reason


def test_a_constant_key_is_not_given_away():
    assert "17" not in verdict("17 ## t").reason + verdict("17 ## 3").reason


NEEDS_SYMPY = "t^2 < 7 ## -√7 < t < √7"
TOO_HARD = "(u+v+w+t)^40 + u^7 v > 1 ## ((u+v+w+t)^40 + u^7 v)^3 > 1"


def test_the_time_limit_holds_off_the_main_thread_and_the_next_answer_is_unharmed(monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        with monkeypatch.context() as patch:
            patch.setattr(time_limited, "MAX_SECONDS", 0.2)
            found = pool.submit(verdict, TOO_HARD).result()
        assert (found.same, found.timed_out) == (None, True)
        assert pool.submit(verdict, NEEDS_SYMPY).result().same


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_pool_worker_gets_a_child_of_its_own():
    assert verdict(NEEDS_SYMPY).same
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(compare, [read(side) for side in NEEDS_SYMPY.split("##")]).same
    assert verdict(NEEDS_SYMPY).same
