"""Sentences as a reader would meet them in a summary."""

from functools import cached_property

from summarizer.languages.english import readability
from summarizer.output.citing import Choice
from summarizer.text.query import Query

# Past this many characters, something that was left out lies between two sentences.
_ADJACENT = 200


class Candidate:
    """One sentence. Most are never chosen, so each judgement waits until it is asked for."""

    def __init__(self, query: Query, row: int) -> None:
        self.row = row
        self._query = query
        self._span = span = query.pile.spans[row]
        self.choice = Choice(row, span.text)
        if query.pile.language.code == "en":
            self._skip_opening()
        self.text = self.choice.text
        self.n_words = self.text.count(" ") + 1

    @property
    def follows(self) -> bool:
        """Whether the pile's previous sentence is the one before this in its source."""
        pile = self._query.pile
        return bool(pile.position[self.row]) and (
            self._span.start - pile.spans[self.row - 1].end < _ADJACENT
        )

    @property
    def whole(self) -> Choice:
        """The sentence as it reads straight after its neighbour: with its "But", but no "Um"."""
        return self.choice if self._span.speaker else Choice(self.row, self._span.text)

    @cached_property
    def leans(self) -> bool:
        """Whether it must come after its neighbour or not at all."""
        pile = self._query.pile
        if pile.language.code != "en" or not pile.position[self.row]:
            return False
        return readability.leans(self.text) or readability.lacks_its_person(self.text)

    @cached_property
    def is_vague(self) -> bool:
        """Whether it would read better after its neighbour."""
        return self.follows and readability.is_vague(self.text, self._query.text)

    @cached_property
    def is_broken(self) -> bool:
        """Whether it is unfit for a summary."""
        return readability.is_broken(self.text)

    @cached_property
    def is_slight(self) -> bool:
        """Whether it says next to nothing, like "Come on." or a bare citation."""
        words = sum(word[0].isalpha() and len(word) > 1 for word in self.text.split())
        return len(self.content) < 2 or words < 3

    @cached_property
    def is_fragment(self) -> bool:
        """Whether it is less than a statement."""
        return readability.is_fragment(self.text)

    @cached_property
    def bare_surnames(self) -> set[str]:
        """The people whom it names by surname alone, and whom the query does not name."""
        if self._query.pile.language.code == "de":  # Every noun has a capital.
            return set()
        surnames = readability.bare_surnames(self.text, self._document_text, self._span.start)
        return {name for name in surnames if name.lower() not in self._query.words}

    @cached_property
    def terms(self) -> list[int]:
        """Its terms, stop words included."""
        terms: list[int] = self._query.pile.sentence_terms(self.row).tolist()
        return terms

    @cached_property
    def trigrams(self) -> list[tuple[int, int, int]]:
        """Its runs of three terms."""
        return list(zip(self.terms, self.terms[1:], self.terms[2:], strict=False))

    @cached_property
    def content(self) -> set[int]:
        """Its content words."""
        matrix = self._query.pile.presence
        return set(matrix.indices[matrix.indptr[self.row] : matrix.indptr[self.row + 1]].tolist())

    @property
    def _document_text(self) -> str:
        pile = self._query.pile
        return pile.documents[int(pile.document_of[self.row])].text

    def _skip_opening(self) -> None:
        text, start = self._span.text, self._span.start
        cut = readability.opening_to_skip(text, self._span.speaker is not None)
        # Where tidying changed the opening, its length in the source is not known.
        if cut and self._document_text.startswith(text[: cut + 1], start):
            first = text[cut].upper() if text[cut].isascii() else text[cut]
            self.choice = Choice(self.row, first + text[cut + 1 :], cut)
