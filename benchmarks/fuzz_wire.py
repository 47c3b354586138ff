"""Fuzzes the reader of the sandbox's wire format, which must raise nothing but WireError. It needs atheris.

    python benchmarks/fuzz_wire.py CORPUS_FOLDER -max_total_time=600 -timeout=10

An input is a frame's JSON tree. The folder is seeded with one of each kind of value. Each other exception is
printed once, with its input, and the run goes on; libFuzzer itself stops at a crash, a hang or 2 GB.
"""

import json
import random
import struct
import sys
import warnings
from collections import Counter, defaultdict, deque, namedtuple
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import atheris
import numpy as np
import pandas as pd

with atheris.instrument_imports(include=["grader.sandbox"]):
    from grader.sandbox import arrays, frames, wire  # noqa: F401

LENGTHS = struct.Struct("<QQ")
BUFFERS = bytes(4096)
EXTREMES = [None, True, -1, 0, 1, 2**31, 2**63, 10**30, 1e308, float("nan"), "", "a", [], ["reference", 0]]


def samples():
    row = [1]
    days = pd.date_range("2024-01-01", periods=2)
    yield from ([row, row], {1: {2}}, deque([b"a"], 2), defaultdict(list), Counter("ab"), bytearray(2), 2**99)
    yield from (Fraction(1, 3), Decimal("1.5"), 1j, range(3), slice(1, 2), timedelta(1), datetime.now(UTC))
    yield from (namedtuple("P", "x y")(1, 2), np.eye(2), np.array(["a"]), np.array([None]), np.dtype(int))
    yield from (np.ma.array([1], mask=[True]), np.float32(1), days, days.tz_localize("Europe/Paris"), days[0])
    yield from (days.to_period(), pd.interval_range(0, 2), pd.MultiIndex.from_tuples([(1, "a")]), pd.NA)
    for dtype in ("category", "Int64", "string", "Sparse[int]", object):
        yield pd.DataFrame({"a": pd.Series([1, 2]).astype(dtype)})
    yield pd.Series([1.0], name="a")


def tree_of(value):
    frame = wire.encode(value, id)
    return frame[LENGTHS.size : LENGTHS.size + LENGTHS.unpack_from(frame)[0]]


def lists_in(node):
    if isinstance(node, list) and node:
        yield node
        for child in node:
            yield from lists_in(child)


TREES = list(map(tree_of, samples()))
PIECES = [json.dumps(piece) for tree in TREES for node in lists_in(json.loads(tree)) for piece in node]
PIECES += map(json.dumps, EXTREMES * 10)


def mutate(data, most, seed):
    """Changing bytes seldom leaves JSON, so two times in three one node is swapped for another."""
    generator = random.Random(seed)
    try:
        tree = json.loads(data)
        node = generator.choice(list(lists_in(tree)))
    except (ValueError, IndexError, RecursionError):
        return generator.choice(TREES)[:most]
    if generator.randrange(3) == 0:
        return atheris.Mutate(data, most)
    node[generator.randrange(len(node))] = json.loads(generator.choice(PIECES))
    return json.dumps(tree).encode()[:most]


seen = set()


def read(tree):
    try:
        wire.decode(LENGTHS.pack(len(tree), len(BUFFERS)) + tree + BUFFERS, lambda handle: object())
    except wire.WireError:
        pass
    except Exception as error:
        if type(error) not in seen:
            seen.add(type(error))
            print(f"FOUND {error!r}: {tree!r}", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for number, tree in enumerate(TREES):
        Path(sys.argv[1], f"seed{number}").write_bytes(tree)
    atheris.Setup(sys.argv, read, custom_mutator=mutate)
    atheris.Fuzz()
