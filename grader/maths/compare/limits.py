"""Compares the values of a limit that are no number: `inf`, `-inf` and `DNE`."""

from grader.maths.compare.setting import SAME, Comparison


def compare_no_numbers(wanted: str, given: str) -> Comparison:
    """Takes what `tree.no_number` gives, which for one of the two may be nothing."""
    if wanted == given:
        return SAME
    if not wanted or not given:
        return Comparison(False, "That is not the right value.")
    if "DNE" in (wanted, given):
        return Comparison(None, "Courses differ on whether an infinite limit exists.")
    return Comparison(False, "The sign is wrong.")
