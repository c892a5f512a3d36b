"""Turns an example into a keyword search for one part of its subject."""

from collections import defaultdict
from random import Random

import numpy as np

from summarizer.core.tokens import tokenize
from summarizer.datasets.examples import Example
from summarizer.learning.run import own_documents
from summarizer.text.pile import Pile
from summarizer.text.sentences import split_sentences

_FEWEST_SENTENCES = 3
# A word in more than this share of the sentences names the whole subject, not a part of it.
_COMMONEST = 0.1


def narrow(example: Example, random: Random) -> tuple[str, tuple[str, ...]] | None:
    """Return a keyword or two from the references, and what each reference says of them."""
    pile = Pile(own_documents(example), example.language)
    references = [[s.text for s in split_sentences(t, example.language)] for t in example.targets]
    if not pile or max(map(len, references)) < _FEWEST_SENTENCES:
        return None
    frequency = pile.sentence_frequency
    is_part = (frequency >= 3) & (frequency <= max(3, _COMMONEST * len(pile)))
    mentions: dict[tuple[int, ...], set[tuple[int, int]]] = defaultdict(set)
    spelling: dict[int, str] = {}
    for author, sentences in enumerate(references):
        for number, sentence in enumerate(sentences):
            terms = pile.vocabulary.encode(sentence).tolist()
            spelling.update(zip(terms, tokenize(sentence), strict=True))
            for term, following in zip(terms, [*terms[1:], 0], strict=False):
                if is_part[term]:
                    mentions[(term,)].add((author, number))
                if frequency[term] and frequency[following] and is_part[[term, following]].any():
                    mentions[term, following].add((author, number))
    if not mentions:
        return None

    # People search for what the references dwell on.
    weights = [len(places) ** 2.5 for places in mentions.values()]
    keywords = random.choices(list(mentions), weights)[0]
    said = [
        " ".join(text for n, text in enumerate(sentences) if (author, n) in mentions[keywords])
        for author, sentences in enumerate(references)
    ]
    # As in "asthma causes", the name of the whole subject often comes along.
    subject = int(np.argmax(frequency))
    if subject in spelling and subject not in keywords and random.random() < 0.5:
        keywords = (subject, *keywords)
    return " ".join(spelling[term] for term in keywords), tuple(filter(None, said))
