"""Trains the default scorer, from scratch or on from a model's weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from summarizer.core.arrays import TINY, Bools, Floats, Ints, Weights, best
from summarizer.core.errors import SummarizerError
from summarizer.datasets.examples import Example
from summarizer.features import network_inputs as inputs
from summarizer.features.columns import Table
from summarizer.features.groups import compute_columns
from summarizer.features.lexicon import Lexicon
from summarizer.learning.answers import train_answers
from summarizer.learning.augmentation import Augmentation, plan_augmentations
from summarizer.learning.lexicon import N_FOLDS, count_lexicons
from summarizer.learning.networks import Network
from summarizer.learning.run import Trained, TrainingRun, pile_numbers
from summarizer.learning.targets import bigram_shares, reference_density
from summarizer.pipeline.pipeline import Pipeline
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.network import predict_mean, predict_proba
from summarizer.scoring.scorer import Learned
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_CONCEPT_SENTENCES = 90
_CONCEPTS_PER_SAMPLE = 500
# Samples go to a worker in batches, so that the lexicon does not travel with each.
_BATCH = 50
_ADAPTING_RATE = 3e-4
_ADAPTING_EPOCHS = 2


@dataclass(frozen=True)
class _Sample:
    """An augmentation's shortlisted sentences, with what the networks should say of them."""

    augmentation: Augmentation
    features: tuple[str, ...]
    rows: Ints
    X: Table
    density: Floats
    on_topic: Bools
    has_subject: bool


# A sample, and its inputs, targets and weights for one network.
_Part = tuple[_Sample, Table, Floats, Floats]


def train_concepts(run: TrainingRun, examples: Sequence[Example], base: Pipeline | None) -> Trained:
    """Learn what to cover from the references, and what answers from the marks."""
    settings = run.recipe.scorer
    assert isinstance(settings, ConceptNetworks)
    start = base.learned if base else None
    numbers = [n for n, example in enumerate(examples) if example.targets]
    if not start:
        numbers = [n for n in numbers if examples[n].references] or numbers
    summarized = [examples[n] for n in numbers]
    if summarized:
        lexicon, lexicons = count_lexicons(run, summarized, start.weights if start else None)
        learned = _train_worth(run, settings, summarized, lexicons, start)
        learned = replace(learned, weights=learned.weights | lexicon)
    elif start:
        lexicons = []
        lexicon = {
            name: start.weights[name] for name in start.weights if name.startswith("lexicon.")
        }
        features = compute_columns(run.recipe.groups, Query(Pile(examples[0].documents), None))
        learned = replace(start, features=tuple(features))
    else:
        raise SummarizerError("To start from nothing, some examples need references or marks.")
    if not settings.candidates:
        return Trained(learned)
    fold_of = dict(zip(numbers, (pile_numbers(summarized) % N_FOLDS).tolist(), strict=True))

    def lexicon_of(number: int) -> Weights:
        return lexicons[fold_of[number]] if number in fold_of else lexicon

    return Trained(train_answers(run, examples, learned, lexicon_of, start))


def _train_worth(
    run: TrainingRun,
    settings: ConceptNetworks,
    examples: Sequence[Example],
    lexicons: list[Weights],
    start: Learned | None,
) -> Learned:
    """Fit the networks one after another, since each feeds the next."""
    folds = pile_numbers(examples) % N_FOLDS
    augmentations = plan_augmentations(examples, settings.lessons, settings.reworded)
    if start:
        # A few examples cannot teach more about what is on a topic than the base knows.
        augmentations = [augmentation for augmentation in augmentations if augmentation.has_answer]
    batches = [
        (lexicons[fold], batch)
        for fold in range(N_FOLDS)
        for batch in _batched([a for a in augmentations if folds[a.number] == fold])
    ]
    sampled = run.map(partial(_sample, run.recipe, settings.shortlist), batches, "sentences")
    samples = [sample for batch in sampled for sample in batch]
    useful = [sample for sample in samples if sample.density.any()]
    if not useful:
        raise SummarizerError("No reference shares any two words in a row with its documents.")
    weights, names = (dict(start.weights), dict(start.inputs)) if start else ({}, {})

    def fit(network: Network, parts: list[_Part]) -> None:
        if start:
            network = replace(network, learning_rate=_ADAPTING_RATE, epochs=_ADAPTING_EPOCHS)
        arrays, names[network.name] = network.fit(run, *_join(parts), start)
        weights.update(arrays)

    fit(
        Network("sentence", (96, 32), "poisson", 0.1, settings.epochs / 2, settings.members),
        [(n, n.X, n.density, _emphasis(len(n.rows))) for n in useful],
    )
    if not start:
        asked = [n for n in samples if n.has_subject and n.augmentation.has_answer] or useful
        fit(
            Network("topic", (32,), "log", 0.02, settings.epochs / 3),
            [(n, n.X, n.on_topic.astype(float), _emphasis(len(n.rows))) for n in asked],
        )
    features = samples[0].features
    again = [
        (Learned(weights | batch[0], features, names), found)
        for batch, found in zip(batches, sampled, strict=True)
    ]
    derived = [
        d for batch in run.map(partial(_derive, not start), again, "concepts") for d in batch
    ]
    fit(
        Network("concept", (48, 16), "poisson", 0.003, settings.epochs, settings.members),
        [(n, *d.concepts) for n, d in zip(samples, derived, strict=True) if d.concepts],
    )
    if not start:
        fit(
            Network("answer", (16,), "log", 1.0, 10 * settings.epochs, 3),
            [
                (n, d.overall, np.array([n.augmentation.has_answer]), np.ones(1))
                for n, d in zip(samples, derived, strict=True)
                if d.overall
            ],
        )
    return Learned(weights, features, names)


def _batched(augmentations: list[Augmentation]) -> list[list[Augmentation]]:
    # An example's augmentations go together, so that they share what features have cached.
    ordered = sorted(augmentations, key=lambda augmentation: augmentation.number)
    return [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]


def _emphasis(count: int) -> Floats:
    """Weights for a shortlist, best first. Mistakes matter most near the top."""
    return 1 / (np.arange(count) + 60)


def _join(parts: list[_Part]) -> tuple[Table, Floats, Floats]:
    """Stack the samples' rows, weighted so that each kind of text counts the same."""
    per_kind = Counter(sample.augmentation.example.kind for sample, *_ in parts)
    weight = [w / per_kind[sample.augmentation.example.kind] for sample, _, _, w in parts]
    return (
        Table.concatenate([part[1] for part in parts]),
        np.concatenate([part[2] for part in parts]),
        np.concatenate(weight),
    )


def _sample(recipe: Recipe, count: int, batch: tuple[Weights, list[Augmentation]]) -> list[_Sample]:
    samples = []
    for augmentation in batch[1]:
        query, targets, on_topic = augmentation.build()
        if not query.pile:
            continue
        columns = compute_columns(recipe.groups, query)
        rows = inputs.shortlist(query, columns, count)
        X = inputs.sentence_inputs(Lexicon(batch[0]), query, columns, rows)
        density = (reference_density(query.pile, targets) * on_topic)[rows]
        # How much the references quote differs by writer, and says nothing about which sentence.
        density /= density[best(density, 5)].mean() + TINY
        has_subject = bool(query.subject)
        samples.append(
            _Sample(augmentation, tuple(columns), rows, X, density, on_topic[rows], has_subject)
        )
    return samples


@dataclass(frozen=True)
class _Derived:
    """What the sentence networks' view of a sample gives the other two to learn from."""

    overall: Table | None
    concepts: tuple[Table, Floats, Floats] | None


def _derive(with_overall: bool, batch: tuple[Learned, list[_Sample]]) -> list[_Derived]:
    learned, samples = batch
    lexicon, derived = Lexicon(learned.weights), []
    for sample in samples:
        query, targets, _ = sample.augmentation.build()
        overall = None
        if with_overall:
            on_topic = predict_proba(learned, "topic", sample.X)
            overall = inputs.answer_inputs(lexicon, query, sample.X, on_topic)
        if not sample.density.any():
            derived.append(_Derived(overall, None))
            continue
        scores = np.zeros(len(query.pile), dtype=np.float32)
        scores[sample.rows] = predict_mean(learned, "sentence", sample.X)
        rows = best(scores, _CONCEPT_SENTENCES)
        numbers, presence = inputs.local_bigrams(query, rows)
        # Keep a sample that favours the bigrams of good sentences, which selection will weigh.
        odds = presence.T @ (scores[rows] / scores.max() + 0.05) ** 2
        draw = np.random.default_rng(sample.augmentation.seed).exponential(size=len(numbers))
        numbers = numbers[best(np.minimum(odds, 1) / draw, _CONCEPTS_PER_SAMPLE)]
        X = inputs.concept_inputs(lexicon, query, scores, numbers)
        shares = bigram_shares(query.pile, targets)[numbers]
        derived.append(_Derived(overall, (X, shares, np.ones(len(numbers)))))
    return derived
