"""Sentences to vectors, on ONNX Runtime. Only `download_encoder` uses the network."""

import hashlib
import os
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from summarizer.core.arrays import TINY, Floats
from summarizer.core.errors import MissingResourceError, missing_extra

PATH_VARIABLE = "SUMMARIZER_ENCODER"

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MOST_TOKENS = 96
_CACHE_SIZE = 50_000

_lock = threading.Lock()
_cache: dict[int, Floats] = {}


def download_encoder() -> Path:
    """Fetch the `semantic` model's encoder (23 MB) from Hugging Face, and return its folder."""
    hub = _hub()
    try:
        paths = [hub.hf_hub_download(_REPOSITORY, name) for name in _FILES]
    except Exception as error:  # The hub passes on whatever its HTTP library raises.
        raise MissingResourceError(f"{_REPOSITORY} could not be downloaded: {error}") from error
    return Path(paths[-1]).parent


@cache
def versions() -> dict[str, str]:
    """The encoder by its content, since a folder that the user names has no revision."""
    with Path(_find(_FILES[0])).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"the encoder": f"sha256:{digest[:12]}"}


def encode(texts: Sequence[str]) -> Floats:
    """A vector of length 1 for each text."""
    with _lock:
        session, tokenizer = _load()
    return np.array([_encode(text, session, tokenizer) for text in texts], dtype=np.float32)


def _encode(text: str, session: Any, tokenizer: Any) -> Floats:
    # One text at a time: the quantized network scales by the whole batch, so a vector would
    # otherwise depend on its company. Without padding, this is no slower.
    vector = _cache.get(hash(text))
    if vector is None:
        ids = list(tokenizer.encode(text[: 10 * _MOST_TOKENS], padding=None).ids)
        tokens = np.array([ids[:-1][: _MOST_TOKENS - 1] + ids[-1:]], dtype=np.int64)
        feed = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        mean = session.run(None, feed)[0][0].mean(axis=0)
        vector = (mean / (np.linalg.norm(mean) + TINY)).astype(np.float16)
        if len(_cache) >= _CACHE_SIZE:
            _cache.clear()
        _cache[hash(text)] = vector
    return vector


@cache
def _load() -> tuple[Any, Any]:
    # The library stores a device's id and queues events as it is imported, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
        from tokenizers import Tokenizer
    except ImportError as error:
        raise missing_extra("The semantic model", "semantic") from error

    network, vocabulary = map(_find, _FILES)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A sentence is too little work to share out, and batches already use every core.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
    return session, Tokenizer.from_file(vocabulary).compile()


def _find(name: str) -> str:
    if folder := os.environ.get(PATH_VARIABLE):
        path = str(Path(folder) / name)
    else:
        path = _hub().try_to_load_from_cache(_REPOSITORY, name)
    if not isinstance(path, str) or not Path(path).is_file():
        raise MissingResourceError(
            f"The semantic model's encoder was not found ({name}). Get it with: summarizer download"
            f"\nOr set {PATH_VARIABLE} to a copy of huggingface.co/{_REPOSITORY}."
        )
    return path


def _hub() -> Any:
    try:
        import huggingface_hub
    except ImportError as error:
        raise missing_extra("The semantic model", "semantic") from error
    return huggingface_hub
