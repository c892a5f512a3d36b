"""The words of a query that no document has."""

from summarizer.languages.english.questions import PLAIN_WORDS
from summarizer.retrieval.identity import identities_of
from summarizer.retrieval.sections import sections_of
from summarizer.retrieval.variants import NEAR_CREDIT, variants
from summarizer.text.headings import rows_by_speaker_stem
from summarizer.text.query import Query


def share_of_words(query: Query) -> float:
    """The share of the query's subject that the sentences use. 1 if it has none."""
    terms = query.pile.vocabulary.look_up(query.subject)
    return float((terms > 0).mean()) if len(terms) else 1.0


def missing_words(query: Query) -> tuple[str, ...]:
    """The query's telling words that are in no sentence, heading, title, file name or speaker."""
    pile, subject = query.pile, set(query.subject)
    absent = {
        stem: word
        for word, stem, term in zip(query.words, query.stems, query.terms.tolist(), strict=True)
        if not term
        and stem in subject
        and word not in PLAIN_WORDS
        and not any(t and credit > NEAR_CREDIT for t, credit in variants(pile, stem).items())
    }
    if not absent:
        return ()
    sections, identities = sections_of(pile), identities_of(pile)
    places = sections.inner, sections.outer, identities.named, rows_by_speaker_stem(pile)
    return tuple(
        word
        for stem, word in absent.items()
        if not any(place.get(stem) for place in places) and stem not in identities.opening
    )
