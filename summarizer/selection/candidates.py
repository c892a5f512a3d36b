"""Sentences as a reader would meet them in a summary."""

from functools import cached_property

from summarizer.core.tokens import count_words, is_unspaced
from summarizer.languages.english import readability
from summarizer.selection.choices import Choice
from summarizer.selection.claims import claim
from summarizer.selection.structure import companions, is_only_a_lead
from summarizer.text.query import Query

# Past this many characters, something that was left out lies between two sentences.
_ADJACENT = 200
_DISPLAYED = ("table_row", "form_field", "code", "heading")
# A query of more content words than this asks for an account, not for one fact.
_LONGEST_POINTED = 12


class Candidate:
    """One sentence. Most are never chosen, so each judgement waits until it is asked for."""

    def __init__(self, query: Query, row: int) -> None:
        self.row = row
        self._query = query
        self._span = span = query.pile.spans[row]
        self.choice = Choice(row, span.text)
        self.is_prose = span.kind not in _DISPLAYED
        self._language = query.pile.language_of(row)
        if self._language == "en" and self.is_prose:
            self._skip_opening()
        self.text = self.choice.text
        self.n_words = count_words(self.text)

    @property
    def follows(self) -> bool:
        """Whether the pile's previous sentence is the one before this in its section."""
        pile = self._query.pile
        before = pile.spans[self.row - 1]
        is_near = self._span.start - before.end < _ADJACENT
        is_aside = "note" in (before.kind, self._span.kind) and before.block is not self._span.block
        is_same_section = bool(pile.position[self.row]) and before.headings == self._span.headings
        is_unwanted = before.speaker != self._span.speaker and not self._query.allows(self.row - 1)
        return is_near and is_same_section and not is_aside and not is_unwanted

    @property
    def whole(self) -> Choice:
        """The sentence as it reads straight after its neighbour: with its "But", but no "Um"."""
        return self.choice if self._span.speaker else Choice(self.row, self._span.text)

    @cached_property
    def leans(self) -> bool:
        """Whether it must come after its neighbour or not at all."""
        pile = self._query.pile
        if self._language != "en" or not pile.position[self.row] or not self.is_prose:
            return False
        if pile.lead_of[self.row] >= 0 and self._span.start == self._span.block.start:
            return False  # Its lead-in comes with it.
        opens_section = (
            self._span.headings and self._span.headings != pile.spans[self.row - 1].headings
        )
        if opens_section and readability.leaves_subject_to_heading(self.text):
            return False  # So does its heading.
        return readability.leans(self.text) or readability.lacks_its_person(self.text)

    @cached_property
    def is_vague(self) -> bool:
        """Whether it would read better after its neighbour."""
        return self.follows and readability.is_vague(self.text, self._query.text)

    @cached_property
    def is_broken(self) -> bool:
        """Whether it is unfit for a summary."""
        pile = self._query.pile
        if is_only_a_lead(pile, self.row):
            return not companions(pile, self.row)
        is_courtesy = self._span.speaker and readability.is_courtesy(self.text)
        return self.is_prose and bool(is_courtesy or readability.is_broken(self.text))

    @cached_property
    def is_slight(self) -> bool:
        """Whether it says next to nothing, like "Come on." or a bare citation."""
        words = sum(word[0].isalpha() and len(word) > 1 for word in self.text.split())
        words = self.n_words if is_unspaced(self.text) else words
        return self.is_prose and (len(self.content) < 2 or words < 3)

    @cached_property
    def is_fragment(self) -> bool:
        """Whether it is less than a statement, where the query calls for statements."""
        if self._span.kind not in ("paragraph", "turn") or self.text.endswith(":"):
            if 0 < len(self._query.subject) <= _LONGEST_POINTED:
                return False
            if self._span.kind != "list_item":
                return True
        is_glossary = not self._query.subject and readability.is_glossary(self.text)
        return is_glossary or readability.is_fragment(self.text)

    @cached_property
    def bare_surnames(self) -> set[str]:
        """The people whom it names by surname alone, and whom the query does not name."""
        if self._language == "de" or not self.is_prose:  # Any word has a capital.
            return set()
        surnames = readability.bare_surnames(self.text, self._document_text, self._span.start)
        return {name for name in surnames if name.lower() not in self._query.words}

    @cached_property
    def claim(self) -> tuple[str, ...]:
        """What it shares with its true repeats."""
        return claim(self.text)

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
        return self._query.pile.content_terms(self.row)

    @property
    def _document_text(self) -> str:
        pile = self._query.pile
        return pile.documents[int(pile.document_of[self.row])].text

    def _skip_opening(self) -> None:
        text, start = self._span.text, self._span.start
        cut = readability.opening_to_skip(text, self._span.speaker is not None)
        # Where tidying changed the opening, its length in the source is not known.
        if cut and self._document_text.startswith(text[: cut + 1], start):
            # The case of "mW" or "pH" is part of its meaning.
            word = text[cut:].partition(" ")[0].rstrip(",")
            is_plain = word.isascii() and word.islower() and word.replace("'", "").isalpha()
            first = text[cut].upper() if is_plain else text[cut]
            self.choice = Choice(self.row, first + text[cut + 1 :], cut)
