"""Augmentations on the training examples.

A model ignores what its training never needed. So each example is also met among unrelated
documents, cut down to a few passages, run together as one text, asked in keywords, asked about
one of its parts, asked without a query, and with its own documents taken away.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from summarizer.core.arrays import Bools, best
from summarizer.datasets.examples import Example
from summarizer.documents.document import Document
from summarizer.learning.narrowing import narrow
from summarizer.learning.run import SEED, own_documents, pile_numbers
from summarizer.learning.targets import reference_density
from summarizer.text.pile import Pile
from summarizer.text.query import Query
from summarizer.text.sentences import split_sentences
from summarizer.text.terms import content_stems

_SHAPES = {
    "plain": 0.31,
    "diluted": 0.18,
    "narrowed": 0.23,
    "passages": 0.11,
    "absent": 0.1,
    "absent passages": 0.07,
}
_MOST_PER_EXAMPLE = 16
_MOST_DISTRACTING_CHARACTERS = 300_000


class Task(NamedTuple):
    """A query with its pile, the texts to aim at, and which sentences are on the topic."""

    query: Query
    targets: tuple[str, ...]
    on_topic: Bools


@dataclass(frozen=True)
class Augmentation:
    """A plan for one sample. It is small, and `build` makes the same pile from it anywhere."""

    example: Example
    number: int
    shape: str
    distractors: tuple[Document, ...]
    may_drop_query: bool
    seed: int
    is_reworded: bool

    @property
    def has_answer(self) -> bool:
        """Whether the example's own documents are there."""
        return not self.shape.startswith("absent")

    def build(self) -> Task:
        """Make the pile and the query."""
        random, example = Random(self.seed), self.example
        own, targets = own_documents(example), example.targets
        text = self._query(random)
        if self.shape == "narrowed":
            text, targets = narrow(example, random) or (text, targets)
        others = [d for d in example.documents if d not in own] + list(self.distractors)
        if self.shape.endswith("passages"):
            own = _best_passages(own, example, text, random) if self.has_answer else ()
            others = [_any_passage(document, example, random) for document in others]
            random.shuffle(others)
            others = others[: random.choice([0, 1, 2, 3, 5, 10]) + (not own)]
        parts = [(d, True) for d in own if self.has_answer] + [(d, False) for d in others]
        if self.shape != "plain":
            random.shuffle(parts)
        is_own = np.array([flag for _, flag in parts])
        documents = [document for document, _ in parts]
        if self.shape == "plain" or random.random() > 0.2:
            pile = Pile(documents, example.language)
            return Task(self._ask(pile, text), targets, is_own[pile.document_of])
        pile = Pile("\n\n".join(document.text for document in documents), example.language)
        ends = np.cumsum([len(document.text) + 2 for document in documents])
        starts = [span.start for span in pile.spans]
        return Task(
            self._ask(pile, text), targets, is_own[np.searchsorted(ends, starts, side="right")]
        )

    def _ask(self, pile: Pile, text: str | None) -> Query:
        """To stand for a paraphrase, hide the query's words from all but the sentence encoder."""
        query, random = Query(pile, text), Random(self.seed)
        if not self.is_reworded:
            return query
        share = random.choice([0.6, 1, 1])
        return Query(pile, text, unmatched={s for s in query.subject if random.random() < share})

    def _query(self, random: Random) -> str | None:
        query, draw = self.example.query, random.random()
        if not query or (self.shape == "plain" and self.may_drop_query and draw > 0.85):
            return None
        sentences = split_sentences(query, self.example.language)
        has_title = len(sentences) > 1 and len(sentences[0].text.split()) < 10
        if has_title and (draw < 0.35 or self.shape.endswith("passages")):
            return sentences[0].text.rstrip(".")
        if draw > 0.12:
            return query
        words = [word for word in query.split() if content_stems(word, self.example.language)]
        return " ".join(words).rstrip("?.") or query


def plan_augmentations(
    examples: Sequence[Example], per_kind: int, reworded: float
) -> list[Augmentation]:
    """Plan about as many samples for each kind of text. A share of them is `reworded`."""
    random, numbers = Random(SEED), pile_numbers(examples)
    sharing = Counter(numbers.tolist())
    subjects = [Query(Pile("", e.language), e.query).subject for e in examples]
    own = [own_documents(example) for example in examples]
    lowered = {n: "\n".join(d.text for d in own[i]).lower() for i, n in enumerate(numbers)}
    by_kind: dict[str | None, list[int]] = defaultdict(list)
    for index, example in enumerate(examples):
        by_kind[example.kind].append(index)

    def distractors(index: int, count: int) -> tuple[Document, ...]:
        found: dict[int, tuple[Document, ...]] = {}
        kind = examples[index].kind if random.random() < 0.75 else random.choice(list(by_kind))
        size = 0
        for other in random.choices(by_kind[kind], k=2 * count + 2):
            if numbers[other] == numbers[index] or _covers(
                lowered[numbers[other]], subjects[index]
            ):
                continue
            found[numbers[other]] = own[other]
            size += len(lowered[numbers[other]])
            if len(found) == count or size > _MOST_DISTRACTING_CHARACTERS:
                break
        return tuple(document for documents in found.values() for document in documents)

    augmentations = []
    for indices in by_kind.values():
        random.shuffle(indices)
        for turn in range(min(per_kind, _MOST_PER_EXAMPLE * len(indices))):
            index = indices[turn % len(indices)]
            example = examples[index]
            shape = random.choices(list(_SHAPES), list(_SHAPES.values()))[0]
            has_subject = bool(subjects[index])
            is_piled = len(own[index]) < len(example.documents)
            count = random.choice([1, 2, 3, 5, 10, 30])
            is_alone = shape == "plain" or (shape == "narrowed" and random.random() < 0.5)
            others = () if is_alone or is_piled or not has_subject else distractors(index, count)
            if shape != "narrowed" and not (has_subject and (others or is_piled)):
                shape = "plain"
            may_drop_query = not is_piled and (sharing[numbers[index]] == 1 or not has_subject)
            seed = random.getrandbits(32)
            augmentations.append(
                Augmentation(
                    example, index, shape, others, may_drop_query, seed, seed < reworded * 2**32
                )
            )
    return augmentations


def _covers(text: str, stems: list[str]) -> bool:
    """Whether a text speaks of nearly all that a query names, and so may well answer it."""
    return sum(stem.removesuffix("i") in text for stem in stems) >= 0.8 * len(stems)


def _best_passages(
    documents: Sequence[Document], example: Example, query: str | None, random: Random
) -> tuple[Document, ...]:
    pile = Pile(documents, example.language)
    if not pile:
        return tuple(documents)
    merit = reference_density(pile, example.targets) * (0.05 + Query(pile, query).cosine)
    rows = best(merit, random.choice([1, 1, 2, 3, 6])).tolist()
    return tuple(_passage(pile, row, random) for row in rows if merit[row] >= 0.3 * merit.max())


def _any_passage(document: Document, example: Example, random: Random) -> Document:
    start = random.randrange(max(1, len(document.text) - 2000))
    pile = Pile(document.text[start : start + 2000], example.language)
    return _passage(pile, len(pile) // 2, random) if pile else document


def _passage(pile: Pile, row: int, random: Random) -> Document:
    first = max(pile.first_row[row], row - random.choice([0, 0, 1, 2]))
    last = min(pile.end_row[row] - 1, row + random.choice([0, 1, 2, 4]))
    text = pile.documents[pile.document_of[row]].text
    return Document(text[pile.spans[first].start : pile.spans[last].end])
