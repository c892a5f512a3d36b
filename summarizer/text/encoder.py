"""Sentences to vectors, on ONNX Runtime."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from summarizer.core.arrays import TINY, Floats
from summarizer.text.pretrained import Pretrained, load_once, open_session

ENCODER = Pretrained(
    role="encoder",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    variable="SUMMARIZER_ENCODER",
    weights="onnx/model_quantized.onnx",
)

_MOST_TOKENS = 96
_CACHE_SIZE = 50_000

_cache: dict[int, Floats] = {}


@cache
def versions() -> dict[str, str]:
    """The encoder by its content, since a folder that the user names has no revision."""
    with ENCODER.find_weights().open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"the encoder": f"sha256:{digest[:12]}"}


def encode(texts: Sequence[str]) -> Floats:
    """A vector of length 1 for each text."""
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


@load_once
def _load() -> tuple[Any, Any]:
    return open_session(ENCODER.find_weights()), ENCODER.load_tokenizer()
