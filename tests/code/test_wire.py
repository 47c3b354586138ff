import io
import json
import random
import struct
from collections import Counter, defaultdict, deque
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from grader.sandbox import wire

LEAVES = [
    *(None, True, -7, 2**200, 0.1, float("nan"), -0.0, "λ\ud800", b"\0", bytearray(b"a"), 1 - 2j),
    *(
        Fraction(-1, 3),
        range(1, 9, 2),
        {1, (2, 3)},
        frozenset("a"),
        np.float32(1.5),
        np.bool_(True),
        np.str_("a"),
    ),
    *(
        np.arange(6).reshape(2, 3).T,
        np.zeros((0, 3)),
        np.array(2j),
        np.array(["ab", "c"]),
        np.array([1], ">i2"),
    ),
    *(np.array([None, [1]], object), np.array(["2020-01-02"], "M8[D]")),
    *(
        Decimal("-1.10E+5"),
        datetime(2024, 1, 2, tzinfo=UTC),
        timedelta(-1, 2),
        Counter("aab"),
        defaultdict(int),
    ),
]


def value(rng, depth=3):
    if not depth or rng.random() < 0.3:
        return rng.choice(LEAVES)
    items = [value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return rng.choice([list, tuple, deque, lambda items: dict(enumerate(items))])(items)


def frame(tree, data=b""):
    text = tree.encode() if isinstance(tree, str) else json.dumps(tree).encode()
    return struct.pack("<QQ", len(text), len(data)) + text + data


def test_plain_data_comes_back_the_same():
    rng = random.Random(0)
    for sent in [*LEAVES, *(value(rng) for _ in range(300))]:
        assert repr(wire.decode(wire.read_frame(io.BytesIO(wire.encode(sent, id))), int)) == repr(sent)


def test_a_damaged_frame_raises_only_the_wires_own_error():
    rng, refused = random.Random(1), 0
    for _ in range(5000):
        data = bytearray(wire.encode(value(rng), id))
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice(b'0123456789-[]{}",.eOV\xff')
        try:
            wire.decode(bytes(data), int)
        except wire.WireError:
            refused += 1
    assert 2500 < refused < 5000


@pytest.mark.parametrize(
    "bad",
    [
        frame(["array", [1], "|O8"], bytes(8)),
        frame(["array", [10**9], "<f8"]),
        frame(["array", [10**15, 0], "<f8"]),
        frame(["array", [-1], "<f8"], bytes(8)),
        frame(["array", [1], "<U1"], b"\xff" * 4),
        frame(["list", [["bytes", 8], ["bytes", 8]]], bytes(8)),
        frame(["range", 0, 10**18, 1]),
        frame(["int", "f" * (wire.MAX_DIGITS + 1)]),
        frame(["set", [n * (2**61 - 1) for n in range(300)]]),
        frame(["dict", [["list", []]], [1]]),
        frame(["Decimal", "1e999999999"]),
        frame(["array", [1], "<m8[0s]"], bytes(8)),  # numpy would divide by this unit
        frame(["class", "type"]),
        frame(["pandas", ["zoned", ["array", [1], "<M8[us]"], "Europe"]], bytes(8)),
        frame(["masked", [["array", [1], "<i8"], ["array", [0], "|b1"]]], bytes(8)),
        frame(
            ["pandas", ["index", ["pandas", ["periods", ["array", [], "<i8"], "period[D]"]], None]], bytes(8)
        ),
        frame(["record", ["__array_interface__"], [1]]),
        frame(["list", [["shared", 0, ["list", [1, 2, 3]]], ["shared", 0, ["list", []]]]]),
        frame(["list", [["list", [1, 2, 3]], ["shared", 0, ["list", []]]]]),
        frame("[" * 10**5),
        frame('["list",[' + "0," * wire.MAX_ITEMS + "0]]"),
    ],
    ids=range(21),
)
def test_a_frame_that_would_cost_too_much_or_hold_pointers_is_refused(bad):
    with pytest.raises(wire.WireError):
        wire.decode(bad, int)


def test_the_limits_lie_where_they_are_said_to():
    nested = 0
    for _ in range(wire.MAX_DEPTH):
        nested = [nested]
    assert wire.decode(wire.encode(nested, id), int) == nested
    with pytest.raises(wire.WireError, match="nested"):
        wire.encode([nested], id)
    with pytest.raises(EOFError):
        wire.read_frame(io.BytesIO(struct.pack("<QQ", 0, wire.MAX_BYTES)))
    with pytest.raises(wire.WireError, match="256 MB"):
        wire.read_frame(io.BytesIO(struct.pack("<QQ", 1, wire.MAX_BYTES)))
