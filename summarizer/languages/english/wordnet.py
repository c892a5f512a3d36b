"""WordNet, through nltk."""

import io
import os
import threading
import warnings
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from summarizer.core.errors import MissingResourceError

PATH_VARIABLE = "SUMMARIZER_WORDNET"

_MISSING = (
    "WordNet is needed and was not found. Get it with: python -m nltk.downloader wordnet\n"
    f"Or set {PATH_VARIABLE} to a folder that holds its files, such as index.noun."
)
_SENSES_EXPANDED = 2
_LEXICOGRAPHER_FILES = 45

# nltk's reader seeks in files that all its callers share.
_lock = threading.Lock()


@lru_cache(maxsize=100_000)
def first_synset(lemma: str, part_of_speech: str) -> str | None:
    """The commonest sense of a lemma. `part_of_speech` is "n", "v", "a" or "r"."""
    with _lock:
        # The index alone gives it. `synsets` would also read and parse every sense.
        senses = _reader()._lemma_pos_offset_map.get(lemma, {}).get(part_of_speech)
    return f"{part_of_speech}{senses[0]}" if senses else None


@lru_cache(maxsize=10_000)
def related_words(word: str) -> str:
    """The synonyms, derived forms and hypernyms of a word's commonest senses."""
    with _lock:
        senses = _reader().synsets(word)[:_SENSES_EXPANDED]
        lemmas = [lemma for sense in senses for lemma in sense.lemmas()]
        lemmas += [form for lemma in lemmas for form in lemma.derivationally_related_forms()]
        lemmas += [lemma for s in senses for above in s.hypernyms() for lemma in above.lemmas()]
    return " ".join(lemma.name() for lemma in lemmas if "_" not in lemma.name())


def version() -> str:
    """Which WordNet is installed."""
    with _lock:
        return _version()


@cache
def _version() -> str:
    return str(_reader().get_version())


@cache
def _reader() -> Any:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishReader(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """The mapping serves other languages, takes seconds, and needs a second copy."""

        def open(self, file: str) -> Any:
            # Some distributions leave out this list of category names, which is never used here.
            if file == "lexnames":
                return io.StringIO("".join(f"{n} - 0\n" for n in range(_LEXICOGRAPHER_FILES)))
            return super().open(file)

    if folder := os.environ.get(PATH_VARIABLE):
        if not (Path(folder) / "index.noun").is_file():
            raise MissingResourceError(f"{folder} has no index.noun. {_MISSING}")
        # nltk reads only below the folders on its own path.
        root: Any = str(Path(folder).resolve())
        nltk.data.path.append(root)
    else:
        root = _find_download()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return EnglishReader(root, None)


def _find_download() -> Any:
    import nltk

    for name in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            return nltk.data.find(name)
        except LookupError:
            continue
    raise MissingResourceError(_MISSING)
