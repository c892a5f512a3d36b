"""Where a sentence stands in its document's outline. These columns are part of the group "form"."""

import numpy as np

from summarizer.core.arrays import Floats, Ints, Sparse, relative, row_numbers
from summarizer.features.columns import Columns
from summarizer.languages.english.classes import SECTION_CLASSES
from summarizer.retrieval.sections import sections_of
from summarizer.text.pile import Pile, memoized
from summarizer.text.terms import stems_of_each

_DISPLAYED = ("table_row", "form_field", "code", "caption", "note")


def outline_columns(pile: Pile) -> Columns:
    """The class of its section, its place there, its kind of block, its match with the title."""
    section_of, rows = sections_of(pile).section_of, np.arange(len(pile))
    starts = np.flatnonzero(np.diff(section_of, prepend=-1))
    class_of = _section_classes(pile)
    opens_class = (np.diff(class_of, prepend=-2) != 0) | (pile.position == 0)
    class_starts = np.flatnonzero(opens_class)
    part = np.cumsum(opens_class) - 1
    is_classed = class_of >= 0
    return {
        **{f"in_{name}": class_of == number for number, name in enumerate(SECTION_CLASSES)},
        "opens_class": is_classed / (1 + rows - class_starts[part]) ** 0.5,
        "closes_class": is_classed / (np.append(class_starts[1:], len(pile))[part] - rows) ** 0.5,
        "opens_section": (pile.position > 0) / (1 + rows - starts[section_of]),
        "displayed": np.array([span.block.kind in _DISPLAYED for span in pile.spans]),
        "title": _title_match(pile),
    }


def counts_by_class(pile: Pile, presence: Sparse) -> Floats:
    """For each class of section, how many of its sentences hold each word or bigram."""
    class_of = _section_classes(pile)
    if class_of.max() < 0:
        return np.zeros((len(SECTION_CLASSES), presence.shape[1]), dtype=np.float32)
    members = class_of[:, None] == np.arange(len(SECTION_CLASSES))
    counts: Floats = (presence.T @ members.astype(np.float32)).T
    return counts


@memoized
def _section_classes(pile: Pile) -> Ints:
    """For each sentence, its section's place in `SECTION_CLASSES`, or -1."""
    section_of, found, latest = sections_of(pile).section_of, [], -1
    for row in np.flatnonzero(np.diff(section_of, prepend=-1)).tolist():
        path = pile.spans[row].headings
        named = (
            n
            for h in reversed(path)
            for n, words in enumerate(SECTION_CLASSES.values())
            if words.search(h[:80])
        )
        # Where all headings have one level, a subsection shows only by following its section.
        latest = next(named, latest if pile.position[row] and len(path) == 1 else -1)
        found.append(latest)
    classes: Ints = np.array(found)[section_of]
    return classes


def _title_match(pile: Pile) -> Floats:
    titles = [str(document.title or "") for document in pile.documents]
    if not any(titles):
        return np.zeros(len(pile))
    size = len(pile.vocabulary)
    keys = [
        index * size + pile.vocabulary.numbers.get(stem, 0)
        for index, stems in enumerate(stems_of_each(titles, pile.language))
        for stem in stems
    ]
    rows, terms = row_numbers(pile.presence), pile.presence.indices
    in_title = np.isin(pile.document_of[rows] * size + terms, keys)
    return relative(np.bincount(rows, in_title * pile.idf[terms], len(pile)))
