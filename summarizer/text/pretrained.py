"""Finding, downloading and opening pretrained networks. Only `download` uses the network."""

import importlib
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from summarizer.core.errors import MissingResourceError, missing_extra

_Loaded = TypeVar("_Loaded")


@dataclass(frozen=True)
class Pretrained:
    """A network's files: in the folder that `variable` names, or else in Hugging Face's cache."""

    role: str
    repository: str
    revision: str
    variable: str
    weights: str
    vocabulary: str = "tokenizer.json"

    def download(self) -> Path:
        """Fetch the files from Hugging Face, and return their folder."""
        fetch = import_extra("huggingface_hub").hf_hub_download
        try:
            fetch(self.repository, self.weights, revision=self.revision)
            return Path(fetch(self.repository, self.vocabulary, revision=self.revision)).parent
        except Exception as error:  # The hub passes on whatever its HTTP library raises.
            raise MissingResourceError(
                f"{self.repository} could not be downloaded: {error}"
            ) from error

    def find_weights(self) -> Path:
        """The file that holds the network."""
        return self._find(self.weights)

    def load_tokenizer(self) -> Any:
        """The network's tokenizer, which threads may share."""
        path = self._find(self.vocabulary)
        return import_extra("tokenizers").Tokenizer.from_file(str(path)).compile()

    def _find(self, name: str) -> Path:
        if folder := os.environ.get(self.variable):
            path = str(Path(folder) / name)
        else:
            hub = import_extra("huggingface_hub")
            path = hub.try_to_load_from_cache(self.repository, name, revision=self.revision)
        if not isinstance(path, str) or not Path(path).is_file():
            raise MissingResourceError(
                f"The {self.role} was not found ({name}). Get it with: summarizer download"
                f"\nOr set {self.variable} to a copy of huggingface.co/{self.repository}."
            )
        return Path(path)


def open_session(network: Path | bytes) -> Any:
    """An ONNX Runtime session that does each run on the thread that asks for it."""
    # The library stores a device's id and queues events as it is imported, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    onnxruntime = import_extra("onnxruntime")
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A sentence is too little work to share out, and the library's threads do not survive a fork.
    options.intra_op_num_threads = 1
    # Each of these has a lock, which a fork during another thread's run would leave held.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def load_once(load: Callable[[], _Loaded]) -> Callable[[], _Loaded]:
    """Like `functools.cache`, but threads that arrive together wait for one load."""
    cached = cache(load)
    # By process, since a forked child would wait for ever on a lock that its parent held.
    locks: dict[int, threading.Lock] = {}

    def loaded() -> _Loaded:
        with locks.setdefault(os.getpid(), threading.Lock()):
            return cached()

    return loaded


def import_extra(module: str) -> Any:
    """Import one of the `semantic` extra's packages."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise missing_extra("A pretrained network", "semantic") from error
