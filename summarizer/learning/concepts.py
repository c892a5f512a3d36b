"""Trains the default scorer, from scratch or on from a model's weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from summarizer.core.arrays import TINY, Bools, Floats, Ints, best
from summarizer.core.errors import SummarizerError
from summarizer.datasets.examples import Example
from summarizer.features import compute_columns
from summarizer.features import network_inputs as inputs
from summarizer.features.lexicon import Lexicon
from summarizer.learning.augmentation import Augmentation, plan_augmentations
from summarizer.learning.lexicon import N_FOLDS, count_lexicons
from summarizer.learning.networks import Network
from summarizer.learning.run import TrainingRun, pile_numbers
from summarizer.learning.targets import bigram_shares, reference_density
from summarizer.pipeline.pipeline import Pipeline
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.network import chance, rate
from summarizer.scoring.scores import Weights

_CONCEPT_SENTENCES = 90
_CONCEPTS_PER_LESSON = 500
# Lessons go to a worker in batches, so that the lexicon does not travel with each.
_BATCH = 50
_ADAPTING_RATE = 3e-4
_ADAPTING_EPOCHS = 2


@dataclass(frozen=True)
class _Lesson:
    """An augmentation's shortlisted sentences, with what the networks should say of them."""

    augmentation: Augmentation
    names: tuple[str, ...]
    rows: Ints
    X: Floats
    density: Floats
    on_topic: Bools
    has_subject: bool


def train_concepts(
    run: TrainingRun, examples: Sequence[Example], base: Pipeline | None
) -> Pipeline:
    """Fit the networks one after another, since each feeds the next."""
    settings = run.recipe.scorer
    assert isinstance(settings, ConceptNetworks)
    start = base.weights if base else None
    lexicon, lexicons = count_lexicons(run, examples, start)
    folds = pile_numbers(examples) % N_FOLDS
    augmentations = plan_augmentations(examples, settings.lessons, settings.reworded)
    if base:
        # A few examples cannot teach more about what is on a topic than the base knows.
        augmentations = [augmentation for augmentation in augmentations if augmentation.has_answer]
    batches = [
        (lexicons[fold], batch)
        for fold in range(N_FOLDS)
        for batch in _batched([v for v in augmentations if folds[v.number] == fold])
    ]
    names = base.feature_names if base else None
    study = partial(_study_sentences, run.recipe, settings.shortlist, names)
    studied = run.map(study, batches, "sentences")
    lessons = [lesson for batch in studied for lesson in batch]
    taught = [lesson for lesson in lessons if lesson.density.any()]
    if not taught:
        raise SummarizerError("No reference shares any two words in a row with its documents.")

    def fit(network: Network, parts: list[tuple[_Lesson, Floats, Floats, Floats]]) -> Weights:
        if base:
            network = replace(network, learning_rate=_ADAPTING_RATE, epochs=_ADAPTING_EPOCHS)
        return network.fit(run, *_join(parts), start)

    weights = dict(start or {}) | lexicon
    weights |= fit(
        Network("sentence", (96, 32), "poisson", 0.1, settings.epochs / 2, settings.members),
        [(n, n.X, n.density, _emphasis(len(n.X))) for n in taught],
    )
    if not base:
        asked = [n for n in lessons if n.has_subject and n.augmentation.has_answer] or taught
        weights |= fit(
            Network("topic", (32,), "log", 0.02, settings.epochs / 3),
            [(n, n.X, n.on_topic.astype(float), _emphasis(len(n.X))) for n in asked],
        )
    networks = {key: value for key, value in weights.items() if key not in lexicon}
    again = [(batch[0] | networks, found) for batch, found in zip(batches, studied, strict=True)]
    reviews = [r for batch in run.map(_review, again, "concepts") for r in batch]
    weights |= fit(
        Network("concept", (48, 16), "poisson", 0.003, settings.epochs, settings.members),
        [(n, *r.concepts) for n, r in zip(lessons, reviews, strict=True) if r.concepts],
    )
    if not base:
        weights |= fit(
            Network("answer", (16,), "log", 1.0, 10 * settings.epochs, 3),
            [
                (n, r.overall, np.array([n.augmentation.has_answer]), np.ones(1))
                for n, r in zip(lessons, reviews, strict=True)
            ],
        )
    return Pipeline(run.recipe, weights, lessons[0].names)


def _batched(augmentations: list[Augmentation]) -> list[list[Augmentation]]:
    # An example's augmentations go together, so that they share what features have cached.
    ordered = sorted(augmentations, key=lambda augmentation: augmentation.number)
    return [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]


def _emphasis(count: int) -> Floats:
    """Weights for a shortlist, best first. Mistakes matter most near the top."""
    return 1 / (np.arange(count) + 60)


def _join(parts: list[tuple[_Lesson, Floats, Floats, Floats]]) -> tuple[Floats, Floats, Floats]:
    """Stack the lessons' rows, weighted so that each kind of text counts the same."""
    per_kind = Counter(lesson.augmentation.example.kind for lesson, *_ in parts)
    weight = [w / per_kind[lesson.augmentation.example.kind] for lesson, _, _, w in parts]
    return (
        np.concatenate([part[1] for part in parts]),
        np.concatenate([part[2] for part in parts]),
        np.concatenate(weight),
    )


def _study_sentences(
    recipe: Recipe,
    count: int,
    names: tuple[str, ...] | None,
    batch: tuple[Weights, list[Augmentation]],
) -> list[_Lesson]:
    lessons = []
    for augmentation in batch[1]:
        query, targets, on_topic = augmentation.build()
        if not query.pile:
            continue
        columns = compute_columns(recipe.features, query)
        columns = {name: columns[name] for name in names or columns}
        rows = inputs.shortlist(query, columns, count)
        X = inputs.sentence_inputs(Lexicon(batch[0]), query, columns, rows)
        density = (reference_density(query.pile, targets) * on_topic)[rows]
        # How much the references quote differs by writer, and says nothing about which sentence.
        density /= density[best(density, 5)].mean() + TINY
        lessons.append(
            _Lesson(
                augmentation, tuple(columns), rows, X, density, on_topic[rows], bool(query.subject)
            )
        )
    return lessons


@dataclass(frozen=True)
class _Review:
    """What the sentence networks' view of a lesson gives the other two to learn from."""

    overall: Floats
    concepts: tuple[Floats, Floats, Floats] | None


def _review(batch: tuple[Weights, list[_Lesson]]) -> list[_Review]:
    weights, lessons = batch
    lexicon, reviews = Lexicon(weights), []
    for lesson in lessons:
        query, targets, _ = lesson.augmentation.build()
        overall = inputs.answer_inputs(lexicon, query, lesson.X, chance(weights, "topic", lesson.X))
        if not lesson.density.any():
            reviews.append(_Review(overall, None))
            continue
        scores = np.zeros(len(query.pile), dtype=np.float32)
        scores[lesson.rows] = rate(weights, "sentence", lesson.X)
        rows = best(scores, _CONCEPT_SENTENCES)
        numbers, presence = inputs.local_bigrams(query, rows)
        # Keep a sample that favours the bigrams of good sentences, which selection will weigh.
        appeal = presence.T @ (scores[rows] / scores.max() + 0.05) ** 2
        draw = np.random.default_rng(lesson.augmentation.seed).exponential(size=len(numbers))
        numbers = numbers[best(np.minimum(appeal, 1) / draw, _CONCEPTS_PER_LESSON)]
        X = inputs.concept_inputs(lexicon, query, scores, numbers)
        shares = bigram_shares(query.pile, targets)[numbers]
        reviews.append(_Review(overall, (X, shares, np.ones(len(X)))))
    return reviews
