"""Notices which language a text is in.

Function words settle nearly every case at once. The identifier takes most of a second to load, so
it is asked only about text that is plainly not English, and not plainly anything else.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from summarizer.core.patterns import lazy_pattern
from summarizer.core.tokens import tokenize
from summarizer.core.typography import HAN, KANA
from summarizer.languages.language import LANGUAGES, Language, get_language

_WINDOW = 700
# No other language has these words, and English has one in about 50 characters.
_ENGLISH, _ENGLISH_SPACING = (" the ", " and ", " with ", " that "), 80
# Other languages have one or two of these, so they only add to the evidence of the first.
_OFTEN_ENGLISH = (" of ", " to ", " was ", " for ", " is ", " has ", " have ", " from ", " by ")
_ADDRESS = lazy_pattern(r"[/@_\\]|\w\.\w")
_HAN, _KANA = lazy_pattern(f"[{HAN}]"), lazy_pattern(f"[{KANA}]")
_IN_NAMES = frozenset(["al", "da", "de", "del", "di", "et", "la", "van", "von"])
_FEWEST_LETTERS = 12
_LEAST_PROBABILITY = 0.9


def notice_language(text: str) -> str | None:
    """A language's code, or None if the text gives too little to go on."""
    if len(text) > 3 * _WINDOW:
        # A paper's abstract, or a manual's licence, may be in another language than the rest.
        starts = (len(text) * n // 4 - _WINDOW // 2 for n in (1, 2, 3))
        text = " ".join(text[start : start + _WINDOW] for start in starts)
    if _is_plainly_english(text):
        return "en"
    if not text.isascii():
        han, kana = len(_HAN.findall(text)), len(_KANA.findall(text))
        if han + kana > text.count(" ") + 1:
            return "ja" if 10 * kana > han else "zh"
    # Abbreviations and addresses, such as "LA" and "x.de", hold no function words.
    words = [w for w in text.split() if not (w[1:].isupper() or _ADDRESS.search(w))]
    tokens = [token for token in tokenize(" ".join(words)) if not token.isdigit()]
    votes = Counter(code for token in tokens for code in _users().get(token, ()))
    (leader, most), (_, next_most) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    lower = {word for word in words if len(word) > 1 and word.islower()} - _IN_NAMES
    signs = sum(leader in _users().get(word, ()) for word in lower)
    if votes["en"] and votes["en"] == most:
        return "en" if most > next_most else None
    if signs >= 3 and most >= 0.2 * len(tokens) and most > 1.3 * next_most + 1:
        return leader
    letters = "".join(tokens)
    is_other_script = 8 * len(letters.encode("ascii", "ignore")) < 7 * len(letters)
    is_foreign = is_other_script or (signs and most >= max(2, 0.08 * len(tokens)))
    return _identify(" ".join(words)) if is_foreign and len(letters) >= _FEWEST_LETTERS else None


def _is_plainly_english(text: str) -> bool:
    covered = _ENGLISH_SPACING * sum(map(text.count, _ENGLISH))
    length = len(text) + _ENGLISH_SPACING
    if covered > length or 3 * covered < length:
        return covered > length
    return covered + _ENGLISH_SPACING * sum(map(text.count, _OFTEN_ENGLISH)) > 1.5 * length


def notice_languages(texts: Sequence[str]) -> list[str]:
    """Each text's language. One that does not show its own is taken to be like the rest."""
    found = list(map(notice_language, texts))
    if all(found):
        return [code for code in found if code]
    unknown = [text[:_WINDOW] for text, code in zip(texts, found, strict=True) if not code]
    rest = notice_language("\n".join(unknown[:: len(unknown) // 100 + 1])) if unknown[1:] else None
    rest = rest or main_language(zip(found, map(len, texts), strict=True))
    return [code or rest for code in found]


def main_language(sizes: Iterable[tuple[str | None, int]]) -> str:
    """The language with the most text, or English."""
    totals: Counter[str] = Counter()
    for code, size in sizes:
        if code:
            totals[code] += size
    return max(totals, key=totals.__getitem__, default="en")


def language_of_query(
    query: str, codes: Sequence[str], count_known: Callable[[Language, list[str]], int]
) -> str:
    """Which of some languages a query is in. The first wins a tie.

    A few keywords show no language by themselves, so `count_known` says how many of some stems
    the documents of a language use.
    """
    words = tokenize(query)

    def fit(code: str) -> int:
        language = get_language(code)
        content = [word for word in words if word not in language.stop_words]
        return len(words) - len(content) + count_known(language, language.stem(content))

    return max(codes, key=fit) if words and len(codes) > 1 else codes[0]


@cache
def _users() -> dict[str, list[str]]:
    """For each function word, the languages that have it."""
    users = defaultdict(list)
    for code in LANGUAGES:
        for word in get_language(code).stop_words:
            users[word].append(code)
    return dict(users)


def _identify(text: str) -> str | None:
    code, probability = _identifier().classify(text)
    code = {"nb": "no", "nn": "no", "ms": "id"}.get(code, code)
    return None if probability < _LEAST_PROBABILITY else code if code in LANGUAGES else "und"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
