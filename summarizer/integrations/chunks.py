"""What the adapters share: retrieved chunks to cited sentences."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from summarizer.api.estimator import Summarizer
from summarizer.core.budget import Budget
from summarizer.documents.document import Document
from summarizer.output.summary import Sentence


@cache
def _shipped() -> Summarizer:
    return Summarizer.load()


class ChunkSettings(BaseModel):
    """The fields of both adapters.

    Attributes:
        model: A `Summarizer`, or the name or folder of one. The default model if left out.
        words, sentences, length, language: As for `Summarizer.summarize`.
        share: A budget as a share of the retrieved text, such as 0.1, in place of `words`.
    """

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    model: Summarizer = Field(default_factory=_shipped, exclude=True)
    words: int | None = Field(default=None, ge=1)
    sentences: int | None = Field(default=None, ge=1)
    share: float | None = Field(default=None, gt=0, le=1)
    length: Callable[[str], float] | None = Field(default=None, exclude=True)
    language: str = "en"

    @field_validator("model", mode="before")
    @classmethod
    def _load(cls, model: Any) -> Any:
        return model if isinstance(model, Summarizer) else Summarizer.load(model)

    def _choose(
        self, chunks: Sequence[str], query: str | None
    ) -> list[tuple[int, Sentence, dict[str, Any]]]:
        """Each chosen sentence, with the index of its chunk and the metadata to add."""
        if not chunks:
            return []
        words = self.words
        if self.share is not None:
            part = max(1, int(self.share * sum(map(Budget(length=self.length).measure, chunks))))
            words = min(part, words or part)
        summary = self.model.summarize(
            [Document(text, id=str(index)) for index, text in enumerate(chunks)],
            query,
            words,
            sentences=self.sentences,
            length=self.length,
            language=self.language,
        )
        return [
            (
                int(sentence.document_id),
                sentence,
                {
                    "sentence_start": sentence.start,
                    "sentence_end": sentence.end,
                    "sentence_score": sentence.score,
                    "answers_query": summary.answers_query,
                }
                | ({"sentence_speaker": sentence.speaker} if sentence.speaker else {}),
            )
            for sentence in summary.sentences
        ]
