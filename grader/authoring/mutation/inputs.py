"""Fresh calls, made from those that a problem's tests use, on which to tell two solutions apart."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.authoring.likeness import numbers

FRESH_CALLS = 150
MAX_ENTRIES = 200_000  # in an array that is varied
_MAX_SHOWN = 240  # characters of a value


class Call(NamedTuple):
    function: str
    arguments: dict[int | str, Any]  # by position or by keyword

    def __str__(self) -> str:
        return self.written(brief)

    def written(self, show: Callable[[Any], str]) -> str:
        """As in Python, with each argument as `show` gives it."""
        shown = [
            f"{key}={show(value)}" if isinstance(key, str) else show(value)
            for key, value in self.arguments.items()
        ]
        return f"{self.function}({', '.join(shown)})"


def brief(value: object) -> str:
    with np.printoptions(precision=4, threshold=24, edgeitems=2, suppress=True, legacy="1.25"):
        text = " ".join(repr(value).split())
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}..."


def fresh(calls: Sequence[Call], landmarks: Sequence[float]) -> list[tuple[Call, set[str]]]:
    """New calls, each with what it lacks of the traits that all of `calls` share.

    Nothing states which inputs are valid, so a trait that every tested input has may be a condition of the
    problem. `landmarks` are the numbers in the reference, where a boundary is likely to lie.
    """
    rng = random.Random(0)
    calls = [call for call in calls if call.arguments]
    if not calls:
        return []
    shared: dict[tuple[str, int | str], set[str]] = {}
    for call in calls:
        for key, value in call.arguments.items():
            if _entries(value) is not None:  # an empty list speaks neither for nor against a trait
                traits = _traits(call, key)
                shared[call.function, key] = shared.get((call.function, key), traits) & traits
    found = []
    for _ in range(FRESH_CALLS):
        call = rng.choice(calls)
        arguments = dict(call.arguments)
        for key in rng.choices(list(arguments), k=rng.randint(1, 3)):
            arguments[key] = _varied(arguments[key], rng, landmarks)
        call = Call(call.function, arguments)
        lacks: set[str] = set()
        for key, value in arguments.items():
            if _entries(value) is not None:
                lacks |= shared.get((call.function, key), set()) - _traits(call, key)
        found.append((call, lacks))
    return found


def nudged(call: Call, by: float) -> Call:
    """The call with its last digits disturbed. Equal numbers stay equal, and 0.5 or 3.0 stay exact."""

    def nudge(value: Any) -> Any:
        array = numbers(value)
        if array is None or array.dtype != float:
            return value
        with np.errstate(all="ignore"):
            exact = array * 1024 % 1 == 0  # a short binary fraction
            wobble = np.cos(array * 1e3)  # as good as random, yet the same for equal numbers
            moved = np.where(exact, array, array * (1 + by * wobble))
        return _like(value, moved)

    return Call(call.function, {key: nudge(value) for key, value in call.arguments.items()})


def _like(value: Any, array: Any) -> Any:
    if isinstance(value, np.ndarray):
        return array.astype(value.dtype)
    return tuple(array.tolist()) if isinstance(value, tuple) else array.tolist()


def _entries(value: Any) -> Any:
    return numbers(list(value.values()) if isinstance(value, dict) else value)


def _traits(call: Call, key: int | str) -> set[str]:
    array = _entries(call.arguments[key])
    if array is None or array.dtype.kind == "c":
        return set()
    mapping = isinstance(call.arguments[key], dict)
    count = array.dtype.kind != "f" and (mapping or not array.ndim)  # not a share, nor an array of labels
    array = np.nan_to_num(array.astype(float), posinf=1e100, neginf=-1e100)
    traits = {
        "positive": array.min() > 0,
        "free of negative numbers": array.min() >= 0,
        "at most 1 in size": abs(array).max() <= 1 and not count,
        "below 1 in size": abs(array).max() < 1 and not count,
        "not all zero": array.any(),
    }
    if not mapping:
        traits |= dict(_array_traits(array) if array.ndim else _scalar_traits(float(array), call, key))
    return {trait for trait, holds in traits.items() if holds}


def _scalar_traits(number: float, call: Call, key: int | str) -> Iterator[tuple[str, Any]]:
    for name, value in call.arguments.items():
        if name == key or (other := numbers(value)) is None or other.dtype.kind == "c":
            continue
        name = f"argument {name + 1}" if isinstance(name, int) else name
        for axis, size in enumerate(other.shape):
            yield f"within axis {axis} of {name}", number <= size
            yield f"short of the end of axis {axis} of {name}", number < size
        if not other.ndim:
            yield f"at most {name}", number <= other
            yield f"below {name}", number < other


def _array_traits(array: Any) -> Iterator[tuple[str, Any]]:
    yield "of sum 1", np.allclose(array.sum(axis=-1), 1)
    yield "of length 1", np.isclose(np.linalg.norm(array), 1)
    yield "of several entries", len(array) > 1
    yield "not constant", np.ptp(array, axis=0).all()
    if array.ndim == 1:
        yield "sorted", (np.diff(array) >= 0).all()
        yield "sorted downwards", (np.diff(array) <= 0).all()
        yield "free of repeats", len(set(array)) == len(array)
    if array.ndim == 2 and array.size <= MAX_ENTRIES:
        yield "of full rank", np.linalg.matrix_rank(array) == min(array.shape)
        yield "tall", len(array) > len(array.T)
        square = len(array) == len(array.T)
        yield "square", square
        if square and len(array) <= 100:
            eigenvalues = np.linalg.eigvals(array)
            yield "symmetric", np.allclose(array, array.T)
            yield "of real eigenvalues", np.allclose(eigenvalues.imag, 0)
            yield "of no negative eigenvalue", eigenvalues.real.min() > -1e-9


def _varied(value: Any, rng: random.Random, landmarks: Sequence[float]) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        near = [type(value)(mark) + step for mark in landmarks for step in (-1, 0, 1)]
        if isinstance(value, float):
            scaled = value * 2, value / 2, value * rng.uniform(0.3, 1.7)
            return rng.choice([-value, *scaled, *rng.choices(near or [0.0])])
        moved = value * 2 + 1, value + 1, value - 1, value + 3
        return rng.choice([-value, *moved, *rng.choices(near or [0], k=3)])
    array = numbers(value)
    mixed = isinstance(value, tuple) and len(set(map(type, value))) > 1  # a record, not a vector
    if array is not None and array.ndim and array.size <= MAX_ENTRIES and not mixed:
        return _like(value, _varied_array(array, np.random.default_rng(rng.getrandbits(32))))
    if isinstance(value, dict) and value:
        key = rng.choice(list(value))
        return value | {key: _varied(value[key], rng, landmarks)}
    if isinstance(value, list | tuple) and value:
        at = rng.randrange(len(value))
        return type(value)([*value[:at], _varied(value[at], rng, landmarks), *value[at + 1 :]])
    if isinstance(value, str) and len(set(value)) > 1:
        return "".join(rng.choices(value, k=len(value)))  # only characters that the tests use
    return value


def _varied_array(array: Any, rng: np.random.Generator) -> Any:
    whole = array.dtype.kind in "iu"
    noise = rng.integers(0, 4, array.shape) if whole else rng.uniform(0.5, 1.5, array.shape)
    if array.ndim == 2 and len(array) == len(array.T):
        noise = np.triu(noise) + np.triu(noise, 1).T
    changes = [
        lambda: array + noise if whole else array * noise,
        lambda: np.sort(array + noise, axis=0),
        lambda: array * 3,
        lambda: array + int(rng.integers(1, 9)),
        lambda: array * rng.integers(1, 6, array.shape[-1]),
        lambda: array - array.max() // 2 - 1 if array.dtype.kind in "if" else array,
        lambda: rng.permutation(array),
        lambda: rng.permutation(array, axis=-1),
        lambda: array[:-1] if len(array) > 2 else array,
    ]
    with np.errstate(all="ignore"):
        return changes[rng.integers(len(changes))]()  # type: ignore[no-untyped-call]
