"""The entailment model: fetched once, converted once, and loaded once in a process."""

import hashlib
import logging
import os
import platform
import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from huggingface_hub import constants
from numpy.typing import NDArray
from tokenizers import Tokenizer

from grader.cores import cores
from grader.prose.criteria import NoJudge
from grader.prose.runtime import open_network

NAME = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
REVISION = "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
LAYERS = (19, 21, 23, 24)  # whose states the head reads
SKIM_LAYERS = 12  # of 24; with fewer, a statement in other words did not stand out from its neighbours
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_WEIGHTS_SHA256 = "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b"
_FORMAT = 2  # raise it when `convert`, LAYERS or SKIM_LAYERS changes
HEAD_SIZE = 64  # the width of one attention head
_START, _END = 1, 2  # the tokens that frame a pair of texts
_EXACT_DISTANCE = 128  # between two tokens; greater ones share buckets
_MAX_DISTANCE = 511
_BUCKETS = 512
_MAX_READERS = 4  # each needs memory of its own
_LOADING = threading.Lock()
_DOWNLOAD_MB = 870
_log = logging.getLogger(__name__)  # a warning reaches the terminal, and the page shows the rest too

Array = NDArray[Any]


class Reading(NamedTuple):
    logits: Array  # entailment, neutral, contradiction
    premise: Array  # layers × tokens × width
    claim: Array


class Model:
    def __init__(self, folder: Path) -> None:
        self.lower = open_network(folder / "lower.onnx")
        self.upper = open_network(folder / "upper.onnx")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self.words = np.load(folder / "words.npy", mmap_mode="r")

    def tokens(self, text: str) -> list[int]:
        """Nothing is cut off, and a typed `[SEP]` cannot pass for the end of the answer."""
        encoding = self.tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None)
        return [token for token in encoding.ids if token > _END]

    def read(self, premise: list[int], claim: list[int]) -> Reading:
        reading, _ = self.read_and_skim(premise, claim)
        return reading

    def read_and_skim(self, premise: list[int], claim: list[int]) -> tuple[Reading, Array]:
        """With the premise's states after the lower layers, which the reading passes through anyway."""
        tokens = [_START, *premise, _END, *claim, _END]
        places = self._places(len(tokens))
        lower = self._lower_states(tokens, places)
        logits, *layers = self.upper.run(None, {"states": lower, **places})
        states = np.stack(layers)
        separator = 1 + len(premise)
        return Reading(logits[0], states[:, 1:separator], states[:, separator + 1 : -1]), lower[1:separator]

    def skim(self, text: Sequence[int]) -> Array:
        """Each token's state after the lower layers: half the work, and enough to tell what it is about."""
        tokens = [_START, *text, _END]
        return self._lower_states(tokens, self._places(len(tokens)))[1:-1]

    def _lower_states(self, tokens: list[int], places: dict[str, Array]) -> Array:
        (states,) = self.lower.run(None, {"states": self.words[tokens].astype(np.float32), **places})
        return np.asarray(states)

    def _places(self, length: int) -> dict[str, Array]:
        """The networks' inputs that say how far apart the tokens are."""
        buckets = _buckets(length)
        heads = self.words.shape[1] // HEAD_SIZE
        return {
            "buckets": np.arange(buckets.min(), buckets.max() + 1, dtype=np.int32),
            "distances": np.tile(buckets - buckets.min(), (heads, 1, 1)),
        }


def _buckets(length: int) -> Array:
    """DeBERTa's index of the distance between two tokens: exact up to 128, then logarithmic."""
    distance = np.arange(length)[:, None] - np.arange(length)
    ratio = np.maximum(abs(distance), _EXACT_DISTANCE) / _EXACT_DISTANCE
    steps = (_EXACT_DISTANCE - 1) * np.log(ratio) / np.log(_MAX_DISTANCE / _EXACT_DISTANCE)
    far = np.sign(distance) * (_EXACT_DISTANCE + np.ceil(steps))
    signed = np.where(abs(distance) <= _EXACT_DISTANCE, distance, far)
    return np.asarray(np.clip(signed + _BUCKETS // 2, 0, _BUCKETS - 1), np.int32)


def readers() -> int:
    """How many threads should run the model at once."""
    return min(cores(), _MAX_READERS)


def load() -> Model:
    """The model, or NoJudge. Only the first use on a machine needs the network."""
    with _LOADING:
        return _load(os.environ.get("GRADE_MODEL_DIR", ""))


@cache
def _load(local: str) -> Model:
    if reason := why_it_cannot_run():
        raise NoJudge(reason)
    folder = prepared_folder(local)
    try:
        if not folder.is_dir():
            _prepare(Path(local).expanduser() if local else _download(), folder)
    except OSError as error:
        raise NoJudge(f"The language model cannot be set up: {error}.") from error
    _log.info("Reading your answer with the language model.")
    try:
        return Model(folder)
    except Exception as error:  # onnxruntime's errors share no base class
        raise NoJudge(
            f"The language model cannot be loaded. Delete {folder} and try again. {error}"
        ) from error


def why_it_cannot_run() -> str:
    """Empty if it can. ONNX Runtime is installed only for the Pythons and processors that it is built for."""
    if find_spec("onnxruntime") and find_spec("onnx"):
        return ""
    return (
        f"The language model needs onnxruntime and onnx, which are not installed for Python "
        f"{platform.python_version()} on {platform.machine()}. "
        "Try `pip install onnxruntime onnx`; if that finds no build, use Python 3.13."
    )


def prepared_folder(local: str = "") -> Path:
    """Where the converted model is kept: beside the downloads, so that one cache holds both."""
    source = hashlib.sha256(os.fsencode(os.path.abspath(local))).hexdigest()[:8] if local else "hub"
    return Path(constants.HF_ASSETS_CACHE, "eigengrade", f"{REVISION[:8]}-{source}-{_FORMAT}")


def _download() -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        received = 0  # tqdm's own count stands still when there is no terminal to draw on
        shown = 0  # the most megabytes on any bar, since a file may have two

        def update(self, n: float | None = 1) -> Any:
            self.received += int(n or 0)
            if (megabytes := self.received // 10**6) > Bar.shown:
                Bar.shown = megabytes
                _log.info("Downloading the language model: %d of about %d MB.", megabytes, _DOWNLOAD_MB)
            return super().update(n)

    if not try_to_load_from_cache(NAME, "model.safetensors", revision=REVISION):
        _log.warning("Downloading the language model, about %d MB. This happens once.", _DOWNLOAD_MB)
    try:
        paths = [hf_hub_download(NAME, name, revision=REVISION, tqdm_class=Bar) for name in _FILES]
    except Exception as error:  # the hub's, its HTTP client's or the disk's
        raise NoJudge(
            f"The language model {NAME} is not on this machine and could not be downloaded "
            f"({type(error).__name__}). Try again online, or set GRADE_MODEL_DIR to a copy of it."
        ) from error
    return Path(paths[0]).parent


def _prepare(source: Path, folder: Path) -> None:
    from tempfile import TemporaryDirectory

    from grader.prose.convert import convert

    if missing := [name for name in _FILES if not (source / name).is_file()]:
        raise NoJudge(f"GRADE_MODEL_DIR must hold a copy of {NAME}, but {source} has no {missing[0]}.")
    with (source / "model.safetensors").open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != _WEIGHTS_SHA256:
            raise NoJudge(f"The weights in {source} are not those of {NAME} at revision {REVISION[:8]}.")
    _log.warning("Preparing the language model. This happens once.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        convert(source, draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process got there first
                raise
