"""Stems of short texts, and of many sentences at once as arrays of term numbers."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from summarizer.core.arrays import Bools, Ints
from summarizer.core.tokens import BOUNDARY, tokenize, tokenize_distinct
from summarizer.languages.language import Language, get_language

# Sentences are tokenized this many at a time, which bounds memory.
_BATCH = 4096


def content_stems(text: str, language: str = "en") -> list[str]:
    """The stems of a text's words, in order, less stop words."""
    found = get_language(language)
    return found.stem([word for word in tokenize(text) if word not in found.stop_words])


def stems_of_each(texts: Sequence[str], language: Language) -> list[set[str]]:
    """The content stems of each of many short texts."""
    words = [set(tokenize(text)) - language.stop_words for text in texts]
    distinct = list(set[str]().union(*words))
    stem_of = dict(zip(distinct, language.stem(distinct), strict=True))
    return [set(map(stem_of.__getitem__, held)) for held in words]


def hash_stems(stems: Sequence[str]) -> Ints:
    """A number for each stem that is the same in every process."""
    return np.fromiter(map(zlib.crc32, map(str.encode, stems)), np.int64, len(stems))


@dataclass(frozen=True)
class Vocabulary:
    """The terms of some sentences. A term is a stem; term 0 marks the end of a sentence."""

    language: Language
    numbers: dict[str, int]
    is_stop: Bools
    hashes: Ints

    def __len__(self) -> int:
        return len(self.numbers)

    def look_up(self, stems: Sequence[str]) -> Ints:
        """The term of each stem, or 0 where the sentences never use it."""
        return np.array([self.numbers.get(stem, 0) for stem in stems], dtype=np.int64)

    def encode(self, text: str) -> Ints:
        """The terms of any text, stop words included."""
        return self.look_up(self.language.stem(tokenize(text)))


def index_terms(sentences: Sequence[str], language: Language) -> tuple[Vocabulary, Ints]:
    """Return the vocabulary, and the terms of all sentences in a row, each followed by a 0."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {BOUNDARY: 0})
    term_of_word: dict[str, int] = {}
    batches, content = [np.zeros(0, dtype=np.int32)], [np.zeros(0, dtype=np.int32)]
    for start in range(0, len(sentences), _BATCH):
        words, tokens = tokenize_distinct(
            f" {BOUNDARY} ".join([*sentences[start : start + _BATCH], ""])
        )
        new = [word for word in words if word not in term_of_word] if start else words
        terms = list(map(numbers.__getitem__, language.stem(new)))
        if len(sentences) > _BATCH:
            term_of_word.update(zip(new, terms, strict=True))
            terms = list(map(term_of_word.__getitem__, words))
        found = np.array(terms, dtype=np.int32)
        batches.append(found[tokens])
        content.append(
            found[~np.frombuffer(bytes(map(language.stop_words.__contains__, words)), bool)]
        )

    # A stem that a content word shares with a stop word ("wills", "will") counts as content.
    is_stop = np.ones(len(numbers), dtype=bool)
    is_stop[np.concatenate(content)] = False
    is_stop[0] = True
    vocabulary = Vocabulary(language, dict(numbers), is_stop, hash_stems(list(numbers)))
    return vocabulary, np.concatenate(batches)
