"""A search by meaning alone, for a query whose words the pile does not use.

The shortlist is made of words, and the cross-encoder leans on them too. A sentence encoder is what
joins "heart attack" to "myocardial infarction".
"""

import numpy as np

from summarizer.core.arrays import Floats, softmax
from summarizer.retrieval.evidence import evidence_of
from summarizer.scoring.relevance import Ranking

_MOST_ENCODED = 1000
# Below this input, a logit of -5, the cross-encoder has found nothing.
_NOTHING_FOUND = -1.0
# Unrelated sentences seldom reach this cosine. It is a rule of thumb, and was not fitted.
_LEAST_COSINE = 0.35
_SHARPNESS = 20


def search_by_meaning(ranking: Ranking) -> tuple[Floats, float] | None:
    """Each sentence's probability and a confidence, if words find nothing and meaning does."""
    query, pile = ranking.query, ranking.query.pile
    is_found = ranking.inputs.select(("reranker:placed",)).max() > _NOTHING_FOUND
    evidence = evidence_of(query)
    is_used = np.maximum(evidence.own, evidence.implied).max(axis=1) > 0.5
    if is_found or is_used.mean() >= 0.5 or pile.language.code != "en":
        return None
    from summarizer.text.encoder import encode

    substantial = np.flatnonzero(pile.n_content > 1)
    rows = np.union1d(ranking.rows, substantial[:: len(substantial) // _MOST_ENCODED + 1])
    cosines = encode([pile.texts[row] for row in rows]) @ encode([query.text])[0]
    if cosines.max() < _LEAST_COSINE:
        return None
    probabilities = np.zeros(len(pile))
    probabilities[rows] = softmax(_SHARPNESS * cosines)
    return probabilities, min(1.0, float(cosines.max()) + 0.05)
