"""Examples from either of the forms in which they are kept."""

import os
from pathlib import Path

from summarizer.core.errors import MissingFileError
from summarizer.datasets.examples import Example
from summarizer.datasets.jsonl import read_jsonl_examples


def read_examples(path: str | os.PathLike[str]) -> list[Example]:
    """Read a JSON Lines file, or the folder of DUC-2005, DUC-2006 or DUC-2007.

    A line is `{"id", "query", "documents", "references", "words"}`, and may have "marked",
    "answer", "language" and "kind". A document is a string of text, or an object with "text",
    "sentences" or "path" (relative to the file), and optionally "id", "title" and "date".
    """
    found = Path(path).expanduser()
    if not found.exists():
        raise MissingFileError(f"{path}: no such file or folder.")
    if not found.is_dir():
        return read_jsonl_examples(found)
    # Imported here so that `import summarizer` does not pay for lxml.
    from summarizer.datasets.duc import read_duc

    return read_duc(found)
