"""Numbers the sources of a summary, and names each as a reader would look it up."""

from collections.abc import Sequence

from summarizer.output.extract import Sentence
from summarizer.text.tidy import visible

_LONGEST_NAME = 200


class Citations:
    """Gives each distinct source, page and speaker a number, in order of first use."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def number(self, sentence: Sentence) -> int:
        """The number by which to cite a sentence."""
        return self.numbers.setdefault(describe(sentence), len(self.numbers) + 1)


def describe(sentence: Sentence) -> str:
    """The file, title, date, page and speaker, as far as they are known."""
    return ", ".join(filter(None, (describe_document(sentence), describe_place(sentence))))


def describe_document(sentence: Sentence) -> str:
    """The file, title and date."""
    document = sentence.document
    title = visible(str(document.title or ""))[:_LONGEST_NAME]
    parts = (visible(sentence.document_id), title and f"“{title}”", str(document.date or "")[:10])
    return ", ".join(filter(None, parts))


def describe_place(sentence: Sentence) -> str:
    """The page and speaker."""
    page = f"page {sentence.page}" if sentence.page else None
    return ", ".join(filter(None, (page, visible(sentence.speaker or ""))))


def lines(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """The sentences of each paragraph, item, row and listing of a summary."""
    found: list[list[Sentence]] = []
    for sentence in sentences:
        if sentence.setting.opens_line or not found:
            found.append([])
        found[-1].append(sentence)
    return found
