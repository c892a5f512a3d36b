"""Rebuild the table of related English words, from the sentence encoder and its own vocabulary.

python -m benchmarks.related_words > summarizer/languages/english/related.txt
"""

import json

import numpy as np

from summarizer.languages.language import get_language
from summarizer.text.encoder import ENCODER, encode

_MOST = 10
# The cosines that a likeness of 0 and of 1 stand for.
_LEAST, _SAME = 0.5, 0.8


def main() -> None:
    """Print each stem with its nearest others."""
    english = get_language("en")
    pieces = json.loads((ENCODER.download() / ENCODER.vocabulary).read_bytes())["model"]["vocab"]
    words = [w for w in pieces if w.isascii() and w.isalpha() and len(w) > 2]
    words = [word for word in words if word not in english.stop_words]
    stems, vectors = english.stem(words), encode(words)
    nearest: dict[str, dict[str, float]] = {stem: {} for stem in stems}
    for start in range(0, len(words), 1000):
        for stem, cosines in zip(
            stems[start:], vectors[start : start + 1000] @ vectors.T, strict=False
        ):
            for other in np.flatnonzero(cosines > _LEAST).tolist():
                if stems[other] != stem:
                    known = nearest[stem].get(stems[other], 0)
                    nearest[stem][stems[other]] = max(known, float(cosines[other]))
    print("# Made with all-MiniLM-L6-v2, by Sentence Transformers (Apache-2.0).")
    for stem, others in sorted(nearest.items()):
        ranked = sorted(others, key=others.__getitem__, reverse=True)[:_MOST]
        tenths = (min(9, int(10 * (others[other] - _LEAST) / (_SAME - _LEAST))) for other in ranked)
        if ranked:
            print(stem, *(f"{other}{tenth}" for other, tenth in zip(ranked, tenths, strict=True)))


if __name__ == "__main__":
    main()
