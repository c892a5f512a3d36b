"""What kind of thing is asked, and whether a sentence could supply it."""

import re

import numpy as np

from summarizer.features.columns import Columns
from summarizer.features.form import form_of
from summarizer.features.matching import matches_of
from summarizer.languages.english.classes import WANTS_NAME, WANTS_NUMBER
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The query's size and shape, and numbers and names in sentences where it asks for them."""
    form, matches = form_of(query.pile), matches_of(query)
    asked = " ".join(query.words) if query.pile.language.code == "en" else ""
    wants_number = bool(WANTS_NUMBER.search(asked))
    n_stop_words = sum(word in query.pile.language.stop_words for word in query.words)
    return {
        "has_subject": float(bool(query.subject)),
        "size": np.log1p(len(query.subject)),
        "request_words": np.log1p(len(query.weights) - len(query.subject)),
        "stop_share": n_stop_words / (len(query.words) + 1),
        "parts": np.log1p(len(re.findall(r"[.?] \w", query.text))),
        "found": float(matches.rarity @ matches.hits.max(axis=1)),
        "wants_number": float(wants_number),
        "has_number": np.sign(form["digits"]) * wants_number,
        "has_name": form["capitals"] * bool(WANTS_NAME.search(asked)),
    }
