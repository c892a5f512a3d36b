"""Other spellings of the query's words: abbreviations that the pile defines, and compounds."""

import re
from collections.abc import Iterator

from summarizer.core.tokens import tokenize
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_DEFINITION = re.compile(r"\([\"“]?([A-Z][A-Za-z]{0,4}[A-Z])s?[\"”]?[),;]")
_LONGEST_NAME = 100
_SHORTEST_PART = 3
_LONGEST_COMPOUND = 60


def aliases(query: Query) -> Iterator[tuple[list[str], list[str]]]:
    """Pairs of some of the query's stems, and the stems that together say the same in the pile."""
    pile, asked = query.pile, query.weights
    for short, long in _abbreviations(pile):
        if short in asked:
            yield [short], long
        if all(stem in asked for stem in long):
            yield long, [short]
    known = pile.vocabulary.numbers
    pairs = list(zip(query.words, query.words[1:], strict=False))
    for place, joined in enumerate(pile.language.stem(["".join(pair) for pair in pairs])):
        if joined in known and min(map(len, pairs[place])) > 1:
            yield query.stems[place : place + 2], [joined]
    for word, stem in dict.fromkeys(zip(query.words, query.stems, strict=True)):
        if stem in known or len(word) > _LONGEST_COMPOUND:
            continue
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            if all(map(known.__contains__, parts := pile.language.stem([word[:cut], word[cut:]]))):
                yield [stem], parts


@memoized
def _abbreviations(pile: Pile) -> list[tuple[str, list[str]]]:
    """From "Harbour Safety Board (HSB)", the stem of the one with the stems of the other."""
    found: dict[str, list[str]] = {}
    for document in pile.documents:
        for match in _DEFINITION.finditer(document.text):
            letters = match[1].lower()
            before = tokenize(document.text[max(0, match.start() - _LONGEST_NAME) : match.start()])
            words = [word for word in before if word not in pile.language.stop_words]
            # One word may give several letters, as in "cardiovascular disease (CVD)".
            for count in range(len(letters), 1, -1):
                name = words[-count:]
                initials = iter(letters)
                if (
                    len(name) == count
                    and name[0][0] == letters[0]
                    and all(w[0] in initials for w in name)
                ):
                    found.setdefault(letters, pile.language.stem(name))
                    break
    return list(zip(pile.language.stem(list(found)), found.values(), strict=True))
