"""Measures of a summary's words that need no reference."""

from summarizer.core.tokens import tokenize


def repeated_trigrams(summary: str) -> float:
    """The share of a summary's runs of three words that have come before in it."""
    words = tokenize(summary)
    trigrams = list(zip(words, words[1:], words[2:], strict=False))
    return 1 - len(set(trigrams)) / len(trigrams) if trigrams else 0.0


def holds_answer(summary: str, answer: str) -> bool:
    """Whether the summary has the answer's words in a row, whatever the case and punctuation."""
    words = tokenize(answer)
    if not words:
        return answer.strip() in summary
    return f" {' '.join(words)} " in f" {' '.join(tokenize(summary))} "
