"""Plain data as bytes. Reading trusts nothing: it builds only the types below, in bounded time and memory.

A frame is two lengths, a JSON tree, and the bytes of the tree's arrays in order. In the tree, None, booleans,
strings, floats and small integers stand for themselves; everything else is a list that starts with a tag.

A frame's `parts` are its mutable containers, in the order in which they end. One that is met twice is written in
full each time, under its number: it arrives as one object, yet a small frame cannot become a large value. A reply
starts from its request's parts, which is how changes to them, and the parts themselves, come back.
"""

import json
import math
import re
import struct
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from datetime import timedelta
from enum import Enum
from fractions import Fraction
from typing import IO, Any

import numpy as np

from grader.sandbox.values import CLASSES, MAPPINGS, MODULE, TEXTUAL, Record, copy_into

MAX_BYTES = 256_000_000
MAX_ITEMS = 2_000_000  # outside arrays
MAX_DEPTH = 100
MAX_DIGITS = 100_000  # hexadecimal, in one integer
_MAX_FRACTION_DIGITS = 1000  # reducing a fraction takes quadratic time
_MAX_COLLISIONS = 256  # keys with one hash
_MAX_DIMENSIONS = 32

_LENGTHS = struct.Struct("<QQ")
_AS_THEY_ARE = {type(None), bool, str, float}
_PLAIN_NODES = {*_AS_THEY_ARE, int}
_COLLECTION_TYPES = list, tuple, set, frozenset
_TAGS: dict[type, str] = {kind: kind.__name__ for kind in _COLLECTION_TYPES}
_COLLECTIONS = {tag: kind for kind, tag in _TAGS.items()}
_PARSERS = {kind.__name__: parse for kind, parse in TEXTUAL.items()}
_MUTABLE = {"list", "set", "deque", "defaultdict", "array", "objects", "bytearray", *MAPPINGS}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_DTYPE = re.compile(r"[<>|][biufcSUMm][1-9]\d{0,7}(\[(?!0)\w{1,4}\])?")


class WireError(Exception):
    """A value is past a limit, or a frame is malformed."""


def encode(value: Any, refer: Callable[[Any], int], parts: list[Any] | None = None) -> bytes:
    """A frame. `refer` numbers each object that is not plain data, and only the number crosses."""
    writer = _Writer(refer, [] if parts is None else parts)
    tree = _to_json(writer.write(value, 0)).encode()
    size = sum(map(len, writer.buffers))
    _check_size(len(tree) + size, tree)
    return b"".join([_LENGTHS.pack(len(tree), size), tree, *writer.buffers])


def read_frame(stream: IO[bytes]) -> bytes:
    """The next frame, or EOFError."""
    head = stream.read(_LENGTHS.size)
    if len(head) == _LENGTHS.size:
        size = sum(_LENGTHS.unpack(head))
        _check_size(size)
        if len(body := stream.read(size)) == size:
            return head + body
    raise EOFError


def decode(frame: bytes, resolve: Callable[[int], Any], parts: list[Any] | None = None) -> Any:
    """The value in a frame, or WireError. `resolve` gives what a reference's number stands for."""
    try:
        end = _LENGTHS.size + _LENGTHS.unpack_from(frame)[0]
        tree = frame[_LENGTHS.size : end]
        _check_size(len(frame) - _LENGTHS.size, tree)
        reader = _Reader(memoryview(frame)[end:], resolve, [] if parts is None else parts)
        return reader.read(json.loads(tree.decode()), 0)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError, struct.error) as error:
        raise WireError("is not plain data") from error


def _check_size(size: int, tree: bytes = b"") -> None:
    if size > MAX_BYTES:
        raise WireError(f"is larger than {MAX_BYTES // 10**6} MB")
    if len(tree) > MAX_ITEMS and sum(map(tree.count, (b",", b"[", b"{"))) > MAX_ITEMS:
        raise WireError(f"holds more than {MAX_ITEMS:,} items outside arrays")


def _deeper(depth: int) -> int:
    if depth >= MAX_DEPTH:
        raise WireError(f"is nested more than {MAX_DEPTH} deep, or contains itself")
    return depth + 1


class _Writer:
    def __init__(self, refer: Callable[[Any], int], parts: list[Any]) -> None:
        self.refer, self.parts = refer, parts
        self.buffers: list[Any] = []
        self.numbers = {id(part): number for number, part in enumerate(parts)}
        self.once: dict[int, list[Any]] = {}  # the node of each part that has been met only once

    def write(self, value: Any, depth: int) -> Any:
        """A subclass crosses as its plain base, so an overridden `==` stays behind."""
        if type(value) in _AS_THEY_ARE:
            return value
        if type(value) is np.float64:  # common in long lists, where a small array for each would be slow
            return ["float64", float(value)]
        if type(value) is not int and isinstance(value, Enum) and type(value).__module__ == MODULE:
            return ["reference", self.refer(value)]  # even the student's IntEnum, which has a name
        if isinstance(value, int):
            return int(value) if -(2**63) < value < 2**63 else ["int", hex(value)]
        node = self.node(value, depth)
        if type(node) is not list or node[0] not in _MUTABLE:
            return node
        number = self.numbers.setdefault(id(value), len(self.parts))
        if number == len(self.parts):  # met for the first time
            self.parts.append(value)
            self.once[number] = node
            return node
        if first := self.once.pop(number, None):
            first[:] = "shared", number, first.copy()
        return ["shared", number, node]

    def node(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is list or kind is tuple:  # the usual cases first
            return [_TAGS[kind], self.items(value, depth)]
        if kind is dict:
            return ["dict", self.items(value, depth), self.items(value.values(), depth)]
        if kind is np.ndarray:
            return self.array(value, False, depth)
        own = kind.__module__ == MODULE  # the student's class
        if own and isinstance(value, list | dict | set | deque) and any(n[0] != "_" for n in vars(kind)):
            return ["reference", self.refer(value)]  # a copy would lack its methods
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            if (origin := getattr(value, "_origin", None)) is not None:
                return ["reference", self.refer(origin)]
            record = ["record", value._fields, self.items(value, depth)]
            return [*record, self.refer(value)] if own else record
        if isinstance(value, deque):
            return ["deque", self.items(value, depth), value.maxlen]
        if isinstance(value, _COLLECTION_TYPES):
            return [_TAGS[next(filter(_TAGS.get, kind.__mro__))], self.items(value, depth)]
        if isinstance(value, dict):
            entries = self.items(value, depth), self.items(value.values(), depth)
            if isinstance(value, defaultdict):
                return ["defaultdict", *entries, self.write(value.default_factory, depth)]
            return [next(tag for tag, base in MAPPINGS.items() if isinstance(value, base)), *entries]
        if hasattr(type(value), "__array__"):
            return self.array(np.asarray(value), isinstance(value, np.generic), depth)
        if isinstance(value, bytes | bytearray):
            self.buffers.append(value)
            return ["bytes" if isinstance(value, bytes) else "bytearray", len(value)]
        return self.other(value)

    def other(self, value: Any) -> Any:
        if isinstance(value, str | float):
            return value
        if isinstance(value, complex):
            return ["complex", value.real, value.imag]
        if isinstance(value, Fraction):
            return ["fraction", hex(value.numerator), hex(value.denominator)]
        if isinstance(value, range) and len(value[: MAX_ITEMS + 1]) <= MAX_ITEMS:
            return ["range", value.start, value.stop, value.step]
        if isinstance(value, timedelta):
            return ["timedelta", value.days, value.seconds, value.microseconds]
        if type(value) is type and CLASSES.get(value.__name__) is value:
            return ["class", value.__name__]
        base: Any = next((base for base in TEXTUAL if isinstance(value, base)), None)
        return [base.__name__, base.__str__(value)] if base else ["reference", self.refer(value)]

    def items(self, values: Iterable[Any], depth: int) -> list[Any]:
        depth = _deeper(depth)
        return [item if type(item) in _AS_THEY_ARE else self.write(item, depth) for item in values]

    def array(self, array: Any, scalar: bool, depth: int) -> Any:
        if not _DTYPE.fullmatch(dtype := array.dtype.str):
            return ["objects", array.shape, self.items(array.ravel().tolist(), depth)]
        self.buffers.append(array.ravel().view(np.uint8).data)
        return ["scalar" if scalar else "array", array.shape, dtype]


class _Reader:
    def __init__(self, data: memoryview, resolve: Callable[[int], Any], parts: list[Any]) -> None:
        self.data = data
        self.resolve = resolve
        self.parts = parts
        self.given = len(parts)  # those that came with the request
        self.first: dict[int, Any] = {}  # each shared part's node

    def read(self, node: Any, depth: int) -> Any:
        if type(node) in _PLAIN_NODES:
            return node
        value = self.node(node, depth)
        if node[0] in _MUTABLE:
            self.parts.append(value)
        return value

    def shared(self, number: int, node: list[Any], depth: int) -> Any:
        value = self.node(node, depth)
        if number in self.first:
            if self.first[number] != node:
                raise ValueError("not the same part")
        elif 0 <= number < self.given:
            copy_into(self.parts[number], value)
        elif number == len(self.parts):
            self.parts.append(value)
        else:
            raise ValueError("no such part")
        self.first[number] = node
        return self.parts[number]

    def node(self, node: Any, depth: int) -> Any:
        match node:
            case ["list" | "tuple" as tag, items] if type(items) is list:
                return _COLLECTIONS[tag](self.items(items, depth))
            case ["dict", [], []]:  # most calls' keyword arguments
                return {}
            case ["reference", index] if type(index) is int:
                return self.resolve(index)
            case ["float64", float(number)]:
                return np.float64(number)
            case ["array" | "scalar" as tag, list(shape), str(dtype)] if _DTYPE.fullmatch(dtype):
                array = self.array(shape, np.dtype(dtype))
                return array[()] if tag == "scalar" else array
            case [str(tag), list(keys), list(values)] if tag in MAPPINGS:
                entries = dict(zip(self.keys(keys, depth), self.items(values, depth), strict=True))
                return entries if tag == "dict" else MAPPINGS[tag](entries)
            case ["shared", int(number), [str(tag), *_] as inner] if tag in _MUTABLE:
                return self.shared(number, inner, depth)
            case ["deque", list(items), None | int() as most]:
                return deque(self.items(items, depth), most)
            case ["defaultdict", keys, values, factory]:
                entries = self.node(["dict", keys, values], depth)
                return defaultdict(self.read(factory, _deeper(depth)), entries)
            case ["record", list(fields), list(items), *origin]:
                source = self.node(["reference", *origin], depth) if origin else None
                return Record.of(fields, self.items(items, depth), source)
            case ["set" | "frozenset" as tag, list(items)]:
                return _COLLECTIONS[tag](self.keys(items, depth))
            case ["objects", list(shape), list(items)] if _count(shape) == len(items):
                return np.fromiter(self.items(items, depth), object, len(items)).reshape(shape)
            case ["bytes" | "bytearray" as tag, int(size)]:
                return (bytes if tag == "bytes" else bytearray)(self.take(size))
            case ["int", str(digits)]:
                return _integer(digits)
            case ["fraction", str(top), str(bottom)]:
                return Fraction(_integer(top, _MAX_FRACTION_DIGITS), _integer(bottom, _MAX_FRACTION_DIGITS))
            case ["complex", float(real), float(imaginary)]:
                return complex(real, imaginary)
            case ["range", int(start), int(stop), int(step)] if len(range(start, stop, step)) <= MAX_ITEMS:
                return range(start, stop, step)
            case ["timedelta", int(days), int(seconds), int(microseconds)]:
                return timedelta(days, seconds, microseconds)
            case [str(tag), str(text)] if tag in _PARSERS:
                return _PARSERS[tag](text)
            case ["class", str(name)]:
                return CLASSES[name]
        raise ValueError("unknown node")

    def items(self, nodes: list[Any], depth: int) -> list[Any]:
        depth = _deeper(depth)
        return [node if type(node) in _PLAIN_NODES else self.read(node, depth) for node in nodes]

    def keys(self, nodes: list[Any], depth: int) -> list[Any]:
        keys = self.items(nodes, depth)
        if len(keys) > _MAX_COLLISIONS and max(Counter(map(hash, keys)).values()) > _MAX_COLLISIONS:
            raise ValueError("keys that share a hash take quadratic time to store")
        return keys

    def array(self, shape: list[Any], dtype: Any) -> Any:
        data = self.take(_count(shape) * dtype.itemsize)
        if dtype.kind == "U" and np.frombuffer(data, dtype.byteorder + "u4").max(initial=0) > sys.maxunicode:
            raise ValueError("not a character")
        return np.frombuffer(data, dtype).reshape(shape).copy()

    def take(self, size: int) -> memoryview:
        """Bytes are used once, so a small frame cannot become a large value."""
        if not 0 <= size <= len(self.data):
            raise ValueError("too few bytes")
        taken, self.data = self.data[:size], self.data[size:]
        return taken


def _count(shape: list[Any]) -> int:
    if len(shape) > _MAX_DIMENSIONS or not all(type(side) is int and side >= 0 for side in shape):
        raise ValueError("not a shape")
    if 0 in shape and math.prod(filter(None, shape)) > MAX_ITEMS:
        raise ValueError("an empty array that would take for ever to walk")
    return int(math.prod(shape))


def _integer(digits: str, limit: int = MAX_DIGITS) -> int:
    if len(digits) > limit:
        raise WireError(f"holds a number of more than {limit:,} hexadecimal digits")
    return int(digits, 16)
