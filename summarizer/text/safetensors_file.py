"""Reading a safetensors file: the length of a JSON header, the header, and the arrays' bytes."""

import json
from pathlib import Path

import numpy as np

from summarizer.core.arrays import Weights

_LENGTH_BYTES = 8


def map_weights(path: Path) -> Weights:
    """The file's 32-bit floats by name. A damaged file raises `ValueError`.

    They are mapped, so only the parts in use are read, and processes share them.
    """
    content = np.asarray(np.memmap(path, mode="r"))
    header_end = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES].tobytes(), "little")
    if header_end > len(content):
        raise ValueError("it has no safetensors header")
    header = json.loads(content[_LENGTH_BYTES:header_end].tobytes())
    data = content[header_end:]
    return {
        name: data[slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in header.items()
        if entry.get("dtype") == "F32"
    }
