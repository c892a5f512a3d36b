"""A cache on disk for analyses that are slow to make.

Its hashes of words can be reversed with a dictionary, so it exists only where the user asks.
"""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

PATH_VARIABLE = "SUMMARIZER_CACHE"

# About 100 MB of news stories. The oldest go first.
_MOST_DOCUMENTS = 30_000
_UNUSABLE = (OSError, sqlite3.Error, zlib.error, ValueError)


def cached(
    compute: Callable[[list[Sequence[str]]], Sequence[Any]],
    documents: Sequence[Sequence[str]],
    version: str,
) -> list[Any]:
    """`compute(documents)`, run only on those that are not known. Results must suit JSON.

    A cache that cannot be used costs time and nothing else.
    """
    if os.environ.get(PATH_VARIABLE, "") in ("", "off"):
        return list(compute(list(documents)))
    keys = [hashlib.sha256("\n".join([version, *d]).encode()).digest() for d in documents]
    known: dict[bytes, Any] = {}
    with suppress(*_UNUSABLE), closing(_connect()) as database:
        for key in keys:
            for (value,) in database.execute("SELECT value FROM cache WHERE key = ?", (key,)):
                known[key] = json.loads(zlib.decompress(value))
    missing = {key: d for key, d in zip(keys, documents, strict=True) if key not in known}
    if missing:
        fresh = dict(zip(missing, compute(list(missing.values())), strict=True))
        known |= fresh
        with suppress(*_UNUSABLE), closing(_connect()) as database, database:
            rows = [(key, zlib.compress(json.dumps(v).encode(), 1)) for key, v in fresh.items()]
            database.executemany("REPLACE INTO cache VALUES (?, ?)", rows)
            database.execute(
                "DELETE FROM cache WHERE rowid <= (SELECT max(rowid) FROM cache) - ?",
                (_MOST_DOCUMENTS,),
            )
    return [known[key] for key in keys]


def _connect() -> sqlite3.Connection:
    folder = Path(os.environ[PATH_VARIABLE])
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "analyses.sqlite").touch(mode=0o600)
    database = sqlite3.connect(folder / "analyses.sqlite")
    database.execute("CREATE TABLE IF NOT EXISTS cache (key BLOB PRIMARY KEY, value BLOB)")
    return database
