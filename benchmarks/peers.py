"""Other tools, each in its fastest fair set-up. Run as a script, it is a whole sumy command.

python benchmarks/peers.py FILE
"""

import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib import import_module
from pathlib import Path

Tool = Callable[[Sequence[str], str], str]

WORDS = 250
# These tools count sentences. This many fill the budget, and the rest is cut.
_SENTENCES = 14
SUMY = {"Luhn": "luhn", "SumBasic": "sum_basic", "LexRank": "lex_rank"}


class _RegexTokenizer:
    """Faster than sumy's own, which runs nltk's Punkt."""

    language = "english"
    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+(?=[A-Z\"])").split)
    to_words = staticmethod(re.compile(r"[A-Za-z][\w'-]*").findall)


def sumy(method: str) -> Tool:
    """One of sumy's methods, with Snowball's C stemmer in place of nltk's Python one."""
    import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    kind = getattr(import_module(f"sumy.summarizers.{SUMY[method]}"), f"{method}Summarizer")
    tool = kind(lru_cache(maxsize=50_000)(Stemmer.Stemmer("english").stemWord))
    tool.stop_words = get_stop_words("english")

    def summarize(texts: Sequence[str], query: str) -> str:
        parser = PlaintextParser.from_string("\n\n".join(texts), _RegexTokenizer())
        return _cut(map(str, tool(parser.document, _SENTENCES)))

    return summarize


def pytextrank() -> Tool:
    """Biased TextRank on the same spaCy pipeline as `fuentes2007`."""
    import pytextrank  # noqa: F401  (It registers the component.)
    import spacy

    nlp = spacy.load(os.environ.get("SUMMARIZER_SPACY", "en_core_web_sm"), exclude=["senter"])
    nlp.add_pipe("biasedtextrank")

    def summarize(texts: Sequence[str], query: str) -> str:
        ranked = nlp("\n\n".join(texts))._.textrank
        ranked.change_focus(query, bias=10.0, default_bias=0.0)
        return _cut(span.text for span in ranked.summary(limit_sentences=_SENTENCES))

    return summarize


def _cut(sentences) -> str:
    return " ".join(" ".join(sentences).split()[:WORDS])


if __name__ == "__main__":
    print(sumy("Luhn")([Path(sys.argv[1]).read_text("utf-8")], ""))
