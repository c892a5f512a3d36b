from collections import defaultdict

import numpy as np
import pytest

from summarizer import SummarizerError
from summarizer.datasets.pyramids import Annotation, ContentUnit, Pyramid
from summarizer.datasets.reading import read_examples
from summarizer.evaluation import autopan, match_units, pyramid_score


def make_pyramid(*units, n_references=2):
    """Units of (label, weight), numbered from 1, whose contributors repeat the label."""
    numbered = enumerate(units, 1)
    return Pyramid(
        tuple(ContentUnit(n, label, (label,) * weight) for n, (label, weight) in numbered),
        n_references,
    )


# The average reference has 2.5 units, which rounds to 3, so the ideal weight is 5.
BRIDGE = make_pyramid(
    ("a flood wrecked the scaffolding", 2), ("welders went on strike", 2), ("the ferry runs", 1)
)


def test_each_unit_counts_once_against_the_average_rounded_half_up():
    annotation = Annotation(("one", "two"), (frozenset({1}), frozenset({1, 3})))
    assert pyramid_score(annotation, BRIDGE) == 3 / 5
    assert autopan("Floods wrecked scaffolding. Ferries run. Floods wrecked it.", BRIDGE) == 3 / 5


def test_nothing_to_match_scores_zero():
    assert autopan("", BRIDGE) == 0
    assert autopan("A flood came.", make_pyramid()) == 0
    assert autopan("It was so.", make_pyramid(("it was so", 2))) == 0


def test_a_window_needs_enough_of_the_stems():
    assert match_units("The scaffolding fell in the floods.", BRIDGE) == {1}
    assert match_units("The scaffolding fell in the floods.", BRIDGE, threshold=1) == set()
    assert match_units("Flood after flood after flood.", BRIDGE) == set()
    with pytest.raises(SummarizerError, match="threshold"):
        match_units("A flood.", BRIDGE, threshold=0)


def test_stems_far_apart_are_no_window():
    assert match_units(f"Floods {'came ' * 7}scaffolding", BRIDGE) == {1}
    assert match_units(f"Floods {'came ' * 8}scaffolding", BRIDGE) == set()


def test_a_contributor_matches_as_the_label_does():
    pyramid = Pyramid((ContentUnit(9, "work stopped", ("the crew walked out",)),), 1)
    assert match_units("Crews walked.", pyramid) == match_units("Work stops.", pyramid) == {9}


def test_overlapping_windows_are_chosen_for_the_best_total():
    text = "red fox grey owl"
    assert match_units(text, make_pyramid(("red fox", 2), ("fox grey", 3), ("grey owl", 2))) == {
        1,
        3,
    }
    assert match_units(text, make_pyramid(("red fox", 1), ("fox grey", 3), ("grey owl", 1))) == {2}


@pytest.mark.parametrize(("year", "n_annotations"), [(2006, 462), (2007, 299)])
def test_against_the_published_scores(shared, year, n_annotations):
    pairs = defaultdict(list)
    for example in read_examples(shared / f"duc/DUC{year}"):
        for name, peer in example.peers.items():
            for annotation in peer.annotations:
                manual = pyramid_score(annotation, example.pyramid)
                assert manual == pytest.approx(annotation.published_score, abs=0.0000501)
                pairs[name].append((manual, autopan(peer.text, example.pyramid)))
    assert sum(map(len, pairs.values())) == n_annotations
    means = np.array([np.mean(scores, axis=0) for scores in pairs.values()])
    assert np.corrcoef(means.T)[0, 1] >= 0.90
