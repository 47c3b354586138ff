"""Turns DeBERTa-v3's published weights into an 8-bit ONNX network, so that it runs without torch."""

import json
import shutil
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from grader.prose.model import HEAD_SIZE, LAYERS, SKIM_LAYERS
from grader.prose.runtime import LARGEST_INT8, PROBE_WIDTH, ZERO_POINT

_MAX_INLINE_BYTES = 1024  # larger constants go to the weights file
_PAGE_BYTES = 4096
_EPSILON = 1e-7
_CONTRIB = {"FusedMatMul", "Gelu", "MatMulIntegerToFloat"}


def convert(source: Path, target: Path) -> None:
    """Fill `target` with two networks, so that the lower layers can be run alone.

    The lower gives the states after SKIM_LAYERS. From those, the upper gives the entailment logits and the
    states after each of LAYERS.
    """
    config = json.loads((source / "config.json").read_bytes())
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    with (target / "weights.bin").open("wb") as blob:
        lower = _Graph(source / "model.safetensors", blob, config["hidden_size"])
        np.save(target / "words.npy", lower.weight("deberta.embeddings.word_embeddings.weight", "f2"))
        state = lower.norm("states", "deberta.embeddings.LayerNorm")
        for index in range(SKIM_LAYERS):
            state = lower.layer(state, f"deberta.encoder.layer.{index}")
        lower.save(target / "lower.onnx", [state])

        upper = _Graph(source / "model.safetensors", blob, config["hidden_size"])
        state = "states"
        kept = []
        for index in range(SKIM_LAYERS, config["num_hidden_layers"]):
            state = upper.layer(state, f"deberta.encoder.layer.{index}")
            if index + 1 in LAYERS:
                kept.append(state)
        first_token = upper.op("Gather", state, np.array([0]))
        pooled = upper.op("Gelu", upper.dense(first_token, "pooler.dense"))
        upper.save(target / "upper.onnx", [upper.dense(pooled, "classifier"), *kept])


def overflow_probe() -> onnx.ModelProto:
    """The product in `dense8` with the largest weights. It is shipped ready, as onnx is slow to import."""
    constants: dict[str, NDArray[Any]] = {
        "weights": np.full((PROBE_WIDTH, 1), LARGEST_INT8, np.int8),
        "one": np.ones((), np.float32),
        "zero": np.array(ZERO_POINT, np.uint8),
    }
    operands = ["bytes", "weights", "one", "one", "zero"]
    product = helper.make_node("MatMulIntegerToFloat", operands, ["sums"], domain="com.microsoft")
    inputs = [helper.make_tensor_value_info("bytes", TensorProto.UINT8, ["rows", PROBE_WIDTH])]
    results = [helper.make_tensor_value_info("sums", TensorProto.FLOAT, None)]
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    return _model(helper.make_graph([product], "overflow", inputs, results, tensors))


def _model(body: onnx.GraphProto) -> onnx.ModelProto:
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(body, ir_version=9, opset_imports=opsets)


class _Graph:
    """Each method adds nodes and returns the name of its result."""

    def __init__(self, weights: Path, blob: BinaryIO, width: int) -> None:
        self.weights = weights
        self.blob = blob
        self.width = width
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.by_key = self.op("Transpose", "distances", perm=[0, 2, 1])
        rows = self.weight("deberta.encoder.rel_embeddings.weight")
        rows = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + _EPSILON)
        scale, shift = self.affine("deberta.encoder.LayerNorm")
        self.positions = rows * scale + shift

    def save(self, path: Path, outputs: list[str]) -> None:
        info = helper.make_tensor_value_info
        inputs = [
            info("states", TensorProto.FLOAT, ["tokens", self.width]),
            info("buckets", TensorProto.INT32, ["buckets"]),
            info("distances", TensorProto.INT32, ["heads", "tokens", "tokens"]),
        ]
        results = [info(name, TensorProto.FLOAT, None) for name in outputs]
        onnx.save(_model(helper.make_graph(self.nodes, "deberta", inputs, results, self.constants)), path)

    def weight(self, name: str, dtype: str = "f4") -> NDArray[Any]:
        with safe_open(self.weights, "np") as file:  # each time, so that pages already read are let go
            return np.asarray(file.get_tensor(name), dtype)

    def affine(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def constant(self, value: Any) -> str:
        tensor = numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}")
        if (length := len(tensor.raw_data)) > _MAX_INLINE_BYTES:
            self.blob.write(bytes(-self.blob.tell() % _PAGE_BYTES))  # aligned, so that it can be mapped
            place = {"location": "weights.bin", "offset": self.blob.tell(), "length": length}
            self.blob.write(tensor.raw_data)
            tensor = TensorProto(name=tensor.name, dims=tensor.dims, data_type=tensor.data_type)
            tensor.data_location = TensorProto.EXTERNAL
            for key, where in place.items():
                tensor.external_data.add(key=key, value=str(where))
        self.constants.append(tensor)
        return str(tensor.name)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"n{len(self.nodes)}"
        domain = "com.microsoft" if kind in _CONTRIB else None
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.affine(name), epsilon=_EPSILON)

    def dense(self, x: str, name: str) -> str:
        weight, bias = self.affine(name)
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def dense8(self, x: str, name: str) -> str:
        """Each token has its own scale: DeBERTa's few huge activations would flatten a shared one."""
        weight, bias = self.affine(name)
        one, zero = np.float32(1), np.uint8(ZERO_POINT)
        steps = np.abs(weight).max(axis=1) / LARGEST_INT8
        rounded = np.rint(weight.T / steps).astype(np.int8)
        largest = self.op("ReduceMax", self.op("Abs", x), np.array([1]))
        step = self.op("Mul", largest, np.float32(1 / LARGEST_INT8))
        x = self.op("QuantizeLinear", self.op("Div", x, step), one, zero)
        product = self.op("MatMulIntegerToFloat", x, rounded, one, steps, zero)
        return self.op("Add", self.op("Mul", product, step), bias)

    def layer(self, x: str, name: str) -> str:
        attended = self.dense8(self.attend(x, f"{name}.attention.self"), f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", x, attended), f"{name}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.dense8(x, f"{name}.intermediate.dense"))
        x = self.op("Add", x, self.dense8(inner, f"{name}.output.dense"))
        return self.norm(x, f"{name}.output.LayerNorm")

    def attend(self, x: str, name: str) -> str:
        """Disentangled attention: word to word, word to distance, and distance to word."""
        shape = (-1, self.width // HEAD_SIZE, HEAD_SIZE)

        def heads(role: str) -> str:
            flat = self.dense8(x, f"{name}.{role}_proj")
            return self.op("Transpose", self.op("Reshape", flat, np.array(shape)), perm=[1, 0, 2])

        def dot(left: str, right: str) -> str:
            return self.op("FusedMatMul", left, right, transB=1, alpha=(3 * HEAD_SIZE) ** -0.5)

        def by_distance(tokens: str, role: str, distances: str) -> str:
            weight, bias = self.affine(f"{name}.{role}_proj")
            table = (self.positions @ weight.T + bias).reshape(shape).transpose(1, 0, 2)
            scores = dot(tokens, self.op("Gather", table, "buckets", axis=1))
            return self.op("GatherElements", scores, distances, axis=2)

        query, key = heads("query"), heads("key")
        scores = self.op("Add", dot(query, key), by_distance(query, "key", "distances"))
        reverse = self.op("Transpose", by_distance(key, "query", self.by_key), perm=[0, 2, 1])
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, reverse)), heads("value"))
        return self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), np.array([-1, self.width]))
