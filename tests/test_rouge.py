import re
import subprocess
import sys
from collections import defaultdict
from statistics import fmean

import pytest

from summarizer import SummarizerError
from summarizer.evaluation import rouge

EVAL_LINE = re.compile(
    r"^(\w+) (ROUGE-(?:1|2|SU4)) Eval (\S+)-(\w)\.\w+ R:(\S+) P:(\S+) F:(\S+)$", re.MULTILINE
)
AVERAGE_LINE = re.compile(r"^(\d+) (ROUGE-(?:1|2|SU4)) Average_R: (\S+)", re.MULTILINE)


def test_counts_by_hand():
    scores = rouge("red fox ran", ["the red fox sat"])
    assert scores["rouge-1"] == pytest.approx((2 / 4, 2 / 3, 4 / 7))
    assert scores["rouge-2"] == pytest.approx((1 / 3, 1 / 2, 2 / 5))
    # Shared: "red", "fox" and their pair. A text's last token is not counted alone.
    assert scores["rouge-su4"][:2] == pytest.approx((3 / 9, 3 / 5))


def test_a_pair_skips_four_tokens_at_most():
    assert rouge("a 1 2 3 4 b", ["a b"])["rouge-su4"].recall == 1
    assert rouge("a 1 2 3 4 5 b", ["a b"])["rouge-su4"].recall == 0.5


def test_repeats_count_only_as_often_as_the_reference_has_them():
    assert rouge("sea sea sea sea", ["sea to sea"])["rouge-1"][:2] == (2 / 3, 2 / 4)


def test_references_are_pooled_and_jackknifing_leaves_each_out():
    references = ["a b", "a x y z", "p q r s"]
    assert rouge("a b", references)["rouge-1"][:2] == (3 / 10, 3 / 6)
    jackknifed = rouge("a b", references, jackknife=True)["rouge-1"]
    assert jackknifed.recall == pytest.approx(fmean([1 / 8, 2 / 6, 3 / 6]))
    assert rouge("a b", ["a c"], jackknife=True) == rouge("a b", ["a c"])


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Bridges", "bridge", True),
        ("geese", "goose", False),  # An irregular form's base is not stemmed again.
        ("children", "child", True),
        ("ran", "run", False),  # Too short to be looked up.
        ("environmental", "environment", True),
        ("café", "caf", True),
    ],
)
def test_english_is_stemmed_as_by_nist(first, second, same):
    assert rouge(first, [second])["rouge-1"].recall == same


def test_other_languages_keep_their_letters_and_use_their_stemmer():
    assert rouge("новые мосты", ["новый мост"], language="ru")["rouge-2"].f1 == 1
    assert rouge("новые мосты", ["новый мост"])["rouge-2"].f1 == 0


@pytest.mark.parametrize(("summary", "reference"), [("", "a b"), ("a b", ""), ("a", "a")])
def test_texts_without_a_bigram_score_zero(summary, reference):
    assert rouge(summary, [reference])["rouge-2"] == (0, 0, 0)


def test_mistaken_arguments_are_named():
    with pytest.raises(TypeError, match="not one string"):
        rouge("a b", "a b")
    with pytest.raises(TypeError, match="summary must be a string"):
        rouge(["a b"], ["a b"])
    with pytest.raises(SummarizerError, match="at least one reference"):
        rouge("a b", [])


def test_importing_loads_no_slow_library():
    code = "import sys, summarizer.evaluation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nltk", "scipy.stats", "sklearn", "spacy"} & set(loaded)


def test_every_score_that_nist_published_for_2006(shared):
    folder = shared / "duc/DUC2006/NISTeval/ROUGE"
    output = (folder / "rougejk.m.out").read_text()
    models = defaultdict(dict)
    for path in sorted((folder / "models").iterdir()):
        models[path.stem][path.suffix[1:]] = path.read_text("latin-1")
    published = defaultdict(dict)
    for peer, measure, topic, left_out, *figures in EVAL_LINE.findall(output):
        published[topic, peer, left_out][measure.lower()] = figures
    assert sum(map(len, published.values())) == 21_600

    recalls = defaultdict(list)
    for (topic, peer, left_out), figures in sorted(published.items()):
        summary = (folder / "peers" / f"{topic}.{peer}").read_text("latin-1")
        references = [text for name, text in models[topic].items() if name != left_out]
        for measure, score in rouge(summary, references).items():
            recall, precision, f1 = figures[measure]
            assert (f"{score.recall:.5f}", f"{score.precision:.5f}") == (recall, precision)
            # NIST computes F from the rounded pair.
            assert abs(score.f1 - float(f1)) < 2e-5
            recalls[peer, measure].append(score.recall)

    averages = AVERAGE_LINE.findall(output)
    assert len(averages) == 35 * 3
    for peer, measure, average in averages:
        assert fmean(recalls[peer, measure.lower()]) == pytest.approx(float(average), abs=0.001)
