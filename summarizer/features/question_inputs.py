"""The inputs of the two networks that judge a query as a whole. Each is one row."""

import re

import numpy as np

from summarizer.core.arrays import TINY, Floats, shares
from summarizer.features.candidate_inputs import general_weights
from summarizer.features.columns import Columns, Table
from summarizer.features.lexicon import Lexicon
from summarizer.languages.english import questions
from summarizer.languages.english.classes import STYLE_CLASSES
from summarizer.retrieval.evidence import Evidence, evidence_of
from summarizer.retrieval.missing import missing_words
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_NEXT_SENTENCE = re.compile(r"[.?] \w")
# What is asked of the likeliest candidates, where they have it.
_OF_CANDIDATES = (
    "match:own_rare",
    "match:nearby",
    "match:whole",
    "match:whole_count",
    "match:own_unimplied",
    "match:nearby_unimplied",
    "match:rarest_nearby",
    "match:worst_miss",
    "match:missed_names",
    "phrase:pairs",
    "phrase:closeness",
    "document:scope",
    "type:any",
    "reranker:placed",
    "reranker:in_context",
)
_ONE_ROW = np.zeros(1, dtype=np.int64)


def breadth_inputs(query: Query) -> Table:
    """How the query is put, and how much of the pile is about it."""
    evidence, pile = evidence_of(query), query.pile
    text = query.text if query.pile.language.code == "en" else ""
    matching = evidence.weights @ evidence.own
    columns: Columns = {
        **{f"asks:{name}": bool(words.search(text)) for name, words in questions.MANNERS.items()},
        "asks:question": bool(questions.ASKS.search(query.text)),
        "asks:quantity": bool(questions.ANSWER_TYPES["quantity"][0].search(text)),
        "query:subject": np.log1p(len(query.subject)),
        "query:names": np.log1p(evidence.is_name.sum()),
        "query:is_short": len(query.subject) < 3,
        "query:requests": np.log1p(len(query.weights) - len(query.subject)),
        "query:sentences": np.log1p(len(_NEXT_SENTENCE.findall(query.text))),
        "pile:full_matches": np.log1p(np.count_nonzero(matching > 0.85)),
        "pile:half_matches": np.log1p(np.count_nonzero(matching > 0.5)),
        # A pile that is all on the query's subject has much to say on it.
        "pile:matching_share": np.sqrt(np.mean(evidence.own.max(axis=0))),
        "pile:matching_documents": evidence.document_counts.clip(0, 1).max(axis=0).sum()
        / pile.n_documents
        * (pile.n_documents > 1),
        "pile:best_match": matching.max(),
        **_shared_subject(evidence),
        **_style(pile),
    }
    return Table.of(columns, _ONE_ROW)


def _shared_subject(evidence: Evidence) -> Columns:
    """Documents that were all gathered for the query are there to be summed up."""
    pile = evidence.pile
    spread = evidence.document_counts.clip(0, 1).sum(axis=1) / pile.n_documents
    is_many = pile.n_documents > 1
    return {
        "subject:widest": spread.max() * is_many,
        "subject:spread": shares(evidence.emphasis) @ spread * is_many,
        "subject:densest": np.sqrt(evidence.own.mean(axis=1).max()),
        "subject:in_openings": evidence.own[:, pile.position < 2].mean(axis=1).max() * is_many,
    }


def presence_inputs(lexicon: Lexicon, query: Query) -> Table:
    """How much of the query the pile has anywhere."""
    evidence = evidence_of(query)
    general = general_weights(lexicon, evidence)
    found = np.maximum(evidence.own, evidence.implied).max(axis=1)
    softly = np.maximum(found, evidence.soft.max(axis=1))
    # "What is proposed?" can be answered by a text that has none of its words.
    asks_aspect = any(questions.ANSWER_TYPES[n][0].search(query.text) for n in questions.ASPECTS)
    absent = missing_words(query)
    columns: Columns = {
        "pile:found": float(shares(general) @ found),
        "pile:softly_found": float(shares(general) @ softly),
        "pile:rarest_missing": float((general * (1 - softly)).max()),
        "pile:missing_weight": np.log1p(general @ (1 - found)),
        "pile:found_weight": np.log1p(general @ found),
        "pile:missing_names": float(evidence.is_name @ (1 - found)),
        "query:subject": np.log1p(len(query.subject)),
        "pile:absent_share": len(absent) / (len(query.subject) or 1),
        "pile:any_absent": bool(absent),
        "query:asks_aspect": asks_aspect,
        "query:weight": np.log1p(general.sum()),
    }
    return Table.of(columns, _ONE_ROW)


def confidence_inputs(
    presence: Table, candidates: Table, probabilities: Floats, held: float
) -> Table:
    """`presence_inputs`, how well the likeliest candidates fit, and a summary's probability."""
    names = tuple(name for name in _OF_CANDIDATES if name in candidates.names)
    values = candidates.select(names)
    columns: Columns = {
        **dict(zip((f"mean:{name}" for name in names), probabilities @ values, strict=True)),
        **{
            f"best:{n}": top
            for n, top in zip(names, values.max(axis=0), strict=True)
            if "match" in n or "reranker" in n
        },
        "ranking:best": float(probabilities.max()),
        "ranking:entropy": float(-probabilities @ np.log(probabilities + TINY)),
        "summary:held": held,
        "summary:log_held": np.log(held + 0.01),
    }
    return presence.join(Table.of(columns, _ONE_ROW))


@memoized
def _style(pile: Pile) -> Columns:
    """Stories and loose talk are asked for accounts, and works of reference for facts."""
    counts = np.bincount(pile.terms, minlength=len(pile.vocabulary))
    counts[0] = 0
    return {
        f"style:{name}": np.sqrt(
            counts[pile.vocabulary.encode(words)].sum() / (len(pile.terms) + 300)
        )
        * (pile.language.code == "en")
        for name, words in STYLE_CLASSES.items()
    }
