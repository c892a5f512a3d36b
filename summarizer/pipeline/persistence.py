"""Models on disk: a folder of JSON and arrays. Loading one runs no code that it names."""

import hashlib
import io
import json
import os
import shutil
import uuid
from pathlib import Path
from typing import Any

import numpy as np

from summarizer.core.errors import MissingFileError, SummarizerError
from summarizer.core.plugins import UnknownPartError
from summarizer.pipeline.migrations import FORMAT_VERSION, MIGRATIONS, migrate
from summarizer.pipeline.pipeline import Pipeline
from summarizer.pipeline.recipe import Recipe
from summarizer.pipeline.seals import MismatchError, seals_of, unsealed
from summarizer.pipeline.shipped import MODELS
from summarizer.scoring.scorer import Learned

_FORMAT = "focused-summarizer"
_DESCRIPTION = "model.json"
_WEIGHTS = "weights.npz"


def model_names() -> list[str]:
    """The models that come with the package."""
    return sorted(path.parent.name for path in MODELS.glob(f"*/{_DESCRIPTION}"))


def load_pipeline(model: str | os.PathLike[str]) -> Pipeline:
    """Read a shipped model by its name, or a model's folder."""
    folder = MODELS / model if model in model_names() else Path(model).expanduser()
    if not folder.exists():
        raise MissingFileError(
            f"No model {str(model)!r}. Name a model's folder or one of: {', '.join(model_names())}."
        )
    description = _read_description(folder)
    version = description.get("format_version")
    if type(version) is int and version > FORMAT_VERSION:
        raise SummarizerError(
            f"The model {folder} has the newer format {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade focused-summarizer."
        )
    if type(version) is not int or version < min(MIGRATIONS):
        raise SummarizerError(
            f"The model {folder} has the format {version!r}, which no release has written."
        )
    try:
        return _read_pipeline(folder, description)
    except UnknownPartError as error:
        raise SummarizerError(f"The model {folder} cannot be opened. {error}") from error
    except MismatchError as error:
        raise SummarizerError(f"The model {folder} was changed after saving: {error}.") from error
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise SummarizerError(f"The model {folder} is damaged: {cause}.") from error


def _read_pipeline(folder: Path, description: dict[str, Any]) -> Pipeline:
    packed = (folder / _WEIGHTS).read_bytes()
    if hashlib.sha256(packed).hexdigest() != description["weights_sha256"]:
        raise ValueError(f"{_WEIGHTS} is not the file that was saved")
    with np.load(io.BytesIO(packed), allow_pickle=False) as file:
        arrays = dict(file)
    migrate(description, arrays)
    inputs = {network: tuple(names) for network, names in description["inputs"].items()}
    learned = Learned(unsealed(description, arrays), tuple(description["features"]), inputs)
    return Pipeline(
        Recipe.from_dict(description["name"], description["recipe"]),
        learned,
        frozenset(description["trained_on"].split()),
        description["report"],
        description["versions"],
    )


def check_destination(path: str | os.PathLike[str]) -> Path:
    """Refuse a place where saving would destroy anything but a model."""
    folder = Path(path).expanduser().resolve()
    if not folder.exists():
        return folder
    names = {entry.name for entry in folder.iterdir()} if folder.is_dir() else None
    if names is None or names - {_DESCRIPTION, _WEIGHTS, ".DS_Store"}:
        raise SummarizerError(
            f"{path} exists and is not a model, or holds other files too. Choose another path."
        )
    if names - {".DS_Store"}:
        _read_description(folder)
    return folder


def save_pipeline(pipeline: Pipeline, path: str | os.PathLike[str]) -> None:
    """Write a model beside its destination, then move it in, so that none is ever half there."""
    folder = check_destination(path)
    description = {
        "format": _FORMAT,
        "format_version": FORMAT_VERSION,
        "name": pipeline.recipe.name,
        "versions": pipeline.versions,
        "recipe": pipeline.recipe.to_dict(),
        "features": pipeline.learned.features,
        "inputs": pipeline.learned.inputs,
        "report": pipeline.report,
        "trained_on": " ".join(sorted(pipeline.trained_on)),
    }
    packed = io.BytesIO()
    arrays = pipeline.learned.weights | seals_of(description)
    np.savez_compressed(packed, allow_pickle=False, **dict(sorted(arrays.items())))
    description["weights_sha256"] = hashlib.sha256(packed.getvalue()).hexdigest()
    fresh = folder.with_name(f".{folder.name}.{uuid.uuid4().hex}")
    old = fresh.with_name(f"{fresh.name}.old")
    try:
        fresh.mkdir(parents=True)
        (fresh / _WEIGHTS).write_bytes(packed.getvalue())
        (fresh / _DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n", "utf-8")
        if folder.exists():
            folder.rename(old)
        fresh.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        for leftover in (fresh, old):
            shutil.rmtree(leftover, ignore_errors=True)


def _read_description(folder: Path) -> dict[str, Any]:
    if not (folder / _DESCRIPTION).is_file():
        raise SummarizerError(f"{folder} is not a model, or is damaged: it has no {_DESCRIPTION}.")
    try:
        description = json.loads((folder / _DESCRIPTION).read_bytes())
    except ValueError as error:
        raise SummarizerError(
            f"The model {folder} is damaged: {_DESCRIPTION} is not JSON ({error})."
        ) from error
    if not isinstance(description, dict) or description.get("format") != _FORMAT:
        raise SummarizerError(f"{folder} is not a model of this package, or is damaged.")
    return description
