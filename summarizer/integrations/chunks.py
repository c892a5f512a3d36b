"""What the adapters share: retrieved chunks to cited sentences."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import ConfigDict, Field, create_model, field_validator

from summarizer.api.estimator import Summarizer
from summarizer.core.request import COUNTS, OPTIONS, Request
from summarizer.documents.document import Document, default_id
from summarizer.output.extract import Sentence


@cache
def _shipped() -> Summarizer:
    return Summarizer.load()


# A framework brings its own query, and has no place for explanations.
_OPTIONS = [name for name in OPTIONS if name not in ("query", "explain")]
_FIELDS: dict[str, Any] = {
    name: (
        OPTIONS[name].type,
        Field(default=None, ge=1 if name in COUNTS else None, exclude=name == "length"),
    )
    for name in _OPTIONS
}
_RequestFields: Any = create_model("RequestFields", **_FIELDS)


class ChunkSettings(_RequestFields):  # type: ignore[misc]
    """The fields of both adapters, beside the options of `Summarizer.summarize`.

    Attributes:
        model: A `Summarizer`, or the name or folder of one. The default model if left out.
        fill: On here, since a language model reads on where a person would stop.
        share: A budget as a share of the retrieved text, such as 0.1, in place of `words`.
    """

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    model: Summarizer = Field(default_factory=_shipped, exclude=True)
    fill: bool = True
    share: float | None = Field(default=None, gt=0, le=1)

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
        options = {name: getattr(self, name) for name in _OPTIONS}
        if self.share is not None:
            part = max(1, int(self.share * sum(map(Request(**options).budget.measure, chunks))))
            options["words"] = min(part, options["words"] or part)
        documents = [Document(text, id=default_id(index)) for index, text in enumerate(chunks)]
        index_of = {document.id: index for index, document in enumerate(documents)}
        summary = self.model.summarize(documents, query, **options)
        return [
            (
                index_of[sentence.document_id],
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
