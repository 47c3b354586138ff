"""One line added to a right proof, or put in the place of one of its lines. A model wrote and labelled them."""

from itertools import pairwise

import pytest

from grader import grade

PROOFS = {
    "multiplier": ("ch11-C3", "L = wᵀΣw − λ(wᵀw − 1)\n∇L = 2Σw − 2λw = 0\nΣw = λw\nwᵀΣw = λ\nmax = λ₁"),
    "basis": ("ch11-C3", "w = ∑ c_i u_i\n∑ c_i² = 1\nwᵀΣw = ∑ λ_i c_i²\nwᵀΣw ≤ λ_1\nEquality at w = u_1."),
    "roots": (
        "cov-C2",
        "(σx² − λ)(σy² − λ) − ρ²σx²σy² = 0\nλ² − (σx² + σy²)λ + σx²σy²(1 − ρ²) = 0\n"
        "λ = (σx² + σy² ± √((σx² − σy²)² + 4ρ²σx²σy²))/2",
    ),
    "entries": (
        "cov-C4",
        "Row i of Xc is (x_i - xbar, y_i - ybar)\n(Xc^T Xc)_11 = sum_i (x_i - xbar)^2\n"
        "(Xc^T Xc)_12 = sum_i (x_i - xbar)(y_i - ybar)\n(Xc^T Xc)_22 = sum_i (y_i - ybar)^2\n"
        "S = [[s11, s12], [s12, s22]]",
    ),
}
STATUSES = {"right": {"correct"}, "true": {"correct", "review"}, "flawed": {"partial", "incorrect", "review"}}
# `+2` goes after line 2, and `=2` replaces it. A `true` line may be beyond the checker, but must cost no marks.
CASES = r"""
flawed multiplier +0 Every covariance matrix is orthogonal and negative definite.
flawed multiplier +0 Since Σ is diagonal, it is easy to differentiate.
flawed multiplier +5 All the eigenvalues of Σ are negative.
flawed multiplier +5 The Hessian is 2Σ + 2λI.
flawed multiplier =3 Σw = λw for every vector w.
flawed multiplier =4 Assume wᵀΣw = λ.
flawed multiplier =4 Is wᵀΣw = λ?
flawed multiplier =4 I guess that wᵀΣw = λ.
flawed multiplier +0 Since the maximiser is u₁, we know Σw = λw.
flawed multiplier =5 So pick the eigenvector with the largest first entry.
flawed multiplier =5 So the variance is at least the largest eigenvalue for all w.
flawed multiplier =5 Taking the top eigenvector gives a maximum of nλ₁.
flawed basis +2 Each c_i is positive.
flawed basis +1 where c_i = u_i^T S w
flawed roots =1 (σx − λ)(σy − λ) − ρ²σx²σy²
flawed roots +3 One of the eigenvalues is negative.
flawed roots +3 The product of the roots is σx²σy².
flawed roots +2 The discriminant is zero.
flawed roots +3 Final answer: (σx² + σy² ± √((σx² − σy²)² + 4ρσxσy))/2
flawed entries +1 Xc is 2 x n.
flawed entries +5 s12 is always positive.
flawed entries +0 We know S = [[s11, s12], [s12, s22]].
flawed entries =1 Column i of Xc is (x_i - xbar, y_i - ybar)
flawed entries =2 Entry (2,2) is sum_i (x_i - xbar)^2.
flawed entries =2 Off-diagonal: sum_i (x_i - xbar)^2
flawed entries =5 Divide by n - 1 to get [[s22, s12], [s12, s11]].
true multiplier +5 For w ⊥ u₁, wᵀΣw ≤ λ₂.
true multiplier +5 Repeating with the extra constraint wᵀu₁ = 0 gives λ₂.
true multiplier +5 Σ = [[3, 1], [1, 3]]
true multiplier +5 The other eigenvectors are saddle points, and u_n is the minimum.
true multiplier +5 Equivalently λ₁ = ‖Σ‖₂.
true multiplier =2 dL = 2(Σw − λw)ᵀdw, so 2Σw − 2λw = 0
true multiplier =5 We want λ as large as it can be, not the smallest eigenvalue.
true multiplier =5 After whitening, Σ = I. Here u₁ wins.
true roots +3 For equal variances, λ = σx²(1 ± ρ).
true entries +5 Dividing by n instead would give the biased estimate.
right multiplier +0 Σ is symmetric and positive semidefinite, and the eigenvalues are real.
true multiplier +0 The Rayleigh quotient is R(w) = wᵀΣw / wᵀw.
true multiplier +5 The Hessian is 2Σ − 2λI.
right multiplier =2 grad_L = 2 * S @ w - 2 * lam * w
right multiplier =2 L'(w) = 2Σw − 2λw
right multiplier =4 \def\lam{\lambda}\newcommand{\ip}[2]{\langle#1, #2\rangle} $\ip{w}{\Sigma w} = \lam \le \lam_1$
true multiplier +3 The variance is u_kᵀΣu_k = λ_k.
true basis +5 So nothing beats the maximum.
true basis +1 Lambda is diagonal and U is orthogonal.
true roots +3 The sum of the eigenvalues is σx² + σy².
true roots +3 At ρ = 1, λ = 0 or σx² + σy².
true entries +1 Xc is n x 2 and Xc^T is 2 x n.
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_remark(bank, case):
    verdict, name, place, line = case.split(" ", 3)
    problem, proof = PROOFS[name]
    lines, at = proof.split("\n"), int(place[1])
    lines[at - (place[0] == "=") : at] = [line]
    result = grade(bank[problem], "\n".join(lines))
    assert result.status in STATUSES[verdict], result
    assert (result.score == result.max_score) == (result.status == "correct")


def test_macros_that_multiply_each_other_stay_small(bank):
    names = [f"\\m{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    macros = "".join(f"\\def{new}{{{old * 9}}}\n" for old, new in pairwise(names))
    result = grade(bank["ch11-C3"], f"{macros}{PROOFS['multiplier'][1]}\nw = \\mz")
    assert (result.status, result.timed_out) == ("review", False)


def test_reading_stops_at_the_limit_and_costs_no_mark(bank):
    result = grade(
        bank["ch11-C3"], "We now go on to the next step of the working.\n" * 200 + PROOFS["multiplier"][1]
    )
    assert result.status == "review"
    assert "Reading stopped here" in str(result)
