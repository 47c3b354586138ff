"""ch11-C2 names the mistake that was made, under the check that it belongs to."""

import pytest

from grader import Answer, grade

ORDER = "Puts the components in order of variance"
ANSWER = """
import numpy as np
def pca_project(X, k):
    C = X - X.mean(0)
    w, V = np.linalg.{decompose}(C.T @ C / len(X))
    return {data} @ ({columns})[:, :k]
"""


def marked(bank, decompose, columns, data="C"):
    source = ANSWER.format(decompose=decompose, columns=columns, data=data)
    return grade(bank["ch11-C2"], Answer(source.encode(), "a.py"))


def failed(result):
    return [check.name for check in result.checks if check.max_score and check.status != "correct"]


@pytest.mark.parametrize("decompose", ["eig", "eigh"])
def test_reversing_before_sorting_fails_the_check_on_order(bank, decompose):
    result = marked(bank, decompose, "V[:, np.argsort(w[::-1])]")
    assert ORDER in failed(result) and "`argsort(w[::-1])`" in result.feedback


@pytest.mark.parametrize("columns", ["V[:, ::-1]", "V", "V[::-1]", "V[::-1].T"])
def test_projecting_uncentred_data_is_never_called_a_wrong_mean(bank, columns):
    result = marked(bank, "eigh", columns, data="X")
    assert "projected the uncentred data" in result.feedback
    assert not any("centring is wrong" in check.message for check in result.checks)


def test_sorting_pairs_is_named_and_costs_only_the_check_on_ties(bank):
    result = marked(bank, "eigh", "np.array([v for _, v in sorted(zip(w, V.T), reverse=True)]).T")
    assert "(eigenvalue, eigenvector) pairs" in result.feedback and len(failed(result)) == 1


def test_sorting_pairs_by_a_key_is_right(bank):
    pairs = "sorted(zip(w, V.T), key=lambda pair: -pair[0])"
    assert marked(bank, "eigh", f"np.array([v for _, v in {pairs}]).T").status == "correct"
