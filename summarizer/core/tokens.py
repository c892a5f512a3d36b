"""Text to lower-case word tokens."""

import unicodedata
from bisect import bisect_right

import numpy as np

from summarizer.core.arrays import Ints, group, ranges
from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import HAN, HIRAGANA, KANA, KATAKANA

# Joins sentences, so that thousands are tokenized in one pass. Tidied text never holds it.
BOUNDARY = "\x01"

# Punctuation and symbols beyond ASCII. Listing these, rather than matching \w, keeps the vowel
# signs of Indic scripts inside their words.
_SYMBOLS = lazy_pattern(
    "[\x80-\xbf×÷\u02b9-\u02ff\u0589\u060c\u061b\u061f\u06d4\u0964\u0965\u1680\u2000-\u2bff"
    "\u2e00-\u2e7f\u3000-\u3004\u3008-\u303f\u30fb\ud800-\udfff\ufe00-\ufe0f\ufeff\ufffd\U0001f000-\U0001faff]"
)
# With no spaces to go by, each character is a token. Katakana spells out whole words.
_UNSPACED_TOKEN = lazy_pattern(f"([{HAN}{HIRAGANA}]|[{KATAKANA}]+)")
_UNSPACED_WORD = lazy_pattern(f"[{HAN}{KANA}]{{1,2}}|[^\\W{HAN}{KANA}]+")
_UNSPACED = lazy_pattern(f"[{HAN}{KANA}]")
_LOWER_WORD_BYTES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == BOUNDARY else ord(" ")
    for byte in range(256)
).lower()
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], dtype=np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
# Longer than any word. Two tokens that agree this far count as one.
_HASHED_BYTES = 256


def tokenize(text: str) -> list[str]:
    """The runs of letters and digits in a text, in lower case."""
    return _spaced_words(text).decode().split()


def count_words(text: str) -> int:
    """A text's length for a budget. Two characters of Chinese or Japanese are about one word."""
    pieces = text.split()
    if not is_unspaced(text):
        return len(pieces)
    return sum(len(_UNSPACED_WORD.findall(p)) if is_unspaced(p) else 1 for p in pieces)


def first_words(text: str, count: int) -> str:
    """The longest start of a text that has no more than so many words."""
    return text[: bisect_right(range(1, len(text) + 1), count, key=lambda n: count_words(text[:n]))]


def is_unspaced(text: str) -> bool:
    """Whether a text has any Chinese or Japanese."""
    return not text.isascii() and bool(_UNSPACED.search(text))


def tokenize_distinct(text: str) -> tuple[list[str], Ints]:
    """The distinct tokens, in order of first use, and which of them each token of the text is.

    Making a string of every token would be the slowest step of a summary. So tokens are told
    apart by a hash of their bytes, and only the distinct ones become strings.
    """
    data = np.frombuffer(b" " + _spaced_words(text) + b" " * 8, dtype=np.uint8)
    in_word = data != ord(" ")
    edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
    starts, lengths = edges[::2], edges[1::2] - edges[::2]
    eight_bytes = np.ndarray(len(data) - 7, "<u8", data, strides=1)
    hashes = eight_bytes[starts] & _FIRST_BYTES[np.minimum(lengths, 8)]
    longer, offset = np.flatnonzero(lengths > 8), 8
    while len(longer) and offset < _HASHED_BYTES:
        left = lengths[longer] - offset
        mixed = hashes[longer] * _ODD
        chunk = eight_bytes[starts[longer] + offset] & _FIRST_BYTES[np.minimum(left, 8)]
        hashes[longer] = (mixed ^ (mixed >> np.uint64(29))) * _ODD + chunk
        longer, offset = longer[left > 8], offset + 8

    spread = (hashes ^ (hashes >> np.uint64(32))) * _ODD
    numbers, first = group((spread >> np.uint64(len(hashes).bit_length() + 1)).view(np.int64))
    by_use = np.argsort(first)
    place = np.empty(len(first), dtype=np.int32)
    place[by_use] = np.arange(len(first))
    kept = data[ranges(starts[first[by_use]], lengths[first[by_use]] + 1)]
    return kept.tobytes().decode().split(" ")[:-1], place[numbers]


def _spaced_words(text: str) -> bytes:
    if not text.isascii():
        # The dotted capital I would otherwise lower to two characters.
        text = _SYMBOLS.sub(" ", unicodedata.normalize("NFKC", text)).replace("İ", "i").lower()
        text = " ".join(_UNSPACED_TOKEN.split(text))
    # Translating bytes is several times faster than any regular expression.
    return text.encode().translate(_LOWER_WORD_BYTES)
