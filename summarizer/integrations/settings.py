"""What the adapters share: their settings, and the choice of sentences within a prompt's budget."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from pydantic import ConfigDict, Field, create_model, field_serializer, field_validator

from summarizer.api.estimator import Summarizer
from summarizer.core.arrays import Ints
from summarizer.core.errors import SummarizerError
from summarizer.core.request import COUNTS, OPTIONS, Request
from summarizer.core.typography import is_numbered
from summarizer.documents.document import Document, free_id
from summarizer.index.gathering import Collection
from summarizer.index.index import Index
from summarizer.integrations.chunk_blocks import TERM_LEVEL, structures_of
from summarizer.integrations.chunks import Chunk, join_chunks
from summarizer.languages.english.readability import leaves_subject_to_heading
from summarizer.output.extract import Sentence
from summarizer.output.summary import Summary
from summarizer.selection.layout import Setting
from summarizer.text.pile import Pile, memoized
from summarizer.text.spans import Span

# Stands in a saved adapter for what plain data cannot hold.
_NOT_SAVED = "<not saved>"
_MOST_LABELS = 0.2
_NAMING = ("file_name", "file_path", "source")
# A framework brings its own query, and has no place for explanations.
_OPTIONS = [name for name in OPTIONS if name not in ("query", "explain")]
_FIELDS: dict[str, Any] = {
    name: (OPTIONS[name].type, Field(default=None, ge=1 if name in COUNTS else None))
    for name in _OPTIONS
}
_RequestFields: Any = create_model("RequestFields", **_FIELDS)


class Result(NamedTuple):
    """A sentence that is kept.

    Attributes:
        chunk: The number of the chunk that it is from, if it is from one.
        added: What it adds to the metadata. Its offsets are those in its chunk.
        opens: Whether it is the first of those that come from one place.
    """

    text: str
    chunk: int
    added: dict[str, Any]
    opens: bool


@cache
def _shipped() -> Summarizer:
    return Summarizer.load()


class Settings(_RequestFields):  # type: ignore[misc]
    """The fields of every adapter, beside the options of `Summarizer.summarize`.

    Attributes:
        model: A `Summarizer`, or the name or folder of one. The default model if left out.
        fill: On here, since a language model reads on where a person would stop.
    """

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    model: Summarizer = Field(default_factory=_shipped)
    fill: bool = True

    @field_validator("model", "length", mode="before")
    @classmethod
    def _restore(cls, given: Any, field: Any) -> Any:
        if isinstance(given, str) and given == _NOT_SAVED:
            raise ValueError(f"{field.field_name} could not be saved. Pass it again.")
        is_named = field.field_name == "model" and not isinstance(given, Summarizer)
        return Summarizer.load(given) if is_named else given

    @field_serializer("length")
    def _save_length(self, length: object) -> str | None:
        return None if length is None else _NOT_SAVED

    @field_serializer("model")
    def _save_model(self, model: Summarizer) -> str:
        """The name or folder that gives just this model."""
        for name in filter(None, (model.base, model.pipeline_.recipe.name)):
            with suppress(SummarizerError):
                if Summarizer.load(name).pipeline_.digest() == model.pipeline_.digest():
                    return str(name)
        return _NOT_SAVED

    def _request(self, query: str | None) -> Request:
        return Request(query, **{name: getattr(self, name) for name in _OPTIONS})

    def _within_budget(
        self,
        collection: Collection,
        request: Request,
        convert: Callable[[Summary], list[Result]],
        prompt: Callable[[Sequence[Result]], str],
        rank: Callable[[Pile], Ints] | None = None,
    ) -> list[Result]:
        """The most results whose prompt, with all that a framework adds to it, fits the budget."""
        budget = request.budget

        @cache
        def results(words: int | None) -> list[Result]:
            asked = replace(request, words=words)
            return convert(self.model.pipeline_.summarize(collection, asked, rank))

        def is_over(words: int | None) -> bool:
            found = results(words)
            return bool(found) and budget.measure(prompt(found)) > budget.size

        if not is_over(request.words):
            # A summary pays for labels that results do not have.
            spare = budget.size - budget.measure(prompt(results(request.words)))
            more = int(budget.size + spare) if 0 < spare < _MOST_LABELS * budget.size else 0
            return results(more if more and not is_over(more) else request.words)
        words = bisect_left(range(1, int(budget.size)), True, key=is_over)
        return results(words) if words and not is_over(words) else []


class ChunkSettings(Settings):
    """For an adapter that cuts chunks down.

    Attributes:
        share: A budget as a share of the retrieved text, such as 0.1, in place of `words`.
    """

    share: float | None = Field(default=None, gt=0, le=1)

    def _choose(
        self,
        chunks: Sequence[Chunk],
        query: str | None,
        whole: str,
        prompt: Callable[[Sequence[Result]], str],
    ) -> list[Result]:
        """The sentences to keep of some chunks, which uncut would make the prompt `whole`."""
        if not chunks:
            return []
        request, runs = self._request(query), join_chunks(chunks)
        if self.share is not None:
            part = max(1, int(self.share * request.budget.measure(whole)))
            request = replace(request, words=min(part, request.words or part))
        documents = [
            Document(structure.text, *_names(metadata), metadata=metadata, structure=structure)
            for run, structure in zip(runs, structures_of(runs), strict=True)
            for metadata in [chunks[min(run.members)].metadata]
        ]
        run_of = {id(document): run for document, run in zip(documents, runs, strict=True)}

        pile = self.model.prepare(documents, language=request.language)
        spans = {(id(e.document), span.end): span for e in pile.excerpts for span in e.spans}

        def convert(summary: Summary) -> list[Result]:
            whole = [_with_opening(s, spans[id(s.document), s.end]) for s in summary.sentences]
            return _results(
                replace(summary, sentences=tuple(whole)),
                request,
                lambda sentence, start: run_of[id(sentence.document)].holder(start, sentence.end),
            )

        @memoized
        def rank(asked: Pile) -> Ints:
            places = (asked.origin(row) for row in range(len(asked)))
            return np.array([run_of[id(document)].rank_at(start) for document, start in places])

        return self._within_budget(pile, request, convert, prompt, rank)


class IndexSettings(Settings):
    """For a retriever.

    Attributes:
        index: An `Index`, or its path.
    """

    index: Index

    @field_validator("index", mode="before")
    @classmethod
    def _open(cls, index: Any) -> Index:
        return index if isinstance(index, Index) else Index(index)

    @field_serializer("index")
    def _save_index(self, index: Index) -> str:
        return str(index.path or _NOT_SAVED)

    def _choose(self, query: str, prompt: Callable[[Sequence[Result]], str]) -> list[Result]:
        """The sentences of the index that answer a query. Each has all its own metadata."""

        request = self._request(query)

        def convert(summary: Summary) -> list[Result]:
            return _results(summary, request, lambda *_: (0, 0), _described)

        return self._within_budget(self.index, request, convert, prompt)


def result_ids(results: Sequence[Result], sources: Sequence[object]) -> list[str]:
    """Each result's source and start, made distinct. A source may have no id, or another's."""
    ids: dict[str, None] = {}
    for result, source in zip(results, sources, strict=True):
        name = source or hashlib.sha256(result.text.encode(errors="replace")).hexdigest()[:16]
        ids[free_id(f"{name}:{result.added['sentence_start']}", ids.__contains__)] = None
    return list(ids)


def _names(metadata: Mapping[str, Any]) -> tuple[str | None, str | None]:
    """A chunk's file and title, which say whom it is about."""
    file = next((metadata[key] for key in _NAMING if isinstance(metadata.get(key), str)), None)
    title = metadata.get("title")
    return file and PurePath(file).name, title if isinstance(title, str) else None


def _described(sentence: Sentence) -> dict[str, Any]:
    stated = sentence.to_dict()
    known = {
        key: stated[key] for key in ("title", "date", *sentence.place._fields) if key in stated
    }
    return {**(sentence.document.metadata or {}), "source": sentence.document_id, **known}


def _results(
    summary: Summary,
    request: Request,
    locate: Callable[[Sentence, int], tuple[int, int]],
    describe: Callable[[Sentence], dict[str, Any]] = lambda _: {},
) -> list[Result]:
    """Each document's sentences together and in its own order, the best document first."""
    groups: dict[int, list[Sentence]] = {}
    for sentence in summary.sentences:
        groups.setdefault(id(sentence.document), []).append(sentence)
    results = []
    for group in groups.values():
        group.sort(key=lambda each: each.start)
        # A budget in sentences has no room for one more.
        for number, sentence in enumerate(group if request.sentences else _with_subjects(group)):
            text, start = _with_number(sentence)
            chunk, offset = locate(sentence, start)
            added = describe(sentence) | {
                "sentence_start": start - offset,
                "sentence_end": sentence.end - offset,
                "sentence_score": sentence.score,
                "answers_query": summary.answers_query,
                "confidence": summary.confidence,
            }
            added |= {"sentence_speaker": sentence.speaker} if sentence.speaker else {}
            results.append(Result(text, chunk, added, not number))
    return results


def _with_subjects(sentences: list[Sentence]) -> list[Sentence]:
    """One document's sentences in order, under any heading that alone says what they are about."""
    document = sentences[0].document
    headings = [block for block in document.blocks if block.kind == "heading"]
    found = {sentence.start: sentence for sentence in sentences}
    for sentence in sentences:
        place = bisect_left(headings, sentence.start, key=lambda block: block.start)
        heading = headings[place - 1] if place and sentence.headings else None
        if heading and (heading.level == TERM_LEVEL or leaves_subject_to_heading(sentence.text)):
            start, end = heading.start, heading.end
            named = replace(sentence, text=document.text[start:end], start=start, end=end)
            # The nearest heading's section may have ended.
            if named.text.split() == sentence.headings[-1].split():
                found.setdefault(start, replace(named, setting=Setting()))
    return [found[start] for start in sorted(found)]


def _with_opening(sentence: Sentence, span: Span) -> Sentence:
    """A summary drops a stray "However,". A pipeline gets just what the chunk says."""
    is_cut = span.start < sentence.start
    return replace(sentence, text=span.text, start=span.start) if is_cut else sentence


def _with_number(sentence: Sentence) -> tuple[str, int]:
    """A step keeps its number, which stands just before it in the source."""
    mark = (sentence.setting.marker or "").strip()
    start = sentence.start - len(mark) - 1
    if is_numbered(mark) and sentence.document.text.startswith(f"{mark} ", start):
        return f"{mark} {sentence.text}", start
    return sentence.text, sentence.start
