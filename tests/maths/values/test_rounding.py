"""The default tolerance against Python's own decimal rounding, on seeded keys."""

from decimal import Context, Decimal
from random import Random

import pytest

from grader import grade


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_within_the_tolerance_or_rounded_to_three_figures_is_right(make_problem, seed):
    random = Random(seed)
    # Nine digits with no zero, so that the key is not whole and no rounding of it is exact.
    digits = "".join(random.choices("123456789", k=9))
    key = Decimal(f"{random.choice('+-')}{digits}e{random.randint(-14, -3)}")
    problem = make_problem("numeric", f"answer: '{key:f}'\n")

    for figures in range(1, 8):
        rounded = Context(prec=figures).plus(key)
        is_near = abs(rounded / key - 1) <= Decimal("0.001")
        for typed in (f"{rounded:f}", f"{rounded:e}"):
            assert grade(problem, typed).status == ("correct" if figures >= 3 or is_near else "invalid"), (
                typed
            )

    three = Context(prec=3)
    for wrong in (three.next_plus(three.plus(key)), three.next_minus(three.plus(key))):
        if wrong.adjusted() == key.adjusted():  # 10.0 is a fair rounding of 9.99
            is_near = abs(wrong / key - 1) <= Decimal("0.001")
            assert grade(problem, f"{wrong:e}").status == ("correct" if is_near else "incorrect"), wrong

    strict = make_problem("numeric", f"answer: '{key:f}'\ntolerance: {{rel: 1e-9}}\n")
    assert grade(strict, f"{three.plus(key):e}").status == "incorrect"
