"""Files to bytes, and bytes to text."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from summarizer.core.errors import MissingFileError, SummarizerError

# Twice the limit on characters, since UTF-16 and Cyrillic UTF-8 take two bytes for each.
MAX_FILE_BYTES = 500_000_000
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# For what has no way to name its encoding, and is not UTF-8: data sets, recipes and newswire.
WESTERN = "windows-1252"

_REMEDY = "Name it with --encoding (encoding= in Python), or save the file as UTF-8."
NOT_TEXT = f"it holds binary data, or text in an encoding that was not recognised. {_REMEDY}"

_UTF32_MARKS = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
_PASS_FOR_UTF8 = ("iso2022_jp", "iso2022_kr", "hz", "utf-7", "utf-16-le", "utf-16-be")
# Western letters and signs, and typographic punctuation.
_SURE_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80")
# What programs mean by these labels, as in the WHATWG Encoding Standard.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_LONG_ASCII = re.compile(rb"[\t-\r -~]{200,}")
_CONTEXT = 100
_LEAST_CONFIDENCE = 0.1
_FEWEST_TELLING_BYTES = 4


def decode(data: bytes, declared: str | None = None, encoding: str | None = None) -> str:
    """Decode by the user's `encoding`, a byte-order mark, UTF-8, the file's label or a guess."""
    if encoding:
        return _decode_strictly(data, encoding)
    if data.startswith(UTF16_MARKS + _UTF32_MARKS):
        return data.decode("utf-32" if data.startswith(_UTF32_MARKS) else "utf-16", "replace")
    label = _codec(declared) if declared else None
    if label in _PASS_FOR_UTF8 and (b"\0" in data if "16" in label else data.isascii()):
        return data.decode(label, "replace")
    text = data.decode("utf-8-sig", "replace")
    if _is_utf8(data, text):
        return text
    if label is None or label.startswith("utf"):
        label = _guess(data)
    return data.decode(_SUPERSETS.get(label, label), "replace")


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is not that of an encoding of text."""
    if encoding is not None and _codec(encoding) is None:
        raise SummarizerError(
            f"Unknown encoding {encoding!r}. Give a name such as utf-8, windows-1250 or shift_jis."
        )


def _codec(name: str) -> str | None:
    try:
        # `lookup` alone also finds codecs such as "hex" and "idna".
        b"text".decode(name, "replace")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        return None


def _decode_strictly(data: bytes, encoding: str) -> str:
    check_encoding(encoding)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise SummarizerError(
            f"byte {error.start + 1:,} does not fit the encoding {encoding}. Name another "
            "encoding, or none."
        ) from None


def _is_utf8(data: bytes, text: str) -> bool:
    """Whether bytes are UTF-8, but for some damage. The library rules it out at one bad byte."""
    spoiled = text.count("\ufffd") - data.count("\ufffd".encode())
    if not spoiled or data.startswith(codecs.BOM_UTF8):
        return True
    sound = len(text) - len(text.encode("ascii", "ignore")) - spoiled
    # Other encodings form a sound sequence now and then, as "É”" does, but not these.
    return sound >= 2 * spoiled or len(_SURE_UTF8.findall(data)) >= spoiled


def _guess(data: bytes) -> str:
    import chardet

    # The library reads only a file's start, and long stretches of ASCII drown what tells.
    sample = _LONG_ASCII.sub(lambda run: run[0][:_CONTEXT] + run[0][-_CONTEXT:], data)
    is_scant = len(sample) - len(sample.decode("ascii", "ignore")) < _FEWEST_TELLING_BYTES
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        # It would take the one sign in "3 × 4" for a Russian word.
        include_encodings=("cp1252", "cp1250", "cp1254", "cp1257") if is_scant else None,
    )
    best, confidence = guesses[0]["encoding"], guesses[0]["confidence"]
    if best is None:
        raise SummarizerError(NOT_TEXT)
    is_sure = confidence >= _LEAST_CONFIDENCE and not is_scant
    # A few accents fit many encodings about as well, and this one is by far the commonest.
    western = max((g["confidence"] for g in guesses if g["encoding"] == "Windows-1252"), default=0)
    if western >= (0.8 if is_sure else 0.5) * confidence:
        return WESTERN
    if is_sure:
        return best
    raise SummarizerError(f"its encoding is not UTF-8, and cannot be told for sure. {_REMEDY}")


def markup_start(head: bytes) -> bytes:
    """A file's first bytes without zeros or a byte-order mark, so that UTF-16 reads as ASCII."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def read_text(path: str | os.PathLike[str]) -> str:
    """The decoded text of a file, with its line ends unchanged."""
    with _naming(path):
        check_bytes(Path(path).stat().st_size, str(path))
        return decode(Path(path).read_bytes(), WESTERN)


def stream_lines(path: Path) -> Iterator[str]:
    """The decoded lines of a file of any size, one at a time."""
    with _naming(path), path.open("rb") as file:
        if file.peek(2)[:2] in UTF16_MARKS:
            yield from io.TextIOWrapper(file, "utf-16", "replace")
        else:
            # Latin-1 leaves the bytes as they are, and lets Python find every kind of line end.
            for line in io.TextIOWrapper(file, "latin-1"):
                yield decode(line.encode("latin-1"), WESTERN)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise MissingFileError(f"{path}: no such file.") from None
    except OSError as error:
        raise SummarizerError(f"{path}: {describe(error)}") from error


def check_bytes(count: int, what: str, limit: int = MAX_FILE_BYTES) -> None:
    """Refuse `what` if it has more bytes than the limit."""
    if count > limit:
        raise SummarizerError(
            f"{what}: {count:,} bytes is over the limit of {limit:,}. Split the input."
        )


def describe(error: Exception) -> str:
    """The cause of a failed read. A format's library may raise anything on an odd file."""
    if isinstance(error, SummarizerError):
        return str(error)
    if isinstance(error, OSError):
        # Without the path and the number that Python adds.
        return f"cannot be read ({(error.strerror or str(error)).lower()})."
    return f"cannot be read, and may be damaged ({type(error).__name__}: {str(error)[:200]})."
