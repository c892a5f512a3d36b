"""What a cross-encoder makes of candidates, each in its setting."""

import numpy as np

from summarizer.core.arrays import Floats, Ints, best, softmax
from summarizer.features.columns import Columns, Table
from summarizer.languages.english import questions
from summarizer.retrieval.identity import file_stem
from summarizer.text.bert_graph import STATE_SIZE
from summarizer.text.cross_encoder import read_pairs
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_STATE_NAMES = tuple(f"state:{number}" for number in range(STATE_SIZE))
_LONGEST_NAME = 60
_LONGEST_LEAD = 140
_LOGIT_SCALE = 5
_READ_IN_CONTEXT = 8
# Beside the relevance network's logit, in choosing those.
_READ_WEIGHT = 0.6


def reranker_inputs(query: Query, rows: Ints, logits: Floats) -> Table:
    """For some candidates, given the relevance network's logits for them.

    The cross-encoder was trained on web searches. From the state behind its logit, a model learns
    what answers in other kinds of text.
    """
    pile = query.pile
    passages = [_setting(pile, row) + pile.texts[row] for row in rows.tolist()]
    read, states = read_pairs(query.text, passages)
    first, placed = logits - logits.max(), read / _LOGIT_SCALE
    behind, is_keywords = placed - placed.max(), not questions.ASKS.search(query.text)
    columns: Columns = {
        "reranker:first_logit": first,
        "reranker:first_odds": np.exp(first),
        "reranker:first_probability": softmax(first),
        "reranker:placed": placed,
        "reranker:in_context": _in_context(query, rows, read, first) / _LOGIT_SCALE,
        "reranker:placed_odds": np.exp((read - read.max()) / 2),
        # The reranker is a weighted sum. These let it trust each network where that one is sure.
        "reranker:first_if_sure": first * softmax(first).max(),
        "reranker:first_if_found": first * placed.max(),
        "reranker:first_if_keywords": first * is_keywords,
        "reranker:placed_if_found": behind * placed.max(),
        "reranker:placed_if_keywords": behind * is_keywords,
    }
    return Table.of(columns, np.arange(len(rows))).join(Table(_STATE_NAMES, states))


def _in_context(query: Query, rows: Ints, read: Floats, first: Floats) -> Floats:
    """The logits, with the best few read again after the sentence before, which may say who."""
    pile, top = query.pile, best(first + _READ_WEIGHT * read, _READ_IN_CONTEXT)
    passages = [
        _setting(pile, row) + " ".join(pile.texts[max(pile.first_row[row], row - 1) : row + 1])
        for row in rows[top].tolist()
    ]
    logits = read.copy()
    logits[top] = read_pairs(query.text, passages)[0]
    return logits


def _setting(pile: Pile, row: int) -> str:
    """Whose a sentence is, and what it stands under."""
    span, document = pile.spans[row], pile.documents[int(pile.document_of[row])]
    # A lone file's name says nothing that the question does not take for granted.
    name = document.title or (file_stem(document) if pile.n_documents > 1 else "")
    names = dict.fromkeys(
        str(n)[:_LONGEST_NAME] for n in (name, *span.headings[-2:], span.speaker) if n
    )
    leads = [pile.texts[lead][-_LONGEST_LEAD:] for lead in pile.leads(row)[-2:]]
    return "".join(f"{name}: " for name in names) + "".join(f"{lead} " for lead in leads)
