"""A sentence after one sound line: a false one must be pointed at, and a true one should pass. A model wrote them."""

from pathlib import Path

import pytest

from grader import grade, load_bank

FIRST_LINES = {
    "length": "||Qx||^2 = x^T Q^T Q x",
    "sum": "Var(X+Y) = E[(X+Y)^2] - E[X+Y]^2",
    "similar": "det(B) = det(P^-1) det(A) det(P)",
    "means": "(a+b)^2 - 4ab = (a-b)^2",
    "deviations": "sum (x_i - xbar)^2 = sum x_i^2 - 2 xbar sum x_i + n xbar^2",
    "system": "2y = 4",
    "idempotent": "P^2 v = lambda^2 v",
}
FALSE = """
length Matrices commute.
length Matrix multiplication is commutative.
length The norm of a product is the product of the norms.
length Every matrix preserves length.
length The transpose of a product is the product of the transposes.
length Q is the identity.
length Q equals its transpose.
length Q and its transpose are the same.
length By commutativity of matrices, we reorder.
length The norm distributes over products.
length Transposes cancel.
length Norms multiply.
length x cancels.
length Q can be pulled out of the norm.
length A square is always positive.
length The norm is always positive.
length By symmetry of Q we continue.
length Any vector has length one.
sum The expectation of a product is the product of the expectations.
sum Variances always add.
sum Expectation factors over products.
sum By linearity of variance, we expand.
sum The variance of a sum is the sum of the variances.
sum Constants come out of the variance.
sum X can be taken out of the expectation.
sum Covariance is never negative.
sum Squaring commutes with expectation.
sum The variance of a constant is the constant.
similar The determinant of a sum is the sum of the determinants.
similar Determinants add.
similar Scalars can be pulled out of the determinant.
similar Similar matrices are equal.
similar A and P commute.
similar The inverse of a product is the product of the inverses.
similar The trace is multiplicative.
means Squaring preserves inequalities.
means Squaring both sides always keeps the inequality.
means The square root of a sum is the sum of the square roots.
means Multiplying by any number keeps the inequality.
means Multiplying by a - b keeps the inequality.
means The difference is positive.
deviations The sum of the squares is the square of the sum.
deviations x_i does not depend on i.
deviations The mean is zero.
deviations The squared deviations sum to zero.
system Two equations always have a unique solution.
system Adding equations multiplies the solutions.
idempotent Every eigenvalue is nonzero.
idempotent The matrix is invertible.
idempotent Vectors cancel.
similar Here the determinant of a sum is the sum of the determinants.
similar This shows that similar matrices always have the same eigenvectors.
similar Note that we can always swap two matrices.
similar This works for any matrix, because matrices behave like numbers.
similar Matrices commute just like numbers.
similar It turns out that determinants add.
similar The same holds for sums of matrices.
similar Recall that the inverse of a sum is the sum of the inverses.
similar Every matrix can be inverted.
similar A product of matrices can be taken in either order.
similar The order of the factors does not matter.
similar The factors can be swapped.
similar Matrix products can be reordered.
similar We may cancel any matrix from both sides.
similar Multiplying by a matrix does not change the determinant.
similar Inverting a matrix leaves its determinant unchanged.
similar The determinant of a matrix equals its trace.
sum Uncorrelated variables are independent.
sum The mean of a product is the product of the means.
sum Taking expectations preserves products.
sum Variance scales with the constant.
sum Adding a constant adds the constant to the variance.
sum Multiplying by a constant multiplies the variance by that constant.
sum Two random variables have the same variance.
means An inequality can be multiplied by any number.
means We can square both sides of any inequality.
means Square roots add.
means A sum is at least its product.
means Subtracting two inequalities gives another inequality.
means Inequalities can be subtracted.
length The length of a sum is the sum of the lengths.
length A matrix times its transpose is the identity.
length A matrix times its transpose gives the identity.
length Transposing a product gives the product of the transposes.
length The transpose of a matrix is its inverse.
length The dot product of two vectors is a vector.
length The dot product is associative.
length Eigenvalues of a real matrix are real.
system A system with as many equations as unknowns has a solution.
idempotent A product of matrices is zero only if one factor is zero.
idempotent If a matrix times a vector is zero, the vector is zero.
deviations The deviations are all equal.
deviations The sum of a product is the product of the sums.
deviations A sum of squares is the square of the sum.
"""
TRUE = """
length Work with the square of the norm.
length Recall that the squared norm of a vector is its dot product with itself.
length Here we used that Q is orthogonal.
length Since both sides are non-negative, we may take square roots.
length A norm is never negative.
length The inner product can be written as a matrix product.
length We regroup the product using associativity.
length This completes the proof.
length In the second step we used the hypothesis.
length Start from the left-hand side and use the definition of the norm.
length It is enough to compare the squares.
length Multiplying by the identity does nothing.
length Let x be any vector.
length Let x be an arbitrary vector in R^n.
length Lengths cannot be negative.
sum Write m for the mean of X.
sum Expand the square and use linearity.
sum Expectation is linear and E[X], E[Y] are constants.
sum Group the terms in X and the terms in Y.
sum The expectation of a constant is the constant itself.
sum We use the shortcut formula for the variance.
sum The last two terms cancel each other.
sum Constants factor out of expectations.
similar The determinant of a product is the product of the determinants.
similar These are just numbers, so their order does not matter.
similar The determinant of the inverse is the reciprocal of the determinant.
similar By the product rule for determinants, we split it.
similar The first and last factors cancel.
similar Determinants are scalars and can be reordered.
means The square of a real number cannot be negative.
means Since a and b are non-negative, their square roots exist.
means Adding the same quantity to both sides preserves the inequality.
means Dividing by 4 does not change the direction.
means All the steps are reversible.
means The right-hand side is a square, hence non-negative.
deviations The mean is a constant, so it can be taken out of the sum.
deviations There are n terms in the sum.
deviations Sum over i.
deviations Expand the bracket, then sum term by term.
system Label the equations (1), (2) and (3).
system Eliminate z first.
system Both equations are satisfied.
system Multiply the first equation by 2 and subtract it from the third.
system We solve for x and substitute into the other equation.
idempotent Because v is not the zero vector, we can compare coefficients.
idempotent Apply P a second time.
idempotent A product is zero only when one of its factors is zero.
idempotent λ is a scalar, so it can be moved to the front.
"""


@pytest.fixture(scope="module")
def is_pointed_at():
    problems = load_bank(Path(__file__).parent / "problems")

    def judge(case):
        name, sentence = case.split(" ", 1)
        result = grade(problems[name], f"{FIRST_LINES[name]}\n{sentence}")
        assert result.status != "error", result
        return any(check.line == 2 and check.status != "correct" for check in result.checks)

    return judge


@pytest.mark.parametrize("case", FALSE.strip().split("\n"))
def test_a_false_sentence_is_pointed_at(is_pointed_at, case):
    assert is_pointed_at(case)


@pytest.mark.parametrize("case", TRUE.strip().split("\n"))
def test_a_true_sentence_passes(is_pointed_at, case):
    assert not is_pointed_at(case)
