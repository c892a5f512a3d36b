"""What a cross-encoder makes of candidates: in their setting, alone, and with neighbours."""

from pathlib import PurePath

import numpy as np

from summarizer.core.arrays import Floats, Ints, best
from summarizer.documents.document import default_id
from summarizer.features.columns import Columns, Table
from summarizer.text.cross_encoder import score_pairs
from summarizer.text.pile import Pile
from summarizer.text.query import Query

# The share of the candidates that are read twice more. Most of the time goes into reading.
_REREAD_SHARE = 0.28
_LONGEST_NAME = 60
_LONGEST_LEAD = 140
_LONGEST_NEIGHBOUR = 200
_LOGIT_SCALE = 5


def reranker_inputs(query: Query, rows: Ints, logits: Floats) -> Table:
    """For some candidates, given the relevance network's logits for them."""
    pile = query.pile
    settings = [_setting(pile, row) for row in rows.tolist()]
    texts = [pile.texts[row] for row in rows.tolist()]
    placed = score_pairs(query.text, [s + text for s, text in zip(settings, texts, strict=True)])
    again = best(0.6 * placed + logits, max(1, round(_REREAD_SHARE * len(rows)))).tolist()
    passages = [texts[n] for n in again] + [
        settings[n] + _window(pile, int(rows[n])) for n in again
    ]
    alone, around = placed.copy(), placed.copy()
    alone[again], around[again] = score_pairs(query.text, passages).reshape(2, -1)
    columns: Columns = {
        "reranker:first_logit": logits - logits.max(),
        "reranker:reread": np.isin(np.arange(len(rows)), again),
    }
    for name, values in {"placed": placed, "alone": alone, "around": around}.items():
        columns[f"reranker:{name}"] = values / _LOGIT_SCALE
        columns[f"reranker:{name}_from_best"] = (values - values.max()) / _LOGIT_SCALE
    return Table.of(columns, np.arange(len(rows)))


def _setting(pile: Pile, row: int) -> str:
    """Whose a sentence is, and what it stands under."""
    span, index = pile.spans[row], int(pile.document_of[row])
    file = pile.document_id(index)
    # A lone file's name says nothing that the question does not take for granted.
    is_named = file != default_id(index) and pile.n_documents > 1
    name = pile.documents[index].title or (PurePath(file).stem if is_named else "")
    names = dict.fromkeys(
        str(n)[:_LONGEST_NAME] for n in (name, *span.headings[-2:], span.speaker) if n
    )
    leads = [pile.texts[lead][-_LONGEST_LEAD:] for lead in pile.leads(row)[-2:]]
    return "".join(f"{name}: " for name in names) + "".join(f"{lead} " for lead in leads)


def _window(pile: Pile, row: int) -> str:
    before = pile.texts[row - 1][-_LONGEST_NEIGHBOUR:] if pile.position[row] else ""
    after = pile.texts[row + 1][:_LONGEST_NEIGHBOUR] if row + 1 < pile.end_row[row] else ""
    return f"{before} {pile.texts[row]} {after}".strip()
