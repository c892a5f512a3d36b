"""Stems of short texts, and of many sentences at once as arrays of term numbers."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from summarizer.arrays import Bools, Ints
from summarizer.text.languages import Language, get_language
from summarizer.text.tokens import BOUNDARY, tokenize

# Tokens are Python strings only for this many sentences at a time, which bounds memory.
_BATCH = 4096


def content_stems(text: str, language: str = "en") -> list[str]:
    """The stems of a text's words, in order, less stop words."""
    found = get_language(language)
    return found.stem([word for word in tokenize(text) if word not in found.stop_words])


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
    word_numbers: dict[str, int] = defaultdict(count().__next__)
    batches = [np.full(0, word_numbers[BOUNDARY], dtype=np.int32)]
    for start in range(0, len(sentences), _BATCH):
        words = tokenize(f" {BOUNDARY} ".join([*sentences[start : start + _BATCH], ""]))
        batches.append(np.fromiter(map(word_numbers.__getitem__, words), np.int32, len(words)))

    words = list(word_numbers)
    numbers: dict[str, int] = defaultdict(count().__next__)
    term_of_word = np.fromiter(map(numbers.__getitem__, language.stem(words)), np.int32, len(words))
    # A stem that a content word shares with a stop word ("wills", "will") counts as content.
    is_stop_word = np.fromiter(map(language.stop_words.__contains__, words), bool, len(words))
    is_stop = np.ones(len(numbers), dtype=bool)
    is_stop[term_of_word[~is_stop_word]] = False
    is_stop[0] = True
    vocabulary = Vocabulary(language, dict(numbers), is_stop, hash_stems(list(numbers)))
    return vocabulary, term_of_word[np.concatenate(batches)]
