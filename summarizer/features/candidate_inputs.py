"""The inputs of the relevance network. Each says the same in any kind of text."""

import numpy as np

from summarizer.core.arrays import TINY, Array, Floats, Ints, best, relative, shares, unit
from summarizer.features.candidate_form import cue_inputs, form_inputs
from summarizer.features.columns import Columns, Table
from summarizer.features.lexicon import Lexicon, word_slots
from summarizer.languages.english import questions
from summarizer.retrieval.evidence import Evidence, evidence_of
from summarizer.retrieval.identity import identities_of
from summarizer.retrieval.sections import sections_of
from summarizer.text.query import Query
from summarizer.text.terms import content_stems, hash_stems

_SEEDS = 3
# Four letters are about a root, and eight reach from one word into the next.
_RUN_LENGTHS = (4, 8)
_LONGEST_SPELLED = 160


def candidate_inputs(lexicon: Lexicon, query: Query, rows: Ints) -> Table:
    """For the shortlist, best first: how each matches, where it stands, and what it looks like."""
    evidence = evidence_of(query)
    columns = {
        **_coverage(evidence, general_weights(lexicon, evidence), rows),
        **_phrasing(evidence, rows),
        **_spelling(query, rows),
        **_setting(evidence, rows),
        **_remainder(evidence, rows),
        **form_inputs(lexicon, query, rows),
        **cue_inputs(query.pile, rows),
        **_query(evidence),
    }
    return Table.of(columns, np.arange(len(rows)))


def general_weights(lexicon: Lexicon, evidence: Evidence) -> Floats:
    """For each matched word, how rare it is in text at large. A small pile cannot tell."""
    commonness = lexicon.commonness(word_slots(hash_stems(evidence.stems)))
    weights: Floats = evidence.emphasis * (1.1 - commonness)
    return weights


def _query(evidence: Evidence) -> Columns:
    """The same for every candidate, so these only change how the other inputs count."""
    return {
        "query:is_question": bool(questions.ASKS.search(evidence.query.text)),
        "query:subject": np.log1p(len(evidence.query.subject)),
        "query:name_share": float(evidence.is_name.mean()),
    }


def _coverage(evidence: Evidence, general: Floats, rows: Ints) -> Columns:
    weights, rare = evidence.weights, shares(evidence.weights * general)
    own, soft, nearby = evidence.own[:, rows], evidence.soft[:, rows], evidence.nearby[:, rows]
    implied = evidence.implied[:, rows]
    whole, absent = np.maximum(nearby, implied), 1 - own
    # What the document's name has said already tells none of its sentences from another.
    left = rare[:, None] * (1 - 0.85 * implied)
    left /= left.sum(axis=0) + TINY
    present = rare * evidence.soft.max(axis=1)
    rarest = int(present.argmax())
    totals = {
        "own": weights @ own,
        "own_rare": rare @ soft,
        "own_count": shares(evidence.emphasis) @ soft,
        "nearby": rare @ nearby,
        "whole": rare @ whole,
        "whole_count": shares(evidence.emphasis) @ whole,
        "own_unimplied": (left * soft).sum(axis=0),
        "nearby_unimplied": (left * nearby).sum(axis=0),
    }
    contexts = (
        "related",
        "lead",
        "heading",
        "outer_heading",
        "before",
        "after",
        "paragraph",
        "prompt",
    )
    return {
        **{f"match:{name}": values for name, values in totals.items()},
        **{f"match:{name}_of_best": relative(values) for name, values in totals.items()},
        **{f"adds:{c}": rare @ (getattr(evidence, c)[:, rows] * absent) for c in contexts},
        "match:exact": rare @ (own == 1),
        "match:heading": rare @ evidence.heading[:, rows],
        "match:before": rare @ evidence.before[:, rows],
        "match:prompt": rare @ evidence.prompt[:, rows],
        "match:rarest": soft[rarest],
        "match:rarest_nearby": whole[rarest],
        "match:worst_miss": (present[:, None] * (1 - whole)).max(axis=0) / (present.max() + TINY),
        "match:missed_names": (evidence.is_name * (present > 0))
        @ (1 - whole)
        / (1 + evidence.is_name.sum()),
        "match:bm25": evidence.bm25[rows],
        "match:guess": evidence.guess[rows],
        "match:rank": 1 / (2 + np.arange(len(rows))) ** 0.5,
    }


def _phrasing(evidence: Evidence, rows: Ints) -> Columns:
    """Whether the query's words stand together, in its order, and early in the sentence."""
    query, pile = evidence.query, evidence.pile
    terms, starts = pile.terms_of(rows)
    weight_of = np.zeros(len(pile.vocabulary), dtype=np.float32)
    weight_of[pile.vocabulary.look_up(evidence.stems)] = evidence.weights
    weight_of[0] = 0
    weights = weight_of[terms]
    asked = query.terms[:-1] * len(weight_of) + query.terms[1:]
    is_pair = np.isin(
        terms[:-1] * len(weight_of) + terms[1:], asked[query.terms[1:] * query.terms[:-1] > 0]
    )
    pairs = np.append(is_pair * (weights[:-1] + weights[1:] + 0.03), 0)
    phrases = np.minimum(np.add.reduceat(pairs, starts), 2)
    # Each word's weight, the more as another of the query's follows it closely.
    places = np.flatnonzero(weights)
    row_of = np.searchsorted(starts, places, side="right") - 1
    is_next = (np.diff(row_of) == 0) & (np.diff(terms[places]) != 0)
    close = is_next * np.minimum(weights[places[1:]], weights[places[:-1]]) / np.diff(places) ** 0.7
    closeness = np.bincount(row_of[1:], close, len(rows))
    early = np.bincount(row_of, weights[places] / (1 + (places - starts[row_of]) / 3), len(rows))
    return {
        "phrase:pairs": phrases,
        "phrase:pairs_of_best": relative(phrases),
        "phrase:closeness": np.sqrt(closeness),
        "phrase:closeness_of_best": relative(closeness),
        "phrase:early": np.minimum(early, 1),
        "phrase:echo": evidence.own[:, rows].sum(axis=0) / (pile.n_content[rows] + 1),
    }


def _spelling(query: Query, rows: Ints) -> Columns:
    """The query's runs of letters that each has, counting more as fewer of the others have them.

    They match what stems do not: part of a compound, or a phrase with its small words.
    """
    asked = f" {' '.join(query.words)} "[:_LONGEST_SPELLED]
    texts = [f" {query.pile.texts[row].lower()}" for row in rows.tolist()]
    columns: Columns = {}
    for length in _RUN_LENGTHS:
        runs = sorted({asked[n : n + length] for n in range(len(asked) - length + 1)})
        held = np.array([[run in text for run in runs] for text in texts], dtype=np.float32)
        match = held @ shares(np.log((len(texts) + 1) / (held.sum(axis=0) + 0.5)))
        columns |= {
            f"phrase:letters{length}": match,
            f"phrase:letters{length}_of_best": relative(match),
        }
    return columns


def _setting(evidence: Evidence, rows: Ints) -> Columns:
    pile, sections, weights = evidence.pile, sections_of(evidence.pile), evidence.weights
    documents, section = pile.document_of[rows], sections.section_of[rows]
    sizes = pile.document_sizes * pile.n_documents / len(pile)
    counts = evidence.document_counts
    in_document = relative(weights @ (counts / (counts + 0.6 + 0.9 * sizes)))
    sharp = evidence.guess**4
    seeds = best(evidence.guess, _SEEDS)
    centre = pile.vectors[seeds].T @ sharp[seeds].astype(np.float32)
    centre[evidence.query.term_weights > 0] = 0
    is_seed = np.isin(rows, seeds)
    opens = pile.position == 0
    best_in_document = np.maximum.reduceat(evidence.guess, np.flatnonzero(opens))[
        np.cumsum(opens)[rows] - 1
    ]
    is_spoken = evidence.spoken.any(axis=1)
    return {
        "document:match": in_document[documents] ** 2,
        "document:best": best_in_document,
        "document:of_best": evidence.guess[rows] / (best_in_document + TINY),
        "document:depth": pile.position[rows] / pile.document_sizes[documents],
        "document:scope": evidence.scope[documents],
        "document:age": evidence.age[documents],
        "document:cited": _cited(evidence, seeds)[documents],
        "document:position": 1 / (1 + pile.position[rows]) ** 0.5,
        "section:match": relative(weights @ evidence.within(sections.section_of))[section],
        "section:heading_echo": evidence.heading[:, rows].sum(axis=0)
        / (sections.sizes[section] + 1),
        "section:position": _earliness(sections.section_of, rows) * (sections.sizes[section] > 0),
        "paragraph:position": _earliness(pile.paragraph_of, rows),
        "around:before": relative(pile.window_mean(sharp, 4, 0, rows) - sharp[rows] / 5).clip(0),
        "around:wide": relative(pile.window_mean(sharp, 8, 8, rows)),
        "around:follows": pile.shifted(evidence.guess, -1)[rows] ** 2,
        "around:precedes": pile.shifted(evidence.guess, 1)[rows] ** 2,
        "around:like_best": (pile.vectors[rows] @ unit(centre)) * ~is_seed,
        "speaker:other": is_spoken.any() * (1 - evidence.spoken[:, rows].max(axis=0)),
        "speaker:prompt_only": _is_prompt(evidence, rows),
    }


def _earliness(part_of: Ints, rows: Ints) -> Floats:
    earliness: Floats = 1 / (1 + rows - np.searchsorted(part_of, part_of[rows]))
    return earliness


def _cited(evidence: Evidence, seeds: Ints) -> Floats:
    """For each document, how much of its name the best sentences of other documents hold."""
    pile, named = evidence.pile, identities_of(evidence.pile).named
    cited = np.zeros(len(pile.documents))
    for row in seeds.tolist():
        held = np.zeros(len(pile.documents))
        for stem in set(content_stems(pile.texts[row], pile.language.code)):
            if stem not in evidence.stems and (documents := named.get(stem)):
                held[documents] += 1 / len(documents)
        held[pile.document_of[row]] = 0
        cited = np.maximum(cited, np.minimum(held, 2) / 2 * evidence.guess[row] ** 2)
    return cited


def _is_prompt(evidence: Evidence, rows: Ints) -> Array | float:
    """Whether a sentence stands in a turn that ends by asking, and so is not the answer."""
    pile, turn_of = evidence.pile, sections_of(evidence.pile).turn_of
    if not evidence.prompt.any():
        return 0.0
    ends = np.searchsorted(turn_of, turn_of[rows], side="right").tolist()
    starts = np.searchsorted(turn_of, turn_of[rows]).tolist()
    return np.array(
        [
            end - start < 16 and any("?" in text for text in pile.texts[max(start, end - 3) : end])
            for start, end in zip(starts, ends, strict=True)
        ]
    )


def _remainder(evidence: Evidence, rows: Ints) -> Columns:
    """What each adds to the best match, as the second step of a question does."""
    pile, first = evidence.pile, rows[0]
    held = np.maximum(evidence.soft[:, rows], evidence.implied[:, rows])
    remainder = (evidence.weights * (1 - held[:, 0])) @ held
    return {
        "match:remainder": remainder,
        "match:remainder_of_best": relative(remainder),
        "document:other": pile.document_of[rows] != pile.document_of[first],
        "document:named": _named_share(evidence.query)[pile.document_of[rows]],
    }


def _named_share(query: Query) -> Floats:
    """For each document, how much of its name the query gives."""
    identities = identities_of(query.pile)
    given = np.zeros(len(query.pile.documents))
    for stem in query.weights:
        given[identities.named.get(stem, [])] += 1
    share: Floats = given / (identities.name_sizes + 0.2)
    return share
