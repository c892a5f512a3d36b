"""Finds documents that copy an earlier one, so that what they repeat counts once."""

import numpy as np

from summarizer.core.arrays import Bools, Ints, group

# The share of a document's trigrams that an earlier one must hold for it to be a reprint.
_REPRINT_SHARE = 0.6


def find_reprints(terms: Ints, starts: Ints, document_of: Ints) -> tuple[Ints, Bools]:
    """Return each sentence's source, and whether it is a mere copy.

    A reprint has the source of the document that it copies. Its sentences that differ from that
    document, if only in a figure or a "not", are not copies: the edit may be the news.
    """
    is_copy = np.zeros(len(document_of), dtype=bool)
    if not len(document_of) or document_of[0] == document_of[-1]:
        return document_of, is_copy
    n_documents = int(document_of[-1]) + 1
    document = np.repeat(document_of, np.diff(starts))
    numbers, first = group(_trigram_keys(terms))
    owner = document[first][numbers]
    borrowed = owner < document

    pairs, counts = np.unique(
        document[borrowed].astype(np.int64) * n_documents + owner[borrowed], return_counts=True
    )
    later, earlier = np.divmod(pairs, n_documents)
    is_reprint = counts >= _REPRINT_SHARE * np.bincount(document)[later]
    source = np.arange(n_documents)
    for reprint, original in zip(later[is_reprint], earlier[is_reprint], strict=True):
        source[reprint] = source[original]
    source_of = source[document_of]
    return source_of, (source_of != document_of) & np.logical_and.reduceat(borrowed, starts[:-1])


def _trigram_keys(terms: Ints) -> Ints:
    """A key for each term with its two neighbours. None reaches into another sentence."""
    size = int(terms.max()) + 1
    padded = np.concatenate(([0], terms, [0]), dtype=np.int64)
    keys: Ints = (padded[:-2] * size + terms) * size + padded[2:] * (terms > 0)
    return keys
