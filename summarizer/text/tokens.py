"""Text to lower-case word tokens."""

import re
import unicodedata

# Joins sentences, so that thousands are tokenized in one pass. Tidied text never holds it.
BOUNDARY = "\x01"

# Punctuation and symbols beyond ASCII. Listing these, rather than matching \w, keeps the vowel
# signs of Indic scripts inside their words.
_SYMBOLS = re.compile(
    "[\x80-\xbf×÷\u02b9-\u02ff\u0589\u060c\u061b\u061f\u06d4\u0964\u0965\u2000-\u2bff"
    "\u2e00-\u2e7f\u3000-\u303f\ud800-\udfff\ufe00-\ufe0f\ufeff\ufffd\U0001f000-\U0001faff]"
)
_KEEP_WORD_BYTES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == BOUNDARY else ord(" ")
    for byte in range(256)
)


def tokenize(text: str) -> list[str]:
    """The runs of letters and digits in a text, in lower case."""
    if not text.isascii():
        # The dotted capital I would otherwise lower to two characters.
        text = _SYMBOLS.sub(" ", unicodedata.normalize("NFKC", text)).replace("İ", "i")
    # Translating bytes is several times faster than any regular expression.
    return text.lower().encode().translate(_KEEP_WORD_BYTES).decode().split()
