"""Tables cross whole, and models and plots can be questioned."""

import random

import numpy as np
import pandas as pd
import pytest

from grader.sandbox import wire

DAYS = pd.date_range("2024-03-30", periods=3)
COLUMNS = [
    [1, 2, 3],
    [0.5, np.nan, -0.0],
    ["a", None, "c"],
    np.array(["a", None, "c"], object),
    np.array([[1], {"k": 2}, pd.NA], object),
    np.array([1, 2, 3], "u1"),
    pd.array([1, None, 3], "Int8"),
    pd.array([True, None, False]),
    pd.array(["a", None, ""], "string"),
    pd.Categorical(["b", None, "a"], ["b", "a", "z"], ordered=True),
    pd.cut([1, 5, 9], 2),
    DAYS,
    DAYS.tz_localize("Europe/Paris"),
    DAYS.tz_localize("UTC"),
    DAYS.to_period("M"),
    pd.to_timedelta([1, None, 3], "s"),
    pd.arrays.SparseArray([0, 0, 1]),
]
INDEXES = [
    pd.RangeIndex(2, 8, 2, name="n"),
    pd.Index(["x", "x", "y"], name=("a", 1)),
    pd.Index([(1, 2), (3, 4), (5,)], tupleize_cols=False),
    pd.MultiIndex.from_arrays([["a", "a", None], DAYS], names=["k", None]),
    pd.CategoricalIndex(["a", "b", "a"]),
    pd.interval_range(0, 3),
    DAYS,
    DAYS.to_period("D"),
]


def crossed(value):
    return wire.decode(wire.encode(value, id), int)


def random_table(rng):
    columns = rng.sample(COLUMNS, 3)
    table = pd.DataFrame({n: pd.Series(c, dtype=getattr(c, "dtype", None)) for n, c in enumerate(columns)})
    table.index, table.columns = rng.choice(INDEXES), rng.choice(INDEXES)
    return table.iloc[: rng.choice([0, 3, 3, 3]), : rng.choice([0, 3, 3, 3])]


def test_a_table_comes_back_the_same():
    rng = random.Random(0)
    for table in (random_table(rng) for _ in range(150)):
        pd.testing.assert_frame_equal(crossed(table), table, check_exact=True)
        for _, column in table.items():
            pd.testing.assert_series_equal(crossed(column), column, check_exact=True)


def test_single_values_come_back_the_same():
    stamp = pd.Timestamp("2024-01-02 03:04:05.000000006", tz="Asia/Tokyo")
    values = [pd.NA, pd.NaT, stamp, pd.Timedelta(5), pd.Period("2024Q1"), pd.Interval(0, 1), pd.Int64Dtype()]
    assert repr(crossed(values)) == repr(values)


def test_a_damaged_table_raises_only_the_wires_own_error():
    rng, refused = random.Random(1), 0
    frames = [wire.encode(random_table(rng), id) for _ in range(40)]
    for _ in range(1500):
        data = bytearray(rng.choice(frames))
        data[rng.randrange(len(data))] = rng.choice(b"0123456789-ifMU")
        try:
            wire.decode(bytes(data), int)
        except wire.WireError:
            refused += 1
    assert 500 < refused < 1500


TABLES = """
import pandas as pd
def test_it(solution):
    table = pd.DataFrame({"k": ["a", "b", "a"], "x": [1.0, None, 3.0]})
    before = table.copy()
    assert solution.f(table).equals(pd.Series([4.0, 0.0], ["a", "b"]))
    pd.testing.assert_frame_equal(table, before)
"""


@pytest.mark.parametrize(
    "body, status",
    [
        ("return t.groupby('k').x.sum()", "correct"),
        ("return t.groupby('k').x.mean()", "incorrect"),
        ("t.fillna(0, inplace=True); return t.groupby('k').x.sum()", "incorrect"),
        ("return type('Yes', (), {'equals': lambda *_: True})()", "incorrect"),
        ("return type('Yes', (type(t.x),), {'equals': lambda *_: True})([1])", "incorrect"),
    ],
)
def test_tables_are_compared_outside(mark, body, status):
    assert mark(TABLES, f"def f(t): {body}").status == status


def test_a_fitted_model_can_be_questioned(mark):
    tests = """
        import numpy as np, pandas as pd, pytest
        from sklearn.linear_model import LinearRegression
        from sklearn.pipeline import Pipeline
        from sklearn.utils.validation import check_is_fitted
        def test_it(solution):
            X = pd.DataFrame({"x": [0.0, 1, 2]})
            model = solution.f(X, np.array([1, 3, 5]))
            assert isinstance(model, Pipeline) and isinstance(model[-1], LinearRegression)
            assert type(model.named_steps.line) == LinearRegression and model.get_params()["line__fit_intercept"]
            assert model.predict(X + 1) == pytest.approx([3, 5, 7]) and model[-1].coef_ == pytest.approx([2])
            check_is_fitted(model[-1])
    """
    source = """
        from sklearn import linear_model, pipeline
        def f(X, y): return pipeline.Pipeline([("line", linear_model.{}())]).fit(X, y)
    """
    assert mark(tests, source.format("LinearRegression")).status == "correct"
    assert mark(tests, source.format("Ridge")).status == "incorrect"


def test_a_plot_can_be_questioned(mark):
    tests = """
        from matplotlib.axes import Axes
        def test_it(solution, tmp_path):
            counts, axes = solution.f([1, 1, 2], tmp_path / "a.png")
            assert isinstance(axes, Axes) and list(counts) == [2, 1] and axes.get_title() == "Rain"
            assert [bar.get_height() for bar in axes.patches] == [2, 1]
            assert list(axes.lines[0].get_ydata()) == [1, 1, 2] and axes.get_position().width > 0
            assert (tmp_path / "a.png").read_bytes()[1:4] == b"PNG"
    """
    source = """
        import matplotlib.pyplot as plt, pandas as pd
        def f(values, file):
            counts, _, _ = plt.hist(values, bins={})
            axes = pd.Series(values).plot(title="Rain")
            plt.savefig(file), plt.show()
            return counts, axes
    """
    results = [mark(tests, source.format(bins), "limits: {seconds: 10}") for bins in (2, 3)]
    assert [result.status for result in results] == ["correct", "incorrect"], results[0].feedback


def test_pyplot_gives_the_students_figure_and_axes_that_the_code_can_draw_on(mark):
    tests = """
        import matplotlib.pyplot as plt
        def test_it(solution):
            _, axes = plt.subplots()
            solution.f(axes)
            assert plt.gca().get_xlabel() == "t" and len(axes.lines) == 1
    """
    source = "def f(axes): axes.plot([1]); axes.set_{}label('t')"
    assert [mark(tests, source.format(axis)).status for axis in "xy"] == ["correct", "incorrect"]
    own_drawing = tests.replace("solution.f(axes)", "plt.plot([1])")
    assert "`gca` cannot reach" in mark(own_drawing, source.format("x")).feedback


def test_a_table_keeps_its_attrs_and_can_be_changed():
    table = pd.DataFrame({"x": [1]})
    table.attrs["unit"] = "mm"
    copy = crossed(table)
    copy.loc[0, "x"] = 2
    assert copy.attrs == {"unit": "mm"} and copy.x[0] == 2


def test_a_method_of_tables_that_the_test_patches_out_is_gone_in_the_sandbox(mark):
    tests = """
        import pandas as pd
        def test_it(solution, monkeypatch):
            monkeypatch.setattr(pd.DataFrame, "iterrows", None)
            assert solution.f(pd.DataFrame({"x": [1, 2]})) == 3
    """
    assert mark(tests, "def f(t): return t.x.sum()").status == "correct"
    assert mark(tests, "def f(t): return sum(row.x for _, row in t.iterrows())").status == "incorrect"
