import pandas as pd
from pandas.testing import assert_series_equal

MEANS = pd.Series({"Brook": 90.0, "Ashby": 51.0, "Cliff": 32.0})


def test_rain(solution):
    """Leaves out the missing readings."""
    assert list(solution.rain.columns) == ["town", "month", "mm"]
    assert len(solution.rain) == 10, "Drop the rows with no reading. A missing reading is not a zero."


def test_means(solution):
    """Finds each town's mean, wettest first."""
    assert_series_equal(solution.means, MEANS, check_names=False)


def test_chart(solution):
    """Draws the means."""
    assert [bar.get_height() for bar in solution.chart.patches] == list(solution.means)
    assert solution.chart.get_ylabel() == "mm", "Label the y axis."
