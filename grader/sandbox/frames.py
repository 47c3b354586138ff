"""pandas objects as plain data: a kind and a tuple of parts, which may be pandas objects again.

`build` trusts nothing. It calls only pandas' own constructors, with names that match the patterns here.
"""

import re
from contextlib import suppress
from datetime import UTC, timedelta, timezone
from typing import Any

import numpy as np
import pandas as pd

from grader.sandbox.values import ZONE

MUTABLE = pd.DataFrame, pd.Series

_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean|\w+(\[\w+\])?\[pyarrow\]")
_MISSING = {"NA": pd.NA, "NaT": pd.NaT}

Parts = tuple[Any, ...]


def take_apart(value: Any) -> Parts | None:
    """None for an object that is not data, such as a group-by."""
    parts = _parts(value)
    if isinstance(value, MUTABLE) and value.attrs:
        return "with attrs", parts, tuple(value.attrs.items())
    return parts


def _parts(value: Any) -> Parts | None:
    match value:
        case pd.DataFrame():
            return "frame", value.index, value.columns, tuple(_values(each) for _, each in value.items())
        case pd.Series():
            return "series", value.index, value.name, _values(value)
        case pd.Index():
            return _index_parts(value)
        case pd.api.extensions.ExtensionArray():
            return _array_parts(value)
        case pd.api.extensions.ExtensionDtype():
            return "dtype", pd.array([], dtype=value)
        case pd.Timestamp() | pd.Timedelta() | pd.Period() | pd.Interval():
            return "only item", pd.array([value])
    return next((("missing", name) for name, missing in _MISSING.items() if value is missing), None)


def _values(column: Any) -> Any:
    """A copy: pandas hands out read-only views, and the wire must not take it for a part that it has met."""
    return column.to_numpy().copy() if isinstance(column.dtype, np.dtype) else column.array


def _index_parts(index: Any) -> Parts:
    if isinstance(index, pd.RangeIndex):
        return "range index", range(index.start, index.stop, index.step), index.name
    if isinstance(index, pd.MultiIndex):
        return "multi-index", tuple(index.levels), tuple(map(np.array, index.codes)), tuple(index.names)
    if isinstance(index, pd.DatetimeIndex | pd.TimedeltaIndex) and index.freq is not None:
        return "regular index", type(index)(index, freq=None), index.freqstr
    return "index", _values(index), index.name


def _array_parts(array: Any) -> Parts:
    match dtype := array.dtype:
        case pd.CategoricalDtype():
            return "categorical", np.array(array.codes), dtype.categories, bool(dtype.ordered)
        case pd.DatetimeTZDtype():
            return "zoned", array.tz_convert(None).to_numpy().copy(), _zone_name(dtype.tz)
        case pd.PeriodDtype():
            return "periods", np.array(array.asi8), str(dtype)
        case pd.IntervalDtype():
            return "intervals", array.left, array.right, array.closed
        case pd.StringDtype():
            texts = tuple(array.to_numpy(object, na_value=None))
            return "strings", texts, dtype.storage, dtype.na_value is pd.NA
        case pd.SparseDtype():
            return "sparse", array.to_dense().copy(), dtype.fill_value
    if _NULLABLE.fullmatch(str(dtype)):
        return "nullable", tuple(array.to_numpy(object, na_value=None)), str(dtype)
    return "numpy", array.to_numpy().copy()


def _zone_name(zone: Any) -> str | timedelta:
    offset: timedelta | None = zone.utcoffset(None)
    return str(zone) if offset is None else offset


def build(parts: Parts) -> Any:
    """Raises ValueError, TypeError or the like for parts that no pandas object has."""
    if any(isinstance(part, np.ndarray) and part.ndim != 1 for part in parts):
        raise ValueError("pandas' compiled code takes one dimension on trust, and can crash")
    match parts:
        case "with attrs", ("frame" | "series", *_) as inner, tuple(attrs):
            table = build(inner)
            table.attrs = dict(attrs)
            return table
        case "frame", pd.Index() as index, pd.Index() as labels, tuple(columns):
            return _frame(index, labels, columns)
        case "series", pd.Index() as index, name, values:
            return pd.Series(values, index, _dtype(values), name, copy=False)
        case "range index", range() as numbers, name:
            return pd.RangeIndex.from_range(numbers, name)
        case "multi-index", tuple(levels), tuple(codes), tuple(names):
            return pd.MultiIndex(levels, codes, names=names)
        case "regular index", pd.DatetimeIndex() | pd.TimedeltaIndex() as index, str(step):
            return _with_step(index, step)
        case "index", values, name:
            return pd.Index(values, _dtype(values), name=name, tupleize_cols=False)
        case "dtype", values:
            return _dtype(values)
        case "only item", pd.api.extensions.ExtensionArray() as array:
            return array[0]
        case "missing", str(name):
            return _MISSING[name]
    return _build_array(parts)


def _dtype(values: Any) -> Any:
    if not issubclass(type(values), np.ndarray | pd.api.extensions.ExtensionArray):
        raise ValueError("not a column")
    return values.dtype


def _frame(index: Any, labels: Any, columns: Parts) -> Any:
    # pandas would guess the type of an array of objects, and would not for a series.
    guessed = {
        number: pd.Series(values, index, object, copy=False) if _dtype(values) == np.object_ else values
        for number, values in enumerate(columns)
    }
    frame = pd.DataFrame(guessed, index, copy=False)
    frame.columns = labels
    return frame


def _with_step(index: Any, step: str) -> Any:
    try:
        return type(index)(index, freq=step)
    except ValueError:  # its name leaves something out, such as a calendar of holidays
        return index


def _build_array(parts: Parts) -> Any:
    match parts:
        case "categorical", np.ndarray() as codes, pd.Index() as categories, bool(ordered):
            return pd.Categorical.from_codes(codes, categories, ordered)
        case "zoned", np.ndarray() as times, timedelta() as offset:
            return pd.array(times).tz_localize(UTC).tz_convert(timezone(offset))
        case "zoned", np.ndarray() as times, str(zone) if re.fullmatch(ZONE, zone):
            with suppress(OSError):  # it names a folder of zones
                return pd.array(times).tz_localize(UTC).tz_convert(zone)
        case "periods", np.ndarray() as ordinals, str(name):
            return pd.arrays.PeriodArray(ordinals, pd.PeriodDtype(name))
        case "intervals", pd.Index() as left, pd.Index() as right, str(closed):
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case "strings", tuple(texts), str(storage), bool(missing_is_na):
            dtype = pd.StringDtype(storage) if missing_is_na else pd.StringDtype(storage, np.nan)
            return pd.array(list(texts), dtype)
        case "sparse", np.ndarray() as values, fill:
            return pd.arrays.SparseArray(values, fill_value=fill)
        case "nullable", tuple(items), str(name) if _NULLABLE.fullmatch(name):
            return pd.array(list(items), name)
        case "numpy", np.ndarray() as values:
            return pd.array(values, values.dtype)
    raise ValueError("not a pandas object")
