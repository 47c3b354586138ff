"""Opens a network in ONNX Runtime, so that its 8-bit products are exact on every processor.

Processors with AVX2 but no VNNI add pairs of products in 16 bits, which overflows. ONNX Runtime has an exact
mode, but that is slower even where it is not needed, so a tiny network finds out whether it is.
"""

import os
from pathlib import Path
from typing import Any

import numpy as np

PROBE = Path(__file__).with_name("overflow.onnx")  # written by `convert.overflow_probe`
PROBE_WIDTH = 64
LARGEST_INT8 = 127
ZERO_POINT = 128  # what stands for zero among unsigned bytes


def open_network(path: Path) -> Any:
    """A session for the network. Raises whatever ONNX Runtime does."""
    fast_mode_is_exact = is_exact(open_session(PROBE, exact_mode=False))
    return open_session(path, exact_mode=not fast_mode_is_exact)


def is_exact(probe: Any) -> bool:
    """Whether a session of PROBE gets the largest possible products right."""
    largest = np.full((PROBE_WIDTH, PROBE_WIDTH), ZERO_POINT + LARGEST_INT8, np.uint8)
    (sums,) = probe.run(None, {"bytes": largest})
    return bool(np.all(sums == PROBE_WIDTH * LARGEST_INT8**2))


def open_session(path: Path, *, exact_mode: bool) -> Any:
    # Its official builds report to Microsoft unless this is set before the import.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread and one pair per run, so that no result depends on what else is being graded.
    options.intra_op_num_threads = 1
    if exact_mode:
        options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
