"""Whether a text holds what an example marks as its answer."""

import math
import re
import unicodedata

from summarizer.core.tokens import tokenize
from summarizer.datasets.examples import Example

_RUN = 10
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class AnswerKey:
    """An example's answers or, without any, its marked passages."""

    def __init__(self, example: Example) -> None:
        self._needs_all = example.needs_all
        self._phrases = [_letters(phrase) for phrase in example.phrases]
        self._passages = [] if self._phrases else list(map(_runs, example.marked))

    def __len__(self) -> int:
        return len(self._phrases or self._passages)

    def held_by(self, text: str) -> list[bool]:
        """For each answer or passage, whether the text holds it.

        An answer is compared by its letters and digits. A passage need not be one whole sentence,
        so ten of its words in a row are enough, or four fifths of a shorter one's.
        """
        if self._phrases:
            letters = _letters(text)
            return [bool(phrase) and phrase in letters for phrase in self._phrases]
        words = f" {' '.join(tokenize(text))} "
        return [any(map(words.__contains__, runs)) for runs in self._passages]

    def is_found(self, summary: str) -> bool:
        """Whether a summary holds one, or all where the example needs all."""
        return (all if self._needs_all else any)(self.held_by(summary))


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text).casefold())


def _runs(passage: str) -> list[str]:
    words = tokenize(passage)
    size = _RUN if len(words) >= _RUN else max(1, math.ceil(0.8 * len(words)))
    return [f" {' '.join(words[n : n + size])} " for n in range(len(words) - size + 1)]
