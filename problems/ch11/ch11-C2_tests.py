"""Each check uses data designed so that one mistake shows; random data lets several through."""

import re

import numpy as np

from grader.testing import as_real, check, close, same_subspace, same_up_to_sign

REL = 1e-4  # leaves room for single precision
RNG = np.random.default_rng(1)
WRONG = "That is not the projection onto the top components."
IN_PLACE = "You changed the caller's X in place. `X - mean` makes a new array; `X -= mean` does not."
ORDER = (
    "The components are in the wrong order. Sort the eigenvectors by eigenvalue, largest first. "
    "Reverse after sorting: `argsort(w)[::-1]` is not `argsort(w[::-1])`."
)
UNCENTRED = "You projected the uncentred data. Project the same centred data that gave the covariance."
WRONG_MEAN = "The centring is wrong. Subtract each column's own mean: not one overall mean, nor each row's."
PAIRS = (
    "Sorting (eigenvalue, eigenvector) pairs fails when two eigenvalues are equal, because Python then "
    "compares the vectors. Sort by the eigenvalue alone, with `key=` or `np.argsort`."
)
MISFIT = (
    "Two shapes do not fit together. The samples are in rows, not columns: take means with axis=0, "
    "make the covariance d × d (np.cov needs rowvar=False), and take eigenvectors as columns."
)


def cloud(n, spreads, mean=0.0, tilt=0.5):
    """n samples with exactly this mean, whose features have about these spreads and are correlated."""
    noise = RNG.normal(size=(n, len(spreads)))
    mixed = (noise - noise.mean(axis=0)) * spreads
    return mixed + tilt * mixed[:, ::-1] * RNG.normal(size=len(spreads)) + mean


CENTRED = cloud(30, [6.0, 3.0, 1.0, 0.5])
FAR_OFF = cloud(25, [9.0, 5.0, 2.0], mean=[400.0, -250.0, 90.0])
OUT_OF_ORDER = cloud(20, [2.0, 7.0, 1.0, 11.0, 4.0], tilt=0.02)
INTEGERS = RNG.integers(-9, 9, size=(11, 3)) * [1, 5, 2]
UNEQUAL = RNG.normal(size=(15, 3)) * [2e-3, 0.3, 0.02]
FEW_SAMPLES = RNG.normal(size=(4, 7)) * [[9], [3], [1], [0]]
PERPENDICULAR = np.array([[2.0, 2, 1], [-2, 1, 2], [1, -2, 2]]) * [[4], [4], [1]]
TIED = np.vstack([PERPENDICULAR, -PERPENDICULAR]) + 3
# Uncorrelated features, so that the eigenvalues are their variances, and three of them are exactly equal.
ALONG_AXES = np.vstack([np.diag([5.0, 2, 5, 3, 5, 1]), -np.diag([5.0, 2, 5, 3, 5, 1])])
OFF_CENTRE = cloud(10, [5.0, 1.0, 3.0], mean=[7.0, -3.0, 2.0])


def axes(data):
    """The directions of most to least spread about the origin, as columns."""
    return np.linalg.eigh(data.T @ data)[1][:, ::-1]


def projection(X, k):
    centred = X - X.mean(axis=0)
    return centred @ axes(centred)[:, :k]


def form_fault(result, n, d, k):
    """What is wrong with a result's type or shape, if anything."""
    if result is None:
        return "Your function returns None. End it with `return` and the projection."
    if isinstance(result, tuple | dict):
        kind = "tuple" if isinstance(result, tuple) else "dict"
        return f"You returned a {kind}. Return the projection alone, as one (n, k) array."
    if (got := as_real(result)) is None:
        return "The result must be one array of finite, real numbers."
    if k < d and got.shape == (n, d) and np.linalg.matrix_rank(got - got.mean(axis=0), rtol=1e-5) == k:
        return "You mapped the projection back into the original space. Return its k coordinates instead."
    faults = {
        (n, d): "You kept every component. Keep only the first k.",
        (k, n): "Your result has the samples in columns. Return one row per sample: shape (n, k).",
        (n,): "You returned a flat array. Keep the shape (n, k), even when k is 1.",
    }
    components = "You returned the components, or put the samples in columns. Return the projected rows."
    faults |= dict.fromkeys([(d, k), (k, d), (d, d), (d,)], components)
    return None if got.shape == (n, k) else faults.get(got.shape, "The result must have shape (n, k).")


def among(columns, directions):
    """Whether every column lies along one of the unit directions."""
    cosines = directions.T @ (columns / np.linalg.norm(columns, axis=0))
    return bool((np.abs(cosines).max(axis=0) > 1 - 1e-6).all())


def value_fault(got, X):
    """Recovers the directions that were used, and asks what they are the directions of."""
    centred, shift, slack = X - X.mean(axis=0), got.mean(axis=0), 1e-3 * np.abs(got).max()
    used = np.linalg.lstsq(centred, got - shift, rcond=None)[0]
    right, shifted = axes(centred), np.abs(shift).max() > slack
    if not used.any(axis=0).all() or np.abs(centred @ used + shift - got).max() > slack:
        return None
    if among(used, right):
        if shifted:
            return UNCENTRED
        if np.abs(np.linalg.norm(used, axis=0) - 1).max() > 0.01:
            return "The directions are right but the result is rescaled. Project onto unit eigenvectors."
        if same_up_to_sign(used, right[:, : got.shape[1]], 0.02):
            return "The result is close, but not accurate enough. Do not round, or stop iterating early."
        return ORDER
    if among(used, axes(X)):
        return "The covariance came from uncentred data. Subtract each column's mean before anything else."
    if np.abs(used.sum(axis=0)).max() < 1e-6:  # as when each row's mean was subtracted
        return WRONG_MEAN
    if shifted and np.abs(X @ used - got).max() <= slack:
        return UNCENTRED
    if shifted:
        return WRONG_MEAN if len(X) > X.shape[1] else None  # few samples cannot tell what was subtracted
    if close(used, np.abs(right[:, : got.shape[1]]), REL):
        return "The signs within an eigenvector matter. Flip a whole vector or none of it."
    if np.abs(np.abs(used)[:, :, None] - np.abs(right).ravel()).min(axis=2).max() < 1e-5:
        return "You took rows of the eigenvector matrix for its columns. Sort and slice the columns."
    spreads = X.std(axis=0)
    if any(among(scaled, axes(centred / spreads)) for scaled in (used * spreads[:, None], used)):
        return (
            "You standardised the features. Only centre them: dividing by the spread changes the components."
        )
    return None


def project(solution, X, k):
    try:
        return solution.pca_project(X, k)
    except (TypeError, ValueError) as error:
        assert "Cannot cast ufunc" not in str(error), IN_PLACE  # what `X -= mean` raises on integers
        assert not any(words in str(error) for words in ("matmul", "not aligned", "broadcast")), MISFIT
        raise


def judge(result, X, k, otherwise=WRONG):
    right = same_up_to_sign(result, projection(X, k), REL)
    assert right, form_fault(result, *X.shape, k) or value_fault(as_real(result), X) or otherwise


def expect(solution, X, k, otherwise=WRONG):
    judge(project(solution, X.copy(), k), X, k, otherwise)


@check(points=0.5, visible=True)
def test_example(solution):
    """Works on a small example."""
    X = np.array([[1.0, 1.0], [4.0, 5.0], [7.0, 9.0]])
    expected = np.array([[-5.0], [0.0], [5.0]])  # or its negative
    result = solution.pca_project(X, 1)
    assert same_up_to_sign(result, expected, rel=1e-4), "That is not the projection onto the top component."


@check(points=0.75)
def test_centred(solution):
    """Projects data that is already centred."""
    expect(solution, CENTRED, 2)


@check(points=0.75)
def test_far_mean(solution):
    """Projects data far from the origin."""
    expect(solution, FAR_OFF, 2)


@check(points=0.75)
def test_order(solution):
    """Puts the components in order of variance."""
    expect(solution, OUT_OF_ORDER, 5)
    expect(solution, OUT_OF_ORDER[:, :2], 1)
    try:
        result = as_real(solution.pca_project(ALONG_AXES.copy(), 6))
    except ValueError:
        return  # failing on a tie is for the next check to mark
    assert result is not None and close(result.var(0), np.sort(ALONG_AXES.var(0))[::-1], REL), ORDER


@check(points=0.75)
def test_awkward(solution):
    """Handles integers, unequal scales, few samples and ties."""
    expect(solution, INTEGERS, 2, "The result is off for integer data. Work in floats.")
    expect(solution, UNEQUAL, 2, "The result is off for features on unequal scales.")
    expect(solution, FEW_SAMPLES, 2, "The samples are the rows, even when there are more columns than rows.")
    try:
        result = project(solution, TIED.copy(), 2)
        project(solution, ALONG_AXES.copy(), 2)
    except ValueError as error:
        assert "truth value of an array" not in str(error), PAIRS
        raise
    wanted = projection(TIED, 2)
    assert not (fault := form_fault(result, *TIED.shape, 2)), fault
    assert close(as_real(result).var(0), wanted.var(0), REL), ORDER
    assert same_subspace(result, wanted, REL), (
        "With equal eigenvalues, keep a different unit eigenvector for each."
    )


@check(points=0.5)
def test_leaves_input(solution):
    """Gives the projection and leaves X unchanged."""
    given = OFF_CENTRE.copy()
    result = project(solution, given, 1)
    assert np.array_equal(given, OFF_CENTRE), IN_PLACE
    judge(result, OFF_CENTRE, 1)


@check(points=0)
def test_uses_eigh(submission):
    """Advice: uses eigh."""
    assert submission.uses("eigh"), (
        "np.linalg.eigh suits a symmetric matrix: its results are real and sorted."
    )


@check(points=0)
def test_self_test(submission):
    """Advice: tests itself and prints ok."""
    assert not submission.failed_asserts, "One of your own asserts fails."
    assert re.search(r"(?i)\bok\b", submission.output), (
        "Assert that the variance is the top eigenvalue; print ok."
    )
