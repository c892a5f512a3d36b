"""A query, analysed against one pile."""

from collections.abc import Container
from functools import cached_property
from typing import Any

import numpy as np

from summarizer.core.arrays import Array, Bools, Floats, Ints, best, unit
from summarizer.core.limits import MAX_QUERY_CHARACTERS, check_characters
from summarizer.core.tokens import tokenize
from summarizer.languages.english import words as english
from summarizer.text.pile import Pile
from summarizer.text.stop_words import meant_stop_words
from summarizer.text.tidy import Tidier

# "Describe" and "meeting" seldom name the subject, but can: "When is the meeting?"
_REQUEST_WEIGHT = 0.25
# For the words of a whole question, in a part of it that only says "it".
_BACKGROUND_WEIGHT = 0.35


class Query:
    """What is asked of a pile. With no text, it asks for a general summary.

    Attributes:
        words: The query's tokens.
        terms: The pile's term for each token, or 0 where the pile never uses it.
        weights: For each distinct content stem, how much it says about the subject.
        allowed: Which sentences may be chosen, if not all. The others still serve as context.
        is_pointed: Whether it is known to ask for particular sentences, and need not be judged.
    """

    is_pointed = False

    def __init__(
        self,
        pile: Pile,
        text: str | None,
        unmatched: Container[str] = (),
        background: "Query | None" = None,
        allowed: Bools | None = None,
    ) -> None:
        if text is not None and not isinstance(text, str):
            raise TypeError(f"query must be a string or None, not {type(text).__name__}.")
        check_characters(len(text or ""), "The query", MAX_QUERY_CHARACTERS)
        self.pile = pile
        self.allowed: Bools | None = background.allowed if background else allowed
        self.text = Tidier()(text or "")
        self.memo: dict[Any, Any] = {}
        self.words = tokenize(self.text)
        # Reversed and marked, an `unmatched` stem is as foreign to the pile as a synonym would be.
        self.stems = [
            f"~{stem[::-1]}" if stem in unmatched else stem
            for stem in pile.language.stem(self.words)
        ]
        self.terms = pile.vocabulary.look_up(self.stems)
        self.weights: dict[str, float] = {}
        meant = meant_stop_words(self.text, self.words, pile.language)
        for word, stem in zip(self.words, self.stems, strict=True):
            if word not in pile.language.stop_words or word in meant:
                is_request = pile.language.code == "en" and (
                    word in english.REQUEST_WORDS or word.removesuffix("s") in english.REQUEST_WORDS
                )
                # A word that is used twice matters more, but not twice as much.
                weight = _REQUEST_WEIGHT if is_request else 1.0
                self.weights[stem] = weight * (1.4 if stem in self.weights else 1.0)
        if background:
            self.weights = dict.fromkeys(background.subject, _BACKGROUND_WEIGHT) | self.weights

    def best(self, values: Array, count: int) -> Ints:
        """The rows with the largest values, largest first, among those that are allowed."""
        if self.allowed is None:
            return best(values, count)
        rows = np.flatnonzero(self.allowed)
        return rows[best(values[rows], count)]

    @property
    def is_empty(self) -> bool:
        """Whether there is no sentence to choose."""
        return not self.pile or (self.allowed is not None and not self.allowed.any())

    def allows(self, row: int) -> bool:
        """Whether a sentence may be chosen."""
        return self.allowed is None or bool(self.allowed[row])

    @cached_property
    def subject(self) -> list[str]:
        """The stems that say what the query is about. "Summarize the meeting" has none."""
        return [stem for stem, weight in self.weights.items() if weight >= 1]

    @cached_property
    def term_weights(self) -> Floats:
        """`weights`, for each term of the pile."""
        vocabulary = self.pile.vocabulary
        weights = np.zeros(len(vocabulary), dtype=np.float32)
        weights[vocabulary.look_up(list(self.weights))] = list(self.weights.values())
        weights[0] = 0
        return weights

    @cached_property
    def cosine(self) -> Floats:
        """Each sentence's tf-idf match with the query."""
        match: Floats = self.pile.vectors @ unit(self.term_weights * self.pile.idf)
        return match
