"""Plain data as bytes. Reading trusts nothing: it builds only the types below, in bounded time and memory.

A frame is two lengths, a JSON tree, and the bytes of the tree's arrays in order. In the tree, None, booleans,
strings, floats and small integers stand for themselves; everything else is a list that starts with a tag.

A frame's `parts` are its mutable containers, in the order in which they end. One that is met twice is written in
full each time, under its number: it arrives as one object, yet a small frame cannot become a large value. A reply
starts from its request's parts, which is how changes to them, and the parts themselves, come back.
"""

import io
import json
import struct
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from datetime import timedelta
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache
from importlib import import_module
from typing import IO, Any

from grader.sandbox.values import CLASSES, MAPPINGS, TEXTUAL, Record, copy_into, package_of, special_float

MAX_BYTES = 256_000_000
MAX_ITEMS = 2_000_000  # outside arrays
MAX_DEPTH = 100
MAX_DIGITS = 100_000  # hexadecimal, in one integer
_MAX_FRACTION_DIGITS = 1000  # reducing a fraction takes quadratic time
_MAX_COLLISIONS = 256  # keys with one hash

_LENGTHS = struct.Struct("<QQ")
_AS_THEY_ARE = {type(None), bool, str, float}
_PLAIN_NODES = {*_AS_THEY_ARE, int}
_COLLECTION_TYPES = list, tuple, set, frozenset
_TAGS: dict[type, str] = {kind: kind.__name__ for kind in _COLLECTION_TYPES}
_COLLECTIONS = {tag: kind for kind, tag in _TAGS.items()}
_PARSERS = {kind.__name__: parse for kind, (_, parse) in TEXTUAL.items()}
_MUTABLE = {"list", "set", "deque", "defaultdict", "array", "objects", "bytearray", "table", *MAPPINGS}
# What `json.dumps` makes anew on each call, which takes longer than writing a short message.
_json_pieces = json.encoder.c_make_encoder(  # type: ignore[attr-defined]
    None, None, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)
_read_json = json.JSONDecoder(parse_constant=special_float).raw_decode
_LONG_INTEGER = 2**63  # from which one is written as text
_MALFORMED = ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RuntimeError, struct.error
_EXTENDABLE = int, float, str, bytes, list, tuple, set, frozenset, dict, deque, Enum
_TOO_DEEP = f"is nested more than {MAX_DEPTH} deep, or contains itself"
_PLAIN_PACKAGES = {*sys.stdlib_module_names, "numpy", "grader"}


class WireError(Exception):
    """A value is past a limit, or a frame is malformed."""


def encode(value: Any, refer: Callable[[Any], Any], parts: list[Any] | None = None) -> bytes:
    """A frame. `refer` gives a handle for each object that is not plain data, and only the handle crosses."""
    writer = _Writer(refer, [] if parts is None else parts)
    tree = "".join(_json_pieces(writer.write(value, 0), 0)).encode()
    size = sum(map(len, writer.buffers))
    _check_size(len(tree) + size, tree)
    return b"".join([_LENGTHS.pack(len(tree), size), tree, *writer.buffers])


def streams(reading: int, writing: int) -> tuple[IO[bytes], IO[bytes]]:
    """For two descriptors, with fewer system calls than `open` makes."""
    return io.BufferedReader(io.FileIO(reading, "r")), io.BufferedWriter(io.FileIO(writing, "w"))


def read_frame(stream: IO[bytes]) -> bytes:
    """The next frame, or EOFError."""
    head = stream.read(_LENGTHS.size)
    if len(head) == _LENGTHS.size:
        size = sum(_LENGTHS.unpack(head))
        _check_size(size)
        if len(body := stream.read(size)) == size:
            return head + body
    raise EOFError


def decode(frame: bytes, resolve: Callable[[Any], Any], parts: list[Any] | None = None) -> Any:
    """The value in a frame, or WireError. `resolve` gives what a handle stands for."""
    try:
        end = _LENGTHS.size + _LENGTHS.unpack_from(frame)[0]
        tree = frame[_LENGTHS.size : end]
        _check_size(len(frame) - _LENGTHS.size, tree)
        reader = _Reader(memoryview(frame)[end:], resolve, [] if parts is None else parts)
        return reader.root(tree.decode())
    except _MALFORMED as error:
        raise WireError("is not plain data") from error


def arguments(keywords: tuple[str, ...] | None, values: list[Any]) -> tuple[list[Any], dict[str, Any]]:
    """A request is one flat tuple: an operation, the `keywords` of its last few values, and the `values`."""
    if not keywords:
        return values, {}
    return values[: -len(keywords)], dict(zip(keywords, values[-len(keywords) :], strict=True))


def is_reference(frame: bytes) -> bool:
    return frame.startswith(b'["reference"', _LENGTHS.size)


def is_message(frame: bytes, name: bytes) -> bool:
    """Whether it holds a tuple that starts with this name."""
    return frame.startswith(b'["tuple",["' + name + b'"', _LENGTHS.size)


@cache
def _late(module: str) -> Any:
    """`arrays` or `frames`, which load numpy and pandas."""
    return import_module(f"grader.sandbox.{module}")


@lru_cache(maxsize=256)
def _has_behaviour(kind: type) -> bool:
    """Whether a subclass of plain data has methods or members of its own, which a copy would lack."""
    added = [base for base in kind.__mro__ if package_of(base) not in _PLAIN_PACKAGES]
    if issubclass(kind, Enum):
        return bool(added)
    members = (member for base in added for member in vars(base).items())
    return any(callable(value) or not name.startswith("_") for name, value in members)


def _check_size(size: int, tree: bytes = b"") -> None:
    if size > MAX_BYTES:
        raise WireError(f"is larger than {MAX_BYTES // 10**6} MB")
    if len(tree) > MAX_ITEMS and sum(map(tree.count, (b",", b"[", b"{"))) > MAX_ITEMS:
        raise WireError(f"holds more than {MAX_ITEMS:,} items outside arrays")


class _Writer:
    def __init__(self, refer: Callable[[Any], Any], parts: list[Any]) -> None:
        self.refer, self.parts = refer, parts
        self.buffers: list[Any] = []
        self.numbers: dict[int, int] = {}  # by `id`
        for number, part in enumerate(parts):
            self.numbers[id(part)] = number
        self.once: dict[int, list[Any]] = {}  # the node of each part that has been met only once

    def write(self, value: Any, depth: int) -> Any:
        """Only `type` is asked what a value is: a stand-in or a mock may give `isinstance` another class."""
        kind = type(value)
        if kind in _AS_THEY_ARE:
            return value
        if kind is int:
            return value if abs(value) < _LONG_INTEGER else ["int", hex(value)]
        if kind is tuple:
            return ["tuple", self.items(value, depth)]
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
        kind: Any = type(value)
        if kind is list:  # the usual cases first
            return ["list", self.items(value, depth)]
        if kind is dict:
            return ["dict", self.items(value, depth), self.items(value.values(), depth)]
        if (numpy := sys.modules.get("numpy")) and issubclass(kind, (numpy.ndarray, numpy.generic)):
            return self.array(value, numpy, depth)
        if issubclass(kind, tuple) and hasattr(value, "_fields"):
            return self.record(value, depth)
        if issubclass(kind, _EXTENDABLE):
            return self.reference(value) if _has_behaviour(kind) else self.as_its_base(value, depth)
        if kind is not type and callable(value):
            return self.reference(value)
        if "pandas" in sys.modules and any(package_of(base) == "pandas" for base in kind.__mro__):
            return self.pandas(value, depth)
        return self.other(value)

    def reference(self, value: Any) -> Any:
        return ["reference", self.refer(value)]

    def record(self, value: Any, depth: int) -> Any:
        if issubclass(type(value), Record) and value._origin is not None:
            return self.reference(value._origin)
        kind: Any = type(value)
        record = ["record", value._fields, self.items(value, depth)]
        return [*record, self.refer(value)] if _has_behaviour(kind) else record

    def as_its_base(self, value: Any, depth: int) -> Any:
        if isinstance(value, deque):
            return ["deque", self.items(value, depth), value.maxlen]
        if isinstance(value, _COLLECTION_TYPES):
            return [_TAGS[next(filter(_TAGS.get, type(value).__mro__))], self.items(value, depth)]
        if isinstance(value, dict):
            entries = self.items(value, depth), self.items(value.values(), depth)
            if isinstance(value, defaultdict):
                return ["defaultdict", *entries, self.write(value.default_factory, depth)]
            return [next(tag for tag, base in MAPPINGS.items() if isinstance(value, base)), *entries]
        if isinstance(value, bytes):
            return self.buffer("bytes", value)
        if isinstance(value, int):
            return self.write(int(value), depth)
        return value if isinstance(value, str | float) else self.reference(value)

    def buffer(self, tag: str, data: bytes | bytearray) -> Any:
        self.buffers.append(data)
        return [tag, len(data)]

    def pandas(self, value: Any, depth: int) -> Any:
        frames = _late("frames")
        if not (parts := frames.take_apart(value)):
            return self.reference(value)
        return ["table" if isinstance(value, frames.MUTABLE) else "pandas", self.items(parts, depth)]

    def other(self, value: Any) -> Any:
        kind: Any = type(value)
        if issubclass(kind, bytearray):
            return self.buffer("bytearray", value)
        if issubclass(kind, complex):
            return ["complex", value.real, value.imag]
        if Fraction in kind.__mro__:
            return ["fraction", hex(value.numerator), hex(value.denominator)]
        if kind is range and len(value[: MAX_ITEMS + 1]) <= MAX_ITEMS:
            return ["range", value.start, value.stop, value.step]
        if kind is slice and {type(value.start), type(value.stop), type(value.step)} <= _PLAIN_NODES:
            return ["slice", value.start, value.stop, value.step]
        if issubclass(kind, timedelta):
            return ["timedelta", value.days, value.seconds, value.microseconds]
        if kind is type and value in CLASSES.values():
            return ["class", value.__name__]
        if kind.__module__ == "numpy.dtypes" and _late("arrays").is_plain(value.str):
            return ["dtype", value.str]
        if value is NotImplemented or value is Ellipsis:
            return [repr(value)]
        for base, (write, _) in TEXTUAL.items():
            if issubclass(kind, base):
                return [base.__name__, write(value)]
        return self.reference(value)

    def items(self, values: Iterable[Any], depth: int) -> list[Any]:
        if depth >= MAX_DEPTH:
            raise WireError(_TOO_DEEP)
        nodes = []
        for item in values:  # for a few items, a loop is faster than a comprehension
            nodes.append(item if type(item) in _AS_THEY_ARE else self.write(item, depth + 1))
        return nodes

    def array(self, value: Any, numpy: Any, depth: int) -> Any:
        """A subclass crosses as a bare array, so an overridden `==` stays behind."""
        if type(value) is numpy.float64:  # common in long lists, where a small array for each would be slow
            return ["float64", float(value)]
        array, arrays = numpy.asarray(value), _late("arrays")
        if array.dtype.names:  # a copy would lose the names of its fields
            return self.reference(value)
        if type(value) is not numpy.ndarray and hasattr(value, "mask"):
            return ["masked", self.items([array, numpy.ma.getmaskarray(value).view()], depth)]
        if not arrays.is_plain(dtype := array.dtype.str):
            return ["objects", array.shape, self.items(array.ravel().tolist(), depth)]
        self.buffers.append(arrays.to_bytes(array))
        if isinstance(value, numpy.generic):
            return ["scalar", array.shape, dtype]
        is_plain = value is array and value.base is None and value.flags.carray
        if not is_plain and (traits := arrays.traits_of(value, self.numbers)):
            return ["array", array.shape, dtype, traits]
        return ["array", array.shape, dtype]


class _Reader:
    def __init__(self, data: memoryview, resolve: Callable[[Any], Any], parts: list[Any]) -> None:
        self.data = data
        self.resolve = resolve
        self.parts = parts
        self.given = len(parts)  # those that came with the request
        self.first: dict[int, Any] = {}  # each shared part's node

    def root(self, text: str) -> Any:
        node, end = _read_json(text)
        if end != len(text):
            raise ValueError("more than one tree")
        return self.items([node], depth=-1)[0]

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
            case ["reference", handle]:
                return self.resolve(handle)
            case ["float64", float(number)]:
                return _late("arrays").float64(number)
            case ["array" | "scalar" as tag, shape, dtype] if type(shape) is list:
                array = _late("arrays").from_bytes(shape, dtype, self.take)
                return array[()] if tag == "scalar" else array
            case ["array", list(shape), dtype, dict(traits)]:
                array = _late("arrays").from_bytes(shape, dtype, self.take)
                return _late("arrays").with_traits(array, traits, self.parts)
            case [str(tag), list(keys), list(values)] if tag in MAPPINGS:
                entries = dict(zip(self.keys(keys, depth), self.items(values, depth), strict=True))
                return entries if tag == "dict" else MAPPINGS[tag](entries)
            case ["shared", int(number), [str(tag), *_] as inner] if tag in _MUTABLE:
                return self.shared(number, inner, depth)
            case ["deque", list(items), None | int() as most]:
                return deque(self.items(items, depth), most)
            case ["defaultdict", keys, values, factory]:
                entries = self.node(["dict", keys, values], depth)
                return defaultdict(self.items([factory], depth)[0], entries)
            case ["record", list(fields), list(items), *origin]:
                source = self.node(["reference", *origin], depth) if origin else None
                return Record.of(fields, self.items(items, depth), source)
            case ["set" | "frozenset" as tag, list(items)]:
                return _COLLECTIONS[tag](self.keys(items, depth))
            case ["objects", list(shape), list(items)]:
                return _late("arrays").from_objects(shape, self.items(items, depth))
            case ["masked", list(items)]:
                return _late("arrays").masked(*self.items(items, depth))
            case ["table" | "pandas", list(parts)]:
                return _late("frames").build(tuple(self.items(parts, depth)))
            case ["dtype", str(name)]:
                return _late("arrays").dtype_named(name)
            case ["slice", *bounds] if set(map(type, bounds)) <= _PLAIN_NODES:
                return slice(*bounds)
            case ["NotImplemented"]:
                return NotImplemented
            case ["Ellipsis"]:
                return Ellipsis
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

    def items(self, nodes: Iterable[Any], depth: int) -> list[Any]:
        if depth >= MAX_DEPTH:
            raise WireError(_TOO_DEEP)
        values = []
        for node in nodes:
            if type(node) in _PLAIN_NODES:
                values.append(node)
                continue
            values.append(self.node(node, depth + 1))
            if node[0] in _MUTABLE:
                self.parts.append(values[-1])
        return values

    def keys(self, nodes: list[Any], depth: int) -> list[Any]:
        keys = self.items(nodes, depth)
        if len(keys) > _MAX_COLLISIONS and max(Counter(map(hash, keys)).values()) > _MAX_COLLISIONS:
            raise ValueError("keys that share a hash take quadratic time to store")
        return keys

    def take(self, size: int) -> memoryview:
        """Bytes are used once, so a small frame cannot become a large value."""
        if not 0 <= size <= len(self.data):
            raise ValueError("too few bytes")
        taken, self.data = self.data[:size], self.data[size:]
        return taken


def _integer(digits: str, limit: int = MAX_DIGITS) -> int:
    if len(digits) > limit:
        raise WireError(f"holds a number of more than {limit:,} hexadecimal digits")
    return int(digits, 16)
