"""What a sentence looks like, whatever it is about."""

import numpy as np

from summarizer.core.arrays import Floats
from summarizer.features.columns import Columns
from summarizer.features.outline import outline_columns
from summarizer.languages.english.classes import STYLE_CLASSES
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_CHARACTERS = {
    "capitals": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "digits": "0123456789",
    "commas": ",",
    "quotes": '"',
    "brackets": "([",
    "breaks": ":;",
    "exclamations": "?!",
}
_CLASS_OF_BYTE = bytes(
    next((n for n, marks in enumerate(_CHARACTERS.values(), 1) if chr(byte) in marks), 0)
    for byte in range(256)
)
_BATCH = 4096


def columns(query: Query) -> Columns:
    """Length, punctuation and kinds of word, and the same for the pile as a whole."""
    return form_of(query.pile)


@memoized
def form_of(pile: Pile) -> Columns:
    """This group's columns, which need no query."""
    n_tokens = pile.n_tokens + 1
    characters = dict(zip(_CHARACTERS, _count_characters(pile), strict=True))
    words = dict(zip(STYLE_CLASSES, _count_words(pile) / n_tokens, strict=True))
    is_speech = np.array([span.speaker is not None for span in pile.spans])
    quoted = characters["quotes"] > 0
    return {
        "length": np.log(n_tokens),
        "content": pile.n_content / n_tokens,
        "opens_paragraph": np.diff(pile.paragraph_of, prepend=-1),
        "paragraph_size": np.log(np.bincount(pile.paragraph_of))[pile.paragraph_of],
        "length_nearby": np.log(pile.window_mean(n_tokens, 3, 3)),
        "full_stop": np.array([text[-1] == "." for text in pile.texts]),
        "speech": is_speech,
        **{name: np.log1p(count) for name, count in characters.items()},
        "capital_share": np.minimum(characters["capitals"] / n_tokens, 1),
        **words,
        "quotes_nearby": pile.window_mean(quoted, 20, 20),
        "personal_nearby": pile.window_mean(words["personal"], 20, 20),
        "present_nearby": pile.window_mean(words["present"], 20, 20),
        **outline_columns(pile),
    }


def _count_characters(pile: Pile) -> Floats:
    counts = []
    for start in range(0, len(pile), _BATCH):
        texts = pile.texts[start : start + _BATCH]
        joined = "".join(texts).replace("“", '"').replace("”", '"').encode("ascii", "replace")
        classes = np.frombuffer(joined.translate(_CLASS_OF_BYTE), dtype=np.uint8)
        places = np.flatnonzero(classes > 0)
        rows = np.searchsorted(np.cumsum(list(map(len, texts))), places, side="right")
        cells = (classes[places].astype(np.int64) - 1) * len(texts) + rows
        counts.append(np.bincount(cells, minlength=len(_CHARACTERS) * len(texts)))
    return np.hstack([count.reshape(len(_CHARACTERS), -1) for count in counts]).astype(np.float32)


def _count_words(pile: Pile) -> Floats:
    class_of_term = np.full(len(pile.vocabulary), -1)
    if pile.language.code == "en":
        for number, words in enumerate(STYLE_CLASSES.values()):
            class_of_term[pile.vocabulary.encode(words)] = number
        class_of_term[0] = -1
    classes = class_of_term[pile.terms]
    places = np.flatnonzero(classes >= 0)
    cells = classes[places] * len(pile) + pile.sentence_of[places]
    counts = np.bincount(cells, minlength=len(STYLE_CLASSES) * len(pile))
    return counts.reshape(len(STYLE_CLASSES), -1).astype(np.float32)
